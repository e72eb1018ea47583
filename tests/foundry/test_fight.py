"""A round of a level-5 fight on a far server, as a new world plays it: from the sheets, with no button on the HUD."""

import re

import pytest
from playwright.sync_api import expect

from tests.foundry.items import MIDI, MISTY_STEP, SHIELD, TRIPPING_BITE, feat, spell, spell_attack, weapon
from tests.foundry.world import Creature

GLAIVE = weapon("Glaive", range={"reach": 10, "units": "ft"})
FIGHTER = {"glaive": GLAIVE, "polearm": feat("Polearm Master"), "sentinel": feat("Sentinel")}
ROGUE = {"cunning": feat("Cunning Action", "Dash", "Disengage", "Hide", rules="2024")}
CLERIC = {
    "caster": feat("War Caster"),
    "flame": spell("Sacred Flame", "save", level=0),
    "weapon": spell_attack("Spiritual Weapon", "msak", 60, time="bonus", level=2),
}
GOBLIN = {"nimble": feat("Nimble Escape")}
WOLF = {"bite": TRIPPING_BITE, "pack": feat("Pack Tactics")}
WATCH_WARNINGS = """const { bridge, watch } = await import('/modules/melee-sidecar/foundry/fights.js');
    globalThis.warnings = new Set();
    watch(() => bridge.news.forEach(({ warning, text }) => warning && warnings.add(text)))"""
CREATURES = (
    Creature("ogre", (7, 0), size="lg", hp=59),
    Creature("wolf", (9, 7), weapons={}, items=WOLF),
    Creature("snik", (5, 5), size="sm", items=GOBLIN),
    Creature("snak", (5, 6), size="sm", items=GOBLIN),
    Creature("rogue", (1, 8), "bob", items=ROGUE),
    Creature("cleric", (4, 5), "ann", shield=True, items=CLERIC),
    Creature("wizard", (10, 7), "bob", items={"shield": SHIELD, "misty": MISTY_STEP}),
    Creature("fighter", (1, 1), "ann", weapons={}, items=FIGHTER),
    Creature("fang", (10, 6), weapons={}, items=WOLF),
    Creature("grub", (0, 8), size="sm", items=GOBLIN),
    Creature("blade", (4, 4), token={"name": "Spiritual Weapon", "disposition": -2}, combatant=None),
)
RULINGS = [
    "Ogre provokes Fighter, a Polearm Master, by coming into reach",
    "Fighter is a Sentinel, so Ogre's speed is 0 for the turn",
    "No attack for Cleric: Snik has disengaged",
    "Snak provokes Cleric by moving away",
    "Cleric spends its reaction on a spell at Snak",
    "No attack for Grub: Rogue has disengaged",
    "Wizard teleports to (6, 3)",
]


@pytest.mark.parametrize("midi", [False, True], ids=["dnd5e 5", "dnd5e 6 and Midi-QOL"])
def test_a_round_from_the_sheets_alone(game, midi):
    world = {"generation": 14, "modules": MIDI} if midi else {}
    table = game(*CREATURES, rules="tactical", foes=None, far=True, **world)
    gm, ann, bob = table.join("gm", "ann", "bob")
    for seat in gm, ann, bob:
        seat.run(WATCH_WARNINGS)

    def attack(seat, name, item, target, *faces, edge="Normal"):
        seat.target(*[target] if target else [])
        seat.dice(*faces)
        seat.use(name, item)
        if not midi:
            expect(seat.dialog.locator("output")).to_have_text(edge)
            seat.click(edge, seat.dialog)

    def damage(seat, name, item):
        if not midi:
            table.until(lambda: result()[0], "hit")
            seat.activity(name, item, "rollDamage()")

    def result():
        return next(((each["outcome"], each["damage"]) for each in reversed(table.state()["amendable"])), (None, None))

    # The ogre walks into the glaive's reach, and the Sentinel stops it there.
    gm.drag("ogre", (2, 0))
    table.expect_at(ogre=(3, 0))
    expect(ann.question).to_have_attribute("data-kind", "opportunity")
    attack(ann, "fighter", "glaive", None, 15, 6)
    damage(ann, "fighter", "glaive")
    table.until(result, ("hit", 9))
    table.expect_at(ogre=(3, 0), fighter=(1, 1))

    # The wolf has its pack beside the wizard, whose Shield turns the bite.
    gm.turn_to("wolf")
    attack(gm, "wolf", "bite", "wizard", 3, 10, edge="Advantage")
    if midi:
        bob.click("Shield", bob.dialog)
    else:
        table.until(lambda: result()[0], "hit")
        bob.use("wizard", "shield")
        bob.update_actor("wizard", {"system.attributes.ac.value": 18})
    table.until(result, ("miss", None))
    table.until(lambda: table.token("wizard")["reaction"], False)

    # One goblin escapes nimbly. The other does not, and the War Caster answers with a spell.
    gm.turn_to("snik")
    table.expect_at(wolf=(9, 7), wizard=(10, 7))
    gm.use("snik", "nimble")
    gm.drag("snik", (8, 4))
    table.expect_at(snik=(8, 4))
    gm.turn_to("snak")
    gm.drag("snak", (7, 8))
    expect(ann.asides.locator("button")).to_have_text(["Sacred Flame"])
    ann.click("Sacred Flame")
    table.expect_at(snak=(7, 8))
    assert not table.token("cleric")["reaction"]

    gm.turn_to("rogue")
    bob.run("await standIn.actor('rogue').items.get('cunning').system.activities.contents[1].use()")
    bob.drag("rogue", (4, 8))
    table.expect_at(rogue=(4, 8))

    # The Spiritual Weapon strikes from afar, moves nobody, and lets its cleric walk away from it.
    gm.turn_to("cleric")
    attack(ann, "cleric", "weapon", "ogre", 15, 4)
    table.until(lambda: len(table.rolls()), 3 if midi else 4)
    ann.drag("cleric", (2, 6))
    table.expect_at(cleric=(2, 6), ogre=(3, 0))

    gm.turn_to("wizard")
    bob.use("wizard", "misty")
    bob.drag("wizard", (6, 3))
    table.expect_at(wizard=(6, 3))
    assert table.moves("wizard")[-1] == ("bob", "displace")

    gm.turn_to("fighter")
    attack(ann, "fighter", "glaive", "ogre", 20, 5, 5)
    expect(ann.question).to_contain_text("Fighter may Advance on Ogre")
    assert [each["critical"] for each in table.state()["amendable"]] == [True]
    ann.click("Decline")
    table.expect_at(ogre=(3, 0), fighter=(1, 1))

    assert [
        line for line in table.log() if re.search("provokes|No attack|speed is|teleports|a spell at", line)
    ] == RULINGS
    assert [(name, formula) for name, formula in table.rolls() if "d20" in formula] == [
        ("Fighter", "1d20 + 5"),
        ("Wolf", "2d20adv + 5"),
        ("Cleric", "1d20 + 5"),
        ("Fighter", "1d20 + 5"),
    ]
    for seat in gm, ann, bob:
        expect(seat.page.locator("#melee-sidecar-panel .question, .ms-holds > *")).to_have_count(0)
        assert seat.run("return [...warnings]") == []
