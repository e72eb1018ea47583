"""Players' keys. The journal has only what recognises one, and what makes it again given the GM's key."""

import base64
import hashlib
import hmac
import secrets

from sidecar.engine.facts import Json
from sidecar.server.database import Database
from sidecar.wire.errors import RequestError


def _digest(key: str) -> bytes:
    return hashlib.sha256(key.encode()).digest()


class PlayerKeys:
    def __init__(self, db: Database, gm_key: str) -> None:
        self._db, self._gm_key = db, gm_key.encode()

    def issue(self, encounter: str, player: str) -> Json:
        """Replaces their earlier key. Returns the fields to store with the result, for `unsealed`."""
        key = self._made_from(seed := secrets.token_hex(24))
        self.revoke(encounter, player)
        self._db.run("INSERT INTO player_keys VALUES (?, ?, ?)", _digest(key), encounter, player)
        return {"sealed": [seed, _digest(key).hex()]}

    def unsealed(self, result: Json) -> Json:
        if "sealed" not in result:
            return result
        seed, digest = result["sealed"]
        if _digest(key := self._made_from(seed)).hex() != digest:
            raise RequestError("stale", "The GM's key has changed since, so that key cannot be shown again")
        return {field: value for field, value in result.items() if field != "sealed"} | {"key": key}

    def revoke(self, encounter: str, player: str) -> None:
        self._db.run("DELETE FROM player_keys WHERE encounter = ? AND player = ?", encounter, player)

    def move(self, encounter: str, to: str) -> None:
        self._db.run("UPDATE OR REPLACE player_keys SET encounter = ? WHERE encounter = ?", to, encounter)

    def holder(self, key: str) -> tuple[str, str] | None:
        """Looked up by digest, so the time that it takes tells nothing of any key."""
        found = self._db.run("SELECT encounter, player FROM player_keys WHERE digest = ?", _digest(key))
        return found[0] if found else None

    def holders(self, encounter: str) -> list[str]:
        query = "SELECT player FROM player_keys WHERE encounter = ? ORDER BY player"
        return [player for (player,) in self._db.run(query, encounter)]

    def _made_from(self, seed: str) -> str:
        return base64.urlsafe_b64encode(hmac.digest(self._gm_key, seed.encode(), "sha256")[:24]).decode()
