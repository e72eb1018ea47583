"""`encounter.export`: a fight, or only its board, as a scenario file."""

from dataclasses import dataclass
from functools import partial

from sidecar.engine.actions.encounter import Encounter
from sidecar.engine.history.facts import Json
from sidecar.scenario.writing import write_scenario
from sidecar.server.audience import Client
from sidecar.server.requests.threads import Threads
from sidecar.server.rooms import Room, Rooms
from sidecar.server.slices import give_way
from sidecar.server.storage.exports import export
from sidecar.server.storage.journal import Journal
from sidecar.wire.views.state import board_of, corrections_of


def _corrected_board(encounter: Encounter) -> Json:
    corrections = corrections_of(encounter)
    return board_of(encounter) | ({"setup": corrections} if corrections else {})


@dataclass
class ExportRequests:
    journal: Journal
    rooms: Rooms
    threads: Threads

    async def answer(self, room: Room, client: Client, request: Json) -> Json:
        if request.get("board"):
            board = {"exact": True} | await self.rooms.read(room, partial(_corrected_board, room.game.encounter))
            return {"text": await self.threads.run(client, lambda stop: write_scenario(board))}
        with client.while_connected():
            async with self.rooms.still_stored(room):
                text = await export(self.journal, room.number)
        await give_way()
        return {"text": text}
