"""The encounters that are in memory, each with its clock."""

import asyncio
import time
from collections.abc import Callable

from sidecar.engine.catalog import Catalog
from sidecar.engine.facts import Json
from sidecar.engine.timeline import Change
from sidecar.server.journal import Entry, Journal, StorageError
from sidecar.wire.game import Game

IDLE_SECONDS = 120


class Room:
    def __init__(self, id: str, first: int | None, catalog: Catalog) -> None:
        self.id, self.first = id, first
        self.game = Game(id, catalog)
        self.places: dict[str, int] = {}
        """Where each request is stored, by its id."""
        self.used = time.monotonic()
        self.timer: asyncio.TimerHandle | None = None
        self.deadline: float | None = None
        self.timing: object = None

    @property
    def seconds_left(self) -> float | None:
        return self.deadline and self.deadline - time.monotonic()

    @property
    def due_timing(self) -> object:
        """What the clock should be timing, if anything."""
        patience, opened = self.game.patience, self.game.fight.get("open")
        return patience and (opened["id"], opened["clock"], patience)

    @property
    def seconds_due(self) -> float | None:
        """What `seconds_left` will be once the clock is wound."""
        return self.seconds_left if self.due_timing == self.timing else self.game.patience

    @property
    def players(self) -> list[str]:
        return [player for player, tokens in self.game.encounter.chronicle.owned.items() if tokens]

    def summary(self) -> Json:
        fight = self.game.fight
        settings, turn = fight.slots["setting"], fight.get("turn")
        return {
            "title": settings.get("title"),
            "tabletop": settings.get("tabletop"),
            "status": fight.status,
            "round": turn and turn["round"],
            "tokens": len(fight.board.creatures),
            "revision": self.game.encounter.revision,
        }


class Rooms:
    def __init__(self, journal: Journal, catalog: Catalog, time_up: Callable[[Room], None]) -> None:
        self._journal, self._catalog, self._time_up = journal, catalog, time_up
        self._rooms: dict[str, Room] = {}

    def __len__(self) -> int:
        return len(self._rooms)

    def get(self, id: str) -> Room:
        """One that is not stored is blank, and is kept only once something is stored in it."""
        room = self._rooms.get(id) or self._load(id)
        room.used = time.monotonic()
        return room

    def store(self, room: Room, request: Json, result: bytes, change: Change) -> None:
        if room.first is None:
            with self._journal.transaction():
                first = self._journal.create(room.id)
                self._journal.append(Entry(first, request, result, change, room.summary()))
            room.first, self._rooms[room.id] = first, room
        else:
            self._journal.append(Entry(room.first + len(room.places), request, result, change, room.summary()))
        room.places[request["id"]] = room.first + len(room.places)

    def wind(self, room: Room) -> None:
        """Starts the clock for a new question, and leaves it running for the same one."""
        patience, timing = room.game.patience, room.due_timing
        if timing != room.timing:
            self._stop(room)
            if patience:
                room.timing, room.deadline = timing, time.monotonic() + patience
                room.timer = asyncio.get_running_loop().call_later(patience, self._ring, room)

    def forget(self, id: str) -> None:
        """The next request reads it afresh from the journal."""
        if (room := self._rooms.pop(id, None)) is not None:
            self._stop(room)

    def sweep(self, idle: float = IDLE_SECONDS) -> None:
        for room in list(self._rooms.values()):
            if room.timer is None and time.monotonic() - room.used >= idle:
                self.forget(room.id)

    def _ring(self, room: Room) -> None:
        self._stop(room)
        self._time_up(room)

    def _stop(self, room: Room) -> None:
        if room.timer is not None:
            room.timer.cancel()
        room.timer = room.deadline = room.timing = None

    def _load(self, id: str) -> Room:
        room = Room(id, self._journal.first_place(id), self._catalog)
        if room.first is None:
            return room
        try:
            for place, request_id, keep, facts in self._journal.changes(room.first):
                if place != room.first + len(room.places) or keep > len(room.game.encounter.timeline.facts):
                    raise ValueError(place)
                room.places[request_id] = place
                room.game.encounter.restore(keep, facts)
        except (ValueError, LookupError, TypeError) as error:
            raise StorageError(
                "is damaged in this encounter, which can still be deleted; others may be sound"
            ) from error
        self._rooms[id] = room
        return room
