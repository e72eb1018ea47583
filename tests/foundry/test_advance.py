"""Advance, Halt and Slip, from the offer on the map to the tokens' moves."""

import pytest
from playwright.sync_api import expect

from tests.foundry.world import Creature, region, uuid_of, wall

FORCED = "meleeSidecarForced"


def square(seat, at):
    return seat.page.locator(f'g.square[data-to="{at[0]},{at[1]}"]')


@pytest.mark.parametrize("generation", [13, 14])
def test_an_advance_with_a_halt_that_waits_for_damage(game, generation):
    creatures = Creature("mer", (3, 3), "ann"), Creature("orc", (4, 3), shield=True), Creature("gerkin", (1, 1), "bob")
    mud = region((5, 3), behaviors=[{"type": "modifyMovementCost", "system": {"difficulties": {"walk": 2}}}])
    scene = {"regions": [mud], "walls": [wall((5, 4), (6, 4))]}
    table = game(*creatures, rules="tactical", generation=generation, far=generation > 13, **scene)
    gm, ann, bob = table.join("gm", "ann", "bob")
    ann.attack("mer", "orc", 15)
    expect(ann.page.locator("g.square")).to_have_text(["Push", "Difficult", "Blocked"])
    expect(bob.page.locator("g.square")).to_have_count(0)
    square(ann, (5, 3)).click()
    square(ann, (4, 3)).click()

    expect(gm.panel).to_contain_text("The Halt waits for Mer to roll damage")
    bob.drag("gerkin", (1, 2))
    table.expect_at(gerkin=(1, 2))
    assert len(table.rolls()) == 1
    gm.dice(8)
    ann.dice(21)
    ann.activity("mer", "sword", "rollDamage()")

    table.expect_at(mer=(4, 3), orc=(5, 3))
    table.until(lambda: table.statuses("orc"), ["prone"])
    assert table.rolls()[2:] == [("Orc", "1d20 + 3")]
    assert [line for line in table.log() if "11" in line and "12" in line]
    assert table.moves("mer") == table.moves("orc") == [("gm", FORCED)]
    assert ann.run("return standIn.token('mer').history.map((move) => move.cost)") == [0]

    gm.cards.last.get_by_role("button", name="Undo").click()
    table.expect_at(mer=(3, 3), orc=(4, 3))
    table.until(lambda: table.statuses("orc"), [])


def test_a_player_halts_from_the_sheet_while_another_players_attack_waits(game):
    creatures = Creature("orc", (3, 3)), Creature("mer", (4, 3), "ann", shield=True), Creature("gerkin", (2, 3), "bob")
    table = game(*creatures, rules={"preset": "tactical", "timeout": 300}, foes={"slip": "never"})
    gm, ann, bob = table.join("gm", "ann", "bob")
    gm.attack("orc", "mer", 15)
    gm.take_suggestion()
    gm.click("Go on without damage")
    expect(ann.question).to_have_attribute("data-kind", "halt")
    expect(ann.question.get_by_role("timer")).to_contain_text(" s")

    bob.target("orc")
    bob.activity("gerkin", "sword", "use()")
    expect(bob.panel).to_contain_text("Gerkin's attack waits for Mer.")
    ann.dice(8)
    ann.run("await standIn.actor('mer').rollSavingThrow({ ability: 'dex' }, { configure: false })")
    bob.dice(2)
    bob.click("Normal", bob.dialog)
    table.until(lambda: table.rolls()[1:], [("Mer", "1d20 + 2"), ("Gerkin", "1d20 + 5 + 1[Engagement]")])
    table.until(lambda: [attack["attacker"] for attack in table.state()["amendable"]], [uuid_of("gerkin")])
    table.expect_at(orc=(3, 3), mer=(4, 3))


def test_a_free_save_is_rolled_for_a_player_who_is_away(game):
    table = game(
        Creature("orc", (3, 3)),
        Creature("mer", (4, 3), "ann", shield=True),
        rules="tactical",
        foes={"advance": "always"},
    )
    gm = table.join("gm")
    gm.attack("orc", "mer", 15, 1, 2)
    gm.activity("orc", "sword", "rollDamage()")
    table.expect_at(orc=(4, 3), mer=(5, 3))
    assert table.rolls()[2:] == [("Mer", "1d20 + 3")]


def test_the_gm_sets_a_halts_dc_or_decides_it(game):
    creatures = Creature("orc", (3, 3)), Creature("mer", (4, 3), "ann")
    rules = {"preset": "tactical", "advance": {"halt_dc": "proficiency"}}
    table = game(*creatures, rules=rules, foes={"advance": "always"})
    gm, ann = table.join("gm", "ann")
    gm.attack("orc", "mer", 15)
    expect(ann.question).to_have_attribute("data-kind", "halt")
    answers = ["Roll Strength", "", "Roll Dexterity", "", "Give ground", "Only if free", "When it matters", "Never"]
    expect(ann.question.get_by_role("button")).to_have_text(answers)
    gm.click("Answer for them")
    gm.question.get_by_label("DC").fill("27")
    gm.click("Set DC")
    expect(ann.question).to_contain_text("27")
    gm.click("It succeeds")
    expect(ann.question).to_have_count(0)
    table.expect_at(orc=(3, 3), mer=(4, 3))

    gm.attack("orc", "mer", 15)
    gm.click("Answer for them")
    gm.click("It fails")
    table.expect_at(orc=(4, 3), mer=(5, 3))
    assert table.token("mer")["reaction"]
    assert [name for name, _ in table.rolls()] == ["Orc", "Orc"]


def test_a_dodger_picks_the_push_and_the_attacker_the_step(game):
    table = game(Creature("orc", (3, 3)), Creature("mer", (4, 3), "ann"), rules="tactical")
    gm, ann = table.join("gm", "ann")
    table.send("token.act", token=uuid_of("mer"), action="orders", orders={"halt": "never"})
    ann.click("Dodge", ann.hud("mer"))
    expect(gm.page.locator(".ms-stance")).to_have_text("Dodge")
    ann.run("document.getElementById('token-hud').remove()")
    gm.attack("orc", "mer", 15, 15)
    expect(gm.question).to_have_attribute("data-kind", "advance")
    expect(gm.page.locator("g.square")).to_have_count(0)
    gm.take_suggestion()
    expect(ann.question).to_have_attribute("data-kind", "dodge")
    table.settle()
    square(ann, (5, 4)).click()
    expect(gm.page.locator("g.square").first).to_have_text("Step")
    expect(ann.page.locator("g.square")).to_have_count(0)
    table.settle()
    square(gm, (4, 3)).click()
    table.expect_at(orc=(4, 3), mer=(5, 4))


def test_one_click_slips_and_playing_on_declines(game):
    table = game(Creature("orc", (3, 3)), Creature("mer", (4, 3), "ann"), rules="tactical")
    gm, ann = table.join("gm", "ann")
    gm.attack("orc", "mer", 2)
    expect(ann.question).to_have_attribute("data-kind", "slip")
    gm.attack("orc", "mer", 3)
    assert table.moves("mer") == []
    ann.take_suggestion()
    table.expect_at(orc=(4, 3), mer=(5, 3))


def test_what_is_done_at_the_browser_table_happens_in_foundry(game):
    mer, orc = uuid_of("mer"), uuid_of("orc")
    pit = region((6, 2), 1, 3, flags={"melee-sidecar": {"terrain": "drop"}})
    table = game(Creature("mer", (2, 3), "ann"), Creature("orc", (5, 3)), rules="tactical", regions=[pit])
    gm = table.join("gm")
    table.send("token.move", token=mer, path=[[4, 3]])
    table.expect_at(mer=(4, 3))
    table.send("attack.declare", attacker=mer, target=orc)
    gm.cards.last.get_by_label("Damage").fill("6")
    gm.dice(1)
    gm.click("Hit", gm.cards.last)
    expect(gm.question).to_have_attribute("data-kind", "advance")
    (offer,) = table.send("state.get")["prompts"]
    table.send("prompt.answer", prompt=offer["id"], option=offer["suggested"])
    table.expect_at(mer=(5, 3), orc=(6, 3))
    expect(gm.page.locator(".melee-sidecar-notice")).to_contain_text("Orc")

    table.send("token.act", token=mer, action="orders", orders={"slip": "never"})
    table.send("turn.start", token=orc, round=1)
    table.until(lambda: table.host.documents["Combat.fight"]["turn"], 1)
    assert table.host.documents["Actor.mer"]["flags"]["melee-sidecar"]["orders"] == {"slip": "never"}
    table.send("gm.undo")
    table.until(lambda: table.host.documents["Combat.fight"]["turn"], 0)
