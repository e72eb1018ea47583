"""Try this fight, and the recap. One playtest runs at a time, in other processes, and is kept only in memory."""

from dataclasses import dataclass, field
from functools import partial
from logging import getLogger
from threading import Event

from sidecar.engine.history.facts import Json
from sidecar.playtest.comparison import FIGHTS, Comparison
from sidecar.playtest.figures import MEASURES
from sidecar.playtest.recap import recap
from sidecar.playtest.workers import cores
from sidecar.server.audience import Client
from sidecar.server.rooms import Room, Rooms
from sidecar.server.slices import apart
from sidecar.wire.errors import RequestError

MOST_PROCESSES = 8
LABELS = [{"name": name, "label": measure.label} for name, measure in MEASURES.items()]


@dataclass
class Playtest:
    fight: tuple[str, int]
    """Its id, and its number in the journal."""
    revision: int
    comparison: Comparison
    status: str = "running"
    problem: str | None = None
    stop: Event = field(default_factory=Event)

    async def run(self) -> None:
        try:
            await apart(self._play, self.stop)
        except RequestError as error:
            self.status, self.problem = "failed", error.message
        except Exception:
            getLogger("sidecar").exception("A playtest met a bug")
            self.status, self.problem = "failed", "The sidecar met a bug. Its console has the details"
        else:
            self.status = "cancelled" if self.stop.is_set() else "done"

    def _play(self, stop: Event) -> None:
        # One core is left for the game that is being played.
        for _ in self.comparison.play(min(max(1, cores() - 1), MOST_PROCESSES), stop):
            pass

    def cancel(self) -> None:
        if self.status == "running":
            self.status = "cancelled"
            self.stop.set()

    def shown(self) -> Json:
        comparison = self.comparison
        progress = {"status": self.status, "problem": self.problem, "done": comparison.done, "total": comparison.total}
        report: Json = comparison.report() | ({} if self.status == "done" else {"results": [], "findings": []})
        return progress | {"revision": self.revision, "measures": LABELS} | report


class PlaytestRequests:
    def __init__(self, rooms: Rooms) -> None:
        self._rooms = rooms
        self._latest: Playtest | None = None

    async def start(self, room: Room, client: Client, request: Json) -> Json:
        def take_the_board() -> Playtest:
            encounter, wanted = room.game.encounter, (request.get("fights", FIGHTS), request.get("seed", 0))
            comparison = Comparison(encounter, request.get("rules", ()), *map(int, wanted))
            return Playtest((room.id, room.number), encounter.revision, comparison)

        playtest = await self._rooms.read(room, take_the_board)
        if self._latest:
            self._latest.cancel()
        self._latest = playtest
        self._rooms.start(playtest.run())
        return {"playtest": playtest.shown()}

    async def look(self, room: Room, client: Client, request: Json) -> Json:
        if self._latest is None or self._latest.fight != (room.id, room.number):
            return {"playtest": None}
        if request["type"] == "playtest.cancel":
            self._latest.cancel()
        return {"playtest": self._latest.shown()}

    async def recap(self, room: Room, client: Client, request: Json) -> Json:
        return {"recap": await self._rooms.read(room, partial(recap, room.game.encounter))}
