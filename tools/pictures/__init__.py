"""The pictures on the rules' pages, drawn from what the engine makes of its examples: python -m tools.pictures."""

import re
from pathlib import Path

from tools.pictures.drawing import picture
from tools.pictures.moments import Tableau, moment

PAGES = Path(__file__).parents[2] / "docs" / "rules"
PICTURES = {
    "engagement": ("mer-and-gerkin", 2, 5),
    "engagement-sizes": ("ogre-and-wolf", 2, 8),
    "advance": ("advance-straight", 3, 5),
    "halt": ("ledge", 4, 5),
    "slip": ("slip-straight", 3, 4),
    "opportunity": ("paladin", 5, 7),
    "withdraw": ("withdrawal", 2, 4),
    "retreat": ("withdrawal", 8, 11),
    "ranks": ("ranks", 2, 5),
}
"""The example, and the two of its requests after which it is drawn. The board is request 0."""


def files() -> dict[Path, str]:
    """Each picture, and each page with its pictures' alt text, as they should be."""
    texts = {page: page.read_text("utf-8") for page in PAGES.glob("*.md")}
    drawn = {}
    for name, (example, before, after) in PICTURES.items():
        pair = moment(example, before), moment(example, after)
        alt = in_words(*pair)
        drawn[PAGES / "pictures" / f"{name}.svg"] = picture(pair, alt)
        for page, text in texts.items():
            texts[page] = re.sub(rf"(?<=!\[)[^\]]*(?=\]\(pictures/{name}\.svg\))", alt, text)
    return texts | drawn


def in_words(before: Tableau, after: Tableau) -> str:
    return f"First: {before.title}. {before.text} Then: {after.title}. {after.text}".strip()
