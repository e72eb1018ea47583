"""Moving on the map, and what it shows."""

import re

import pytest
from playwright.sync_api import expect

from tests.table.seat import foe, hero, state


def test_a_drag_shows_its_path_and_where_it_provokes_before_letting_go(fight, wire):
    gm = fight(hero("mer", [3, 3]), foe("orc", [4, 3]))
    gm.hold(gm.cell(3, 3), gm.cell(0, 3))
    expect(gm.page.locator(".caption")).to_contain_text("15 ftAttack of opportunity from Orc")
    expect(gm.page.locator(".provokes")).to_have_attribute("data-at", "3,3")
    expect(gm.page.locator(".plan .pace")).to_have_count(3)
    assert wire.send("state.get")["prompts"] == []

    gm.let_go()
    expect(gm.question).to_contain_text("Orc may strike Mer")
    gm.press("Take the attack", "Hit", "Decline")
    gm.expect_at("mer", 0, 3)
    expect(gm.token("orc")).to_have_accessible_name(re.compile("reaction spent"))
    expect(gm.token("orc").locator(".reaction.spent .slash")).to_be_attached()


def test_space_adds_a_waypoint_escape_cancels_and_shift_places(fight, wire):
    gm = fight(hero("mer", [3, 3]), foe("orc", [4, 3]))
    gm.hold(gm.cell(3, 3), gm.cell(4, 2))
    gm.page.keyboard.press("Space")
    gm.page.mouse.move(*gm.cell(5, 3))
    expect(gm.page.locator(".caption")).to_contain_text("10 ftProvokes nothing")
    gm.let_go()
    assert wire.update()["effects"][-1]["path"][-2:] == [[4, 2], [5, 3]]

    gm.hold(gm.cell(5, 3), gm.cell(8, 3))
    gm.page.keyboard.press("Escape")
    gm.let_go()
    gm.expect_at("mer", 5, 3)

    gm.page.keyboard.down("Shift")
    gm.drag(gm.cell(5, 3), gm.cell(8, 3))
    gm.expect_at("mer", 8, 3)
    expect(gm.question).to_have_count(0)


def test_pan_zoom_and_framing(fight, wire):
    gm = fight(hero("mer", [3, 3]))
    (x, y), (next_x, _) = gm.cell(6, 5), gm.cell(7, 5)
    gm.drag((x, y), (x - 90, y - 40))
    assert gm.cell(6, 5) == pytest.approx((x - 90, y - 40), abs=1)

    before = gm.page.locator(".world").get_attribute("transform")
    gm.page.mouse.wheel(0, -300)
    expect(gm.page.locator(".world")).not_to_have_attribute("transform", before)
    assert gm.cell(6, 5) == pytest.approx((x - 90, y - 40), abs=1)
    assert gm.cell(7, 5)[0] - gm.cell(6, 5)[0] > next_x - x

    gm.press("Frame the fight")
    assert gm.cell(6, 5) == pytest.approx((x, y), abs=1)

    wire.send("scene.update", grid={"kind": "square"}, tokens=[foe("archer", [60, 3])])
    expect(gm.token("archer")).to_be_attached()
    expect(gm.token("archer")).not_to_be_in_viewport()
    gm.press("Frame the fight")
    for id in ("mer", "archer"):
        expect(gm.token(id)).to_be_in_viewport()


def test_a_finger_drags_and_two_pinch(fight, phone):
    gm = fight(hero("mer", [3, 3]), seat=phone)
    screen = gm.page.context.new_cdp_session(gm.page)

    def touch(*moments):
        for index, fingers in enumerate([*moments, []]):
            kind = "touchStart" if index == 0 else "touchMove" if fingers else "touchEnd"
            points = [{"x": x, "y": y, "id": id} for id, (x, y) in enumerate(fingers)]
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    touch([gm.cell(3, 3)], [gm.cell(4, 3)], [gm.cell(5, 3)])
    gm.expect_at("mer", 5, 3)
    width = gm.cell(4, 4)[0] - gm.cell(3, 4)[0]
    before = gm.page.locator(".world").get_attribute("transform")
    touch([gm.cell(2, 4), gm.cell(4, 4)], [gm.cell(1, 4), gm.cell(5, 4)])
    expect(gm.page.locator(".world")).not_to_have_attribute("transform", before)
    assert gm.cell(4, 4)[0] - gm.cell(3, 4)[0] == pytest.approx(2 * width, rel=0.05)


def test_forced_moves_are_animated_and_leave_a_trail(fight):
    gm = fight(hero("mer", [3, 3]), foe("orc", [4, 3]))
    gm.page.emulate_media(reduced_motion="no-preference")
    gm.page.evaluate("""() => {
        const animate = Element.prototype.animate;
        window.starts = {};
        Element.prototype.animate = function (frames, options) {
            starts[this.dataset.token] = frames[0].translate;
            return animate.call(this, frames, options);
        };
    }""")
    gm.press("Attack Orc", "Miss", "Slip east")
    gm.expect_at("orc", 5, 3)
    assert gm.page.evaluate("starts") == {"orc": "-64px 0px", "mer": "-64px 0px"}
    expect(gm.page.locator(".trail")).to_have_count(2)


def test_a_whole_exchange_by_keyboard_alone(fight):
    gm = fight(hero("mer", [1, 3]), foe("orc", [4, 3]))
    keys = gm.page.keyboard
    gm.token("mer").focus()
    for key in ("ArrowRight", "ArrowRight", "Enter"):
        keys.press(key)
    gm.expect_at("mer", 3, 3)

    keys.press("Tab")
    expect(gm.page.get_by_role("tooltip", name="Orc")).to_contain_text("for Mer")
    # A move that was planned and left is not made by Enter on somebody else.
    for key in ("Shift+Tab", "ArrowLeft", "Tab", "Enter"):
        keys.press(key)
    for step in ("Attack", "Roll"):
        expect(gm.button(step)).to_be_focused()
        keys.press("Enter" if step == "Attack" else "Tab")
    for step in ("Hit", "Push east"):
        expect(gm.button(step)).to_be_focused()
        keys.press("Enter")
    expect(gm.question).to_contain_text("Halt")
    gm.button("Give ground").press("Enter")
    gm.expect_at("orc", 5, 3)
    keys.press("Control+z")
    gm.expect_at("orc", 4, 3)


def test_turns_go_by_initiative_skip_the_dead_and_can_go_by_sides(fight, wire):
    gm = fight(
        hero("mer", [1, 1], initiative=18),
        hero("gerkin", [1, 2], initiative=3),
        foe("wolf", [5, 2], initiative=9, conditions=["dead"]),
        foe("orc", [5, 1], initiative=12),
    )
    order = gm.page.get_by_role("region", name="Turn order")
    expect(order.locator(".name")).to_have_text(["Mer", "Orc", "Wolf", "Gerkin"])
    for name, round in (("Orc", 1), ("Gerkin", 1), ("Mer", 2)):
        gm.press("Next turn")
        expect(order.locator("[aria-current=true] .name")).to_have_text(name)
        expect(order.get_by_role("heading")).to_have_text(f"Round {round}")
        expect(gm.panel.get_by_role("heading", level=2)).to_have_text(name)

    gm.press("Set up")
    gm.field("Each side takes its turn together").check()
    gm.press("Play")
    gm.press("Next turn", "Next turn")
    assert state(wire)["turn"] == {"token": "mer", "round": 3, "with": ["gerkin"]}


def test_stances_conditions_and_height_show_as_badges(fight):
    gm = fight(hero("mer", [3, 3], fly=30), foe("orc", [4, 3]))
    gm.press("Up 5 ft")
    expect(gm.token("mer").locator(".plate.state")).to_have_text("5 ft up")
    gm.press("Down 5 ft")
    gm.press("Dodge")
    expect(gm.token("mer").locator(".plate.state")).to_have_text("Dodge")
    gm.choose("Add a condition", "Prone")
    expect(gm.token("mer").locator(".plate.state")).to_have_text("Dodge +1")
    gm.press("Dodge")
    expect(gm.token("mer").locator(".plate.state")).to_have_text("Prone")
    gm.press("Remove Prone", "Dodge", "Focus: Orc")
    expect(gm.token("mer")).to_have_accessible_name("Mer, party, focus on Orc, reaction ready, Dodge, at 3, 3")
    expect(gm.page.locator('[data-focus="mer orc"]')).to_be_attached()
