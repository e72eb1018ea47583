"""Plays the fights, in this process or shared among others. Each has dice of its own, so it goes alike anywhere."""

import os
import signal
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing import get_context
from multiprocessing.connection import Connection, wait
from pathlib import Path
from threading import Event, current_thread, main_thread
from typing import NamedTuple, cast

from sidecar.board.effort import TooMuchEffortError
from sidecar.engine.history.facts import Json
from sidecar.engine.play.catalog import Catalog
from sidecar.engine.play.contents import PackError
from sidecar.playtest.bout import Bout, Score
from sidecar.playtest.stage import Lineup, Stage
from sidecar.wire.errors import RequestError
from sidecar.wire.installing import installed
from sidecar.wire.presets import BUILT_IN

HEED_SECONDS = 0.05
NICENESS = 10


class Job(NamedTuple):
    lineup: Lineup
    rules: list[Json]
    fights: int
    seed: int


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _share(job: Job, catalog: Catalog, share: range) -> Iterator[tuple[int, Score]]:
    try:
        for number, rules in enumerate(job.rules):
            stage = Stage(job.lineup, rules, catalog)
            for fight in share:
                yield number, Bout(stage, f"{job.seed} {fight}").play()
    except PackError as fault:
        raise RequestError("internal", f'The house rule "{fault.rule}" failed in a fight. {fault}') from None
    except TooMuchEffortError:
        raise RequestError("too_large", "This board is too crowded with walls or creatures to be tried") from None


def _work(job: Job, origin: tuple[Path, list[Path]] | None, share: range, niceness: int, *ends: Connection) -> None:
    """It ends when nobody listens any more, so none outlives a sidecar that is killed."""
    listening, line = ends
    listening.close()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(niceness)
    with suppress(BrokenPipeError):
        try:
            for scored in _share(job, installed(*origin) if origin else BUILT_IN, share):
                line.send(scored)
        except RequestError as error:
            line.send((error.code, error.message))
        line.send(None)


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """A process that is started meanwhile stays so, and is not stopped with a traceback halfway through its imports."""
    with ExitStack() as stack:
        if current_thread() is main_thread():
            stack.callback(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, signal.SIG_IGN))
        yield


def scores(job: Job, catalog: Catalog, processes: int, stop: Event | None = None) -> Iterator[tuple[int, Score]]:
    """Each with the number of its set of rules, in no fixed order. A server gives `stop`, to end them early."""
    if not processes:
        yield from _share(job, catalog, range(job.fights))
        return
    # A fork starts at once, but a server's would have its threads, sockets and journal.
    context = get_context("fork") if stop is None and sys.platform == "linux" else get_context("spawn")
    count, niceness = min(processes, job.fights), 0 if stop is None else NICENESS
    workers, lines = [], []
    try:
        for first in range(count):
            ours, theirs = context.Pipe(duplex=False)
            task = job, catalog.origin, range(first, job.fights, count), niceness, ours, theirs
            worker = context.Process(target=_work, args=task, daemon=True)
            with theirs, _deaf_to_ctrl_c():
                worker.start()
            workers.append(worker)
            lines.append(ours)
        while lines and not (stop and stop.is_set()):
            for line in cast(list[Connection], wait(lines, HEED_SECONDS)):
                if (told := line.recv()) is None:
                    lines.remove(line)
                elif isinstance(told[0], str):
                    raise RequestError(*told)
                else:
                    yield told
    except (EOFError, BrokenPipeError):
        raise RequestError("internal", "A process that was playing the fights ended before they did") from None
    finally:
        for worker in workers:
            worker.kill()
            worker.join()
