"""What items, statuses and Rideable's flags say a creature does."""

from playwright.sync_api import expect

from tests.foundry.items import PROTECTION, feat, spell, weapon
from tests.foundry.test_rulebook import last, status
from tests.foundry.world import Creature, uuid_of


def test_protection_is_taken_from_the_sheet_and_a_bite_holds_only_what_is_small_enough(game):
    said = "If the target is Medium or smaller, it is grappled (escape DC 12)."
    toad = Creature("toad", (4, 3), weapons={}, items={"bite": weapon("Bite", description={"value": said})})
    guard = Creature("guard", (3, 2), "ann", shield=True, items={"protection": PROTECTION})
    others = Creature("mer", (3, 3), "ann"), Creature("ox", (5, 3), "ann", size="lg")
    table = game(toad, guard, *others, rules={"opportunity": {}})
    gm, ann = table.join("gm", "ann")
    gm.attack("toad", "ox", 15, weapon="bite")
    assert (last(table, "outcome"), table.statuses("ox")) == (("hit",), [])
    gm.target("mer")
    gm.dice(15, 15)
    gm.run("standIn.actor('toad').items.get('bite').system.activities.contents[0].rollAttack({}, { configure: false })")
    expect(ann.question).to_contain_text("Guard may protect Mer")
    ann.use("guard", "protection")
    table.until(lambda: table.statuses("mer"), ["grappled"])
    assert table.rolls()[1][1].startswith("2d20dis")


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
    table.until(lambda: table.origins("orc"), {"grappled": "Actor.mer"})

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


def test_rideables_grapple_is_dragged_once_and_ended_in_both(game):
    held = {"flags": {"Rideable": {"RidingFlag": True, "GrappledFlag": True}}}
    orc = Creature("orc", (4, 3), token={"flags": {"Rideable": {"RidersFlag": ["mer"]}}})
    table = game(orc, Creature("mer", (3, 3), "ann", token=held), rules={"opportunity": {}}, modules=["Rideable"])
    gm, ann = table.join("gm", "ann")
    mer = table.token("mer")
    assert (mer["conditions"], mer["sources"], mer["mount"]) == (["grappled"], {"grappled": [uuid_of("orc")]}, None)
    gm.drag("orc", (6, 3))
    table.expect_at(orc=(6, 3), mer=(5, 3))
    ann.drag("mer", (1, 3))
    assert (table.moves("mer"), table.rolls()) == ([("gm", "meleeSidecarForced")], [])
    gm.click("Let go", gm.hud("orc"))
    table.until(lambda: table.host.documents[uuid_of("mer")]["flags"]["Rideable"]["RidingFlag"], False)
    assert table.token("mer")["conditions"] == []
