"""dnd5e's versions and its rival modules, and any other system by hand."""

from playwright.sync_api import expect

from tests.foundry.world import Creature, uuid_of


def results(table):
    return [(each["outcome"], each["damage"]) for each in table.state()["amendable"]]


def test_dnd5e_an_offered_attack_that_another_module_refuses_to_roll_gets_a_card(game):
    table = game(Creature("mer", (3, 3), "ann"), Creature("orc", (4, 3)), rules={"opportunity": {}})
    gm = table.join("gm")
    gm.run("Hooks.once('dnd5e.preRollAttack', () => false)")
    gm.drag("mer", (0, 3))
    gm.click("Miss", gm.cards)
    table.expect_at(mer=(0, 3))

    gm.target("orc")
    gm.activity("mer", "sword", "rollAttack({}, { configure: false }, { create: false })")
    expect(gm.cards).to_have_count(2)


def test_dnd5e_6_keeps_the_card_its_target_and_the_speed(game):
    creatures = Creature("mer", (3, 3), "ann"), Creature("orc", (4, 3)), Creature("gerkin", (9, 9), "bob")
    table = game(*creatures, generation=14, rules={"opportunity": {}, "engagement": {}})
    gm, bob = table.join("gm", "bob")
    assert table.token("mer")["speed"] == 30
    bob.run("""globalThis.overheard = [];
        (await import('/core.js')).server.socket.addEventListener('message', ({ data }) => overheard.push(data))""")
    table.join("ann")
    gm.target("gerkin")
    gm.dice(15, 4)
    gm.drag("mer", (0, 3))
    table.expect_at(mer=(0, 3))
    named = [[target["token"] for target in message["system"]["targets"]] for message in table.messages()]
    assert named == [[uuid_of("mer")]] * 2
    expect(gm.cards.get_by_role("button", name="Hit")).to_have_attribute("aria-pressed", "true")
    assert bob.run("return [...new Set(overheard.flatMap((frame) => JSON.parse(frame).payload?.to?.user ?? []))]") == [
        "bob"
    ]


def test_the_gm_is_warned_of_other_opportunity_automation_only_under_rules_that_have_it(game):
    midi = {"optionalRulesEnabled": True, "optionalRules": {"checkFlanking": "ceadv"}}
    settings = {"midi-qol.ConfigSettings": midi, "gambits-premades.Enable Opportunity Attack": True}
    options = {"modules": ["midi-qol", "gambits-premades"], "settings": settings}
    table = game(Creature("mer", (3, 3), "ann"), rules={"opportunity": {}, "flanking": {}}, **options)
    gm = table.join("gm")
    warnings = gm.panel.locator(".ms-problems p")
    expect(warnings).to_contain_text(["Midi-QOL's flanking is on", "Gambit's Premades offers"])
    gm.click("Dismiss", gm.panel.locator(".ms-box", has_text="Midi-QOL"))
    expect(warnings).to_have_count(1)
    table.send("gm.override", op="rules", rules="engagement")
    expect(warnings).to_have_count(0)


def test_dnd5e_a_retreat_costs_the_shield_and_two_and_flanking_is_advantage(game):
    creatures = Creature("orc", (4, 3), shield=True), Creature("mer", (3, 3), "ann"), Creature("gerkin", (5, 3), "bob")
    table = game(*creatures, rules={"withdrawal": {}, "flanking": {}})
    gm = table.join("gm")
    gm.click("Retreat", gm.hud("orc"))
    gm.attack("mer", "orc", 1, 6, 4)
    gm.activity("mer", "sword", "rollDamage()")
    assert table.rolls() == [("Mer", "2d20adv + 5 + 2[Withdrawal]"), ("Mer", "1d8 + 3")]
    assert [target["ac"] for target in table.messages()[0]["flags"]["dnd5e"]["targets"]] == [13]
    table.until(lambda: results(table), [("hit", 7)])

    # The shield is worth what the sidecar says, where the GM has corrected it.
    table.send("gm.override", op="pin", token=uuid_of("orc"), set={"sheet": {"shield": 4}})
    gm.attack("mer", "orc", 1, 4)
    assert [target["ac"] for target in table.messages()[-1]["flags"]["dnd5e"]["targets"]] == [11]
    assert results(table) == [("hit", None)]


def test_any_other_system_is_played_with_buttons(game):
    table = game(Creature("mer", (3, 3), "ann"), Creature("orc", (4, 3)), system="other", rules="tactical")
    gm, ann = table.join("gm", "ann")
    ann.click("Attack", ann.hud("mer"))
    expect(ann.notifications).to_contain_text("Target exactly one creature")
    ann.target("orc")
    ann.click("Attack", ann.hud("mer"))
    ann.cards.last.get_by_label("Damage").fill("24")
    ann.click("Hit", ann.cards.last)
    ann.take_suggestion()
    table.expect_at(mer=(4, 3), orc=(5, 3))
    ann.drag("mer", (3, 3), (4, 3))
    expect(gm.page.locator(".chat-message", has=gm.cards).last).to_contain_text("Attack of opportunity on Mer")
    gm.click("Miss", gm.cards.last)
    ann.click("Decline", ann.question.filter(has_text="Slip"))
    table.until(lambda: len(table.moves("mer")), 2)

    gm.target("mer")
    gm.click("Attack", gm.hud("orc"))
    expect(gm.cards).to_have_count(3)
    gm.cards.last.get_by_label("Damage").fill("24")
    gm.click("Hit", gm.cards.last)
    gm.take_suggestion()
    expect(ann.question).to_contain_text("12")
    ann.question.get_by_role("form", name="Dexterity").get_by_label("Total").fill("12")
    ann.click("Use this Dexterity roll")
    table.until(lambda: table.token("mer")["reaction"], False)
    table.expect_at(mer=(4, 3), orc=(5, 3))
