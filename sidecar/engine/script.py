"""The answers and asides that an action is re-run against."""

from collections import deque
from collections.abc import Iterable
from itertools import chain
from typing import Any

from sidecar.engine.facts import Fact


class Script:
    """Answers are found by their question's key, so those that an amendment has left valid are used again."""

    def __init__(self, facts: Iterable[Fact] = ()) -> None:
        self._asides: deque[tuple[int, Fact]] = deque()
        self._answers: dict[str, list[tuple[int, Fact]]] = {}
        for place, fact in enumerate(facts):
            if fact[0] == "answer":
                self._answers.setdefault(fact[1], []).append((place, fact))
            elif fact[0] == "aside":
                self._asides.append((place, fact))

    def next_for(self, key: str) -> Fact | None:
        """That question's answer, unless an aside came before it. Every aside is played before anything is asked."""
        answers, asides = self._answers.get(key), self._asides
        if answers and not (asides and asides[0][0] < answers[0][0]):
            if len(answers) == 1:
                del self._answers[key]
            return answers.pop(0)[1]
        return asides.popleft()[1] if asides else None

    def next_aside(self) -> Fact | None:
        return self._asides.popleft()[1] if self._asides else None

    def spare(self) -> list[list[Any]]:
        """The answers not used so far, each as its key and value."""
        if not self._answers:
            return []
        return [[fact.key, fact.value] for _, fact in sorted(chain.from_iterable(self._answers.values()))]
