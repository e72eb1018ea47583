"""What a creature would step into (G5)."""

from collections.abc import Collection, Sequence
from copy import copy
from typing import Literal, NamedTuple

from sidecar.board.board import Board
from sidecar.board.creature import Creature
from sidecar.board.space import Position, Space, height_gap, tidy
from sidecar.board.squeeze import own_part
from sidecar.board.walls import clear_lines, ends_on_wall

Consequence = Literal["blocked", "drop", "difficult", "hazard", "open"]
CONSEQUENCES: tuple[Consequence, ...] = ("blocked", "drop", "difficult", "hazard", "open")
"""Worst first: a step has the first that applies."""

OPEN: frozenset[str] = frozenset()
BLOCKED, HAZARD = frozenset({"blocked"}), frozenset({"hazard"})


def consequence(ground: Collection[str]) -> Consequence:
    if ground:
        for kind in CONSEQUENCES:
            if kind in ground:
                return kind
    return "open"


def troubles(body: Creature, kinds: set[str]) -> frozenset[str]:
    """Those kinds of terrain, less what it passes over."""
    passed = {kind for feature in body.features for kind in body.rulings.passes_over.get(feature, OPEN)}
    if body.is_flying:
        passed |= {"difficult", "drop"}
    if "nonmagical" in passed and "magical" not in kinds:
        passed.add("difficult")
    return frozenset(kinds - passed - {"magical"})


def collide(board: Board, a: Space, b: Space) -> bool:
    return board.grid.overlap(a, b) and not height_gap(a, b)


def shifted(at: Sequence[float], step: Position) -> list[float]:
    """A token's position after a step, which for a rider is not its space's."""
    x, y = at[0] + step[0], at[1] + step[1]
    return [x, y] if type(x) is type(y) is int else [tidy(x), tidy(y)]


class Step(NamedTuple):
    """One step that a creature could be made to take."""

    creature: Creature
    by: Position
    to: list[float]
    space: Space
    """What it would fill."""
    ground: frozenset[str]
    """`blocked`, or the kinds of terrain newly entered that trouble it."""

    @property
    def consequence(self) -> Consequence:
        return consequence(self.ground) if self.ground else "open"

    @property
    def blocked(self) -> bool:
        return "blocked" in self.ground

    @property
    def topples(self) -> bool:
        """Whether it meets a block, a drop or difficult ground."""
        return bool(self.ground) and not self.ground <= HAZARD

    def held(self) -> "Step":
        """The same step, for a creature that cannot take it."""
        return self._replace(ground=BLOCKED)

    def is_like(self, other: "Step") -> bool:
        """Whether it leads to the same place, with the same consequence."""
        return self.to == other.to and self.consequence == other.consequence


class Surroundings:
    """One creature's steps. `past` is somebody who is about to move too, and so does not block."""

    def __init__(self, board: Board, creature: Creature, past: Creature | None = None, after: Step | None = None):
        self.board, self.creature, self.body = board, creature, creature.body
        self.space = after.space if after else creature.space
        self._at: Sequence[float] = after.to if after else creature.at or (0, 0)
        moving = (self.body, past and past.body)
        self._others = [other for other in board.around(self.space, 1) if other.body not in moving]
        self._walls, self._own = board.walls_in(self.space.box(1), self.space.level), self.space
        self._span = self.body.elevation, self.body.elevation + self.space.shape.tall * board.grid.feet
        self._has_edges = "width" in board.grid.spec or "height" in board.grid.spec
        if self._walls:
            self._walls = [wall for wall in self._walls if wall.meets(*self._span)]
            self._own = own_part(board, self.space, self._span, low_walls_too=True)

    def with_nobody_about(self) -> "Surroundings":
        alone = copy(self)
        alone._others = []
        return alone

    def step(self, by: Position) -> Step:
        return self.steps((by,))[0]

    def steps(self, ways: Collection[Position]) -> list[Step]:
        (x, y, z, shape, level), found, creature, at = self.space, [], self.creature, self._at
        self.board.effort.spend(len(ways) * (len(self._others) + len(shape.offsets) * (1 + len(self._walls))))
        for by in ways:
            there = Space(x + by[0], y + by[1], z, shape, level)
            found.append(Step(creature, by, shifted(at, by), there, self._ground(by, there)))
        return found

    def _ground(self, step: Position, there: Space) -> frozenset[str]:
        board, overlap = self.board, self.board.grid.overlap
        if (self._has_edges and not board.grid.inside(there)) or (self._walls and self._walled(step)):
            return BLOCKED
        for other in self._others:
            if (
                overlap(there, other.space)
                and not height_gap(there, other.space)
                and board.rulings.blocks(other.body, self.body)
            ):
                return BLOCKED
        if not board.terrain.any:
            return OPEN
        entered = board.grid.ground(self._own.shifted(step)) - board.grid.ground(self._own)
        kinds = board.terrain.kinds(entered, there.level, self._span)
        if "solid" in kinds:
            return BLOCKED
        return troubles(self.body, kinds) if kinds else OPEN

    def _walled(self, step: Position) -> bool:
        centre, offsets = self.board.grid.centre, self._own.shape.offsets
        x, y = self.space.x + centre, self.space.y + centre
        jambs = 0
        for dx, dy in offsets:
            start, end = (x + dx, y + dy), (x + dx + step[0], y + dy + step[1])
            clear = clear_lines(start, end, self._walls)
            jambs += clear == 1
            if not clear or ends_on_wall(start, end, self._walls):
                return True
            if clear == 1 and (jambs > 1 or not self._has_room_beside(start, step)):
                return True
        return len(offsets) > 1 and self._straddles(x + step[0], y + step[1], step)

    def _has_room_beside(self, start: Position, step: Position) -> bool:
        """G4: a doorway that is centred on a grid line has a jamb in the middle of each of its two cells."""
        if self.board.grid.spec["kind"] != "square" or (step[0] and step[1]):
            return False

        def is_clear(aside: float) -> bool:
            x, y = start[0] + aside * step[1], start[1] + aside * step[0]
            return clear_lines((x, y), (x + step[0], y + step[1]), self._walls) == 2

        return any(all(is_clear(side * part) for part in (0.25, 0.5, 0.75, 0.98)) for side in (1, -1))

    def _straddles(self, x: float, y: float, step: Position) -> bool:
        """A wide creature can slide onto a wall that runs between its rows, which no cell's line crosses."""
        grid, offsets = self.board.grid, set(self._own.shape.offsets)
        for dx, dy in offsets:
            if (dx + step[0], dy + step[1]) in offsets:
                continue
            for sx, sy in grid.steps:
                if (dx + sx, dy + sy) in offsets and not clear_lines(
                    (x + dx, y + dy), (x + dx + sx, y + dy + sy), self._walls
                ):
                    return True
        return False
