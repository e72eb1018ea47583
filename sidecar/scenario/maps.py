"""Other programs' maps, as a board with nobody on it: Universal VTT files, and scenes exported from Foundry."""

import math
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Any, NamedTuple

from sidecar.board.grid import FEET_IN_A_METRE
from sidecar.board.space import Position, tidy
from sidecar.engine.history.facts import Json
from sidecar.wire.errors import RequestError
from sidecar.wire.requests.validation import check_board, quote

FINEST = 0.1
"""In cells. A cave's outline has a point every few pixels, and no rule can tell them apart."""
HEX_ROW = math.sqrt(3) / 2
FEET_IN = {"ft": 1, "fe": 1, "fo": 1, "m": FEET_IN_A_METRE, "me": FEET_IN_A_METRE, "yd": 3, "ya": 3}
"""By the first letters of a unit's name."""
CELLS, TOO_VAST = ("sq", "ce"), ("mi", "km", "ki", "le")
GRIDLESS, SQUARES, ROWS = 0, 1, (2, 3)
SECRET_DOOR, OPEN_DOOR = 2, 1
# Foundry's kinds of sight, as they are numbered now and as they were before version 9.
SEE_THROUGH, LIMITED_SIGHT = (0, 30), (10, 2)


class ForeignMap(NamedTuple):
    board: Json
    """The fields of its `scene.sync`."""
    picture: Json
    """Where its picture lies."""
    about: str
    level: str | None = None
    """The one to begin on, if it has several."""


def is_map(document: Any) -> bool:
    return isinstance(document, dict) and ("resolution" in document or {"width", "walls"} <= document.keys())


def read_map(document: Json) -> ForeignMap:
    kind, read = ("Universal VTT map", _universal) if "resolution" in document else ("Foundry scene", _foundry)
    try:
        found = read(document)
        check_board(found.board)
        return found
    except KeyError as error:
        raise RequestError("invalid", f'This {kind} lacks its "{error.args[0]}"') from None
    except (TypeError, ValueError, AttributeError, ArithmeticError) as error:
        raise RequestError("invalid", f"This {kind} has a size, wall or door that cannot be read: {error}") from None


def _universal(document: Json) -> ForeignMap:
    resolution = document["resolution"]
    origin, size = resolution.get("map_origin") or {"x": 0, "y": 0}, resolution["map_size"]
    width, height = tidy(float(size["x"])), tidy(float(size["y"]))

    def point(spot: Json) -> Position:
        return tidy(float(spot["x"]) - float(origin["x"])), tidy(float(spot["y"]) - float(origin["y"]))

    lines = [line for name in ("line_of_sight", "objects_line_of_sight") for line in document.get(name) or ()]
    walls = [_wall(start, end) for line in lines for start, end in pairwise(_coarse(list(map(point, line))))]
    for portal in document.get("portals") or ():
        # One that is not closed lets light through. It is usually a window, and opens if it is not.
        walls.append(_wall(*map(point, portal["bounds"][:2]), door="shut", low=not portal.get("closed", True)))
    walls = _on_the_map(walls, width, height)
    board = {"grid": {"kind": "square", "width": width, "height": height}, "walls": walls}
    return ForeignMap(board, {"x": 0, "y": 0, "width": width, "height": height}, _counted(walls))


def _coarse(points: list[Position]) -> Iterator[Position]:
    last = None
    for number, point in enumerate(points, 1):
        if last is None or number == len(points) or math.dist(last, point) >= FINEST:
            yield (last := point)


def _foundry(scene: Json) -> ForeignMap:
    grid, background = scene.get("grid", 100), scene.get("background") or {}
    is_old = not isinstance(grid, dict)
    if is_old:
        grid = {"size": grid} | {name: scene.get(f"grid{name.title()}") for name in ("type", "distance", "units")}
    size, kind = float(grid["size"]), SQUARES if grid.get("type") is None else grid["type"]
    distance, width, height = float(grid.get("distance") or 5), float(scene["width"]), float(scene["height"])
    feet, levels = _feet_in((grid.get("units") or "").strip() or "ft", distance), _level_names(scene)
    # Its coordinates count from the corner of a padding, and the picture may be shifted against the grid.
    # Foundry multiplies by the reciprocal, and so can round a whole number of cells up by one.
    left, top = (
        math.ceil(length * scene.get("padding", 0.25) * (1 / size)) * size
        - (background.get(f"offset{axis}") or scene.get(f"shift{axis}") or 0)
        for length, axis in ((width, "X"), (height, "Y"))
    )
    scale: Json = {"distance": distance, "units": "m"} if feet == FEET_IN_A_METRE else {"distance": distance * feet}
    if kind == GRIDLESS:
        spec, cell, origin = Json(kind="gridless"), size * 5 / (distance * feet), (left, top)
    elif kind == SQUARES:
        spec, cell, origin = Json(kind="square", **scale), size, (round(left / size) * size, round(top / size) * size)
    else:
        spec = Json(kind="hex", columns=kind not in ROWS, **scale)
        # Before version 10 a hex's size was from corner to corner.
        cell = size * (HEX_ROW if is_old or scene.get("flags", {}).get("core", {}).get("legacyHex") else 1)
        along, down = cell / 2 * (kind % 2), cell / HEX_ROW / 2
        origin = (along, down) if kind in ROWS else (down, along)

    def point(x: float, y: float) -> Position:
        x, y = (x - origin[0]) / cell, (y - origin[1]) / cell
        if spec["kind"] == "hex":
            x, y = (x - y / HEX_ROW / 2, y / HEX_ROW) if kind in ROWS else (x / HEX_ROW, y - x / HEX_ROW / 2)
        return tidy(x), tidy(y)

    picture = {"x": left - origin[0], "y": top - origin[1], "width": width, "height": height}
    picture = {name: tidy(pixels / cell) for name, pixels in picture.items()}
    solid = [wall for wall in scene["walls"] if wall.get("move", 1)]
    walls = [
        _foundry_wall(wall, point, feet) | _standing_on(wall, levels)
        for wall in solid
        if (wall.get("door"), wall.get("ds")) != (SECRET_DOOR, OPEN_DOOR)
    ]
    if spec["kind"] != "hex":
        for side, axis in (("width", "x"), ("height", "y")):
            spec[side] = math.ceil(picture[side] + picture[axis] - FINEST)
    walls = _on_the_map(walls, spec.get("width"), spec.get("height"))
    secret = sum(wall.get("door") == SECRET_DOOR and wall.get("ds") != OPEN_DOOR for wall in solid)
    about = _counted(walls) + " Secret doors are plain walls, since players see every door." * bool(secret)
    first = levels.get(scene.get("initialLevel", ""), next(iter(levels.values()), None))
    about += f" It has {len(levels)} levels, and begins on {first}." * bool(levels)
    board = {"title": str(scene.get("name") or "")[:200], "grid": spec, "walls": walls}
    return ForeignMap(board, picture, about, first)


def _feet_in(units: str, distance: float) -> float:
    """A unit in another language is taken for feet only where a cell is five of it."""
    start = units.lower()[:2].rstrip(".")
    if start in TOO_VAST or (start not in (*FEET_IN, *CELLS) and distance != 5):
        raise RequestError("invalid", f"This scene is measured in {quote(units)}. A fight needs feet or metres")
    return 5 if start in CELLS else FEET_IN.get(start, 1)


def _level_names(scene: Json) -> dict[str, str]:
    """By id, and no two alike. A scene with one level needs none."""
    levels = scene.get("levels") or ()
    names = [str(level.get("name") or "").strip()[:190] or "Level" for level in levels]
    counts = Counter(names)
    return {
        level["_id"]: name if counts[name] == 1 else f"{name} ({number})"
        for number, (level, name) in enumerate(zip(levels, names, strict=True), 1)
        if len(levels) > 1
    }


def _standing_on(wall: Json, levels: dict[str, str]) -> Json:
    names = [levels[id] for id in wall.get("levels") or () if id in levels]
    return {"levels": names} if names else {}


def _foundry_wall(wall: Json, point: Callable[[float, float], Position], feet: float) -> Json:
    x1, y1, x2, y2 = wall["c"]
    sight, door = wall.get("sight", wall.get("sense", 20)), wall.get("door") == 1
    heights = (wall.get("flags") or {}).get("wall-height") or {}
    return _wall(
        point(x1, y1),
        point(x2, y2),
        door=door and ("open" if wall.get("ds") == OPEN_DOOR else "shut"),
        low=sight in SEE_THROUGH,
        terrain=sight in LIMITED_SIGHT,
        one_way={1: "left", 2: "right"}.get(wall.get("dir", 0)),
    ) | {end: tidy(heights[end] * feet) for end in ("bottom", "top") if heights.get(end) is not None}


def _wall(start: Position, end: Position, **marks: Any) -> Json:
    return {"from": list(start), "to": list(end)} | {name: mark for name, mark in marks.items() if mark}


def _on_the_map(walls: list[Json], width: float | None, height: float | None) -> list[Json]:
    """An export of part of a map still has the walls of all of it."""

    def is_beyond(wall: Json, axis: int, edge: float | None) -> bool:
        ends = wall["from"][axis], wall["to"][axis]
        return edge is not None and (max(ends) < 0 or min(ends) > edge)

    return [
        wall
        for wall in walls
        if wall["from"] != wall["to"] and not (is_beyond(wall, 0, width) or is_beyond(wall, 1, height))
    ]


def _counted(walls: list[Json]) -> str:
    doors = sum("door" in wall for wall in walls)
    return f"Walls: {len(walls) - doors:,}. Doors and windows: {doors:,}." if walls else "This map has no walls."
