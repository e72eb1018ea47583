"""What a creature would step into (G5)."""

from collections.abc import Collection
from typing import Literal

from sidecar.board.board import Board
from sidecar.board.creature import Creature
from sidecar.board.space import Position, Space, height_gap, tidy
from sidecar.board.walls import clear_lines, ends_on_wall

Consequence = Literal["blocked", "drop", "difficult", "hazard", "open"]
CONSEQUENCES: tuple[Consequence, ...] = ("blocked", "drop", "difficult", "hazard", "open")
"""Worst first: a step has the first that applies."""

OPEN: frozenset[str] = frozenset()
BLOCKED = frozenset({"blocked"})


def consequence(ground: Collection[str]) -> Consequence:
    if ground:
        for kind in CONSEQUENCES:
            if kind in ground:
                return kind
    return "open"


def collide(board: Board, a: Space, b: Space) -> bool:
    return board.grid.overlap(a, b) and not height_gap(a, b)


def after_step(creature: Creature, step: Position) -> list[float]:
    """The token's position, which for a rider is not its space's."""
    x, y = creature.at or (0, 0)
    x, y = x + step[0], y + step[1]
    return [x, y] if type(x) is type(y) is int else [tidy(x), tidy(y)]


class Surroundings:
    """One creature's steps. `past` is somebody who is about to move too, and so does not block."""

    def __init__(self, board: Board, creature: Creature, past: Creature | None = None) -> None:
        self.board, self.body, self.space = board, creature.body, creature.space
        moving = (self.body, past and past.body)
        self._others = [other.space for other in board.around(self.space, 1) if other.body not in moving]
        self._walls = board.walls_in(self.space.box(1), self.space.level)

    def ground(self, step: Position) -> frozenset[str]:
        """`blocked`, or the kinds of terrain newly entered that trouble this creature."""
        board, there = self.board, self.space.shifted(step)
        board.effort.spend(len(self._others) + len(there.shape.offsets) * (1 + len(self._walls)))
        if not board.grid.inside(there) or (self._walls and self._walled(step)):
            return BLOCKED
        for other in self._others:
            if collide(board, there, other):
                return BLOCKED
        if not board.terrain.any:
            return OPEN
        kinds = board.terrain.kinds(board.grid.ground(there) - board.grid.ground(self.space), there.level)
        if "solid" in kinds:
            return BLOCKED
        if "flying" in self.body.conditions:
            kinds -= {"difficult", "drop"}
        if "ignores_difficult" in self.body.traits:
            kinds.discard("difficult")
        return frozenset(kinds)

    def _walled(self, step: Position) -> bool:
        centre, offsets = self.board.grid.centre, self.space.shape.offsets
        x, y = self.space.x + centre, self.space.y + centre
        for dx, dy in offsets:
            start, end = (x + dx, y + dy), (x + dx + step[0], y + dy + step[1])
            if clear_lines(start, end, self._walls) < 2 or ends_on_wall(start, end, self._walls):
                return True
        return len(offsets) > 1 and self._straddles(x + step[0], y + step[1], step)

    def _straddles(self, x: float, y: float, step: Position) -> bool:
        """A wide creature can slide onto a wall that runs between its rows, which no cell's line crosses."""
        grid, offsets = self.board.grid, set(self.space.shape.offsets)
        for dx, dy in offsets:
            if (dx + step[0], dy + step[1]) in offsets:
                continue
            for sx, sy in grid.steps:
                if (dx + sx, dy + sy) in offsets and not clear_lines(
                    (x + dx, y + dy), (x + dx + sx, y + dy + sy), self._walls
                ):
                    return True
        return False
