"""Hexes, gridless maps, scales, odd spaces, mounts, levels and one-way walls."""

import pytest
from playwright.sync_api import expect

from tests.table.seat import foe, hero, hex_point, state


@pytest.mark.parametrize("columns", [False, True])
def test_an_advance_on_hexes(fight, columns):
    grid, pit = {"kind": "hex", "columns": columns}, [{"kind": "drop", "cells": [[4, 1]]}]
    gm = fight(hero("mer", [0, 3]), foe("orc", [3, 2]), grid=grid, terrain=pit)

    def hex(q, r):
        return gm.screen(*hex_point(q, r, columns))

    gm.drag(hex(0, 3), hex(2, 2))
    gm.expect_at("mer", 2, 2)
    gm.press("Attack Orc", "Hit")
    assert gm.squares() == {(4, 2): "Push", (4, 1): "Drop", (3, 3): "Push"}
    gm.click_at(*hex(4, 1))
    assert gm.squares() == {(3, 1): "Step", (3, 2): "Step"}
    gm.click_at(*hex(3, 2))
    gm.press("It fails")
    gm.expect_at("orc", 4, 1)
    gm.expect_at("mer", 3, 2)
    expect(gm.token("orc").locator(".plate.state")).to_have_text("Prone")


def test_a_map_becomes_hexes_and_is_drawn_on(fight, wire):
    gm = fight(hero("mer", [1, 1]), foe("ogre", [4, 3], size="large"))
    gm.press("Set up")
    gm.tab("Map")
    gm.choose("Kind", "Hexes")
    gm.choose("Units", "Metres")
    expect(gm.page.get_by_role("list", name="Legend")).to_have_text("1.5 m hexes")
    gm.press("Wall")
    gm.drag(gm.screen(*hex_point(1.3, 3.3)), gm.screen(*hex_point(0.7, 3.6)))
    gm.press("Difficult")
    gm.click_at(*gm.screen(*hex_point(2.2, 1.2)))
    now = state(wire)
    assert now["grid"] == {"kind": "hex", "distance": 1.5, "units": "m"}
    assert len(now["tokens"]["ogre"]["cells"]) == 3
    assert now["walls"][0]["from"] + now["walls"][0]["to"] == pytest.approx([4 / 3, 10 / 3, 2 / 3, 11 / 3], abs=1e-3)
    assert now["terrain"] == [{"kind": "difficult", "cells": [[2, 1]]}]

    gm.tab("Creatures")
    gm.press("Edit Ogre")
    gm.page.get_by_text("More figures").click()
    gm.fill("Hexes filled", "0,0 1,0")
    assert state(wire)["tokens"]["ogre"]["cells"] == [[0, 0], [1, 0]]
    expect(gm.token("ogre").locator(".space")).to_be_attached()

    gm.tab("Map")
    for kind in ("Gridless", "Squares"):
        gm.choose("Kind", kind)
    assert state(wire)["grid"] == {"kind": "square", "width": 10, "height": 8, "distance": 1.5, "units": "m"}
    gm.fill("Map width", 4)
    assert state(wire)["tokens"]["ogre"]["at"][0] == 2


def test_a_gridless_drag_and_slip_keep_their_fractions(fight):
    gm = fight(hero("mer", [1, 3]), foe("orc", [4.5, 3.2]), grid={"kind": "gridless", "width": 10, "height": 8})
    gm.drag(gm.cell(1, 3), gm.cell(3.5, 3.2))
    gm.expect_at("mer", 3.5, 3.2)
    gm.press("Attack Orc", "Miss")
    gm.pick(5.5, 3.2)
    gm.expect_at("orc", 5.5, 3.2)


def test_cells_of_ten_feet(fight):
    gm = fight(hero("mer", [3, 3], reach=10), foe("orc", [5, 3]))
    expect(gm.button("Attack Orc")).to_be_visible()
    gm.press("Set up")
    gm.tab("Map")
    gm.fill("One cell is", 10)
    gm.press("Play")
    expect(gm.page.get_by_role("list", name="Legend")).to_have_text("10 ft squares")
    expect(gm.panel).to_contain_text("No enemy is in reach")


def test_a_rider_on_a_horse_one_cell_by_two(fight, wire):
    gm = fight(hero("mer", [1, 1]), hero("horse", [3, 3], size="large"))
    gm.press("Set up", "Edit Horse")
    gm.page.get_by_text("More figures").click()
    gm.fill("Width, cells", 1)
    body = gm.token("horse").locator(".body").bounding_box()
    assert body["height"] > 2 * body["width"]
    gm.token("mer").click()
    gm.page.get_by_text("More figures").click()
    gm.choose("Rides", "Horse")
    gm.press("Play")
    gm.drag(gm.cell(3, 4), gm.cell(6, 4))
    tokens = state(wire)["tokens"]
    assert (tokens["horse"]["width"], tokens["horse"]["length"], tokens["horse"]["at"]) == (1, 2, [6, 3])
    gm.expect_at("mer", 6, 3)
    gm.token("mer").click()
    expect(gm.panel).to_contain_text("Riding Horse")


def test_levels_are_shown_and_drawn_on_one_at_a_time(fight, wire):
    gm = fight(hero("mer", [3, 3]), foe("orc", [4, 3]))
    gm.press("Set up", "Edit Orc")
    gm.page.get_by_text("More figures").click()
    gm.fill("Level", "Gallery")
    expect(gm.token("mer")).to_have_count(0)
    gm.tab("Map")
    gm.press("Wall")
    gm.drag(gm.screen(6, 1), gm.screen(6, 5))
    assert state(wire)["walls"][0]["levels"] == ["Gallery"]
    gm.choose("Level shown", "Main level")
    expect(gm.page.locator(".scenery .wall, [data-token=orc]")).to_have_count(0)
    gm.press("Play")
    gm.token("mer").click()
    expect(gm.panel).to_contain_text("No enemy is in reach")


def test_a_one_way_walls_arrows_point_the_way_that_an_attack_passes(fight):
    gm = fight(hero("mer", [3, 3]), foe("orc", [4, 3]))
    for ends, passes_east in (((5, 1), False), ((1, 5), True)):
        gm.press("Set up")
        gm.tab("Map")
        gm.press("One-way")
        gm.drag(*(gm.screen(4, y) for y in ends))
        gm.press("Play")
        arrows = gm.middle(gm.page.locator(".scenery .wall.one-way"))
        assert (arrows[0] > gm.screen(4, 3)[0]) == passes_east
        expect(gm.panel).to_contain_text("Orcadvantage" if passes_east else "No enemy is in reach")
        gm.hold(gm.cell(3, 3), gm.cell(5, 1))
        expect(gm.page.locator(".caption")).to_contain_text("10 ft")
        expect(gm.page.get_by_text("Crosses a wall")).to_have_count(0 if passes_east else 1)
        gm.page.keyboard.press("Escape")
        gm.let_go()
