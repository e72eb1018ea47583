"""An action whose questions are answered, and whose attacks are rolled, as they come: so it is run only once."""

from collections.abc import Callable
from typing import Protocol

from sidecar.engine.history.facts import Fact, Json
from sidecar.engine.history.script import Script
from sidecar.engine.history.timeline import Timeline
from sidecar.engine.play.asker import A
from sidecar.engine.play.fight import FightState
from sidecar.engine.play.play import Run
from sidecar.engine.play.question import Ask

NO_SCRIPT = Script()


def no_aside(play: Run, entry: Fact) -> None:
    """Nobody does anything while a question waits."""


class Players(Protocol):
    def answer(self, play: Run, asked: Ask, is_automatic: bool) -> Json:
        """Its `option`, and for a roll its `total`."""

    def result(self, shown: Json) -> Json:
        """An attack's, as it is stored."""


class Rehearsal(Run):
    def __init__(self, timeline: Timeline[FightState], players: Players) -> None:
        super().__init__(timeline, NO_SCRIPT, len(timeline.facts), no_aside)
        self._players = players

    def remembered(self, build: Callable[[], A | None], pick: int = 0) -> A | None:
        return build()

    def _answer_to(self, asked: Ask, order: str) -> Fact:
        return Fact("answer", asked.key, self._players.answer(self, asked, order != "ask"))

    def _result_of(self, id: str, show: Callable[[], Json]) -> Fact:
        return Fact("answer", id, self._players.result(show()))
