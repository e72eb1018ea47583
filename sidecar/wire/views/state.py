"""The whole state and the log, as one viewer may see them."""

import math
from collections.abc import Callable
from typing import Any

from sidecar.board.creature import DEFAULTS, Creature
from sidecar.board.effort import TooMuchEffortError
from sidecar.board.space import tidy
from sidecar.engine.actions.encounter import Encounter
from sidecar.engine.actions.passed_turns import passed_over
from sidecar.engine.history.faces import known_as
from sidecar.engine.history.facts import Json, Why, why
from sidecar.engine.history.scenery import SCENERY
from sidecar.engine.history.standing_overrides import describe
from sidecar.engine.play.contents import SYSTEMS, PackError, Shown
from sidecar.engine.play.fight import FightState, without
from sidecar.engine.play.traps import terrain_now
from sidecar.engine.play.turn_order import turns
from sidecar.engine.scene.narrowed import narrowed_settings
from sidecar.wire.presets import preset_of
from sidecar.wire.views.actions import Actions
from sidecar.wire.views.prompts import public_title
from sidecar.wire.views.result import may_see_attack
from sidecar.wire.views.viewer import Viewer
from sidecar.wire.views.words import say, say_as_felt, say_or_omit

PLAIN_TO_SEE = frozenset(
    {"id", "name", "side", "at", "size", "width", "length", "cells", "elevation", "level", "mount", "conditions"}
    | {"sources", "reaction", "stances", "portrait"}
)


def missing_packs(fight: FightState) -> list[Why]:
    return [why("gm", "pack.missing", rule=name) for name in fight.rules.missing]


def state(encounter: Encounter, viewer: Viewer) -> Json:
    fight = encounter.fight
    board, turn, undo = fight.board, fight.get("turn"), fight.get("undo")
    problems: dict[str, str] = {}
    with without(fight, [board.creatures[id] for id in viewer.unseen()]):
        tokens = _tokens(fight, viewer, problems)
        extras = {name: _value(value, viewer) for name, _, value in _read(fight, "state", viewer.is_gm, problems)}
    troubles = [
        *(say(reason, viewer) for reason in (*missing_packs(fight), *narrowed_settings(fight))),
        *problems.values(),
    ]
    return extras | {
        "title": fight.get("setting", "title") if viewer.is_gm else None,
        "tabletop": fight.get("setting", "tabletop"),
        "status": fight.status,
        "problems": troubles if viewer.is_gm else [],
        "rules": fight.rules.spec,
        "preset": preset_of(fight.rules.spec),
        "orders": _orders_in_use(fight, tokens),
        "grid": board.grid.spec,
        "walls": fight.get("setting", "walls", []),
        "terrain": terrain_now(fight, secrets_too=viewer.is_gm),
        "side_orders": {
            side: _known_orders(fight, orders)
            for side, orders in fight.slots["side_orders"].items()
            if viewer.is_gm or side in viewer.own_sides
        },
        "picture": fight.get("setting", "picture"),
        "turn": turn and _turn(turn, tokens),
        "turn_order": [known for sharing in turns(fight) if (known := [one.id for one in sharing if one.id in tokens])],
        "by_sides": fight.get("setting", "by_sides", False),
        "party": viewer.party,
        "done": sorted(fight.slots["done"].keys() & tokens.keys()),
        "passed_over": passed_over(fight) if viewer.is_gm else [],
        "question": public_title(fight.get("open"), viewer),
        "tokens": tokens,
        "overrides": [shown for id in tokens for shown in _overrides(fight, id, viewer)],
        "amendable": [
            _amendable(result, viewer)
            for result in fight.amendable
            if may_see_attack(result["attacker"], result["target"], viewer)
        ],
        "undo": say(undo["what"], viewer) if undo and viewer.is_gm else None,
        "redo": say(encounter.redo, viewer) if encounter.redo and viewer.is_gm else None,
    }


def _read(fight: FightState, on: str, private_too: bool, problems: dict[str, str]) -> list[tuple[str, Shown, Any]]:
    """The packs' own fields. Whatever the board or a pack does, the GM must be able to see the rest."""
    found = []
    for name, shown in fight.catalog.shown_on[on].items():
        value = {} if on == "token" else shown.blank
        try:
            value = shown.read(fight) if fight.is_on(shown.rule) else value
        except TooMuchEffortError:
            fight.board.effort.renew()
        except PackError as fault:
            problems[fault.rule] = failure(fault)
        if value is not ... and (private_too or not shown.private):
            found.append((name, shown, value))
    return found


def failure(fault: PackError) -> str:
    return f'The house rule "{fault.rule}" met an error. {fault}'


def _value(value: Any, viewer: Viewer) -> Any:
    if isinstance(value, Creature):
        return viewer.known(value.id)
    if isinstance(value, Why):
        return say(value, viewer)
    if isinstance(value, list | tuple):
        return [_value(item, viewer) for item in value if not isinstance(item, Creature) or viewer.knows(item.id)]
    if isinstance(value, dict):
        return {key: _value(item, viewer) for key, item in value.items()}
    return tidy(value) if type(value) is float else value


def _tokens(fight: FightState, viewer: Viewer, problems: dict[str, str]) -> Json:
    extras, actions, tokens = _read(fight, "token", True, problems), Actions(fight), {}
    orders = [name for name, question in fight.catalog.orders.items() if fight.is_on(question.rule)]
    for id, creature in sorted(fight.board.creatures.items()):
        if not viewer.knows(id):
            continue
        token, has_figures = _token(fight, creature, viewer), viewer.has_figures(id)
        if has_figures:
            token["orders_in_force"] = {order: fight.order(creature, order) for order in orders}
            token["actions"] = actions.of(creature)
            if viewer.is_gm and (under := _under_pins(fight, creature)):
                token["unpinned"] = under
            if viewer.is_gm and token["name"] != creature.name:
                token["unnumbered"] = creature.name
            if viewer.is_gm and (letter := viewer.chronicle.numbering.letter(creature)):
                token["letter"] = letter
        else:
            token = {field: value for field, value in token.items() if field in PLAIN_TO_SEE}
        for name, shown, values in extras:
            is_open = not shown.private or (shown.private == "to its side" and creature.side in viewer.own_sides)
            if (value := values.get(creature, shown.blank)) is not ... and (has_figures or is_open):
                token[name] = _value(value, viewer)
        tokens[id] = token
    problems.update({fault.rule: failure(fault) for fault in actions.faults})
    return tokens


def _orders_in_use(fight: FightState, tokens: Json) -> list[str]:
    """The basics' question comes up only where another pack raises it, and a feat's only where somebody has it."""
    packs = [pack for pack in fight.rules.packs if pack.on != "always"]
    features = {name for token in tokens.values() for name in token.get("features", ())}
    used = {order for pack in packs for order in pack.also_asks}
    used.update(*(pack.orders for pack in packs if not pack.only_for_features or features & pack.features.keys()))
    return [
        name for name, one in fight.catalog.orders.items() if name in used and fight.system in (one.systems or SYSTEMS)
    ]


def _known_orders(fight: FightState, orders: Json) -> Json:
    """A client must be able to send back what it reads, even after a pack has gone."""
    return {name: order for name, order in orders.items() if name in fight.catalog.orders}


def _turn(turn: Json, tokens: Json) -> Json:
    token = turn["token"] if turn["token"] in tokens else None
    return {"token": token, "round": turn["round"], "with": [id for id in turn["with"] if id in tokens]}


def _token(fight: FightState, creature: Creature, viewer: Viewer) -> Json:
    id, shape, mount = creature.id, creature.shape, creature.figures["mount"]
    token = creature.figures | {
        "id": id,
        "name": viewer.name(id),
        "at": creature.at and list(creature.at),
        "elevation": creature.elevation,
        "width": shape.width,
        "length": shape.length,
        "cells": [list(cell) for cell in shape.offsets] if fight.board.grid.spec["kind"] == "hex" else None,
        "mount": viewer.known(mount) if mount in fight.board.creatures else None,
        "conditions": sorted(creature.conditions),
        "sources": _sources(creature, viewer.knows),
        "reaction": id not in fight.slots["spent"],
        "stances": fight.get("stances", id, []),
        "orders": _known_orders(fight, fight.get("orders", id, {})),
        "overrides": [override["id"] for override in _overrides(fight, id, viewer)],
    }
    del token["always_numbered"]
    if token["portrait"] is None:
        del token["portrait"]
    if token["alias"] is None:
        del token["alias"]
    return token


def _sources(creature: Creature, is_known: Callable[[str], bool] = bool) -> Json:
    if creature.id not in creature.rulings.slots["sources"]:
        return {}
    known = {
        name: [one.id for one in creature.sources(name) if is_known(one.id)] for name in sorted(creature.conditions)
    }
    return {name: ids for name, ids in known.items() if ids}


def _under_pins(fight: FightState, creature: Creature) -> Json:
    """What was reported, for each figure that an override covers."""
    if creature.id not in fight.slots["overrides"]:
        return {}
    reported = DEFAULTS | fight.get("token", creature.id) | {"elevation": fight.reported_elevation(creature.id)}
    shown, pins = creature.figures | {"elevation": creature.elevation}, fight.pins(creature.id)
    under = {name: reported[name] for name in (*DEFAULTS, "elevation") if name in pins or reported[name] != shown[name]}
    return under | {"name": reported["name"] or creature.id} if "name" in under else under


def board_of(encounter: Encounter) -> Json:
    """The fields of a `scene.sync` that sets this board up again: no pins, and nothing that the rules remember."""
    fight = encounter.fight
    settings, tokens = fight.slots["setting"], []
    for id, creature in sorted(fight.board.creatures.items()):
        face, called = encounter.chronicle.face(id), "alias" if creature.figures["alias"] else "name"
        own = {
            called: face and face.name != known_as(creature) and called not in fight.pins(id) and face.name,
            "at": creature.at and list(creature.at),
            "elevation": fight.reported_elevation(id),
            "conditions": sorted(creature.conditions),
            "sources": _sources(creature),
            "orders": _known_orders(fight, fight.get("orders", id, {})),
        }
        token = {"id": id, "side": None} | fight.get("token", id) | {name: own[name] for name in own if own[name]}
        is_seated = token.get("mount", id) in fight.board.creatures and id not in fight.slots["thrown"]
        tokens.append(token if is_seated else token | {"mount": None})
    orders = {side: _known_orders(fight, own) for side, own in fight.slots["side_orders"].items()}
    kept = {name: settings[name] for name in ("title", "grid", "by_sides", "picture", "numbered") if name in settings}
    scenery = {name: settings[name] for name in SCENERY if name in settings}
    scenery |= {"terrain": terrain_now(fight, secrets_too=True)} if fight.get("sprung") else {}
    return kept | {"rules": fight.rules.spec, "side_orders": orders, "tokens": tokens} | scenery


def corrections_of(encounter: Encounter) -> list[Json]:
    """The requests that put the GM's corrections back on that board."""
    return [
        {"type": "gm.override"} | {field: value for field, value in override.items() if field != "id"}
        for _, overrides in sorted(encounter.fight.slots["overrides"].items())
        for override in overrides
        if override["op"] in ("pin", "feature")
    ]


def _amendable(result: Json, viewer: Viewer) -> Json:
    # A total would give the attacker's bonus away.
    secret = ("rolls", "tags", "against", "edge", "cause") + ("total",) * (not viewer.has_figures(result["attacker"]))
    shown = {field: value for field, value in result.items() if field not in secret}
    flags = {flag: flag in result for flag in ("critical", "damage_follows")}
    return shown | flags | {"target": viewer.known(result["target"])}


def _overrides(fight: FightState, id: str, viewer: Viewer) -> list[Json]:
    return [
        {"token": None} | override | {"reason": reason}
        for override in (fight.get("overrides", id, ()) if viewer.owns(id) else ())
        if (override.get("target") or id) in fight.board.creatures
        and (reason := say_or_omit(describe(override), viewer))
    ]


def log(encounter: Encounter, player: str | None, after: int, limit: float) -> Json:
    """It never stops within a revision, so that `after` can take up where it left off."""
    lines: list[Json] = []
    viewer = Viewer(encounter, player)
    for revision, reasons in encounter.chronicle.lines(after):
        if len(lines) >= limit:
            return {"log": lines, "more": True}
        viewer.look_back(revision)
        for reason in reasons:
            is_theirs = reason.code != "attack.modifier" or "readers" not in reason.figures
            if not is_theirs and not viewer.is_among(reason.figures["readers"], reason.figures["of"]):
                continue
            if text := say_or_omit(reason, viewer) or say_as_felt(reason, viewer):
                lines.append({"revision": revision, "rule": reason.rule, "text": text})
    return {"log": lines, "more": False}


def latest_log(encounter: Encounter, player: str | None, after: int, most: int | None) -> list[Json]:
    lines: list[Json] = log(encounter, player, after, math.inf)["log"]
    return lines[-most:] if most else lines
