"""A kind of question, as its pack declares it, and one asking of it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import TYPE_CHECKING, Any, Generic, Literal, NamedTuple, TypeVar

from sidecar.board.creature import Creature
from sidecar.board.steps import Step
from sidecar.engine.history.facts import Json, Why
from sidecar.engine.history.reasons import Reason, checked, figures_of, id_of
from sidecar.engine.play.fields import Field

if TYPE_CHECKING:
    from sidecar.engine.play.attack import Attack
    from sidecar.engine.play.fight import Fight

TAKE: Json = {"id": "take"}
DECLINE: Json = {"id": "decline"}
ADVANTAGE_IS_WORTH = 4
PARTIES = {
    "attacker": Field("Who attacked. Null for a player who may not know of it", Creature, null=True),
    "target": Field("Whom it is aimed at. Null for a player who may not know of it", Creature, null=True),
}
Lapses = Literal["for anyone", "for its owner", "for the GM"]
"""Whose moving on may settle it."""


class Check(NamedTuple):
    """One way to make a roll."""

    id: str
    label: str
    kind: Literal["save", "skill", "ability"]
    ability: str | None = None
    """For a skill, the ability whose modifier stands in where the sheet does not have it."""

    def bonus(self, creature: Creature) -> int:
        if self.kind == "skill":
            return int(creature.figures["sheet"].get("skills", {}).get(self.id, creature.modifier(self.ability or "")))
        return creature.save_bonus(self.id) if self.kind == "save" else creature.modifier(self.id)


@dataclass(eq=False)
class Question:
    rule: str
    kind: str
    name: str
    title: str
    help: str
    labels: Mapping[str, str]
    order: str
    lapses: Lapses
    details: Mapping[str, Field]
    checks: Sequence[Check]
    words: Mapping[str, Mapping[str, str]]
    topples: bool
    """Whether a square that is blocked, a drop or difficult leaves its target prone."""
    systems: tuple[str, ...] | None = None
    """Those in which clients offer its order; None is all."""
    retold: dict[str, tuple[str, str]] = field(default_factory=dict)
    """By a reason's code, the title and help that go with it."""
    lines: dict[str, Reason] = field(default_factory=dict)
    """For a roll, the pack's own words for `passed`, `failed`, `silent pass`, `silent failure` and `reaction`."""

    def retell(self, reason: Reason, title: str, help: str) -> None:
        """Gives it another title and help when it is asked for that reason."""
        figures_of(title + help)
        self.retold[reason.code] = title, help


class Move(NamedTuple):
    """An option that moves a target, and perhaps its attacker."""

    target: Step
    attacker: Step | None = None


T = TypeVar("T", bound=str | Step | Move)


def on_the_wire(option: str | Step | Move) -> Json:
    if isinstance(option, Move):
        target, attacker = option
        met = target.consequence if target.ground else "open"
        return {"target_to": target.to, "attacker_to": attacker and attacker.to, "consequence": met}
    if isinstance(option, Step):
        return {"target_to": option.to, "consequence": option.consequence}
    if not isinstance(option, str):
        raise TypeError(f"an option is a word, a Step or a Move, not {option!r:.60}")
    return {"id": option}


class Gain(NamedTuple):
    """What a square is worth to its chooser. The best is the greatest."""

    keeps_hold: bool
    matters: bool
    points: int


class Answer(NamedTuple):
    option: Json | None
    """None is silence, where a question has no default."""
    total: float | None = None

    @property
    def declined(self) -> bool:
        return self.option == DECLINE


@dataclass
class Ask:
    question: Question
    creature: Creature
    why: Why
    _: KW_ONLY
    about: Attack | Creature | None = None
    """Tells it from the action's other askings of that creature, also after an amendment."""
    details: Json = field(default_factory=dict)
    remarks: list[Why] = field(default_factory=list)
    """What other packs have changed about it. They are read out after its reason."""
    despite_never: bool = False
    """Whether it is asked even under the order `never`."""
    answers: list[Json] = field(init=False)
    suggestion: Json = field(init=False)

    @property
    def key(self) -> str:
        return f"{self.question.kind}\n{self.creature.id}\n{self.about.id if self.about else ''}"

    @property
    def default(self) -> Json | None:
        return DECLINE if DECLINE in self.answers else self.suggestion

    def unless_it_matters(self) -> str:
        """What the order `notable` comes to."""
        return "ask"

    def by_order(self, order: str) -> Json | None:
        """The option that `always` or `never` picks."""
        if order == "ask":
            return None
        return DECLINE if order == "never" and DECLINE in self.answers else self.suggestion

    def shown(self, automatic: bool) -> Json:
        question, answers, default = self.question, self.answers, self.default
        ids = [option.get("id") or str(number) for number, option in enumerate(answers, 1)]
        if unknown := self.details.keys() - question.details.keys():
            raise TypeError(f'the question "{question.kind}" does not declare the detail "{min(unknown)}"')
        shown = {
            "key": self.key,
            "kind": question.kind,
            "token": id_of(self.creature),
            "why": list(checked(self.why)),
            "options": dict(zip(ids, answers, strict=True)),
            "default": default and ids[answers.index(default)],
            "suggested": ids[answers.index(self.suggestion)],
            "automatic": automatic,
            "is_save": False,
            "gives_attack": isinstance(self, Offer),
            "timed": True,
            "lapses": question.lapses,
            "details": {name: question.details[name].stored(value) for name, value in self.details.items()},
        }
        return shown | {"remarks": [list(remark) for remark in self.remarks]} if self.remarks else shown


@dataclass
class Choice(Ask, Generic[T]):
    """With no options, nothing is asked; with only one that cannot be declined, it is taken."""

    options: Sequence[T]
    _: KW_ONLY
    suggested: T | None = None
    """The first, if left out."""
    may_decline: bool = True
    only_whether: bool = False
    """It asks whether to go ahead, and not which option: somebody else picks that."""

    def __post_init__(self) -> None:
        self.listed = [on_the_wire(option) for option in self.options]
        self.answers = ([TAKE] if self.only_whether else self.listed) + [DECLINE] * self.may_decline
        if self.options:
            best = 0 if self.suggested is None or self.only_whether else self.options.index(self.suggested)
            self.suggestion = self.usual_suggestion = self.answers[best]
        self.gains: list[Gain] | None = None
        """For each square, once it has been weighed."""

    def unless_it_matters(self) -> str:
        if self.gains is None:
            return "ask"
        if self.only_whether:
            return "ask" if all(gain.matters for gain in self.gains) else "never"
        gains = self.gains
        best = max(range(len(gains)), key=lambda number: (*gains[number], self.listed[number] is self.usual_suggestion))
        self.suggestion = self.listed[best]
        return "ask" if gains[best].matters else "never"

    def keep_hold(self) -> None:
        """A12: a square that would loose the chooser's own grapple is not the one suggested."""
        if self.gains is None:
            return
        safe = [option for option, gain in zip(self.listed, self.gains, strict=True) if gain.keeps_hold]
        if not safe and self.may_decline:
            self.suggestion = DECLINE
        elif safe and not self.only_whether and self.suggestion not in safe:
            self.suggestion = safe[0]


@dataclass
class Roll(Ask):
    """A save or check against a DC. Every pack's `on_roll` may give it advantage or disadvantage."""

    dc: int | None
    """None for the first roll of a contest."""
    _: KW_ONLY
    basis: Why | None = None
    """Where the DC comes from."""
    may_decline: bool = False
    costs_reaction: bool = False
    silence_passes: bool = False
    risks: Sequence[str] = ()
    """The conditions that failing would give it."""
    awaits_damage: Attack | None = None
    """The attack whose damage sets the DC."""

    def __post_init__(self) -> None:
        if not self.question.checks:
            raise TypeError(f'the question "{self.question.kind}" needs checks, to be a roll')
        self.dc = None if self.dc is None else int(self.dc)
        self.edges: list[tuple[str, list[str]]] = []

    def advantage(self, reason: Why, *only: Check) -> None:
        self._edge(reason, "advantage", only)

    def disadvantage(self, reason: Why, *only: Check) -> None:
        self._edge(reason, "disadvantage", only)

    def _edge(self, reason: Why, roll: str, only: Sequence[Check]) -> None:
        if ids := [check.id for check in self.question.checks if not only or check in only]:
            self.edges.append((roll, ids))
            self.remarks.append(checked(reason))

    def list_checks(self) -> None:
        """Once every pack has had its say. The best is suggested."""
        checks, worth = [], []
        for check in self.question.checks:
            rolls = {roll for roll, ids in self.edges if check.id in ids} if self.edges else set()
            roll = rolls.pop() if len(rolls) == 1 else "normal"
            checks.append({"id": check.id, "roll": roll})
            worth.append(
                check.bonus(self.creature) + ADVANTAGE_IS_WORTH * ((roll == "advantage") - (roll == "disadvantage"))
            )
        self.answers, self.suggestion = checks + [DECLINE] * self.may_decline, checks[worth.index(max(worth))]
        self.best_bonus = max(worth)

    @property
    def default(self) -> Json | None:
        return DECLINE if self.may_decline and not self.silence_passes else None

    def unless_it_matters(self) -> str:
        return "ask" if self.costs_reaction or self.risks or self.silence_passes or not self.may_decline else "always"

    def by_order(self, order: str) -> Json | None:
        """It must still be rolled, and no order spends a reaction."""
        return DECLINE if order != "ask" and self.may_decline and (order == "never" or self.costs_reaction) else None

    def shown(self, automatic: bool) -> Json:
        shown = super().shown(automatic)
        shown["details"]["dc"] = self.dc
        return shown | {"is_save": True, "free": not self.costs_reaction}


@dataclass
class Offer(Ask):
    """An attack out of turn, for the creature's reaction. The question's kind is the attack's `cause`."""

    target: Creature
    _: KW_ONLY
    free: bool = False
    reach: float | None = None
    """The weapon's, if it is not the longest."""
    costly: bool = False
    """Whether it uses up more than the reaction, so that the order `notable` always asks."""

    def __post_init__(self) -> None:
        self.about, self.answers, self.suggestion = self.target, [TAKE, DECLINE], TAKE
        self.details = {"target": self.target} | self.details
        self.other_uses: dict[str, Why] = {}
        self.taken, self.starts_chain = False, True
        self.attack: Attack | None = None
        """Once it has been taken."""
        self.unsure: list[Json] = []

    def unless_it_matters(self) -> str:
        return "ask" if self.other_uses or self.details.get("risk") or self.costly or self.unsure else "always"

    def may_be_spent_on(self, option: str, reason: Why) -> None:
        """Adds an option that spends the reaction and makes no attack. `Pack.option` gives it its label."""
        self.other_uses[option] = checked(reason)
        self.answers = [TAKE, *({"id": id} for id in self.other_uses), DECLINE]

    def affordable(self, fight: Fight) -> bool:
        return self.creature.can_fight if self.free else fight.can_react(self.creature)

    def shown(self, automatic: bool) -> Json:
        return super().shown(automatic) | ({"unsure": self.unsure} if self.unsure else {})

    def threatens(self, fight: Fight) -> bool:
        """Whether the attack could still be made, once it has been taken."""
        return fight.threatens(self.creature, self.target)


def wording(question: Question, code: str) -> tuple[str, str]:
    """Its title and help."""
    return question.retold.get(code) or (question.title, question.help)


def figures_for(opened: Json) -> dict[str, Any]:
    """What a stored question's title, help and labels may name."""
    return {**opened["why"][2], **opened["details"], "who": opened["token"]}
