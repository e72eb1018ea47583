"""How long the worst request of each type holds up another fight."""

import resource
import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

import click
import orjson

from benchmarks.fight import scene
from benchmarks.measures import Fight, megabytes
from benchmarks.rig import Line, running
from benchmarks.worst import SCRIPTS, Script
from sidecar.engine.history.facts import Json
from sidecar.wire.requests.schemas import request_schema, request_types

TARGET_SECONDS, PAUSE_SECONDS = 0.25, 0.002
MEMORY_CAP = 2**30
FAILURES = ("internal", "storage", "bad_json")


class Trial(NamedTuple):
    held: float
    """The other fight's longest round trip."""
    busy: float
    """The most processor time that the sidecar used during one. Other programs on the machine do not add to it."""
    own: float
    type: str
    what: str
    outcome: str

    def __str__(self) -> str:
        times = " | ".join(f"{seconds * 1e3:,.0f} ms" for seconds in (self.held, self.busy, self.own))
        met = "yes" if self.held <= TARGET_SECONDS and self.outcome not in FAILURES else "**no**"
        refused = "" if self.outcome == "result" else f" (`{self.outcome}`)"
        return f"| `{self.type}` | {self.what}{refused} | {times} | {met} |"


class Bench:
    """A relay watches, as a tabletop does, so each change is also put into every player's words."""

    def __init__(self, sender: Line, pool: ThreadPoolExecutor) -> None:
        self.sender, self.pool = sender, pool
        self.other = Fight(Line(sender.port, sender.pid), "other", scene())

    def attempt(self, what: str, request: Json) -> tuple[Trial, Json]:
        if "encounter" in request_schema(request["type"])["required"]:
            request = {"encounter": "worst"} | request
        answer, held, busy, is_last = self.pool.submit(self._send, request), 0.0, 0.0, False
        while not is_last:
            # One more after the answer, since the sidecar tidies up once it has answered.
            is_last = answer.done()
            start, used = time.perf_counter(), self.sender.processor_time()
            self.other.step()
            held, busy = max(held, time.perf_counter() - start), max(busy, self.sender.processor_time() - used)
            time.sleep(0 if answer.done() else PAUSE_SECONDS)
        data, seconds = answer.result()
        reply = orjson.loads(data)
        return Trial(held, busy, seconds, request["type"], what, reply.get("code", "result")), reply

    def _send(self, request: Json) -> tuple[bytes, float]:
        with closing(Line(self.sender.port, self.sender.pid, relay=True)) as relay:
            relay.exchange({"type": "key.list", "encounter": "worst"})
            answer = (relay if request["type"] == "relay.watch" else self.sender).exchange(request)
            # A connection's requests are answered in order, so after this one all the work has been done.
            self.sender.exchange({"type": "pair.list"})
        return answer

    def follow(self, script: Script) -> Iterator[Trial]:
        with suppress(StopIteration):
            what, request = next(script)
            while True:
                trial, reply = self.attempt(what, request)
                yield trial
                what, request = script.send(reply)
        yield self.attempt(what, {"type": "encounter.delete"})[0]


def _trials(folder: Path, names: Iterable[str], peaks: list[float]) -> Iterator[Trial]:
    sys.setswitchinterval(0.0005)
    for name in names:
        with running("sidecar", folder / name) as sender, ThreadPoolExecutor(1) as pool:
            resource.prlimit(sender.pid, resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))
            bench = Bench(sender, pool)
            with closing(bench.other.line):
                for trial in bench.follow(SCRIPTS[name](folder)):
                    if min(trial.held, trial.busy) > TARGET_SECONDS or trial.own > 2 or trial.outcome in FAILURES:
                        click.echo(trial, err=True)
                    yield trial
            peaks.append(megabytes(sender.pid, "VmHWM"))


def limits(folder: Path, names: Sequence[str]) -> Iterator[str]:
    peaks, worst = list[float](), dict[str, Trial]()
    for trial in _trials(folder, names or SCRIPTS, peaks):
        rivals = trial, worst.get(trial.type, trial)
        worst[trial.type] = max(rivals, key=lambda one: (one.outcome in FAILURES, one.held))
    yield "| Request | Its worst case | Another fight waits | Processor time in that | Its own answer | Met |"
    yield "|---" * 6 + "|"
    yield from map(str, sorted(worst.values(), reverse=True))
    yield f"\nThe most memory in use was {max(peaks):,.0f} MB, under a cap of {MEMORY_CAP // 2**20:,}."
    if not names and (untried := sorted(request_types() - worst.keys())):
        raise click.ClickException(f"No script in benchmarks/worst.py sends {', '.join(untried)}")
