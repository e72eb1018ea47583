"""The one answer to "does it see that one?" Provoking, modifiers, orders and what a player may know all ask it."""

import math

from sidecar.board.board import Board
from sidecar.board.creature import UNAWARE, Creature
from sidecar.board.paths import place_of
from sidecar.board.reach import cells_apart
from sidecar.board.sight import has_line
from sidecar.engine.history.facts import Json

BLINDSIGHT = "blindsight"
THROUGH_DARKNESS = ("truesight", "devils-sight")
ACROSS_A_FIGHT = 30
"""With no map, how many feet apart two are taken to be when they are not in one melee."""


def sees(board: Board, seer: Creature, other: Creature) -> bool:
    """C5."""
    if seer is other:
        return True
    if other.hidden or not seer.conditions.isdisjoint(UNAWARE):
        return False
    words = board.rulings.slots["setting"].get("sight")
    if not (seer.conditions or other.conditions or board.walls.any or board.terrain.any or words):
        return True
    if _senses(board, seer, other, BLINDSIGHT):
        return _has_line(board, seer, other, for_eyes=False)
    if "blinded" in seer.conditions or ("hiding" in other.conditions and not seer.is_ally_of(other)):
        return False
    if "invisible" in other.conditions and not any(_senses(board, seer, other, one) for one in board.rulings.seers):
        return False
    word = _word(words, seer, other) if words and board.rulings.in_one_melee is None else None
    is_dark = board.terrain.fog > 0 or word is False
    in_the_dark = is_dark and any(_senses(board, seer, other, one) for one in THROUGH_DARKNESS)
    # A tabletop may know nothing of a sense that only the sheet has.
    if word or (word is False and not in_the_dark):
        return word
    return _has_line(board, seer, other, for_eyes=True, in_the_dark=in_the_dark)


def _word(words: Json, seer: Creature, other: Creature) -> bool | None:
    """C18: what the tabletop has said of these two, in the very places where they now are."""
    for word in words.get(seer.id, {}).get(other.id, ()):
        if word["from"] == place_of(seer.body) and word["to"] == place_of(other.body):
            return bool(word["sees"])
    return None


def _has_line(board: Board, seer: Creature, other: Creature, for_eyes: bool, in_the_dark: bool = False) -> bool:
    return board.rulings.in_one_melee is not None or has_line(board, seer.space, other.space, for_eyes, in_the_dark)


def _senses(board: Board, seer: Creature, other: Creature, sense: str) -> bool:
    feet = seer.sense(sense)
    if not feet or feet == math.inf:
        return feet > 0
    if board.rulings.in_one_melee is not None:
        return feet >= ACROSS_A_FIGHT or board.rulings.in_one_melee(seer, other)
    here, there = seer.space, other.space
    return here.level == there.level and cells_apart(board, here, there) <= board.grid.reach_cells(feet)
