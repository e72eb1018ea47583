"""A pack's names stay out of the JavaScript, but for the ranks view and the game systems' adapters."""

import re

import pytest

from sidecar.files import MODULE, TABLE
from sidecar.wire.presets import BUILT_IN

EXEMPT = (MODULE / "client" / "ranks", MODULE / "client" / "vendor", MODULE / "foundry" / "systems")
HOMONYMS = {
    "push": "what a shove does",
    "grapple": "a kind of attack",
    "saddle": "the flag that seats a rider in Foundry",
    "shield": "a figure of the sheet",
    "conditions": "a token's field",
    "flying": "a condition that the board itself heeds",
}
"""Words of the protocol itself that a pack has as a name too. They may be text, and never a member of the rules."""

COMMENT = re.compile(r"/\*.*?\*/|(?<![:\w])//[^\n]*", re.DOTALL)


def names():
    found = {*BUILT_IN.packs, *BUILT_IN.questions, *BUILT_IN.orders, *BUILT_IN.stances}
    for pack in BUILT_IN.packs.values():
        found |= {*pack.acts, *pack.features, *pack.tags}
    return found


def mentions(source):
    """As a string, a branch of a pattern, a member of the rules or of orders, or the key of a word for it."""
    code = COMMENT.sub("", source)
    own = "|".join(map(re.escape, names() - HOMONYMS.keys()))
    members = "|".join(map(re.escape, names()))
    pattern = (
        rf"""(?<!class=)["'`]({own})["'`]|(?<=[(|])({own})(?=\|)|(?<=\|)({own})\)|\b({own}): ["'`]"""
        rf"|\b(?:rules|orders|orders_in_force)\??\.({members})\b"
    )
    return sorted({name for groups in re.findall(pattern, code) for name in groups if name})


def test_no_javascript_names_what_a_pack_declares():
    files = [path for folder in (MODULE, TABLE) for path in folder.rglob("*.js")]
    checked = [path for path in files if not any(path.is_relative_to(folder) for folder in EXEMPT)]
    assert len(checked) > 50
    named = {path.name: found for path in checked if (found := mentions(path.read_text()))}
    # The start page features two example files that are called after their packs.
    # The ordinary game has two controls of its own: the form for hit points, and Foundry's status for being prone.
    assert named == {"lobby.js": ["ranks", "withdrawal"], "health.js": ["hit_points"], "statuses.js": ["stand"]}


@pytest.mark.parametrize(
    ("source", "found"),
    [
        ('if (prompt.kind === "halt") roll();', ["halt"]),
        ("/^(opportunity|first_strike)$/.test(kind)", ["first_strike", "opportunity"]),
        ("state.rules.advance?.familiars || rules?.conditions", ["advance", "conditions"]),
        ('const WORDS = { steady: "Steady" };', ["steady"]),
        ("features.includes('pack-tactics')", ["pack-tactics"]),
        ('// "halt"\ntoken.conditions.push(token.focus)', []),
    ],
)
def test_the_check_finds_each_way_of_naming(source, found):
    assert mentions(source) == found
