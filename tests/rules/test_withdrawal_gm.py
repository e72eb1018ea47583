"""Undo, overrides, orders, silence, the log and the players' views, under Withdrawal."""

import json

import pytest

from tests.rules.common import duel, is_quiet, offer, strike, warned
from tests.tabletop import foe, refusal


def withdrawn(*others, **ada):
    table = duel(*others, rules="old-school", ada={"owners": ["pat"]} | ada)
    table.turn("ada")
    table.move("ada", (2, 4))
    return table


def pursue(table):
    table.turn("gnoll")
    table.move("gnoll", (3, 4), (3, 5))
    return table


def test_undo_gives_back_the_feet_and_the_earlier_exit():
    table = withdrawn()
    table.move("ada", (0, 4))
    table.undo()
    assert (table.token("ada")["walked"], table.token("ada")["stances"]) == (10, ["withdraw"])
    table.undo()
    assert table.effects("stance", "stance", "on") == [("withdraw", False)]
    table.declare("ada", "gnoll")
    assert table.warnings == []


def test_undo_of_the_pursuit_gives_the_first_strike_again():
    table = pursue(withdrawn())
    strike(table, "hit", down="dead")
    table.undo()
    assert (table.at("gnoll"), table.token("gnoll")["conditions"]) == ((5, 4), [])
    table.move("gnoll", (3, 4))
    assert offer(table) == ("ada", "gnoll")


def test_amending_a_killing_first_strike_lets_the_pursuer_walk_on():
    table = pursue(withdrawn())
    attack = strike(table, "hit", down="dead")
    table.result("miss", attack)
    assert (table.at("gnoll"), table.token("gnoll")["conditions"]) == ((3, 5), [])


def test_the_exempt_get_no_first_strike():
    table = withdrawn()
    table.override("exempt", token="ada", rule="withdrawal")
    assert is_quiet(pursue(table))


def test_the_exempt_get_no_bonus_on_a_retreat():
    table = withdrawn(foe("hyena", (-1, 4)), foe("pup", (0, 5)))
    table.move("ada", (0, 4))
    table.override("exempt", token="hyena", rule="withdrawal")
    attacks = [table.preview(attacker, "ada") for attacker in ("hyena", "pup")]
    assert [(attack["bonus"], attack["ignore_shield"]) for attack in attacks] == [(0, False), (2, True)]


def test_a_pinned_speed_decides_the_exit():
    table = duel(rules="old-school")
    table.override("pin", token="ada", set={"speed": 60})
    table.turn("ada")
    table.move("ada", (-2, 4))
    assert table.token("ada")["stances"] == ["withdraw"]


def test_a_standing_order_takes_or_declines_the_first_strike():
    assert pursue(withdrawn(orders={"first_strike": "always"})).last["attack"]["cause"] == "first_strike"
    table = pursue(withdrawn(orders={"first_strike": "never"}))
    assert is_quiet(table)
    assert "Ada declines the First Strike, by standing order" in table.log()


@pytest.mark.parametrize("taken", [False, True])
def test_silence_lets_the_pursuer_walk_on(taken):
    table = pursue(withdrawn())
    if taken:
        table.answer("take")
    table.silence()
    assert is_quiet(table)
    assert table.at("gnoll") == (3, 5)


def test_the_log_tells_the_story():
    table = pursue(withdrawn())
    strike(table, "hit", damage=4)
    story = [
        "Ada withdraws: it left melee at no more than half speed",
        "Ada attacks Gnoll (First Strike)",
        "Ada hits Gnoll for 4",
        "Gnoll walks to (3, 5)",
    ]
    assert [line for line in table.log() if line in story] == story


def test_everyone_sees_which_exit_was_taken_and_only_its_owner_the_feet():
    table = withdrawn()
    assert table.state("onlooker")["tokens"]["ada"]["stances"] == ["withdraw"]
    assert "walked" not in table.state("onlooker")["tokens"]["ada"]
    assert table.state("pat")["tokens"]["ada"]["walked"] == 10


def test_the_first_strike_is_its_owners_to_answer():
    table = pursue(withdrawn())
    seen = table.send("state.get", "onlooker")
    assert (seen["prompts"], seen["waiting"]) == ([], {"token": "ada", "kind": "first_strike"})
    assert refusal(table.answer, "take", player="onlooker").code == "forbidden"
    assert table.answer("take", player="pat")["attack"]["attacker"] == "ada"


def test_a_player_is_warned_of_their_own_feet_and_never_told_a_monsters():
    table = withdrawn()
    table.move("ada", (-3, 4), player="pat")
    assert warned(table) == ["Ada has walked 35 ft this turn, and a retreat allows 30 ft"]
    table.turn("gnoll")
    table.move("gnoll", (30, 4))
    assert table.warnings == ["too_far"]
    assert [line for line in table.log("pat") if "Gnoll" in line and " ft" in line] == []


def test_a_hidden_foe_leaves_no_trace_in_a_players_view():
    table = withdrawn(foe("lurker", (1, 4), hidden=True))
    table.move("lurker", (1, 6), (1, 5))
    assert is_quiet(table)
    assert not table.state("pat")["tokens"]["ada"]["in_melee"]
    assert "lurker" not in json.dumps([table.state("pat"), table.log("pat")]).lower()
