"""Distance, reach and standing opposite (G2 to G4, G7)."""

from collections.abc import Sequence

from sidecar.board.board import Board
from sidecar.board.creature import Creature
from sidecar.board.sight import centre, screens
from sidecar.board.space import Position, Space, around_both, height_gap
from sidecar.board.squeeze import own_part
from sidecar.board.walls import Wall, clear_lines

NEXT_TO = 5


def cells_apart(board: Board, a: Space, b: Space) -> int:
    """The distance that reach must cover."""
    across, down = board.grid.gaps(a, b)
    if a.z == b.z and not board.long_diagonals:
        return across if across > down else down
    up = height_gap(a, b)
    if not board.long_diagonals:
        return max(across, down, up)
    _, second, largest = sorted((across, down, up))
    return 2 if largest == 2 else largest + second // 2


def in_reach(board: Board, a: Space, b: Space, reach: float, min_reach: float = 0) -> bool:
    if a.level != b.level:
        return False
    # Asked more often than anything else on the board, hence no call that can be spared.
    grid = board.grid
    grid.effort.spend(2)
    band = grid.reach_band(reach, min_reach)
    if a.z == b.z and not board.long_diagonals:
        across, down = grid.gaps(a, b)
        if (across if across > down else down) not in band:
            return False
    elif cells_apart(board, a, b) not in band:
        return False
    return not (board.walls.any or board.terrain.has_solid) or _clear_line(board, a, b, band.stop - 1)


def cells_in_reach(board: Board, a: Space, b: Space, reach: float) -> list[Position]:
    """The cells of a from which b is within that reach."""
    if len(a.shape.offsets) == 1:
        return a.cells if in_reach(board, a, b, reach) else []
    return [cell for cell in a.cells if in_reach(board, a.only(cell), b, reach)]


def footing(board: Board, creature: Creature, target: Creature, reach: float | None) -> list[Position]:
    """The cells that a creature may flank from: those within that reach of the target, or with None any."""
    if height_gap(creature.space, target.space):
        return []
    return creature.space.cells if reach is None else cells_in_reach(board, creature.space, target.space, reach)


def opposite(board: Board, these: Sequence[Position], those: Sequence[Position], target: Creature) -> bool:
    board.effort.spend(1 + len(these) * len(those))
    return board.grid.opposite(these, those, target.space)


def walls_between(board: Board, a: Space, b: Space, margin: float = 0) -> list[Wall]:
    return board.walls_in(around_both(a.box(margin), b.box(margin)), a.level)


def _clear_line(board: Board, a: Space, b: Space, cells: int) -> bool:
    walls = [wall for wall in walls_between(board, a, b) if not wall.low]
    if not walls:
        return True
    starts, ends = (own_part(board, space, board.span(space), low_walls_too=False).cells for space in (a, b))
    for start in starts:
        for end in ends:
            board.effort.spend(4 + len(walls))
            if cells_apart(board, a.only(start), b.only(end)) <= cells:
                line = centre(board, start), centre(board, end)
                if clear_lines(*line, [wall for wall in walls if screens(board, wall, a, b, *line)], terrain_walls=1):
                    return True
    return False
