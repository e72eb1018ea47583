"""The docs' code runs, their links lead somewhere, and the handout quotes the real questions."""

import re
import textwrap

import pytest

from sidecar.files import PACKAGE
from sidecar.wire.game import Game

ROOT = PACKAGE.parent
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]
LINK = re.compile(
    r"""(?:\]\(|\b(?:src|srcset|href)="|^\[[^\]]+\]: +)(?![a-z]+:)([^)"#\s]*)#?([^)"\s]*)""", re.MULTILINE
)
"""In Markdown, inline or by reference, or in HTML."""


def python_in(page):
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.DOTALL)
    return [textwrap.dedent(block) for block in blocks]


def prose(page):
    """Without its code, in which a comment looks like a heading."""
    return re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.DOTALL)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_pictures_lead_somewhere(page):
    for path, anchor in LINK.findall(prose(page)):
        target = page.parent / path if path else page
        assert target.exists() and (not anchor or anchor in anchors(target)), f"{path}#{anchor}"
    assert "![](" not in prose(page), "a picture has no alt text"


def test_the_handout_quotes_the_questions_and_their_buttons():
    real = {}
    for question in Game().catalog.questions.values():
        title = re.sub(r"{\w+:creature}", "Orc", question.title.replace("{who:creature}", "Mer"))
        real.setdefault(title, {"decline": "Decline"} | question.labels)
    rows = re.findall(r"^\| \*(.*?)\*(.*)", prose(ROOT / "docs" / "players.md"), re.MULTILINE)
    assert len(rows) == 5
    for title, answers in rows:
        assert f"**{real[title]['decline']}**" in answers
        assert "may strike" not in title or f"**{real[title]['take']}**" in answers


def test_the_embedding_example(capsys):
    exec(python_in("architecture.md")[0], {})
    assert capsys.readouterr().out == "mer walks to (3, 0)\n"


def test_the_architecture_names_real_files():
    named = re.findall(
        r"`((?:sidecar|module_js|schemas|tools|release)/[\w./-]*)`", prose(ROOT / "docs" / "architecture.md")
    )
    assert len(named) > 40 and [path for path in named if not (ROOT / path).exists()] == []
