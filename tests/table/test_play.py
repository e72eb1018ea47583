"""Play on a slow line, with double clicks and second thoughts."""

from playwright.sync_api import expect

from tests.table.seat import foe, hero, state


def test_what_is_shown_is_where_things_stand_and_slips_can_be_taken_back(fight, wire):
    gm = fight(
        hero("mer", [3, 3], initiative=9, sheet={"to_hit": 5}),
        foe("orc", [4, 3], initiative=6, sheet={"ac": 13, "str_save": 3}),
        foe("wolf", [8, 6], initiative=3),
        foe("rat", [8, 1], initiative=1),
        rules={"preset": "tactical", "timeout": 600},
        terrain=[{"kind": "drop", "cells": [[6, 2], [6, 3], [6, 4], [8, 5]]}],
    ).lag()
    acting = gm.page.locator(".turns [aria-current=true] .name")

    gm.drag(gm.cell(3, 3), gm.cell(0, 3))
    expect(gm.question).to_contain_text("Orc may strike Mer")
    expect(gm.button("Attack Orc")).to_be_visible()
    gm.token("orc").click()
    card = gm.page.get_by_role("dialog", name="Orc")
    expect(card).to_contain_text("for Mer")
    expect(card.locator(".caution")).to_have_text(
        ["Play is waiting on Orc. Going on settles that first, which may move creatures."]
    )
    gm.hold(gm.cell(3, 3), gm.cell(3, 2))
    expect(gm.page.locator(".caption strong")).to_have_text("5 ft")
    gm.page.keyboard.press("Escape")
    gm.let_go()
    gm.twice("Take the attack")
    gm.lag(0).press("Stop everything here")
    assert state(wire)["tokens"]["orc"]["reaction"]
    gm.press("Attack Orc", "Hit", "Push east")
    expect(gm.question).to_contain_text("Costs the reaction")
    gm.press("Only if free")
    gm.expect_at("orc", 5, 3)

    wire.send("token.act", token="orc", action="orders", orders={"halt": None})
    gm.load_dice(0)
    gm.press("Attack Orc", "Hit", "Push east, over the edge", "Time out now")
    expect(gm.log).to_contain_text("Orc fails to Halt: Strength save 4")
    expect(gm.messages).to_contain_text("Orc goes over a drop")
    gm.page.get_by_text("Mer attacks Orc: hit").click()
    gm.press("Miss")
    gm.expect_at("orc", 5, 3)
    expect(gm.messages).to_be_empty()
    expect(gm.page.locator(".working")).to_have_count(0)

    gm.press("Next turn")
    expect(acting).to_have_text("Orc")
    gm.lag(0).choose("Add a condition", "Dead")
    expect(gm.log).to_contain_text("Orc is dead")
    gm.press("Undo")
    assert state(wire)["tokens"]["orc"]["conditions"] == []
    wire.send("gm.edit", remove=["orc"])
    expect(acting).to_have_count(0)
    gm.press("Next turn")
    expect(acting).to_have_text("Wolf")

    gm.lag().drag(gm.cell(8, 6), gm.cell(8, 4))
    expect(gm.page.locator(".caption, .toast")).to_contain_text(["Goes over a drop"])


def test_a_drag_on_the_ranks_board_promises_only_a_guard_that_can_be_had(fight, wire):
    gm = fight(hero("mer"), hero("gerkin"), foe("orc"), foe("wolf"), rules="theatre")
    advice = gm.page.locator(".advice")
    gm.hold(gm.middle(gm.token("orc")), gm.middle(gm.token("wolf")))
    expect(gm.page.locator(".held")).to_be_visible()
    expect(advice).to_contain_text("Drag a creature")
    gm.let_go()
    expect(gm.field("Guards")).to_have_count(0)
    gm.drag(gm.middle(gm.token("mer")), gm.middle(gm.token("gerkin")))
    expect(gm.token("gerkin")).to_contain_text("Guarded by Mer")
    gm.choose("Add a condition", "Unconscious")
    expect(gm.token("gerkin")).not_to_contain_text("Guarded")
    expect(gm.messages).to_be_empty()
