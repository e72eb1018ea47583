"""Records the facts of one run of one action, and tells the packs of each moment in it."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from sidecar.board.creature import Creature
from sidecar.board.paths import place_of
from sidecar.board.space import tidy
from sidecar.engine.history.facts import RefusalError, Why, why
from sidecar.engine.history.timeline import Timeline
from sidecar.engine.play.fight import FightState


class SwitchedOff(BaseException):
    """Ends a rule whose pack was switched off while it waited. Not an Exception, so that no rule catches it."""


class Upset(NamedTuple):
    """Public. A rule has moved a creature against its will, or given it a `condition`."""

    creature: Creature
    condition: str | None = None


CARRYING = 20
"""The effort of moving one rider with its mount."""
MUST_NOT_ASK = frozenset({"damage", "board_change", "declaration", "with_step"})


class Recorder:
    def __init__(self, timeline: Timeline[FightState]) -> None:
        self.timeline, self.fight, self.board = timeline, timeline.fight, timeline.fight.board
        self.record = timeline.record
        self.rule: str | None = None
        """The pack that is acting."""
        self.upsets: list[Upset] = []
        """Those that the packs have not yet heard of."""

    def clear(self, slot: str, reason: Callable[[str], Why] | None = None) -> None:
        if keys := self.fight.slots[slot]:
            for key in sorted(keys):
                self.record(slot, key, None, reason and reason(key))

    def switch(self, slot: str, key: str, member: str, on: bool, reason: Why | None = None) -> None:
        """For a slot that holds a sorted list."""
        members = {*self.fight.get(slot, key, ())}
        self.record(slot, key, sorted(members | {member} if on else members - {member}) or None, reason)

    def place(self, creature: Creature, to: Sequence[float], reason: Why) -> None:
        """Moves it, with its mount or riders. The caller says `board_changed` when the whole change is made."""
        start = place_of(creature)
        end = list(to) if len(to) == 3 else [*to, creature.elevation]
        is_pinned = creature.id in self.fight.slots["overrides"] and end[2] == creature.elevation
        self.record(
            "at", creature.id, [*end[:2], self.fight.reported_elevation(creature.id)] if is_pinned else end, reason
        )
        if len(start) == 3:
            for other in self.board.saddle_mates(creature)[1:]:
                self.board.effort.spend(CARRYING)
                same = reason._replace(figures=reason.figures | {"who": other.id})
                carried = why(reason.rule, "carried", who=other.id, mount=creature.id)
                self.carry(other, start, end, same if reason.figures.get("who") == creature.id else carried)

    def carry(self, creature: Creature, start: Sequence[float], end: Sequence[float], reason: Why) -> None:
        place = [tidy(own + new - old) for own, old, new in zip(place_of(creature), start, end, strict=True)]
        self.record("at", creature.id, place, reason._replace(figures=reason.figures | {"to": place[:2]}))

    def creature(self, id: str) -> Creature:
        if id not in self.board.creatures:
            raise RefusalError("unknown_token", why(None, "refused.unknown_token", id=id))
        return self.board.creatures[id]

    def announce(self, moment: str, *about: Any, of_the_hidden: bool = False) -> None:
        fight, outer, arguments = self.fight, self.rule, (self, *about)
        for pack, hook in fight.hooks[moment]:
            if pack.name in fight.rules.on and (pack.hidden_too or not of_the_hidden):
                self.rule = pack.name
                try:
                    hook(*arguments)
                except SwitchedOff:
                    pass
                finally:
                    self.rule = outer
                if self.upsets and moment not in MUST_NOT_ASK:
                    self.announce_upsets()

    def announce_upsets(self) -> None:
        """Once the rule that caused them is done, so that whatever they ask does not come in the middle of it."""
        upsets, self.upsets = self.upsets, []
        if upsets:
            self.announce("upset", upsets)

    def anything_changed(self) -> None:
        self.announce("board_change", None)
