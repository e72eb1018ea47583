"""Every encounter's requests, as they were answered."""

import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from pathlib import Path
from threading import Event
from typing import Any, NamedTuple

import orjson

from sidecar.engine.history.facts import Fact, Json, Why
from sidecar.engine.history.timeline import Change
from sidecar.server.slices import SLICE_SECONDS
from sidecar.server.storage.database import FILE, Database, StorageError
from sidecar.server.storage.formats import FORMAT, PLACES, format_of, leave_as_it_is, upgrade, upgrade_a_copy

ROWS_A_READ, PAGES_A_STEP = 16, 32
PURGES = (
    f"""DELETE FROM requests WHERE place IN (
        SELECT place FROM requests WHERE place BETWEEN ?1 * {PLACES} AND (?1 + 1) * {PLACES} - 1 LIMIT 8)""",
    "DELETE FROM snapshots WHERE rowid IN (SELECT rowid FROM snapshots WHERE number = ?1 LIMIT 8)",
    "DELETE FROM snapshot_ids WHERE number = ?1 AND id IN (SELECT id FROM snapshot_ids WHERE number = ?1 LIMIT 200)",
    "DELETE FROM picture_uses WHERE number = ?1",
    "DELETE FROM doomed WHERE number = ?1",
)
STRAY_PICTURES = """DELETE FROM pictures WHERE rowid IN (SELECT rowid FROM pictures
    WHERE id NOT IN (SELECT id FROM picture_uses) OR id NOT IN (SELECT id FROM pictures WHERE part = 0) LIMIT 1)"""
"""Those that no fight uses, and those whose storing was cut short."""


class Entry(NamedTuple):
    request: Json
    result: bytes
    change: Change
    digest: bytes | None = None
    """That of the request as it came, if it is stored shortened."""


def packed(facts: list[Fact]) -> list[tuple[Any, ...]]:
    return [(slot, key, value, *why) if why else (slot, key, value) for slot, key, value, why in facts]


def unpacked(facts: list[list[Any]]) -> list[Fact]:
    return [Fact(f[0], f[1], f[2], Why(*f[3:]) if len(f) > 3 else None) for f in facts]


class Journal:
    def __init__(self, folder: Path, patience: float = 1, prepare: Callable[[Database], None] = upgrade) -> None:
        self.db = Database(folder, patience)
        try:
            prepare(self.db)
        except BaseException:
            self.db.close()
            raise

    def close(self) -> None:
        self.db.close()

    def number_of(self, encounter: str) -> int | None:
        number: int | None = self.db.one("SELECT number FROM encounters WHERE id = ?", encounter)
        return number

    def whose(self, encounter: str) -> tuple[str | None, str | None] | None:
        """Its tabletop, and the id of the pairing that began it, with no need to open it."""
        for summary, begun_by in self.db.run(
            f"""SELECT (
                    SELECT summary FROM requests WHERE place BETWEEN number * {PLACES} AND (number + 1) * {PLACES} - 1
                    ORDER BY place DESC LIMIT 1
                ), begun_by FROM encounters WHERE id = ?""",
            encounter,
        ):
            return summary and orjson.loads(summary).get("tabletop"), begun_by
        return None

    def create(self, encounter: str, begun_by: str | None) -> int:
        latest = (self.db.one(f"SELECT max(number) FROM {table}") or 0 for table in ("encounters", "doomed"))
        self.db.run("INSERT INTO encounters VALUES (?, ?, ?)", number := max(latest) + 1, encounter, begun_by)
        return int(number)

    def append(self, place: int, entry: Entry, summary: Json, size: int) -> int:
        """`size` is what the encounter's rows come to so far. Returns that with this one."""
        facts, request = orjson.dumps(packed(entry.change.fresh)), orjson.dumps(entry.request)
        size += len(facts) + len(request) + len(entry.result)
        head = place, entry.request["id"], int(time.time()), orjson.dumps(summary), entry.change.keep
        self.db.run(
            "INSERT INTO requests VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            *head,
            *(facts, request, entry.result, entry.digest, size),
        )
        return size

    def rows(self, columns: str, place: int) -> Iterator[tuple[Any, ...]]:
        """Each row's place and those columns, from that place to the end of its encounter, read a few at a time."""
        query = f"SELECT place, {columns} FROM requests WHERE place BETWEEN ? AND ? ORDER BY place LIMIT {ROWS_A_READ}"
        last = place | (PLACES - 1)
        while rows := self.db.run(query, place, last):
            yield from rows
            place = rows[-1][0] + 1

    def row(self, columns: str, place: int) -> tuple[Any, ...]:
        [row] = self.db.run(f"SELECT {columns} FROM requests WHERE place = ?", place)
        return tuple(row)

    def summaries(self) -> list[Json]:
        latest = self.db.run(
            f"""SELECT encounters.id, stored, size + (
                    SELECT ifnull(sum(length(data)), 0) FROM picture_uses JOIN pictures USING (id)
                    WHERE picture_uses.number = encounters.number
                ), summary FROM encounters JOIN requests ON place = (
                    SELECT max(place) FROM requests WHERE place < (number + 1) * {PLACES}
                ) ORDER BY stored DESC, number DESC"""
        )
        return [{"id": id, "updated": at, "bytes": size, **orjson.loads(summary)} for id, at, size, summary in latest]

    def delete(self, encounter: str, number: int) -> None:
        """It is gone at once, and its rows are left for `purge`."""

        def doom() -> None:
            with self.db.transaction():
                self.db.run("DELETE FROM player_keys WHERE encounter = ?", encounter)
                self.db.run("DELETE FROM encounters WHERE number = ?", number)
                self.db.run("INSERT INTO doomed VALUES (?)", number)

        self.db.with_room(doom)

    def purge(self) -> Iterator[None]:
        """Gives the space of deleted encounters and stray pictures back, a short step at a time."""
        db = self.db
        for (number,) in db.run("SELECT number FROM doomed"):
            for sql in PURGES:
                while db.with_room(partial(self._delete_some, sql, number)):
                    yield
        while db.with_room(partial(self._delete_some, STRAY_PICTURES)):
            yield
        while free := db.one("PRAGMA freelist_count"):
            with db.unhurried():
                db.with_room(partial(db.script, f"PRAGMA incremental_vacuum({PAGES_A_STEP})"))
            if db.one("PRAGMA freelist_count") == free:
                break
            yield
        db.with_room(db.empty_wal)

    def _delete_some(self, sql: str, *values: int) -> bool:
        """Whether there may be more."""
        until = time.monotonic() + SLICE_SECONDS
        with self.db.unhurried(), self.db.transaction():
            while self.db.run(sql, *values) or self.db.one("SELECT changes()"):
                if time.monotonic() > until:
                    return True
        return False


@contextmanager
def only_looking(folder: Path) -> Iterator[Journal]:
    """A journal of an older format is read through an upgraded copy, so that its own release can still open it."""
    with ExitStack() as stack:
        journal = stack.enter_context(closing(Journal(folder, 0, leave_as_it_is)))
        if format_of(journal.db) < FORMAT:
            copy = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            try:
                journal.db.copy_to(copy / FILE, Event())
                journal = stack.enter_context(closing(Journal(copy, 0, upgrade_a_copy)))
            except StorageError as error:
                if not error.lacks_room:
                    raise
                needed = (
                    f"{3 * journal.db.bytes_used // 2**20 + 1} MB free in the temporary folder, which TMPDIR can move"
                )
                raise StorageError(f"has an older format, and reading it takes {needed}") from error
        yield journal
