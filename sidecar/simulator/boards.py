"""Random boards, crowded enough that the rules have something to say."""

from collections.abc import Sequence
from random import Random
from typing import Any

from sidecar.engine.history.facts import Json
from sidecar.rules.presets import PRESETS

MIXES: list[Json] = [
    *({"preset": name} for name in PRESETS),
    {"preset": "tactical", "withdrawal": {}, "advance": {"ranged_slip": True, "halt_dc": "proficiency"}},
    {"preset": "tactical", "system": "3.5", "opportunity": {"order": "interrupt", "reflexes": "stock"}},
    {"preset": "swashbuckling", "opportunity": {}, "advance": {"obstacles": "cornered", "familiars": True}},
    {"preset": "tactical", "conditions": {"edition": "2024"}, "cover": {"creatures": True}},
    {"preset": "old-school", "armour": {"armour_class": "descending"}},
    {"system": "3.5", "ranks": {"guards": "shared"}, "opportunity": {}},
]
GRIDS: list[Json] = [{"kind": "square", "width": 8, "height": 8}, {"kind": "hex"}, {"kind": "gridless"}]
GRIDS += [{"kind": "square", "distance": 10}]
CONDITIONS = ["prone", "grappled", "stunned", "invisible", "invisible", "blinded", "dead", "hiding", "unconscious"]
CONDITIONS += ["prone", "poisoned", "dodging", "ethereal", "coverTotal"]
CONDITIONS += ["surprised", "frightened", "charmed", "burrowing", "no_reactions", "paralyzed", "hiding", "hexed"]
SOURCED = ["grappled", "grappled", "frightened", "charmed"]
WEIGHED = ["advance", "slip", "opportunity", "first_strike"]
PLAYERS = ["ann", "bob"]
SIZE = 5
KIN = "<kin>"
"""A name that several share."""


def position(dice: Random, grid: Json) -> list[float]:
    at: list[float] = [dice.randrange(SIZE), dice.randrange(SIZE)]
    return [part + dice.choice((0, 0, 0.1, 0.5)) for part in at] if grid["kind"] == "gridless" else at


def senses(dice: Random) -> Json:
    return {dice.choice(["blindsight", "truesight"]): dice.choice([5, 10, 60])} if dice.random() < 0.15 else {}


def token(dice: Random, number: int, grid: Json, features: Sequence[str]) -> Json:
    """Its id, and any name of its own, appear in no other text, so that a leak can be found by searching."""
    sides = ["party", "party", "foes", "foes", "foes", None]
    side = dice.choice(sides) if number > 1 else ["party", "foes"][number]
    return {
        "id": f"<id{number}>",
        "name": KIN if dice.random() < 0.3 else f"<name{number}>",
        "always_numbered": dice.random() < 0.1,
        "side": side,
        "at": position(dice, grid),
        "size": dice.choice(["tiny", "small", "large", "large", "huge"] + ["medium"] * 15),
        "reach": dice.choice([5, 5, 5, 10]),
        "reaches": dice.choice([[], [], [5]]),
        "speed": dice.choice([20, 30, 30]),
        "fly": dice.choice([0, 0, 0, 40]),
        "initiative": dice.randrange(4),
        "dex_mod": dice.randrange(4),
        "hidden": dice.random() < 0.07,
        "owners": [dice.choice(PLAYERS)] if side == "party" else [],
        "conditions": dice.sample(CONDITIONS, dice.random() < 0.25),
        "senses": senses(dice),
        "sheet": {"ac": dice.randint(10, 16)} | dice.choice([{}, {"hp": 7}, {"hp": 70}]),
        "immune": ["prone"] if dice.random() < 0.1 else [],
        "features": sorted(set(dice.choices(features, k=dice.choice((0, 1, 2, 3))))),
    }


def walls(dice: Random) -> list[Json]:
    starts = [[dice.randrange(SIZE), dice.randrange(SIZE)] for _ in range(dice.randrange(3))]
    kinds: list[Json] = [{}, {}, {}, {"low": True}, {"top": 4}, {"bottom": 5, "top": 20}, {"terrain": True}]
    kinds.append({"curtain": True})
    return [
        {"from": [x, y], "to": [x + dice.randrange(3), y + dice.randrange(3)], **dice.choice(kinds)} for x, y in starts
    ]


def terrain(dice: Random) -> list[Json]:
    sorts: list[Json] = [{"kind": kind} for kind in ("difficult", "hazard", "drop", "solid", "obscured")]
    sorts.append(dice.choice(sorts[:3]) | {"secret": True})
    return [
        sort | {"cells": [[dice.randrange(SIZE), dice.randrange(SIZE)] for _ in range(2)]}
        for sort in dice.sample(sorts, dice.randrange(4))
    ]


def scene(dice: Random, rules: Any, grid: Json, features: Sequence[str]) -> Json:
    tokens = [token(dice, number, grid, features) for number in range(dice.randint(5, 9))]
    for one, cell in zip(tokens, dice.sample(range(16), len(tokens)), strict=True):
        one["at"] = [round(cell % 4 + one["at"][0] % 1, 1), round(cell // 4 + one["at"][1] % 1, 1)]
    if dice.random() < 0.35:
        rider, mount = dice.sample(tokens, 2)
        rider |= {"mount": mount["id"], "at": mount["at"], "side": mount["side"], "owners": mount["owners"]}
    board: Json = {"grid": grid, "walls": walls(dice), "terrain": terrain(dice)}
    if dice.random() < 0.4:
        board["side_orders"] = {side: dict.fromkeys(WEIGHED, "notable") for side in ("party", "foes")}
    return {"type": "scene.sync", "numbered": dice.random() < 0.5, "rules": rules, "tokens": tokens, **board}
