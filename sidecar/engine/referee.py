"""Runs a request against the timeline: begins an action, re-runs the open one, or takes one back.

An action is a plain function. An unanswered question unwinds it, and each answer runs it again from its start.
"""

from collections.abc import Callable, Iterable, Sequence

import orjson

from sidecar.board.effort import TooMuchEffortError
from sidecar.engine.asker import Waiting, busy
from sidecar.engine.commands import command_for, summary
from sidecar.engine.contents import PackError
from sidecar.engine.edits import lines_for
from sidecar.engine.facts import TOLD, Fact, Json, RefusalError, not_allowed, why
from sidecar.engine.play import Play
from sidecar.engine.results import judged, reported, result_of
from sidecar.engine.scene_checks import check_positions, check_scene, new_riders
from sidecar.engine.scene_diff import scene_diff
from sidecar.engine.scene_replay import to_replay, without_tokens
from sidecar.engine.script import Script
from sidecar.engine.timeline import Timeline
from sidecar.engine.turn_order import next_turn

MOST_ASIDES, MOST_ASIDE_BYTES = 500, 2**20
NOT_OUTCOMES = TOLD | {"open", "undo"}
MOST_FROM_ONE_PLAYER = 50


class DivergedError(RefusalError):
    """Run again, the open action no longer does what it did: a rule has changed under it."""

    def __init__(self) -> None:
        super().__init__("conflict", why(None, "refused.diverged"))


class _Repeat(BaseException):
    """An act under an open question has changed nothing, so it is not kept: every later re-run would replay it."""


def _outcomes(facts: Iterable[Fact]) -> list[tuple[object, ...]]:
    return [fact[:3] for fact in facts if fact[0] not in NOT_OUTCOMES]


def _aside(request: Json) -> Fact:
    return Fact("aside", "", request)


class Referee:
    """Lives for one request, which will be stored as `revision`. `player` is None for the GM."""

    def __init__(self, timeline: Timeline, revision: int, player: str | None = None) -> None:
        self.timeline, self.fight, self.revision, self.player = timeline, timeline.fight, revision, player
        self.open: Json | None = self.fight.get("open")
        self._request: Json | None = None
        self._refused = False
        self.on_settling: Callable[[], object] | None = None

    def perform(self, request: Json) -> None:
        kind = request["type"]
        if kind in ("scene.sync", "scene.update", "gm.edit"):
            riders = new_riders(self.fight, request)
            if diff := scene_diff(self.fight, request):
                head = (
                    {"type": "edit", "lines": lines_for(self.fight, diff)} if kind == "gm.edit" else {"type": "scene"}
                )
                self._command(head | diff)
            check_scene(self.fight, request, riders)
        elif kind == "gm.undo":
            had_map = self.fight.rules.arena.has_map
            self._undo()
            if not had_map:
                check_positions(self.fight, sorted(self.fight.board.creatures), lambda id: "")
        elif self.fight.status == "ended" and request.get("op") != "resume":
            raise not_allowed(why(None, "refused.ended"))
        elif kind == "attack.result":
            self._result(request)
        elif kind == "prompt.answer":
            self._answer(request)
        elif kind == "prompt.expire":
            self._rerun_or_close([Fact("answer", self._still_open(request)["key"], None)])
        elif kind == "prompt.extend":
            opened = self._still_open(request)
            self.timeline.rewind(self.timeline.reach(self.timeline.end - 1))
            self.timeline.add(Fact("open", "", opened | {"clock": self.revision}))
        else:
            request = next_turn(self.fight, request, self.player) if kind == "turn.next" else request
            try:
                self._command(request | {"revision": self.revision})
            except _Repeat:
                self.timeline.abort()

    def switch_off(self, fault: PackError, closing: bool) -> None:
        if closing:
            self._abandon("dropped.failed")
        self._command({"type": "failed", "rule": fault.rule, "problem": str(fault)})

    def settle(self, request: Json) -> None:
        """Play moves on: ends the open action by defaults, so that this request can begin."""
        if self.fight.running:
            self._rerun_or_close([Fact("aside", "settle", request)])
        elif self.open is not None:
            play = self.new_play()
            play.player = self.player
            play.may_settle(play.creature(self.open["token"]), self.open["kind"], self.open["lapses"])
            self._mark_undo(request, at_question=True)
            self._close()
            play.notice(why(None, "dropped.paused"))

    def new_play(self, script: Script | None = None, revision: int | None = None) -> Play:
        return Play(self.timeline, script or Script(), revision or self.revision, self._play_aside)

    # New commands

    def _command(self, request: Json) -> None:
        self._request = request
        command, drops = command_for(self.fight, request), request.get("op") in ("cancel", "end")
        if self.open is None and request.get("op") == "cancel":
            raise not_allowed(why(None, "refused.nothing_open"))
        if self.open is None and not command.closes_amending:
            self._play_after(_aside(request))
        elif self.open is None:
            self._mark_undo(request, at_question=False)
            self._begin(request)
        elif drops:
            # With no re-run, so that this works whatever has become of the action's rules.
            self._mark_undo(request, at_question=True)
            self._refund(self.open)
            self._close()
            self._begin(request)
        elif command.moves_on:
            self.settle(request)
            self._begin(request)
        elif self._has_waited_too_long(self.open):
            self._abandon("dropped.overtaken")
            self._command(request)
        else:
            self._rerun_or_close([_aside(request)], same_prompt=True)

    def _has_waited_too_long(self, opened: Json) -> bool:
        """Every re-run replays every aside, so there has to be an end to them. No player may bring that about."""
        start = self._action_start()
        facts = self.timeline.facts[start:]
        asides = [fact.value for fact in facts if fact.slot == "aside"]
        share = max(len(asides) / MOST_ASIDES, len(orjson.dumps(asides)) / MOST_ASIDE_BYTES)
        if self.player is not None:
            actors = filter(None, (self.fight.board.creatures.get(aside.get("token", "")) for aside in asides))
            if share >= 0.5 or sum(self.player in actor.owners for actor in actors) >= MOST_FROM_ONE_PLAYER:
                raise busy(opened["token"], opened["kind"])
        return share >= 1

    def _refund(self, opened: Json) -> None:
        """O7: the reaction that was spent on an attack which is cancelled before its roll."""
        start, id = self._action_start(), opened["token"]
        for slot, key, value, reason in reversed(self.timeline.facts[start:] if opened["kind"] == "attack" else []):
            if slot == "amendable" and value and value["attacker"] == id:
                break
            if (slot, key) == ("spent", id):
                if reason and reason.code == "reaction.on_attack":
                    self.new_play().record(
                        "spent", id, value - 1 or None, why(reason.rule, "reaction.refunded", who=id)
                    )
                break

    def _abandon(self, code: str) -> None:
        self._close()
        self.open = None
        self.new_play().notice(why(None, code))

    def _begin(self, request: Json) -> None:
        play = self.new_play()
        self.timeline.memory.clear()
        play.clear("amendable")
        play.record("action", "", {"request": request, "start": self.timeline.end + 1})
        self._run(play, request, same_prompt=False)

    def _play_aside(self, play: Play, entry: Fact) -> None:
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
            if command.closes_amending:
                play.clear("amendable")
            recorded, is_waiting = len(self.timeline.facts), play.asking is not None
            command.run(play, request)
            is_new_act = entry.value is self._request and request["type"] == "token.act" and not request.get("repeat")
            if is_new_act and is_waiting and len(self.timeline.facts) == recorded:
                raise _Repeat
        except RefusalError as refusal:
            # An amendment may have made an old aside impossible, or needless. That must not refuse the amendment.
            self._refused |= request is self._request or refusal.code == "busy"
            if self._refused:
                raise
            self.timeline.rewind(start)
            self.timeline.add(entry)

    def _play_after(self, entry: Fact) -> None:
        """With nothing open. An undo may replay many, and each was affordable when it came."""
        self.fight.board.effort.renew()
        self._play_aside(self.new_play(), entry)

    def _mark_undo(self, request: Json, at_question: bool) -> None:
        step = {"place": self.timeline.end, "at_question": at_question, "what": list(summary(request))}
        self.timeline.add(Fact("undo", "", step))

    def _close(self) -> None:
        play = self.new_play()
        play.record("open", "", None)
        play.clear("amendable")

    # Answers

    def _answer(self, request: Json) -> None:
        prompt = self._still_open(request)
        if prompt["kind"] == "attack":
            raise RefusalError("stale", why(None, "refused.stale_prompt"))
        if request["option"] not in prompt["options"]:
            reason = why(None, "refused.unknown_option", option=request["option"], options=list(prompt["options"]))
            raise RefusalError("invalid", reason, "/option")
        answer = {"option": prompt["options"][request["option"]]}
        if prompt["is_save"] and request["option"] != "decline":
            if "total" not in request:
                raise RefusalError("invalid", why(None, "refused.no_total"), "/total")
            answer["total"] = request["total"]
        self._rerun([Fact("answer", prompt["key"], answer)])

    def _still_open(self, request: Json) -> Json:
        if self.open is None or self.open["id"] != request["prompt"]:
            raise RefusalError("stale", why(None, "refused.stale_prompt"))
        return self.open

    def _result(self, request: Json) -> None:
        id = request["attack"]
        before = self.fight.get("amendable", id)
        if request["outcome"] == "rolled":
            request = judged(self.fight, request)
        result = Fact("answer", id, reported(request, before))
        if self.open is not None and self.open["kind"] == "attack" and self.open["id"] == id:
            self._rerun([result])
        elif before is None:
            raise RefusalError("stale", why(None, "refused.stale_attack"))
        elif result_of(before) != result.value:
            amends = why(None, "attack.amended", attacker=before["attacker"], target=before["target"], **result.value)
            self.timeline.memory.clear()
            self._rerun([], amended=result._replace(why=amends), same_prompt=True)

    def _undo(self) -> None:
        step = self.fight.get("undo")
        if step is None:
            raise not_allowed(why(None, "refused.nothing_to_undo"))
        place, now = self.timeline.reach(step["place"]), dict(self.fight.slots["setting"])
        facts = self.timeline.facts[place:]
        since = [fact.value for fact in facts if fact.slot == "aside"]
        undone = {"type": "undone", "what": step["what"], "revision": self.revision}
        if not any(fact.slot == "amendable" and fact.value and fact.value["outcome"] == "hit" for fact in facts):
            undone["harmless"] = True
        creatures = self.fight.board.creatures
        mounts = {id: one.carrier.id for id, one in creatures.items() if one.carrier}
        self.timeline.rewind(place)
        scenes = [one for one in since if one["type"] == "scene"]
        if added := {id for one in since if one["type"] == "edit" for id in one.get("tokens", ())} - creatures.keys():
            scenes = [without_tokens(one, added) for one in scenes]
        kept = map(_aside, to_replay(scenes, self.fight.slots["setting"], now, mounts))
        asides = [_aside(undone), *kept]
        self.timeline.memory.clear()
        if step["at_question"]:
            self.open = self.fight.get("open")
            self._rerun_or_close(asides)
        else:
            for aside in asides:
                self._play_after(aside)

    # Running

    def _action_start(self) -> int:
        return self.timeline.reach(self.fight.get("action")["start"])

    def _rerun(self, inputs: Sequence[Fact], amended: Fact | None = None, same_prompt: bool = False) -> None:
        start, request = self._action_start(), self.fight.get("action")["request"]
        past = agreed = self.timeline.facts[start:]
        if amended is not None:
            place = next(index for index, fact in enumerate(past) if fact[:2] == amended[:2])
            agreed, past = past[:place], [*past[:place], amended, *past[place + 1 :]]
        spare = [Fact("answer", *entry) for entry in self.open["spare"]] if self.open else []
        self.timeline.rewind(start)
        play = self.new_play(Script([*past, *inputs, *spare]), request["revision"])
        try:
            self._run(play, request, same_prompt, new_clock=amended is not None)
        except RefusalError as refusal:
            if self._refused or refusal.code == "busy":
                raise
            # The action itself is now refused, as when its pack has gone.
            raise DivergedError from None
        expected = _outcomes([*agreed, amended or inputs[0]])
        if _outcomes(self.timeline.facts[start:])[: len(expected)] != expected:
            raise DivergedError

    def _rerun_or_close(self, inputs: Sequence[Fact], same_prompt: bool = False) -> None:
        """Play is never stuck behind an action that cannot be re-run: it ends, and what has happened is kept."""
        start = self._action_start()
        past = self.timeline.facts[start:]
        try:
            self._rerun(inputs, same_prompt=same_prompt)
        except (DivergedError, TooMuchEffortError) as error:
            self.fight.board.effort.renew()
            self.timeline.rewind(start)
            self.timeline.extend(past)
            self._abandon("diverged" if isinstance(error, DivergedError) else "dropped.overtaken")
            for entry in inputs:
                if entry.key == "settle":
                    self._mark_undo(entry.value, at_question=False)
                elif self._request is not None and entry.value is self._request:
                    self._command(self._request)
                elif entry.slot == "aside":
                    self._play_after(entry)

    def _run(self, play: Play, request: Json, same_prompt: bool, new_clock: bool = False) -> None:
        try:
            command_for(self.fight, request).run(play, request)
            while (aside := play.script.next_aside()) is not None:
                self._play_aside(play, aside)
        except Waiting as waiting:
            shown, before = waiting.shown, self.open or {}
            same = same_prompt and before.get("key") == shown["key"] and before.get("options") == shown.get("options")
            id = shown.get("id") or (before["id"] if same else f"prompt-{self.revision}")
            clock = before["clock"] if same and not new_clock else self.revision
            play.record("open", "", shown | {"id": id, "clock": clock, "spare": play.script.spare()})
