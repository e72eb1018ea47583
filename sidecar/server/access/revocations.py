"""Players' keys that have ended. The journal lists them, and so does a file that no restore replaces."""

import re
from contextlib import suppress
from functools import partial
from pathlib import Path

from sidecar.server.access.keys import write_private
from sidecar.server.storage.database import Database

FILE = "revoked"


def _in_file(data: Path) -> set[str]:
    with suppress(FileNotFoundError):
        return set(re.findall("[0-9A-F]{64}", (data / FILE).read_text("latin-1")))
    return set()


def _in_journal(db: Database) -> set[str]:
    return {digest for (digest,) in db.run("SELECT digest FROM revoked")}


def write_out(db: Database, data: Path) -> None:
    """Adds the journal's to the file in the data folder."""
    known = _in_file(data)
    if fresh := _in_journal(db) - known:
        text = "".join(f"{digest}\n" for digest in sorted(known | fresh))
        db.with_room(partial(write_private, data / FILE, text))


def take_in(db: Database, data: Path) -> None:
    """Ends each key that the file lists, in a journal that may have come from a backup."""
    if fresh := _in_file(data) - _in_journal(db):
        with db.transaction():
            for digest in fresh:
                db.run("INSERT INTO revoked VALUES (?)", digest)
            db.run("DELETE FROM player_keys WHERE hex(digest) IN revoked")
