"""The lines between two creatures, along which they see and shoot (G12, G13)."""

import math
from collections.abc import Iterator, Sequence
from itertools import product

from sidecar.board.board import Board
from sidecar.board.space import Box, Position, Space, around_both
from sidecar.board.squeeze import own_part
from sidecar.board.walls import Wall, clear_lines, crossing

STRETCH = 8
"""A long line is searched so many cells at a time, so that its cost is its length and not the area that it spans."""
MOST_CELLS, MOST_PEEKING = 16, 4
"""Of a very large creature, how many of the nearest cells are tried from their centres, and from their corners."""


def stretches(board: Board, a: Space, b: Space) -> Iterator[Box]:
    """Boxes that together hold every line between the two."""
    one, two = a.box(1), b.box(1)
    count = max(1, math.ceil(max(abs(a.x - b.x), abs(a.y - b.y)) / STRETCH))
    board.effort.spend(8 * count)
    for done in range(1, count + 1):
        here = one if done == 1 else _part_way(one, two, (done - 1) / count)
        there = two if done == count else _part_way(one, two, done / count)
        yield around_both(here, there)


def _part_way(one: Box, two: Box, share: float) -> Box:
    left, top, right, bottom = (near + (far - near) * share for near, far in zip(one, two, strict=True))
    return left, top, right, bottom


def walls_along(board: Board, a: Space, b: Space, curtains_too: bool = False) -> list[Wall]:
    if not (board.walls.any or board.terrain.has_solid):
        return []
    if abs(a.x - b.x) <= STRETCH and abs(a.y - b.y) <= STRETCH:
        return board.walls_in(around_both(a.box(1), b.box(1)), a.level, curtains_too)
    return list({wall: None for box in stretches(board, a, b) for wall in board.walls_in(box, a.level, curtains_too)})


def centre(board: Board, cell: Position) -> Position:
    return cell[0] + board.grid.centre, cell[1] + board.grid.centre


def corners(board: Board, cell: Position, scale: float, walls: Sequence[Wall] = ()) -> list[Position]:
    """Less those that lie beyond a wall, as they may for a token off the grid."""
    x, y = centre(board, cell)
    found = [(x + (cx - x) * scale, y + (cy - y) * scale) for (cx, cy), _ in board.grid.borders(cell)]
    return [corner for corner in found if clear_lines((x, y), corner, walls)] or [(x, y)]


def nearest_cells(board: Board, space: Space, other: Space) -> list[Position]:
    if len(space.shape.offsets) == 1:
        return space.cells
    cells = own_part(board, space, board.span(space), low_walls_too=False).cells
    board.effort.spend(len(cells))
    return sorted(cells, key=lambda cell: math.dist(cell, other[:2]))[:MOST_CELLS]


def heights(board: Board, a: Space, b: Space, share: float) -> tuple[float, float]:
    """The lowest and highest line between the two bodies, so far along from the first."""
    low, high = (near + (far - near) * share for near, far in zip(board.span(a), board.span(b), strict=True))
    return low, high


def screens(board: Board, wall: Wall, a: Space, b: Space, start: Position, end: Position) -> bool:
    """G8: whether no line between the two bodies passes over or under it."""
    if wall.top == math.inf and wall.bottom == -math.inf:
        return True
    low, high = heights(board, a, b, crossing(start, end, wall))
    return wall.bottom <= low and high <= wall.top


def has_line(board: Board, a: Space, b: Space, for_eyes: bool, in_the_dark: bool = False) -> bool:
    """Whether some line joins them past the walls, and `for_eyes` past curtains and fog too.

    Magical darkness is no fog to eyes that see `in_the_dark`.

    The map does not say where one level opens on another, so between levels there always is one.
    """
    if a.level != b.level:
        return True
    is_foggy = for_eyes and board.terrain.fog > 0
    if not ((walls := walls_along(board, a, b, for_eyes)) or is_foggy):
        return True
    walls, peeking = [wall for wall in walls if not wall.low], []
    for (i, here), (j, there) in product(enumerate(nearest_cells(board, a, b)), enumerate(nearest_cells(board, b, a))):
        # Where the line runs between two cells either will do, so that each sees the other or neither does.
        ends = a.only(here), b.only(there)
        if is_foggy and all(_fogged(board, one, other, in_the_dark) for one, other in (ends, ends[::-1])):
            continue
        board.effort.spend(2 + len(walls))
        line = centre(board, here), centre(board, there)
        screening = [wall for wall in walls if screens(board, wall, a, b, *line)]
        if clear_lines(*line, screening, terrain_walls=1):
            return True
        if max(i, j) < MOST_PEEKING:
            peeking.append((here, there, screening))
    return any(_peeks(board, *pair) for pair in peeking)


def _peeks(board: Board, here: Position, there: Position, walls: list[Wall]) -> bool:
    board.effort.spend(16 + 8 * len(walls))
    ends = (corners(board, cell, board.grid.inset, walls) for cell in (here, there))
    return any(clear_lines(one, other, walls, terrain_walls=1) for one, other in product(*ends))


def _fogged(board: Board, a: Space, b: Space, in_the_dark: bool) -> bool:
    grid, start, end = board.grid, a[:2], b[:2]
    steps = max(1, math.ceil(grid.span(start, end)))
    for done in range(steps + 1):
        board.effort.spend(3)
        for cell in grid.cells_under(grid.between(start, end, done, steps)):
            for fog in board.terrain.fog_in(cell, a.level):
                low, high = heights(board, a, b, done / steps)
                if fog.bottom <= low and high <= fog.top and not (in_the_dark and fog.magical):
                    return True
    return False
