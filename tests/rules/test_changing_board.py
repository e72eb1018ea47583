"""The GM changes the board while a question is open."""

import pytest

from tests.rules.common import duel, having, is_prone, is_quiet, offer, option_ids, pushes, strike, trait
from tests.tabletop import Tabletop, foe, ground, hero, refusal, wall


def advance():
    table = duel()
    table.hit("ada", "gnoll")
    return table


def dodge():
    table = duel()
    table.act("gnoll", "dodge")
    table.hit("ada", "gnoll")
    table.answer("take")
    return table


def step():
    table = dodge()
    table.pick((6, 4))
    return table


def halt():
    table = advance()
    table.pick((6, 4), (5, 4))
    return table


def slip():
    table = duel()
    table.miss("ada", "gnoll")
    return table


def footing():
    table = duel(obligatory=True, gnoll=having("grappled"))
    table.miss("ada", "gnoll")
    return table


def opportunity():
    table = duel(rules={"opportunity": {}})
    table.move("gnoll", (8, 4))
    return table


def first_strike():
    table = duel(rules="old-school")
    table.turn("ada")
    table.move("ada", (2, 4))
    table.turn("gnoll")
    table.move("gnoll", (3, 4), (3, 5))
    return table


def leaving():
    table = duel(rules="theatre")
    table.miss("ada", "gnoll")
    table.act("gnoll", "leave")
    return table


ON_A_MAP = [advance, dodge, step, halt, slip, footing, opportunity, first_strike]
QUESTIONS = [*ON_A_MAP, leaving]


@pytest.mark.parametrize("ask", QUESTIONS)
def test_a_change_elsewhere_leaves_the_question_alone(ask):
    table = ask()
    before = table.prompt
    table.send("scene.update", tokens=[foe("latecomer", (20, 20))], terrain=[ground("drop", (21, 21))])
    assert table.prompt == before
    table.move("latecomer", (22, 20), mode="forced")
    assert table.prompt == before


@pytest.mark.parametrize("ask", QUESTIONS)
@pytest.mark.parametrize("who", ["ada", "gnoll"])
@pytest.mark.parametrize("change", [{"hidden": True}, having("dead"), {"side": None}, "removed"])
def test_the_question_goes_with_either_creature(ask, who, change):
    table = ask()
    asked = table.prompt["id"]
    if change == "removed":
        table.send("scene.update", remove=[who])
    else:
        table.edit(who, **change)
    assert is_quiet(table)
    assert not table.forced
    assert table.effects("condition", "condition") == []
    assert refusal(table.send, "prompt.answer", prompt=asked, option="decline").code == "stale"


@pytest.mark.parametrize("ask", ON_A_MAP)
@pytest.mark.parametrize("who", ["ada", "gnoll"])
def test_the_question_goes_when_the_two_are_parted(ask, who):
    table = ask()
    table.move(who, (20, 20), mode="teleport")
    assert is_quiet(table)
    assert table.at(who) == (20, 20)


@pytest.mark.parametrize("ask", QUESTIONS)
def test_the_question_goes_with_its_pack(ask):
    table = ask()
    table.override("rules", rules="engagement")
    assert is_quiet(table)
    assert not table.forced
    assert not is_prone(table, "gnoll")


@pytest.mark.parametrize("ask", QUESTIONS)
def test_the_question_goes_when_the_one_asked_is_exempted(ask):
    table = ask()
    table.override("exempt", token=table.prompt["token"], rule=table.prompt["rule"])
    assert is_quiet(table)
    assert not table.forced
    assert not is_prone(table, "gnoll")


@pytest.mark.parametrize("ask", [advance, dodge, slip])
def test_other_options_make_it_a_new_question(ask):
    table = ask()
    before = table.prompt
    table.send("scene.update", tokens=[foe("pup", (6, 5))])
    assert (table.prompt["kind"], table.prompt["id"] == before["id"]) == (before["kind"], False)
    assert pushes(table).get((6, 5), "blocked") == "blocked"
    assert refusal(table.send, "prompt.answer", prompt=before["id"], option="1").code == "stale"


@pytest.mark.parametrize(("ask", "again"), [(halt, ("advance", "ada")), (step, ("dodge", "gnoll"))])
def test_a_pick_that_is_gone_is_asked_again(ask, again):
    table = ask()
    table.send("scene.update", terrain=[ground("drop", (6, 4))])
    assert (table.asking, pushes(table)[6, 4]) == (again, "drop")


def test_a_halt_is_asked_anew_when_the_attackers_step_is_taken_by_another():
    table = advance()
    table.pick((6, 4), (5, 5))
    table.send("scene.update", tokens=[hero("bo", (5, 5))])
    assert table.asking == ("advance", "ada")


def test_a_shield_raised_under_a_halt_saves_the_reaction():
    table = halt()
    table.edit("gnoll", **trait("shield"))
    assert table.prompt["grounds"] == ["shield"]
    table.answer("str", total=15)
    assert table.token("gnoll")["reaction"]


def test_a_reaction_spent_under_a_halt_lets_the_advance_through():
    table = halt()
    table.act("gnoll", "react")
    assert table.forced == {"gnoll": (6, 4), "ada": (5, 4)}


def test_a_defender_set_free_slips_instead_of_saving():
    table = footing()
    table.edit("gnoll", **having())
    assert table.asking == ("slip", "gnoll")


def test_a_defender_seized_must_save_instead_of_slipping():
    table = duel(obligatory=True)
    table.miss("ada", "gnoll")
    table.edit("gnoll", **having("grappled"))
    assert (table.asking, option_ids(table)) == (("halt", "gnoll"), ["str", "dex"])


def test_a_door_shut_under_an_offer_lets_the_walk_go_on():
    table = opportunity()
    table.send("scene.update", walls=[wall((5, 0), (5, 9))])
    assert is_quiet(table)
    assert table.at("gnoll") == (8, 4)


def test_an_enemy_revealed_under_an_offer_is_asked_next():
    table = duel(hero("bo", (4, 5), hidden=True), rules={"opportunity": {}})
    table.move("gnoll", (8, 4))
    table.edit("bo", hidden=False)
    table.answer("decline")
    assert offer(table) == ("bo", "gnoll")


def test_a_new_foe_at_ones_elbow_shows_in_the_risk():
    table = opportunity()
    table.send("scene.update", tokens=[foe("hyena", (3, 4))])
    assert table.prompt["risk"] == ["hyena"]
    strike(table)
    assert offer(table) == ("hyena", "ada")


def test_the_sync_of_an_unchanged_board_does_not_end_a_waiting_walk():
    pair = hero("ada", (4, 4)), foe("gnoll", (5, 4))
    table = Tabletop({"opportunity": {}}, *pair)
    table.move("gnoll", (8, 4))
    table.sync(*pair)
    table.answer("decline")
    assert table.at("gnoll") == (8, 4)


@pytest.mark.parametrize("ask", [opportunity, first_strike, leaving])
@pytest.mark.parametrize("who", ["ada", "gnoll"])
def test_a_token_removed_while_its_free_attack_waits_ends_that_attack(ask, who):
    table = ask()
    table.answer("take")
    table.send("scene.update", remove=[who])
    assert is_quiet(table)


def test_a_target_moved_away_before_the_roll_is_not_advanced_on():
    table = duel(rules="tactical")
    table.declare("ada", "gnoll")
    table.move("gnoll", (9, 4), mode="teleport")
    table.result("hit")
    assert is_quiet(table)


def test_a_shove_does_not_follow_a_target_that_the_gm_has_moved_away():
    table = duel()
    table.hit("ada", "gnoll", "shove", shove="push")
    table.move("gnoll", (20, 20), mode="place")
    assert table.at("gnoll") == (20, 20)


def test_a_waiting_dagger_loses_its_flank_when_the_target_is_moved_beyond_it():
    table = duel(hero("bo", (7, 4), reach=10), rules="third-edition", ada={"reach": 10})
    assert table.declare("ada", "gnoll", reach=5)["bonus"] == 2
    assert table.move("gnoll", (6, 4), mode="place")["attack"]["bonus"] == 0


def test_a_halt_against_a_push_that_was_picked_again_by_order_can_be_answered():
    tokens = hero("knight", (2, 2)), foe("ghoul", (2, 3))
    table = Tabletop("tactical", *tokens, side_orders={"party": {"advance": "always"}})
    table.hit("knight", "ghoul")
    table.move("ghoul", (2, 1), mode="place")
    assert table.asking == ("halt", "ghoul")
    table.answer("str", total=1)
    assert (table.at("knight"), table.at("ghoul")) == ((2, 1), (2, 0))
