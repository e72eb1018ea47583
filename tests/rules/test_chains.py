"""Attacks of opportunity that provoke others, in the middle of a walk, with Advances and Slips among them."""

import pytest

from tests.rules.common import decline_all, having, is_quiet, offer, reasons, strike, trait
from tests.tabletop import Tabletop, foe, hero


def line(*others, packs=None, ada=None, gnoll=None, **settings):
    """West to east: Bo, the gnoll, Ada and a runner, who is walking off to the east."""
    table = Tabletop(
        {"opportunity": settings, **(packs or {})},
        hero("bo", (2, 4)),
        foe("gnoll", (3, 4)) | (gnoll or {}),
        hero("ada", (4, 4)) | (ada or {}),
        foe("runner", (5, 4)),
        *others,
    )
    table.turn("runner")
    table.move("runner", (9, 4))
    return table


def test_o5_each_attack_provokes_the_next_and_then_the_walk_goes_on():
    table = line()
    for pair, risk in [(("ada", "runner"), ["gnoll"]), (("gnoll", "ada"), ["bo"]), (("bo", "gnoll"), [])]:
        assert (offer(table), table.prompt["risk"], table.at("runner")) == (pair, risk, (5, 4))
        strike(table)
    assert is_quiet(table)
    assert table.at("runner") == (9, 4)


def test_o5_the_counter_says_why():
    table = line()
    strike(table)
    assert table.prompt["reason"] == "Ada provokes Gnoll by making an attack of opportunity"


def test_o5_the_target_gets_no_answer_of_its_own():
    table = line()
    strike(table, "hit")
    assert decline_all(table) == ["gnoll"]


def test_o5_the_runner_may_answer_an_attack_on_somebody_else():
    table = line(hero("cy", (4, 3)))
    strike(table)
    strike(table)
    table.answer("decline")
    assert (offer(table), table.prompt["risk"]) == (("cy", "gnoll"), ["runner"])
    strike(table)
    assert offer(table) == ("runner", "cy")


def test_o5_a_chain_is_settled_before_the_next_enemy_of_the_runner_is_asked():
    table = line(hero("zed", (5, 3)))
    strike(table)
    strike(table)
    assert decline_all(table) == ["bo", "zed"]


@pytest.mark.parametrize(
    "fields",
    [
        {"chain": False},
        {"ada": trait("combat_reflexes")},
        {"ada": having("invisible")},
        {"gnoll": having("blinded")},
        {"gnoll": having("surprised")},
        {"gnoll": trait("no_melee")},
    ],
)
def test_o5_no_risk_is_listed_where_nobody_could_answer(fields):
    table = line(**fields)
    assert table.prompt["risk"] == []
    strike(table)
    assert is_quiet(table)


def test_o5_an_enemy_that_has_reacted_is_no_risk():
    table = line()
    table.act("gnoll", "react")
    assert table.prompt["risk"] == []


def test_o8_the_rulebooks_combat_reflexes_still_provokes():
    table = line(ada=trait("combat_reflexes"), reflexes="stock")
    strike(table)
    assert offer(table) == ("gnoll", "ada")


def test_o2_the_waiting_runner_still_flanks():
    table = line(packs={"flanking": {}})
    strike(table)
    assert reasons(strike(table)) == ["advantage: Gnoll and Runner have Ada between them"]


def test_o6_felling_the_runner_still_provokes_but_it_flanks_no_more():
    table = line(packs={"flanking": {}})
    strike(table, "hit", down="dead")
    assert offer(table) == ("gnoll", "ada")
    assert strike(table)["roll"] == "normal"


def test_o6_with_interrupt_the_last_provoked_is_rolled_first():
    table = line(order="interrupt")
    for _ in range(3):
        table.answer("take")
    rolled = []
    while table.last["attack"]:
        rolled.append(table.last["attack"]["attacker"])
        table.result("hit")
    assert (rolled, table.at("runner")) == (["bo", "gnoll", "ada"], (9, 4))


def test_o6_felling_the_interrupter_saves_the_first_swing():
    table = line(order="interrupt")
    table.answer("take")
    table.answer("take")
    strike(table, "hit", down="dead")
    assert table.notices == ["Gnoll can no longer strike, and loses the attack on Ada"]
    assert table.last["attack"]["attacker"] == "ada"


def test_o6_an_attacker_driven_out_of_reach_loses_the_attack_and_the_reaction():
    table = line(order="interrupt", packs={"advance": {}}, gnoll={"at": [4, 5]})
    table.answer("take")
    strike(table, "hit")
    table.pick((3, 3), (4, 4))
    assert is_quiet(table)
    assert (table.at("runner"), table.token("ada")["reaction"]) == ((9, 4), False)


def test_o7_a_cancelled_attack_is_refunded_and_provokes_nothing():
    table = line()
    strike(table, "cancelled")
    assert is_quiet(table)
    assert (table.token("ada")["reaction"], table.at("runner")) == (True, (9, 4))


def test_o7_a_dropped_attack_gives_the_reaction_back_and_provokes_nothing():
    table = line()
    table.answer("take")
    table.silence()
    assert is_quiet(table)
    assert (table.token("ada")["reaction"], table.at("runner")) == (True, (9, 4))


def test_o7_cancelling_an_interrupted_attack_leaves_the_counter_spent():
    table = line(order="interrupt")
    table.answer("take")
    table.answer("take")
    table.answer("decline")
    table.result("miss")
    table.result("cancelled")
    assert (table.token("ada")["reaction"], table.token("gnoll")["reaction"]) == (True, False)


def test_o9_manoeuvres_come_after_the_chain_from_the_inside_out():
    table = line(packs={"advance": {}})
    for outcome in ("hit", "miss", "hit"):
        strike(table, outcome)
    asked = []
    while table.asking:
        asked.append(table.asking)
        table.answer("decline")
    assert asked == [("advance", "bo"), ("slip", "ada"), ("advance", "ada")]
    assert table.at("runner") == (9, 4)


def test_o9_no_advance_once_the_counter_has_driven_the_attacker_out_of_reach():
    table = line(packs={"advance": {}}, gnoll={"at": [4, 5]})
    strike(table, "hit")
    strike(table, "hit")
    table.pick((3, 3), (4, 4))
    assert is_quiet(table)
    assert table.at("runner") == (9, 4)


def test_o9_no_advance_for_an_attacker_that_the_counter_felled():
    table = line(packs={"advance": {}}, gnoll={"at": [4, 5]})
    strike(table, "hit")
    strike(table, "hit", down="unconscious")
    assert decline_all(table) == ["gnoll"]


@pytest.mark.parametrize("outcome", ["hit", "miss"])
def test_o9_the_setting_turns_them_off(outcome):
    table = line(packs={"advance": {"on_opportunity": False}}, chain=False)
    strike(table, outcome)
    assert is_quiet(table)


@pytest.mark.parametrize("outcome", ["hit", "miss"])
def test_o2_an_advance_or_slip_ends_the_walk_and_the_other_offers(outcome):
    table = line(hero("zed", (4, 5)), packs={"advance": {}}, chain=False)
    table.act("runner", "react")
    strike(table, outcome)
    table.pick((6, 3), (5, 4))
    assert is_quiet(table)
    assert table.at("runner") == (6, 3)


def test_o2_a_runner_that_halts_the_advance_walks_on():
    table = line(packs={"advance": {}}, chain=False)
    strike(table, "hit")
    table.answer("suggested")
    table.answer("str", total=18)
    assert table.at("runner") == (9, 4)


def test_o2_a_runner_that_advances_in_the_chain_has_been_moved_by_force():
    table = line(hero("cy", (4, 3)), packs={"advance": {}})
    strike(table)
    strike(table)
    table.answer("decline")
    strike(table)
    strike(table, "hit")
    table.answer("suggested")
    stopped_at = table.forced["runner"]
    decline_all(table)
    assert table.at("runner") == stopped_at


def test_a_new_turn_settles_a_chain_with_no_more_attacks_whatever_the_orders():
    table = line(gnoll={"orders": {"opportunity": "always"}})
    table.turn("ada")
    assert is_quiet(table)
    assert (table.at("runner"), table.token("gnoll")["reaction"]) == ((9, 4), True)


def test_undo_takes_back_the_walk_with_its_whole_chain():
    table = line(packs={"engagement": {}})
    for result in ({}, {}, {"down": "dead"}):
        strike(table, "hit", **result)
    table.undo()
    tokens = table.state()["tokens"].values()
    assert table.at("runner") == (5, 4)
    assert {(token["reaction"], token["focus"], len(token["conditions"])) for token in tokens} == {(True, None, 0)}
