"""The square grid, clause by clause."""

from itertools import product

import pytest

from tests.board.probes import flanks, out_of_reach, placed, reaches, rear, slips
from tests.tabletop import Tabletop, foe, ground, hero, wall

AROUND = set(product((-1, 0, 1), repeat=2)) - {(0, 0)}
ORIGIN = placed((0, 0))


@pytest.mark.parametrize(
    ("fields", "width"),
    [
        ({"size": "tiny"}, 1),
        ({"size": "small"}, 1),
        ({"size": "large"}, 2),
        ({"size": "huge"}, 3),
        ({"size": "gargantuan"}, 4),
        ({"size": "gargantuan", "width": 6}, 6),
        ({"size": "large", "width": 1}, 1),
    ],
)
def test_g1_a_creature_is_a_cube_of_its_width(fields, width):
    beast = placed((0, 0), **fields)
    for gap, near in [(width, True), (width + 1, False)]:
        assert reaches(placed((gap, 0)), beast) is near
        assert reaches(placed((0, gap)), beast) is near
        assert reaches(placed((0, 0), elevation=5 * gap), beast) is near


@pytest.mark.parametrize(("elevation", "near"), [(9.9, True), (10, False), (-5, True), (-5.5, False)])
def test_g1_elevation_is_rounded_down_to_a_cell(elevation, near):
    assert reaches(ORIGIN, placed((1, 0), elevation=elevation)) is near


@pytest.mark.parametrize(
    ("gaps", "fifth", "third"),
    [
        ((1, 1, 1), 5, 5),
        ((2, 1, 0), 10, 10),
        ((3, 1, 0), 15, 15),
        ((3, 2, 0), 15, 20),
        ((3, 3, 0), 15, 20),
        ((4, 4, 0), 20, 30),
        ((0, 3, 4), 20, 25),
        ((3, 3, 3), 15, 20),
    ],
)
def test_g2_distance_in_each_system(gaps, fifth, third):
    gnoll = placed(gaps[:2], elevation=5 * gaps[2])
    for system, feet in [("5e", fifth), ("bx", fifth), ("3.5", third)]:
        assert reaches(placed((0, 0), reach=feet), gnoll, system)
        short = out_of_reach(placed((0, 0), reach=feet - 5), gnoll, system)
        assert short == f"Gnoll is {feet} ft from Ada, beyond a reach of {feet - 5} ft"


def test_g2_a_third_edition_glaive_covers_two_cells_diagonally():
    assert reaches(placed((0, 0), reach=10, min_reach=10), placed((2, 2)), "3.5")


def test_g2_no_reach_is_needed_within_ones_own_space():
    assert reaches(placed((1, 1), size="tiny", reach=0), placed((0, 0), size="large"))


@pytest.mark.parametrize(
    ("x", "why"),
    [
        (1, "Gnoll is too close for Ada, whose reach begins at 10 ft"),
        (2, None),
        (3, None),
        (4, "Gnoll is 20 ft from Ada, beyond a reach of 15 ft"),
    ],
)
def test_g3_reach_has_two_ends(x, why):
    assert out_of_reach(placed((0, 0), reach=15, min_reach=10), placed((x, 0))) == why


def test_g3_a_giant_at_ones_elbow_is_too_close_though_its_back_is_not():
    assert not reaches(placed((0, 0), reach=10, min_reach=10), placed((1, 0), size="huge"))


def test_g3_a_wall_stops_a_blow_and_a_low_wall_does_not():
    assert out_of_reach(ORIGIN, placed((1, 0)), walls=[wall((1, 0), (1, 1))]) == "a wall is between Ada and Gnoll"
    assert reaches(ORIGIN, placed((1, 0)), walls=[wall((1, 0), (1, 1), low=True)])


@pytest.mark.parametrize(("reach", "near"), [(5, False), (10, True)])
def test_g3_the_clear_line_must_itself_be_within_reach(reach, near):
    # Only the ogre's third row shows past the wall.
    walls = [wall((1, -5), (1, 1.2))]
    assert reaches(placed((0, 0), reach=reach), placed((1, 0), size="huge"), walls=walls) is near


def test_g3_a_solid_cell_is_walled_all_round():
    pillar = [ground("solid", (1, 0))]
    assert not reaches(placed((0, 0), reach=10), placed((2, 0)), terrain=pillar)
    assert reaches(ORIGIN, placed((1, 1)), terrain=pillar)
    assert not reaches(ORIGIN, placed((1, 1)), terrain=[ground("solid", (1, 0), (0, 1))])


@pytest.mark.parametrize("jamb", [wall((1, 0), (1, 1)), wall((1, 1), (0, 1)), wall((1, 1), (5, -2))])
def test_g4_one_strikes_round_a_door_jamb_and_cannot_step_round_it(jamb):
    assert reaches(ORIGIN, placed((1, 1)), walls=[jamb])
    assert (1, 1) not in slips(ORIGIN, walls=[jamb])


@pytest.mark.parametrize("second", [wall((1, 1), (1, 2)), wall((1, 1), (0, 1))])
def test_g4_the_seam_between_two_walls_is_no_gap(second):
    assert not reaches(ORIGIN, placed((1, 1)), walls=[wall((1, 0), (1, 1)), second])


def test_g4_one_strikes_past_the_outside_of_a_corner():
    assert reaches(ORIGIN, placed((1, 1)), walls=[wall((1, 0), (1, 1)), wall((1, 1), (2, 1))])


def test_g4_a_hair_to_one_side_must_clear_both_jambs():
    walls = [wall((1, 1), (1, 0)), wall((2, 2), (2, 3))]
    assert not reaches(placed((0, 0), reach=10), placed((2, 2)), walls=walls)


def test_g4_no_step_ends_on_a_wall():
    assert (1, 0) not in slips(ORIGIN, walls=[wall((1.5, -3), (1.5, 3))])
    assert (1, 0) in slips(ORIGIN, walls=[wall((1.6, -3), (1.6, 3))])


def test_g5_a_step_goes_to_any_of_eight_neighbours():
    assert slips(ORIGIN) == slips(placed((0, 0), size="huge")) == AROUND


def test_g5_the_maps_edge_blocks_the_whole_space():
    grid = {"kind": "square", "width": 3, "height": 2}
    assert slips(ORIGIN, grid=grid) == {(1, 0), (0, 1), (1, 1)}
    assert slips(placed((0, 0), size="large"), grid=grid) == {(1, 0)}


def test_g5_a_wall_across_any_of_its_cells_blocks_an_ogre():
    assert (1, 0) not in slips(placed((0, 0), size="large"), walls=[wall((2, 1), (2, 2), low=True)])


def test_g5_an_ogre_cannot_straddle_a_wall():
    assert (1, 0) not in slips(placed((0, 0), size="large"), walls=[wall((2, 1), (5, 1))])


@pytest.mark.parametrize(
    ("size", "elevation", "blocks"), [("medium", 4, True), ("medium", 5, False), ("large", 5, True)]
)
def test_g5_a_creature_blocks_only_at_its_own_height(size, elevation, blocks):
    bat = foe("bat", (-1, 0), elevation=elevation)
    assert ((-1, 0) not in slips(placed((0, 0), size=size), bat)) is blocks


def test_g5_one_steps_diagonally_between_two_creatures_but_not_past_a_pillar():
    assert (1, 1) in slips(ORIGIN, foe("a", (1, 0)), foe("b", (0, 1)))
    assert slips(ORIGIN, terrain=[ground("solid", (1, 0))]) == AROUND - {(1, -1), (1, 0), (1, 1)}


def test_g5_terrain_counts_only_in_the_cells_newly_entered():
    ogre = placed((0, 0), size="large")
    assert slips(ogre, terrain=[ground("difficult", (1, 1))]) == AROUND
    assert slips(ogre, terrain=[ground("difficult", (2, 1))]) == AROUND - {(1, 0), (1, 1)}


@pytest.mark.parametrize(
    ("gnoll", "consequences"),
    [
        ({"conditions": ["flying"]}, ["open", "open", "hazard"]),
        ({"traits": ["ignores_difficult"]}, ["open", "drop", "hazard"]),
        ({"fly": 60}, ["difficult", "drop", "hazard"]),
    ],
)
def test_g5_who_passes_over_what(gnoll, consequences):
    cells = [(1, -1), (1, 0), (1, 1)]
    terrain = [ground(kind, cell) for kind, cell in zip(["difficult", "drop", "hazard"], cells, strict=True)]
    assert rear(placed((-1, 0)), ORIGIN | gnoll, terrain=terrain) == dict(zip(cells, consequences, strict=True))


@pytest.mark.parametrize(
    ("feature", "consequences"),
    [("ignores_nonmagical", ["open", "difficult", "hazard"]), ("ignores_difficult", ["open", "open", "hazard"])],
)
def test_g5_lands_stride_does_not_pass_over_magical_ground(feature, consequences):
    cells, magic = [(1, -1), (1, 0), (1, 1)], {"magical": True}
    terrain = [ground("difficult", *cells), ground("difficult", cells[1]) | magic, ground("hazard", cells[2]) | magic]
    met = rear(placed((-1, 0)), ORIGIN | {"features": [feature]}, terrain=terrain)
    assert met == dict(zip(cells, consequences, strict=True))


@pytest.mark.parametrize(
    ("ada", "gnoll", "pushes"),
    [
        (placed((-3, -1), reach=15), ORIGIN, {(1, 0), (1, 1), (0, 1)}),
        (placed((-1, 1)), placed((0, 0), size="large"), {(1, -1), (1, 0), (1, 1)}),
        (placed((-1, 2)), placed((0, 0), size="large"), {(0, -1), (1, -1), (1, 0)}),
        (placed((-2, -3), size="huge"), ORIGIN, {(-1, 1), (0, 1), (1, 1)}),
        (placed((-1, 0), elevation=5), ORIGIN, {(1, -1), (1, 0), (1, 1)}),
    ],
)
def test_g6_the_direction_is_the_sign_of_the_gaps(ada, gnoll, pushes):
    assert set(rear(ada, gnoll)) == pushes


@pytest.mark.parametrize("ada", [(-1, 0), (-1, -1)])
def test_g7_a_medium_target_has_one_square_opposite(ada):
    opposite = {bo for bo in AROUND - {ada} if flanks(placed(ada), placed(bo), ORIGIN)}
    assert opposite == {(-ada[0], -ada[1])}


@pytest.mark.parametrize(("ada", "opposite"), [((-1, 0), {(2, 0), (2, 1)}), ((-1, -1), {(2, 2)})])
def test_g7_a_large_target_is_flanked_side_to_side_or_corner_to_corner(ada, opposite):
    ring = set(product(range(-1, 3), repeat=2)) - set(product(range(2), repeat=2)) - {ada}
    assert {bo for bo in ring if flanks(placed(ada), placed(bo), placed((0, 0), size="large"))} == opposite


@pytest.mark.parametrize(("bo", "opposite"), [((2, 1), True), ((2, 2), False)])
def test_g7_a_corner_belongs_to_both_its_borders(bo, opposite):
    # The line from (-1, 0) to (2, 1) leaves by the corner (1, 1) exactly.
    assert flanks(placed((-1, 0)), placed(bo, reach=10), ORIGIN, "3.5") is opposite


def test_g7_any_cell_of_an_ogre_will_do():
    assert flanks(placed((-1, -1)), placed((1, 0), size="large"), ORIGIN)
    assert not flanks(placed((-1, -1)), placed((1, -1), size="large"), ORIGIN)


@pytest.mark.parametrize("system", ["5e", "3.5"])
def test_g7_nobody_flanks_from_inside_the_target(system):
    assert not flanks(placed((-1, 0)), placed((1, 0), size="tiny"), placed((0, 0), size="large"), system)


@pytest.mark.parametrize(("size", "opposite"), [("medium", False), ("large", True)])
def test_g7_both_must_overlap_the_target_in_height(size, opposite):
    assert (
        flanks(placed((0, -1)), placed((0, 1 + (size == "large")), elevation=5), placed((0, 0), size=size)) is opposite
    )


def test_a_gap_in_a_path_is_filled_along_the_straight_line():
    table = Tabletop("engagement", hero("ada", (0, 0)))
    assert table.send("path.preview", token="ada", path=[[3, 1]])["path"] == [[1, 0], [2, 1], [3, 1]]
