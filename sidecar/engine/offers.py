"""Offering an attack out of turn, whichever rule gives the opening."""

from collections.abc import Callable, Iterable, Iterator

from sidecar.board.creature import Creature
from sidecar.engine.attack import Attack, make_attack
from sidecar.engine.facts import Json, Why, not_allowed, why
from sidecar.engine.fight import Fight
from sidecar.engine.play import Play
from sidecar.engine.question import DECLINE, TAKE, Question

DEEPEST_CHAIN = 32


def has_attack_left(fight: Fight, creature: Creature) -> bool:
    allowed = next((count for pack in fight.packs if (count := pack.attacks_a_round(fight, creature)) is not None), 1)
    return creature.can_fight and bool(fight.get("spent", creature.id, 0) < allowed)


def by_initiative(creatures: Iterable[Creature]) -> list[Creature]:
    return sorted(creatures, key=lambda creature: (-creature.initiative, creature.id))


def one_by_one(candidates: Callable[[], Iterable[Creature]]) -> Iterator[Creature]:
    """Each candidate once, by initiative. The list is drawn up anew each time, since an answer may change it."""
    asked: set[str] = set()
    while waiting := [creature for creature in candidates() if creature.id not in asked]:
        first = by_initiative(waiting)[0]
        asked.add(first.id)
        yield first


def offer_attack(play: Play, attack: Attack, reason: Why, applies: Callable[[], bool], *, free: bool = False) -> bool:
    """Offers it while `applies`, and makes it if it is taken. Returns whether the offer was answered."""
    fight, attacker, target = play.fight, attack.attacker, attack.target
    rule = reason.rule or "gm"

    def question() -> Question | None:
        if not (target.present and applies() and (free or has_attack_left(fight, attacker))):
            return None
        details: Json = {"target": target.id}
        if attack.cause == "opportunity":
            details["risk"] = [enemy.id for pack in fight.packs for enemy in pack.risk(fight, attacker, target)]
        options = [TAKE, DECLINE]
        return Question(rule, attack.cause, attacker, target.id, reason, options, TAKE, details, gives_attack=True)

    # The GM may grant another while this one is on offer, so an offer is a level too.
    play.depth += 1
    answer = play.ask(question) if play.depth <= DEEPEST_CHAIN else None
    play.depth -= 1
    if answer is None or answer.declined:
        return answer is not None
    play.note(reason)
    if not free:
        play.spend_reaction(attacker, why(rule, "reaction.on_attack", who=attacker.id))
    make_attack(play, attack)
    if attack.outcome == "cancelled" and not free and attacker.present:
        spent = max(0, fight.get("spent", attacker.id, 0) - 1)
        play.set("spent", attacker.id, spent or None, why(rule, "reaction.refunded", who=attacker.id))
    return True


def grant(play: Play, request: Json) -> None:
    attacker, target = play.creature(request["token"]), play.creature(request["target"])
    if attacker is target:
        raise not_allowed(why(None, "refused.own_target"))
    if play.depth >= DEEPEST_CHAIN:
        raise not_allowed(why(None, "refused.deep_chain", most=DEEPEST_CHAIN))
    if not attacker.can_fight:
        raise not_allowed(why(None, "refused.cannot_fight", who=attacker.id))
    attack = Attack(attacker, target, cause="opportunity", threat=lambda: attacker.can_fight)
    offer_attack(play, attack, why("gm", "override.grants", **attack.names), lambda: attacker.can_fight, free=True)
