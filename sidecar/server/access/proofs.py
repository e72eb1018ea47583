"""The sidecar shows that it knows a key before the key is sent. docs/protocol.md gives the steps."""

import hashlib
import hmac

from sidecar.engine.history.facts import Json

HINT_BYTES = 8


def digest_of(key: str) -> bytes:
    """The secret that a key's holder shares with the sidecar. Only its first bytes, the hint, ever travel."""
    return hashlib.sha256(key.encode()).digest()


def proof(digest: bytes, challenge: str, port: int, public_url: str | None) -> Json:
    """It covers where this sidecar listens, so it is of no use to a program that passes it on from elsewhere."""
    signed = f"{challenge} {port} {public_url or ''}".encode()
    return {"proof": hmac.digest(digest, signed, "sha256").hex(), "port": port, "public_url": public_url}
