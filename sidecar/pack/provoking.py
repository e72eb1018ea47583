"""Provoking, for every pack: an opening passes through them all, and is offered unless one of them excuses it."""

from collections.abc import Callable, Iterable
from typing import Any

from sidecar.board.creature import Creature
from sidecar.engine.history.facts import Why
from sidecar.engine.history.reasons import checked
from sidecar.engine.play.fields import Field
from sidecar.engine.play.fight import Fight
from sidecar.engine.play.play import DEEPEST_CHAIN, Play
from sidecar.pack.basics import DISENGAGE, NO_PROVOKE, pack
from sidecar.pack.guard import Refusal
from sidecar.pack.opening import OPPORTUNITY, Opening

pack.keep_question(OPPORTUNITY)
SPARED = pack.reason("spared", "No attack for {attacker:creature}{target:unsaid}: {because:reason}")
UNSEEN = pack.reason("spared.unseen", "{attacker:creature} cannot see {target:creature}")
DISENGAGED = pack.reason("spared.disengaged", "{who:creature} has disengaged")
MOVES_SAFELY = pack.reason("spared.no_provoke", "{who:creature} has Flyby, or a gift like it")
NO_REACTION = pack.reason("spared.no_reaction", "{who:creature} has no reaction left")
NOT_READY = pack.reason("spared.not_ready", "{who:creature} is surprised or flat-footed")
GRANTED = pack.reason(
    "override.grants",
    "The GM grants {attacker:creature} an attack of opportunity on {target:creature}",
    by_gm=True,
    brief=True,
)
OPPORTUNITY.retell(GRANTED, OPPORTUNITY.title, "The GM grants this attack of opportunity. It costs no reaction.")
OWN_TARGET = pack.reason("refused.grant_itself", "A creature cannot be its own target")
TOO_DEEP = pack.reason("refused.deep_chain", "{most} attacks are already waiting on each other")
CANNOT_FIGHT = pack.reason("refused.grant_unable", "{who:creature} is not able to fight")


def by_initiative(creatures: Iterable[Creature]) -> list[Creature]:
    return sorted(creatures, key=_initiative)


def _initiative(creature: Creature) -> tuple[float, str]:
    return -creature.initiative, creature.id


def provoke(
    play: Play,
    openings: Callable[..., Iterable[Opening]],
    *about: Any,
    then: Callable[[Play, Opening], None] | None = None,
) -> None:
    """Offers each of `openings(fight, *about)` once, by initiative. They are drawn up anew after every answer.

    `then` hears of each that was taken or declined.
    """
    fight = play.fight
    asked: set[Creature] = set()
    while standing := [one for one in openings(fight, *about) if one.creature not in asked and _stands(play, one)]:
        first = min(standing, key=lambda one: _initiative(one.creature))
        enemy = first.creature
        asked.add(enemy)
        if fight.exempt(enemy, first.why.rule or ""):
            continue
        if not first.affordable(fight):
            spare(play, enemy, first.target, cannot_react(fight, enemy) or NOT_READY(who=enemy))
            continue
        play._run.announce("before_offer", first)
        if (answered := play.offer(_still_open, enemy, openings, about)) and then:
            then(play, answered)


def _stands(play: Play, opening: Opening) -> bool:
    opening.foreseen = True
    if (excuse := opening.judge(play.fight)) is not None:
        spare(play, opening.creature, opening.target, excuse)
    return excuse is None


def spare(play: Play, attacker: Creature, target: Creature, because: Why) -> None:
    """Says why there is no attack where one might be expected: once for an action, not at each step of a walk."""
    said = attacker.id, target.id, checked(because).code
    if said not in play._run.spared and not play.fight.exempt(attacker, play._run.rule or ""):
        play._run.spared[said] = SPARED(attacker=attacker, target=target, because=because)._replace(rule=play._run.rule)
        play.note(play._run.spared[said])


def cannot_react(fight: Fight, creature: Creature) -> Why | None:
    return NO_REACTION(who=creature) if fight.reactions_spent(creature) else fight.reaction_bar(creature)


def cannot_strike(fight: Fight, attacker: Creature, target: Creature) -> Why | None:
    """What keeps it from spending its reaction on an attack at an enemy in its reach."""
    unseen = None if attacker.sees(target) else UNSEEN(attacker=attacker, target=target)
    return cannot_react(fight, attacker) or fight.hindrance(attacker, target) or unseen


def _still_open(
    fight: Fight, enemy: Creature, openings: Callable[..., Iterable[Opening]], about: tuple[Any, ...]
) -> Opening | None:
    opening = next((one for one in openings(fight, *about) if one.creature is enemy), None)
    return opening if opening is not None and opening.judge(fight) is None else None


@pack.on_opening
def usual_excuses(fight: Fight, opening: Opening) -> None:
    """O1 and O3: the attacker must see its target, and moving is safe after a Disengage or with `no_provoke`."""
    enemy, creature = opening.creature, opening.target
    if hindrance := fight.hindrance(enemy, creature):
        opening.excuse("no_threat", hindrance)
    if not enemy.sees(creature):
        opening.excuse("unseen", UNSEEN(attacker=enemy, target=creature))
    for one in (creature, creature.body) if opening.moving else ():
        if one in NO_PROVOKE:
            opening.excuse("no_provoke", MOVES_SAFELY(who=one))
        if one in DISENGAGE:
            opening.excuse("disengage", DISENGAGED(who=one))


class Granted(Opening):
    """Nothing excuses it, and it costs nothing."""

    def affordable(self, fight: Fight) -> bool:
        return self.creature.can_fight

    threatens = affordable


def _granted(fight: Fight, attacker: Creature, target: Creature, chain: bool) -> Granted:
    opening = Granted(attacker, target, GRANTED(attacker=attacker, target=target))
    opening.free = opening.despite_never = True
    opening.starts_chain = chain
    opening.judge(fight)
    return opening


@pack.override(
    "opportunity",
    "Grant an attack",
    "An attack of opportunity that costs nothing",
    fields={
        "token": Field("The token's id", Creature),
        "target": Field("The other token's id", Creature),
        "chain": Field("Whether it provokes others in its turn", bool, label="It provokes others", optional=True),
    },
)
def grant(play: Play, token: Creature, target: Creature, chain: bool | None) -> None:
    if token is target:
        raise Refusal(OWN_TARGET())
    if play._run.depth >= DEEPEST_CHAIN:
        raise Refusal(TOO_DEEP(most=DEEPEST_CHAIN))
    if not token.can_fight:
        raise Refusal(CANNOT_FIGHT(who=token))
    play.offer(_granted, token, target, bool(chain))
