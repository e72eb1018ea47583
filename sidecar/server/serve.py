"""Starts the server, starts it afresh after a restore, and stops it."""

import asyncio
import gc
import logging
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import AsyncExitStack, closing, contextmanager, suppress
from functools import partial
from pathlib import Path

import orjson

from sidecar.engine.play.catalog import Catalog
from sidecar.server.access.keys import kept_key, key_from_environment, new_key, write_private
from sidecar.server.connection import Door
from sidecar.server.event_loop import new_event_loop
from sidecar.server.listeners import Listeners, Options, StartError
from sidecar.server.service import Service
from sidecar.server.slices import SLICE_SECONDS
from sidecar.server.storage import restoring
from sidecar.server.storage.database import FILE, StorageError
from sidecar.server.storage.journal import Journal

SWEEP_SECONDS = 30
CONSOLE_FILE = "running.json"


class InUseError(StartError):
    """Another program has the journal."""


def run(options: Options, load_packs: Callable[[], Catalog], announce: Callable[[str, str], None]) -> None:
    """Serves until it is stopped. `announce` gets the address and the GM's key once it listens."""
    logging.basicConfig(format="%(asctime)s %(message)s", level=logging.WARNING)
    # It logs a traceback for every port scan and broken handshake, and at lower levels the frames that hold keys.
    logging.getLogger("websockets").setLevel(logging.CRITICAL)
    with asyncio.Runner(loop_factory=new_event_loop) as runner:
        runner.run(_serve(options, load_packs, announce))


async def _serve(options: Options, load_packs: Callable[[], Catalog], announce: Callable[[str, str], None]) -> None:
    data, listeners, console_key = options.data, Listeners(options), new_key()
    # The app waits for nobody: it opens the sidecar that is running.
    patience, is_first, signalled = 0 if options.is_app else 1, True, asyncio.Event()
    async with AsyncExitStack() as whole_run:
        with _explained(data):
            data.mkdir(mode=0o700, parents=True, exist_ok=True)
            whole_run.enter_context(restoring.holding(data, patience))
        whole_run.push_async_callback(listeners.close)
        while is_first or (restoring.is_unfinished(data) and not signalled.is_set()):
            listeners.stopping.clear()
            async with AsyncExitStack() as stack:
                with _explained(data):
                    journal = stack.enter_context(closing(_open_journal(data, patience)))
                    key = key_from_environment() or journal.db.with_room(partial(kept_key, data))
                    service = Service(journal, load_packs(), key, listeners)
                    stack.callback(service.rooms.forget_all)
                    door = Door(service, [key, console_key], options.public_url)
                    stack.push_async_callback(door.shut)
                    await listeners.open(door.attend)
                    if is_first:
                        running = orjson.dumps({"port": listeners.console_port, "key": console_key}).decode()
                        journal.db.with_room(partial(write_private, data / CONSOLE_FILE, running))
                        whole_run.callback((data / CONSOLE_FILE).unlink, missing_ok=True)
                if is_first:
                    _settle_in(signalled, listeners.stopping)
                    announce(listeners.address, key)
                is_first = False
                await _until_stopped(service, listeners.stopping)


def _open_journal(data: Path, patience: float) -> Journal:
    restoring.finish(data)
    restoring.clear_drafts(data)
    with suppress(FileExistsError):
        (data / FILE).touch(mode=0o600, exist_ok=False)
    return Journal(data, patience)


@contextmanager
def _explained(data: Path) -> Iterator[None]:
    try:
        yield
    except StorageError as error:
        raise (InUseError if error.in_use else StartError)(f"{data / FILE} {error.trouble}") from error
    except OSError as error:
        raise StartError(
            f"Cannot write to the data folder {data}: {error.strerror}; choose another with --data"
        ) from error


def _settle_in(*on_signal: asyncio.Event) -> None:
    def stop() -> None:
        for event in on_signal:
            event.set()

    loop = asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        if sys.platform == "win32":
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop))
        else:
            # A plain handler would not wake a loop that was just going to sleep.
            loop.add_signal_handler(number, stop)
    # Timelines are many small objects that make no cycles, so frequent collections would only add pauses.
    # A collection stops every thread, so the middle ones are kept small and the full ones rare.
    gc.freeze()
    gc.set_threshold(50_000, 2, 700)
    # A thread that is reading a scenario must not keep a request waiting for the default 5 ms at each turn.
    sys.setswitchinterval(SLICE_SECONDS)


async def _until_stopped(service: Service, stop: asyncio.Event) -> None:
    purging = asyncio.create_task(service.deleter.purge())
    while not stop.is_set():
        if service.setup.lets_phones_in:
            # To follow this computer from one network to another.
            await service.setup.addresses()
        with suppress(TimeoutError):
            await asyncio.wait_for(stop.wait(), SWEEP_SECONDS)
        service.rooms.sweep()
    purging.cancel()
    await asyncio.wait([purging])
