"""The square grid."""

import math
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

from sidecar.board.effort import Effort
from sidecar.board.grid import EPSILON, Grid, cells_across, nearest
from sidecar.board.space import Position, Shape, Space


@cache
def _rectangle(width: int, length: int) -> Shape:
    offsets = tuple((x, y) for y in range(length) for x in range(width))
    return Shape(offsets, width, length, max(width, length), (0, 0, width - 1, length - 1))


def _crosses(a: Position, b: Position, across: int, along: int) -> bool:
    """Whether the line between two cells' centres touches both x borders of a space whose corner is the origin."""
    if b[0] < a[0]:
        a, b = b, a
    if a[0] >= 0 or b[0] < across:
        return False
    # Doubled and multiplied out, so that a line through a corner is judged exactly.
    run, rise = b[0] - a[0], b[1] - a[1]
    near = (2 * a[1] + 1) * run - (2 * a[0] + 1) * rise
    far = near + 2 * across * rise
    return 0 <= near <= 2 * along * run and 0 <= far <= 2 * along * run


class Squares(Grid):
    steps = ((-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1))
    centre = 0.5
    inset = 0.98

    def __init__(self, spec: dict[str, Any], effort: Effort) -> None:
        super().__init__(spec, effort)
        self._width, self._height = spec.get("width"), spec.get("height")

    def shape(self, width: float, length: float, cells: Sequence[Sequence[int]] | None) -> Shape:
        return _rectangle(cells_across(width), cells_across(length))

    def snap(self, at: Sequence[float], width: float, length: float) -> Position:
        if type(at[0]) is type(at[1]) is type(width) is type(length) is int:
            return at[0], at[1]
        return (
            math.ceil(at[0] + (width - cells_across(width)) / 2 - 0.5 - EPSILON),
            math.ceil(at[1] + (length - cells_across(length)) / 2 - 0.5 - EPSILON),
        )

    def gaps(self, a: Space, b: Space) -> tuple[int, int]:
        # The hottest lines in the package, hence no max().
        dx, dy = int(b.x - a.x), int(b.y - a.y)
        across = dx - a.shape.width + 1 if dx >= 0 else 1 - dx - b.shape.width
        down = dy - a.shape.length + 1 if dy >= 0 else 1 - dy - b.shape.length
        return across if across > 0 else 0, down if down > 0 else 0

    def overlap(self, a: Space, b: Space) -> bool:
        return (
            EPSILON - b.shape.width < b.x - a.x < a.shape.width - EPSILON
            and EPSILON - b.shape.length < b.y - a.y < a.shape.length - EPSILON
        )

    def direction(self, a: Space, b: Space) -> Position | None:
        across, down = self.gaps(a, b)
        if not across and not down:
            return None
        return (across and (1 if b.x > a.x else -1), down and (1 if b.y > a.y else -1))

    def opposite(self, these: Sequence[Position], those: Sequence[Position], target: Space) -> bool:
        width, length = target.shape.width, target.shape.length
        others = self._around(those, target)
        for a in self._around(these, target):
            for b in others:
                if _crosses(a, b, width, length) or _crosses(a[::-1], b[::-1], length, width):
                    return True
        return False

    def span(self, a: Position, b: Position) -> float:
        across, down = abs(b[0] - a[0]), abs(b[1] - a[1])
        return across if across >= down else down

    def between(self, a: Position, b: Position, done: int, steps: int) -> Position:
        return a[0] + nearest((b[0] - a[0]) * done / steps), a[1] + nearest((b[1] - a[1]) * done / steps)

    def is_diagonal(self, step: Position) -> bool:
        return abs(step[0]) == abs(step[1]) == 1

    def borders(self, cell: Position) -> Iterable[tuple[Position, Position]]:
        x, y = cell
        corners = [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)]
        return [(corners[i - 1], corners[i]) for i in range(4)]

    def inside(self, space: Space) -> bool:
        return (self._width is None or -EPSILON < space.x < self._width - space.shape.width + EPSILON) and (
            self._height is None or -EPSILON < space.y < self._height - space.shape.length + EPSILON
        )

    def _around(self, cells: Sequence[Position], target: Space) -> list[Position]:
        """The cells, counted from the target's corner."""
        return [(x - target.x, y - target.y) for x, y in cells]
