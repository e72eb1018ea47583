"""Sending and fetching a map's picture, a piece at a time."""

from dataclasses import dataclass
from functools import partial

from sidecar.engine.history.facts import Json
from sidecar.server.audience import Client
from sidecar.server.requests.deleting import Deleter
from sidecar.server.rooms import Room, Rooms
from sidecar.server.storage import pictures
from sidecar.server.storage.database import Database, StorageError
from sidecar.wire.errors import RequestError


@dataclass
class PictureRequests:
    db: Database
    rooms: Rooms
    deleter: Deleter

    async def get(self, room: Room, client: Client, request: Json) -> Json:
        shown = await self.rooms.read(room, partial(room.game.fight.get, "setting", "picture", {}))
        if "as" in request and request["picture"] != shown.get("id"):
            raise RequestError("forbidden", "That is not this map's picture")
        return pictures.part_of(self.db, request["picture"], int(request["part"]))

    async def put(self, room: Room, client: Client, request: Json) -> Json:
        upload = pictures.Upload() if request["at"] == 0 or client.upload is None else client.upload
        client.upload = None
        upload.take(request)
        if len(upload.data) < request["size"]:
            client.upload = upload
            return {"picture": None}
        try:
            async with self.deleter.purging, self.rooms.still_stored(room):
                return {"picture": await pictures.keep(self.db, room.number, upload)}
        except StorageError:
            await self.deleter.purge()
            raise
