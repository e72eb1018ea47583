"""Typed handles on what a pack remembers about each creature. Read with `handle[creature]`; write with `play.set`."""

from collections.abc import Iterable, Sequence
from typing import Any, Generic, Literal, TypeVar

from sidecar.board.creature import Creature
from sidecar.engine.history.ledger import OverLedger
from sidecar.engine.history.reasons import as_stored, id_of

T = TypeVar("T")
Until = Literal["changed", "changed, come what may", "turn ends", "turn or walk ends", "its next turn"]
"""At a table that starts no turns, a turn ends when somebody else moves, and the fourth kind ends with each walk."""


class State(Generic[T]):
    def __init__(self, slot: str, about: str, until: Until, kind: type = object, default: Any = None) -> None:
        self.slot, self.about, self.until, self.kind, self.default = slot, about, until, kind, default
        self.effect: str | None = None
        """If its changes are effects, the field that has the new value."""

    def __getitem__(self, creature: Creature) -> T:
        value = creature.rulings.slots[self.slot].get(creature.id, self.default)
        # A copy, so that changing it cannot reach into the journal's facts.
        copy: T = as_stored(value) if type(value) in (list, dict) else value
        return copy

    def __contains__(self, creature: Creature) -> bool:
        return creature.id in creature.rulings.slots[self.slot]

    def __bool__(self) -> bool:
        raise TypeError(f"read the state {self.slot} as STATE[creature]")

    def is_held(self, fight: OverLedger) -> bool:
        """Whether it is set for anybody."""
        return bool(fight._state.slots[self.slot])

    def holders(self, fight: OverLedger) -> list[Creature]:
        """By id, those for whom it is set."""
        return [fight._state.board.creatures[id] for id in sorted(fight._state.slots[self.slot])]

    def holding(self, fight: OverLedger, text: str) -> list[Creature]:
        """By id, those for whom it is that text."""
        found = fight._state.pointers(self.slot, text)
        fight._state.board.effort.spend(len(found))
        return [fight._state.board.creatures[id] for id in sorted(found)]

    def stored(self, value: T | None) -> Any:
        if value is None:
            return None
        stored = as_stored(value)
        if not isinstance(stored, (int, float) if self.kind is float else self.kind):
            raise TypeError(f"the state {self.slot} holds {self.kind.__name__}, not {value!r:.60}")
        return None if stored == self.default else stored


class Link(State[Creature | None]):
    """One other creature. It reads as None once that is off the board."""

    def __getitem__(self, creature: Creature) -> Creature | None:
        rulings = creature.rulings
        return rulings.creatures.get(rulings.slots[self.slot].get(creature.id, ""))

    def to(self, other: Creature) -> list[Creature]:
        """By id, those whose link it is."""
        rulings = other.rulings
        return [rulings.creatures[id] for id in sorted(rulings.pointers.get((self.slot, other.id), ()))]

    def touching(self, creatures: Sequence[Creature]) -> list[Creature]:
        """By id, those whose link runs from or to any of these."""
        if not creatures or not (links := (rulings := creatures[0].rulings).slots[self.slot]):
            return []
        ids = {one.id for one in creatures if one.id in links}
        for one in creatures:
            ids.update(rulings.pointers.get((self.slot, one.id), ()))
        return [rulings.creatures[id] for id in sorted(ids)]

    def stored(self, value: Creature | None) -> Any:
        return None if value is None else id_of(value)


class Links(State[list[Creature]]):
    """Several other creatures, less any that have left the board."""

    def __getitem__(self, creature: Creature) -> list[Creature]:
        creatures = creature.rulings.creatures
        return [creatures[id] for id in creature.rulings.slots[self.slot].get(creature.id, ()) if id in creatures]

    def stored(self, value: Iterable[Creature] | None) -> Any:
        if isinstance(value, set | frozenset):
            raise TypeError("a set has no fixed order; give a list")
        return [id_of(one) for one in value or ()] or None
