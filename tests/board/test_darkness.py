import pytest

from sidecar.wire.game import Game


@pytest.mark.parametrize(
    ("magical", "senses", "roll"),
    [
        (True, {}, "normal"),
        (True, {"devils-sight": 120}, "advantage"),
        (True, {"truesight": 30}, "advantage"),
        (True, {"devils-sight": 10}, "normal"),
        (False, {"devils-sight": 120, "truesight": 30}, "normal"),
    ],
)
def test_devils_sight_and_truesight_pierce_darkness_within_their_range_and_no_fog(magical, senses, roll):
    tokens = [
        {"id": "warlock", "side": "party", "at": [0, 0], "senses": senses},
        {"id": "orc", "side": "foes", "at": [4, 0]},
    ]
    terrain = [{"kind": "obscured", "magical": magical, "cells": [[0, 0]]}]
    game = Game()
    game.send({"type": "scene.sync", "encounter": "dark", "tokens": tokens, "terrain": terrain})
    shot = {"type": "attack.preview", "encounter": "dark", "attacker": "warlock", "target": "orc", "kind": "ranged"}
    assert game.send(shot)["attack"]["roll"] == roll
