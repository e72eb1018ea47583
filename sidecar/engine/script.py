"""The answers and asides that an action is re-run against."""

from collections import defaultdict, deque
from collections.abc import Iterable

from sidecar.engine.facts import INPUTS, Fact


class Script:
    """Answers are found by their question's key, so those that an amendment has left valid are used again."""

    def __init__(self, facts: Iterable[Fact] = ()) -> None:
        self._asides: deque[tuple[int, Fact]] = deque()
        self._answers: defaultdict[str, deque[tuple[int, Fact]]] = defaultdict(deque)
        for place, fact in enumerate(facts):
            if fact.slot in INPUTS:
                (self._asides if fact.slot == "aside" else self._answers[fact.key]).append((place, fact))

    def next_for(self, key: str) -> Fact | None:
        """That question's answer, unless an aside came before it. Every aside is played before anything is asked."""
        answers = self._answers.get(key)
        if answers and not (self._asides and self._asides[0][0] < answers[0][0]):
            return answers.popleft()[1]
        return self.next_aside()

    def next_aside(self) -> Fact | None:
        return self._asides.popleft()[1] if self._asides else None

    def spare(self) -> list[Fact]:
        """The answers not used so far."""
        return [fact for _, fact in sorted(entry for answers in self._answers.values() for entry in answers)]
