"""The Slip."""

from sidecar.pack import SWARM, Attack, Choice, Fight, Move, Play, Roll, Step, is_helpless
from sidecar.rules.advance.halt import HALT, halt_dc
from sidecar.rules.advance.terms import OBLIGATORY, RANGED_SLIP, SLIPS, manoeuvring, pack

SLIP = pack.question(
    "slip",
    "the Slip",
    title="{who:creature} may Slip away from {attacker:creature}",
    help="Take a free step, and {attacker:creature} is drawn a step forward if it can be. Otherwise nobody moves.",
    labels={"square": "Slip"},
    lapses="for anyone",
)
MAY = pack.reason("slip.offer", "{attacker:creature} missed, so {target:creature} may Slip")
MUST = pack.reason("slip.must", "{attacker:creature} missed, so {target:creature} must Slip")
MUST_SAVE = pack.reason(
    "halt.footing", "{who:creature} cannot Slip, {grounds}, and must save or fall prone: DC {dc} ({basis:reason})"
)
SLIP.retell(
    MUST,
    "{who:creature} must Slip away from {attacker:creature}",
    "Take a free step, and {attacker:creature} is drawn a step forward if it can be.",
)
HALT.retell(
    MUST_SAVE,
    "{who:creature} must keep its footing",
    "On a save of {dc} or more it stays up. Otherwise {who:creature} falls prone.",
)

HELD = pack.reason("slip.held", "{target:creature} cannot Slip: it is not able to move{attacker:unsaid}")
NO_ROOM = pack.reason("slip.no_room", "{target:creature} cannot Slip: it has no free step{attacker:unsaid}")
STEPS = pack.reason(
    "slip.slips",
    "{who:creature} Slips to {to:square}{attacker:unsaid}",
    for_players="{who:creature} Slips aside{attacker:unsaid}",
    brief="{who:creature} Slips",
)
DRAWN = pack.reason(
    "slip.follows",
    "{who:creature} is drawn after the Slip to {to:square}{target:unsaid}",
    for_players="{who:creature} is drawn after the Slip{target:unsaid}",
)
FALLS = pack.reason("slip.prone", "{who:creature} falls prone: it could not Slip", brief=True)


def slip(play: Play, attack: Attack) -> None:
    """S1, S5: the defender may take a step. Where it must and cannot, it saves or falls prone."""
    fight, attacker, target = play.fight, attack.attacker, attack.target
    while (pick := play.choose(offer, attack)) is None:
        if not is_cornered(fight, attack):
            if allowed(fight, attack) and not slips(fight, attack):
                play.note((NO_ROOM if target.can_move else HELD)(**attack.names))
            return
        saved = play.roll(keep_footing, attack)
        # With no save and no longer cornered, the board has changed and there may be a Slip after all.
        if saved is not None or is_cornered(fight, attack):
            if not saved:
                play.give_condition(target, "prone", FALLS(who=target))
            return
    if pick:
        step, drawn = pick.option
        with play.at_once():
            play.shift(step, STEPS(who=target, attacker=attacker, to=step.to), upsets=False)
            if drawn is not None:
                play.shift(drawn, DRAWN(who=attacker, target=target, to=drawn.to), upsets=False)


def allowed(fight: Fight, attack: Attack) -> bool:
    """S1, S4: after a melee miss, or with `ranged_slip` a missed shot."""
    return SLIPS[fight] and (attack.kind == "melee" or RANGED_SLIP[fight]) and manoeuvring(fight, attack)


def is_obligatory(fight: Fight, attack: Attack) -> bool:
    """S4, S5: a ranged Slip never is."""
    return attack.kind == "melee" and OBLIGATORY[fight]


def is_cornered(fight: Fight, attack: Attack) -> bool:
    return is_obligatory(fight, attack) and allowed(fight, attack) and not slips(fight, attack)


def offer(fight: Fight, attack: Attack) -> Choice[Move]:
    options, must = slips(fight, attack), is_obligatory(fight, attack)
    return Choice(
        SLIP,
        attack.target,
        (MUST if must else MAY)(**attack.names),
        options,
        suggested=best(fight, attack, options),
        may_decline=not must,
        about=attack,
        details={"attacker": attack.attacker},
    )


def slips(fight: Fight, attack: Attack) -> list[Move]:
    """S3: not where it is blocked, onto difficult ground or a drop, or into the attacker's old or new space."""
    if not (attack.target.can_move and allowed(fight, attack)):
        return []
    follows, shared = drawn_steps(fight, attack), attack.attacker in SWARM or attack.target in SWARM
    return [
        Move(step, drawn)
        for step in fight.map.steps(attack.target)
        if not step.topples and not (shared and fight.map.overlap(step.space, attack.attacker.space))
        for drawn in follows
        if drawn is None or drawn.by == step.by or not fight.map.overlap(step.space, drawn.space)
    ]


def drawn_steps(fight: Fight, attack: Attack) -> list[Step] | list[None]:
    """S2: the attacker is drawn a step in the direction, unless it shot, cannot move, or meets a block or drop."""
    attacker, direction = attack.attacker, fight.map.direction(attack.attacker, attack.target)
    if direction is None or attack.kind == "ranged" or not (attacker.can_move and fight.may_move(attacker, pack.name)):
        return [None]
    steps = fight.map.steps(attacker, fight.map.ahead(direction), past=attack.target)
    return [step for step in steps if step.ground.isdisjoint(("blocked", "drop"))] or [None]


def best(fight: Fight, attack: Attack, options: list[Move]) -> Move | None:
    """S3: the suggestion avoids hazards, then keeps closest to the direction."""
    direction = fight.map.direction(attack.attacker, attack.target)
    turns = fight.map.turns(direction) if direction else {}
    ranks = [("hazard" in step.ground, turns.get(step.by, 0)) for step, _ in options]
    return options[ranks.index(min(ranks))] if options else None


def keep_footing(fight: Fight, attack: Attack) -> Roll | None:
    """S5: it is a Halt save, against an attacker of any size, and cannot be declined."""
    target = attack.target
    if not is_cornered(fight, attack) or is_helpless(target) or target.is_immune("prone"):
        return None
    grounds, (dc, basis) = ["obstacle" if target.can_move else "immobile"], halt_dc(fight, attack)
    return Roll(
        HALT,
        target,
        MUST_SAVE(who=target, dc=dc, basis=basis, grounds=grounds),
        dc,
        basis=basis,
        risks=["prone"],
        about=attack,
        details={
            "attacker": attack.attacker,
            "grounds": grounds,
            "damage": attack.damage,
            "target_to": None,
            "consequence": None,
        },
    )
