"""Finds the creatures in a part of the map without looking at the rest."""

from collections import Counter
from operator import attrgetter

from sidecar.board.creature import Creature
from sidecar.board.space import Box

BUCKET = 8
BY_ID = attrgetter("id")
FEW = 24
"""Among no more than these, it is quicker to look at everyone."""


def buckets(box: Box) -> list[tuple[int, int]]:
    left, top, right, bottom = (
        int(box[0] // BUCKET),
        int(box[1] // BUCKET),
        int(box[2] // BUCKET),
        int(box[3] // BUCKET),
    )
    if left == right and top == bottom:
        return [(left, top)]
    return [(column, row) for column in range(left, right + 1) for row in range(top, bottom + 1)]


class Crowd:
    """A creature is put in its buckets only when a search needs them, so a walk that is rewound costs nothing here."""

    def __init__(self) -> None:
        self._reach_of: dict[Creature, float] = {}
        """Everyone's."""
        self._reaches = Counter[float]()
        self.longest_reach: float = 0
        self._by_id: list[Creature] | None = None
        self._buckets: dict[tuple[int, int], set[Creature]] = {}
        self._filed: dict[Creature, list[tuple[int, int]]] = {}
        self._moved: set[Creature] = set()

    def file(self, creature: Creature) -> None:
        if self._reach_of.get(creature) != creature.reach:
            self.drop(creature)
            self._reach_of[creature], self._by_id = creature.reach, None
            self._reaches[creature.reach] += 1
            self.longest_reach = max(self.longest_reach, creature.reach)
        self._moved.add(creature)

    def drop(self, creature: Creature) -> None:
        if (reach := self._reach_of.pop(creature, None)) is not None:
            self._reaches[reach] -= 1
            if not self._reaches[reach]:
                del self._reaches[reach]
                self.longest_reach = max(self._reaches, default=0)
            self._by_id = None
            self._moved.discard(creature)
            self._unfile(creature)

    def _unfile(self, creature: Creature) -> None:
        for bucket in self._filed.pop(creature, ()):
            self._buckets[bucket].remove(creature)
            if not self._buckets[bucket]:
                del self._buckets[bucket]

    def near(self, box: Box) -> list[Creature]:
        """By id, everyone in the box, and some outside it."""
        if len(self._reach_of) <= FEW:
            if self._by_id is None:
                self._by_id = sorted(self._reach_of, key=BY_ID)
            return self._by_id
        while self._moved:
            creature = self._moved.pop()
            if (own := buckets(creature.box)) != self._filed.get(creature):
                self._unfile(creature)
                self._filed[creature] = own
                for bucket in own:
                    self._buckets.setdefault(bucket, set()).add(creature)
        found: set[Creature] = set()
        for bucket in buckets(box):
            found.update(self._buckets.get(bucket, ()))
        return sorted(found, key=BY_ID)
