"""Finds the free place nearest to where a creature is wanted."""

import heapq
import math
from collections.abc import Iterable, Iterator
from itertools import tee
from typing import Any

from sidecar.board.creature import extent
from sidecar.board.grid import Grid
from sidecar.board.space import ONE_CELL, Position, Space
from sidecar.board.terrain import Terrain

NO_FOOTING = frozenset({"solid", "drop", "hazard"})
MOST_LOOKED_AT = 500_000
"""Cells, in one request."""


class NoRoomError(Exception):
    pass


class Vacancies:
    """Each place that it gives is taken from then on."""

    def __init__(self, grid: Grid, terrain: Terrain, taken: Iterable[Space] = ()) -> None:
        self._grid, self._terrain = grid, terrain
        self._taken = {(space.level, cell) for space in taken for cell in grid.ground(space)}
        self._searches: dict[object, Iterator[Position]] = {}
        self._footings: dict[object, Iterator[Position]] = {}
        self._looks_left = MOST_LOOKED_AT

    def nearest(self, wanted: Position, figures: dict[str, Any]) -> Position:
        """Inside the edges, on firm ground and in nobody's space. On a full map, the place wanted."""
        grid, level = self._grid, figures.get("level")
        shape = grid.shape(*extent(figures), figures.get("cells"))
        start = self._within_edges(wanted)
        # A place that did not do for one creature will not do for the next of its shape.
        if (start, shape, level) not in self._searches:
            # Nor will any shape fit where one cell does not, so the way out of a mountain is found only once.
            footings = self._footings.get((start, level)) or (
                at for at in self._outward(start) if self._is_free(Space(*at, 0, ONE_CELL, level))
            )
            self._footings[start, level], self._searches[start, shape, level] = tee(footings)
        for at in self._searches[start, shape, level]:
            if self._is_free(space := Space(*at, 0, shape, level)):
                self._taken.update((level, cell) for cell in grid.ground(space))
                return at
        return start

    def _is_free(self, space: Space) -> bool:
        grid, level = self._grid, space.level
        cells = grid.ground(space)
        self._looks_left -= len(cells)
        if self._looks_left < 0:
            raise NoRoomError
        is_firm = NO_FOOTING.isdisjoint(self._terrain.kinds(cells, level, (0, grid.feet)))
        return is_firm and grid.inside(space) and not any((level, cell) in self._taken for cell in cells)

    def _within_edges(self, at: Position) -> Position:
        edges = (self._grid.spec.get(edge) for edge in ("width", "height"))
        x, y = (
            part if edge is None else max(0, min(part, int(edge) - 1)) for part, edge in zip(at, edges, strict=True)
        )
        return self._grid.snap((x, y), 1, 1)

    def _outward(self, start: Position) -> Iterator[Position]:
        grid, seen, ahead = self._grid, {(0.0, 0.0)}, [(0.0, 0.0, 0.0)]
        while ahead:
            _, y, x = heapq.heappop(ahead)
            yield grid.snap((start[0] + x, start[1] + y), 1, 1)
            for by in ((x + dx, y + dy) for dx, dy in grid.steps):
                if by not in seen and grid.inside(Space(start[0] + by[0], start[1] + by[1], 0, ONE_CELL, None)):
                    seen.add(by)
                    heapq.heappush(ahead, (round(math.hypot(*grid.on_paper(by)), 6), by[1], by[0]))
