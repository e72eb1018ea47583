"""Cover from a melee attack, as 3.5 draws it from corner to corner (G11)."""

from collections.abc import Sequence

from sidecar.board.board import Board
from sidecar.board.creature import Creature
from sidecar.board.reach import cells_apart, walls_between
from sidecar.board.space import Position, Space, height_gap
from sidecar.board.walls import Wall, clear_lines, crossing


def has_cover(board: Board, attacker: Creature, target: Creature, from_creatures: bool) -> bool:
    """The attacker picks the best pair of cells that it can reach between."""
    a, b = attacker.space, target.space
    (low, high), (other_low, other_high) = board.span(a), board.span(b)
    walls = [wall for wall in walls_between(board, a, b, 1) if wall.meets(min(low, other_low), max(high, other_high))]
    bodies = _bodies(board, attacker, target) if from_creatures else []
    if not walls and not bodies:
        return False
    pairs = [(start, end, cells_apart(board, a.only(start), b.only(end))) for start in a.cells for end in b.cells]
    most = max(board.grid.reach_cells(attacker.reach), min(apart for _, _, apart in pairs))
    for start, end, apart in pairs:
        board.effort.spend(1 + 16 * (len(walls) + len(bodies)) * (apart <= most))
        if apart <= most and (_open_beside if apart <= 1 else _open_from_afar)(board, start, end, walls, bodies):
            return False
    return True


def _open_beside(board: Board, start: Position, end: Position, walls: list[Wall], bodies: list[Wall]) -> bool:
    """Next to each other, any line between the two squares that meets a wall gives cover."""
    theirs = _corners(board, end, board.grid.inset, walls)
    return all(
        clear_lines(one, other, walls) for one in _corners(board, start, board.grid.inset, walls) for other in theirs
    )


def _open_from_afar(board: Board, start: Position, end: Position, walls: list[Wall], bodies: list[Wall]) -> bool:
    """From farther off, one corner must see all of the other's. A low wall nearer to the attacker does not count."""
    here, there = _centre(board, start), _centre(board, end)
    in_the_way = [wall for wall in walls if not (wall.low and crossing(here, there, wall) < 0.49)] + bodies
    theirs = _corners(board, end, board.grid.inset, walls)
    # A corner is tried from just outside too, since a line along a wall is not blocked by it.
    own = _corners(board, start, board.grid.inset, walls) + _corners(board, start, 1.02, walls)
    return any(all(clear_lines(one, other, in_the_way) for other in theirs) for one in own)


def _centre(board: Board, cell: Position) -> Position:
    return cell[0] + board.grid.centre, cell[1] + board.grid.centre


def _corners(board: Board, cell: Position, scale: float, walls: Sequence[Wall] = ()) -> list[Position]:
    """Less those that lie beyond a wall, as they may for a token off the grid."""
    x, y = _centre(board, cell)
    corners = [(x + (cx - x) * scale, y + (cy - y) * scale) for (cx, cy), _ in board.grid.borders(cell)]
    return [corner for corner in corners if clear_lines((x, y), corner, walls)] or [(x, y)]


def _bodies(board: Board, attacker: Creature, target: Creature) -> list[Wall]:
    def between(space: Space) -> bool:
        return not (height_gap(space, attacker.space) or height_gap(space, target.space))

    near = board.around(attacker.space, cells_apart(board, attacker.space, target.space))
    others = [one for one in near if one.body not in (attacker.body, target.body) and between(one.space)]
    cells = [cell for one in others if board.rulings.blocks(one.body, attacker.body) for cell in one.space.cells]
    outlines = [_corners(board, cell, 0.9) for cell in cells]
    return [Wall(corners[number - 1], corner) for corners in outlines for number, corner in enumerate(corners)]
