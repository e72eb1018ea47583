"""The encounters that are in memory, each with its clock."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Any, TypeVar
from weakref import WeakValueDictionary

import orjson

from sidecar.engine.actions.encounter import Encounter
from sidecar.engine.history.facts import Json
from sidecar.engine.play.catalog import Catalog
from sidecar.server.clock import Clock
from sidecar.server.slices import BYTES_A_SLICE, apart, apart_if, in_slices
from sidecar.server.storage import pictures, snapshots
from sidecar.server.storage.database import StorageError
from sidecar.server.storage.formats import PLACES
from sidecar.server.storage.journal import Entry, Journal, unpacked
from sidecar.server.storage.snapshots import Snapshot, SpoiltSnapshotError
from sidecar.server.workload import Workload
from sidecar.wire.game import Game, unknown_encounter
from sidecar.wire.views.result import NO_NEWS, News

T = TypeVar("T")
IDLE_SECONDS = 120
LIGHT_REWIND = 100


def _fold_in(encounter: Encounter, keep: int, facts: bytes) -> None:
    encounter.timeline.reach(keep)
    encounter.restore(keep, unpacked(orjson.loads(facts)))


class Room:
    def __init__(self, id: str, journal: Journal, catalog: Catalog, turn: asyncio.Lock) -> None:
        self.id, self._journal = id, journal
        self.turn = turn
        """See `Rooms.turn`, which would make one anew for each request if nothing kept it."""
        self.game = Game(id, catalog)
        self.workload = Workload(self.game.fight)
        self.number = 0
        """In the journal; 0 until something is stored."""
        self.begun_by: str | None = None
        """The id of the pairing whose request is about to store it for the first time."""
        self._next = self._size = 0
        self._places: dict[str, int] = {}
        """Where each request since the snapshot is stored, by its id."""
        self._snapshot: Snapshot | None = None
        self.used = time.monotonic()
        self.clock: Clock | None = None
        self.timing: object = None

    async def load(self, number: int, from_snapshot: bool) -> None:
        self._settle_at(number)
        encounter = self.game.encounter
        if self._snapshot and from_snapshot:
            await self._snapshot.resume()
            self.workload.reopened()
            self._next += self._snapshot.rows
        async for place, id, keep, facts in in_slices(self._journal.rows("id, keep, facts", self._next)):
            if place != self._next or not 0 <= keep <= encounter.timeline.end:
                raise ValueError(place)
            is_heavy = len(facts) > BYTES_A_SLICE or encounter.timeline.end - keep > LIGHT_REWIND
            await apart_if(is_heavy or self.workload.is_heavy_to_read_in, partial(_fold_in, encounter, keep, facts))
            self.workload.reopened()
            self._places[id], self._next = place, place + 1
            await self.tidy()
        [self._size] = self._journal.row("size", self._next - 1)

    def view(self, player: str | None = None, news: News = NO_NEWS) -> Json:
        return self.game.view(player, news, self.seconds_left)

    def place_of(self, id: str) -> int | None:
        """Where the request with that id is stored."""
        if id in self._places or not (self._snapshot and self._snapshot.rows):
            return self._places.get(id)
        return self._snapshot.place_of(id)

    def store(self, entry: Entry) -> None:
        if self.number and not entry.request.get("picture"):
            self.count_in(entry, self.write(entry))
            return
        with self._journal.db.transaction():
            number = self.number or self._journal.create(self.id, self.begun_by)
            if picture := entry.request.get("picture"):
                pictures.use(self._journal.db, number, picture["id"])
            size = self._journal.append(self._next or number * PLACES, entry, self._summary(), self._size)
        if not self.number:
            self._settle_at(number)
        self.count_in(entry, size)

    def write(self, entry: Entry) -> int:
        """Once its transaction has been committed, `count_in` takes what this returns."""
        return self._journal.append(self._next, entry, self._summary(), self._size)

    def count_in(self, entry: Entry, size: int) -> None:
        self._places[entry.request["id"]], self._next, self._size = self._next, self._next + 1, size

    async def tidy(self) -> None:
        """Once a request has been answered. With no room for a snapshot, it all stays in memory."""
        self.game.encounter.chronicle.catch_up()
        if not len(self._places) % snapshots.ROWS_BETWEEN and self._places and self._snapshot:
            with suppress(StorageError):
                await apart_if(True, partial(self._snapshot.save, self._places))
                self._places.clear()

    def _settle_at(self, number: int) -> None:
        self.number, self._next = number, number * PLACES
        self._snapshot = Snapshot(self._journal.db, number, self.game.encounter)

    def _summary(self) -> Json:
        fight = self.game.fight
        settings, turn = fight.slots["setting"], fight.slots["turn"].get("")
        return {
            "title": settings.get("title"),
            "tabletop": settings.get("tabletop"),
            "status": settings.get("status", "running"),
            "round": turn and turn["round"],
            "tokens": len(fight.board.creatures),
            "revision": self.game.encounter.revision,
        }

    # The clock

    @property
    def seconds_left(self) -> float | None:
        return None if self.clock is None else self.clock.seconds_left

    @property
    def due(self) -> tuple[str, int, float] | None:
        """What the clock should be timing, if anything: the question, since when, and for how long."""
        if not (patience := self.game.patience):
            return None
        opened = self.game.fight.slots["open"][""]
        return opened["id"], opened["clock"], patience

    def wind(self, due: tuple[str, int, float] | None, time_up: Callable[["Room"], None]) -> None:
        """Starts the clock for a new question, and leaves it running for the same one."""
        if due != self.timing:
            self.stop_clock()
            if due:
                self.timing, self.clock = due, Clock(due[2], lambda: time_up(self))

    def stop_clock(self) -> None:
        if self.clock is not None:
            self.clock.stop()
        self.clock = self.timing = None


class Rooms:
    def __init__(self, journal: Journal, catalog: Catalog) -> None:
        self._journal, self._catalog = journal, catalog
        self.open: dict[str, Room] = {}
        self._locks = WeakValueDictionary[str, asyncio.Lock]()
        self._turns = WeakValueDictionary[str, asyncio.Lock]()
        self._errands: set[asyncio.Task[None]] = set()
        self._spoilt: set[int] = set()
        """The encounters whose spoilt snapshots could not be thrown away."""

    def lock(self, id: str) -> asyncio.Lock:
        """Held by whatever reads an encounter's rows in slices, and by whatever would take them away."""
        return self._locks.setdefault(id, asyncio.Lock())

    def turn(self, id: str) -> asyncio.Lock:
        """Held by whatever plays an encounter or looks at it, since that may be on a thread. It comes before `lock`."""
        return self._turns.get(id) or self._turns.setdefault(id, asyncio.Lock())

    def start(self, errand: Coroutine[Any, Any, None]) -> None:
        """For work that no connection waits on. `forget_all` ends it."""
        self._errands.add(task := asyncio.create_task(errand))
        task.add_done_callback(self._errands.discard)

    def at_hand(self, id: str) -> Room | None:
        if (room := self.open.get(id)) is not None:
            room.used = time.monotonic()
        return room

    async def get(self, id: str) -> Room:
        """One that is not stored is blank, and is for its caller to put among the open once it is."""
        async with self.lock(id):
            if id not in self.open:
                if (number := self._journal.number_of(id)) is None:
                    return Room(id, self._journal, self._catalog, self.turn(id))
                self.open[id] = await self._load(id, number, number not in self._spoilt)
            return self.open[id]

    async def read(self, room: Room, look: Callable[[], T]) -> T:
        """For long work, which takes the fight's turn only to look at it."""
        async with self.turn(room.id):
            return await apart(lambda stop: look())

    @asynccontextmanager
    async def still_stored(self, room: Room) -> AsyncIterator[None]:
        async with self.lock(room.id):
            if self._journal.number_of(room.id) != room.number:
                raise unknown_encounter(room.id)
            yield

    async def tidy(self, room: Room) -> None:
        try:
            await room.tidy()
        except SpoiltSnapshotError:
            self.forget_snapshot(room.id, room.number)

    def forget(self, id: str) -> None:
        """The next request reads it afresh from the journal."""
        if (room := self.open.pop(id, None)) is not None:
            room.stop_clock()

    def forget_snapshot(self, id: str, number: int) -> None:
        self.forget(id)
        self._spoilt.add(number)
        with suppress(StorageError):
            snapshots.throw_away(self._journal.db, number)
            self._spoilt.remove(number)

    def forget_all(self) -> None:
        for errand in self._errands:
            errand.cancel()
        for id in list(self.open):
            self.forget(id)

    def sweep(self, idle: float = IDLE_SECONDS) -> None:
        for room in list(self.open.values()):
            is_in_use = room.clock or room.turn.locked() or self.lock(room.id).locked()
            if not is_in_use and time.monotonic() - room.used >= idle:
                self.forget(room.id)
                room.game.fight.dissolve()

    async def _load(self, id: str, number: int, from_snapshot: bool) -> Room:
        room = Room(id, self._journal, self._catalog, self.turn(id))
        try:
            await room.load(number, from_snapshot)
        except (SpoiltSnapshotError, ValueError, LookupError, TypeError) as error:
            if not from_snapshot:
                trouble = "is damaged in this fight, which can still be deleted; others may be sound"
                raise StorageError(trouble) from error
            self.forget_snapshot(id, number)
            return await self._load(id, number, from_snapshot=False)
        return room
