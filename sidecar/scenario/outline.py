"""Parses YAML or JSON into a tree that keeps each value's text and line, and leaves its meaning to the schema.

YAML's own guesses would make `off` false and `3.5` a number. The lines are PyYAML's marks, read from its events:
its `compose` keeps both marks of every value, and can be neither called off nor held to a depth.
"""

import json
import re
from pathlib import Path
from threading import Event
from typing import NamedTuple

from sidecar.wire.errors import RequestError
from sidecar.wire.requests.validation import DEEPEST

LARGEST_FILE, LARGEST_MAP = 16 * 2**20, 100 * 2**20
TOO_LONG = f"a scenario may be at most {LARGEST_FILE // 2**20} MiB"
# JSON writes an emoji as two escapes, which YAML refuses.
SURROGATE_PAIR = re.compile(r"(?<!\\)\\ud[89ab][0-9a-f]{2}\\ud[c-f][0-9a-f]{2}", re.IGNORECASE)
NO_BREAK = "\xa0"
HINTS = {
    "```": "Remove the ``` lines around it",
    NO_BREAK: "There is a no-break space here, as copying from a web page leaves; type a plain one",
    "// ": "A comment begins with #, not //",
    "\t": "Indent with spaces, not tabs",
}


class ScenarioError(RequestError):
    def __init__(self, line: int, message: str, code: str = "invalid") -> None:
        """What comes from a map has line 0."""
        super().__init__(code, f"Line {line}: {message}" if line else message)


def heed(stop: Event | None) -> None:
    """Another thread sets `stop` when nobody is waiting for the scenario any more."""
    if stop is not None and stop.is_set():
        raise RequestError("stale", "The reading of this scenario was called off")


class Node(NamedTuple):
    line: int
    text: str | None = None
    quoted: bool = False
    items: "list[Node] | None" = None
    """A mapping's are its keys and values by turns."""
    is_mapping: bool = False

    @property
    def members(self) -> "list[tuple[Node, Node]]":
        items = self.items if self.is_mapping and self.items else []
        return list(zip(items[::2], items[1::2], strict=True))


def read_file(path: Path) -> str:
    """An export is as long as its fight was, and so has no limit."""
    with path.open("rb") as file:
        start = file.read(64)
        is_export = start.decode(json.detect_encoding(start), "ignore").startswith("exact: true")
        if not is_export and path.stat().st_size > LARGEST_MAP:
            raise RequestError("too_large", f"A map may be at most {LARGEST_MAP // 2**20} MiB, and {TOO_LONG}")
        return decode(start + file.read(-1 if is_export else LARGEST_MAP))


def decode(data: bytes) -> str:
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise ScenarioError(line, "this is not UTF-8 or UTF-16 text; save the file as UTF-8") from None


def outline(text: str, stop: Event | None = None) -> Node:
    # Imported here, since it would slow every start.
    import yaml

    text = text.removeprefix("\ufeff")
    if len(text) > LARGEST_FILE and not text.startswith("exact: true"):
        raise RequestError("too_large", f"This is no map, and {TOO_LONG}")
    if text.lstrip().startswith("{"):
        text = SURROGATE_PAIR.sub(lambda pair: json.loads(f'"{pair[0]}"'), text)
    documents: list[Node] = []
    nests = [documents]
    try:
        for event in yaml.parse(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader)):
            heed(stop)
            line = event.start_mark.line + 1 if event.start_mark else 1
            if isinstance(event, yaml.ScalarEvent):
                nests[-1].append(Node(line, event.value, bool(event.style)))
            elif isinstance(event, yaml.CollectionStartEvent):
                if len(nests) > DEEPEST:
                    raise ScenarioError(line, f"this is nested more than {DEEPEST} deep", "too_large")
                items: list[Node] = []
                nests[-1].append(Node(line, items=items, is_mapping=isinstance(event, yaml.MappingStartEvent)))
                nests.append(items)
            elif isinstance(event, yaml.CollectionEndEvent):
                nests.pop()
            elif isinstance(event, yaml.AliasEvent):
                raise ScenarioError(line, "aliases (*name) are not supported; write the value out")
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        begun = f" {error.context} from line {error.context_mark.line + 1}" if error.context_mark else ""
        nearby = "".join(text.split("\n")[max(0, line - 3) : line])
        hint = next((f". {hint}" for sign, hint in HINTS.items() if sign in nearby), "")
        raise ScenarioError(line, f"this is not YAML or JSON: {error.problem}{begun}{hint}") from None
    except (yaml.YAMLError, UnicodeError):
        control = re.search(r"[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff\ufffe\uffff]", text)
        line = text.count("\n", 0, control.start() if control else 0) + 1
        raise ScenarioError(line, "there is a control character here, so this may not be a text file") from None
    documents = [node for node in documents if node.text != ""]
    if len(documents) > 1:
        raise ScenarioError(documents[1].line, "a second document begins here, and a file holds one scenario")
    if not documents or not documents[0].is_mapping:
        raise ScenarioError(
            documents[0].line if documents else 1, "a scenario is a set of fields, such as tokens and steps"
        )
    return documents[0]
