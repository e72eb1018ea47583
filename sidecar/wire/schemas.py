"""Reads the schemas, and finds one's way about in them."""

from collections.abc import Iterable
from functools import cache
from typing import Any

import orjson

from sidecar.engine.facts import Json
from sidecar.files import SCHEMAS


@cache
def request_types() -> frozenset[str]:
    return frozenset(path.stem for path in (SCHEMAS / "requests").glob("*.json"))


@cache
def request_schema(type: str) -> Json:
    """With each `$ref` replaced by what it refers to."""
    schema: Json = _inline(_read(f"requests/{type}.json"))
    return schema


@cache
def _read(name: str) -> Any:
    return orjson.loads((SCHEMAS / name).read_bytes())


def _inline(node: Any) -> Any:
    if isinstance(node, list):
        return [_inline(item) for item in node]
    if not isinstance(node, dict):
        return node
    inlined = {key: _inline(value) for key, value in node.items() if key not in ("$ref", "examples")}
    if "$ref" not in node:
        return inlined
    return _inline(_read("definitions.json")["$defs"][node["$ref"].rpartition("/")[2]]) | inlined


def child(schema: Json, key: str | int) -> Json:
    """The schema of a member or item; empty where there is none."""
    found = schema.get("items") if isinstance(key, int) else schema.get("properties", {}).get(key)
    if found is None and isinstance(key, str):
        found = schema.get("additionalProperties")
    return found if isinstance(found, dict) else {}


def descend(schema: Json, path: Iterable[str | int]) -> Json:
    for key in path:
        schema = child(schema, key)
    return schema


def choices(schema: Json) -> list[Any]:
    """The values that it allows, if it lists them."""
    return list(schema.get("enum") or schema.get("then", {}).get("enum") or ())


def types(schema: Json) -> list[str]:
    named = schema.get("type", [])
    return [named] if isinstance(named, str) else list(named)
