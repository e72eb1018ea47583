"""The SQLite file under the journal: its lock, its errors in words, and room to work on a full disk."""

import os
import shutil
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from threading import Event, Lock, RLock
from typing import Any, TypeVar

from sidecar.server.slices import heed
from sidecar.wire.errors import RequestError

T = TypeVar("T")
FILE, SPARE = "journal.sqlite", "spare"
WAL_PAGES, WAL_BYTES = 700, 3 * 2**20
SPARE_BYTES = 4 * 10**6
"""Enough to move a full write-ahead log into the journal, which frees the log's own room."""
MAKE_ROOM = "delete or prune old fights to make room"
START_AFRESH = "to go on, move it out of its folder, start again, and restore a backup if you have one"
TROUBLES = {
    "SQLITE_BUSY": "is in use by another program, probably another melee-sidecar",
    "SQLITE_FULL": f"cannot grow: the disk is full; {MAKE_ROOM}",
    "SQLITE_IOERR": f"cannot be read or written: the disk may be full or failing; {MAKE_ROOM}",
    "SQLITE_CORRUPT": f"is damaged; {START_AFRESH}",
    "SQLITE_NOTADB": f"is damaged or not a journal; {START_AFRESH}",
    "SQLITE_READONLY": "is read-only, or has been moved",
    "SQLITE_CANTOPEN": "cannot be opened; check the folder's permissions",
}


class StorageError(RequestError):
    def __init__(self, trouble: str, name: str = "") -> None:
        super().__init__("storage", f"The journal {trouble}. Nothing was stored")
        self.trouble, self.in_use = trouble, name == "SQLITE_BUSY"
        self.lacks_room = name in ("SQLITE_FULL", "SQLITE_IOERR")


def _trouble_in(error: sqlite3.Error, path: Path) -> StorageError:
    name = "_".join(getattr(error, "sqlite_errorname", "").split("_")[:2])
    # SQLite reports a lack of permission under any of these names.
    if name in ("SQLITE_IOERR", "SQLITE_CANTOPEN", "SQLITE_READONLY"):
        if path.parent.is_dir() and not os.access(path.parent, os.W_OK):
            return StorageError("is in a folder that is read-only; allow writing there, or choose another with --data")
        if any(os.path.exists(file) and not os.access(file, os.W_OK) for file in (path, f"{path}-wal")):  # noqa: PTH110
            return StorageError("is read-only; allow writing to it and to its -wal file")
    return StorageError(TROUBLES.get(name, f"failed: {error}"), name)


def private(name: str | Path, flags: int) -> int:
    """An `opener` for files that only their owner may read."""
    return os.open(name, flags, 0o600)


class Database:
    """From its first read until it is closed it holds SQLite's exclusive lock, which keeps a second server out."""

    def __init__(self, folder: Path, patience: float, name: str = FILE) -> None:
        self.folder, self._path, self._copying = folder, folder / name, Lock()
        self._using = RLock()
        """Held through each statement and transaction, since a large fight is played on a thread."""
        try:
            self._db = sqlite3.connect(self._path, patience, isolation_level=None, check_same_thread=False)
        except sqlite3.Error as error:
            raise _trouble_in(error, self._path) from error
        self.run("PRAGMA locking_mode = EXCLUSIVE")

    def begin_writing(self) -> None:
        self.script(f"""
            PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = FAST;
            PRAGMA wal_autocheckpoint = {WAL_PAGES}; PRAGMA journal_size_limit = {WAL_BYTES};
            BEGIN EXCLUSIVE; COMMIT;
        """)

    def close(self) -> None:
        with self._copying, self._using:
            self._db.close()

    def run(self, sql: str, *values: Any) -> list[Any]:
        try:
            with self._using:
                return self._db.execute(sql, values).fetchall()
        except sqlite3.Error as error:
            raise _trouble_in(error, self._path) from error

    def one(self, sql: str, *values: Any) -> Any:
        """The first column of the first row, or None."""
        return next((row[0] for row in self.run(sql, *values)), None)

    def script(self, sql: str) -> None:
        with self._using:
            try:
                self._db.executescript(sql)
            except sqlite3.Error as error:
                self._db.rollback()
                raise _trouble_in(error, self._path) from error

    @contextmanager
    def transaction(self) -> Iterator[None]:
        with self._using:
            self.run("BEGIN")
            try:
                yield
                self.run("COMMIT")
            finally:
                self._db.rollback()

    @contextmanager
    def unhurried(self) -> Iterator[None]:
        """For what can be done again after a power cut, and so need not wait for the disk."""
        with self._using:
            self.run("PRAGMA synchronous = NORMAL")
            try:
                yield
            finally:
                self.run("PRAGMA synchronous = FULL")

    def copy_to(self, path: Path, stop: Event) -> None:
        """What is written meanwhile reaches the copy too. Each step locks the server out, so none waits for a disk."""

        def between_steps(*_: int) -> None:
            heed(stop)
            time.sleep(0.0005)

        path.touch(0o600)
        try:
            with self._copying, closing(sqlite3.connect(path)) as copy:
                copy.execute("PRAGMA synchronous = OFF")
                self._db.backup(copy, pages=64, progress=between_steps, sleep=0.005)
        except sqlite3.Error as error:
            raise _trouble_in(error, path) from error

    # Room

    @property
    def bytes_used(self) -> int:
        return sum(path.stat().st_size for path in self.folder.glob(f"{FILE}*"))

    def space(self) -> dict[str, int]:
        return {"used": self.bytes_used, "free": shutil.disk_usage(self.folder).free}

    def keep_spare(self) -> None:
        """Holds some of the disk back, as far as there is any, since even deleting takes room."""
        with suppress(OSError), open(self.folder / SPARE, "ab", 0, opener=private) as spare:
            # Random, so that a file system which compresses cannot make nothing of it.
            spare.write(os.urandom(max(0, SPARE_BYTES - spare.tell())))

    def with_room(self, work: Callable[[], T]) -> T:
        """On a full disk, gives up the spare and tries once more."""
        try:
            return work()
        except (StorageError, OSError) as error:
            if isinstance(error, StorageError) and not error.lacks_room:
                raise
        (self.folder / SPARE).unlink(missing_ok=True)
        with suppress(StorageError):
            self.empty_wal()
        return work()

    def empty_wal(self) -> None:
        self.run("PRAGMA wal_checkpoint(TRUNCATE)")
