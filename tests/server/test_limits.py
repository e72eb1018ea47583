"""What one connection can make the server hold, or go on doing."""

import asyncio
import base64
import json
import tempfile
import threading
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path

import pytest
import pytest_asyncio
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed
from websockets.frames import Frame, Opcode

from sidecar.scenario.requests import SCENARIO_REQUESTS
from sidecar.server import listeners
from sidecar.server.connection import LARGEST_FRAME, LARGEST_PLAYERS_FRAME, Door
from sidecar.server.listeners import LOOPBACK, Listeners, Options
from sidecar.server.storage import backups
from tests.cli.common import DUEL, many_walls
from tests.process import KEY
from tests.server.test_access import PNG, put_picture
from tests.server.test_connections import bare_socket, frame

HELLO = {"type": "hello", "id": "hello", "protocol": 1, "key": KEY}


def peak_memory(sidecar):
    status = Path(f"/proc/{sidecar.process.pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) * 1024


def test_200_strangers_with_unfinished_frames_take_little_memory(sidecar):
    unfinished, before = Frame(Opcode.TEXT, bytes(LARGEST_FRAME)).serialize(mask=True)[: 2**20], peak_memory(sidecar)
    with ExitStack() as stack:
        for number in range(200):
            stranger = stack.enter_context(bare_socket(sidecar))
            with suppress(OSError):
                stranger.sendall(frame(HELLO | {"key": "wrong"}) * (number % 2) + unfinished)
        with sidecar.client("crypt") as gm:
            assert gm.send("scene.sync", tokens=DUEL)["revision"] == 1
    assert peak_memory(sidecar) - before < 30e6


def test_a_long_first_frame_is_refused_by_name_but_one_may_follow_hello_unawaited(sidecar):
    sync = {"type": "scene.sync", "id": "sync", "encounter": "crypt", "tokens": DUEL, "walls": many_walls(0)}
    with sidecar.socket() as socket, pytest.raises(ConnectionClosed, match=r"1009.*before a good hello"):
        socket.send(json.dumps(sync))
        socket.recv(30)
    with bare_socket(sidecar) as eager:
        eager.sendall(frame(HELLO) + frame(sync))
        heard = b""
        while b'"id":"sync"' not in heard:
            heard += (piece := eager.recv(4096))
            assert piece
    assert b'"revision":1' in heard


def test_a_player_has_a_smaller_frame_than_the_gm(sidecar):
    with sidecar.client("crypt") as gm:
        gm.send("scene.sync", tokens=DUEL)
        assert gm.raw(" " * LARGEST_FRAME)["code"] == "bad_json"
        with sidecar.client("crypt", gm.send("key.issue", player="ann")["key"]) as ann:
            assert ann.raw(" " * LARGEST_PLAYERS_FRAME)["code"] == "bad_json"
            with pytest.raises(ConnectionClosed):
                ann.raw(" " * (LARGEST_PLAYERS_FRAME + 1))


class LongWork:
    """Stands for a scenario that is read until it is called off, or let go."""

    def __init__(self):
        self.begun, self.stop = threading.Event(), None

    def __call__(self, request, catalog, stop):
        self.stop = stop
        self.begun.set()
        stop.wait(60)
        return {"examples": []}


@pytest_asyncio.fixture
async def busy(house, monkeypatch):
    """A connection whose first request is being worked on, with the work and the server's door."""
    monkeypatch.setitem(SCENARIO_REQUESTS, "example.list", work := LongWork())
    monkeypatch.setattr(listeners, "serve", partial(listeners.serve, ping_interval=0.05, ping_timeout=0.5))
    door, listening = Door(house.service, [KEY]), Listeners(Options(house.folder, LOOPBACK, [0]))
    await listening.open(door.attend)
    async with connect(f"ws://{LOOPBACK}:{listening.console_port}/ws", proxy=None, ping_interval=None) as socket:
        for request in (HELLO, {"type": "example.list", "id": "long"}):
            await socket.send(json.dumps(request))
        await socket.recv()
        await asyncio.to_thread(work.begun.wait, 30)
        yield socket, work, door
    await door.shut()
    await listening.close()


async def queue_up(socket, count, padding=0):
    for number in range(count):
        await socket.send(json.dumps({"type": "address.list", "id": str(number)}) + " " * padding)


@pytest.mark.asyncio
@pytest.mark.parametrize("padding", [0, LARGEST_FRAME - 100])
async def test_requests_queued_behind_long_work_do_not_drop_their_sender(busy, padding):
    socket, work, _ = busy
    sending = asyncio.create_task(queue_up(socket, 6, padding))
    await asyncio.sleep(1)
    work.stop.set()
    assert [json.loads(await socket.recv())["id"] for _ in range(7)] == ["long", *"012345"]
    await sending


@pytest.mark.asyncio
async def test_long_work_ends_with_its_connection_whatever_is_queued(busy):
    socket, work, _ = busy
    await queue_up(socket, 50)
    await socket.close()
    assert await asyncio.to_thread(work.stop.wait, 30)


@pytest.mark.asyncio
async def test_long_work_ends_when_the_server_stops(busy):
    socket, work, door = busy
    await door.shut()
    await socket.wait_closed()
    assert work.stop.is_set() and socket.close_code == 1001


@pytest.mark.asyncio
async def test_a_backup_that_is_called_off_leaves_no_file(house, tmp_path_factory, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(scratch := tmp_path_factory.mktemp("scratch")))
    (stop := threading.Event()).set()
    with pytest.raises(asyncio.CancelledError):
        backups.make(house.service.journal.db, house.folder, {}, stop)
    assert list(scratch.iterdir()) == []


def test_a_change_is_made_though_its_sender_leaves_at_once(sidecar):
    with sidecar.client("crypt") as gm:
        gm.send("scene.sync", tokens=DUEL)
        with sidecar.client() as hasty:
            for title in "abc":
                hasty.socket.send(
                    json.dumps({"type": "scene.update", "id": title, "encounter": "crypt", "title": title})
                )
        assert [gm.update()["revision"] for _ in "abc"] == [2, 3, 4]


@pytest.mark.asyncio
async def test_a_whole_number_may_be_written_with_a_point(house):
    gm = house.seat("crypt")
    await gm.send("scene.sync", tokens=DUEL)
    assert (await gm.send("picture.put", size=8.0, at=0.0, base64=base64.b64encode(PNG).decode()))["picture"]
    backup = await gm.send("backup.get", encounter=None, part=0.0)
    size = float(len(base64.b64decode(backup["base64"])))
    assert (await gm.send("backup.put", encounter=None, size=size, at=0.0, base64=backup["base64"]))["backup"]["fights"]


@pytest.mark.asyncio
async def test_a_picture_that_the_disk_has_no_room_for_after_all_leaves_nothing(house):
    gm = house.seat("crypt")
    await gm.send("scene.sync", tokens=DUEL)
    [(pages,)] = house.sql("PRAGMA page_count")
    house.sql(f"PRAGMA max_page_count = {pages + 300}")
    piece = base64.b64encode(picture := PNG + bytes(2 * 10**6)).decode()
    assert (await gm.send("picture.put", size=len(picture), at=0, base64=piece))["code"] == "storage"
    assert house.sql("SELECT * FROM pictures") == house.sql("SELECT * FROM picture_uses") == []
    assert house.sql("PRAGMA page_count") == [(pages,)]
    assert await put_picture(gm, "crypt", picture[: 10**6])
