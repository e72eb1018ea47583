"""The command line's way to the stored fights: through the server if one runs, else straight to the journal."""

import asyncio
import secrets
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Any

import orjson
from websockets.exceptions import WebSocketException

from sidecar.engine.history.facts import Json
from sidecar.server.access.keys import link_to
from sidecar.server.audience import Client
from sidecar.server.connection import PROTOCOL
from sidecar.server.listeners import LOOPBACK
from sidecar.server.phones import url_of
from sidecar.server.serve import CONSOLE_FILE
from sidecar.server.service import Service
from sidecar.server.storage import restoring
from sidecar.server.storage.database import FILE, StorageError
from sidecar.server.storage.journal import Journal, only_looking
from sidecar.wire.errors import RequestError

PATIENCE_SECONDS = 600


class Console:
    def __init__(self, exchange: Callable[[str], Json], link: str | None = None) -> None:
        self._exchange, self.link = exchange, link

    def send(self, type: str, **fields: Any) -> Json:
        try:
            frame = orjson.dumps({"type": type, "id": secrets.token_hex(12), **fields}).decode()
        except orjson.JSONEncodeError:
            raise RequestError("invalid", "That name is not UTF-8 text") from None
        reply = self._exchange(frame)
        if reply["type"] == "error":
            unknown = f'There is no fight "{fields.get("encounter")}"; `melee-sidecar fights` lists them'
            raise RequestError(reply["code"], unknown if reply["code"] == "unknown_encounter" else reply["message"])
        return reply


def has_journal(data: Path) -> bool:
    return (data / FILE).is_file() or restoring.is_unfinished(data)


@contextmanager
def open_console(data: Path, may_change: bool = False) -> Iterator[Console]:
    if not has_journal(data):
        raise RequestError("unknown_encounter", f"No fights are stored in {data}")
    with ExitStack() as stack:
        try:
            if may_change or restoring.is_unfinished(data):
                stack.enter_context(restoring.holding(data))
                restoring.finish(data)
            journal = stack.enter_context(closing(Journal(data, patience=0)) if may_change else only_looking(data))
            console = _direct(journal, data)
        except StorageError as error:
            console_or_none = _through_server(data, stack) if error.in_use else None
            if console_or_none is None:
                raise RequestError("storage", f"{data / FILE} {error.trouble}") from error
            console = console_or_none
        yield console


def link_to_running(data: Path) -> str | None:
    """To the page of the server that runs on this folder. It is good until that server stops."""
    with ExitStack() as stack, suppress(RequestError):
        return console.link if (console := _through_server(data, stack)) else None
    return None


def _direct(journal: Journal, data: Path) -> Console:
    service, frames = Service(journal, data=data), list[bytes]()
    client = Client(frames.append, hang_up=lambda: None)

    def exchange(frame: str) -> Json:
        asyncio.run(service.answer(client, frame))
        service.audience.leave(client)
        reply: Json = orjson.loads(frames.pop())
        return reply

    return Console(exchange)


def _through_server(data: Path, stack: ExitStack) -> Console | None:
    # Imported here, since it would slow every start.
    from websockets.sync.client import connect

    try:
        running = orjson.loads((data / CONSOLE_FILE).read_bytes())
        socket = stack.enter_context(connect(f"ws://{LOOPBACK}:{running['port']}/ws", proxy=None, max_size=None))
    except (OSError, ValueError, WebSocketException):
        return None

    def exchange(frame: str) -> Json:
        try:
            socket.send(frame)
            reply: Json = {"type": "update"}
            while reply["type"] == "update":
                reply = orjson.loads(socket.recv(PATIENCE_SECONDS))
        except (OSError, WebSocketException) as error:
            raise RequestError("storage", "The running sidecar did not answer") from error
        return reply

    console = Console(exchange, link_to(url_of(LOOPBACK, running["port"], secure=False), running["key"]))
    console.send("hello", protocol=PROTOCOL, key=running["key"])
    return console
