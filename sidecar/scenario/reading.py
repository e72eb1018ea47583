"""A scenario file, as a list of steps."""

from functools import lru_cache
from textwrap import indent
from threading import Event
from typing import NamedTuple

import orjson

from sidecar.engine.history.facts import Json
from sidecar.engine.play.catalog import Catalog
from sidecar.rules.presets import START
from sidecar.scenario.maps import is_map, read_map
from sidecar.scenario.outline import HINTS, NO_BREAK, Node, ScenarioError, outline
from sidecar.scenario.spelling import TRUTHS, Speller, fold, keyword
from sidecar.wire.game import CHANGES, ENVELOPE, LOOKS
from sidecar.wire.presets import BUILT_IN
from sidecar.wire.requests.schemas import request_schema
from sidecar.wire.requests.validation import quote, suggest, validate

TEXTS = ("about", "hint", "credit")
LISTS = ("setup", "steps")
POSITION = {"type": ["array", "null"], "items": {"type": "number"}}
STEP_TYPES = sorted(CHANGES | LOOKS)


class ScenarioStep(NamedTuple):
    request: Json
    node: Node
    note: str = ""

    def line_of(self, pointer: str | None) -> int:
        """The line of the field that a JSON Pointer names, or of the nearest thing around it."""
        node, line = self.node, self.node.line
        for part in (pointer or "").split("/")[1:]:
            name = keyword(part.replace("~1", "/").replace("~0", "~"))
            found = [(key.line, value) for key, value in node.members if keyword(key.text or "") == name]
            if not node.is_mapping and node.items and name.isdecimal():
                found = [(item.line, item) for item in node.items[int(name) :][:1]]
            if not found:
                break
            line, node = found[0]
        return line


class Scenario(NamedTuple):
    title: str
    about: str
    hint: str
    credit: str
    steps: list[ScenarioStep]
    """The first is the `scene.sync` of its board."""
    setup: int
    exact: bool
    picture: Json | None = None
    """For a map, where its picture lies."""
    level: str | None = None
    """For a map with several levels, the one to begin on."""


def _from_a_map(text: str) -> Scenario | None:
    if not (text := text.removeprefix("\ufeff")).lstrip().startswith("{"):
        return None
    try:
        document = orjson.loads(text)
    except orjson.JSONDecodeError as error:
        if '"map_size"' in text[:1000]:
            raise ScenarioError(error.lineno, f"this map is damaged or cut short: {error.msg}") from None
        return None
    if not is_map(document):
        return None
    board, picture, about, level = read_map(document)
    sync = ScenarioStep({"type": "scene.sync", "tokens": []} | START | board, Node(0))
    return Scenario(board.get("title", ""), about, "", "", [sync], 1, True, picture, level)


def read_scenario(text: str, catalog: Catalog = BUILT_IN, stop: Event | None = None) -> Scenario:
    if scenario := _from_a_map(text):
        return scenario
    root = outline(text, stop)
    board_fields = [field for field in request_schema("scene.sync")["properties"] if field not in ("type", *ENVELOPE)]
    known, own, board = [*board_fields, *TEXTS, *LISTS, "exact"], {}, []
    for key, value in root.members:
        name = keyword(key.text or "")
        if name not in known:
            hint = f". {HINTS[NO_BREAK]}" if NO_BREAK in (key.text or "") else suggest(name, known)
            raise ScenarioError(key.line, f"There is no field {quote(key.text)} in a scenario{hint}")
        if name in own:
            raise ScenarioError(key.line, f"{quote(name)} is given twice")
        if name in board_fields:
            board += [key, value]
        else:
            own[name] = value
    exact = TRUTHS.get(fold(_text(own.get("exact"))), False)
    speller = Speller(exact, catalog, stop)
    scene = speller.read(root._replace(items=board), request_schema("scene.sync", catalog))
    if "tokens" not in scene:
        raise ScenarioError(root.line, 'a scenario needs "tokens", the list of its creatures')
    setup, steps = ([_step(node, speller, catalog) for node in _items(own.get(name), name)] for name in LISTS)
    speller.check_sources()
    about, hint, credit = (_text(own.get(name)) for name in TEXTS)
    sync = ScenarioStep({"type": "scene.sync"} | scene, root)
    return Scenario(str(scene.get("title") or ""), about, hint, credit, [sync, *setup, *steps], 1 + len(setup), exact)


def read_rules(text: str, catalog: Catalog = BUILT_IN) -> str | Json:
    """A scenario's `rules`, by itself."""
    if not text.strip():
        raise ScenarioError(0, "name a preset, such as plain")
    scenario = read_scenario(f"rules:\n{indent(text, ' ')}\ntokens: []", catalog)
    request = scenario.steps[0].request
    validate({"id": "1", "encounter": "1", "rules": None} | request, catalog)
    rules: str | Json = request["rules"]
    return rules


def _text(node: Node | None) -> str:
    if node is not None and node.text is None:
        raise ScenarioError(node.line, "this must be text")
    return (node.text or "").strip() if node else ""


def _items(node: Node | None, name: str) -> list[Node]:
    if node is not None and (node.is_mapping or node.text):
        raise ScenarioError(node.line, f'"{name}" must be a list, each step beginning with "- "')
    return (node.items or []) if node else []


@lru_cache(64)
def _step_schema(type: str, catalog: Catalog) -> Json:
    schema = request_schema(type, catalog)
    extra: Json = {"target_to": POSITION, "attacker_to": POSITION} if type == "prompt.answer" else {}
    extra |= {"repeat": {"type": "boolean"}} if type == "token.act" else {}
    return schema | {"properties": schema["properties"] | extra | {"note": {"type": "string"}}}


def _step(node: Node, speller: Speller, catalog: Catalog) -> ScenarioStep:
    typed = next((value for key, value in node.members if keyword(key.text or "") == "type"), None)
    if typed is None:
        raise ScenarioError(node.line, 'a step needs a "type", such as {type: token.move, token: orc, path: [[2, 3]]}')
    type = fold(_text(typed))
    if type not in STEP_TYPES:
        raise ScenarioError(typed.line, f"There is no step of type {quote(type)}{suggest(type, STEP_TYPES)}")
    request = speller.read(node, _step_schema(type, catalog)) | {"type": type}
    note = request.pop("note", "")
    return ScenarioStep(
        {field: value for field, value in request.items() if field not in ("id", "encounter")}, node, str(note or "")
    )
