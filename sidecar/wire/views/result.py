"""A result, as one viewer may see it."""

from collections.abc import Iterable, Set
from typing import Any, NamedTuple

from sidecar.board.creature import Creature
from sidecar.engine.actions.encounter import Encounter
from sidecar.engine.history.facts import Fact, Json, why
from sidecar.wire.views.english.terms import WITHHELD
from sidecar.wire.views.prompts import add_changes, prompt, unasked_roll
from sidecar.wire.views.viewer import Viewer
from sidecar.wire.views.words import say, say_as_felt, say_or_omit


class News(NamedTuple):
    """What a request brought about, before it is put into anybody's words."""

    effects: list[Json]
    warnings: list[Fact]


NO_NEWS = News([], [])


def empty_result(encounter: str | None = None) -> Json:
    return {
        "encounter": encounter,
        "revision": 0,
        "effects": [],
        "attack": None,
        "prompts": [],
        "waiting": None,
        "blocking": False,
        "held": None,
        "reopen": None,
        "warnings": [],
    }


def view(
    encounter: Encounter, viewer: Viewer, news: News, seconds_left: int | None, in_full: bool, present: Set[str] | None
) -> Json:
    shown = empty_result(encounter.id)
    shown["revision"] = encounter.revision
    if news.effects:
        shown["effects"] = [effect for one in news.effects if (effect := _effect(one, viewer))]
    if news.warnings:
        shown["warnings"] = warnings(news.warnings, viewer)
    if (opened := encounter.fight.get("open")) is not None:
        shown["waiting"] = waiting(opened["token"], opened["kind"], viewer)
        shown["blocking"] = opened.get("blocking", opened["lapses"] != "for anyone")
        if opened["kind"] == "attack":
            shown["attack"] = attack(opened, viewer, seconds_left)
        elif viewer.owns(opened["token"]):
            shown["prompts"] = [asked] = [prompt(opened, viewer, seconds_left)]
            if asked["form"] == "roll":
                asked |= unasked_roll(asked, encounter.fight, present)
            if asked["form"] == "squares" and (in_full or opened.get("weighed")):
                add_changes(asked, encounter, viewer)
        if (held := opened.get("held")) and viewer.knows(opened["token"]):
            shown["held"] = held if viewer.knows(held["attacker"]) else {"attack": None, "attacker": None}
    if (
        (declined := encounter.fight.get("declined"))
        and viewer.owns(declined["token"])
        and _stands(declined, encounter)
    ):
        label = say(why(None, "reopen", who=declined["token"], question=declined["kind"]), viewer)
        shown["reopen"] = {"token": declined["token"], "kind": declined["kind"], "label": label}
    return shown


def _stands(declined: Json, encounter: Encounter) -> bool:
    """Not once one of its parties has been removed. Its key ends with the attack or creature that it was about."""
    fight, about = encounter.fight, declined["key"].removeprefix(f"{declined['kind']}\n{declined['token']}\n")
    attack = fight.get("amendable", about, {})
    parties = filter(encounter.chronicle.face, (declined["token"], about, attack.get("attacker"), attack.get("target")))
    return all(id in fight.board.creatures for id in parties)


def waiting(token: str, kind: str, viewer: Viewer) -> Json:
    return {"token": token, "kind": kind} if viewer.knows(token) else {"token": None, "kind": None}


def warnings(facts: Iterable[Fact], viewer: Viewer) -> list[Json]:
    return [
        {"code": fact.value, "message": message, "token": fact.key}
        for fact in facts
        if fact.slot == "warning" and fact.why and viewer.owns(fact.key) and (message := say_or_omit(fact.why, viewer))
    ]


def may_see_attack(attacker: str, target: str, viewer: Viewer) -> bool:
    return viewer.owns(attacker) or (viewer.knows(attacker) and viewer.knows(target))


def attack(opened: Json, viewer: Viewer, seconds_left: int | None = None) -> Json | None:
    about = opened["attack"]
    attacker, target = about["attacker"], about["target"]
    if not may_see_attack(attacker, target, viewer):
        return None
    modifiers = [_modifier(one, attacker, target, viewer) for one in _as_known(opened, viewer)]
    rolls = {modifier["roll"] for modifier in modifiers} - {"normal"}
    shown = {
        "id": opened["id"],
        "attacker": attacker,
        "target": viewer.known(target),
        "kind": about["kind"],
        "cause": about["cause"],
        "bonus": sum([modifier["bonus"] for modifier in modifiers]),
        "roll": rolls.pop() if len(rolls) == 1 else "normal",
        "ignore_shield": any([modifier["ignore_shield"] for modifier in modifiers]),  # noqa: C419
        "modifiers": modifiers,
        "seconds_left": seconds_left,
    }
    if "critical_on_hit" in about:
        shown["critical_on_hit"] = True
    for name, one in viewer.catalog.shown_on["attack"].items():
        if name in about and (not one.private or viewer.has_figures(target)):
            value = about[name]
            if one.field.kind is Creature:
                value = [id for id in value if viewer.knows(id)] if one.field.many else viewer.known(value)
            shown[name] = value
        elif one.blank is not ...:
            shown[name] = one.blank
    return shown


def _as_known(opened: Json, viewer: Viewer) -> Any:
    if (versions := opened.get("as_known")) is None:
        return opened["modifiers"]
    everyone = [player for players, _ in versions for player in players]
    for players, modifiers in versions:
        if modifiers is not None and viewer.is_among(players, everyone):
            return modifiers
    return opened["modifiers"]


def _modifier(modifier: list[Any], attacker: str, target: str, viewer: Viewer) -> Json:
    reason, bonus, roll, ignores = modifier
    if (text := say_or_omit(reason, viewer, [target], subject=attacker)) is None:
        reason = ["gm", "withheld", {"bonus": bonus, "roll": roll}]
        text = say(reason, viewer)
    return {
        "rule": reason[0],
        "code": reason[1],
        "bonus": bonus,
        "roll": roll,
        "ignore_shield": ignores,
        "reason": text,
    }


def _effect(effect: Json, viewer: Viewer) -> Json | None:
    reason = effect["reason"]
    if effect["kind"] == "notice":
        message = say_or_omit(reason, viewer)
        return {"kind": "notice", "message": message, "rule": reason.rule, "reason": message} if message else None
    if not viewer.knows(effect["token"]):
        return None
    shown: Json = effect | {
        "rule": reason.rule,
        "reason": say_or_omit(reason, viewer) or say_as_felt(reason, viewer) or WITHHELD,
    }
    if shown.get("mount") and not viewer.knows(shown["mount"]):
        return None
    if "sources" in shown:
        shown["sources"] = [id for id in shown["sources"] if viewer.knows(id)]
        # "again" holds the sources before. A change among the unknown alone is no news.
        if "again" in shown and not viewer.is_gm and set(filter(viewer.knows, shown["again"])) == set(shown["sources"]):
            return None
        shown.pop("again", None)
    if "link" in shown:
        field, before = shown.pop("link")
        shown[field] = viewer.known(shown[field])
        if shown[field] == viewer.known(before):
            return None
    return shown
