"""The GM's own creatures, kept for later fights."""

import orjson

from sidecar.engine.history.facts import Json
from sidecar.server.storage.database import Database
from sidecar.wire.errors import RequestError

MOST_CREATURES, MOST_BYTES = 1000, 4 * 2**20


def answer(db: Database, request: Json) -> Json:
    """Each of the three requests gives the list as it then is. Letter case does not tell two names apart."""
    if request["type"] == "creature.keep":
        creature = request["creature"]
        if not (name := creature.get("name", "").strip().casefold()):
            raise RequestError("invalid", "A creature needs a name to be kept by", "/creature/name")
        if db.one("SELECT count(*) FROM creatures WHERE name != ?", name) >= MOST_CREATURES:
            raise RequestError("too_large", f"At most {MOST_CREATURES} creatures can be kept; forget one first")
        figures = orjson.dumps(creature)
        # Every answer carries them all.
        if db.one("SELECT total(length(figures)) FROM creatures WHERE name != ?", name) + len(figures) > MOST_BYTES:
            message = f"The creatures that are kept may take at most {MOST_BYTES // 2**20} MiB; forget one first"
            raise RequestError("too_large", message)
        db.run("INSERT OR REPLACE INTO creatures VALUES (?, ?)", name, figures)
    elif request["type"] == "creature.forget":
        db.run("DELETE FROM creatures WHERE name = ?", request["name"].strip().casefold())
    return {"creatures": [orjson.loads(row[0]) for row in db.run("SELECT figures FROM creatures ORDER BY name")]}
