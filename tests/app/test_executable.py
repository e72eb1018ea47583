"""The built file, as a GM gets it. The release workflow runs this on each system, with MELEE_SIDECAR_APP set."""

import io
import os
import re
import shutil
import subprocess
import sys
import time
import zipfile
from pathlib import Path
from types import SimpleNamespace

import pytest
from websockets.sync.client import connect

from sidecar.files import PACKAGE
from sidecar.server.downloads.foundry import module_files
from tests.process import DIRECT, Client

WINDOWS = sys.platform == "win32"
LINK = r"http://(127\.0\.0\.1:\d+)/#key=([\w-]+)"


def built(folder):
    if given := os.environ.get("MELEE_SIDECAR_APP"):
        return shutil.copy(given, folder)
    subprocess.run([sys.executable, "-m", "release.app", "--out", folder], cwd=PACKAGE.parent, check=True)
    return folder / f"melee-sidecar{'.exe' * WINDOWS}"


def bare_computer(home):
    """Its environment: no Python on the path, and a browser that notes what it is asked to open."""
    browser = home / ("browser.cmd" if WINDOWS else "browser")
    browser.write_text('@>>"%~dp0opened" echo %*\n' if WINDOWS else '#!/bin/sh\necho "$1$LD_LIBRARY_PATH" >>opened\n')
    browser.chmod(0o755)
    (home / "opened").touch()
    return (
        {name: os.environ[name] for name in ("SYSTEMROOT", "COMSPEC") if name in os.environ}
        | dict.fromkeys(("PATH", "HOME", "USERPROFILE", "TEMP", "TMPDIR"), str(home))
        | {"BROWSER": str(browser), "MELEE_SIDECAR_DATA": str(home / "data"), "MELEE_SIDECAR_PORT": "0"}
    )


@pytest.mark.timeout(400)
def test_a_double_click_serves_and_opens_the_table_and_a_second_opens_it_again(tmp_path):
    app, environment = built(tmp_path), bare_computer(tmp_path)
    alone = {"env": environment, "cwd": tmp_path, "stdin": subprocess.PIPE}
    (tmp_path / "data" / "packs").mkdir(parents=True)
    tutorial = (PACKAGE.parent / "docs" / "shield_bash.py").read_text("utf-8")
    (tmp_path / "data" / "packs" / "shield_bash.py").write_text(f"{tutorial}\nimport graphlib, html.parser\n", "utf-8")
    (tmp_path / "foundry" / "Data" / "worlds").mkdir(parents=True)

    def opened():
        return (tmp_path / "opened").read_text().split()

    running = subprocess.Popen([app], **alone)
    try:
        while not opened():
            assert running.poll() is None
            time.sleep(0.05)
        assert subprocess.run([app], **alone).returncode == 0
        (host, key), (again, second_key) = (re.fullmatch(LINK, link).groups() for link in opened())
        assert again == host
        server = SimpleNamespace(socket=lambda: connect(f"ws://{host}/ws", proxy=None))
        with Client(server, None, second_key) as gm:
            assert gm.send("app.get")["app"]

        assert b"<title>Melee Sidecar" in DIRECT.open(f"http://{host}/").read()
        module = zipfile.ZipFile(io.BytesIO(DIRECT.open(f"http://{host}/module.zip").read()))
        assert set(module.namelist()) == set(module_files())
        with Client(server, None, key) as gm:
            rules = gm.send("rules.list")
            assert "shield_bash" in [pack["name"] for pack in rules["packs"]], rules["problems"]
            assert gm.send("scenario.read", example="paladin")["scenario"]["title"]
            assert gm.send("qr.make", text="a link")["rows"]
            assert gm.send("foundry.install", folder=str(tmp_path / "foundry"))["folders"][-1]["current"]
            assert gm.send("scene.sync", encounter="crypt", tokens=[])["revision"] == 1
            sync = gm.send("scenario.read", example="boss")["scenario"]["requests"][0]
            gm.send(**sync, encounter="boss")
            playtest = gm.send("playtest.start", encounter="boss", rules=[{"shield_bash": {}}], fights=2)["playtest"]
            while playtest["status"] == "running":
                time.sleep(0.05)
                playtest = gm.send("playtest.get", encounter="boss")["playtest"]
            assert playtest["status"] == "done", playtest["problem"]
            assert gm.send("backup.get", part=0)["base64"]
            assert gm.send("app.stop")["app"]
        assert running.wait() == 0
    finally:
        # It passes this on to the process that it unpacked, which a kill would leave running.
        running.terminate()

    assert b"crypt" in subprocess.check_output([app, "fights"], **alone)
    assert b"The party wins" in subprocess.check_output([app, "compare", "boss", "--fights=2", "--jobs=2"], **alone)
    subprocess.run([app, "new-pack", "trip"], **alone, check=True)
    assert Path(tmp_path, "trip.py").is_file()
