"""Who is connected, and which encounters each one hears of."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import IO

import orjson

from sidecar.engine.facts import Json
from sidecar.engine.senses import ONLOOKER
from sidecar.server.pictures import Upload

MOST_WATCHED = 1000


@dataclass(eq=False)
class Client:
    write: Callable[[bytes], None]
    """Never waits, so that one slow reader holds up nobody."""
    hang_up: Callable[[], None]
    player: str | None = None
    encounter: str | None = None
    """The one that a player's key is good for."""
    pairing: str | None = None
    """The id of the one that its key came from."""
    relay: bool = False
    watching: dict[str, None] = field(default_factory=dict)
    upload: Upload | None = None
    download: IO[bytes] | None = None

    def put_down(self) -> None:
        """Drops the backup that it was fetching."""
        if self.download is not None:
            self.download.close()
        self.download = None


def update_for(client: Client, view: Callable[[str | None], Json], owned: Mapping[str, set[str]]) -> bytes:
    update: Json = {"type": "update", **view(client.player)}
    if client.relay:
        update["views"] = {player: {"type": "update", **view(player)} for player in owned if owned[player]}
        update["onlooker"] = {"type": "update", **view(ONLOOKER)}
    return orjson.dumps(update)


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

    def tell(
        self, encounter: str, view: Callable[[str | None], Json], owned: Mapping[str, set[str]], but: Client | None
    ) -> None:
        """Sends each watcher its own view. A relay gets the players' views too, and is told even of its own change."""
        frames: dict[tuple[str | None, bool], bytes] = {}
        for client in list(self._watchers.get(encounter, ())):
            if client is not but or client.relay:
                if (client.player, client.relay) not in frames:
                    frames[client.player, client.relay] = update_for(client, view, owned)
                client.write(frames[client.player, client.relay])

    def dismiss(self, encounter: str, player: str | None = None) -> None:
        """Closes the connections of one player's key, or of every player's."""
        for client in list(self._watchers.get(encounter, ())):
            if client.player is not None and player in (None, client.player):
                self.leave(client)
                client.hang_up()

    def dismiss_pairing(self, pairing: str) -> None:
        for client in [one for one in self.paired if one.pairing == pairing]:
            self.leave(client)
            client.hang_up()

    def unwatch(self, client: Client, encounter: str) -> None:
        del client.watching[encounter]
        self._watchers[encounter].discard(client)
        if not self._watchers[encounter]:
            del self._watchers[encounter]
