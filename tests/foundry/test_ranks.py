"""The ranks board, in a world with no map at all."""

from playwright.sync_api import expect

from tests.foundry.world import COMBAT, Creature


def id_of(name):
    return f"{COMBAT}.Combatant.{name}"


def chip(seat, name, within=""):
    return seat.window.locator(f'{within} .rank-card[data-token="{id_of(name)}"]')


def pick(seat, name):
    seat.table.settle()
    chip(seat, name).click()


def drag(seat, name, onto):
    seat.table.settle()
    chip(seat, name).drag_to(onto)


def test_ranks_guards_groups_and_attacks_without_a_map(game):
    bow = {"sword": {}, "bow": {"type": "rwak"}}
    heroes = Creature("mer", None, "ann", weapons=bow), Creature("gerkin", None, "ann"), Creature("viol", None, "bob")
    table = game(*heroes, Creature("orc", None), Creature("wolf", None), rules="theatre")
    gm, ann, bob = table.join("gm", "ann", "bob")
    expect(bob.window).to_contain_text("needs two guards")
    expect(bob.window.get_by_role("button", name="Back rank", exact=True)).to_be_disabled()

    drag(ann, "mer", chip(ann, "viol"))
    expect(bob.window).to_contain_text("one more guard")
    pick(ann, "gerkin")
    ann.window.get_by_label("Guards", exact=True).select_option(label="Viol")
    expect(chip(gm, "gerkin")).to_contain_text("Guards Viol")
    bob.click("Back rank", bob.window)
    expect(chip(gm, "viol", '[data-rank="back"]')).to_be_visible()

    pick(ann, "mer")
    ann.window.get_by_label("Attacks").select_option(label="Orc")
    ann.attack("mer", None, weapon="bow")
    ann.attack("mer", None)
    assert table.rolls() == [("Mer", "2d20dis + 5"), ("Mer", "1d20 + 5")]
    expect(chip(bob, "orc", ".melee")).to_be_visible()
    drag(gm, "wolf", chip(gm, "mer"))
    expect(bob.window.locator(".melee .rank-card")).to_have_count(3)

    drag(gm, "wolf", gm.window.locator('[data-rank="front"] h2'))
    expect(ann.question).to_have_attribute("data-kind", "opportunity")
    ann.dice(2)
    ann.click("Take the attack")
    expect(bob.window.locator(".melee .rank-card")).to_have_count(2)
    assert len(table.rolls()) == 3

    drag(gm, "wolf", gm.window.locator('[data-rank="air"]'))
    expect(gm.notifications).to_contain_text("fly")
    pick(gm, "wolf")
    gm.window.get_by_role("button", name="Air anyway").click()
    expect(chip(ann, "wolf", '[data-rank="air"]')).to_be_visible()
