"""The save that stops an Advance."""

import math

from sidecar.pack import (
    DEXTERITY,
    SHIELD,
    STRENGTH,
    Attack,
    Field,
    Fight,
    Move,
    Pick,
    Play,
    Refusal,
    Roll,
    Step,
    Why,
    is_helpless,
)
from sidecar.rules.advance.terms import HALT_DC, pack, size_lead

LOWEST_DC, HIGHEST_DC = 10, 30
GROUNDS = {
    "steady": "being steadied",
    "larger": "being the larger",
    "shield": "having a shield",
    "hazard": "having a hazard behind",
    "drop": "having a drop behind",
    "obstacle": "being up against an obstacle",
    "immobile": "being unable to move",
    "reaction": "by spending its reaction",
}
FATES = {
    "open": "is pushed back a step",
    "hazard": "is pushed into the hazard",
    "difficult": "is pushed onto difficult ground, and falls prone",
    "drop": "is pushed over the edge, and falls prone",
    "blocked": "cannot give ground, and falls prone",
}
pack.words(grounds=GROUNDS, consequence=FATES, ability={"str": "Strength", "dex": "Dexterity"})

STEADY = pack.stance(
    "steady", "Steady", does="steadies itself", doing="steady", hint="May Halt without spending the reaction"
)
HALT = pack.question(
    "halt",
    "the Halt",
    title="{who:creature} may try to Halt {attacker:creature}",
    help="On a save of {dc} or more, nobody moves. Otherwise {who:creature} {consequence}.",
    labels={"decline": "Give ground"},
    checks=(STRENGTH, DEXTERITY),
    details={
        "grounds": Field("Why it may Halt", list(GROUNDS), many=True),
        "damage": Field("The hit's. Null if not yet reported", float, null=True),
        "target_to": Field("Where the push that it resists leads", float, many=True, null=True),
        "consequence": Field("Of that push", list(FATES), null=True),
    },
    lapses="for the GM",
)

MAY_HALT = pack.reason("halt.offer", "{who:creature} may Halt the Advance, {grounds}: DC {dc} ({basis:reason})")
MAY_HALT_UPRIGHT = pack.reason("halt.offer_upright", MAY_HALT.wording.phrase)
HALT.retell(
    MAY_HALT_UPRIGHT, HALT.title, "On a save of {dc} or more, nobody moves. Otherwise {who:creature} is pushed back."
)
SAVE = "{ability} save {total} against DC {dc} ({basis:reason})"
HELD, NOT_HELD = "{who:creature} stands firm", "{who:creature} fails to Halt"
HALT.lines = {
    "passed": pack.reason(
        "halt.saved",
        f"{{who:creature}} stands firm: {SAVE}",
        without_figures="{who:creature} stands firm against DC {dc}",
        brief=HELD,
    ),
    "failed": pack.reason(
        "halt.failed",
        f"{{who:creature}} fails to Halt: {SAVE}",
        without_figures="{who:creature} fails to Halt against DC {dc}",
        brief=NOT_HELD,
    ),
    "silent pass": pack.reason(
        "halt.silent_saved",
        "{who:creature} gave no answer, so before a drop or hazard its Halt counts as made",
        brief=HELD,
    ),
    "silent failure": pack.reason(
        "halt.silent_failed", "{who:creature} gave no answer, so its save fails", brief=NOT_HELD
    ),
    "reaction": pack.reason("reaction.on_halt", "{who:creature} spends its reaction to Halt"),
}
OUTSIZED = pack.reason(
    "halt.outsized", "{target:creature} cannot Halt: {attacker:creature} is two or more sizes larger"
)
HELPLESS = pack.reason("halt.helpless", "{target:creature} is helpless, and cannot Halt{attacker:unsaid}")
NO_GROUND = pack.reason(
    "halt.no_ground", "{target:creature} cannot Halt: it has no free ground and no reaction{attacker:unsaid}"
)


def halts(play: Play, attack: Attack, pick: Pick[Move]) -> bool:
    """Whether the target stands firm."""
    rolled = play.roll(halt, attack, pick)
    if rolled is None and pick.now and not is_harmless(pick.now):
        why_not = (
            HELPLESS if is_helpless(attack.target) else OUTSIZED if size_lead(play.fight, attack) >= 2 else NO_GROUND
        )
        play.note(why_not(**attack.names))
    return bool(rolled)


def is_harmless(move: Move) -> bool:
    """C12: a blocked push moves nobody, so one who is immune to falling has nothing to resist."""
    return move.target.blocked and move.target.creature.is_immune("prone")


def may_halt(fight: Fight, attack: Attack, move: Move) -> bool:
    """H1, H4: it takes a free ground or the reaction, and is not for the helpless, nor against one two sizes larger."""
    if attack.downed or is_harmless(move) or size_lead(fight, attack) >= 2 or is_helpless(attack.target):
        return False
    return fight.can_react(attack.target) or bool(free_grounds(fight, attack, move.target))


def halt(fight: Fight, attack: Attack, pick: Pick[Move]) -> Roll | None:
    """H2, H5: a Strength or Dexterity save."""
    target, move = attack.target, pick.now
    if move is None or not may_halt(fight, attack, move):
        return None
    push, free = move.target, free_grounds(fight, attack, move.target)
    upright = target.is_immune("prone")
    grounds, (dc, basis) = free or ["reaction"], halt_dc(fight, attack)
    return Roll(
        HALT,
        target,
        (MAY_HALT_UPRIGHT if upright else MAY_HALT)(who=target, dc=dc, basis=basis, grounds=grounds),
        dc,
        basis=basis,
        may_decline=True,
        costs_reaction=not free,
        silence_passes="drop" in free or "hazard" in free,
        risks=["prone"] if push.topples and not upright else [],
        awaits_damage=attack if HALT_DC[fight] == "damage" and attack.kind != "shove" else None,
        about=attack,
        details={
            "attacker": attack.attacker,
            "grounds": grounds,
            "damage": attack.damage,
            "target_to": push.to,
            "consequence": push.consequence,
        },
    )


def free_grounds(fight: Fight, attack: Attack, push: Step) -> list[str]:
    """H1: any of these makes a Halt free. Failing all, it costs the reaction."""
    target = attack.target
    grounds = {
        "steady": target in STEADY,
        "larger": size_lead(fight, attack) < 0,
        "shield": target in SHIELD and "retreat" not in target.stances,
        "hazard": "hazard" in push.ground,
        "drop": "drop" in push.ground,
        "obstacle": push.blocked or "difficult" in push.ground,
        "immobile": not target.can_move,
    }
    return [name for name, applies in grounds.items() if applies]


MIGHT = "by {who:creature}'s might"
MINIMUM = pack.reason("dc.lowest", "the minimum")
MAXIMUM = pack.reason("dc.highest", "the maximum")
HALF_DAMAGE = pack.reason("dc.damage", "half of {damage} damage")
BY_CR = pack.reason("dc.cr", "8 + {who:creature}'s CR of {figure}", without_figures=MIGHT)
BY_SMALL_CR = pack.reason("dc.small_cr", "8, since {who:creature}'s CR is below 1", without_figures=MIGHT)
BY_PROFICIENCY = pack.reason("dc.proficiency", "8 + {who:creature}'s proficiency of {figure}", without_figures=MIGHT)


def halt_dc(fight: Fight, attack: Attack) -> tuple[int, Why]:
    """H3: half the damage and at least 10; or 8 plus the attacker's whole CR, or else its proficiency. At most 30."""
    attacker, cr = attack.attacker, attack.attacker.figures["cr"]
    if HALT_DC[fight] == "damage":
        dc = int((attack.damage or 0) // 2)
        dc, basis = (LOWEST_DC, MINIMUM()) if dc < LOWEST_DC else (dc, HALF_DAMAGE(damage=attack.damage))
    elif cr is None:
        proficiency = int(attacker.figures["proficiency"])
        dc, basis = 8 + proficiency, BY_PROFICIENCY(who=attacker, figure=proficiency)
    else:
        whole = math.floor(cr)
        dc, basis = 8 + whole, BY_CR(who=attacker, figure=whole) if whole else BY_SMALL_CR(who=attacker)
    return (HIGHEST_DC, MAXIMUM()) if dc > HIGHEST_DC else (dc, basis)


GM_SETS_DC = pack.reason("override.halt_dc", "The GM sets {who:creature}'s Halt at DC {dc}", by_gm=True)
GM_DECIDES = pack.reason(
    "override.halt_result", "The GM rules {who:creature}'s Halt a {result}", by_gm=True, brief=True
)
NO_HALT = pack.reason("refused.no_halt", "No Halt is open")


@pack.override(
    "halt",
    "Rule on the Halt",
    "Sets the open Halt's DC, or decides it",
    fields={
        "dc": Field("The open roll's DC", int, label="DC", optional=True, least=0, most=100),
        "result": Field("Decides the open roll", ("success", "failure"), optional=True),
    },
    either=True,
    for_roll=True,
)
def rule_on_halt(play: Play, dc: int | None, result: str | None) -> None:
    who = play.overrule(HALT, result=result) if dc is None else play.overrule(HALT, dc=dc)
    if who is None:
        raise Refusal(NO_HALT())
    play.note(GM_DECIDES(who=who, result=result) if dc is None else GM_SETS_DC(who=who, dc=dc))
