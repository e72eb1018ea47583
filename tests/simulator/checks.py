"""What must hold after every request, worked out from the wire alone and not by the engine's own code."""

import json

FIGURES = {"reach", "min_reach", "speed", "fly", "initiative", "dex_mod", "proficiency", "cr", "traits", "sheet"}
UNABLE = {"dead", "incapacitated", "paralyzed", "petrified", "stunned", "unconscious"}


class Mirror:
    """A tabletop that learns of the sidecar's doings only through effects."""

    FIELDS = ("at", "elevation", "conditions", "stances", "focus", "rank")

    def __init__(self):
        self.tokens = {}

    def follow(self, request, effects, state):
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
            assert self.tokens[id] == {field: token[field] for field in self.FIELDS}, f"effects have lost {id}"

    def _apply(self, effect):
        kind, token = effect["kind"], self.tokens.get(effect.get("token"))
        assert effect["reason"]
        if kind == "move":
            token.update(at=effect["to"], elevation=effect["elevation"])
        elif kind in ("condition", "stance"):
            held = set(token[f"{kind}s"])
            token[f"{kind}s"] = sorted(held | {effect[kind]} if effect["on"] else held - {effect[kind]})
        elif kind != "notice":
            token[kind] = effect["target" if kind == "focus" else "rank"]


def unknown_to(player, state, attacked):
    """`attacked` holds (attacker, player) for each attack declared so far."""
    sides = {token["side"] for token in state["tokens"].values() if player in token["owners"]} - {None}
    return [
        token
        for id, token in state["tokens"].items()
        if token["hidden"]
        or ("invisible" in token["conditions"] and token["side"] not in sides and (id, player) not in attacked)
    ]


def check_secrets(messages, player, state, attacked):
    text, unknown = json.dumps(messages), unknown_to(player, state, attacked)
    for token in unknown:
        assert token["id"] not in text and token["name"] not in text, f"{player} was told of {token['id']}"
    for message in messages:
        for prompt in message.get("prompts", ()):
            assert player in state["tokens"][prompt["token"]]["owners"]
        for id, token in message.get("state", {}).get("tokens", {}).items():
            assert state["tokens"][id]["owners"] or FIGURES.isdisjoint(token), f"{player} got the figures of {id}"
    return len(unknown)


def _qualifies(token, tokens):
    if token["rank"] == "air":
        return token["fly"] > 0
    if {"hiding", "unreachable", "levitating"} & set(token["conditions"]):
        return True
    counted = [one for one in tokens if not one["hidden"] and "dead" not in one["conditions"]]
    heroes = [one for one in counted if one["side"] == "party" and "conjured" not in one["traits"]]
    monsters = [one for one in counted if one["side"] == "foes"]
    front_heroes, front_monsters = (
        [one for one in side if one["rank"] == "front" and UNABLE.isdisjoint(one["conditions"])]
        for side in (heroes, monsters)
    )
    if token["side"] != "party":
        return token["side"] == "foes" and len(front_monsters) >= len(front_heroes)
    guards = sum(token["id"] in one["guarding"] for one in front_heroes)
    return len(monsters) < 2 * len(heroes) and (guards >= 2 or len(front_heroes) >= 3 * len(monsters))


def check_ranks(state, ranked_by_gm):
    grouped = [id for group in state["groups"] for id in group]
    assert len(grouped) == len(set(grouped)), "somebody is in two groups"
    if state["status"] != "running":
        return 0
    tokens = list(state["tokens"].values())
    for group in state["groups"]:
        able = [state["tokens"][id] for id in group if UNABLE.isdisjoint(state["tokens"][id]["conditions"])]
        assert {"party", "foes"} <= {token["side"] for token in able}, f"{group} is no melee"
    behind = [token for token in tokens if token["rank"] != "front" and token["id"] not in ranked_by_gm]
    for token in behind:
        assert _qualifies(token, tokens), f"{token['id']} holds a rank that it does not qualify for"
    return len(behind)


def as_undo_restores(seen):
    """Undo asks a question under a new id, and closes amending; nothing else may differ."""
    prompts = [prompt | {"id": None, "seconds_left": None} for prompt in seen["prompts"]]
    attack = seen["attack"] and seen["attack"] | {"seconds_left": None}
    return seen["state"] | {"amendable": None}, prompts, attack
