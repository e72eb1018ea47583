import ast
import re

import jsonschema
import pytest

from sidecar.files import PACKAGE
from sidecar.rules import PACKS
from sidecar.rules.presets import PRESETS
from sidecar.wire.english import PHRASES, WITHOUT_FIGURES, WORDS
from sidecar.wire.schemas import choices, descend, request_schema, request_types
from sidecar.wire.validation import validate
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


def test_the_schemas_know_every_preset_pack_setting_and_command():
    rules = descend(request_schema("scene.sync"), ["rules"])
    assert choices(rules) == choices(descend(rules, ["preset"])) == list(PRESETS)
    assert choices(descend(request_schema("gm.override"), ["rule"])) == list(PACKS)
    for name, pack in PACKS.items():
        assert list(descend(rules, [name])["properties"]) == list(pack.settings)
        for setting, (_, values) in pack.settings.items():
            free_or_flag = len(values) == 1 or isinstance(values[0], bool)
            assert choices(descend(rules, [name, setting])) == ([] if free_or_flag else list(values))
        assert set(pack.acts) <= set(choices(descend(request_schema("token.act"), ["action"])))
        assert set(pack.overrides) <= set(choices(descend(request_schema("gm.override"), ["op"])))
        assert set(pack.slots) <= set(WORDS["slots"]) and name in WORDS["rule"]


def codes_in_the_source():
    """Each string that could be a reason's code, as a pattern: an f-string's fields match any word."""
    for path in PACKAGE.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))) if path.name != "english.py" else ():
            if isinstance(node, ast.JoinedStr) and isinstance(node.values[0], ast.Constant):
                yield "".join(re.escape(p.value) if isinstance(p, ast.Constant) else r"\w+" for p in node.values)
            elif isinstance(node, ast.Constant) and isinstance(node.value, str):
                yield re.escape(node.value)


def test_every_code_has_words():
    families = {code.partition(".")[0] for code in PHRASES if "." in code}
    looks_like_a_code = re.compile(rf"({'|'.join(families)})\\\.[a-z_]*([a-z]|\\w\+)")
    used = {pattern for pattern in codes_in_the_source() if looks_like_a_code.fullmatch(pattern)}
    known = [*PHRASES, *request_types()]
    assert len(used) > 150
    unworded = {pattern for pattern in used if not any(re.fullmatch(pattern, code) for code in known)}
    assert unworded == set()
    assert set(WITHOUT_FIGURES) <= set(PHRASES)
