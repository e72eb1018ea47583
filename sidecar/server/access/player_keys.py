"""Players' keys. The journal has only what recognises one, and what makes it again given the GM's key."""

import base64
import hmac
import logging
import secrets

from sidecar.engine.history.facts import Json
from sidecar.server.access import revocations
from sidecar.server.access.proofs import digest_of
from sidecar.server.storage.database import Database, StorageError
from sidecar.wire.errors import RequestError

logger = logging.getLogger("sidecar")


class PlayerKeys:
    def __init__(self, db: Database, gm_key: str) -> None:
        self._db, self._gm_key = db, gm_key.encode()

    def review(self) -> None:
        """At the start. Whoever had an earlier GM's key could issue keys with it, so all end when it changes."""
        revocations.take_in(self._db, self._db.folder)
        if not any(self._makes(*witness) for witness in self._db.run("SELECT seed, digest FROM issuer")):
            self._db.with_room(self._take_over)
        self.remember_revoked()

    def remember_revoked(self) -> None:
        """After a transaction that may have ended keys. The journal has them already, so a failure can wait."""
        try:
            revocations.write_out(self._db, self._db.folder)
        except (OSError, StorageError) as error:
            logger.warning("Cannot write the file of revoked keys, and will try again later: %s", error)

    def issue(self, encounter: str, player: str) -> Json:
        """Replaces their earlier key. Returns the fields to store with the result, for `unsealed`."""
        seed = secrets.token_hex(24)
        self._give(encounter, player, digest := digest_of(self._made_from(seed)))
        return {"sealed": [seed, digest.hex()]}

    def unsealed(self, result: Json) -> Json:
        if "sealed" not in result:
            return result
        seed, digest = result["sealed"]
        if seed and not self._makes(seed, digest):
            raise RequestError("stale", "The GM's key has changed since, so that key cannot be shown again")
        key = self._made_from(seed) if seed else self._in_place_of(digest)
        return {field: value for field, value in result.items() if field != "sealed"} | {"key": key}

    def revoke(self, encounter: str, player: str) -> None:
        self._db.run("DELETE FROM player_keys WHERE encounter = ? AND player = ?", encounter, player)

    def move(self, encounter: str, to: str) -> None:
        for player in self.holders(encounter):
            self.revoke(to, player)
        self._db.run("UPDATE player_keys SET encounter = ? WHERE encounter = ?", to, encounter)

    def holder(self, key: str) -> tuple[str, str] | None:
        """Looked up by digest, so the time that it takes tells nothing of any key."""
        return self._holder_of(digest_of(key))

    def holders(self, encounter: str) -> list[str]:
        query = "SELECT player FROM player_keys WHERE encounter = ? ORDER BY player"
        return [player for (player,) in self._db.run(query, encounter)]

    def digests_from(self, hint: bytes) -> list[bytes]:
        """The first that does not sort before the hint, which is the only one that can begin with it."""
        query = "SELECT digest FROM player_keys WHERE digest >= ? ORDER BY digest LIMIT 1"
        return [digest for (digest,) in self._db.run(query, hint)]

    def _holder_of(self, digest: bytes) -> tuple[str, str] | None:
        found = self._db.run("SELECT encounter, player FROM player_keys WHERE digest = ?", digest)
        return found[0] if found else None

    def _give(self, encounter: str, player: str, digest: bytes) -> None:
        self.revoke(encounter, player)
        self._db.run("INSERT INTO player_keys VALUES (?, ?, ?)", digest, encounter, player)

    def _in_place_of(self, digest: str) -> str:
        """A key of format 1 has no seed. Whoever asks for it again never got it, so another will do."""
        key = self._made_from(digest)
        if holder := self._holder_of(bytes.fromhex(digest)):
            with self._db.transaction():
                self._give(*holder, digest_of(key))
            self.remember_revoked()
        return key

    def _take_over(self) -> None:
        """A journal that names no issuer is new, or has only keys of format 1, which stay good."""
        with self._db.transaction():
            ended = self._db.one("SELECT count(*) FROM player_keys, issuer")
            if ended:
                self._db.run("DELETE FROM player_keys")
            self._db.run("DELETE FROM issuer")
            seed = secrets.token_hex(24)
            self._db.run("INSERT INTO issuer VALUES (?, ?)", seed, digest_of(self._made_from(seed)).hex())
        if ended:
            logger.warning("The players' links were made under another GM's key, and have ended. Make new ones")

    def _makes(self, seed: str, digest: str) -> bool:
        return digest_of(self._made_from(seed)).hex() == digest

    def _made_from(self, seed: str) -> str:
        return base64.urlsafe_b64encode(hmac.digest(self._gm_key, seed.encode(), "sha256")[:24]).decode()
