"""Reads the schemas, and finds one's way about in them."""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Any

import orjson

from sidecar.engine.history.facts import Json
from sidecar.engine.play.catalog import Catalog
from sidecar.files import SCHEMAS
from sidecar.wire.presets import BUILT_IN
from sidecar.wire.requests.composing import compose

BASE = "https://schemas.invalid/"


@cache
def request_types() -> frozenset[str]:
    return frozenset(path.stem for path in (SCHEMAS / "requests").glob("*.json"))


@cache
def shipped() -> dict[str, Json]:
    """By path under `schemas/`."""
    return {path.relative_to(SCHEMAS).as_posix(): orjson.loads(path.read_bytes()) for path in SCHEMAS.rglob("*.json")}


@lru_cache(8)
def documents(catalog: Catalog) -> dict[str, Json]:
    return shipped() if catalog is BUILT_IN else compose(shipped(), catalog)


@lru_cache(256)
def request_schema(type: str, catalog: Catalog = BUILT_IN) -> Json:
    """With each `$ref` replaced by what it refers to."""
    composed = documents(catalog)
    schema: Json = _inline(composed[f"requests/{type}.json"], composed["definitions.json"]["$defs"])
    return schema


def _inline(node: Any, defs: Json) -> Any:
    if isinstance(node, list):
        return [_inline(item, defs) for item in node]
    if not isinstance(node, dict):
        return node
    inlined = {key: _inline(value, defs) for key, value in node.items() if key not in ("$ref", "examples")}
    return _inline(defs[node["$ref"].rpartition("/")[2]], defs) | inlined if "$ref" in node else inlined


def checker(schemas: dict[str, Json], name: str) -> Any:
    """The reference implementation's validator for one message. It is far too slow for the wire."""
    from jsonschema import Draft202012Validator
    from referencing import Registry, Resource

    resources = ((BASE + path, Resource.from_contents(schema)) for path, schema in schemas.items())
    return Draft202012Validator({"$ref": BASE + name}, registry=Registry().with_resources(resources))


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
