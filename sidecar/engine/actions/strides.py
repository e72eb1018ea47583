"""What each step of a walk meets and costs. It is only ever told: the tabletop decides where a creature may go."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from sidecar.board.creature import Creature
from sidecar.board.paths import Place, place_of, stride
from sidecar.board.space import Space, tidy
from sidecar.board.steps import Surroundings, collide
from sidecar.engine.history.facts import Why, why
from sidecar.engine.play.fight import FightState
from sidecar.engine.play.play import Run
from sidecar.engine.play.traps import traps_under


@dataclass(slots=True)
class Stride:
    """Public. One step of a walk that is being measured. Every pack in turn may change what it meets and costs."""

    mover: Creature
    diagonal: bool
    diagonals_before: int
    """In this walk."""
    ground: frozenset[str]
    among: list[Creature]
    """Those whose space it enters."""
    in_the_way: list[Creature]
    """The enemies among them, which it has no leave to pass."""
    feet: float
    extra: float = 0
    """What each foot costs besides itself."""
    times: float = 1
    """What the whole cost is multiplied by."""


def ruled_stride(
    fight: FightState,
    mover: Creature,
    diagonal: bool,
    diagonals_before: int,
    ground: frozenset[str],
    among: list[Creature],
    feet: float,
) -> Stride:
    """Once every pack has had its say."""
    enemies = [one for one in among if one.is_enemy_of(mover) and fight.board.rulings.blocks(one.body, mover.body)]
    ruled = Stride(mover, diagonal, diagonals_before, ground, among, enemies, feet)
    for _, hook in fight.hooks["stride"]:
        hook(fight, ruled)
    return ruled


def cost_of(step: Stride) -> float:
    return step.feet * (1 + step.extra) * step.times


def _strides(play: Run, mover: Creature, places: Sequence[Place]) -> Iterator[tuple[Stride, Space]]:
    """Each, and where it ends. The mover is put at each place in turn, so that the ground is that of its height."""
    fight, board, diagonals, reason = play.fight, play.board, 0, why(None, "moves")
    start = mover.elevation
    for place in places:
        here = place_of(mover)
        if place[2] != here[2]:
            play.place(mover, [*here[:2], place[2]], reason)
        by = tidy(place[0] - here[0]), tidy(place[1] - here[1])
        step = Surroundings(board, mover).with_nobody_about().step(by)
        near = (one for one in board.around(step.space, 0) if one.body is not mover.body)
        among = [one for one in near if collide(board, step.space, one.space) and not fight.barrier(one, mover)]
        feet, diagonal = stride(board, here, place) * board.grid.feet, board.grid.is_diagonal(by)
        # Whatever lifted it, a creature that has risen on this walk does not go over the edge.
        ground = step.ground - {"drop"} if place[2] > start else step.ground
        yield ruled_stride(fight, mover, diagonal, diagonals, ground, among, feet), step.space
        play.place(mover, place, reason)
        diagonals += diagonal


def _obstacle(fight: FightState, one: Stride, space: Space) -> Why | None:
    if "blocked" in one.ground:
        return why(None, "obstacle.wall" if fight.board.grid.inside(space) else "obstacle.edge", who=None)
    if one.in_the_way:
        return why(None, "obstacle.enemy", who=one.in_the_way[0].id)
    return next((why(None, f"obstacle.{kind}", who=None) for kind in ("drop", "hazard") if kind in one.ground), None)


def survey(play: Run, mover: Creature, places: Sequence[Place]) -> tuple[float, Why | None]:
    """The feet that the walk costs, and its first obstacle. Failing any other, the GM is told of a trap.

    It leaves the mover at the walk's end, for its caller to rewind.
    """
    fight, feet, obstacle, among = play.fight, 0.0, None, list[Creature]()
    traps: set[str] = set()
    for one, space in _strides(play, mover, places):
        feet += cost_of(one)
        obstacle, among = obstacle or _obstacle(fight, one, space), one.among
        if fight.board.terrain.any:
            traps |= traps_under(fight.board, mover.body, space)
    for other in among:
        is_first = obstacle is None or obstacle.figures["who"] == other.id
        if is_first and fight.board.rulings.blocks(other.body, mover.body):
            obstacle = why(None, "obstacle.occupied", who=other.id)
    return tidy(feet), obstacle or (why(None, "obstacle.trap", trap=min(traps)) if traps else None)
