"""A player's phone beside the GM's page."""

import re

from playwright.sync_api import expect

from tests.table.seat import foe, hero, state


def test_a_player_sees_and_does_only_what_is_theirs(fight, phone, wire):
    gm = fight(
        hero("mer", [3, 3], sheet={"to_hit": 5}),
        foe("orc", [4, 3], sheet={"ac": 13}, initiative=15),
        foe("lurker", [2, 2], hidden=True),
    )
    gm.tab("Players")
    gm.fill("Player's name", "one")
    gm.press("Make a link")
    link = gm.field("Link for one, shown once").input_value()
    expect(gm.panel).to_contain_text("start it again with --host 0.0.0.0")
    player = phone(link).ready()
    gm.fill("Player's name", "One")
    gm.press("Make a link")
    expect(gm.messages).to_contain_text("one has a link already")
    gm.twice("Replace link for one")
    expect(gm.button(re.compile("^Really"))).to_be_visible()
    expect(gm.field("Link for one, shown once")).to_have_value(link)
    expect(player.panel).to_contain_text("the GM has it hidden, or has yet to give you one")
    gm.page.get_by_role("group", name="Creatures of one").get_by_label("Mer").check()

    expect(player.button("Attack Orc")).to_be_visible()
    expect(player.page.locator(".turns .name")).to_have_text(["Orc", "Mer"])
    expect(player.page.get_by_role("tab")).to_have_text(["Creature", "Orders"])
    expect(player.button(re.compile("Undo|Pause|Set up|Next turn"))).to_have_count(0)
    player.drag(player.cell(4, 3), player.cell(4, 4))
    assert state(wire)["tokens"]["orc"]["at"] == [4, 3]

    player.token("orc").tap()
    player.load_dice(0.5, 0)
    player.press("Attack", "Roll")
    expect(player.page.locator(".amend")).to_contain_text("Mer attacks Orc: hit11 +5 = 16.")
    expect(gm.log).to_contain_text("Mer rolls 11 on the d20, 16 in all against AC 13")
    expect(gm.page.get_by_text("Waiting on Mer: Advance.")).to_be_visible()
    expect(gm.page.locator(".question, g.square")).to_have_count(0)
    gm.press("Answer for them")
    expect(gm.question).to_contain_text("Mer may Advance on Orc")
    player.press("Push east")
    expect(player.page.get_by_text("Waiting on Orc: Halt.")).to_be_visible()
    expect(player.question).to_have_count(0)
    gm.press("Give ground")
    player.expect_at("orc", 5, 3)
    assert not re.search(r"lurker|AC 13|, at \d", player.rest().page.content(), re.IGNORECASE)
    assert not player.overflows()

    gm.press("Revoke one")
    expect(player.page.get_by_role("heading", level=1)).to_have_text("That link no longer opens this table")


def test_a_player_answers_for_an_attacker_that_they_cannot_see(fight, server, phone, wire):
    fight(hero("mer", [3, 3], owners=["one"]), foe("shade", [4, 3], conditions=["invisible"]))
    player = phone(f"{server.address}/#key={wire.send('key.issue', player='one')['key']}").ready()
    expect(player.token("shade")).to_have_count(0)
    attack = wire.send("attack.declare", attacker="shade", target="mer")["attack"]
    wire.send("attack.result", attack=attack["id"], outcome="miss")
    expect(player.question).to_contain_text("Mer may Slip")
    expect(player.button("Slip west")).to_be_in_viewport()
    player.press("Slip west")
    player.expect_at("mer", 2, 3)

    wire.send("encounter.delete")
    expect(player.page.get_by_role("heading", level=1)).to_have_text(re.compile("cannot be shown|no longer opens"))
