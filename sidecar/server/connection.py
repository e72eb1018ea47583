"""One WebSocket, from its hello to its close."""

import asyncio
import hmac
import re
from collections.abc import Sequence
from typing import Any

import orjson
from websockets.asyncio.server import ServerConnection, broadcast
from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode

from sidecar import __version__
from sidecar.engine.facts import Json
from sidecar.engine.senses import ONLOOKER
from sidecar.server.audience import Client
from sidecar.server.keys import Guesses
from sidecar.server.office import reply_to
from sidecar.server.phones import is_this_computer
from sidecar.server.service import Service
from sidecar.wire.errors import RequestError
from sidecar.wire.validation import id_of, parse, validate

PROTOCOL = 1
HELLO_SECONDS = 10
LONGEST_HELLO = 8192
LONGEST_ORIGIN = 300
MOST_STRANGERS = 256
MOST_UNREAD = 16 * 2**20


def _origin_of_asker(socket: ServerConnection) -> str | None:
    """Only a browser on this computer vouches for an origin, and nobody else should be able to nag the GM."""
    headers = {name.lower(): value for name, value in socket.request.headers.raw_items()} if socket.request else {}
    is_relayed = any(name.startswith(("forwarded", "x-forwarded-", "x-real-ip")) for name in headers)
    host = re.sub(r":\d+$", "", headers.get("host", "")).strip("[]").lower()
    if is_relayed or not is_this_computer(host) or not is_this_computer((socket.remote_address or [""])[0]):
        raise RequestError("forbidden", "Only a page on the sidecar's own computer can ask to pair. Paste its link")
    # Cut at the front, since the end of a host's name is what tells whose it is.
    return headers["origin"][-LONGEST_ORIGIN:] if "origin" in headers else None


class Door:
    def __init__(self, service: Service, gm_keys: Sequence[str]) -> None:
        self._service, self._gm_keys = service, [key.encode() for key in gm_keys]
        self._guesses = Guesses()
        self._strangers: dict[ServerConnection, None] = {}
        self._closing: set[asyncio.Task[None]] = set()

    async def attend(self, socket: ServerConnection) -> None:
        dismissed = False

        def write(frame: bytes) -> None:
            if socket.transport.get_write_buffer_size() > MOST_UNREAD:
                socket.transport.abort()
            elif not socket.transport.is_closing():
                broadcast([socket], frame, text=True)

        def hang_up() -> None:
            nonlocal dismissed
            dismissed = True
            task = asyncio.create_task(socket.close(CloseCode.POLICY_VIOLATION, "This key is no longer good"))
            self._closing.add(task)
            task.add_done_callback(self._closing.discard)

        client = Client(write, hang_up)
        try:
            if await self._admit(socket, client):
                async for frame in socket:
                    if dismissed or socket.transport.get_write_buffer_size() > MOST_UNREAD:
                        break
                    await self._service.answer(client, frame)
                    # Frames that are already queued arrive without a pause, so a flood would starve the others.
                    await asyncio.sleep(0)
        except ConnectionClosed:
            pass
        finally:
            self._service.audience.leave(client)
            client.put_down()

    async def _admit(self, socket: ServerConnection, client: Client) -> bool:
        if len(self._strangers) >= MOST_STRANGERS:
            # The oldest goes, so that idlers cannot keep a GM out.
            oldest = next(iter(self._strangers))
            del self._strangers[oldest]
            oldest.transport.abort()
        self._strangers[socket] = None
        hello, address = None, socket.remote_address
        try:
            try:
                frame = await asyncio.wait_for(socket.recv(), HELLO_SECONDS)
                hello = parse(frame) if len(frame) <= LONGEST_HELLO else None
                if isinstance(hello, dict) and hello.get("type") == "pair.ask":
                    await self._pair(socket, client, hello)
                    return False
                client.write(orjson.dumps(self._greet(client, hello)))
                return True
            except TimeoutError:
                message = f"No hello came within {HELLO_SECONDS} seconds"
            except RequestError as error:
                message = error.message
            await asyncio.sleep(self._guesses.delay(address[0] if address else ""))
            client.write(orjson.dumps(RequestError("unauthorized", message).reply(id_of(hello))))
            await socket.close(CloseCode.POLICY_VIOLATION)
            return False
        finally:
            self._strangers.pop(socket, None)

    async def _pair(self, socket: ServerConnection, client: Client, request: Json) -> None:
        """The key goes only to the socket that asked, and a socket that closes has withdrawn its request."""
        closed: asyncio.Future[Any] = asyncio.create_task(socket.wait_closed())
        try:
            with self._service.setup.pairings.ask(validate(request)["name"], _origin_of_asker(socket)) as ask:
                client.write(reply_to(request, {"code": ask.code, "seconds_left": ask.seconds_left}))
                await asyncio.wait([ask.answer, closed], return_when=asyncio.FIRST_COMPLETED)
            if ask.answer.done():
                if isinstance(answer := ask.answer.result(), RequestError):
                    raise answer
                client.write(orjson.dumps({"type": "paired", "key": answer}))
        except RequestError as error:
            client.write(orjson.dumps(error.reply(id_of(request))))
        finally:
            closed.cancel()

    def _greet(self, client: Client, hello: object) -> Json:
        if not isinstance(hello, dict) or hello.get("type") != "hello":
            raise RequestError("unauthorized", "The first request must be hello, with the key")
        key = validate(hello)["key"]
        greeting = {"type": "result", "id": hello["id"], "protocol": PROTOCOL, "version": __version__}
        if sum(hmac.compare_digest(key.encode(), gm_key) for gm_key in self._gm_keys):
            client.relay = hello.get("relay", False)
            return greeting | {"role": "gm"}
        if (pairing := self._service.setup.pairings.holder(key)) is not None:
            client.relay, client.pairing = hello.get("relay", False), pairing
            self._service.audience.paired.add(client)
            return greeting | {"role": "gm", "paired": True}
        if (holder := self._service.keys.holder(key)) is None:
            raise RequestError("unauthorized", "That key is wrong, or has been revoked")
        client.encounter, client.player = holder
        self._service.audience.watch(client, holder[0])
        who = {"display": True} if client.player == ONLOOKER else {"player": client.player}
        return greeting | {"role": "player", "encounter": client.encounter} | who
