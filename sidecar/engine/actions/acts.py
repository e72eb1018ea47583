"""The acts that belong to no pack, and taking a stance."""

from sidecar.engine.actions.overrides import ORDER_CHANGES, changed_orders
from sidecar.engine.history.facts import not_allowed, why
from sidecar.engine.history.shapes import TokenAct
from sidecar.engine.play.contents import Act, Command
from sidecar.engine.play.fields import Field
from sidecar.engine.play.play import Run
from sidecar.engine.play.question import Ask


def _stance(play: Run, request: TokenAct) -> None:
    creature, stance, waiting = (
        play.creature(request["token"]),
        play.fight.catalog.stances[request["action"]],
        play.asking,
    )
    if not request.get("on", True):
        reason = why(None, "stance.ends", who=creature.id, stances=[stance.name])
        play.switch("stances", creature.id, stance.name, False, reason)
        return
    is_new = creature not in stance
    play.take_stance(creature, stance)
    if is_new and isinstance(waiting, Ask) and creature in (waiting.creature, waiting.details.get("target")):
        play.note(why(None, "stance.late", who=creature.id, asked=waiting.creature.id, question=waiting.question.kind))
    if is_new:
        play.announce("stance", creature, stance)


def _react(play: Run, request: TokenAct) -> None:
    creature = play.creature(request["token"])
    if play.fight.reactions_spent(creature):
        raise not_allowed(why(None, "refused.reaction_spent", who=creature.id))
    if not creature.can_fight:
        raise not_allowed(why(None, "refused.cannot_fight", who=creature.id))
    if bar := play.fight.reaction_bar(creature):
        raise not_allowed(bar)
    play.spend_reaction(creature, why(None, "reaction.on_other", who=creature.id))


def _orders(play: Run, request: TokenAct) -> None:
    id = play.creature(request["token"]).id
    orders = changed_orders(play.fight.get("orders", id), request["orders"])
    play.record("orders", id, orders, why(None, "orders.token", who=id, orders=orders or {}))


STANCE = Command(_stance)
ACTS = {
    "react": Act(
        "react",
        "Spend reaction",
        "Spends its reaction on something that these rules do not cover",
        Command(_react),
        when=lambda fight, creature: fight.can_react(creature),
    ),
    "orders": Act(
        "orders",
        "Standing orders",
        "Answers its questions from now on",
        Command(_orders),
        {"orders": Field("The standing orders to set. Null removes one", ORDER_CHANGES)},
        when=lambda fight, creature: False,
    ),
}
