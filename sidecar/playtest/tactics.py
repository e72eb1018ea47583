"""What a creature does with its turn. Both sides play alike."""

import math
from collections.abc import Callable, Sequence
from random import Random

from sidecar.board.creature import Creature
from sidecar.board.space import Space, height_gap, tidy
from sidecar.engine.actions.commands import WALK
from sidecar.engine.history.facts import Json
from sidecar.pack import edition
from sidecar.playtest.arms import Arm
from sidecar.playtest.blows import best_of, has_shot, melee_blows, reach_of, shoots_better, shots
from sidecar.playtest.flanks import way_to_a_flank
from sidecar.playtest.routes import Leg, Search, token_at, way_to_strike, within
from sidecar.playtest.stage import Stage, is_standing

FARTHEST_WINDOW = 60
"""In feet: how far an archer who cannot get to its enemies looks for a line to them."""


class Turn:
    """`do` plays a request, given the attack that it is made with."""

    def __init__(self, stage: Stage, me: Creature, luck: Random, do: Callable[[Json, Arm | None], None]) -> None:
        self.stage, self.fight, self.me, self.luck, self._play = stage, stage.fight, me, luck, do
        self.spent: float = 0
        """In feet."""
        self.has_acted = False

    def take(self) -> bool:
        """Whether it did anything, or is only held up for now."""
        me, fight = self.me, self.fight
        if "surprised" in me.conditions and edition(fight) != "2024":
            return True
        if not me.can_fight or any(map(is_standing, fight.board.riders(me))):
            return False
        if me.can_move and self._act("stand"):
            self.spent += me.top_speed / 2
        for number in range(me.figures["sheet"].get("strikes", 1)):
            if not (me.can_fight and (enemies := self._enemies())):
                break
            shoots = shoots_better(self.stage, me, enemies)
            if fight.has_map and self._feet_left > 0 and not (number and fight.system == "3.5"):
                (self._find_a_shot if shoots else self._close_in)(enemies)
            if not (me.can_fight and self._strike(shoots)):
                if not number and me.can_fight and not self._act("escape") and fight.has_map:
                    self._dash()
                break
            # In 3.5 it has all its strikes only if it has taken no more than a 5-foot step.
            if fight.system == "3.5" and 0 < self.spent < math.inf:
                break
        return self.has_acted

    @property
    def _feet_left(self) -> float:
        return self.me.top_speed - self.spent if self.me.can_move else 0

    def _enemies(self) -> list[Creature]:
        """Those that it could attack, if it were near enough."""
        me, fight, has_map = self.me, self.fight, self.fight.has_map
        return [
            one
            for one in self.stage.fighters
            if one.side != me.side
            and is_standing(one)
            and (not has_map or one.space.level == me.space.level)
            and not (fight.barrier(me, one) or fight.first_reason("truce", me, one))
        ]

    def _do(self, request: Json, arm: Arm | None = None) -> None:
        self.has_acted = True
        self._play(request, arm)

    def _act(self, name: str) -> bool:
        act = self.fight.catalog.acts.get(name)
        if not (act and act.when and self.fight.is_on(act.rule or "gm") and act.when(self.fight, self.me)):
            return False
        self._do({"type": "token.act", "token": self.me.id, "action": name})
        return True

    def _strike(self, shoots: bool) -> bool:
        me, stage, enemies = self.me, self.stage, self._enemies()
        blows = melee_blows(stage, me, enemies)
        blows += shots(stage, me, enemies) if shoots or not blows else []
        if not blows:
            return False
        blow = max(blows, key=lambda one: (one.promise(stage), self.luck.random())) if len(blows) > 1 else blows[0]
        parties, arm = {"attacker": me.id, "target": blow.target.id}, blow.arm
        reach = {} if arm.reach is None else {"reach": arm.reach}
        self._do({"type": "attack.declare", **parties, "kind": blow.kind, "tags": arm.tags, **reach}, arm)
        return True

    # Walking

    def _move(self, legs: Sequence[Leg]) -> Json:
        is_step = self.fight.system == "3.5" and not self.spent and legs[-1].feet <= self.fight.map.cell
        path = [token_at(self.me, leg.space) for leg in legs]
        return {"type": "token.move", "token": self.me.id, "path": path, "mode": "step" if is_step else "walk"}

    def _walk(self, legs: Sequence[Leg]) -> None:
        if legs := within(legs, self._feet_left):
            request = self._move(legs)
            self.spent = math.inf if request["mode"] == "step" else self.spent + legs[-1].feet
            self._do(request)

    def _provokes(self, legs: Sequence[Leg]) -> bool:
        with self.stage.trial() as play:
            WALK.run(play, self._move(legs))
            return bool(play.tried)

    def _approach(self, enemies: Sequence[Creature]) -> list[Leg]:
        """The whole way to the nearest place from which it reaches one of them."""
        me, stage = self.me, self.stage
        if not ((enemies := self._unfeared(enemies)) and self._feet_left > 0):
            return []
        feet = reach_of(me, best_of(stage, stage.melee[me] or stage.shots[me], enemies[0]))
        legs = way_to_strike(search := Search(stage, me, self.luck), enemies, feet)
        if search.is_shut_off and len(me.space.shape.offsets) > 1:
            return way_to_strike(Search(stage, me, self.luck, squeezes=True), enemies, feet)
        return legs

    def _unfeared(self, enemies: Sequence[Creature]) -> list[Creature]:
        feared = self.me.sources("frightened")
        return [one for one in enemies if one not in feared]

    def _dash(self) -> None:
        self.spent -= self.me.top_speed
        self._walk(self._approach(self._enemies()))

    def _find_a_shot(self, enemies: Sequence[Creature]) -> None:
        def has_a_line(here: Space) -> bool:
            return any(has_shot(self.stage, here, one) for one in enemies)

        if not has_a_line(self.me.space):
            legs = within(self._approach(enemies) or self._way_to_a_window(has_a_line), self._feet_left)
            clear = (leg.feet for leg in legs if leg.is_free and has_a_line(leg.space))
            self._walk(within(legs, next(clear, math.inf)))

    def _way_to_a_window(self, has_a_line: Callable[[Space], bool]) -> list[Leg]:
        search = Search(self.stage, self.me, self.luck)
        search.most_feet = FARTHEST_WINDOW
        places = (here for here, _, _ in search.places(lambda here: (0, 0)))
        return next((search.way_to(here) for here in places if has_a_line(here) and search.may_stop(here)), [])

    def _close_in(self, enemies: Sequence[Creature]) -> None:
        self._fly_level(enemies)
        blows = melee_blows(self.stage, self.me, enemies)
        legs = way_to_a_flank(self.stage, self.me, self._unfeared(enemies), blows, self._feet_left, self.luck)
        if legs and not self._provokes(legs):
            self._walk(legs)
        elif not blows:
            self._walk(self._approach(enemies))

    def _fly_level(self, enemies: Sequence[Creature]) -> None:
        """One who can fly first climbs or dives to an enemy, if all are above or below its reach."""
        me, cells = self.me, self.fight.board.grid.reach_cells(self.me.reach)
        if me.body.fly and me.at and all(height_gap(me.space, one.space) > cells for one in enemies):
            rise = min((one.body.elevation - me.body.elevation for one in enemies), key=abs)
            if feet := min(abs(rise), self.fight.map.whole_cells(self._feet_left)):
                self.spent += feet
                to = [*me.at, tidy(me.elevation + math.copysign(feet, rise))]
                self._do({"type": "token.move", "token": me.id, "path": [to]})
