"""Real maps: what the module makes of hexes, gridless scenes, scales, walls, regions, levels and mounts."""

import math

from playwright.sync_api import expect

from tests.foundry.world import SCENE, SQUARES, Creature, pixels, region, uuid_of, wall

HEX_LAYOUTS = {"odd rows": 2, "even rows": 3, "odd columns": 4, "even columns": 5}
PUT_IN_HEX = """const token = standIn.token(it[0]);
    const [first] = canvas.scene.grid.centresOf(token);
    const { x, y } = canvas.scene.grid.getCenterPoint({ i: it[1], j: it[2] });
    await token.move({ x: Math.round(x - first.x), y: Math.round(y - first.y), action: 'displace' })"""
HEXES_OF = """const token = standIn.token(it);
    return token.getOccupiedGridSpaceOffsets(token._source).map((each) => canvas.scene.grid.getCenterPoint(each))"""


def warnings(table, attacker, target):
    preview = table.send("attack.preview", attacker=uuid_of(attacker), target=uuid_of(target))
    return [warning["code"] for warning in preview["warnings"]]


def hex_distance(a, b):
    q, r = a[0] - b[0], a[1] - b[1]
    return max(abs(q), abs(r), abs(q + r))


def test_an_advance_on_each_hex_layout(game):
    creatures = (
        Creature("mer", (0, 0), "ann"),
        Creature("ogre", (2, 2), size="lg"),
        Creature("giant", (6, 6), size="huge"),
    )
    table = game(*creatures, rules="tactical", foes={"halt": "never", "opportunity": "never"}, generation=14)
    gm = table.join("gm")

    def centres(name):
        return sorted({(round(point["x"]), round(point["y"])) for point in gm.evaluate(HEXES_OF, name)})

    def agrees():
        """Hexes are neighbours for the sidecar exactly where their centres are one hex apart in Foundry."""
        tokens = [table.token(name) for name in ("mer", "ogre", "giant")]
        cells = [(token["at"][0] + q, token["at"][1] + r) for token in tokens for q, r in token["cells"] or []]
        points = [point for name in ("mer", "ogre", "giant") for point in centres(name)]
        near = sum(abs(math.dist(a, b) - 100) < 3 for a in points for b in points)
        return (len(cells), sum(hex_distance(a, b) == 1 for a in cells for b in cells)) == (11, near)

    for layout, kind in HEX_LAYOUTS.items():
        gm.update(SCENE, {"grid.type": kind})
        beside = (6, 5) if "rows" in layout else (5, 6)
        for place in (["ogre", 6, 6], ["mer", *beside], ["giant", 9, 11]):
            gm.run(PUT_IN_HEX, place)
        table.until(lambda: table.state()["grid"].get("columns"), "columns" in layout)
        table.until(agrees)
        ogre, mer = centres("ogre"), centres("mer")
        gm.attack("mer", "ogre", 15)
        expect(gm.page.locator("g.square")).to_have_count(3)
        (offer,) = table.send("state.get")["prompts"]
        chosen = next(option for option in offer["options"] if option["id"] == offer["suggested"])
        gm.page.locator("g.square:has(.star)").click()
        if [option.get("target_to") for option in offer["options"]].count(chosen["target_to"]) > 1:
            gm.page.locator("g.square:has(.star)", has_text="Step").click()
        table.until(lambda ogre=ogre, mer=mer: centres("ogre") != ogre and centres("mer") != mer)
        assert [
            round(math.dist(*pair), -1) for pair in zip(ogre + mer, centres("ogre") + centres("mer"), strict=True)
        ] == [100] * 4
        assert (table.token("ogre")["at"], table.token("mer")["at"]) == (chosen["target_to"], chosen["attacker_to"])
        assert agrees(), layout

    # Core 14 leaves out a token's hexes behind a wall.
    gm.run("""const ogre = standIn.token('ogre');
        const all = ogre.getOccupiedGridSpaceOffsets.bind(ogre);
        ogre.getOccupiedGridSpaceOffsets = (at) => all(at).slice(at.x < canvas.scene.dimensions.sceneWidth ? -1 : 0);
        await ogre.update({ name: 'Walled in' })""")
    table.until(lambda: table.token("ogre")["name"], "Walled in")
    assert len(table.token("ogre")["cells"]) == 3

    start = table.token("mer")["at"]
    gm.run("const t = standIn.token('mer'); t.move({ x: t._source.x, y: t._source.y - 300 }, { method: 'dragging' })")
    table.until(lambda: table.token("mer")["at"], [start[0], start[1] - 3])


def test_a_gridless_walk_stops_where_it_provokes_and_a_push_is_five_feet(game):
    creatures = Creature("mer", (0.13, 2.1), "ann"), Creature("orc", (3.4, 3.1))
    table = game(
        *creatures,
        rules="tactical",
        foes={"halt": "never", "opportunity": "always", "advance": "never"},
        grid=SQUARES | {"type": 0},
    )
    gm = table.join("gm")
    assert table.token("mer")["at"] == [0.13, 2.1]
    gm.drag("mer", (8.27, 2.1))
    table.expect_at(mer=(8.27, 2.1))
    first, _ = [write["data"] for write in table.host.writes if "movement" in write]
    assert pixels((3.6, 0))["x"] < first["x"] <= pixels((4.6, 0))["x"]
    assert table.rolls()[0][0] == "Orc"

    gm.drag("mer", (2.4, 3.1), method="paste")
    table.expect_at(mer=(2.4, 3.1))
    gm.attack("mer", "orc", 15)
    gm.take_suggestion()
    table.expect_at(mer=(3.4, 3.1), orc=(4.4, 3.1))


def test_what_is_reported_of_creatures_and_scales(game):
    flyby = {"flyby": {"type": "feat", "system": {}}}
    summon = {"flags": {"dnd5e": {"summon": {"origin": "Actor.mer.Item.sword"}}}}
    creatures = (
        Creature(
            "mer", (0.4, 0.7), "ann", shield=True, weapons={"sword": {}, "pike": {"reach": 10, "equipped": False}}
        ),
        Creature("rats", (2, 2), weapons={"bites": {"reach": 0}}, token={"disposition": -2}),
        Creature("stirge", (4.5, 4.5), size="tiny", token={"hidden": True, "elevation": 10}, items=flyby),
        Creature("horse", (6, 6), size="lg", token={"width": 1, "disposition": 0}, combatant=None),
        Creature("archer", (-2, 11), weapons={"bow": {"type": "rwak"}}, combatant={"defeated": True}),
        Creature("spirit", (1, 1), actor=summon, combatant=None),
        Creature("light", (1, 2), actor=summon | {"name": "Dancing Lights"}, combatant=None),
        Creature("statue", (9, 1), token={"name": "x" * 189 + "🗿"}, combatant=None),
        Creature("ghost", None),
    )
    table = game(*creatures)
    gm = table.join("gm")

    def reported(name, *fields):
        return [table.token(name)[field] for field in fields]

    assert reported("mer", "at", "side", "owners", "reach", "traits") == [[0, 1], "party", ["ann"], 5, ["shield"]]
    assert reported("rats", "side", "reach") == ["foes", 0]
    assert reported("stirge", "at", "size", "hidden", "elevation") == [[4, 4], "tiny", True, 10]
    assert reported("stirge", "traits") == [["no_provoke"]]
    assert reported("horse", "side", "width", "length") == [None, 1, 2]
    assert reported("archer", "at", "traits", "conditions") == [[-2, 11], ["no_melee"], ["dead"]]
    assert reported("spirit", "traits", "side") == [["conjured"], "party"]
    assert table.token("light") is None
    assert reported("statue", "name") == ["x" * 189]
    assert table.state()["turn"]["with"] == [uuid_of("spirit")]
    assert table.state()["grid"] == {"kind": "square", "width": 12, "height": 10, "distance": 5, "units": "ft"}
    expect(gm.panel).to_contain_text("no token on this fight's scene: Ghost.")

    gm.run("""await Promise.all([
        standIn.uuid('Actor.mer.Item.pike').update({ 'system.equipped': true }),
        standIn.actor('mer').toggleStatusEffect('grappled', { active: true }),
        standIn.token('rats').delete()])""")
    table.until(lambda: (reported("mer", "reach", "conditions"), table.token("rats")), ([10, ["grappled"]], None))

    gm.run("""await Promise.all([
        standIn.actor('horse').update({ 'system.attributes.ac.value': 999, 'system.attributes.prof': 2.5 }),
        standIn.actor('spirit').update({ 'system.traits': null }),
        standIn.token('statue').update({ name: 'Statue', x: 1e7 })])""")
    expect(gm.panel.locator(".ms-problems .caution")).to_contain_text(
        [
            "Horse has an odd sheet or token: proficiency bonus 2.5 counts as 3 and armour class 999 counts as 100.",
            "Spirit is left out of the house rules. Its sheet cannot be read",
            "Statue is left out of the house rules.",
        ]
    )
    assert (table.token("horse")["sheet"]["ac"], table.token("spirit"), table.token("statue")) == (100, None, None)
    gm.expect_light("online")
    gm.update(uuid_of("statue"), pixels((9, 1)))
    table.until(lambda: (table.token("statue") or {}).get("at"), [9, 1])
    expect(gm.panel).not_to_contain_text("Statue")

    table.send("token.move", token=uuid_of("stirge"), path=[[5, 4]], mode="forced")
    table.until(lambda: table.at("stirge"), (5.5, 4.5))
    for distance, units, feet in ((1.5, "m", 33.33), (1, "Meters", 33.33), (10, "ft.", 10)):
        gm.update(SCENE, {"grid.distance": distance, "grid.units": units})
        table.until(lambda: [table.state()["grid"]["distance"], *reported("stirge", "elevation")], [distance, feet])
    gm.update(SCENE, {"grid.units": "mi"})
    gm.expect_light("idle")
    expect(gm.panel).to_contain_text("10 mi a cell")
    gm.update(SCENE, {"grid.units": "ft"})
    gm.expect_light("online")


def test_walls_windows_doors_regions_and_levels(game):
    ground = {"level": "ground"}
    creatures = Creature("mer", (3, 3), "ann", token=ground), Creature("orc", (4, 3), token=ground)
    ledge = region((0, 0), 2, 1, elevation={"bottom": 10, "top": 20}, levels=["ground"])
    door = wall((4, 2), (4, 5), door=1)
    table = game(*creatures, generation=14, walls=[door], regions=[ledge], modules=["wall-height"])
    gm = table.join("gm")

    def reach():
        return [not warnings(table, *pair) for pair in (("mer", "orc"), ("orc", "mer"))]

    for change, expected in (
        ({}, [False, False]),
        ({"ds": 1}, [True, True]),
        ({"door": 0, "ds": 0, "dir": 1}, [True, False]),
        ({"dir": 2}, [False, True]),
        ({"dir": 0, "sight": 30}, [True, True]),
        ({"sight": 10}, [True, True]),
        ({"sight": 20}, [False, False]),
        ({"flags.wall-height": {"bottom": 10, "top": None}}, [True, True]),
        ({"flags.wall-height": {"bottom": 0, "top": 10}}, [False, False]),
        ({"levels": ["attic"]}, [True, True]),
    ):
        gm.update(f"{SCENE}.Wall.wall0", change)
        table.until(reach, expected)
        if change.get("sight") == 30:
            assert table.state()["walls"] == [{"from": [4, 2], "to": [4, 5], "low": True}]
        if change.get("sight") == 10:
            table.until(lambda: table.state()["walls"], [{"from": [4, 2], "to": [4, 5], "terrain": True}])
    gm.drag("orc", (4, 3), (4, 4), level="attic")
    table.until(reach, [False, False])

    assert table.state()["terrain"] == []
    gm.run("standIn.openRegionConfig(canvas.scene.regions.contents[0])")
    gm.page.get_by_label("Melee terrain").select_option("drop")
    gm.click("Update", gm.page)
    drop = {"kind": "drop", "cells": [[0, 0], [1, 0]], "levels": ["ground"]}
    table.until(lambda: table.state()["terrain"], [drop | {"bottom": 10, "top": 20}])
    gm.update(f"{SCENE}.Region.region0", {"elevation": {"bottom": -20, "top": 0}})
    table.until(lambda: table.state()["terrain"], [drop])


def test_a_rider_goes_where_its_mount_goes(game):
    horse = Creature("horse", (1, 3), "ann", size="lg", combatant=None)
    table = game(
        Creature("mer", (0, 3), "ann"), horse, Creature("orc", (7, 4)), rules="tactical", foes={"advance": "always"}
    )
    gm, ann = table.join("gm", "ann")
    ann.target("horse")
    ann.click("Mount", ann.hud("mer"))
    table.until(lambda: table.token("mer")["mount"], uuid_of("horse"))
    ann.drag("mer", (5, 3))
    table.expect_at(horse=(5, 3), mer=(5, 3))
    assert table.moves("horse") == [("ann", "walk")]
    assert warnings(table, "mer", "orc") == []

    gm.attack("orc", "mer", 15)
    gm.activity("orc", "sword", "rollDamage()")
    ann.click("Give ground")
    table.until(lambda: table.at("horse")[0], 4)
    table.expect_at(mer=table.at("horse"))

    gm.drag("horse", (1, 6), method="paste")
    table.expect_at(horse=(1, 6), mer=(1, 6))
    gm.drag("mer", (1, 1), method="paste")
    table.expect_at(horse=(1, 6), mer=(1, 1))
    assert table.token("mer")["mount"] is None
