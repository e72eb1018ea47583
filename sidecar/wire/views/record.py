"""The record: what the rules made of each action, in a few words, as far as it still stands."""

from collections.abc import Iterator
from itertools import groupby

from sidecar.engine.actions.encounter import Encounter
from sidecar.engine.history.facts import Fact, Json, Why
from sidecar.engine.history.timeline import Timeline
from sidecar.engine.play.fight import FightState
from sidecar.wire.views.viewer import Viewer
from sidecar.wire.views.words import say_briefly

MOST_ACTIONS = 50
"""Older facts may have to be read back from the journal."""


def record(encounter: Encounter, player: str | None, after: int) -> Json:
    viewer, entries, more = Viewer(encounter, player), list[Json](), False
    for count, (revision, facts) in enumerate(_actions(encounter.timeline, after)):
        if more := count == MOST_ACTIONS:
            break
        viewer.look_back(revision)
        said = (say_briefly(reason, viewer) for reason in _reasons(facts))
        # A push of two squares is one push.
        if lines := [line for line, _ in groupby(filter(None, said))]:
            entries.append({"action": revision, "lines": lines})
    return {"log": [], "record": entries[::-1], "more": more}


def _reasons(facts: list[Fact]) -> list[Why]:
    """Without notices, which are given as effects, nor what led to an attack that was then called off."""
    kept: list[Why] = []
    called_off: list[object] = []
    for slot, _, _, reason in reversed(facts):
        if reason is None or slot == "notice":
            continue
        pair = reason.figures.get("attacker"), reason.figures.get("target")
        if reason.code.startswith("attack."):
            called_off = [other for other in called_off if other != pair] + [pair] * (reason.code == "attack.cancelled")
        if pair not in called_off:
            kept.append(reason)
    return kept[::-1]


def _actions(timeline: Timeline[FightState], after: int) -> Iterator[tuple[int, list[Fact]]]:
    """The revision at which each began, and its facts. The latest comes first."""
    action, step, end = timeline.fight.get("action"), timeline.fight.get("undo"), timeline.end
    while action or step:
        if step and (action is None or step["place"] >= action["start"]):
            # One that raised no question went beside the action before it.
            place, is_own = step["place"], not step["at_question"]
            index = timeline.reach(place)
            step, (slot, _, request, _) = timeline.replaced[index], timeline.facts[index + 1]
            revision = request.get("revision") if is_own and slot == "aside" else None
        else:
            place, revision = action["start"] - 1, action["request"].get("revision")
            if revision is not None and revision <= after:
                return
            index = timeline.reach(place)
            action = timeline.replaced[index]
        # An edit of the board has no revision of its own.
        if revision is not None:
            if revision <= after:
                return
            yield revision, timeline.facts[index : index + end - place]
            end = place
