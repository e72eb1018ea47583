"""What a year of fights costs: to store, to open, and to the other tables meanwhile."""

import asyncio
import secrets
import statistics
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import orjson

from benchmarks.fight import scene, turns
from benchmarks.measures import Fight, Row, megabytes, ratio
from benchmarks.rig import Line, running
from sidecar.engine.history.facts import Json
from sidecar.server.audience import Client
from sidecar.server.service import Service
from sidecar.server.storage.journal import Journal

LENGTHS = (200, 20_000, 100_000)
UNDOS = 800


def doors(folder: Path) -> Iterator[Row]:
    board = scene(walls=2000) | {"encounter": "hall"}
    with running("sidecar", folder / "doors") as sidecar:
        sidecar.ask(board)
        for toggle in range(1, 301):
            walls = board["walls"][:1000] + board["walls"][1000 + toggle % 2 :]
            sidecar.ask({"type": "scene.update", "encounter": "hall", "walls": walls})
        stored = sum(path.stat().st_size for path in (folder / "doors").iterdir()) / 1e6
    with running("sidecar", folder / "doors") as sidecar:
        sidecar.ask({"type": "state.get", "encounter": "hall"})
        memory = megabytes(sidecar.pid, "VmHWM")
    work = "300 toggles of one door among 2,000 walls, sent as whole lists"
    yield f"{work}: the data folder", f"{stored:.1f} MB", "8 MB", stored < 8
    yield "The process, once it has reopened that", f"{memory:.0f} MB", "100 MB", memory < 100


def one_move(folder: Path) -> Iterator[Row]:
    bog = {"kind": "difficult", "cells": [[x, y] for x in range(-1000, 0) for y in range(100)]}
    read = []
    with running("sidecar", folder / "move") as sidecar:
        for name, board in (("bare", scene()), ("full", scene(2000, 20_000) | {"terrain": [bog]})):
            about = {"encounter": name}
            revision = sidecar.ask(board | about)[0]["revision"]
            sidecar.ask({"type": "state.get", "since": 0} | about)
            moved = sidecar.ask({"type": "token.move", "token": "mer0", "path": [[2, 2]]} | about)[0]
            seen = sidecar.ask({"type": "state.get", "since": revision} | about)[0]
            read.append(len(orjson.dumps([moved, seen])))
    measured = f"{read[1] / read[0]:.2f} times ({read[1]:,} against {read[0]:,})"
    yield (
        "Bytes read for one move, on a map at the limits against a bare one",
        measured,
        "1.2 times",
        read[1] < 1.2 * read[0],
    )


def undoing(folder: Path) -> Iterator[Row]:
    with running("sidecar", folder / "undo") as sidecar:
        fight = Fight(sidecar, "undone", scene())
        for _ in range(UNDOS * 3):
            fight.step()
        times = [sidecar.ask({"type": "gm.undo", "encounter": "undone"})[1] for _ in range(UNDOS)]
    first, last = statistics.median(times[:100]), statistics.median(times[-100:])
    yield ratio(f"The last hundred of {UNDOS} undos against the first", last, first, 1.2)


def _worst_wait(sidecar: Line, request: Json) -> tuple[float, float]:
    """Of another encounter while that is answered; and its usual round trip."""
    other = Fight(Line(sidecar.port, sidecar.pid), f"other{time.time_ns()}", scene())
    for _ in range(200):
        other.step()
    usual = other.median()
    other.times.clear()
    with ThreadPoolExecutor(1) as pool:
        # Unparsed, or the client's own pause over a long reply would be counted.
        slow = pool.submit(sidecar.exchange, request)
        other.step()
        while not slow.done():
            # With no pause at all, it would have most of the server's time to itself.
            time.sleep(0.01)
            other.step()
    if b'"type":"result"' not in slow.result()[0][:20]:
        raise RuntimeError(slow.result()[0][:200])
    other.line.close()
    return max(map(max, other.times.values())), usual


async def _store(folder: Path) -> None:
    """In this process and with no wait for the disk, which would be ten minutes on a slow one."""
    folder.mkdir()
    replies = list[bytes]()
    with closing(Journal(folder)) as journal:
        service, client = Service(journal), Client(replies.append, hang_up=lambda: None)
        for length in LENGTHS:
            request, requests = scene(), turns()
            for number in range(length):
                journal.db.run("PRAGMA synchronous = OFF")
                envelope = {"id": secrets.token_hex(12), "encounter": str(length)}
                await service.answer(client, orjson.dumps(request | envelope).decode())
                reply = orjson.loads(replies.pop())
                request = requests.send(reply) if number else next(requests)
            service.rooms.forget(str(length))


def opening(folder: Path) -> Iterator[Row]:
    sys.setswitchinterval(0.0005)
    asyncio.run(_store(folder / "opening"))
    times = {length: list[float]() for length in LENGTHS}
    for length in LENGTHS * 5:
        with running("sidecar", folder / "opening") as sidecar:
            times[length].append(sidecar.ask({"type": "state.get", "encounter": str(length)})[1])
    short, *long = (statistics.median(times[length]) for length in LENGTHS)
    for length, seconds in zip(LENGTHS[1:], long, strict=True):
        yield ratio(f"First answer after a restart, {length:,} requests against {LENGTHS[0]}", seconds, short, 5)
    longest = {"encounter": str(LENGTHS[-1])}
    with running("sidecar", folder / "opening") as sidecar:
        for doing, request in (
            ("opened", {"type": "state.get"} | longest),
            ("exported", {"type": "encounter.export"} | longest),
            ("backed up", {"type": "backup.get", "part": 0}),
            ("deleted", {"type": "encounter.delete"} | longest),
        ):
            work = f"Another encounter's worst wait while the longest is {doing}, against its usual"
            yield ratio(work, *_worst_wait(sidecar, request), 20)


MEASURES = {measure.__name__: measure for measure in (doors, one_move, undoing, opening)}
