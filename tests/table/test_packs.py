"""Packs that the page has never heard of, and questions that explain themselves."""

from playwright.sync_api import expect

from tests.table.seat import foe, hero, state


def test_the_tutorials_pack_plays_its_roll_and_its_push(fight):
    rules = {"preset": "tactical", "timeout": 0, "shield_bash": {}}
    gm = fight(hero("mer", [3, 3], features=["shield-bash"]), foe("orc", [4, 3], sheet={"str_save": 3}), rules=rules)
    gm.press("Bash")
    gm.page.get_by_role("form", name="Bash").get_by_role("button").click()
    expect(gm.question).to_contain_text("Orc braces against Mer's shield")
    # This roll cannot be declined.
    expect(gm.button("Never")).to_have_count(0)
    for order in ("Always", "When it matters"):
        expect(gm.button(order)).to_be_visible()
    gm.load_dice(0)
    gm.press("Roll Strength +3")
    gm.expect_at("orc", 6, 3)
    expect(gm.button("Bash")).to_have_count(0)


def test_a_sentinel_given_in_play_stops_one_who_disengages(fight):
    gm = fight(foe("orc", [4, 3]), hero("mer", [3, 3]), rules={"opportunity": {}, "timeout": 0})
    gm.press("Disengage")
    gm.hold(gm.cell(4, 3), gm.cell(8, 3))
    expect(gm.page.locator(".caption .note").first).to_contain_text("disengag")
    gm.page.keyboard.press("Escape")
    gm.let_go()

    gm.select("Mer")
    gm.tab("Overrides")
    gm.page.get_by_text("Give or take a feature").click()
    gm.field("Sentinel (2014)").check()
    gm.settled().drag(gm.cell(4, 3), gm.cell(8, 3))
    gm.press("Take the attack", "Hit")
    expect(gm.question).to_have_count(0)
    gm.expect_at("orc", 4, 3)


def test_a_tumble_and_a_defensive_casting_are_rolled(fight):
    gm = fight(hero("mer", [3, 3]), foe("orc", [4, 3]), rules="third-edition")
    # Until it has had a turn, the orc is flat-footed.
    gm.press("Next turn", "Next turn")
    gm.press("Cast defensively")
    gm.fill("Spell level", 3)
    gm.field("Spell level").press("Enter")
    expect(gm.question.locator(".edge")).to_have_text("DC 18")
    gm.press("Roll Concentration", "Tumble")
    gm.drag(gm.cell(3, 3), gm.cell(1, 3))
    gm.field("Total").fill("15")
    gm.press("Use this Tumble roll")
    gm.expect_at("mer", 1, 3)


def test_a_tagged_attack_offers_its_push(fight):
    gm = fight(hero("mer", [3, 3]), foe("orc", [4, 3]), rules="engagement")
    gm.press("Attack Orc")
    gm.question.get_by_text("Special attack").click()
    gm.question.get_by_role("group", name="This attack has").get_by_label("Push").check()
    gm.press("Hit")
    gm.pick(6, 3)
    gm.expect_at("orc", 6, 3)


def test_pointing_shows_where_both_end_what_changes_and_who_is_meant(fight, wire):
    gm = fight(hero("mer", [3, 3]), foe("orc", [4, 3]), terrain=[{"kind": "drop", "cells": [[5, 3]]}])
    why = gm.panel.get_by_text("no ally of Mer")
    expect(why).to_be_hidden()
    gm.panel.get_by_text("Why no bonus?").click()
    expect(why).to_be_visible()

    gm.press("Attack Orc", "Hit")
    gm.question.get_by_role("heading").get_by_text("Orc").hover()
    expect(gm.page.locator(".token.marked")).to_have_attribute("data-token", "orc")
    gm.square(5, 3).hover()
    expect(gm.page.locator("[data-ends='orc 5,3'], [data-ends='mer 4,3']")).to_have_count(2)
    expect(gm.page.locator(".changes")).to_contain_text("over the edge")
    gm.press("When it matters")
    assert state(wire)["tokens"]["mer"]["orders"] == {"advance": "notable"}


def test_a_rider_who_is_thrown_is_drawn_beside_its_mount(fight, wire):
    mounted = hero("mer", [3, 3], mount="nag", dex_mod=1), hero("nag", [3, 3], size="large")
    gm = fight(*mounted, foe("orc", [5, 3], orders={"advance": "never"}))
    shove = wire.send("attack.declare", attacker="orc", target="mer", kind="shove")["attack"]
    wire.send("attack.result", attack=shove["id"], outcome="hit", shove="prone")
    gm.load_dice(0)
    gm.press("Roll Dexterity +1")
    mer = state(wire)["tokens"]["mer"]
    assert (mer["mount"], mer["conditions"]) == (None, ["prone"])
    gm.expect_at("mer", *mer["at"])
    expect(gm.panel).not_to_contain_text("Riding")
