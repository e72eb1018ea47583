"""Four heroes against eight foes on a cliff top: the fight of the measures `questions` and `playtests`."""

from sidecar.engine.history.facts import Json
from sidecar.rules.presets import START
from sidecar.wire.game import Game

ROUNDS = 3
DROP = [(x, y) for x in range(16) for y in (0, 1)]
BRAMBLES = [(7, 9), (8, 9), (7, 10), (8, 10)]


def _fighter(id: str, at: tuple[int, int], hp: int, ac: int, to_hit: int, damage: str, strikes: int = 1) -> Json:
    sheet = {"hp": hp, "ac": ac, "to_hit": to_hit, "damage": damage, "strikes": strikes, "str_save": 2, "dex_save": 2}
    return {"id": id, "at": at, "side": "foes", "sheet": sheet}


WOLF, GOBLIN = {"speed": 40, "features": ["pack-tactics"]}, {"size": "small", "traits": ["shield"]}
HEROES: list[Json] = [
    _fighter("fighter", (5, 3), 49, 18, 7, "1d7+6", 2) | {"reach": 10, "features": ["polearm-master", "sentinel"]},
    _fighter("rogue", (4, 5), 38, 16, 7, "1d7+14") | {"features": ["mobile"]},
    _fighter("cleric", (5, 6), 43, 18, 5, "1d7+2") | {"traits": ["shield"], "features": ["war-caster"]},
    _fighter("wizard", (2, 5), 27, 12, 7, "1d7+7") | {"features": ["no_melee"]},
]
FOES = [
    _fighter("ogre", (12, 5), 59, 11, 6, "1d7+9") | {"size": "large", "speed": 40},
    *(_fighter(f"wolf{n}", (11, 2 + 3 * n), 11, 13, 4, "1d7+3") | WOLF for n in range(3)),
    *(_fighter(f"goblin{n}", (10, 3 + 2 * n), 7, 15, 4, "1d7+1") | GOBLIN for n in range(4)),
]


def cliff_top(side_orders: Json = START["side_orders"]) -> Game:
    game, heroes = Game(), [hero | {"side": "party", "owners": [hero["id"]]} for hero in HEROES]
    terrain = [{"kind": "drop", "cells": DROP}, {"kind": "difficult", "cells": BRAMBLES}]
    board = {"grid": {"kind": "square", "width": 16, "height": 12}, "terrain": terrain, "side_orders": side_orders}
    reply = game.send({"type": "scene.sync", "rules": START["rules"], "tokens": [*heroes, *FOES], **board})
    if reply["type"] == "error":
        raise RuntimeError(reply["message"])
    return game
