"""Checks what the sidecar sends against the published schemas."""

import json
from functools import cache

import jsonschema
import jsonschema_rs
from referencing import Registry, Resource

from sidecar.files import SCHEMAS

BASE = "https://schemas.invalid/"


def _closed(node):
    """The schemas leave room for later fields. Ours must all be declared, so the tests' copy leaves none."""
    if isinstance(node, list):
        return [_closed(item) for item in node]
    if not isinstance(node, dict):
        return node
    closed = {key: _closed(value) for key, value in node.items()}
    is_shape = "properties" in node and "object" in node.get("type", ()) and "effects" not in node["properties"]
    return closed | {"additionalProperties": False} if is_shape else closed


@cache
def documents():
    return {
        path.relative_to(SCHEMAS).as_posix(): json.loads(path.read_text("utf-8")) for path in SCHEMAS.rglob("*.json")
    }


@cache
def validator(name, reference=True):
    resources = [(BASE + other, _closed(schema)) for other, schema in documents().items()]
    root = {"$ref": BASE + name, "unevaluatedProperties": False}
    if not reference:
        return jsonschema_rs.Draft202012Validator(root, registry=jsonschema_rs.Registry(resources))
    registry = Registry().with_resources((uri, Resource.from_contents(schema)) for uri, schema in resources)
    return jsonschema.Draft202012Validator(root, registry=registry)


def check_reply(request_type, reply, reference=True):
    """The reference validator is the second opinion; the wire's own is for tests that send thousands."""
    name = f"results/{request_type}.json" if reply["type"] == "result" else f"{reply['type']}.json"
    validator(name, reference).validate(reply)
    return reply
