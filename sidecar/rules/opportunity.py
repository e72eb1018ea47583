"""Attacks of opportunity that provoke in their turn."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import ClassVar

from sidecar.board.creature import Creature
from sidecar.board.grid import EPSILON
from sidecar.board.reach import in_reach
from sidecar.engine.attack import Attack
from sidecar.engine.facts import why
from sidecar.engine.fight import Fight
from sidecar.engine.offers import by_initiative, has_attack_left, offer_attack, one_by_one
from sidecar.engine.pack import Pack, Setting
from sidecar.engine.play import Play
from sidecar.engine.walk import Walk

RULE = "opportunity"


def _provoke(
    play: Play,
    creature: Creature,
    code: str,
    exposed: Callable[[Creature], bool],
    answered: Callable[[Creature], None] | None = None,
) -> None:
    """Offers an attack to each enemy that threatens and sees the creature, and to which it is `exposed`."""
    fight = play.fight

    def applies(enemy: Creature) -> bool:
        return (
            enemy.is_enemy_of(creature) and exposed(enemy) and enemy.sees(creature) and fight.threatens(enemy, creature)
        )

    for enemy in one_by_one(lambda: filter(applies, fight.rules.arena.near(fight, creature))):
        attack = Attack(enemy, creature, cause="opportunity", threat=partial(fight.threatens, enemy, creature))
        if offer_attack(play, attack, why(RULE, code, **attack.names), partial(applies, enemy)) and answered:
            answered(enemy)


def _keeps_guard(fight: Fight, attacker: Creature) -> bool:
    """O5, O8: whether its attacks of opportunity provoke nothing."""
    house_feat = "combat_reflexes" in attacker.traits and fight.rules.setting(RULE, "reflexes") == "house"
    return house_feat or not fight.rules.setting(RULE, "chain")


def _flat_footed(fight: Fight, creature: Creature) -> bool:
    """O7."""
    if "flat_footed" in creature.conditions or "surprised" in creature.conditions:
        return True
    turn = fight.get("turn")
    early = fight.rules.system == "3.5" and turn is not None and turn["round"] <= 1
    return early and not fight.get("had_turn", creature.id)


def _walks_safely(fight: Fight, walk: Walk) -> bool:
    """O3."""
    mover = walk.mover
    if "no_provoke" in mover.traits or "no_provoke" in mover.body.traits:
        return True
    if fight.has_stance(mover, "disengage") or fight.has_stance(mover.body, "disengage"):
        return True
    first_square = fight.get("stepped", mover.body.id, 0) < fight.board.grid.feet - EPSILON
    return fight.rules.system == "3.5" and (
        walk.mode == "step" or (first_square and fight.has_stance(mover, "withdraw"))
    )


class Opportunity(Pack):
    name = RULE
    title = "Attacks of opportunity"
    about = "Taking an attack of opportunity provokes one from every other enemy that threatens you."
    author = "a blog post of 16 February 2011, Attacks of Opportunity"
    settings: ClassVar[Mapping[str, Setting]] = {
        "chain": Setting("Whether an attack of opportunity provokes others", (True, False)),
        "order": Setting("Whether those come after its result or before its roll", ("after", "interrupt")),
        "reflexes": Setting("Which Combat Reflexes: the text's own, or the rulebook's", ("house", "stock")),
    }
    slots = ("offered", "stepped")

    def turn_started(self, play: Play, creatures: Sequence[Creature]) -> None:
        play.clear("offered")
        play.clear("stepped")

    def walk_started(self, play: Play, walk: Walk) -> None:
        for slot in self.slots:
            play.pass_the_turn(slot, walk.mover.body)

    def before_step(self, play: Play, walk: Walk) -> None:
        """O1 and O2."""
        fight, walker, third_edition = play.fight, walk.mover.body.id, play.fight.rules.system == "3.5"

        def exposed(enemy: Creature) -> bool:
            if not third_edition and in_reach(play.board, enemy.space, walk.entering, enemy.reach, enemy.min_reach):
                return False
            if enemy.id in fight.get("offered", walker, ()) or walk.stopped or _walks_safely(fight, walk):
                return False
            return not any(pack.spares(fight, walk, enemy) for pack in fight.packs)

        def answered(enemy: Creature) -> None:
            if walker in play.board.creatures:
                play.switch("offered", walker, enemy.id, True)

        _provoke(play, walk.mover, "provokes.stepping" if third_edition else "provokes.moving", exposed, answered)

    def after_step(self, play: Play, walk: Walk) -> None:
        if play.fight.rules.system == "3.5":
            # Feet, up to one square: on a gridless map a step can be shorter.
            walker = walk.mover.body.id
            play.set("stepped", walker, min(play.fight.get("stepped", walker, 0) + walk.feet, play.board.grid.feet))

    def guard_dropped(self, play: Play, creature: Creature) -> None:
        """O4."""
        _provoke(play, creature, "provokes.acting", lambda enemy: True)

    def before_roll(self, play: Play, attack: Attack) -> None:
        """O4 and O6."""
        fight, attacker = play.fight, attack.attacker
        if attack.kind == "ranged" and fight.rules.system == "3.5":
            was_able = attacker.can_fight
            _provoke(play, attacker, "provokes.shooting", lambda enemy: True)
            attack.lost = was_able and not attacker.can_fight
        elif attack.cause == "opportunity" and fight.rules.setting(RULE, "order") == "interrupt":
            _chain(play, attack)
            attack.lost = attack.threat is not None and not attack.threat()
        if attack.lost:
            play.notice(why(RULE, "attack.lost", **attack.names))

    def after_attack(self, play: Play, attack: Attack) -> None:
        if attack.cause == "opportunity" and play.fight.rules.setting(RULE, "order") == "after":
            _chain(play, attack)

    def attacks_a_round(self, fight: Fight, creature: Creature) -> int | None:
        """O7 and O8."""
        if "combat_reflexes" not in creature.traits:
            return 0 if _flat_footed(fight, creature) else 1
        return max(1, creature.dex_mod + (fight.rules.setting(RULE, "reflexes") == "stock"))

    def risk(self, fight: Fight, attacker: Creature, target: Creature) -> list[Creature]:
        if _keeps_guard(fight, attacker):
            return []
        return by_initiative(
            enemy
            for enemy in fight.threats_to(attacker)
            if enemy is not target
            and enemy.sees(attacker)
            and has_attack_left(fight, enemy)
            and not fight.exempt(enemy, RULE)
        )


def _chain(play: Play, attack: Attack) -> None:
    """O5."""
    attacker = attack.attacker
    _provoke(
        play,
        attacker,
        "provokes.attacking",
        lambda enemy: enemy is not attack.target and not _keeps_guard(play.fight, attacker),
    )
