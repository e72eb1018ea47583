"""Attacks, saves and the squares of a question."""

import re

from playwright.sync_api import expect

from tests.table.seat import foe, hero, state

MER = hero("mer", [3, 3], sheet={"ac": 16, "to_hit": 5, "damage": "2d6+3"})
ORC = foe("orc", [4, 3], sheet={"ac": 13, "str_save": 3, "dex_save": 1})


def test_a_roll_is_made_once_judged_by_the_sidecar_and_survives_amending(fight, wire):
    attacks = [{"name": "Kick", "to_hit": 1, "damage": "1d4 bludgeoning"}, {"name": "Bow", "to_hit": 7, "ranged": True}]
    gm = fight(MER | {"sheet": MER["sheet"] | {"attacks": attacks}}, ORC, rules="engagement").lag()
    result, dice = gm.page.locator(".amend summary"), gm.page.locator(".working")
    gm.load_dice(0.36, 0, 0.99, 0, 0, 0)
    gm.press("Attack Orc")
    gm.twice("Roll")
    expect(result).to_contain_text("Mer attacks Orc: hit, 10 damage")
    expect(dice).to_have_text("8 +5 = 13. 10 damage (2d6+3).")
    expect(gm.log).to_contain_text("Mer rolls 8 on the d20, 13 in all against AC 13")
    assert [(one["outcome"], one["damage"]) for one in state(wire)["amendable"]] == [("hit", 10)]

    gm.lag(0).load_dice(0.99, 0.99, 0.99, 0.99, 0.99)
    gm.press("Attack Orc", "Roll")
    expect(dice).to_have_text("20 +5 = 25. 27 damage (2d6+3, dice doubled).")
    expect(result).to_contain_text("critical hit, 27 damage")
    assert state(wire)["amendable"][-1]["critical"]
    for verdict, shown in (("Miss", "Orc: miss20 +5 = 25.Amend"), ("Hit", "Orc: hit, 27 damage")):
        result.click()
        gm.press(verdict)
        expect(result).to_contain_text(shown)
    gm.press("Undo")
    expect(gm.page.locator(".now")).not_to_contain_text("20 +5")

    gm.load_dice(0.9, 0.5, 0.99)
    gm.press("Attack Orc")
    gm.choose("With", "Kick · +1 · 1d4 bludgeoning")
    gm.choose("Advantage", "Disadvantage")
    gm.press("Roll")
    expect(result).to_contain_text("Orc: miss11 (of 19 and 11) +1 = 12.")
    gm.token("orc").click()
    gm.press("Bow")
    gm.choose("Advantage", "Neither")
    gm.fill("d20", 6)
    gm.press("Use it")
    expect(result).to_contain_text("Mer shoots at Orc: hit6 +7 = 13.")


def test_real_dice_are_typed_in_and_survive_a_change_from_elsewhere(fight, wire):
    gm = fight(MER, ORC, hero("gerkin", [5, 3]), rules="swashbuckling")
    gm.press("Attack Orc")
    expect(gm.question.locator(".edge")).to_have_text("advantage")
    gm.field("d20").fill("3")
    gm.page.keyboard.press("Enter")
    expect(gm.field("Second d20")).to_be_focused()
    gm.page.keyboard.type("12")
    gm.field("Damage").fill("26")
    wire.send("scene.update", tokens=[{"id": "orc", "name": "Orc chief"}])
    expect(gm.question).to_contain_text("Mer attacks Orc chief")
    expect(gm.question).to_contain_text("12 (of 3 and 12) +5 = 17 to hit")
    gm.page.keyboard.press("Enter")

    expect(gm.question).to_contain_text("Mer must Advance")
    expect(gm.button(re.compile("Decline|Never"))).to_have_count(0)
    assert gm.squares() == {(5, 2): "Push", (5, 3): "Blocked", (5, 4): "Push"}
    gm.pick(5, 3)
    expect(gm.question.locator(".edge")).to_have_text("DC 13")
    gm.choose("Advantage", "Advantage")
    strength = gm.page.get_by_role("form", name="Strength")
    strength.get_by_label("d20", exact=True).fill("10")
    gm.page.keyboard.press("Enter")
    expect(strength.get_by_label("Second d20")).to_be_focused()
    gm.page.keyboard.type("4\n")
    expect(gm.page.locator(".now > .working")).to_have_text(
        "Strength for Orc chief: 10 (of 10 and 4) +3 = 13 against DC 13."
    )
    assert state(wire)["tokens"]["orc"]["conditions"] == []


def test_a_result_is_amended_and_a_declaration_taken_back(fight, wire):
    gm = fight(MER, ORC)
    gm.press("Attack Orc", "Take it back")
    assert state(wire)["tokens"]["mer"]["focus"] is None

    gm.press("Attack Orc")
    gm.page.mouse.click(*gm.middle(gm.button("Hit")))
    expect(gm.question).to_contain_text("Mer may Advance")
    # The second half of a double click lands on whatever the first has put under the pointer.
    gm.button("Decline").hover()
    gm.page.mouse.down(click_count=2)
    gm.page.mouse.up(click_count=2)
    expect(gm.settled().question).to_contain_text("Mer may Advance")
    gm.page.get_by_text("Mer attacks Orc: hit").click()
    gm.press("Miss")
    expect(gm.question).to_contain_text("Orc may Slip away from Mer")
    gm.pick(5, 4)
    gm.expect_at("orc", 5, 4)
    gm.expect_at("mer", 4, 3)


def test_a_dodger_picks_the_push_and_the_attacker_the_step(fight, wire):
    gm = fight(MER, ORC, terrain=[{"kind": "hazard", "cells": [[5, 3]]}, {"kind": "difficult", "cells": [[5, 4]]}])
    wire.send("token.act", token="orc", action="dodge")
    gm.press("Attack Orc", "Hit", "Advance")
    expect(gm.question).to_contain_text("Orc picks where to give ground")
    assert gm.squares() == {(5, 2): "Go", (5, 3): "Hazard", (5, 4): "Difficult"}
    gm.pick(5, 2)
    assert gm.squares() == {(4, 2): "Step", (4, 3): "Step"}
    gm.pick(4, 2)
    expect(gm.button("Roll Dexterity +1, advantage")).to_be_visible()
    gm.press("Give ground")
    gm.expect_at("mer", 4, 2)


def test_a_shove_a_shot_and_a_kill_from_the_targets_card(fight, wire):
    gm = fight(MER, ORC, foe("wolf", [8, 3]))
    gm.token("orc").click()
    gm.press("Shove")
    expect(gm.question).to_contain_text("Roll a contest")
    gm.press("Knock it prone", "Decline")
    expect(gm.token("orc").locator(".plate.state")).to_have_text("Prone")

    gm.token("wolf").click()
    expect(gm.page.get_by_role("dialog", name="Wolf")).to_contain_text("reach")
    gm.press("Shoot")
    gm.choose("A hit leaves it", "Dead")
    gm.load_dice()
    gm.press("Roll")
    expect(gm.question).to_contain_text("No AC is known for the target. Hit or miss?")
    gm.press("Hit")
    assert state(wire)["tokens"]["wolf"]["conditions"] == ["dead"]


def test_a_halt_under_standing_orders_is_rolled_unasked(fight):
    gm = fight({**MER, "orders": {"advance": "always"}}, {**ORC, "traits": ["shield"], "orders": {"halt": "always"}})
    gm.load_dice(0)
    gm.press("Attack Orc", "Hit")
    gm.expect_at("orc", 5, 3)
    expect(gm.page.locator(".working")).to_have_text("Strength for Orc: 1 +3 = 4 against DC 10.")


def test_the_countdown_runs_and_a_free_save_is_rolled_before_it_ends(fight, sit):
    rules = {"preset": "tactical", "timeout": 600}
    gm = fight(MER, {**ORC, "traits": ["shield"]}, rules=rules, seat=lambda link: sit(link, clock=True))
    gm.press("Attack Orc", "Hit", "Push east")
    gm.load_dice(0.99)
    expect(gm.page.get_by_role("timer")).to_contain_text(" s")
    gm.page.clock.fast_forward(400_000)
    gm.page.wait_for_function("() => parseInt(document.querySelector('.clock').textContent) <= 200")
    expect(gm.question).to_contain_text("Orc may try to Halt Mer")
    gm.page.clock.fast_forward(198_000)
    expect(gm.page.locator(".working")).to_contain_text("20 +3 = 23 against DC 10")
    gm.expect_at("orc", 4, 3)


def test_amending_the_damage_or_the_fate_leaves_the_verdict(fight, wire):
    gm = fight(MER, ORC | {"conditions": ["paralyzed"]}, rules="engagement")
    result = gm.page.locator(".amend summary")
    gm.press("Attack Orc")
    expect(gm.question).to_contain_text("Any hit is a critical hit")
    gm.field("Damage").fill("2.5")
    gm.press("Hit")
    expect(result).to_have_count(0)
    gm.fill("Damage", 9)
    gm.press("Hit")
    result.click()
    gm.press("Half")
    expect(result).to_contain_text("critical hit, 4 damage")
    for damage, shown in (("12", "critical hit, 12 damage"), ("", "critical hitAmend")):
        result.click()
        gm.field("Damage dealt").fill(damage)
        gm.page.keyboard.press("Enter")
        expect(result).to_contain_text(shown)
    result.click()
    gm.choose("It was left", "Dead")
    expect(result).to_contain_text("critical hit, dead")
    assert "dead" in state(wire)["tokens"]["orc"]["conditions"]
