import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from sidecar.cli import main
from sidecar.playtest.figures import MEASURES
from tests.cli.common import run

SHEET = "{hp: 9, ac: 12, to_hit: 4, damage: 1d8+1}"
BOARD = f"""
tokens:
  - {{id: ada, name: Ada, side: party, at: [0, 0], sheet: {SHEET}}}
  - {{id: orc, name: Orc, side: foes, at: [2, 0], sheet: {SHEET}}}
"""
NOWHERE = f"rules: theatre\ntokens:\n  - {{id: imp, side: foes, sheet: {SHEET}}}"
DESCENDING = "rules: {preset: old-school, armour: {armour_class: descending}}\ntokens:"
BLESSING = """
from sidecar.pack import Pack
pack = Pack("blessing", title="Blessing")
BLESSED = pack.reason("blessed", "+50: blessed")

@pack.on_modifiers
def bless(fight, attack, edge):
    edge.add(BLESSED(), 50 if attack.attacker.side == "party" else -50)
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MELEE_SIDECAR_DATA", str(tmp_path / "data"))
    Path("duel.yaml").write_text(BOARD)


def report(*options, file="duel.yaml"):
    done = CliRunner().invoke(main, ["compare", file, "--json", "--fights", "20", "--jobs", "1", *options])
    assert done.exit_code == 0, done.output
    assert "Playing" in done.stderr
    return json.loads(done.stdout)


def names(*options):
    return [result["name"] for result in report(*options)["results"]]


def test_it_prints_an_examples_rules_beside_the_plain_game():
    lines = run("compare", "boss", "--fights", 20, "--jobs", 1).splitlines()
    assert ["plain", "tactical"] in [line.split() for line in lines]
    assert next(line for line in lines if line.startswith("Forced moves")).split()[2:6] == ["0.0", "(0.0", "to", "0.0)"]


def test_the_same_seed_gives_the_same_figures_on_any_number_of_cores():
    alone = report("--fights", "7", file="rivals")
    assert (
        report("--fights", "7", "--jobs", "3", file="rivals")
        == alone
        != report("--fights", "7", "--seed", "1", file="rivals")
    )
    assert all(
        one[name]["low"] <= one[name]["mean"] <= one[name]["high"] for one in alone["results"] for name in MEASURES
    )


def test_rules_are_given_as_a_scenario_gives_them_and_come_back_in_order():
    given = [" Theatre ", '{"flanking": {"bonus": 2}}', "{preset: tactical, engagement: null}", "flanking:\nadvance:"]
    assert names(*(f"--rules={one}" for one in given)) == [
        "theatre",
        "flanking",
        "opportunity + advance",
        "flanking + advance",
    ]
    assert names("--rules=plain", "--rules=plain") == ["plain (1)", "plain (2)"]


def test_the_plain_game_keeps_the_scenarios_system_and_edition():
    Path("duel.yaml").write_text(f"rules: third-edition{BOARD}")
    assert [one["rules"]["system"] for one in report()["results"]] == ["3.5", "3.5"]
    Path("duel.yaml").write_text(f"rules: {{preset: plain, conditions: {{edition: 2024}}}}{BOARD}")
    results = report()["results"]
    assert [(one["name"], one["rules"]["conditions"]["edition"]) for one in results] == [
        ("plain", "2024"),
        ("tactical", "2024"),
    ]


def test_it_plays_the_steps_that_set_the_board_up_and_none_of_the_fight():
    steps = """steps:
  - {type: token.move, token: ada, path: [[0, 1]]}
  - {type: gm.override, op: hit_points, change: hurt, amount: 8, targets: [ada]}
  - {type: attack.declare, attacker: ada, target: orc}
  - {type: attack.result, outcome: hit, damage: 99}"""
    Path("duel.yaml").write_text(BOARD + steps)
    [result] = (found := report("--rules=plain"))["results"]
    assert "The board is as it stands before the step on line 8." in found["notes"]
    assert 0 < result["party_damage"]["mean"] == result["party_downed"]["mean"]


def test_what_follows_a_tabletops_first_turn_is_play():
    death = "steps: [{type: scene.update, tokens: [{id: orc, conditions: [dead]}]}]"
    Path("duel.yaml").write_text(f"turn: {{token: ada, round: 1}}{BOARD}{death}")
    assert names() == ["plain", "tactical"]


def test_a_fight_with_no_map_is_played_by_its_own_rules_alone():
    Path("duel.yaml").write_text(BOARD.replace("tokens:", NOWHERE))
    assert names() == ["theatre"]


def test_a_house_rule_of_ones_own_is_played_in_the_other_processes_too():
    Path("blessing.py").write_text(BLESSING)
    found = report("--pack=blessing.py", "--rules=plain", "--rules=blessing:", "--fights=60", "--jobs=2")
    assert found["findings"][0].startswith("With blessing in place of plain, the party wins more often")
    Path("blessing.py").write_text(BLESSING.replace("50 if", "1 / 0 if"))
    said = run("compare", "duel.yaml", "--pack=blessing.py", "--rules=blessing:", "--jobs=2", code=1)
    assert '"blessing" failed' in said and "blessing.py, line 8: ZeroDivisionError" in said


@pytest.mark.parametrize(
    ("old", "new", "options", "message"),
    [
        ("hp: 9, ac: 12, ", "", [], '"Ada" needs hit points and armour class; "Orc" needs hit points'),
        ("to_hit: 4, ", "", [], '"Ada" needs an attack with a bonus and damage'),
        ("1d8+1", "lots", [], '"Ada" needs dice in place of "lots"'),
        (
            "tokens:",
            NOWHERE,
            ["--rules=plain"],
            'no place on it for "imp"',
        ),
        ("tokens:", DESCENDING, ["--rules=third-edition"], "third-edition would read them the other way"),
        ("side: foes", "side: party", [], "nobody to fight"),
        ("side: party", "side: foes", [], "Nobody of the party"),
        ("", "", ["--rules=tactcal"], '--rules tactcal: "rules"'),
        ("", "", ["--rules="], "name a preset"),
        ("", "", ["--rules={engagement: {}, flanking: {}}"], "cannot be on together"),
    ],
)
def test_what_cannot_be_played_gets_an_error_that_names_the_cause(old, new, options, message):
    Path("duel.yaml").write_text(BOARD.replace(old, new))
    assert message in run("compare", "duel.yaml", *options, code=1)
