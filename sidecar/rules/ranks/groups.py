"""Melee groups: who can join whom, and what it costs to leave (R8 to R13)."""

from functools import partial

from sidecar.board.creature import Creature
from sidecar.engine.arena import Arena
from sidecar.engine.attack import Attack
from sidecar.engine.facts import Why, why
from sidecar.engine.fight import Fight
from sidecar.engine.offers import offer_attack, one_by_one
from sidecar.engine.play import Play
from sidecar.rules.ranks.formation import OUT_OF_THE_WAY, RULE, is_hero, rank_of

QUICK = 25


def group_of(fight: Fight, creature: Creature) -> list[Creature]:
    """Itself included; empty if it is in none."""
    label = fight.get("group", creature.id)
    members = fight.pointing("group", label) if label else []
    fight.board.effort.spend(len(members))
    return members


def together(fight: Fight, creature: Creature, other: Creature) -> bool:
    label = fight.get("group", creature.id)
    return label is not None and label == fight.get("group", other.id)


def _slips_past_guards(fight: Fight, attacker: Creature, target: Creature) -> bool:
    """R9."""
    return (
        ("swarm" in attacker.traits or "incorporeal" in attacker.traits)
        and (rank_of(fight, attacker), rank_of(fight, target)) == ("front", "back")
        and is_hero(fight, target)
        and target.conditions.isdisjoint(OUT_OF_THE_WAY)
    )


def cannot_close(fight: Fight, creature: Creature, other: Creature) -> Why | None:
    """R8, R9 and R13: what keeps it from ordinary melee with the other."""
    here, there, grouped = rank_of(fight, creature), rank_of(fight, other), together(fight, creature, other)
    on_top = _slips_past_guards(fight, creature, other) or (grouped and _slips_past_guards(fight, other, creature))
    if not on_top and (here != there or here == "back"):
        return why(RULE, "group.ranks_apart", who=creature.id, here=here, target=other.id, there=there)
    return None if grouped else too_slow(fight, creature, other)


def too_slow(fight: Fight, creature: Creature, joining: Creature | None) -> Why | None:
    """R13. A group with a helpless foe breaks up at once, but to go on hitting that foe is no second move."""
    if max(creature.body.speed, creature.body.fly) >= QUICK:
        return None
    if (moved := fight.get("regrouped", creature.id)) and moved != (joining and joining.id):
        return why(RULE, "group.slow_twice", who=creature.id)
    return why(RULE, "group.slow_switch", who=creature.id) if joining and fight.get("group", creature.id) else None


def is_reach_attack(fight: Fight, attack: Attack) -> bool:
    """R10."""
    attacker, target = attack.attacker, attack.target
    grounded = "air" not in (rank_of(fight, attacker), rank_of(fight, target))
    return attack.kind == "melee" and grounded and attack.reach > target.reach and not fight.get("group", attacker.id)


class Groups(Arena):
    has_map = False

    def reaches(self, fight: Fight, creature: Creature, other: Creature) -> bool:
        return together(fight, creature, other)

    def near(self, fight: Fight, creature: Creature) -> list[Creature]:
        return group_of(fight, creature)

    def targets(self, fight: Fight, creature: Creature) -> list[Creature]:
        return [other for _, other in sorted(fight.board.creatures.items()) if other.in_play]

    def out_of_reach(self, fight: Fight, attack: Attack) -> Why | None:
        if attack.cause != "action" or is_reach_attack(fight, attack):
            return None
        return cannot_close(fight, attack.attacker, attack.target)


def break_away(play: Play, creature: Creature, toward: Creature | None) -> bool:
    """R11 and R12: the attacks on one who leaves its group or joins another. False if they put it out of the fight."""
    fight, was_able = play.fight, creature.can_fight

    def threatens(enemy: Creature) -> bool:
        return enemy.can_melee and enemy.is_enemy_of(creature) and (together(fight, enemy, creature) or watches(enemy))

    def watches(enemy: Creature) -> bool:
        at_bay = fight.get("watching", enemy.id) == creature.id and not fight.get("group", enemy.id)
        return at_bay and enemy is not toward and "air" not in (rank_of(fight, enemy), rank_of(fight, creature))

    def applies(enemy: Creature) -> bool:
        return creature.can_fight and not fight.has_stance(creature, "disengage") and threatens(enemy)

    for enemy in one_by_one(
        lambda: filter(applies, group_of(fight, creature) + fight.pointing("watching", creature.id))
    ):
        attack = Attack(enemy, creature, cause="opportunity", threat=partial(threatens, enemy))
        code = "provokes.leaving" if together(fight, enemy, creature) else "provokes.watched"
        offer_attack(play, attack, why(RULE, code, **attack.names), partial(applies, enemy))
    return creature.present and (creature.can_fight or not was_able)


def join(play: Play, creature: Creature, other: Creature) -> None:
    fight = play.fight
    if not (label := fight.get("group", other.id)):
        label = other.id
        while fight.pointing("group", label):
            label += "+"
        play.set("group", other.id, label)
    play.set("group", creature.id, label, why(RULE, "group.joins", who=creature.id, target=other.id))
    count_move(play, creature, other.id)
    dissolve(play)


def count_move(play: Play, creature: Creature, joined: str | bool) -> None:
    """R13: whom it joined this turn, or True if it left."""
    play.pass_the_turn("regrouped", creature)
    play.set("regrouped", creature.id, joined)


def dissolve(play: Play) -> None:
    """R8, and C2."""
    fight = play.fight
    for label in sorted(set(fight.slots["group"].values())):
        members = fight.pointing("group", label)
        is_melee = len({member.side for member in members if member.can_fight and member.side is not None}) > 1
        for member in members:
            if not (is_melee and member.in_play):
                play.set("group", member.id, None, why(RULE, "group.free", who=member.id))
