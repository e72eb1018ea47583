"""Heights, terrain walls, and creatures that a wall runs through."""

import pytest

from tests.board.probes import GRIDLESS, HEX, placed, reaches, rear, slips
from tests.tabletop import Tabletop, ground, hero, refusal, wall

SQUARES = {"kind": "square"}
FLYING = {"fly": 60, "conditions": ["flying"]}
GRIDS = pytest.mark.parametrize("grid", [SQUARES, GRIDLESS, HEX], ids=lambda grid: grid["kind"])


def across(x, grid, **fields):
    """A long wall between the cells x - 1 and x of row 4."""
    x -= 0.5 * (grid is HEX)
    return wall((x, -9), (x, 19), **fields)


@GRIDS
@pytest.mark.parametrize(
    ("heights", "elevation", "met"),
    [
        ({"top": 5}, 0, "blocked"),
        ({"top": 5}, 5, "open"),
        ({"top": 3}, 3, "open"),
        ({"bottom": 5}, 0, "open"),
        ({"bottom": 4}, 0, "blocked"),
        ({"bottom": 10, "top": 20}, 15, "blocked"),
        ({}, 500, "blocked"),
    ],
)
def test_g8_a_wall_or_a_solid_stops_only_the_steps_that_pass_between_its_heights(grid, heights, elevation, met):
    ada, gnoll = (placed((x, 4), elevation=elevation, **FLYING) for x in (4, 5))
    assert rear(ada, gnoll, grid=grid, walls=[across(6, grid, **heights)])[6, 4] == met
    assert rear(ada, gnoll, grid=grid, terrain=[ground("solid", (6, 4), **heights)])[6, 4] == met


@GRIDS
@pytest.mark.parametrize(
    ("heights", "elevations", "strikes"),
    [
        ({"top": 10}, (0, 0), False),
        ({"top": 3}, (0, 0), True),
        ({"top": 10}, (10, 10), True),
        ({"top": 10}, (5, 0), False),
        ({"bottom": 10}, (0, 0), True),
        ({"top": 5}, (5, 0), True),
    ],
)
def test_g8_an_attack_passes_over_or_under(grid, heights, elevations, strikes):
    ada, gnoll = (placed((x, 4), elevation=height) for x, height in zip((4, 5), elevations, strict=True))
    board = {"grid": grid, "walls": [across(5, grid, **heights)]}
    assert reaches(ada, gnoll, **board) == reaches(gnoll, ada, **board) == strikes


@pytest.mark.parametrize(
    ("heights", "elevation", "met"),
    [
        ({"top": 10}, 5, "hazard"),
        ({"top": 10}, 10, "open"),
        ({"bottom": 0, "top": 0}, 0, "hazard"),
        ({"bottom": 0, "top": 0}, 5, "open"),
    ],
)
def test_g8_terrain(heights, elevation, met):
    ada, gnoll = (placed((x, 4), elevation=elevation) for x in (4, 5))
    assert rear(ada, gnoll, terrain=[ground("hazard", (6, 4), **heights)])[6, 4] == met


def test_a_top_below_the_bottom_is_refused():
    refused = refusal(Tabletop, "tactical", hero("ada", (0, 0)), walls=[wall((0, 0), (1, 0), bottom=10, top=5)])
    assert (refused.code, refused.path) == ("invalid", "/walls/0/top")


@GRIDS
def test_g10_a_terrain_wall_stops_a_step_and_the_second_stops_an_attack(grid):
    first, second = across(5, grid, terrain=True), across(6, grid, terrain=True)
    ada, gnoll = placed((4, 4), reach=10), placed((6, 4))
    assert reaches(ada, gnoll, grid=grid, walls=[first])
    assert not reaches(ada, gnoll, grid=grid, walls=[first, second])
    assert not reaches(ada, gnoll, grid=grid, walls=[first, across(6, grid)])
    assert (5, 4) not in slips(placed((4, 4)), grid=grid, walls=[first])


def test_g10_a_joint_between_two_terrain_walls_is_one_crossing():
    joined = [wall((5, 0), (5, 4.5), terrain=True), wall((5, 4.5), (5, 9), terrain=True)]
    assert reaches(placed((4, 4)), placed((5, 4)), walls=joined)


THIN = {"walls": [wall((0, 5), (20, 5)), wall((0, 6), (20, 6))]}
SOLID = {"terrain": [ground("solid", *((x, y) for x in range(20) for y in (3, 4, 6, 7)))]}


@pytest.mark.parametrize("grid", [SQUARES, GRIDLESS])
@pytest.mark.parametrize("corridor", [THIN, SOLID], ids=["walls", "solid"])
@pytest.mark.parametrize(("size", "y"), [("large", 4), ("large", 5), ("huge", 4)])
def test_g9_the_squeezed_go_along_the_gap(grid, corridor, size, y):
    assert slips(placed((5, y), size=size), grid=grid, **corridor) == {(4, y), (6, y)}
    assert rear(placed((4, 5), size="medium"), placed((5, y), size="large"), grid=grid, **corridor)[6, y] == "open"


def test_g9_on_hexes():
    rock = [ground("solid", *((q, r) for q in range(-5, 20) for r in (4, 6)))]
    assert slips(placed((5, 5), size="large"), grid=HEX, terrain=rock) == {(4, 5), (6, 5)}


def test_g9_the_squeezed_stop_at_the_end_of_the_gap_and_do_not_strike_through_its_wall():
    walls = [*THIN["walls"], wall((7, 5), (7, 6))]
    ogre = placed((5, 4), size="large")
    assert slips(ogre, walls=walls) == {(4, 4)}
    assert reaches(ogre, placed((4, 5)), walls=walls) and not reaches(ogre, placed((5, 3)), walls=walls)


@pytest.mark.parametrize(
    ("grid", "ends", "side"),
    [
        (SQUARES, ((0, 0), (9, 9)), {(3, 4), (3, 5), (4, 5)}),
        (GRIDLESS, ((4.5, 0), (4.5, 9)), {(3, 3), (3, 4), (3, 5)}),
        (GRIDLESS, ((0, 4.5), (9, 4.5)), {(3, 3), (4, 3), (5, 3)}),
        (HEX, ((4, 0), (4, 9)), {(3, 4), (3, 5)}),
    ],
)
def test_g9_one_whose_centre_is_on_a_wall_is_on_one_side_whichever_way_it_was_drawn(grid, ends, side):
    for drawn in (ends, ends[::-1]):
        board = {"grid": grid, "walls": [wall(*drawn)]}
        assert slips(placed((4, 4)), **board) == side
        near = min(side)
        far = 8 - near[0], 8 - near[1]
        assert reaches(placed(near), placed((4, 4)), **board) and not reaches(placed(far), placed((4, 4)), **board)
