"""The start of a turn, and what ends with the one before."""

from sidecar.engine.facts import Json, why
from sidecar.engine.overrides import end_modifiers
from sidecar.engine.play import Play


def start_turn(play: Play, request: Json) -> None:
    fight = play.fight
    creatures = [play.creature(id) for id in dict.fromkeys([request["token"], *request.get("with", ())])]
    ids, round = [creature.id for creature in creatures], int(request["round"])
    play.note(why(None, "turn.starts", who=ids[0], round=round))
    play.set("turn", "", {"token": ids[0], "round": round, "with": ids[1:]})
    for id in sorted(fight.slots["stances"]):
        play.switch("stances", id, "disengage", False, why(None, "stance.ends", who=id, stances=["disengage"]))
    for id in sorted(fight.slots["overrides"]):
        end_modifiers(play, id, "turn")
    for id in ids:
        play.set("stances", id, None, why(None, "stance.ends", who=id, stances=fight.get("stances", id)))
        play.set("spent", id, None)
        play.set("had_turn", id, True)
    # Paused or not: a pack's count of what was done this turn must not outlive the turn.
    for pack in fight.rules.packs:
        pack.turn_started(play, creatures)
