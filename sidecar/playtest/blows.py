"""Which attacks a creature could make from where it stands, and what each promises."""

from collections.abc import Sequence
from typing import NamedTuple

from sidecar.board.creature import Creature
from sidecar.board.space import Space
from sidecar.engine.actions.results import edge_of
from sidecar.engine.history.facts import Json
from sidecar.engine.play.attack import Attack
from sidecar.engine.play.edge import from_packs
from sidecar.playtest.arms import Arm
from sidecar.playtest.stage import Stage


class Blow(NamedTuple):
    attacker: Creature
    target: Creature
    arm: Arm

    @property
    def kind(self) -> str:
        return "ranged" if self.arm.is_shot else "melee"

    def edge(self, stage: Stage) -> Json:
        """What the rules would add to it."""
        attack = Attack(self.attacker, self.target, self.kind, weapon_reach=self.arm.reach)
        with stage.trial() as play:
            play.announce("declaration", attack)
            return edge_of(stage.fight, {"modifiers": from_packs(stage.fight, attack, None).modifiers, "attack": {}})

    def promise(self, stage: Stage) -> float:
        """The share of its target's hit points that it can expect to take."""
        edge = self.edge(stage)
        harm = self.arm.expects(stage.needed(self.target) - edge["bonus"], edge.get("roll", "normal"))
        return harm / max(1, stage.hit_points(self.target))


def reach_of(me: Creature, arm: Arm) -> float:
    return me.reach if arm.reach is None else arm.reach


def _reaches(stage: Stage, me: Creature, here: Space, target: Creature, arm: Arm) -> bool:
    return stage.fight.map.in_reach(here, target.space, reach_of(me, arm), me.min_reach)


def best_of(stage: Stage, arms: Sequence[Arm], target: Creature) -> Arm:
    return max(arms, key=lambda arm: arm.expects(stage.needed(target))) if len(arms) > 1 else arms[0]


def best_melee(stage: Stage, me: Creature, target: Creature) -> Arm | None:
    """For an attack out of turn. If none of its own reaches, the rules know of a way, and any will do."""
    arms = stage.melee.get(me, [])
    reaching = [arm for arm in arms if _reaches(stage, me, me.space, target, arm)] if len(arms) > 1 else []
    return best_of(stage, reaching or arms, target) if arms else None


def melee_blows(stage: Stage, me: Creature, enemies: Sequence[Creature]) -> list[Blow]:
    """The best on each who is in reach. With no map it stays in its own melee, if it has one."""
    fight, arms, blows = stage.fight, stage.melee[me], []
    if not (has_map := fight.has_map):
        open_to_it = [one for one in enemies if not fight.rules.arena.out_of_reach(fight, Attack(me, one))]
        enemies = [one for one in open_to_it if fight.reaches(me, one)] or open_to_it
    for enemy in enemies:
        if reaching := [arm for arm in arms if not has_map or _reaches(stage, me, me.space, enemy, arm)]:
            blows.append(Blow(me, enemy, best_of(stage, reaching, enemy)))
    return blows


def has_shot(stage: Stage, here: Space, enemy: Creature) -> bool:
    stage.fight.board.effort.renew()
    return not stage.fight.has_map or stage.fight.map.has_line(here, enemy.space)


def shots(stage: Stage, me: Creature, enemies: Sequence[Creature]) -> list[Blow]:
    arms = stage.shots[me]
    return [Blow(me, one, best_of(stage, arms, one)) for one in enemies if arms and has_shot(stage, me.space, one)]


def shoots_better(stage: Stage, me: Creature, enemies: Sequence[Creature]) -> bool:
    melee, ranged = stage.melee[me], stage.shots[me]
    if not (melee and ranged):
        return not melee
    needed = sum(map(stage.needed, enemies)) // len(enemies)
    return max(arm.expects(needed) for arm in ranged) > max(arm.expects(needed) for arm in melee)
