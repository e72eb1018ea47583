"""Reads each value as its schema wants it, forgiving letter case and stray spaces."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches
from threading import Event
from typing import Any

from sidecar.board.creature import Creature
from sidecar.engine.history.facts import Json
from sidecar.engine.play.catalog import Catalog
from sidecar.scenario.outline import Node, ScenarioError, heed
from sidecar.wire.requests.schemas import child, choices, types
from sidecar.wire.requests.validation import MOST_TERRAIN, quote, suggest
from sidecar.wire.views.listing import is_sense

NUMBER = re.compile(r"[-+]?(\d{1,15}(\.\d*)?|\.\d+)(e\+?\d{1,2}|e-\d{1,3})?", re.ASCII)
BLANKS = ("", "~", "null")
TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
NEVER_MISSPELT = {"features": "feature", "feature": "feature", "senses": "sense"}
KINDS_OF_NAME = (
    dict.fromkeys(("id", "token", "attacker", "target", "caster", "mount", "with", "remove", "ends"), "token")
    | dict.fromkeys(("to", "sources"), "token")
    | dict.fromkeys(("side", "heroes", "side_orders"), "side")
    | dict.fromkeys(("owners", "as"), "player")
    | dict.fromkeys(("level", "levels"), "level")
)


def fold(text: str) -> str:
    return unicodedata.normalize("NFKC", text).strip().casefold()


def keyword(text: str) -> str:
    return re.sub(r"[\s-]+", "_", fold(text))


def _like(text: str, names: Iterable[str]) -> str | None:
    wanted = keyword(text)
    return next((name for name in names if keyword(name) == wanted), None)


def _is_blank(node: Node) -> bool:
    return node.text is not None and not node.quoted and fold(node.text) in BLANKS


def _is_left_out(schema: Json, name: str) -> bool:
    """Whether a null is as good as nothing: the field is optional, and null has no meaning of its own there."""
    kinds = [*types(child(schema, name)), *choices(child(schema, name))]
    return name not in schema.get("required", ()) and bool(kinds) and "null" not in kinds and None not in kinds


def _check_held(line: int, token: Json) -> None:
    held, sources = token.get("conditions", []), token["sources"]
    for condition in sources if isinstance(held, list) and isinstance(sources, dict) else ():
        if condition not in held:
            raise ScenarioError(line, f'{quote(condition)} has a source, but is not among this token\'s "conditions"')


class Speller:
    """With `exact`, names and conditions stand as they are written, as an export needs."""

    def __init__(self, exact: bool, catalog: Catalog, stop: Event | None) -> None:
        self._exact, self._stop = exact, stop
        packs = catalog.packs.values()
        features = [feature for pack in packs for feature in pack.features.values()]
        conditions = [name for pack in packs for name in pack.conditions]
        known = {
            "conditions": conditions,
            "immune": conditions,
            "features": [feature.name for feature in features],
            "feature": [feature.name for feature in features],
            "senses": [feature.name for feature in features if is_sense(feature)],
            "tags": [name for pack in packs for name in pack.tags],
        }
        self._known = {field: {keyword(name): name for name in names} for field, names in known.items()}
        commands = [*catalog.acts.values(), *catalog.overrides.values()]
        creatures = {name: "token" for act in commands for name, one in act.fields.items() if one.kind is Creature}
        self._kinds = creatures | KINDS_OF_NAME
        self._names: dict[tuple[str, str], str] = {("side", "party"): "party"}
        self._ids: set[str] = set()
        self._sources: dict[str, int] = {}
        """The line on which each is first named."""

    def read(self, node: Node, schema: Json, field: str = "") -> Any:
        heed(self._stop)
        if node.is_mapping:
            return self._mapping(node, schema, field)
        if node.items is not None:
            if len(node.items) > (most := schema.get("maxItems", MOST_TERRAIN)):
                raise ScenarioError(node.line, f"{quote(field)} may have at most {most} items", "too_large")
            return [self.read(item, child(schema, 0), field) for item in node.items]
        return self._scalar(node, schema, field)

    def check_sources(self) -> None:
        """Once all is read. The rules pass over a source that is not on the board, so a typo would go unseen."""
        for id, line in self._sources.items():
            if id not in self._ids:
                raise ScenarioError(line, f"There is no token {quote(id)}{suggest(id, sorted(self._ids)[:20])}")

    def _mapping(self, node: Node, schema: Json, field: str) -> Json:
        read: Json = {}
        for key, value in node.members:
            if key.text is None:
                raise ScenarioError(key.line, "a field's name must be text")
            fixed = schema.get("properties", ())
            name = key.text if key.text in fixed else _like(key.text, fixed)
            name = name or self._text(key, "conditions" if field == "sources" else field)
            if name in read:
                raise ScenarioError(key.line, f"{quote(name)} is given twice")
            if field == "sources" and value.items is None and not _is_blank(value):
                value = Node(value.line, items=[value])
            read[name] = self.read(value, child(schema, name), field if field == "sources" else name)
            if read[name] is None and not self._exact and name in fixed and _is_left_out(schema, name):
                del read[name]
        # A change to a token may give a source to a condition that it has already.
        if "sources" in read and not self._exact and ("conditions" in read or "side" in schema.get("required", ())):
            _check_held(node.line, read)
        return read

    def _scalar(self, node: Node, schema: Json, field: str) -> Any:
        text, kinds = node.text or "", types(schema)
        word = fold(text)
        if not node.quoted and word == "" and ("array" in kinds or "object" in kinds):
            # "advance:" with nothing after it turns the pack on; only "null" turns it off.
            return [] if "array" in kinds else {}
        if not node.quoted and (text if self._exact else word) in BLANKS:
            return "" if word == "" and kinds == ["string"] else None
        for choice in choices(schema):
            if isinstance(choice, str) and keyword(choice) == keyword(text):
                return choice
        if "boolean" in kinds and word in TRUTHS:
            return TRUTHS[word]
        if ("number" in kinds or "integer" in kinds) and NUMBER.fullmatch(word):
            return int(word) if word.lstrip("+-").isdigit() else float(word)
        return self._text(node, field)

    def _text(self, node: Node, field: str) -> str:
        if self._exact:
            return node.text or ""
        text = unicodedata.normalize("NFC", node.text or "").strip()
        if field in self._kinds:
            name = self._names.setdefault((self._kinds[field], fold(text)), text)
            if field == "id":
                self._ids.add(name)
            elif field == "sources":
                self._sources.setdefault(name, node.line)
            return name
        known, word = self._known.get(field, {}), keyword(text)
        # An unknown one may be for a pack that is not loaded. One that is nearly a known one is a typo.
        if (
            field in NEVER_MISSPELT
            and word not in known
            and (close := get_close_matches(word[:200], known, cutoff=0.85))
        ):
            meant = " or ".join(quote(known[one]) for one in close)
            raise ScenarioError(node.line, f"There is no {NEVER_MISSPELT[field]} {quote(text)}. Did you mean {meant}?")
        return known.get(word, text)
