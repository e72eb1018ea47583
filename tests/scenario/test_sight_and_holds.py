"""Senses, sources, fog, curtains, secret ground, tags and the edition, in reading and in saving."""

import re

import pytest

from sidecar.files import PACKAGE
from sidecar.scenario.playing import play
from sidecar.scenario.reading import read_scenario
from sidecar.scenario.writing import write_scenario
from sidecar.wire.errors import RequestError
from sidecar.wire.game import Game
from sidecar.wire.views.state import board_of
from tests.scenario.test_reading import ask, outcome

MIRE = """\
rules: {preset: tactical, conditions: {edition: 2024}}
walls:
  - {from: [6, 0], to: [6, 3], curtain: true}
terrain:
  - {kind: obscured, cells: [[4, 4]]}
  - {kind: hazard, secret: true, cells: [[9, 9]]}
tokens:
  - {id: mer, side: party, at: [4, 5], conditions: [grappled], sources: {grappled: [toad]}}
  - {id: toad, side: foes, at: [4, 4], senses: {blindsight: 10}, sheet: {attacks: [{name: Bite, tags: [no-reactions]}]}}
"""


def board(text):
    return read_scenario(text).steps[0].request


def test_each_is_read_as_the_wire_has_it():
    read = board(MIRE)
    mer, toad = read["tokens"]
    assert (mer["sources"], toad["senses"]) == ({"grappled": ["toad"]}, {"blindsight": 10})
    assert toad["sheet"]["attacks"][0]["tags"] == ["no-reactions"]
    assert read["walls"][0]["curtain"] is read["terrain"][1]["secret"] is True
    assert read["terrain"][0]["kind"] == "obscured" and read["rules"]["conditions"] == {"edition": "2024"}


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("{grappled: [toad]}", "{Grappled: [' Toad']}"),
        ("{grappled: [toad]}", "{grappled: toad}"),
        ("blindsight: 10", "Blindsight: '10'"),
        ("[no-reactions]", "[No Reactions]"),
        ("obscured", "Obscured"),
        ("2024", "'2024'"),
        ("true", "yes"),
    ],
)
def test_as_people_type_them(clean, typed):
    read = board(MIRE.replace(clean, typed))
    # A name is spelt as it first comes.
    assert str(read).replace("Toad", "toad") == str(board(MIRE))
    assert read["tokens"][0]["sources"]["grappled"] == [read["tokens"][1]["id"]]


@pytest.mark.parametrize(
    ("clean", "typed", "words"),
    [
        ("[toad]", "[taod]", 'Line 8: There is no token "taod". Did you mean "toad"?'),
        ("conditions: [grappled], ", "", 'Line 8: "grappled" has a source, but is not among'),
        ("{grappled:", "{grapled:", 'Line 8: "grapled" has a source, but is not among'),
        ("blindsight", "blind sight", 'Line 9: There is no sense "blind sight". Did you mean "blindsight"?'),
        ("2024", "2023", 'Line 1: "edition" cannot be "2023"'),
        ("10", "10 ft", 'Line 9: "blindsight" must be a number, not "10 ft"'),
        ("obscured", "obscured, secret: true", "Line 5: Only difficult ground, a hazard or a drop can be secret"),
    ],
)
def test_a_mistake_is_not_passed_over(clean, typed, words):
    with pytest.raises(RequestError, match=re.escape(words)):
        list(play(read_scenario(MIRE.replace(clean, typed)), Game()))


def test_a_source_may_arrive_later_and_a_step_may_name_one_alone():
    later = "  - {type: scene.update, tokens: [{id: mer, sources: {grappled: Eel}}, {id: eel, side: foes, at: [5, 5]}]}"
    mer, eel = read_scenario(f"{MIRE}steps:\n{later}").steps[1].request["tokens"]
    assert mer["sources"] == {"grappled": [eel["id"]]}


def test_they_are_saved_as_they_were_read():
    scene = {name: value for name, value in board(MIRE).items() if name != "type"}
    assert board(ask("scenario.write", scene=scene)["text"]) == board(write_scenario(scene)) == board(MIRE)


def test_a_board_that_is_saved_in_play_opens_as_it_stood():
    game = Game()
    steps = "steps:\n  - {type: token.move, token: mer, path: [[9, 9]]}\n  - {type: gm.undo}\n"
    list(play(read_scenario(MIRE + steps), game))
    saved = outcome(write_scenario({"exact": True} | board_of(game.encounter)))
    assert saved == outcome(MIRE) and saved["tokens"]["mer"]["sources"] == {"grappled": ["toad"]}


def test_the_documented_mire_plays():
    manual = (PACKAGE.parent / "docs" / "scenarios.md").read_text("utf-8")
    tokens = outcome(re.findall(r"```yaml\n(.*?)```", manual, re.DOTALL)[1])["tokens"]
    assert (tokens["mer"]["sources"], tokens["toad"]["senses"]) == ({"grappled": ["eel"]}, {"blindsight": 10})


def test_a_step_reopens_a_question_and_redoes_an_undo():
    state = outcome("""\
side_orders: {party: {advance: notable}}
tokens: [{id: mer, side: party, at: [0, 0]}, {id: orc, side: foes, at: [1, 0]}]
steps:
  - {type: attack.declare, attacker: mer, target: orc}
  - {type: attack.result, outcome: hit}
  - {type: prompt.reopen}
  - {type: prompt.answer, target_to: [2, 0], attacker_to: [1, 0]}
  - {type: prompt.answer, option: decline}
  - {type: gm.undo}
  - {type: gm.redo}
""")
    assert [token["at"] for token in state["tokens"].values()] == [[1, 0], [2, 0]]
