"""The docs' code runs, and their links lead somewhere."""

import re
import textwrap

import pytest

from sidecar.engine.encounter import Encounter
from sidecar.files import PACKAGE

ROOT = PACKAGE.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def python_in(page):
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.DOTALL)
    return [textwrap.dedent(block) for block in blocks]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists() and (not anchor or anchor in anchors(target)), f"{path}#{anchor}"


def test_the_embedding_example(capsys):
    exec(python_in("architecture.md")[0], {})
    assert capsys.readouterr().out == "mer walks to (3, 0)\n"


def test_the_example_pack_works_with_no_change_to_the_engine():
    names = {}
    exec(python_in("architecture.md")[1], names)
    encounter = Encounter("hill", {"high_ground": names["HighGround"]()})
    tokens = [{"id": "mer", "side": "a", "at": [0, 0], "elevation": 5}, {"id": "orc", "side": "b", "at": [1, 0]}]
    encounter.perform({"type": "scene.sync", "rules": {"system": "5e", "high_ground": {}}, "tokens": tokens}, None)
    encounter.perform({"type": "attack.declare", "attacker": "mer", "target": "orc"}, None)
    assert [modifier[1] for modifier in encounter.fight.get("open")["modifiers"]] == [1]
