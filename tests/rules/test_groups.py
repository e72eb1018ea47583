"""Who is fighting whom, under Ranks."""

import pytest

from tests.rules.common import ABSENT, decline_all, having, trait, warned
from tests.rules.company import company, go, groups, rank, scrum, sheltered
from tests.tabletop import refusal

ANYWHERE = {"fly": 30} | having("hiding")
WHIP = {"reach": 10}
RANKS = ["front", "back", "air"]


def placed(here, there, **ada):
    table = company(ada=ANYWHERE | ada, m1=ANYWHERE)
    go(table, "ada", here)
    go(table, "m1", there)
    return table


@pytest.mark.parametrize("here", RANKS)
@pytest.mark.parametrize("there", RANKS)
@pytest.mark.parametrize("kind", ["melee", "shove"])
def test_r8_melee_takes_both_in_front_or_both_in_the_air(here, there, kind):
    table = placed(here, there)
    table.declare("ada", "m1", kind=kind)
    meets = here == there != "back"
    assert (table.warnings, groups(table)) == (([], [["ada", "m1"]]) if meets else (["out_of_reach"], []))


def test_r8_a_join_across_ranks_is_refused_with_the_reason():
    refused = refusal(placed("front", "air").act, "ada", "join", target="m1")
    assert (refused.code, refused.message) == (
        "not_allowed",
        "Ada is in the front rank and M1 in the air; melee needs both in front, or both in the air",
    )


def test_r8_the_attacker_goes_to_the_target_and_brings_nobody():
    table = scrum()
    table.act("m2", "disengage")
    table.miss("m2", "bo")
    assert groups(table) == [["ada", "m1"], ["bo", "m2", "m3"]]


def test_r8_one_may_join_at_a_friends_side():
    table = scrum()
    table.act("cy", "join", target="ada")
    assert ["ada", "cy", "m1", "m2"] in groups(table)


def test_r8_two_friends_make_no_melee():
    table = company()
    table.miss("ada", "bo")
    assert groups(table) == []


@pytest.mark.parametrize("out", [*ABSENT, having("stunned"), {"side": "party"}])
def test_r8_a_group_dissolves_with_its_last_two_enemies(out):
    table = scrum()
    table.edit("m1", **out)
    assert len(groups(table)) == 2
    table.edit("m2", **out)
    assert groups(table) == [["bo", "m3"]]


def test_r8_a_preview_or_a_cancelled_attack_forms_no_group():
    table = company()
    table.preview("ada", "m1")
    table.declare("bo", "m2")
    table.result("cancelled")
    assert groups(table) == []


@pytest.mark.parametrize("kind", ["swarm", "incorporeal"])
def test_r9_guards_do_not_stop_it_and_the_ward_strikes_back_from_its_rank(kind):
    table = sheltered(m1=trait(kind))
    for attacker, target, warnings in [("m1", "mage", []), ("mage", "m1", []), ("m2", "mage", ["out_of_reach"])]:
        table.declare(attacker, target)
        assert table.warnings == warnings
    assert (rank(table), groups(table)) == ("back", [["m1", "mage"]])


def test_r9_the_ward_cannot_strike_first():
    table = sheltered(m1=trait("swarm"))
    table.declare("mage", "m1")
    assert table.warnings == ["out_of_reach"]


def test_r9_a_swarm_does_not_find_the_hiding():
    table = sheltered(m1=trait("swarm"), mage=having("hiding"))
    table.declare("m1", "mage")
    assert table.warnings == ["out_of_reach"]


def test_r9_a_swarm_must_itself_be_in_front():
    table = sheltered(m1=trait("swarm") | {"fly": 30})
    go(table, "m1", "air")
    table.declare("m1", "mage")
    assert table.warnings == ["out_of_reach"]


def test_r9_following_the_swarm_into_its_group_does_not_get_an_orc_past_the_guards():
    table = sheltered(m1=trait("swarm"))
    table.miss("m1", "mage")
    table.miss("ada", "m1")
    table.miss("m2", "ada")
    table.declare("m2", "mage")
    assert table.warnings == ["out_of_reach"]


@pytest.mark.parametrize("here", ["front", "back"])
@pytest.mark.parametrize("there", ["front", "back"])
def test_r10_a_reach_attack_crosses_front_and_back_and_forms_no_group(here, there):
    table = placed(here, there, **WHIP)
    table.declare("ada", "m1")
    assert (table.warnings, groups(table)) == ([], [])
    assert "Ada outreaches M1, and stays out of its group" in table.log()


@pytest.mark.parametrize(("here", "there"), [("front", "air"), ("air", "front"), ("air", "back")])
def test_r10_no_reach_attack_into_or_out_of_the_air(here, there):
    table = placed(here, there, **WHIP)
    table.declare("ada", "m1")
    assert table.warnings == ["out_of_reach"]


@pytest.mark.parametrize(("attack", "m1", "stays_out"), [(10, 10, False), (15, 10, True), (5, 5, False)])
def test_r10_it_is_the_attacks_reach_against_the_targets(attack, m1, stays_out):
    table = company(ada=WHIP, m1={"reach": m1})
    table.declare("ada", "m1", reach=attack)
    assert groups(table) == ([] if stays_out else [["ada", "m1"]])


def test_r10_a_shove_is_never_a_reach_attack():
    table = company(ada=WHIP)
    table.declare("ada", "m1", kind="shove")
    assert groups(table) == [["ada", "m1"]]


def test_r10_closing_in_on_the_whip_stops_its_reach_attacks():
    table = company(ada=WHIP, m2=having("hiding"))
    go(table, "m2")
    table.act("m1", "join", target="ada")
    table.declare("ada", "m2")
    assert table.warnings == ["out_of_reach"]


def test_r13_at_25_feet_there_is_no_limit():
    table = scrum(cy={"speed": 25})
    table.turn("cy")
    table.act("cy", "disengage")
    for target in ("m1", "m3", "m4"):
        table.act("cy", "join", target=target)
    assert ["cy", "m4"] in groups(table)


def test_r13_the_slow_join_once_a_turn_and_fight_on_there():
    table = scrum(cy={"speed": 20})
    table.turn("cy")
    table.miss("cy", "m1")
    assert table.declare("cy", "m2") is not None
    assert table.warnings == []
    refused = refusal(table.act, "cy", "leave")
    assert (refused.code, refused.message) == (
        "not_allowed",
        "Cy is slower than 25 ft, and has already joined or left a group this turn",
    )
    table.turn("cy", round=3)
    table.act("cy", "leave")
    decline_all(table)
    assert refusal(table.act, "cy", "join", target="m3").code == "not_allowed"


def test_r13_the_slow_cannot_switch():
    table = scrum(ada={"speed": 20})
    table.turn("ada")
    assert refusal(table.act, "ada", "join", target="m3").code == "not_allowed"
    table.declare("ada", "m3")
    assert table.warnings == ["out_of_reach"]
    assert warned(table) == ["Ada is slower than 25 ft, and cannot both leave a group and join one in a turn"]
    assert ["ada", "m1", "m2"] in groups(table)


def test_r13_one_freed_by_felling_its_foe_may_join_another():
    table = scrum(bo={"speed": 20})
    table.turn("bo")
    table.hit("bo", "m3", down="dead")
    table.declare("bo", "m1")
    assert (table.warnings, groups(table)) == ([], [["ada", "bo", "m1", "m2"]])


def test_r13_a_zombie_strikes_twice_at_a_paralyzed_hero():
    table = company(m1={"speed": 20}, ada=having("paralyzed"))
    table.turn("m1")
    table.hit("m1", "ada")
    table.declare("m1", "ada")
    assert table.warnings == []


@pytest.mark.parametrize("kind", ["melee", "ranged"])
def test_r15_protectors_are_the_targets_friends_in_its_group_who_can_react(kind):
    table = company(6, 2, ed={"side": "cult"})
    for id in ("ada", "bo", "cy", "di", "ed"):
        table.act(id, "join", target="m1")
    table.act("cy", "react")
    table.edit("di", **having("stunned"))
    assert table.declare("m2", "ada", kind=kind)["protectors"] == ["bo"]
    assert table.preview("m2", "mage", kind="ranged")["protectors"] == []


def test_r15_a_ward_in_the_back_rank_protects_nobody():
    table = sheltered(m1=trait("swarm"))
    table.miss("m1", "mage")
    table.miss("ada", "m1")
    assert table.preview("m1", "ada")["protectors"] == []
    assert table.preview("m1", "mage")["protectors"] == ["ada"]
