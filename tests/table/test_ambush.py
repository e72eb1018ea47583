"""Setting an ambush, and springing it."""

import re

from playwright.sync_api import expect

from tests.table.seat import foe, hero, state


def test_fog_a_curtain_and_a_secret_pit_are_drawn_and_the_player_is_shown_no_pit(fight, wire, phone):
    river = {"kind": "difficult", "cells": [[4, 2], [5, 2]]}
    gm = fight(hero("mer", [3, 4], owners=["ann"]), terrain=[river])
    ann = phone(f"#key={wire.send('key.issue', player='ann')['key']}").ready()
    gm.press("Set up")
    gm.tab("Map")
    gm.press("Fog")
    gm.drag(gm.cell(4, 2), gm.cell(5, 2))
    gm.press("Curtain")
    gm.drag(gm.screen(7, 1), gm.screen(7, 4))
    gm.press("Drop")
    gm.page.get_by_label("Secret from players").check()
    gm.click_at(*gm.cell(4, 4))
    gm.press("Erase")
    gm.click_at(*gm.cell(4, 2))
    now = state(wire)
    fog, pit = {"kind": "obscured", "cells": [[5, 2]]}, {"kind": "drop", "cells": [[4, 4]], "secret": True}
    assert (now["terrain"], now["walls"]) == ([river, fog, pit], [{"from": [7, 1], "to": [7, 4], "curtain": True}])
    legends = [seat.page.get_by_role("list", name="Legend").get_by_role("listitem") for seat in (gm, ann)]
    expect(legends[0]).to_have_text(["5 ft squares", "Difficult", "Fog", "Drop", "Secret", "Curtain"])
    expect(legends[1]).to_have_text(["5 ft squares", "Difficult", "Fog", "Curtain"])
    expect(gm.page.locator(".scenery .terrain.drop.secret")).to_have_count(1)

    wire.send("token.move", token="mer", path=[[4, 4]])
    expect(ann.page.locator(".terrain.drop:not(.secret)")).to_have_count(1)


def test_a_hidden_creature_is_marked_passed_over_given_its_turn_and_revealed(fight, wire):
    lurker = foe("lurker", [4, 3], name="Goblin", hidden=True, initiative=10)
    gm = fight(hero("mer", [3, 3], initiative=15), lurker, foe("goblin", [8, 3], initiative=5))
    order = gm.page.get_by_role("region", name="Turn order")
    acting = order.locator("[aria-current=true]")
    expect(order.get_by_role("listitem").filter(has_text="Hidden")).to_have_count(1)
    gm.press("Next turn")
    expect(gm.page.locator(".now")).to_contain_text("Goblin was hidden, so its turn was passed over.")
    gm.press("Give it its turn: Goblin")
    expect(acting).to_contain_text("Hidden")
    gm.press("Attack Mer")
    expect(gm.question.locator(".edge")).to_have_text("advantage")
    assert gm.serious_faults() == []
    gm.page.locator(".now").get_by_role("button", name="Reveal Goblin").click()
    expect(order.locator(".name")).to_have_text(["Mer", "Goblin 2", "Goblin 1"])
    expect(gm.button(re.compile("^Reveal"))).to_have_count(0)
    assert not state(wire)["tokens"]["lurker"]["hidden"]


def test_hiding_one_changes_no_number_until_the_gm_closes_the_gap(fight, wire):
    gm = fight()
    gm.press("Set up")
    gm.fill("Creature", "goblin")
    gm.fill("How many", 4)
    gm.press("Add")
    names = gm.page.locator(".turns .name")
    for name in ("Goblin 1", "Goblin 3"):
        gm.press(f"Edit {name}")
        gm.field("Hidden from players").check()
        gm.settled().press("All creatures")
    expect(names).to_have_text(["Goblin 1", "Goblin 2", "Goblin 3", "Goblin 4"])
    expect(gm.page.locator(".now")).to_contain_text("Players see Goblin 2 and Goblin 4")
    gm.press("Number all afresh")
    expect(names).to_have_text(["Goblin A", "Goblin 1", "Goblin B", "Goblin 2"])
    expect(gm.button("Number all afresh")).to_have_count(0)
    gm.press("Reveal Goblin B", "Edit Goblin 3")
    expect(gm.panel).to_contain_text("was B while unseen")


def test_a_sense_a_grappling_bite_and_the_edition_are_set_up(fight, wire):
    gm = fight(hero("mer", [3, 3]), foe("bat", [4, 3], senses={"truesight": 5}))
    gm.press("Set up", "Edit Bat")
    for part in ("Senses", "What its usual attack does"):
        gm.page.get_by_text(part, exact=True).click()
    gm.fill("Blindsight, ft", 60)
    gm.fill("Truesight, ft", "")
    gm.page.get_by_role("group", name="Its usual attack has").get_by_label("Grapples", exact=True).check()
    gm.settled().tab("Rules")
    gm.choose("Edition", "2024")
    gm.choose("Preset", "Engagement")
    now = state(wire)
    assert (now["tokens"]["bat"]["senses"], now["tokens"]["bat"]["sheet"]) == (
        {"blindsight": 60},
        {"tags": ["grapple"]},
    )
    assert now["rules"]["conditions"] == {"edition": "2024"}
    expect(gm.field("Preset")).to_have_value("engagement")

    gm.press("Play")
    gm.select("Bat")
    gm.press("Attack Mer")
    expect(gm.question).to_contain_text("Special attack: Grapples")
    gm.press("Hit")
    assert state(wire)["tokens"]["mer"]["sources"] == {"grappled": ["bat"]}


def test_the_ford_is_played_by_a_gm_and_a_player_on_a_phone(desk, server, phone):
    desk.go("#").page.get_by_text("more examples").click()
    desk.page.locator("[data-example=ford] button").click()
    gm = desk.ready()
    with server.client(gm.page.url.partition("encounter=")[2]) as wire:
        wire.send("gm.edit", tokens=[{"id": id, "owners": ["ann"]} for id in ("fighter", "wizard")])
        ann = phone(f"#key={wire.send('key.issue', player='ann')['key']}").ready()
    assert not re.search("Ambush|Goblin|Crocodile|Bugbear|Hazard", ann.page.locator("body").inner_text())
    expect(ann.page.locator(".turns [aria-current=true]")).to_have_text("The GM's turn")

    gm.press("Next turn")
    gm.drag(gm.screen(7, 6), gm.screen(6, 6))
    gm.press("Attack Wizard")
    expect(gm.question.locator(".edge")).to_have_text("advantage")
    gm.press("Hit", "Decline")
    gm.hold(gm.screen(6, 6), gm.screen(7, 6))
    expect(gm.page.locator(".caption strong")).to_have_text("10 ft")
    gm.let_go()
    gm.press("Next turn")
    ann.expect_at("wizard", 5, 5)
    expect(ann.panel).to_contain_text("Grappled by Crocodile")
    ann.load_dice(0)
    ann.press("Break free", "Roll Acrobatics +2", "End turn")
    expect(ann.page.locator(".log")).to_contain_text("Acrobatics 3 against DC 12")

    gm.drag(gm.cell(4, 3), gm.cell(5, 4))
    gm.choose("Add a condition", "Prone")
    ann.press("Stand up", "Reckless", "Attack Crocodile")
    expect(ann.question.locator(".edge")).to_have_text("advantage")
    for seat in (gm, ann):
        seat.load_dice(0)
    ann.press("Hit", re.compile("^Push south-east"))
    expect(ann.token("wizard").locator(".plate.state")).to_have_count(0)

    ann.token("crocodile").click()
    ann.press("Grapple", "It is grappled")
    gm.select("Crocodile")
    gm.press("Break free")
    expect(ann.question.locator(".edge")).to_have_text("Contest")
    assert not ann.overflows()
    ann.load_dice(0.99)
    ann.press("Roll Athletics +5")
    expect(gm.log).to_contain_text("against DC 26")
    ann.press("Let go")
    expect(gm.token("crocodile").locator(".plate.state")).to_have_text("Prone")
