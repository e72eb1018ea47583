"""A move, step by step."""

from sidecar.board.creature import CANNOT_MOVE, Creature
from sidecar.board.paths import LONGEST_PATH, PathTooLongError, fill, place_of, stride, waypoints
from sidecar.board.space import Space
from sidecar.engine.facts import Json, RefusalError, why
from sidecar.engine.play import Play

WALKING = ("walk", "step")


def _hindrances(creature: Creature) -> frozenset[str]:
    held = (creature.conditions | creature.body.conditions) & CANNOT_MOVE
    return held if creature.can_move else held | {"no speed"}


class Walk:
    def __init__(self, play: Play, mover: Creature, mode: str) -> None:
        self.mover, self.mode = mover, mode
        self.leaving = self.entering = mover.space
        """The two ends of the step in hand."""
        self.feet: float = 0
        """The length of that step."""
        self.notes: Json = {}
        """For packs, from one moment of this walk to a later one."""
        self._fight, self._grid = play.fight, play.board.grid
        self._hindrances = _hindrances(mover)
        self.stand()

    def stand(self) -> None:
        self._place = self._fight.get("at", self.mover.id)

    @property
    def stopped(self) -> bool:
        """O2. A mover that was held from the start is the tabletop's affair; only a new hindrance stops it."""
        # Identity, because one pushed away and back again has still been moved by force.
        displaced = self._fight.get("at", self.mover.id) is not self._place or self._fight.board.grid is not self._grid
        return displaced or not _hindrances(self.mover) <= self._hindrances


def plan(play: Play, request: Json) -> list[list[float]]:
    mover = play.creature(request["token"])
    places = waypoints(play.board, mover, request["path"])
    if request.get("mode", "walk") not in WALKING or mover.at is None or not play.fight.rules.arena.has_map:
        return places[-1:]
    try:
        return fill(play.board, place_of(mover), places)
    except PathTooLongError:
        raise RefusalError("too_large", why(None, "refused.long_path", most=LONGEST_PATH), "/path") from None


def move(play: Play, request: Json) -> None:
    fight, mover, mode = play.fight, play.creature(request["token"]), request.get("mode", "walk")
    places = plan(play, request)
    if mode not in WALKING or mover.at is None or not fight.rules.arena.has_map:
        play.move(mover, places[-1], why(None, "moves", who=mover.id, to=places[-1][:2], mode=mode))
        play.board_changed(mover)
        return
    walk = Walk(play, mover, mode)
    for pack in fight.packs:
        pack.walk_started(play, walk)
    for number, place in enumerate(places, 1):
        if not _step(play, walk, place):
            if number < len(places) or place_of(mover) != place:
                play.note(why(None, "walk.stops", who=mover.id))
            break
    for pack in fight.packs if mover.present else ():
        pack.walk_ended(play, walk)


def _step(play: Play, walk: Walk, place: list[float]) -> bool:
    board, mover = play.board, walk.mover
    here, space = place_of(mover), mover.space
    height = board.grid.whole_cells(mover.body.elevation + place[2] - here[2])
    walk.leaving = space
    walk.entering = Space(space.x + place[0] - here[0], space.y + place[1] - here[1], height, space.shape, space.level)
    walk.feet = stride(board, here, place) * board.grid.feet
    recorded = len(play.timeline.facts)
    for pack in play.fight.packs:
        pack.before_step(play, walk)
    if len(play.timeline.facts) != recorded and walk.stopped:
        return False
    play.move(mover, place, why(None, "moves", who=mover.id, to=place[:2], mode=walk.mode))
    walk.stand()
    play.board_changed(mover)
    recorded = len(play.timeline.facts)
    for pack in play.fight.packs:
        pack.after_step(play, walk)
    return len(play.timeline.facts) == recorded or not walk.stopped
