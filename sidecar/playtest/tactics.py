"""What a creature does with its turn. Both sides play alike."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

from sidecar.board.creature import Creature
from sidecar.board.space import Space, height_gap, tidy
from sidecar.board.steps import shifted
from sidecar.engine.actions.results import edge_of
from sidecar.engine.actions.walk import move
from sidecar.engine.history.facts import Json, why
from sidecar.engine.play.attack import Attack
from sidecar.engine.play.edge import from_packs
from sidecar.pack import edition
from sidecar.playtest.arms import Arm
from sidecar.playtest.routes import Leg, within
from sidecar.playtest.stage import Stage, is_standing

if TYPE_CHECKING:
    from sidecar.playtest.bout import Bout

ON_TRIAL = why(None, "moves")


def _reaches(stage: Stage, me: Creature, here: Space, target: Creature, arm: Arm) -> bool:
    return stage.fight.map.in_reach(here, target.space, me.reach if arm.reach is None else arm.reach, me.min_reach)


def _best(stage: Stage, arms: Sequence[Arm], target: Creature) -> Arm | None:
    if len(arms) < 2:
        return arms[0] if arms else None
    needed = stage.needed(target)
    return max(arms, key=lambda arm: arm.expects(needed))


def best_melee(stage: Stage, me: Creature, target: Creature) -> Arm | None:
    """Of those that reach, for an attack out of turn. If none does, the rules know of a way, and any will do."""
    arms = [arm for arm in stage.arms.get(me, ()) if not arm.is_shot]
    reaching = [arm for arm in arms if len(arms) > 1 and _reaches(stage, me, me.space, target, arm)]
    return _best(stage, reaching or arms, target)


class Turn:
    def __init__(self, bout: Bout, me: Creature) -> None:
        self.bout, self.stage, self.fight, self.me = bout, bout.stage, bout.fight, me
        arms = self.stage.arms[me]
        self.melee, self.shots = [arm for arm in arms if not arm.is_shot], [arm for arm in arms if arm.is_shot]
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
            self.spent += self._speed / 2
        for number in range(me.figures["sheet"].get("strikes", 1)):
            if not (me.can_fight and (enemies := self._enemies())):
                break
            shoots = self._shoots_better(enemies)
            if fight.has_map and self.spent < self._speed:
                self._find_a_shot(enemies) if shoots else self._close_in(enemies)
            if not (me.can_fight and self._strike(shoots)):
                if not number and me.can_fight and not self._act("escape") and fight.has_map:
                    self.spent -= self._speed
                    self._walk(within(self._approach(self._enemies()), self._speed - self.spent))
                break
        return self.has_acted

    @property
    def _speed(self) -> float:
        return self.me.top_speed if self.me.can_move else 0

    def _enemies(self) -> list[Creature]:
        """Those that it could attack, if it were near enough."""
        me, fight = self.me, self.fight
        foes = [one for one in self.stage.fighters if one.side != me.side and is_standing(one)]
        return [
            one
            for one in foes
            if (not fight.has_map or one.space.level == me.space.level)
            and not (fight.barrier(me, one) or fight.first_reason("truce", me, one))
        ]

    def _do(self, request: Json, arm: Arm | None = None) -> None:
        self.has_acted = True
        self.bout.do(request, arm)

    def _act(self, name: str) -> bool:
        act = self.fight.catalog.acts.get(name)
        if not (act and act.when and self.fight.is_on(act.rule or "gm") and act.when(self.fight, self.me)):
            return False
        self._do({"type": "token.act", "token": self.me.id, "action": name})
        return True

    # Striking

    def _shoots_better(self, enemies: Sequence[Creature]) -> bool:
        if not (self.melee and self.shots):
            return not self.melee
        needed = sum(map(self.stage.needed, enemies)) // len(enemies)
        return max(arm.expects(needed) for arm in self.shots) > max(arm.expects(needed) for arm in self.melee)

    def _blows(self, enemies: Sequence[Creature]) -> list[tuple[Creature, Arm]]:
        """Each enemy within reach, and the best attack on it. With no map it stays in its own melee, if it has one."""
        me, stage, fight = self.me, self.stage, self.fight
        if not fight.has_map:
            open_to_it = [one for one in enemies if not fight.rules.arena.out_of_reach(fight, Attack(me, one))]
            enemies = [one for one in open_to_it if fight.reaches(me, one)] or open_to_it
        blows = []
        for enemy in enemies:
            arms = [arm for arm in self.melee if not fight.has_map or _reaches(stage, me, me.space, enemy, arm)]
            if arm := _best(stage, arms, enemy):
                blows.append((enemy, arm))
        return blows

    def _has_shot(self, here: Space, enemy: Creature) -> bool:
        self.fight.board.effort.renew()
        return not self.fight.has_map or self.fight.map.has_line(here, enemy.space)

    def _strike(self, shoots: bool) -> bool:
        """At whoever it can expect to take the largest share of the hit points from."""
        me, enemies = self.me, self._enemies()
        choices = self._blows(enemies)
        if self.shots and (shoots or not choices):
            clear = (one for one in enemies if self._has_shot(me.space, one))
            choices += [(one, arm) for one in clear if (arm := _best(self.stage, self.shots, one))]
        if not choices:
            return False
        target, arm = max(choices, key=lambda choice: self._promise(*choice)) if len(choices) > 1 else choices[0]
        request = {"type": "attack.declare", "attacker": me.id, "target": target.id, "tags": arm.tags}
        reach = {} if arm.reach is None else {"reach": arm.reach}
        self._do(request | {"kind": "ranged" if arm.is_shot else "melee"} | reach, arm)
        return True

    def _promise(self, target: Creature, arm: Arm) -> tuple[float, float]:
        edge = self._edge(target, arm)
        harm = arm.expects(self.stage.needed(target) - edge["bonus"], edge.get("roll", "normal"))
        return harm / max(1, self.stage.hit_points(target)), self.bout.luck.random()

    def _edge(self, target: Creature, arm: Arm) -> Json:
        """What the rules would add to the attack."""
        play, start = self.bout.rehearse(), len(self.stage.timeline.facts)
        attack = Attack(self.me, target, "ranged" if arm.is_shot else "melee", weapon_reach=arm.reach)
        play.announce("declaration", attack)
        modifiers = from_packs(self.fight, attack, None).modifiers
        play.timeline.rewind(start)
        return edge_of(self.fight, {"modifiers": modifiers, "attack": {}})

    # Walking

    def _path(self, legs: Sequence[Leg]) -> list[list[float]]:
        at, (x, y, *_) = self.me.at or (0, 0), self.me.space
        return [shifted(at, (leg.space.x - x, leg.space.y - y)) for leg in legs]

    def _move(self, legs: Sequence[Leg]) -> Json:
        is_step = self.fight.system == "3.5" and not self.spent and legs[-1].feet <= self.fight.map.cell
        mode = "step" if is_step else "walk"
        return {"type": "token.move", "token": self.me.id, "path": self._path(legs), "mode": mode}

    def _walk(self, legs: Sequence[Leg]) -> None:
        if legs:
            request = self._move(legs)
            self.spent = math.inf if request["mode"] == "step" else self.spent + legs[-1].feet
            self._do(request)

    def _approach(self, enemies: Sequence[Creature]) -> list[Leg]:
        """The whole way to the nearest place from which it reaches one of them."""
        me, stage, grid = self.me, self.stage, self.fight.board.grid
        if not (enemies and me.can_move):
            return []
        arm = _best(stage, self.melee or self.shots, enemies[0])
        assert arm
        cells, spaces = grid.reach_cells(me.reach if arm.reach is None else arm.reach), [one.space for one in enemies]

        def distance(here: Space) -> tuple[float, float]:
            steps, finer = min([(max(gaps := grid.gaps(here, there)), sum(gaps)) for there in spaces])
            return max(0, steps - cells), finer

        def arrives(here: Space) -> bool:
            return any(_reaches(stage, me, here, one, arm) for one in enemies)

        return stage.chart.route(me, self.bout.luck, distance, arrives)[0]

    def _find_a_shot(self, enemies: Sequence[Creature]) -> None:
        if not any(self._has_shot(self.me.space, one) for one in enemies):
            legs = within(self._approach(enemies), self._speed - self.spent)
            clear = (leg.feet for leg in legs if leg.is_free and any(self._has_shot(leg.space, one) for one in enemies))
            self._walk(within(legs, next(clear, math.inf)))

    def _close_in(self, enemies: Sequence[Creature]) -> None:
        self._fly_level(enemies)
        blows = self._blows(enemies)
        if self.me.can_fight and not self._flank(enemies, blows) and not blows:
            self._walk(within(self._approach(enemies), self._speed - self.spent))

    def _fly_level(self, enemies: Sequence[Creature]) -> None:
        """One who can fly first climbs or dives to an enemy, if all are above or below its reach."""
        me, grid = self.me, self.fight.board.grid
        if (
            me.body.fly
            and me.at
            and all(height_gap(me.space, one.space) > grid.reach_cells(me.reach) for one in enemies)
        ):
            rise = min((one.body.elevation - me.body.elevation for one in enemies), key=abs)
            if feet := min(abs(rise), self.fight.map.whole_cells(self._speed - self.spent)):
                self.spent += feet
                to = [*me.at, tidy(me.elevation + math.copysign(feet, rise))]
                self._do({"type": "token.move", "token": me.id, "path": [to]})

    # Standing opposite a friend

    def _flank(self, enemies: Sequence[Creature], blows: Sequence[tuple[Creature, Arm]]) -> bool:
        """It goes where a house rule gives it a bonus, if it has none and can get there without provoking."""
        me, fight, grid = self.me, self.fight, self.fight.board.grid
        feet = self._speed - self.spent
        if feet < grid.feet or not any(pack.explains_melee for pack in fight.rules.chosen):
            return False
        friends = [one for one in self.stage.fighters if one.is_ally_of(me) and one.can_melee]
        near = [one for one in enemies if max(grid.gaps(me.space, one.space)) - 1 <= feet / grid.feet]
        places = {enemy: found for enemy in near if (found := self._opposite_places(enemy, friends))}
        if not places or any("house" in self._edge(*blow) for blow in blows):
            return False
        goals = {place[:2] for enemy, found in places.items() if self._gains(enemy, found[0]) for place in found}
        if not goals:
            return False
        watching = [one for one in self.stage.fighters if one.is_enemy_of(me) and fight.can_react(one)]

        def distance(here: Space) -> tuple[float, float]:
            return min([(grid.span(here[:2], goal), math.dist(here[:2], goal)) for goal in goals])

        def stays_in_reach(here: Space, there: Space) -> bool:
            near = fight.map.in_reach
            return all(near(one.space, there, one.reach) or not near(one.space, here, one.reach) for one in watching)

        legs, has_arrived = self.stage.chart.route(me, self.bout.luck, distance, lambda _: True, feet, stays_in_reach)
        if not (has_arrived and legs) or self._provokes(legs):
            return False
        self._walk(legs)
        return True

    def _opposite_places(self, enemy: Creature, friends: Sequence[Creature]) -> list[Space]:
        """The free ones beside it."""
        me, chart, here = self.me, self.stage.chart, self.me.space
        beside = [one.space for one in friends if self.fight.rules.arena.reaches(self.fight, one, enemy)]
        places = [place for friend in beside for place in chart.across(here, enemy.space, friend)]
        others = chart.others(me) if places else []
        return [place for place in places if place != here and chart.is_free(me, place, others)]

    def _gains(self, enemy: Creature, there: Space) -> bool:
        play, start = self.bout.rehearse(), len(self.stage.timeline.facts)
        play.place(self.me, self._path([Leg(there, 0, True)])[0], ON_TRIAL)
        play.board_changed(self.me)
        gains = any("house" in self._edge(*blow) for blow in self._blows([enemy]))
        play.timeline.rewind(start)
        return gains

    def _provokes(self, legs: Sequence[Leg]) -> bool:
        play, start = self.bout.rehearse(), len(self.stage.timeline.facts)
        play.mode = "trial"
        move(play, self._move(legs))  # type: ignore[arg-type]
        play.timeline.rewind(start)
        return bool(play.tried)
