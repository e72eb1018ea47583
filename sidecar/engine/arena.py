"""Who can strike whom. On a map that is a matter of distance; a pack without one brings its own arena."""

from __future__ import annotations

from typing import TYPE_CHECKING

from sidecar.board.creature import Creature
from sidecar.board.reach import cells_apart, in_reach
from sidecar.board.space import height_gap, tidy
from sidecar.engine.facts import Why, why

if TYPE_CHECKING:
    from sidecar.engine.attack import Attack
    from sidecar.engine.fight import Fight


class Arena:
    has_map = True

    def reaches(self, fight: Fight, creature: Creature, other: Creature) -> bool:
        return in_reach(fight.board, creature.space, other.space, creature.reach, creature.min_reach)

    def near(self, fight: Fight, creature: Creature) -> list[Creature]:
        """By id, at least all who reach it."""
        board = fight.board
        return board.around(creature.space, board.grid.reach_cells(board.crowd.longest_reach))

    def targets(self, fight: Fight, creature: Creature) -> list[Creature]:
        """By id, at least all whom it can attack in melee."""
        return fight.board.around(creature.space, fight.board.grid.reach_cells(creature.reach))

    def out_of_reach(self, fight: Fight, attack: Attack) -> Why | None:
        board, here, there = fight.board, attack.attacker.space, attack.target.space
        if attack.reaches(board, here, there):
            return None
        names = {"attacker": attack.attacker.id, "target": attack.target.id}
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
