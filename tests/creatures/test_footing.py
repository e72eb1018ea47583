"""Standing up, the cost of a walk, fliers and riders: K27 to K29, K31, K32."""

import pytest

from tests.creatures.common import (
    REVISED,
    STILL,
    acts,
    conditions,
    feet,
    has,
    obstacle,
    pair,
    said,
    struck_leaving,
    under,
)
from tests.packs.common import write
from tests.rules.common import having, is_quiet, pushes, strike
from tests.rules.company import company, go
from tests.tabletop import Tabletop, foe, ground, hero, refusal, wall

AWAY = (20, 20)
MUD = [ground("difficult", (5, 4), (6, 4))]


def test_k27_a_player_stands_up_and_provokes_nothing():
    table = pair(having("prone"))
    assert "stand" in acts(table, "ada") and "stand" not in acts(table, "gnoll")
    table.act("ada", "stand", player="ann")
    assert table.effects("condition", "condition", "on") == [("prone", False)] and is_quiet(table)
    assert refusal(table.act, "ada", "stand").message == "Ada is not prone"


def test_k27_one_with_no_speed_is_warned():
    table = pair(having("prone", "grappled"))
    table.act("ada", "stand")
    assert table.warnings == ["too_far"]


@pytest.mark.parametrize(("result", "after"), [({}, []), ({"down": "unconscious"}, ["prone", "unconscious"])])
def test_k27_in_third_edition_it_provokes_while_still_prone(result, after):
    table = pair(having("prone"), rules="third-edition")
    table.act("ada", "stand")
    assert strike(table, "hit", **result)["bonus"] == 4 and conditions(table, "ada") == after


def test_k27_it_takes_half_the_speed_that_withdrawal_counts():
    table = pair(having("prone"), rules={"withdrawal": {}})
    table.turn("ada")
    table.act("ada", "stand")
    table.move("ada", (3, 4))
    assert (table.token("ada")["walked"], table.token("ada")["stances"]) == (20, ["retreat"])


def test_k18_the_unconscious_come_to_prone():
    table = pair(having("unconscious"))
    table.edit("ada", conditions=[])
    assert table.effects("condition", "condition", "on") == [("prone", True)]


@pytest.mark.parametrize(
    ("condition", "at", "critical"),
    [("paralyzed", 5, True), ("unconscious", 5, True), ("stunned", 5, False), ("paralyzed", 6, False)],
)
def test_k18_a_hit_from_close_by_is_critical_and_says_so_beforehand(condition, at, critical):
    table = pair({"reach": 10}, having(condition), gnoll_at=(at, 4))
    assert table.hit("ada", "gnoll").get("critical_on_hit", False) == critical
    assert table.state()["amendable"][-1]["critical"] == critical


@pytest.mark.parametrize(
    ("gnoll", "rules", "passes"),
    [
        ({}, STILL, False),
        ({"size": "large"}, STILL, False),
        ({"size": "huge"}, STILL, True),
        ({"size": "tiny"}, STILL, True),
        (having("stunned"), STILL, False),
        (having("stunned"), REVISED, True),
        (having("burrowing"), STILL, True),
        ({"size": "huge"}, "third-edition", False),
        ({"size": "gargantuan"}, "third-edition", True),
        (having("paralyzed"), "third-edition", True),
        ({"size": "huge"}, "old-school", False),
    ],
)
def test_k28_whom_a_walk_may_pass_through(gnoll, rules, passes):
    assert obstacle(pair(None, gnoll, rules=rules), (10, 4)) == (None if passes else "Goes through Gnoll")


def test_k28_but_it_may_not_end_there():
    assert obstacle(pair(None, {"side": "party"}), (5, 4)) == "Ends in Gnoll's space"


@pytest.mark.parametrize(
    ("ada", "rules", "cost"),
    [
        ({}, STILL, 25),
        (having("prone"), STILL, 40),
        (having("flying"), STILL, 15),
        (has("ignores_difficult"), STILL, 15),
        ({}, "old-school", 25),
        ({}, "third-edition", 25),
        (having("prone"), "third-edition", 90),
    ],
)
def test_k29_difficult_ground_and_crawling(ada, rules, cost):
    table = pair(ada, gnoll_at=AWAY, rules=rules, terrain=MUD)
    assert feet(table, (7, 4)) == cost
    assert table.send("path.preview", token="ada", path=[(19, 4)])["warnings"] == []


@pytest.mark.parametrize(("rules", "cost"), [(STILL, 15), (REVISED, 10)])
def test_k29_an_allys_space_is_difficult_only_in_2014(rules, cost):
    assert feet(pair(None, {"side": "party"}, rules=rules), (6, 4)) == cost


def test_k29_what_is_no_walk_has_no_cost_and_a_climb_has():
    table = pair(gnoll_at=AWAY)
    assert (feet(table, (9, 4), mode="teleport"), feet(table, (5, 4, 20))) == (None, 20)


def test_t9_diagonals_are_counted_through_the_whole_turn():
    table = pair(gnoll_at=AWAY, rules="third-edition", terrain=[ground("difficult", (3, 3))])
    table.turn("ada")
    assert [feet(table, to) for to in ((5, 5), (6, 6), (7, 7), (3, 3))] == [5, 15, 20, 15]
    table.move("ada", (5, 5))
    assert feet(table, (6, 6)) == 10
    table.turn("ada", 3)
    assert feet(table, (6, 6)) == 5


HASTE = """

@pack.on_speed
def double(fight, creature, feet):
    return feet * 2
"""


@pytest.mark.parametrize(("rules", "stance"), [("old-school", "withdraw"), ("third-edition", "tumble")])
def test_a_packs_speed_is_honoured_by_withdrawal_and_tumble(tmp_path, rules, stance):
    for packs, warnings in (((), ["too_far"]), ([write(tmp_path, HASTE)], [])):
        table = pair(
            None, {"traits": ["no_melee"]}, rules={"preset": rules} | ({"mine": {}} if packs else {}), packs=packs
        )
        table.turn("ada")
        table.act("ada", stance)
        table.move("ada", (-1, 4))
        assert table.warnings == warnings


def test_c14_the_burrowing_neither_threaten_nor_are_threatened():
    assert struck_leaving(pair(having("burrowing"))) is None and struck_leaving(pair(None, having("burrowing"))) is None
    assert struck_leaving(pair(having("burrowing"), having("burrowing"))) == "gnoll"


ALOFT = {"fly": 60, "elevation": 2}


@pytest.mark.parametrize(
    ("gnoll", "met"),
    [(ALOFT, "open"), ({"elevation": 2}, "drop"), ({"fly": 60}, "drop"), (ALOFT | having("prone"), "drop")],
)
def test_k31_who_passes_over_a_drop(gnoll, met):
    table = pair(None, gnoll, rules="tactical", terrain=[ground("drop", (6, 4))])
    table.hit("ada", "gnoll")
    assert pushes(table)[6, 4] == met


@pytest.mark.parametrize(
    ("change", "rules", "falls"),
    [
        (having("prone"), STILL, True),
        (having("restrained"), STILL, True),
        (having("incapacitated"), STILL, False),
        (having("incapacitated"), REVISED, True),
        (having("prone") | has("hover"), STILL, False),
        (having("poisoned"), STILL, False),
    ],
)
def test_k31_the_gm_is_told_once_that_it_falls(change, rules, falls):
    table = pair(None, ALOFT, rules=rules)
    table.edit("gnoll", **change)
    assert [notice.startswith("Gnoll falls out of the air") for notice in table.notices] == [True] * falls
    table.edit("gnoll", at=[6, 4])
    assert table.notices == []


def test_k31_under_ranks_it_leaves_the_air():
    table = company(m1={"fly": 60})
    go(table, "m1", "air")
    table.edit("m1", conditions=["prone"])
    assert table.effects("rank", "reason") == [("M1 goes to the front rank: M1 cannot stay up, since it is prone",)]


def test_k31_a_sentinel_brings_a_flier_down():
    table = pair(ALOFT, has("sentinel"))
    struck_leaving(table)
    strike(table, "hit")
    assert said(table, "Ada falls out of the air: it is not able to move")


def cavalry(rules="tactical", **board):
    """The gnoll rides a horse, and neither can Halt."""
    horse = foe("horse", (5, 4), size="large", orders={"halt": "never"})
    return pair({"size": "medium"}, {"mount": "horse", "orders": {"halt": "never"}}, horse, rules=rules, **board)


def driven_back(table, target="horse"):
    table.hit("ada", target)
    table.pick((6, 4), (5, 4))
    return table


def test_k32_a_rider_whose_mount_is_pushed_saves_and_stays():
    table = driven_back(cavalry())
    assert (table.asking, table.prompt["dc"]) == (("saddle", "gnoll"), 10)
    table.answer("dex", total=10)
    assert is_quiet(table) and (table.token("gnoll")["mount"], conditions(table, "gnoll")) == ("horse", [])


@pytest.mark.parametrize(("mode", "asking"), [("forced", ("saddle", "gnoll")), ("place", None), ("teleport", None)])
def test_k32_so_does_one_whose_mount_the_gm_moves_by_force(mode, asking):
    table = cavalry()
    table.move("horse", (9, 4), mode=mode)
    assert table.asking == asking


def test_k32_or_lands_prone_beside_it_on_safe_ground():
    drops = [(x, y) for x in range(4, 9) for y in (3, 6)]
    table = driven_back(cavalry(terrain=[ground("drop", *drops)]))
    table.answer("dex", total=9)
    assert table.effects("mount", "token", "mount") == [("gnoll", None)] and conditions(table, "gnoll") == ["prone"]
    assert table.at("gnoll") in {(5, 5), (8, 4)} and table.at("horse") == (6, 4)


def test_k32_it_stays_on_foot_until_it_is_put_back_or_that_is_undone():
    table = driven_back(cavalry())
    table.answer("dex", total=1)
    table.send("scene.update", whole=True, tokens=[foe("gnoll", table.at("gnoll"), mount="horse")])
    assert table.token("gnoll")["mount"] is None
    table.send("gm.edit", tokens=[{"id": "gnoll", "mount": "horse"}])
    assert table.token("gnoll")["mount"] == "horse"
    table.undo()
    table.undo()
    assert table.token("gnoll")["mount"] == "horse" and table.effects("mount", "mount") == [("horse",)]


def test_k32_one_save_covers_a_push_that_also_topples_the_rider():
    table = driven_back(cavalry(terrain=[ground("difficult", (7, 4))]), "gnoll")
    table.answer("dex", total=15)
    assert is_quiet(table) and conditions(table, "gnoll") == []


def test_k32_a_falling_mount_allows_a_leap_in_2014_and_a_save_in_2024():
    mud = {"terrain": [ground("difficult", (7, 4))]}
    table = driven_back(cavalry(**mud))
    table.answer("leap")
    gnoll = table.token("gnoll")
    assert (gnoll["mount"], gnoll["conditions"], gnoll["reaction"]) == (None, [], False)
    assert driven_back(cavalry(REVISED | {"advance": {}}, **mud)).asking == ("saddle", "gnoll")


def test_k32_the_fallen_slide_off_and_a_riders_own_steps_call_for_nothing():
    table = cavalry(STILL)
    table.hit("ada", "gnoll", down="unconscious")
    assert table.token("gnoll")["mount"] is None
    table = pair({"mount": "pony"}, {"orders": {"halt": "never"}}, hero("pony", (4, 4)), rules="tactical")
    assert is_quiet(driven_back(table, "gnoll"))


def mounted(elevation=0, **mount):
    beast = hero("beast", (3, 4), size="large", elevation=elevation, **mount)
    return Tabletop(STILL, beast, hero("ada", (4, 4), mount="beast", elevation=elevation), foe("gnoll", (5, 4)))


def test_k32_a_rider_thrown_at_60_ft_falls():
    table = mounted(60, fly=60)
    table.move("beast", (2, 4), mode="forced")
    table.answer("suggested", total=2)
    assert table.notices == ["Ada is thrown at a height of 60 ft. The fall is the GM's to apply"]


def test_k32_a_rider_does_not_stay_on_a_dead_mount():
    table = mounted()
    table.hit("gnoll", "beast", down="dead")
    assert table.asking == ("leap", "ada")


def test_k29_walking_over_a_burrower_costs_nothing_more():
    assert feet(pair(None, under("burrowing")), (6, 4)) == 10


def test_k29_ground_and_walls_count_after_landing():
    board = {"walls": [wall((2, 0), (2, 9))], "terrain": [ground("difficult", (3, 4), (2, 4))]}
    table = pair({"elevation": 5}, gnoll_at=(20, 20), **board)
    assert (feet(table, (4, 4, 0), (2, 4, 0)), bool(obstacle(table, (4, 4, 0), (0, 4, 0)))) == (25, True)
