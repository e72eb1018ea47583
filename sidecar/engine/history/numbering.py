"""Numbers creatures of one name. Like the log it follows from the stored changes, and undo never takes it back.

A gap would betray a creature, so one is counted only once everybody can know of it, and a number is not given twice.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import count

from sidecar.board.creature import Creature
from sidecar.engine.history.faces import Face
from sidecar.engine.history.ledger import Ledger
from sidecar.engine.history.timeline import Change

NUMBERED = re.compile(r"(.+) ([1-9][0-9]{0,5})", re.DOTALL)
LONGEST_NAME = 190
"""Of 200 characters, some are left for a number."""
Given = tuple[int, str, str | None, int]
"""A revision, a name, a token and its number.

With no token, that name is counted afresh. With 0, the token is counted as if that name did not end in a number.
"""
LastFace = Callable[[str], Face | None]


def _with_number(name: str, number: int) -> str:
    return f"{name[:LONGEST_NAME]} {number}"


def _stem(name: str) -> str:
    return parts[1] if (parts := NUMBERED.fullmatch(name)) else name


def _is_in_sight(creature: Creature) -> bool:
    return not creature.hidden and not creature.is_concealed


def _free(taken: set[int]) -> Iterator[int]:
    return (number for number in count(1) if number not in taken)


class Numbering:
    def __init__(self, given: Iterable[Given] = ()) -> None:
        self.given: list[Given] = []
        self._numbers: dict[str, dict[str, int]] = {}
        """By name, and then by token."""
        for one in given:
            self._give(*one)

    def _give(self, revision: int, name: str, id: str | None, number: int = 0) -> None:
        if id is None:
            self._numbers.pop(name, None)
        elif self._numbers.setdefault(name, {}).get(id) == number:
            return
        else:
            self._numbers[name][id] = number
        self.given.append((revision, name, id, number))

    def recount(self, revision: int, change: Change, ledger: Ledger, last: LastFace) -> bool:
        """The names of those that the GM has just hidden by an edit, before the first turn. False if there are none."""
        creatures = ledger.board.creatures
        edits = (fact[2] for fact in change.fresh if fact[0] == "aside" and fact[2]["type"] == "edit")
        ids = (id for edit in edits for id in edit.get("tokens", ())) if ledger.get("turn") is None else ()
        hidden = (one for id in ids if (one := creatures.get(id)) and one.hidden)
        names = {_stem(one.name) for one in hidden if (face := last(one.id)) and not face.hidden}
        for name in sorted(names):
            self._give(revision, name, None)
        for one in creatures.values() if names else ():
            if _stem(one.name) in names and one.name not in names:
                self._give(revision, one.name, one.id, 0)
        return bool(names)

    def _name_of(self, creature: Creature) -> str:
        return _stem(creature.name) if self._numbers.get(creature.name, {}).get(creature.id) == 0 else creature.name

    def named(
        self, revision: int, change: Change, ledger: Ledger, met: dict[str, Face], last: LastFace
    ) -> dict[str, Face]:
        """The faces just `met`, and those of their namesakes, under the names that they now go by."""
        names, is_on = set(), "numbered" in ledger.slots["setting"]
        if is_on:
            met = {id: face._replace(name=self._name_of(ledger.board.creatures[id])) for id, face in met.items()}
        for id, face in met.items():
            # A client's own numbers count too, from before the sidecar was asked for any.
            if face.is_public and (parts := NUMBERED.fullmatch(face.name)):
                self._give(revision, parts[1], id, int(parts[2]))
                names.add(parts[1])
        if not is_on:
            return met
        faces, namesakes = dict[str, Face](), defaultdict[str, list[Creature]](list)
        for id, face in met.items():
            if number := self._numbers.get(face.name, {}).get(id):
                faces[id] = face._replace(name=_with_number(face.name, number))
            else:
                names.add(face.name)
        arrivals = {fact[1]: place for place, fact in enumerate(change.fresh) if fact[0] == "token"}

        def seniority(creature: Creature) -> tuple[int, int, str]:
            was_there = (face := last(creature.id)) and face.is_public and face.name.startswith(self._name_of(creature))
            return -1 if was_there else arrivals.get(creature.id, 0), len(creature.id), creature.id

        for creature in ledger.board.creatures.values() if names else ():
            if (name := self._name_of(creature)) in names:
                namesakes[name].append(creature)
        for name, creatures in sorted(namesakes.items()):
            creatures.sort(key=seniority)
            for id, (open_name, gm_name) in self._names(revision, name, creatures, last):
                if known := met.get(id) or last(id):
                    faces[id] = known._replace(name=open_name, gm_name=gm_name)
        return faces

    def _names(
        self, revision: int, name: str, creatures: list[Creature], last: LastFace
    ) -> Iterator[tuple[str, tuple[str, str | None]]]:
        """For each, what the players call it, and what the GM does if that differs."""
        seen = [one for one in creatures if _is_in_sight(one)]
        if (
            any(self._numbers.get(name, {}).values())
            or len(seen) > 1
            or any(one.figures["always_numbered"] for one in seen)
        ):
            free = _free(set((numbers := self._numbers.get(name, {})).values()))
            for one in [one for one in seen if one.id not in numbers]:
                self._give(revision, name, one.id, next(free))
        numbers = self._numbers.get(name, {})
        taken, private = set(numbers.values()), dict[str, int]()
        unnumbered = [one for one in creatures if one.id not in numbers and not _is_in_sight(one)]
        for one in unnumbered:
            parts = (face := last(one.id)) and NUMBERED.fullmatch(face.gm_name or face.name)
            was_recounted = face and face.is_public
            if parts and parts[1] == name and int(parts[2]) not in taken and not was_recounted:
                taken.add(private.setdefault(one.id, int(parts[2])))
        free = _free(taken)
        private |= {
            one.id: next(free) for one in unnumbered if one.figures["always_numbered"] and one.id not in private
        }
        for one in creatures:
            open_name = _with_number(name, numbers[one.id]) if one.id in numbers else name
            yield one.id, (open_name, _with_number(name, private[one.id]) if one.id in private else None)
