"""Gridless scenes, where a token may stand anywhere."""

import pytest

from tests.board.probes import GRIDLESS, flanks, out_of_reach, placed, reaches, rear, slips
from tests.tabletop import Tabletop, foe, ground, hero, wall

ORIGIN = placed((0, 0))


@pytest.mark.parametrize(
    ("x", "reach", "tolerance", "near"),
    [
        (0.4, 5, 1, True),
        (1.2, 5, 1, True),
        (1.21, 5, 1, False),
        (1, 5, 0, True),
        (1.01, 5, 0, False),
        (1.5, 5, 2.5, True),
        (2.2, 10, 1, True),
        (2.3, 10, 1, False),
    ],
)
def test_touching_is_five_feet_with_a_tolerance(x, reach, tolerance, near):
    grid = GRIDLESS | {"tolerance": tolerance}
    assert reaches(placed((0.1, 0), reach=reach), placed((0.1 + x, 0.3)), grid=grid) is near


def test_the_warning_gives_the_true_distance():
    assert out_of_reach(ORIGIN, placed((1.3, 0)), grid=GRIDLESS) == "Gnoll is 6.5 ft from Ada, beyond a reach of 5 ft"


def test_a_pike_is_too_close_when_touching_and_not_when_nearly_ten_feet_off():
    pike = placed((0, 0), reach=10, min_reach=10)
    assert not reaches(pike, placed((1.1, 0)), grid=GRIDLESS)
    assert reaches(pike, placed((1.9, 0)), grid=GRIDLESS)


def test_a_wall_between_the_centres_stops_a_blow():
    assert not reaches(ORIGIN, placed((1.1, 0.2)), grid=GRIDLESS, walls=[wall((1.05, 0), (1.05, 1))])


@pytest.mark.parametrize(("bo", "opposite"), [((1.1, 0.3), True), ((1, -0.4), True), ((1, 0.8), False)])
def test_a_rough_pincer_flanks(bo, opposite):
    assert flanks(placed((-1.1, 0.1)), placed(bo), ORIGIN, grid=GRIDLESS) is opposite


def test_a_flanker_that_leans_into_the_target_still_flanks():
    assert flanks(placed((-0.7, 0)), placed((0.8, 0.1)), ORIGIN, grid=GRIDLESS)


@pytest.mark.parametrize(("y", "pushes"), [(0.4, {(1, -1), (1, 0), (1, 1)}), (0.6, {(0, -1), (1, -1), (1, 0)})])
def test_sharing_more_than_half_a_cell_is_being_in_line(y, pushes):
    assert set(rear(placed((-1, y), reach=10), ORIGIN, grid=GRIDLESS)) == pushes


def test_a_step_is_five_feet_in_eight_directions_from_wherever_it_stands():
    steps = {(x, y) for x in (-0.9, 0.1, 1.1) for y in (-0.3, 0.7, 1.7)} - {(0.1, 0.7)}
    assert slips(placed((0.1, 0.7)), grid=GRIDLESS) == steps


@pytest.mark.parametrize(("x", "free"), [(2, True), (1.95, False)])
def test_any_overlap_with_a_creature_or_the_edge_blocks(x, free):
    assert ((1, 0) in slips(ORIGIN, foe("pup", (x, 0)), grid=GRIDLESS)) is free
    assert (len(slips(placed((2 - x, 0)), grid=GRIDLESS | {"width": 2, "height": 1})) == 1) is free


@pytest.mark.parametrize(("y", "consequence"), [(0.4, "drop"), (0.5, "drop"), (0.6, "open")])
def test_terrain_counts_under_half_a_cell_or_more(y, consequence):
    pushes = rear(placed((-1, y)), placed((0, y)), grid=GRIDLESS, terrain=[ground("drop", (1, 0))])
    assert pushes[1, y] == consequence


@pytest.mark.parametrize("outcome", ["hit", "miss"])
def test_two_who_overlap_by_a_few_pixels_still_manoeuvre_straight_back(outcome):
    table = Tabletop({"advance": {}}, hero("ada", (0.03, 0)), foe("gnoll", (1, 0.1)), grid=GRIDLESS)
    table.declare("ada", "gnoll")
    table.result(outcome)
    assert ((2, 0.1), (1.03, 0)) in table.squares


def test_a_third_edition_withdraw_covers_the_first_five_feet_however_the_path_is_cut():
    table = Tabletop("third-edition", hero("ada", (0, 0)), foe("gnoll", (1, 0)), grid=GRIDLESS)
    table.turn("gnoll")
    table.act("gnoll", "withdraw")
    table.move("gnoll", (1.1, 0.1), (4, 0))
    assert table.asking is None


def test_a_walk_is_measured_by_its_length():
    table = Tabletop("old-school", hero("ada", (0.5, 0.5)), grid=GRIDLESS)
    table.turn("ada")
    table.move("ada", (0.9, 0.5), (3, 0.5))
    assert (table.at("ada"), table.token("ada")["walked"]) == ((3, 0.5), 12.5)
