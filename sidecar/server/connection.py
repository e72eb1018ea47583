"""One WebSocket, from its hello to its close."""

import asyncio
import hmac
import re
from collections.abc import Sequence
from typing import Any

import orjson
from websockets.asyncio.server import broadcast
from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode

from sidecar import __version__
from sidecar.engine.history.faces import ONLOOKER
from sidecar.engine.history.facts import Json
from sidecar.server.access.keys import Guesses
from sidecar.server.access.proofs import HINT_BYTES, digest_of, proof
from sidecar.server.audience import Client, reply_to
from sidecar.server.metering import MeteredSocket
from sidecar.server.phones import is_this_computer
from sidecar.server.service import Service
from sidecar.wire.errors import RequestError
from sidecar.wire.requests.validation import id_of, parse, validate

PROTOCOL = 1
HELLO_SECONDS = 10
LONGEST_ORIGIN = 300
MOST_STRANGERS = 256
MOST_UNREAD = 16 * 2**20
LARGEST_FRAME, LARGEST_PLAYERS_FRAME = 4 * 2**20, 2**18
PROXY_HEADER = re.compile(r"via|cdn-loop|.*forwarded.*|x-original-.*|.*(real|client|connecting)-?ip")
WRONG_KEY = "That key is wrong, or has been revoked"


def _headers(socket: MeteredSocket) -> dict[str, str]:
    return {name.lower(): value for name, value in socket.request.headers.raw_items()} if socket.request else {}


def _is_local(socket: MeteredSocket) -> bool:
    """From this computer, with no sign of a proxy."""
    headers = _headers(socket)
    host = re.sub(r":\d+$", "", headers.get("host", "")).strip("[]").lower()
    peer = (socket.remote_address or [""])[0]
    return is_this_computer(host) and is_this_computer(peer) and not any(map(PROXY_HEADER.fullmatch, headers))


def _origin_of_asker(socket: MeteredSocket) -> str | None:
    """Only a browser on this computer vouches for an origin, and nobody else should be able to nag the GM."""
    if not _is_local(socket):
        raise RequestError("forbidden", "Only a page on the sidecar's own computer can ask to pair. Paste its link")
    # Cut at the front, since the end of a host's name is what tells whose it is.
    origin = _headers(socket).get("origin")
    return origin and origin[-LONGEST_ORIGIN:]


def _is(kind: str, request: object) -> bool:
    return isinstance(request, dict) and request.get("type") == kind


class Door:
    def __init__(self, service: Service, gm_keys: Sequence[str], public_url: str | None = None) -> None:
        self._service, self._gm_keys, self._public_url = service, list(map(digest_of, gm_keys)), public_url
        self._guesses = Guesses()
        self._strangers: dict[MeteredSocket, None] = {}
        self._closing: set[asyncio.Task[None]] = set()
        self._attending: set[asyncio.Task[None]] = set()
        self._is_shut = False

    async def attend(self, socket: MeteredSocket) -> None:
        if not self._is_shut:
            # A task of its own, so that cancelling it leaves the library's to close the socket properly.
            task = asyncio.create_task(self._attend(socket))
            self._attending.add(task)
            await asyncio.wait([task])
            self._attending.discard(task)
        await socket.close(CloseCode.GOING_AWAY if self._is_shut else CloseCode.NORMAL_CLOSURE)

    async def shut(self) -> None:
        """Ends every connection, and whatever it was waiting for."""
        self._is_shut = True
        for task in self._attending:
            task.cancel()
        await asyncio.gather(*self._attending, return_exceptions=True)

    async def _attend(self, socket: MeteredSocket) -> None:
        dismissed = False

        def write(frame: bytes) -> None:
            if socket.transport.get_write_buffer_size() > MOST_UNREAD:
                socket.transport.abort()
            elif not socket.transport.is_closing():
                broadcast([socket], frame, text=True)

        def hang_up() -> None:
            nonlocal dismissed
            dismissed = True
            client.leave()
            task = asyncio.create_task(socket.close(CloseCode.POLICY_VIOLATION, "This key is no longer good"))
            self._closing.add(task)
            task.add_done_callback(self._closing.discard)

        client = Client(write, hang_up, is_local=_is_local(socket) and self._public_url is None)
        socket.connection_lost_waiter.add_done_callback(lambda _: client.leave())
        try:
            is_admitted = await self._admit(socket, client)
            while is_admitted:
                frame = await socket.next_message()
                if dismissed or socket.transport.get_write_buffer_size() > MOST_UNREAD:
                    break
                await self._service.answer(client, frame)
                if socket.has_queued:
                    # Those arrive without a pause, so a flood would starve the others.
                    await asyncio.sleep(0)
        except ConnectionClosed:
            pass
        finally:
            self._service.audience.leave(client)
            client.put_down()

    async def _admit(self, socket: MeteredSocket, client: Client) -> bool:
        if len(self._strangers) >= MOST_STRANGERS:
            # The oldest goes, so that idlers cannot keep a GM out.
            oldest = next(iter(self._strangers))
            del self._strangers[oldest]
            oldest.transport.abort()
        self._strangers[socket] = None
        request, address = None, socket.remote_address
        try:
            try:
                async with asyncio.timeout(HELLO_SECONDS):
                    if _is("proof.ask", request := parse(await socket.next_message())):
                        client.write(reply_to(request, self._prove(socket, validate(request))))
                        request = parse(await socket.next_message())
                if _is("pair.ask", request):
                    await self._pair(socket, client, request)
                    return False
                client.write(orjson.dumps(self._greet(client, request)))
                socket.admit(LARGEST_FRAME if client.player is None else LARGEST_PLAYERS_FRAME)
                return True
            except TimeoutError:
                message = f"No hello came within {HELLO_SECONDS} seconds"
            except RequestError as error:
                message = error.message
            await asyncio.sleep(self._guesses.delay(address[0] if address else ""))
            client.write(orjson.dumps(RequestError("unauthorized", message).reply(id_of(request))))
            await socket.close(CloseCode.POLICY_VIOLATION)
            return False
        finally:
            self._strangers.pop(socket, None)

    def _prove(self, socket: MeteredSocket, request: Json) -> Json:
        """Only to one who knows a key's hint, or strangers could take proofs away to try short keys against."""
        try:
            hint = bytes.fromhex(request["hint"])
        except ValueError:
            raise RequestError("invalid", '"hint" must be hexadecimal') from None
        service = self._service
        for digest in (*self._gm_keys, *service.setup.pairings.digests, *service.keys.digests_from(hint)):
            if hmac.compare_digest(digest[:HINT_BYTES], hint):
                return proof(digest, request["challenge"], socket.local_address[1], self._public_url)
        raise RequestError("unauthorized", WRONG_KEY)

    async def _pair(self, socket: MeteredSocket, client: Client, request: Json) -> None:
        """The key goes only to the socket that asked, and a socket that closes has withdrawn its request."""
        closed: asyncio.Future[Any] = asyncio.create_task(socket.wait_closed())
        try:
            name, origin = validate(request)["name"], _origin_of_asker(socket)
            with self._service.setup.pairings.ask(name, origin, request.get("tabletop")) as ask:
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

    def _greet(self, client: Client, hello: Any) -> Json:
        if not _is("hello", hello):
            raise RequestError("unauthorized", "The first request must be hello, with the key")
        key = validate(hello)["key"]
        greeting = {"type": "result", "id": hello["id"], "protocol": PROTOCOL, "version": __version__}
        if sum(hmac.compare_digest(digest_of(key), gm_key) for gm_key in self._gm_keys):
            client.relay = hello.get("relay", False)
            return greeting | {"role": "gm"}
        if (pairing := self._service.setup.pairings.holder(key)) is not None:
            client.relay, client.pairing = hello.get("relay", False), pairing
            self._service.audience.paired.add(client)
            return greeting | {"role": "gm", "paired": True}
        if (holder := self._service.keys.holder(key)) is None:
            raise RequestError("unauthorized", WRONG_KEY)
        client.encounter, client.player = holder
        self._service.audience.watch(client, holder[0])
        who = {"display": True} if client.player == ONLOOKER else {"player": client.player}
        return greeting | {"role": "player", "encounter": client.encounter} | who
