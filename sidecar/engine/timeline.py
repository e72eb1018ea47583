"""The facts that stand, in order. A request rewinds some and adds others; the journal keeps each such change."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from sidecar.engine.facts import Fact
from sidecar.engine.fight import Fight

Page = tuple[list[Fact], list[Any]]
"""Some facts, and what each replaced."""


class Change(NamedTuple):
    keep: int
    """How many facts stay."""
    gone: list[Fact]
    fresh: list[Fact]
    replaced: list[Any]
    """What each fresh fact's key held before it."""

    @property
    def is_empty(self) -> bool:
        return not self.gone and not self.fresh


class Timeline:
    """`facts` are those in memory. A place that is stored counts the `base` of older ones too; see `reach`."""

    def __init__(self, fight: Fight) -> None:
        self.fight = fight
        self.facts: list[Fact] = []
        self.replaced: list[Any] = []
        self.base = 0
        self.page_before: Callable[[int], Page] | None = None
        """Gives back the facts that end at that place, once they have left memory."""
        self.memory: dict[object, Any] = {}
        """For `Asker.remembered`. It is good only while the open action is re-run just as it went before."""
        self._kept = 0
        self._rewound: list[Fact] = []

    @property
    def end(self) -> int:
        return self.base + len(self.facts)

    def reach(self, place: int) -> int:
        """Where a stored place is in `facts`. Reading older facts back shifts every other index."""
        while place < self.base and self.page_before is not None:
            self.facts[:0], self.replaced[:0] = page = self.page_before(self.base)
            self.base, self._kept = self.base - len(page[0]), self._kept + len(page[0])
            self.memory.clear()
        return place - self.base

    def let_go(self, place: int) -> None:
        """Between requests, drops the facts before that place from memory."""
        del self.facts[: place - self.base], self.replaced[: place - self.base]
        self.base, self._kept = place, len(self.facts)
        self.memory.clear()

    def add(self, fact: Fact) -> None:
        self.replaced.append(self.fight.apply(fact[0], fact[1], fact[2]))
        self.facts.append(fact)

    def extend(self, facts: Iterable[Fact]) -> None:
        for fact in facts:
            self.add(fact)

    def rewind(self, length: int) -> None:
        if length < self._kept:
            self._rewound = self.facts[length : self._kept] + self._rewound
            self._kept = length
        facts, replaced, apply = self.facts, self.replaced, self.fight.apply
        while len(facts) > length:
            fact = facts.pop()
            apply(fact[0], fact[1], replaced.pop())

    def commit(self) -> Change:
        """Ends the request. Facts that it rewound and then repeated count as kept, however they are now worded."""
        keep, same = self._kept, 0
        for old, new in zip(self._rewound, self.facts[keep:], strict=False):
            if old[:3] != new[:3]:
                break
            same += 1
        keep += same
        change = Change(self.base + keep, self._rewound[same:], self.facts[keep:], self.replaced[keep:])
        self._kept, self._rewound = len(self.facts), []
        return change

    def abort(self) -> None:
        self.memory.clear()
        self.rewind(self._kept)
        self.extend(self._rewound)
        self._kept, self._rewound = len(self.facts), []
