"""What one encounter's rows add up to, so that opening it need not read them. It can be thrown away at any time."""

import weakref
import zlib
from collections.abc import Iterator
from functools import partial
from typing import Any, cast

import orjson

from sidecar import __version__
from sidecar.engine.actions.encounter import Encounter
from sidecar.engine.history.chronicle import Entry
from sidecar.engine.history.faces import Face
from sidecar.engine.history.facts import Json, Why
from sidecar.engine.history.redo import Undone
from sidecar.engine.history.scenery import SCENERY
from sidecar.engine.history.timeline import Page
from sidecar.server.slices import by_size
from sidecar.server.storage.database import Database
from sidecar.server.storage.journal import packed, unpacked

SHAPE = 3
"""To be raised with any change to what is kept here."""
ROWS_BETWEEN = 512
FACTS_A_PAGE = 128
SIEVE_BYTES = 2**13
PACKING = 4


class SpoiltSnapshotError(Exception):
    pass


def _zip(value: Any) -> bytes:
    return zlib.compress(orjson.dumps(value, default=tuple), 1)


def _unzipped(data: bytes) -> Any:
    try:
        return orjson.loads(zlib.decompress(data))
    except zlib.error as error:
        raise SpoiltSnapshotError from error


def _in_sieve(id: str) -> tuple[int, int]:
    mark = zlib.crc32(id.encode())
    return (mark >> 3) % SIEVE_BYTES, 1 << (mark & 7)


class Snapshot:
    """Its head has the state. Older facts, log lines and request ids leave memory, and are read back when needed."""

    def __init__(self, db: Database, number: int, encounter: Encounter) -> None:
        # Weak, or the two would keep each other in memory long after their room had gone.
        self._db, self._number, self._encounter = db, number, cast(Encounter, weakref.proxy(encounter))
        self.rows = 0
        """How many of the encounter's it covers."""
        self._scenery: Json = {}
        self._last_logged = 0
        self._sieve = bytearray()
        """A bit for each request id that it covers, so that a new id is seldom looked up."""
        features = (one for pack in encounter.fight.catalog.packs.values() for one in pack.features.values())
        # Who could see whom is worked out as the rows are read, by the packs that are installed then.
        self._stamp = [SHAPE, __version__, sorted(one.name for one in features if one.sees_invisible)]
        encounter.timeline.page_before, encounter.chronicle.entries_after = self._page_before, self._entries_after

    async def resume(self) -> None:
        """Brings a blank encounter up to the snapshot, if there is one."""
        if self._db.run("SELECT 1 FROM snapshots WHERE number = ? LIMIT 1", self._number):
            parts = {part: self._zipped(part) for part in ("head", "undone", *SCENERY)}
            await by_size(PACKING * sum(map(len, parts.values())), partial(self._resume_from, parts))

    def _resume_from(self, parts: dict[str, bytes]) -> None:
        head = _unzipped(parts["head"])
        if head["stamp"] != self._stamp:
            raise SpoiltSnapshotError
        self._scenery = {name: _unzipped(parts[name]) for name in SCENERY}
        head["slots"]["setting"] |= {name: items for name, items in self._scenery.items() if items}
        faces = {id: [(revision, Face(*face)) for revision, face in own] for id, own in head["faces"].items()}
        self._sieve = bytearray.fromhex(head["sieve"])
        self._encounter.undone = [
            Undone(revision, what, place, unpacked(facts), replaced)
            for revision, what, place, facts, replaced in _unzipped(parts["undone"])
        ]
        self._encounter.resume(head["revision"], head["slots"], faces, head["numbers"])
        self.rows, self._encounter.timeline.base, self._last_logged = head["rows"], head["facts"], head["revision"]

    def save(self, places: dict[str, int]) -> None:
        """`places` are those of the requests since the last one, by id."""
        encounter, db, number = self._encounter, self._db, self._number
        timeline, slots = encounter.timeline, encounter.fight.slots
        timeline.reach(timeline.base - timeline.base % FACTS_A_PAGE)
        scenery = {name: slots["setting"].get(name) for name in SCENERY}
        self._sieve = self._sieve or bytearray(SIEVE_BYTES)
        for byte, bit in map(_in_sieve, places):
            self._sieve[byte] |= bit
        head = {
            "sieve": self._sieve.hex(),
            "stamp": self._stamp,
            "rows": self.rows + len(places),
            "revision": encounter.revision,
            "facts": timeline.end,
            "slots": slots | {"setting": {key: one for key, one in slots["setting"].items() if key not in SCENERY}},
            "faces": encounter.chronicle.faces,
            "numbers": encounter.chronicle.numbering.given,
        }
        entries = list(encounter.chronicle.lines(self._last_logged))
        undone = [(*one[:3], packed(one.facts), one.replaced) for one in encounter.undone]
        parts = {("head", 0): _zip(head), ("undone", 0): _zip(undone)}
        parts |= {
            (name, 0): _zip(items) for name, items in scenery.items() if self._scenery.get(name, ...) is not items
        }
        for start in range(0, len(timeline.facts), FACTS_A_PAGE):
            page = slice(start, start + FACTS_A_PAGE)
            parts["facts", timeline.base + start] = _zip((packed(timeline.facts[page]), timeline.replaced[page]))
        if entries:
            parts["log", encounter.revision] = _zip((self._last_logged, entries))
        # Every fight waits for the transaction, so the packing comes first.
        with db.unhurried(), db.transaction():
            db.run("DELETE FROM snapshots WHERE number = ? AND part = 'facts' AND key >= ?", number, timeline.base)
            for (part, key), data in parts.items():
                db.run("INSERT OR REPLACE INTO snapshots VALUES (?, ?, ?, ?)", number, part, key, data)
            for id, place in places.items():
                db.run("INSERT OR REPLACE INTO snapshot_ids VALUES (?, ?, ?)", number, id, place)
        self.rows, self._scenery, self._last_logged = self.rows + len(places), scenery, encounter.revision
        encounter.chronicle.entries.clear()
        timeline.let_go(max(timeline.base, (timeline.end // FACTS_A_PAGE - 1) * FACTS_A_PAGE))

    def place_of(self, id: str) -> int | None:
        byte, bit = _in_sieve(id)
        if not self._sieve[byte] & bit:
            return None
        place: int | None = self._db.one("SELECT place FROM snapshot_ids WHERE number = ? AND id = ?", self._number, id)
        return place

    def _page_before(self, end: int) -> Page:
        start = (end - 1) // FACTS_A_PAGE * FACTS_A_PAGE
        facts, replaced = _unzipped(self._zipped("facts", start))
        return unpacked(facts), replaced

    def _entries_after(self, revision: int) -> Iterator[Entry]:
        query = "SELECT min(key) FROM snapshots WHERE number = ? AND part = 'log' AND key > ?"
        while revision < self._last_logged:
            follows, entries = _unzipped(self._zipped("log", last := self._db.one(query, self._number, revision)))
            if follows > revision:
                raise SpoiltSnapshotError
            yield from ((at, [Why(*line) for line in lines]) for at, lines in entries if at > revision)
            revision = last

    def _zipped(self, part: str, key: int = 0) -> bytes:
        query = "SELECT data FROM snapshots WHERE number = ? AND part = ? AND key = ?"
        return self._db.one(query, self._number, part, key) or b""


def throw_away(db: Database, number: int) -> None:
    with db.unhurried(), db.transaction():
        db.run("DELETE FROM snapshots WHERE number = ?", number)
        db.run("DELETE FROM snapshot_ids WHERE number = ?", number)
