"""The ordinary game of 3.5 and B/X: T1, T6 to T8, T10, B1."""

import pytest

from tests.creatures.common import conditions, has, pair, said, struck_leaving, under
from tests.rules.common import decline_all, having, is_quiet, reasons, strike
from tests.tabletop import foe, ground, hero


def third(ada=None, gnoll=None, *others, **board):
    table = pair(ada, gnoll, *others, rules="third-edition", **board)
    table.turn("ada")
    return table


@pytest.mark.parametrize("condition", ["dazed", "nauseated", "cowering", "panicked", "helpless"])
def test_t1_they_threaten_nobody_and_so_flank_nobody(condition):
    table = third(None, having(condition))
    assert struck_leaving(table) is None and said(table, f"Gnoll is {condition}, and threatens nobody")
    assert third(None, None, hero("bo", (6, 4)) | having(condition)).preview("ada", "gnoll")["bonus"] == 0


def test_t1_nor_does_a_grappler():
    assert struck_leaving(third(None, None, hero("bo", (6, 4)) | under("grappled", "gnoll"))) is None


@pytest.mark.parametrize(
    ("before", "to", "terrain", "is_a_walk"),
    [
        (None, (3, 4), [], False),
        (None, (2, 4), [], True),
        (None, (3, 4), [ground("difficult", (3, 4))], True),
        ("step", (3, 4), [], True),
        ("walk", (3, 4), [], True),
    ],
)
def test_t6_when_a_step_is_a_walk(before, to, terrain, is_a_walk):
    table = third(gnoll_at=(9, 9), terrain=terrain)
    if before:
        table.move("ada", (4, 5), mode=before)
    table.edit("gnoll", at=[5, 4])
    table.move("ada", to, mode="step")
    assert (table.warnings, bool(table.asking)) == (["not_a_step"] * is_a_walk, is_a_walk)


def test_t6_a_walk_after_a_step_is_warned_of_until_the_next_turn():
    table = third()
    table.move("ada", (3, 4), mode="step")
    assert table.move("ada", (1, 4)) and table.warnings == ["not_a_step"]
    table.turn("ada", 3)
    assert table.move("ada", (0, 4), mode="step") and table.warnings == []


@pytest.mark.parametrize(
    ("ada", "gnoll", "kind", "bonus"),
    [
        (having("prone"), {}, "melee", -4),
        ({}, having("prone"), "melee", 4),
        (having("prone"), having("prone"), "melee", 0),
        ({}, having("prone"), "ranged", -4),
        (having("prone"), {}, "ranged", 0),
    ],
)
def test_t7_prone(ada, gnoll, kind, bonus):
    assert third(ada, gnoll).preview("ada", "gnoll", kind=kind)["bonus"] == bonus


@pytest.mark.parametrize(
    ("ada", "gnoll", "bo", "bonus"),
    [
        ({}, {}, {}, -4),
        (has("precise-shot"), {}, {}, 0),
        ({}, {}, having("unconscious"), 0),
        ({}, {}, {"at": [7, 4], "reach": 10}, 0),
        ({}, {"size": "large"}, {}, 0),
        ({}, {}, {"side": "foes"}, 0),
    ],
)
def test_t7_shooting_into_melee(ada, gnoll, bo, bonus):
    table = third(ada, gnoll, hero("bo", (8, 4)) | bo, gnoll_at=(9, 4))
    assert table.preview("ada", "gnoll", kind="ranged")["bonus"] == bonus


def test_t8_a_charge_gives_two_and_costs_two_until_the_next_turn():
    table = third()
    assert reasons(table.miss("ada", "gnoll", tags=["charge"]))[-1] == "+2: Ada charges"
    table.turn("gnoll")
    assert table.preview("gnoll", "ada")["bonus"] == 2
    table.turn("ada", 3)
    assert table.preview("gnoll", "ada")["bonus"] == 0


MANOEUVRES = [
    *((name, {"tags": [name]}) for name in ("trip", "disarm", "sunder", "bull-rush")),
    ("bull-rush", {"kind": "shove"}),
    ("trip", {"kind": "shove", "tags": ["trip"]}),
    ("grapple", {"kind": "grapple"}),
]


@pytest.mark.parametrize(("name", "fields"), MANOEUVRES)
def test_t10_a_special_attack_provokes_its_target_first_but_with_the_improved_feat(name, fields):
    others = ["hyena"] * (name == "bull-rush")
    for ada, asked in (({}, ["gnoll", *others]), (has(f"improved-{name}"), others)):
        table = third(ada, None, foe("hyena", (4, 5)))
        table.declare("ada", "gnoll", **fields)
        assert decline_all(table) == asked and table.last["attack"]["attacker"] == "ada"


@pytest.mark.parametrize(("fields", "goes_on"), [({"kind": "grapple"}, False), ({"tags": ["trip"]}, True)])
def test_t10_damage_spoils_a_grapple_and_not_a_trip(fields, goes_on):
    table = third()
    table.declare("ada", "gnoll", **fields)
    strike(table, "hit", damage=3)
    assert is_quiet(table) != goes_on and conditions(table, "gnoll") == []


def test_t10_a_bite_that_grapples_provokes_nothing():
    table = third()
    table.hit("ada", "gnoll", tags=["grapple"])
    assert conditions(table, "gnoll") == ["grappled"]


@pytest.mark.parametrize(
    ("way", "armour", "needs"), [("ascending", 14, 14), ("descending", 5, 14), ("descending", -1, 20)]
)
@pytest.mark.parametrize("retreats", [False, True])
def test_b1_either_armour_class(way, armour, needs, retreats):
    rules = {"preset": "old-school", "armour": {"armour_class": way}}
    bonus_lost = int(retreats)
    for total, outcome in ((needs - bonus_lost, "hit"), (needs - bonus_lost - 1, "miss")):
        table = pair(None, {"sheet": {"ac": armour}, "traits": ["shield"]}, rules=rules)
        if retreats:
            table.act("gnoll", "retreat")
        table.declare("ada", "gnoll")
        table.result("rolled", natural=10, total=total)
        assert table.state()["amendable"][-1]["outcome"] == outcome
        assert said(table, f"against AC {armour + (bonus_lost if way == 'descending' else -bonus_lost)}")


def test_t6_the_prone_take_no_five_foot_step():
    table = pair(under("prone"), rules="third-edition")
    table.turn("ada")
    table.move("ada", (3, 4), mode="step")
    assert (table.warnings, table.asking) == (["not_a_step"], ("opportunity", "gnoll"))


def test_t6_four_feet_in_two_waypoints_is_a_five_foot_step():
    table = pair(rules="third-edition", grid={"kind": "gridless"})
    table.turn("ada")
    table.move("ada", (3.6, 4), (3.2, 4), mode="step")
    assert (table.warnings, table.asking) == ([], None)
