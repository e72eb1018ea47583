"""The attacks of opportunity that Ranks gives."""

import pytest

from tests.rules.common import decline_all, having, is_quiet, offer, reasons, strike, trait
from tests.rules.company import company, go, groups, rank, scrum
from tests.tabletop import refusal

WHIP = {"reach": 10}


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


def test_r11_one_struck_down_on_its_way_to_the_air_goes_nowhere():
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


def test_r12_stepping_up_to_a_lone_friend_is_no_join():
    table = watched("m4")
    table.edit("m5", side="foes", name="M5")
    assert refusal(table.act, "m4", "join", target="m5").message == "M5 is in no melee to join"


def test_r12_being_set_upon_is_not_joining():
    table = watched("m4")
    assert table.declare("mage", "m4")["attacker"] == "mage"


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
