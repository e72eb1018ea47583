"""All that a pack declares, as the engine and the wire read it. `sidecar.pack.Pack` is how an author fills it in."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from sidecar.board.creature import Creature
from sidecar.engine.history.reasons import Reason
from sidecar.engine.play.fields import Field, Setting
from sidecar.engine.play.state import State

if TYPE_CHECKING:
    from sidecar.engine.play.arena import Arena
    from sidecar.engine.play.fight import Fight
    from sidecar.engine.play.play import Run
    from sidecar.engine.play.question import Question

API = 1
SYSTEMS = ("5e", "3.5", "bx")


class Command(NamedTuple):
    """Something that a request can do, given the request's fields."""

    run: Callable[[Run, Any], None]
    moves_on: bool = False
    """Whether it first settles what is open. Otherwise it happens while the open question waits."""
    undoable: bool = True


@dataclass
class Act:
    """An `action` of `token.act`, or an `op` of `gm.override`, as a client is told of it."""

    name: str
    label: str
    hint: str
    command: Command
    fields: Mapping[str, Field] = field(default_factory=dict)
    rule: str | None = None
    when: Callable[[Fight, Creature], bool] | None = None
    """Whether a token lists it now."""
    even_off: bool = False
    """Whether it is accepted while its pack is off."""
    either: bool = False
    """Whether it takes exactly one of its fields."""
    for_roll: bool = False


@dataclass(eq=False)
class Stance:
    """Test for it with `creature in STANCE`. It can be taken under any rules, and is listed where a pack uses it."""

    name: str
    label: str
    does: str
    doing: str
    until: Literal["turn ends", "its next turn"]
    instead_of: Stance | None = None
    """Each of the two replaces the other."""

    def __contains__(self, creature: Creature) -> bool:
        return self.name in creature.rulings.slots["stances"].get(creature.id, ())


class StanceUse(NamedTuple):
    stance: Stance
    hint: str
    systems: tuple[str, ...]


class Offering(NamedTuple):
    """A feature or an attack's tag, as a client is told of it."""

    name: str
    title: str
    about: str
    rule: str
    sees_invisible: bool = False
    passes_over: frozenset[str] = frozenset()
    sheet_names: tuple[str, ...] = ()
    edition: str | None = None


Ends = Literal[
    "its turn starts",
    "its turn ends",
    "its source's turn starts",
    "its source's turn ends",
    "it attacks",
    "its source goes",
]


class Condition(NamedTuple):
    """One that a pack plays, or knows to be harmless."""

    name: str
    title: str
    about: str
    rule: str
    source: Literal["optional", "needed"] | None
    harmless: bool
    until: Ends | None


@dataclass
class Shown:
    """A field that a pack adds to each token, each attack, or the state."""

    name: str
    on: Literal["token", "attack", "state"]
    field: Field
    read: Callable[..., Any]
    rule: str
    private: bool | Literal["to its side"] = False
    """Whether it is one of the token's figures, or of an attack's target's. A token's may be for its whole side."""
    blank: Any = ...
    """If given, the field is there with this value even when the pack is off."""


@dataclass(eq=False)
class Contents:
    name: str
    title: str
    about: str
    author: str
    systems: tuple[str, ...]
    on: Literal["when chosen", "unless switched off", "always"]
    after: tuple[str, ...]
    before: tuple[str, ...]
    needs_map: bool
    explains_melee: bool
    unprefixed: bool
    for_flanking: Callable[[Fight], bool] | None = None
    only_for_features: bool = False
    hidden_too: bool = False
    source: Path | None = None
    """Its file or folder, if it is not built in."""
    arena: Arena | None = None
    no_map: Reason | None = None
    """Why its arena does not go with the `other` pack."""
    conflicts: dict[str, Reason] = field(default_factory=dict)
    settings: dict[str, Setting[Any]] = field(default_factory=dict)
    states: dict[str, State[Any]] = field(default_factory=dict)
    reasons: dict[str, Reason] = field(default_factory=dict)
    vocabulary: dict[str, Mapping[str, str]] = field(default_factory=dict)
    features: dict[str, Offering] = field(default_factory=dict)
    tags: dict[str, Offering] = field(default_factory=dict)
    conditions: dict[str, Condition] = field(default_factory=dict)
    stances: dict[str, Stance] = field(default_factory=dict)
    stance_uses: list[StanceUse] = field(default_factory=list)
    acts: dict[str, Act] = field(default_factory=dict)
    overrides: dict[str, Act] = field(default_factory=dict)
    questions: dict[str, Question] = field(default_factory=dict)
    labels: dict[tuple[str, str], str] = field(default_factory=dict)
    """For options that it adds to other packs' questions, by kind and id."""
    orders: list[str] = field(default_factory=list)
    """The standing orders that its questions follow."""
    also_asks: list[str] = field(default_factory=list)
    """Other packs' orders that its offers follow."""
    shown: dict[str, Shown] = field(default_factory=dict)
    functions: set[str] = field(default_factory=set)
    """Where each of its functions begins, if it is from outside."""
    hooks: list[tuple[str, Callable[..., Any]]] = field(default_factory=list)

    def keep_question(self, question: Question) -> Question:
        if self.questions.setdefault(question.kind, question) is not question:
            raise ValueError(f'"{question.kind}" is declared twice')
        if question.order == question.kind:
            self.orders.append(question.kind)
        return question


class PackError(Exception):
    """A pack would not load, or raised. The message is one line, for the GM."""

    def __init__(self, rule: str, where: str, problem: str) -> None:
        super().__init__(f"{where}: {problem}")
        self.rule = rule
