"""What does not happen has a reason too."""

import pytest

from tests.tabletop import Tabletop, foe, ground, hero, refusal

ADA, GNOLL = hero("ada", (4, 4)), foe("gnoll", (5, 4))
MOAT = [ground("drop", *((x, y) for x in range(3, 7) for y in range(3, 6) if (x, y) != (4, 4)))]


@pytest.mark.parametrize(
    ("ada", "gnoll", "terrain", "line"),
    [
        ({}, {"size": "huge"}, [], "Ada cannot Advance: Gnoll is two or more sizes larger"),
        ({"speed": 0}, {}, [], "Ada cannot Advance: it is not able to move and fight"),
        ({}, {}, MOAT, "Ada cannot Advance: it has no step that follows Gnoll"),
    ],
)
def test_a2_the_log_says_why_there_is_no_advance(ada, gnoll, terrain, line):
    table = Tabletop({"advance": {}}, ADA | ada, GNOLL | gnoll, terrain=terrain)
    table.hit("ada", "gnoll")
    assert table.log()[-1] == line


@pytest.mark.parametrize(
    ("gnoll", "terrain", "why"), [({"speed": 0}, [], "it is not able to move"), ({}, MOAT, "it has no free step")]
)
def test_s1_the_log_says_why_there_is_no_slip(gnoll, terrain, why):
    table = Tabletop({"advance": {}}, ADA, GNOLL | gnoll, terrain=terrain)
    table.miss("ada", "gnoll")
    assert table.log()[-1] == f"Gnoll cannot Slip: {why}"


def test_a10_a_shove_on_an_exempt_target_names_the_exemption():
    table = Tabletop({"advance": {}}, ADA, GNOLL)
    table.override("exempt", token="gnoll", rule="advance")
    table.hit("ada", "gnoll", kind="shove")
    assert (table.notices, table.forced) == (["Gnoll is exempt from Advance"], {})


@pytest.mark.parametrize(
    ("opposite", "bo", "reason"),
    [
        ("reach", {"elevation": 5}, "no bonus: nobody stands opposite, since Bo is not level with Gnoll"),
        ("adjacent", {"at": [7, 4], "reach": 10}, "no bonus: nobody stands opposite and next to the target"),
    ],
)
def test_e5_what_looks_opposite_and_is_not(opposite, bo, reason):
    table = Tabletop({"engagement": {"opposite": opposite}}, ADA, GNOLL, hero("bo", (6, 4)) | bo)
    table.miss("bo", "gnoll")
    assert table.preview("ada", "gnoll")["modifiers"][0]["reason"] == reason


@pytest.mark.parametrize(("cr", "ending"), [(25, "DC 30 (the maximum)"), (0.5, "DC 8 (8, since Ada's CR is below 1)")])
def test_h3_a_capped_or_fractional_cr(cr, ending):
    table = Tabletop({"advance": {"halt_dc": "proficiency"}}, ADA | {"cr": cr}, GNOLL)
    table.hit("ada", "gnoll")
    assert table.answer("suggested")["prompts"][0]["reason"].endswith(ending)


def test_o1_with_no_turns_an_offer_comes_again_after_somebody_else_has_walked():
    table = Tabletop({"opportunity": {}}, ADA, GNOLL, hero("bo", (0, 0)))
    table.move("gnoll", (7, 4), (5, 4))
    table.answer("decline")
    table.move("gnoll", (7, 4), (5, 4))
    assert table.asking is None
    table.move("bo", (0, 1))
    table.move("gnoll", (7, 4))
    assert table.asking == ("opportunity", "ada")


def test_r13_with_no_turns_the_slow_may_move_again_after_somebody_else_has():
    table = Tabletop("theatre", hero("ada"), hero("bo"), foe("zombie", speed=20))
    table.act("zombie", "join", target="ada")
    assert refusal(table.act, "zombie", "leave").code == "not_allowed"
    table.act("bo", "join", target="zombie")
    table.act("zombie", "leave")
    assert table.asking == ("opportunity", "ada")
