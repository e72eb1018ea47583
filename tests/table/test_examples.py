"""One bundled example for each of the five texts, played from the start page as its hint says."""

import re

from playwright.sync_api import expect


def test_advance_the_orc_goes_over_the_ledge(example):
    gm = example("ledge")
    expect(gm.page.get_by_role("note")).to_contain_text("orc")
    gm.press("Attack Orc", "Hit")
    assert gm.squares() == {(8, 2): "Drop", (8, 3): "Drop", (8, 4): "Drop"}
    gm.pick(8, 3)
    gm.pick(7, 3)
    expect(gm.page.locator(".pushed .plate")).to_have_text("Drop")
    gm.load_dice(0.1)
    gm.press("Roll Strength +3")
    gm.expect_at("orc", 8, 3)
    gm.expect_at("mer", 7, 3)
    expect(gm.token("orc").locator(".plate.state")).to_have_text("Prone")
    expect(gm.messages).to_contain_text("drop")

    gm.press("Undo")
    gm.expect_at("orc", 7, 3)
    expect(gm.token("orc").locator(".plate.state")).to_have_count(0)


def test_opportunity_the_paladin_provokes_the_hobgoblin(example):
    gm = example("paladin")
    gm.drag(gm.cell(1, 4), gm.cell(7, 4))
    gm.expect_at("orc", 3, 4)
    expect(gm.question).to_contain_text("This would provoke Hobgoblin.")
    gm.press("Take the attack", "Hit", "Take the attack")
    expect(gm.question).to_contain_text("Hobgoblin attacks Paladin")
    expect(gm.question.locator(".reasons")).to_contain_text("Flanking")
    expect(gm.question.locator(".edge")).to_have_text("+2")
    gm.press("Miss")
    gm.expect_at("orc", 7, 4)


def test_engagement_the_otyugh_keeps_its_hold(example):
    gm = example("otyugh")
    gm.token("otyugh").hover()
    card = gm.page.get_by_role("tooltip", name="Otyugh")
    expect(card.locator(".edge")).to_have_text("+1")
    expect(card.locator(".reasons")).to_contain_text("Gerkin")
    assert card.inner_text().count("+1") == 1
    shown, attacker = card.bounding_box(), gm.middle(gm.token("mer"))
    assert not (0 < attacker[0] - shown["x"] < shown["width"] and 0 < attacker[1] - shown["y"] < shown["height"])

    gm.drag(gm.cell(5, 3), gm.cell(4, 3))
    expect(gm.page.locator('[data-focus="mer otyugh"]')).to_have_count(0)
    expect(gm.page.locator('[data-focus="otyugh mer"]')).to_be_attached()
    gm.token("goblin").click()
    gm.press("Select Goblin", "Attack Mer")
    expect(gm.question.locator(".edge")).to_have_text("+2")


def test_withdrawal_a_first_strike_and_a_retreat(example):
    gm = example("withdrawal")
    gm.drag(gm.cell(3, 2), gm.cell(7, 2))
    expect(gm.token("fighter").locator(".plate.state")).to_have_text("Withdraw")
    gm.press("Next turn")
    gm.hold(gm.cell(2, 2), gm.cell(6, 2))
    expect(gm.page.locator(".caption")).to_contain_text("First Strike from Fighter")
    gm.let_go()
    gm.press("Take the attack")
    expect(gm.question).to_contain_text("First StrikeFighter attacks Ghoul")
    gm.press("Miss", "Next turn", "Retreat")
    gm.drag(gm.cell(3, 5), gm.cell(9, 5))
    gm.press("Next turn")
    gm.drag(gm.cell(2, 5), gm.cell(8, 5))
    gm.load_dice(0.55, 0, 0)
    gm.press("Attack Cleric")
    expect(gm.question.locator(".edge")).to_have_text("+2, no shield")
    gm.press("Roll")
    expect(gm.page.locator(".working")).to_contain_text("12 +2 +2 = 16")
    expect(gm.log).to_contain_text("16 in all against AC 17")
    expect(gm.page.locator(".amend summary")).to_contain_text(": miss")


def test_ranks_two_guards_let_the_wizard_hang_back(example):
    gm = example("ranks")
    back = gm.page.get_by_role("region", name="Back rank: party")

    def carry(id, place):
        gm.drag(gm.middle(gm.token(id)), gm.middle(place))

    expect(gm.field("Battle map")).to_have_count(0)
    carry("fighter", gm.token("wizard"))
    carry("wizard", back)
    expect(gm.messages).to_contain_text("one more guard")
    expect(gm.button("Back rank")).to_be_disabled()
    gm.select("Cleric")
    gm.choose("Guards", "Wizard")
    carry("wizard", back)
    expect(back).to_contain_text("Guarded by Cleric and Fighter")

    carry("fighter", gm.token("orc"))
    expect(gm.page.get_by_role("group", name="Melee 1").locator("strong")).to_have_text(["Fighter", "Orc"])
    carry("fighter", gm.page.get_by_role("heading", name="Front rank"))
    expect(gm.question).to_contain_text("Orc may strike Fighter")
    gm.press("Decline")
    expect(gm.page.get_by_role("group", name=re.compile("Melee"))).to_have_count(0)

    gm.select("Orc")
    gm.tab("Overrides")
    gm.choose("Rank", "Air")
    gm.press("Set its rank")
    expect(gm.page.get_by_role("region", name="Air")).to_contain_text("Orc")
