"""The Polearm Master feat, of 2014 and of 2024. A tabletop lists it only while a fitting weapon is readied."""

from collections.abc import Iterator

from sidecar.pack import (
    OPPORTUNITY,
    Creature,
    Fight,
    Offer,
    Opening,
    Pack,
    Play,
    Walk,
    by_initiative,
    cannot_strike,
    provoke,
    spare,
)

pack = Pack(
    "polearm_master",
    title="Polearm Master",
    about="It may strike an enemy that walks into its reach.",
    standard=True,
    only_for_features=True,
    systems=["5e"],
)
MASTER = pack.feature(
    "polearm-master",
    "Polearm Master (2014)",
    "An enemy that walks into its reach provokes",
    sheet_names=["Polearm Master"],
    edition="2014",
)
MASTER_2024 = pack.feature(
    "polearm-master-2024",
    "Polearm Master (2024)",
    "It may strike an enemy that walks into its reach",
    sheet_names=["Polearm Master"],
    edition="2024",
)
pack.asks(OPPORTUNITY)

PROVOKES = pack.reason(
    "provokes", "{target:creature} provokes {attacker:creature}, a Polearm Master, by coming into reach", brief=True
)
COMES_IN = pack.reason(
    "comes_in", "{attacker:creature} is a Polearm Master, and {target:creature} has come into reach", brief=True
)
STRIKE = pack.question(
    "reactive_strike",
    "the Reactive Strike",
    title="{who:creature} may strike {target:creature}",
    help="It is a melee attack, for a reaction, and provokes nothing. Declining costs nothing.",
    labels={"take": "Take the attack"},
    follows=OPPORTUNITY,
)


@pack.after_step
def meet_a_walker(play: Play, walk: Walk) -> None:
    """K5: the moment comes in the first square inside its reach. Forced moves and teleports are not walks."""
    if any(one in MASTER or one in MASTER_2024 for one in walk.enemies):
        meet(play, walk.mover, walk)


@pack.on_closing
def meet_a_joiner(play: Play, creature: Creature) -> None:
    """K5: with no map, it comes when an enemy joins its group."""
    meet(play, creature, None)


def meet(play: Play, enemy: Creature, walk: Walk | None) -> None:
    """K5, K6: in 2014 it is an attack of opportunity. In 2024 it is not, so nothing excuses it and no chain follows."""
    provoke(play, openings, enemy, walk)
    for me in by_initiative(MASTER_2024.near(play.fight, enemy)):
        if has_come_in(play.fight, me, enemy, walk):
            if why_not := cannot_strike(play.fight, me, enemy):
                spare(play, me, enemy, why_not)
            else:
                play.offer(reactive_strike, me, enemy, walk)


def has_come_in(fight: Fight, me: Creature, enemy: Creature, walk: Walk | None) -> bool:
    was_outside = walk is None or not (walk.stopped or fight.map.in_reach(me.space, walk.leaving, me.reach))
    return was_outside and fight.has_in_reach(me, enemy)


def openings(fight: Fight, enemy: Creature, walk: Walk | None) -> Iterator[Opening]:
    for me in MASTER.near(fight, enemy):
        if has_come_in(fight, me, enemy, walk):
            yield Opening(me, enemy, PROVOKES(attacker=me, target=enemy), walk=walk, entering=True, reach=me.reach)


def reactive_strike(fight: Fight, me: Creature, enemy: Creature, walk: Walk | None) -> Offer | None:
    if me in MASTER_2024 and has_come_in(fight, me, enemy, walk) and not cannot_strike(fight, me, enemy):
        return Offer(STRIKE, me, COMES_IN(attacker=me, target=enemy), enemy)
    return None
