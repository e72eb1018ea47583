"""Starts the server, and stops it."""

import asyncio
import errno
import gc
import signal
import ssl
import sys
from collections.abc import Callable, Sequence
from contextlib import AsyncExitStack, closing, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import orjson
from websockets.asyncio.server import Server, serve

from sidecar.engine.catalog import Catalog
from sidecar.server.connection import Door
from sidecar.server.database import FILE, StorageError
from sidecar.server.http import Routes
from sidecar.server.journal import Journal
from sidecar.server.keys import kept_key, key_from_environment, new_key, write_private
from sidecar.server.phones import reachable_at, url_of
from sidecar.server.service import Service
from sidecar.server.slices import SLICE_SECONDS
from sidecar.wire.presets import BUILT_IN

LOOPBACK = "127.0.0.1"
LARGEST_FRAME = 4 * 2**20
SWEEP_SECONDS = 30
CONSOLE_FILE = "running.json"


class StartError(Exception):
    """Its message is one line for the person who started the server."""


@dataclass(frozen=True)
class Options:
    data: Path
    host: str
    port: int
    origins: Sequence[str] = ()
    public_url: str | None = None
    certificate: Path | None = None
    private_key: Path | None = None
    catalog: Catalog = BUILT_IN


def _tls(options: Options) -> ssl.SSLContext | None:
    if options.certificate is None:
        return None
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    try:
        context.load_cert_chain(options.certificate, options.private_key, password="")
    except OSError as error:
        problem = "it must be PEM, and its key must match and have no password"
        raise StartError(f"Cannot use the certificate {options.certificate}: {problem}") from error
    return context


async def _listen(door: Door, options: Options, host: str, port: int, tls: ssl.SSLContext | None) -> Server:
    try:
        return await serve(
            door.attend,
            host,
            port,
            ssl=tls,
            process_request=Routes(options.origins, options.public_url, tls is not None),
            compression=None,
            max_size=LARGEST_FRAME,
            max_queue=4,
            close_timeout=1,
            server_header=None,
            backlog=1024,
        )
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise StartError(f"Port {port} is in use; stop what uses it, or choose another with --port") from error
        raise StartError(f"Cannot listen on {host} port {port}: {error.strerror or error}") from error


def _port(server: Server) -> int:
    return int(next(iter(server.sockets)).getsockname()[1])


async def run(options: Options, announce: Callable[[str, str], None]) -> None:
    """Serves until Ctrl-C. `announce` gets the address and the GM's key once it listens."""
    tls = _tls(options)

    def addresses() -> list[str]:
        return [options.public_url] if options.public_url else reachable_at(options.host, _port(public), bool(tls))

    async with AsyncExitStack() as stack:
        try:
            options.data.mkdir(mode=0o700, parents=True, exist_ok=True)
            with suppress(FileExistsError):
                (options.data / FILE).touch(mode=0o600, exist_ok=False)
            journal = stack.enter_context(closing(Journal(options.data)))
            key, console_key = (
                key_from_environment() or journal.db.with_room(partial(kept_key, options.data)),
                new_key(),
            )
            service = Service(journal, options.catalog, key, addresses)
            door = Door(service, [key, console_key])
            public = console = await stack.enter_async_context(
                await _listen(door, options, options.host, options.port, tls)
            )
            if tls is not None or options.host != LOOPBACK:
                # The command line needs a way in that depends on no certificate or interface.
                console = await stack.enter_async_context(await _listen(door, options, LOOPBACK, 0, None))
            running = orjson.dumps({"port": _port(console), "key": console_key}).decode()
            journal.db.with_room(partial(write_private, options.data / CONSOLE_FILE, running))
            stack.callback((options.data / CONSOLE_FILE).unlink, missing_ok=True)
        except StorageError as error:
            raise StartError(f"{options.data / FILE} {error.trouble}") from error
        except OSError as error:
            raise StartError(
                f"Cannot write to the data folder {options.data}: {error.strerror}; choose another with --data"
            ) from error
        host = {"0.0.0.0": LOOPBACK, "::": "::1"}.get(options.host, options.host)
        address = url_of(host, _port(public), bool(tls))
        await _until_stopped(service, lambda: announce(options.public_url or address, key))


async def _until_stopped(service: Service, ready: Callable[[], None]) -> None:
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    # Not loop.add_signal_handler, which Windows lacks.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    # Timelines are many small objects that make no cycles, so frequent collections would only add pauses.
    gc.freeze()
    gc.set_threshold(100_000, 20, 50)
    # A thread that is reading a scenario must not keep a request waiting for the default 5 ms at each turn.
    sys.setswitchinterval(SLICE_SECONDS)
    ready()
    await service.office.purge()
    while not stop.is_set():
        with suppress(TimeoutError):
            await asyncio.wait_for(stop.wait(), SWEEP_SECONDS)
        service.rooms.sweep()
