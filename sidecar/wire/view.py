"""A result, as one viewer may see it."""

from collections.abc import Iterable
from typing import NamedTuple

from sidecar.engine.encounter import Encounter
from sidecar.engine.facts import Fact, Json
from sidecar.wire.viewer import Viewer
from sidecar.wire.words import say, say_or_omit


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
        "warnings": [],
    }


def view(encounter: Encounter, viewer: Viewer, news: News, seconds_left: int | None) -> Json:
    opened = encounter.fight.get("open")
    is_attack = opened is not None and opened["kind"] == "attack"
    is_asked = opened is not None and not is_attack and viewer.owns(opened["token"])
    return {
        "encounter": encounter.id,
        "revision": encounter.revision,
        "effects": [shown for effect in news.effects if (shown := _effect(effect, viewer))],
        "attack": attack(opened, viewer, seconds_left) if is_attack else None,
        "prompts": [_prompt(opened, viewer, seconds_left)] if is_asked else [],
        "waiting": opened and waiting(opened["token"], opened["kind"], viewer),
        "warnings": warnings(news.warnings, viewer),
    }


def waiting(token: str, kind: str, viewer: Viewer) -> Json:
    return {"token": token, "kind": kind} if viewer.knows(token) else {"token": None, "kind": None}


def warnings(facts: Iterable[Fact], viewer: Viewer) -> list[Json]:
    return [
        {"code": fact.value, "message": message, "token": fact.key}
        for fact in facts
        if fact.why and viewer.owns(fact.key) and (message := say_or_omit(fact.why, viewer))
    ]


def may_see_attack(attacker: str, target: str, viewer: Viewer) -> bool:
    return viewer.owns(attacker) or (viewer.knows(attacker) and viewer.knows(target))


def attack(shown: Json, viewer: Viewer, seconds_left: int | None = None) -> Json | None:
    about = shown["attack"]
    if not may_see_attack(about["attacker"], about["target"], viewer):
        return None
    modifiers = [
        {"rule": reason[0], "bonus": bonus, "roll": roll, "ignore_shield": ignores, "reason": say(reason, viewer)}
        for reason, bonus, roll, ignores in shown["modifiers"]
    ]
    rolls = {modifier["roll"] for modifier in modifiers} - {"normal"}
    return {
        **about,
        "id": shown["id"],
        "target": viewer.known(about["target"]),
        "protectors": [id for id in about["protectors"] if viewer.knows(id)],
        "bonus": sum(modifier["bonus"] for modifier in modifiers),
        "roll": rolls.pop() if len(rolls) == 1 else "normal",
        "ignore_shield": any(modifier["ignore_shield"] for modifier in modifiers),
        "modifiers": modifiers,
        "seconds_left": seconds_left,
    }


def _prompt(opened: Json, viewer: Viewer, seconds_left: int | None) -> Json:
    prompt = {field: opened[field] for field in ("id", "kind", "token", "default", "suggested", "automatic")}
    prompt |= opened["details"]
    prompt["options"] = [{"id": id, **option} for id, option in opened["options"].items()]
    prompt |= {"rule": opened["why"][0], "reason": say(opened["why"], viewer), "seconds_left": seconds_left}
    for party in ("attacker", "target"):
        if party in prompt and not viewer.knows(prompt[party]):
            prompt[party] = None
            for option in prompt["options"]:
                if f"{party}_to" in option:
                    option[f"{party}_to"] = None
    if "risk" in prompt:
        prompt["risk"] = [id for id in prompt["risk"] if viewer.knows(id)]
    return prompt


def _effect(effect: Json, viewer: Viewer) -> Json | None:
    reason = effect["reason"]
    if effect["kind"] == "notice":
        message = say_or_omit(reason, viewer)
        return {"kind": "notice", "message": message, "rule": reason.rule, "reason": message} if message else None
    if not viewer.knows(effect["token"]):
        return None
    shown = effect | {"rule": reason.rule, "reason": say(reason, viewer)}
    if "target" in shown:
        shown["target"] = viewer.known(shown["target"])
    return shown
