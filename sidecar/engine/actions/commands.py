"""Finds what a request does, among the engine's own commands and those of the packs."""

from sidecar.engine.actions.acts import ACTS, STANCE
from sidecar.engine.actions.overrides import OVERRIDES
from sidecar.engine.actions.passed_turns import note_passed
from sidecar.engine.actions.turn import start_turn
from sidecar.engine.actions.walk import WALKING, move
from sidecar.engine.history.facts import Json, Why, not_allowed, why
from sidecar.engine.history.shapes import TurnStart
from sidecar.engine.play.attack import declare
from sidecar.engine.play.contents import Command
from sidecar.engine.play.fight import FightState
from sidecar.engine.play.play import Run
from sidecar.engine.play.turn_order import finish
from sidecar.engine.scene.apply import change_rules, change_scene
from sidecar.engine.scene.edits import edit


def _start_turn(play: Run, request: TurnStart) -> None:
    start_turn(play, request)
    note_passed(play, request)


def _switch_off(play: Run, request: Json) -> None:
    rule, rules = request["rule"], play.fight.rules
    play.notice(why("gm", "pack.failed", rule=rule, problem=request["problem"]))
    if rule in rules.on:
        change_rules(play, rules.spec | rules.missing | {rule: None}, quietly=True)


WALK, PLACE = Command(move, moves_on=True), Command(move)
COMMANDS = {
    "turn.start": Command(_start_turn, moves_on=True),
    "attack.declare": Command(declare, moves_on=True),
    "scene": Command(change_scene, undoable=False),
    "edit": Command(edit),
    "done": Command(finish),
    # Journals have this aside where earlier releases undid a step.
    "undone": Command(lambda play, request: None, undoable=False),
    "failed": Command(_switch_off, undoable=False),
}


def command_for(fight: FightState, request: Json) -> Command:
    if request["type"] == "token.move":
        return WALK if request.get("mode", "walk") in WALKING and fight.running else PLACE
    if request["type"] in COMMANDS:
        return COMMANDS[request["type"]]
    is_act, catalog = request["type"] == "token.act", fight.catalog
    name = request["action" if is_act else "op"]
    if is_act and name in catalog.stances:
        return STANCE
    act = ACTS.get(name) or catalog.acts.get(name) if is_act else OVERRIDES.get(name) or catalog.overrides.get(name)
    if act is None:
        raise not_allowed(why(None, "refused.unknown_command", name=name))
    if act.rule is not None and not act.even_off and not fight.is_on(act.rule):
        raise not_allowed(why(None, "refused.pack_off", name=name, rule=act.rule))
    return act.command


def is_ruling(fight: FightState, request: Json) -> bool:
    """Whether it rules on the open roll."""
    name = request["op"] if request["type"] == "gm.override" else ""
    act = OVERRIDES.get(name) or fight.catalog.overrides.get(name)
    return act is not None and act.for_roll


def as_first_meant(fight: FightState, request: Json) -> Json:
    """For one from before actions named their version, when every attack that the GM granted started a chain."""
    act = fight.catalog.overrides.get(request.get("op", ""))
    is_grant = act is not None and "chain" in act.fields and not fight.catalog.packs[act.rule or ""].source
    return request | {"chain": True} if is_grant else request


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
        case "done":
            return why(None, "step.done", who=request["tokens"][0])
        case "edit":
            first, *more = request["lines"]
            return why(None, "step.edits" if more else "step.edit", what=first)
    return why(None, "step.override", op=request["op"], who=request.get("token") or request.get("target"))
