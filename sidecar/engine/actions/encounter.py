"""One fight, changed one whole request at a time."""

from collections.abc import Iterable
from typing import Any

from sidecar.engine.actions.faults import despite_faults
from sidecar.engine.actions.referee import Referee
from sidecar.engine.history.chronicle import Chronicle, Faces
from sidecar.engine.history.facts import Fact, Json
from sidecar.engine.history.numbering import Given
from sidecar.engine.history.redo import Undone, stack_after
from sidecar.engine.history.timeline import Change, Timeline
from sidecar.engine.play.catalog import Catalog
from sidecar.engine.play.contents import PackError
from sidecar.engine.play.fight import FightState


class Encounter:
    def __init__(self, id: str, catalog: Catalog) -> None:
        self.id = id
        self.revision = 0
        self.fight = FightState(catalog)
        self.timeline = Timeline(self.fight)
        self.chronicle = Chronicle()
        self.undone: list[Undone] = []
        """What redo can bring back, the next last."""
        self._undone_before = self.undone
        self.faults: list[PackError] = []
        """What packs raised during the latest request."""

    @property
    def redo(self) -> list[Any] | None:
        """What `gm.redo` would bring back, as a reason."""
        return self.undone[-1].what if self.undone else None

    def perform(self, request: Json, player: str | None) -> Change:
        """Does all of the request, or raises and has done none of it."""

        def work() -> None:
            off = dict.fromkeys(fault.rule for fault in self.faults) if "rules" in request else None
            fields = request | {"rules": request["rules"] | off} if off else request
            Referee(self.timeline, self.revision + 1, player).perform(fields, next(reversed(self.undone), None))

        try:
            despite_faults(self.timeline, self.revision + 1, self.faults, work, None)
        except BaseException:
            self.timeline.abort()
            raise
        return self._commit()

    def restore(self, keep: int, facts: Iterable[Fact]) -> None:
        """Folds in one stored change. No rule runs, so an old encounter opens as it was played."""
        self.timeline.rewind(self.timeline.reach(keep))
        self.timeline.extend(facts)
        self._commit()

    def take_back(self, change: Change) -> None:
        """The latest, which could not be stored."""
        if not change.is_empty:
            self.timeline.rewind(self.timeline.reach(change.keep))
            self.timeline.put_back(self.timeline.gone)
            self.undone = self._undone_before
            self.timeline.commit()
            self.timeline.memory.clear()
            self.revision -= 1
            self.chronicle.resume(self.revision, self.chronicle.faces, self.chronicle.numbering.given, self.fight)

    def resume(self, revision: int, slots: dict[str, Json], faces: Faces, numbers: list[Given]) -> None:
        """On a blank encounter: takes up from a snapshot, whose facts the timeline reads back as it needs them."""
        for slot in dict.fromkeys(("setting", "token", *slots)):
            for key, value in slots.get(slot, {}).items():
                self.fight.apply(slot, key, value)
        self.revision = revision
        self.chronicle.resume(revision, faces, numbers, self.fight)

    def _commit(self) -> Change:
        change = self.timeline.commit()
        if not change.is_empty:
            self.revision += 1
            self.chronicle.record(self.revision, change, self.fight)
            self._undone_before = self.undone
            self.undone = stack_after(self.undone, self.revision, change, self.timeline.gone[1])
        return change
