"""The Advance, and the shove that may follow it."""

from functools import partial

from sidecar.board.space import Position
from sidecar.board.steps import Surroundings, consequence
from sidecar.engine.facts import Json, why
from sidecar.engine.question import DECLINE, TAKE, Question
from sidecar.rules.advance.exchange import RULE, Exchange
from sidecar.rules.advance.halt import halt
from sidecar.rules.advance.pushes import Push, pushes

KNOCKS_PRONE = ("blocked", "drop", "difficult")


def advance(exchange: Exchange) -> None:
    """A8 and A9. If the board changes so that the pick is gone, the attacker is asked again."""
    choice = _Choice(exchange)
    if not choice.pushes:
        _say_why_not(exchange)
    while choice.make():
        if not exchange.attack.downed and halt(exchange, choice.picked):
            return
        if (push := choice.picked()) is not None:
            _drive(exchange, push)
            return


def _say_why_not(exchange: Exchange) -> None:
    attacker = exchange.attacker
    if exchange.is_on and exchange.may_move(attacker):
        able = attacker.can_fight and attacker.can_move
        code = "advance.too_large" if exchange.size_lead <= -2 else "advance.no_room" if able else "advance.held"
        exchange.play.note(why(RULE, code, **exchange.attack.names))


class _Choice:
    """Which push the Advance will be."""

    def __init__(self, exchange: Exchange) -> None:
        self.exchange, self.play, self.attack = exchange, exchange.play, exchange.attack
        self.option: Json | None = None

    @property
    def pushes(self) -> list[Push]:
        return self.play.recall(("pushes", self.attack.id), lambda: pushes(self.exchange))

    def picked(self) -> Push | None:
        return next((push for push in self.pushes if push.option == self.option), None)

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
        options = [push.option for push in self.pushes] + decline
        return self._ask_attacker("advance.offer" if decline else "advance.must", options, _best(self.pushes).option)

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
    still_there = attack.reaches(play.board, attack.attacker.space, target.space)
    if direction is not None and still_there and exchange.may_move(target):
        around = Surroundings(play.board, target)
        for step in play.board.grid.ahead(direction):
            if "blocked" not in (ground := around.ground(step)):
                exchange.force(target, step, ground, "shove.pushed")
                play.board_changed(target)
                return
    exempt = play.fight.exempt(target, RULE)
    play.notice(why("gm", "exempt", who=target.id, rule=RULE) if exempt else why(RULE, "shove.stuck", **attack.names))
