"""Which side is the party. Hit points, what players are told and the next fight all go by this."""

from collections import Counter, defaultdict
from collections.abc import Collection

from sidecar.board.creature import Creature

HEROES_NAMES, MONSTERS_NAMES = ("party", "friendly", "heroes"), ("foes", "hostile", "monsters")


def is_for_monsters(side: str) -> bool:
    return side.casefold() in MONSTERS_NAMES


def first_side(creature: Creature) -> str | None:
    """The first that it was on, but for the monsters'. A correction does not count."""
    slots = creature.rulings.slots
    side: str | None = slots["first_side"].get(creature.id) or slots["token"][creature.id].get("side")
    return side if side and not is_for_monsters(side) else creature.side


def _deciding(creatures: Collection[Creature]) -> list[Creature]:
    """Not those whom players may not know of, since they can tell what was decided."""
    return [one for one in creatures if one.side and not one.hidden and (one.owners or not one.is_concealed)]


def turncoats(creatures: Collection[Creature]) -> list[Creature]:
    """Players' creatures that have left their first side for one whose other creatures did not begin on that."""
    shown = _deciding(creatures)
    moved = [one for one in shown if one.owners and first_side(one) != one.side]
    origins = defaultdict[str | None, set[str | None]](set)
    for one in shown if moved else ():
        if not one.owners:
            origins[one.side].add(first_side(one))
    return [one for one in moved if not origins[one.side] <= {first_side(one)}]


def party_of(creatures: Collection[Creature]) -> str:
    """The side that is named as one, or else that has the most players' creatures, or else that faces the foes.

    Where that leaves any doubt it is `party`, which nobody need be on.
    """
    shown = _deciding(creatures)
    sides = sorted({one.side for one in shown if one.side and not is_for_monsters(one.side)}, reverse=True)
    for name in HEROES_NAMES:
        if named := [side for side in sides if side.casefold() == name]:
            return named[0]
    if any(one.owners for one in shown):
        gone_over = set(turncoats(shown))
        played = Counter(one.side for one in shown if one.owners and one not in gone_over)
        most = max((played[side] for side in sides), default=0)
        sides = [side for side in sides if most and played[side] == most]
    elif not any(one.side and is_for_monsters(one.side) for one in creatures):
        sides = []
    return sides[0] if len(sides) == 1 else "party"
