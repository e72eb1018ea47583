"""The folders show the design. `make lint` holds the order of the layers."""

import ast
import json
from collections import Counter
from typing import get_type_hints

import grimp
import pytest

from sidecar.engine.history import shapes
from sidecar.files import PACKAGE, SCHEMAS

SOURCES = [
    path
    for folder in (PACKAGE, PACKAGE.parent / "module_js")
    for path in folder.rglob("*")
    if path.suffix in (".py", ".js")
]


def test_no_folder_has_more_than_twenty_source_files():
    sizes = Counter(path.parent for path in SOURCES)
    assert len(sizes) > 20 and {folder: size for folder, size in sizes.items() if size > 20} == {}


def test_the_only_import_circle_is_among_what_a_rule_holds():
    graph = grimp.build_graph("sidecar", cache_dir=None)

    def reached_from(module):
        found = list(graph.find_modules_directly_imported_by(module))
        for one in found:
            found += graph.find_modules_directly_imported_by(one).difference(found)
        return found

    circling = {module for module in graph.modules if module in reached_from(module)}
    assert {module.rpartition(".")[0] for module in circling} == {"sidecar.engine.play"} and len(circling) <= 12


def test_no_two_classes_share_a_name():
    trees = (ast.parse(path.read_bytes()) for path in SOURCES if path.suffix == ".py")
    names = Counter(node.name for tree in trees for node in tree.body if isinstance(node, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1] == []


@pytest.mark.parametrize(
    ("shape", "kind", "added"),
    [
        (shapes.TokenMove, "token.move", set()),
        (shapes.Declaration, "attack.declare", set()),
        (shapes.AttackResult, "attack.result", {"rolls", "against", "edge"}),
        (shapes.PromptAnswer, "prompt.answer", set()),
        (shapes.NextTurn, "turn.next", set()),
        (shapes.TurnStart, "turn.start", {"in_order", "passed", "given"}),
        (shapes.TokenAct, "token.act", set()),
        (shapes.StandingOverride, "gm.override", set()),
    ],
)
def test_the_engines_types_have_only_the_fields_of_their_schemas(shape, kind, added):
    schema = json.loads((SCHEMAS / "requests" / f"{kind}.json").read_bytes())
    assert get_type_hints(shape).keys() - schema["properties"].keys() == added
