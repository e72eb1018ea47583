"""The answers and asides that an action is re-run against."""

from collections import deque
from collections.abc import Callable, Iterable
from itertools import chain
from typing import Any

from sidecar.engine.history.facts import Fact, Json

RULES_ON = "rules on"
"""In the GM's ruling on a roll, the key of that question, since it is good for no other."""
Review = Callable[[Fact, Callable[[], Json]], Fact]
"""Given an attack's result and a way to see the attack as it now stands, gives the result that is to count."""


class Script:
    """Answers are found by their question's key, so those that an amendment has left valid are used again."""

    def __init__(self, facts: Iterable[Fact] = (), review: Review | None = None) -> None:
        self._asides: deque[tuple[int, Fact]] = deque()
        self._answers: dict[str, list[tuple[int, Fact]]] = {}
        self.reopened: set[str] = set()
        self._review = review
        for place, fact in enumerate(facts):
            if fact[0] == "answer":
                self._answers.setdefault(fact[1], []).append((place, fact))
            elif fact[0] == "aside" and RULES_ON in fact[2]:
                self._answers.setdefault(fact[2][RULES_ON], []).append((place, fact))
            elif fact[0] == "aside":
                self._asides.append((place, fact))
            elif fact[:2] == ("declined", "reopened"):
                self.reopened.update(fact[2] or ())

    def is_reopened(self, key: str) -> bool:
        """Whether that question is to be put whatever the standing order."""
        return key in self.reopened

    def next_for(self, key: str) -> Fact | None:
        """That question's answer, unless an aside came before it. Every aside is played before anything is asked."""
        answers, asides = self._answers.get(key), self._asides
        if answers and not (asides and asides[0][0] < answers[0][0]):
            if len(answers) == 1:
                del self._answers[key]
            return answers.pop(0)[1]
        return asides.popleft()[1] if asides else None

    def result_for(self, id: str, show: Callable[[], Json]) -> Fact | None:
        """As `next_for`, for an attack."""
        entry = self.next_for(id)
        return self._review(entry, show) if entry and entry.slot == "answer" and self._review else entry

    def next_aside(self) -> Fact | None:
        return self._asides.popleft()[1] if self._asides else None

    def spare(self) -> list[list[Any]]:
        """The answers and rulings not used so far, each as its key and value."""
        if not self._answers:
            return []
        return [[fact.key, fact.value] for _, fact in sorted(chain.from_iterable(self._answers.values()))]


def from_spare(spare: list[list[Any]]) -> list[Fact]:
    return [Fact("answer" if key else "aside", key, value) for key, value in spare]
