"""Finds the creatures in a part of the map without looking at the rest."""

from sidecar.board.creature import Creature
from sidecar.board.space import Box

BUCKET = 8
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
    def __init__(self) -> None:
        self._buckets: dict[tuple[int, int], dict[str, Creature]] = {}
        self._filed: dict[str, tuple[list[tuple[int, int]], float]] = {}
        self._reaches: dict[float, int] = {}
        self._by_id: list[Creature] | None = None
        """Everyone, while they are few."""
        self._everyone: dict[str, Creature] = {}
        self.longest_reach: float = 0

    def file(self, creature: Creature) -> None:
        filing = buckets(creature.box), creature.reach
        if self._filed.get(creature.id) == filing:
            return
        if creature.id in self._filed:
            self._unfile(creature)
        else:
            self._everyone[creature.id], self._by_id = creature, None
        self._filed[creature.id] = filing
        self.longest_reach = max(self.longest_reach, creature.reach)
        self._reaches[creature.reach] = self._reaches.get(creature.reach, 0) + 1
        for bucket in filing[0]:
            self._buckets.setdefault(bucket, {})[creature.id] = creature

    def drop(self, creature: Creature) -> None:
        if creature.id in self._filed:
            self._unfile(creature)
            del self._everyone[creature.id]
            self._by_id = None

    def _unfile(self, creature: Creature) -> None:
        filed_in, reach = self._filed.pop(creature.id)
        self._reaches[reach] -= 1
        if not self._reaches[reach]:
            del self._reaches[reach]
            self.longest_reach = max(self._reaches, default=0)
        for bucket in filed_in:
            del self._buckets[bucket][creature.id]
            if not self._buckets[bucket]:
                del self._buckets[bucket]

    def near(self, box: Box) -> list[Creature]:
        """By id, everyone in the box, and some outside it."""
        if len(self._everyone) <= FEW:
            if self._by_id is None:
                self._by_id = [one for _, one in sorted(self._everyone.items())]
            return self._by_id
        found: dict[str, Creature] = {}
        for bucket in buckets(box):
            if bucket in self._buckets:
                found |= self._buckets[bucket]
        return [found[id] for id in sorted(found)]
