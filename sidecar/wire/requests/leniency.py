"""`lenient`: brings what a tabletop reports within the schema, so that one odd token does not stop a fight."""

import math
import re
import unicodedata
from typing import Any

from sidecar.board.board import PLAIN_GRID
from sidecar.board.creature import DEFAULTS
from sidecar.board.space import tidy
from sidecar.engine.history.facts import Json, why
from sidecar.engine.history.numbering import LONGEST_NAME
from sidecar.engine.play.catalog import Rulebook
from sidecar.engine.play.fight import FightState
from sidecar.engine.scene.checks import misfit
from sidecar.wire.errors import RequestError
from sidecar.wire.presets import spell_out
from sidecar.wire.requests.schemas import child, choices, descend, request_schema, types
from sidecar.wire.requests.validation import quote, validate
from sidecar.wire.views.viewer import Viewer
from sidecar.wire.views.words import say

LEADING_NUMBER = re.compile(r"\s*[-+]?([0-9]{1,30}(\.[0-9]{0,30})?|\.[0-9]{1,30}|Infinity)")
JOINER = "\u200d"
GOES_ON = re.compile("[\u200d\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]")
"""With the combining marks, what belongs to the character before it: a joiner, a skin tone, a flag's letters."""
OPEN_FLAG = re.compile("(?<![\U0001f1e6-\U0001f1ff])([\U0001f1e6-\U0001f1ff]{2})*[\U0001f1e6-\U0001f1ff]$")
AS_GIVEN = ("id", "at", "mount", "attacks")
Oddity = tuple[str, Any, Any]
"""A figure, what it was, and what it counts as."""


def shortened(text: str) -> str:
    """Never inside a character, and to a length that holds in JavaScript too, where an emoji counts two."""
    end = len(text[:LONGEST_NAME].encode("utf-16-le")[: 2 * LONGEST_NAME].decode("utf-16-le", "ignore"))
    if end == len(text):
        return text
    while end and (text[end - 1] == JOINER or GOES_ON.match(text[end]) or unicodedata.category(text[end])[0] == "M"):
        end -= 1
    return text[: end - bool(OPEN_FLAG.search(text[:end]))]


def _number(value: Any, schema: Json, usual: Any) -> Any:
    if isinstance(value, str) and (leading := LEADING_NUMBER.match(value)):
        value = tidy(max(-1e9, min(float(leading[0]), 1e9)))
    if type(value) not in (int, float):
        return usual
    if value <= schema.get("exclusiveMinimum", -math.inf):
        return 1
    value = max(schema.get("minimum", 0), min(value, schema["maximum"]))
    return math.floor(value + 0.5) if "integer" in types(schema) else value


def _text(value: Any, schema: Json) -> str | None:
    text = value if isinstance(value, str) else str(value) if type(value) in (int, float) else ""
    return (text if len(text) <= schema["maxLength"] else shortened(text)) or None


def _fitted(name: str, value: Any, schema: Json, usual: Any, oddities: list[Oddity]) -> Any:
    """As near as the schema allows. What cannot be made to fit comes back as it is, for the schema to refuse."""
    kinds = types(schema)
    if value is None:
        return usual
    if name == "cells":
        now = [cell for cell in value if _is_near(cell, child(child(schema, 0), 0))] if type(value) is list else value
        oddities += [(name, len(value), len(now))] if now != value else []
        return now or None
    if "array" in kinds:
        return _list(value if isinstance(value, list) else [], child(schema, 0))[: schema["maxItems"]]
    if "object" in kinds:
        return _members(name, value if isinstance(value, dict) else {}, schema, oddities)
    if "boolean" in kinds:
        return value
    if choices(schema):
        now = value if value in choices(schema) else usual
    else:
        now = _number(value, schema, usual) if "maximum" in schema else _text(value, schema)
    if now != value and str(now) != str(value).strip() and name not in ("name", "level", "damage"):
        oddities.append((name, value, now))
    return now


def _is_near(cell: Any, offset: Json) -> bool:
    return type(cell) is not list or all(type(part) is not int or abs(part) <= offset["maximum"] for part in cell)


def _list(items: list[Any], schema: Json) -> list[Any]:
    if "maximum" in schema:
        return [item for item in items if type(item) in (int, float) and 0 <= item <= schema["maximum"]]
    words = dict.fromkeys(item for item in items if isinstance(item, str) and item)
    if choices(schema):
        return [word for word in words if word in choices(schema)]
    return list(dict.fromkeys(filter(None, (_text(word, schema) for word in words))))


def _members(name: str, given: Json, schema: Json, oddities: list[Oddity]) -> Json:
    """Of a sheet, of senses or of orders. One that is unknown or blank is dropped, and nobody is told of an order."""
    known = [key for key in given if child(schema, key) and 0 < len(key) <= 200][: schema.get("maxProperties")]
    told, usual = [] if name == "orders" else oddities, 0 if name == "senses" else None
    fitted = {
        key: given[key] if key in AS_GIVEN else _fitted(key, given[key], child(schema, key), usual, told)
        for key in known
    }
    return {key: value for key, value in fitted.items() if value is not None}


class Leniency:
    """`request` is the one given, made strict. `warnings` says what that took, once it has been played."""

    def __init__(self, fight: FightState, given: Json, viewer: Viewer) -> None:
        self._fight, self._viewer = fight, viewer
        self._schema = request_schema("scene.update", fight.catalog)
        self._is_whole = given["type"] == "scene.sync" or given.get("whole", False)
        self._oddities: dict[str, list[Oddity]] = {}
        self._left_out: dict[str, tuple[str, str]] = {}
        """By id, its name and why."""
        self.request = request = {name: value for name, value in given.items() if name != "lenient"}
        if isinstance(request.get("title"), str):
            request["title"] = shortened(request["title"])
        if isinstance(sides := request.get("side_orders"), dict):
            orders = descend(self._schema, ["side_orders", ""])
            request["side_orders"] = {side: _fitted("orders", own, orders, {}, []) for side, own in sides.items()}
        if "tokens" in request:
            self._take_tokens()

    def _take_tokens(self) -> None:
        fight, request = self._fight, self.request
        is_sync = request["type"] == "scene.sync"
        self._on_hexes = request.get("grid", PLAIN_GRID if is_sync else fight.board.grid.spec)["kind"] == "hex"
        rules = (
            Rulebook(spell_out(request["rules"], fight.catalog), fight.catalog) if "rules" in request else fight.rules
        )
        self._needs_place = rules.arena.has_map and "near" not in request
        tokens = [self._tamed(token) for token in request["tokens"]]
        for token in tokens:
            if fault := self._fault(token):
                self._left_out[token["id"]] = self._as_left(token).get("name") or token["id"], fault
        request["tokens"] = [token for token in tokens if token["id"] not in self._left_out]
        if not is_sync and (gone := [id for id in self._left_out if id in fight.board.creatures]):
            request["remove"] = [*request.get("remove", ()), *gone]
        staying = () if is_sync else fight.board.creatures.keys() - set(request.get("remove", ()))
        self._unseat({id: fight.get("token", id).get("mount") for id in staying})

    def _as_left(self, token: Json) -> Json:
        """With what the sidecar has of it already, if this is only a part."""
        creature = None if self._is_whole else self._fight.board.creatures.get(token["id"])
        return self._fight.get("token", creature.id) | {"at": creature.at} | token if creature else token

    def _tamed(self, given: Json) -> Json:
        oddities, token = self._oddities.setdefault(given["id"], []), Json()
        for name, value in sorted(given.items(), key=lambda field: field[0] == "sheet"):
            schema = descend(self._schema, ["tokens", 0, name])
            usual = DEFAULTS.get(name, 0 if name == "elevation" else [] if name == "conditions" else {})
            token[name] = _fitted(name, value, schema, usual, oddities) if schema and name not in AS_GIVEN else value
        if "name" in token:
            token["name"] = shortened(token["name"] or "") or token["id"]
        figures = DEFAULTS | self._as_left(token)
        # `reach` is the longest, also where the GM has corrected it downwards.
        if (shorter := [one for one in figures["reaches"] if one < figures["reach"]]) != figures["reaches"]:
            token["reaches"] = shorter
        if figures["min_reach"] > figures["reach"]:
            token["min_reach"] = figures["reach"]
            oddities.append(("min_reach", figures["min_reach"], figures["reach"]))
        return token

    def _fault(self, token: Json) -> str | None:
        try:
            validate({"type": "scene.update", "id": "-", "encounter": "-", "tokens": [token]}, self._fight.catalog)
        except RequestError as error:
            return error.message
        id, whole = token["id"], self._as_left(token)
        if "side" not in token and (self._is_whole or id not in self._fight.board.creatures):
            return say(why(None, "refused.new_token", id=id), self._viewer)
        if self._needs_place and not whole.get("at"):
            return say(why(None, "refused.no_position", id=id), self._viewer)
        if self._on_hexes and any(part % 1 for part in token.get("at") or ()):
            return say(why(None, "refused.between_hexes", id=id), self._viewer)
        return say(fault[0], self._viewer) if (fault := misfit(id, whole, self._on_hexes)) else None

    def _unseat(self, mounts: dict[str, str | None]) -> None:
        """Those whose mount is missing, or rides. Where the stack's other half was not sent, this half gives way."""
        seated = {token["id"]: token for token in self.request["tokens"] if token.get("mount")}
        mounts |= {token["id"]: self._as_left(token).get("mount") for token in self.request["tokens"]}
        ridden = {mount for id, mount in mounts.items() if id not in seated}
        for id, token in seated.items():
            if mounts.get(token["mount"], "missing") is not None or id in ridden:
                self._oddities[id].append(("mount", token["mount"], None))
                token["mount"] = None

    def warnings(self) -> list[Json]:
        found = []
        for id, oddities in self._oddities.items():
            if id in self._left_out:
                name, fault = self._left_out[id]
                code, reason = "left_out", why(None, "token.left_out", name=name, because=fault)
            elif oddities:
                figures = [self._counts_as(*oddity) for oddity in oddities]
                code, reason = "odd_token", why(None, "token.odd", who=id, changes=figures)
            else:
                continue
            found.append({"code": code, "token": id, "message": say(reason, self._viewer)})
        return found

    def _counts_as(self, figure: str, was: Any, now: Any) -> str:
        was = self._viewer.name(was) if figure == "mount" else was[:60] if isinstance(was, str) else quote(was)
        return say(why(None, "token.counts_as", odd=figure, was=was, now=now), self._viewer)
