"""Attacks of opportunity that provoke in their turn."""

from collections.abc import Iterator

from sidecar.pack import (
    DISENGAGE,
    OPPORTUNITY,
    WITHDRAW,
    Attack,
    Creature,
    Fight,
    Opening,
    Pack,
    Play,
    Reason,
    Walk,
    by_initiative,
    has_attack_left,
    provoke,
)

pack = Pack(
    "opportunity",
    title="Attacks of opportunity",
    about="Taking an attack of opportunity provokes one from every other enemy that threatens you.",
    author="a blog post of 16 February 2011, Attacks of Opportunity",
    unprefixed=True,
)
CHAIN = pack.setting("chain", "Whether an attack of opportunity provokes others", True)
ORDER = pack.setting(
    "order", "Whether those come after its result or before its roll", "after", choices=("after", "interrupt")
)
REFLEXES = pack.setting(
    "reflexes", "Which Combat Reflexes: the text's own, or the rulebook's", "house", choices=("house", "stock")
)

COMBAT_REFLEXES = pack.feature(
    "combat_reflexes",
    "Combat Reflexes",
    "More attacks of opportunity, by its Dexterity",
    sheet_names=["Combat Reflexes", "Improved Combat Reflexes"],
)
FLAT_FOOTED = pack.condition("flat_footed", "Flat-footed", "It has no attack of opportunity")
pack.asks(OPPORTUNITY)
pack.uses(DISENGAGE, "Leaves without provoking this turn")
pack.uses(WITHDRAW, "The first square of this turn's walk is safe", systems=["3.5"])

OFFERED = pack.links("offered", "who was offered an attack this turn", until="turn ends")
PASSED_UP = pack.state("passed_up", dict, "the shorter reaches declined this turn", until="turn ends")
"""By each enemy's id, the longest reach at which it has let this walker go."""
STEPPED = pack.state("stepped", float, "who has left their first square", until="turn ends")

PROVOKES = "{target:creature} provokes {attacker:creature} by"
MOVING_AWAY = pack.reason("provokes.moving", f"{PROVOKES} moving away", brief=True)
STEPPING = pack.reason("provokes.stepping", f"{PROVOKES} leaving a threatened square", brief=True)
ACTING = pack.reason("provokes.acting", f"{PROVOKES} dropping its guard", brief=True)
SHOOTING = pack.reason("provokes.shooting", f"{PROVOKES} shooting in melee", brief=True)
ATTACKING = pack.reason("provokes.attacking", f"{PROVOKES} making an attack of opportunity", brief=True)
DROPS_GUARD = pack.reason("act.provokes", "{who:creature} does something that provokes")
FIVE_FOOT_STEP = pack.reason("spared.step", "{who:creature} takes a 5-foot step")
WITHDRAWING = pack.reason("spared.withdrawing", "{who:creature} is withdrawing, so its first square is safe")
KEEPS_GUARD = pack.reason("spared.reflexes", "{who:creature} has Combat Reflexes")


# Walking


@pack.before_step
def walk_away(play: Play, walk: Walk) -> None:
    """O1, O2: the offers come before each step, while the mover stands in the square that it is leaving."""
    provoke(play, left_behind, walk, then=offer_only_once)


def left_behind(fight: Fight, walk: Walk) -> Iterator[Opening]:
    """O1: a walker provokes those who threaten it: all of them in 3.5, and elsewhere those whose reach it leaves."""
    mover, third_edition = walk.mover, fight.system == "3.5"
    for enemy in walk.enemies:
        left = [] if third_edition else reaches_left(fight, enemy, walk)
        if (
            (third_edition or left)
            and enemy not in OFFERED[mover.body]
            and not walk.stopped
            and fight.has_in_reach(enemy, mover)
        ):
            reason = (STEPPING if third_edition else MOVING_AWAY)(attacker=enemy, target=mover)
            yield Opening(enemy, mover, reason, walk=walk, reach=left[0] if left else None)


def reaches_left(fight: Fight, enemy: Creature, walk: Walk) -> list[float]:
    """O11: a step out of any one of its reaches provokes, but for those that it has already passed up."""
    in_reach, least = fight.map.in_reach, enemy.min_reach
    return [
        reach
        for reach in enemy.reaches
        if not in_reach(enemy.space, walk.entering, reach, least)
        and in_reach(enemy.space, walk.leaving, reach, least)
        and reach > PASSED_UP[walk.mover.body].get(enemy.id, -1)
    ]


def offer_only_once(play: Play, opening: Opening) -> None:
    """O1, O11: an enemy gets one offer for a mover's whole turn of walking. Declining leaves its longer reaches."""
    walker, enemy = opening.target.body, opening.creature
    if opening.taken or opening.reach is None:
        play.add(OFFERED, walker, enemy)
    else:
        play.set(PASSED_UP, walker, PASSED_UP[walker] | {enemy.id: opening.reach})


@pack.on_opening
def safe_steps(fight: Fight, opening: Opening) -> None:
    """O3: in 3.5 the 5-foot step is safe, and so is the first square of a withdrawal."""
    walk, mover = opening.walk, opening.target
    if walk is None or fight.system != "3.5":
        return
    if walk.mode == "step":
        opening.excuse("step", FIVE_FOOT_STEP(who=mover))
    elif mover in WITHDRAW and round(STEPPED[mover.body], 5) < fight.map.cell:
        opening.excuse("withdraw", WITHDRAWING(who=mover))


@pack.after_step
def count_first_square(play: Play, walk: Walk) -> None:
    """O3: in feet, since on a gridless map a step can be shorter than a square."""
    if play.fight.system == "3.5":
        walker = walk.mover.body
        play.set(STEPPED, walker, min(STEPPED[walker] + walk.feet, play.fight.map.cell))


# Dropping one's guard


def all_who_threaten(fight: Fight, creature: Creature, reason: Reason) -> Iterator[Opening]:
    for enemy in fight.near(creature):
        if fight.has_in_reach(enemy, creature):
            yield Opening(enemy, creature, reason(attacker=enemy, target=creature))


@pack.act("provoke", "Provoke", "Casts a spell, drinks a potion, or the like", moves_on=True, even_off=True)
def drop_guard(play: Play, me: Creature) -> None:
    """O4: casting, getting up and the like provoke in every system."""
    play.note(DROPS_GUARD(who=me))
    if play.fight.running and play.fight.is_on(pack.name):
        provoke(play, all_who_threaten, me, ACTING)


@pack.before_roll
def shoot(play: Play, attack: Attack) -> None:
    """O4: in 3.5, shooting provokes before the roll, and the shot is lost if the shooter is left unable to fight."""
    if attack.kind == "ranged" and play.fight.system == "3.5":
        was_able = attack.attacker.can_fight
        provoke(play, all_who_threaten, attack.attacker, SHOOTING)
        if was_able and not attack.attacker.can_fight:
            play.lose(attack)


# The chain


def answers(fight: Fight, attack: Attack) -> Iterator[Opening]:
    """O5: an attack of opportunity provokes every enemy that threatens its maker, but for its target."""
    chains = attack.offer is None or attack.offer.starts_chain
    for opening in all_who_threaten(fight, attack.attacker, ATTACKING) if CHAIN[fight] and chains else ():
        if opening.creature is not attack.target:
            if keeps_guard(fight, attack.attacker):
                opening.excuse("reflexes", KEEPS_GUARD(who=attack.attacker))
            yield opening


def keeps_guard(fight: Fight, creature: Creature) -> bool:
    """O8: with the text's Combat Reflexes, its attacks of opportunity provoke nothing."""
    return creature in COMBAT_REFLEXES and REFLEXES[fight] == "house"


@pack.after_attack
def answer_afterwards(play: Play, attack: Attack) -> None:
    """O6: the answering attacks follow the result."""
    if attack.cause == "opportunity" and ORDER[play.fight] == "after":
        provoke(play, answers, attack)


@pack.before_roll
def interrupt(play: Play, attack: Attack) -> None:
    """O6: with `interrupt` they come first, and the attack is lost if its maker no longer threatens the target."""
    if attack.cause == "opportunity" and attack.offer and ORDER[play.fight] == "interrupt":
        provoke(play, answers, attack)
        if not attack.offer.threatens(play.fight):
            play.lose(attack)


@pack.on_opening
def name_the_risk(fight: Fight, opening: Opening) -> None:
    """O5: the offer names those who could answer."""
    if opening.foreseen:
        return
    could_answer = []
    for answer in answers(fight, Attack(opening.creature, opening.target, offer=opening)):
        enemy, answer.foreseen = answer.creature, True
        if has_attack_left(fight, enemy) and not fight.exempt(enemy, pack.name) and answer.judge(fight) is None:
            could_answer.append(enemy)
    opening.details["risk"] = by_initiative(could_answer)


# How many


@pack.on_attacks_a_round
def attacks_a_round(fight: Fight, creature: Creature, usual: int) -> int:
    """O7, O8: none for the flat-footed. Combat Reflexes gives its Dexterity modifier, and the rulebook's one more."""
    if creature in COMBAT_REFLEXES:
        return max(usual, creature.modifier("dex") + (REFLEXES[fight] == "stock"))
    return 0 if is_flat_footed(fight, creature) else usual


def is_flat_footed(fight: Fight, creature: Creature) -> bool:
    """O7: by a condition, or in 3.5 by having had no turn yet in round 0 or 1."""
    if FLAT_FOOTED in creature.conditions:
        return True
    return fight.system == "3.5" and fight.round is not None and fight.round <= 1 and not fight.has_had_turn(creature)
