"""Presets, settings' defaults, and the packs that cannot be combined."""

from itertools import combinations

import pytest

from tests.rules.common import duel, is_quiet, option_ids
from tests.tabletop import Tabletop, foe, hero, refusal

DEFAULTS = {
    "engagement": {"opposite": "reach", "cap": 3},
    "advance": {
        "obligatory": False,
        "ranged_slip": False,
        "familiars": False,
        "halt_dc": "damage",
        "on_opportunity": True,
        "obstacles": "allowed",
        "when": "hit",
        "slip": True,
    },
    "opportunity": {"chain": True, "order": "after", "reflexes": "house"},
    "withdrawal": {},
    "ranks": {"heroes": "party", "guards": "exclusive"},
    "flanking": {"bonus": None},
}
CONFLICTS = [{"engagement", "flanking"}] + [
    {"ranks", pack} for pack in DEFAULTS if pack not in ("ranks", "opportunity")
]
ALLOWED = [pair for pair in combinations(DEFAULTS, 2) if set(pair) not in CONFLICTS]


@pytest.mark.parametrize(
    ("preset", "system", "packs"),
    [
        ("tactical", "5e", {"engagement": {}, "advance": {}, "opportunity": {}}),
        ("engagement", "5e", {"engagement": {}}),
        ("swashbuckling", "5e", {"advance": {"obligatory": True}, "flanking": {}}),
        ("third-edition", "3.5", {"opportunity": {}, "flanking": {}}),
        ("old-school", "bx", {"withdrawal": {}}),
        ("theatre", "5e", {"ranks": {}}),
    ],
)
def test_what_each_preset_switches_on(preset, system, packs):
    state = duel(rules=preset).state()
    settings = {pack: DEFAULTS[pack] | changed for pack, changed in packs.items()}
    assert (state["preset"], state["rules"]) == (preset, {"system": system, "timeout": 30, **settings})


def test_the_default_is_tactical():
    table = duel()
    table.game = type(table.game)()
    table.sync(hero("ada", (0, 0)))
    assert table.state()["preset"] == "tactical"


@pytest.mark.parametrize("outcome", ["hit", "miss"])
def test_engagement_alone_asks_nothing_and_moves_nobody(outcome):
    table = duel(rules="engagement")
    table.declare("ada", "gnoll")
    table.result(outcome)
    assert is_quiet(table)
    assert not table.forced
    table.move("gnoll", (9, 4))
    assert is_quiet(table)


def test_swashbucklers_are_driven_out_of_the_pincer():
    table = duel(hero("bo", (6, 4)), rules="swashbuckling")
    assert table.miss("ada", "gnoll")["roll"] == "advantage"
    assert "decline" not in option_ids(table)
    table.pick((6, 3))
    assert table.preview("ada", "gnoll")["roll"] == "normal"


@pytest.mark.parametrize("packs", [sorted(pair) for pair in CONFLICTS], ids="-".join)
def test_a_conflict_is_refused_with_the_reason_and_changes_nothing(packs):
    table = duel(rules="old-school")
    rules = {pack: {} for pack in packs}
    for refused in refusal(table.sync, rules=rules), refusal(table.override, "rules", rules=rules):
        assert refused.code == "conflict"
        assert refused.message.startswith("Ranks have no squares" if "ranks" in packs else "Engagement replaces")
    assert (table.state()["preset"], table.at("ada")) == ("old-school", (4, 4))


@pytest.mark.parametrize("packs", ALLOWED, ids="-".join)
def test_every_other_pair_is_allowed(packs):
    assert set(duel(rules={pack: {} for pack in packs}).state()["rules"]) == {"system", "timeout", *packs}


@pytest.mark.parametrize(
    ("rules", "path"),
    [
        ("tactics", "/rules"),
        ({"system": "4e"}, "/rules/system"),
        ({"advance": {"halt_dc": "half"}}, "/rules/advance/halt_dc"),
        ({"flanking": {"opposite": "off"}}, "/rules/flanking/opposite"),
    ],
)
def test_a_wrong_name_or_setting_is_refused(rules, path):
    refused = refusal(Tabletop, rules, hero("ada", (0, 0)))
    assert (refused.code, refused.path) == ("invalid", path)


def test_a_fight_with_no_map_cannot_be_switched_to_a_pack_that_needs_one():
    table = Tabletop("theatre", hero("ada"), foe("gnoll"))
    assert "needs a position" in refusal(table.override, "rules", rules="tactical").message


@pytest.mark.parametrize("action", ["leave", "focus"])
def test_an_act_of_a_pack_that_is_off_says_so(action):
    fields = {"target": "gnoll"} if action == "focus" else {}
    refused = refusal(duel().act, "ada", action, **fields)
    assert (refused.code, refused.message.endswith("which is not on")) == ("not_allowed", True)
