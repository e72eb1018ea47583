"""Conditions, with who caused each and when it ends by itself (C16)."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from typing import TYPE_CHECKING

from sidecar.board.creature import Creature
from sidecar.engine.history.facts import Json, Why, why
from sidecar.engine.play.contents import Ends

if TYPE_CHECKING:
    from sidecar.engine.play.fight import FightState
    from sidecar.engine.play.play import Run
    from sidecar.engine.play.recorder import Recorder

MOST_SOURCES = 20


def set_conditions(play: Recorder, creature: Creature, conditions: Collection[str], reason: Why | None = None) -> None:
    """What was kept about a condition goes with it."""
    id, hides_anew = creature.id, "hiding" in conditions and "hiding" not in creature.conditions
    play.record("conditions", id, sorted(conditions) or None, reason)
    for slot in ("sources", "ends"):
        if kept := play.fight.get(slot, id):
            play.record(slot, id, {key: kept[key] for key in kept if key.partition("\n")[0] in conditions} or None)
    if hides_anew or not creature.is_concealed:
        play.record("revealed", id, None)


def _keep(play: Recorder, slot: str, creature: Creature, condition: str, value: object, reason: Why | None) -> None:
    kept: Json = play.fight.get(slot, creature.id, {}) | {condition: value}
    play.record(slot, creature.id, {name: kept[name] for name in kept if kept[name]} or None, reason)


def _part(condition: str, source: Creature | None) -> str:
    """Each source's part in a condition has its own end."""
    return condition if source is None else f"{condition}\n{source.id}"


def give(
    play: Recorder, creature: Creature, condition: str, reason: Why, source: Creature | None, until: Ends | None
) -> None:
    source, sources = None if source is creature else source, creature.sources(condition)
    is_new = condition not in creature.conditions
    is_for_good = not is_new and not sources and condition not in play.fight.get("ends", creature.id, ())
    # What it already has for longer is not cut short.
    if until is None or is_new or not (is_for_good or source in sources or source is None):
        _keep(play, "ends", creature, _part(condition, source), until, None)
    if source is not None:
        ids = [one.id for one in sources if one is not source][: MOST_SOURCES - 1]
        _keep(play, "sources", creature, condition, sorted([*ids, source.id]), None if is_new else reason)
    set_conditions(play, creature, creature.conditions | {condition}, reason)


def end(play: Recorder, creature: Creature, condition: str, reason: Why, source: Creature | None) -> None:
    """With a `source`, only that one's part in it, so the condition stays while it has another."""
    others = [one.id for one in creature.sources(condition) if one is not source]
    if source is not None and (others or condition in play.fight.get("ends", creature.id, ())):
        _keep(play, "ends", creature, _part(condition, source), None, None)
        _keep(play, "sources", creature, condition, others, reason)
    else:
        set_conditions(play, creature, creature.conditions - {condition}, reason)


def _until(fight: FightState, creature: Creature, condition: str, source: Creature | None) -> Ends | None:
    declared = fight.rules.conditions.get(condition)
    until: Ends | None = fight.get("ends", creature.id, {}).get(_part(condition, source))
    return until or (declared.until if declared else None)


def _ended(creature: Creature, condition: str, until: Ends) -> Why:
    return why(None, "condition.ends", who=creature.id, condition=condition, ending=until)


def expire(play: Run, creatures: Iterable[Creature], until: Ends) -> None:
    for creature in creatures:
        for condition in sorted(creature.conditions):
            sources = creature.sources(condition)
            if sources and play.fight.get("ends", creature.id, {}).get(condition) == until:
                _keep(play, "ends", creature, condition, None, None)
            for source in (*sources,) or (None,):
                if _until(play.fight, creature, condition, source) == until:
                    play.end_condition(creature, condition, _ended(creature, condition, until), source)


def expire_for_victims(play: Run, sources: Iterable[Creature], until: Ends) -> None:
    for source in sources:
        for id in sorted(play.fight.pointers("sources", source.id)):
            victim = play.board.creatures[id]
            for condition, ids in play.fight.get("sources", id, {}).items():
                if source.id in ids and _until(play.fight, victim, condition, source) == until:
                    play.end_condition(victim, condition, _ended(victim, condition, until), source=source)


def forget_sources(play: Run, gone: Collection[Creature]) -> None:
    """Those who have left the board are no source, not even for a newcomer with the same id."""
    expire_for_victims(play, gone, "its source goes")
    for id in sorted({id for source in gone for id in play.fight.pointers("sources", source.id)}):
        victim = play.board.creatures[id]
        for condition in play.fight.get("sources", id):
            _keep(play, "sources", victim, condition, [one.id for one in victim.sources(condition)], None)


def doubts(fight: FightState, creatures: Iterable[Creature]) -> list[Json]:
    """C17: each condition that no rule here plays or knows to be harmless, or that lacks the source which it needs."""
    known = fight.rules.conditions
    return [
        {"token": creature.id, "condition": name}
        for creature in creatures
        for name in sorted(creature.conditions)
        if name not in known or (known[name].source == "needed" and not creature.sources(name))
    ]
