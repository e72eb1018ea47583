"""Who can strike whom. On a map that is a matter of distance; a pack without one brings its own arena."""

from __future__ import annotations

from typing import TYPE_CHECKING

from sidecar.board.creature import Creature
from sidecar.board.reach import NEXT_TO, cells_apart, in_reach
from sidecar.board.space import height_gap, tidy
from sidecar.engine.history.facts import Why, why

if TYPE_CHECKING:
    from sidecar.engine.play.attack import Attack
    from sidecar.engine.play.fight import Fight
    from sidecar.engine.play.play import Play


class Arena:
    """Public: a pack with no map subclasses it, and overrides all of this."""

    has_map = True

    def reaches(self, fight: Fight, creature: Creature, other: Creature) -> bool:
        board, here, there = fight._state.board, creature.space, other.space
        if in_reach(board, here, there, creature.reach, creature.min_reach):
            return True
        least = creature.min_reach
        return least > 0 and any(in_reach(board, here, there, reach) for reach in creature.reaches if reach < least)

    def next_to(self, fight: Fight, creature: Creature, other: Creature) -> bool:
        return in_reach(fight._state.board, creature.space, other.space, NEXT_TO)

    def near(self, fight: Fight, creature: Creature, feet: float) -> list[Creature]:
        """By id, at least all who are within so many feet of it."""
        return fight._state.board.around(creature.space, fight._state.board.grid.reach_cells(feet))

    def targets(self, fight: Fight, creature: Creature) -> list[Creature]:
        """By id, at least all whom it can attack in melee."""
        return fight._state.board.around(creature.space, fight._state.board.grid.reach_cells(creature.reach))

    def out_of_reach(self, fight: Fight, attack: Attack) -> Why | None:
        board, here, there = fight._state.board, attack.attacker.space, attack.target.space
        if in_reach(board, here, there, attack.reach, attack.min_reach):
            return None
        if attack.weapon_reach is None and self.reaches(fight, attack.attacker, attack.target):
            return None
        names = attack.ids
        if here.level != there.level:
            return why(None, "reach.other_level", **names)
        cells, band = cells_apart(board, here, there), board.grid.reach_band(attack.reach, attack.min_reach)
        if cells >= band.stop:
            flat = not height_gap(here, there)
            feet = tidy((cells - flat * board.grid.shortfall(here, there)) * board.grid.feet)
            return why(None, "reach.too_far", **names, feet=feet, reach=attack.reach)
        if cells < band.start:
            return why(None, "reach.too_close", **names, reach=attack.min_reach)
        return why(None, "reach.wall", **names)

    def push(self, play: Play, creature: Creature, away_from: Creature, feet: float, reason: Why) -> bool:
        """Whether it went anywhere."""
        if steps := play.fight.map.push(creature, away_from, feet):
            play.shift(steps[-1], reason)
        return bool(steps)
