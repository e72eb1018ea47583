"""Asks a question, again after each change under it, until a standing order or the script answers it."""

from collections.abc import Callable, Sequence
from typing import Any, Literal, TypeVar

from sidecar.board.creature import Creature
from sidecar.board.paths import place_of
from sidecar.engine.history.faces import unknown_to
from sidecar.engine.history.facts import Fact, Json, RefusalError, Why, why
from sidecar.engine.history.reasons import figures_of
from sidecar.engine.history.script import Script
from sidecar.engine.history.timeline import Timeline
from sidecar.engine.play.conditions import doubts
from sidecar.engine.play.fight import FightState
from sidecar.engine.play.forecast import forecasts
from sidecar.engine.play.question import DECLINE, Answer, Ask, Choice, Gain, Offer, Roll, figures_for, wording
from sidecar.engine.play.recorder import Recorder, SwitchedOff

A = TypeVar("A", bound=Ask)


class Waiting(BaseException):
    """Unwinds the action at its first unanswered question. Not an Exception, so that no rule catches it."""

    def __init__(self, shown: Json) -> None:
        self.shown = shown


class Asker(Recorder):
    mode: Literal["live", "settling", "trial"] = "live"
    player: str | None = None
    """Who is moving on, while settling; None is the GM."""
    asking: Ask | Literal["attack"] | None = None
    """What is waiting while an aside runs."""
    ruling: Json
    """What the GM has laid down for the question being asked."""
    depth = interruptions = picks = 0
    walkers: Sequence[Creature] = ()
    may_ask = True
    _building = False

    def __init__(
        self, timeline: Timeline[FightState], script: Script, revision: int, aside: Callable[[Any, Fact], None]
    ) -> None:
        super().__init__(timeline)
        self.script, self._aside = script, aside
        self.revision = revision
        """The revision at which the action began, from which its attacks take their ids."""
        self.tried: list[Json] = []
        """In a trial, each offer of an attack."""
        self.spared: dict[tuple[str, str, str], Why] = {}
        """The attacks that were not offered, by attacker, target and excuse."""
        self.attacks: dict[str, int] = {}
        self._built: dict[int, int] = {}

    def ask(self, build: Callable[[], A | None], ruling: Json | None = None) -> tuple[A, Answer] | None:
        """`build` is called again whenever the board changes under the question; None from it gives None."""
        if not self.may_ask:
            raise TypeError("nothing may be asked at this moment")
        while True:
            self.ruling = {} if ruling is None else ruling
            asked = build()
            if asked is None or not self._applies(asked):
                return None
            if len(asked.answers) == 1 and not isinstance(asked, Roll):
                return asked, Answer(asked.answers[0])
            if self.mode == "trial":
                return asked, self._try(asked)
            order = self.fight.order(asked.creature, asked.question.order)
            if order == "never" and asked.despite_never:
                order = "ask"
            order = self.weighed(asked, order)
            option = asked.by_order(order)
            is_declined = option == DECLINE and isinstance(asked, Choice) and asked.question.lapses == "for anyone"
            if is_declined and self.script.is_reopened(asked.key):
                order, option = "ask", None
            elif is_declined:
                self.record("declined", "", {"key": asked.key, "token": asked.creature.id, "kind": asked.question.kind})
            withheld = self.mode == "settling" and isinstance(asked, Offer) and order == "always"
            if option is not None and not withheld:
                return asked, self._told(asked, Answer(option), "order")
            if self.mode == "settling":
                self.may_settle(asked.creature, asked.question.kind, asked.question.lapses)
                return asked, self._told(asked, Answer(asked.default), "silence")
            entry = self._answer_to(asked, order)
            if entry.slot == "aside":
                self._play_aside(entry, asked)
            elif (answer := self._recorded(asked, entry)) is not None:
                return asked, answer

    def await_result(
        self, id: str, by: Creature, lapses: str, stands: Callable[[], bool], show: Callable[[], Json]
    ) -> Any:
        """An attack's result, or None if the attack is dropped or no longer stands."""
        while stands():
            if self.mode == "settling":
                self.may_settle(by, "attack", lapses)
                return None
            entry = self._result_of(id, show)
            if entry.slot == "answer":
                self.timeline.add(entry)
                return entry.value
            self._play_aside(entry, "attack")
        return None

    def _answer_to(self, asked: Ask, order: str) -> Fact:
        """Or an aside that came before it."""
        if (entry := self.script.next_for(asked.key)) is None:
            raise Waiting(self._shown(asked, order))
        return entry

    def _result_of(self, id: str, show: Callable[[], Json]) -> Fact:
        if (entry := self.script.result_for(id, show)) is None:
            raise Waiting(show())
        return entry

    def still_on(self) -> None:
        if self.rule is not None and self.rule not in self.fight.rules.on:
            raise SwitchedOff

    def remembered(self, build: Callable[[], A | None], pick: int = 0) -> A | None:
        """Spares each re-run its geometry: up to its newest answer, it builds the same questions in the same order.

        Not so a `pick` that is looked at again, since a question that is remembered does not look at it.
        """
        if self._building or self.mode == "trial":
            return build()
        place, memory = len(self.timeline.facts), self.timeline.memory
        self._built[place] = self._built.get(place, 0) + (not pick)
        point = place, -pick or self._built[place], self.board.births
        if point not in memory:
            self._building = True
            try:
                memory[point] = build()
            finally:
                self._building = False
        asked: A | None = memory[point]
        return asked

    def may_settle(self, creature: Creature, kind: str, lapses: str) -> None:
        if self.player is None or lapses == "for anyone":
            return
        if lapses == "for the GM" or self.player not in creature.owners:
            raise busy(creature.id, kind)

    def weighed(self, asked: Ask, order: str) -> str:
        """What the order comes to for this question, whose suggestion it may change."""
        if isinstance(asked, Offer):
            asked.unsure = doubts(self.fight, (asked.creature, asked.target)) if order == "notable" else []
        if not isinstance(asked, Choice):
            return asked.unless_it_matters() if order == "notable" else order
        # A remembered choice may have been weighed under another order.
        asked.suggestion = asked.usual_suggestion
        has_hold = order != "never" and bool(self.fight.pointers("sources", asked.creature.id))
        if (order == "notable" or has_hold) and asked.gains is None and "target_to" in asked.listed[0]:
            asked.gains = self._weigh(asked)
        order = asked.unless_it_matters() if order == "notable" else order
        if has_hold:
            asked.keep_hold()
        return order

    def _weigh(self, choice: Choice[Any]) -> list[Gain] | None:
        chooser = choice.creature
        movers = choice.details.get("target", chooser), choice.details.get("attacker", chooser)
        found = forecasts(self, choice.question, chooser, movers, choice.listed, unknown_to(self.fight, chooser))
        if found is None or not self.interruptions:
            return None if found is None else [Gain(one.keeps_hold, one.matters, one.gain) for one in found]
        # A move is waiting, which only a drop or a rescue is worth, or an escape by one not walking off anyway.
        walking = chooser in self.walkers
        return [Gain(one.keeps_hold, one.urgent or (one.escapes and not walking), one.gain) for one in found]

    def _applies(self, asked: Ask) -> bool:
        rule, fight = asked.why.rule or "gm", self.fight
        return rule in fight.rules.on and asked.creature.present and not fight.exempt(asked.creature, rule)

    def is_held_up_by(self, asked: Ask) -> bool:
        return self.interruptions > 0 or asked.question.lapses != "for anyone"

    def _shown(self, asked: Ask, order: str) -> Json:
        question, shown = asked.question, asked.shown(automatic=order != "ask")
        shown["blocking"] = self.is_held_up_by(asked)
        if isinstance(asked, Choice) and self.fight.order(asked.creature, question.order) == "notable":
            shown["weighed"] = True
        hit = asked.awaits_damage if isinstance(asked, Roll) and "dc" not in self.ruling else None
        if hit and hit.damage is None and hit.damage_follows and self.fight.get("amendable", hit.id):
            shown |= {"timed": False, "held": {"attack": hit.id, "attacker": hit.attacker.id}}
        if self.fight.catalog.packs[question.rule].source:
            phrases = (*wording(question, asked.why.code), *question.labels.values())
            if lacking := figures_of("".join(phrases)).keys() - figures_for(shown).keys():
                raise TypeError(f'"{question.kind}" names {{{min(lacking)}}}, which is not in its reason or details')
        return shown

    def _play_aside(self, entry: Fact, waiting: Ask | Literal["attack"]) -> None:
        rule, self.rule, self.asking = self.rule, None, waiting
        self._aside(self, entry)
        self.rule, self.asking = rule, None

    def _recorded(self, asked: Ask, entry: Fact) -> Answer | None:
        silent = entry.value is None
        answer = Answer(asked.default) if silent else Answer(entry.value["option"], entry.value.get("total"))
        if not silent and answer.option not in asked.answers:
            return None
        self.timeline.add(entry)
        return self._told(asked, answer, "silence" if silent else "choice")

    def _told(self, asked: Ask, answer: Answer, how: str) -> Answer:
        if answer.declined:
            code = f"declined.{how}"
            reason = Why(asked.why.rule, code, {"who": asked.creature.id, "question": asked.question.kind})
            self.timeline.add(Fact("note", code, None, reason))
        return answer

    def _try(self, asked: Ask) -> Answer:
        if isinstance(asked, Offer):
            self.tried.append(
                {"at": place_of(asked.target)[:2], "token": asked.creature.id, "kind": asked.question.kind}
            )
        return Answer(asked.default)


def busy(token: str, kind: str) -> RefusalError:
    return RefusalError("busy", why(None, "refused.busy", who=token, question=kind))
