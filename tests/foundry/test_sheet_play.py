"""What is used and rolled from a dnd5e sheet counts, and only for what it was meant for."""

from playwright.sync_api import expect

from tests.foundry.items import MISTY_STEP, TRIPPING_BITE, feat, spell, spell_attack, weapon
from tests.foundry.world import Creature, uuid_of


def test_a_way_out_is_one_click_before_an_attack_is_rolled_unasked(game):
    items = {"cunning": feat("Cunning Action", "Use"), "misty": MISTY_STEP, "dodge": feat("Dodge")}
    creatures = Creature("vex", (3, 3), "ann", items=items), Creature("orc", (4, 3))
    table = game(*creatures, rules={"opportunity": {}, "advance": {"slip": False}})
    gm, ann = table.join("gm", "ann")

    def walk_off():
        ann.drag("vex", (0, 3))
        expect(ann.asides).to_contain_text("Vex's move provokes Orc.")
        assert table.at("vex") == (3, 3)

    def come_back():
        table.expect_at(vex=(0, 3))
        ann.drag("vex", (3, 3), method="paste")
        table.expect_at(vex=(3, 3))
        gm.turn_to("orc")
        gm.turn_to("vex")

    walk_off()
    expect(ann.asides.locator("button")).to_have_text(["I disengaged", "That was a teleport", "Walk on", "Cancel"])
    ann.click("Cancel")
    walk_off()
    ann.click("I disengaged")
    table.until(lambda: table.token("vex")["stances"], ["disengage"])
    come_back()

    walk_off()
    ann.click("That was a teleport")
    table.until(lambda: table.moves("vex")[-1], ("ann", "displace"))
    come_back()

    # Using it from the sheet is an answer too.
    walk_off()
    ann.use("vex", "cunning")
    come_back()
    assert table.rolls() == []

    ann.use("vex", "cunning")
    expect(ann.asides).to_contain_text("Vex's Cunning Action counts as Disengage.")
    ann.click("It was for something else")
    gm.dice(2)
    ann.drag("vex", (0, 3))
    come_back()
    assert table.rolls() == [("Orc", "1d20 + 5")]

    # Nothing gives advantage for conditions under these rules, so the attack is not rolled behind the GM's back.
    table.send("gm.override", op="rules", rules=table.state()["rules"] | {"conditions": None})
    ann.use("vex", "dodge")
    table.until(lambda: table.token("vex")["stances"], ["dodge"])
    walk_off()
    gm.dice(2)
    ann.click("Walk on")
    gm.click("Disadvantage", gm.dialog)
    table.expect_at(vex=(0, 3))
    assert table.rolls()[1] == ("Orc", "2d20dis + 5")


def test_a_war_casters_offer_lists_her_spells_and_each_kind_answers_it(game):
    items = {
        "feat": feat("War Caster"),
        "bolt": spell_attack("Fire Bolt", "rsak", 120, level=0, prepared=0),
        "wounds": spell_attack("Inflict Wounds", "msak", 5),
        "hold": spell("Hold Person", "save", level=2),
        "unprepared": spell("Bane", "save", prepared=0),
        "blast": spell("Fireball", "save", target={"template": {"type": "sphere"}}),
        "cure": spell("Cure Wounds", "heal"),
    }
    creatures = Creature("orc", (4, 3)), Creature("ida", (3, 3), "ann", items=items)
    table = game(*creatures, rules={"opportunity": {}, "conditions": {}})
    gm = table.join("gm")
    for name, button, results in (
        ("Fire Bolt", "Disadvantage", []),
        ("Inflict Wounds", "Normal", [("melee", "hit")]),
        ("Hold Person", None, []),
    ):
        gm.target()
        gm.drag("orc", (8, 3))
        expect(gm.asides.locator("button")).to_have_text(["Fire Bolt", "Inflict Wounds", "Hold Person"])
        gm.click(name)
        if button:
            expect(gm.dialog.locator("output")).to_have_text(button)
            assert table.at("orc") == (4, 3)
            gm.click(button, gm.dialog)
        table.expect_at(orc=(8, 3))
        assert [(each["kind"], each["outcome"]) for each in table.state()["amendable"]] == results
        assert not table.token("ida")["reaction"]
        gm.drag("orc", (4, 3), method="paste")
        gm.turn_to("ida")
        gm.turn_to("orc")


def test_a_sheet_save_answers_only_the_halt_that_it_was_meant_for_and_a_hit_carries_its_mastery(game):
    pike = weapon("Pike", range={"reach": 10, "units": "ft"}, mastery="push", masteryOptions=[{"value": "push"}])
    wolf = Creature("wolf", (3, 3), weapons={}, items={"bite": TRIPPING_BITE})
    rules = {"preset": "tactical", "advance": {"halt_dc": "proficiency"}}
    mer = Creature("mer", (4, 3), "ann", items={"pike": pike})
    table = game(wolf, mer, rules=rules, foes={"advance": "always"})
    gm, ann = table.join("gm", "ann")

    def save(face, **config):
        ann.dice(face)
        ann.run("await standIn.actor('mer').rollSavingThrow(it, { configure: false })", {"ability": "str"} | config)

    gm.attack("wolf", "mer", 15, weapon="bite")
    expect(ann.question).to_have_attribute("data-kind", "halt")
    save(1, target=11)
    save(2)
    expect(ann.asides.locator("p")).to_have_text(["Was that 5 for the Halt?"])
    ann.click("No")
    assert table.token("mer")["reaction"]
    save(15)
    ann.click("Yes, use it")
    table.until(lambda: table.token("mer")["reaction"], False)
    table.expect_at(wolf=(3, 3), mer=(4, 3))

    # A free Halt needs no such click, unless the bite calls for the same save.
    table.send("token.act", token=uuid_of("mer"), action="steady")
    gm.attack("wolf", "mer", 15, weapon="bite")
    expect(ann.question).to_contain_text("Costs nothing")
    save(1)
    expect(ann.asides).to_contain_text("Was that 4 for the Halt?")
    save(15, ability="dex")
    expect(ann.question).to_have_count(0)
    expect(ann.asides).to_be_empty()
    table.expect_at(wolf=(3, 3), mer=(4, 3))

    table.send("token.act", token=uuid_of("mer"), action="orders", orders={"advance": "never"})
    ann.attack("mer", "wolf", 20, weapon="pike")
    expect(ann.question).to_have_attribute("data-kind", "push")
    assert table.state()["amendable"][-1]["critical"]
    ann.take_suggestion()
    table.expect_at(wolf=(1, 3))
    ann.attack("mer", "wolf", 15, weapon="pike")
    expect(ann.panel).to_contain_text("15 ft")
