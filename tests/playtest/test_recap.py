import pytest

from sidecar.playtest.recap import recap
from tests.tabletop import Tabletop, foe, ground, hero

ORC = foe("orc", (1, 0), sheet={"ac": 15})


def deeds(table):
    sides = recap(table.game.encounter)["sides"]
    return {side.pop("side"): {deed: count for deed, count in side.items() if count} for side in sides}


def flanked(rules):
    return Tabletop(rules, hero("ada", (0, 0)), ORC, hero("bo", (2, 0)))


@pytest.mark.parametrize(
    ("result", "expected"),
    [
        ({"outcome": "rolled", "natural": 10, "total": 16}, {"party": {"turned": 1}}),
        ({"outcome": "hit", "natural": 10, "total": 15}, {"party": {"turned": 1}}),
        ({"outcome": "rolled", "natural": 10, "total": 17}, {}),
        ({"outcome": "rolled", "natural": 20, "total": 16}, {}),
        ({"outcome": "rolled", "natural": 10, "total": 14}, {}),
        ({"outcome": "hit"}, {"party": {"helped": 1}}),
    ],
)
def test_a_bonus_counts_only_where_it_is_known_to_have_turned_a_miss(result, expected):
    table = flanked({"flanking": {"bonus": 2}})
    table.declare("ada", "orc")
    table.result(**result)
    assert deeds(table) == expected


def test_clearing_the_dead_or_changing_sides_does_not_change_what_happened():
    table = flanked({"flanking": {"bonus": 2}})
    for total in (16, 25):
        table.declare("ada", "orc")
        table.result("hit", natural=10, total=total)
    table.send("scene.update", remove=["orc"], tokens=[{"id": "ada", "side": "foes"}])
    assert deeds(table) == {"party": {"turned": 1}}


def test_a_side_that_the_gm_has_corrected_counts():
    table = flanked({"flanking": {}})
    for id in ("ada", "bo"):
        table.override("pin", token=id, set={"side": "rebels"})
    table.hit("ada", "orc")
    assert deeds(table) == {"rebels": {"helped": 1}}


def test_a_horse_and_its_rider_are_pushed_once():
    table = Tabletop("tactical", hero("ada", (0, 0)), ORC, foe("imp", (1, 0), mount="orc"))
    table.hit("ada", "orc", damage=3)
    table.pick((2, 0), (1, 0))
    table.answer("decline")
    assert deeds(table)["foes"]["pushed"] == 1


def test_advantage_may_have_and_the_gms_own_bonus_is_no_house_rule():
    table = flanked({"flanking": {}})
    table.override("modifier", token="ada", label="Bless", bonus=3)
    table.declare("ada", "orc")
    table.result("rolled", natural=10, total=15)
    assert deeds(table) == {"party": {"helped": 1}}


def test_it_counts_pushes_falls_slips_and_provoked_attacks_and_forgets_what_is_undone():
    table = Tabletop("tactical", hero("ada", (0, 0)), ORC, foe("imp", (0, 1)), terrain=[ground("drop", (2, 0))])
    table.hit("ada", "orc", damage=3)
    table.pick((2, 0), (1, 0))
    table.answer("str", total=1)
    table.miss("imp", "ada")
    table.pick((1, -1))
    table.move("ada", (1, -5))
    while table.asking:
        table.answer("take")
        table.result("miss")
        table.answer("decline")
    told = recap(table.game.encounter)["lines"]
    assert told == [
        "Foes: made 2 provoked attacks; suffered one push; fell prone once; one went over a drop.",
        "Party: Slipped once.",
    ]
    table.undo()
    assert deeds(table)["foes"] == {"pushed": 1, "knocked_prone": 1, "fell": 1}
