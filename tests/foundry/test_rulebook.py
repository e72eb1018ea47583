"""The rulebooks' own rules: nothing is counted twice, and what the sidecar gives or ends is true in Foundry."""

import pytest
from playwright.sync_api import expect

from tests.foundry.items import MIDI, feat, spell_attack
from tests.foundry.world import Creature, region, uuid_of, wall

BOW = {"bow": {"type": "rwak"}}


def status(seat, name, id, on=True):
    seat.run("await standIn.actor(it[0]).toggleStatusEffect(it[1], { active: it[2] })", [name, id, on])


def last(table, *fields):
    return tuple(table.state()["amendable"][-1][field] for field in fields)


def test_cover_counts_once_whether_from_a_wall_a_status_or_a_module(game):
    creatures = Creature("mer", (1, 3), "ann", weapons=BOW), Creature("orc", (6, 3)), Creature("imp", (1, 8))
    table = game(*creatures, rules="engagement", walls=[wall((6, 0), (6, 6), sight=30)])
    gm = table.join("gm")

    def shoot(target, face):
        gm.attack("mer", target, face, weapon="bow")
        return table.rolls()[-1][1], *last(table, "outcome")

    assert shoot("orc", 9) == ("1d20 + 5 + -2[Cover]", "miss")
    for name in ("orc", "imp"):
        status(gm, name, "coverHalf")
        assert [shoot(name, 9), shoot(name, 10)] == [("1d20 + 5", "miss"), ("1d20 + 5", "hit")]
    expect(gm.cards.last).to_contain_text("Cover: dnd5e applies its own.")
    assert table.token("imp")["sheet"]["ac"] == 13

    gm.run("await standIn.actor('mer').createEmbeddedDocuments('Item', [it])", feat("Sharpshooter"))
    assert shoot("imp", 8) == ("1d20 + 5 + 2[Cover]", "hit")

    gm.run("game.modules.set('simplecover5e', { active: true })")
    gm.update_actor("mer", {"flags.melee-sidecar.traits.sharpshooter": False})
    status(gm, "orc", "coverHalf", False)
    assert shoot("orc", 9) == ("1d20 + 5", "hit")
    expect(gm.cards.last).to_contain_text("Cover: Simple Cover 5e applies its own.")


def test_automated_conditions_gets_only_what_it_cannot_know(game):
    creatures = Creature("mer", (3, 3), "ann"), Creature("orc", (4, 3))
    table = game(*creatures, rules={"opportunity": {}}, modules=["automated-conditions-5e"])
    gm = table.join("gm")

    def attack():
        gm.attack("mer", "orc", 2, 2)
        return table.rolls()[-1][1].split()[0]

    status(gm, "orc", "prone")
    assert attack() == "2d20adv"
    table.send("token.act", token=uuid_of("orc"), action="dodge")
    assert attack() == "1d20"
    table.send("token.act", token=uuid_of("mer"), action="reckless")
    assert attack() == "1d20"
    status(gm, "orc", "prone", False)
    assert attack() == "1d20"


@pytest.mark.parametrize("modules", [[], MIDI])
def test_any_hit_on_the_unconscious_is_critical_with_its_dice_doubled(game, modules):
    table = game(Creature("mer", (3, 3), "ann"), Creature("orc", (4, 3)), rules={"opportunity": {}}, modules=modules)
    gm = table.join("gm")
    status(gm, "orc", "unconscious")
    gm.target("orc")

    def attack(*faces):
        gm.dice(*faces)
        for call in ["use()"] if modules else ["rollAttack({}, { configure: false })", "rollDamage()"]:
            gm.activity("mer", "sword", call)

    attack(2, 2)
    assert last(table, "outcome") == ("miss",)
    attack(2, 10, 4, 5)
    table.until(lambda: last(table, "outcome", "critical", "damage"), ("hit", True, 12))
    gm.run("await game.combats.get('fight').delete()")
    gm.activity("mer", "sword", "rollDamage()")
    assert table.rolls()[-1] == ("Mer", "1d8 + 3")


@pytest.mark.parametrize("modules", [[], MIDI])
def test_a_spiritual_weapon_has_advantage_for_conditions_and_is_no_attack_of_its_casters(game, modules):
    cleric = Creature("mer", (3, 3), "ann", items={"weapon": spell_attack("Spiritual Weapon", "msak", 60)})
    table = game(cleric, Creature("orc", (9, 3)), Creature("imp", (4, 3)), rules="tactical", modules=modules)
    gm, ann = table.join("gm", "ann")
    status(gm, "orc", "stunned")
    ann.target("orc")
    ann.dice(15, 15, 4)
    ann.activity("mer", "weapon", "use()" if modules else "rollAttack({}, { configure: false })")
    expect(gm.cards).to_contain_text("Orc is stunned")
    assert (table.rolls(), table.state()["amendable"]) == ([("Mer", "2d20adv + 5")], [])


def test_a_grapple_drags_outlasts_a_reload_and_is_escaped_by_a_contest(game):
    creatures = Creature("orc", (4, 3)), Creature("mer", (3, 3), "ann")
    table = game(*creatures, rules={"opportunity": {}}, settings={"dnd5e.rulesVersion": "legacy"})
    gm, ann = table.join("gm", "ann")
    held = {"grappled": [uuid_of("orc")]}
    gm.target("mer")
    gm.dice(15, 2)
    gm.click("Grapple", gm.hud("orc"))
    table.until(lambda: (table.statuses("mer"), table.token("mer")["sources"]), (["grappled"], held))
    gm.drag("orc", (7, 3))
    table.expect_at(orc=(7, 3), mer=(6, 3))

    gm.page.close()
    gm = table.join("gm")
    gm.turn_to("mer")
    assert table.token("mer")["sources"] == held
    gm.dice(5)
    ann.click("Break free", ann.hud("mer"))
    gm.take_suggestion()
    ann.dice(6)
    ann.take_suggestion()
    table.until(lambda: table.statuses("mer"), [])

    gm.click("House rules on")
    gm.press_button(gm.panel.get_by_role("button", name="Undo:"))
    table.until(lambda: (table.statuses("mer"), table.token("mer")["sources"]), (["grappled"], held))
    gm.press_button(gm.panel.get_by_role("button", name="Redo:"))
    table.until(lambda: table.statuses("mer"), [])

    # One that an attack's own effect brought is given its source by hand, and ends with the rest of the effect left.
    effect = {"statuses": ["grappled", "poisoned"], "origin": "Item.bite"}
    gm.run("await standIn.actor('mer').createEmbeddedDocuments('ActiveEffect', [it])", effect)
    gm.click("Orders and overrides…", gm.hud("mer"))
    gm.window.get_by_label("Grappled by", exact=True).select_option(label="Orc")
    gm.click("Let go", gm.hud("orc"))
    table.until(lambda: (table.statuses("mer"), table.token("mer")["conditions"]), (["poisoned"], ["poisoned"]))


def test_conditions_with_no_status_stand_until_they_end(game):
    grasp = spell_attack("Shocking Grasp", "msak", 5, level=0)
    wizard = Creature("viol", (3, 3), "ann", items={"grasp": grasp})
    creatures = wizard, Creature("orc", (4, 3)), Creature("imp", (2, 3), combatant=None), Creature("rat", (9, 9))
    table = game(*creatures, rules={"opportunity": {}}, settings={"dnd5e.rulesVersion": "legacy"})
    gm, ann = table.join("gm", "ann")

    def conditions():
        return [table.token(name)["conditions"] for name in ("viol", "orc", "imp")]

    status(gm, "viol", "hiding")
    for name in ("orc", "imp"):
        ann.attack("viol", name, 15, 15, weapon="grasp")
    assert [formula for _, formula in table.rolls()] == ["2d20adv + 5", "1d20 + 5"]
    ann.drag("viol", (3, 0))
    table.expect_at(viol=(3, 0))
    assert (conditions(), table.statuses("viol"), len(table.rolls())) == ([[], *[["no_reactions"]] * 2], [], 2)

    # The orc's turn is clicked past before it can be reported.
    status(gm, "orc", "surprised")
    gm.next_turn(2)
    table.until(lambda: (conditions()[1], table.statuses("orc")), ([], []))

    status(gm, "viol", "prone")
    gm.turn_to("viol")
    ann.click("Stand up", ann.hud("viol"))
    gm.click("Orders and overrides…", gm.hud("imp"))
    gm.window.get_by_text("In this fight").click()
    gm.window.get_by_label("No reactions").uncheck()
    table.until(lambda: (conditions(), table.statuses("viol")), ([[], [], []], []))


def test_a_rider_is_thrown_and_an_undo_seats_her_again(game):
    saddle = {"flags": {"melee-sidecar": {"saddle": {"mount": uuid_of("horse"), "x": 0, "y": 0}}}}
    horse = Creature("horse", (3, 3), "ann", size="lg", combatant=None)
    creatures = Creature("mer", (3, 3), "ann", token=saddle), horse, Creature("orc", (2, 3))
    table = game(*creatures, rules={"advance": {}}, foes={"advance": "never"})
    _, ann = table.join("gm", "ann")

    def seated():
        return table.host.documents[uuid_of("mer")]["flags"]["melee-sidecar"]["saddle"] is not None

    shove = table.send("attack.declare", attacker=uuid_of("orc"), target=uuid_of("horse"), kind="shove")["attack"]
    table.send("attack.result", attack=shove["id"], outcome="hit")
    ann.dice(1)
    ann.take_suggestion()
    table.until(lambda: (seated(), table.token("mer")["mount"], table.statuses("mer")), (False, None, ["prone"]))
    landing = tuple(table.token("mer")["at"])
    assert landing != (4, 3)
    table.expect_at(horse=(4, 3), mer=landing)
    table.send("gm.undo")
    table.expect_at(horse=(3, 3), mer=(3, 3))
    assert (seated(), table.token("mer")["mount"], table.statuses("mer")) == (True, uuid_of("horse"), [])


def test_sight_is_read_from_walls_regions_and_ranges_and_the_edition_from_dnd5e(game):
    walls = [
        wall((0, 1), (1, 1), move=0),
        wall((0, 2), (1, 2), move=0, sight=10),
        wall((0, 3), (1, 3), door=1, sight=0),
        wall((0, 4), (1, 4), move=0, sight=30),
    ]
    mud = {"behaviors": [{"type": "dnd5e.difficultTerrain", "system": {}}], "hidden": True}
    regions = [region((9, 9), flags={"melee-sidecar": {"terrain": "obscured"}}), region((8, 8), **mud)]
    creatures = (
        Creature("mer", (3, 3), "ann"),
        Creature("orc", (8, 3)),
        Creature("imp", (12, 3), token={"hidden": True}),
    )
    table = game(*creatures, walls=walls, regions=regions, generation=14)
    gm, ann = table.join("gm", "ann")
    state = table.state()
    sorts = [sorted(each.keys() & {"curtain", "terrain", "low"}) for each in state["walls"]]
    assert sorts == [["curtain"], ["curtain", "terrain"], ["low"]]
    assert [patch["kind"] for patch in state["terrain"]] == ["obscured"]

    assert (state["preset"], state["rules"]["conditions"]) == ("tactical", {"edition": "2024"})
    table.send("gm.override", op="rules", rules={"preset": "engagement"})
    table.until(lambda: table.state()["rules"].get("conditions"), {"edition": "2024"})
    expect(gm.menu("settings").get_by_label("Preset")).to_have_value("engagement")
    expect(gm.window.get_by_label("Edition")).to_have_count(0)
    gm.click("Save", gm.window)

    def is_known():
        return uuid_of("orc") in table.send("state.get", **{"as": "ann"})["state"]["tokens"]

    status(gm, "orc", "invisible")
    ann.update_actor("mer", {"system.attributes.senses": {"ranges": {"blindsight": 3}, "units": "m"}})
    assert (table.token("mer")["senses"], is_known()) == ({"blindsight": 10}, False)
    ann.drag("mer", (6, 3))
    table.until(is_known)

    # The tracker stops at a hidden creature, of whose turn a player is told nothing.
    gm.next_turn()
    gm.turn_to("imp")
    assert "imp" not in str(table.send("state.get", **{"as": "ann"})).lower()


def test_a_declined_advance_is_reopened_and_harmless_statuses_ask_nothing(game):
    mer = Creature("mer", (3, 3), "ann", actor={"flags": {"melee-sidecar": {"orders": {"advance": "never"}}}})
    table = game(mer, Creature("orc", (4, 3)), rules="tactical", foes=None)
    gm, ann = table.join("gm", "ann")
    ann.attack("mer", "orc", 15)
    ann.press_button(ann.panel.locator(".reopen"))
    expect(ann.question).to_contain_text("Mer may Advance")

    effect = {"statuses": ["concentrating", "bloodied", "heavilyEncumbered", "reaction", "deaf"]}
    gm.run("await standIn.actor('mer').createEmbeddedDocuments('ActiveEffect', [it])", effect)
    gm.dice(2)
    ann.drag("mer", (0, 3))
    table.until(lambda: table.rolls()[-1], ("Orc", "1d20 + 5"))


def test_midi_rolls_for_each_target_reads_an_offers_target_and_drags_its_own_victim(game):
    wary = {"flags": {"midi-qol": {"grants": {"disadvantage": True}}}}
    creatures = Creature("mer", (3, 3), "ann"), Creature("orc", (4, 3), actor=wary), Creature("imp", (3, 4))
    settings = {"midi-qol.ConfigSettings": {"attackPerTarget": True}}
    table = game(*creatures, rules={"opportunity": {}}, generation=14, modules=MIDI, settings=settings)
    gm = table.join("gm")
    table.send("gm.override", op="modifier", token=uuid_of("mer"), bonus=1, label="Bless", until="removed")
    gm.target("imp", "orc")
    gm.dice(2, 2, 2)
    gm.use("mer", "sword")
    table.until(table.rolls, [("Mer", "1d20 + 5 + 1[GM]"), ("Mer", "2d20dis + 5 + 1[GM]")])
    assert [line for line in table.log() if "misses" in line] == ["Mer misses Imp", "Mer misses Orc"]

    gm.run("await game.settings.set('midi-qol', 'ConfigSettings', {})")
    gm.target("imp")
    table.send("gm.override", op="opportunity", token=uuid_of("mer"), target=uuid_of("orc"))
    gm.dice(2, 2)
    gm.use("mer", "sword")
    table.until(lambda: table.rolls()[2:], [("Mer", "2d20dis + 5 + 1[GM]")])

    table.send("token.act", token=uuid_of("mer"), action="disengage")
    gm.update_actor("mer", {"flags.midi-qol.grappling": uuid_of("imp")})
    gm.drag("mer", (1, 3))
    table.expect_at(mer=(1, 3), imp=(1, 4))


def test_d35e_prone_and_shooting_into_melee_count_once(game):
    archer = Creature("gerkin", (9, 3), "bob", weapons=BOW)
    table = game(Creature("mer", (3, 3), "ann"), Creature("orc", (4, 3)), archer, system="D35E")
    gm = table.join("gm")
    gm.next_turn(3)
    gm.target("orc")

    def attack(name, weapon, face, ticked=None):
        gm.dice(face, 1, face, 1)
        gm.run(
            "await (await standIn.actor(it[0]).items.get(it[1]).use(it[2])).roll", [name, weapon, {"ticked": ticked}]
        )
        return table.rolls()[-1][1].split("; ")[-1].split(" (")[0], *last(table, "outcome")

    assert attack("gerkin", "bow", 17) == ("1d20 + 1 + -4", "miss")
    assert attack("gerkin", "bow", 18, ["@closeQuartersShot"]) == ("1d20 + 1 + -4", "hit")
    gm.run("await standIn.actor('gerkin').createEmbeddedDocuments('Item', [it])", feat("Precise Shot"))
    assert attack("gerkin", "bow", 14) == ("1d20 + 1", "hit")

    gm.update_actor("mer", {"system.attributes.conditions.prone": True})
    assert attack("mer", "sword", 18) == attack("mer", "sword", 18, []) == ("1d20 + 1 + -4", "hit")
    # The defence dialog takes 4 off the armour class of one who is prone, also while it stands up.
    gm.dice(5, 1)
    gm.update_actor("mer", {"system.attributes.conditions.prone": False})
    table.until(lambda: (table.rolls()[-1], table.token("mer")["conditions"]), (("Orc", "1d20 + 6 ()"), []))
    assert last(table, "attacker", "outcome") == (uuid_of("orc"), "hit")
