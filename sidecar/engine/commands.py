"""Finds what a request does, among the engine's own commands and those of the packs."""

from sidecar.engine.acts import ACTS
from sidecar.engine.attack import declare
from sidecar.engine.facts import Json, Why, not_allowed, why
from sidecar.engine.fight import Fight
from sidecar.engine.offers import grant
from sidecar.engine.overrides import OVERRIDES
from sidecar.engine.pack import Command
from sidecar.engine.play import Play
from sidecar.engine.scene import change_scene
from sidecar.engine.turn import start_turn
from sidecar.engine.walk import WALKING, move


def _undone(play: Play, request: Json) -> None:
    play.notice(why("gm", "undone", what=request["what"]))


WALK, PLACE = Command(move, moves_on=True), Command(move)
COMMANDS = {
    "turn.start": Command(start_turn, moves_on=True),
    "attack.declare": Command(declare, moves_on=True),
    "scene": Command(change_scene, closes_amending=False, undoable=False),
    "undone": Command(_undone, undoable=False),
}
ALL_OVERRIDES = OVERRIDES | {"opportunity": Command(grant)}


def command_for(fight: Fight, request: Json) -> Command:
    if request["type"] == "token.move":
        return WALK if request.get("mode", "walk") in WALKING and fight.status == "running" else PLACE
    if request["type"] in COMMANDS:
        return COMMANDS[request["type"]]
    is_act = request["type"] == "token.act"
    name = request["action" if is_act else "op"]
    if name in (own := ACTS if is_act else ALL_OVERRIDES):
        return own[name]
    for pack in fight.catalog.values():
        if name in (commands := pack.acts if is_act else pack.overrides):
            if pack not in fight.rules.packs:
                raise not_allowed(why(None, "refused.pack_off", name=name, rule=pack.name))
            return commands[name]
    raise not_allowed(why(None, "refused.unknown_command", name=name))


def summary(request: Json) -> Why:
    """The request in a few words, for undo."""
    match request["type"]:
        case "attack.declare":
            return why(None, "step.attack", attacker=request["attacker"], target=request["target"])
        case "token.move":
            return why(None, "step.move", who=request["token"])
        case "turn.start":
            return why(None, "step.turn", who=request["token"])
        case "token.act":
            return why(None, "step.act", who=request["token"], action=request["action"])
    return why(None, "step.override", op=request["op"])
