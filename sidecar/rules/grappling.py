"""Grappling: taking hold, dragging, and the ways in which a hold ends."""

import math
from collections.abc import Sequence

from sidecar.pack import (
    GRAPPLED,
    SIZES,
    Attack,
    Check,
    Creature,
    Fight,
    Opening,
    Pack,
    Play,
    Refusal,
    Roll,
    Step,
    Stride,
    Walk,
    Why,
    edition,
)

pack = Pack(
    "grappling",
    title="Grappling",
    about="A grappler drags its victim along, until it lets go, is stopped, or the two are parted.",
    author="the rulebooks",
    standard=True,
    hidden_too=True,
    before=["engagement", "sentinel", "opportunity", "advance"],
)
GRAPPLE = pack.tag("grapple", "Grapples", "A hit grapples the target")
RESTRAIN = pack.tag("restrain", "Grapples and restrains", "A hit grapples the target, which is restrained meanwhile")
STEPS_TO_CATCH_UP = 3
"""It may take more than one to get round a door's jamb."""
BOUND_BY = pack.links("bound_by", "who is restrained by a grapple")
GRIPS = pack.state("grips", dict, "how far each grapple reaches")
"""A victim's: by each grappler's id, the reach of the attack that took hold."""

HOLDS = pack.reason("holds", "{attacker:creature} grapples {who:creature}", brief=True, felt=True)
TOO_LARGE = pack.reason("too_large", "{who:creature} is too large for {attacker:creature} to hold")
BINDS = pack.reason("binds", "{who:creature} is restrained while the grapple lasts", brief=True)
UNBOUND = pack.reason("unbound", "{who:creature} is no longer restrained, since the grapple has ended")
DRAGS = pack.reason("drags", "{attacker:creature} drags {who:creature} along", brief=True, felt=True)
DRAGGED = pack.reason("dragged", "{who:creature} is being dragged along")
FREED = "{who:creature} is free of {attacker:creature}"
RELEASED = pack.reason("released", "{attacker:creature} lets {who:creature} go", brief=True, felt=True)
STOPPED = pack.reason("stopped", f"{FREED}, who is not able to fight", brief=True)
PARTED = pack.reason("parted", f"{FREED}, being out of its reach", brief=True)
ESCAPED = pack.reason("escaped", "{who:creature} breaks free{attacker:unsaid}", brief=True)
HOLDS_NOBODY = pack.reason("holds_nobody", "{who:creature} is not grappling anybody")
HELD_BY_NOBODY = pack.reason("held_by_nobody", "{who:creature} is not grappled by anybody here")


@pack.on_hit
def take_hold(play: Play, attack: Attack) -> None:
    """K23: a grapple that succeeds, or a hit with the tag, leaves the target grappled by the attacker."""
    me, victim = attack.attacker, attack.target
    if not victim.in_play or not (attack.kind == "grapple" or attack.tags & {GRAPPLE, RESTRAIN}):
        return
    limit = me.figures["sheet"].get("grapples_up_to")
    if limit and attack.kind != "grapple" and victim.size_rank > SIZES.index(limit):
        play.note(TOO_LARGE(attacker=me, who=victim))
        return
    if attack.kind != "ranged" and play.fight.has_map and not victim.is_immune(GRAPPLED):
        play.set(GRIPS, victim, GRIPS[victim] | {me.id: attack.reach})
    play.give_condition(victim, GRAPPLED, HOLDS(attacker=me, who=victim), source=me)
    may_bind = victim.can_be_made("restrained") or victim in BOUND_BY
    if RESTRAIN in attack.tags and me in victim.sources(GRAPPLED) and may_bind:
        play.add(BOUND_BY, victim, me)
        play.give_condition(victim, "restrained", BINDS(who=victim))


# Ending


def is_within_grip(fight: Fight, grappler: Creature, victim: Creature, step: Step | None = None) -> bool:
    if not fight.has_map:
        return fight.reaches(grappler, victim)
    reach, there = max(grappler.reach, GRIPS[victim].get(grappler.id, 0)), step.space if step else victim.space
    return fight.map.in_reach(grappler.space, there, reach) and not fight.barrier(grappler, victim)


@pack.on_board_change
def lose_hold(play: Play, changed: Sequence[Creature] | None) -> None:
    """K25: it ends when the grappler is unable to fight, or anything puts the victim out of its reach."""
    fight = play.fight
    if not (fight.has_anyone(GRAPPLED) or GRIPS.is_held(fight) or BOUND_BY.is_held(fight)):
        return
    near = fight.creatures if changed is None or not fight.has_map else [*changed, *victims_of(changed)]
    for victim in dict.fromkeys(near):
        grips = {}
        for grappler in victim.sources(GRAPPLED):
            if grappler.is_incapacitated:
                play.end_condition(victim, GRAPPLED, STOPPED(attacker=grappler, who=victim), source=grappler)
            elif is_within_grip(fight, grappler, victim):
                grips[grappler.id] = GRIPS[victim].get(grappler.id, 0)
            # A hold that has never been within reach is by something that the sheet does not tell of, and it stays.
            elif grappler.id in GRIPS[victim]:
                play.end_condition(victim, GRAPPLED, PARTED(attacker=grappler, who=victim), source=grappler)
        play.set(GRIPS, victim, grips)
        if victim in BOUND_BY:
            play.set(BOUND_BY, victim, [one for one in BOUND_BY[victim] if one in victim.sources(GRAPPLED)])
            if victim not in BOUND_BY:
                play.end_condition(victim, "restrained", UNBOUND(who=victim))


def victims_of(grapplers: Sequence[Creature]) -> list[Creature]:
    return [victim for one in grapplers for victim in one.victims(GRAPPLED)]


@pack.act("release", "Let go", "Ends its grapples, at no cost", when=lambda fight, me: bool(me.victims(GRAPPLED)))
def release(play: Play, me: Creature) -> None:
    if not (victims := me.victims(GRAPPLED)):
        raise Refusal(HOLDS_NOBODY(who=me))
    for victim in victims:
        play.end_condition(victim, GRAPPLED, RELEASED(attacker=me, who=victim), source=me)


# Dragging


def dragged_by(fight: Fight, mover: Creature) -> list[tuple[Creature, Creature]]:
    """Each grappler that moves with it, and a victim that must come along."""
    if not fight.has_anyone(GRAPPLED):
        return []
    mates = fight.saddle_mates(mover)
    holds = [(one, victim) for one in mates for victim in one.victims(GRAPPLED) if victim not in mates]
    return [(one, victim) for one, victim in holds if one.id in GRIPS[victim] and fight.may_move(victim, pack.name)]


@pack.with_step
def drag(play: Play, walk: Walk) -> None:
    for grappler, victim in dragged_by(play.fight, walk.mover):
        with play.at_once():
            pull(play, walk, grappler, victim)


def pull(play: Play, walk: Walk, grappler: Creature, victim: Creature) -> None:
    """K24: the victim keeps its place beside the grappler, or follows by the safest steps that leave it in reach."""
    fight, (by, climb) = play.fight, walk.last_step
    climb = max(climb, min(0, grappler.elevation) - victim.elevation)
    alongside = fight.map.steps(victim, [by], past=grappler)
    for _ in range(STEPS_TO_CATCH_UP):
        ways = [*fight.map.steps(victim), *fight.map.steps(victim, [(0, 0)], past=grappler)]
        behind = sorted(ways, key=lambda step: math.dist(step.space[:2], walk.leaving[:2]))
        free = [step for step in (*alongside, *behind) if not step.blocked]
        fit = [step for step in free if climb or is_within_grip(fight, grappler, victim, step)]
        step = min(fit or [step for step in behind if not step.blocked], key=is_dangerous, default=None)
        if step and (any(step.by) or climb):
            play.shift(step, DRAGS(attacker=grappler, who=victim), upsets=walk.steps_taken == 1, climb=climb)
        if fit:
            return
        alongside = []


def is_dangerous(step: Step) -> tuple[bool, bool]:
    return "drop" in step.ground, "hazard" in step.ground


@pack.on_opening
def no_attack_for_the_dragged(fight: Fight, opening: Opening) -> None:
    if opening.walk and any(victim is opening.creature for _, victim in dragged_by(fight, opening.walk.mover)):
        opening.excuse("dragged", DRAGGED(who=opening.creature))


@pack.on_stride
def carry_the_weight(fight: Fight, stride: Stride) -> None:
    """K24: dragging halves the speed, unless the victim is two sizes smaller. In 2024 each foot costs one more."""
    victims = [victim for _, victim in dragged_by(fight, stride.mover)]
    stride.among = [one for one in stride.among if one not in victims]
    stride.in_the_way = [one for one in stride.in_the_way if one not in victims]
    heavy = [one for one in victims if stride.mover.body.size_rank - one.body.size_rank < 2]
    if edition(fight) == "2024":
        stride.extra += any(one.size != "tiny" for one in heavy)
    elif heavy:
        stride.times *= 2


# Escaping

ATHLETICS, ACROBATICS = (
    Check("athletics", "Athletics", "skill", "str"),
    Check("acrobatics", "Acrobatics", "skill", "dex"),
)
ESCAPE = pack.question(
    "escape",
    "the escape check",
    title="{who:creature} tries to break free",
    help="On {dc} or more it is free of {attacker:creature}.",
    checks=[ATHLETICS, ACROBATICS],
    systems=["5e"],
)
HOLD = pack.question(
    "hold",
    "the grapple check",
    title="{who:creature} tries to keep hold of {target:creature}",
    help="{target:creature} must then roll higher to break free.",
    checks=[ATHLETICS],
    follows=ESCAPE,
    lapses="for the GM",
)
KEEPS_HOLD = pack.reason("keeps_hold", "{who:creature} tries to keep hold of {target:creature}")
STRUGGLES = pack.reason("struggles", "{who:creature} struggles against {attacker:creature}: DC {dc} ({basis:reason})")
TO_BEAT = pack.reason("to_beat", "one more than the grappler's roll")
STATED = pack.reason("stated", "the grappler's escape DC")
BY_MIGHT = pack.reason("by_might", "8 + the grappler's Strength modifier and proficiency")


def may_escape(fight: Fight, me: Creature) -> bool:
    return fight.system == "5e" and me.can_fight and bool(me.sources(GRAPPLED))


@pack.act("escape", "Break free", "Spends its action to try to end a grapple", when=may_escape, moves_on=True)
def escape(play: Play, me: Creature) -> None:
    """K26: a check against the grappler's escape DC. With none, 2014 has a contest, and 2024 the DC of a grapple."""
    if not may_escape(play.fight, me):
        raise Refusal(HELD_BY_NOBODY(who=me))
    grappler = me.sources(GRAPPLED)[0]
    if (stated := grappler.figures["sheet"].get("escape_dc")) is not None:
        is_free = play.roll(struggle, stated, grappler, me, STATED())
    elif edition(play.fight) == "2024":
        dc = 8 + grappler.modifier("str") + int(grappler.figures["proficiency"])
        is_free = play.roll(struggle, dc, grappler, me, BY_MIGHT())
    else:
        is_free = play.contest(keep_hold, struggle, grappler, me, TO_BEAT())
    if is_free:
        play.end_condition(me, GRAPPLED, ESCAPED(who=me, attacker=grappler), source=grappler)


def keep_hold(fight: Fight, grappler: Creature, me: Creature, basis: Why) -> Roll | None:
    reason = KEEPS_HOLD(who=grappler, target=me)
    return Roll(HOLD, grappler, reason, None, details={"target": me}) if grappler in me.sources(GRAPPLED) else None


def struggle(fight: Fight, dc: int, grappler: Creature, me: Creature, basis: Why) -> Roll | None:
    if grappler not in me.sources(GRAPPLED):
        return None
    reason = STRUGGLES(who=me, attacker=grappler, dc=dc, basis=basis)
    return Roll(ESCAPE, me, reason, dc, basis=basis, details={"attacker": grappler})
