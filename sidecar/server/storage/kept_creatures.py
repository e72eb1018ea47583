"""The GM's own creatures, kept for later fights."""

import orjson

from sidecar.engine.history.facts import Json
from sidecar.server.storage.database import Database
from sidecar.wire.errors import RequestError

MOST_CREATURES = 1000


def answer(db: Database, request: Json) -> Json:
    """Each of the three requests gives the list as it then is. Letter case does not tell two names apart."""
    if request["type"] == "creature.keep":
        creature = request["creature"]
        if not (name := creature.get("name", "").strip().casefold()):
            raise RequestError("invalid", "A creature needs a name to be kept by", "/creature/name")
        if db.one("SELECT count(*) FROM creatures WHERE name != ?", name) >= MOST_CREATURES:
            raise RequestError("too_large", f"At most {MOST_CREATURES} creatures can be kept; forget one first")
        db.run("INSERT OR REPLACE INTO creatures VALUES (?, ?)", name, orjson.dumps(creature))
    elif request["type"] == "creature.forget":
        db.run("DELETE FROM creatures WHERE name = ?", request["name"].strip().casefold())
    return {"creatures": [orjson.loads(row[0]) for row in db.run("SELECT figures FROM creatures ORDER BY name")]}
