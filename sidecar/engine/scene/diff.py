"""Cuts a `scene.*` request down to what it changes, which is all that undo and amending must keep."""

from collections.abc import Set
from typing import cast

from sidecar.board.board import PLAIN_GRID
from sidecar.board.creature import DEFAULTS, Creature, extent
from sidecar.board.grid import Grid
from sidecar.board.space import tidy
from sidecar.engine.history.facts import Json, RefusalError, why
from sidecar.engine.history.scenery import SCENERY, Scenery, splices_between
from sidecar.engine.history.shapes import BoardChange, TokenChange
from sidecar.engine.play.fight import FightState
from sidecar.engine.scene.narrowed import narrowed_settings

MOST_TOKENS = 2000
SETTINGS = ("grid", "walls", "terrain", "rules", "title", "tabletop", "by_sides", "picture", "numbered", "sight")
WHEN_LEFT_OUT: Json = {"grid": PLAIN_GRID, "walls": [], "terrain": [], "sight": {}}
NOWHERE: Json = {"at": None, "elevation": 0, "conditions": []}


def scene_diff(fight: FightState, request: Json, anew: Set[str] = frozenset()) -> BoardChange:
    """Empty if nothing changes. The tokens that are `anew` take the place of any with their ids."""
    whole, creatures = request["type"] == "scene.sync", fight.board.creatures
    given: Json = (WHEN_LEFT_OUT if whole else {}) | request
    stored = fight.slots["setting"]
    replaced, splices = scenery_diff(stored, {name: given[name] for name in SCENERY if name in given})
    settings: Json = {
        name: given[name] or None
        for name in SETTINGS
        if name in given and (name in replaced if name in SCENERY else (given[name] or None) != stored.get(name))
    }
    if "rules" in settings:
        # The rules may have been stored before a setting was added, or name a pack that may yet come back.
        settings["rules"] = settings["rules"] | fight.rules.missing
        is_chosen_again = request["type"] == "gm.edit" and narrowed_settings(fight)
        if fight.get("setting", "rules") and given["rules"] == fight.rules.spec and not is_chosen_again:
            del settings["rules"]
    grid = fight.board.grid_of(settings["grid"]) if "grid" in settings else fight.board.grid
    removed = dict.fromkeys(request.get("remove", ()))
    tokens, seen, whole_tokens = {}, set(), whole or request.get("whole", False)
    known = set[str]()
    if any("sources" in token for token in request.get("tokens", ())):
        known = {token["id"] for token in request["tokens"]} | (set() if whole else creatures.keys() - removed.keys())
    for index, token in enumerate(request.get("tokens", ())):
        id = token["id"]
        if id in seen or id in removed:
            code = "refused.same_id" if id in seen else "refused.set_and_removed"
            raise RefusalError("invalid", why(None, code, id=id), f"/tokens/{index}/id")
        if (whole_tokens or id not in creatures) and "side" not in token:
            raise RefusalError("unknown_token", why(None, "refused.new_token", id=id), f"/tokens/{index}")
        seen.add(id)
        creature, fields = None if id in anew else creatures.get(id), NOWHERE | token if whole_tokens else token
        if change := _token_diff(fight, grid, creature, fields, whole_tokens, index, known):
            tokens[id] = change
    remove = sorted(creatures.keys() - seen) if whole else [id for id in removed if id in creatures]
    if len(creatures) + sum(id not in creatures for id in seen) - len(remove) > MOST_TOKENS:
        raise RefusalError("too_large", why(None, "refused.many_tokens", most=MOST_TOKENS), "/tokens")
    remove += sorted(creatures.keys() & anew) if anew else ()
    orders = _orders_diff(fight, request)
    parts = BoardChange(settings=settings, splices=splices, tokens=tokens, remove=remove, side_orders=orders)
    return cast(BoardChange, {name: part for name, part in parts.items() if part})


def scenery_diff(old: Scenery, new: Scenery) -> tuple[Json, list[Json]]:
    """For the lists in `new` that differ: those that are to be replaced whole, and splices for the rest."""
    whole, splices = Json(), list[Json]()
    for name, items in new.items():
        if items != (before := old.get(name) or []):
            found = splices_between(name, before, items) if before else None
            splices += found or ()
            if found is None:
                whole[name] = items or None
    return whole, splices


def _token_diff(
    fight: FightState, grid: Grid, creature: Creature | None, token: Json, whole: bool, index: int, known: set[str]
) -> TokenChange:
    id = token["id"]
    change = TokenChange()
    before = fight.get("token", id) if creature else None
    reported = token if whole or before is None else before | token
    figures = {field: value for field, value in reported.items() if value != DEFAULTS.get(field, value)}
    if figures != before:
        change["figures"] = figures
    # A rider who was thrown stays on foot when a tabletop only repeats itself.
    if id in fight.slots["thrown"] and (
        figures.get("mount") != (before or {}).get("mount") if whole else "mount" in token
    ):
        change["seated"] = True
    if "at" in token:
        at = token["at"] and grid.snap(token["at"], *extent(figures | fight.pins(id) if creature else figures))
        if at and grid.spec["kind"] == "hex" and list(at) != token["at"]:
            raise RefusalError("invalid", why(None, "refused.between_hexes", id=id), f"/tokens/{index}/at")
        if at != (creature and creature.at):
            change["at"] = at and list(at)
    if "elevation" in token and tidy(token["elevation"]) != (fight.reported_elevation(id) if creature else 0):
        change["elevation"] = tidy(token["elevation"])
    if "conditions" in token and (token["conditions"] or (creature and creature.conditions)):
        wanted = set(token["conditions"])
        if flipped := wanted.symmetric_difference(creature.conditions if creature else ()):
            change["conditions"] = {condition: condition in wanted for condition in sorted(flipped)}
    if "sources" in token:
        held = token.get("conditions", creature.conditions if creature else ())
        given = {name: sorted(known.intersection(ids) - {id}) for name, ids in token["sources"].items() if name in held}
        sources = {name: ids for name, ids in given.items() if ids} or None
        if sources != (creature and fight.get("sources", id)):
            change["sources"] = sources
    if "orders" in token and (token["orders"] or None) != (creature and fight.get("orders", id)):
        change["orders"] = token["orders"] or None
    return change


def _orders_diff(fight: FightState, request: Json) -> Json:
    if "side_orders" not in request:
        return {}
    wanted = dict.fromkeys(sorted(fight.slots["side_orders"])) | request["side_orders"]
    return {
        side: orders or None for side, orders in wanted.items() if (orders or None) != fight.get("side_orders", side)
    }
