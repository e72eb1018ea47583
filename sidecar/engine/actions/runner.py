"""Runs an action, and runs it again.

An action is a plain function. An unanswered question unwinds it, and each answer runs it again from its start.
"""

from collections.abc import Callable, Iterable

import orjson

from sidecar import __version__
from sidecar.board.effort import TooMuchEffortError
from sidecar.engine.actions.commands import as_first_meant, command_for, summary
from sidecar.engine.actions.results import SecondLook
from sidecar.engine.history.facts import TOLD, Fact, Json, RefusalError, Why, why
from sidecar.engine.history.script import RULES_ON, Script, from_spare
from sidecar.engine.history.timeline import Timeline
from sidecar.engine.play.asker import Waiting
from sidecar.engine.play.fight import FightState
from sidecar.engine.play.play import Run

MOST_ASIDES, MOST_ASIDE_BYTES, MOST_RESHAPED = 500, 2**20, 10_000
NOT_OUTCOMES = TOLD | {"open", "undo", "amendable", "declined"}


class DivergedError(RefusalError):
    """Run again, the open action no longer does what it did: a rule has changed under it."""

    def __init__(self) -> None:
        super().__init__("conflict", why(None, "refused.diverged"))


class Repeat(BaseException):
    """An act under an open question has changed nothing, so it is not kept: every later re-run would replay it."""


def _outcomes(facts: Iterable[Fact]) -> list[tuple[object, ...]]:
    """A later release may give a condition together with others."""
    return [fact[: 2 if fact[0] == "conditions" else 3] for fact in facts if fact[0] not in NOT_OUTCOMES]


def aside(request: Json) -> Fact:
    return Fact("aside", "", request)


def _move_on(play: Run) -> None:
    play.clear("amendable")
    play.clear("declined")


class Runner:
    """Lives for one request, which will be stored as `revision`. `player` is None for the GM."""

    def __init__(self, timeline: Timeline[FightState], revision: int, player: str | None = None) -> None:
        self.timeline, self.fight, self.revision, self.player = timeline, timeline.fight, revision, player
        self.open: Json | None = self.fight.get("open")
        self.on_settling: Callable[[], object] | None = None
        self._request: Json | None = None
        """The one in hand, whose refusal stands where that of a replayed aside does not."""
        self._refused = False

    def new_play(self, script: Script | None = None, revision: int | None = None) -> Run:
        return Run(self.timeline, script or Script(), revision or self.revision, self._play_aside)

    def _tell(self, reason: Why, value: object = None) -> None:
        """A notice about this request itself, which no re-run repeats."""
        self.timeline.add(Fact("notice", reason.code, value, reason))

    def _mark_undo(self, request: Json, at_question: bool) -> None:
        step = {"place": self.timeline.end, "at_question": at_question, "what": list(summary(request))}
        self.timeline.add(Fact("undo", "", step))

    # Beginning and ending

    def _begin(self, request: Json) -> None:
        play = self.new_play()
        self.timeline.memory.clear()
        _move_on(play)
        play.record("action", "", {"request": request, "start": self.timeline.end + 1, "version": __version__})
        self._run(play, request, same_prompt=False)

    def _close(self) -> None:
        play = self.new_play()
        play.record("open", "", None)
        _move_on(play)

    def _abandon(self, code: str) -> None:
        self._close()
        self.open = None
        self.new_play().notice(why(None, code))

    # Asides

    def _play_aside(self, play: Run, entry: Fact) -> None:
        request: Json = entry.value
        if entry.key == "settle":
            self._mark_undo(request, at_question=True)
            self.timeline.add(entry)
            play.mode, play.player = "settling", self.player
            if self.on_settling:
                self.on_settling()
            return
        start = len(self.timeline.facts)
        try:
            command = command_for(self.fight, request)
            if command.undoable:
                self._mark_undo(request, at_question=play.asking is not None)
            self.timeline.add(entry)
            recorded, is_waiting = len(self.timeline.facts), play.asking is not None
            command.run(play, request)
            is_new_act = entry.value is self._request and request["type"] == "token.act"
            if is_new_act and is_waiting and len(self.timeline.facts) == recorded:
                raise Repeat
        except RefusalError as refusal:
            # An amendment may have made an old aside impossible, or needless. That must not refuse the amendment.
            self._refused |= request is self._request or refusal.code == "busy"
            if self._refused:
                raise
            self.timeline.rewind(start)
            self.timeline.add(entry)

    def _play_after(self, entry: Fact) -> None:
        """With nothing open."""
        self._play_aside(self.new_play(), entry)

    def _asides(self) -> list[Json]:
        """Since the latest action began."""
        start = self._action_start()
        return [fact.value for fact in self.timeline.facts[start:] if fact.slot == "aside"]

    def _burden(self, asides: list[Json]) -> float:
        """Every re-run replays every aside, so there has to be an end to them. At 1 there is."""
        if len(asides) >= MOST_ASIDES:
            return 1
        grids = sum("grid" in one.get("settings", ()) for one in asides if one["type"] in ("scene", "edit"))
        reshaped = grids * len(self.fight.board.creatures)
        return max(len(asides) / MOST_ASIDES, len(orjson.dumps(asides)) / MOST_ASIDE_BYTES, reshaped / MOST_RESHAPED)

    # Running again

    def _action_start(self) -> int:
        return self.timeline.reach(self.fight.get("action")["start"])

    def _rerun(self, entry: Fact | None, same_prompt: bool = False) -> None:
        start = self._action_start()
        past = self.timeline.facts[start:]
        self._run_again([*past, entry] if entry else past, [], entry, same_prompt)

    def _revise(self, slot: str, key: str, instead: Fact) -> None:
        """Runs the latest action again, with another input where it last set that key."""
        if self._burden(self._asides()) >= 1:
            raise RefusalError("stale", why(None, "refused.overtaken"))
        start = self._action_start()
        past = self.timeline.facts[start:]
        place = max(index for index, fact in enumerate(past) if fact[:2] == (slot, key))
        self.timeline.memory.clear()
        self._run_again([*past[:place], instead], past[place + 1 :], None, same_prompt=True, new_clock=True)

    def _run_again(
        self, agreed: list[Fact], later: list[Fact], awaited: Fact | None, same_prompt: bool, new_clock: bool = False
    ) -> None:
        """What `agreed` came to must all occur again, in order, unless another release's rules brought it about.

        `awaited` is the input that is meant for the open question.
        """
        start, action = self._action_start(), self.fight.get("action")
        request, is_upgraded = action["request"], action.get("version") != __version__
        if "version" not in action:
            request = as_first_meant(self.fight, request)
        spare = from_spare(self.open["spare"]) if self.open else []
        second_look = SecondLook(self.fight, [*later, *spare]) if later or spare else None
        script = Script([*agreed, *later, *spare], second_look)
        self.timeline.rewind(start)
        play = self.new_play(script, request["revision"])
        play.record("declined", "reopened", sorted(script.reopened) or None)
        try:
            trailing = self._run(play, request, same_prompt, new_clock)
        except RefusalError as refusal:
            if self._refused or refusal.code == "busy":
                raise
            # The action itself is now refused, as when its pack has gone.
            raise DivergedError from None
        now = iter(_outcomes(self.timeline.facts[start:]))
        if any(entry is awaited for entry in trailing) or not all(outcome in now for outcome in _outcomes(agreed)):
            if not is_upgraded:
                raise DivergedError
            self._tell(why("gm", "replayed"))
        for reason in second_look.told if second_look else ():
            self._tell(reason)

    def _rerun_or_close(self, entry: Fact | None, same_prompt: bool = False) -> bool:
        """Play is never stuck behind an action that cannot be re-run: it ends, keeping what has happened.

        False if so, and then the input has not been played.
        """
        start = self._action_start()
        past = self.timeline.page(start)
        try:
            self._rerun(entry, same_prompt)
        except (DivergedError, TooMuchEffortError) as error:
            self.fight.board.effort.renew()
            self.timeline.rewind(start)
            self.timeline.put_back(past)
            self._abandon("diverged" if isinstance(error, DivergedError) else "dropped.overtaken")
            return False
        return True

    def _run(self, play: Run, request: Json, same_prompt: bool, new_clock: bool = False) -> list[Fact]:
        """Returns the asides that no question was waiting for."""
        trailing = []
        try:
            command_for(self.fight, request).run(play, request)
            self._lapse_declined(play)
            while (entry := play.script.next_aside()) is not None:
                trailing.append(entry)
                self._play_aside(play, entry)
                self._lapse_declined(play)
        except Waiting as waiting:
            self._lapse_declined(play)
            shown, before = waiting.shown, self.open or {}
            same = same_prompt and before.get("key") == shown["key"] and before.get("options") == shown.get("options")
            id = shown.get("id") or (before["id"] if same else f"prompt-{self.revision}")
            clock = before["clock"] if same and not new_clock else self.revision
            play.record("open", "", shown | {"id": id, "clock": clock, "spare": play.script.spare()})
        return trailing

    def _lapse_declined(self, play: Run) -> None:
        """What an order declined can be reopened only until somebody answers something else."""
        for slot, key, value, _ in reversed(self.timeline.facts) if self.fight.get("declined") else ():
            if (slot, key) == ("declined", ""):
                return
            if slot == "answer" or (slot == "aside" and RULES_ON in value):
                play.record("declined", "", None)
                return
