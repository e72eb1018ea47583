"""Listing, issuing, revoking and moving a fight's keys. A display is a player who owns nothing."""

from dataclasses import dataclass

from sidecar.engine.history.faces import ONLOOKER
from sidecar.engine.history.facts import Json
from sidecar.engine.history.timeline import Change
from sidecar.server.access.player_keys import PlayerKeys
from sidecar.server.audience import Audience, Client, reply_to
from sidecar.server.rooms import Room, Rooms
from sidecar.server.slices import apart
from sidecar.server.storage.journal import Entry, Journal
from sidecar.wire.game import unknown_encounter

KEY_CHANGES = ("key.issue", "key.revoke", "key.move")


@dataclass
class KeyRequests:
    journal: Journal
    rooms: Rooms
    keys: PlayerKeys
    audience: Audience

    async def holders(self, room: Room, client: Client, request: Json) -> Json:
        holders = self.keys.holders(room.id)
        return {"players": [one for one in holders if one != ONLOOKER], "display": ONLOOKER in holders}

    async def change(self, room: Room, client: Client, request: Json) -> None:
        """With the fight's turn."""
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
