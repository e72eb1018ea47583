"""A report that says whose turn it is: what the fight must do to catch up with its tabletop."""

import math
from collections.abc import Container

from sidecar.board.creature import extent
from sidecar.engine.history.facts import Json
from sidecar.engine.play.fight import FightState

SAME_PLACE = 0.03
"""In cells. A tabletop with no grid rounds a position to its own pixels."""


def overrides_first(fight: FightState, request: Json) -> list[str]:
    """Before a sync's board is taken. What is open cannot stand if play has gone on without the sidecar."""
    if request["type"] != "scene.sync" or "turn" not in request:
        return []
    if fight.status == "ended":
        return ["resume"] if request.get("resume") else []
    if fight.get("open") is None:
        return []
    tokens = {token["id"]: token for token in request["tokens"]}
    has_gone_on = new_turn(fight, request["turn"], tokens) or any(_has_moved(fight, one) for one in tokens.values())
    return ["cancel"] if has_gone_on else []


def new_turn(fight: FightState, turn: Json | None, board: Container[str], is_resumed: bool = False) -> Json | None:
    """The `turn.start` that the tabletop's turn calls for, if any."""
    if turn is None or turn["token"] not in board or fight.status == "ended":
        return None
    now = fight.get("turn")
    if now and not is_resumed and now["round"] == turn["round"] and turn["token"] in (now["token"], *now["with"]):
        return None
    return {"type": "turn.start", **turn, "with": [id for id in turn.get("with", ()) if id in board]}


def _has_moved(fight: FightState, token: Json) -> bool:
    """A rider goes with its mount. One that stays hidden takes no part, and a cancel would betray it."""
    creature = fight.board.creatures.get(token["id"])
    if creature is None or creature.at is None or not token.get("at") or token.get("mount"):
        return False
    if creature.hidden and (token | fight.pins(creature.id)).get("hidden"):
        return False
    return math.dist(fight.board.grid.snap(token["at"], *extent(creature.figures)), creature.at) > SAME_PLACE
