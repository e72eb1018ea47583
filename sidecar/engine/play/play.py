"""All that a rule can do."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, Concatenate, Generic, NamedTuple, ParamSpec, TypeVar, get_args

from sidecar.board.creature import Creature
from sidecar.board.space import tidy
from sidecar.board.steps import Step, shifted
from sidecar.engine.history.facts import Fact, Json, Why, why
from sidecar.engine.history.reasons import checked, id_of
from sidecar.engine.play import conditions
from sidecar.engine.play.asker import Asker
from sidecar.engine.play.attack import Attack, make_attack
from sidecar.engine.play.contents import Ends, Stance
from sidecar.engine.play.fight import Fight, FightState
from sidecar.engine.play.question import TAKE, Choice, Offer, Question, Roll, T
from sidecar.engine.play.recorder import Upset
from sidecar.engine.play.state import Links, State
from sidecar.engine.play.traps import spring_traps

DEEPEST_CHAIN = 32
PASSIVE = 10
"""What stands in for the d20 of one who does not answer the first roll of a contest."""
P = ParamSpec("P")
V = TypeVar("V")
O = TypeVar("O", bound=Offer)  # noqa: E741


class Pick(Generic[T]):
    """An answer to a Choice. With `only_whether`, its option is the suggested one."""

    def __init__(self, play: "Run", build: Callable[[], Choice[T] | None], choice: Choice[T], answer: Json) -> None:
        self._play, self._build, self._facts = play, build, len(play.timeline.facts)
        self._number = play.picks = play.picks + 1
        self._answer = choice.listed[0] if choice.only_whether else answer
        self.option: T = choice.options[choice.listed.index(self._answer)]
        self.only_whether = choice.only_whether
        self._now: T | None = self.option

    @property
    def now(self) -> T | None:
        """The option as it stands now, since the board may change under later questions. None if it has gone."""
        facts = self._play.timeline.facts
        if any(fact.slot not in ("note", "answer", "spent") for fact in facts[self._facts :]):
            choice = self._play.remembered(self._build, self._number)
            is_there = choice is not None and self._answer in choice.listed
            self._now = choice.options[choice.listed.index(self._answer)] if choice and is_there else None
        self._facts = len(facts)
        return self._now


class Rolled(NamedTuple):
    """True if it passed."""

    passed: bool
    total: float | None = None
    """None if it was declined, met with silence, or decided by the GM."""

    def __bool__(self) -> bool:
        return self.passed


class Play(ABC):
    """Public, all of it. A verb does nothing to a creature that has left the board."""

    fight: Fight
    _moved: list[Creature] | None = None

    @property
    @abstractmethod
    def _run(self) -> "Run": ...

    # Telling

    def note(self, reason: Why) -> None:
        """A line of the log."""
        self._run.timeline.add(Fact("note", checked(reason).code, None, reason))

    def notice(self, reason: Why) -> None:
        """Something for the table to read now."""
        self._run.timeline.add(Fact("notice", checked(reason).code, None, reason))

    def warn(self, creature: Creature, code: str, reason: Why) -> None:
        """It has broken a rule, and play goes on."""
        self._run.timeline.add(Fact("warning", id_of(creature), f"{code}", checked(reason)))

    # Remembering

    def set(self, state: State[V], creature: Creature, value: V | None, reason: Why | None = None) -> None:
        """None puts it back to its default. A reason goes in the log, if anything changes."""
        if creature.present:
            self._run.record(state.slot, creature.id, state.stored(value), reason and checked(reason))

    def add(self, links: Links, creature: Creature, other: Creature) -> None:
        if creature.present:
            self._run.switch(links.slot, creature.id, id_of(other), True)

    def pass_the_turn(self, creature: Creature, walking: bool = False) -> None:
        """At a table that starts no turns, everyone else's turn is over now that this creature moves."""
        if self._run.fight.get("turn") is None:
            own = {one.id for one in (self._run.board.saddle_mates(creature) if walking else [creature])}
            for state in self._run.fight.rules.states:
                if walking and state.until == "turn or walk ends":
                    self._run.clear(state.slot)
                elif state.until == "turn ends":
                    for id in sorted(self._run.fight.slots[state.slot].keys() - own):
                        self._run.record(state.slot, id, None)

    # Changing a creature

    def take_stance(self, creature: Creature, stance: Stance, reason: Why | None = None) -> None:
        if creature.present:
            rivals = [
                one.name
                for one in self._run.fight.catalog.stances.values()
                if one.instead_of is stance or stance.instead_of is one
            ]
            held = {stance.name, *creature.stances}.difference(rivals)
            reason = reason or why(self._run.rule, "stance.taken", who=creature.id, stance=stance.name)
            self._run.record("stances", creature.id, sorted(held), checked(reason))

    def give_condition(
        self, creature: Creature, condition: str, reason: Why, source: Creature | None = None, until: Ends | None = None
    ) -> None:
        """With no `until`, it ends as the condition is declared to, if at all."""
        if until not in (None, *get_args(Ends)):
            raise TypeError(f"until cannot be {until!r:.60}; choose from {', '.join(map(repr, get_args(Ends)))}")
        if creature.is_immune(condition):
            self.note(why(reason.rule, "immune", who=creature.id, condition=condition))
        elif creature.present:
            if condition not in creature.conditions:
                self._run.upsets.append(Upset(creature, condition))
            conditions.give(self._run, creature, f"{condition}", checked(reason), source, until)
            self.board_changed(creature)

    def end_condition(self, creature: Creature, condition: str, reason: Why, source: Creature | None = None) -> None:
        """With a `source`, only that one's part in it: the condition stays while it has another."""
        if creature.present and condition in creature.conditions:
            conditions.end(self._run, creature, condition, checked(reason), source)
            self.board_changed(creature)

    def spend_reaction(self, creature: Creature, reason: Why, on: Attack | None = None) -> None:
        """One that is spent `on` an attack comes back if that is cancelled, or never rolled."""
        if creature.present:
            self._run.record("spent", creature.id, self.fight.reactions_spent(creature) + 1, checked(reason))
            if on is not None:
                on.reactions.append((creature, reason.rule))

    def restore_reaction(self, creature: Creature, reason: Why) -> None:
        self._run.record("spent", creature.id, None, checked(reason))

    def lose(self, attack: Attack, reason: Why | None = None) -> None:
        """Before its roll: the attacker can no longer make it."""
        attack.lost = True
        self.notice(reason or why(self._run.rule, "attack.lost", **attack.ids))

    # Moving

    def push(self, creature: Creature, away_from: Creature, feet: float, reason: Why) -> bool:
        """Straight away, as far as is open; with no map, out of its melee. Returns whether it went anywhere."""
        if not (creature.in_play and away_from.present and self.fight.may_move(creature, self._run.rule or "")):
            return False
        return self._run.fight.rules.arena.push(self, creature, away_from, feet, checked(reason))

    def shift(self, step: Step, reason: Why, upsets: bool = True, climb: float = 0) -> None:
        """Forces one step, which provokes nothing. The GM is told of a drop or hazard.

        It `upsets` unless the creature goes along with it. `climb` is in feet.
        """
        creature = step.creature
        if creature.present and creature.at and self.fight.may_move(creature, self._run.rule or ""):
            to = shifted(creature.at, step.by)
            self._run.place(creature, [*to, tidy(creature.elevation + climb)] if climb else to, checked(reason))
            for kind in ("drop", "hazard"):
                if kind in step.ground:
                    self.notice(why(reason.rule, f"enters.{kind}", who=creature.id))
            if self._run.board.terrain.secrets:
                spring_traps(self._run.timeline, creature)
            if upsets:
                self._run.upsets.append(Upset(creature))
            if self._moved is None:
                self.board_changed(creature)
            else:
                self._moved.append(creature)

    def dismount(self, rider: Creature, reason: Why) -> None:
        """It lands on the nearest free ground beside its mount, or where there is none, under it."""
        if not rider.present or (mount := self._run.board.creatures.get(rider.figures["mount"])) is None:
            return
        self._run.record("thrown", rider.id, mount.id, checked(reason))
        step = self.fight.map.beside(rider, mount) if self.fight.has_map else None
        with self.at_once():
            if step is not None:
                self.shift(step, why(reason.rule, "lands", who=rider.id), False, mount.elevation - rider.elevation)
            if mount.is_aloft and mount.elevation > 0 and not rider.is_flying:
                self.notice(why(reason.rule, "falls", who=rider.id, feet=mount.elevation))
            self.board_changed(rider, mount)

    @contextmanager
    def at_once(self) -> Iterator[None]:
        """The packs see the steps made inside as one change."""
        outer, self._moved = self._moved, []
        try:
            yield
        finally:
            moved, self._moved = self._moved, outer
        self.board_changed(*moved)

    def board_changed(self, *creatures: Creature) -> None:
        """The verbs say this themselves. A pack says it when its own state is part of where creatures stand."""
        if len(creatures) == 1:
            self._run.announce("board_change", self._run.board.saddle_mates(*creatures))
        elif creatures:
            self._run.announce(
                "board_change", [mate for one in creatures for mate in self._run.board.saddle_mates(one)]
            )

    def closed_in(self, creature: Creature) -> None:
        """For a pack with no map: it has come into melee with those who now reach it."""
        self._run.announce("closing", creature)
        self._run.still_on()

    # Asking. Each verb takes a function that builds the question from the fight as it stands, or gives None for no
    # question. It is called again whenever something changes while the question waits.

    def choose(
        self, build: Callable[Concatenate[Fight, P], Choice[T] | None], *args: P.args, **kwargs: P.kwargs
    ) -> Pick[T] | None:
        """False if it is declined, and None if there is nothing to choose."""
        building = partial(_with_options, partial(build, self.fight, *args, **kwargs))
        asked = self._run.ask(partial(self._run.remembered, building))
        self._run.still_on()
        if asked is None:
            return None
        choice, answer = asked
        return (
            DECLINED if answer.option is None or answer.declined else Pick(self._run, building, choice, answer.option)
        )

    def roll(
        self, build: Callable[Concatenate[Fight, P], Roll | None], *args: P.args, **kwargs: P.kwargs
    ) -> Rolled | None:
        """None if there is no roll to make."""
        ruling: Json = {}

        def building() -> Roll | None:
            return None if "result" in ruling else self._ready(build(self.fight, *args, **kwargs))

        asked = self._run.ask(partial(self._run.remembered, building), ruling)
        self._run.still_on()
        if asked is None:
            return Rolled(ruling["result"] == "success") if "result" in ruling else None
        roll, (option, total) = asked
        if option is None and roll.dc is None:
            self.note(_line(roll, "passive"))
            return Rolled(True, PASSIVE + roll.best_bonus)
        if option is None:
            self.note(_line(roll, "silent pass" if roll.silence_passes else "silent failure"))
            return Rolled(roll.silence_passes)
        if total is None:
            return Rolled(False)
        for remark in roll.remarks:
            self.note(remark)
        if roll.costs_reaction:
            self.spend_reaction(roll.creature, _line(roll, "reaction"))
        label = next(check.label for check in roll.question.checks if check.id == option["id"])
        passed = roll.dc is None or total >= roll.dc
        event = "made" if roll.dc is None else "passed" if passed else "failed"
        self.note(_line(roll, event, ability=label, total=total))
        return Rolled(passed, total)

    def contest(
        self, holding: Callable[..., Roll | None], challenging: Callable[..., Roll | None], *about: Any
    ) -> Rolled | None:
        """Whether the challenger wins, which takes the higher total. None if it has no roll to make.

        `holding(fight, *about)` gives a Roll with no DC, and `challenging(fight, dc, *about)` one with that DC.
        """
        held = self.roll(holding, *about)
        if held is None or (held.total is None and not held):
            return Rolled(True)
        return Rolled(False) if held.total is None else self.roll(challenging, math.floor(held.total) + 1, *about)

    def overrule(self, question: Question | None, **ruling: Any) -> Creature | None:
        """For an override: sets the `dc` or the `result` of the open roll of that kind, and returns whose it is."""
        if not isinstance(self._run.asking, Roll) or question not in (None, self._run.asking.question):
            return None
        self._run.ruling.update(ruling)
        return self._run.asking.creature

    def _ready(self, roll: Roll | None) -> Roll | None:
        if roll is not None:
            if "dc" in self._run.ruling:
                roll.dc, roll.basis = int(self._run.ruling["dc"]), why("gm", "dc.set")
                roll.why = roll.why._replace(figures=roll.why.figures | {"dc": roll.dc, "basis": list(roll.basis)})
            for _, hook in self._run.fight.hooks["roll"]:
                hook(self.fight, roll)
            roll.list_checks()
        return roll

    def offer(self, build: Callable[Concatenate[Fight, P], O | None], *args: P.args, **kwargs: P.kwargs) -> O | None:
        """Makes the attack if it is taken. Returns the offer if it was answered, either way."""
        # The GM may grant another while this one is on offer, so an offer is a level too.
        self._run.depth += 1
        asked = (
            self._run.ask(lambda: self._open(build(self.fight, *args, **kwargs)))
            if self._run.depth <= DEEPEST_CHAIN
            else None
        )
        self._run.depth -= 1
        if asked is not None and asked[1].option is not None and not asked[1].declined:
            self._take(asked[0], asked[1].option)
        self._run.still_on()
        return asked and asked[0]

    def _open(self, offer: O | None) -> O | None:
        return offer if offer is not None and offer.target.present and offer.affordable(self.fight) else None

    def _take(self, offer: Offer, option: Json) -> None:
        attacker, rule, offer.taken = offer.creature, offer.why.rule, True
        for reason in (offer.why, *offer.remarks):
            self.note(reason)
        if option != TAKE:
            self.spend_reaction(attacker, offer.other_uses[option["id"]])
            return
        attack = Attack(attacker, offer.target, cause=offer.question.kind, weapon_reach=offer.reach, offer=offer)
        offer.attack = attack
        if not offer.free:
            self.spend_reaction(attacker, why(rule, "reaction.on_attack", who=attacker.id), on=attack)
        self._run.interruptions += 1
        make_attack(self._run, attack)
        self._run.interruptions -= 1


class Run(Asker, Play):
    """One run of one action, as the engine holds it."""

    fight: FightState

    @property
    def _run(self) -> "Run":
        return self


class _Declined(Pick[Any]):
    def __init__(self) -> None:
        pass

    def __bool__(self) -> bool:
        return False


DECLINED = _Declined()


def _with_options(build: Callable[[], Choice[T] | None]) -> Choice[T] | None:
    choice = build()
    return choice if choice is not None and choice.options else None


def _line(roll: Roll, event: str, **figures: Any) -> Why:
    """In the pack's own words, if it has them."""
    own = roll.question.lines.get(event)
    if own is not None:
        known = figures | {"who": roll.creature, "dc": roll.dc, "basis": roll.basis}
        return own(**{name: known[name] for name in own.kinds})
    code = f"roll.{event.replace(' ', '_')}"
    return why(roll.why.rule, code, **figures, who=roll.creature.id, dc=roll.dc, question=roll.question.kind)
