"""The pushes that an Advance can choose from."""

from typing import NamedTuple

from sidecar.board.space import Position
from sidecar.board.steps import BLOCKED, CONSEQUENCES, OPEN, Surroundings, after_step, collide, consequence
from sidecar.engine.facts import Json
from sidecar.rules.advance.exchange import Exchange


class Push(NamedTuple):
    option: Json
    step: Position
    ground: frozenset[str]
    follow: Position | None
    """The attacker's step."""
    follow_ground: frozenset[str]
    rank: tuple[int, int, bool, int]
    """A6: the lowest is suggested."""

    @property
    def aim(self) -> Json:
        """The target's half of the option."""
        return {"target_to": self.option["target_to"], "consequence": self.option["consequence"]}


def pushes(exchange: Exchange) -> list[Push]:
    """A2 to A5, by lowest y and x."""
    attack, attacker, target, board = exchange.attack, exchange.attacker, exchange.target, exchange.board
    able = attacker.can_fight and attacker.can_move and exchange.may_move(attacker) and exchange.size_lead > -2
    if not able or not exchange.is_on or (direction := exchange.direction) is None:
        return []
    grid, around_attacker = board.grid, Surroundings(board, attacker, past=target)
    follows = [
        (step, ground, attacker.space.shifted(step))
        for step in grid.steps
        if "blocked" not in (ground := around_attacker.ground(step)) and "drop" not in ground
    ]
    if not follows:
        return []
    turns, found = grid.turns(direction), []

    def add(step: Position, ground: frozenset[str], follow: Position | None, follow_ground: frozenset[str]) -> None:
        result = consequence(ground)
        option = {
            "target_to": after_step(target, step),
            "attacker_to": follow and after_step(attacker, follow),
            "consequence": result,
        }
        rank = -CONSEQUENCES.index(result), turns[step], "hazard" in follow_ground, turns[follow] if follow else 0
        found.append(Push(option, step, ground, follow, follow_ground, rank))

    if not (target.can_move or attack.downed):
        for step in grid.ahead(direction):
            add(step, BLOCKED, None, OPEN)
        return found
    around_target = Surroundings(board, target)
    for step in grid.rear(direction):
        ground, there = around_target.ground(step), target.space.shifted(step)
        if "blocked" not in ground:
            for follow, follow_ground, here in follows:
                if attack.reaches(board, here, there) and (follow == step or not collide(board, here, there)):
                    add(step, ground, follow, follow_ground)
        elif not attack.downed:
            add(step, ground, None, OPEN)
    clear = [push for push in found if not push.ground] if exchange.setting("obstacles") == "cornered" else None
    return clear or found
