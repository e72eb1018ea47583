import pytest

from tests.creatures.common import line
from tests.rules.common import HELPLESS, duel, having, reasons, trait
from tests.rules.company import company
from tests.tabletop import foe

ON = {"conditions": {}}
CASES = [
    *((having(condition), {}, "disadvantage") for condition in ("prone", "blinded", "restrained", "poisoned")),
    *(({}, having(condition), "advantage") for condition in ("prone", "blinded", "restrained", *HELPLESS)),
    (having("invisible"), {}, "advantage"),
    ({}, having("invisible"), "disadvantage"),
    ({}, having("dodging"), "disadvantage"),
    (having("prone"), having("prone"), "normal"),
    (having("blinded") | trait("blindsight"), {}, "normal"),
    (having("invisible"), {"features": ["truesight"]}, "normal"),
    (having("invisible"), having("dodging"), "advantage"),
    ({}, having("dodging", "grappled"), "normal"),
    (having("grappled"), having("poisoned", "incapacitated"), "normal"),
]


@pytest.mark.parametrize(("ada", "gnoll", "roll"), CASES)
def test_a_melee_attack(five_foot_row, ada, gnoll, roll):
    attack = line(five_foot_row, ada, gnoll, rules=ON).preview("ada", "gnoll")
    assert attack["roll"] == roll
    assert roll == "normal" or any(reason.startswith(f"{roll}: ") for reason in reasons(attack))


@pytest.mark.parametrize(
    ("at", "kind", "roll"), [(6, "melee", "disadvantage"), (9, "ranged", "disadvantage"), (5, "ranged", "normal")]
)
def test_the_prone_are_easier_to_hit_only_from_close_by(five_foot_row, at, kind, roll):
    table = line(five_foot_row, {"reach": 10}, having("prone"), rules=ON, gnoll_at=at)
    assert table.preview("ada", "gnoll", kind=kind)["roll"] == roll


@pytest.mark.parametrize(
    ("hyena", "roll"),
    [({}, "disadvantage"), (having("blinded"), "normal"), (having("stunned"), "normal"), ({"side": "party"}, "normal")],
)
def test_shooting_beside_an_enemy(row, hyena, roll):
    table = line(row, None, None, foe("hyena", row[3]) | hyena, rules=ON, gnoll_at=9)
    assert table.preview("ada", "gnoll", kind="ranged")["roll"] == roll


def test_under_ranks_near_is_in_the_group():
    table = company(rules={"ranks": {}} | ON, m1=having("prone"), ada={"reach": 10})
    assert [table.preview(hero, "m1")["roll"] for hero in ("bo", "ada")] == ["advantage", "disadvantage"]


def test_the_restrained_save_on_dexterity_with_disadvantage():
    table = duel(gnoll=having("restrained") | {"dex_mod": 2}, rules="tactical-5e")
    table.hit("ada", "gnoll")
    table.answer("suggested")
    assert (table.prompt["options"][1]["roll"], table.prompt["suggested"]) == ("disadvantage", "str")


@pytest.mark.parametrize(
    ("preset", "roll"),
    [
        *((preset, "advantage") for preset in ("tactical", "tactical-5e", "swashbuckling", "engagement")),
        ({"preset": "tactical", "conditions": None}, "normal"),
        ("old-school", "normal"),
    ],
)
def test_it_is_on_in_5e_unless_switched_off(preset, roll):
    assert duel(gnoll=having("prone"), rules=preset).preview("ada", "gnoll")["roll"] == roll
