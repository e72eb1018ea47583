"""Who is connected, and which encounters each one hears of."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import IO, Any

import orjson

from sidecar.engine.history.facts import Json
from sidecar.server.access.pairings import Pairing
from sidecar.server.storage.pictures import Upload
from sidecar.server.storage.restoring import Draft

MOST_WATCHED = 1000


@dataclass
class Watch:
    """A relay's `relay.watch` of one fight."""

    present: frozenset[str]
    shown: dict[str | None, int] = field(default_factory=dict)
    """For each viewer, the revision of the state that the relay holds."""


@dataclass(eq=False)
class Client:
    write: Callable[[bytes], None]
    """Never waits, so that one slow reader holds up nobody."""
    hang_up: Callable[[], None]
    player: str | None = None
    encounter: str | None = None
    """The one that a player's key is good for."""
    pairing: Pairing | None = None
    """The one that its key came from."""
    relay: bool = False
    is_local: bool = False
    """On the sidecar's own computer, with no proxy between."""
    watching: dict[str, Watch | None] = field(default_factory=dict)
    upload: Upload | None = None
    download: IO[bytes] | None = None
    draft: Draft | None = None
    _has_left: bool = False
    _long_work: asyncio.Task[Any] | None = None

    @contextmanager
    def while_connected(self) -> Iterator[None]:
        """For long work whose only use is its answer. A change is made even if its sender does not stay to hear."""
        if self._has_left:
            raise asyncio.CancelledError
        self._long_work = asyncio.current_task()
        try:
            yield
        finally:
            self._long_work = None

    def leave(self) -> None:
        if self._long_work is not None and not self._has_left:
            self._long_work.cancel()
        self._has_left = True

    def put_down(self) -> None:
        """Drops the files that it was fetching and sending."""
        self.drop_download()
        self.drop_draft()

    def drop_download(self) -> None:
        if self.download is not None:
            self.download.close()
        self.download = None

    def drop_draft(self) -> None:
        if self.draft is not None:
            self.draft.close()
        self.draft = None


Listener = tuple[str | None, bool]
"""The player, and whether it is a relay. Clients that are alike in these are sent the same frame."""


def reply_to(request: Json, fields: Json) -> bytes:
    return orjson.dumps({"type": "result", "id": request["id"], **fields})


class Audience:
    def __init__(self) -> None:
        self._watchers: dict[str, set[Client]] = {}
        self.paired: set[Client] = set()
        """Those whose keys came from pairing, whether or not they watch anything."""

    def watch(self, client: Client, encounter: str) -> None:
        if encounter not in client.watching:
            if len(client.watching) >= MOST_WATCHED:
                self.unwatch(client, next(iter(client.watching)))
            client.watching[encounter] = None
            self._watchers.setdefault(encounter, set()).add(client)

    def leave(self, client: Client) -> None:
        self.paired.discard(client)
        for encounter in list(client.watching):
            self.unwatch(client, encounter)

    def is_watched(self, encounter: str) -> bool:
        return encounter in self._watchers

    def present(self, encounter: str) -> frozenset[str] | None:
        """The players that its relays vouch for, and those with connections of their own. None if no relay says."""
        watchers = self._watchers.get(encounter, ())
        if not (watches := [watch for one in watchers if (watch := one.watching[encounter])]):
            return None
        return frozenset(one.player for one in watchers if one.player).union(*(one.present for one in watches))

    def listeners(self, encounter: str, but: Client | None = None) -> dict[Client, Listener]:
        """A relay is told even of its own change."""
        watchers = self._watchers.get(encounter, ())
        return {one: (one.player, one.relay) for one in watchers if one is not but or one.relay}

    def dismiss(self, encounter: str, player: str | None = None) -> None:
        """Closes the connections of one player's key, or of every player's."""
        for client in list(self._watchers.get(encounter, ())):
            if client.player is not None and player in (None, client.player):
                self.leave(client)
                client.hang_up()

    def dismiss_pairing(self, pairing: str) -> None:
        for client in [one for one in self.paired if one.pairing and one.pairing.id == pairing]:
            self.leave(client)
            client.hang_up()

    def unwatch(self, client: Client, encounter: str) -> None:
        del client.watching[encounter]
        self._watchers[encounter].discard(client)
        if not self._watchers[encounter]:
            del self._watchers[encounter]
