"""From a new world to the first bonus with nothing pasted, and no nagging afterwards."""

from playwright.sync_api import expect

from tests.foundry.table import WAIT_SECONDS
from tests.foundry.world import Creature
from tests.process import KEY
from tests.table.test_start import foundry_folder, sidecar  # noqa: F401 (fixtures)

MER, ORC = Creature("mer", (3, 3), "ann"), Creature("orc", (4, 3))
# Another program, which answers on the sidecar's old port and notes what it is asked.
SQUAT = """const [real, Socket] = [fetch, WebSocket];
    globalThis.asked = [];
    globalThis.fetch = async (url, options) =>
        url.includes(':8766') ? asked.push(url) && Response.json({ status: 'ok' }) : real(url, options);
    globalThis.WebSocket = class extends Socket {
        constructor(url) { url.includes(':8766') && asked.push(url); super(url); }
    }"""


def test_from_a_new_world_to_the_first_bonus_then_another_port_and_a_revoked_key(game, browser, sidecar):  # noqa: F811
    table = game(MER, ORC, Creature("gerkin", (5, 3), "ann"), started=False, foes=None)
    gm = table.open("gm", paired=False)
    expect(gm.window).to_contain_text("double-click the melee-sidecar file")

    with browser.new_context() as context:
        context.set_default_timeout(1000 * WAIT_SECONDS)
        (page := context.new_page()).goto(sidecar.link)
        gm.evaluate("standIn.ports[8766] = it", sidecar.port)
        request = page.get_by_role("region", name="Request to pair")
        expect(request.get_by_role("heading")).to_have_text(f"{table.browsers.origin} asks to pair")
        expect(gm.window.locator(".pairing-code")).to_have_text(request.locator(".pairing-code").text_content())
        request.get_by_role("button", name="Approve").click()

        expect(gm.window.get_by_role("status")).to_contain_text("passed, 0 failed")
        expect(gm.window.get_by_label("Preset")).to_have_value("tactical")
        gm.window.get_by_label("Preset").select_option("engagement")
        with sidecar.client() as client:
            [preset] = [one for one in client.send("rules.list")["presets"] if one["name"] == "engagement"]
        expect(gm.window).to_contain_text(preset["favours"])
        gm.click("Done", gm.window)
        gm.run("await game.combats.get('fight').startCombat()")
        gm.expect_light("online")
        gm.attack("gerkin", "orc", 15)
        gm.attack("mer", "orc", 15)
        assert "1[Engagement]" in table.rolls()[-1][1]
        assert table.state()["preset"] == "engagement"
        assert KEY not in gm.evaluate("return JSON.stringify(localStorage)")

        gm.evaluate(SQUAT)
        sidecar.kill()
        gm.click("House rules off: start Melee Sidecar")
        expect(gm.panel).to_contain_text("double-click the melee-sidecar file")
        expect(page.get_by_role("alert")).to_contain_text("open Melee Sidecar again")
        sidecar.start()
        gm.evaluate("standIn.ports[8768] = it", sidecar.port)
        gm.expect_light("online")
        assert set(gm.evaluate("return asked")) == {"http://127.0.0.1:8766/health"}

        expect(page.get_by_role("alert")).to_have_count(0)
        for name in ("Pairings (1)", "Revoke Foundry: The Crypt", "Really revoke?"):
            page.get_by_role("button", name=name).click()
        gm.expect_light("refused")
        expect(gm.window).to_have_count(0)
        gm.click("House rules off: click to pair again")
        request.get_by_role("button", name="Approve").click()
        gm.expect_light("online")
        expect(gm.window).to_have_count(0)


def test_the_guide_opens_unasked_only_for_an_unpaired_gm_of_a_new_world_at_peace(game):
    offer = "await (await import('/modules/melee-sidecar/foundry/ui/guide.js')).offerGuide()"
    table = game(MER, ORC, foes=None)
    gm = table.open("gm", paired=False)

    def opens(seat):
        seat.run(offer)
        return seat.window.count() == 1

    assert not opens(gm)
    gm.expect_light("unpaired")
    gm.run("await game.combats.get('fight').delete()")
    gm.run("await game.settings.set('melee-sidecar', 'rules', { preset: 'tactical' })")
    assert not opens(gm)
    gm.run("await game.settings.set('melee-sidecar', 'rules', {})")
    assert opens(gm)
    assert not opens(table.open("ann"))
    gm.click("Not now", gm.window)
    assert not opens(gm)

    # Another GM, whom an earlier version paired, arrives.
    gm.run("await game.settings.set('melee-sidecar', 'guided', false)")
    assert opens(gm)
    other = table.open("assistant")
    expect(gm.window).to_have_count(0)
    table.until(lambda: gm.evaluate("return game.settings.get('melee-sidecar', 'guided')"))
    assert other.window.count() == 0
