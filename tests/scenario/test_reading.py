import base64
import json
import re
import unicodedata

import pytest

from sidecar.files import PACKAGE
from sidecar.scenario.outline import decode
from sidecar.scenario.playing import play
from sidecar.scenario.reading import read_scenario
from sidecar.scenario.requests import SCENARIO_REQUESTS
from sidecar.wire.errors import RequestError
from sidecar.wire.game import Game
from sidecar.wire.presets import BUILT_IN
from sidecar.wire.views.result import empty_result
from tests.contract import check_reply

CLEAN = """\
title: Über die Brücke
rules: {system: 3.5, engagement: {opposite: off}, advance: {ranged_slip: true}}
tokens:
  - {id: zoé, name: Зоя 剣, side: party, at: [0, 0], traits: [combat_reflexes]}
  - {id: 7, name: Ogre, side: foes, at: [1, 0], size: large, conditions: [prone]}
  - {id: page, side: party, at: [0, 1]}
steps:
  - {type: attack.declare, attacker: zoé, target: 7}
  - {type: attack.result, outcome: miss}
  - {type: prompt.answer, target_to: [2, 0]}
"""


def outcome(data):
    game = Game()
    list(play(read_scenario(decode(data.encode() if isinstance(data, str) else data)), game))
    return game.send({"type": "state.get"})["state"]


def ask(type, **fields):
    result = {"type": "result", "id": "1", **empty_result(), **SCENARIO_REQUESTS[type](fields, BUILT_IN)}
    return check_reply(type, result)


def test_values_are_read_as_their_schema_wants():
    state = outcome(CLEAN)
    assert (state["rules"]["system"], state["rules"]["engagement"]["opposite"]) == ("3.5", "off")
    assert state["tokens"]["7"]["at"] == [2, 0] and state["tokens"]["zoé"]["name"] == "Зоя 剣"


AS_PEOPLE_SAVE_IT = {
    "bom": CLEAN.encode("utf-8-sig"),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "notepad": CLEAN.replace("\n", "\r\n").encode("utf-16"),
    "big-endian": ("\ufeff" + CLEAN).encode("utf-16-be"),
    "decomposed accents": unicodedata.normalize("NFD", CLEAN),
    "capitals": CLEAN.replace("large", "Large")
    .replace("size", "SIZE")
    .replace("prone", "Prone")
    .replace("miss", "Miss"),
    "capital headings": CLEAN.replace("tokens", "Tokens").replace("attack.declare", "Attack.Declare"),
    "names in another case": CLEAN.replace("attacker: zoé", "attacker: Zoé").replace(
        "page, side: party", "page, side: Party"
    ),
    "stray spaces": CLEAN.replace("\n", "  \n\n").replace("foes", '" foes "').replace("large", "'large '"),
    "words for underscores": CLEAN.replace("combat_reflexes", "Combat Reflexes").replace("true", "Yes"),
    "full-width letters": CLEAN.replace("large", "\uff4c\uff41\uff52\uff47\uff45"),
    "quoted numbers": CLEAN.replace("[1, 0]", '["1", 0.0]'),
    "comments": f"---\n# Our fight\n{CLEAN}...\n",
}


@pytest.mark.parametrize("name", AS_PEOPLE_SAVE_IT)
def test_a_file_as_people_save_it_reads_the_same(name):
    assert outcome(AS_PEOPLE_SAVE_IT[name]) == outcome(CLEAN)


def test_json_with_tabs_and_an_escaped_emoji():
    text = json.dumps({"tokens": [{"id": "a", "name": "🐉", "side": None, "at": [0, 0]}]}, indent="\t")
    assert outcome(text)["tokens"]["a"]["name"] == "🐉"


def test_a_pack_with_nothing_after_it_is_on():
    state = outcome("rules:\n  preset: engagement\n  advance:\n  engagement: null\ntokens:\n")
    assert "advance" in state["rules"] and "engagement" not in state["rules"]


def test_a_feature_that_no_pack_knows_is_kept():
    state = outcome("tokens: [{id: monk, side: party, at: [0, 0], features: [mobility, ' Pack Tactics']}]")
    assert sorted(state["tokens"]["monk"]["features"]) == ["mobility", "pack-tactics"]


MISTAKES = [
    (
        CLEAN.replace("size: large", "features: [sentinal]"),
        'Line 5: There is no feature "sentinal". Did you mean "sent',
    ),
    ("rules: {shield_bash: {}}\ntokens: []", "A house rule of your own must be loaded first"),
    (CLEAN.replace("large", "lareg"), 'Line 5: "size" cannot be "lareg". Did you mean "large"?'),
    (CLEAN.replace("steps", "stpes"), 'Line 7: There is no field "stpes" in a scenario. Did you mean "steps"?'),
    (CLEAN.replace("target: 7", "target: ogre"), 'Line 8: There is no token "ogre"'),
    (CLEAN.replace("attack.result", "attack.reslut"), 'Line 9: There is no step of type "attack.reslut". Did you'),
    (CLEAN.replace("[2, 0]", "[9, 9]"), "Line 10: no options of the open slip question fit these squares. It offers"),
    (CLEAN.replace("miss", "cancelled"), "Line 10: no question is open here"),
    (CLEAN.replace("size: large", "size: large, Size: huge"), 'Line 5: "size" is given twice'),
    (CLEAN.replace("id: page", "id: Zoé"), 'Line 6: Two tokens have the id "zoé"'),
    (CLEAN.replace("  - {id: page", "\t- {id: page"), "Indent with spaces, not tabs"),
    (f"```yaml\n{CLEAN}```\n", "Remove the ``` lines"),
    (CLEAN.replace("title: ", "title:\xa0"), "There is a no-break space here"),
    ('// Our fight\n{\n"tokens": []}', "A comment begins with #"),
    (CLEAN.replace("[0, 1]}", "[0, 1]"), "from line 6"),
    (CLEAN.replace("[0, 1]", "[0, .nan]"), 'Line 6: An item of "at" must be a number'),
    (CLEAN.replace("[0, 0]", "&here [0, 0]").replace("[0, 1]", "*here"), "Line 6: aliases"),
    (CLEAN + "---\n" + CLEAN, "Line 12: a second document"),
    (CLEAN.replace("Зоя 剣", "Zoe").encode("cp1252"), "Line 1: this is not UTF-8 or UTF-16 text"),
    (CLEAN.replace("Ogre", "Og\0re"), "Line 5: there is a control character"),
    ("tokens: " + "[" * 40 + "]" * 40, "Line 1: this is nested more than 32 deep"),
    ("", "Line 1: a scenario is a set of fields"),
    ("title: Nobody", 'needs "tokens"'),
]


@pytest.mark.parametrize(("data", "words"), MISTAKES, ids=[words for _, words in MISTAKES])
def test_a_mistake_is_given_its_line_and_cause(data, words):
    with pytest.raises(RequestError, match=re.escape(words)):
        outcome(data)


def test_a_scenario_comes_back_as_requests_that_play_it():
    data = base64.b64encode(CLEAN.encode("utf-16")).decode()
    game = Game()
    for request in ask("scenario.read", base64=data)["scenario"]["requests"]:
        assert game.send(request)["type"] == "result"
    assert game.send({"type": "state.get"})["state"] == outcome(CLEAN)
    assert len(ask("example.list")["examples"]) > 20 and ask("scenario.read", example="ledge")["scenario"]["setup"] == 2


def test_a_written_board_reads_back_whatever_its_names():
    names = [
        "null",
        "nULL",
        " x ",
        "X",
        "x",
        "a: b",
        "[",
        "#",
        "1e3",
        "two\nlines",
        "\x85\u2028\x7f",
        "🐉",
        "\\ud83d\\ude00",
        "~",
    ]
    scene = {"title": "No", "tokens": [{"id": name, "side": name, "at": [0.00001, 1e-120]} for name in names]}
    text = ask("scenario.write", scene=scene)["text"]
    assert ask("scenario.read", text=text)["scenario"]["requests"] == [{"type": "scene.sync"} | scene]


def test_the_documented_scenario_plays():
    manual = (PACKAGE.parent / "docs" / "scenarios.md").read_text("utf-8")
    state = outcome(re.search(r"```yaml\n(.*?)```", manual, re.DOTALL)[1])
    assert state["tokens"]["orc"]["conditions"] == ["prone"]


def test_an_optional_field_that_is_null_is_left_out_unless_null_means_something():
    text = '{"grid": null, "tokens": [{"id": "a", "side": null, "at": [0, 0], "size": null, "sheet": {"ac": null}}]}'
    board = read_scenario(text).steps[0].request
    assert "grid" not in board and board["tokens"] == [{"id": "a", "side": None, "at": [0, 0], "sheet": {}}]
