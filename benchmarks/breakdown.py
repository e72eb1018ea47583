"""Where the time of a request goes, beyond the floor's."""

import asyncio
import cProfile
import statistics
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import closing, nullcontext
from pathlib import Path

import orjson

from benchmarks.fight import KINDS, scene, turns
from sidecar.files import PACKAGE
from sidecar.server.audience import Client
from sidecar.server.service import Service
from sidecar.server.storage.journal import Journal

LAYERS = ("board", "engine", "pack", "rules", "wire", "server")


async def _play(folder: Path, profiles: dict[str, cProfile.Profile]) -> dict[str, list[float]]:
    """In this process, with no socket. Processor time, so the wait for the disk is left out."""
    folder.mkdir()
    replies, times, requests = list[bytes](), defaultdict[str, list[float]](list), turns()
    client = Client(replies.append, hang_up=lambda: None)
    with closing(Journal(folder)) as journal:
        service, request = Service(journal), scene()
        for number in range(5000):
            frame, kind = orjson.dumps(request | {"id": str(number), "encounter": "fight"}).decode(), request["type"]
            start = time.thread_time()
            with profiles.get(kind) or nullcontext():
                await service.answer(client, frame)
            times[kind].append(time.thread_time() - start)
            request = requests.send(orjson.loads(replies.pop())) if number else next(requests)
        service.rooms.forget("fight")
    return times


def breakdown(folder: Path) -> Iterator[str]:
    profiles = {kind: cProfile.Profile(builtins=False) for kind in KINDS}
    times = asyncio.run(_play(folder / "timed", {}))
    asyncio.run(_play(folder / "profiled", profiles))
    yield f"| Request | Processor time | Python calls | {' | '.join(LAYERS)} | Costliest function |"
    yield "|---" * (4 + len(LAYERS)) + "|"
    for kind, profiler in profiles.items():
        layers, functions, calls = Counter[str](), Counter[str](), 0
        for entry in profiler.getstats():
            path = Path(getattr(entry.code, "co_filename", ""))
            # The floor pays for SQLite too.
            if path.is_relative_to(PACKAGE) and getattr(entry.code, "co_qualname", "") != "Database.run":
                calls += entry.callcount
                layers[path.relative_to(PACKAGE).parts[0]] += round(entry.inlinetime * 1e6)
                functions[getattr(entry.code, "co_qualname", "")] += round(entry.inlinetime * 1e6)
        shares = " | ".join(f"{layers[layer] / layers.total():.0%}" for layer in LAYERS)
        [(name, cost)] = functions.most_common(1)
        micros, costliest = statistics.median(times[kind]) * 1e6, f"`{name}`, {cost / layers.total():.0%}"
        yield f"| `{kind}` | {micros:.0f} µs | {calls / len(times[kind]):.0f} | {shares} | {costliest} |"
