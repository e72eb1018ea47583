"""Reads each value as its schema wants it, forgiving letter case and stray spaces."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches
from typing import Any

from sidecar.board.creature import CANNOT_FIGHT, CANNOT_MOVE, Creature
from sidecar.engine.catalog import Catalog
from sidecar.engine.facts import Json
from sidecar.scenario.outline import Node, ScenarioError
from sidecar.wire.schemas import child, choices, types
from sidecar.wire.validation import quote

NUMBER = re.compile(r"[-+]?(\d{1,15}(\.\d*)?|\.\d+)(e\+?\d{1,2}|e-\d{1,3})?", re.ASCII)
TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
CONDITIONS = (
    CANNOT_FIGHT
    | CANNOT_MOVE
    | {"blinded", "frightened", "prone", "invisible", "flying", "flat_footed", "surprised"}
    | {"hiding", "unreachable", "levitating", "poisoned", "dodging", "ethereal", "total_cover", "coverTotal"}
)
KINDS_OF_NAME = (
    dict.fromkeys(("id", "token", "attacker", "target", "caster", "mount", "with", "remove", "ends"), "token")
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


class Speller:
    """With `exact`, names and conditions stand as they are written, as an export needs."""

    def __init__(self, exact: bool, catalog: Catalog) -> None:
        self._exact = exact
        features = [name for pack in catalog.packs.values() for name in pack.features]
        tags = [name for pack in catalog.packs.values() for name in pack.tags]
        known = {
            "conditions": CONDITIONS,
            "immune": CONDITIONS,
            "features": features,
            "feature": features,
            "tags": tags,
        }
        self._known = {field: {keyword(name): name for name in names} for field, names in known.items()}
        commands = [*catalog.acts.values(), *catalog.overrides.values()]
        creatures = {name: "token" for act in commands for name, one in act.fields.items() if one.kind is Creature}
        self._kinds = creatures | KINDS_OF_NAME
        self._names: dict[tuple[str, str], str] = {("side", "party"): "party"}

    def read(self, node: Node, schema: Json, field: str = "") -> Any:
        if node.is_mapping:
            return self._mapping(node, schema, field)
        if node.items is not None:
            return [self.read(item, child(schema, 0), field) for item in node.items]
        return self._scalar(node, schema, field)

    def _mapping(self, node: Node, schema: Json, field: str) -> Json:
        read: Json = {}
        for key, value in node.members:
            if key.text is None:
                raise ScenarioError(key.line, "a field's name must be text")
            fixed = schema.get("properties", ())
            name = key.text if key.text in fixed else _like(key.text, fixed) or self._text(key.text, field)
            if name in read:
                raise ScenarioError(key.line, f"{quote(name)} is given twice")
            read[name] = self.read(value, child(schema, name), name)
        return read

    def _scalar(self, node: Node, schema: Json, field: str) -> Any:
        text, kinds = node.text or "", types(schema)
        word = fold(text)
        if not node.quoted and word == "" and ("array" in kinds or "object" in kinds):
            # "advance:" with nothing after it turns the pack on; only "null" turns it off.
            return [] if "array" in kinds else {}
        if not node.quoted and (text if self._exact else word) in ("", "~", "null"):
            return "" if word == "" and kinds == ["string"] else None
        for choice in choices(schema):
            if isinstance(choice, str) and keyword(choice) == keyword(text):
                return choice
        if "boolean" in kinds and word in TRUTHS:
            return TRUTHS[word]
        if ("number" in kinds or "integer" in kinds) and NUMBER.fullmatch(word):
            return int(word) if word.lstrip("+-").isdigit() else float(word)
        if field in ("features", "feature") and not self._exact:
            self._check_feature(node.line, text)
        return self._text(text, field)

    def _check_feature(self, line: int, text: str) -> None:
        """An unknown feature may be for a pack that is not loaded. One that is nearly a known one is a typo."""
        known, word = self._known["features"], keyword(text)[:200]
        if word not in known and (close := get_close_matches(word, known, cutoff=0.85)):
            meant = " or ".join(quote(known[one]) for one in close)
            raise ScenarioError(line, f"There is no feature {quote(text)}. Did you mean {meant}?")

    def _text(self, text: str, field: str) -> str:
        if self._exact:
            return text
        text = unicodedata.normalize("NFC", text).strip()
        if field in self._kinds:
            return self._names.setdefault((self._kinds[field], fold(text)), text)
        return self._known[field].get(keyword(text), text) if field in self._known else text
