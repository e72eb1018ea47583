"""Who may stand in which rank."""

import pytest

from tests.rules.common import ABSENT, HELD, decline_all, having, is_quiet, offer, reasons, trait
from tests.rules.company import company, go, groups, guard, may, rank, sheltered
from tests.tabletop import Tabletop, foe, hero, refusal

HIDING = having("hiding")


def why_not(table, token="mage", rank="back"):
    """The refusal's reason, which the state must have given beforehand."""
    foretold = table.token(token)["ranks"][rank]
    refused = refusal(go, table, token, rank)
    assert (refused.code, foretold["allowed"]) == ("not_allowed", False)
    assert refused.message.endswith(f": {foretold['reason']}")
    return foretold["reason"]


def test_r1_everyone_starts_in_front_and_free_wherever_their_tokens_stand():
    table = Tabletop("theatre", hero("ada", (0, 0), fly=30, **HIDING), foe("m1", (50, 50)))
    assert (rank(table, "ada"), rank(table, "m1"), groups(table)) == ("front", "front", [])
    table.declare("ada", "m1")
    assert (table.warnings, groups(table)) == ([], [["ada", "m1"]])


@pytest.mark.parametrize("condition", ["hiding", "unreachable", "levitating"])
@pytest.mark.parametrize("who", ["mage", "m1"])
def test_r2_anyone_out_of_the_way_may_go_back_while_that_lasts(who, condition):
    table = company(1, 1, **{who: having(condition)})
    go(table, who)
    assert table.effects("rank", "token", "rank") == [(who, "back")]
    table.edit(who, **having())
    assert table.effects("rank", "token", "rank") == [(who, "front")]


def test_r2_a_monster_needs_a_front_line_without_itself():
    assert why_not(company(3, 3), "m1") == "M1 needs 1 more on its side in the front rank"
    table = company(3, 4)
    go(table, "m1")
    assert not may(table, "m2")


@pytest.mark.parametrize("out", [*ABSENT, having("stunned")])
def test_r2_the_front_lines_count_only_those_who_can_fight(out):
    assert not may(company(3, 4, m4=out), "m1")
    assert may(company(3, 3, bo=out), "m1")


def test_r2_heroes_in_other_ranks_or_conjured_need_no_matching():
    table = company(3, 2, mage={"fly": 30}, ada=trait("conjured"))
    assert not may(table, "m1")
    go(table, "mage", "air")
    assert may(table, "m1")


def test_r2_a_bystander_is_neither_hero_nor_monster():
    table = company(2, 4, m4={"side": None}, m3={"side": None})
    assert not may(table, "m1")
    assert why_not(table, "m4") == "M4 needs to be hiding, unreachable or levitating"


def test_r2_the_setting_names_the_heroes():
    table = guard(company(3, 3, settings={"heroes": "foes"}), "m1", ["m2", "m3"])
    assert may(table, "m1")
    assert refusal(guard, table).code == "not_allowed"


def test_r3_the_refusal_counts_the_missing_guards():
    table = company()
    assert why_not(table) == "Mage needs two guards, or three front-rank heroes for each monster"
    assert why_not(guard(table, guards=["ada"])) == "Mage needs one more guard"
    go(guard(table, guards=["bo"]), "mage")
    assert table.effects("rank", "reason") == [("Mage goes to the back rank: two heroes guard Mage",)]


def test_r3_guards_fail_at_two_monsters_for_each_hero():
    assert may(guard(company(3, 5)))
    assert why_not(guard(company(3, 6))) == "guarding needs fewer than two monsters for each hero, and it is 6 to 3"


def test_r3_the_totals_count_the_unconscious_and_not_the_dead_hidden_or_conjured():
    assert may(guard(company(4, 7, cy=having("unconscious"))))
    assert not may(guard(company(3, 6, m6=having("unconscious"))))
    for out in ABSENT:
        assert may(guard(company(3, 6, m6=out)))
    for out in [*ABSENT, trait("conjured")]:
        assert not may(guard(company(4, 7, cy=out)))


@pytest.mark.parametrize(("heroes", "monsters", "guarded"), [(3, 1, False), (4, 1, True), (6, 2, False), (7, 2, True)])
def test_r3_three_others_in_front_for_each_monster_need_no_orders(heroes, monsters, guarded):
    assert may(company(heroes, monsters)) is guarded


@pytest.mark.parametrize("cy", [trait("conjured"), having("stunned"), *ABSENT])
def test_r3_who_does_not_count_towards_three_to_one(cy):
    assert not may(company(4, 1, cy=cy))


@pytest.mark.parametrize(("guards", "wards"), [("exclusive", ["cy"]), ("shared", ["cy", "mage"])])
def test_r3_how_many_wards_a_guard_has(guards, wards):
    table = guard(guard(company(4, 3, settings={"guards": guards})), "cy")
    assert sorted(table.token("ada")["guarding"]) == wards
    assert [ward for ward in ("cy", "mage") if may(table, ward)] == wards


def test_r3_guarding_twice_is_still_one_guard():
    assert not may(guard(company(settings={"guards": "shared"}), guards=["ada", "ada"]))


@pytest.mark.parametrize(
    ("token", "ward", "ada"),
    [
        ("ada", "ada", {}),
        ("ada", "m1", {}),
        ("m1", "m2", {}),
        ("ada", "mage", trait("conjured")),
        ("ada", "mage", having("stunned")),
    ],
)
def test_r3_who_cannot_guard(token, ward, ada):
    assert refusal(company(ada=ada).act, token, "guard", target=ward).code == "not_allowed"


def test_r3_a_guard_may_fight_meanwhile():
    table = sheltered()
    table.miss("ada", "m1")
    assert rank(table) == "back"


def test_r4_the_air_takes_wings():
    assert why_not(company(mage=having("levitating", "flying")), rank="air") == "Mage needs a flying speed"
    table = company(mage={"fly": 5})
    go(table, "mage", "air")
    assert rank(table) == "air"
    table.edit("mage", fly=0)
    assert rank(table) == "front"


@pytest.mark.parametrize("mage", [having("unconscious"), {"speed": 0}])
def test_r5_changing_rank_takes_no_movement(mage):
    assert rank(sheltered(mage=mage)) == "back"


@pytest.mark.parametrize("condition", HELD)
def test_r5_the_held_keep_their_rank_whichever_it_is(condition):
    assert why_not(guard(company(mage=having(condition)))) == f"Mage is {condition}"
    table = sheltered()
    table.edit("mage", **having(condition))
    assert (rank(table), why_not(table, rank="front")) == ("back", f"Mage is {condition}")


def test_r5_changing_rank_leaves_the_group_and_provokes_first():
    table = guard(company())
    table.miss("m1", "mage")
    go(table, "mage")
    assert (offer(table), rank(table)) == (("m1", "mage"), "front")
    table.answer("decline")
    assert (rank(table), groups(table)) == ("back", [])


def test_r5_dragging_out_the_unconscious_provokes_nothing():
    table = guard(company())
    table.miss("ada", "m1")
    table.hit("m1", "ada")
    table.miss("mage", "m1")
    table.hit("m1", "mage", down="unconscious")
    go(table, "mage")
    assert is_quiet(table)
    assert (rank(table), groups(table)) == ("back", [["ada", "m1"]])


def test_r5_asking_for_the_rank_that_one_has_is_no_change():
    table = company()
    table.miss("ada", "m1")
    go(table, "ada", "front")
    assert is_quiet(table)
    assert groups(table) == [["ada", "m1"]]


def test_r5_a_place_lost_while_the_offer_is_open_is_not_taken():
    table = guard(company())
    table.miss("m1", "mage")
    go(table, "mage")
    table.edit("bo", **having("stunned"))
    decline_all(table)
    assert rank(table) == "front"


@pytest.mark.parametrize(
    "lose",
    [
        lambda table: table.hit("m1", "bo", down="unconscious"),
        lambda table: table.act("bo", "guard", target=None),
        lambda table: table.act("bo", "guard", target="ada"),
        lambda table: go(table, "bo", "air"),
        lambda table: table.edit("bo", hidden=True),
        lambda table: table.edit("bo", side="foes"),
        lambda table: table.edit("bo", **trait("conjured")),
        lambda table: table.send("scene.update", remove=["bo"]),
    ],
)
def test_r6_a_ward_that_loses_a_guard_is_in_front_at_once(lose):
    table = sheltered(bo={"fly": 30})
    lose(table)
    assert ("mage", "front", "Mage goes to the front rank: Mage needs one more guard") in table.effects(
        "rank", "token", "rank", "reason"
    )


def test_r6_all_are_judged_on_the_same_counts_and_drop_together():
    table = company(2, 4)
    go(table, "m1")
    go(table, "m2")
    table.hit("ada", "m3", down="dead")
    # Had one dropped first, it would have made up the line for the other.
    assert (rank(table, "m1"), rank(table, "m2")) == ("front", "front")


def test_r6_one_drop_brings_on_another():
    table = sheltered(monsters=3, mage=HIDING)
    go(table, "m1")
    table.act("ada", "guard", target=None)
    table.edit("mage", **having())
    assert table.effects("rank", "token", "rank") == [("mage", "front"), ("m1", "front")]


def test_r6_whoever_drops_is_in_no_group_and_provokes_nothing():
    table = company(mage={"fly": 30}, m1={"fly": 30})
    go(table, "mage", "air")
    go(table, "m1", "air")
    table.miss("mage", "m1")
    table.edit("mage", fly=0)
    assert is_quiet(table)
    assert groups(table) == []


def test_r6_a_second_ground_keeps_the_place():
    table = sheltered(mage=HIDING)
    table.edit("ada", **having("dead"))
    assert rank(table) == "back"


@pytest.mark.parametrize("where", ["front", "back", "air"])
@pytest.mark.parametrize("whom", ["front", "back", "air"])
def test_r7_any_rank_can_be_shot_and_only_the_front_shoots_badly(where, whom):
    table = company(mage={"fly": 30} | having("levitating"), m1={"fly": 30} | having("levitating"))
    go(table, "mage", where)
    go(table, "m1", whom)
    attack = table.declare("mage", "m1", kind="ranged")
    assert (table.warnings, groups(table)) == ([], [])
    assert attack["roll"] == ("disadvantage" if where == "front" else "normal")
    assert reasons(attack) == ["disadvantage: Mage shoots from the front rank"] * (where == "front")


@pytest.mark.parametrize(
    ("m1", "where", "roll", "warnings"),
    [
        ({}, "front", "disadvantage", ["must_melee"]),
        (trait("no_melee"), "front", "disadvantage", []),
        (having("levitating"), "back", "normal", []),
    ],
)
def test_r7_a_monster_in_front_should_use_its_claws(m1, where, roll, warnings):
    table = company(m1=m1)
    go(table, "m1", where)
    assert (table.declare("m1", "ada", kind="ranged")["roll"], table.warnings) == (roll, warnings)
