"""Maps' pictures: each is stored once, in parts, for as long as an encounter has used it."""

import base64
import hashlib
import re

from sidecar.engine.history.facts import Json
from sidecar.server.slices import in_slices
from sidecar.server.storage.database import WAL_BYTES, Database
from sidecar.wire.errors import RequestError
from sidecar.wire.requests.validation import bytes_in

LARGEST_PICTURE, PART_BYTES = 48 * 2**20, 2**18
KINDS = {
    "image/png": re.compile(rb"\x89PNG\r\n\x1a\n"),
    "image/jpeg": re.compile(rb"\xff\xd8\xff"),
    "image/webp": re.compile(rb"RIFF....WEBP", re.DOTALL),
}


def _kind_of(start: bytes) -> str | None:
    return next((kind for kind, sign in KINDS.items() if sign.match(start)), None)


class Upload:
    """One connection's picture on its way in."""

    def __init__(self) -> None:
        self.data, self.hash = bytearray(), hashlib.sha256()

    def take(self, request: Json) -> None:
        if request["size"] > LARGEST_PICTURE:
            raise RequestError("too_large", f"A picture may be at most {LARGEST_PICTURE // 2**20} MB", "/size")
        piece = bytes_in(request)
        if request["at"] != len(self.data) or len(self.data) + len(piece) > request["size"]:
            raise RequestError("invalid", "This piece does not follow on from the last; begin again at 0", "/at")
        if not self.data and _kind_of(piece) is None:
            raise RequestError("invalid", "A picture must be a PNG, JPEG or WebP", "/base64")
        self.data += piece
        self.hash.update(piece)


async def keep(db: Database, number: int, upload: Upload) -> str:
    """Part 0 and the use come last, so that a purge can tell what was cut short. None may run meanwhile."""
    id = upload.hash.hexdigest()
    is_new = not db.run("SELECT 1 FROM pictures WHERE id = ? AND part = 0", id)
    if is_new and (free := db.space()["free"]) < (needed := len(upload.data) + WAL_BYTES):
        sizes = f"it takes {needed // 10**6 + 1} MB with room to play on, and {free // 10**6} MB are free"
        raise RequestError("storage", f"The disk is too full for this picture: {sizes}. Nothing was stored")
    async for start in in_slices(reversed(range(0, len(upload.data), PART_BYTES))):
        with db.unhurried():
            part = upload.data[start : start + PART_BYTES]
            db.run("INSERT OR IGNORE INTO pictures VALUES (?, ?, ?)", id, start // PART_BYTES, part)
    use(db, number, id)
    return id


def use(db: Database, number: int, id: str) -> None:
    db.run("INSERT OR IGNORE INTO picture_uses VALUES (?, ?)", id, number)


def users_of(db: Database, id: str) -> list[str]:
    query = "SELECT encounters.id FROM picture_uses JOIN encounters USING (number) WHERE picture_uses.id = ?"
    return [encounter for (encounter,) in db.run(query, id)]


def part_of(db: Database, id: str, part: int) -> Json:
    data = db.one("SELECT data FROM pictures WHERE id = ? AND part = ?", id, part)
    if data is None:
        raise RequestError("not_allowed", "This sidecar does not have that picture")
    parts = db.one("SELECT max(part) + 1 FROM pictures WHERE id = ?", id)
    return {"base64": base64.b64encode(data).decode(), "parts": parts, "kind": None if part else _kind_of(data)}
