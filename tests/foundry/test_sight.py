"""Foundry's word on who sees whom, and the names and reasons that are kept from players."""

import pytest
from playwright.sync_api import expect

from tests.foundry.test_rulebook import BOW, status
from tests.foundry.world import SCENE, Creature, pixels, region, uuid_of, wall

EYES = {"sight": {"enabled": True, "range": 0}}
QUIET = {"opportunity": {}}
OURS = ".melee-sidecar-record, .melee-sidecar-card, .melee-sidecar-heading, #melee-sidecar-panel"


def light(gm, at, feet, **more):
    source = pixels(at) | {"config": {"dim": feet, "bright": 0, **more}}
    gm.run("await canvas.scene.createEmbeddedDocuments('AmbientLight', [it])", source)


def die(table, seat, attacker, target, **weapon):
    seat.attack(attacker, target, 2, 2, **weapon)
    return table.rolls()[-1][1].split()[0]


@pytest.mark.parametrize("generation", [13, 14])
def test_in_the_dark_foundrys_word_stands_wherever_it_has_one(game, generation):
    tremor = {"detectionModes": [{"id": "feelTremor", "enabled": True, "range": 60}]}
    mer = Creature("mer", (3, 3), "ann", weapons=BOW, token=EYES | tremor)
    table = game(mer, Creature("orc", (8, 3)), rules=QUIET, generation=generation)
    gm, ann = table.join("gm", "ann")

    def shoot():
        return die(table, ann, "mer", "orc", weapon="bow")

    def at_the_table():
        return table.send("attack.preview", attacker=uuid_of("mer"), target=uuid_of("orc"), kind="ranged")["attack"]

    # The orc has no vision, so of its sight Foundry says nothing.
    assert shoot() == "2d20dis"
    expect(ann.cards.last).to_contain_text("Mer cannot see Orc")
    before = gm.revision()
    assert (shoot(), gm.revision() - before, at_the_table()["roll"]) == ("2d20dis", 2, "disadvantage")
    light(gm, (8.5, 3.5), 10)
    assert (at_the_table()["roll"], shoot()) == ("normal", "1d20")
    gm.update(uuid_of("orc"), EYES)
    assert shoot() == "2d20adv"
    gm.update_actor("orc", {"system.attributes.senses.ranges.darkvision": 60})
    assert shoot() == "1d20"

    gm.drag("orc", (8, 8))
    assert shoot() == "2d20dis"
    gm.run("canvas.scene = null")
    assert shoot() == "1d20"
    gm.run("canvas.scene = game.scenes.get('crypt')")
    gm.update(SCENE, {"tokenVision": False})
    assert shoot() == "1d20"
    gm.update(SCENE, {"tokenVision": True})
    gm.run("CONFIG.Canvas.detectionModes.basicSight.testVisibility = () => { throw new Error('no sweep') }")
    assert (shoot(), shoot(), gm.run("return standIn.sources.live.size")) == ("1d20", "1d20", 0)
    assert ["no sweep" in error for error in table.errors] == [True]
    table.errors.clear()


def test_darkness_stops_at_a_wall_and_marked_fog_is_not_seen_through(game):
    mer = Creature("mer", (3, 3), "ann", weapons=BOW, token=EYES)
    fog = region((5, 3), flags={"melee-sidecar": {"terrain": ""}})
    table = game(mer, Creature("orc", (8, 3), token=EYES), rules=QUIET, walls=[wall((0, 5), (12, 5))], regions=[fog])
    gm = table.join("gm")
    gm.update(SCENE, {"environment.globalLight.enabled": True})
    light(gm, (8.5, 5.5), 15, negative=True)
    status(gm, "mer", "poisoned")
    gm.attack("mer", "orc", 2, 2, weapon="bow")
    assert [8, 3] in table.state()["terrain"][0]["cells"]
    expect(gm.cards.last).to_contain_text("poisoned")
    expect(gm.cards.last).not_to_contain_text("cannot see")
    gm.update(f"{SCENE}.Region.region0", {"flags.melee-sidecar.terrain": "obscured"})
    gm.attack("mer", "orc", 2, 2, weapon="bow")
    expect(gm.cards.last).to_contain_text("Mer cannot see Orc")


def test_a_walk_is_seen_square_by_square_and_a_crowd_costs_nothing(game):
    crowd = [Creature(f"rat{n}", (n % 12, 7 + n // 20), token=EYES, combatant=None) for n in range(57)]
    guards = [Creature(name, (x, 2), token=EYES) for name, x in (("dim", 3), ("lit", 8))]
    table = game(Creature("mer", (0, 3), "ann"), *guards, *crowd, rules=QUIET)
    gm, ann = table.join("gm", "ann")
    light(gm, (9.5, 3.5), 5)
    gm.dice(2)
    ann.drag("mer", (11, 3))
    table.expect_at(mer=(11, 3))
    assert ([speaker for speaker, _ in table.rolls()], gm.run("return standIn.sources.made")) == (["Lit"], 2)
    assert table.moves("mer") == [("ann", "walk")] * 2
    assert not any("'sees':" in str(message) for message in table.host.broadcasts)

    # Foundry cannot say what a torch will light from a square that its bearer has not reached.
    ann.update(uuid_of("mer"), {"light.dim": 20})
    ann.drag("mer", (0, 3))
    table.expect_at(mer=(0, 3))
    assert table.rolls()[-1][0] == "Dim"


def test_a_name_that_the_map_keeps_is_in_nothing_that_players_read_from_us(game):
    spy = Creature("orc", (4, 3), token={"name": "Orc (spy)", "displayName": 20})
    imp = Creature("quasit", (3, 4), token={"disposition": -2})
    table = game(Creature("mer", (3, 3), "ann"), spy, imp, rules="tactical", foes={"opportunity": "never"})
    gm, ann = table.join("gm", "ann")
    ann.attack("mer", "orc", 15)
    expect(ann.question).to_contain_text("Creature 1")
    assert table.token("orc")["name"] == "Orc (spy) #1"
    ann.take_suggestion()
    ann.activity("mer", "sword", "rollDamage()")
    gm.take_suggestion()
    gm.target("mer")
    gm.click("Shove prone", gm.hud("quasit"))
    gm.target("orc")
    gm.click("Shove prone", gm.hud("mer"))
    expect(gm.page.locator(".ms-number")).to_have_count(2)
    ours = [data for data in table.host.documents.values() if "melee-sidecar" in str(data.get("content"))]
    sent = [message for message in table.host.broadcasts if message.get("recipients") == ["ann"]]
    for read in map(str, (ann.page.locator(OURS).all_text_contents(), ours, sent)):
        assert ("Creature 1" in read, "Orc" in read, "Quasit" in read) == (True, False, False)


def test_only_a_gm_reads_why_a_hiding_attacker_has_advantage(game):
    table = game(Creature("orc", (8, 3), weapons=BOW), Creature("mer", (3, 3), "ann"), rules=QUIET)
    gm, assistant, ann = table.join("gm", "assistant", "ann")
    status(gm, "orc", "hiding")
    assert die(table, gm, "orc", "mer", weapon="bow") == "2d20adv"
    for seat in (gm, assistant, table.open("gm")):
        expect(seat.cards).to_contain_text("Mer cannot see Orc")
    assert "cannot see" not in str([table.messages(), ann.cards.all_text_contents()])


def test_the_log_has_the_die_of_a_public_roll_only(game):
    table = game(Creature("orc", (4, 3)), Creature("mer", (3, 3), "ann"), rules=QUIET)
    gm = table.join("gm")
    gm.attack("orc", "mer", 3)
    gm.run("await game.settings.set('core', 'rollMode', 'gmroll')")
    gm.attack("orc", "mer", 4)
    assert [line for line in table.log() if "d20" in line] == ["Orc rolls 3 on the d20, 8 in all"]


def test_where_nameplates_are_hidden_a_notice_and_a_save_of_our_own_name_nobody(game):
    orc = Creature("orc", (4, 3), token={"displayName": 0})
    pit = region((5, 0), 1, 9, flags={"melee-sidecar": {"terrain": "drop"}})
    table = game(Creature("mer", (3, 3), "ann"), orc, system="D35E", rules={"advance": {}}, regions=[pit])
    gm = table.join("gm")
    attack = table.send("attack.declare", attacker=uuid_of("mer"), target=uuid_of("orc"))["attack"]
    table.send("attack.result", attack=attack["id"], outcome="hit", damage=5)
    gm.dice(1)
    gm.take_suggestion()
    table.expect_at(orc=(5, 3))
    posted = [data for data in table.messages() if not data["whisper"]]
    read = [data["speaker"]["alias"] + data["flavor"] + data["content"] for data in posted]
    assert (table.rolls()[0][0], "melee-sidecar-notice" in str(read), "Orc" in str(read)) == ("Creature", True, False)

    gm.run("await game.combats.get('fight').delete()")
    recap = table.messages()[-1]
    assert ("<br>Foes: " in recap["content"], recap["whisper"]) == (True, ["gm", "assistant"])
