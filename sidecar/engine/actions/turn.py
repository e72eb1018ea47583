"""The start of a turn, and what ends with the one before."""

from sidecar.engine.history.facts import why
from sidecar.engine.history.shapes import TurnStart
from sidecar.engine.history.standing_overrides import end_modifiers
from sidecar.engine.play.conditions import expire, expire_for_victims
from sidecar.engine.play.play import Run
from sidecar.engine.play.turn_order import hold_place


def start_turn(play: Run, request: TurnStart) -> None:
    fight = play.fight
    creatures = [play.creature(id) for id in dict.fromkeys([request["token"], *request.get("with", ())])]
    ids, round = [creature.id for creature in creatures], int(request["round"])
    before = fight.get("turn")
    if before and (before["token"], before["round"]) != (ids[0], round):
        ended = list(filter(None, map(fight.board.creatures.get, (before["token"], *before["with"]))))
        expire(play, ended, "its turn ends")
        expire_for_victims(play, ended, "its source's turn ends")
    play.note(why(None, "turn.starts", who=ids[0], round=round))
    play.record("turn", "", {"token": ids[0], "round": round, "with": ids[1:]})
    play.clear("done")
    if "in_order" in request:
        hold_place(play)
    else:
        play.record("turn", "place", None)
    brief = {name for name, stance in fight.catalog.stances.items() if stance.until == "turn ends"}
    for id, held in sorted(fight.slots["stances"].items()):
        if over := sorted(brief.intersection(held)):
            rest = [name for name in held if name not in brief]
            play.record("stances", id, rest or None, why(None, "stance.ends", who=id, stances=over))
    for id in sorted(fight.slots["overrides"]):
        end_modifiers(play.timeline, id, "turn")
    for id in ids:
        play.record("stances", id, None, why(None, "stance.ends", who=id, stances=fight.get("stances", id)))
        play.record("spent", id, None)
        play.record("had_turn", id, True)
        end_modifiers(play.timeline, id, "next_turn")
    expire(play, creatures, "its turn starts")
    expire_for_victims(play, creatures, "its source's turn starts")
    # Paused or not: a pack's count of what was done this turn must not outlive the turn.
    for state in fight.rules.states:
        if state.until == "its next turn":
            for id in ids:
                play.record(state.slot, id, None)
        elif state.until in ("turn ends", "turn or walk ends"):
            play.clear(state.slot)
    play.announce("turn_start", creatures)
