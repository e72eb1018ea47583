"""Writes a scenario file, one token or step to a line."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

import orjson

from sidecar.engine.history.facts import Json

# The marks that reverse text are printable to YAML, and would rearrange a terminal's lines.
REVERSING = re.compile("[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")
TOO_LONG_TO_READ, TOO_MANY_TO_READ = 5000, 500
"""Past so many characters or steps a line stays JSON, which is YAML too: the dumper is a hundred times slower."""


def _flow(value: Any, plainly: bool = False) -> str:
    # Imported here, since it would slow every start.
    import yaml

    json = orjson.dumps(value).decode()
    if (plainly or len(json) > TOO_LONG_TO_READ) and json.isascii() and json.isprintable():
        return json
    # The copy shares no parts, so the dumper writes no aliases. In a list, even bare text stays on one line.
    text: str = yaml.dump(
        [orjson.loads(json)],
        Dumper=getattr(yaml, "CSafeDumper", yaml.SafeDumper),
        default_flow_style=True,
        width=2**30,
        allow_unicode=not REVERSING.search(json),
        sort_keys=False,
    )
    return text.strip()[1:-1]


def _lines(fields: Json) -> Iterator[str]:
    for name, value in fields.items():
        if isinstance(value, list) and value:
            yield f"{name}:\n"
            yield from (f"  - {_flow(item)}\n" for item in value)
        else:
            yield f"{name}: {_flow(value)}\n"


def write_scenario(fields: Json) -> str:
    return "".join(_lines(fields))


def write_history(requests: list[Json]) -> str:
    return "".join(history_lines(requests))


def history_lines(requests: Iterable[Json]) -> Iterator[str]:
    """Ids of prompts and attacks follow from the requests before them, so they come out the same when it is played."""
    for number, request in enumerate(requests):
        fields = {field: value for field, value in request.items() if field not in ("id", "encounter")}
        if number:
            yield f"  - {_flow(fields, plainly=number > TOO_MANY_TO_READ)}\n"
        else:
            del fields["type"]
            yield from _lines({"exact": True} | fields)
            yield "steps:\n"
