"""Undo, overrides, orders, silence, the log and the players' views, under Ranks."""

import json

import pytest

from tests.rules.common import having, is_quiet, offer, strike
from tests.rules.company import company, go, groups, guard, rank, sheltered
from tests.tabletop import foe, hero, refusal

PAT = {"owners": ["pat"]}


def leaving(**fields):
    table = company(**fields)
    table.miss("ada", "m1")
    table.act("ada", "leave")
    return table


def test_undo_raises_the_guard_and_puts_the_ward_back():
    table = sheltered()
    table.hit("m1", "ada", down="dead")
    table.undo()
    assert table.effects("rank", "token", "rank") == [("mage", "back")]
    assert (table.token("ada")["guarding"], groups(table)) == (["mage"], [])


def test_amending_the_blow_that_felled_a_guard_puts_the_ward_back():
    table = sheltered()
    table.result("miss", table.hit("m1", "ada", down="dead"))
    assert (rank(table), groups(table)) == ("back", [["ada", "m1"]])


def test_undo_of_a_leaving_restores_the_group_the_reaction_and_the_slow_ones_move():
    table = company(ada={"speed": 20})
    table.miss("m1", "ada")
    table.turn("ada")
    table.act("ada", "leave")
    strike(table)
    table.undo()
    assert groups(table) == [["ada", "m1"]]
    table.act("ada", "leave")
    assert offer(table) == ("m1", "ada")


def test_undo_does_not_return_anyone_to_a_rank_that_the_scene_has_since_closed():
    table = sheltered()
    go(table, "mage", "front")
    table.edit("ada", **having("dead"))
    table.undo()
    assert rank(table) == "front"


def test_the_gms_rank_stands_against_the_formula_until_the_rank_is_next_changed():
    table = company()
    table.override("rank", token="mage", rank="back")
    table.edit("ada", **having("dead"))
    table.turn("mage")
    assert rank(table) == "back"
    go(table, "mage", "front")
    assert refusal(go, table, "mage").code == "not_allowed"


def test_the_gms_rank_takes_it_out_of_its_group_unprovoked_and_can_be_undone():
    table = company()
    table.miss("m1", "mage")
    table.override("rank", token="mage", rank="air")
    assert is_quiet(table)
    assert (rank(table), groups(table)) == ("air", [])
    table.undo()
    assert (rank(table), groups(table)) == ("front", [["m1", "mage"]])


def test_the_gms_rank_changes_the_counts_for_the_others():
    table = sheltered()
    table.override("rank", token="ada", rank="back")
    assert (rank(table, "ada"), rank(table)) == ("back", "front")


def test_the_exempt_shoot_freely_from_the_front():
    table = company()
    table.override("exempt", token="ada", rule="ranks")
    assert [table.preview(id, "m1", kind="ranged")["roll"] for id in ("ada", "bo")] == ["normal", "disadvantage"]


def test_a_ward_that_was_exempt_drops_when_the_exemption_ends():
    table = sheltered()
    override = table.override("exempt", token="mage", rule="ranks")["override"]
    table.edit("ada", **having("dead"))
    assert rank(table) == "back"
    table.override("remove", override=override)
    assert rank(table) == "front"


def test_a_sync_keeps_ranks_guards_and_groups():
    table = sheltered()
    table.miss("ada", "m1")
    table.sync(hero("mage"), hero("ada"), hero("bo"), foe("m1"), foe("m9"))
    assert (rank(table), groups(table)) == ("back", [["ada", "m1"]])


def test_a_standing_order_takes_or_declines_the_attack_on_a_leaver():
    assert leaving(m1={"orders": {"opportunity": "always"}}).last["attack"]["attacker"] == "m1"
    table = leaving(m1={"orders": {"opportunity": "never"}})
    assert is_quiet(table)
    assert groups(table) == []


@pytest.mark.parametrize("lapse", [lambda table: table.silence(), lambda table: table.turn("bo")])
def test_silence_or_the_next_turn_lets_the_leaver_go(lapse):
    table = leaving()
    lapse(table)
    assert (groups(table), table.token("m1")["reaction"]) == ([], True)


def test_the_log_tells_the_story():
    table = sheltered()
    table.hit("m1", "ada", down="unconscious")
    story = [
        "Ada guards Mage",
        "Mage goes to the back rank: two heroes guard Mage",
        "M1 closes with Ada",
        "Ada is unconscious",
        "Mage goes to the front rank: Mage needs one more guard; guarding needs fewer than two monsters for each hero",
    ]
    assert [line for line in table.log("onlooker") if line in story] == story


def test_a_player_changes_their_own_rank_and_nobody_elses():
    table = guard(company(mage=PAT))
    assert refusal(table.act, "ada", "guard", target=None, player="pat").code == "forbidden"
    go(table, "mage", player="pat")
    seen = table.state("pat")["tokens"]
    assert (seen["mage"]["rank"], seen["ada"]["guarding"]) == ("back", ["mage"])
    assert ("ranks" in seen["mage"], "ranks" in seen["m1"]) == (True, False)


def test_a_player_cannot_walk_out_on_the_gms_open_attack():
    table = leaving(ada=PAT)
    assert refusal(table.act, "ada", "join", target="m2", player="pat").code == "busy"


@pytest.mark.parametrize("unseen", [{"hidden": True}, having("invisible")])
def test_an_unseen_monster_is_in_no_group_that_a_player_sees(unseen):
    table = company(ada=PAT, m2=unseen, mage={"side": None})
    table.miss("ada", "m1")
    table.miss("m1", "ada")
    if "hidden" not in unseen:
        table.act("m2", "join", target="m1")
    seen = [table.state("pat"), table.log("pat"), table.preview("ada", "m1", player="pat")]
    assert [sorted(group) for group in seen[0]["groups"]] == [["ada", "m1"]]
    assert "m2" not in json.dumps(seen).lower()
