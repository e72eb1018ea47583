"""Cuts a `scene.*` request down to what it changes, which is all that undo and amending must keep."""

from sidecar.board.board import PLAIN_GRID
from sidecar.board.creature import DEFAULTS, extent
from sidecar.board.grid import Grid
from sidecar.board.space import tidy
from sidecar.engine.facts import Json, RefusalError, why
from sidecar.engine.fight import Fight

MOST_TOKENS = 2000
SETTINGS = ("grid", "walls", "terrain", "rules", "title", "tabletop")
NOWHERE: Json = {"at": None, "elevation": 0, "conditions": []}


def scene_diff(fight: Fight, request: Json) -> Json:
    """Empty if nothing changes."""
    whole, creatures = request["type"] == "scene.sync", fight.board.creatures
    given: Json = ({"grid": PLAIN_GRID, "walls": [], "terrain": []} if whole else {}) | request
    settings: Json = {
        name: given[name] or None
        for name in SETTINGS
        if name in given and (given[name] or None) != fight.get("setting", name)
    }
    if "rules" in settings:
        # The rules may have been stored before a setting was added, or name a pack that may yet come back.
        settings["rules"] = settings["rules"] | fight.rules.missing
        if fight.get("setting", "rules") and given["rules"] == fight.rules.spec:
            del settings["rules"]
    grid = fight.board.grid_of(settings["grid"]) if "grid" in settings else fight.board.grid
    removed = dict.fromkeys(request.get("remove", ()))
    tokens, seen = {}, set()
    for index, token in enumerate(request.get("tokens", ())):
        id = token["id"]
        if id in seen or id in removed:
            code = "refused.same_id" if id in seen else "refused.set_and_removed"
            raise RefusalError("invalid", why(None, code, id=id), f"/tokens/{index}/id")
        if id not in creatures and "side" not in token:
            raise RefusalError("unknown_token", why(None, "refused.new_token", id=id), f"/tokens/{index}")
        seen.add(id)
        if change := _token_diff(fight, grid, NOWHERE | token if whole else token, whole, index):
            tokens[id] = change
    remove = sorted(creatures.keys() - seen) if whole else [id for id in removed if id in creatures]
    if len(creatures) + sum(id not in creatures for id in seen) - len(remove) > MOST_TOKENS:
        raise RefusalError("too_large", why(None, "refused.many_tokens", most=MOST_TOKENS), "/tokens")
    parts = {"settings": settings, "tokens": tokens, "remove": remove, "side_orders": _orders_diff(fight, request)}
    return {name: part for name, part in parts.items() if part}


def without_outdated_scenery(diffs: list[Json]) -> list[Json]:
    """Each door that opens replaces every wall, and a replay needs only the last such list."""
    replaced: set[str] = set()
    kept = []
    for diff in reversed(diffs):
        settings = {name: value for name, value in diff.get("settings", {}).items() if name not in replaced}
        replaced |= settings.keys() & {"walls", "terrain"}
        if settings or diff.keys() - {"type", "settings"}:
            kept.append(diff | {"settings": settings})
    return kept[::-1]


def _token_diff(fight: Fight, grid: Grid, token: Json, whole: bool, index: int) -> Json:
    id, change = token["id"], dict[str, object]()
    creature, before = fight.board.creatures.get(id), fight.get("token", id)
    reported = token if whole or before is None else before | token
    figures = {field: value for field, value in reported.items() if value != DEFAULTS.get(field, value)}
    if figures != before:
        change["figures"] = figures
    if "at" in token:
        at = token["at"] and grid.snap(token["at"], *extent(figures | fight.pins(id)))
        if at and grid.spec["kind"] == "hex" and list(at) != token["at"]:
            raise RefusalError("invalid", why(None, "refused.between_hexes", id=id), f"/tokens/{index}/at")
        if at != (creature and creature.at):
            change["at"] = at and list(at)
    if "elevation" in token and tidy(token["elevation"]) != (creature.elevation if creature else 0):
        change["elevation"] = tidy(token["elevation"])
    if "conditions" in token:
        wanted = set(token["conditions"])
        if flipped := wanted.symmetric_difference(creature.conditions if creature else ()):
            change["conditions"] = {condition: condition in wanted for condition in sorted(flipped)}
    if "orders" in token and (token["orders"] or None) != fight.get("orders", id):
        change["orders"] = token["orders"] or None
    return change


def _orders_diff(fight: Fight, request: Json) -> Json:
    if "side_orders" not in request:
        return {}
    wanted = dict.fromkeys(sorted(fight.slots["side_orders"])) | request["side_orders"]
    return {
        side: orders or None for side, orders in wanted.items() if (orders or None) != fight.get("side_orders", side)
    }
