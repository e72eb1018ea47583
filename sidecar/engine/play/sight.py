"""The one answer to "does it see that one?" Provoking, modifiers, orders and what a player may know all ask it."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from sidecar.board.creature import UNAWARE, Creature
from sidecar.board.reach import cells_apart
from sidecar.board.sight import has_line

if TYPE_CHECKING:
    from sidecar.engine.play.fight import Fight

BLINDSIGHT = "blindsight"
ACROSS_A_FIGHT = 30
"""With no map, how many feet apart two are taken to be when they are not in one melee."""


def sees(fight: Fight, seer: Creature, other: Creature) -> bool:
    """C5."""
    if seer is other:
        return True
    if other.hidden or not seer.conditions.isdisjoint(UNAWARE):
        return False
    if not (seer.conditions or other.conditions or fight.board.walls.any or fight.board.terrain.any):
        return True
    if _senses(fight, seer, other, BLINDSIGHT):
        return _has_line(fight, seer, other, for_eyes=False)
    if "blinded" in seer.conditions or ("hiding" in other.conditions and not seer.is_ally_of(other)):
        return False
    if "invisible" in other.conditions and not any(_senses(fight, seer, other, one) for one in fight.rules.seers):
        return False
    return _has_line(fight, seer, other, for_eyes=True)


def _has_line(fight: Fight, seer: Creature, other: Creature, for_eyes: bool) -> bool:
    return not fight.rules.arena.has_map or has_line(fight.board, seer.space, other.space, for_eyes)


def _senses(fight: Fight, seer: Creature, other: Creature, sense: str) -> bool:
    feet, board = seer.sense(sense), fight.board
    if not feet or feet == math.inf:
        return feet > 0
    if not fight.rules.arena.has_map:
        return feet >= ACROSS_A_FIGHT or fight.rules.arena.next_to(fight, seer, other)
    here, there = seer.space, other.space
    return here.level == there.level and cells_apart(board, here, there) <= board.grid.reach_cells(feet)
