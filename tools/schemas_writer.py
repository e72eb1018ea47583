"""Rewrites `schemas/` with what the built-in packs declare: make schemas."""

import json
from typing import Any

from sidecar.files import SCHEMAS
from sidecar.wire.presets import BUILT_IN
from sidecar.wire.requests.composing import compose
from sidecar.wire.requests.schemas import shipped

WIDTH = 120


def laid_out(value: Any, indent: int = 0, taken: int = 0) -> str:
    """On one line where that fits."""
    flat = json.dumps(value, ensure_ascii=False)
    if not isinstance(value, dict | list) or indent + taken + len(flat) < WIDTH:
        return flat
    keyed = isinstance(value, dict)
    members = (
        [(f"{json.dumps(key)}: ", item) for key, item in value.items()]
        if isinstance(value, dict)
        else [("", v) for v in value]
    )
    lines = [" " * (indent + 2) + key + laid_out(item, indent + 2, len(key)) for key, item in members]
    return "{["[not keyed] + "\n" + ",\n".join(lines) + "\n" + " " * indent + "}]"[not keyed]


def write(documents: dict[str, Any]) -> None:
    for name, schema in documents.items():
        if schema != json.loads((SCHEMAS / name).read_bytes()):
            (SCHEMAS / name).write_text(laid_out(schema) + "\n", "utf-8")


if __name__ == "__main__":
    write(compose(shipped(), BUILT_IN))
