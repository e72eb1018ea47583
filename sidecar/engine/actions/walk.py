"""A move, step by step."""

from typing import Any

from sidecar.board.creature import CANNOT_MOVE, Creature
from sidecar.board.paths import LONGEST_PATH, PathTooLongError, fill, place_of, stride, waypoints
from sidecar.board.space import Position, Space, tidy
from sidecar.engine.history.facts import RefusalError, Why, why
from sidecar.engine.history.shapes import TokenMove
from sidecar.engine.play.play import Run
from sidecar.engine.play.recorder import Upset
from sidecar.engine.play.traps import spring_traps

WALKING = ("walk", "step")
STEPS_A_LOOK = 6


def _hindrances(creature: Creature) -> frozenset[str]:
    held = (creature.conditions | creature.body.conditions) & CANNOT_MOVE
    return held if creature.can_move else held | {"no speed"}


class Walk:
    """Public, but for `take_step`, `space_at` and `is_over`. As it starts, a pack may change its `mode`."""

    def __init__(self, play: Run, mover: Creature, mode: str, places: list[list[float]]) -> None:
        self.mover, self.mode, self._places = mover, mode, places
        self.steps_taken = 0
        self._called_off = False
        self.leaving = self.entering = mover.space
        """The two ends of the step in hand."""
        self.feet: float = 0
        """The length of that step."""
        self.trail = [place_of(mover)]
        """Where it set out from and each place since, as x, y and elevation."""
        self.notes: dict[Any, Any] = {}
        """For a pack, under a key of its own, from one moment of this walk to a later one."""
        self._fight, self._grid = play.fight, play.board.grid
        self._hindrances = _hindrances(mover)
        self._place, self._facts = self._fight.get("at", mover.id), play.timeline.facts
        self._enemies: list[Creature] = []
        self._looked_at = self._good_until = -1

    def stop(self) -> None:
        """The mover goes no farther."""
        self._called_off = True

    @property
    def ahead(self) -> list[Space]:
        """What the mover would fill after each step that is still to come."""
        self._fight.board.effort.spend(len(self._places) // 4)
        return [self.space_at(place) for place in self._places[self.steps_taken :]]

    @property
    def last_step(self) -> tuple[Position, float]:
        """The way that the latest step went, and the feet that it climbed."""
        x, y, up = (tidy(now - before) for before, now in zip(self.trail[-2], self.trail[-1], strict=True))
        return (x, y), up

    @property
    def enemies(self) -> list[Creature]:
        """By id, at least all the mover's enemies who reach it at either end of this step."""
        if self.mover.at is None:
            return []
        if self._looked_at != len(self._facts) or self.steps_taken >= self._good_until:
            # One look serves for several steps, as long as nothing happens but the walk itself.
            board, self._good_until = self._fight.board, self.steps_taken + STEPS_A_LOOK
            here, places = place_of(self.mover), self._places[self.steps_taken : self._good_until]
            xs, ys = ([0, *(place[axis] - here[axis] for place in places)] for axis in (0, 1))
            left, top, right, bottom = self.mover.space.box(board.grid.reach_cells(board.crowd.longest_reach) + 0.999)
            near = board.within(
                (left + min(xs), top + min(ys), right + max(xs), bottom + max(ys)), self.mover.space.level
            )
            self._enemies, self._looked_at = list(filter(self.mover.is_enemy_of, near)), len(self._facts)
        return self._enemies

    def take_step(self, play: Run, place: list[float]) -> None:
        is_current = self._looked_at == len(self._facts)
        play.place(self.mover, place, Why(None, "moves", {"who": self.mover.id, "to": place[:2], "mode": self.mode}))
        self._place = self._fight.slots["at"].get(self.mover.id)
        self.steps_taken += 1
        self.trail.append(place)
        if is_current:
            self._looked_at = len(self._facts)

    def space_at(self, place: list[float]) -> Space:
        here, space = place_of(self.mover), self.mover.space
        height = (
            space.z if place[2] == here[2] else self._grid.whole_cells(self.mover.body.elevation + place[2] - here[2])
        )
        return Space(space.x + place[0] - here[0], space.y + place[1] - here[1], height, space.shape, space.level)

    def is_over(self, anything_happened: bool) -> bool:
        return self.stopped if anything_happened else self._called_off

    @property
    def stopped(self) -> bool:
        """O2. A mover that was held from the start is the tabletop's affair; only a new hindrance stops it."""
        # Identity, because one pushed away and back again has still been moved by force.
        displaced = self._fight.get("at", self.mover.id) is not self._place or self._fight.board.grid is not self._grid
        return displaced or self._called_off or not _hindrances(self.mover) <= self._hindrances


def plan(play: Run, request: TokenMove) -> list[list[float]]:
    mover = play.creature(request["token"])
    places = waypoints(play.board, mover, request["path"])
    if request.get("mode", "walk") not in WALKING or mover.at is None or not play.fight.rules.arena.has_map:
        return places[-1:]
    try:
        return fill(play.board, place_of(mover), places)
    except PathTooLongError:
        raise RefusalError("too_large", why(None, "refused.long_path", most=LONGEST_PATH), "/path") from None


def move(play: Run, request: TokenMove) -> None:
    fight, mover, mode = play.fight, play.creature(request["token"]), request.get("mode", "walk")
    places = plan(play, request)
    if mode not in WALKING or mover.at is None or not fight.rules.arena.has_map:
        play.place(mover, places[-1], why(None, "moves", who=mover.id, to=places[-1][:2], mode=mode))
        if mode != "place" and play.board.terrain.secrets:
            spring_traps(play.timeline, mover)
        play.board_changed(mover)
        if mode == "forced":
            play.upsets.append(Upset(mover))
            play.announce_upsets()
        return
    walk = Walk(play, mover, mode, places)
    play.walkers = fight.saddle_mates(mover)
    if fight.running:
        play.pass_the_turn(mover, walking=True)
    play.announce("walk_start", walk)
    for number, place in enumerate(places, 1):
        if (number == 1 and walk.stopped) or not _step(play, walk, place):
            if number < len(places) or place_of(mover) != place:
                play.note(why(None, "walk.stops", who=mover.id))
            break
    if mover.present:
        play.announce("walk_end", walk)


def _step(play: Run, walk: Walk, place: list[float]) -> bool:
    board, mover, facts = play.board, walk.mover, play.timeline.facts
    walk.leaving, walk.entering = mover.space, walk.space_at(place)
    walk.feet = stride(board, place_of(mover), place) * board.grid.feet
    recorded = len(facts)
    play.announce("before_step", walk)
    if walk.is_over(len(facts) != recorded):
        return False
    walk.take_step(play, place)
    recorded = len(facts)
    if board.terrain.secrets and spring_traps(play.timeline, mover):
        walk.stop()
    play.announce("with_step", walk)
    play.board_changed(mover)
    play.announce("after_step", walk)
    return not walk.is_over(len(facts) != recorded)
