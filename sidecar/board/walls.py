"""Walls, and whether a line gets past them."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from sidecar.board.space import Box, Position

# Hex corners fall on thirds and tabletops round to pixels, so "exactly" allows this many cells.
HAIR = 2e-3
NEAR = 0.1
"""A wall farther than this outside a line's box needs no closer look."""
# A wall is filed in the finest buckets of which it spans few, so a long one costs no more than a short one.
SMALLEST_BUCKET = 4
MOST_REMEMBERED = 128


class Wall(NamedTuple):
    start: Position
    end: Position
    low: bool = False
    one_way: str | None = None
    levels: frozenset[str] | None = None
    bottom: float = -math.inf
    top: float = math.inf
    terrain: bool = False
    """An attack gets past one such wall, and not two."""
    curtain: bool = False

    def meets(self, low: float, high: float) -> bool:
        """Whether it stands in the way of a body between those heights, in feet."""
        return low < self.top and high > self.bottom


def _filed(spec: dict[str, Any]) -> tuple[Box, Wall]:
    (x1, y1), (x2, y2) = spec["from"], spec["to"]
    levels = frozenset(spec["levels"]) if spec.get("levels") else None
    heights = spec.get("bottom", -math.inf), spec.get("top", math.inf)
    sort = spec.get("terrain", False), spec.get("curtain", False)
    wall = Wall((x1, y1), (x2, y2), spec.get("low", False), spec.get("one_way"), levels, *heights, *sort)
    return (min(x1, x2), min(y1, y2), max(x1, x2), max(y1, y2)), wall


def _in_buckets(specs: Iterable[dict[str, Any]]) -> Iterator[tuple[tuple[int, float, float], dict[str, Any]]]:
    for spec in specs:
        if spec.get("door") != "open":
            (x1, y1), (x2, y2) = spec["from"], spec["to"]
            size = SMALLEST_BUCKET
            while not (-size <= x2 - x1 <= size and -size <= y2 - y1 <= size):
                size *= 4
            yield (size, (x1 if x1 < x2 else x2) // size, (y1 if y1 < y2 else y2) // size), spec


class Walls:
    """A bucket's walls are read only when a fight comes near it."""

    def __init__(self, specs: Iterable[dict[str, Any]] = ()) -> None:
        self._specs: defaultdict[tuple[int, float, float], list[dict[str, Any]]] = defaultdict(list)
        self._read: dict[tuple[int, float, float], list[tuple[Box, Wall]]] = {}
        self._found: dict[tuple[Box, str | None, bool], tuple[list[Wall], int]] = {}
        """The latest searches, since one attack asks of the same few cells many times."""
        self._sizes = Counter[int]()
        """How many buckets there are of each."""
        self.change((), specs)

    def change(self, gone: Iterable[dict[str, Any]], come: Iterable[dict[str, Any]]) -> None:
        """`gone` are the very objects that came."""
        filed, leaving = self._specs, defaultdict[tuple[int, float, float], set[int]](set)
        for bucket, spec in _in_buckets(gone):
            leaving[bucket].add(id(spec))
        for bucket, ids in leaving.items():
            filed[bucket] = [spec for spec in filed[bucket] if id(spec) not in ids]
            if not filed[bucket]:
                del filed[bucket]
                self._sizes -= Counter([bucket[0]])
        for bucket, spec in _in_buckets(come):
            if not (specs := filed[bucket]):
                self._sizes[bucket[0]] += 1
            specs.append(spec)
        self._read.clear()
        self._found.clear()
        self.any = bool(filed)

    def within(self, box: Box, level: str | None, curtains_too: bool = False) -> tuple[list[Wall], int]:
        """The walls that may touch the box, and how many were looked at."""
        if (found := self._found.get((box, level, curtains_too))) is None:
            if len(self._found) >= MOST_REMEMBERED:
                self._found.clear()
            found = self._found[box, level, curtains_too] = self._search(box, level, curtains_too)
        return found[0].copy(), found[1]

    def _search(self, box: Box, level: str | None, curtains_too: bool) -> tuple[list[Wall], int]:
        left, top, right, bottom = box
        found, looked = [], 0
        for size in self._sizes:
            rows = range(int(top // size) - 1, int(bottom // size) + 1)
            for column in range(int(left // size) - 1, int(right // size) + 1):
                for row in rows:
                    if (bucket := (size, column, row)) not in self._specs:
                        continue
                    if bucket not in self._read:
                        self._read[bucket] = list(map(_filed, self._specs[bucket]))
                    looked += len(self._read[bucket])
                    for (x1, y1, x2, y2), wall in self._read[bucket]:
                        overlaps = x1 <= right and x2 >= left and y1 <= bottom and y2 >= top
                        counts = overlaps and (curtains_too or not wall.curtain)
                        if counts and (wall.levels is None or level in wall.levels):
                            found.append(wall)
        return found, looked


def _side(start: Position, end: Position, point: Position) -> int:
    """1 to the right of the line as seen on the map, -1 to its left, 0 on it."""
    run, rise = end[0] - start[0], end[1] - start[1]
    cross = run * (point[1] - start[1]) - rise * (point[0] - start[0])
    if cross * cross <= HAIR * HAIR * (run * run + rise * rise):
        return 0
    return 1 if cross > 0 else -1


def _stops(wall: Wall, side: int) -> bool:
    return wall.one_way is None or side != (-1 if wall.one_way == "right" else 1)


def _lean(wall: Wall) -> int:
    """G9: the side on which a point on the wall's line counts. It is the left on the map, or else the upper."""
    run, rise = wall.end[0] - wall.start[0], wall.end[1] - wall.start[1]
    return 1 if (rise if abs(rise) > HAIR else -run) > 0 else -1


def clear_lines(start: Position, end: Position, walls: Iterable[Wall], terrain_walls: int = 0) -> int:
    """Of the line moved a hair to its left and a hair to its right, how many cross no wall (G4).

    Each may cross so many terrain walls.
    """
    left = right = terrain_walls
    (west, east), (north, south) = sorted((start[0], end[0])), sorted((start[1], end[1]))
    west, east, north, south = west - NEAR, east + NEAR, north - NEAR, south + NEAR
    for wall in walls:
        (x1, y1), (x2, y2) = wall[:2]
        if (x1 < west and x2 < west) or (x1 > east and x2 > east):
            continue
        if (y1 < north and y2 < north) or (y1 > south and y2 > south):
            continue
        side = _side(wall.start, wall.end, start) or _lean(wall)
        if side == (_side(wall.start, wall.end, end) or _lean(wall)) or not _stops(wall, side):
            continue
        a, b = _side(start, end, wall.start), _side(start, end, wall.end)
        if a == b:
            continue
        cost = 1 if wall.terrain else terrain_walls + 1
        left -= cost * (min(a, b) < 0)
        right -= cost * (max(a, b) > 0)
        if left < 0 and right < 0:
            return 0
    return (left >= 0) + (right >= 0)


def crossing(start: Position, end: Position, wall: Wall) -> float:
    """How far along the line, from 0 to 1, it meets the wall's."""
    run, rise = wall.end[0] - wall.start[0], wall.end[1] - wall.start[1]
    before, after = (run * (y - wall.start[1]) - rise * (x - wall.start[0]) for x, y in (start, end))
    return min(1, max(0, before / (before - after))) if before != after else 0.5


def ends_on_wall(start: Position, end: Position, walls: Iterable[Wall]) -> bool:
    for wall in walls:
        (x1, y1), (x2, y2) = wall.start, wall.end
        if (
            min(x1, x2) - HAIR <= end[0] <= max(x1, x2) + HAIR
            and min(y1, y2) - HAIR <= end[1] <= max(y1, y2) + HAIR
            and _side(wall.start, wall.end, end) == 0
            and _stops(wall, _side(wall.start, wall.end, start))
        ):
            return True
    return False
