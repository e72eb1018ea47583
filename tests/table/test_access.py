"""What axe-core finds, and what fits, in the light on a desk and in the dark on a phone."""

import pytest
from playwright.sync_api import expect


@pytest.mark.parametrize("device", ["desk", "phone"])
def test_no_screen_has_a_serious_fault_or_overflows(server, desk, phone, device):
    gm = desk.go("#") if device == "desk" else phone(server.link)

    def check(part="body"):
        assert gm.serious_faults(part) == []
        assert not gm.overflows()

    expect(gm.page.locator(".thumbnail")).to_have_count(6)
    check()
    gm.page.locator("[data-example=ledge] button").click()
    gm.ready().token("orc").click()
    expect(gm.page.get_by_role("dialog")).to_contain_text("for Mer")
    check()
    for step in ("Attack", "Hit", "Push east, over the edge", "Give ground"):
        gm.press(step)
        check(".now, .toasts")
        expect(gm.token("orc")).to_be_in_viewport(ratio=0.9)
    for mode, tabs in (("Play", ["Orders", "Overrides", "Players"]), ("Set up", ["Creatures", "Map", "File", "Rules"])):
        gm.press(mode)
        for tab in tabs:
            gm.tab(tab)
            check(".panel")
    gm.tab("Creatures")
    gm.press("Edit Mer")
    check(".panel")
    gm.tab("Rules")
    gm.choose("Preset", "Theatre")
    gm.press("Play", "Attack Orc")
    check()
