"""Turns the shorthands of a change to the board into the plain lists and places that the engine compares."""

from collections import Counter, defaultdict

import orjson

from sidecar.board.creature import extent
from sidecar.board.grid import cells_across
from sidecar.board.regrid import cell_on, corner_on, picture_on
from sidecar.board.space import Space
from sidecar.board.terrain import Terrain
from sidecar.board.vacancies import NoRoomError, Vacancies
from sidecar.engine.history.facts import Json
from sidecar.engine.history.scenery import SCENERY, Scenery, sort_of, spliced
from sidecar.engine.play.fight import FightState
from sidecar.wire.errors import RequestError
from sidecar.wire.requests.validation import check_board

SHORTHANDS = frozenset({"splices", "add_walls", "remove_walls", "add_terrain", "remove_terrain", "refit", "near"})
ENDS, FARTHEST = ("from", "to"), 10_000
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
            _refit(fight, plain, {name: now(name) for name in SCENERY if name not in request})
        check_board(plain)
        if "near" in request:
            _find_places(fight, plain, request["near"])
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


def _refit(fight: FightState, plain: Json, old: Scenery) -> None:
    """Everything goes to its like place on the new grid, and whoever is left outside the edges comes in."""
    board, new = fight.board, fight.board.grid_of(plain["grid"])
    grids = new.spec, board.grid.spec
    is_reshaped = len({(grid["kind"] == "hex", grid.get("columns", False)) for grid in grids}) > 1
    if is_reshaped:
        plain |= _carried(old, grids)
        if (picture := fight.get("setting", "picture")) and "picture" not in plain:
            plain["picture"] = picture_on(*grids, picture)
    standing = [one for _, one in sorted(board.creatures.items()) if one.at is not None and one.carrier is None]
    stay = [] if is_reshaped or grids[0]["kind"] != grids[1]["kind"] else [o for o in standing if new.inside(o.space)]
    room, moved = Vacancies(new, Terrain(), (one.space for one in stay)), dict[str, Json]()
    # The largest first, since they are the hardest to fit.
    for creature in sorted(set(standing) - set(stay), key=lambda one: (not one.in_play, -one.shape.width, one.id)):
        shape = dict.fromkeys(("width", "length", "cells")) if is_reshaped else {}
        figures, at = creature.figures | shape, creature.at or (0, 0)
        if is_reshaped:
            # On hexes a position is near the middle of the space, and elsewhere it is the corner.
            middle = (cells_across(extent(figures)[0]) - 1) // 2
            inward, outward = (middle * (grid["kind"] != "hex") for grid in grids[::-1])
            x, y = cell_on(*grids, (at[0] + inward, at[1] + inward))
            at = x - outward, y - outward
        at = room.nearest(new.snap(at, *extent(figures)), figures)
        moved |= {one.id: {"id": one.id, "at": list(at)} | shape for one in board.saddle_mates(creature)}
    _add_tokens(plain, moved)


def _carried(old: Scenery, grids: tuple[Json, Json]) -> Scenery:
    """A list that the request gives whole is on the new grid already, and is not among the `old`."""
    walls = [wall | {end: list(corner_on(*grids, wall[end])) for end in ENDS} for wall in old.get("walls", ())]
    terrain = [one | {"cells": [list(cell_on(*grids, at)) for at in one["cells"]]} for one in old.get("terrain", ())]
    points = [wall[end] for wall in walls for end in ENDS] + [cell for patch in terrain for cell in patch["cells"]]
    if any(abs(part) > FARTHEST for point in points for part in point):
        raise RequestError("too_large", f"On that grid the map would reach past {FARTHEST} cells", "/grid")
    return {name: items for name, items in (("walls", walls), ("terrain", terrain)) if name in old}


def _find_places(fight: FightState, plain: Json, near: list[float]) -> None:
    board, given = fight.board, {token["id"]: token for token in plain.get("tokens", ())}
    grid = board.grid_of(plain["grid"]) if "grid" in plain else board.grid
    taken, unplaced = list[Space](), dict[str, Json]()
    for id in [*given, *sorted(board.creatures.keys() - given.keys() - set(plain.get("remove", ())))]:
        creature = board.creatures.get(id)
        figures = (creature.figures | {"at": creature.at} if creature else {}) | given.get(id, {})
        if not figures.get("at"):
            unplaced[id] = figures
        elif "dead" not in (creature.conditions if creature else ()):
            shape = grid.shape(*extent(figures), figures.get("cells"))
            taken.append(Space(*grid.snap(figures["at"], *extent(figures)), 0, shape, figures.get("level")))
    room = Vacancies(grid, Terrain(plain["terrain"]) if "terrain" in plain else board.terrain, taken)
    riders = {id: figures["mount"] for id, figures in unplaced.items() if figures.get("mount") in unplaced}
    on_foot = {id: figures for id, figures in unplaced.items() if id not in riders or riders[id] in riders}
    places = {id: {"at": list(room.nearest((near[0], near[1]), figures))} for id, figures in on_foot.items()}
    places |= {id: places[mount] for id, mount in riders.items() if id not in places}
    plain["tokens"] = [token | places.pop(token["id"], {}) for token in plain.get("tokens", ())]
    plain["tokens"] += [{"id": id} | place for id, place in places.items()]


def _add_tokens(plain: Json, worked_out: dict[str, Json]) -> None:
    """What the request itself says of a token stands."""
    for id in plain.get("remove", ()):
        worked_out.pop(id, None)
    given = [worked_out.pop(token["id"], {}) | token for token in plain.get("tokens", ())]
    plain["tokens"] = given + list(worked_out.values())
