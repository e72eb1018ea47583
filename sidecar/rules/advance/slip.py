"""The Slip."""

from typing import NamedTuple

from sidecar.board.space import Position
from sidecar.board.steps import OPEN, Surroundings, after_step, collide, consequence
from sidecar.engine.facts import Json, why
from sidecar.engine.question import DECLINE, Question
from sidecar.rules.advance.exchange import RULE, Exchange
from sidecar.rules.advance.halt import save

NO_FOOTING = frozenset({"blocked", "difficult", "drop"})


class Slip(NamedTuple):
    option: Json
    step: Position
    ground: frozenset[str]
    follow: Position | None
    follow_ground: frozenset[str]
    rank: tuple[bool, int]
    """S3: the lowest is suggested."""


def _allowed(exchange: Exchange) -> bool:
    """S1 and S4."""
    return exchange.is_on and (exchange.attack.kind == "melee" or bool(exchange.setting("ranged_slip")))


def _obligatory(exchange: Exchange) -> bool:
    return exchange.attack.kind == "melee" and bool(exchange.setting("obligatory"))


def _follows(exchange: Exchange, direction: Position | None) -> list[tuple[Position | None, frozenset[str]]]:
    """S2: the attacker's step, or None where it stays."""
    attacker, board = exchange.attacker, exchange.board
    if direction is None or exchange.attack.kind == "ranged" or not (attacker.can_move and exchange.may_move(attacker)):
        return [(None, OPEN)]
    around = Surroundings(board, attacker, past=exchange.target)
    steps = [(step, around.ground(step)) for step in board.grid.ahead(direction)]
    return [(step, ground) for step, ground in steps if ground.isdisjoint(("blocked", "drop"))] or [(None, OPEN)]


def slips(exchange: Exchange) -> list[Slip]:
    """S3, by lowest y and x."""
    attacker, target, board = exchange.attacker, exchange.target, exchange.board
    if not (target.can_move and _allowed(exchange)):
        return []
    direction = exchange.direction
    follows, around, found = _follows(exchange, direction), Surroundings(board, target), []
    for step in board.grid.steps:
        ground, there = around.ground(step), target.space.shifted(step)
        for follow, follow_ground in follows if ground.isdisjoint(NO_FOOTING) else ():
            if follow is None or follow == step or not collide(board, there, attacker.space.shifted(follow)):
                option = {
                    "target_to": after_step(target, step),
                    "attacker_to": follow and after_step(attacker, follow),
                    "consequence": consequence(ground),
                }
                rank = "hazard" in ground, board.grid.turns(direction)[step] if direction else 0
                found.append(Slip(option, step, ground, follow, follow_ground, rank))
    return found


def slip(exchange: Exchange) -> None:
    play, attack, target = exchange.play, exchange.attack, exchange.target
    offered: list[Slip] = []

    def question() -> Question | None:
        offered[:] = play.recall(("slips", attack.id), lambda: slips(exchange))
        if not offered:
            return None
        options = [one.option for one in offered] + ([] if _obligatory(exchange) else [DECLINE])
        best = min(offered, key=lambda one: one.rank).option
        code = "slip.must" if _obligatory(exchange) else "slip.offer"
        reason, details = why(RULE, code, **attack.names), {"attacker": attack.attacker.id}
        return Question(RULE, "slip", target, attack.id, reason, options, best, details, lapses="for anyone")

    while (answer := play.ask(question)) is None:
        if not _keep_footing(exchange):
            return
    if not answer.declined:
        taken = next(one for one in offered if one.option == answer.option)
        exchange.force(target, taken.step, taken.ground, "slip.slips")
        if taken.follow is not None:
            exchange.force(attack.attacker, taken.follow, taken.follow_ground, "slip.follows")
        play.board_changed(attack.attacker, target)


def _keep_footing(exchange: Exchange) -> bool:
    """S5. True if the board has changed under the save so that there is a Slip after all."""
    play, target = exchange.play, exchange.target

    def grounds() -> list[str]:
        cornered = _obligatory(exchange) and _allowed(exchange) and not slips(exchange)
        return [] if not cornered else ["obstacle" if target.can_move else "immobile"]

    if not grounds():
        if _allowed(exchange) and not slips(exchange):
            play.note(why(RULE, "slip.no_room" if target.can_move else "slip.held", **exchange.attack.names))
        return False
    saved = save(exchange, grounds)
    if saved is None and not grounds():
        return True
    if not saved:
        play.give_condition(target, "prone", why(RULE, "slip.prone", who=target.id))
    return False
