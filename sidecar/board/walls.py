"""Walls, and whether a line gets past them."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

from sidecar.board.space import Box, Position

# Hex corners fall on thirds and tabletops round to pixels, so "exactly" allows this many cells.
HAIR = 2e-3
# A wall is filed in the finest buckets of which it spans few, so a long one costs no more than a short one.
BUCKET_SIZES = (4, 16, 64, 256, 1024, 4096, 16384, 65536)


class Wall(NamedTuple):
    start: Position
    end: Position
    low: bool = False
    one_way: str | None = None
    levels: frozenset[str] | None = None


class Walls:
    def __init__(self, specs: Iterable[dict[str, Any]] = ()) -> None:
        self._buckets: dict[int, defaultdict[tuple[int, int], list[tuple[Box, Wall]]]] = {}
        for spec in specs:
            (x1, y1), (x2, y2) = spec["from"], spec["to"]
            levels = frozenset(spec["levels"]) if spec.get("levels") else None
            wall = Wall((x1, y1), (x2, y2), spec.get("low", False), spec.get("one_way"), levels)
            left, right = (x1, x2) if x1 < x2 else (x2, x1)
            top, bottom = (y1, y2) if y1 < y2 else (y2, y1)
            extent = max(right - left, bottom - top)
            size = BUCKET_SIZES[0] if extent <= BUCKET_SIZES[0] else next(s for s in BUCKET_SIZES if extent <= s)
            if size not in self._buckets:
                self._buckets[size] = defaultdict(list)
            self._buckets[size][int(left // size), int(top // size)].append(((left, top, right, bottom), wall))

    def __bool__(self) -> bool:
        return bool(self._buckets)

    def within(self, box: Box, level: str | None) -> tuple[list[Wall], int]:
        """The walls that may touch the box, and how many were looked at."""
        left, top, right, bottom = box
        found, looked = [], 0
        for size, buckets in self._buckets.items():
            for column in range(int(left // size) - 1, int(right // size) + 1):
                for row in range(int(top // size) - 1, int(bottom // size) + 1):
                    bucket = buckets.get((column, row), ())
                    looked += len(bucket)
                    for (x1, y1, x2, y2), wall in bucket:
                        on_level = wall.levels is None or level in wall.levels
                        if on_level and x1 <= right and x2 >= left and y1 <= bottom and y2 >= top:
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


def clear_lines(start: Position, end: Position, walls: Iterable[Wall]) -> int:
    """Of the line moved a hair to its left and a hair to its right, how many cross no wall (G4)."""
    left = right = True
    for wall in walls:
        side = _side(wall.start, wall.end, start)
        if side * _side(wall.start, wall.end, end) >= 0 or not _stops(wall, side):
            continue
        a, b = _side(start, end, wall.start), _side(start, end, wall.end)
        if a == b:
            continue
        left = left and min(a, b) >= 0
        right = right and max(a, b) <= 0
        if not left and not right:
            return 0
    return left + right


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
