"""What must hold after every request, worked out from the wire alone and not by the engine's own code."""

import re
from collections.abc import Collection, Iterable
from math import inf

import orjson

from sidecar.engine.history.facts import Json
from sidecar.simulator.boards import KIN

FIGURES = {
    "reach",
    "min_reach",
    "speed",
    "fly",
    "initiative",
    "dex_mod",
    "cr",
    "traits",
    "features",
    "sheet",
    "actions",
}
UNSTEADY = "A rule must use no dice, clock, set order or variable of its own: keep what it remembers in pack.state"


class FaultError(Exception):
    """The message says what went wrong, for a pack's author."""


def expect(holds: object, otherwise: str) -> None:
    if not holds:
        raise FaultError(otherwise)


class Mirror:
    """A tabletop that learns of the sidecar's doings only through effects."""

    FIELDS = ("at", "elevation", "conditions", "stances", "focus", "rank")

    def __init__(self) -> None:
        self.tokens: Json = {}

    def follow(self, request: Json, effects: Iterable[Json], state: Json) -> None:
        # Who is there it reads from the state. What it reports itself it knows already.
        blank = {"elevation": 0, "conditions": [], "stances": [], "focus": None, "rank": "front"}
        self.tokens = {id: self.tokens.get(id) or dict(blank) for id in state["tokens"]}
        for edit in state["tokens"].values() if "refit" in request else request.get("tokens", ()):
            self.tokens.get(edit["id"], {}).update(
                {field: edit[field] for field in ("at", "elevation", "conditions") if field in edit}
            )
        for effect in effects:
            self._apply(effect)
        for id, token in state["tokens"].items():
            expect(self.tokens[id] == {field: token[field] for field in self.FIELDS}, f"The effects lost track of {id}")

    def _apply(self, effect: Json) -> None:
        kind, token = effect["kind"], self.tokens.get(effect.get("token", ""), {})
        expect(effect["reason"], "An effect has no reason")
        if kind == "move":
            token.update(at=effect["to"], elevation=effect["elevation"])
        elif kind in ("condition", "stance"):
            held = set(token[f"{kind}s"])
            token[f"{kind}s"] = sorted(held | {effect[kind]} if effect["on"] else held - {effect[kind]})
        elif kind in ("focus", "rank"):
            token[kind] = effect["target" if kind == "focus" else "rank"]


def without_numbers(text: str) -> str:
    return re.sub(r"(?<=>)( counts| \d+| [A-Z]{1,2}\b)+", "", text)


class Numbers:
    """A number that everybody could read is its creature's for good, and no other's."""

    def __init__(self) -> None:
        self._bearers: dict[str, str] = {}
        self._numbers: dict[tuple[str, str], str] = {}

    def follow(self, request: Json, state: Json) -> None:
        if request.get("numbered") is False:
            self._bearers, self._numbers = {}, {}
        for id, token in state["tokens"].items():
            name, plain = token["name"], without_numbers(token["name"])
            if name != plain and not token["hidden"] and {"invisible", "hiding"}.isdisjoint(token["conditions"]):
                self._numbers.setdefault((id, plain), name)
                expect(self._bearers.setdefault(name, id) == id, f"Two creatures have been {name}")
            expect(self._numbers.get((id, plain), name) == name, f"{id} has lost its number")


def unknown_to(player: str, state: Json, attacked: Collection[tuple[str, str]], seers: set[str]) -> list[Json]:
    """`attacked` holds (attacker, player) for each attack so far, and `seers` the features that see the invisible."""
    own = [token for token in state["tokens"].values() if player in token["owners"]]
    sides = {token["side"] for token in own} - {None}
    ranges = [
        (token, token["senses"].get(sense, inf))
        for token in own
        for sense in seers.intersection(token["traits"] + token["features"]).union(token["senses"])
    ]

    def is_unknown(token: Json) -> bool:
        if token["hidden"] or {"invisible", "hiding"}.isdisjoint(token["conditions"]):
            return bool(token["hidden"])
        if token["side"] in sides or (token["id"], player) in attacked:
            return False
        return not any(_least_feet(seer, token, state) <= feet for seer, feet in ranges)

    return list(filter(is_unknown, state["tokens"].values()))


def _least_feet(one: Json, other: Json, state: Json) -> float:
    """No more than the true distance, on any grid."""
    if "ranks" in state["rules"] or one["mount"] or other["mount"]:
        return 0
    cells = max(abs(a - b) for a, b in zip(one["at"], other["at"], strict=True))
    return float(5 * (cells - one["width"] - other["width"] - 1))


def check_secrets(message: Json, player: str, state: Json, unknown: Iterable[Json]) -> None:
    changes: Json = message.get("changes", {})
    # They knew of those that have just gone from their sight.
    text = orjson.dumps(message | {"changes": changes | {"removed": None}}).decode()
    for token in unknown:
        for word in {token["id"], without_numbers(token["name"])} - {KIN}:
            if (place := text.find(word)) >= 0:
                around = text[text.rfind('"', 0, place) : text.find('"', place) + 1]
                raise FaultError(
                    f"A player was told of a creature unknown to them: {around}. Pass it as {{name:creature}}"
                )
    for prompt in message.get("prompts", ()):
        expect(player in state["tokens"][prompt["token"]]["owners"], f"{player} got somebody else's question")
    for id, token in (message.get("state") or changes).get("tokens", {}).items():
        expect(state["tokens"][id]["owners"] or FIGURES.isdisjoint(token), f"{player} got the figures of {id}")
