"""What must hold after every request, worked out from the wire alone and not by the engine's own code."""

from collections.abc import Collection, Iterable

import orjson

from sidecar.engine.facts import Json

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
        for edit in request.get("tokens", ()):
            # What the tabletop itself reports it knows already.
            blank = {"elevation": 0, "conditions": [], "stances": [], "focus": None, "rank": "front"}
            token = self.tokens.setdefault(edit["id"], blank)
            token.update({field: edit[field] for field in ("at", "conditions") if field in edit})
        for id in request.get("remove", ()):
            del self.tokens[id]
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


def unknown_to(player: str, state: Json, attacked: Collection[tuple[str, str]], seers: set[str]) -> list[Json]:
    """`attacked` holds (attacker, player) for each attack so far, and `seers` the features that see the invisible."""
    own = [token for token in state["tokens"].values() if player in token["owners"]]
    sides = {token["side"] for token in own} - {None}
    sees_all = any(not seers.isdisjoint(token["traits"] + token["features"]) for token in own)
    return [
        token
        for id, token in state["tokens"].items()
        if token["hidden"]
        or ("invisible" in token["conditions"] and not (sees_all or token["side"] in sides or (id, player) in attacked))
    ]


def check_secrets(message: Json, player: str, state: Json, unknown: Iterable[Json]) -> None:
    text = orjson.dumps(message).decode()
    for token in unknown:
        for word in (token["id"], token["name"]):
            if (place := text.find(word)) >= 0:
                around = text[text.rfind('"', 0, place) : text.find('"', place) + 1]
                raise FaultError(
                    f"A player was told of a creature unknown to them: {around}. Pass it as {{name:creature}}"
                )
    for prompt in message.get("prompts", ()):
        expect(player in state["tokens"][prompt["token"]]["owners"], f"{player} got somebody else's question")
    for id, token in message.get("state", {}).get("tokens", {}).items():
        expect(state["tokens"][id]["owners"] or FIGURES.isdisjoint(token), f"{player} got the figures of {id}")


def as_undo_restores(seen: Json) -> tuple[Json, list[Json], Json | None]:
    """Undo asks a question under a new id, and closes amending, which ends a wait for damage. No more may differ."""
    clock = {"seconds_left": None, "roll_in": None}
    prompts = [prompt | {"id": None} | clock for prompt in seen["prompts"]]
    return seen["state"] | {"amendable": None}, prompts, seen["attack"] and seen["attack"] | clock
