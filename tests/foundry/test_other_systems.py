"""Withdrawal in OSE, and D35E's full attack."""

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


def test_d35e_casting_and_standing_up_provoke_and_skills_count_from_the_sheet(game):
    spells = {
        name: {"type": "spell", "system": {"level": 2, "activation": {"type": time}}}
        for name, time in (("web", "standard"), ("feather", "immediate"))
    }
    orc = Creature("orc", (4, 3), items={"reflexes": {"type": "feat", "name": "Combat Reflexes", "system": {}}})
    table = game(Creature("mer", (3, 3), items=spells, token={"disposition": 1}), orc, system="D35E")
    gm = table.join("gm")
    gm.update_actor("orc", {"system.abilities.dex.mod": 3})

    def cast(spell):
        gm.run("await standIn.actor('mer').items.get(it).use({})", spell)

    def roll(skill, face):
        gm.dice(face)
        gm.run("await standIn.actor('mer').rollSkill(it)", skill)

    def attacks():
        return [speaker for speaker, _ in table.rolls()].count("Orc")

    def said(text):
        return sum(text in line for line in table.log())

    roll("coc", 12)
    cast("web")
    assert (said("17 against DC 17"), said("casts the spell")) == (1, 1)
    table.send("token.act", token=uuid_of("mer"), action="cast_defensively", level=1)
    roll("coc", 2)
    table.until(lambda: (said("7 against DC 16"), said("loses the spell")), (1, 1))
    cast("web")
    cast("feather")
    # One check covers one spell, though the spell is clicked while the check is still asked for.
    table.send("token.act", token=uuid_of("mer"), action="cast_defensively", level=2)
    cast("web")
    roll("coc", 15)
    table.until(lambda: said("casts the spell"), 2)
    assert (attacks(), said("Orc attacks")) == (0, 0)

    gm.dice(2)
    cast("web")
    assert said("Orc misses Mer") == 1
    # D35E posts an attack's card only after its result, which is all that the spell waits for.
    table.until(attacks, 1)
    assert [message for message in table.messages() if message["speaker"]["alias"] == "Mer"][-1]["content"] == "Web"

    gm.update_actor("mer", {"system.attributes.conditions.prone": True})
    table.until(lambda: table.token("mer")["conditions"], ["prone"])
    gm.dice(2)
    gm.update_actor("mer", {"system.attributes.conditions.prone": False})
    table.until(lambda: results(table), [("miss", None)])
    table.until(attacks, 2)

    roll("tmb", 8)
    table.until(lambda: table.token("mer")["stances"], ["tumble"])
    gm.drag("mer", (1, 3))
    table.expect_at(mer=(1, 3))
    assert (attacks(), said("15 against DC 15")) == (2, 1)
