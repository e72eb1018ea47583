"""What a pack may ask of the map. All of it is public, and holds on every kind of grid."""

from collections.abc import Collection, Mapping, Sequence
from operator import itemgetter

from sidecar.board import cover, reach, sight
from sidecar.board.board import Board
from sidecar.board.cover import Cover
from sidecar.board.creature import Creature
from sidecar.board.space import Position, Space, height_gap, tidy
from sidecar.board.steps import Step, Surroundings, collide


class Map:
    def __init__(self, board: Board) -> None:
        self._board = board

    # Distance

    @property
    def cell(self) -> float:
        """A cell's length in feet."""
        return self._board.grid.feet

    def whole_cells(self, feet: float) -> float:
        """Those feet, rounded down to a cell."""
        return tidy(self._board.grid.whole_cells(feet) * self.cell)

    def in_reach(self, here: Space, there: Space, feet: float, least: float = 0) -> bool:
        """G3. A `least` beyond the reach belongs to a longer weapon, and does not count."""
        return reach.in_reach(self._board, here, there, feet, least if least <= feet else 0)

    def distance(self, here: Space, there: Space) -> float:
        """G2, in feet."""
        return tidy(reach.cells_apart(self._board, here, there) * self.cell)

    def level(self, creature: Creature, other: Creature) -> bool:
        """Whether the two overlap in height."""
        return not height_gap(creature.space, other.space)

    def overlap(self, here: Space, there: Space) -> bool:
        return here.level == there.level and collide(self._board, here, there)

    def has_cover(self, attacker: Creature, target: Creature, from_creatures: bool = False) -> bool:
        """G11: whether the target has cover from the attacker's melee attack."""
        return cover.has_cover(self._board, attacker, target, from_creatures)

    def cover(self, attacker: Creature, target: Creature, from_creatures: bool = False) -> Cover | None:
        """G14: what gives the target its best cover from any attack, as 5e has it."""
        return cover.cover_of(self._board, attacker, target, from_creatures)

    def has_line(self, here: Space, there: Space) -> bool:
        """G13: whether a shot could get past the walls."""
        return sight.has_line(self._board, here, there, for_eyes=False)

    # Standing opposite

    def footing(self, creature: Creature, target: Creature, feet: float | None) -> list[Position]:
        """The cells that it may flank from: those within that reach of the target, or with None any."""
        return reach.footing(self._board, creature, target, feet)

    def opposite(self, these: Sequence[Position], those: Sequence[Position], target: Creature) -> bool:
        """G7."""
        return reach.opposite(self._board, these, those, target)

    # Forced steps

    def direction(self, creature: Creature, other: Creature) -> Position | None:
        """G6. None if they share a space."""
        return self._board.grid.direction(creature.space, other.space)

    def turns(self, direction: Position) -> Mapping[Position, int]:
        """How many degrees each step turns away from the direction."""
        return self._board.grid.turns(direction)

    def ahead(self, direction: Position) -> list[Position]:
        """The straightest way, or both where the direction falls between two."""
        return self._board.grid.ahead(direction)

    def rear(self, direction: Position) -> list[Position]:
        """The ways that lead on in the direction."""
        return self._board.grid.rear(direction)

    def steps(
        self, creature: Creature, ways: Collection[Position] | None = None, past: Creature | None = None
    ) -> list[Step]:
        """G5: a step each way, by lowest y and then x. `past` is about to move too, and so does not block."""
        return Surroundings(self._board, creature, past).steps(self._board.grid.steps if ways is None else ways)

    def clash(self, step: Step, other: Step) -> bool:
        """Whether the two would end up in each other's way. Those who take the same step stay as they were."""
        meet = step.by != other.by and collide(self._board, step.space, other.space)
        return meet and self._board.rulings.blocks(step.creature.body, other.creature.body)

    def beside(self, creature: Creature, other: Creature) -> Step | None:
        """The safest and shortest way out of the other's space, as one long step."""
        found = []
        for way in self._board.grid.steps if creature.at else ():
            step = None
            for count in range(1, 2 + other.shape.width + other.shape.length):
                step = Surroundings(self._board, creature, past=other, after=step).step(way)
                if step.blocked:
                    break
                if not self._board.grid.overlap(step.space, other.space):
                    whole = step._replace(by=(way[0] * count, way[1] * count))
                    found.append((["drop" in step.ground, "hazard" in step.ground, count], whole))
                    break
        return min(found, key=itemgetter(0))[1] if found else None

    def push(self, creature: Creature, away_from: Creature, feet: float) -> list[Step]:
        """Each place where a push straight away could end, as one long step. It stops at a block or the first drop."""
        steps: list[Step] = []
        if creature.at is None or (direction := self.direction(away_from, creature)) is None:
            return steps
        ways = self.ahead(direction)
        while len(steps) < self._board.grid.reach_cells(feet) and not (steps and "drop" in steps[-1].ground):
            around = Surroundings(self._board, creature, after=steps[-1] if steps else None)
            step = next((step for step in map(around.step, ways) if not step.blocked), None)
            if step is None:
                break
            # Between two rows of hexes, the straight line takes them by turns.
            ways = sorted(ways, key=step.by.__eq__)
            if steps:
                by, ground = steps[-1].by, steps[-1].ground
                step = step._replace(by=(by[0] + step.by[0], by[1] + step.by[1]), ground=ground | step.ground)
            steps.append(step)
        return steps
