"""What a walk runs into. It is only ever a warning: the tabletop decides where a creature may go."""

from collections.abc import Sequence

from sidecar.board.board import Board
from sidecar.board.creature import Creature
from sidecar.board.paths import Place
from sidecar.board.space import tidy
from sidecar.board.steps import Surroundings, collide


def first_obstacle(board: Board, mover: Creature, places: Sequence[Place]) -> tuple[str, Creature | None] | None:
    """Its kind, and the enemy if it is one. Nothing is said of what comes after a change of height."""
    step = None
    for x, y, elevation in places if mover.at else ():
        if elevation != mover.elevation:
            break
        start = step.to if step else mover.at or (x, y)
        step = Surroundings(board, mover, after=step).with_nobody_about().step((tidy(x - start[0]), tidy(y - start[1])))
        if step.blocked:
            return "wall" if board.grid.inside(step.space) else "edge", None
        for other in board.around(step.space, 0):
            in_the_way = collide(board, step.space, other.space) and board.rulings.blocks(other.body, mover.body)
            if in_the_way and other.is_enemy_of(mover):
                return "enemy", other
        if step.consequence in ("drop", "hazard"):
            return step.consequence, None
    return None
