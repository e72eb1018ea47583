"""Pairing: a page asks for a key, and gets one of its own only when the GM approves."""

import asyncio
import hmac
import math
import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import NamedTuple

from sidecar.engine.history.facts import Json
from sidecar.server.access.keys import new_key
from sidecar.server.access.proofs import digest_of
from sidecar.server.access.remembered import Remembered
from sidecar.wire.errors import RequestError

ASKING_SECONDS = 180
MOST_ASKING, MOST_PAIRINGS = 4, 50
MINUTE = 60
MOST_A_MINUTE, MOST_A_MINUTE_FROM_ONE = 100, 20


class Pairing(NamedTuple):
    id: str
    tabletop: str
    is_declared: bool
    """Whether it named its tabletop when it asked."""


def _tabletop_of(name: str, declared: str | None) -> str:
    """One that names none is taken at its word: "Foundry: The Crypt" is foundry."""
    return declared or name.partition(":")[0].strip().lower()


@dataclass
class PairingRequest:
    name: str
    origin: str | None
    declared: str | None
    code: str
    ends: float
    id: str = field(default_factory=lambda: secrets.token_hex(12))
    answer: asyncio.Future[str | RequestError] = field(default_factory=asyncio.Future)
    """The key, or why there is none."""

    @property
    def tabletop(self) -> str:
        return _tabletop_of(self.name, self.declared)

    @property
    def seconds_left(self) -> int:
        return max(0, math.ceil(self.ends - time.monotonic()))


class Pairings:
    """They are filed under digests made with the GM's key, so that changing that key ends every pairing too."""

    def __init__(self, remembered: Remembered, gm_key: str) -> None:
        self._remembered, self._gm_key = remembered, gm_key.encode()
        self._asking: dict[str, PairingRequest] = {}
        self._asked: list[tuple[float, str | None]] = []
        self._declined: list[tuple[float, str | None]] = []

    def review(self) -> None:
        """At the start, so that going back to an earlier GM's key brings none back."""
        if self._remembered.get("pairings") and not self._kept:
            with suppress(RequestError):
                self._keep({})

    @contextmanager
    def ask(self, name: str, origin: str | None, tabletop: str | None = None) -> Iterator[PairingRequest]:
        """The request stands for as long as its asker waits."""
        self._count(origin)
        for earlier in [one for one in self._asking.values() if one.origin == origin]:
            self._settle(earlier, RequestError("expired", "Another tab has asked since"))
        if len(self._asking) >= MOST_ASKING:
            raise RequestError("busy", "Others are waiting to pair. Decline them on the sidecar's page, and ask again")
        taken = {one.code for one in self._asking.values()}
        while (code := f"{secrets.randbelow(10_000):04}") in taken:
            pass
        ask = PairingRequest(name, origin, tabletop, code, time.monotonic() + ASKING_SECONDS)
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
        pairing = {"id": id, "name": ask.name, "origin": ask.origin, "paired": now, "tabletop": ask.declared}
        self._keep(self._kept | {self._digest(key): pairing | {"sha256": digest_of(key).hex()}})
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

    def holder(self, key: str) -> Pairing | None:
        if (one := self._kept.get(self._digest(key))) is None:
            return None
        if "sha256" not in one:
            # It was made before proofs were, and this is the one chance to learn what they need.
            with suppress(RequestError):
                self._keep(self._kept | {self._digest(key): one | {"sha256": digest_of(key).hex()}})
        return Pairing(one["id"], _tabletop_of(one["name"], one.get("tabletop")), bool(one.get("tabletop")))

    @property
    def digests(self) -> list[bytes]:
        """As proofs need them."""
        return [bytes.fromhex(one["sha256"]) for one in self._kept.values() if "sha256" in one]

    def listed(self) -> Json:
        shown = ("id", "name", "origin", "tabletop", "code", "seconds_left")
        asking = [{name: getattr(ask, name) for name in shown} for ask in self._asking.values()]
        pairings = [
            {name: one[name] for name in ("id", "name", "origin", "paired")}
            | {"tabletop": _tabletop_of(one["name"], one.get("tabletop"))}
            for one in self._kept.values()
        ]
        return {"asking": asking, "pairings": pairings}

    def _count(self, origin: str | None) -> None:
        self._asked = _recent(self._asked)
        if any(declined == origin for _, declined in _recent(self._declined)):
            raise RequestError("busy", "The GM has just declined. Ask again in a minute")
        own = sum(asker == origin for _, asker in self._asked)
        if own >= MOST_A_MINUTE_FROM_ONE or len(self._asked) >= MOST_A_MINUTE:
            raise RequestError("busy", "There have been too many requests to pair. Ask again in a minute")
        self._asked.append((time.monotonic(), origin))

    def _waiting(self, id: str) -> PairingRequest:
        if id not in self._asking:
            raise RequestError("stale", "That request is no longer waiting")
        return self._asking[id]

    def _settle(self, ask: PairingRequest, answer: str | RequestError) -> None:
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
