"""The mod as it is served, and in Chromium on a stand-in. Its logic is tested in tests/bridge."""

import io
import posixpath
import re
import shutil
import threading
import tomllib
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from playwright.sync_api import expect

from sidecar import __version__
from sidecar.files import MODULE
from tests.planarally.seat import DESK, Seat, download_mod, square
from tests.process import DIRECT

OWN = {path.name: path.read_text("utf-8") for path in (MODULE / "planarally").rglob("*") if path.is_file()}
INTERNAL = re.compile(
    r"\b(window|globalThis|toolMap|initiativeStore|getShapes?|getLayers|getElementById|querySelector|preventSync"
    r"|refPoint|updateCallback|WebSocket|loadSystems|raw|mutable)\b"
)


def test_the_mod_is_thin():
    lines = [line for text in OWN.values() for line in text.splitlines()]
    assert len(lines) <= 800
    assert max(map(len, lines)) <= 120


def test_one_file_knows_planarallys_internals():
    assert [name for name, text in OWN.items() if name.endswith(".js") and INTERNAL.search(text)] == ["internals.js"]


def test_the_sidecar_serves_a_whole_mod(sidecar):
    pam = zipfile.ZipFile(io.BytesIO(DIRECT.open(f"{sidecar.address}/planarally.pam").read()))
    about = tomllib.loads(pam.read("mod.toml").decode())["mod"]
    assert about.keys() == {"apiSchema", "tag", "name", "version", "author", "shortDescription", "description"}
    assert about["version"] == __version__
    imported = {
        posixpath.normpath(posixpath.join(posixpath.dirname(name), path))
        for name in pam.namelist()
        for path in re.findall(
            r'(?m)^(?:import|export|\}|@import)(?:.* from)? "(.*\.(?:js|css))";$', pam.read(name).decode()
        )
    }
    assert {"planarally/index.css", "bridge/frame.js"} <= imported <= set(pam.namelist())


@pytest.fixture
def standin(tmp_path, browser, sidecar):
    with browser.new_context(**DESK) as context:
        download = download_mod(context, sidecar)
        assert download.suggested_filename == "planarally.pam"
        pam = download.path().read_bytes()
    site = shutil.copytree(Path(__file__).parent / "standin", tmp_path / "site")
    zipfile.ZipFile(io.BytesIO(pam)).extractall(site / "static" / "mods" / "ours")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=site)) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,)).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


def test_a_dm_and_a_player_fight_and_play_on_without_the_sidecar(browser, sidecar, standin):
    dm = Seat(browser.new_context(**DESK))
    ann = Seat(dm.context)
    dm.page.goto(f"{standin}?user=dm")
    assert dm.pair(sidecar)["name"] == "PlanarAlly: Crypt, as dm"
    expect(dm.playing().panel.get_by_role("tab")).to_have_count(0)
    ann.page.goto(f"{standin}?user=ann")
    with sidecar.client("planarally.1.dm.Crypt") as wire:
        wire.send("scene.update", side_orders={}, rules={"preset": "tactical", "timeout": 0, "advance": None})
        ann.playing().page.evaluate("added.menu(1)[0].action()")
        ann.press("Roll")
        expect(ann.panel).to_contain_text("Mer attacks Orc: 17 to hit, hit")
        assert ann.page.evaluate("rolled") == [["1d20+5", "all"]]
        expect(dm.page.locator('#main [data-focus="mer orc"]')).to_be_attached()

        ann.drag("mer", square(0, 3))
        dm.press("Decline")
        for seat in (dm, ann):
            seat.sees(mer=square(0, 3))
        ann.page.keyboard.press("ArrowDown")
        dm.sees(mer=square(0, 4))
        dm.press("Undo")
        ann.sees(mer=square(0, 3))

        dm.click("orc")
        dm.page.evaluate("added.tab.component.render().ref(document.body.appendChild(document.createElement('div')))")
        dm.page.get_by_label("Reach", exact=True).fill("10")
        dm.page.keyboard.press("Tab")
        while wire.send("state.get")["state"]["tokens"]["orc"]["reach"] != 10:
            wire.update()

    sidecar.kill()
    expect(ann.panel).to_be_hidden()
    ann.drag("mer", square(1, 6))
    dm.sees(mer=square(1, 6))

    dm.page.goto(f"{standin}?user=dm&without=toolMap")
    expect(dm.page.get_by_role("alert")).to_contain_text("window.toolMap.Dice.roll is missing")
    assert dm.page.evaluate("added") == {}
    dm.drag("orc", square(6, 6))
    ann.sees(orc=square(6, 6))
    dm.context.close()
    assert dm.errors + ann.errors == []
