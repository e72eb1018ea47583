"""The link, a lost connection, a reload, and text that must stay text."""

import segno
from playwright.sync_api import expect

from tests.process import DIRECT, KEY
from tests.table.seat import foe, hero


def test_the_theme_and_the_same_question_survive_a_reload_and_a_restart_that_reports_a_broken_pack(sidecar, sit):
    with sidecar.client("crypt") as wire:
        rules = {"preset": "tactical", "timeout": 0}
        wire.send("scene.sync", rules=rules, tokens=[hero("mer", [3, 3]), foe("orc", [4, 3])])
    gm = sit(f"{sidecar.link}&encounter=crypt").ready()
    assert KEY not in gm.page.url
    gm.press("Attack Orc", "Hit")
    lines = gm.log.locator("li").all_text_contents()

    gm.press("Use the dark theme")
    gm.page.reload()
    expect(gm.page.locator("html")).to_have_css("color-scheme", "dark")
    expect(gm.question).to_have_count(1)
    expect(gm.question).to_contain_text("Mer may Advance on Orc")
    expect(gm.log.locator("li")).to_have_text(lines)

    sidecar.kill()
    expect(gm.page.get_by_role("alert")).to_contain_text("Disconnected")
    gm.press("Push east")
    expect(gm.messages).to_contain_text("not connected")
    (sidecar.data / "packs").mkdir(exist_ok=True)
    (sidecar.data / "packs" / "broken.py").write_text("raise ValueError('no such rule')")
    sidecar.flags = ("--public-url", "http://table.example:8765")
    sidecar.start()
    expect(gm.page.get_by_role("alert")).to_have_count(0)
    gm.settled()
    expect(gm.log.locator("li")).to_have_text(lines)
    gm.press("Push east", "Give ground")
    gm.expect_at("orc", 5, 3)

    gm.tab("Players")
    gm.press("Give link for the display")
    link = gm.field("Link for the display, shown once").input_value()
    assert link.startswith("http://table.example:8765/#key=")
    modules = """path => Array.from({length: path.getBBox().height}, (_, y) =>
        Array.from({length: path.getBBox().width}, (_, x) => +path.isPointInFill(new DOMPoint(x + 0.5, y + 0.5))))"""
    assert gm.page.locator(".qr path").evaluate(modules) == list(map(list, segno.make_qr(link, error="l").matrix))

    expect(gm.page.locator(".now .caution")).to_contain_text("no such rule")
    gm.page.get_by_role("link", name="All fights").click()
    expect(gm.page.locator(".start .caution")).to_contain_text("no such rule")


def test_a_missing_or_wrong_key_asks_for_the_link(server, sit):
    visitor = sit(f"{server.address}/#encounter=nowhere")
    heading = visitor.page.get_by_role("heading", level=1)
    expect(heading).to_have_text("This table opens with a link")
    assert visitor.serious_faults() == []
    for link, title in (("wrong", "That link no longer opens this table"), (server.link, "This fight cannot be shown")):
        visitor.field("Link or key").fill(link)
        visitor.button("Open the table").click()
        expect(heading).to_have_text(title)
    visitor.page.get_by_role("link", name="All fights").click()
    expect(visitor.page.get_by_role("region", name="Your fights")).to_be_visible()


def test_names_stay_text(fight):
    name = '<img src=x onerror="alert(1)">'
    gm = fight({**hero("mer", [3, 3]), "name": name}, {**foe("__proto__", [4, 3]), "name": "<b>Orc"}, title=name)
    gm.press("Attack <b>Orc")
    expect(gm.question).to_contain_text(f"{name} attacks <b>Orc")
    expect(gm.log).to_contain_text(name)
    expect(gm.page.get_by_role("heading", level=1)).to_have_text(name)
    expect(gm.page.locator("img, b")).to_have_count(0)


def test_the_page_has_a_strict_policy_and_loads_nothing_from_elsewhere(fight, server):
    with DIRECT.open(server.address) as page:
        policy = page.headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy
    gm = fight(hero("mer", [3, 3]))
    loaded = gm.page.evaluate("performance.getEntriesByType('resource').map(({name}) => name)")
    assert f"{server.address}/client/sidecar-client.js" in loaded
    assert all(address.startswith(server.address) for address in loaded)
