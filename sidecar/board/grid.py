"""The one interface that every kind of map is behind."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any, ClassVar

from sidecar.board.effort import Effort
from sidecar.board.space import Position, Shape, Space

FEET_IN_A_METRE = 10 / 3  # As the rulebooks convert: 1.5 m is 5 ft.
EPSILON = 1e-6


def cell_feet(spec: dict[str, Any]) -> float:
    if "distance" not in spec:
        return 5
    return round(float(spec["distance"]) * (FEET_IN_A_METRE if spec.get("units") == "m" else 1), 9)


class Grid(ABC):
    steps: ClassVar[tuple[Position, ...]]
    """To each neighbouring position, by lowest y and then lowest x: the order in which ties are settled."""
    centre: ClassVar[float]
    """What to add to a cell's coordinates to get its centre, in wall coordinates."""
    inset: ClassVar[float]
    """For cover, how far from its centre a cell's corners count, so that a wall which only flanks it gives none."""

    def __init__(self, spec: dict[str, Any], effort: Effort) -> None:
        self.spec, self.effort = spec, effort
        self.feet = cell_feet(spec)
        self._turns: dict[Position, dict[Position, int]] = {}
        self.reach_band = lru_cache(64)(self._reach_band)

    @abstractmethod
    def shape(self, width: float, length: float, cells: Sequence[Sequence[int]] | None) -> Shape: ...

    @abstractmethod
    def snap(self, at: Sequence[float], width: float, length: float) -> Position:
        """Where a token of this size, reported there, counts as standing."""

    @abstractmethod
    def gaps(self, a: Space, b: Space) -> tuple[int, int]:
        """Cells between nearest cells along each axis of the map: 0 where they overlap, 1 where they touch."""

    @abstractmethod
    def overlap(self, a: Space, b: Space) -> bool: ...

    @abstractmethod
    def direction(self, a: Space, b: Space) -> Position | None: ...

    @abstractmethod
    def opposite(self, these: Sequence[Position], those: Sequence[Position], target: Space) -> bool:
        """Whether one of these cells and one of those have the target between them."""

    @abstractmethod
    def span(self, a: Position, b: Position) -> float:
        """How many steps lead from a to b."""

    @abstractmethod
    def between(self, a: Position, b: Position, done: int, steps: int) -> Position:
        """The position nearest to the straight line, so many steps along it."""

    @abstractmethod
    def borders(self, cell: Position) -> Iterable[tuple[Position, Position]]: ...

    @abstractmethod
    def inside(self, space: Space) -> bool: ...

    def ground(self, space: Space) -> set[Position]:
        """The terrain cells under it."""
        return set(space.cells)

    def cells_under(self, position: Position) -> Iterable[Position]:
        """The terrain cells under one cell of a creature."""
        return (position,)

    def is_diagonal(self, step: Position) -> bool:
        return False

    def on_paper(self, step: Position) -> Position:
        """The step in coordinates whose angles are true."""
        return step

    def turns(self, direction: Position) -> dict[Position, int]:
        """How many degrees each step turns away from the direction."""
        if direction not in self._turns:
            heading = self._heading(direction)
            self._turns[direction] = {
                step: round(abs((self._heading(step) - heading + 180) % 360 - 180)) for step in self.steps
            }
        return self._turns[direction]

    def rear(self, direction: Position) -> list[Position]:
        return [step for step, turn in self.turns(direction).items() if turn < 90]

    def ahead(self, direction: Position) -> list[Position]:
        """The straightest step, or both where the direction falls exactly between two."""
        turns = self.turns(direction)
        least = min(turns.values())
        return [step for step, turn in turns.items() if turn == least]

    def whole_cells(self, feet: float) -> int:
        return math.floor(feet / self.feet + EPSILON)

    def reach_cells(self, feet: float) -> int:
        """However large the cells, a 5 ft reach gets to the next one."""
        return max(self.whole_cells(feet), feet >= 5)

    def _reach_band(self, reach: float, min_reach: float) -> range:
        """The distances in cells at which a weapon strikes. Rounding never leaves a polearm with none."""
        most = self.reach_cells(reach)
        least = int(min_reach > 0) if min_reach <= 5 else math.ceil(min_reach / self.feet - EPSILON)
        return range(min(least, most) if min_reach <= reach else max(least, most + 1), most + 1)

    def shortfall(self, a: Space, b: Space) -> float:
        """How many cells nearer they are than their whole gaps say."""
        return 0

    def _heading(self, step: Position) -> float:
        x, y = self.on_paper(step)
        return math.degrees(math.atan2(y, x))


def nearest(number: float) -> int:
    """Rounds halves toward zero, which a mirrored board does alike."""
    return int(math.copysign(math.ceil(abs(number) - 0.5 - EPSILON), number))


def cells_across(width: float) -> int:
    return int(width + 0.5) or 1
