"""Who is fighting whom, under Ranks."""

import pytest

from tests.rules.common import ABSENT, decline_all, having, is_quiet, offer, reasons, strike, trait, warned
from tests.rules.company import company, go, groups, rank, sheltered
from tests.tabletop import refusal

ANYWHERE = {"fly": 30} | having("hiding")
WHIP = {"reach": 10}
RANKS = ["front", "back", "air"]


def placed(here, there, **ada):
    table = company(ada=ANYWHERE | ada, m1=ANYWHERE)
    go(table, "ada", here)
    go(table, "m1", there)
    return table


def scrum(**fields):
    """Ada against m1 and m2, and Bo against m3."""
    table = company(4, 4, **fields)
    for attacker, target in [("m1", "ada"), ("m2", "ada"), ("bo", "m3")]:
        table.act(attacker, "join", target=target)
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


def test_r10_closing_in_on_the_whip_stops_its_reach_attacks():
    table = company(ada=WHIP, m2=having("hiding"))
    go(table, "m2")
    table.act("m1", "join", target="ada")
    table.declare("ada", "m2")
    assert table.warnings == ["out_of_reach"]


@pytest.mark.parametrize(
    ("leave", "after"),
    [
        (lambda table: table.act("ada", "leave"), [["bo", "m3"]]),
        (lambda table: table.act("ada", "join", target="m3"), [["ada", "bo", "m3"]]),
        (lambda table: table.declare("ada", "m4"), [["ada", "m4"], ["bo", "m3"]]),
    ],
)
def test_r11_every_way_out_provokes_before_the_leaver_goes(leave, after):
    table = scrum(m2={"initiative": 5})
    leave(table)
    assert table.prompt["reason"] == "Ada provokes M2 by leaving their group"
    assert ["ada", "m1", "m2"] in groups(table)
    assert decline_all(table) == ["m2", "m1"]
    assert groups(table) == after


def test_r11_the_attack_costs_the_reaction():
    table = scrum()
    table.act("m2", "react")
    table.act("ada", "leave")
    assert strike(table)["cause"] == "opportunity"
    assert is_quiet(table)
    assert not table.token("m1")["reaction"]


@pytest.mark.parametrize("m1", [trait("no_melee"), having("stunned")])
def test_r11_who_gets_no_attack(m1):
    table = scrum()
    table.edit("m1", **m1)
    table.act("ada", "leave")
    assert decline_all(table) == ["m2"]


def test_r11_disengage_or_a_blow_within_the_group_or_a_shot_out_of_it_provokes_nothing():
    table = scrum()
    assert table.declare("ada", "m2")["attacker"] == "ada"
    assert table.declare("ada", "m4", kind="ranged")["attacker"] == "ada"
    table.act("ada", "disengage")
    table.act("ada", "leave")
    assert is_quiet(table)


def test_r11_a_leaver_struck_down_loses_its_attack():
    table = scrum()
    table.declare("ada", "m3")
    strike(table, "hit", down="unconscious")
    assert is_quiet(table)
    assert groups(table) == [["bo", "m3"]]


def test_r11_one_struck_down_on_its_way_to_another_rank_goes_nowhere():
    table = scrum(ada={"fly": 30})
    go(table, "ada", "air")
    strike(table, "hit", down="unconscious")
    assert rank(table, "ada") == "front"


def test_r11_there_is_no_leaving_without_a_group():
    assert refusal(company().act, "ada", "leave").message == "Ada is in no group"


def watched(target="m1", **fields):
    table = scrum(cy=WHIP, **fields)
    table.turn("cy")
    table.miss("cy", target)
    table.turn(target)
    return table


@pytest.mark.parametrize(
    ("target", "act", "asked"),
    [
        ("m1", {"action": "leave"}, ["ada", "cy"]),
        ("m1", {"action": "join", "target": "bo"}, ["ada", "cy"]),
        ("m4", {"action": "join", "target": "bo"}, ["cy"]),
        ("m4", {"action": "join", "target": "cy"}, []),
        ("m1", {"action": "join", "target": "cy"}, ["ada"]),
    ],
)
def test_r12_the_whip_strikes_at_any_change_of_group_but_closing_with_it(target, act, asked):
    table = watched(target)
    table.act(target, **act)
    assert decline_all(table) == asked


def test_r12_the_offer_says_why_and_taking_it_forms_no_group():
    table = watched("m4")
    table.declare("m4", "mage")
    assert table.prompt["reason"] == "M4 provokes Cy by changing groups within its reach"
    strike(table)
    assert table.last["attack"]["attacker"] == "m4"
    assert groups(table) == [["ada", "m1", "m2"], ["bo", "m3"], ["m4", "mage"]]


@pytest.mark.parametrize(
    "end",
    [
        lambda table: table.turn("cy", round=3),
        lambda table: table.miss("cy", "m3"),
        lambda table: table.act("m4", "disengage"),
        lambda table: table.act("cy", "join", target="m3"),
        lambda table: table.act("cy", "react"),
        lambda table: table.edit("cy", **having("stunned")),
    ],
)
def test_r12_what_ends_the_watch(end):
    table = watched("m4")
    end(table)
    table.act("m4", "join", target="ada")
    assert is_quiet(table)


def test_r12_stepping_up_to_a_lone_friend_joins_no_group_and_provokes_nothing():
    table = watched("m4")
    table.edit("m5", side="foes")
    table.act("m4", "join", target="m5")
    assert is_quiet(table)


def test_r12_being_set_upon_is_not_joining():
    table = watched("m4")
    assert table.declare("mage", "m4")["attacker"] == "mage"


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


def chained(system="5e", **fields):
    table = scrum(rules={"system": system, "ranks": {}, "opportunity": fields.pop("settings", {})}, **fields)
    table.act("cy", "join", target="m1")
    return table


def test_r14_an_attack_on_a_leaver_provokes_the_rest_of_the_group():
    table = chained()
    table.act("ada", "leave")
    assert table.prompt["risk"] == ["cy"]
    strike(table)
    assert (offer(table), table.prompt["risk"]) == (("cy", "m1"), ["m2"])
    assert decline_all(table) == ["cy", "m2"]


def test_r14_without_the_pack_there_is_no_chain():
    table = scrum()
    table.act("cy", "join", target="m1")
    table.act("ada", "leave")
    assert table.prompt["risk"] == []
    strike(table)
    assert decline_all(table) == ["m2"]


def test_r14_an_interrupt_can_cost_the_attack():
    table = chained(settings={"order": "interrupt"})
    table.act("ada", "leave")
    table.answer("take")
    table.answer("take")
    table.answer("decline")
    table.result("hit", down="dead")
    assert offer(table) == ("m2", "ada")


def test_r14_casting_and_third_edition_shooting_provoke_ones_own_group():
    table = chained("3.5")
    table.act("ada", "provoke")
    assert decline_all(table) == ["m1", "m2"]
    table.declare("bo", "m4", kind="ranged")
    assert decline_all(table) == ["m3"]
    assert reasons(table.last["attack"]) == ["disadvantage: Bo shoots from the front rank"]


def test_r14_the_surprised_get_no_attack_and_combat_reflexes_gets_several():
    table = chained(m1=having("surprised"), m2=trait("combat_reflexes") | {"dex_mod": 2})
    for leaver in ("ada", "cy"):
        table.act(leaver, "leave")
        assert strike(table)["attacker"] == "m2"
        assert is_quiet(table)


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
