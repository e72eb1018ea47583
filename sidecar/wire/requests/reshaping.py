"""Turns the shorthands of a change to the board into the plain lists and places that the engine compares."""

from collections import Counter, defaultdict

import orjson

from sidecar.board.vacancies import NoRoomError
from sidecar.engine.history.facts import Json
from sidecar.engine.history.scenery import SCENERY, sort_of, spliced
from sidecar.engine.play.fight import FightState
from sidecar.engine.scene.placing import find_places, refit
from sidecar.wire.errors import RequestError
from sidecar.wire.requests.validation import check_board

SHORTHANDS = frozenset({"splices", "add_walls", "remove_walls", "add_terrain", "remove_terrain", "refit", "near"})
Cell = tuple[int, ...]


def spelled_out(fight: FightState, request: Json) -> Json:
    plain = {field: value for field, value in request.items() if field not in SHORTHANDS}

    def now(name: str) -> list[Json]:
        return list(plain[name] if name in plain else fight.get("setting", name, ()))

    try:
        plain |= spliced({name: now(name) for name in SCENERY}, request.get("splices", []))[0]
    except IndexError:
        raise RequestError("invalid", "A splice reaches past the end of its list", "/splices") from None
    if "add_walls" in request or "remove_walls" in request:
        plain["walls"] = _without_walls(now("walls"), request.get("remove_walls", [])) + request.get("add_walls", [])
    if "add_terrain" in request or "remove_terrain" in request:
        plain["terrain"] = _painted(now("terrain"), request.get("remove_terrain", []), request.get("add_terrain", []))
    try:
        if request.get("refit") and "grid" in plain:
            refit(fight, plain, {name: now(name) for name in SCENERY if name not in request})
        check_board(plain)
        if "near" in request:
            find_places(fight, plain, request["near"])
    except NoRoomError:
        raise RequestError(
            "too_large", "These are too many to find room for at once; place fewer, or spread them out"
        ) from None
    return plain


def _without_walls(walls: list[Json], gone: list[Json]) -> list[Json]:
    """Each that is named takes one like it away, if one is there."""
    if not gone:
        return walls
    named, kept = Counter(map(_likeness, gone)), []
    for wall in walls:
        if named[like := _likeness(wall)]:
            named[like] -= 1
        else:
            kept.append(wall)
    return kept


def _likeness(wall: Json) -> frozenset[tuple[str, object]]:
    return frozenset((name, tuple(value) if isinstance(value, list) else value) for name, value in wall.items())


def _painted(terrain: list[Json], gone: list[Json], come: list[Json]) -> list[Json]:
    """Cells leave and join the patches of the same kind, levels and heights."""

    def sort(patch: Json) -> bytes:
        return orjson.dumps(sort_of(patch), option=orjson.OPT_SORT_KEYS)

    leaving = defaultdict[bytes, set[Cell]](set)
    joining = defaultdict[bytes, dict[Cell, None]](dict)
    for patch in gone:
        leaving[sort(patch)].update(map(tuple, patch["cells"]))
    for patch in come:
        joining[sort(patch)].update(dict.fromkeys(map(tuple, patch["cells"])))
    painted, firsts = [], dict[bytes, Json]()
    for patch in [*terrain, *(one | {"cells": []} for one in come)]:
        if (key := sort(patch)) in leaving or key in joining:
            patch = patch | {"cells": [cell for cell in patch["cells"] if tuple(cell) not in leaving[key]]}
            firsts.setdefault(key, patch)
            for cell in patch["cells"]:
                joining[key].pop(tuple(cell), None)
        painted.append(patch)
    for key, patch in firsts.items():
        patch["cells"] += map(list, joining[key])
    return [patch for patch in painted if patch["cells"]]
