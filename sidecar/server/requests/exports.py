"""`encounter.export`: a fight, or only its board, as a scenario file."""

from dataclasses import dataclass
from functools import partial

from sidecar.engine.actions.encounter import Encounter
from sidecar.engine.history.facts import Json
from sidecar.engine.history.party import first_side, turncoats
from sidecar.scenario.writing import write_scenario
from sidecar.server.audience import Client
from sidecar.server.requests.threads import Threads
from sidecar.server.rooms import Room, Rooms
from sidecar.server.slices import give_way
from sidecar.server.storage.exports import export
from sidecar.server.storage.journal import Journal
from sidecar.wire.views.state import board_of, corrections_of


def _corrected_board(encounter: Encounter) -> Json:
    """A charmed hero goes over again in the set-up, or the monsters would be taken for the party."""
    board, firsts = board_of(encounter), {one.id: first_side(one) for one in turncoats(encounter.fight.creatures)}
    moved = [token for token in board["tokens"] if firsts.get(token["id"], token["side"]) != token["side"]]
    going_over = {"type": "scene.update", "tokens": [{"id": token["id"], "side": token["side"]} for token in moved]}
    for token in moved:
        token["side"] = firsts[token["id"]]
    setup = [going_over] * bool(moved) + corrections_of(encounter)
    return board | ({"setup": setup} if setup else {})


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
