"""Overrides, undo and standing orders."""

import re

from playwright.sync_api import expect

from tests.table.seat import foe, hero, state

PAIR = hero("mer", [3, 3]), foe("orc", [4, 3])


def test_an_override_shows_in_the_reasons_and_undo_takes_it_back(fight, wire):
    gm = fight(*PAIR)
    gm.tab("Overrides")
    gm.fill("Bonus", 3)
    gm.fill("Reason", "High ground")
    gm.choose("Lasts", "Until removed")
    gm.press("Add modifier")
    gm.token("orc").hover()
    card = gm.page.get_by_role("tooltip", name="Orc")
    expect(card.locator(".edge")).to_have_text("+3")
    expect(card).to_contain_text("High ground")
    expect(gm.log).to_contain_text("High ground")

    gm.press("Undo")
    gm.token("orc").hover()
    expect(card.locator(".edge")).to_have_text("+0")
    assert state(wire)["overrides"] == []


def test_each_ruling_on_a_creature(fight, wire):
    gm = fight(*PAIR)
    gm.tab("Overrides")
    gm.page.get_by_role("form", name="Set its focus").get_by_label("Enemy").select_option("orc")
    gm.press("Set its focus", "Spend its reaction")
    gm.choose("Exempt it from", "Advance and Slip")
    gm.press("Exempt")
    expect(gm.field("Exempt it from")).not_to_contain_text("Advance and Slip")
    gm.page.get_by_text("Correct a figure").click()
    gm.fill("Reach, ft", 10)
    gm.press("Make the correction")
    now = state(wire)
    assert [now["tokens"]["mer"][field] for field in ("focus", "reaction", "reach")] == ["orc", False, 10]
    assert [one.get("rule") or one["set"] for one in now["overrides"]] == ["advance", {"reach": 10}]

    gm.button(re.compile("^Remove: ")).last.click()
    wire.send("token.act", token="mer", action="orders", orders={"opportunity": "never"})
    gm.press("Refund its reaction", "Grant an attack")
    expect(gm.question).to_contain_text("Mer may strike Orc")
    gm.press("Cancel it")
    expect(gm.question).to_have_count(0)
    assert [state(wire)["tokens"]["mer"][field] for field in ("reaction", "reach")] == [True, 5]


def test_a_pinned_figure_covers_only_itself_and_never_becomes_the_real_one(fight, wire):
    gm = fight(hero("mer", [3, 3], sheet={"ac": 13, "to_hit": 4}))
    gm.tab("Overrides")
    gm.page.get_by_text("Correct a figure").click()
    gm.fill("AC", 20)
    gm.press("Make the correction", "Set up", "Edit Mer")
    gm.fill("Attack bonus", 6)
    mer = state(wire)["tokens"]["mer"]
    assert (mer["sheet"], mer["unpinned"]["sheet"]) == ({"ac": 20, "to_hit": 6}, {"ac": 13, "to_hit": 6})
    gm.press("Play")
    gm.tab("Overrides")
    gm.press("Remove: Mer is corrected: AC 20")
    assert state(wire)["tokens"]["mer"]["sheet"] == {"ac": 13, "to_hit": 6}


def test_a_refused_change_says_why_and_its_control_goes_back(fight):
    gm = fight(hero("mer", [1, 3]), foe("orc", [6, 3]))
    gm.tab("Overrides")
    gm.page.get_by_role("form", name="Set its focus").get_by_label("Enemy").select_option("orc")
    gm.press("Set its focus")
    expect(gm.messages).to_contain_text("Mer")
    gm.press("Set up", "Edit Mer")
    gm.fill("Reach, ft", 900)
    expect(gm.page.locator(".toast.warning")).to_have_count(2)
    expect(gm.field("Reach, ft")).to_have_value("5")
    gm.fill("Reach, ft", 30)
    expect(gm.messages).not_to_contain_text("Mer")


def test_ruling_on_a_halt_pausing_and_ending(fight, wire):
    gm = fight(*PAIR, rules={"preset": "tactical", "timeout": 600})
    gm.press("Attack Orc", "Hit", "Push east")
    gm.fill("DC", 17)
    gm.press("Set DC")
    expect(gm.question.locator(".edge")).to_have_text("DC 17")
    gm.press("It succeeds")
    gm.expect_at("orc", 4, 3)
    gm.press("Attack Orc", "Miss", "Time out now", "Pause")
    expect(gm.question).to_have_count(0)
    gm.drag(gm.cell(3, 3), gm.cell(0, 3))
    gm.expect_at("mer", 0, 3)
    gm.press("Resume")
    gm.tab("Overrides")
    gm.press("End the fight")
    expect(gm.page.get_by_text("This fight has ended.")).to_contain_text("Undo brings them back")
    expect(gm.button("Play on")).to_be_in_viewport()
    gm.press("Undo")
    assert state(wire)["status"] == "running"


def test_standing_orders_for_a_side_and_from_the_question(fight, wire):
    gm = fight(*PAIR)
    gm.tab("Orders")
    gm.choose("Halt for side Foes", "Never")
    gm.choose("Slip for Mer", "Never")
    gm.tab("Creature")
    gm.press("Attack Orc", "Hit", "Always")
    gm.expect_at("orc", 5, 3)
    gm.press("Attack Orc", "Hit")
    gm.expect_at("orc", 6, 3)
    now = state(wire)
    assert now["side_orders"] == {"foes": {"halt": "never"}}
    assert now["tokens"]["mer"]["orders"] == {"advance": "always", "slip": "never"}


def test_beside_foundry_answers_and_overrides_reach_it_and_the_board_is_left_to_it(fight, wire):
    gm = fight(*PAIR, tabletop="foundry")
    expect(gm.page.get_by_text("Driven by Foundry")).to_be_visible()
    expect(gm.panel).to_contain_text("Orc+0")
    expect(gm.button(re.compile("Attack Orc|Next turn"))).to_have_count(0)
    gm.drag(gm.cell(3, 3), gm.cell(3, 5))
    gm.expect_at("mer", 3, 3)

    attack = wire.send("attack.declare", attacker="mer", target="orc")["attack"]
    wire.send("attack.result", attack=attack["id"], outcome="hit")
    gm.press("Push east", "It fails")
    effects = wire.update()["effects"] + wire.update()["effects"]
    assert {one["token"]: one["to"] for one in effects if one["kind"] == "move"} == {"orc": [5, 3], "mer": [4, 3]}
    gm.press("Set up")
    expect(gm.page.get_by_role("tab")).to_have_text(["Rules", "File"])


def test_each_press_of_next_turn_undo_and_redo_counts_and_a_held_key_counts_once(fight, wire):
    gm = fight(hero("mer", [3, 3], initiative=9), foe("orc", [4, 3], initiative=6), foe("wolf", [8, 3]))
    acting, keys = gm.page.locator(".turns [aria-current=true] .name"), gm.page.keyboard
    expect(gm.button("Redo")).to_be_disabled()
    for label, name in (("Next turn", "Wolf"), ("Undo", "Mer"), ("Redo", "Wolf")):
        gm.lag().twice(label)
        expect(acting).to_have_text(name)
    keys.down("Control")
    for _ in range(3):
        keys.down("z")
    keys.up("z")
    keys.up("Control")
    gm.lag(0).settled()
    expect(acting).to_have_text("Orc")
    for press, name in (("Control+Shift+Z", "Wolf"), ("Meta+z", "Orc"), ("Control+y", "Wolf")):
        keys.press(press)
        expect(acting).to_have_text(name)

    gm.select("Mer")
    gm.button("Attack Orc").focus()
    for _ in range(3):
        keys.down("Enter")
        gm.settled()
    keys.up("Enter")
    expect(gm.question).to_contain_text("Mer attacks Orc")
    assert state(wire)["amendable"] == []


def test_a_modifier_needs_a_figure_and_can_be_on_every_attack_against_a_creature(fight, wire):
    gm = fight(*PAIR)
    gm.select("Orc")
    gm.tab("Overrides")
    gm.press("Add modifier")
    assert state(wire)["overrides"] == []
    gm.choose("Roll", "Advantage")
    gm.choose("On", "Attacks against it")
    gm.choose("Lasts", "Until its next turn")
    gm.press("Add modifier")
    gm.tab("Creature")
    expect(gm.panel.locator(".caution")).to_contain_text("GM's ruling")
    gm.select("Mer")
    expect(gm.panel.locator(".edge")).to_have_text("advantage")
    gm.press("Next turn")
    assert state(wire)["overrides"] == []


def test_a_conditions_sources_are_set_where_it_is_and_where_they_are_asked_for(fight, wire):
    gm = fight(*PAIR, foe("wolf", [8, 3]), side_orders={"foes": {"opportunity": "notable"}})
    gm.choose("Add a condition", "Frightened")
    gm.choose("Frightened by", "Orc")
    gm.choose("Frightened by (2)", "Wolf")
    gm.choose("Frightened by", "Nobody")
    assert state(wire)["tokens"]["mer"]["sources"] == {"frightened": ["wolf"]}

    wire.send("gm.edit", tokens=[{"id": "orc", "conditions": ["charmed"]}])
    gm.drag(gm.cell(3, 3), gm.cell(1, 3))
    expect(gm.question).to_contain_text("charmed")
    gm.choose("Charmed by", "Mer")
    gm.expect_at("mer", 1, 3)
    expect(gm.question).to_have_count(0)


def test_what_an_order_declined_is_reopened_by_one_quiet_button(fight):
    gm = fight(hero("mer", [3, 3], orders={"advance": "never"}), foe("orc", [4, 3]))
    gm.press("Attack Orc", "Hit")
    expect(gm.question).to_have_count(0)
    gm.page.locator(".reopen").click()
    expect(gm.question).to_contain_text("Mer may Advance")
    gm.press("Decline", "Attack Orc", "Hit")
    expect(gm.page.locator(".reopen")).to_be_visible()
    gm.press("Next turn")
    expect(gm.page.locator(".reopen")).to_have_count(0)
