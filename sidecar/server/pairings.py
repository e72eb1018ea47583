"""Pairing: a page asks for a key, and gets one of its own only when the GM approves."""

import asyncio
import hmac
import math
import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime

from sidecar.engine.facts import Json
from sidecar.server.keys import new_key
from sidecar.server.remembered import Remembered
from sidecar.wire.errors import RequestError

ASKING_SECONDS = 180
MOST_ASKING, MOST_PAIRINGS = 4, 50
MINUTE = 60
MOST_A_MINUTE, MOST_A_MINUTE_FROM_ONE = 100, 20


@dataclass
class Ask:
    name: str
    origin: str | None
    code: str
    ends: float
    id: str = field(default_factory=lambda: secrets.token_hex(12))
    answer: asyncio.Future[str | RequestError] = field(default_factory=asyncio.Future)
    """The key, or why there is none."""

    @property
    def seconds_left(self) -> int:
        return max(0, math.ceil(self.ends - time.monotonic()))


class Pairings:
    """Only digests are kept, made with the GM's key, so that changing that key ends every pairing too."""

    def __init__(self, remembered: Remembered, gm_key: str) -> None:
        self._remembered, self._gm_key = remembered, gm_key.encode()
        self._asking: dict[str, Ask] = {}
        self._asked: list[tuple[float, str | None]] = []
        self._declined: list[tuple[float, str | None]] = []

    @contextmanager
    def ask(self, name: str, origin: str | None) -> Iterator[Ask]:
        """The request stands for as long as its asker waits."""
        self._count(origin)
        for earlier in [one for one in self._asking.values() if one.origin == origin]:
            self._settle(earlier, RequestError("expired", "Another tab has asked since"))
        if len(self._asking) >= MOST_ASKING:
            raise RequestError("busy", "Others are waiting to pair. Decline them on the sidecar's page, and ask again")
        taken = {one.code for one in self._asking.values()}
        while (code := f"{secrets.randbelow(10_000):04}") in taken:
            pass
        ask = Ask(name, origin, code, time.monotonic() + ASKING_SECONDS)
        self._asking[ask.id] = ask
        late = RequestError("expired", "Nobody approved it in time")
        timer = asyncio.get_running_loop().call_later(ASKING_SECONDS, self._settle, ask, late)
        try:
            yield ask
        finally:
            timer.cancel()
            self._asking.pop(ask.id, None)

    def approve(self, id: str) -> None:
        ask, key = self._waiting(id), new_key()
        if len(self._kept) >= MOST_PAIRINGS:
            raise RequestError("too_large", f"There may be at most {MOST_PAIRINGS} pairings; revoke one first")
        now = datetime.now(UTC).isoformat(timespec="seconds")
        self._keep(self._kept | {self._digest(key): {"id": id, "name": ask.name, "origin": ask.origin, "paired": now}})
        self._settle(ask, key)

    def decline(self, id: str) -> None:
        ask = self._waiting(id)
        self._declined = [*_recent(self._declined), (time.monotonic(), ask.origin)]
        self._settle(ask, RequestError("declined", "The GM declined"))

    def revoke(self, id: str) -> None:
        others = {digest: one for digest, one in self._kept.items() if one["id"] != id}
        if len(others) == len(self._kept):
            raise RequestError("stale", "That pairing has already been revoked")
        self._keep(others)

    def holder(self, key: str) -> str | None:
        """The id of the pairing that has this key."""
        id: str | None = self._kept.get(self._digest(key), {}).get("id")
        return id

    def listed(self) -> Json:
        shown = ("id", "name", "origin", "code", "seconds_left")
        asking = [{name: getattr(ask, name) for name in shown} for ask in self._asking.values()]
        return {"asking": asking, "pairings": list(self._kept.values())}

    def _count(self, origin: str | None) -> None:
        self._asked = _recent(self._asked)
        if any(declined == origin for _, declined in _recent(self._declined)):
            raise RequestError("busy", "The GM has just declined. Ask again in a minute")
        own = sum(asker == origin for _, asker in self._asked)
        if own >= MOST_A_MINUTE_FROM_ONE or len(self._asked) >= MOST_A_MINUTE:
            raise RequestError("busy", "There have been too many requests to pair. Ask again in a minute")
        self._asked.append((time.monotonic(), origin))

    def _waiting(self, id: str) -> Ask:
        if id not in self._asking:
            raise RequestError("stale", "That request is no longer waiting")
        return self._asking[id]

    def _settle(self, ask: Ask, answer: str | RequestError) -> None:
        if self._asking.pop(ask.id, None):
            ask.answer.set_result(answer)

    def _digest(self, key: str) -> str:
        return hmac.digest(self._gm_key, key.encode(), "sha256").hex()

    @property
    def _kept(self) -> dict[str, Json]:
        """By digest."""
        is_ours = self._remembered.get("paired_under") == self._digest("")
        kept: dict[str, Json] = self._remembered.get("pairings", {}) if is_ours else {}
        return kept

    def _keep(self, pairings: dict[str, Json]) -> None:
        self._remembered.set(paired_under=self._digest(""), pairings=pairings)


def _recent(events: list[tuple[float, str | None]]) -> list[tuple[float, str | None]]:
    return [event for event in events if time.monotonic() - event[0] < MINUTE]
