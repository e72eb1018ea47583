import asyncio
import json
import os
import pty
import socket
import subprocess
import zipfile
from pathlib import Path

import pytest
from click.testing import CliRunner
from websockets.asyncio.client import connect

from release.module import write
from sidecar import __version__
from sidecar.cli import main
from sidecar.server import listeners
from sidecar.server.connection import Door
from sidecar.server.listeners import LOOPBACK, Listeners, Options, StartError
from sidecar.server.service import Service
from tests.process import COMMAND, KEY
from tests.server.conftest import House


@pytest.fixture
def opened(monkeypatch, tmp_path):
    links = []
    monkeypatch.setattr("webbrowser.open", links.append)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    return links


def test_it_opens_a_sidecar_that_serve_started_with_a_key_that_it_cannot_know(sidecar, opened):
    assert CliRunner().invoke(main, ["app", "--port", "0", "--data", sidecar.data]).exit_code == 0
    [(address, key)] = (link.split("/#key=") for link in opened)
    with sidecar.client(key=key) as gm:
        assert (address, gm.send("pair.list")["asking"]) == (sidecar.address, [])


def test_with_no_window_a_failure_opens_in_the_browser(tmp_path, opened):
    (data := tmp_path / "<b>").mkdir()
    (data / "journal.sqlite").write_text("not a journal" * 100)
    assert CliRunner().invoke(main, ["app", "--port", "0", "--data", data]).exit_code == 1
    [page] = opened
    assert "&lt;b&gt;/journal.sqlite is damaged" in Path(page.removeprefix("file://")).read_text()


def test_in_a_window_a_failure_waits_for_enter(tmp_path):
    (tmp_path / "file").touch()
    keyboard, window = pty.openpty()
    command = [*COMMAND, "app", "--port", "0", "--data", tmp_path / "file" / "data"]
    with subprocess.Popen(command, stdin=window, stdout=window, stderr=window) as app:
        os.close(window)
        shown = b""
        while b"Press Enter" not in shown:
            shown += os.read(keyboard, 4096)
        assert b"Cannot write to the data folder" in shown and app.poll() is None
        os.write(keyboard, b"\n")
    os.close(keyboard)
    assert app.returncode == 1


@pytest.mark.asyncio
async def test_it_takes_the_first_port_that_is_free(tmp_path):
    with socket.create_server((LOOPBACK, 0)) as first, socket.create_server((LOOPBACK, 0)) as second:
        taken = [one.getsockname()[1] for one in (first, second)]
        await (listening := Listeners(Options(tmp_path, LOOPBACK, [*taken, 0]))).open(None)
        assert listening.console_port not in taken
        await listening.close()
        with pytest.raises(StartError, match=f"Ports {taken[0]} to {taken[1]} are all in use"):
            await Listeners(Options(tmp_path, LOOPBACK, taken)).open(None)


@pytest.mark.asyncio
async def test_phones_are_let_in_with_no_restart_on_whichever_network_and_shut_out_again(tmp_path, monkeypatch):
    network = ["127.0.0.2"]
    monkeypatch.setattr(listeners, "reachable_as", lambda host: None if host == LOOPBACK else network[0])
    house, listening = House(tmp_path), Listeners(Options(tmp_path, LOOPBACK, [0], is_app=True))
    gm = house.seat(None)
    assert (await gm.send("app.phones", on=True))["code"] == "not_allowed"
    house.service = Service(house.service.journal, gm_key=KEY, listeners=listening)
    await listening.open(Door(house.service, [KEY]).attend)
    port = listening.console_port
    assert (await gm.send("address.list"))["addresses"] == []

    assert (await gm.send("app.phones", on=True))["phones"]
    assert Service(house.service.journal, listeners=listening).setup.lets_phones_in
    network[0] = "127.0.0.3"
    assert (await gm.send("address.list"))["addresses"] == [f"http://127.0.0.3:{port}"]
    async with connect(f"ws://127.0.0.3:{port}/ws", proxy=None) as phone:
        await gm.send("app.phones", on=False)
        await phone.wait_closed()
    for host in ("127.0.0.2", "127.0.0.3"):
        with pytest.raises(ConnectionRefusedError):
            await asyncio.open_connection(host, port)
    await listening.close()
    house.close()


def test_a_releases_manifest_names_its_repository_and_its_own_zip(tmp_path):
    environment = {"GITHUB_SERVER_URL": "https://forge.example", "GITHUB_REPOSITORY": "team/melee"}
    assert CliRunner().invoke(write, ["--out", tmp_path], env=environment).exit_code == 0
    manifest = json.loads((tmp_path / "module.json").read_text())
    assert manifest["manifest"] == "https://forge.example/team/melee/releases/latest/download/module.json"
    assert manifest["download"] == f"https://forge.example/team/melee/releases/download/v{__version__}/module.zip"
    assert manifest["bugs"] == "https://forge.example/team/melee/issues"
    assert json.loads(zipfile.ZipFile(tmp_path / "module.zip").read("module.json")) == manifest
    assert "The tag is v99" in CliRunner().invoke(write, ["--out", tmp_path, "--tag", "v99"], env=environment).output
