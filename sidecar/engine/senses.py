"""Which creatures a player perceives. `wire.viewer` and the engine's own forecasts both go by this."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from sidecar.board.creature import Creature
from sidecar.engine.ledger import Ledger

ONLOOKER = ""
"""A player who owns nothing: no player's id is empty."""
UNAWARE = frozenset({"dead", "unconscious", "petrified"})


class Face(NamedTuple):
    """All that decides what a token is called, who may know of it, and of whom its owners may know."""

    name: str
    side: str | None
    owners: list[str]
    hidden: bool
    invisible: bool
    revealed_to: list[str]
    sees_invisible: bool


def face_of(ledger: Ledger, creature: Creature) -> Face:
    invisible, revealed = "invisible" in creature.conditions, ledger.slots["revealed"].get(creature.id, [])
    sees = bool(creature.features) and creature.sees_invisible and creature.conditions.isdisjoint(UNAWARE)
    return Face(creature.name, creature.side, creature.owners, creature.hidden, invisible, revealed, sees)


class Senses:
    """One player's, through the faces of their own tokens."""

    def __init__(self, player: str, own: Iterable[Face]) -> None:
        present = [face for face in own if not face.hidden]
        self.player = player
        self.sides = {face.side for face in present if face.side is not None}
        self.sees_invisible = any(face.sees_invisible for face in present)

    def perceives(self, face: Face | None) -> bool:
        if face is None or face.hidden:
            return False
        if not face.invisible or self.sees_invisible or face.side in self.sides:
            return True
        return self.player in face.owners or self.player in face.revealed_to


def unseen_by_players(ledger: Ledger, but: Collection[Creature]) -> list[tuple[list[Creature], list[str]]]:
    """The players, grouped by which invisible creatures they do not know of."""
    creatures, owned = ledger.board.creatures, dict[str, list[Face]]({ONLOOKER: []})
    invisible = [one for id in sorted(ledger.board.invisible) if (one := creatures[id]) not in but and not one.hidden]
    for creature in creatures.values() if invisible else ():
        for player in creature.owners:
            owned.setdefault(player, []).append(face_of(ledger, creature))
    faces, lots = [face_of(ledger, one) for one in invisible], dict[tuple[Creature, ...], list[str]]()
    for player, own in sorted(owned.items()):
        senses = Senses(player, own)
        unseen = tuple(one for one, face in zip(invisible, faces, strict=True) if not senses.perceives(face))
        lots.setdefault(unseen, []).append(player)
    return [(list(unseen), players) for unseen, players in lots.items()]


def unknown_to(ledger: Ledger, creature: Creature) -> list[Creature]:
    """The invisible creatures that one of its players does not know of; for a monster, those that it cannot see."""
    if not ledger.board.invisible:
        return []
    if not creature.owners:
        invisible = (ledger.board.creatures[id] for id in sorted(ledger.board.invisible))
        return [one for one in invisible if not (one is creature or creature.is_ally_of(one) or creature.sees(one))]
    lots = unseen_by_players(ledger, but=[creature])
    return list({one: None for unseen, players in lots if set(players) & set(creature.owners) for one in unseen})
