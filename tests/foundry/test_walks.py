"""Drags: which are walks, where they stop, and the attacks that they provoke."""

import pytest
from playwright.sync_api import expect

from tests.foundry.world import Creature, region, uuid_of, wall

OPPORTUNITY = {"opportunity": {}}
ASK = {"opportunity": "ask"}


@pytest.mark.parametrize("generation", [13, 14])
def test_the_paladin_pays_for_his_swing(game, generation):
    creatures = (
        Creature("rogue", (8, 4), "bob", weapons={"crossbow": {"type": "rwak"}}),
        Creature("hobgoblin", (5, 2)),
        Creature("paladin", (4, 3), "ann"),
        Creature("orc", (1, 4)),
    )
    table = game(*creatures, system="D35E", generation=generation, far=generation > 13, rules="third-edition")
    gm, ann, bob = table.join("gm", "ann", "bob")
    for name in ("hobgoblin", "paladin", "orc"):
        gm.next_turn()
        table.until(lambda: table.state()["turn"]["token"], uuid_of(name))

    gm.drag("orc", (7, 4))
    table.expect_at(orc=(3, 4))
    expect(ann.question).to_contain_text("This would provoke Hobgoblin.")
    expect(bob.panel).to_contain_text("Waiting on Paladin: Attack of opportunity.")
    ann.dice(12, 2)
    gm.dice(8, 1)
    ann.click("Take the attack")

    table.expect_at(orc=(7, 4))
    # D35E posts a card only after the result, so a player's may be overtaken. The results below are in order.
    table.until(lambda: dict(table.rolls()), {"Paladin": "1d20 + 6 ()", "Hobgoblin": "1d20 + 6 + 2 (Flanking)"})
    table.until(
        lambda: [(each["outcome"], each["damage"]) for each in table.state()["amendable"]], [("hit", 5), ("hit", 4)]
    )
    assert table.moves("orc") == [("gm", "walk")] * 2
    assert not table.token("paladin")["reaction"]


def test_a_player_walks_their_own_token_and_only_a_walk_provokes(game):
    table = game(Creature("mer", (3, 3), "ann"), Creature("orc", (4, 3)), rules=OPPORTUNITY, foes=ASK)
    gm, ann = table.join("gm", "ann")
    for method, action in (("paste", "walk"), ("undo", "walk"), ("dragging", "blink"), ("api", "walk")):
        for square in (0, 3), (3, 3):
            ann.drag("mer", square, method=method, action=action)
            table.expect_at(mer=square)
    ann.page.keyboard.down("Control")
    ann.page.keyboard.down("Shift")
    ann.page.keyboard.down("b")
    ann.page.keyboard.up("Shift")
    ann.page.keyboard.up("Control")
    ann.drag("mer", (0, 3))
    table.expect_at(mer=(0, 3))
    ann.page.keyboard.up("b")
    assert not [line for line in table.log() if "opportunity" in line]

    before = len(table.moves("mer"))
    ann.drag("mer", (3, 3), (3, 2), (7, 2))
    table.expect_at(mer=(5, 2))
    ann.drag("mer", (5, 1))
    expect(ann.panel).to_contain_text("Mer's move waits for Orc.")
    gm.click("Decline")
    table.expect_at(mer=(7, 2))
    assert table.moves("mer")[before:] == [("ann", "walk")] * 2

    gm.drag("orc", (6, 2))
    table.expect_at(orc=(6, 2))
    gm.page.keyboard.down("g")
    gm.drag("orc", (3, 2))
    expect(ann.question).to_have_attribute("data-kind", "opportunity")
    ann.attack("mer", None, 2)
    table.expect_at(orc=(3, 2))
    assert table.state()["amendable"][0]["target"] == uuid_of("orc")
    assert not table.token("mer")["reaction"]


@pytest.mark.parametrize("generation", [13, 14])
def test_arrow_keys_pressed_ahead_are_walked_in_order_until_one_provokes(game, generation):
    right, down = (1, 0), (0, 1)
    creatures = Creature("mer", (0, 0), "ann"), Creature("orc", (3, 3))
    table = game(*creatures, rules=OPPORTUNITY, foes=ASK, generation=generation, walls=[wall((2, 0), (2, 1))])
    gm, ann = table.join("gm", "ann")
    # The second runs into the wall, and the last two are more than are kept.
    ann.press("mer", right, right, down, right, down, down)
    table.expect_at(mer=(2, 1))
    assert table.moves("mer") == [("ann", "walk")] * 3

    ann.press("mer", down, (-1, 0), down, down)
    gm.click("Decline")
    table.expect_at(mer=(1, 2))
    ann.press("mer", (-1, 0))
    table.expect_at(mer=(0, 2))
    assert len(table.moves("mer")) == 6


def test_a_held_move_is_cancelled_or_the_gm_goes_on_now(game):
    pack = {"initiative": 20, "group": "pack"}
    goblins = Creature("snik", (3, 2), combatant=pack), Creature("snak", (0, 6), combatant=pack)
    table = game(*goblins, Creature("mer", (4, 3), "ann"), rules=OPPORTUNITY)
    gm = table.join("gm")
    gm.drag("snik", (0, 2))
    expect(gm.question).to_contain_text("Snik provokes")
    gm.drag("snak", (5, 6))
    gm.click("Cancel")
    expect(gm.panel).not_to_contain_text("Snak's move waits")
    expect(gm.question).to_contain_text("Snik provokes")

    # Keys hammered at a token that is waiting do not pile up.
    gm.press("snak", (1, 0), (1, 0), (1, 0))
    gm.click("Go on now")
    table.expect_at(snik=(0, 2), snak=(1, 6))
    expect(gm.question).to_have_count(0)
    assert len(table.moves("snak")) == 1
    assert table.token("mer")["reaction"]


def test_an_offered_attack_uses_the_last_weapon_that_reaches(game):
    weapons = {"bite": {}, "tentacle": {"reach": 10}, "tail": {"reach": 10}}
    table = game(
        Creature("mer", (3, 3), "ann"), Creature("otyugh", (4, 3), size="lg", weapons=weapons), rules=OPPORTUNITY
    )
    gm = table.join("gm")
    gm.attack("otyugh", "mer", weapon="bite")
    gm.target()
    gm.drag("mer", (2, 3), method="paste")
    table.expect_at(mer=(2, 3))
    gm.dice(15, 6)
    gm.drag("mer", (0, 3))
    table.expect_at(mer=(0, 3))
    assert [message["flavor"] for message in table.messages()] == [
        "Bite - Attack",
        "Tentacle - Attack",
        "Tentacle - Damage",
    ]
    assert table.state()["amendable"][0]["damage"] == 9

    gm.update_actor("mer", {"system.attributes.hp.value": 0})
    table.expect_at(mer=(2, 3))

    gm.update_actor("mer", {"system.attributes.hp.value": 9})
    gm.attack("otyugh", "mer", weapon="tail")
    gm.next_turn()
    table.until(lambda: table.state()["turn"]["token"], uuid_of("otyugh"))
    gm.next_turn()
    gm.drag("mer", (0, 3))
    table.expect_at(mer=(0, 3))
    assert table.messages()[-2]["flavor"] == "Tail - Attack"

    gm.drag("mer", (3, 3), method="paste")
    gm.next_turn()
    table.until(lambda: table.token("otyugh")["reaction"])
    gm.next_turn()
    gm.drag("mer", (0, 3))
    table.expect_at(mer=(0, 3))
    assert table.messages()[-2]["flavor"] == "Bite - Attack"


def test_goblins_dragged_together_share_a_turn_and_each_wait_for_the_player(game):
    pack = {"initiative": 20, "group": "pack"}
    creatures = (
        Creature("snik", (3, 2), combatant=pack),
        Creature("snak", (3, 4), combatant=pack),
        Creature("mer", (4, 3), "ann"),
    )
    table = game(*creatures, rules={"preset": "tactical", "opportunity": {"chain": False}})
    gm, ann = table.join("gm", "ann")
    assert table.state()["turn"]["with"] == [uuid_of("snak")]
    with table.deed():
        gm.drag("snik", (0, 2))
        gm.drag("snak", (0, 4))
    expect(gm.panel).to_contain_text("Snak's move waits for Mer.")
    expect(ann.question).to_contain_text("Snik provokes")
    ann.dice(15)
    ann.click("Take the attack")
    expect(ann.question).to_have_attribute("data-kind", "advance")
    table.settle()
    assert table.moves("snak") == []
    ann.click("Decline")
    table.expect_at(snik=(0, 2), snak=(0, 4))

    gm.click("Disengage", gm.hud("snik"))
    gm.next_turn()
    gm.update_actor("snak", {"system.attributes.movement.walk": 25})
    table.until(lambda: table.token("snak")["speed"], 25)
    assert table.token("snik")["stances"] == ["disengage"]


@pytest.mark.parametrize("generation", [13, 14])
def test_a_region_can_pause_and_stop_a_walk(game, generation):
    traps = [region(at, behaviors=[{"type": "trap", "system": {}}]) for at in ((2, 0), (5, 0))]
    creatures = Creature("mer", (0, 0), "ann"), Creature("orc", (1, 1))
    table = game(*creatures, rules=OPPORTUNITY, foes=ASK, generation=generation, regions=traps)
    gm = table.join("gm")
    gm.drag("mer", (7, 0))
    gm.page.wait_for_function("standIn.token('mer').movement.state === 'paused'")
    assert table.at("mer") == (1.51, 0)
    gm.run("standIn.token('mer').resume()")
    # It provokes from the square, and not from the region's edge.
    table.expect_at(mer=(2, 0))
    gm.click("Decline")
    gm.page.wait_for_function("standIn.token('mer').history.length === 3")
    gm.run("standIn.token('mer').stopMovement()")
    table.until(lambda: (table.at("mer"), table.token("mer")["at"]), ((4.51, 0), [5, 0]))
    assert len(table.moves("mer")) == 3


def test_in_third_edition_a_lone_square_is_the_five_foot_step_unless_more_walking_follows(game):
    creatures = Creature("orc", (4, 3)), Creature("mer", (3, 3), "ann")
    table = game(*creatures, system="D35E", rules={"system": "3.5", "opportunity": {}}, foes=ASK)
    gm = table.join("gm")
    table.until(lambda: table.state()["turn"]["token"], uuid_of("orc"))
    # The new turn is reported before the walk, however soon that follows.
    with table.deed():
        gm.next_turn()
        gm.drag("mer", (2, 3))
    table.expect_at(mer=(2, 3))
    expect(gm.panel).to_contain_text("Mer takes a 5-foot step.")
    assert table.send("state.get")["waiting"] is None

    gm.drag("mer", (0, 3))
    expect(gm.question).to_contain_text("Mer provokes")
    table.expect_at(mer=(3, 3))
    gm.click("Decline")
    table.expect_at(mer=(0, 3))
    assert [action for _, action in table.moves("mer")] == ["walk", "meleeSidecarForced", "walk"]


def test_a_drag_out_of_turn_may_have_been_a_walk(game):
    table = game(Creature("orc", (4, 3)), Creature("mer", (3, 3), "ann"), rules={"opportunity": {}})
    gm, ann = table.join("gm", "ann")
    gm.run("await standIn.actor('mer').toggleStatusEffect('prone', { active: true })")
    ann.drag("mer", (3, 4))
    expect(gm.asides).to_be_empty()
    ann.drag("mer", (0, 4))
    table.expect_at(mer=(0, 4))
    expect(ann.asides).to_be_empty()
    gm.dice(2, 2)
    gm.click("That was a walk")
    table.until(table.rolls, [("Orc", "2d20adv + 5")])
    table.expect_at(mer=(0, 4))
