"""A backup is a gzip of the journal, without its snapshots. It is made while play goes on, and checked on return."""

import asyncio
import base64
import gzip
import shutil
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path
from typing import IO, NamedTuple

from sidecar.engine.facts import Json
from sidecar.server.database import FILE, Database, StorageError, private
from sidecar.server.formats import APPLICATION
from sidecar.server.journal import Journal
from sidecar.server.rooms import Rooms
from sidecar.wire.errors import RequestError
from sidecar.wire.presets import BUILT_IN

PART_BYTES = 2**18
GZIP, SQLITE = b"\x1f\x8b", b"SQLite format 3\0"
WAL = f"{FILE}-wal"


def make(db: Database) -> IO[bytes]:
    """For a thread. The file goes when it is closed."""
    try:
        with tempfile.TemporaryDirectory() as folder:
            db.copy_to(Path(folder) / FILE, beside_play=True)
            with closing(Database(Path(folder), patience=0)) as copy:
                # Flushing all this to the disk would keep the journal's own writes waiting.
                copy.script("""
                    PRAGMA synchronous = OFF; PRAGMA journal_mode = OFF; PRAGMA secure_delete = FAST;
                    DELETE FROM snapshots; DELETE FROM snapshot_ids; PRAGMA incremental_vacuum;
                """)
            backup = tempfile.TemporaryFile()  # noqa: SIM115
            with (Path(folder) / FILE).open("rb") as plain, gzip.GzipFile(FILE, "wb", 3, backup) as packed:
                shutil.copyfileobj(plain, packed)
            backup.flush()
            return backup
    except (StorageError, OSError) as error:
        if isinstance(error, StorageError) and not error.lacks_room:
            raise
        needed = f"{2 * db.bytes_used // 2**20 + 1} MB free in the temporary folder, which TMPDIR can move"
        raise RequestError("storage", f"A backup needs {needed}") from error


def part_of(backup: IO[bytes], part: int) -> Json:
    parts = -(-backup.seek(0, 2) // PART_BYTES)
    backup.seek(part * PART_BYTES)
    return {"base64": base64.b64encode(backup.read(PART_BYTES)).decode(), "parts": parts}


def is_backup(file: Path) -> bool:
    try:
        with gzip.open(file) as packed:
            header = packed.read(72)
    except (gzip.BadGzipFile, EOFError, zlib.error):
        return False
    return header.startswith(SQLITE) and int.from_bytes(header[68:]) == APPLICATION


class Checked(NamedTuple):
    path: Path
    encounters: list[Json]
    damaged: list[str]
    """Those that were damaged already when the backup was made."""


@contextmanager
def checked(file: Path, data: Path) -> Iterator[Checked]:
    """Unpacks a backup, or a journal that was copied by hand, beside the one that it may replace."""
    data.mkdir(mode=0o700, parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix="restoring-", dir=data) as name:
        folder = Path(name)
        try:
            _unpack(file, folder)
            with closing(Journal(folder)) as journal:
                if journal.db.one("PRAGMA integrity_check") != "ok":
                    raise StorageError("is damaged")
                encounters = journal.summaries()
                damaged = asyncio.run(_damaged(journal, [one["id"] for one in encounters]))
        except (EOFError, zlib.error, gzip.BadGzipFile, ValueError) as error:
            raise RequestError("storage", f"{file} is damaged or cut short. Nothing was restored") from error
        except StorageError as error:
            raise RequestError(
                "storage", f"{file} {error.trouble.partition('; restore')[0]}. Nothing was restored"
            ) from error
        yield Checked(folder / FILE, encounters, damaged)


def _unpack(file: Path, folder: Path) -> None:
    with file.open("rb") as source:
        is_packed = source.read(len(GZIP)) == GZIP
    with gzip.open(file) if is_packed else file.open("rb") as source, open(folder / FILE, "xb", opener=private) as out:
        if source.read(len(SQLITE)) != SQLITE:
            raise StorageError("is not a backup that `melee-sidecar backup` made")
        out.write(SQLITE)
        shutil.copyfileobj(source, out)
    if not is_packed and (wal := Path(f"{file}-wal")).is_file():
        shutil.copyfile(wal, folder / WAL)


async def _damaged(journal: Journal, ids: list[str]) -> list[str]:
    rooms, damaged = Rooms(journal, BUILT_IN), []
    for id in ids:
        try:
            await rooms.get(id)
        except StorageError:
            damaged.append(id)
        rooms.forget(id)
    return damaged


def refuse_if_in_use(data: Path) -> None:
    try:
        if (data / FILE).exists():
            with closing(Database(data, patience=0)) as db:
                db.run("SELECT 1 FROM sqlite_master LIMIT 1")
    except StorageError as error:
        if error.in_use:
            raise RequestError("storage", "A sidecar is running on that data folder; stop it first") from error


def put_in_place(backup: Checked, data: Path) -> Path | None:
    """Returns the folder in which the journal that it replaces is kept."""
    refuse_if_in_use(data)
    kept = None
    # The write-ahead log goes too, or it would be applied to the backup.
    if old := [data / name for name in (WAL, FILE) if (data / name).exists()]:
        kept = Path(tempfile.mkdtemp(prefix=f"replaced-{datetime.now():%Y-%m-%d}-", dir=data))
        for path in old:
            path.rename(kept / path.name)
    backup.path.rename(data / FILE)
    return kept
