"""Answers one request: plays it, stores it, and only then tells anybody."""

import hashlib
import logging
import secrets
from pathlib import Path
from typing import Any

import orjson

from sidecar.engine.catalog import Catalog
from sidecar.engine.facts import Json
from sidecar.server import access
from sidecar.server.audience import Audience, Client
from sidecar.server.backup_requests import BackupRequests
from sidecar.server.database import StorageError
from sidecar.server.journal import Entry, Journal
from sidecar.server.keys import new_key
from sidecar.server.listeners import Listeners
from sidecar.server.office import Office, reply_to
from sidecar.server.player_keys import PlayerKeys
from sidecar.server.rooms import Room, Rooms
from sidecar.server.setup import Setup
from sidecar.server.snapshots import SpoiltSnapshotError
from sidecar.wire.errors import RequestError
from sidecar.wire.game import CHANGES, LOOKS, unknown_encounter
from sidecar.wire.presets import BUILT_IN
from sidecar.wire.shortening import is_bulky, shortened
from sidecar.wire.state import failure
from sidecar.wire.validation import id_of, parse, validate

logger = logging.getLogger("sidecar")
OF_PACKS = ("/rules/", "/side_orders/", "/tokens/")
"""Where a request may name a pack that has gone, or one of its orders."""
READING_UP = ("log.get", "encounter.export")
"""To read up on an old fight must not set it playing."""


def _digest(request: Json) -> bytes:
    return hashlib.sha256(orjson.dumps(request, option=orjson.OPT_SORT_KEYS)).digest()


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
        self.office = Office(journal, catalog, self.rooms, self.keys, self.audience, self.setup, backups)
        if gm_key:
            self.keys.review()
            self.setup.pairings.review()

    async def answer(self, client: Client, frame: str | bytes) -> None:
        """Writes exactly one result or error to the client."""
        request = None
        try:
            if isinstance(frame, bytes):
                raise RequestError("bad_json", "Send JSON in text frames, not binary ones")
            request = parse(frame)
            try:
                valid = validate(request, self.catalog)
            except RequestError as error:
                valid = await self._without_missing_packs(client, request, error)
            await self._dispatch(client, valid)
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
        access.check_fight(self.journal, client.pairing, id)
        return validate((await self.rooms.get(id)).game.without_missing(request), self.catalog)

    async def _dispatch(self, client: Client, request: Json) -> None:
        kind, relayed = request["type"], "as" in request
        access.check(self.journal, client, request)
        if (id := request.get("encounter")) is None:
            return await self.office.about_no_encounter(client, request)
        if id not in client.watching:
            self.audience.watch(client, id)
        if kind == "encounter.delete":
            return await self.office.delete(client, request)
        for is_second_try in (False, True):
            room = self.rooms.at_hand(id) or await self.rooms.get(id)
            if not room.number:
                if kind != "scene.sync":
                    raise unknown_encounter(id)
                room.begun_by = client.pairing.id if client.pairing else None
            if room.clock is None and kind not in READING_UP:
                room.wind(room.due, self._time_up)
            try:
                if (place := room.place_of(request["id"])) is not None:
                    client.write(self._as_answered(place, request))
                elif kind in CHANGES:
                    self._change(room, request, client, tell_sender=relayed and client.player is None)
                elif kind in LOOKS:
                    client.write(reply_to(request, room.game.look(request, request.get("as"), room.seconds_left)))
                else:
                    await self.office.about(room, client, request)
                break
            except SpoiltSnapshotError:
                if is_second_try:
                    raise
                self.rooms.forget_snapshot(id, room.number)
        return None

    def _as_answered(self, place: int, request: Json) -> bytes:
        stored, digest, result = self.journal.row("request, digest, result", place)
        if orjson.loads(stored) != request if digest is None else digest != _digest(request):
            raise RequestError("id_reused", "This id was already used for another request; use random ids")
        return orjson.dumps(self.keys.unsealed(orjson.loads(result)))

    def _change(self, room: Room, request: Json, sender: Client | None, tell_sender: bool = False) -> None:
        game, player, change = room.game, request.get("as"), None
        try:
            change, news, extra = game.change(request, player)
            due = room.due
            seconds_left = room.seconds_left if due == room.timing else due and due[2]
            entry = Entry(request, reply_to(request, game.view(player, news, seconds_left) | extra), change)
            if room.number and is_bulky(request):
                entry = entry._replace(request=shortened(request, change.fresh), digest=_digest(request))
            room.store(entry)
        except RequestError:
            if change is not None:
                game.encounter.take_back(change)
            raise
        except Exception:
            # After a bug, memory cannot be trusted to be as the journal is.
            self.rooms.forget(room.id)
            raise
        finally:
            for fault in game.encounter.faults:
                logger.error("%s", ascii(failure(fault))[1:-1].replace("\\'", "'"))
        if sender is not None:
            sender.write(entry.result)
        self.rooms.open[room.id] = room
        room.wind(due, self._time_up)
        if request["type"].startswith("scene."):
            access.turn_out_strangers(self.journal, self.audience, room.id)
        if not change.is_empty:
            but, owned = None if tell_sender else sender, game.fight.board.owned
            self.audience.tell(room.id, lambda viewer: game.view(viewer, news, room.seconds_left), owned, but)
        self.rooms.tidy(room)

    def _time_up(self, room: Room) -> None:
        room.stop_clock()
        prompt = room.game.fight.get("open")["id"]
        id = f"timeout-{secrets.token_hex(8)}"
        try:
            self._change(room, {"type": "prompt.expire", "id": id, "encounter": room.id, "prompt": prompt}, None)
        except Exception:
            logger.exception("A time-out failed, and will be tried again")
            if self.rooms.at_hand(room.id):
                room.wind(room.due, self._time_up)
