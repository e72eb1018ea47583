"""The GM's overrides that stay until they end: whose each is, its words, and its end."""

from typing import Any

from sidecar.board.creature import Creature
from sidecar.engine.history.facts import Why, why
from sidecar.engine.history.ledger import Ledger
from sidecar.engine.history.shapes import StandingOverride
from sidecar.engine.history.timeline import Timeline


def holder(override: StandingOverride) -> str:
    """Whose it is. A modifier on every attack against a creature has no `token`, and is that creature's."""
    return str(override.get("token") or override["target"])


def describe(override: StandingOverride) -> Why:
    who = holder(override)
    if override["op"] == "exempt":
        return why("gm", "exempt", who=who, rule=override["rule"])
    if override["op"] == "pin":
        return why("gm", "override.pin", who=who, fields=override["set"])
    if override["op"] == "feature":
        return why("gm", "override.gives" if override["on"] else "override.takes", who=who, feature=override["feature"])
    aimed = "override.modifier_against" if "token" in override else "override.modifier_on"
    return why(
        "gm",
        aimed if override.get("target") else "override.modifier",
        who=who,
        bonus=int(override.get("bonus", 0)),
        roll=override.get("roll", "normal"),
        **{field: override.get(field) for field in ("label", "until", "target")},
    )


def modifiers_on(fight: Ledger, attacker: Creature, target: Creature) -> list[tuple[Creature, StandingOverride]]:
    """The GM's modifiers on such an attack, each with its holder."""
    if not fight.slots["overrides"]:
        return []
    own = [one for one in fight.overrides(attacker.id, "modifier") if "token" in one]
    aimed = [(attacker, one) for one in own if one.get("target") in (None, target.id)]
    return aimed + [(target, one) for one in fight.overrides(target.id, "modifier") if "token" not in one]


def spend_modifiers(timeline: Timeline[Any], attacker: Creature, target: Creature) -> None:
    for _, override in modifiers_on(timeline.fight, attacker, target):
        if override["until"] == "attack":
            end_override(timeline, override)


def end_modifiers(timeline: Timeline[Any], id: str, until: str) -> None:
    for override in timeline.fight.overrides(id, "modifier"):
        if override["until"] == until:
            end_override(timeline, override)


def end_override(timeline: Timeline[Any], override: StandingOverride) -> None:
    id = holder(override)
    rest = [other for other in timeline.fight.get("overrides", id) if other["id"] != override["id"]]
    timeline.record("overrides", id, rest or None, why("gm", "override.ends", what=list(describe(override))))
