"""Finds a creature's way round walls, drops and enemies. The map says what a step meets, and the rules its cost."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache
from heapq import heappop, heappush
from random import Random
from typing import NamedTuple

from sidecar.board.creature import Creature
from sidecar.board.space import Position, Shape, Space, height_gap, tidy
from sidecar.board.steps import OPEN, Step, Surroundings, collide, shifted, troubles
from sidecar.engine.actions.strides import Stride
from sidecar.engine.play.fight import FightState

MOST_LOOKED_AT = 10_000
"""Places, in one search."""
MOST_CHARTED = 50_000
MARGIN = 8
"""How many cells beyond everything on it a map with no edges is searched."""
HAZARD_IS_WORTH = 60
"""Feet of walking round."""
KINDS = {"difficult", "drop", "hazard"}


class Way(NamedTuple):
    space: Space
    ground: frozenset[str]
    diagonal: bool
    cells: tuple[Position, ...]


class Leg(NamedTuple):
    space: Space
    feet: float
    """From the start of the walk."""
    is_free: bool
    """Whether it may stop there."""


Distance = Callable[[Space], tuple[float, float]]
"""At least how many steps are left from a place, and a finer measure for telling equals apart."""


class Chart:
    """The steps that lead on from each place. No fight changes them, so they are kept from one to the next."""

    def __init__(self, fight: FightState) -> None:
        self._fight, self._board = fight, fight.board
        self._ways: dict[tuple[object, ...], dict[Position, list[Way]]] = {}
        self._across = lru_cache(1024)(self._find_across)
        settings = fight.slots["setting"]
        points = [one.space[:2] for one in fight.board.creatures.values() if one.at]
        points += [wall[end] for wall in settings.get("walls", ()) for end in ("from", "to")]
        points += [cell for patch in settings.get("terrain", ()) for cell in patch["cells"]]
        xs, ys = ([point[axis] for point in points] or [0] for axis in (0, 1))
        self._box = min(xs) - MARGIN, min(ys) - MARGIN, max(xs) + MARGIN, max(ys) + MARGIN

    def _charted(self, body: Creature) -> dict[Position, list[Way]]:
        kind = body.space[2:], body.elevation, troubles(body, KINDS), troubles(body, KINDS | {"magical"})
        key = (*kind, self._board.terrain.sprung)
        if key not in self._ways and sum(map(len, self._ways.values())) > MOST_CHARTED:
            self._ways.clear()
        return self._ways.setdefault(key, {})

    def _ways_from(self, body: Creature, space: Space) -> list[Way]:
        self._board.effort.renew()
        grid, (left, top, right, bottom) = self._board.grid, self._box
        around = Surroundings(self._board, body, after=Step(body, (0, 0), [space.x, space.y], space, OPEN))
        is_out = not (left <= space.x <= right and top <= space.y <= bottom)
        middle = (left + right) / 2, (top + bottom) / 2
        return [
            Way(there, step.ground, grid.is_diagonal(step.by), tuple(grid.ground(there)))
            for step in around.with_nobody_about().steps(grid.steps)
            for there in [step.space._replace(x=step.to[0], y=step.to[1])]
            if step.ground.isdisjoint(("blocked", "drop"))
            and not (is_out and math.dist(step.to, middle) > math.dist(space[:2], middle))
        ]

    def _cost(self, me: Creature, way: Way, diagonals: int, among: tuple[Creature, ...]) -> float:
        fight, board = self._fight, self._board
        enemies = [one for one in among if one.is_enemy_of(me) and board.rulings.blocks(one.body, me.body)]
        stride = Stride(me, way.diagonal, diagonals, way.ground, list(among), enemies, board.grid.feet)
        for _, hook in fight.hooks["stride"]:
            hook(fight, stride)
        return math.inf if stride.in_the_way else stride.feet * (1 + stride.extra) * stride.times

    def across(self, mine: Space, enemy: Space, friend: Space) -> list[Space]:
        """The places beside the enemy that are opposite the friend, for one who moves by whole cells from its own."""
        x, y, z, shape, level = mine
        shifts = map(tidy, ((x - enemy.x) % 1, (y - enemy.y) % 1, friend.x - enemy.x, friend.y - enemy.y))
        found = self._across(shape, enemy.shape, friend.shape, *shifts)
        return [Space(tidy(enemy.x + dx), tidy(enemy.y + dy), z, shape, level) for dx, dy in found]

    def _find_across(self, mine: Shape, enemy: Shape, friend: Shape, x: float, y: float, *to: float) -> list[Position]:
        """Counted from the enemy's own place."""
        grid, target, cells = self._board.grid, Space(0, 0, 0, enemy, None), Space(to[0], to[1], 0, friend, None).cells
        far = range(-mine.tall - enemy.tall - 1, mine.tall + enemy.tall + 2)
        places = (Space(x + dx, y + dy, 0, mine, None) for dy in far for dx in far)
        with self._board.effort.apart():
            beside = (one for one in places if max(grid.gaps(one, target)) == 1 and not grid.overlap(one, target))
            return [one[:2] for one in beside if grid.opposite(one.cells, cells, target)]

    def is_free(self, me: Creature, space: Space, others: Sequence[Creature]) -> bool:
        board = self._board
        return not any(collide(board, space, one.space) and board.rulings.blocks(one.body, me.body) for one in others)

    def others(self, me: Creature) -> list[Creature]:
        """Those who could be in its way."""
        body, space = me.body, me.space
        return [
            one
            for one in self._board.creatures.values()
            if one.in_play
            and one.body is not body
            and one.space.level == space.level
            and (one.space.z == space.z or not height_gap(space, one.space))
        ]

    def route(
        self,
        me: Creature,
        luck: Random,
        distance: Distance,
        arrives: Callable[[Space], bool],
        most_feet: float = math.inf,
        may_step: Callable[[Space, Space], bool] | None = None,
    ) -> tuple[list[Leg], bool]:
        """The shortest walk to a free place where it `arrives`, and True; or else to the nearest that it can get to.

        Dice choose between equals, so that neither end of the map is favoured.
        """
        body, grid, start, others = me.body, self._board.grid, me.space, self.others(me)
        charted, cell_feet, toss = self._charted(body), grid.feet, luck.random
        standing: dict[Position, tuple[Creature, ...]] = {}
        for one in others:
            for cell in grid.ground(one.space):
                standing[cell] = (*standing.get(cell, ()), one)
        costs: dict[tuple[object, ...], float] = {}
        reached: dict[Position, tuple[float, float, int, Space, Space]] = {start[:2]: (0, 0, 0, start, start)}
        """For each place: its price, the feet walked, the diagonals among them, it, and the place before."""
        left = distance(start)
        nearest, queue, done, has_arrived = (left, start), [(0.0, left, 0.0, start)], set[Position](), False
        while queue and len(done) < MOST_LOOKED_AT:
            _, left, _, here = heappop(queue)
            if (at := here[:2]) in done:
                continue
            done.add(at)
            if left < nearest[0] or not left[0]:
                is_free = self.is_free(me, here, others)
                has_arrived = is_free and not left[0] and arrives(here)
                nearest = (left, here) if has_arrived or (is_free and left < nearest[0]) else nearest
                if has_arrived:
                    break
            price, feet, diagonals, *_ = reached[at]
            if at not in charted:
                charted[at] = self._ways_from(body, here)
            for way in charted[at]:
                there, ground, diagonal, cells = way
                if (to := there[:2]) in done:
                    continue
                among = standing.get(cells[0], ()) if len(cells) == 1 else _among(standing, cells)
                if (cost := costs.get(sort := (ground, diagonal, diagonals % 2, among))) is None:
                    cost = costs[sort] = self._cost(me, way, diagonals, among)
                so_far = price + cost + (HAZARD_IS_WORTH if "hazard" in ground else 0)
                if so_far < (reached[to][0] if to in reached else math.inf):
                    left = distance(there)
                    if so_far + left[0] * cell_feet <= most_feet and (not may_step or may_step(here, there)):
                        reached[to] = so_far, feet + cost, diagonals + diagonal, there, here
                        heappush(queue, (so_far + left[0] * cell_feet, left, toss(), there))
        legs, here = [], nearest[1]
        while here is not start:
            _, feet, _, _, before = reached[here[:2]]
            legs.append(Leg(here, feet, self.is_free(me, here, others)))
            here = before
        self._board.effort.renew()
        return legs[::-1], has_arrived


def _among(standing: dict[Position, tuple[Creature, ...]], cells: Sequence[Position]) -> tuple[Creature, ...]:
    return tuple({one: None for cell in cells for one in standing.get(cell, ())})


def token_at(me: Creature, space: Space) -> list[float]:
    """Its own position if it filled that space, which for a rider is not its mount's."""
    return shifted(me.at or (0, 0), (space.x - me.space.x, space.y - me.space.y))


def within(legs: Sequence[Leg], feet: float) -> list[Leg]:
    """As much of a walk as so many feet allow."""
    last = max((number for number, leg in enumerate(legs, 1) if leg.feet <= feet and leg.is_free), default=0)
    return list(legs[:last])
