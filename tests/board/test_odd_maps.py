"""Tokens off the grid, other scales, levels, unusual walls, and what is refused."""

import pytest

from tests.board.probes import GRIDLESS, HEX, flanks, out_of_reach, placed, reaches, rear, slips
from tests.tabletop import Tabletop, foe, ground, hero, refusal, wall

ORIGIN, EAST = placed((0, 0)), placed((1, 0))
SCREEN = (1, -3), (1, 3)


def scale(distance, units="ft", kind="square"):
    return {"kind": kind, "distance": distance, "units": units}


@pytest.mark.parametrize(
    ("at", "size", "cell"),
    [
        ((2.4, 2.6), "medium", (2, 3)),
        ((2.5, 2.5), "medium", (2, 2)),
        ((-0.5, -0.6), "medium", (-1, -1)),
        ((1.7, 0.2), "large", (2, 0)),
    ],
)
def test_a_token_off_the_grid_snaps_to_the_cells_that_hold_most_of_it(at, size, cell):
    table = Tabletop("tactical", hero("ada", at, size=size), hero("bo", (9, 9), size=size))
    table.move("bo", at)
    assert table.at("ada") == table.at("bo") == cell


@pytest.mark.parametrize("quarter", [(0, 0), (0.5, 0), (0, 0.5), (0.5, 0.5), (0.25, 0.25)])
@pytest.mark.parametrize("width", [None, 0.5])
def test_a_tiny_tokens_quarter_changes_no_distance(quarter, width):
    stirge = placed(quarter, size="tiny", width=width)
    assert [x for x in (-2, -1, 1, 2) if reaches(placed((x, x)), stirge)] == [-1, 1]
    assert flanks(placed((-1, 0)), EAST, stirge)


def test_a_horse_is_longer_than_it_is_wide():
    horse = placed((0, 0), size="large", width=1, length=2)
    assert reaches(placed((0, 2)), horse)
    assert not reaches(placed((2, 0)), horse)
    assert flanks(placed((-1, 0)), placed((1, 1)), horse)
    assert not flanks(placed((0, -1)), placed((1, 1)), horse)
    assert rear(placed((-1, 0)), horse, foe("pup", (1, 1))) == {(1, -1): "open", (1, 0): "blocked", (1, 1): "blocked"}


@pytest.mark.parametrize("kind", ["square", "hex"])
@pytest.mark.parametrize(
    ("distance", "units", "reach", "cells"),
    [
        (10, "ft", 5, 1),
        (10, "ft", 15, 1),
        (10, "ft", 20, 2),
        (1.5, "m", 5, 1),
        (1.5, "m", 10, 2),
        (1, "m", 5, 1),
        (1, "m", 10, 3),
        (2.5, "ft", 5, 2),
    ],
)
def test_reach_covers_the_whole_cells_that_fit_and_always_the_next(kind, distance, units, reach, cells):
    ada, grid = placed((0, 0), reach=reach), scale(distance, units, kind)
    assert reaches(ada, placed((cells, 0)), grid=grid)
    assert not reaches(ada, placed((cells + 1, 0)), grid=grid)


@pytest.mark.parametrize("grid", [scale(10), scale(1, "m")])
def test_a_forced_step_is_one_cell_at_any_scale(grid):
    assert set(rear(placed((-1, 0)), ORIGIN, grid=grid)) == {(1, -1), (1, 0), (1, 1)}


@pytest.mark.parametrize(("grid", "cells"), [(scale(10), 1), (scale(2, "m"), 1), (scale(1, "m"), 3), (scale(3), 3)])
def test_a_longspear_strikes_at_its_farthest_cell_on_any_scale(grid, cells):
    assert reaches(placed((0, 0), reach=10, min_reach=10), placed((cells, 0)), grid=grid)


def test_height_is_counted_in_the_maps_cells():
    assert reaches(ORIGIN, placed((1, 0), elevation=15), grid=scale(10))
    assert not reaches(ORIGIN, placed((1, 0), elevation=20), grid=scale(10))


@pytest.mark.parametrize(
    ("grid", "cells", "feet", "stance"),
    [
        (scale(10), 1, 10, "withdraw"),
        (scale(10), 2, 20, "retreat"),
        (scale(1.5, "m"), 3, 15, "withdraw"),
        (scale(1, "m"), 9, 30, "retreat"),
    ],
)
def test_a_walked_step_is_one_cells_length(grid, cells, feet, stance):
    table = Tabletop("old-school", hero("ada", (0, 0)), foe("gnoll", (-1, 0)), grid=grid)
    table.turn("ada")
    table.move("ada", (cells, 0))
    assert (table.token("ada")["walked"], table.token("ada")["stances"], table.warnings) == (feet, [stance], [])


@pytest.mark.parametrize("grid", [{"kind": "square"}, HEX, GRIDLESS])
def test_creatures_on_different_levels_do_not_meet(grid):
    upstairs = placed((1, 0), level="attic")
    assert out_of_reach(ORIGIN, upstairs, grid=grid) == "Ada and Gnoll are on different levels"
    assert reaches(ORIGIN | {"level": "attic"}, upstairs, grid=grid)
    assert (1, 0) in slips(ORIGIN, foe("bat") | upstairs, grid=grid)
    table = Tabletop("third-edition", hero("ada", (-1, 0)), hero("bo") | upstairs, foe("gnoll", (0, 0)), grid=grid)
    assert table.preview("ada", "gnoll")["bonus"] == 0


def test_taking_the_stairs_ends_an_engagement():
    table = Tabletop("engagement", hero("ada", (0, 0)), foe("gnoll", (1, 0)))
    table.miss("ada", "gnoll")
    table.edit("gnoll", level="attic")
    assert table.token("ada")["focus"] is None


@pytest.mark.parametrize(("levels", "here"), [({"levels": ["attic"]}, False), ({"levels": ["hall"]}, True), ({}, True)])
def test_walls_and_terrain_stand_on_their_own_levels(levels, here):
    ada, gnoll = placed((0, 0), level="hall"), placed((1, 0), level="hall")
    assert reaches(ada, gnoll, walls=[wall(*SCREEN, **levels)]) is not here
    for kind in ("solid", "drop"):
        assert ((1, 0) in slips(ada, terrain=[ground(kind, (1, 0), **levels)])) is not here


@pytest.mark.parametrize(("side", "from_west"), [("left", True), ("right", False)])
def test_a_one_way_wall_stops_only_what_starts_on_its_closed_side(side, from_west):
    # Facing south along it, the east is on the left.
    walls = [wall(*SCREEN, one_way=side)]
    assert reaches(ORIGIN, EAST, walls=walls) is from_west
    assert reaches(EAST, ORIGIN, walls=walls) is not from_west
    assert ((1, 0) in slips(ORIGIN, walls=walls)) is from_west
    assert ((0, 0) in slips(EAST, walls=walls)) is not from_west


def test_across_a_one_way_wall_only_one_of_the_two_engages():
    table = Tabletop("engagement", hero("ada", (0, 0)), foe("gnoll", (1, 0)), walls=[wall(*SCREEN, one_way="left")])
    table.miss("ada", "gnoll")
    assert (table.token("ada")["focus"], table.token("gnoll")["focus"]) == ("gnoll", None)


def test_one_flanks_through_a_window_and_is_not_pushed_through_it():
    window = [wall(*SCREEN, low=True)]
    assert flanks(placed((-1, 0)), EAST, ORIGIN, walls=window)
    assert set(rear(placed((-1, 0)), placed((0, 0), conditions=["flying"]), walls=window).values()) == {"blocked"}


@pytest.mark.parametrize(
    ("grid", "ada", "path", "hint"),
    [
        ({"kind": "triangle"}, {}, "/grid/kind", "hex"),
        (scale(1), {}, "/grid/distance", "ft"),
        (scale(500), {}, "/grid/distance", "ft"),
        (scale(50, "m"), {}, "/grid/distance", "ft"),
        (scale(1, "yards"), {}, "/grid/units", "ft"),
        (HEX | {"width": 10, "height": 10}, {}, "/grid/width", "wall"),
        (GRIDLESS | {"distance": 10}, {}, "/grid/distance", "gridless"),
        (HEX, {"at": [0.5, 0]}, "/tokens/0/at", "whole axial coordinates"),
        (HEX, {"width": 1, "length": 2}, "/tokens/0", "must list its cells"),
        ({"kind": "square"}, {"cells": [[0, 0]]}, "/tokens/0", "only hex maps"),
        ({"kind": "square"}, {"mount": "pony"}, "/tokens/0", "not in this fight"),
        ({"kind": "square"}, {"mount": "ada"}, "/tokens/0", "cannot itself ride"),
    ],
)
def test_what_is_not_supported_is_refused_with_the_field_and_the_reason(grid, ada, path, hint):
    refused = refusal(Tabletop, "tactical", hero("ada", (0, 0)) | ada, grid=grid)
    assert refused.code == "invalid"
    assert refused.path.startswith(path)
    assert hint in refused.message


def test_a_walk_to_between_hexes_ends_on_the_nearest():
    table = Tabletop("tactical", hero("ada", (0, 0)), grid=HEX)
    table.move("ada", (1.7, 0.1))
    assert table.at("ada") == (2, 0)
