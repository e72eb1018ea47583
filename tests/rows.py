"""Every kind of map. Along the x axis, all of them are one row of cells."""

from tests.board.probes import GRIDLESS, HEX
from tests.tabletop import Tabletop, foe, hero

MAPS = {
    "squares": ({"kind": "square"}, 0),
    "ten-foot squares": ({"kind": "square", "distance": 10}, 0),
    "metre squares": ({"kind": "square", "distance": 1, "units": "m"}, 0),
    "hexes": (HEX, 0),
    "metric hexes": (HEX | {"distance": 1.5, "units": "m"}, 0),
    "gridless": (GRIDLESS, 0.25),
}


class Row:
    def __init__(self, grid, offset):
        self.grid, self.offset = grid, offset

    def __getitem__(self, x):
        return x + self.offset, self.offset

    def duel(self, rules, *others, **board):
        return Tabletop(rules, hero("ada", self[4]), foe("gnoll", self[5]), *others, grid=self.grid, **board)
