"""Reckless Attack, Protection, Riposte and the shooters' feats: K16, K34 to K36."""

import pytest

from tests.creatures.common import REVISED, STILL, has, pair, struck_leaving
from tests.rules.common import having, is_quiet, reasons, strike
from tests.rules.company import company
from tests.tabletop import foe, hero


@pytest.mark.parametrize(("rules", "later"), [(STILL, "normal"), (REVISED, "advantage")])
def test_k34_reckless(rules, later):
    table = pair(None, None, foe("archer", (9, 4)), rules=rules)
    table.turn("ada")
    table.act("ada", "reckless", player="ann")
    assert table.preview("ada", "gnoll")["roll"] == "advantage"
    assert table.preview("ada", "archer", kind="ranged")["roll"] == "disadvantage"
    table.turn("gnoll")
    assert table.preview("archer", "ada", kind="ranged")["roll"] == "advantage"
    assert table.preview("ada", "gnoll")["roll"] == later
    table.turn("ada", 3)
    assert table.preview("gnoll", "ada")["roll"] == "normal"


@pytest.mark.parametrize(
    ("feat", "rules", "roll"),
    [
        ("crossbow-expert", STILL, "normal"),
        ("sharpshooter", STILL, "disadvantage"),
        ("sharpshooter", REVISED, "normal"),
    ],
)
def test_k16_who_shoots_well_beside_an_enemy(feat, rules, roll):
    assert pair(has(feat), rules=rules).preview("ada", "gnoll", kind="ranged")["roll"] == roll


def guarded(bo=None, gnoll=None, rules=STILL):
    return pair(None, gnoll, hero("bo", (3, 4)) | has("protection") | (bo or {}), rules=rules)


@pytest.mark.parametrize(("rules", "second"), [(STILL, "normal"), (REVISED, "disadvantage")])
def test_k35_protection_comes_before_the_roll(rules, second):
    table = guarded(rules=rules)
    assert table.declare("gnoll", "ada") is None and table.asking == ("protection", "bo")
    assert reasons(table.answer("take")["attack"])[-1] == "disadvantage: Bo protects Ada"
    table.result("miss")
    assert not table.token("bo")["reaction"] and table.miss("gnoll", "ada")["roll"] == second
    table.turn("bo")
    assert table.preview("gnoll", "ada")["roll"] == "normal"


@pytest.mark.parametrize(
    ("bo", "gnoll", "fields"),
    [
        ({"at": [2, 4]}, {}, {}),
        (having("blinded"), {}, {}),
        (having("surprised"), {}, {}),
        ({}, having("invisible"), {}),
        ({}, {}, {"kind": "grapple"}),
        ({"side": "foes"}, {}, {}),
    ],
)
def test_k35_when_it_is_not_offered(bo, gnoll, fields):
    assert guarded(bo, gnoll).declare("gnoll", "ada", **fields)


def test_k35_the_reaction_comes_back_with_a_cancelled_attack():
    table = guarded()
    table.declare("gnoll", "ada")
    table.answer("take")
    table.result("cancelled")
    assert table.token("bo")["reaction"]


def test_k35_under_ranks_it_is_for_one_in_the_same_melee():
    table = company(bo=has("protection"))
    table.miss("m1", "ada")
    table.act("bo", "join", target="m1")
    table.declare("m1", "ada")
    assert table.asking == ("protection", "bo")


def test_its_order_is_listed_only_to_those_who_know_of_somebody_with_it():
    table = guarded({"side": "foes"})
    assert "protection" in table.state()["orders"] and "protection" not in table.state("ann")["orders"]
    assert "protection" not in pair().state()["orders"]


def test_k36_a_riposte_comes_before_the_slip_and_starts_no_chain():
    table = pair(has("riposte", orders={"riposte": "notable"}), None, foe("hyena", (4, 5)), rules="tactical")
    table.miss("gnoll", "ada")
    assert table.asking == ("riposte", "ada")
    assert strike(table)["cause"] == "riposte" and not table.token("ada")["reaction"]
    assert table.asking == ("slip", "gnoll")
    table.answer("decline")
    assert table.asking == ("slip", "ada")


def test_k36_it_takes_a_melee_miss_from_within_reach_and_a_reaction():
    table = pair(has("riposte"), {"reach": 10}, gnoll_at=(6, 4))
    table.miss("gnoll", "ada")
    assert is_quiet(table)
    table = pair(has("riposte"))
    table.miss("gnoll", "ada", kind="ranged")
    assert is_quiet(table)
    struck_leaving(table)
    strike(table)
    assert table.asking == ("riposte", "ada")


@pytest.mark.parametrize(
    ("gnoll", "halts"),
    [({}, True), (having("stunned"), False), ({"size": "tiny"}, False), (having("no_reactions"), False)],
)
def test_a_card_never_mentions_a_halt_that_cannot_be_made(gnoll, halts):
    for dodging in ([], ["dodging"]):
        table = pair(None, gnoll | having(*gnoll.get("conditions", ()), *dodging), rules="tactical")
        table.hit("ada", "gnoll")
        assert ("Halt" in table.prompt["help"]) == halts
        if table.answer("suggested") and table.asking == ("dodge", "gnoll"):
            assert ("Halt" in table.prompt["help"]) == halts
