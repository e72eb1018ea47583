"""The Sentinel feat, of 2014 and of 2024."""

from collections.abc import Iterator

from sidecar.pack import (
    DISENGAGE,
    OPPORTUNITY,
    Attack,
    Creature,
    Fight,
    Offer,
    Opening,
    Pack,
    Play,
    Reason,
    Stance,
    Walk,
    by_initiative,
    cannot_strike,
    provoke,
    spare,
)
from sidecar.rules.opportunity import answers

pack = Pack(
    "sentinel",
    title="Sentinel",
    about="Its attack of opportunity stops the target, and it answers an attack on a friend.",
    standard=True,
    only_for_features=True,
    systems=["5e"],
    before=["opportunity"],
)
SENTINEL = pack.feature(
    "sentinel",
    "Sentinel (2014)",
    "Disengage does not protect from it, and its hit stops the target",
    sheet_names=["Sentinel"],
    edition="2014",
)
SENTINEL_2024 = pack.feature(
    "sentinel-2024",
    "Sentinel (2024)",
    "It strikes one who disengages, and its hit stops the target",
    sheet_names=["Sentinel"],
    edition="2024",
)
pack.asks(OPPORTUNITY)


# Stopping

STOPPED = pack.state("stopped", bool, "who is stopped for the turn", until="turn ends")
STOPS = pack.reason("stops", "{attacker:creature} is a Sentinel, so {who:creature}'s speed is 0 for the turn")
STILL_STOPPED = pack.reason("still_stopped", "{who:creature} was stopped by a Sentinel, and has no speed this turn")


@SENTINEL.on_hit
@SENTINEL_2024.on_hit
def stop(play: Play, attack: Attack) -> None:
    """K1: its attack of opportunity, on a hit, makes the target's speed 0 for the turn. A rider's mount is stopped."""
    target = attack.target.body
    if (
        attack.cause == "opportunity"
        and target.in_play
        and not STOPPED[target]
        and play.fight.may_move(target, pack.name)
    ):
        play.set(STOPPED, target, True)
        play.notice(STOPS(attacker=attack.attacker, who=target))
        play.board_changed(target)


@pack.on_speed
def held(fight: Fight, creature: Creature, speed: float) -> float:
    return 0 if creature in STOPPED else speed


@pack.on_walk_start
def walk_anyway(play: Play, walk: Walk) -> None:
    """K1: a stopped creature that is walked on all the same is warned."""
    if walk.mover.body in STOPPED:
        play.warn(walk.mover, "too_far", STILL_STOPPED(who=walk.mover))


# 2014

DESPITE_DISENGAGE = pack.reason("despite_disengage", "Disengage does not protect from a Sentinel")
AVENGES = pack.reason(
    "avenges", "{attacker:creature} is a Sentinel, and {target:creature} attacked another beside it", brief=True
)
ALSO_A_SENTINEL = pack.reason("also_a_sentinel", "{who:creature}, who was attacked, is a Sentinel too")
AVENGE = pack.question(
    "sentinel",
    "the Sentinel's attack",
    title="{who:creature} may strike {target:creature}",
    help="It is a melee attack, for a reaction, and stops nobody. Declining costs nothing.",
    labels={"take": "Take the attack"},
    follows=OPPORTUNITY,
)


@SENTINEL.on_opening
def no_escape(fight: Fight, opening: Opening) -> None:
    """K2: Disengage does not protect one who leaves its reach. Other excuses do."""
    if not opening.entering:
        opening.ignore("disengage", DESPITE_DISENGAGE())


@pack.after_attack
def avenge(play: Play, attack: Attack) -> None:
    """K3: after an enemy within 5 ft attacks someone else who lacks the feat, it may strike back for its reaction."""
    for me in by_initiative(SENTINEL.near(play.fight, attack.attacker)):
        if not stands_guard(play.fight, me, attack):
            continue
        has_feat = attack.target in SENTINEL or attack.target in SENTINEL_2024
        if (
            why_not := ALSO_A_SENTINEL(who=attack.target)
            if has_feat
            else cannot_strike(play.fight, me, attack.attacker)
        ):
            spare(play, me, attack.attacker, why_not)
        else:
            play.offer(vengeance, me, attack.attacker)


def vengeance(fight: Fight, me: Creature, enemy: Creature) -> Offer | None:
    if me in SENTINEL and is_beside(fight, me, enemy) and not cannot_strike(fight, me, enemy):
        return Offer(AVENGE, me, AVENGES(attacker=me, target=enemy), enemy)
    return None


def is_beside(fight: Fight, me: Creature, enemy: Creature) -> bool:
    return fight.has_in_reach(me, enemy) and fight.next_to(me, enemy)


def stands_guard(fight: Fight, me: Creature, attack: Attack) -> bool:
    """K3, K4: it is beside an enemy who attacked another. If that provokes it anyway (O5), it is not asked twice."""
    if me is attack.target or not is_beside(fight, me, attack.attacker):
        return False
    chain = answers(fight, attack) if attack.cause == "opportunity" and fight.is_on("opportunity") else ()
    return not any(opening.creature is me and opening.judge(fight) is None for opening in chain)


# 2024

DISENGAGING = pack.reason(
    "disengaging", "{target:creature} provokes {attacker:creature}, a Sentinel, by disengaging", brief=True
)
HITTING = pack.reason(
    "hitting", "{target:creature} provokes {attacker:creature}, a Sentinel, by hitting another", brief=True
)


def guardians(fight: Fight, enemy: Creature, reason: Reason, attack: Attack | None) -> Iterator[Opening]:
    for me in SENTINEL_2024.near(fight, enemy):
        if stands_guard(fight, me, attack) if attack else is_beside(fight, me, enemy):
            yield Opening(me, enemy, reason(attacker=me, target=enemy))


@pack.on_stance
def punish_disengaging(play: Play, creature: Creature, stance: Stance) -> None:
    """K4: it gets an attack of opportunity just after an enemy within 5 ft disengages."""
    if stance is DISENGAGE:
        provoke(play, guardians, creature, DISENGAGING, None)


@pack.on_hit
def punish_a_hit(play: Play, attack: Attack) -> None:
    """K4: and just after such an enemy hits someone else. A shove is no attack roll in 2024, so no hit."""
    if not attack.is_contest:
        provoke(play, guardians, attack.attacker, HITTING, attack)
