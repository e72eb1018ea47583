"""A map with no grid: square spaces that may stand anywhere."""

import math
from collections.abc import Iterable, Sequence
from itertools import product
from typing import Any

from sidecar.board.effort import Effort
from sidecar.board.grid import EPSILON, nearest
from sidecar.board.space import Position, Space, tidy
from sidecar.board.squares import Squares

TOLERANCE_FEET = 1


def _holders(coordinate: float) -> set[int]:
    """The cell that holds most of a cell-sized tile, or both that hold half."""
    return {math.floor(coordinate + 0.5 + EPSILON), math.ceil(coordinate - 0.5 - EPSILON)}


def _lined_up(offset: float, across: int) -> int:
    """The nearest whole offset from a space; a half goes toward its middle."""
    return nearest(offset) if offset > (across - 1) / 2 else across - 1 + nearest(offset - across + 1)


class Gridless(Squares):
    def __init__(self, spec: dict[str, Any], effort: Effort) -> None:
        super().__init__(spec, effort)
        self._slack: float = spec.get("tolerance", TOLERANCE_FEET) / self.feet

    def snap(self, at: Sequence[float], width: float, length: float) -> Position:
        return tidy(at[0]), tidy(at[1])

    def gaps(self, a: Space, b: Space) -> tuple[int, int]:
        across, down = self._apart(a, b)
        return self._gap(across), self._gap(down)

    def shortfall(self, a: Space, b: Space) -> float:
        return max(self.gaps(a, b)) - 1 - max(0, *self._apart(a, b))

    def between(self, a: Position, b: Position, done: int, steps: int) -> Position:
        # Whole 5 ft steps and then the rest, so that a walk between whole cells has no odd strides.
        share = min(1, done / max(self.span(a, b), steps - 1 + EPSILON))
        return tidy(a[0] + (b[0] - a[0]) * share), tidy(a[1] + (b[1] - a[1]) * share)

    def ground(self, space: Space) -> set[Position]:
        return {under for cell in space.cells for under in self.cells_under(cell)}

    def cells_under(self, position: Position) -> Iterable[Position]:
        return product(_holders(position[0]), _holders(position[1]))

    def _apart(self, a: Space, b: Space) -> tuple[float, float]:
        dx, dy = b.x - a.x, b.y - a.y
        return max(dx - a.shape.width, -dx - b.shape.width), max(dy - a.shape.length, -dy - b.shape.length)

    def _gap(self, apart: float) -> int:
        if apart < EPSILON - 0.5:
            return 0
        return 1 + max(0, math.ceil(apart - self._slack - EPSILON))

    def _around(self, cells: Sequence[Position], target: Space) -> list[Position]:
        # Nobody can place a token exactly on a diagonal, so the squares are laid out from the target.
        shape = target.shape
        return [(_lined_up(x - target.x, shape.width), _lined_up(y - target.y, shape.length)) for x, y in cells]
