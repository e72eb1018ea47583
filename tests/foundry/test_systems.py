"""Withdrawal in OSE and dnd5e, D35E's full attack, and any other system by hand."""

from playwright.sync_api import expect

from tests.foundry.world import Creature, uuid_of


def results(table):
    return [(each["outcome"], each["damage"]) for each in table.state()["amendable"]]


def test_ose_a_retreat_costs_the_shield_and_two_and_none_of_it_reaches_damage(game):
    orc = Creature("orc", (4, 3), weapons={"axe": {"bonus": 1}})
    table = game(Creature("mer", (3, 3), "ann", shield=True), orc, system="ose")
    gm, ann = table.join("gm", "ann")
    assert table.state()["preset"] == "old-school"
    ann.click("Retreat", ann.hud("mer"))
    expect(gm.page.locator(".ms-stance")).to_have_text("Retreat")

    gm.target("mer")
    gm.dice(10, 5)
    gm.run("""const orc = standIn.actor('orc');
        await orc.targetAttack({ item: orc.items.get('axe')._source, roll: {} }, 'attack', { skipDialog: true })""")
    assert table.rolls() == [("Orc", "1d20+1+2[Withdrawal]+1[no shield]")]
    assert results(table) == [("hit", 6)]
    assert gm.run(
        "return [standIn.actor('orc').system.config, standIn.actor('orc').items.get('axe').system.bonus]"
    ) == [{}, 1]
    expect(ann.cards).to_contain_text("+2, no shield")


def test_ose_a_withdrawal_is_read_from_the_walk_and_meets_a_pursuer_with_a_first_strike(game):
    side = {"initiative": 3}
    creatures = (
        Creature("mer", (3, 3), "ann"),
        Creature("orc", (4, 3), combatant=side),
        Creature("wolf", (9, 9), combatant=side),
    )
    table = game(*creatures, system="ose", rules="old-school", settings={"ose.ascendingAC": True})
    gm, ann = table.join("gm", "ann")
    ann.drag("mer", (1, 3))
    expect(gm.page.locator(".ms-stance")).to_have_text("Withdraw")
    gm.next_turn()
    gm.drag("orc", (2, 3))
    expect(ann.question).to_contain_text("First Strike")
    assert table.state()["turn"]["with"] == [uuid_of("wolf")]
    table.send("gm.override", op="modifier", token=uuid_of("mer"), roll="advantage", label="Braced", until="attack")
    ann.dice(1, 12, 4)
    ann.click("Take the attack")
    table.until(lambda: results(table), [("hit", 5)])
    assert table.rolls() == [("Mer", "2d20kh+1")]


def test_ose_a_dismissed_dialog_takes_the_attack_back_and_a_private_roll_stays_private(game):
    table = game(Creature("orc", (4, 3)), Creature("mer", (3, 3), "ann"), system="ose", rules="engagement")
    gm = table.join("gm")
    gm.target("mer")
    attack = """const orc = standIn.actor('orc');
        orc.targetAttack({ item: orc.items.get('sword')._source, roll: {} }, 'attack', {})"""
    gm.run(attack)
    table.until(lambda: table.token("orc")["focus"], uuid_of("mer"))
    gm.click("Close", gm.dialog)
    table.until(lambda: table.token("orc")["focus"], None)

    gm.dice(19, 3)
    gm.run(attack)
    gm.dialog.locator("select").select_option("gmroll")
    gm.click("Roll", gm.dialog)
    table.until(lambda: results(table), [("hit", 3)])
    assert [message["whisper"] for message in table.messages()] == [["gm", "assistant"]] * 2


def test_ose_a_new_round_has_no_turn_until_initiative_is_rolled_or_somebody_plays(game):
    table = game(Creature("mer", (3, 3), "ann"), Creature("orc", (4, 3)), system="ose")
    gm = table.join("gm")
    gm.click("Retreat", gm.hud("mer"))
    table.until(lambda: table.token("mer")["stances"], ["retreat"])
    gm.next_turn()
    table.until(lambda: table.state()["turn"]["token"], uuid_of("orc"))
    gm.next_turn()
    # Once a later change has been reported, the new round has been seen too.
    gm.update_actor("orc", {"system.movement.encounter": 20})
    table.until(lambda: table.token("orc")["speed"], 20)
    assert table.state()["turn"]["round"] == 1
    for name, roll in ("mer", 1), ("orc", 6):
        gm.update(f"Combat.fight.Combatant.{name}", {"initiative": roll})
    table.until(lambda: table.state()["turn"], {"token": uuid_of("orc"), "round": 2, "with": []})
    assert table.token("mer")["stances"] == ["retreat"]

    gm.next_turn(2)
    gm.drag("mer", (3, 4))
    table.expect_at(mer=(3, 4))
    assert table.state()["turn"] == {"token": uuid_of("mer"), "round": 3, "with": []}


def test_d35e_attacks_that_begin_together_are_each_reported_with_their_damage(game):
    bear = Creature("bear", (4, 3), weapons={"claw": {}, "bite": {}})
    table = game(bear, Creature("mer", (3, 3), "ann"), system="D35E")
    gm = table.join("gm")
    gm.target("mer")
    gm.dice(*[15, 3] * 4)
    gm.run("""const uses = ['claw', 'bite'].map((id) => standIn.actor('bear').items.get(id).use({ skipDialog: true }));
        await Promise.all(uses.map(async (use) => (await use).roll))""")
    log = table.log()
    assert len([line for line in log if "hits" in line and "6" in line]) == 4, log
    assert not [line for line in log if "dropped" in line]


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
    settings = {"midi-qol.ConfigSettings": {"recordAOO": "all"}, "gambits-premades.Enable Opportunity Attack": True}
    options = {"modules": ["midi-qol", "gambits-premades"], "settings": settings}
    table = game(Creature("mer", (3, 3), "ann"), rules={"opportunity": {}}, **options)
    gm = table.join("gm")
    warnings = gm.panel.locator(".ms-problems p")
    expect(warnings).to_contain_text(["Midi-QOL records attacks of opportunity", "Gambit's Premades offers"])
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
    assert table.rolls() == [("Mer", "2d20kh + 5 + 2[Withdrawal]"), ("Mer", "1d8 + 3")]
    assert [target["ac"] for target in table.messages()[0]["flags"]["dnd5e"]["targets"]] == [13]
    table.until(lambda: results(table), [("hit", 7)])


def test_d35e_a_full_attack_a_reach_weapon_and_the_five_foot_step(game):
    feat = {"reflexes": {"type": "feat", "name": "Combat Reflexes", "system": {}}}
    pikeman = Creature("gerkin", (6, 3), "bob", weapons={"pike": {"reach": 10}}, items=feat)
    mer = Creature("mer", (3, 3), "ann", weapons={"sword": {}, "bow": {"type": "rwak"}})
    table = game(mer, Creature("orc", (4, 3), items=feat), pikeman, system="D35E")
    gm = table.join("gm")
    assert [table.token("gerkin")[field] for field in ("reach", "min_reach", "traits")] == [10, 10, ["combat_reflexes"]]
    gm.target("orc")
    gm.dice(20, 3, 5, 12, 1)
    gm.run("await game.settings.set('core', 'rollMode', 'gmroll')")
    gm.run("await (await standIn.actor('mer').items.get('sword').use({})).roll")
    assert table.rolls() == [("Mer", "1d20 + 6 + 2 (Flanking); 1d20 + 6 + 2 (Flanking); 1d20 + 1 + 2 (Flanking)")]
    assert results(table) == [("hit", 4)]
    assert [message["whisper"] for message in table.messages()[:2]] == [["gm", "assistant"]] * 2
    table.settle()
    gm.run("Hooks.call('D35E.DamageRoll.hit', standIn.actor('orc'), { hit: false, roll: 15 })")
    table.until(lambda: results(table), [("miss", None)])

    gm.click("5-foot step", gm.hud("mer"))
    gm.drag("mer", (2, 3))
    table.expect_at(mer=(2, 3))
    assert len(table.rolls()) == 1

    gm.drag("mer", (3, 3), method="paste")
    table.expect_at(mer=(3, 3))
    gm.run("await (await standIn.actor('mer').items.get('bow').use({})).roll")
    # The first shot provokes before it is rolled.
    assert table.rolls()[1][0] == "Orc"
    assert table.rolls()[-1] == ("Mer", "1d20 + 6 (); 1d20 + 1 ()")
    gm.run("await game.settings.set('D35E', 'automate-flanking-threat', true)")
    gm.next_turn()
    expect(gm.panel).to_contain_text("D35E's own flanking")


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
    expect(gm.page.locator(".chat-message").last).to_contain_text("Attack of opportunity on Mer")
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
