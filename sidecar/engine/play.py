"""All that a rule can do: record facts and ask questions. One Play is one run of one action."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any, Literal, TypeVar, cast

from sidecar.board.creature import Creature
from sidecar.board.paths import place_of
from sidecar.board.space import tidy
from sidecar.engine.facts import Fact, Json, RefusalError, Why, why
from sidecar.engine.fight import ON_THE_BOARD
from sidecar.engine.question import Answer, Question
from sidecar.engine.script import Script
from sidecar.engine.timeline import Timeline

T = TypeVar("T")


class Waiting(BaseException):
    """Unwinds the action at its first unanswered question. Not an Exception, so that no rule catches it."""

    def __init__(self, shown: Json) -> None:
        self.shown = shown


class Play:
    def __init__(
        self, timeline: Timeline, script: Script, revision: int, aside: Callable[["Play", Fact], None]
    ) -> None:
        self.timeline, self.fight, self.board = timeline, timeline.fight, timeline.fight.board
        self.script, self._aside = script, aside
        self.revision = revision
        """The revision at which the action began, from which its attacks take their ids."""
        self.mode: Literal["live", "settling", "trial"] = "live"
        self.player: str | None = None
        """Who is moving on, while settling; None is the GM."""
        self.asking: Question | Literal["attack"] | None = None
        """What is waiting while an aside runs."""
        self.ruling: Json = {}
        """What the GM has laid down for the question being asked."""
        self.tried: list[tuple[Question, list[float]]] = []
        """In a trial, each offer of an attack and where its target stood."""
        self.attacks: dict[str, int] = {}
        self.depth = 0
        self._board_facts = 0

    # Recording

    def set(self, slot: str, key: str, value: Any, reason: Why | None = None) -> None:
        if self.fight.slots[slot].get(key) != value:
            self.timeline.add(Fact(slot, key, value, reason))
            self._board_facts += slot in ON_THE_BOARD

    def clear(self, slot: str, reason: Callable[[str], Why] | None = None) -> None:
        for key in sorted(self.fight.slots[slot]):
            self.set(slot, key, None, reason and reason(key))

    def pass_the_turn(self, slot: str, creature: Creature) -> None:
        """For what lasts a turn, at a table that starts none: there a turn is over when somebody else acts."""
        if self.fight.get("turn") is None:
            for key in sorted(self.fight.slots[slot].keys() - {creature.id}):
                self.set(slot, key, None)

    def switch(self, slot: str, key: str, member: str, on: bool, reason: Why | None = None) -> None:
        """For a slot that holds a sorted list."""
        members = {*self.fight.get(slot, key, ())}
        self.set(slot, key, sorted(members | {member} if on else members - {member}) or None, reason)

    def note(self, reason: Why) -> None:
        """A line of the log."""
        self.timeline.add(Fact("note", reason.code, None, reason))

    def notice(self, reason: Why) -> None:
        """Something for the GM to read now."""
        self.timeline.add(Fact("notice", reason.code, None, reason))

    def warn(self, creature: Creature, code: str, reason: Why) -> None:
        self.timeline.add(Fact("warning", creature.id, code, reason))

    def move(self, creature: Creature, to: Sequence[float], reason: Why) -> None:
        """Moves it, with its mount or riders. The caller says `board_changed` when the whole change is made."""
        start = place_of(creature)
        end = list(to) if len(to) == 3 else [*to, creature.elevation]
        self.set("at", creature.id, end, reason)
        if len(start) == 3:
            for other in self.board.saddle_mates(creature)[1:]:
                self.carry(other, start, end, reason._replace(figures=reason.figures | {"who": other.id}))

    def carry(self, creature: Creature, start: Sequence[float], end: Sequence[float], reason: Why) -> None:
        place = [tidy(own + new - old) for own, old, new in zip(place_of(creature), start, end, strict=True)]
        self.set("at", creature.id, place, reason._replace(figures=reason.figures | {"to": place[:2]}))

    def give_condition(self, creature: Creature, condition: str, reason: Why) -> None:
        self.switch("conditions", creature.id, condition, True, reason)
        self.board_changed(creature)

    def spend_reaction(self, creature: Creature, reason: Why) -> None:
        self.set("spent", creature.id, self.fight.get("spent", creature.id, 0) + 1, reason)

    def board_changed(self, *creatures: Creature) -> None:
        ids = [one.id for creature in creatures for one in self.board.saddle_mates(creature)]
        self.tokens_changed(ids)

    def tokens_changed(self, ids: Sequence[str] | None) -> None:
        for pack in self.fight.packs:
            pack.board_changed(self, ids)

    def creature(self, id: str) -> Creature:
        if id not in self.board.creatures:
            raise RefusalError("unknown_token", why(None, "refused.unknown_token", id=id))
        return self.board.creatures[id]

    def recall(self, key: Hashable, work_out: Callable[[], T]) -> T:
        """Spares each re-run its geometry. The value may depend on nothing but the board, the rules and the key."""
        point, memory = (self._board_facts, key), self.timeline.memory
        if point not in memory:
            memory[point] = work_out()
        return cast(T, memory[point])

    # Asking

    def ask(self, build: Callable[[], Question | None]) -> Answer | None:
        """`build` is called again whenever the board changes under the question; None from it gives None."""
        ruling: Json = {}
        while True:
            self.ruling = ruling
            question = build()
            if question is None or not self._applies(question):
                return None
            if len(question.options) == 1 and not question.is_save:
                return Answer(question.options[0])
            if self.mode == "trial":
                return self._try(question)
            order = self.fight.order(question.creature, question.order or question.kind)
            option = question.by_order(order)
            withheld = self.mode == "settling" and question.gives_attack and order == "always"
            if option is not None and not withheld:
                return self._told(question, Answer(option), "order")
            if self.mode == "settling":
                self.may_settle(question.creature, question.kind, question.lapses)
                return self._told(question, Answer(question.default), "silence")
            entry = self.script.next_for(question.key)
            if entry is None:
                raise Waiting(question.shown(automatic=order != "ask"))
            if entry.slot == "aside":
                self._play_aside(entry, question)
            elif (answer := self._recorded(question, entry)) is not None:
                return answer

    def roll(self, id: str, by: Creature, lapses: str, stands: Callable[[], bool], show: Callable[[], Json]) -> Any:
        """An attack's result, or None if the attack is dropped or no longer stands."""
        while stands():
            if self.mode == "settling":
                self.may_settle(by, "attack", lapses)
                return None
            entry = self.script.next_for(id)
            if entry is None:
                raise Waiting(show())
            if entry.slot == "answer":
                self.timeline.add(entry)
                return entry.value
            self._play_aside(entry, "attack")
        return None

    def _applies(self, question: Question) -> bool:
        rule, creature = question.rule, question.creature
        is_on = rule == "gm" or rule in self.fight.rules.spec
        return is_on and creature.present and not self.fight.exempt(creature, rule)

    def _play_aside(self, entry: Fact, waiting: Question | Literal["attack"]) -> None:
        self.asking = waiting
        self._aside(self, entry)
        self.asking = None

    def _recorded(self, question: Question, entry: Fact) -> Answer | None:
        silent = entry.value is None
        answer = Answer(question.default) if silent else Answer(entry.value["option"], entry.value.get("total"))
        if not silent and answer.option not in question.options:
            return None
        self.timeline.add(entry)
        return self._told(question, answer, "silence" if silent else "choice")

    def _told(self, question: Question, answer: Answer, how: str) -> Answer:
        if answer.declined:
            self.note(why(question.rule, f"declined.{how}", who=question.creature.id, question=question.kind))
        return answer

    def _try(self, question: Question) -> Answer:
        if question.gives_attack:
            self.tried.append((question, place_of(self.creature(question.details["target"]))[:2]))
        return Answer(question.default)

    def may_settle(self, creature: Creature, kind: str, lapses: str) -> None:
        if self.player is None or lapses == "for anyone":
            return
        if lapses == "for the GM" or self.player not in creature.owners:
            raise RefusalError("busy", why(None, "refused.busy", who=creature.id, question=kind))
