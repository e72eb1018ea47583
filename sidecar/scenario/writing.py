"""Writes a scenario file, one token or step to a line."""

import re
from typing import Any

import orjson
import yaml

from sidecar.engine.facts import Json

# The marks that reverse text are printable to YAML, and would rearrange a terminal's lines.
REVERSING = re.compile("[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")
DUMPER = getattr(yaml, "CSafeDumper", yaml.SafeDumper)


def _flow(value: Any) -> str:
    # The copy shares no parts, so the dumper writes no aliases. In a list, even bare text stays on one line.
    json = orjson.dumps(value).decode()
    text: str = yaml.dump(
        [orjson.loads(json)],
        Dumper=DUMPER,
        default_flow_style=True,
        width=2**30,
        allow_unicode=not REVERSING.search(json),
        sort_keys=False,
    )
    return text.strip()[1:-1]


def write_scenario(fields: Json) -> str:
    lines = []
    for name, value in fields.items():
        if isinstance(value, list) and value:
            lines += [f"{name}:", *(f"  - {_flow(item)}" for item in value)]
        else:
            lines.append(f"{name}: {_flow(value)}")
    return "\n".join(lines) + "\n"


def write_history(requests: list[Json]) -> str:
    """Ids of prompts and attacks follow from the requests before them, so they come out the same when it is played."""
    scene, *steps = (
        {field: value for field, value in one.items() if field not in ("id", "encounter")} for one in requests
    )
    del scene["type"]
    return write_scenario({"exact": True} | scene | {"steps": steps})
