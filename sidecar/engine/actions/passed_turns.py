"""The turns of hidden creatures that `turn.next` has passed over, and giving one of them after all.

Given before the turn that followed has been used, it is "early": that turn's start is taken back, and comes again.
"""

from itertools import takewhile

from sidecar.engine.history.facts import INPUTS, TOLD, Json, why
from sidecar.engine.history.ledger import SHARED_SLOTS
from sidecar.engine.history.shapes import TurnStart
from sidecar.engine.history.timeline import Timeline
from sidecar.engine.play.fight import FightState
from sidecar.engine.play.play import Run


def passed_over(fight: FightState) -> list[str]:
    """Those that the GM may still give the turn that they missed."""
    creatures = map(fight.board.creatures.get, fight.get("turn", "passed", {}).get("tokens", ()))
    return [one.id for one in creatures if one and "dead" not in one.conditions]


def as_given(timeline: Timeline[FightState], request: Json, picks_round: bool) -> Json:
    """A turn's start, with whether it is given early or late if it is one that was passed over."""
    passed = timeline.fight.get("turn", "passed")
    if passed is None or request["token"] not in passed["tokens"]:
        return request
    given = passed["given"] or ("early" if _is_unused(timeline) else "late")
    round = passed["tokens"][request["token"]] if picks_round and given == "early" else request["round"]
    return request | {"given": given, "round": round}


def _is_unused(timeline: Timeline[FightState]) -> bool:
    """Whether those who have the turn have done nothing yet. The GM may well have revealed the ambusher."""
    fight, action = timeline.fight, timeline.fight.get("action")
    if action["request"]["type"] != "turn.start" or fight.get("open"):
        return False
    start, theirs = timeline.reach(action["start"]), (action["request"]["token"], *action["request"]["with"])
    asides = (fact.value for fact in timeline.facts[start:] if fact.slot == "aside")
    return not any(one["type"].startswith("token.") and one["token"] in theirs for one in asides)


def make_way(play: Run, request: TurnStart) -> None:
    """For a turn given early: puts back what the present one's start has set, where nothing has changed it since."""
    fight, timeline = play.fight, play.timeline
    if request.get("given") != "early" or fight.get("turn", "passed")["given"]:
        return
    start = timeline.reach(fight.get("action")["start"])
    own = takewhile(lambda one: one[0].slot not in INPUTS | {"undo"}, zip(*timeline.page(start), strict=True))
    for (slot, key, value, _), old in reversed(list(own)):
        is_there = key in fight.board.creatures or (slot in SHARED_SLOTS and (slot, key) != ("turn", "passed"))
        if slot not in TOLD and is_there and fight.get(slot, key) == value:
            play.record(slot, key, old, why(None, "taken_back", who=key))


def note_passed(play: Run, request: TurnStart) -> None:
    """Once a turn has started: who was passed over on the way to it, or that it is given to one of those."""
    fight, before = play.fight, play.fight.get("turn", "passed")
    if "passed" in request:
        passed = {"tokens": request["passed"], "place": fight.get("turn", "place"), "round": request["round"]}
        play.record("turn", "passed", passed | {"given": None})
        told = before["tokens"].items() if before else ()
        if new := [id for id, round in request["passed"].items() if (id, round) not in told]:
            play.note(why("gm", "turn.passed", tokens=new))
    elif "given" in request:
        ids = request["token"], *request.get("with", ())
        rest = {id: round for id, round in before["tokens"].items() if id not in ids}
        play.record("turn", "passed", before | {"tokens": rest, "given": request["given"]})
    else:
        play.record("turn", "passed", None)
