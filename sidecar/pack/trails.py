"""Where each creature has walked this turn."""

from sidecar.board.creature import Creature
from sidecar.engine.actions.walk import Walk
from sidecar.engine.play.play import Play
from sidecar.pack.basics import pack

MOST_PLACES = 500
TRAILS = pack.state("trails", list, "where each has walked this turn", until="turn ends")


def walks_this_turn(creature: Creature) -> list[list[list[float]]]:
    """The `trail` of each walk that it or its mount has finished this turn, oldest first."""
    return TRAILS[creature.body]


@pack.on_walk_end
def keep_the_trail(play: Play, walk: Walk) -> None:
    if walk.steps_taken and walk.mover.body.present:
        trails = [*walks_this_turn(walk.mover), walk.trail]
        # At a table that starts no turns, one creature may walk on for ever.
        while len(trails) > 1 and sum(map(len, trails)) > MOST_PLACES:
            del trails[0]
        # Not `set`, which would check again every place of every walk before.
        play._run.record(TRAILS.slot, walk.mover.body.id, trails)
