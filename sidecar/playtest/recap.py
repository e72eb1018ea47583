"""What the house rules did in a real fight, counted from the facts that stand."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

from sidecar.board.creature import Creature
from sidecar.engine.actions.encounter import Encounter
from sidecar.engine.history.facts import Fact, Json
from sidecar.engine.play.fight import FightState
from sidecar.playtest.bout import OWN_MOVES, is_fall
from sidecar.rules.advance.drive import FOLLOWS
from sidecar.rules.advance.slip import DRAWN, STEPS

WORDS = {
    "turned": ("a bonus turned a miss into a hit", "bonuses turned {} misses into hits"),
    "helped": ("one hit came with a house rule's help", "{} hits came with a house rule's help"),
    "provoked": ("made one provoked attack", "made {} provoked attacks"),
    "slipped": ("Slipped once", "Slipped {} times"),
    "pushed": ("suffered one push", "suffered {} pushes"),
    "knocked_prone": ("fell prone once", "fell prone {} times"),
    "fell": ("one went over a drop", "{} went over a drop"),
}
FOLLOWING = (FOLLOWS.code, DRAWN.code, *OWN_MOVES)


def _facts(encounter: Encounter) -> Iterator[tuple[Fact, Any]]:
    """The latest first, each with what it replaced. A long fight is not brought back into memory."""
    timeline = encounter.timeline
    page, place = (timeline.facts, timeline.replaced), timeline.base
    yield from zip(*map(reversed, page), strict=True)
    while place and timeline.page_before:
        page = timeline.page_before(place)
        yield from zip(*map(reversed, page), strict=True)
        place -= len(page[0])


def _help_given(fight: FightState, result: Json, target: Creature) -> str | None:
    """Only one die is reported, so what advantage did is not known. Nor is what a bonus did, with no total."""
    edge, armour = result["edge"], result.get("against", target.figures["sheet"].get("ac"))
    if result.get("natural") == 20 and edge.get("roll") != "advantage":
        return None
    if armour is None or "total" not in result:
        return "helped"
    needed = fight.total_to_hit(target, armour) + (edge.get("shield", 0) if "against" in result else 0)
    if result.get("natural") != 20 and result["total"] - edge["house"] < needed:
        return "turned"
    return "helped" if not edge["house"] and edge.get("roll") == "advantage" else None


def _deeds(fight: FightState, tokens: Json, fact: Fact, before: Any) -> Iterator[tuple[str, str | None]]:
    """Whose, and what. `tokens` are the figures as they were then."""
    slot, key, value, reason = fact
    if slot == "amendable" and value and value["outcome"] != "cancelled":
        if value["outcome"] == "hit" and "house" in value.get("edge", ()):
            target = Creature(value["target"], tokens.get(value["target"]) or {}, fight.board.rulings)
            yield value["attacker"], _help_given(fight, value, target)
        yield value["attacker"], "provoked" if "cause" in value else None
    elif reason is None or not fight.is_house_rule(reason.rule):
        return
    elif slot == "at" and reason.code not in FOLLOWING and not tokens.get(tokens[key].get("mount")):
        yield key, "slipped" if reason.code == STEPS.code else "pushed"
    elif slot == "conditions" and "prone" in (value or ()) and "prone" not in (before or ()):
        yield key, "knocked_prone"
    elif slot == "notice" and is_fall(reason):
        yield reason.figures["who"], "fell"


def _side(token: Json, overrides: list[Json]) -> str | None:
    sides: list[str | None] = [one["set"]["side"] for one in overrides if "side" in one.get("set", ())]
    return sides[-1] if sides else token.get("side")


def recap(encounter: Encounter) -> Json:
    tallies, tokens = defaultdict[str, Counter[str]](Counter), dict(encounter.fight.slots["token"])
    then = {"token": tokens, "overrides": (overrides := dict(encounter.fight.slots["overrides"]))}
    for fact, before in _facts(encounter):
        if fact.slot in then:
            then[fact.slot][fact.key] = before
        for id, deed in _deeds(encounter.fight, tokens, fact, before):
            if deed and (side := _side(tokens.get(id) or {}, overrides.get(id) or [])):
                tallies[side][deed] += 1
    sides, lines = [], []
    for side, tally in sorted(tallies.items()):
        sides.append({"side": side} | {deed: tally[deed] for deed in WORDS})
        deeds = [words[count > 1].format(count) for deed, words in WORDS.items() if (count := tally[deed])]
        lines.append(f"{side[:1].upper()}{side[1:]}: {'; '.join(deeds)}.")
    return {"sides": sides, "lines": lines}
