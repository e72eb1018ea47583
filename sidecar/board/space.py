"""Where something stands, and what it fills."""

from typing import NamedTuple

Position = tuple[float, float]
"""In cells. Whole numbers on every grid but the gridless one."""

Box = tuple[float, float, float, float]
"""Lowest x and y, then highest x and y."""


class Shape(NamedTuple):
    offsets: tuple[Position, ...]
    width: int
    length: int
    tall: int
    box: Box


ONE_CELL = Shape(((0, 0),), 1, 1, 1, (0, 0, 0, 0))


class Space(NamedTuple):
    x: float
    y: float
    z: int
    shape: Shape
    level: str | None

    @property
    def cells(self) -> list[Position]:
        x, y, _, shape, _ = self
        return [(x + dx, y + dy) for dx, dy in shape.offsets]

    def shifted(self, step: Position) -> "Space":
        return Space(self.x + step[0], self.y + step[1], self.z, self.shape, self.level)

    def only(self, cell: Position) -> "Space":
        """One column of this space."""
        return Space(cell[0], cell[1], self.z, ONE_CELL._replace(tall=self.shape.tall), self.level)

    def box(self, margin: float) -> Box:
        x, y, _, shape, _ = self
        left, top, right, bottom = shape.box
        return x + left - margin, y + top - margin, x + right + margin, y + bottom + margin


def around_both(one: Box, two: Box) -> Box:
    return min(one[0], two[0]), min(one[1], two[1]), max(one[2], two[2]), max(one[3], two[3])


def height_gap(a: Space, b: Space) -> int:
    """0 where they overlap in height, 1 where they touch."""
    return max(0, b.z - a.z - a.shape.tall + 1, a.z - b.z - b.shape.tall + 1)


def tidy(number: float) -> float:
    """Drops float noise, so that positions compare equal and whole ones print as whole."""
    if type(number) is int:
        return number
    rounded = round(number, 3)
    return int(rounded) if rounded == int(rounded) else rounded
