"""Which creatures a player knows of. `wire.viewer` and the engine's own forecasts both go by this."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from sidecar.board.creature import Creature
from sidecar.board.effort import TooMuchEffortError
from sidecar.engine.history.ledger import Ledger

ONLOOKER = ""
"""A player who owns nothing: no player's id is empty."""


class Face(NamedTuple):
    """All that decides what a token is called, and who may know of it."""

    name: str
    side: str | None
    owners: list[str]
    hidden: bool
    concealed: bool
    found_by: list[str]
    """While it is invisible or hiding, the players whom it has attacked or whose creatures see it."""
    gm_name: str | None = None
    """With a letter or number that only the GM may read, since it counts creatures that are out of sight."""
    true_name: str | None = None
    """For the GM and its owners, where `name` comes of an alias."""

    @property
    def is_public(self) -> bool:
        return not self.hidden and not self.concealed

    def is_known_to(self, player: str, sides: Collection[str]) -> bool:
        if self.hidden or not self.concealed:
            return not self.hidden
        return self.side in sides or player in self.owners or player in self.found_by


def known_as(creature: Creature) -> str:
    return creature.figures.get("alias") or creature.name


def sides_of(own: Iterable[Face | Creature]) -> set[str]:
    return {one.side for one in own if one.side is not None and not one.hidden}


def faces_of(ledger: Ledger, creatures: Iterable[Creature]) -> list[Face]:
    # A budget of its own, since no request may fail for this. Whoever is not reached within it stays unseen.
    with ledger.board.effort.apart():
        return [_face_of(ledger, one) for one in creatures]


def _face_of(ledger: Ledger, one: Creature) -> Face:
    name = known_as(one)
    true_name = None if name == one.name else one.name
    return Face(name, one.side, one.owners, one.hidden, one.is_concealed, _found_by(ledger, one), None, true_name)


def _found_by(ledger: Ledger, creature: Creature) -> list[str]:
    if not creature.is_concealed:
        return []
    players = set(ledger.get("revealed", creature.id, ()))
    with suppress(TooMuchEffortError):
        ledger.board.effort.spend(16 * len(ledger.board.watchers))
        for id in sorted(ledger.board.watchers):
            watcher = ledger.board.creatures[id]
            if not (watcher.hidden or players.issuperset(watcher.owners)) and watcher.sees(creature):
                players.update(watcher.owners)
    return sorted(players)


def _unseen(ledger: Ledger, among: list[Creature], players: Iterable[str]) -> Iterator[tuple[str, list[Creature]]]:
    faces, creatures = list(zip(among, faces_of(ledger, among), strict=True)), ledger.board.creatures
    for player in players:
        sides = sides_of(creatures[id] for id in ledger.board.owned.get(player, ()))
        yield player, [one for one, face in faces if not face.is_known_to(player, sides)]


def concealed(ledger: Ledger, but: Collection[Creature]) -> list[Creature]:
    creatures = ledger.board.creatures
    return [one for id in sorted(ledger.board.concealed) if (one := creatures[id]) not in but and not one.hidden]


def unseen_by_players(ledger: Ledger, among: list[Creature]) -> list[tuple[list[Creature], list[str]]]:
    """The players, grouped by which of these they do not know of."""
    lots = dict[tuple[Creature, ...], list[str]]()
    for player, unseen in _unseen(ledger, among, [ONLOOKER, *sorted(ledger.board.owned)]):
        lots.setdefault(tuple(unseen), []).append(player)
    return [(list(unseen), players) for unseen, players in lots.items()]


def unknown_to(ledger: Ledger, creature: Creature) -> list[Creature]:
    """The invisible and hiding that one of its players does not know of; for a monster, those that it cannot see."""
    if not ledger.board.concealed:
        return []
    others = concealed(ledger, but=[creature])
    if not creature.owners:
        return [one for one in others if not (creature.is_ally_of(one) or creature.sees(one))]
    return list({one: None for _, unseen in _unseen(ledger, others, creature.owners) for one in unseen})


def is_secret_from(ledger: Ledger, creature: Creature, other: Creature) -> bool:
    return other.is_concealed and any(unseen for _, unseen in _unseen(ledger, [other], creature.owners))
