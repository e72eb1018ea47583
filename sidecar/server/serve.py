"""Starts the server, and stops it."""

import asyncio
import gc
import logging
import signal
import sys
from collections.abc import Callable
from contextlib import AsyncExitStack, closing, suppress
from functools import partial

import orjson

from sidecar.server.connection import Door
from sidecar.server.database import FILE, StorageError
from sidecar.server.event_loop import new_event_loop
from sidecar.server.journal import Journal
from sidecar.server.keys import kept_key, key_from_environment, new_key, write_private
from sidecar.server.listeners import Listeners, Options, StartError
from sidecar.server.service import Service
from sidecar.server.slices import SLICE_SECONDS

SWEEP_SECONDS = 30
CONSOLE_FILE = "running.json"


class InUseError(StartError):
    """Another program has the journal."""


def run(options: Options, announce: Callable[[str, str], None]) -> None:
    """Serves until it is stopped. `announce` gets the address and the GM's key once it listens."""
    logging.basicConfig(format="%(asctime)s %(message)s", level=logging.WARNING)
    # It logs a traceback for every port scan and broken handshake, and at lower levels the frames that hold keys.
    logging.getLogger("websockets").setLevel(logging.CRITICAL)
    with asyncio.Runner(loop_factory=new_event_loop) as runner:
        runner.run(_serve(options, announce))


async def _serve(options: Options, announce: Callable[[str, str], None]) -> None:
    data, listeners = options.data, Listeners(options)
    async with AsyncExitStack() as stack:
        try:
            data.mkdir(mode=0o700, parents=True, exist_ok=True)
            with suppress(FileExistsError):
                (data / FILE).touch(mode=0o600, exist_ok=False)
            # The app waits for nobody: it opens the sidecar that is running.
            journal = stack.enter_context(closing(Journal(data, patience=0) if options.is_app else Journal(data)))
            key, console_key = key_from_environment() or journal.db.with_room(partial(kept_key, data)), new_key()
            service = Service(journal, options.catalog, key, listeners)
            stack.push_async_callback(listeners.close)
            await listeners.open(Door(service, [key, console_key]).attend)
            running = orjson.dumps({"port": listeners.console_port, "key": console_key}).decode()
            journal.db.with_room(partial(write_private, data / CONSOLE_FILE, running))
            stack.callback((data / CONSOLE_FILE).unlink, missing_ok=True)
        except StorageError as error:
            raise (InUseError if error.in_use else StartError)(f"{data / FILE} {error.trouble}") from error
        except OSError as error:
            raise StartError(
                f"Cannot write to the data folder {data}: {error.strerror}; choose another with --data"
            ) from error
        await _until_stopped(service, listeners.stopping, lambda: announce(listeners.address, key))


async def _until_stopped(service: Service, stop: asyncio.Event, ready: Callable[[], None]) -> None:
    loop = asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        if sys.platform == "win32":
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
        else:
            # A plain handler would not wake a loop that was just going to sleep.
            loop.add_signal_handler(number, stop.set)
    # Timelines are many small objects that make no cycles, so frequent collections would only add pauses.
    gc.freeze()
    gc.set_threshold(100_000, 20, 50)
    # A thread that is reading a scenario must not keep a request waiting for the default 5 ms at each turn.
    sys.setswitchinterval(SLICE_SECONDS)
    ready()
    await service.office.purge()
    while not stop.is_set():
        if service.setup.lets_phones_in:
            # To follow this computer from one network to another.
            await service.setup.addresses()
        with suppress(TimeoutError):
            await asyncio.wait_for(stop.wait(), SWEEP_SECONDS)
        service.rooms.sweep()
