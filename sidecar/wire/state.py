"""The whole state and the log, as one viewer may see them."""

from sidecar.board.creature import Creature
from sidecar.board.effort import TooMuchEffortError
from sidecar.engine.encounter import Encounter
from sidecar.engine.facts import Json
from sidecar.engine.fight import Fight
from sidecar.engine.overrides import describe
from sidecar.rules.presets import preset_of
from sidecar.wire.view import may_see_attack
from sidecar.wire.viewer import Viewer
from sidecar.wire.words import say, say_or_omit

QUESTIONS = ("advance", "slip", "halt", "opportunity", "first_strike")
PLAIN_TO_SEE = frozenset(
    {"id", "name", "side", "at", "size", "width", "length", "cells", "elevation", "level", "mount", "conditions"}
    | {"focus", "reaction", "stances", "rank", "guarding", "in_melee"}
)


def state(fight: Fight, viewer: Viewer) -> Json:
    board, turn, undo = fight.board, fight.get("turn"), fight.get("undo")
    try:
        extras = [pack.describe(fight) for pack in fight.rules.packs]
    except TooMuchEffortError:
        # However crowded the board, the GM must be able to see it.
        extras = []
    tokens = {}
    for id, creature in sorted(board.creatures.items()):
        if viewer.knows(id):
            token = _token(fight, creature, viewer)
            for extra in extras:
                token |= extra.get(id, {})
            tokens[id] = _for_viewer(token, viewer)
    groups = [[one.id for one in fight.pointing("group", label)] for label in set(fight.slots["group"].values())]
    return {
        "title": fight.get("setting", "title"),
        "tabletop": fight.get("setting", "tabletop"),
        "status": fight.status,
        "rules": fight.rules.spec,
        "preset": preset_of(fight.rules.spec),
        "grid": board.grid.spec,
        "walls": fight.get("setting", "walls", []),
        "terrain": fight.get("setting", "terrain", []),
        "side_orders": {
            side: orders for side, orders in fight.slots["side_orders"].items() if viewer.is_gm or side in viewer.sides
        },
        "turn": turn and _turn(turn, tokens),
        "tokens": tokens,
        "groups": sorted(known for group in groups if (known := [id for id in group if id in tokens])),
        "overrides": [shown for id in tokens for shown in _overrides(fight, id, viewer)],
        "amendable": [
            result | {"target": viewer.known(result["target"])}
            for result in fight.amendable
            if may_see_attack(result["attacker"], result["target"], viewer)
        ],
        "undo": say(undo["what"], viewer) if undo and viewer.is_gm else None,
    }


def _turn(turn: Json, tokens: Json) -> Json:
    token = turn["token"] if turn["token"] in tokens else None
    return {"token": token, "round": turn["round"], "with": [id for id in turn["with"] if id in tokens]}


def _token(fight: Fight, creature: Creature, viewer: Viewer) -> Json:
    def named(other: str | None) -> str | None:
        """A token removed during a pause can still be pointed at."""
        return viewer.known(other) if other in fight.board.creatures else None

    id, shape = creature.id, creature.shape
    return creature.figures | {
        "id": id,
        "name": creature.name,
        "at": creature.at and list(creature.at),
        "elevation": creature.elevation,
        "width": shape.width,
        "length": shape.length,
        "cells": [list(cell) for cell in shape.offsets] if fight.board.grid.spec["kind"] == "hex" else None,
        "mount": named(creature.figures["mount"]),
        "conditions": sorted(creature.conditions),
        "focus": named(fight.get("focus", id)),
        "reaction": id not in fight.slots["spent"],
        "stances": fight.get("stances", id, []),
        "orders": fight.get("orders", id, {}),
        "orders_in_force": {question: fight.order(creature, question) for question in QUESTIONS},
        "overrides": [override["id"] for override in _overrides(fight, id, viewer)],
        "rank": fight.get("rank", id, "front"),
        "guarding": [ward for ward in fight.get("guarding", id, ()) if named(ward)],
    }


def _for_viewer(token: Json, viewer: Viewer) -> Json:
    if not viewer.has_figures(token["id"]):
        return {field: value for field, value in token.items() if field in PLAIN_TO_SEE}
    for verdict in token.get("ranks", {}).values():
        verdict["reason"] = say(verdict["reason"], viewer)
    return token


def _overrides(fight: Fight, id: str, viewer: Viewer) -> list[Json]:
    return [
        override | {"reason": reason}
        for override in (fight.get("overrides", id, ()) if viewer.owns(id) else ())
        if (reason := say_or_omit(describe(override), viewer))
    ]


def log(encounter: Encounter, player: str | None, after: int, limit: int) -> Json:
    """It never stops within a revision, so that `after` can take up where it left off."""
    lines: list[Json] = []
    viewer = Viewer(encounter.chronicle, player)
    for revision, reasons in encounter.chronicle.lines(after):
        if len(lines) >= limit:
            return {"log": lines, "more": True}
        viewer.revision = revision
        for reason in reasons:
            if text := say_or_omit(reason, viewer):
                lines.append({"revision": revision, "rule": reason.rule, "text": text})
    return {"log": lines, "more": False}
