"""The acts that belong to no one pack."""

from sidecar.board.creature import Creature
from sidecar.engine.facts import Json, Why, not_allowed, why
from sidecar.engine.pack import Command
from sidecar.engine.play import Play

EXITS = ("withdraw", "retreat")
STANCES = ("dodge", "steady", "disengage", *EXITS)


def take_stance(play: Play, creature: Creature, stance: str, reason: Why) -> None:
    held = set(play.fight.get("stances", creature.id, ()))
    if stance in EXITS:
        held.difference_update(EXITS)
    play.set("stances", creature.id, sorted({*held, stance}), reason)


def changed_orders(orders: Json | None, changes: Json) -> Json | None:
    return {question: order for question, order in ((orders or {}) | changes).items() if order} or None


def _stance(play: Play, request: Json) -> None:
    creature, stance = play.creature(request["token"]), request["action"]
    take_stance(play, creature, stance, why(None, "stance.taken", who=creature.id, stance=stance))
    for pack in play.fight.packs:
        pack.stance_declared(play, creature)


def _provoke(play: Play, request: Json) -> None:
    creature = play.creature(request["token"])
    play.note(why(None, "act.provokes", who=creature.id))
    for pack in play.fight.packs:
        pack.guard_dropped(play, creature)


def _react(play: Play, request: Json) -> None:
    creature = play.creature(request["token"])
    if creature.id in play.fight.slots["spent"]:
        raise not_allowed(why(None, "refused.reaction_spent", who=creature.id))
    if not creature.can_fight:
        raise not_allowed(why(None, "refused.cannot_fight", who=creature.id))
    play.spend_reaction(creature, why(None, "reaction.on_other", who=creature.id))


def _orders(play: Play, request: Json) -> None:
    id = play.creature(request["token"]).id
    orders = changed_orders(play.fight.get("orders", id), request["orders"])
    play.set("orders", id, orders, why(None, "orders.token", who=id, orders=orders or {}))


ACTS = {stance: Command(_stance) for stance in STANCES} | {
    "provoke": Command(_provoke, moves_on=True),
    "react": Command(_react, closes_amending=False),
    "orders": Command(_orders, closes_amending=False),
}
