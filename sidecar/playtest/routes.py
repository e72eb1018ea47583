"""Finds a creature's way round walls, drops and enemies. The map says what a step meets, and the rules its cost."""

import math
from collections.abc import Callable, Iterator, Sequence
from heapq import heappop, heappush
from random import Random
from typing import NamedTuple

from sidecar.board.board import Board
from sidecar.board.creature import Creature
from sidecar.board.space import Position, Space, height_gap, tidy
from sidecar.board.steps import collide, shifted
from sidecar.engine.actions.strides import cost_of, ruled_stride
from sidecar.playtest.chart import NO_WAY, Way, places_near
from sidecar.playtest.stage import Stage

MOST_LOOKED_AT = 10_000
"""Places, in one search."""
HAZARD_IS_WORTH = 60
"""Feet of walking round."""
LONGEST_DETOUR = 30
"""How many feet farther it goes for a free place, when the nearest is taken."""
Distance = tuple[float, float]
"""At least how many steps are left from a place, and a finer measure for telling equals apart."""


class Leg(NamedTuple):
    space: Space
    feet: float
    """From the start of the walk."""
    is_free: bool
    """Whether it may stop there."""


class Search:
    """Goes through the places that a creature can get to, the most promising first.

    Dice choose between equals, so that neither end of the map is favoured.
    """

    def __init__(self, stage: Stage, me: Creature, luck: Random, squeezes: bool = False) -> None:
        self.stage, self.me, self.board, self._squeezes = stage, me, stage.fight.board, squeezes
        self.sheet, self._toss = stage.chart.sheet_for(me.body, squeezes), Random(luck.random()).random
        self.done: set[Position] = set()
        self.most_feet, self.was_blocked, self.is_shut_off = math.inf, False, False
        self._reached: dict[Position, tuple[float, float, int, Space]] = {me.space[:2]: (0, 0, 0, me.space)}
        """For each place: its price, the feet walked, the diagonals among them, and the place before."""

    def places(
        self, distance: Callable[[Space], Distance], may_step: Callable[[Space, Space], bool] | None = None
    ) -> Iterator[tuple[Space, Distance, float]]:
        """Each with its distance, and the least that a whole walk by way of it would cost."""
        reached, done, ways, cell = self._reached, self.done, self.sheet.ways, self.board.grid.feet
        standing, costs = self._standing(), dict[tuple[object, ...], float]()
        queue = [(0.0, distance(self.me.space), 0.0, self.me.space)]
        while queue and len(done) < MOST_LOOKED_AT and queue[0][0] <= self.most_feet:
            least, left, _, here = heappop(queue)
            if (at := here[:2]) in done:
                continue
            done.add(at)
            self.board.effort.renew()
            yield here, left, least
            price, feet, diagonals, _ = reached[at]
            if at not in ways:
                ways[at] = self.stage.chart.ways_from(self.me.body, here, self._squeezes)
            for way in ways[at]:
                there, ground, diagonal, cells = way
                if (to := there[:2]) in done:
                    continue
                among = standing.get(cells[0], ()) if len(cells) == 1 else _among(standing, cells)
                if (cost := costs.get(sort := (ground, diagonal, diagonals % 2, among))) is None:
                    cost = costs[sort] = self._cost(way, diagonals, among)
                so_far = price + cost + (HAZARD_IS_WORTH if "hazard" in ground else 0)
                if so_far < (reached[to][0] if to in reached else math.inf):
                    left = distance(there)
                    if (least := so_far + left[0] * cell) <= self.most_feet and (not may_step or may_step(here, there)):
                        reached[to] = so_far, feet + cost, diagonals + diagonal, here
                        heappush(queue, (least, left, self._toss(), there))

    def may_stop(self, space: Space) -> bool:
        return is_free(self.board, self.me, space) and (
            not self._squeezes or self.stage.chart.fits(self.me.body, space)
        )

    def is_at(self, here: Space, there: Space) -> bool:
        """Or, with no grid, less than a clear step from it."""
        if here == there or self.board.grid.span(here[:2], there[:2]) >= 1:
            return here == there
        [step] = self.stage.chart.steps(self.me.body, here, [(there.x - here.x, there.y - here.y)])
        return step.ground.isdisjoint(NO_WAY)

    def way_to(self, end: Space, beyond: Space | None = None) -> list[Leg]:
        """`beyond` is a place that the end `is_at`."""
        legs = []
        if beyond and beyond != end:
            part = self.board.grid.span(end[:2], beyond[:2]) * self.board.grid.feet
            legs.append(Leg(beyond, self._reached[end[:2]][1] + part, True))
        while end is not self.me.space:
            _, feet, _, before = self._reached[end[:2]]
            legs.append(Leg(end, feet, self.may_stop(end)))
            end = before
        return legs[::-1]

    def _standing(self) -> dict[Position, tuple[Creature, ...]]:
        """Who could be in its way, by cell."""
        body, own, standing = self.me.body, self.me.space, dict[Position, tuple[Creature, ...]]()
        for one in self.board.creatures.values():
            space = one.space
            if one.in_play and one.body is not body and space.level == own.level and not height_gap(own, space):
                for cell in self.board.grid.ground(space):
                    standing[cell] = (*standing.get(cell, ()), one)
        return standing

    def _cost(self, way: Way, diagonals: int, among: tuple[Creature, ...]) -> float:
        feet = self.board.grid.feet
        stride = ruled_stride(self.stage.fight, self.me, way.diagonal, diagonals, way.ground, list(among), feet)
        self.was_blocked |= bool(stride.in_the_way)
        return math.inf if stride.in_the_way else cost_of(stride)


def _among(standing: dict[Position, tuple[Creature, ...]], cells: Sequence[Position]) -> tuple[Creature, ...]:
    return tuple({one: None for cell in cells for one in standing.get(cell, ())})


def is_free(board: Board, me: Creature, space: Space) -> bool:
    others = (one for one in board.around(space, 0) if one.body is not me.body)
    return not any(collide(board, space, one.space) and board.rulings.blocks(one.body, me.body) for one in others)


def way_to_strike(search: Search, enemies: Sequence[Creature], feet: float) -> list[Leg]:
    """To the nearest free place from which that reach gets to one of them. If there is none, as near as it can get.

    One who is shut off from them all stays where it is.
    """
    me, board, in_reach = search.me, search.board, search.stage.fight.map.in_reach
    gaps, cells, spaces = board.grid.gaps, board.grid.reach_cells(feet), [one.space for one in enemies]

    def distance(here: Space) -> Distance:
        apart = [gaps(here, there) for there in spaces]
        steps, finer = min([(across if across > down else down, across + down) for across, down in apart])
        return max(0, steps - cells), finer

    def stands(here: Space) -> list[Space]:
        """Where it could strike from. With no grid, whole steps may never bring it to just the right distance."""
        edging = [one for there in spaces if is_gridless and search.is_at(here, one := _touching(here, there))]
        return [one for one in (here, *edging) if any(in_reach(one, there, feet, me.min_reach) for there in spaces)]

    is_gridless, enclosure = board.grid.spec["kind"] == "gridless", search.sheet.enclosures.get(me.space[:2])
    around = (place for there in spaces for place in places_near(me.space, there, cells))
    if enclosure and not any(place[:2] in enclosure and stands(place) for place in around):
        search.is_shut_off = True
        return []
    nearest, least_left = me.space, distance(me.space)
    for here, left, least in search.places(distance):
        if left[0] <= is_gridless and (found := stands(here)):
            if stand := next(filter(search.may_stop, found), None):
                return search.way_to(here, stand)
            search.most_feet = min(search.most_feet, least + LONGEST_DETOUR)
        elif left < least_left and search.may_stop(here):
            nearest, least_left = here, left
    if search.most_feet < math.inf or len(search.done) == MOST_LOOKED_AT:
        return search.way_to(nearest)
    if not search.was_blocked:
        search.sheet.enclosures.update(dict.fromkeys(search.done, search.done))
    search.is_shut_off = True
    return []


def _touching(mine: Space, other: Space) -> Space:
    """The nearest place that is no way off from the other."""
    x = min(max(mine.x, other.x - mine.shape.width), other.x + other.shape.width)
    y = min(max(mine.y, other.y - mine.shape.length), other.y + other.shape.length)
    return Space(tidy(x), tidy(y), *mine[2:])


def token_at(me: Creature, space: Space) -> list[float]:
    """Its own position if it filled that space, which for a rider is not its mount's."""
    return shifted(me.at or (0, 0), (space.x - me.space.x, space.y - me.space.y))


def within(legs: Sequence[Leg], feet: float) -> list[Leg]:
    """As much of a walk as so many feet allow."""
    last = max((number for number, leg in enumerate(legs, 1) if leg.feet <= feet and leg.is_free), default=0)
    return list(legs[:last])
