"""Hexes, in axial coordinates."""

import math

import pytest

from tests.board.geometry import HEX_SPACES, HEX_STEPS, plus
from tests.board.probes import HEX, flanks, out_of_reach, placed, reaches, rear, slips
from tests.tabletop import Tabletop, foe, ground, hero, wall

ORIGIN = placed((0, 0))
EAST_EDGE = wall((2 / 3, -1 / 3), (1 / 3, 1 / 3))


def ring(size):
    """The hexes about a creature at the origin, in order round it."""
    space = HEX_SPACES[size]
    q, r = (sum(axis) / len(space) for axis in zip(*space, strict=True))
    hexes = {plus(cell, step) for cell in space for step in HEX_STEPS} - set(space)
    return sorted(hexes, key=lambda at: math.atan2((at[1] - r) * math.sqrt(3) / 2, at[0] - q + (at[1] - r) / 2))


@pytest.mark.parametrize(("size", "count"), [("large", 3), ("huge", 7), ("gargantuan", 12)])
def test_how_many_hexes_each_size_fills(size, count):
    cells = Tabletop("tactical", foe("beast", (5, 5), size=size), grid=HEX).token("beast")["cells"]
    assert len(cells) == count
    assert set(map(tuple, cells)) == set(HEX_SPACES[size])


def test_the_tabletops_own_cells_are_used():
    serpent = placed((0, 0), size="large", cells=[[0, 0], [1, 0], [2, 0]])
    assert reaches(placed((3, 0)), serpent, grid=HEX)
    assert not reaches(placed((0, 2)), serpent, grid=HEX)


@pytest.mark.parametrize("system", ["5e", "3.5"])
@pytest.mark.parametrize(("at", "feet"), [((1, 1), 10), ((2, -2), 10), ((-1, -2), 15), ((3, 3), 30)])
def test_distance_is_counted_in_hexes_with_no_diagonals(system, at, feet):
    why = out_of_reach(ORIGIN, placed(at), system, grid=HEX)
    assert why == f"Gnoll is {feet} ft from Ada, beyond a reach of 5 ft"


def test_height_counts_on_hexes_too():
    assert reaches(ORIGIN, placed((1, 0), elevation=5), grid=HEX)
    assert not reaches(ORIGIN, placed((1, 0), elevation=10), grid=HEX)
    assert not flanks(placed((-1, 0)), placed((1, 0), elevation=5), ORIGIN, grid=HEX)


@pytest.mark.parametrize(
    ("size", "between"), [("medium", {2}), ("large", {3, 4}), ("huge", {5}), ("gargantuan", {6, 7})]
)
def test_the_dungeon_masters_guide_figures_hold_from_every_hex(size, between):
    hexes = ring(size)
    allies = [hero(f"h{i}", at) for i, at in enumerate(hexes)]
    table = Tabletop({"flanking": {}}, grid=HEX)
    for start, ada in enumerate(allies):
        found = set()
        for gap in range(len(hexes) - 1):
            table.sync(ada, allies[(start + gap + 1) % len(hexes)], foe("beast", (0, 0), size=size), grid=HEX)
            if table.preview(ada["id"], "beast")["roll"] == "advantage":
                found.add(gap)
        assert found == between


def test_a_large_flanker_uses_any_of_its_hexes_on_the_ring():
    ogre = placed((1, -1), size="large")
    assert [at for at in [(-1, 0), (-1, 1), (0, 1), (0, -1)] if flanks(placed(at), ogre, ORIGIN, grid=HEX)] == [
        (-1, 0),
        (-1, 1),
    ]


@pytest.mark.parametrize(("bo", "opposite"), [((2, 0), True), ((1, 1), True), ((2, -1), True), ((0, 2), False)])
def test_a_glaive_counts_as_on_the_rings_nearest_hex(bo, opposite):
    assert flanks(placed((-1, 0)), placed(bo, reach=10), ORIGIN, "3.5", grid=HEX) is opposite


def test_a_step_goes_to_one_of_six():
    assert slips(ORIGIN, grid=HEX) == slips(placed((0, 0), size="huge"), grid=HEX) == set(HEX_STEPS)


@pytest.mark.parametrize("i", range(6))
def test_the_rear_is_the_three_hexes_away_from_the_attacker(i):
    assert set(rear(placed(HEX_STEPS[i], reach=10), ORIGIN, grid=HEX)) == {HEX_STEPS[(i + n) % 6] for n in (2, 3, 4)}


def test_a_blow_along_a_hexs_spine_has_a_rear_of_two():
    assert set(rear(placed((-1, -1), reach=10), ORIGIN, grid=HEX)) == {(1, 0), (0, 1)}


def test_after_such_a_blow_the_attacker_follows_a_slip_into_either_hex():
    table = Tabletop({"advance": {}}, hero("ada", (-1, -1), reach=10), foe("gnoll", (0, 0)), grid=HEX)
    table.miss("ada", "gnoll")
    assert {step for to, step in table.squares if to == (1, 0)} == {(0, -1), (-1, 0)}
    assert {step for to, step in table.squares if to == (0, -1)} == {(-1, 0)}


@pytest.mark.parametrize(("others", "to"), [([], (1, 0)), ([foe("pup", (1, 0))], (0, 1))])
def test_and_a_shove_takes_the_first_that_is_free(others, to):
    table = Tabletop({"advance": {}}, hero("ada", (-1, -1), reach=10), foe("gnoll", (0, 0)), *others, grid=HEX)
    table.hit("ada", "gnoll", "shove", shove="push")
    table.answer("decline")
    assert table.forced == {"gnoll": to}


@pytest.mark.parametrize("digits", [3, 15])
def test_a_wall_on_a_hexs_edge_stops_only_the_step_across_it(digits):
    edge = {end: [round(axis, digits) for axis in point] for end, point in EAST_EDGE.items()}
    assert slips(ORIGIN, grid=HEX, walls=[edge]) == set(HEX_STEPS) - {(1, 0)}
    assert not reaches(ORIGIN, placed((1, 0)), grid=HEX, walls=[edge])


def test_a_glaive_reaches_along_the_side_of_one_solid_hex_and_not_between_two():
    glaive, gnoll = placed((0, 0), reach=10), placed((1, 1))
    assert reaches(glaive, gnoll, grid=HEX, terrain=[ground("solid", (1, 0))])
    assert not reaches(glaive, gnoll, grid=HEX, terrain=[ground("solid", (1, 0), (0, 1))])
    assert not reaches(glaive, placed((2, 0)), grid=HEX, terrain=[ground("solid", (1, 0))])


def test_terrain_counts_in_the_hexes_that_an_ogre_newly_enters():
    terrain = [ground("difficult", (0, 1), (2, 0))]
    assert slips(placed((0, 0), size="large"), grid=HEX, terrain=terrain) == set(HEX_STEPS) - {(1, 0)}


def test_a_gap_in_a_path_is_filled_hex_by_hex():
    table = Tabletop("old-school", hero("ada", (0, 0)), grid=HEX)
    path = [(0, 0), *map(tuple, table.send("path.preview", token="ada", path=[[3, 2]])["path"])]
    assert all(any(plus(path[i], step) == path[i + 1] for step in HEX_STEPS) for i in range(5))
    table.move("ada", (3, 2))
    assert table.token("ada")["walked"] == 25
