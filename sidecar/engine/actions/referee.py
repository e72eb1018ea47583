"""Decides what one request does to the timeline: it begins an action, goes beside one, answers or revises one."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import cast

from sidecar.board.effort import TooMuchEffortError
from sidecar.engine.actions.commands import command_for, is_ruling
from sidecar.engine.actions.passed_turns import as_given, make_way
from sidecar.engine.actions.results import edge_of, is_counted, reported, result_of
from sidecar.engine.actions.runner import Repeat, Runner, aside
from sidecar.engine.history.facts import Fact, Json, RefusalError, not_allowed, why
from sidecar.engine.history.redo import REDONE, UNDONE, Undone, without_notices
from sidecar.engine.history.script import RULES_ON
from sidecar.engine.history.shapes import NextTurn, PromptAnswer, TurnStart
from sidecar.engine.history.timeline import Page
from sidecar.engine.play.asker import Waiting, busy
from sidecar.engine.play.contents import PackError
from sidecar.engine.play.turn_order import next_turn
from sidecar.engine.scene.catching_up import new_turn, overrides_first
from sidecar.engine.scene.checks import check_scene, check_whole_board, new_riders
from sidecar.engine.scene.diff import scene_diff
from sidecar.engine.scene.edits import lines_for
from sidecar.engine.scene.merge import Merge

MOST_FROM_ONE_PLAYER = 50


@contextmanager
def _saying_why() -> Iterator[None]:
    """For an undo, which has no field to blame."""
    try:
        yield
    except TooMuchEffortError:
        raise not_allowed(why(None, "refused.too_far_back")) from None
    except RefusalError as refusal:
        raise not_allowed(why(None, "refused.illegal_board", because=list(refusal.why))) from None


class Referee(Runner):
    def perform(self, request: Json, undone: Undone | None = None) -> None:
        """`undone` is what a redo would bring back."""
        kind = request["type"]
        if kind in ("scene.sync", "scene.update", "gm.edit"):
            self._take_report(request)
        elif kind == "gm.undo":
            self._undo()
        elif kind == "gm.redo":
            self._redo(undone)
        elif self.fight.status == "ended" and request.get("op") != "resume":
            raise not_allowed(why(None, "refused.ended"))
        elif kind == "attack.result":
            self._result(request)
        elif kind == "prompt.answer":
            self._answer(cast(PromptAnswer, request))
        elif kind == "prompt.reopen":
            self._reopen()
        elif kind == "prompt.expire":
            self._rerun_or_close(Fact("answer", self._still_open(request["prompt"])["key"], None))
        elif kind == "prompt.extend":
            self._extend(self._still_open(request["prompt"]))
        else:
            try:
                self._command(self._in_full(request) | {"revision": self.revision})
            except Repeat:
                self.timeline.abort()

    def switch_off(self, fault: PackError, closing: bool) -> None:
        if closing:
            self._abandon("dropped.failed")
        self._command({"type": "failed", "rule": fault.rule, "problem": str(fault)})

    def settle(self, request: Json) -> None:
        """Play moves on: ends the open action by defaults, so that this request can begin."""
        if self.fight.running:
            if not self._rerun_or_close(Fact("aside", "settle", request)):
                self._mark_undo(request, at_question=False)
        elif self.open is not None:
            play = self.new_play()
            play.player = self.player
            play.may_settle(play.creature(self.open["token"]), self.open["kind"], self.open["lapses"])
            self._mark_undo(request, at_question=True)
            self._close()
            play.notice(why(None, "dropped.paused"))

    # New commands

    def _in_full(self, request: Json) -> Json:
        """With what it means just now, so that a re-run need not work that out again."""
        if request["type"] == "turn.next":
            meant = next_turn(self.fight, cast(NextTurn, request), self.player)
            return as_given(self.timeline, meant, picks_round=True) if "to" in request else meant
        if request["type"] == "turn.start":
            return as_given(self.timeline, request, picks_round=False)
        if self.open is not None and is_ruling(self.fight, request):
            return request | {RULES_ON: self.open["key"]}
        return request

    def _take_report(self, request: Json) -> None:
        """One report may come to several commands, each of which undo takes back by itself."""
        for op in (overrides := overrides_first(self.fight, request)):
            self._command({"type": "gm.override", "op": op, "revision": self.revision})
            self._go_on()
        if request["type"] == "gm.edit" and "numbered" in request:
            # No part of the edit, since undo leaves the numbers.
            self._change_scene({"type": "scene.update", "numbered": request["numbered"]})
            self._go_on()
        self._change_scene(request)
        if turn := new_turn(self.fight, request.get("turn"), self.fight.board.creatures, "resume" in overrides):
            self._go_on()
            self._command(self._in_full(turn) | {"revision": self.revision})

    def _go_on(self) -> None:
        """As if the next command were a request of its own."""
        self.open = self.fight.get("open")
        self.fight.board.effort.renew()

    def _change_scene(self, request: Json) -> None:
        riders = new_riders(self.fight, request)
        if diff := scene_diff(self.fight, request):
            lines = lines_for(self.fight, diff) if request["type"] == "gm.edit" else None
            self._command({"type": "scene", **diff} if lines is None else {"type": "edit", "lines": lines, **diff})
        check_scene(self.fight, request, riders)

    def _command(self, request: Json) -> None:
        self._request = request
        command, drops = command_for(self.fight, request), request.get("op") in ("cancel", "end")
        if self.open is None and request.get("op") == "cancel":
            raise not_allowed(why(None, "refused.nothing_open"))
        if self.open is None:
            if command.moves_on or drops or not self._plays_quietly(request):
                self._mark_undo(request, at_question=False)
                if request["type"] == "turn.start":
                    make_way(self.new_play(), cast(TurnStart, request))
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
        elif not self._rerun_or_close(aside(request), same_prompt=True):
            self._command(request)

    def _plays_quietly(self, request: Json) -> bool:
        """What raises no question goes beside the latest action, which can then still be amended."""
        start, declined = len(self.timeline.facts), self.fight.get("declined")
        with suppress(Waiting):
            self._play_after(aside(request))
            if self.fight.get("declined") is declined:
                return True
        self.timeline.rewind(start)
        return False

    def _has_waited_too_long(self, opened: Json) -> bool:
        """No player may bring that about."""
        burden = self._burden(asides := self._asides())
        if self.player is not None:
            actors = filter(None, (self.fight.board.creatures.get(one.get("token", "")) for one in asides))
            if burden >= 0.5 or sum(self.player in actor.owners for actor in actors) >= MOST_FROM_ONE_PLAYER:
                raise busy(opened["token"], opened["kind"])
        return burden >= 1

    def _refund(self, opened: Json) -> None:
        """O7: the reactions that were spent on making or hindering an attack which is cancelled before its roll."""
        if opened["kind"] != "attack":
            return
        start, id, target = self._action_start(), opened["token"], opened["attack"]["target"]
        for slot, key, value, reason in reversed(self.timeline.facts[start:]):
            if slot == "amendable" and value:
                if value["attacker"] == id:
                    return
                # What was spent before another attack's result was spent on that one.
                target = None
            elif slot == "spent" and value and reason:
                hinders = target is not None and reason.figures.get("target") == target
                if reason.code == "reaction.on_attack" if key == id else hinders:
                    refunded = why(reason.rule, "reaction.refunded", who=key)
                    self.new_play().record("spent", key, self.fight.get("spent", key, 1) - 1 or None, refunded)
            if (slot, key) == ("spent", id):
                return

    # Answers

    def _answer(self, request: PromptAnswer) -> None:
        prompt = self._still_open(request["prompt"])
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
        self._rerun(Fact("answer", prompt["key"], answer))

    def _still_open(self, id: str) -> Json:
        if self.open is None or self.open["id"] != id:
            raise RefusalError("stale", why(None, "refused.stale_prompt"))
        return self.open

    def _extend(self, opened: Json) -> None:
        # Only notices can follow the question.
        while self.fight.get("open") is opened:
            self.timeline.rewind(self.timeline.reach(self.timeline.end - 1))
        self.timeline.add(Fact("open", "", opened | {"clock": self.revision}))

    def _result(self, request: Json) -> None:
        id = request["attack"]
        if self.open is not None and self.open["kind"] == "attack" and self.open["id"] == id:
            attack = self.open["attack"] | {"edge": edge_of(self.fight, self.open)}
            self._rerun(Fact("answer", id, reported(self.fight, request, attack)))
        elif (before := self.fight.get("amendable", id)) is None:
            raise RefusalError("stale", why(None, "refused.stale_attack"))
        elif (result := reported(self.fight, request, before)) != result_of(before):
            parties = {party: before[party] for party in ("attacker", "target")}
            verdict = "critical" if "critical" in result else result["outcome"]
            amends = why(None, "attack.amended.to", **parties, verdict=verdict)
            self._revise("answer", id, Fact("answer", id, result, amends))

    def _reopen(self) -> None:
        if declined := self.fight.get("declined"):
            self._revise("declined", "", Fact("declined", "reopened", [declined["key"]]))
        if not declined or self.fight.get("open", "", {}).get("key") != declined["key"]:
            raise RefusalError("stale", why(None, "refused.nothing_declined"))

    # Undo and redo

    def _undo(self) -> None:
        if (step := self.fight.get("undo")) is None:
            raise not_allowed(why(None, "refused.nothing_to_undo"))
        self._tell_of(UNDONE, step["what"], self._go_back(step["place"], ([], []), step["at_question"]))

    def _redo(self, undone: Undone | None) -> None:
        if undone is None:
            raise not_allowed(why(None, "refused.nothing_to_redo"))
        self._go_back(undone.place, (without_notices(undone.facts), undone.replaced), False, undone.revision)
        self._tell_of(REDONE, undone.what, undone.facts)

    def _tell_of(self, code: str, what: list[object], facts: list[Fact]) -> None:
        """Last of all, where the redo stack looks for it. The revision keeps two alike from being told as one."""
        hits = (value for slot, _, value, _ in facts if slot == "amendable" and value and value["outcome"] == "hit")
        has_hit = any(not is_counted(self.fight, hit["target"]) for hit in hits)
        self._tell(why("gm", code if has_hit else f"{code}.harmless", what=what, revision=self.revision), self.revision)

    def _go_back(self, place: int, instead: Page, at_question: bool, undone_at: int | None = None) -> list[Fact]:
        """Puts other facts in place of those from there on, and keeps what the tabletop has reported among them."""
        with _saying_why():
            merge = Merge(self.timeline, place, instead, undone_at)
        self.fight.board.effort.renew()
        patch = aside({"type": "scene", "revision": self.revision} | merge.patch) if merge.patch else None
        self.timeline.memory.clear()
        self.open = self.fight.get("open")
        is_played = (at_question or self.open) and self._rerun_or_close(patch)
        if patch:
            if not is_played:
                self._play_after(patch)
            with _saying_why():
                check_whole_board(self.fight)
        for reason in merge.left:
            self._tell(reason)
        return merge.gone
