"""A wide creature that a wall runs through is on one side of it (G9)."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from sidecar.board.space import Position, Space
from sidecar.board.walls import Wall, clear_lines

if TYPE_CHECKING:
    from sidecar.board.board import Board


def own_part(board: "Board", space: Space, span: tuple[float, float], low_walls_too: bool) -> Space:
    """The cells of the space that count: all of them, unless walls cut it in parts."""
    offsets = space.shape.offsets
    if len(offsets) == 1:
        return space
    through = [wall for wall in board.walls_in(space.box(0), space.level) if wall.meets(*span)]
    if not any(low_walls_too or not wall.low for wall in through):
        return space
    board.effort.spend(len(offsets) * len(through))
    parts = _parts(board, space, [wall for wall in through if low_walls_too or not wall.low], span)
    if not parts or len(parts[0]) == len(offsets):
        return space
    around = [wall for wall in board.walls_in(space.box(1), space.level) if wall.meets(*span)]
    middle = sum(x for x, _ in offsets) / len(offsets), sum(y for _, y in offsets) / len(offsets)

    def claim(part: list[Position]) -> tuple[bool, int, int]:
        """The part with its middle, else the larger, else the more hemmed in: that is the gap it is squeezed into."""
        board.effort.spend(len(part) * len(around))
        walled = sum(any(_parted(board, space, cell, step, around) for cell in part) for step in board.grid.steps)
        return middle in part, len(part), walled

    return space._replace(shape=space.shape._replace(offsets=tuple(sorted(max(parts, key=claim)))))


def _parts(board: "Board", space: Space, walls: Sequence[Wall], span: tuple[float, float]) -> list[list[Position]]:
    def is_solid(offset: Position) -> bool:
        cells = board.grid.ground(space.only((space.x + offset[0], space.y + offset[1])))
        return "solid" in board.terrain.kinds(cells, space.level, span)

    left, parts = [offset for offset in space.shape.offsets if not is_solid(offset)], []
    while left:
        part = [left.pop(0)]
        for cell in part:
            for step in board.grid.steps:
                neighbour = cell[0] + step[0], cell[1] + step[1]
                if neighbour in left and not _parted(board, space, cell, step, walls):
                    left.remove(neighbour)
                    part.append(neighbour)
        parts.append(part)
    return parts


def _parted(board: "Board", space: Space, offset: Position, step: Position, walls: Sequence[Wall]) -> bool:
    x, y = space.x + offset[0] + board.grid.centre, space.y + offset[1] + board.grid.centre
    return clear_lines((x, y), (x + step[0], y + step[1]), walls) < 2
