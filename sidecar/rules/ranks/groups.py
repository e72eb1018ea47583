"""Melee groups: who can join whom, and what it costs to leave (R8 to R13)."""

from collections.abc import Iterator

from sidecar.pack import SWARM, Arena, Attack, Creature, Field, Fight, Opening, Play, Why, provoke
from sidecar.rules.ranks.formation import GROUP, OUT_OF_THE_WAY, RANK, is_hero, pack

QUICK = 25
INCORPOREAL = pack.feature("incorporeal", "Incorporeal", "It gets past guards", sheet_names=["Incorporeal Movement"])
WATCHING = pack.link("watching", "whom reach attackers watch", until="its next turn")
REGROUPED = pack.state("regrouped", object, "who has changed groups this turn", until="turn ends")
"""The id of whom it joined, or True if it left."""

RANKS_APART = pack.reason(
    "group.ranks_apart",
    "{who:creature} is in {here} and {target:creature} in {there}; melee needs both in front, or both in the air",
)
SLOW_TWICE = pack.reason(
    "group.slow_twice",
    "{who:creature} is slower than 25 ft, and has already joined or left a group this turn",
    without_figures="{who:creature} is too slow to change groups again",
)
SLOW_SWITCH = pack.reason(
    "group.slow_switch",
    "{who:creature} is slower than 25 ft, and cannot both leave a group and join one in a turn",
    without_figures="{who:creature} is too slow to switch groups",
)
NO_SPEED = pack.reason("group.no_speed", "{who:creature} has no speed left this turn")
JOINS = pack.reason("group.joins", "{who:creature} closes with {target:creature}")
FREE = pack.reason("group.free", "{who:creature} is no longer in a melee")
LEAVING = pack.reason(
    "provokes.leaving", "{target:creature} provokes {attacker:creature} by leaving their group", brief=True
)
WATCHED = pack.reason(
    "provokes.watched", "{target:creature} provokes {attacker:creature} by changing groups within its reach", brief=True
)
NO_SQUARES = pack.reason("conflict.ranks", "Ranks have no squares, so they cannot be on together with {other}")


def group_of(fight: Fight, creature: Creature) -> list[Creature]:
    """Itself included; empty if it is in none."""
    return GROUP.holding(fight, GROUP[creature]) if creature in GROUP else []


def together(creature: Creature, other: Creature) -> bool:
    return creature in GROUP and GROUP[creature] == GROUP[other]


def is_melee(members: list[Creature]) -> bool:
    """R8: a group must hold two enemies able to fight."""
    return len({member.side for member in members if member.can_fight and member.side is not None}) > 1


def groups(fight: Fight) -> list[list[Creature]]:
    return [GROUP.holding(fight, label) for label in sorted({GROUP[one] for one in GROUP.holders(fight)})]


@pack.shows(
    "groups", "state", Field("The melee groups", {"type": "array", "items": {"type": "string"}}, many=True), blank=[]
)
def show_groups(fight: Fight) -> list[list[Creature]]:
    seen = [[member for member in group if not member.hidden] for group in groups(fight)]
    return sorted((group for group in seen if len({one.side for one in group}) > 1), key=lambda group: group[0].id)


# Joining


def slips_past_guards(fight: Fight, attacker: Creature, target: Creature) -> bool:
    """R9: a swarm or incorporeal attacker in front gets at a hero who is in the back rank only by being guarded."""
    return (
        (attacker in SWARM or attacker in INCORPOREAL)
        and (RANK[attacker], RANK[target]) == ("front", "back")
        and is_hero(fight, target)
        and target.conditions.isdisjoint(OUT_OF_THE_WAY)
    )


def cannot_close(fight: Fight, creature: Creature, other: Creature) -> Why | None:
    """R8, R9, R13: ordinary melee takes both in front or both in the air, and the speed to get there."""
    here, there, grouped = RANK[creature], RANK[other], together(creature, other)
    on_top = slips_past_guards(fight, creature, other) or (grouped and slips_past_guards(fight, other, creature))
    if not on_top and (here != there or here == "back"):
        return RANKS_APART(who=creature, here=here, target=other, there=there)
    return None if grouped else fight.barrier(creature, other) or too_slow(creature, other)


def too_slow(creature: Creature, joining: Creature | None) -> Why | None:
    """R13: below 25 ft, one join or one leave a turn. To go on hitting the foe that it joined is no second move."""
    if creature.top_speed >= QUICK:
        return None
    if not creature.top_speed and (creature.body.speed or creature.body.fly):
        return NO_SPEED(who=creature)
    if creature in REGROUPED and REGROUPED[creature] != (joining and joining.id):
        return SLOW_TWICE(who=creature)
    return SLOW_SWITCH(who=creature) if joining and creature in GROUP else None


def is_reach_attack(attack: Attack) -> bool:
    """R10: the attacker is in no group and has more reach than its target, and neither is in the air."""
    attacker, target = attack.attacker, attack.target
    grounded = "air" not in (RANK[attacker], RANK[target])
    return attack.kind == "melee" and grounded and attack.reach > target.reach and attacker not in GROUP


def close_in(play: Play, creature: Creature, other: Creature) -> bool:
    """R8: it enters the other's group, or the two start one; unless the attacks that it provoked have changed that."""
    fight = play.fight
    if not (creature.in_play and other.in_play) or together(creature, other) or cannot_close(fight, creature, other):
        return False
    if other not in GROUP:
        label = other.id
        while GROUP.holding(fight, label):
            label += "+"
        play.set(GROUP, other, label)
    play.set(GROUP, creature, GROUP[other], JOINS(who=creature, target=other))
    count_move(play, creature, other.id)
    dissolve(play)
    play.board_changed(creature)
    return True


def count_move(play: Play, creature: Creature, joined: str | bool) -> None:
    play.pass_the_turn(creature)
    play.set(REGROUPED, creature, joined)


def dissolve(play: Play) -> None:
    """R8, C2: a group that is no longer a melee breaks up, and whoever takes no part drops out."""
    for members in groups(play.fight):
        holds = is_melee(members)
        for member in members:
            if not (holds and member.in_play):
                play.set(GROUP, member, None, FREE(who=member))


class Groups(Arena):
    """R14: the members of a group reach each other, and nobody else."""

    has_map = False

    def reaches(self, fight: Fight, creature: Creature, other: Creature) -> bool:
        return together(creature, other)

    next_to = reaches

    def near(self, fight: Fight, creature: Creature, feet: float) -> list[Creature]:
        return group_of(fight, creature)

    def targets(self, fight: Fight, creature: Creature) -> list[Creature]:
        return [other for other in fight.creatures if other.in_play]

    def out_of_reach(self, fight: Fight, attack: Attack) -> Why | None:
        return None if attack.offer or is_reach_attack(attack) else cannot_close(fight, attack.attacker, attack.target)

    def push(self, play: Play, creature: Creature, away_from: Creature, feet: float, reason: Why) -> bool:
        if not together(creature, away_from):
            return False
        play.set(GROUP, creature, None)
        play.notice(reason)
        play.board_changed(creature)
        return True


pack.plays_in(Groups(), NO_SQUARES)


# Leaving


class Parting(Opening):
    toward: Creature | None = None

    def threatens(self, fight: Fight) -> bool:
        return has_hold(self.creature, self.target, self.toward) and not fight.hindrance(self.creature, self.target)


def has_hold(enemy: Creature, creature: Creature, toward: Creature | None) -> bool:
    """R11, R12: an enemy in its group, or one in no group that watches it and is not the one that it makes for."""
    watches = WATCHING[enemy] is creature and enemy not in GROUP and enemy is not toward
    at_bay = watches and "air" not in (RANK[enemy], RANK[creature])
    return (at_bay or together(enemy, creature)) and enemy.can_melee and enemy.is_enemy_of(creature)


def partings(fight: Fight, creature: Creature, toward: Creature | None) -> Iterator[Opening]:
    for enemy in dict.fromkeys(group_of(fight, creature) + WATCHING.to(creature)):
        if creature.can_fight and has_hold(enemy, creature, toward):
            reason = LEAVING if together(enemy, creature) else WATCHED
            parting = Parting(enemy, creature, reason(attacker=enemy, target=creature), moving=True)
            parting.toward = toward
            yield parting


def break_away(play: Play, creature: Creature, toward: Creature | None) -> bool:
    """R11, R12: leaving a group or joining another provokes. False if that fells it, or takes its speed."""
    was_able, had_speed = creature.can_fight, creature.top_speed > 0
    provoke(play, partings, creature, toward)
    return creature.present and (creature.can_fight or not was_able) and (creature.top_speed > 0 or not had_speed)
