"""Restoring: a backup is unpacked and checked in a folder of its own, and one rename then decides that it counts.

The moves that follow can be repeated, and whoever next takes the data folder finishes them. So a kill at any point
leaves either the old fights and packs, or the new ones with the old kept beside them.
"""

import asyncio
import gzip
import os
import secrets
import shutil
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path
from threading import Event
from typing import NamedTuple

from sidecar.engine.history.facts import Json
from sidecar.pack.loading import FOLDER
from sidecar.server.rooms import Rooms
from sidecar.server.slices import copy_stream, heed
from sidecar.server.storage import pack_files
from sidecar.server.storage.backups import GZIP, SQLITE
from sidecar.server.storage.database import FILE, Database, StorageError, private
from sidecar.server.storage.formats import upgrade_a_copy
from sidecar.server.storage.journal import Journal
from sidecar.server.storage.removing import remove
from sidecar.wire.errors import RequestError
from sidecar.wire.presets import BUILT_IN

LOCK, DRAFT, DECIDED, REPLACED = "lock", "restoring-", "restored", "replaced"


class BackupContents(NamedTuple):
    fights: int
    updated: int | None
    """When the latest was played."""
    damaged: list[str]
    """The titles of those that were damaged already when the backup was made."""
    packs: list[str]
    """The files and folders that the data folder lacks, or has in another version."""


class Draft:
    """A restore that has changed nothing yet."""

    def __init__(self, data: Path) -> None:
        data.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._data, self.folder = data, Path(tempfile.mkdtemp(prefix=DRAFT, dir=data))
        self.upload = self.folder / "upload"
        self.contents: BackupContents | None = None

    def close(self) -> None:
        remove(self.folder)

    def check(self, file: Path, called: str, stop: Event) -> BackupContents:
        """Takes a backup, or a journal that was copied by hand."""
        try:
            _unpack(file, self.folder, stop)
            self.upload.unlink(missing_ok=True)
            with closing(Journal(self.folder, prepare=upgrade_a_copy)) as journal:
                if journal.db.one("PRAGMA integrity_check") != "ok":
                    raise StorageError("is damaged")
                packs, encounters = pack_files.take_out(journal.db, self._data), journal.summaries()
                damaged = asyncio.run(_damaged(journal, encounters, stop))
                journal.db.empty_wal()
        except (EOFError, zlib.error, gzip.BadGzipFile, ValueError) as error:
            raise RequestError("storage", f"{called} is damaged or cut short. Nothing was restored") from error
        except StorageError as error:
            trouble = (
                "needs more room than the disk has" if error.lacks_room else error.trouble.partition("; to go on")[0]
            )
            raise RequestError("storage", f"{called} {trouble}. Nothing was restored") from error
        self.contents = BackupContents(
            len(encounters), encounters[0]["updated"] if encounters else None, damaged, packs
        )
        return self.contents

    def decide(self, with_packs: bool) -> None:
        """For whoever holds the data folder."""
        if with_packs and (packs := self._data / FOLDER).exists() and any((self.folder / FOLDER).glob("*")):
            # Whatever would stop them from being moved in must show now, while nothing has changed.
            tempfile.TemporaryFile(dir=packs).close()
        if not with_packs and (self.folder / FOLDER).exists():
            shutil.rmtree(self.folder / FOLDER)
        self.folder.rename(self._data / DECIDED)


def _unpack(file: Path, folder: Path, stop: Event) -> None:
    with file.open("rb") as source:
        is_packed = source.read(len(GZIP)) == GZIP
    with gzip.open(file) if is_packed else file.open("rb") as source, open(folder / FILE, "xb", opener=private) as out:
        if source.read(len(SQLITE)) != SQLITE:
            raise StorageError("is not a backup that Melee Sidecar made")
        out.write(SQLITE)
        copy_stream(source, out, stop)
        out.flush()
        os.fsync(out.fileno())
    if not is_packed and (wal := Path(f"{file}-wal")).is_file():
        shutil.copyfile(wal, folder / f"{FILE}-wal")


async def _damaged(journal: Journal, encounters: list[Json], stop: Event) -> list[str]:
    rooms, damaged = Rooms(journal, BUILT_IN), []
    for one in encounters:
        heed(stop)
        try:
            await rooms.get(one["id"])
        except StorageError:
            damaged.append(one["title"] or one["id"])
        rooms.forget(one["id"])
    return damaged


@contextmanager
def holding(data: Path, patience: float = 0) -> Iterator[None]:
    """The journal's own lock cannot keep others out while the journal is being replaced."""
    (data / LOCK).touch(0o600)
    with closing(Database(data, patience, LOCK)) as lock:
        lock.script("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE;")
        yield


def refuse_if_in_use(data: Path) -> None:
    try:
        if (data / FILE).exists():
            with closing(Database(data, patience=0)) as db:
                db.run("SELECT 1 FROM sqlite_master LIMIT 1")
    except StorageError as error:
        if error.in_use:
            raise


def is_unfinished(data: Path) -> bool:
    return (data / DECIDED).is_dir()


def finish(data: Path) -> Path | None:
    """For whoever holds the data folder. Returns the folder in which what it replaced is kept, if anything was."""
    if not is_unfinished(data):
        return None
    new, old, kept = data / DECIDED, data / DECIDED / REPLACED, None
    if (new / FILE).exists():
        # An earlier release knows only the journal's lock.
        refuse_if_in_use(data)
        # Its logs go too, or they would be applied to the backup.
        for name in (FILE, f"{FILE}-wal", f"{FILE}-shm", f"{FILE}-journal"):
            _move(data / name, old / name)
        _move(new / FILE, data / FILE)
    for pack in list((new / FOLDER).glob("*")):
        if not os.path.lexists(old / FOLDER / pack.name):
            _move(data / FOLDER / pack.name, old / FOLDER / pack.name)
        _move(pack, data / FOLDER / pack.name)
    if old.exists():
        old.rename(kept := data / f"{REPLACED}-{datetime.now():%Y-%m-%d}-{secrets.token_hex(4)}")
    shutil.rmtree(new)
    return kept


def clear_drafts(data: Path) -> None:
    """Those that a kill left behind."""
    for draft in data.glob(f"{DRAFT}*"):
        remove(draft)


def _move(source: Path, target: Path) -> None:
    if os.path.lexists(source):
        target.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        # Not a rename, since `packs` may be a link to another disk.
        shutil.move(source, target)
