"""The requests and results that the engine reads, as types. The wire has checked each against its schema by then."""

from typing import Any, Literal, NotRequired, TypedDict

from sidecar.board.paths import Place
from sidecar.engine.history.facts import Json

Orders = dict[str, str]


class TokenMove(TypedDict):
    token: str
    path: list[Place]
    mode: NotRequired[Literal["walk", "step", "forced", "teleport", "place"]]


class Declaration(TypedDict):
    attacker: str
    target: str
    kind: NotRequired[Literal["melee", "ranged", "shove", "grapple"]]
    reach: NotRequired[float]
    caster: NotRequired[str]
    tags: NotRequired[list[str]]


class AttackResult(TypedDict):
    """As it is stored. A field that is not required is left out when it is empty."""

    outcome: Literal["hit", "miss", "cancelled"]
    damage: float | None
    down: Literal["dead", "unconscious"] | None
    shove: Literal["push", "prone"] | None
    critical: NotRequired[bool]
    damage_follows: NotRequired[bool]
    tags: NotRequired[list[str]]
    rolls: NotRequired[dict[str, float]]
    """The damage, by its source."""
    natural: NotRequired[int]
    total: NotRequired[float]
    against: NotRequired[int]
    """The armour class, if the sidecar judged the roll."""
    edge: NotRequired[Json]


class PromptAnswer(TypedDict):
    prompt: str
    option: str
    total: NotRequired[float]


class NextTurn(TypedDict):
    ends: NotRequired[str]
    to: NotRequired[str]


TurnStart = TypedDict(
    "TurnStart",
    {
        "token": str,
        "round": int,
        "with": NotRequired[list[str]],
        # The engine adds the rest: that `turn.next` chose it, who was passed over in which round, and when one of those
        # is given its turn.
        "in_order": NotRequired[bool],
        "passed": NotRequired[dict[str, int]],
        "given": NotRequired[Literal["early", "late"]],
    },
)


class TokenAct(TypedDict):
    """With the fields of the acts that belong to no pack."""

    token: str
    action: str
    on: NotRequired[bool]
    orders: NotRequired[dict[str, str | None]]


class StandingOverride(TypedDict):
    """A modifier, exemption, correction or feature, as it is stored."""

    id: str
    op: Literal["modifier", "exempt", "pin", "feature"]
    token: NotRequired[str]
    target: NotRequired[str | None]
    bonus: NotRequired[int]
    roll: NotRequired[Literal["normal", "advantage", "disadvantage"]]
    label: NotRequired[str]
    until: NotRequired[Literal["attack", "turn", "next_turn", "removed"]]
    shown: NotRequired[bool]
    rule: NotRequired[str]
    set: NotRequired[Json]
    feature: NotRequired[str]
    on: NotRequired[bool]


class TokenChange(TypedDict, total=False):
    figures: Json
    at: Place | None
    elevation: float
    conditions: dict[str, bool]
    """Those that come, and those that go."""
    renewed: list[str]
    sources: dict[str, list[str]] | None
    orders: Orders | None
    seated: bool


class BoardChange(TypedDict, total=False):
    """A sync, an edit or an undo, cut down to what it changes."""

    settings: Json
    splices: list[Json]
    tokens: dict[str, TokenChange]
    remove: list[str]
    side_orders: dict[str, Orders | None]
    lines: list[list[Any]]
    """An edit's, for the log."""
