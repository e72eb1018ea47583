"""Attack rolls in dnd5e: modifiers go in, results come out."""

from playwright.sync_api import expect

from tests.foundry.world import Creature, uuid_of

JAVELIN = {"javelin": {"modes": ["oneHanded", "thrown"]}}
SHIELD_SPELL = {
    "type": "spell",
    "system": {"activities": {"cast": {"type": "utility", "activation": {"type": "reaction"}}}},
}


def pincer(**mer):
    return Creature("gerkin", (3, 3), "bob"), Creature("mer", (5, 3), "ann", **mer), Creature("orc", (4, 3))


def last_result(table):
    attack = table.state()["amendable"][-1]
    return attack["kind"], attack["outcome"], attack["damage"], attack["down"]


def test_the_bonus_lands_in_the_roll_with_its_reason_and_nothing_stays_on_an_actor(game):
    table = game(*pincer(), rules="engagement")
    gm, ann, bob = table.join("gm", "ann", "bob")
    bob.attack("gerkin", "orc", 2)
    ann.attack("mer", "orc", 7)

    assert table.rolls() == [("Gerkin", "1d20 + 5"), ("Mer", "1d20 + 5 + 1[Engagement]")]
    assert last_result(table) == ("melee", "hit", None, None)
    expect(bob.cards.last).to_contain_text("+1")
    assert bob.cards.last.inner_text().count("+1") == 1
    expect(bob.cards.last).to_contain_text("Gerkin")
    expect(bob.arrows).to_have_count(3)
    assert not [uuid for uuid in table.host.documents if "ActiveEffect" in uuid]

    ann.dice(4)
    ann.activity("mer", "sword", "rollDamage()")
    table.until(lambda: last_result(table), ("melee", "hit", 7, None))
    expect(bob.cards.get_by_role("button")).to_have_count(0)
    gm.click("Miss", gm.cards.last)
    table.until(lambda: last_result(table), ("melee", "miss", None, None))
    gm.click("Hit", gm.cards.last)
    table.until(lambda: last_result(table), ("melee", "hit", 7, None))

    gm.update_actor("orc", {"system.attributes.hp.value": 0})
    table.until(lambda: last_result(table), ("melee", "hit", 7, "dead"))
    expect(bob.arrows).to_have_count(0)
    gm.update_actor("orc", {"system.attributes.hp.value": 5})
    table.until(lambda: table.token("orc")["conditions"], [])

    expect(gm.cards.first.get_by_role("button")).to_have_count(0)
    gm.cards.last.get_by_role("button", name="Undo").click()
    table.until(lambda: table.token("mer")["focus"], None)


def test_advantage_is_preselected_and_a_throw_or_a_closed_dialog_takes_the_melee_attack_back(game):
    table = game(*pincer(weapons=JAVELIN), rules={"engagement": {}})
    _, ann = table.join("gm", "ann")
    table.send("gm.override", op="modifier", token=uuid_of("mer"), roll="advantage", label="Up high", until="removed")
    table.send("attack.declare", attacker=uuid_of("gerkin"), target=uuid_of("orc"))
    ann.target("orc")

    ann.activity("mer", "javelin", "use()")
    expect(ann.dialog.locator("output")).to_have_text("Advantage")
    table.until(lambda: table.token("mer")["focus"], uuid_of("orc"))
    ann.click("Close", ann.dialog)
    table.until(lambda: table.token("mer")["focus"], None)

    ann.activity("mer", "javelin", "use()")
    ann.dialog.locator("select").select_option("thrown")
    ann.click("Advantage", ann.dialog)
    table.until(lambda: [attack["outcome"] for attack in table.state()["amendable"]], ["hit"])
    assert last_result(table)[0] == "ranged"
    assert table.rolls() == [("Mer", "2d20adv + 5")]
    assert table.token("mer")["focus"] is None
    expect(ann.cards.last).to_contain_text("Up high")
    expect(ann.cards.last).not_to_contain_text("+1")


def test_a_weapon_that_was_last_thrown_still_takes_an_offer_from_the_sheet(game):
    table = game(Creature("orc", (4, 3)), Creature("mer", (3, 3), "ann", weapons=JAVELIN), rules={"opportunity": {}})
    gm = table.join("gm")
    gm.update("Actor.mer.Item.javelin", {"flags.dnd5e.last.attack.attackMode": "thrown"})
    gm.drag("orc", (8, 3))
    expect(gm.question).to_have_attribute("data-kind", "opportunity")
    gm.attack("mer", "orc", 2, weapon="javelin")
    table.expect_at(orc=(8, 3))
    assert last_result(table)[:2] == ("melee", "miss")
    assert not table.token("mer")["reaction"]


def test_a_fight_left_running_on_another_map_takes_no_roll(game):
    table = game(*pincer(), rules="engagement")
    gm = table.join("gm")
    gm.run("""const town = await CONFIG.Scene.documentClass.create({ ...canvas.scene._source, _id: 'town' });
        await town.createEmbeddedDocuments('Token', [standIn.token('mer')._source]);
        canvas.scene = town""")
    gm.attack("mer", None)
    assert table.rolls() == [("Mer", "1d20 + 5")]
    assert "melee-sidecar" not in table.messages()[0]["flags"]


def test_without_exactly_one_target_the_roll_is_plain_and_says_so(game):
    table = game(*pincer(), rules="engagement")
    gm, ann = table.join("gm", "ann")
    gm.attack("orc", None)
    gm.target("mer", "gerkin")
    gm.attack("orc", None)
    assert table.rolls() == [("Orc", "1d20 + 5")] * 2
    expect(gm.cards).to_have_text(["Without house rules: target exactly one creature in the fight."] * 2)
    assert table.state()["amendable"] == []

    gm.run("await standIn.actor('orc').toggleStatusEffect('invisible', { active: true })")
    ann.attack("mer", "orc", 15, 12)
    assert (table.rolls()[-1], last_result(table)[1]) == (("Mer", "2d20dis + 5"), "hit")
    expect(ann.cards.last).to_contain_text("Mer cannot see someone unseen")
    gm.update(uuid_of("orc"), {"hidden": True})
    ann.attack("mer", "orc")
    expect(ann.cards.last).to_contain_text("the target is unseen")


def test_a_shield_spell_spends_the_reaction_and_takes_the_push_back(game):
    shown = {"dnd5e.attackRollVisibility": "all"}
    wizard = Creature("viol", (4, 3), "ann", items={"shield": SHIELD_SPELL})
    table = game(Creature("orc", (3, 3)), wizard, rules="tactical", foes={"advance": "always"}, settings=shown)
    gm, ann = table.join("gm", "ann")
    ann.update_actor("viol", {"flags.melee-sidecar.orders": {"halt": "never"}})
    table.until(lambda: table.token("viol")["orders"], {"halt": "never"})
    gm.attack("orc", "viol", 10)
    table.expect_at(orc=(4, 3), viol=(5, 3))
    expect(ann.cards.last.get_by_role("button")).to_have_text(["It misses after all"])

    ann.activity("viol", "shield", "use()")
    table.until(lambda: table.token("viol")["reaction"], False)
    ann.update_actor("viol", {"system.attributes.ac.value": 18})
    table.expect_at(orc=(3, 3), viol=(4, 3))
    assert last_result(table)[1] == "miss"
    assert table.token("viol")["reaction"] is False
    expect(ann.question).to_have_attribute("data-kind", "slip")


def test_a_shove_is_a_save_in_2024_and_a_contest_in_2014(game):
    table = game(Creature("mer", (3, 3), "ann"), Creature("orc", (4, 3)), rules="tactical")
    gm, ann = table.join("gm", "ann")
    ann.update_actor("mer", {"flags.melee-sidecar.orders": {"advance": "never"}})
    ann.target("orc")
    gm.dice(9)
    ann.click("Shove prone", ann.hud("mer"))
    table.until(lambda: table.statuses("orc"), ["prone"])
    assert table.rolls() == [("Orc", "1d20 + 3")]

    gm.run("await game.settings.set('dnd5e', 'rulesVersion', 'legacy')")
    gm.next_turn(2)
    gm.dice(11, 10)
    ann.click("Shove away", ann.hud("mer"))
    table.expect_at(mer=(3, 3), orc=(5, 3))
    assert table.rolls()[1:] == [("Mer", "1d20 + 5"), ("Orc", "1d20 + 5")]


def test_names_stay_text(game):
    name = "<img src=x onerror=console.error('ran')>"
    table = game(
        Creature("orc", (3, 3), token={"name": name}), Creature("mer", (4, 3), "ann"), system="other", rules="tactical"
    )
    gm = table.join("gm")
    gm.target("orc")
    gm.click("Attack", gm.hud("mer"))
    gm.click("Hit", gm.cards.last)
    expect(gm.question).to_contain_text(name)
    expect(gm.page.locator("#chat")).to_contain_text(f"Melee attack on {name}")
    gm.click("Dodge", gm.hud("orc"))
    gm.run("(await import('/modules/melee-sidecar/foundry/support/text.js')).warn(it)", name)
    expect(gm.notifications).to_contain_text(name)
    expect(gm.page.locator("img")).to_have_count(0)
