"""What is known of the map itself. No fight changes that, so it is kept from one to the next."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from sidecar.board.board import Board
from sidecar.board.creature import Creature
from sidecar.board.space import Position, Shape, Space, tidy
from sidecar.board.squeeze import own_part
from sidecar.board.steps import OPEN, Step, Surroundings, troubles
from sidecar.engine.history.ledger import Ledger

MOST_CHARTED = 50_000
MARGIN = 8
"""How many cells beyond everything on it a map with no edges is searched."""
NO_WAY = ("blocked", "drop")
KINDS = {"difficult", "drop", "hazard"}


class Way(NamedTuple):
    space: Space
    ground: frozenset[str]
    diagonal: bool
    cells: tuple[Position, ...]


class Sheet(NamedTuple):
    """For bodies of one size, height and footing, by place."""

    ways: dict[Position, list[Way]]
    enclosures: dict[Position, set[Position]]
    """Places that no walk from there can leave."""


class Chart:
    def __init__(self, fight: Ledger) -> None:
        self.board: Board = fight.board
        self._sheets: dict[tuple[object, ...], Sheet] = {}
        self._across = lru_cache(1024)(self._find_across)
        settings = fight.slots["setting"]
        points = [one.space[:2] for one in fight.board.creatures.values() if one.at]
        points += [wall[end] for wall in settings.get("walls", ()) for end in ("from", "to")]
        points += [cell for patch in settings.get("terrain", ()) for cell in patch["cells"]]
        xs, ys = ([point[axis] for point in points] or [0] for axis in (0, 1))
        self._box = min(xs) - MARGIN, min(ys) - MARGIN, max(xs) + MARGIN, max(ys) + MARGIN

    def sheet_for(self, body: Creature, squeezes: bool) -> Sheet:
        footing = troubles(body, KINDS), troubles(body, KINDS | {"magical"})
        key = body.space[2:], body.elevation, footing, squeezes, self.board.terrain.sprung
        if sum(len(sheet.ways) for sheet in self._sheets.values()) > MOST_CHARTED:
            self._sheets.clear()
        return self._sheets.setdefault(key, Sheet({}, {}))

    def steps(self, body: Creature, space: Space, ways: Sequence[Position]) -> list[Step]:
        self.board.effort.renew()
        around = Surroundings(self.board, body, after=Step(body, (0, 0), [space.x, space.y], space, OPEN))
        return around.with_nobody_about().steps(ways)

    def ways_from(self, body: Creature, space: Space, squeezes: bool) -> list[Way]:
        """The steps that are neither blocked nor over a drop. Past the margin, they must lead back.

        One that `squeezes` goes where a body one cell narrower could, as over difficult ground.
        """
        grid = self.board.grid
        steps = self.steps(body, space, grid.steps)
        if squeezes:
            slim = space._replace(shape=grid.shape(space.shape.width - 1, space.shape.length - 1, None))
            pairs = zip(steps, self.steps(body, slim, grid.steps), strict=True)
            steps = [one._replace(ground=one.ground | {"difficult"}) if whole.blocked else one for whole, one in pairs]
        return [
            Way(there, step.ground, grid.is_diagonal(step.by), tuple(grid.ground(there)))
            for step in steps
            for there in [Space(step.to[0], step.to[1], *space[2:])]
            if step.ground.isdisjoint(NO_WAY) and self._beyond(there) <= self._beyond(space)
        ]

    def fits(self, body: Creature, space: Space) -> bool:
        """Whether all of it has ground there, with no wall running through it."""
        board, span = self.board, self.board.span(space)
        under = troubles(body, board.terrain.kinds(board.grid.ground(space), space.level, span))
        is_whole = own_part(board, space, span, low_walls_too=True) is space
        return is_whole and board.grid.inside(space) and under.isdisjoint(("solid", "drop"))

    def _beyond(self, space: Space) -> float:
        left, top, right, bottom = self._box
        return max(0, left - space.x, space.x - right, top - space.y, space.y - bottom)

    def across(self, mine: Space, enemy: Space, friend: Space) -> list[Space]:
        """The places beside the enemy that are opposite the friend."""
        found = self._across(mine.shape, enemy.shape, friend.shape, tidy(friend.x - enemy.x), tidy(friend.y - enemy.y))
        return [Space(tidy(enemy.x + dx), tidy(enemy.y + dy), *mine[2:]) for dx, dy in found]

    def _find_across(self, mine: Shape, enemy: Shape, friend: Shape, x: float, y: float) -> list[Position]:
        """Counted from the enemy's own place."""
        grid, target, cells = self.board.grid, Space(0, 0, 0, enemy, None), Space(x, y, 0, friend, None).cells
        with self.board.effort.apart():
            places = places_near(Space(0, 0, 0, mine, None), target, 1)
            beside = (one for one in places if max(grid.gaps(one, target)) == 1 and not grid.overlap(one, target))
            return [one[:2] for one in beside if grid.opposite(one.cells, cells, target)]


def places_near(mine: Space, other: Space, cells: int) -> list[Space]:
    """At least all within so many cells of the other, that are whole steps from its own."""
    (left, top, right, bottom), own = other.box(cells + 1), mine.box(0)
    return [
        Space(tidy(mine.x + dx), tidy(mine.y + dy), *mine[2:])
        for dy in range(math.ceil(top - own[3]), math.floor(bottom - own[1]) + 1)
        for dx in range(math.ceil(left - own[2]), math.floor(right - own[0]) + 1)
    ]
