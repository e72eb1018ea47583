"""Turns the waypoints of a move into its steps."""

import math
from collections.abc import Sequence

from sidecar.board.board import Board
from sidecar.board.creature import Creature, extent
from sidecar.board.grid import EPSILON
from sidecar.board.space import tidy

LONGEST_PATH = 500

Place = list[float]
"""x and y in cells, then elevation in feet."""


class PathTooLongError(Exception):
    pass


def place_of(creature: Creature) -> Place:
    return [*(creature.at or ()), creature.elevation]


def waypoints(board: Board, creature: Creature, path: Sequence[Sequence[float]]) -> list[Place]:
    places, elevation, size = [], creature.elevation, extent(creature.figures)
    for point in path:
        elevation = tidy(point[2]) if len(point) > 2 else elevation
        places.append([*board.grid.snap(point, *size), elevation])
    return places


def stride(board: Board, a: Place, b: Place) -> float:
    """The length of a move in cells, climbing included."""
    grid = board.grid
    flat = grid.span((a[0], a[1]), (b[0], b[1]))
    return flat if a[2] == b[2] else max(flat, abs(grid.whole_cells(b[2]) - grid.whole_cells(a[2])))


def fill(board: Board, start: Place, places: Sequence[Place]) -> list[Place]:
    """Every step from the start through the waypoints."""
    filled: list[Place] = []
    for end in places:
        steps = math.ceil(stride(board, start, end) - EPSILON)
        if len(filled) + steps > LONGEST_PATH:
            raise PathTooLongError
        for done in range(1, steps):
            x, y = board.grid.between((start[0], start[1]), (end[0], end[1]), done, steps)
            climbed = round((end[2] - start[2]) * done / steps / board.grid.feet) * board.grid.feet
            filled.append([x, y, tidy(start[2] + climbed)])
        if end != start:
            filled.append(end)
        start = end
    return filled
