"""The ambush at the ford, and the rest of the rulebook, with nothing but sheets, statuses and the map."""

import pytest
from playwright.sync_api import expect

from tests.foundry.items import MIDI, feat, spell, weapon
from tests.foundry.test_rulebook import BOW, last, status
from tests.foundry.world import Creature, pixels, region, uuid_of, wall

SAID = "<p>The target is &amp;Reference[grappled] (escape DC 12) and &amp;Reference[restrained].</p>"
BITES = {
    "legacy": weapon("Bite", description={"value": SAID}),
    "modern": weapon(
        "Biss",
        attack={"effects": [{"effect": {"statuses": ["grappled", "restrained"]}}]},
        also={"escape": {"type": "check", "check": {"dc": {"value": 12}}}},
    ),
}
PROTECTION = spell("Fighting Style: Protection", time="reaction") | {"type": "feat"}
ORDERS = {"advance": "never", "slip": "never", "halt": "always", "opportunity": "notable"}


def effects(table, name):
    found = [data for uuid, data in list(table.host.documents.items()) if f"Actor.{name}.ActiveEffect" in uuid]
    return {each: data["origin"] for data in found for each in data["statuses"]}


@pytest.mark.parametrize("modules", [[], MIDI])
@pytest.mark.parametrize(("edition", "generation"), [("legacy", 13), ("modern", 14)])
def test_the_ambush_at_the_ford(game, edition, generation, modules):
    creatures = (
        Creature("goblin", (10, 6), size="sm", weapons=BOW),
        Creature("crocodile", (6, 5), size="lg", weapons={}, items={"bite": BITES[edition]}),
        Creature("wizard", (4, 5), "ann"),
        Creature("fighter", (4, 4), "ann", shield=True, items={"protection": PROTECTION}),
        Creature("rogue", (2, 6), "ann"),
        Creature("bugbear", (10, 2), token={"hidden": True}),
    )
    river = [
        region((6, y), 3, 3 - y // 7, behaviors=[{"type": "dnd5e.difficultTerrain", "system": {}}]) for y in (0, 7)
    ]
    walls = [wall((11, 7), (11, 9), move=0), wall((3, 6), (3, 8), sight=0)]
    world = {"generation": generation, "modules": modules, "settings": {"dnd5e.rulesVersion": edition}}
    table = game(*creatures, rules="tactical", foes=ORDERS, walls=walls, regions=river, **world)
    gm, ann = table.join("gm", "ann")
    fog = pixels((11, 1.5)) | {"config": {"negative": True, "dim": 10, "bright": 0}}
    gm.run("await canvas.scene.createEmbeddedDocuments('AmbientLight', [it])", fog)
    assert [10, 2] in table.state()["terrain"][-1]["cells"]
    status(gm, "goblin", "hiding")
    status(gm, "wizard", "surprised")

    def attack(seat, name, item, target, *faces):
        seat.target(target)
        seat.dice(*faces)
        seat.run("standIn.actor(it[0]).items.get(it[1]).system.activities.contents[0]." + call, [name, item])

    call = "use()" if modules else "rollAttack({}, { configure: false })"
    attack(gm, "goblin", "bow", "rogue", 2, 2)
    table.until(lambda: (table.rolls(), table.statuses("goblin")), ([("Goblin", "2d20adv + 5 + -2[Cover]")], []))
    gm.drag("goblin", (10, 7), (11, 8))

    gm.turn_to("crocodile")
    gm.drag("crocodile", (5, 5))
    attack(gm, "crocodile", "bite", "wizard", 15, 15, 4)
    expect(ann.question).to_contain_text("Fighter may protect Wizard")
    ann.use("fighter", "protection")
    jaws = f"{uuid_of('crocodile')}.Actor.crocodile"
    table.until(lambda: effects(table, "wizard").get("grappled"), jaws)
    assert table.rolls()[1][1].startswith("2d20dis")
    assert ("restrained" in table.statuses("wizard"), table.token("crocodile")["sheet"]["escape_dc"]) == (True, 12)
    gm.drag("crocodile", (6, 5))
    table.expect_at(crocodile=(6, 5), wizard=(5, 5))

    gm.turn_to("wizard")
    gm.turn_to("fighter")
    ann.drag("fighter", (5, 4))
    attack(ann, "fighter", "sword", "crocodile", 15, 6)
    gm.dice(2, 2)
    ann.take_suggestion()
    if not modules:
        ann.dice(6)
        ann.activity("fighter", "sword", "rollDamage()")
    table.until(lambda: set(table.statuses("wizard")) - {"surprised"}, set())
    assert table.at("crocodile") != (6, 5)
    assert "bugbear" not in str(table.send("state.get", **{"as": "ann"})).lower()


def test_items_and_statuses_say_what_a_creature_does_and_who_caused_what(game):
    names = "Reckless Attack", "Hide", "Grapple"
    riposte = spell("Maneuver: Riposte", time="reaction") | {"type": "feat"}
    mer = Creature("mer", (3, 3), "ann", items={name.split()[0]: feat(name) for name in names} | {"riposte": riposte})
    table = game(mer, Creature("orc", (4, 3)), Creature("imp", (9, 9)), rules={"opportunity": {}})
    gm = table.join("gm")

    status(gm, "mer", "frightened")
    for name, changes in (
        ("imp", {"origin": f"{uuid_of('imp')}.Actor.imp.ActiveEffect.concentration"}),
        ("orc", {"origin": "Compendium.dnd5e.spells.Item.fear", "system.origin.actor": f"{uuid_of('orc')}.Actor.orc"}),
    ):
        gm.run("await standIn.actor('mer').effects.contents[0].update(it)", changes)
        assert table.token("mer")["sources"] == {"frightened": [uuid_of(name)]}
    status(gm, "mer", "frightened", False)

    def cost():
        return table.send("path.preview", token=uuid_of("mer"), path=[[3, 4]])["feet"]

    status(gm, "mer", "prone")
    assert cost() == 10
    status(gm, "mer", "prone", False)
    assert (cost(), "stands up" in table.log()[-1]) == (5, True)

    gm.update_actor("mer", {"system.skills.ste.total": 0})
    gm.use("mer", "Hide")
    assert table.statuses("mer") == ["hiding"]
    gm.dice(14)
    gm.run("await standIn.actor('mer').rollSkill({ skill: 'ste' }, { configure: false })")
    assert table.statuses("mer") == []

    gm.attack("orc", "mer", 2)
    gm.dice(15, 1)
    gm.use("mer", "riposte")
    table.until(lambda: last(table, "attacker", "outcome"), (uuid_of("mer"), "hit"))

    gm.use("mer", "Reckless")
    assert table.token("mer")["stances"] == ["reckless"]
    gm.target("orc")
    gm.dice(2)
    gm.use("mer", "Grapple")
    table.until(lambda: effects(table, "orc"), {"grappled": "Actor.mer"})

    gm.update(uuid_of("imp"), {"light": {"negative": True, "dim": 0, "bright": 5}})
    gm.drag("imp", (8, 8))
    assert table.state()["terrain"] == [{"kind": "obscured", "magical": True, "cells": [[8, 8]]}]


def test_rideable_carries_its_rider_once_and_lets_a_thrown_one_go(game):
    mer = Creature("mer", (3, 3), "ann", token={"flags": {"Rideable": {"RidingFlag": True}}})
    horse = Creature("horse", (3, 3), "ann", size="lg", token={"flags": {"Rideable": {"RidersFlag": ["mer"]}}})
    table = game(
        horse, mer, Creature("orc", (1, 3)), rules={"advance": {}}, foes={"advance": "never"}, modules=["Rideable"]
    )
    _, ann = table.join("gm", "ann")
    ann.drag("horse", (2, 3))
    table.expect_at(horse=(2, 3), mer=(2, 3))
    assert (table.token("mer")["mount"], len(table.moves("mer"))) == (uuid_of("horse"), 1)

    shove = table.send("attack.declare", attacker=uuid_of("orc"), target=uuid_of("horse"), kind="shove")["attack"]
    table.send("attack.result", attack=shove["id"], outcome="hit")
    ann.dice(1)
    ann.take_suggestion()
    table.until(lambda: (table.token("mer")["mount"], table.statuses("mer")), (None, ["prone"]))
    assert table.at("mer") != table.at("horse")
