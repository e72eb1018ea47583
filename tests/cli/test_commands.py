import json
import re
import zipfile

import pytest
from click.testing import CliRunner

from sidecar.cli import main
from sidecar.files import PACKAGE
from sidecar.scenario.examples import example_names
from tests.tabletop import foe, hero


def run(*arguments, status=0, **options):
    done = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False, **options)
    assert done.exit_code == status, done.output
    return done.output


def played(name):
    return json.loads(run("play", name, "--json"))


def test_with_no_argument_play_lists_the_examples():
    assert [line.split()[0] for line in run("play").splitlines()[:-2]] == example_names()


SHOWS = {
    "ford": "Wizard is free of Crocodile, being out of its reach",
    "mer-and-gerkin": "+1: Gerkin counts 1 and Mer 1 against a Medium target",
    "dragon": "+1: Gerkin counts 1, Mella 1, Mer 1 and Six 1 against a Huge target",
    "ogre-and-wolf": "+2: Ogre counts 2 and Wolf 1 against a Medium target",
    "otyugh": "+2: Goblin counts 1 and Otyugh 2 against a Medium target",
    "viol": "+1: Six counts 1 and Viol 1 against a Medium target",
    "advance-straight": "Mer's Advance drives Orc to (6, 3)",
    "advance-diagonal": "Mer's Advance drives Orc to (6, 4)",
    "advance-partly-diagonal": "Mer Advances to (4, 3)",
    "slip-straight": "Orc is drawn after the Slip to (5, 3)",
    "slip-diagonal": "Orc is drawn after the Slip to (5, 3)",
    "slip-partly-diagonal": "Orc is drawn after the Slip to (4, 3)",
    "with-reach": "Mer Advances to (4, 4)",
    "without-reach": "Mer may Advance on Orc",
    "slip-to-disengage": "Mer walks to (9, 3)",
    "shove": "Mer's shove pushes Orc to (6, 3)",
    "ledge": "Orc goes over a drop",
    "hexes": "Orc enters a hazard",
    "paladin": "+2: Hobgoblin and Orc have Paladin between them",
    "four-goblins": "Goblin 4 walks to (5, 7)",
    "withdrawal": "+2 and no shield: Cleric is retreating",
    "ranks": "Wizard goes to the front rank: Wizard needs one more guard",
    "party": "Fighter is a Sentinel, so Wolf 1's speed is 0 for the turn",
    "mob": "Orc 6",
    "boss": "Frost giant",
    "rivals": "Cutthroat",
    "skirmish": "Creative Commons Attribution",
}


@pytest.mark.parametrize("name", example_names())
def test_each_example_shows_its_point_and_ends_settled(name):
    assert SHOWS[name] in " ".join(run("play", name).split())
    assert played(name)["steps"][-1]["result"]["waiting"] is None


def test_the_board_is_drawn_with_its_walls_and_terrain():
    assert "   3   .   .   O ' M   .   .\n" in run("play", "slip-to-disengage")
    assert "   3   .   .   M   O   v   v\n" in run("play", "LEDGE")
    assert "    back   Wizard\n" in run("play", "ranks")


def test_the_readme_shows_a_real_exchange():
    readme = (PACKAGE.parent / "README.md").read_text("utf-8")
    name, excerpt = re.search(r"```console\n\$ melee-sidecar play (\S+)\n(.*?)```", readme, re.DOTALL).groups()
    printed = run("play", name)
    assert all(part in printed for part in excerpt.split("…\n"))


def test_a_name_or_file_that_is_not_there(tmp_path):
    assert 'Did you mean "paladin"?' in run("play", "palladin", status=1)
    assert "gone.yaml: No such file" in run("play", tmp_path / "gone.yaml", status=1)


def test_a_name_stays_text_in_the_terminal(tmp_path):
    scenario = {
        "tokens": [hero("a", (0, 0), name="\x1b[2J{who}\nÆsa")],
        "steps": [{"type": "turn.start", "token": "a", "round": 1}],
    }
    (tmp_path / "names.json").write_text(json.dumps(scenario))
    printed = run("play", tmp_path / "names.json", color=True)
    assert "\x1b" not in printed and "\\x1b[2J{who}\\nÆsa at (0, 0)" in printed


@pytest.mark.parametrize("running", [True, False])
def test_stored_encounters(sidecar, tmp_path, running):
    with sidecar.client("crypt") as gm:
        gm.send("scene.sync", title="Крипта", tokens=[hero("knight", (2, 2)), foe("ghoul", (2, 3), hidden=True)])
        gm.send("gm.override", op="pin", token="knight", set={"reach": 10})
        gm.send("token.move", token="ghoul", path=[[2, 5]])
        gm.send("gm.undo")
        state, log = gm.send("state.get")["state"], gm.send("log.get")["log"]
    if not running:
        sidecar.kill()
    data = ["--data", sidecar.data]
    assert re.search(r"crypt +running +- +2 .* Крипта", run("fights", *data))
    lines = run("log", "crypt", *data).splitlines()
    assert lines[1:3] == [
        "   2  gm           Knight is corrected: reach 10",
        "   3  play         Ghoul walks to (2, 5)",
    ]
    assert "Undone: Ghoul's move" in lines[3] and "Ghoul" not in run("log", "crypt", "--as", "ann", *data)
    run("export", "crypt", "--out", tmp_path / "bug.yaml", *data)
    replay = played(tmp_path / "bug.yaml")
    assert (replay["state"], replay["log"]) == (state, log)
    assert run("export", "crypt", *data) == (tmp_path / "bug.yaml").read_text("utf-8")
    run("delete", "crypt", *data, input="n\n", status=1)
    run("delete", "crypt", "--yes", *data)
    assert 'There is no fight "crypt"' in run("log", "crypt", *data, status=1)


def test_looking_creates_no_data_folder(tmp_path):
    assert "No fights are stored" in run("fights", "--data", tmp_path / "none")
    assert "No fights are stored" in run("log", "crypt", "--data", tmp_path / "none", status=1)
    assert not (tmp_path / "none").exists()


def test_the_module_as_a_zip_and_installed(tmp_path):
    run("module", "--out", tmp_path / "module.zip")
    names = zipfile.ZipFile(tmp_path / "module.zip").namelist()
    assert "not a Foundry user data folder" in run("module", "--install", tmp_path, status=1)
    target = tmp_path / "Data" / "modules" / "melee-sidecar"
    target.mkdir(parents=True)
    for folder in (tmp_path, tmp_path / "Data", target.parent):
        (target / "outdated.js").touch()
        run("module", "--install", folder)
        assert {path.relative_to(target).as_posix() for path in target.rglob("*") if path.is_file()} == set(names)
    assert "module.json" in names


def test_a_title_stays_text_in_play_and_in_an_export_and_a_name_that_is_not_utf_8_is_refused(sidecar, tmp_path):
    title, data = "a\x1b[31m\0\u202e\u200f\x9bz", ["--data", sidecar.data]
    with sidecar.client("crypt") as gm:
        gm.send("scene.sync", title=title, tokens=[hero("ada", (0, 0), name=title)])
    exported = run("export", "crypt", *data)
    (tmp_path / "odd.yaml").write_text(exported, "utf-8")
    for output in (exported, run("play", tmp_path / "odd.yaml", color=True), run("fights", *data, color=True)):
        assert output.isascii() and output.replace("\n", "").isprintable()
    assert played(tmp_path / "odd.yaml")["title"] == title
    for command in (["log"], ["export"], ["delete", "--yes"]):
        assert "not UTF-8" in run(*command, "caf\udce9", *data, status=1)


def test_users_read_fight_and_the_old_command_still_works(tmp_path):
    pages = [run("--help"), *(run(name, "--help") for name in main.commands if name != "encounters")]
    assert re.search(r"^  fights +List", pages[0], re.MULTILINE) and "encounter" not in "".join(pages).lower()
    assert run("encounters", "--data", tmp_path) == run("fights", "--data", tmp_path)
