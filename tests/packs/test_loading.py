import json
import shutil

import pytest

from sidecar.pack import Pack, PackError
from sidecar.pack.loading import ENTRY_POINTS
from sidecar.wire.game import Game
from sidecar.wire.installing import installed
from sidecar.wire.views.listing import rules_list
from tests.packs.common import HEAD, TUTORIAL, write
from tests.process import Sidecar
from tests.tabletop import foe, hero

TOKENS = [hero("ada", (4, 4), features=["shield-bash"], str_mod=3, owners=["ann"]), foe("orc", (5, 4))]
RULES = {"preset": "tactical", "shield_bash": {}, "timeout": 0}


def names(catalog):
    return [pack.name for pack in catalog.packs.values() if pack.source]


def test_the_tutorials_pack_plays_over_the_socket_and_its_fight_outlives_it(tmp_path):
    sidecar = Sidecar(tmp_path / "data", "--pack", str(TUTORIAL))
    try:
        with sidecar.client("crypt") as gm:
            assert "shield_bash" in [pack["name"] for pack in gm.send("rules.list", encounter=None)["packs"]]
            gm.send("scene.sync", rules=RULES, tokens=TOKENS, side_orders={"foes": {"brace": "ask"}})
            assert "bash" in [one["action"] for one in gm.send("state.get")["state"]["tokens"]["ada"]["actions"]]
            assert gm.send("token.act", token="ada", action="bash", target="orc", **{"as": "ann"})["prompts"] == []
            [prompt] = gm.send("state.get")["prompts"]
            assert (prompt["form"], prompt["dc"], prompt["title"]) == ("roll", 15, "Orc braces against Ada's shield")
        sidecar.kill()
        sidecar.start()
        with sidecar.client("crypt") as gm:
            [move] = gm.send("prompt.answer", prompt=prompt["id"], option="str", total=14)["effects"]
            assert (move["token"], move["to"], move["forced"], move["rule"]) == ("orc", [7, 4], True, "shield_bash")
            assert gm.send("token.act", token="ada", action="bash", target="orc")["message"] == "Ada cannot bash now"
            gm.send("gm.undo")
            [prompt] = gm.send("token.act", token="ada", action="bash", target="orc")["prompts"]

        sidecar.kill()
        sidecar.flags = ()
        sidecar.start()
        with sidecar.client("crypt") as gm:
            seen = gm.send("state.get")
            assert "shield_bash" in seen["state"]["problems"][0] and "shield_bash" not in seen["state"]["rules"]
            assert seen["prompts"][0]["title"] == "Ada bashes Orc: DC 15"
            assert gm.send("state.get", **{"as": "ann"})["state"]["problems"] == []
            assert "Ada's bash drives Orc back" in [line["text"] for line in gm.send("log.get")["log"]]
            synced = gm.send("scene.sync", rules=RULES, tokens=TOKENS, side_orders={"foes": {"brace": "ask"}})
            assert "not installed" in synced["effects"][-1]["message"]
            assert gm.send("attack.declare", attacker="ada", target="orc")["attack"]
            assert gm.send("scene.sync", encounter="new", rules=RULES, tokens=TOKENS)["path"] == "/rules/shield_bash"

        sidecar.kill()
        (tmp_path / "data" / "packs").mkdir()
        shutil.copy(TUTORIAL, tmp_path / "data" / "packs")
        sidecar.start()
        with sidecar.client("crypt") as gm:
            state = gm.send("state.get")["state"]
            assert (state["problems"], state["rules"]["shield_bash"]) == ([], {"feet": 10})
    finally:
        sidecar.kill()


def test_the_tutorial_shows_its_file_whole():
    page = (TUTORIAL.parent / "packs.md").read_text("utf-8")
    blocks = [block.partition("```")[0] for block in page.split("```python\n")[1:]]
    assert "".join(blocks).split() == TUTORIAL.read_text("utf-8").partition("\n")[2].split()


def test_packs_come_from_the_folder_a_file_and_an_entry_point_and_act_by_name(tmp_path, monkeypatch):
    folder = tmp_path / "packs"
    (folder / "boxed").mkdir(parents=True)
    (folder / "boxed" / "__init__.py").write_text("from .inner import pack")
    (folder / "boxed" / "inner.py").write_text(HEAD.format(name="boxed"))
    (folder / "Saved.PY").write_bytes(b"\xef\xbb\xbf" + HEAD.format(name="saved").replace("\n", "\r\n").encode())
    (folder / "notes.txt").write_text("not a pack")
    write(tmp_path, name="plugged")
    (tmp_path / "plug-1.dist-info").mkdir()
    (tmp_path / "plug-1.dist-info" / "METADATA").write_text("Name: plug\nVersion: 1\n")
    (tmp_path / "plug-1.dist-info" / "entry_points.txt").write_text(f"[{ENTRY_POINTS}]\nplugged = plugged:pack\n")
    monkeypatch.syspath_prepend(tmp_path)
    catalog = installed(tmp_path, [write(tmp_path, name="zany"), folder / "Saved.PY"])
    assert (names(catalog), catalog.problems) == (["boxed", "plugged", "saved", "zany"], [])


BROKEN = [
    ("def oops(:\n", "line 3: SyntaxError"),
    ("import no_such_module\n", "line 3: ModuleNotFoundError"),
    ("raise SystemExit(0)\n", "line 3: SystemExit"),
    ("del pack\n", "it must define pack"),
    ('pack = Pack("mine", title="Mine", api=2)\n', "interface 2"),
    ('pack = Pack("advance", title="Mine")\n', 'already a pack called "advance"'),
    ('pack = Pack("timeout", title="Mine")\n', "is taken"),
    ('pack = Pack("mine", title="Mine", unprefixed=True)\n', "only a built-in"),
    ('pack = Pack("mine", title=7)\n', "7 is not of type 'string'"),
    ('pack = Pack("mine", title="Mine", before=["opportunity"], after=["advance"])\n', "come after another"),
    ('pack.reason("a", "{who:monster}")\n', "line 3: ValueError"),
    ('pack.reason("a", "a")\npack.reason("a", "b")\n', "line 4: ValueError"),
    ('pack.state("a", tuple)\n', "line 3: ValueError"),
    ('pack.setting("a", "A", 500, most=5)\n', "greater than the maximum"),
    ('pack.stance("steady", "S", does="d", doing="d")\n', 'both have "steady"'),
    ('pack.override("pause", "P")(lambda play: None)\n', "sidecar's own commands"),
    (
        'pack.question("q", "q", title="t", help="h", details={"options": Field("o", int)})\n',
        'cannot be called "options"',
    ),
]


@pytest.mark.parametrize(("body", "words"), BROKEN, ids=[words for _, words in BROKEN])
def test_one_that_will_not_load_gets_one_message_and_harms_no_other(tmp_path, body, words):
    path = write(tmp_path, body)
    catalog = installed(tmp_path, [path, TUTORIAL])
    [problem] = catalog.problems
    assert words in problem and "mine.py" in problem and str(tmp_path) not in problem
    assert names(catalog) == ["shield_bash"] and rules_list(catalog)["problems"] == [problem]
    with pytest.raises(PackError, match=r"mine\.py"):
        Game(packs=[path])


def test_a_games_packs_are_its_own_and_none_comes_from_the_wire():
    scene = {"type": "scene.sync", "rules": RULES, "tokens": TOKENS}
    assert Game(packs=[str(TUTORIAL)]).send(scene)["type"] == "result"
    assert Game().send(scene)["code"] == Game().send(scene | {"rules": {str(TUTORIAL): {}}})["code"] == "invalid"
    assert "shield_bash" not in json.dumps(rules_list(Game().catalog))


def test_a_feature_says_what_a_sheet_calls_it():
    pack = Pack("pounce", title="Pounce")
    pack.feature("pounce", "Pounce", sheet_names="Pouncing Strike", edition="2024")
    features = {one["name"]: one for one in Game(packs=[pack]).send({"type": "rules.list"})["features"]}
    listed = [(features[name]["sheet_names"], features[name]["edition"]) for name in ("pounce", "no_provoke", "shield")]
    assert listed == [(["Pouncing Strike"], "2024"), (["Flyby"], None), ([], None)]
    for odd in ({"sheet_names": [" "]}, {"sheet_names": [5]}, {"edition": 2024}):
        with pytest.raises(ValueError, match=r"sheet|edition"):
            pack.feature("maul", "Maul", **odd)
