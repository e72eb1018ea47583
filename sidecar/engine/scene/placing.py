"""Works out the places that a request leaves to the sidecar, and writes them into it. It may raise NoRoomError."""

from sidecar.board.creature import extent
from sidecar.board.grid import cells_across
from sidecar.board.regrid import cell_on, corner_on, picture_on
from sidecar.board.space import Space
from sidecar.board.terrain import Terrain
from sidecar.board.vacancies import Vacancies
from sidecar.engine.history.facts import Json, RefusalError, why
from sidecar.engine.history.scenery import Scenery
from sidecar.engine.play.fight import FightState

ENDS, FARTHEST = ("from", "to"), 10_000


def refit(fight: FightState, plain: Json, old: Scenery) -> None:
    """Everything goes to its like place on the new grid, and whoever is left outside the edges comes in."""
    board, new = fight.board, fight.board.grid_of(plain["grid"])
    grids = new.spec, board.grid.spec
    is_reshaped = len({(grid["kind"] == "hex", grid.get("columns", False)) for grid in grids}) > 1
    if is_reshaped:
        plain |= _carried(old, grids)
        if (picture := fight.get("setting", "picture")) and "picture" not in plain:
            plain["picture"] = picture_on(*grids, picture)
    standing = [one for _, one in sorted(board.creatures.items()) if one.at is not None and one.carrier is None]
    all_move = is_reshaped or grids[0]["kind"] != grids[1]["kind"]
    stay = [] if all_move else [one for one in standing if new.inside(one.space)]
    # One who is brought in needs safe ground. On another kind of grid each keeps the ground that it had.
    terrain = Terrain() if all_move else Terrain(plain["terrain"]) if "terrain" in plain else board.terrain
    room, moved = Vacancies(new, terrain, (one.space for one in stay)), dict[str, Json]()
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
        raise RefusalError("too_large", why(None, "refused.far_on_that_grid", most=FARTHEST), "/grid")
    return {name: items for name, items in (("walls", walls), ("terrain", terrain)) if name in old}


def find_places(fight: FightState, plain: Json, near: list[float]) -> None:
    """Each token that has no position gets the nearest that is free."""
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
