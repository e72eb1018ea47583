"""The SQLite file that holds every encounter. docs/architecture.md describes its format."""

import hashlib
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import orjson

from sidecar.engine.facts import Fact, Json, Why
from sidecar.engine.timeline import Change
from sidecar.wire.errors import RequestError

FORMAT = 1
APPLICATION = 0x4D454C45
FILE = "journal.sqlite"
# A request's place is its encounter's number and its own in one integer, so storing it touches one b-tree.
PLACES = 2**32
TABLES = f"""
    BEGIN;
    CREATE TABLE encounters (number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE);
    CREATE TABLE requests (
        place INTEGER PRIMARY KEY, id TEXT NOT NULL, stored INTEGER NOT NULL, summary BLOB NOT NULL,
        keep INTEGER NOT NULL, facts BLOB NOT NULL, request BLOB NOT NULL, result BLOB NOT NULL
    );
    CREATE TABLE player_keys (
        digest BLOB PRIMARY KEY, encounter TEXT NOT NULL, player TEXT NOT NULL, UNIQUE (encounter, player)
    );
    PRAGMA application_id = {APPLICATION};
    PRAGMA user_version = {FORMAT};
    COMMIT;
"""
TROUBLES = {
    "SQLITE_BUSY": "is in use by another program, probably another melee-sidecar",
    "SQLITE_FULL": "cannot grow: the disk is full",
    "SQLITE_IOERR": "cannot be read or written: the disk may be full or failing",
    "SQLITE_CORRUPT": "is damaged; restore it from a backup, or move it away to start afresh",
    "SQLITE_NOTADB": "is damaged or not a journal; restore it from a backup, or move it away to start afresh",
    "SQLITE_READONLY": "is read-only",
    "SQLITE_CANTOPEN": "cannot be opened; check the folder's permissions",
}


class StorageError(RequestError):
    def __init__(self, trouble: str, in_use: bool = False) -> None:
        super().__init__("storage", f"The journal {trouble}. Nothing was stored")
        self.trouble, self.in_use = trouble, in_use


class Entry(NamedTuple):
    place: int
    request: Json
    result: bytes
    change: Change
    summary: Json


def _trouble(error: sqlite3.Error) -> StorageError:
    name = "_".join(getattr(error, "sqlite_errorname", "").split("_")[:2])
    return StorageError(TROUBLES.get(name, f"failed: {error}"), name == "SQLITE_BUSY")


def _digest(key: str) -> bytes:
    return hashlib.sha256(key.encode()).digest()


class Journal:
    """It holds SQLite's exclusive lock for as long as it is open, which is what keeps a second server out."""

    def __init__(self, folder: Path, patience: float = 1) -> None:
        try:
            self._db = sqlite3.connect(folder / FILE, timeout=patience, isolation_level=None)
        except sqlite3.Error as error:
            raise _trouble(error) from error
        try:
            self._prepare()
        except BaseException:
            self._db.close()
            raise

    def _prepare(self) -> None:
        self._run("PRAGMA locking_mode = EXCLUSIVE")
        [(version,)], [(application,)] = self._run("PRAGMA user_version"), self._run("PRAGMA application_id")
        is_new = not self._run("SELECT 1 FROM sqlite_master LIMIT 1")
        if not is_new and application != APPLICATION:
            raise StorageError("is some other program's database")
        if version > FORMAT:
            raise StorageError(f"has format {version}, and this release reads up to {FORMAT}; upgrade melee-sidecar")
        self._run("PRAGMA journal_mode = WAL")
        self._run("PRAGMA synchronous = FULL")
        try:
            self._db.executescript(TABLES if is_new else "BEGIN EXCLUSIVE; COMMIT;")
        except sqlite3.Error as error:
            raise _trouble(error) from error

    def close(self) -> None:
        self._db.close()

    def _run(self, sql: str, *values: Any) -> list[Any]:
        try:
            return self._db.execute(sql, values).fetchall()
        except sqlite3.Error as error:
            raise _trouble(error) from error

    @contextmanager
    def transaction(self) -> Iterator[None]:
        self._run("BEGIN")
        try:
            yield
            self._run("COMMIT")
        finally:
            if self._db.in_transaction:
                self._run("ROLLBACK")

    # Requests

    def first_place(self, encounter: str) -> int | None:
        found = self._run("SELECT number FROM encounters WHERE id = ?", encounter)
        return found[0][0] * PLACES if found else None

    def create(self, encounter: str) -> int:
        self._run("INSERT INTO encounters (id) VALUES (?)", encounter)
        return int(self._run("SELECT last_insert_rowid()")[0][0]) * PLACES

    def append(self, entry: Entry) -> None:
        facts = [
            (slot, key, value, *why) if why else (slot, key, value) for slot, key, value, why in entry.change.fresh
        ]
        self._run(
            "INSERT INTO requests VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            entry.place,
            entry.request["id"],
            int(time.time()),
            orjson.dumps(entry.summary),
            entry.change.keep,
            orjson.dumps(facts),
            orjson.dumps(entry.request),
            entry.result,
        )

    def changes(self, first: int) -> Iterator[tuple[int, str, int, list[Fact]]]:
        """Each request's place, id, and the change that it made."""
        for place, id, keep, facts in self._rows("place, id, keep, facts", first):
            yield (
                place,
                id,
                keep,
                [Fact(f[0], f[1], f[2], Why(*f[3:]) if len(f) > 3 else None) for f in orjson.loads(facts)],
            )

    def requests(self, first: int) -> list[Json]:
        """Less the acts that changed nothing."""
        rows = [(orjson.loads(request), facts) for request, facts in self._rows("request, facts = x'5b5d'", first)]
        return [request for request, is_empty in rows if not (is_empty and request["type"] == "token.act")]

    def answered(self, place: int) -> tuple[Json, bytes]:
        [(request, result)] = self._run("SELECT request, result FROM requests WHERE place = ?", place)
        return orjson.loads(request), result

    def _rows(self, columns: str, first: int) -> list[Any]:
        return self._run(
            f"SELECT {columns} FROM requests WHERE place BETWEEN ? AND ? ORDER BY place", first, first + PLACES - 1
        )

    def summaries(self) -> list[Json]:
        latest = self._run(
            f"""SELECT encounters.id, stored, summary FROM encounters JOIN requests ON place = (
                    SELECT max(place) FROM requests WHERE place < (number + 1) * {PLACES}
                ) ORDER BY stored DESC, number DESC"""
        )
        return [{"id": id, "updated": stored, **orjson.loads(summary)} for id, stored, summary in latest]

    def delete(self, encounter: str, first: int) -> None:
        with self.transaction():
            self._run("DELETE FROM requests WHERE place BETWEEN ? AND ?", first, first + PLACES - 1)
            self._run("DELETE FROM player_keys WHERE encounter = ?", encounter)
            self._run("DELETE FROM encounters WHERE id = ?", encounter)

    # Players' keys

    def set_key(self, encounter: str, player: str, key: str | None) -> None:
        self._run("DELETE FROM player_keys WHERE encounter = ? AND player = ?", encounter, player)
        if key is not None:
            self._run("INSERT INTO player_keys VALUES (?, ?, ?)", _digest(key), encounter, player)

    def key_holder(self, key: str) -> tuple[str, str] | None:
        """Looked up by digest, so the time that it takes tells nothing of any key."""
        found = self._run("SELECT encounter, player FROM player_keys WHERE digest = ?", _digest(key))
        return found[0] if found else None

    def key_holders(self, encounter: str) -> list[str]:
        return [
            row[0] for row in self._run("SELECT player FROM player_keys WHERE encounter = ? ORDER BY player", encounter)
        ]
