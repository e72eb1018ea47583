"""Other modules, on the stand-in's models of them."""

import pytest
from playwright.sync_api import expect

from tests.foundry.items import JAVELIN, MIDI, SHIELD, weapon
from tests.foundry.world import Creature, uuid_of

FIGHT = "(await import('/modules/melee-sidecar/foundry/fights.js')).fights.get('fight')"


def results(table):
    return [(each["outcome"], each["damage"]) for each in table.state()["amendable"]]


def heard(table):
    """Dice that landed and results that players reported, in order."""
    payloads = [message.get("payload") or {} for message in table.host.broadcasts]
    kinds = [each["body"]["body"]["type"] if each.get("kind") == "ask" else each.get("kind") for each in payloads]
    return [kind for kind in kinds if kind in ("landed", "attack.result", "damage")]


def midi_settings(gm, **settings):
    gm.run("await game.settings.set('midi-qol', 'ConfigSettings', it)", settings)


@pytest.mark.parametrize("generation", [13, 14])
def test_midi_makes_the_offered_attacks_and_shares_the_reaction(game, generation):
    kind = "attack" if generation > 13 else "midiAttack"
    javelin = weapon("Javelin", attack={"type": kind}, attackModes=JAVELIN["system"]["attackModes"])
    viol = Creature("viol", (3, 3), "ann", hp=7, weapons={}, items={"shield": SHIELD, "javelin": javelin})
    orc = Creature("orc", (4, 3), weapons={}, items={"javelin": javelin})
    settings = {
        "midi-qol.ReplaceDefaultActivities": False,
        "midi-qol.ConfigSettings": {"recordAOO": "all", "opportunityAttacks": "prompt"},
    }
    rules = {"opportunity": {}, "timeout": 300}
    table = game(viol, orc, rules=rules, generation=generation, modules=MIDI, settings=settings)
    gm, ann = table.join("gm", "ann")
    table.send("gm.override", op="modifier", token=uuid_of("orc"), roll="advantage", label="Sly", until="attack")

    # The walk waits under Midi's own question, and the attack's clock is not let run out.
    gm.dice(1, 10)
    ann.drag("viol", (0, 3))
    ann.dialog.wait_for()
    gm.run(f"{FIGHT}.deadline = performance.now()")
    table.until(lambda: gm.run(f"return {FIGHT}.secondsLeft") > 200)
    assert (table.at("viol"), results(table)) == ((3, 3), [])
    ann.click("Shield", ann.dialog)
    table.expect_at(viol=(0, 3))
    assert (table.rolls(), results(table)) == ([("Orc", "2d20adv + 5")], [("miss", None)])
    table.until(lambda: (table.statuses("orc"), table.token("viol")["reaction"]), (["reaction"], False))

    table.send("gm.override", op="reaction", token=uuid_of("orc"), available=True)
    table.until(lambda: table.statuses("orc"), [])
    gm.run("await MidiQOL.removeReactionUsed(standIn.actor('viol'), true)")
    table.until(lambda: table.token("viol")["reaction"])

    # Midi marks the reaction before the roll from the sheet has taken the offer, and she has nobody targeted.
    ann.drag("viol", (3, 3), method="paste")
    gm.next_turn()
    table.expect_at(viol=(3, 3))
    gm.drag("orc", (8, 3))
    ann.question.wait_for()
    ann.dice(15, 2)
    ann.use("viol", "javelin")
    ann.click("Normal", ann.dialog)
    table.expect_at(orc=(8, 3))
    assert results(table) == [("hit", 5)]
    assert table.host.documents[f"{uuid_of('orc')}.Actor.orc"]["system"]["attributes"]["hp"]["value"] == 25

    # She falls where she is struck, and never takes the next step.
    gm.drag("orc", (4, 3), method="paste")
    gm.next_turn()
    table.until(lambda: table.token("viol")["reaction"])
    gm.dice(20, 3, 3)
    before = len(table.moves("viol"))
    ann.drag("viol", (0, 3))
    ann.click("Close", ann.dialog)
    table.until(
        lambda: [(each["down"], each["critical"]) for each in table.state()["amendable"]], [("unconscious", True)]
    )
    assert len(table.moves("viol")) == before
    assert "Midi offers an attack" not in [message["flavor"] for message in table.messages()]


@pytest.mark.parametrize("generation", [13, 14])
def test_midis_verdict_and_damage_are_ours_and_nothing_is_counted_twice(game, generation):
    mer = Creature("mer", (3, 3), "ann", items={"javelin": JAVELIN})
    creatures = mer, Creature("orc", (4, 3), shield=True), Creature("gerkin", (5, 3), "bob")
    rules = {"withdrawal": {}, "flanking": {}, "opportunity": {}}
    table = game(*creatures, rules=rules, generation=generation, modules=[*MIDI, "cover"])
    gm = table.join("gm")

    def attack(*faces, weapon="sword"):
        gm.target("orc")
        gm.dice(*faces)
        gm.use("mer", weapon)

    table.send("token.act", token=uuid_of("orc"), action="retreat")
    attack(1, 6, 4)
    table.until(lambda: results(table), [("hit", 7)])
    assert table.rolls() == [("Mer", "2d20adv + 5 + 2[Withdrawal] + 2[no shield]")]
    expect(gm.page.locator(".chat-message", has_text="Sword").locator(gm.cards)).to_contain_text("Flanking")

    midi_settings(gm, autoCheckHit="none", autoRollDamage="none", optionalRules={"checkFlanking": "ceadv"})
    gm.update_actor("orc", {"flags.cover.bonus": 2})
    attack(1, 6)
    table.until(lambda: results(table), [("miss", None)])
    attack(1, 8, 1)
    table.until(lambda: results(table), [("hit", None)])
    gm.run("await MidiQOL.latest.rollDamage()")
    table.until(lambda: results(table), [("hit", 4)])
    expect(gm.panel).not_to_contain_text("Midi-QOL's flanking")

    midi_settings(gm, optionalRulesEnabled=True, optionalRules={"checkFlanking": "ceadv"})
    attack(1, 1)
    expect(gm.cards.last).to_contain_text("Flanking: Midi-QOL applies its own.")
    expect(gm.panel).to_contain_text("Midi-QOL's flanking is on")

    attack(weapon="javelin")
    gm.click("Close", gm.dialog)
    table.until(lambda: results(table), [("cancelled", None)])
    attack(15, 15, weapon="javelin")
    gm.dialog.locator("select").select_option("thrown")
    gm.click("Normal", gm.dialog)
    table.until(lambda: [(each["kind"], each["outcome"]) for each in table.state()["amendable"]], [("ranged", "hit")])

    # Called off while it waits for somebody's answer, it is not rolled at all.
    table.send("gm.override", op="opportunity", token=uuid_of("gerkin"), target=uuid_of("orc"))
    rolled = table.rolls()
    attack()
    gm.click("Cancel")
    gm.run("await MidiQOL.latest.over.promise")
    assert table.rolls() == rolled


def test_dice_so_nice_cover_conditions_and_early_damage(game):
    rapier = weapon("Rapier", attack={"damage": "1d8 + @mod"})
    last = {"flags": {"dnd5e": {"last": {"attack": {"ability": "dex"}}}}}
    creatures = Creature("orc", (4, 3)), Creature("mer", (3, 3), "ann", weapons={}, items={"sword": rapier | last})
    modules = ["lib-wrapper", "dice-so-nice", "cover", "automated-conditions-5e"]
    table = game(*creatures, rules={"opportunity": {}, "conditions": {}}, generation=14, modules=modules)
    gm, ann = table.join("gm", "ann")

    ann.run("Hooks.once('dnd5e.rollAttack', (_, { subject }) => subject.rollDamage())")
    ann.attack("mer", "orc", 9, 4)
    table.until(lambda: results(table), [("hit", 7)])
    assert (heard(table)[0], heard(table)[-1]) == ("landed", "damage")

    gm.update_actor("orc", {"flags.cover.bonus": 2})
    ann.attack("mer", "orc", 9)
    table.until(lambda: results(table), [("miss", None)])

    # Ours cancel out. The other module would ignore both, and add its own advantage.
    gm.run("await standIn.actor('orc').toggleStatusEffect('prone', { active: true })")
    table.send("gm.override", op="modifier", token=uuid_of("mer"), roll="disadvantage", label="Fog", until="attack")
    ann.attack("mer", "orc", 2)
    assert table.rolls()[-1] == ("Mer", "1d20 + 5")
    expect(ann.cards.last).to_contain_text("Conditions: Automated Conditions 5e applies its own.")
    table.until(lambda: table.state()["overrides"], [])

    table.host.broadcasts.clear()
    ann.dice(1, 15, 4)
    gm.drag("orc", (8, 3))
    ann.click("Take the attack")
    table.expect_at(orc=(8, 3))
    assert heard(table) == ["landed", "landed", "attack.result"]
    assert table.rolls()[-2:] == [("Mer", "2d20adv + 5"), ("Mer", "1d8 + 2")]

    # By dnd5e's default a player is not shown a miss, and after a blind roll the GM says.
    gm.drag("orc", (4, 3), method="paste")
    gm.attack("orc", "mer", 2, 2)
    expect(ann.cards.last.locator("button")).to_have_text(["It is parried"])
    ann.run("await game.settings.set('core', 'messageMode', 'blind')")
    ann.attack("mer", "orc", 15, 15)
    table.until(lambda: heard(table).count("landed"), 4)
    assert table.send("state.get")["attack"]["attacker"] == uuid_of("mer")
    gm.click("Hit", gm.cards.last)
    table.until(lambda: results(table), [("hit", None)])


@pytest.mark.parametrize("module", ["ready-set-roll-5e", "rsreforged"])
def test_ready_set_rolls_card_gets_the_note_and_its_late_advantage_amends(game, module):
    creatures = Creature("mer", (3, 3), "ann"), Creature("orc", (4, 3))
    table = game(*creatures, rules={"opportunity": {}, "engagement": {}}, modules=["dice-so-nice", module])
    gm = table.join("gm")
    gm.target("orc")
    gm.dice(2, 4, 15)
    gm.use("mer", "sword")
    table.until(lambda: results(table), [("miss", None)])
    expect(gm.cards).to_have_count(1)
    gm.run("await addAdvantage(game.messages.contents[0])")
    table.until(lambda: results(table), [("hit", 7)])

    gm.dice(15)
    gm.activity("mer", "sword", "use({ vanilla: true })")
    gm.click("Normal", gm.dialog)
    table.until(lambda: results(table), [("hit", None)])
    table.until(lambda: ["melee-sidecar" in message["flags"] for message in table.messages()], [True, True])

    table.send("gm.override", op="opportunity", token=uuid_of("mer"), target=uuid_of("orc"))
    gm.target("mer")
    gm.use("orc", "sword")
    gm.click("Cancel")
    table.until(lambda: [flags.get("processed") for flags in table.messages()[2]["flags"].values()], [True])
    assert len(table.rolls()) == 2


@pytest.mark.parametrize("generation", [13, 14])
def test_where_the_gm_confirms_midis_rolls_only_the_confirmed_result_counts(game, generation):
    creatures = Creature("mer", (3, 3), "ann", items={"javelin": JAVELIN}), Creature("orc", (4, 3))
    table = game(*creatures, rules={"opportunity": {}}, generation=generation, modules=MIDI)
    gm = table.join("gm")
    gm.target("orc")

    def attack(*faces):
        gm.dice(*faces)
        gm.use("mer", "sword")
        assert table.send("state.get")["attack"]["attacker"] == uuid_of("mer")

    def told():
        return [line for line in table.log() if "hits" in line or "misses" in line]

    midi_settings(gm, confirmAttackDamage="gmOnly")
    attack(15, 4)
    gm.run("await MidiQOL.latest.performState(MidiQOL.latest.WorkflowState_Abort ?? 'midi-qol.Abort')")
    assert results(table) == [("cancelled", None)]
    attack(15, 4)
    gm.run("await standIn.uuid(MidiQOL.latest.itemCardUuid).delete()")
    assert (results(table), told()) == ([("cancelled", None)], [])
    assert table.send("state.get")["attack"] is None

    table.send("gm.override", op="modifier", token=uuid_of("mer"), bonus=1, label="Bless", until="attack")
    attack(2)
    gm.dice(15, 4)
    gm.run("await MidiQOL.latest.activity.rollAttack({ workflow: MidiQOL.latest })")
    gm.run("await MidiQOL.latest.confirm(true)")
    assert (results(table), len(told()), table.rolls()[-1]) == ([("hit", 7)], 1, ("Mer", "1d20 + 5 + 1[GM]"))

    midi_settings(gm, confirmAttackDamage="gmOnly", autoCheckHit="none")
    for face, hit, result in ((15, "false", ("miss", None)), (2, "true", ("hit", 5))):
        attack(face, 2)
        gm.run(f"await MidiQOL.latest.confirm({hit})")
        assert results(table) == [result]

    # The next attack waits for the ruling, and for the Advance that comes of it.
    table.send("gm.override", op="rules", rules={"advance": {}, "timeout": 0})
    attack(15, 4)
    gm.run("globalThis.first = MidiQOL.latest")
    gm.use("mer", "sword")
    expect(gm.asides).to_contain_text("Mer's attack waits for the GM to confirm the last roll.")
    gm.run("await first.confirm(true)")
    expect(gm.question).to_contain_text("Advance")
    gm.dice(2, 2)
    gm.click("Decline")
    gm.drag("mer", (3, 4))
    expect(gm.asides).to_contain_text("Mer's move waits for the GM")
    gm.run("await MidiQOL.latest.confirm(false)")
    table.expect_at(mer=(3, 4))

    # A weapon that was last thrown is declared as the stab that Midi rolls.
    gm.run("await standIn.actor('mer').items.get('javelin').setFlag('dnd5e', 'last.attack.attackMode', 'thrown')")
    gm.use("mer", "javelin")
    expect(gm.dialog.locator("select")).to_have_value("oneHanded")
    assert table.send("state.get")["attack"]["kind"] == "melee"
