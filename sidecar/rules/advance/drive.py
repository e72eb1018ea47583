"""The Advance, and the shove that may follow it."""

from sidecar.pack import CONSEQUENCES, Attack, Choice, Fight, Move, Pick, Play, Position, Step, is_dodging
from sidecar.rules.advance.halt import halts, may_halt
from sidecar.rules.advance.slip import SLIP
from sidecar.rules.advance.terms import OBLIGATORY, OBSTACLES, WHEN, manoeuvring, pack, size_lead

ADVANCE = pack.question(
    "advance",
    "the Advance",
    title="{who:creature} may Advance on {target:creature}",
    help="Push {target:creature} back a step and follow, unless it Halts. Otherwise nobody moves.",
    labels={"take": "Advance", "square": "Push"},
    lapses="for anyone",
    topples=True,
)
GIVE_GROUND = pack.question(
    "dodge",
    "where it is pushed",
    title="{who:creature} picks where to give ground",
    help="{who:creature} is dodging, so chooses the square. {attacker:creature} then follows, unless it is Halted.",
    labels={"square": "Go"},
    follows=SLIP,
    topples=True,
)

MAY = pack.reason("advance.offer", "{attacker:creature} may Advance on {target:creature}")
MUST = pack.reason("advance.must", "{attacker:creature} hit, and must Advance on {target:creature}")
MAY_ON_DODGER = pack.reason(
    "advance.offer_dodger",
    "{attacker:creature} may Advance on {target:creature}, who is dodging and picks where it goes",
)
DODGER_PICKS = pack.reason(
    "advance.dodge", "{target:creature} is dodging, and picks where {attacker:creature}'s Advance takes it"
)
PICKS_STEP = pack.reason("advance.offer_step", "{attacker:creature} picks a step after {target:creature}")
ADVANCE.retell(
    MUST,
    "{who:creature} must Advance on {target:creature}",
    "Push {target:creature} back a step and follow, unless it Halts.",
)
ADVANCE.retell(
    PICKS_STEP,
    "{who:creature} follows {target:creature}",
    "{target:creature} has picked its square. Pick the step that follows it.",
)
UNOPPOSED = {
    reason: pack.reason(f"{reason.code}_unopposed", reason.wording.phrase)
    for reason in (MAY, MUST, MAY_ON_DODGER, DODGER_PICKS)
}
"""The same, where no Halt can be made, so that the card speaks of none."""
FOLLOW = "Push {target:creature} back a step and follow."
ADVANCE.retell(UNOPPOSED[MAY], ADVANCE.title, f"{FOLLOW} Otherwise nobody moves.")
ADVANCE.retell(UNOPPOSED[MAY_ON_DODGER], ADVANCE.title, f"{FOLLOW} Otherwise nobody moves.")
ADVANCE.retell(UNOPPOSED[MUST], "{who:creature} must Advance on {target:creature}", FOLLOW)
GIVE_GROUND.retell(
    UNOPPOSED[DODGER_PICKS],
    GIVE_GROUND.title,
    "{who:creature} is dodging, so chooses the square. {attacker:creature} then follows.",
)

CANNOT = "{attacker:creature} cannot Advance:"
TOO_LARGE = pack.reason("advance.too_large", f"{CANNOT} {{target:creature}} is two or more sizes larger")
HELD = pack.reason("advance.held", f"{CANNOT} it is not able to move and fight{{target:unsaid}}")
NO_ROOM = pack.reason("advance.no_room", f"{CANNOT} it has no step that follows {{target:creature}}")
DRIVES = pack.reason(
    "advance.pushed",
    "{attacker:creature}'s Advance drives {who:creature} to {to:square}",
    for_players="{attacker:creature}'s Advance drives {who:creature} back",
    brief="{attacker:creature} Advances, driving {who:creature} back",
)
FOLLOWS = pack.reason(
    "advance.follows",
    "{who:creature} Advances to {to:square}{target:unsaid}",
    for_players="{who:creature} Advances{target:unsaid}",
)
FALLS = pack.reason("advance.prone", "{who:creature} falls prone: {cause}", brief=True)
SHOVES = pack.reason(
    "shove.pushed",
    "{attacker:creature}'s shove pushes {who:creature} to {to:square}",
    for_players="{attacker:creature}'s shove pushes {who:creature} back",
    brief="{attacker:creature} shoves {who:creature} back",
)
TOPPLES = pack.reason("shove.prone", "{attacker:creature}'s shove knocks {target:creature} prone", brief=True)
STUCK = pack.reason("shove.stuck", "{attacker:creature}'s shove cannot move {target:creature} any farther")
EXEMPT = pack.reason("shove.exempt", "{who:creature} is exempt from Advance", without_figures="", by_gm=True)
pack.words(
    cause={
        "blocked": "it is driven against an obstacle",
        "drop": "it is driven over a drop",
        "difficult": "it is driven onto difficult terrain",
        "immobile": "it cannot give ground",
    }
)


def advance(play: Play, attack: Attack) -> None:
    """A8, A9: the attacker picks a push, which a target that is still up may Halt. If it has gone, it picks again."""
    if WHEN[play.fight] == "critical" and not attack.critical:
        return
    while pick := pick_a_push(play, attack):
        if not attack.downed and halts(play, attack, pick):
            return
        if push := pick.now:
            drive(play, attack, push)
            return
    if pick is None:
        say_why_not(play, attack)


def pick_a_push(play: Play, attack: Attack) -> Pick[Move] | None:
    """A7: against a dodger, the attacker picks whether to Advance, the dodger the push, and the attacker its step."""
    pick = play.choose(offer, attack)
    if not pick or not pick.only_whether:
        return pick
    while aim := play.choose(give_ground, attack):
        if pick := play.choose(follow, attack, aim.option):
            return pick
    return None


def offer(fight: Fight, attack: Attack) -> Choice[Move]:
    options, dodging = pushes(fight, attack), is_dodging(attack.target)
    reason = MAY_ON_DODGER if dodging else MUST if OBLIGATORY[fight] else MAY
    if not any(may_halt(fight, attack, option) for option in options):
        reason = UNOPPOSED[reason]
    return Choice(
        ADVANCE,
        attack.attacker,
        reason(**attack.names),
        options,
        suggested=best(fight, attack, options),
        may_decline=not OBLIGATORY[fight],
        only_whether=dodging,
        about=attack,
        details={"target": attack.target},
    )


def give_ground(fight: Fight, attack: Attack) -> Choice[Step]:
    options = pushes(fight, attack)
    suggested, is_opposed = best(fight, attack, options), any(may_halt(fight, attack, one) for one in options)
    return Choice(
        GIVE_GROUND,
        attack.target,
        (DODGER_PICKS if is_opposed else UNOPPOSED[DODGER_PICKS])(**attack.names),
        list({push.target.by: push.target for push in options}.values()),
        suggested=suggested and suggested.target,
        may_decline=False,
        about=attack,
        details={"attacker": attack.attacker},
    )


def follow(fight: Fight, attack: Attack, aim: Step) -> Choice[Move]:
    options = [push for push in pushes(fight, attack) if push.target.is_like(aim)]
    return Choice(
        ADVANCE,
        attack.attacker,
        PICKS_STEP(**attack.names),
        options,
        suggested=best(fight, attack, options),
        may_decline=False,
        about=attack,
        details={"target": attack.target},
    )


def pushes(fight: Fight, attack: Attack) -> list[Move]:
    attacker, target = attack.attacker, attack.target
    # A2: the attacker must be able to fight and move, and not be two sizes smaller.
    able = attacker.can_fight and attacker.can_move and fight.may_move(attacker, pack.name)
    if not able or size_lead(fight, attack) <= -2 or not manoeuvring(fight, attack):
        return []
    # A2: it needs a direction, and some step that is not blocked or a drop.
    direction = fight.map.direction(attacker, target)
    follows = [step for step in fight.map.steps(attacker, past=target) if step.ground.isdisjoint(("blocked", "drop"))]
    if direction is None or not follows:
        return []
    # A5: against a target unable to move, the only push is straight back, and blocked.
    if not (target.can_move or attack.downed):
        return [Move(step.held()) for step in fight.map.steps(target, fight.map.ahead(direction))]
    found, reach, least = [], attack.reach, attack.min_reach
    # A3: the target goes in the direction, or to either side of it.
    for push in fight.map.steps(target, fight.map.rear(direction)):
        if not push.blocked:
            # A5: the attacker's step must leave the target within the attack's reach.
            in_reach = [step for step in follows if fight.map.in_reach(step.space, push.space, reach, least)]
            found += [Move(push, step) for step in in_reach if not fight.map.clash(step, push)]
        elif not attack.downed:
            found.append(Move(push))
    clear = [push for push in found if not push.target.ground] if OBSTACLES[fight] == "cornered" else None
    return clear or found


def best(fight: Fight, attack: Attack, options: list[Move]) -> Move | None:
    """A6: by best consequence, then straightest push, then a step that avoids hazards, then straightest step."""
    direction = fight.map.direction(attack.attacker, attack.target)
    if direction is None or not options:
        return None
    turns = fight.map.turns(direction)
    ranks = [
        (
            -CONSEQUENCES.index(push.consequence),
            turns[push.by],
            bool(step and "hazard" in step.ground),
            turns[step.by] if step else 0,
        )
        for push, step in options
    ]
    return options[ranks.index(min(ranks))]


def drive(play: Play, attack: Attack, move: Move) -> None:
    """A8: the moves are made, and a push that is blocked, or over a drop, or onto difficult ground leaves it prone."""
    (push, step), attacker, target = move, attack.attacker, attack.target
    with play.at_once():
        if step is not None:
            play.shift(push, DRIVES(attacker=attacker, who=target, to=push.to))
            play.shift(step, FOLLOWS(who=attacker, target=target, to=step.to), upsets=False)
        if push.topples and not attack.downed:
            play.give_condition(
                target, "prone", FALLS(who=target, cause=push.consequence if target.can_move else "immobile")
            )


def say_why_not(play: Play, attack: Attack) -> None:
    fight, attacker = play.fight, attack.attacker
    if manoeuvring(fight, attack) and fight.may_move(attacker, pack.name):
        able = attacker.can_fight and attacker.can_move
        play.note((TOO_LARGE if size_lead(fight, attack) <= -2 else NO_ROOM if able else HELD)(**attack.names))


def shove(play: Play, attack: Attack, direction: Position | None) -> None:
    """A10: after the Advance, a shove has its own effect: prone, or a further step in the direction of the hit."""
    fight, attacker, target = play.fight, attack.attacker, attack.target
    if not target.in_play:
        return
    if attack.shove == "prone":
        play.give_condition(target, "prone", TOPPLES(**attack.names))
        return
    still_there = fight.map.in_reach(attacker.space, target.space, attack.reach, attack.min_reach)
    if direction is not None and still_there and fight.may_move(target, pack.name):
        for step in fight.map.steps(target, fight.map.ahead(direction)):
            if not step.blocked:
                play.shift(step, SHOVES(attacker=attacker, who=target, to=step.to))
                return
    play.notice(EXEMPT(who=target) if fight.exempt(target, pack.name) else STUCK(**attack.names))
