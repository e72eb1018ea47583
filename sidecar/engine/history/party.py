"""Which side is the party. Hit points, what players are told and the next fight all go by this."""

from collections import Counter
from collections.abc import Collection, Container

from sidecar.board.creature import Creature

HEROES_NAMES, MONSTERS_NAMES = ("party", "friendly", "heroes"), ("foes", "hostile", "monsters")


def is_for_monsters(side: str) -> bool:
    return side.casefold() in MONSTERS_NAMES


def party_of(creatures: Collection[Creature], turncoats: Container[str] = ()) -> str:
    """The side that is named as one, or else that has the most players' creatures, or else that faces the foes.

    Where that leaves any doubt it is `party`, which nobody need be on. `turncoats` are the ids of players' creatures
    that have gone over to another side, and so say nothing about it.
    """
    # The hidden decide nothing, since players can tell what was decided.
    shown = [(one.side, one) for one in creatures if one.side and not one.hidden]
    sides = sorted({side for side, _ in shown if not is_for_monsters(side)}, reverse=True)
    for name in HEROES_NAMES:
        if named := [side for side in sides if side.casefold() == name]:
            return named[0]
    if any(one.owners for _, one in shown):
        played = Counter(side for side, one in shown if one.owners and one.id not in turncoats)
        most = max((played[side] for side in sides), default=0)
        sides = [side for side in sides if most and played[side] == most]
    elif not any(one.side and is_for_monsters(one.side) for one in creatures):
        sides = []
    return sides[0] if len(sides) == 1 else "party"
