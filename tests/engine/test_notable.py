"""The standing order that asks only when it matters."""

import pytest

from tests.rules.common import duel, having, is_quiet, strike, suggestion
from tests.tabletop import foe, ground, hero, wall

CALM = {side: {"advance": "notable", "slip": "notable"} for side in ("party", "foes")}


def calm(*others, rules="tactical", ada=None, gnoll=None, **board):
    return duel(*others, ada=ada, gnoll=gnoll, rules=rules, board=board | {"side_orders": CALM})


@pytest.mark.parametrize("outcome", ["hit", "miss"])
def test_an_open_duel_is_quiet_on_every_map(row, outcome):
    table = row.duel("tactical", side_orders=CALM)
    table.declare("ada", "gnoll")
    table.result(outcome)
    assert is_quiet(table) and not table.forced


@pytest.mark.parametrize(
    ("board", "changes"),
    [
        ({"terrain": [ground("drop", (6, 3)), ground("hazard", (6, 4))]}, ["over the edge", "Gnoll falls prone"]),
        ({"terrain": [ground("hazard", (6, 5))]}, ["into a hazard"]),
        ({"terrain": [ground("difficult", (6, 5))]}, ["onto difficult ground", "Gnoll falls prone"]),
        ({"walls": [wall((6, 5), (6, 9))]}, ["against an obstacle", "Gnoll falls prone"]),
    ],
)
def test_a_push_into_trouble_is_asked_and_the_worst_is_suggested(board, changes):
    table = calm(**board)
    table.hit("ada", "gnoll")
    assert table.suggested["changes"] == changes


@pytest.mark.parametrize(
    ("behind", "gnoll", "is_asked"),
    [
        (foe("hyena", (6, 4)), {}, True),
        (foe("hyena", (6, 5)), {}, False),
        (foe("hyena", (6, 4)) | having("invisible"), {}, False),
        (foe("hyena", (6, 4)), having("prone"), False),
        (foe("hyena", (6, 4)), {"immune": ["prone"]}, False),
    ],
)
def test_a_creature_is_an_obstacle_if_it_is_known_and_straight_behind_one_who_can_fall(behind, gnoll, is_asked):
    table = calm(behind, rules={"advance": {}}, ada={"owners": ["ann"]}, gnoll=gnoll)
    table.hit("ada", "gnoll")
    assert bool(table.asking) == is_asked


@pytest.mark.parametrize(("rules", "gain"), [("tactical", "+1"), ({"advance": {}, "flanking": {}}, "advantage")])
def test_a_push_that_wins_a_flank(rules, gain):
    table = calm(hero("bo", (7, 4)), rules=rules)
    table.hit("ada", "gnoll")
    assert f"Bo gets {gain} against Gnoll" in table.suggested["changes"]
    table.answer("suggested")
    table.answer("decline")
    assert table.preview("bo", "gnoll")["modifiers"][0]["reason"].startswith(gain)


@pytest.mark.parametrize(("bo", "is_asked"), [({}, True), (having("invisible"), False)])
def test_a_slip_out_of_a_flank_that_the_chooser_knows_of(row, bo, is_asked):
    table = row.duel("tactical", hero("bo", row[6]) | bo, side_orders=CALM)
    table.override("focus", token="bo", target="gnoll")
    assert table.miss("ada", "gnoll")["bonus"] == 1
    assert bool(table.asking) == is_asked
    if is_asked:
        assert (
            table.suggested["changes"][0] == "out of the flank"
            and "Ada loses +1 against Gnoll" in table.suggested["changes"]
        )


def test_a_slip_that_gets_clear():
    table = calm(ada=having("grappled"))
    table.miss("ada", "gnoll")
    assert (suggestion(table), table.suggested["changes"]) == (((6, 4), None), ["out of every enemy's reach"])


def test_where_it_is_obligatory_the_suggestion_is_taken():
    table = calm(rules="swashbuckling")
    table.miss("ada", "gnoll")
    assert is_quiet(table) and table.forced == {"gnoll": (6, 4), "ada": (5, 4)}


@pytest.mark.parametrize(("kind", "is_asked"), [("drop", True), ("difficult", False)])
def test_a_waiting_walk_is_held_up_only_for_a_drop(kind, is_asked):
    table = calm(terrain=[ground(kind, (6, 3))])
    table.move("gnoll", (9, 4))
    strike(table, "hit")
    assert bool(table.asking) == is_asked


def test_under_any_order_the_state_says_what_each_square_changes_as_far_as_the_viewer_knows():
    table = duel(foe("hyena", (3, 4)) | having("invisible"), ada={"owners": ["ann"]}, rules="tactical")
    table.override("focus", token="hyena", target="ada")
    table.miss("gnoll", "ada")
    before = table.state()
    gms, anns = (
        {tuple(one.get("changes", ())) for one in table.send("state.get", who)["prompts"][0]["options"]}
        for who in (None, "ann")
    )
    assert ("out of the flank", "Gnoll loses +1 against Ada", "Hyena loses +1 against Ada") in gms and anns == {()}
    assert table.state() == before


@pytest.mark.parametrize(
    ("gnoll", "board", "automatic"),
    [({"traits": ["shield"]}, {}, True), ({}, {}, False), ({}, {"walls": [wall((6, 0), (6, 9))]}, False)],
)
def test_a_save_is_rolled_unasked_if_it_is_free_and_little_is_at_stake(gnoll, board, automatic):
    table = duel(gnoll=gnoll | {"orders": {"halt": "notable"}}, board=board)
    table.hit("ada", "gnoll")
    table.answer("suggested")
    assert table.prompt["automatic"] == automatic


@pytest.mark.parametrize(("others", "is_asked"), [([], False), ([foe("hyena", (3, 4))], True)])
def test_an_attack_is_taken_unasked_unless_it_would_be_answered(others, is_asked):
    table = duel(*others, ada={"orders": {"opportunity": "notable"}}, rules="tactical")
    table.move("gnoll", (9, 4))
    assert bool(table.asking) == is_asked == (table.last["attack"] is None)
