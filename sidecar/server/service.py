"""Answers one request: plays it, stores it, and only then tells anybody."""

import hashlib
import logging
import secrets
import time
from functools import partial
from pathlib import Path
from typing import Any

import orjson

from sidecar.engine.history.facts import Json
from sidecar.engine.play.catalog import Catalog
from sidecar.server.access import scope
from sidecar.server.access.keys import new_key
from sidecar.server.access.player_keys import PlayerKeys
from sidecar.server.audience import Audience, Client, Watch, reply_to
from sidecar.server.clock import Clock
from sidecar.server.listeners import Listeners
from sidecar.server.requests.backups import BackupRequests
from sidecar.server.requests.deleting import Deleter
from sidecar.server.requests.exports import ExportRequests
from sidecar.server.requests.general import GeneralRequests
from sidecar.server.requests.keys import KEY_CHANGES, KeyRequests
from sidecar.server.requests.pictures import PictureRequests
from sidecar.server.requests.playtests import PlaytestRequests
from sidecar.server.requests.threads import Threads
from sidecar.server.rooms import Room, Rooms
from sidecar.server.setup import Setup
from sidecar.server.slices import BYTES_A_SLICE, apart, apart_if, give_way
from sidecar.server.storage.database import StorageError
from sidecar.server.storage.journal import Entry, Journal
from sidecar.server.storage.snapshots import SpoiltSnapshotError
from sidecar.server.updates import tell, watched
from sidecar.wire.errors import RequestError
from sidecar.wire.game import CHANGES, LOOKS, unknown_encounter
from sidecar.wire.presets import BUILT_IN
from sidecar.wire.requests.shortening import is_bulky, shortened
from sidecar.wire.requests.validation import id_of, parse, validate
from sidecar.wire.views.result import News, empty_result
from sidecar.wire.views.state import failure

logger = logging.getLogger("sidecar")
OF_PACKS = ("/rules/", "/side_orders/", "/tokens/")
"""Where a request may name a pack that has gone, or one of its orders."""
LONG_REPLY = 2**20
READING_UP = ("log.get", "encounter.export", "encounter.recap", "playtest.start", "playtest.get", "playtest.cancel")
"""To read up on an old fight must not set it playing."""


def _digest(request: Json) -> bytes:
    return hashlib.sha256(orjson.dumps(request, option=orjson.OPT_SORT_KEYS)).digest()


def _look(room: Room, request: Json) -> bytes:
    return reply_to(request, room.game.look(request, request.get("as"), room.seconds_left))


def _play(room: Room, request: Json) -> tuple[Entry, News]:
    """Makes the change, and stores it."""
    game, player, change = room.game, request.get("as"), None
    try:
        change, news, extra, taken = game.change(request, player)
        due = room.due
        seconds_left = room.seconds_left if due == room.timing else due and due[2]
        entry = Entry(request, reply_to(request, game.view(player, news, seconds_left) | extra), change)
        if (stored := shortened(taken, change.fresh) if room.number and is_bulky(taken) else taken) is not request:
            entry = entry._replace(request=stored, digest=_digest(request))
        room.store(entry)
    except RequestError:
        if change is not None:
            game.encounter.take_back(change)
        raise
    finally:
        for fault in game.encounter.faults:
            logger.error("%s", ascii(failure(fault))[1:-1].replace("\\'", "'"))
    return entry, news


class Service:
    def __init__(
        self,
        journal: Journal,
        catalog: Catalog = BUILT_IN,
        gm_key: str | None = None,
        listeners: Listeners | None = None,
        data: Path | None = None,
    ) -> None:
        """With no GM's key, it leaves the stored keys alone. `data` is the data folder, if the journal is a copy."""
        self.journal, self.catalog, self.audience = journal, catalog, Audience()
        self.rooms, self.keys = Rooms(journal, catalog), PlayerKeys(journal.db, key := gm_key or new_key())
        self.setup = Setup(journal.db, key, self.audience, listeners)
        backups = BackupRequests(journal.db, data or journal.db.folder, listeners)
        self.deleter, threads = Deleter(journal, self.rooms, self.keys, self.audience), Threads()
        self._general = GeneralRequests(journal, catalog, self.audience, self.setup, backups, threads)
        self._key_requests = KeyRequests(journal, self.rooms, self.keys, self.audience)
        pictures = PictureRequests(journal.db, self.rooms, self.deleter)
        playtests = PlaytestRequests(self.rooms)
        self._long_requests = {
            "playtest.start": playtests.start,
            "playtest.get": playtests.look,
            "playtest.cancel": playtests.look,
            "encounter.recap": playtests.recap,
            "key.list": self._key_requests.holders,
            "encounter.export": ExportRequests(journal, self.rooms, threads).answer,
            "picture.put": pictures.put,
            "picture.get": pictures.get,
        }
        if gm_key:
            self.keys.review()
            self.setup.pairings.review()

    async def answer(self, client: Client, frame: str | bytes) -> None:
        """Writes exactly one result or error to the client."""
        request, catalog = None, self.catalog
        try:
            if isinstance(frame, bytes):
                raise RequestError("bad_json", "Send JSON in text frames, not binary ones")
            is_large = len(frame) > BYTES_A_SLICE
            request = await apart(lambda stop: parse(frame)) if is_large else parse(frame)
            try:
                valid = await apart(lambda stop: validate(request, catalog)) if is_large else validate(request, catalog)
            except RequestError as error:
                valid = await self._without_missing_packs(client, request, error)
            await self._dispatch(client, valid, len(frame))
        except RequestError as error:
            if isinstance(error, StorageError):
                logger.error("The journal %s", error.trouble)
            client.write(orjson.dumps(error.reply(id_of(request))))
        except Exception:
            logger.exception("A request met a bug")
            bug = RequestError("internal", "The sidecar met a bug, and stored nothing. Its console has the details")
            client.write(orjson.dumps(bug.reply(id_of(request))))

    async def _without_missing_packs(self, client: Client, request: Any, error: RequestError) -> Json:
        id = request.get("encounter") if error.code == "invalid" and isinstance(request, dict) else None
        if client.player is not None or not isinstance(id, str) or not (error.path or "").startswith(OF_PACKS):
            raise error
        scope.check_fight(self.journal, client.pairing, id)
        async with self.rooms.turn(id):
            room = await self.rooms.get(id)
            return await apart(lambda stop: validate(room.game.without_missing(request), self.catalog))

    async def _dispatch(self, client: Client, request: Json, size: int) -> None:
        kind, is_relayed = request["type"], "as" in request and client.player is None
        scope.check(self.journal, client, request)
        if (id := request.get("encounter")) is None:
            return client.write(reply_to(request, empty_result() | await self._general.answer(client, request)))
        if id not in client.watching:
            self.audience.watch(client, id)
        if kind == "encounter.delete":
            return await self.deleter.delete(client, request)
        async with self.rooms.turn(id):
            for is_second_try in (False, True):
                room = self.rooms.at_hand(id) or await self.rooms.get(id)
                self._enter(room, client, kind)
                is_heavy = room.workload.is_heavy(request, size)
                try:
                    if (place := room.place_of(request["id"])) is not None:
                        client.write(await apart_if(is_heavy, partial(self._as_answered, place, request)))
                    elif kind in CHANGES:
                        await self._change(room, request, client, is_heavy, tell_sender=is_relayed)
                    elif kind in LOOKS:
                        client.write(await apart_if(is_heavy, partial(_look, room, request)))
                    elif kind == "relay.watch":
                        await self._watch(room, client, request)
                    elif kind in KEY_CHANGES:
                        await self._key_requests.change(room, client, request)
                    else:
                        break
                    return None
                except SpoiltSnapshotError:
                    if is_second_try:
                        raise
                    self.rooms.forget_snapshot(id, room.number)
        return await self._answer_at_leisure(room, client, request)

    async def _answer_at_leisure(self, room: Room, client: Client, request: Json) -> None:
        """Without the fight's turn, since these may be long."""
        fields = await self._long_requests[request["type"]](room, client, request)
        reply = reply_to(request, await self.rooms.read(room, partial(room.view, request.get("as"))) | fields)
        if len(reply) > LONG_REPLY:
            await give_way()
        client.write(reply)

    async def _watch(self, room: Room, client: Client, request: Json) -> None:
        if not client.relay:
            raise RequestError("not_allowed", 'Only a connection that said hello with "relay": true may watch')
        self.audience.watch(client, room.id)
        before = client.watching[room.id]
        client.watching[room.id] = watch = Watch(frozenset(request["present"]))
        room.game.present = self.audience.present(room.id)
        try:
            client.write(await apart(lambda stop: reply_to(request, watched(room, watch))))
        except RequestError:
            if room.id in client.watching:
                client.watching[room.id] = before
            raise

    def _enter(self, room: Room, client: Client, kind: str) -> None:
        if client.pairing:
            # Again, since the fight may have become another tabletop's while this waited its turn.
            scope.check_fight(self.journal, client.pairing, room.id)
        if not room.number:
            if kind != "scene.sync":
                raise unknown_encounter(room.id)
            room.begun_by = client.pairing.id if client.pairing else None
        room.game.present = self.audience.present(room.id)
        if room.clock is None and "" in room.game.fight.slots["open"] and kind not in READING_UP:
            room.wind(room.due, self._time_up)

    def _as_answered(self, place: int, request: Json) -> bytes:
        stored, digest, result = self.journal.row("request, digest, result", place)
        if orjson.loads(stored) != request if digest is None else digest != _digest(request):
            raise RequestError("id_reused", "This id was already used for another request; use random ids")
        return orjson.dumps(self.keys.unsealed(orjson.loads(result)))

    async def _change(
        self, room: Room, request: Json, sender: Client | None, is_heavy: bool, tell_sender: bool = False
    ) -> None:
        start = time.perf_counter()
        try:
            entry, news = await apart(lambda stop: _play(room, request)) if is_heavy else _play(room, request)
        except RequestError:
            raise
        except Exception:
            # After a bug, memory cannot be trusted to be as the journal is.
            self.rooms.forget(room.id)
            raise
        # A relay that is sent states has them before its answer, so that it never acts on an old one.
        is_told_first = sender is not None and sender.watching.get(room.id) is not None
        if sender is not None and not is_told_first:
            sender.write(entry.result)
        self.rooms.open[room.id] = room
        room.wind(room.due, self._time_up)
        room.workload.changed(request["type"], time.perf_counter() - start)
        if request["type"].startswith("scene."):
            scope.turn_out_strangers(self.journal, self.audience, room.id)
        listeners = self.audience.listeners(room.id, but=None if tell_sender else sender)
        if listeners and not entry.change.is_empty:
            await tell(listeners, room, news, is_heavy)
        if sender is not None and is_told_first:
            sender.write(entry.result)
        await self.rooms.tidy(room)

    def _time_up(self, room: Room) -> None:
        self.rooms.start(self._expire(room, room.clock))

    async def _expire(self, room: Room, rung: Clock | None) -> None:
        async with room.turn:
            if room.clock is not rung:
                # The answer was in time, and has had its turn first.
                return
            room.stop_clock()
            room.game.present = self.audience.present(room.id)
            prompt, id = room.game.fight.get("open")["id"], f"timeout-{secrets.token_hex(8)}"
            request = {"type": "prompt.expire", "id": id, "encounter": room.id, "prompt": prompt}
            try:
                await self._change(room, request, None, room.workload.is_heavy(request, 0))
            except Exception:
                logger.exception("A time-out failed, and will be tried again")
                if self.rooms.at_hand(room.id):
                    room.wind(room.due, self._time_up)
