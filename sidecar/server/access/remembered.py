"""What the GM has set up on this computer. It is no part of the journal, so a restore brings no revoked key back."""

import logging
from functools import partial
from typing import Any

import jsonschema_rs
import orjson

from sidecar.engine.history.facts import Json
from sidecar.server.access.keys import write_private
from sidecar.server.storage.database import Database
from sidecar.wire.errors import RequestError

logger = logging.getLogger("sidecar")
FILE = "setup.json"
PAIRING = {
    "type": "object",
    "required": ["id", "name", "origin", "paired"],
    "properties": {
        "name": {"type": "string"},
        "tabletop": {"type": ["string", "null"]},
        "sha256": {"type": "string", "pattern": "^[0-9a-f]{64}$"},
    },
}
SHAPE = {
    "type": "object",
    "properties": {
        "pairings": {"type": "object", "additionalProperties": PAIRING},
        "foundry": {"type": "array", "items": {"type": "string"}},
    },
}


class Remembered:
    def __init__(self, db: Database) -> None:
        self._db, self._path = db, db.folder / FILE
        self._values: Json = {}
        try:
            jsonschema_rs.validate(SHAPE, values := orjson.loads(self._path.read_text("utf-8-sig")))
            self._values = values
        except FileNotFoundError:
            pass
        except (OSError, ValueError) as error:
            logger.warning("Cannot read %s, so Foundry must be paired again: %s", self._path, str(error).split("\n")[0])

    def get(self, name: str, default: Any = None) -> Any:
        return self._values.get(name, default)

    def set(self, **values: Any) -> None:
        text = orjson.dumps(self._values | values, option=orjson.OPT_INDENT_2).decode()
        try:
            self._db.with_room(partial(write_private, self._path, text))
        except OSError as error:
            raise RequestError("storage", f"Cannot write {self._path}: {error.strerror}") from error
        self._values |= values
