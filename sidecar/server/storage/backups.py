"""A backup is a gzip of the journal, less its snapshots and with the GM's packs. It is made while play goes on."""

import base64
import gzip
import tempfile
import zlib
from contextlib import ExitStack, closing
from pathlib import Path
from threading import Event
from typing import IO

from sidecar.engine.history.facts import Json
from sidecar.server.access import revocations
from sidecar.server.slices import copy_stream
from sidecar.server.storage import pack_files
from sidecar.server.storage.database import FILE, Database, StorageError
from sidecar.server.storage.formats import APPLICATION
from sidecar.wire.errors import RequestError

PART_BYTES = 2**18
GZIP, SQLITE = b"\x1f\x8b", b"SQLite format 3\0"


def make(db: Database, data: Path, packs: dict[str, Path], stop: Event) -> IO[bytes]:
    """For a thread. The file goes when it is closed."""
    try:
        with tempfile.TemporaryDirectory() as folder, ExitStack() as unfinished:
            db.copy_to(Path(folder) / FILE, stop)
            with closing(Database(Path(folder), patience=0)) as copy:
                # Flushing all this to the disk would keep the journal's own writes waiting.
                copy.script("""
                    PRAGMA synchronous = OFF; PRAGMA journal_mode = OFF; PRAGMA secure_delete = FAST;
                    DELETE FROM snapshots; DELETE FROM snapshot_ids; PRAGMA incremental_vacuum;
                """)
                try:
                    revocations.take_in(copy, data)
                    pack_files.put_into(copy, packs)
                except OSError as error:
                    raise RequestError("storage", f"Cannot back up {error.filename}: {error.strerror}") from error
            backup = unfinished.enter_context(tempfile.TemporaryFile())
            with (Path(folder) / FILE).open("rb") as plain, gzip.GzipFile(FILE, "wb", 3, backup) as packed:
                copy_stream(plain, packed, stop)
            backup.flush()
            unfinished.pop_all()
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
