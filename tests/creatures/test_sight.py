"""One answer to who sees whom: C5, G12, G13."""

import json
import random

import pytest

from sidecar.board.effort import MOST_EFFORT
from tests.creatures.common import STILL, conditions, line, pair, said, struck_leaving, under
from tests.rules.common import having, reasons
from tests.rules.company import company, go, rank
from tests.tabletop import Tabletop, foe, ground, hero, wall

FAR = (10, 4)
ACROSS = (7, 0), (7, 9)
FOG = {"terrain": [ground("obscured", (7, 4))]}
CURTAIN = {"walls": [wall(*ACROSS, curtain=True)]}
WALL = {"walls": [wall(*ACROSS)]}
BLINDSIGHT, TRUESIGHT = {"senses": {"blindsight": 30}}, {"senses": {"truesight": 30}}


def sees(table, seer="ada", other="gnoll"):
    creatures = table.game.fight.board.creatures
    return creatures[seer].sees(creatures[other])


def knows(table, id="gnoll", player="ann"):
    return id in table.state(player)["tokens"]


@pytest.mark.parametrize(
    ("ada", "gnoll", "board", "seen"),
    [
        ({}, {}, {}, True),
        ({}, {}, FOG, False),
        ({}, {}, CURTAIN, False),
        ({}, {}, WALL, False),
        ({}, {}, {"walls": [wall(*ACROSS, low=True)]}, True),
        ({}, {}, {"walls": [wall(*ACROSS, door="open")]}, True),
        ({}, {}, {"walls": [wall(*ACROSS, curtain=True, terrain=True)]}, True),
        ({}, {}, {"walls": [wall(*ACROSS, top=3)]}, True),
        ({}, {}, {"terrain": [ground("solid", *((7, y) for y in range(9)))]}, False),
        ({}, {}, {"terrain": [ground("obscured", (7, 4), top=3)]}, True),
        ({"elevation": 20}, {"elevation": 20}, {"terrain": [ground("obscured", (7, 4), top=10)]}, True),
        ({}, {}, {"terrain": [ground("obscured", (7, 4), levels=["attic"])]}, True),
        ({}, {"size": "large"}, {"terrain": [ground("obscured", FAR)]}, True),
        ({}, having("invisible"), {}, False),
        ({}, having("hiding"), {}, False),
        ({}, having("hiding") | {"side": "party"}, {}, True),
        (having("unconscious"), {}, {}, False),
        (TRUESIGHT, having("invisible"), {}, True),
        (TRUESIGHT, having("hiding"), {}, False),
        (TRUESIGHT, {}, FOG, False),
        (TRUESIGHT | having("blinded"), {}, {}, False),
        (BLINDSIGHT | having("blinded"), having("hiding", "invisible"), FOG | CURTAIN, True),
        (BLINDSIGHT, {}, WALL, False),
        (BLINDSIGHT, {"hidden": True}, {}, False),
        ({"senses": {"blindsight": 25}}, having("invisible"), {}, False),
        ({"senses": {"blindsight": 25}, "traits": ["blindsight"]}, having("invisible"), {}, False),
        ({"traits": ["blindsight"]}, having("invisible"), {}, True),
        ({"senses": {"darkvision": 60, "sentinel": 60}}, having("invisible"), {}, False),
    ],
)
def test_c5_who_sees_whom(ada, gnoll, board, seen):
    assert sees(pair(ada, gnoll, gnoll_at=FAR, **board)) == seen


def tell(table, seer, other, *words):
    """Each word is the seer's place, the other's, and whether it sees."""
    words = [{"from": [*here, 0], "to": [*there, 0], "sees": seen} for here, there, seen in words]
    return table.send("scene.update", sight={seer: {other: words}})


@pytest.mark.parametrize(
    ("ada", "gnoll", "board", "word", "seen"),
    [
        ({}, {}, {}, False, False),
        ({}, {}, WALL, True, True),
        ({}, {}, FOG | CURTAIN, True, True),
        (having("blinded"), {}, {}, True, False),
        ({}, having("invisible"), {}, True, False),
        ({}, having("hiding"), {}, True, False),
        (BLINDSIGHT, {}, {}, False, True),
        (TRUESIGHT, {}, {}, False, True),
        (TRUESIGHT, {}, WALL, False, False),
        ({"senses": {"devils-sight": 25}}, {}, {}, False, False),
        ({}, {"elevation": 10}, {}, False, True),
    ],
)
def test_c18_the_tabletops_word_takes_the_place_of_the_map_and_no_more(ada, gnoll, board, word, seen):
    table = pair(ada, gnoll, gnoll_at=FAR, **board)
    back = sees(table, "gnoll", "ada")
    tell(table, "ada", "gnoll", ((4, 4), FAR, word))
    assert (sees(table), sees(table, "gnoll", "ada")) == (seen, back)


def test_c18_a_word_holds_only_where_it_was_given_and_until_it_is_withdrawn():
    table = pair(gnoll_at=FAR)
    states = table.state(), table.state("ann")
    revision = tell(table, "ada", "gnoll", ((4, 4), FAR, False))["revision"]
    assert tell(table, "ada", "gnoll", ((4, 4), FAR, False))["revision"] == revision
    assert (table.state(), table.state("ann")) == states
    assert table.preview("ada", "gnoll", kind="ranged")["roll"] == "disadvantage"
    for mover in ("ada", "gnoll"):
        table.move(mover, (7, 7))
        assert sees(table)
        table.undo()
        assert not sees(table)
    table.sync(hero("ada", (4, 4)), foe("gnoll", FAR))
    assert sees(table)


@pytest.mark.parametrize(("seen", "striker"), [(True, "gnoll"), (False, None)])
def test_c18_a_walk_provokes_by_the_word_on_the_square_that_it_leaves(seen, striker):
    table = pair({"at": [7, 4]})
    tell(table, "gnoll", "ada", ((5, 4), (6, 4), not seen), ((5, 4), (4, 4), seen))
    assert struck_leaving(table) == striker


@pytest.mark.parametrize("fogged", [4, 6, 8])
def test_g12_nobody_sees_into_out_of_or_through_fog(five_foot_row, fogged):
    table = line(five_foot_row, gnoll_at=8, terrain=[ground("obscured", (fogged, 0))])
    assert (sees(table), sees(table, "gnoll", "ada")) == (False, False)
    assert table.preview("ada", "gnoll", kind="ranged")["roll"] == "normal"


def test_g12_two_see_each_other_or_neither_does():
    dice, answers = random.Random(1), set()
    for _ in range(150):
        spots = [(dice.randrange(10), dice.randrange(10)) for _ in range(14)]
        walls = [wall(spot, (spot[0] + dice.randrange(4), spot[1] + dice.randrange(3) + 1)) for spot in spots[2:6]]
        two = hero("ada", spots[0]), foe("gnoll", spots[1], size=dice.choice(["medium", "huge"]))
        table = Tabletop(STILL, *two, walls=walls, terrain=[ground("obscured", *spots[6:])])
        assert sees(table) == sees(table, "gnoll", "ada"), spots
        answers.add(sees(table))
    assert answers == {True, False}


def test_g12_fog_and_curtains_trouble_no_step_and_stop_no_attack():
    board = {"terrain": [ground("obscured", (6, 4))], "walls": [wall((5, 0), (5, 9), curtain=True)]}
    table = pair(rules="tactical", **board)
    table.hit("ada", "gnoll")
    assert table.warnings == [] and ((6, 4), (5, 4)) in table.squares
    assert {option["consequence"] for option in table.prompt["options"][:-1]} == {"open"}


@pytest.mark.parametrize(
    ("ada", "board"),
    [
        (having("hiding"), {}),
        ({}, {"terrain": [ground("obscured", (4, 4))]}),
        ({}, {"walls": [wall((5, 4), (5, 5), curtain=True)]}),
    ],
)
def test_o1_nobody_strikes_what_it_does_not_see(ada, board):
    table = pair(ada, **board)
    assert struck_leaving(table) is None and said(table, "Gnoll cannot see Ada")
    assert struck_leaving(pair(ada, BLINDSIGHT, **board)) == "gnoll"


@pytest.mark.parametrize("condition", ["invisible", "hiding"])
def test_a_player_knows_of_the_concealed_only_while_a_sense_reaches_them(condition):
    table = pair({"senses": {"blindsight": 10}}, having(condition), gnoll_at=(9, 4))
    assert not knows(table)
    table.move("ada", (7, 4))
    assert knows(table) and not knows(table, player="bob")
    table.send("scene.update", walls=[wall((8, 0), (8, 9))])
    assert not knows(table)
    table.send("scene.update", walls=[])
    table.move("gnoll", (20, 4))
    assert not knows(table) and "Gnoll" not in json.dumps(table.log("ann"))
    table.undo()
    assert knows(table)
    table.override("feature", token="ada", feature="blindsight", on=False)
    assert not knows(table)


def test_one_who_is_only_in_fog_or_behind_a_wall_is_still_known():
    assert knows(pair(gnoll_at=FAR, **FOG, **WALL))


def test_with_no_map_a_short_sense_reaches_only_its_own_melee():
    short = {"owners": ["ann"], "senses": {"blindsight": 10}}
    table = company(ada=short, bo={"owners": ["bob"]} | BLINDSIGHT, m1=having("invisible"))
    assert (knows(table, "m1"), knows(table, "m1", "bob")) == (False, True)
    table.act("m1", "join", target="ada")
    assert knows(table, "m1")


@pytest.mark.parametrize("outcome", ["hit", "miss"])
def test_hiding_ends_with_the_first_attack(outcome):
    table = pair(gnoll=having("hiding"))
    assert table.declare("gnoll", "ada")["roll"] == "advantage" and knows(table)
    table.result(outcome)
    assert table.effects("condition", "condition", "on", "reason") == [
        ("hiding", False, "Gnoll is no longer hiding: it has attacked")
    ]
    table.edit("gnoll", conditions=["hiding"])
    assert not knows(table)


def test_hiding_outlasts_an_attack_that_is_taken_back():
    table = pair(gnoll=having("hiding"))
    table.declare("gnoll", "ada")
    table.result("cancelled")
    assert conditions(table, "gnoll") == ["hiding"] and not knows(table)


def test_an_archer_who_was_in_the_back_rank_only_for_hiding_leaves_it_by_shooting():
    table = company(mage=having("hiding"))
    go(table, "mage")
    assert table.miss("mage", "m1", kind="ranged")["roll"] == "advantage"
    assert rank(table) == "front"


def test_c2_a_hidden_attacker_has_advantage_and_is_felt_by_its_victim_alone():
    table = pair(under("prone"), {"hidden": True}, hero("bo", (0, 0), owners=["bob"]), rules="tactical")
    attack = table.hit("gnoll", "ada", damage=6)
    assert reasons(attack)[1:] == ["advantage: Ada cannot see Gnoll", "advantage: Ada is prone, and within 5 ft"]
    assert table.asking is None and table.token("ada")["focus"] is None
    assert table.log("ann")[-2:] == ["Something attacks Ada", "Something hits Ada for 6"]
    assert not any("Something" in text for text in table.log("bob"))
    table.send("gm.edit", tokens=[{"id": "gnoll", "hidden": False}])
    assert "Something hits Ada for 6" in table.log("ann")


@pytest.mark.parametrize("rules", [STILL, "third-edition", "old-school"])
@pytest.mark.parametrize(("board", "warnings"), [(WALL, ["no_line"]), (CURTAIN, []), (FOG, [])])
def test_g13_a_shot_through_a_wall_is_warned_of(rules, board, warnings):
    table = pair(gnoll_at=FAR, rules=rules, **board)
    assert table.declare("ada", "gnoll", kind="ranged") and table.warnings == warnings


def test_a_long_line_costs_its_length_and_not_the_area_that_it_spans():
    def cost(far):
        walls = [wall((x, y), (x + 1, y)) for x in range(0, far, 4) for y in range(0, far, 4) if abs(x - y) > 12]
        table = Tabletop(STILL, hero("ada", (0, 0)), foe("gnoll", (far, far)), walls=walls, **FOG)
        table.game.fight.board.effort.renew()
        assert sees(table)
        return MOST_EFFORT - table.game.fight.board.effort.left

    assert cost(200) < 2.5 * cost(100)


def test_c5_an_invisible_attacker_that_then_hides_is_not_tracked():
    table = pair(None, under("invisible"), gnoll_at=(9, 4))
    table.hit("gnoll", "ada", kind="ranged")
    table.edit("gnoll", conditions=["invisible", "hiding"])
    table.move("gnoll", (20, 20))
    assert "gnoll" not in table.state("ann")["tokens"]


def test_c16_hiding_ends_with_an_attack_that_is_played_past():
    table = pair(under("hiding"), gnoll_at=(9, 4))
    table.turn("ada")
    table.declare("ada", "gnoll", kind="ranged")
    assert table.declare("ada", "gnoll", kind="ranged")["roll"] == "normal"
