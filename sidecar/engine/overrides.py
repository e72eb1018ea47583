"""The GM's overrides that belong to no one pack."""

from sidecar.engine.acts import changed_orders
from sidecar.engine.facts import Json, Why, not_allowed, why
from sidecar.engine.pack import Command
from sidecar.engine.play import Play
from sidecar.engine.scene import change_rules, drop_state
from sidecar.engine.scene_checks import check_mounts, check_players, check_positions

MOST_OVERRIDES = 100
FIELDS = ("op", "token", "target", "bonus", "roll", "label", "until", "rule", "set")


def override_id(revision: int) -> str:
    return f"override-{revision}"


def describe(override: Json) -> Why:
    who = override["token"]
    if override["op"] == "exempt":
        return why("gm", "exempt", who=who, rule=override["rule"])
    if override["op"] == "pin":
        return why("gm", "override.pin", who=who, fields=override["set"])
    return why(
        "gm",
        "override.modifier_against" if override.get("target") else "override.modifier",
        who=who,
        bonus=int(override.get("bonus", 0)),
        roll=override.get("roll", "normal"),
        **{field: override.get(field) for field in ("label", "until", "target")},
    )


def end_modifiers(play: Play, id: str, until: str, target: str | None = None) -> None:
    for override in play.fight.overrides(id, "modifier"):
        if override["until"] == until and (target is None or override.get("target") in (None, target)):
            _end(play, override)


def _end(play: Play, override: Json) -> None:
    id = override["token"]
    rest = [other for other in play.fight.get("overrides", id) if other["id"] != override["id"]]
    play.set("overrides", id, rest or None, why("gm", "override.ends", what=list(describe(override))))


def _add(play: Play, request: Json) -> None:
    creature = play.creature(request["token"])
    if request.get("target") is not None:
        play.creature(request["target"])
    override = {"id": override_id(request["revision"])} | {key: request[key] for key in FIELDS if key in request}
    if override["op"] == "modifier":
        override.setdefault("until", "attack")
    standing = play.fight.get("overrides", creature.id, [])
    if len(standing) >= MOST_OVERRIDES:
        raise not_allowed(why(None, "refused.many_overrides", who=creature.id, most=MOST_OVERRIDES))
    play.set("overrides", creature.id, [*standing, override], describe(override))
    if "mount" in override.get("set", ()):
        check_mounts(play.fight, [creature.id], lambda id: "/set/mount")
    if "owners" in override.get("set", ()):
        check_players(play.fight, "/set/owners")
    play.board_changed(creature)


def _remove(play: Play, request: Json) -> None:
    for overrides in play.fight.slots["overrides"].values():
        for override in overrides:
            if override["id"] == request["override"]:
                _end(play, override)
                play.tokens_changed(None)
                return
    raise not_allowed(why(None, "refused.unknown_override", id=request["override"]))


def _reaction(play: Play, request: Json) -> None:
    id = play.creature(request["token"]).id
    if request["available"]:
        play.set("spent", id, None, why("gm", "override.refunds", who=id))
    elif id not in play.fight.slots["spent"]:
        play.set("spent", id, 1, why("gm", "override.spends", who=id))


def _side_orders(play: Play, request: Json) -> None:
    side = request["side"]
    orders = changed_orders(play.fight.get("side_orders", side), request["orders"])
    play.set("side_orders", side, orders, why("gm", "orders.side", side=side, orders=orders or {}))


def _rules(play: Play, request: Json) -> None:
    change_rules(play, request["rules"])
    check_positions(play.fight, sorted(play.board.creatures), lambda id: "/rules")
    play.tokens_changed(None)


def _pause(play: Play, request: Json) -> None:
    if play.fight.status == "paused":
        raise not_allowed(why(None, "refused.status", status="paused"))
    play.set("setting", "status", "paused", why("gm", "override.pauses"))


def _resume(play: Play, request: Json) -> None:
    if play.fight.status == "running":
        raise not_allowed(why(None, "refused.status", status="running"))
    play.set("setting", "status", None, why("gm", "override.resumes"))
    play.tokens_changed(None)


def _finish(play: Play, request: Json) -> None:
    play.set("setting", "status", "ended", why("gm", "override.finishes"))
    for pack in play.fight.rules.packs:
        drop_state(play, pack)
    play.clear("stances", lambda id: why("gm", "dropped", who=id))


def _cancel(play: Play, request: Json) -> None:
    """The referee has dropped the open action by now; this only says so."""
    play.note(why("gm", "override.cancels"))


OVERRIDES = {
    "modifier": Command(_add),
    "exempt": Command(_add),
    "pin": Command(_add),
    "remove": Command(_remove),
    "reaction": Command(_reaction),
    "orders": Command(_side_orders),
    "rules": Command(_rules),
    "pause": Command(_pause),
    "resume": Command(_resume),
    "end": Command(_finish),
    "cancel": Command(_cancel),
}
