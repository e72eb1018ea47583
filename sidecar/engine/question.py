"""What a rule asks, and how it is answered when nobody needs asking."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from sidecar.board.creature import Creature
from sidecar.engine.facts import Json, Why

TAKE: Json = {"id": "take"}
DECLINE: Json = {"id": "decline"}


class Answer(NamedTuple):
    option: Json | None
    """None is silence, where a question has no default."""
    total: float | None = None

    @property
    def declined(self) -> bool:
        return self.option == DECLINE


@dataclass(slots=True)
class Question:
    rule: str
    kind: str
    creature: Creature
    about: str
    """With the kind and creature, tells it from the action's other questions, also after an amendment."""
    why: Why
    options: list[Json]
    """One without an `id` is numbered when it is shown."""
    suggested: Json
    details: Json = field(default_factory=dict)
    order: str | None = None
    """The standing order that it follows, if not that of its kind."""
    lapses: Literal["for anyone", "for its owner", "for the GM"] = "for its owner"
    """Whose moving on may settle it."""
    gives_attack: bool = False
    is_save: bool = False
    costs_reaction: bool = False
    has_default: bool = True

    @property
    def key(self) -> str:
        return f"{self.kind}\n{self.creature.id}\n{self.about}"

    @property
    def default(self) -> Json | None:
        if not self.has_default:
            return None
        return DECLINE if DECLINE in self.options else self.suggested

    def by_order(self, order: str) -> Json | None:
        """The option that a standing order picks. A save must still be rolled."""
        if order == "ask":
            return None
        if DECLINE in self.options and (order == "never" or self.costs_reaction):
            return DECLINE
        return None if self.is_save else self.suggested

    def shown(self, automatic: bool) -> Json:
        ids = [option.get("id", str(number)) for number, option in enumerate(self.options, 1)]
        default = self.default
        return {
            "key": self.key,
            "kind": self.kind,
            "token": self.creature.id,
            "why": list(self.why),
            "options": dict(zip(ids, self.options, strict=True)),
            "default": default and ids[self.options.index(default)],
            "suggested": ids[self.options.index(self.suggested)],
            "automatic": automatic,
            "is_save": self.is_save,
            "timed": True,
            "lapses": self.lapses,
            "details": self.details,
        }
