"""Melee for Metalheads: two speeds, and two ways out of a fight."""

from collections.abc import Sequence

from sidecar.pack import (
    WITHDRAW,
    Attack,
    Creature,
    Edge,
    Field,
    Fight,
    Offer,
    Opening,
    Pack,
    Play,
    Stance,
    Walk,
    Why,
    by_initiative,
)
from sidecar.rules.footing import STOOD

pack = Pack(
    "withdrawal",
    title="Withdrawal",
    about="Withdraw at half speed and strike first at a pursuer, or retreat at full speed and be easier to hit.",
    author="Melee for Metalheads, part 1",
    needs_map=True,
    unprefixed=True,
)
pack.uses(WITHDRAW, "Leaves melee at half speed, ready for a pursuer")
RETREAT = pack.stance(
    "retreat",
    "Retreat",
    does="retreats",
    doing="retreating",
    hint="Leaves melee at full speed, open to attack",
    instead_of=WITHDRAW,
)

BEGAN_WITH = pack.links("began", "who began the turn in melee", until="turn or walk ends")
WALKED = pack.state("walked", float, "the feet walked this turn", until="turn or walk ends")
ATTACKED = pack.state("attacked", bool, "who has attacked this turn", until="turn or walk ends")
STRUCK = pack.links("struck", "this turn's First Strikes", until="turn or walk ends")
LEFT = pack.state("left", dict, "who has left melee", until="its next turn")
"""Its `exit`, and whether it `declared` that or it was read from the walk."""


# Being in melee


def in_melee_with(fight: Fight, creature: Creature) -> list[Creature]:
    """W1: the enemies able to fight within 5 ft of it, with no wall between, but for any unknown to its player."""
    enemies = fight.enemies_next_to(creature) if creature.in_play else []
    return [enemy for enemy in enemies if not fight.is_secret_from(creature, enemy)]


@pack.on_turn_start
def note_first_foes(play: Play, creatures: Sequence[Creature]) -> None:
    for creature in creatures:
        play.set(BEGAN_WITH, creature, in_melee_with(play.fight, creature))


def is_with_first_foes(fight: Fight, creature: Creature) -> bool:
    return creature in BEGAN_WITH and not set(BEGAN_WITH[creature]).isdisjoint(in_melee_with(fight, creature))


@pack.shows("in_melee", "token", Field("With withdrawal, whether it is in melee", bool))
def show_melee(fight: Fight) -> dict[Creature, bool]:
    return {creature: bool(in_melee_with(fight, creature)) for creature in fight.creatures}


# How far it may go

TOO_FAR = pack.reason(
    "withdrawal.too_far",
    "{who:creature} has walked {feet} ft this turn, and {pace} allows {most} ft",
    without_figures="",
)
RAN = pack.reason(
    "withdrawal.attack_after_running",
    "{who:creature} ran {feet} ft this turn, and has no time to attack",
    without_figures="",
)
GONE = pack.reason(
    "withdrawal.attack_after_leaving",
    "{who:creature} left melee this turn, and has no time to attack",
    without_figures="",
)
pack.words(
    pace={"withdraw": "a withdrawal", "retreat": "a retreat", "attack": "a turn with an attack", "run": "running"}
)


def speed(fight: Fight, creature: Creature) -> float:
    """W2: its Encounter speed. A flyer uses `fly`, and a rider its mount's."""
    body = creature.body
    return fight.speed(body, body.fly if body.fly and (body.is_aloft or not body.speed) else body.speed)


def walked(creature: Creature) -> float:
    return round(WALKED[creature.body] + STOOD[creature.body], 3)


def half_speed(fight: Fight, creature: Creature) -> float:
    return fight.map.whole_cells(speed(fight, creature) / 2)


def exit_this_turn(fight: Fight, creature: Creature) -> str | None:
    return LEFT[creature].get("exit") if fight.has_turn(creature) else None


@pack.after_step
def count_feet(play: Play, walk: Walk) -> None:
    play.set(WALKED, walk.mover.body, WALKED[walk.mover.body] + walk.feet)


@pack.shows("walked", "token", Field("With withdrawal, the feet that it has walked this turn", float), private=True)
def show_feet(fight: Fight) -> dict[Creature, float]:
    return {creature: walked(creature) for creature in fight.creatures}


def too_far(fight: Fight, mover: Creature) -> Why | None:
    """W2, W3: half speed to withdraw, full speed to retreat or attack, and twice it to run, or thrice in B/X."""
    if pace := exit_this_turn(fight, mover):
        most = half_speed(fight, mover) if pace == "withdraw" else speed(fight, mover)
    elif ATTACKED[mover]:
        pace, most = "attack", speed(fight, mover)
    else:
        pace, most = "run", speed(fight, mover) * (3 if fight.system == "bx" else 2)
    return TOO_FAR(who=mover, feet=walked(mover), most=most, pace=pace) if walked(mover) > most else None


@pack.on_declaration
def no_time_to_attack(play: Play, attack: Attack) -> None:
    """W2: attacking after leaving melee or running is warned of."""
    attacker = attack.attacker
    if attack.cause != "action":
        return
    play.set(ATTACKED, attacker, True)
    if exit_this_turn(play.fight, attacker):
        play.warn(attacker, "cannot_attack", GONE(who=attacker))
    elif walked(attacker) > speed(play.fight, attacker) > 0:
        play.warn(attacker, "cannot_attack", RAN(who=attacker, feet=walked(attacker)))


# Leaving melee

READ_AS = {
    WITHDRAW: pack.reason(
        "withdrawal.read_as_withdraw", "{who:creature} withdraws: it left melee at no more than half speed"
    ),
    RETREAT: pack.reason(
        "withdrawal.read_as_retreat", "{who:creature} retreats: it left melee at more than half speed"
    ),
}
OUT_OF_TURN = pack.reason(
    "withdrawal.out_of_turn",
    "It is not {who:creature}'s turn, so leaving melee is neither a withdrawal nor a retreat",
    without_figures="",
)


@pack.on_walk_start
def note_who_sets_out(play: Play, walk: Walk) -> None:
    fight, mates = play.fight, play.fight.saddle_mates(walk.mover)
    walk.notes[pack] = [one for one in mates if is_with_first_foes(fight, one)]
    if fight.round is not None and not any(map(fight.has_turn, mates)):
        walk.notes[OUT_OF_TURN] = in_melee_with(fight, walk.mover)


@pack.on_walk_end
def judge_the_walk(play: Play, walk: Walk) -> None:
    """W3: it leaves melee when a walk takes it from one of the enemies that it began its turn with, to none of them."""
    fight, mates = play.fight, play.fight.saddle_mates(walk.mover)
    for one in mates:
        got_away = one in walk.notes.get(pack, ()) and one.in_play and not is_with_first_foes(fight, one)
        if got_away or exit_this_turn(fight, one):
            leave_melee(play, one)
    reason = next(filter(None, (too_far(fight, one) for one in mates)), None)
    # One who has just lost all its speed walked no farther than it could.
    if reason and (speed(fight, walk.mover) or not walk.stopped):
        play.warn(walk.mover, "too_far", reason)
    if (foes := walk.notes.get(OUT_OF_TURN)) and set(foes).isdisjoint(in_melee_with(fight, walk.mover)):
        play.warn(walk.mover, "out_of_turn", OUT_OF_TURN(who=walk.mover))


def leave_melee(play: Play, creature: Creature) -> None:
    """W3: it withdraws or retreats as it has declared. If it has declared neither, the feet walked decide."""
    if stance := declared_exit(play.fight, creature):
        play.take_stance(creature, stance)
        play.set(LEFT, creature, {"exit": stance.name, "declared": True})
    else:
        stance = WITHDRAW if walked(creature) <= half_speed(play.fight, creature) else RETREAT
        play.take_stance(creature, stance, READ_AS[stance](who=creature))
        play.set(LEFT, creature, {"exit": stance.name, "declared": False})


def declared_exit(fight: Fight, creature: Creature) -> Stance | None:
    """Its own word, or its rider's or mount's, and not a stance that was read from an earlier walk."""
    for one in filter(fight.has_turn, fight.saddle_mates(creature)):
        for stance in (WITHDRAW, RETREAT):
            if one in stance and LEFT[one] != {"exit": stance.name, "declared": False}:
                return stance
    return None


@pack.on_stance
def withdraw_after_all(play: Play, creature: Creature, stance: Stance) -> None:
    """W3: to call a retreat a withdrawal afterwards is to have withdrawn too far."""
    if exit_this_turn(play.fight, creature) == "retreat" and creature in WITHDRAW:
        play.set(LEFT, creature, {"exit": "withdraw", "declared": True})
        if reason := too_far(play.fight, creature):
            play.warn(creature, "too_far", reason)


# Pursuit

FIRST_STRIKE = pack.question(
    "first_strike",
    "the First Strike",
    title="{who:creature} may strike {target:creature} first",
    help="It is free, and provokes nothing. Either way {target:creature} then walks on.",
    labels={"take": "Take the attack"},
)
PURSUED = pack.reason(
    "withdrawal.first_strike",
    "{attacker:creature} withdrew, and gets First Strike as {target:creature} pursues",
    brief=True,
)
RETREATING = pack.reason("withdrawal.retreating", "+2 and no shield: {target:creature} is retreating")
LEAVES_MELEE = pack.reason(
    "spared.withdrawal", "{who:creature} began its turn in this melee, and may withdraw or retreat"
)


@pack.after_step
def pursue(play: Play, walk: Walk) -> None:
    """W4: one who withdrew is offered a First Strike as soon as an enemy walks to within 5 ft."""
    for creature in by_initiative(LEFT.holders(play.fight)):
        if not play.fight.map.in_reach(creature.space, walk.leaving, 5) and play.offer(first_strike, creature, walk):
            play.add(STRUCK, creature, walk.mover)


def first_strike(fight: Fight, creature: Creature, walk: Walk) -> Offer | None:
    """W4: it must still have the stance and threaten the pursuer. It is free, once a turn for each pursuer."""
    pursuer = walk.mover
    ready = LEFT[creature].get("exit") == "withdraw" and creature in WITHDRAW and pursuer not in STRUCK[creature]
    ready = ready and not fight.is_secret_from(creature, pursuer)
    if ready and fight.threatens(creature, pursuer) and fight.next_to(creature, pursuer) and not walk.stopped:
        return Offer(FIRST_STRIKE, creature, PURSUED(attacker=creature, target=pursuer), pursuer, free=True)
    return None


@pack.on_modifiers
def cut_down(fight: Fight, attack: Attack, edge: Edge) -> None:
    """W5: melee attacks on a retreating creature get +2 and ignore its shield."""
    if attack.kind == "melee" and attack.target in RETREAT:
        edge.add(RETREATING(target=attack.target), 2, ignore_shield=True)


@pack.on_opening
def spare_the_leaver(fight: Fight, opening: Opening) -> None:
    """W6: its walking provokes none of the enemies that it began its turn in melee with."""
    if opening.walk and any(opening.creature in BEGAN_WITH[one] for one in fight.saddle_mates(opening.target)):
        opening.excuse("withdrawal", LEAVES_MELEE(who=opening.target))
