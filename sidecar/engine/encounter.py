"""One fight, changed one whole request at a time."""

from collections.abc import Iterable, Mapping

from sidecar.engine.chronicle import Chronicle
from sidecar.engine.facts import Fact, Json
from sidecar.engine.fight import Fight
from sidecar.engine.pack import Pack
from sidecar.engine.referee import Referee
from sidecar.engine.timeline import Change, Timeline


class Encounter:
    def __init__(self, id: str, catalog: Mapping[str, Pack]) -> None:
        self.id = id
        self.revision = 0
        self.fight = Fight(catalog)
        self.timeline = Timeline(self.fight)
        self.chronicle = Chronicle()

    def perform(self, request: Json, player: str | None) -> Change:
        """Does all of the request, or raises and has done none of it."""
        self.fight.board.effort.renew()
        try:
            Referee(self.timeline, self.revision + 1, player).perform(request)
        except BaseException:
            self.timeline.abort()
            raise
        return self._commit()

    def restore(self, keep: int, facts: Iterable[Fact]) -> None:
        """Folds in one stored change. No rule runs, so an old encounter opens as it was played."""
        self.timeline.rewind(keep)
        self.timeline.extend(facts)
        self._commit()

    def _commit(self) -> Change:
        change = self.timeline.commit()
        if not change.is_empty:
            self.revision += 1
            self.chronicle.record(self.revision, change, self.fight)
        return change
