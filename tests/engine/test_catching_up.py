"""A report that says whose turn it is."""

import pytest

from tests.tabletop import Tabletop, foe, hero, refusal

ADA, GNOLL = hero("ada", (4, 4)), foe("gnoll", (5, 4))
HORSE, KNIGHT = hero("horse", (0, 0), size="large"), hero("knight", (0, 0), mount="horse")
LURKER = foe("lurker", (9, 9), hidden=True)
BOARD = [ADA, GNOLL, HORSE, KNIGHT, LURKER]


def turn(token, round=1, *sharing):
    return {"token": token, "round": round, "with": list(sharing)}


def at_a_question(**board):
    table = Tabletop({"advance": {}}, *BOARD, turn=turn("ada", 1, "knight"), **board)
    table.hit("ada", "gnoll")
    assert table.asking == ("advance", "ada")
    return table


def moved(id, **fields):
    return [token | fields if token["id"] == id else token for token in BOARD]


def test_the_first_sync_starts_its_turn_without_those_who_are_not_there():
    table = Tabletop("tactical", ADA, GNOLL, turn=turn("ada", 3, "ghost", "gnoll"))
    assert (table.last["revision"], table.state()["turn"]) == (1, turn("ada", 3, "gnoll"))
    assert table.log()[-1] == "Round 3: Ada's turn"


@pytest.mark.parametrize("type", ["scene.sync", "scene.update"])
@pytest.mark.parametrize("same", [turn("ada"), turn("knight"), turn("ghost", 2), None])
def test_a_turn_that_is_not_new_changes_nothing(type, same):
    table = at_a_question()
    before = table.last
    after = table.send(type, tokens=BOARD, turn=same)
    assert (after["revision"], after["prompts"]) == (before["revision"], before["prompts"])


@pytest.mark.parametrize("new", [turn("gnoll"), turn("ada", 2)])
def test_an_update_starts_a_new_turn_exactly_as_turn_start_does(new):
    one, other = at_a_question(), at_a_question()
    assert one.send("scene.update", turn=new) == other.send("turn.start", **new)
    for step in ("gm.undo", "gm.redo", "gm.undo"):
        assert (one.state(), one.log()) == (other.state(), other.log())
        assert one.send(step) == other.send(step)
    assert one.asking == ("advance", "ada")


def test_the_board_comes_before_the_turn_and_outlasts_its_undo():
    table = at_a_question()
    table.send("scene.update", tokens=[foe("wolf", (7, 7))], turn=turn("wolf"))
    assert table.state()["turn"]["token"] == "wolf" and not table.last["prompts"]
    table.undo()
    assert (table.state()["turn"]["token"], table.at("wolf"), table.asking) == ("ada", (7, 7), ("advance", "ada"))


@pytest.mark.parametrize(
    ("tokens", "new"),
    [
        (BOARD, turn("gnoll")),
        (moved("horse", at=[0, 1]), turn("ada")),
        (moved("lurker", at=[8, 8], hidden=False), None),
    ],
)
def test_a_sync_cancels_what_is_open_if_play_has_gone_on(tokens, new):
    one, other = at_a_question(), at_a_question()
    one.sync(*tokens, turn=new)
    other.override("cancel")
    other.sync(*tokens)
    if new and new["token"] == "gnoll":
        other.send("turn.start", **new)
    assert not one.last["prompts"] and (one.state(), one.log()) == (other.state(), other.log())


@pytest.mark.parametrize(
    "tokens",
    [
        moved("horse", at=[0.3, 0]),
        moved("knight", at=[1, 1]),
        moved("lurker", at=[8, 8]),
        [*BOARD, foe("wolf", (8, 0))],
        BOARD[:2],
    ],
    ids=["within its square", "a rider", "one who is hidden", "a newcomer", "some have gone"],
)
def test_a_sync_leaves_it_open_otherwise(tokens):
    table = at_a_question()
    table.sync(*tokens, turn=turn("ada"))
    assert table.asking == ("advance", "ada")


def test_with_no_grid_a_pixel_is_no_move():
    table = at_a_question(grid=(grid := {"kind": "gridless"}))
    assert table.sync(*moved("horse", at=[0.02, 0]), grid=grid, turn=None)["prompts"]
    assert not table.sync(*moved("horse", at=[0.06, 0]), grid=grid, turn=None)["prompts"]


def test_without_a_turn_a_sync_cancels_nothing():
    assert at_a_question().sync(*moved("horse", at=[0, 1]))["prompts"]


def test_an_ended_fight_takes_a_turn_only_once_it_is_resumed():
    table = at_a_question()
    table.act("ada", "react")
    table.override("end")
    for fields in ({"turn": turn("gnoll")}, {"resume": True}):
        table.sync(*BOARD, **fields)
        assert (table.state()["status"], table.state()["turn"]["token"]) == ("ended", "ada")
    table.sync(*BOARD, turn=turn("ada"), resume=True)
    assert (table.state()["status"], table.log()[-1]) == ("running", "Round 1: Ada's turn")
    table.override("pause")
    table.sync(*BOARD, turn=turn("ada"), resume=True)
    assert table.state()["status"] == "paused"


def test_a_refused_board_cancels_nothing():
    table = at_a_question()
    before = table.send("state.get")
    assert refusal(table.sync, *moved("knight", mount="pony"), turn=turn("gnoll")).code == "invalid"
    assert table.send("state.get") == before
