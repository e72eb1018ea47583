"""The facts that stand, in order. A request rewinds some and adds others; the journal keeps each such change."""

from collections.abc import Callable, Iterable
from typing import Any, Generic, NamedTuple, TypeVar

from sidecar.engine.history.facts import Fact, Json, Why
from sidecar.engine.history.ledger import UNSLOTTED, Ledger
from sidecar.engine.history.scenery import SCENERY, list_of

Page = tuple[list[Fact], list[Any]]
"""Some facts, and what each replaced."""
L = TypeVar("L", bound=Ledger)
FEW = 8
"""Past this many facts, it is quicker to work out where they lead than to apply each."""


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


class Timeline(Generic[L]):
    """`facts` are those in memory. A place that is stored counts the `base` of older ones too; see `reach`."""

    def __init__(self, fight: L) -> None:
        self.fight = fight
        self.facts: list[Fact] = []
        self.replaced: list[Any] = []
        self.base = 0
        self.page_before: Callable[[int], Page] | None = None
        """Gives back the facts that end at that place, once they have left memory."""
        self.memory: dict[object, Any] = {}
        """For questions and forecasts. It is good only while the open action is re-run just as it went before."""
        self.gone: Page = [], []
        """What the latest change took away."""
        self._kept = 0
        self._rewound: Page = [], []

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

    def page(self, start: int) -> Page:
        return self.facts[start:], self.replaced[start:]

    def add(self, fact: Fact) -> None:
        self.replaced.append(self.fight.apply(fact[0], fact[1], fact[2]))
        self.facts.append(fact)

    def record(self, slot: str, key: str, value: Any, reason: Why | None = None) -> None:
        """Adds the fact, unless it would change nothing."""
        if self.fight.slots[slot].get(key) != value:
            self.add(Fact(slot, key, value, reason))

    def extend(self, facts: Iterable[Fact]) -> None:
        for fact in facts:
            self.add(fact)

    def rewind(self, length: int) -> None:
        facts, replaced, kept = self.facts, self.replaced, self._kept
        if length < kept:
            self._rewound = facts[length:kept] + self._rewound[0], replaced[length:kept] + self._rewound[1]
            self._kept = length
        if len(facts) - length > FEW:
            self._leap(reversed(facts[length:]), reversed(replaced[length:]))
            del facts[length:], replaced[length:]
        while len(facts) > length:
            fact = facts.pop()
            self.fight.apply(fact[0], fact[1], replaced.pop())

    def put_back(self, page: Page) -> None:
        """Facts that were rewound from just here."""
        self._leap(page[0], (fact[2] for fact in page[0]))
        self.facts += page[0]
        self.replaced += page[1]

    def _leap(self, facts: Iterable[Fact], values: Iterable[Any]) -> None:
        """Gives each fact's key its value in turn, but only the last of them reaches the board."""
        last: dict[tuple[str, str], Any] = {}
        splices: list[Json] = []
        for (slot, key, _, _), value in zip(facts, values, strict=True):
            if slot not in UNSLOTTED:
                last[slot, key] = value
                if splices and slot == "setting" and key in SCENERY:
                    splices = [splice for splice in splices if list_of(splice) != key]
            elif slot == "splices":
                splices += value
        slots, apply = self.fight.slots, self.fight.apply
        changed = [(slot, key, value) for (slot, key), value in last.items() if slots[slot].get(key) is not value]
        # A token must be there before anything is said of it, and until after.
        for slot, key, value in sorted(changed, key=lambda one: 1 if one[0] != "token" else 2 * (one[2] is None)):
            apply(slot, key, value)
        if splices:
            apply("splices", "", splices)

    def commit(self) -> Change:
        """Ends the request. Facts that it rewound and then repeated count as kept, however they are now worded."""
        keep, same, (rewound, replaced) = self._kept, 0, self._rewound
        for old, new in zip(rewound, self.facts[keep:], strict=False):
            if old[:3] != new[:3]:
                break
            same += 1
        keep += same
        self.gone = rewound[same:], replaced[same:]
        self._kept, self._rewound = len(self.facts), ([], [])
        return Change(self.base + keep, self.gone[0], self.facts[keep:], self.replaced[keep:])

    def abort(self) -> None:
        self.memory.clear()
        self.rewind(self._kept)
        self.put_back(self._rewound)
        self._kept, self._rewound = len(self.facts), ([], [])
