"""Cover, drawn from corner to corner: as 3.5 does for a melee attack (G11), and as 5e does for any (G14)."""

from itertools import product
from typing import Literal

from sidecar.board.board import Board
from sidecar.board.creature import Creature
from sidecar.board.reach import cells_apart, walls_between
from sidecar.board.sight import (
    MOST_PEEKING,
    centre,
    corners,
    has_line,
    heights,
    nearest_cells,
    screens,
    stretches,
    walls_along,
)
from sidecar.board.space import Position, Space, height_gap
from sidecar.board.walls import Wall, clear_lines, crossing

Cover = Literal["creature", "low wall", "wall", "narrow gap"]
COVERS: tuple[Cover | None, ...] = (None, "creature", "low wall", "wall", "narrow gap")
"""Least first. A `wall` hides up to half of the target's corners, and a `narrow gap` leaves fewer than half."""
FROM_AFAR, FACE_TO_FACE = 0.9, 0.45
"""How much of a 5 ft cell a target counts as filling, so that a doorway which is drawn a little narrow is no cover."""
NEARER = 0.49
"""A low wall met before this share of the line is nearer to the attacker, and so no cover."""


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
    theirs = corners(board, end, board.grid.inset, walls)
    return all(
        clear_lines(one, other, walls) for one in corners(board, start, board.grid.inset, walls) for other in theirs
    )


def _open_from_afar(board: Board, start: Position, end: Position, walls: list[Wall], bodies: list[Wall]) -> bool:
    """From farther off, one corner must see all of the other's. A low wall nearer to the attacker does not count."""
    here, there = centre(board, start), centre(board, end)
    in_the_way = [wall for wall in walls if not (wall.low and crossing(here, there, wall) < NEARER)] + bodies
    theirs = corners(board, end, board.grid.inset, walls)
    return any(all(clear_lines(one, other, in_the_way) for other in theirs) for one in _lookouts(board, start, walls))


def _bodies(board: Board, attacker: Creature, target: Creature) -> list[Wall]:
    def between(space: Space) -> bool:
        return not (height_gap(space, attacker.space) or height_gap(space, target.space))

    a, b = attacker.space, target.space
    near = {one: None for box in stretches(board, a, b) for one in board.within(box, a.level)}
    others = [one for one in near if one.body not in (attacker.body, target.body) and between(one.space)]
    cells = [cell for one in others if board.rulings.blocks(one.body, attacker.body) for cell in one.space.cells]
    board.effort.spend(8 * len(cells))
    outlines = [corners(board, cell, 0.9) for cell in cells]
    return [Wall(outline[number - 1], corner) for outline in outlines for number, corner in enumerate(outline)]


def _lookouts(board: Board, cell: Position, walls: list[Wall]) -> list[Position]:
    """A corner is tried from just outside too, since a line along a wall is not blocked by it."""
    return corners(board, cell, board.grid.inset, walls) + corners(board, cell, 1.02, walls)


def cover_of(board: Board, attacker: Creature, target: Creature, from_creatures: bool) -> Cover | None:
    """G14: the least that the target has, from any corner of the attacker's to the corners of any one of its cells."""
    a, b = attacker.space, target.space
    if a.level != b.level or not (from_creatures or board.walls.any or board.terrain.has_solid):
        return None
    walls, bodies = walls_along(board, a, b), _bodies(board, attacker, target) if from_creatures else []
    if not walls and not bodies:
        return None
    least, reach = len(COVERS) - 1, board.grid.reach_cells(attacker.reach)
    pairs = list(product(nearest_cells(board, a, b)[:MOST_PEEKING], nearest_cells(board, b, a)))
    close = [(start, end) for start, end in pairs if cells_apart(board, a.only(start), b.only(end)) <= reach]
    for start, end in close or pairs:
        least = min(least, COVERS.index(_cover_between(board, a, b, (start, end), walls, bodies)))
        if not least:
            break
    # A corner may see along the very edge of a pillar, where no arrow goes.
    return "narrow gap" if COVERS[least] == "wall" and not has_line(board, a, b, for_eyes=False) else COVERS[least]


def _cover_between(
    board: Board, a: Space, b: Space, cells: tuple[Position, Position], walls: list[Wall], bodies: list[Wall]
) -> Cover | None:
    board.effort.spend(16 + 8 * (len(walls) + len(bodies)))
    line = centre(board, cells[0]), centre(board, cells[1])
    tall = [wall for wall in walls if not wall.low and screens(board, wall, a, b, *line)]
    is_face_to_face = cells_apart(board, a.only(cells[0]), b.only(cells[1])) <= 1
    body = (FACE_TO_FACE if is_face_to_face else FROM_AFAR) * min(1, 5 / board.grid.feet)
    theirs = corners(board, cells[1], min(body, board.grid.inset), tall)

    def hidden(by: list[Wall]) -> float:
        """The least share of the target's corners."""
        fewest = len(theirs)
        for own in (line[0], *_lookouts(board, cells[0], tall)):
            fewest = min(fewest, sum(not clear_lines(own, other, by, terrain_walls=1) for other in theirs))
            if not fewest:
                break
        return fewest / len(theirs)

    if share := tall and hidden(tall):
        return "wall" if share <= 0.5 else "narrow gap"
    for wall in walls:
        along = crossing(*line, wall)
        is_low = not height_gap(a, b) if wall.low else not screens(board, wall, a, b, *line)
        is_between = is_low and wall.meets(*heights(board, a, b, along)) and not clear_lines(*line, [wall], 1)
        if is_between and along >= NEARER:
            return "low wall"
    return "creature" if bodies and hidden(tall + bodies) else None
