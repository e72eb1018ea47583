import ast
import re

import jsonschema
import pytest

from sidecar.files import PACKAGE
from sidecar.wire.presets import BUILT_IN
from sidecar.wire.requests.composing import compose
from sidecar.wire.requests.schemas import request_types, shipped
from sidecar.wire.requests.validation import validate
from sidecar.wire.views.english import PHRASES
from tests.contract import documents, validator

MESSAGES = sorted(name for name in documents() if name != "definitions.json")


@pytest.mark.parametrize("name", MESSAGES)
def test_each_schema_is_sound_and_its_examples_fit(name):
    schema = documents()[name]
    jsonschema.Draft202012Validator.check_schema(schema)
    assert schema["description"] and schema["examples"]
    for example in schema["examples"]:
        validator(name).validate(example)
        assert not validator(name).is_valid(example | {"unheard_of": 1})
        if name.startswith("requests/"):
            assert validate(example) == example


def test_every_request_has_a_result_and_is_in_the_docs():
    manual = (PACKAGE.parent / "docs" / "protocol.md").read_text("utf-8")
    for type in request_types():
        assert f"results/{type}.json" in MESSAGES and f"`{type}`" in manual


def test_the_shipped_schemas_are_what_the_built_in_packs_declare():
    assert compose(shipped(), BUILT_IN) == shipped(), "run make schemas"


def codes_in_the_source():
    """Each code that the engine or the wire gives to `why`, as a pattern: an f-string's fields match any word."""
    for path in PACKAGE.rglob("*.py"):
        for call in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(call, ast.Call) and getattr(call.func, "id", None) == "why":
                code = call.args[1]
                for node in (code.body, code.orelse) if isinstance(code, ast.IfExp) else (code,):
                    if isinstance(node, ast.JoinedStr):
                        yield "".join(
                            re.escape(p.value) if isinstance(p, ast.Constant) else r"\w+" for p in node.values
                        )
                    elif isinstance(node, ast.Constant):
                        yield re.escape(node.value)


def test_every_code_has_words():
    used = set(codes_in_the_source())
    assert len(used) > 70
    assert {pattern for pattern in used if not any(re.fullmatch(pattern, code) for code in PHRASES)} == set()
    assert PHRASES.keys().isdisjoint(BUILT_IN.reasons)
