"""The Advance, and the shove that may follow it."""

from functools import partial
from typing import NamedTuple

from sidecar.board.space import Position
from sidecar.board.steps import BLOCKED, CONSEQUENCES, OPEN, Surroundings, after_step, collide, consequence
from sidecar.engine.facts import Json, why
from sidecar.engine.question import DECLINE, TAKE, Question
from sidecar.rules.advance.exchange import RULE, Exchange
from sidecar.rules.advance.halt import halt

KNOCKS_PRONE = ("blocked", "drop", "difficult")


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
                if attack.reaches(board, here, there) and not collide(board, here, there):
                    add(step, ground, follow, follow_ground)
        elif not attack.downed:
            add(step, ground, None, OPEN)
    clear = [push for push in found if not push.ground] if exchange.setting("obstacles") == "cornered" else None
    return clear or found


def advance(exchange: Exchange) -> None:
    """A8 and A9. If the board changes so that the pick is gone, the attacker is asked again."""
    choice = _Choice(exchange)
    while choice.make():
        if not exchange.attack.downed and halt(exchange, choice.ground):
            return
        if (push := choice.picked()) is not None:
            _drive(exchange, push)
            return


class _Choice:
    """Which push the Advance will be."""

    def __init__(self, exchange: Exchange) -> None:
        self.exchange, self.play, self.attack = exchange, exchange.play, exchange.attack
        self.option: Json | None = None
        self._pushes: list[Push] = []
        self._asides = -1

    @property
    def pushes(self) -> list[Push]:
        # Nothing moves until the Advance does, unless by an aside.
        if self._asides != self.play.asides:
            self._asides, self._pushes = self.play.asides, pushes(self.exchange)
        return self._pushes

    def picked(self) -> Push | None:
        return next((push for push in self.pushes if push.option == self.option), None)

    def ground(self) -> frozenset[str] | None:
        push = self.picked()
        return push and push.ground

    def make(self) -> bool:
        answer = self.play.ask(self._offer)
        if answer is None or answer.declined:
            return False
        self.option = self._let_dodger_pick() if answer.option == TAKE else answer.option
        return self.option is not None

    def _offer(self) -> Question | None:
        if not self.pushes:
            return None
        decline = [] if self.exchange.setting("obligatory") else [DECLINE]
        if self.play.fight.is_dodging(self.attack.target):
            return self._ask_attacker("advance.offer_dodger", [TAKE, *decline], TAKE)
        return self._ask_attacker(
            "advance.offer", [push.option for push in self.pushes] + decline, _best(self.pushes).option
        )

    def _let_dodger_pick(self) -> Json | None:
        """A7."""
        while (aim := self.play.ask(self._dodge)) is not None:
            if (answer := self.play.ask(partial(self._follow, aim.option))) is not None:
                return answer.option
        return None

    def _dodge(self) -> Question | None:
        if not self.pushes:
            return None
        attack, aims = self.attack, list({push.step: push.aim for push in self.pushes}.values())
        reason, details = why(RULE, "advance.dodge", **attack.names), {"attacker": attack.attacker.id}
        return Question(RULE, "dodge", attack.target, attack.id, reason, aims, _best(self.pushes).aim, details, "slip")

    def _follow(self, aim: Json | None) -> Question | None:
        steps = [push for push in self.pushes if push.aim == aim]
        if not steps:
            return None
        return self._ask_attacker("advance.offer_step", [push.option for push in steps], _best(steps).option)

    def _ask_attacker(self, code: str, options: list[Json], suggested: Json) -> Question:
        attack = self.attack
        reason, details = why(RULE, code, **attack.names), {"target": attack.target.id}
        return Question(
            RULE, "advance", attack.attacker, attack.id, reason, options, suggested, details, lapses="for anyone"
        )


def _best(pushes: list[Push]) -> Push:
    return min(pushes, key=lambda push: push.rank)


def _drive(exchange: Exchange, push: Push) -> None:
    play, attacker, target = exchange.play, exchange.attacker, exchange.target
    if push.follow is not None:
        exchange.force(target, push.step, push.ground, "advance.pushed")
        exchange.force(attacker, push.follow, push.follow_ground, "advance.follows")
    result = consequence(push.ground)
    if result in KNOCKS_PRONE and not exchange.attack.downed:
        cause = result if target.can_move else "immobile"
        play.give_condition(target, "prone", why(RULE, "advance.prone", who=target.id, cause=cause))
    play.board_changed(attacker, target)


def shove(exchange: Exchange, direction: Position | None) -> None:
    """A10."""
    play, attack, target = exchange.play, exchange.attack, exchange.target
    if not target.in_play or RULE not in play.fight.rules.spec:
        return
    if attack.shove == "prone":
        play.give_condition(target, "prone", why(RULE, "shove.prone", **attack.names))
        return
    if direction is not None and target.at is not None and exchange.may_move(target):
        around = Surroundings(play.board, target)
        for step in play.board.grid.ahead(direction):
            if "blocked" not in (ground := around.ground(step)):
                exchange.force(target, step, ground, "shove.pushed")
                play.board_changed(target)
                return
    play.notice(why(RULE, "shove.stuck", **attack.names))
