"""Deleting a fight, and clearing its rows away."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, field

from sidecar.engine.history.facts import Json
from sidecar.server.access import scope
from sidecar.server.access.player_keys import PlayerKeys
from sidecar.server.audience import Audience, Client, reply_to
from sidecar.server.rooms import Rooms
from sidecar.server.slices import in_slices
from sidecar.server.storage.database import StorageError
from sidecar.server.storage.journal import Journal
from sidecar.server.updates import update_for
from sidecar.wire.game import unknown_encounter
from sidecar.wire.views.result import empty_result


@dataclass
class Deleter:
    journal: Journal
    rooms: Rooms
    keys: PlayerKeys
    audience: Audience
    purging: asyncio.Lock = field(default_factory=asyncio.Lock)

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
            watcher.watching[id] = None
        self.audience.dismiss(id)
        await self.purge()
        self.audience.watch(client, id)
        client.write(reply_to(request, empty_result(id)))
        if client.relay:
            client.write(update_for((None, True), lambda viewer: deleted, {}))

    async def purge(self) -> None:
        """What cannot be cleared away now is left for the next deletion or start."""
        async with self.purging:
            with suppress(StorageError):
                async for _ in in_slices(self.journal.purge()):
                    pass
            self.journal.db.keep_spare()
