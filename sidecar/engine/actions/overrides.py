"""The GM's overrides that belong to no one pack."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, cast

from sidecar.board.creature import Creature
from sidecar.engine.history.facts import Json, RefusalError, not_allowed, why
from sidecar.engine.history.shapes import StandingOverride
from sidecar.engine.history.standing_overrides import describe, end_override, holder
from sidecar.engine.play.contents import Act, Command
from sidecar.engine.play.fields import Field
from sidecar.engine.scene.apply import change_rules, drop_state
from sidecar.engine.scene.checks import check_mounts, check_players, check_positions

if TYPE_CHECKING:
    from sidecar.engine.play.play import Run

MOST_OVERRIDES = 100
STANDING = ("modifier", "exempt", "pin", "feature")
"""The overrides that stay until they end or are removed."""
FIELDS = ("op", "token", "target", "bonus", "roll", "label", "until", "shown", "rule", "set", "feature", "on")
ORDER_CHANGES = {"$ref": "../definitions.json#/$defs/orderChanges"}


def changed_orders(orders: Json | None, changes: Json) -> Json | None:
    return {question: order for question, order in ((orders or {}) | changes).items() if order} or None


def override_id(revision: int) -> str:
    return f"override-{revision}"


def _add(play: Run, request: Json) -> None:
    given = {key: request[key] for key in FIELDS if key in request}
    override = cast(StandingOverride, {"id": override_id(request["revision"])} | given)
    if (target := override.get("target")) is None and "token" not in override:
        raise RefusalError("invalid", why(None, "modifier.on_nobody"), "/token")
    creature = play.creature(holder(override))
    if target is not None:
        play.creature(target)
    if override["op"] == "modifier":
        override.setdefault("until", "attack")
    standing = play.fight.get("overrides", creature.id, [])
    if subject := {"feature": "feature", "exempt": "rule"}.get(override["op"]):
        standing = [other for other in standing if other.get(subject) != given[subject]]
    if len(standing) >= MOST_OVERRIDES:
        raise not_allowed(why(None, "refused.many_overrides", who=creature.id, most=MOST_OVERRIDES))
    play.record("overrides", creature.id, [*standing, override], describe(override))
    if "mount" in override.get("set", ()):
        play.record("thrown", creature.id, None)
        check_mounts(play.fight, [creature.id], lambda id: "/set/mount")
    if "owners" in override.get("set", ()):
        check_players(play.fight, "/set/owners")
    play.board_changed(creature)


def _remove(play: Run, request: Json) -> None:
    for overrides in play.fight.slots["overrides"].values():
        for override in overrides:
            if override["id"] == request["override"]:
                end_override(play.timeline, override)
                play.anything_changed()
                return
    raise not_allowed(why(None, "refused.unknown_override", id=request["override"]))


def _reaction(play: Run, request: Json) -> None:
    id = play.creature(request["token"]).id
    if request["available"]:
        play.record("spent", id, None, why("gm", "override.refunds", who=id))
    elif id not in play.fight.slots["spent"]:
        play.record("spent", id, 1, why("gm", "override.spends", who=id))


def _roll(play: Run, request: Json) -> None:
    field = "dc" if "dc" in request else "result"
    if (creature := play.overrule(None, **{field: request[field]})) is None:
        raise not_allowed(why(None, "refused.no_roll"))
    play.note(why("gm", f"override.roll_{field}", who=creature.id, **{field: request[field]}))


def _side_orders(play: Run, request: Json) -> None:
    side = request["side"]
    orders = changed_orders(play.fight.get("side_orders", side), request["orders"])
    play.record("side_orders", side, orders, why("gm", "orders.side", side=side, orders=orders or {}))


def _rules(play: Run, request: Json) -> None:
    change_rules(play, request["rules"])
    check_positions(play.fight, sorted(play.board.creatures), lambda id: "/rules")
    play.anything_changed()


def _pause(play: Run, request: Json) -> None:
    if play.fight.status == "paused":
        raise not_allowed(why(None, "refused.status", status="paused"))
    play.record("setting", "status", "paused", why("gm", "override.pauses"))


def _resume(play: Run, request: Json) -> None:
    if play.fight.status == "running":
        raise not_allowed(why(None, "refused.status", status="running"))
    play.record("setting", "status", None, why("gm", "override.resumes"))
    play.anything_changed()


def _finish(play: Run, request: Json) -> None:
    play.record("setting", "status", "ended", why("gm", "override.finishes"))
    for pack in play.fight.rules.packs:
        drop_state(play, pack)
    play.clear("stances", lambda id: why("gm", "dropped", who=id))


def _cancel(play: Run, request: Json) -> None:
    """The referee has dropped the open action by now; this only says so."""
    play.note(why("gm", "override.cancels"))


def _op(name: str, label: str, hint: str, run: Callable[[Run, Json], None], /, **fields: Field) -> tuple[str, Act]:
    return name, Act(name, label, hint, Command(run), fields, either=fields == RULING, for_roll=fields == RULING)


TOKEN = Field("The token's id", Creature)
RULING = {
    "dc": Field("The open roll's DC", int, label="DC", optional=True, least=0, most=100),
    "result": Field("Decides the open roll", ("success", "failure"), optional=True),
}
OVERRIDES = dict(
    [
        _op(
            "modifier",
            "Add a modifier",
            "A bonus, advantage or disadvantage on its attacks, or on those against it",
            _add,
            token=Field(
                "The attacker's id. With none, it is on every attack against the target", Creature, optional=True
            ),
            label=Field("The reason", str),
            target=Field("The other token's id", Creature, null=True, optional=True),
            bonus=Field("Added to the roll", int, optional=True, least=-100, most=100),
            roll=Field("Advantage or disadvantage", ("normal", "advantage", "disadvantage"), optional=True),
            until=Field(
                "For the next attack (the default), this turn, until its next turn starts, or until removed",
                ("attack", "turn", "next_turn", "removed"),
                optional=True,
            ),
            shown=Field(
                "Whether every player may read the label. By default, only on a player's token", bool, optional=True
            ),
        ),
        _op(
            "exempt",
            "Exempt it",
            "That rule gives it no modifier, asks it nothing and does not move it",
            _add,
            token=TOKEN,
            rule=Field("The house rule", str),
        ),
        _op(
            "pin",
            "Correct a figure",
            "Outlasts whatever the tabletop reports",
            _add,
            token=TOKEN,
            set=Field("The figures", {"$ref": "../definitions.json#/$defs/figures"}),
        ),
        _op(
            "feature",
            "Give or take a feature",
            "Outlasts whatever the tabletop reports",
            _add,
            token=TOKEN,
            feature=Field("The feature or trait", str),
            on=Field("True gives it, and false takes it", bool),
        ),
        _op(
            "remove",
            "Remove an override",
            "Ends a modifier, exemption, correction or feature",
            _remove,
            override=Field("The override's id", str),
        ),
        _op(
            "reaction",
            "Set its reaction",
            "Spends or refunds it",
            _reaction,
            token=TOKEN,
            available=Field("True refunds the reaction, and false spends it", bool),
        ),
        _op("roll", "Rule on the roll", "Sets the open roll's DC, or decides it", _roll, **RULING),
        _op(
            "orders",
            "Orders for a side",
            "Answers its questions from now on",
            _side_orders,
            side=Field("The side whose defaults these are", str),
            orders=Field("The standing orders to set. Null removes one", ORDER_CHANGES),
        ),
        _op(
            "rules",
            "Change the rules",
            "You are told what is dropped",
            _rules,
            rules=Field("The rules", {"$ref": "../definitions.json#/$defs/rules"}),
        ),
        _op("cancel", "Cancel", "Drops what is open; nothing more of it happens", _cancel),
        _op("pause", "Pause", "Clocks stop, and moves and attacks pass untouched", _pause),
        _op("resume", "Play on", "After a pause or the end", _resume),
        _op("end", "End the fight", "Drops what is open, and all that the rules remember", _finish),
    ]
)
