"""Cover in 5e: G14, K30."""

import pytest

from tests.creatures.common import STILL, doorway, has, pair
from tests.rules.common import having, reasons
from tests.tabletop import foe, ground, wall

FAR = (10, 4)
SLIT = [wall((10, 0), (10, 4.4)), wall((10, 4.6), (10, 9))]


def shot(ada=None, gnoll=None, *others, **board):
    return pair(ada, gnoll, *others, gnoll_at=FAR, **board).preview("ada", "gnoll", kind="ranged")


@pytest.mark.parametrize(
    ("walls", "bonus"),
    [
        ([wall((10, 0), (10, 9), low=True)], -2),
        ([wall((10, 0), (10, 9), top=3)], -2),
        ([wall((5, 0), (5, 9), low=True)], 0),
        ([wall((11, 0), (11, 9), low=True)], 0),
        ([wall((10, 0), (10, 4.5))], -2),
        (SLIT, -5),
        ([wall((10, 0), (10, 4))], 0),
        ([wall((0, 4), (20, 4)), wall((0, 5), (20, 5))], 0),
        ([wall((10, 0), (10, 9), curtain=True)], 0),
        ([wall((10, 0), (10, 9), door="open")], 0),
        ([wall((5, 0), (5, 4.5))], 0),
    ],
)
def test_g14_what_a_wall_gives(walls, bonus):
    assert shot(walls=walls)["bonus"] == bonus


def test_g14_one_behind_a_slit_is_seen_and_shoots_out_freely():
    table = pair(gnoll_at=FAR, walls=SLIT)
    assert reasons(table.declare("ada", "gnoll", kind="ranged")) == [
        "-5: Gnoll has three-quarters cover, behind a wall"
    ]
    assert table.warnings == []


def test_g14_a_large_target_has_only_the_cover_of_its_most_open_square():
    assert shot(None, {"size": "large"}, walls=[wall((10, 0), (10, 5))])["bonus"] == 0


def test_g14_a_pillar_and_a_flier():
    assert shot(terrain=[ground("solid", (9, 4))])["bonus"] < 0
    assert shot(None, {"elevation": 20}, walls=[wall((10, 0), (10, 9), low=True)])["bonus"] == 0


def test_k30_it_counts_in_melee_too_but_not_round_a_corner():
    assert pair(walls=[wall((5, 0), (5, 9), low=True)]).preview("ada", "gnoll")["bonus"] == -2
    assert pair(gnoll_at=(5, 5), walls=[wall((5, 0), (5, 5))]).preview("ada", "gnoll")["bonus"] == 0


@pytest.mark.parametrize(
    ("stated", "walls", "bonus", "code"),
    [
        (["coverHalf"], [], -2, "cover.stated"),
        (["coverHalf", "coverThreeQuarters"], [], -5, "cover.stated"),
        (["coverHalf"], [wall((10, 0), (10, 9), low=True)], -2, "cover.stated"),
        (["coverHalf"], SLIT, -5, "cover.wall"),
    ],
)
def test_k30_only_the_best_counts(stated, walls, bonus, code):
    attack = shot(None, having(*stated), walls=walls)
    assert [(one["bonus"], one["code"]) for one in attack["modifiers"]] == [(bonus, code)]


def test_k30_creatures_give_cover_only_by_the_setting_and_an_unknown_one_is_not_named():
    rules = STILL | {"cover": {"creatures": True}}
    assert shot(None, None, foe("hyena", (8, 4)))["bonus"] == 0
    assert reasons(shot(None, None, foe("hyena", (8, 4)), rules=rules)) == [
        "-2: Gnoll has half cover, behind a creature"
    ]
    assert shot(None, None, foe("hyena", (8, 6)), rules=rules)["bonus"] == 0
    table = pair(None, None, foe("hyena", (8, 4), conditions=["invisible"]), gnoll_at=FAR, rules=rules)
    assert reasons(table.declare("ada", "gnoll", kind="ranged", player="ann")) == ["-2: the GM knows why"]


def test_k30_a_sharpshooter_ignores_it_only_when_shooting():
    assert shot(has("sharpshooter"), walls=SLIT)["bonus"] == 0
    assert pair(has("sharpshooter"), having("coverHalf")).preview("ada", "gnoll")["bonus"] == -2


def test_other_games_have_no_such_penalty():
    assert shot(None, having("coverHalf"), walls=SLIT, rules="third-edition")["bonus"] == 0


@pytest.mark.parametrize(
    ("gap", "feet_a_cell"), [((4.02, 4.98), 5), ((4.03, 4.97), 5), ((4.1, 4.9), 5), ((4.25, 4.75), 10)]
)
def test_g14_no_cover_face_to_face_in_an_open_doorway(gap, feet_a_cell):
    grid = {"kind": "square", "distance": feet_a_cell}
    table = pair({"at": [2, 4]}, gnoll_at=(3, 4), walls=doorway(*gap), grid=grid)
    assert table.preview("ada", "gnoll")["bonus"] == 0


def test_g14_half_cover_is_not_also_out_of_sight():
    table = pair({"at": [0, 0]}, gnoll_at=(8, 0), terrain=[ground("solid", (4, 0))])
    reply = table.send("attack.preview", attacker="ada", target="gnoll", kind="ranged")
    assert (reply["attack"]["bonus"], [one["code"] for one in reply["warnings"]]) == (-5, ["no_line"])


def test_g14_a_large_target_has_the_low_wall_too():
    table = pair({"at": [7, 0]}, {"size": "large"}, gnoll_at=(8, 0), walls=[wall((8, -5), (8, 5), low=True)])
    assert table.preview("ada", "gnoll")["bonus"] == -2
