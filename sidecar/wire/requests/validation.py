"""Checks a request against its schema, and says what is wrong in a sentence that helps."""

import base64
import json
import re
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from functools import lru_cache
from typing import Any

import orjson
from jsonschema_rs import Draft202012Validator, ValidationError

from sidecar.board.grid import cell_feet
from sidecar.engine.history.facts import Json
from sidecar.engine.play.catalog import Catalog
from sidecar.wire.errors import RequestError
from sidecar.wire.presets import BUILT_IN
from sidecar.wire.requests.schemas import choices, descend, request_schema, request_types, types

DEEPEST = 32
MOST_WALLS, MOST_TERRAIN = 20_000, 100_000
MOST_LEVEL_LISTS = 100
CELL_FEET = (2, 100)
POINT_ZERO = re.compile(rb"\.0[,\]}]")
KINDS = {
    "string": "text",
    "integer": "a whole number",
    "number": "a number",
    "boolean": "true or false",
    "array": "a list",
    "object": "an object",
    "null": "null",
}
BOUNDS = {
    "minimum": ("invalid", "must be at least {}"),
    "exclusiveMinimum": ("invalid", "must be more than {}"),
    "maximum": ("invalid", "must be at most {}"),
    "minItems": ("invalid", "needs at least {} items"),
    "maxItems": ("too_large", "may have at most {} items"),
    "minProperties": ("invalid", "needs at least {} field"),
    "maxProperties": ("too_large", "may have at most {} fields"),
    "minLength": ("invalid", "must not be empty"),
    "maxLength": ("too_large", "may be at most {} characters long"),
}


def parse(frame: str | bytes) -> Any:
    try:
        return orjson.loads(frame)
    except orjson.JSONDecodeError as error:
        if "depth" in error.msg or "recursion" in error.msg:
            raise _too_deep() from None
        raise RequestError("bad_json", f"This is not JSON: {error.msg} at character {error.pos}") from None


def own_copy(request: Any) -> Any:
    """For a request from Python, which its caller may go on changing."""
    try:
        return _with_whole_numbers(orjson.loads(orjson.dumps(request)))
    except orjson.JSONEncodeError as error:
        if "Recursion" in str(error):
            raise _too_deep() from None
        raise RequestError("invalid", f"This cannot be written as JSON: {error}") from None


def _with_whole_numbers(value: Any) -> Any:
    """To JSON and its schemas 1.0 is the integer 1, but Python will not count or index with it."""
    if not POINT_ZERO.search(text := orjson.dumps(value)):
        return value
    return json.loads(text, parse_float=lambda number: int(number[:-2]) if number.endswith(".0") else float(number))


def id_of(request: Any) -> str | None:
    id = request.get("id") if isinstance(request, dict) else None
    return id if isinstance(id, str) and len(id) <= 200 else None


def validate(request: Any, catalog: Catalog = BUILT_IN) -> Json:
    if not isinstance(request, dict):
        raise RequestError("invalid", "A request must be a JSON object")
    type = request.get("type")
    if not isinstance(type, str) or type not in request_types():
        problem = f"There is no request of type {quote(type)}" if isinstance(type, str) else "A request needs a type"
        raise RequestError("invalid", problem + suggest(type, sorted(request_types())), "/type")
    strict = _strict_part(request) if request.get("lenient") is True else request
    try:
        _validator(type, catalog).validate(strict)
    except ValidationError as error:
        # No schema lets deep nesting pass, so only a refused request need be measured.
        raise (_too_deep() if _is_too_deep(error.instance) else _explain(error, strict, catalog)) from None
    except ValueError:
        raise _too_deep() from None
    if type.startswith(("scen", "gm.edit")):
        check_board(request.get("scene", request))
    # Only now that its lists are known to be short: orjson sets hundreds of bytes aside for each item that it writes.
    valid: Json = _with_whole_numbers(request)
    return valid


def _strict_part(request: Json) -> Json:
    """Less what `leniency` will bring within the schema. Even an odd token must have an id to be told by."""
    try:
        orjson.dumps(request)
    except orjson.JSONEncodeError:
        raise _too_deep() from None
    strict = dict(request)
    if isinstance(request.get("title"), str):
        strict["title"] = ""
    if isinstance(sides := request.get("side_orders"), dict):
        strict["side_orders"] = {side: {} for side in sides}
    if isinstance(tokens := request.get("tokens"), list):
        strict["tokens"] = [
            {"id": one["id"], "side": None} if isinstance(one, dict) and "id" in one else one for one in tokens
        ]
    return strict


def bytes_in(request: Json) -> bytes:
    try:
        return base64.b64decode(request["base64"], validate=True)
    except ValueError:
        raise RequestError("invalid", '"base64" is not Base64', "/base64") from None


def quote(value: Any) -> str:
    text = ""
    # A piece at a time, since only the start is wanted of what may be megabytes.
    for piece in json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).iterencode(value):
        if len(text := text + piece) > 60:
            return f"{text[:60]}…"
    return text


def suggest(value: Any, allowed: Sequence[Any]) -> str:
    """What was probably meant, or else what is allowed."""
    words = {str(choice).lower(): choice for choice in allowed}
    typed = str(value)[:60].strip().lower() if isinstance(value, str | int | float) else ""
    if close := get_close_matches(typed, [word for word in words if len(word) > 1], n=1):
        return f". Did you mean {quote(words[close[0]])}?"
    return f". Choose from {', '.join(map(quote, allowed))}" if allowed else ""


def pointer(path: Iterable[str | int]) -> str:
    return "".join(f"/{str(key)[:200].replace('~', '~0').replace('/', '~1')}" for key in path)


@lru_cache(256)
def _validator(type: str, catalog: Catalog) -> Draft202012Validator:
    return Draft202012Validator(request_schema(type, catalog))


def _too_deep() -> RequestError:
    return RequestError("too_large", f"A request may be nested at most {DEEPEST} deep")


def _is_too_deep(value: Any) -> bool:
    level = [value]
    for _ in range(DEEPEST):
        nests = [node.values() if isinstance(node, dict) else node for node in level if isinstance(node, dict | list)]
        if not (level := [item for nest in nests for item in nest][:10_000]):
            return False
    return True


def _explain(error: ValidationError, request: Json, catalog: Catalog) -> RequestError:
    root, path = request_schema(request["type"], catalog), list(error.instance_path)
    schema, keyword, value = descend(root, path), error.schema_path[-1], error.instance
    name = next((f'"{key[:60]}"' for key in reversed(path) if isinstance(key, str)), "The request")
    name = f"An item of {name}" if path and isinstance(path[-1], int) else name
    rules: list[Any] = [root]
    for key in error.schema_path:
        rules.append(rules[-1][int(key) if isinstance(rules[-1], list) else key])
    given: Any = request
    for key in path:
        given = given[key]

    known = list(schema.get("properties", ()))
    if isinstance(given, dict) and schema.get("additionalProperties") is False:
        # A typo shows as a missing field too; the typo is the better clue.
        for field in given:
            if field not in known:
                message = f"There is no field {quote(field)} here{suggest(field, known)}"
                if path[-1:] == ["rules"] and not message.endswith("?"):
                    message += ". A house rule of your own must be loaded first"
                return RequestError("invalid", message, pointer([*path, field]))
    if keyword == "required":
        field = next(field for field in rules[-1] if field not in given)
        about = descend(schema, [field]).get("description", "")
        return RequestError("invalid", f'{name} needs "{field}". {about}'.strip(), pointer([*path, field]))
    if "propertyNames" in error.schema_path or keyword in ("oneOf", "anyOf"):
        return _explain_combination(rules, given, path)
    if keyword in BOUNDS:
        code, phrase = BOUNDS[str(keyword)]
        return RequestError(code, f"{name} {phrase.format(rules[-1])}", pointer(path))
    if keyword in ("enum", "const") or (keyword == "type" and choices(schema) and "object" not in types(schema)):
        allowed = choices(rules[-2]) or choices(schema) or [rules[-1]]
        return RequestError("invalid", f"{name} cannot be {quote(value)}{suggest(value, allowed)}", pointer(path))
    wanted = " or ".join(KINDS[kind] for kind in types(rules[-2]))
    return RequestError("invalid", f"{name} must be {wanted}, not {quote(value)}", pointer(path))


def _explain_combination(rules: list[Any], given: Json, path: list[str | int]) -> RequestError:
    """Fields that do not go together: the schema's own description says which do."""
    holder = next(rule for rule in reversed(rules) if isinstance(rule, dict) and "description" in rule)
    allowed = holder.get("propertyNames", {}).get("enum")
    if stray := next((field for field in given if allowed and field not in allowed), None):
        return RequestError(
            "invalid", f"{quote(stray)} does not belong here. {holder['description']}", pointer([*path, stray])
        )
    return RequestError("invalid", holder["description"], pointer(path))


def check_board(scene: Json) -> None:
    if len(scene.get("walls", ())) > MOST_WALLS:
        raise RequestError("too_large", f"A map may have at most {MOST_WALLS} walls", "/walls")
    if sum(len(patch["cells"]) for patch in scene.get("terrain", ())) > MOST_TERRAIN:
        raise RequestError("too_large", f"A map may have at most {MOST_TERRAIN} cells of terrain", "/terrain")
    if len({frozenset(patch.get("levels", ())) for patch in scene.get("terrain", ())}) > MOST_LEVEL_LISTS:
        raise RequestError(
            "too_large", f"Terrain may use at most {MOST_LEVEL_LISTS} different lists of levels", "/terrain"
        )
    for field in ("walls", "terrain", "add_walls", "add_terrain"):
        for number, one in enumerate(scene.get(field, ())):
            if "top" in one and one["top"] < one.get("bottom", one["top"]):
                raise RequestError("invalid", '"top" must not be below "bottom"', f"/{field}/{number}/top")
    if len({(patch.get("bottom"), patch.get("top")) for patch in scene.get("terrain", ())}) > MOST_LEVEL_LISTS:
        raise RequestError("too_large", f"Terrain may use at most {MOST_LEVEL_LISTS} different heights", "/terrain")
    if not CELL_FEET[0] <= cell_feet(scene.get("grid", {})) <= CELL_FEET[1]:
        message = "Cells from {} ft to {} ft are supported".format(*CELL_FEET)
        raise RequestError("invalid", message, "/grid/distance")
