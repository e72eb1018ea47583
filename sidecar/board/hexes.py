"""The hex grid, in axial coordinates. Walls use them too: a skewed frame changes no crossing."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache

from sidecar.board.grid import Grid, cells_across
from sidecar.board.space import Position, Shape, Space

STEPS = ((0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1))
CORNERS = [(q / 3, r / 3) for q, r in ((2, -1), (1, 1), (-1, 2), (-2, 1), (-1, -1), (1, -2))]


def _distance(q: float, r: float) -> int:
    return int(max(abs(q), abs(r), abs(q + r)))


def _on_paper(cell: Position) -> Position:
    return cell[0] + cell[1] / 2, cell[1] * math.sqrt(3) / 2


def _neighbours(cells: Iterable[Position]) -> set[Position]:
    return {(q + dq, r + dr) for q, r in cells for dq, dr in STEPS}


@lru_cache(256)
def _patch(width: int) -> tuple[Position, ...]:
    """1, 3, 7, 12 hexes and so on: rings round one hex or round three."""
    cells: set[Position] = {(0, 0)} if width % 2 else {(0, 0), (1, 0), (0, 1)}
    for _ in range((width - 1) // 2):
        cells |= _neighbours(cells)
    return tuple(sorted(cells))


@lru_cache(256)
def _shape(offsets: tuple[Position, ...], width: int) -> Shape:
    qs, rs = [q for q, _ in offsets], [r for _, r in offsets]
    return Shape(offsets, width, width, width, (min(qs), min(rs), max(qs), max(rs)))


@lru_cache(256)
def _ring(offsets: tuple[Position, ...]) -> list[Position]:
    """The hexes about a space, in order round it."""
    middle = sum(q for q, _ in offsets) / len(offsets), sum(r for _, r in offsets) / len(offsets)

    def bearing(cell: Position) -> float:
        x, y = _on_paper((cell[0] - middle[0], cell[1] - middle[1]))
        return math.atan2(y, x)

    return sorted(sorted(_neighbours(offsets) - set(offsets)), key=bearing)


class Hexes(Grid):
    steps = STEPS
    centre = 0
    inset = 0.45

    def shape(self, width: float, length: float, cells: Sequence[Sequence[int]] | None) -> Shape:
        across = cells_across(max(width, length))
        return _shape(tuple(sorted({(int(q), int(r)) for q, r in cells})) if cells else _patch(across), across)

    def snap(self, at: Sequence[float], width: float, length: float) -> Position:
        exact = at[0], at[1], -at[0] - at[1]
        q, r, s = (math.floor(part + 0.5) for part in exact)
        errors = abs(q - exact[0]), abs(r - exact[1]), abs(s - exact[2])
        return [(-r - s, r), (q, -q - s), (q, r)][errors.index(max(errors))]

    def gaps(self, a: Space, b: Space) -> tuple[int, int]:
        return min(_distance(q, r) for q, r in self._spans(a, b)), 0

    def overlap(self, a: Space, b: Space) -> bool:
        self.effort.spend((len(a.shape.offsets) + len(b.shape.offsets)) // 8)
        return not set(a.cells).isdisjoint(b.cells)

    def direction(self, a: Space, b: Space) -> Position | None:
        gap = self.gaps(a, b)[0]
        shortest = [span for span in self._spans(a, b) if _distance(*span) == gap]
        q, r = int(sum(q for q, _ in shortest)), int(sum(r for _, r in shortest))
        common = math.gcd(q, r)
        return (q // common, r // common) if common else None

    def opposite(self, these: Sequence[Position], those: Sequence[Position], target: Space) -> bool:
        size = len(_ring(target.shape.offsets))
        others = self._places(those, target)
        return any(a != b and abs(size - 2 * abs(a - b)) <= 1 for a in self._places(these, target) for b in others)

    def span(self, a: Position, b: Position) -> float:
        return _distance(b[0] - a[0], b[1] - a[1])

    def between(self, a: Position, b: Position, done: int, steps: int) -> Position:
        # The nudge keeps a line that runs along hex borders to one side of them.
        share = done / steps
        q, r = self.snap(((b[0] - a[0]) * share + 1e-6, (b[1] - a[1]) * share + 2e-6), 1, 1)
        return a[0] + q, a[1] + r

    def borders(self, cell: Position) -> Iterable[tuple[Position, Position]]:
        corners = [(cell[0] + q, cell[1] + r) for q, r in CORNERS]
        return [(corners[i - 1], corners[i]) for i in range(6)]

    def inside(self, space: Space) -> bool:
        return True

    def on_paper(self, step: Position) -> Position:
        return _on_paper(step)

    def _spans(self, a: Space, b: Space) -> list[Position]:
        self.effort.spend(len(a.shape.offsets) * len(b.shape.offsets) // 2)
        dq, dr = b.x - a.x, b.y - a.y
        return [(dq + bq - aq, dr + br - ar) for aq, ar in a.shape.offsets for bq, br in b.shape.offsets]

    def _places(self, cells: Sequence[Position], target: Space) -> set[int]:
        """Where the cells stand on the target's ring. One farther off stands at the ring's nearest hexes."""
        ring, places = _ring(target.shape.offsets), set[int]()
        self.effort.spend(len(ring) * len(cells))
        for q, r in cells:
            q, r = q - target.x, r - target.y
            if (q, r) not in target.shape.offsets:
                # Squared distance on paper, which is a whole number in axial coordinates.
                away = [(q - rq) ** 2 + (q - rq) * (r - rr) + (r - rr) ** 2 for rq, rr in ring]
                least = min(away)
                places.update(place for place, distance in enumerate(away) if distance == least)
        return places
