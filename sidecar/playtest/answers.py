"""How either side answers a question."""

from random import Random

from sidecar.board.creature import Creature
from sidecar.engine.history.facts import Json
from sidecar.engine.play.play import Run
from sidecar.engine.play.question import DECLINE, TAKE, Ask, Offer, Roll
from sidecar.playtest.arms import d20
from sidecar.playtest.blows import best_melee
from sidecar.playtest.stage import Stage, is_standing


def sensible_answer(stage: Stage, play: Run, asked: Ask, luck: Random) -> Json:
    """As the standing orders would: it rolls what is free, and takes a square when it matters."""
    if isinstance(asked, Offer):
        return {"option": TAKE if _is_worth_it(stage, asked) else DECLINE}
    if not isinstance(asked, Roll):
        return {"option": asked.by_order("never" if play.weighed(asked, "notable") == "never" else "always")}
    if declined := asked.by_order("always"):
        return {"option": declined}
    option = asked.suggestion
    check = next(one for one in asked.question.checks if one.id == option["id"])
    return {"option": option, "total": d20(luck, option["roll"]) + check.bonus(asked.creature)}


def _is_worth_it(stage: Stage, offer: Offer) -> bool:
    """Unless those who could answer it may expect to do more harm than it does."""
    own = _harm(stage, offer.creature, offer.target)
    return own > 0 and own >= sum(_harm(stage, one, offer.creature) for one in offer.details.get("risk", ()))


def _harm(stage: Stage, attacker: Creature, target: Creature) -> float:
    arm = best_melee(stage, attacker, target) if target in stage.fighters and is_standing(target) else None
    return arm.expects(stage.needed(target)) if arm else 0
