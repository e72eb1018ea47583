"""What the connections that watch a fight are sent when it changes."""

import logging
import math
from collections.abc import Callable, Iterable, Mapping
from functools import partial

import orjson

from sidecar.engine.history.faces import ONLOOKER
from sidecar.engine.history.facts import Json
from sidecar.server.audience import Client, Listener, Watch
from sidecar.server.rooms import Room
from sidecar.server.slices import apart, apart_if
from sidecar.wire.errors import RequestError
from sidecar.wire.views.result import NO_NEWS, News
from sidecar.wire.views.state import latest_log

REVISIONS_BACK, LINES_BACK = 500, 200
"""How much of the log comes with `relay.watch`."""
MOST_STATE_BYTES = 32 * 2**20
"""Of all the players' states in one frame."""
MOST_EFFECTS = 50_000
"""A change's effects times the players. Past it only the GM is told each, and the players read the state."""
View = Callable[[str | None], Json]
Owned = Mapping[str, set[str]]


def _news_for(room: Room, player: str | None, news: News) -> News:
    is_too_much = len(news.effects) * len(room.game.fight.board.owned) > MOST_EFFECTS
    return news._replace(effects=[]) if is_too_much and player is not None else news


def _view_of(room: Room, news: News) -> View:
    return lambda player: room.view(player, _news_for(room, player, news))


def _with_every_view(view: View, players: Iterable[str], most_bytes: float = math.inf) -> Json:
    views, size = {}, 0
    # Written one at a time, since 200 views of a large change would fill the memory.
    for player in players:
        written = orjson.dumps({"type": "update", **view(player)})
        if (size := size + len(written)) > most_bytes:
            raise RequestError("too_large", "This board is too large to send to so many players at once", "/present")
        views[player] = orjson.Fragment(written)
    return view(None) | {"views": views, "onlooker": {"type": "update", **view(ONLOOKER)}}


def update_for(listener: Listener, view: View, owned: Owned) -> bytes:
    player, is_relay = listener
    return orjson.dumps(
        {"type": "update", **(_with_every_view(view, filter(owned.get, owned)) if is_relay else view(player))}
    )


def watched(room: Room, watch: Watch, news: News | None = None) -> Json:
    """Every view, with a state for each viewer who is there. With no news it is the first, and so is whole."""
    game, revision = room.game, room.game.encounter.revision
    held, watch.shown = watch.shown, {}
    shown: dict[str | None, int] = {}

    def view(player: str | None) -> Json:
        told = _news_for(room, player, news or NO_NEWS)
        if player not in (None, ONLOOKER, *watch.present):
            return room.view(player, told)
        seen = game.look({"type": "state.get", "since": held.get(player, 0)}, player, room.seconds_left, told)
        shown[player] = revision
        if news or player in (None, ONLOOKER):
            after, most = (revision - 1, None) if news else (max(0, revision - REVISIONS_BACK), LINES_BACK)
            seen["log"] = latest_log(game.encounter, player, after, most)
        return seen

    # All who are present, or one who owned only a hidden token would be served otherwise than one who owned none.
    owned = game.fight.board.owned
    fields = _with_every_view(view, sorted(watch.present.union(filter(owned.get, owned))), MOST_STATE_BYTES)
    watch.shown = shown
    return fields


async def tell(listeners: Mapping[Client, Listener], room: Room, news: News, is_heavy: bool) -> None:
    """Those who asked for states come last, and are served from a thread, so that nobody else waits for that."""
    view, owned = _view_of(room, news), room.game.fight.board.owned
    watches = {client: watch for client in listeners if (watch := client.watching.get(room.id))}
    if plain := {client: listener for client, listener in listeners.items() if client not in watches}:
        frames = await apart_if(is_heavy, lambda: {one: update_for(one, view, owned) for one in set(plain.values())})
        for client, listener in plain.items():
            if room.id in client.watching:
                client.write(frames[listener])
    for client, watch in watches.items():
        frame = await apart(partial(_pushed, room, watch, news))
        if room.id in client.watching:
            client.write(frame)


def _pushed(room: Room, watch: Watch, news: News, stop: object) -> bytes:
    try:
        return orjson.dumps({"type": "update", **watched(room, watch, news)})
    except Exception:
        # The change is stored, so its effects must go out whatever has become of the states.
        logging.getLogger("sidecar").exception("A state could not be sent")
        return update_for((None, True), _view_of(room, news), room.game.fight.board.owned)
