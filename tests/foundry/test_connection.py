"""One relay, whoever comes and goes, and play that goes on without the sidecar."""

import json
import signal

from playwright.sync_api import expect

from tests.foundry.world import ENCOUNTER, Creature, uuid_of
from tests.process import KEY

AUTOMATIC = {"advance": "always", "halt": "never", "opportunity": "ask"}


def relays(seat):
    return seat.run("return (await import('/modules/melee-sidecar/foundry/fights.js')).election.isLeading")


def test_two_gms_and_two_tabs_apply_each_effect_once_and_take_over(game):
    lurker = Creature("lurker", (9, 9), token={"hidden": True, "name": "Secret Lurker"})
    table = game(
        Creature("orc", (1, 3)), Creature("wolf", (2, 3), token={"disposition": 1}), lurker, rules="tactical", far=True
    )
    table.host.world["settings"]["melee-sidecar.sideOrders"] = {"foes": AUTOMATIC, "party": AUTOMATIC}
    seats = [table.join("assistant"), *table.join("gm", "gm")]
    for turn in range(1, 4):
        table.until(lambda: [relays(seat) for seat in seats].count(True), 1)
        table.settle()
        roller = next((seat for seat in reversed(seats) if not relays(seat)), seats[0])
        roller.attack("orc", "wolf", 15)
        table.expect_at(orc=(1 + turn, 3), wolf=(2 + turn, 3))
        assert len(table.moves("orc")) == len(table.moves("wolf")) == turn
        leader = next(seat for seat in seats if relays(seat))
        seats.remove(leader)
        leader.page.close()
    overheard = json.dumps(table.host.broadcasts)
    assert "Secret Lurker" not in overheard
    assert KEY not in overheard + json.dumps(table.host.writes)


def test_a_player_is_who_foundry_says_hears_of_no_hidden_token_and_survives_a_reconnect(game):
    lurker = Creature("lurker", (9, 9), token={"hidden": True, "name": "Secret Lurker"})
    table = game(Creature("orc", (3, 3)), Creature("mer", (4, 3), "ann"), Creature("gerkin", (0, 0), "bob"), lurker)
    gm = table.open("gm", canvas=False)
    bob = table.join("bob")
    ask = """const { ask } = await import('/modules/melee-sidecar/foundry/fights.js');
        return ask('fight', ...it).then(() => 'done', (error) => error.code)"""
    for seat in (gm, bob):
        seat.run("standIn.hangUp()")
        table.until(lambda: len(table.host.tabs), 1)
        if seat is bob:
            # Foundry would deliver it after the break, when nobody waits for its answer any more.
            assert bob.run(ask, ["token.act", {"token": uuid_of("gerkin"), "action": "steady"}]) == "offline"
        seat.run("await standIn.reconnect()")
        table.send("token.act", token=uuid_of("orc"), action="steady")
        table.settle()
    assert bob.run(ask, ["token.act", {"token": uuid_of("mer"), "action": "dodge", "as": "ann"}]) == "forbidden"
    assert bob.run(ask, ["prompt.extend", {"prompt": "any"}]) == "stale"
    assert bob.run(ask, ["gm.undo", {}]) == "forbidden"
    assert bob.run(ask, ["key.issue", {"player": "bob"}]) == "forbidden"
    assert bob.run(ask, ["token.act", {"token": uuid_of("gerkin"), "action": "dodge"}]) == "done"
    table.settle()
    assert [table.token(name)["stances"] for name in ("mer", "gerkin")] == [[], ["dodge"]]
    assert "lurker" not in json.dumps(table.host.broadcasts).lower()


def test_play_goes_on_when_the_sidecar_is_killed_and_no_old_move_is_replayed(game, sidecar):
    table = game(Creature("mer", (3, 3), "ann"), Creature("orc", (4, 3)), rules="tactical", foes=AUTOMATIC)
    gm, ann = table.join("gm", "ann")
    table.send("gm.override", op="rules", rules={"opportunity": {}, "flanking": {}, "timeout": 0})
    ann.drag("mer", (0, 3))
    expect(gm.question).to_have_attribute("data-kind", "opportunity")

    sidecar.kill()
    ann.expect_light("offline")
    expect(gm.question).to_have_count(0)
    ann.attack("mer", "orc", 15)
    expect(gm.cards).to_have_text(["Without house rules: the sidecar is not connected."])
    ann.drag("mer", (3, 7))
    expect(ann.panel).to_contain_text("Mer moved without house rules.")
    gm.next_turn()

    sidecar.start()
    ann.expect_light("online")
    table.expect_at(mer=(3, 7))
    assert table.moves("mer") == [("ann", "walk")]
    assert table.state()["turn"]["token"] == uuid_of("orc")
    assert "flanking" in table.state()["rules"]
    expect(gm.question).to_have_count(0)


def test_play_goes_on_when_the_sidecar_hangs_and_its_late_answer_is_ignored(game, sidecar):
    table = game(Creature("mer", (3, 3), "ann"), Creature("orc", (4, 3)), rules="tactical", foes=AUTOMATIC)
    gm, ann = table.join("gm", "ann")
    gm.run("await game.settings.set('melee-sidecar', 'patience', 200)")
    sidecar.process.send_signal(signal.SIGSTOP)
    ann.drag("mer", (3, 2), (0, 2))
    table.until(lambda: table.at("mer"), (0, 2))
    ann.attack("mer", "orc", 15)
    expect(ann.cards).to_have_text(["Without house rules: the sidecar is not connected."])
    sidecar.process.send_signal(signal.SIGCONT)
    table.expect_at(mer=(0, 2))
    assert table.moves("mer") == [("ann", "walk")]
    assert table.send("state.get")["waiting"] is None


def test_pairing_the_rules_form_and_a_combat_from_start_to_end(game, sidecar):
    midi = {"midi-qol.ConfigSettings": {"optionalRulesEnabled": True, "optionalRules": {"checkFlanking": "ceadv"}}}
    options = {"started": False, "version": "0.0.1", "modules": ["midi-qol"], "settings": midi}
    table = game(Creature("mer", (3, 3), "ann"), Creature("orc", (4, 3)), **options)
    gm = table.open("gm", paired=False)
    form = gm.menu("settings")
    form.get_by_label("Link", exact=True).fill(sidecar.address)
    gm.click("Pair", form)
    expect(gm.notifications).to_contain_text("That is not the sidecar's link")
    form.get_by_label("Link", exact=True).fill(sidecar.link + "wrong")
    gm.click("Pair", form)
    expect(form).to_contain_text("the key was refused")
    form.get_by_label("Link", exact=True).fill(sidecar.link)
    gm.click("Pair", form)
    expect(form.get_by_label("Preset")).to_have_value("tactical")
    form.get_by_label("Preset").select_option("swashbuckling")
    expect(form.get_by_role("region", name="Ranks")).to_contain_text("Turning it on turns off")
    form.get_by_label("Halt DC").select_option("proficiency")
    form.get_by_label("Slip for side Foes").select_option("never")
    gm.click("Save", form)
    expect(form).to_have_count(0)

    gm.drag("mer", (3, 4))
    gm.attack("mer", "orc")
    expect(gm.panel).to_be_hidden()
    expect(gm.cards).to_have_count(0)
    with sidecar.client() as client:
        assert client.send("encounter.list")["encounters"] == []

    gm.run("await game.combats.get('fight').startCombat()")
    gm.expect_light("online")
    state = table.state()
    assert (state["title"], state["tabletop"]) == ("The Crypt: Ossuary", "foundry")
    assert (state["rules"]["advance"]["obligatory"], state["rules"]["advance"]["halt_dc"]) == (True, "proficiency")
    assert state["side_orders"]["foes"]["slip"] == "never"
    expect(gm.panel).to_contain_text("The module is version 0.0.1")
    expect(gm.panel).to_contain_text("Midi-QOL's flanking is on")

    gm.menu("settings").get_by_label("Preset").select_option("engagement")
    gm.click("Save", form)
    table.until(lambda: table.state()["preset"], "engagement")
    gm.click("House rules on")
    gm.click("Pause")
    gm.expect_light("paused")
    table.send("gm.override", op="end")
    gm.expect_light("ended")
    gm.drag("mer", (3, 8))
    gm.next_turn()
    table.expect_at(mer=(3, 8))
    gm.click("Resume")
    table.until(lambda: table.state()["turn"]["token"], uuid_of("orc"))
    gm.run("await game.combats.get('fight').delete()")
    table.until(lambda: table.state()["status"], "ended")
    with sidecar.client() as client:
        assert [each["id"] for each in client.send("encounter.list")["encounters"]] == [ENCOUNTER]


def test_two_combats_on_one_scene_are_two_encounters(game, sidecar):
    table = game(Creature("mer", (3, 3), "ann"), Creature("orc", (4, 3)), Creature("rat", (9, 9), combatant=None))
    gm = table.join("gm")
    assert table.token("rat")
    gm.run("""const combat = await CONFIG.Combat.documentClass.create({ _id: 'cellar' });
        await combat.createEmbeddedDocuments('Combatant', [{ name: 'Rat', sceneId: 'crypt', tokenId: 'rat' }]);
        await combat.startCombat()""")
    table.until(lambda: table.token("rat"), None)
    with sidecar.client("crypt.cellar") as client:
        table.until(lambda: list(client.send("state.get").get("state", {}).get("tokens", [])), [uuid_of("rat")])
