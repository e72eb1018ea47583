"""Seeded, crowded scenes for each kind of grid, and the same scenes turned, mirrored and shifted."""

from fractions import Fraction
from itertools import islice
from typing import NamedTuple

from sidecar.wire.game import Game
from tests.board.geometry import HEX_SPACES, HEX_STEPS, SQUARE_STEPS, WIDTHS, cells, exact, overlap, plus, runs_through

KINDS = ["square", "hex", "gridless"]
SIZES = ["medium"] * 9 + ["tiny", "small", "large", "large", "large", "huge"]
THIRD = Fraction(1, 3)
HEX_CORNERS = [(x * THIRD, y * THIRD) for x, y in [(1, 1), (-1, 2), (-2, 1), (-1, -1), (1, -2), (2, -1)]]
SIDE = 6


def start(scene):
    """A function that sends a request to a new encounter on that scene."""
    game = Game()

    def send(type, **fields):
        reply = game.send({"type": type, **fields})
        assert reply["type"] == "result", reply
        return reply

    send("scene.sync", **scene)
    return send


def floats(point):
    return [int(axis) if axis == int(axis) else float(axis) for axis in point]


def steps_of(kind):
    return HEX_STEPS if kind == "hex" else SQUARE_STEPS


def _cell(dice):
    return [dice.randrange(SIDE), dice.randrange(SIDE)]


def _token(dice, kind, number, at):
    size = dice.choice(SIZES)
    if kind == "gridless":
        at = floats(axis + Fraction(dice.choice([0, 0, 0, 1, 2, 5, 8, 9]), 10) for axis in at)
    token = {"id": f"t{number}", "side": "ab"[number % 2], "at": at, "size": size}
    token |= {"reach": dice.choice([5, 5, 5, 10, 10, 15]), "elevation": dice.choice([0] * 9 + [5])}
    if kind == "hex":
        return token | {"cells": [list(cell) for cell in HEX_SPACES[size]]}
    is_horse = size == "large" and dice.random() < 0.3
    return token | {"width": WIDTHS[size] - is_horse, "length": WIDTHS[size]}


def _wall(dice, kind):
    corner = _cell(dice)
    if kind == "hex":
        first = dice.randrange(6)
        ends = [plus(corner, HEX_CORNERS[i % 6]) for i in (first, first + dice.choice([1, 1, 1, 2]))]
    else:
        ends = [corner, plus(corner, dice.choice([(0, 1), (1, 0), (0, 2), (3, 0), (1, 1), (2, -1)]))]
    sort = dice.choice([{}, {}, {}, {"low": True}, {"one_way": "left"}, {"one_way": "right"}])
    return {"from": floats(ends[0]), "to": floats(ends[1]), **sort}


def scatter(dice, kind, rules, *, creatures=8, walls=3):
    """Nobody starts inside another creature or a solid cell, or astride a wall: which side it is on can be a tie."""
    x, y = dice.choice(steps_of(kind))
    tokens = []
    for _ in range(6 * creatures):
        # Left to chance, a pincer is rare.
        pincer = [[2 - x, 2 - y], [2, 2], [2 + x, 2 + y]]
        planted = len(tokens) < 3 and dice.random() < 0.9
        token = _token(dice, kind, len(tokens), pincer[len(tokens)] if planted else _cell(dice))
        if len(tokens) < creatures and not any(overlap(kind, token, other) for other in tokens):
            tokens.append(token)
    taken = [cell for token in tokens for cell in cells(kind, token)]
    terrain = [{"kind": name, "cells": [_cell(dice) for _ in range(4)]} for name in ("difficult", "hazard", "drop")]
    rocks = [_cell(dice) for _ in range(walls + 1)]
    if rocks := [[x, y] for x, y in rocks if all(abs(x - u) >= 1 or abs(y - v) >= 1 for u, v in taken)]:
        terrain.append({"kind": "solid", "cells": rocks})
    drawn = [_wall(dice, kind) for _ in range(4 * walls)]
    built = list(islice((wall for wall in drawn if not any(runs_through(kind, wall, one) for one in tokens)), walls))
    return {"rules": rules, "grid": {"kind": kind}, "tokens": tokens, "walls": built, "terrain": terrain}


class Motion(NamedTuple):
    kind: str
    turns: int
    mirrored: bool
    shift: tuple[int, int]

    def step(self, vector):
        x, y = reversed(vector) if self.mirrored else vector
        for _ in range(self.turns):
            x, y = (-y, x + y) if self.kind == "hex" else (-y, x)
        return x, y

    def point(self, point):
        return floats(plus(self.step(exact(point)), self.shift))

    def box(self, at, size=(1, 1)):
        """Where a space that is named by its top-left corner goes."""
        if self.kind == "hex":
            return self.point(at)
        return [min(axis) for axis in zip(self.point(at), self.point(plus(exact(at), size)), strict=True)]

    def token(self, token):
        if self.kind == "hex":
            return token | {"at": self.point(token["at"]), "cells": [list(self.step(c)) for c in token["cells"]]}
        size = token["width"], token["length"]
        width, length = map(abs, self.step(size))
        return token | {"at": self.box(token["at"], size), "width": width, "length": length}

    def wall(self, wall):
        # A mirror swaps left and right, and so does walking the wall backwards.
        ends = ("to", "from") if self.mirrored else ("from", "to")
        return wall | {"from": self.point(wall[ends[0]]), "to": self.point(wall[ends[1]])}

    def scene(self, scene):
        return scene | {
            "tokens": [self.token(token) for token in scene["tokens"]],
            "walls": [self.wall(wall) for wall in scene["walls"]],
            "terrain": [patch | {"cells": [self.box(cell) for cell in patch["cells"]]} for patch in scene["terrain"]],
        }
