"""Numbers creatures of one name. Like the log it follows from the stored changes, and undo never takes it back.

A gap would betray a creature, so one is counted only once everybody can know of it, and a number is not given twice.
Until then a letter, which only the GM reads, tells it from its namesakes.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import count
from string import ascii_uppercase

from sidecar.board.creature import Creature
from sidecar.engine.history.faces import Face, known_as
from sidecar.engine.history.ledger import Ledger
from sidecar.engine.history.timeline import Change

NUMBERED = re.compile(r"(.+) ([1-9][0-9]{0,5})", re.DOTALL)
LONGEST_NAME = 190
"""Of 200 characters, some are left for a number."""
Given = tuple[int, str, str | None, int]
"""A revision, a name, a token and its number, or below 0 its letter. With no token, that name is counted afresh."""
LastFace = Callable[[str], Face | None]


def _marked(name: str, mark: int | str) -> str:
    return f"{name[:LONGEST_NAME]} {mark}"


def unmasked(true_name: str, alias: str, gm_name: str | None) -> str:
    """With its letter, or the number that the players know it by, marked off from any that the name has itself."""
    if parts := NUMBERED.fullmatch(gm_name or alias):
        return _marked(true_name, f"#{parts[2]}")
    return _marked(true_name, gm_name.rpartition(" ")[2]) if gm_name else true_name


def _letters(place: int) -> str:
    """A for 1, and AA after Z."""
    before, last = divmod(place - 1, len(ascii_uppercase))
    return (_letters(before) if before else "") + ascii_uppercase[last]


def _is_in_sight(creature: Creature) -> bool:
    return not creature.hidden and not creature.is_concealed


def _free(taken: set[int]) -> Iterator[int]:
    return (number for number in count(1) if number not in taken)


class Numbering:
    def __init__(self, given: Iterable[Given] = ()) -> None:
        self.given: list[Given] = []
        self._numbers: dict[str, dict[str, int]] = {}
        """By name, and then by token."""
        self._letters: dict[str, dict[str, int]] = {}
        self.forgotten = -1
        """The latest revision at which the numbers were."""
        for one in given:
            self._give(*one)

    def _give(self, revision: int, name: str, id: str | None, number: int = 0) -> None:
        if id is None:
            self._numbers.pop(name, None)
            self.forgotten = revision
        elif (marks := (self._letters if number < 0 else self._numbers).setdefault(name, {})).get(id) == abs(number):
            return
        else:
            marks[id] = abs(number)
        self.given.append((revision, name, id, number))

    def forget(self, revision: int) -> None:
        """The letters stay, since no gap in them betrays anybody."""
        for name in sorted(self._numbers):
            self._give(revision, name, None)

    def letter(self, creature: Creature) -> str | None:
        """What the GM has known it by while it had no number."""
        place = self._letters.get(known_as(creature), {}).get(creature.id)
        return _letters(place) if place else None

    def named(
        self, revision: int, change: Change, ledger: Ledger, met: dict[str, Face], last: LastFace
    ) -> dict[str, Face]:
        """The faces just `met`, and those of their namesakes, under the names that they now go by."""
        names = set()
        for id, face in met.items():
            # A client's own numbers count too, from before the sidecar was asked for any.
            if face.is_public and (parts := NUMBERED.fullmatch(face.name)):
                self._give(revision, parts[1], id, int(parts[2]))
                names.add(parts[1])
        if "numbered" not in ledger.slots["setting"]:
            return met
        faces, namesakes = dict[str, Face](), defaultdict[str, list[Creature]](list)
        for id, face in met.items():
            if number := self._numbers.get(face.name, {}).get(id):
                faces[id] = face._replace(name=_marked(face.name, number))
            else:
                names.add(face.name)
        arrivals = {fact[1]: place for place, fact in enumerate(change.fresh) if fact[0] == "token"}

        def seniority(creature: Creature) -> tuple[int, int, str]:
            was_there = (face := last(creature.id)) and face.is_public and face.name.startswith(known_as(creature))
            return -1 if was_there else arrivals.get(creature.id, 0), len(creature.id), creature.id

        for creature in ledger.board.creatures.values() if names else ():
            if (name := known_as(creature)) in names:
                namesakes[name].append(creature)
        for name, creatures in sorted(namesakes.items()):
            creatures.sort(key=seniority)
            self._count(revision, name, creatures)
            for id, open_name, gm_name in self._names(name, creatures, last):
                if known := met.get(id) or last(id):
                    faces[id] = known._replace(name=open_name, gm_name=gm_name)
        return faces

    def _count(self, revision: int, name: str, creatures: list[Creature]) -> None:
        numbers = self._numbers.get(name, {})
        seen = [one for one in creatures if _is_in_sight(one)]
        if numbers or len(seen) > 1 or any(one.figures["always_numbered"] for one in seen):
            free = _free(set(numbers.values()))
            for one in [one for one in seen if one.id not in numbers]:
                self._give(revision, name, one.id, next(free))
        numbers = self._numbers.get(name, {})
        alike = [one for one in creatures if one.id not in numbers and not one.figures["always_numbered"]]
        for one in alike if len(alike) > 1 else ():
            if not _is_in_sight(one) and not self.letter(one):
                self._give(revision, name, one.id, -1 - len(self._letters.get(name, ())))

    def _names(self, name: str, creatures: list[Creature], last: LastFace) -> Iterator[tuple[str, str, str | None]]:
        """For each, what the players call it, and what the GM does if that differs."""
        numbers = self._numbers.get(name, {})
        unseen = [one for one in creatures if one.id not in numbers and not _is_in_sight(one)]
        taken, private = set(numbers.values()), dict[str, int | str]()
        for one in unseen:
            parts = (face := last(one.id)) and NUMBERED.fullmatch(face.gm_name or face.name)
            if parts and parts[1] == name and (number := int(parts[2])) not in taken and face and not face.is_public:
                private[one.id] = number
                taken.add(number)
            elif letter := self.letter(one):
                private[one.id] = letter
        free = _free(taken)
        private |= {one.id: next(free) for one in unseen if one.figures["always_numbered"] and one.id not in private}
        for one in creatures:
            open_name = _marked(name, numbers[one.id]) if one.id in numbers else name
            yield one.id, open_name, _marked(name, private[one.id]) if one.id in private else None
