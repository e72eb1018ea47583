"""What the tabletop must do to follow a change. Each effect's `reason` is still a code."""

from collections.abc import Iterator, Mapping
from typing import Any

from sidecar.board.creature import Creature
from sidecar.engine.history.chronicle import not_told_before
from sidecar.engine.history.facts import Fact, Json, Why, why
from sidecar.engine.history.timeline import Change
from sidecar.engine.play.fight import FightState
from sidecar.engine.play.state import Link, State

SHOWN = frozenset({"at", "conditions", "stances", "sources", "thrown"})
TAKEN_BACK = why(None, "taken_back")


def effects_of(change: Change, fight: FightState) -> list[Json]:
    # Where facts were rewound, the tabletop needs only the difference, not the same moves played again.
    states = fight.catalog.effects
    slots = {fact[0] for fact in change.gone + change.fresh}
    if "notice" not in slots and slots.isdisjoint(SHOWN) and slots.isdisjoint(states):
        return []
    shown = {fact[:2]: fact.value for fact in change.gone if fact.slot in SHOWN or fact.slot in states}
    last = {fact[:2]: fact for fact in change.fresh} if shown else {}
    effects: list[Json] = []
    for (slot, id), before in shown.items():
        if (slot, id) not in last or last[slot, id].why is None:
            effects.extend(_effects(Fact(slot, id, fight.get(slot, id), TAKEN_BACK), before, states, forced=True))
    notices: list[Fact] | None = None
    walks: dict[str, Json] = {}
    for fact, replaced in zip(change.fresh, change.replaced, strict=True):
        if fact.why is None:
            continue
        if fact.slot == "notice":
            notices = told(change, "notice") if notices is None else notices
            if fact in notices:
                effects.append({"kind": "notice", "reason": fact.why})
        elif shown and fact[:2] in shown:
            if last[fact[:2]] is fact:
                effects.extend(_effects(fact, shown[fact[:2]], states, forced=True))
        elif fact.slot in SHOWN or fact.slot in states:
            for effect in _effects(fact, replaced, states, forced=fact.why.code != "moves"):
                _append(effects, effect, walks)
    creatures = fight.board.creatures
    effects = [effect for effect in effects if "token" not in effect or effect["token"] in creatures]
    return _with_sources(effects, creatures) if any(one["kind"] == "condition" for one in effects) else effects


def _with_sources(effects: list[Json], creatures: Mapping[str, Creature]) -> list[Json]:
    """A condition whose sources alone have changed is given again, unless an effect tells of it anyway."""
    told = {(one["token"], one["condition"]) for one in effects if one["kind"] == "condition" and "again" not in one}
    kept = []
    for effect in effects:
        if effect["kind"] == "condition" and effect["on"]:
            creature, condition = creatures[effect["token"]], effect["condition"]
            if "again" in effect and ((creature.id, condition) in told or condition not in creature.conditions):
                continue
            effect["sources"] = [source.id for source in creature.sources(condition)]
        kept.append(effect)
    return kept


def told(change: Change, slot: str) -> list[Fact]:
    """The notices or warnings that this change is the first to give."""
    fresh = [fact for fact in change.fresh if fact.slot == slot]
    if not fresh:
        return fresh
    new = not_told_before(_reasons(fresh, slot), _reasons(change.gone, slot))
    return [fact for fact in fresh if any(fact.why is reason for reason in new)]


def _reasons(facts: list[Fact], slot: str) -> list[Why]:
    return [fact.why for fact in facts if fact.slot == slot and fact.why]


def _append(effects: list[Json], effect: Json, walks: dict[str, Json]) -> None:
    """A walk's steps are one effect, and so are those of one who is dragged along."""
    last = walks.get(effect["token"]) if effect["kind"] == "move" else None
    if last and (last["reason"] == effect["reason"] or not (last["forced"] or effect["forced"])):
        last.update(effect, path=last["path"] + effect["path"])
        return
    effects.append(effect)
    if effect["kind"] == "move":
        walks[effect["token"]] = effect


def _effects(fact: Fact, before: Any, states: Mapping[str, State[Any]], forced: bool) -> Iterator[Json]:
    slot, id, value, reason = fact
    if value == before:
        return
    about = {"token": id, "reason": reason}
    if slot == "at":
        if value and len(value) == 3:
            to = value[:2]
            yield {"kind": "move", **about, "to": to, "elevation": value[2], "path": [to], "forced": forced}
    elif slot == "thrown":
        yield {"kind": "mount", **about, "mount": None if value else before}
    elif slot == "sources":
        for name in sorted((value or {}) | (before or {})):
            if (value or {}).get(name) != (before or {}).get(name):
                yield {
                    "kind": "condition",
                    **about,
                    "condition": name,
                    "on": True,
                    "again": (before or {}).get(name, []),
                }
    elif (state := states.get(slot)) is not None and state.effect:
        effect = {"kind": slot, **about, state.effect: state.default if value is None else value}
        # Whom a link names is for the viewer to filter.
        yield effect | {"link": (state.effect, before)} if isinstance(state, Link) else effect
    else:
        kind, now = slot.removesuffix("s"), value or ()
        for member in sorted(set(now).symmetric_difference(before or ()), key=lambda name: (name in now, name)):
            yield {"kind": kind, **about, kind: member, "on": member in now}
