"""The requests that are not play: lists, keys, pictures, exports and deleting."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from threading import Event
from typing import TypeVar

import orjson

from sidecar.engine.history.faces import ONLOOKER
from sidecar.engine.history.facts import Json
from sidecar.engine.history.timeline import Change
from sidecar.engine.play.catalog import Catalog
from sidecar.scenario.requests import SCENARIO_REQUESTS
from sidecar.scenario.writing import write_scenario
from sidecar.server.access import scope
from sidecar.server.access.player_keys import PlayerKeys
from sidecar.server.audience import Audience, Client, update_for
from sidecar.server.phones import qr_code
from sidecar.server.rooms import Room, Rooms
from sidecar.server.setup import SUBJECTS, Setup
from sidecar.server.slices import apart, give_way, in_slices
from sidecar.server.storage import kept_creatures, pictures
from sidecar.server.storage.backup_requests import BackupRequests
from sidecar.server.storage.database import StorageError
from sidecar.server.storage.exports import export
from sidecar.server.storage.journal import Entry, Journal
from sidecar.wire.errors import RequestError
from sidecar.wire.game import unknown_encounter
from sidecar.wire.views.listing import rules_list
from sidecar.wire.views.result import empty_result
from sidecar.wire.views.state import board_of

T = TypeVar("T")
LONG_REPLY = 2**20
MOST_THREADS = 2


def reply_to(request: Json, fields: Json) -> bytes:
    return orjson.dumps({"type": "result", "id": request["id"], **fields})


@dataclass
class Office:
    journal: Journal
    catalog: Catalog
    rooms: Rooms
    keys: PlayerKeys
    audience: Audience
    setup: Setup
    backups: BackupRequests
    _threads: asyncio.Semaphore = field(default_factory=partial(asyncio.Semaphore, MOST_THREADS))
    _purging: asyncio.Lock = field(default_factory=asyncio.Lock)

    async def about_no_encounter(self, client: Client, request: Json) -> None:
        match request["type"]:
            case "rules.list":
                fields = rules_list(self.catalog, for_gm="as" not in request)
            case "encounter.list":
                fields = {"encounters": self._listed_for(client), "space": self.journal.db.space()}
            case "backup.get" | "backup.put" | "backup.restore":
                fields = await self.backups.answer(client, request)
            case "creature.list" | "creature.keep" | "creature.forget":
                fields = kept_creatures.answer(self.journal.db, request)
            case "address.list":
                fields = {"addresses": await self.setup.addresses()}
            case kind if kind.startswith(SUBJECTS):
                fields = await self.setup.answer(request)
            case "qr.make":
                fields = await asyncio.to_thread(qr_code, request)
            case kind:
                # A long scenario takes seconds, and shares nothing with the fights in play.
                fields = await self._apart(client, partial(SCENARIO_REQUESTS[kind], request, self.catalog))
        client.write(reply_to(request, empty_result() | fields))

    async def about(self, room: Room, client: Client, request: Json) -> None:
        """These may be long, so they take the fight's turn only to look at it."""
        fields: Json
        match request["type"]:
            case "key.list":
                holders = self.keys.holders(room.id)
                fields = {"players": [one for one in holders if one != ONLOOKER], "display": ONLOOKER in holders}
            case "encounter.export" if request.get("board"):
                board = {"exact": True} | await self._from(room, partial(board_of, room.game.fight))
                fields = {"text": await self._apart(client, lambda stop: write_scenario(board))}
            case "encounter.export":
                with client.while_connected():
                    async with self._still_stored(room):
                        fields = {"text": await export(self.journal, room.number)}
                await give_way()
            case "picture.put":
                fields = {"picture": await self._put_picture(room, client, request)}
            case _:
                shown = await self._from(room, partial(room.game.fight.get, "setting", "picture", {}))
                if "as" in request and request["picture"] != shown.get("id"):
                    raise RequestError("forbidden", "That is not this map's picture")
                fields = pictures.part_of(self.journal.db, request["picture"], int(request["part"]))
        reply = reply_to(request, await self._from(room, partial(room.view, request.get("as"))) | fields)
        if len(reply) > LONG_REPLY:
            await give_way()
        client.write(reply)

    async def change_keys(self, room: Room, client: Client, request: Json) -> None:
        """With the fight's turn. A display is a player who owns nothing."""
        kind, result = request["type"], await apart(lambda stop: room.view())
        player = None if kind == "key.move" else request.get("player", ONLOOKER)
        if player is None and (request["to"] == room.id or self.journal.number_of(request["to"]) is None):
            raise unknown_encounter(request["to"])
        with self.journal.db.transaction():
            if player is None:
                self.keys.move(room.id, request["to"])
            elif kind == "key.issue":
                result |= self.keys.issue(room.id, player)
            else:
                self.keys.revoke(room.id, player)
            entry = Entry(request, reply_to(request, result), Change(room.game.encounter.timeline.end, [], [], []))
            size = room.write(entry)
        room.count_in(entry, size)
        self.keys.remember_revoked()
        client.write(reply_to(request, self.keys.unsealed(result)))
        self.audience.dismiss(room.id, player)
        if player is None:
            # Those whose keys have just been replaced there.
            self.audience.dismiss(request["to"])
        await self.rooms.tidy(room)

    async def delete(self, client: Client, request: Json) -> None:
        """It does not open the encounter, so that a damaged one can go too."""
        async with self.rooms.turn(id := request["encounter"]), self.rooms.lock(id):
            if (number := self.journal.number_of(id)) is None:
                raise unknown_encounter(id)
            scope.check_fight(self.journal, client.pairing, id)
            self.journal.delete(id, number)
            self.rooms.forget(id)
        self.keys.remember_revoked()
        deleted = empty_result(id) | {"deleted": True}
        # The others hear at once. Its sender is answered when the space is back, and a relay's update comes after that.
        self.audience.unwatch(client, id)
        for watcher, listener in self.audience.listeners(id).items():
            watcher.write(update_for(listener, lambda viewer: deleted, {}))
        self.audience.dismiss(id)
        await self.purge()
        self.audience.watch(client, id)
        client.write(reply_to(request, empty_result(id)))
        if client.relay:
            client.write(update_for((None, True), lambda viewer: deleted, {}))

    async def purge(self) -> None:
        """What cannot be cleared away now is left for the next deletion or start."""
        async with self._purging:
            with suppress(StorageError):
                async for _ in in_slices(self.journal.purge()):
                    pass
            self.journal.db.keep_spare()

    def _listed_for(self, client: Client) -> list[Json]:
        return [
            one | {"live": self.audience.is_watched(one["id"])}
            for one in self.journal.summaries()
            if client.pairing is None or scope.reaches(self.journal, client.pairing, one["id"])
        ]

    async def _from(self, room: Room, read: Callable[[], T]) -> T:
        async with self.rooms.turn(room.id):
            return await apart(lambda stop: read())

    async def _apart(self, client: Client, work: Callable[[Event], T]) -> T:
        with client.while_connected():
            async with self._threads:
                return await apart(work)

    @asynccontextmanager
    async def _still_stored(self, room: Room) -> AsyncIterator[None]:
        async with self.rooms.lock(room.id):
            if self.journal.number_of(room.id) != room.number:
                raise unknown_encounter(room.id)
            yield

    async def _put_picture(self, room: Room, client: Client, request: Json) -> str | None:
        upload = pictures.Upload() if request["at"] == 0 or client.upload is None else client.upload
        client.upload = None
        upload.take(request)
        if len(upload.data) < request["size"]:
            client.upload = upload
            return None
        try:
            async with self._purging, self._still_stored(room):
                return await pictures.keep(self.journal.db, room.number, upload)
        except StorageError:
            await self.purge()
            raise
