"""The sidecar's own page: setting up Foundry, requests to pair, and the app's buttons."""

import json
import re
import sys
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from sidecar import __version__
from tests.process import Sidecar
from tests.table.seat import hero

# The app, with no browser of its own, and with a made-up network.
AS_APP = """import sys, webbrowser
from sidecar.cli import main
from sidecar.server.listeners import Listeners
async def addresses(_, lets_phones_in): return ["http://table.example:8765"] * lets_phones_in
Listeners.addresses, webbrowser.open = addresses, lambda link: True
main(["app", *sys.argv[sys.argv.index("serve") + 1 :]])"""


@pytest.fixture
def foundry_folder(tmp_path, monkeypatch):
    """The only one that a sidecar started after it can find."""
    (folder := tmp_path / "FoundryVTT").joinpath("Data", "modules").mkdir(parents=True)
    for name in ("HOME", "XDG_DATA_HOME"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    monkeypatch.setenv("FOUNDRY_VTT_DATA_PATH", str(folder))
    return folder


@pytest.fixture
def sidecar(tmp_path, foundry_folder):
    running = Sidecar(tmp_path / "data")
    yield running
    running.kill()


@pytest.fixture
def app(tmp_path, foundry_folder):
    running = Sidecar(tmp_path / "data", within=(sys.executable, "-c", AS_APP))
    yield running
    running.kill()


@contextmanager
def asking(server, origin, name="Foundry"):
    """Gives the code, and a way to wait for the answer."""
    with server.socket(origin=origin) as socket:
        socket.send(json.dumps({"type": "pair.ask", "id": "1", "name": name}))
        yield json.loads(socket.recv(30))["code"], lambda: json.loads(socket.recv(30))


def test_the_app_installs_and_updates_the_module_lets_phones_in_and_stops(app, foundry_folder, tmp_path, sit):
    gm = sit(app.link)
    part = gm.page.get_by_role("region", name="Your tabletop")
    manifest = foundry_folder / "Data" / "modules" / "melee-sidecar" / "module.json"
    gm.button("Set up Foundry").click()
    expect(part).to_contain_text("Manage Modules")
    manifest.write_text('{"version": "0.1.0"}')
    gm.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    gm.button("Update the module").click()
    expect(part).to_contain_text("it is up to date")
    assert json.loads(manifest.read_text())["version"] == __version__

    gm.button("Another Foundry").click()
    (other := tmp_path / "Spiele" / "Data" / "modules").mkdir(parents=True)
    for typed, said in ((tmp_path / "nowhere", "is not a Foundry user data folder"), (other, "Manage Modules")):
        gm.field("User Data Path").fill(str(typed))
        gm.button("Install there").click()
        expect(part.get_by_role("status")).to_contain_text(said)
    assert (other / "melee-sidecar" / "foundry" / "main.js").exists()
    assert gm.serious_faults(".tabletops") == []

    with app.client("crypt") as wire:
        wire.send("scene.sync", tokens=[hero("mer", [3, 3])])
    gm.go("#encounter=crypt").ready().tab("Players")
    gm.press("Give link for the display")
    expect(gm.panel).to_contain_text("Press Let phones connect")
    link = gm.field("Link for the display, shown once")
    key = link.input_value().partition("#")[2]
    gm.press("Let phones connect")
    expect(link).to_have_value(f"http://table.example:8765/#{key}")
    expect(gm.page.locator(".qr")).to_be_visible()
    gm.press("Stop letting phones connect")
    expect(link).to_have_value(f"{app.address}/#{key}")

    gm.go("#").button("Stop Melee Sidecar").click()
    gm.button("Really stop? Stop Melee Sidecar").click()
    expect(gm.page.get_by_role("heading", level=1)).to_have_text("Melee Sidecar has stopped")
    assert app.process.wait(30) == 0


def test_a_request_shows_over_a_fight_as_text_and_only_to_the_sidecars_own_key(server, fight, wire, phone):
    gm = fight(hero("mer", [3, 3]))
    request = gm.page.get_by_role("region", name="Request to pair")
    with asking(server, "https://rude.example", "<img src=x>") as (code, answer):
        expect(request.get_by_role("heading")).to_have_text("https://rude.example asks to pair")
        expect(request).to_contain_text(re.compile(f"<img src=x>.*{code}"))
        expect(gm.page).to_have_title(re.compile("^● Asking to pair"))
        assert gm.serious_faults(".requests") == []
        gm.press("Decline")
        assert answer()["code"] == "declined"
    expect(gm.page).to_have_title("Crypt · Melee Sidecar")
    with asking(server, "https://game.example") as (_, answer):
        gm.press("Approve")
        key = answer()["key"]

    with asking(server, None):
        expect(request).to_contain_text("A program on this computer")
        for link, sign in (
            (f"#key={key}", ".example"),
            (f"#key={wire.send('key.issue', player='ann')['key']}", ".world"),
        ):
            other = phone(link)
            expect(other.page.locator(sign).first).to_be_attached()
            expect(other.page.locator(".requests, .tabletops")).to_have_count(0)
    expect(request).to_have_count(0)


def test_a_request_takes_no_click_that_was_on_its_way(server, desk):
    gm = desk.go("#")
    # What a click would meet at the very moment that each request is drawn.
    gm.page.evaluate("""() => {
        window.met = new Map();
        window.watcher = new MutationObserver(() => {
            const button = document.querySelector('.requests .primary');
            const name = document.querySelector('.requests q')?.textContent;
            if (!button || met.has(name)) return;
            const { x, y } = button.getBoundingClientRect();
            met.set(name, [button.disabled, Boolean(document.elementFromPoint(x + 9, y + 9).closest('.requests'))]);
        });
        watcher.observe(document.body, { childList: true, subtree: true });
    }""")
    with asking(server, "https://twice.example", "first"):
        expect(gm.button("Approve")).to_be_enabled()
        with asking(server, "https://twice.example", "second"):
            expect(gm.page.locator(".requests q")).to_have_text("second")
    expect(gm.button("Approve")).to_have_count(0)
    assert gm.page.evaluate("watcher.disconnect() ?? [...met]") == [["first", [True, False]], ["second", [True, True]]]
