import pytest

from tests.creatures.common import STILL, has, line, said
from tests.rules.common import decline_all, duel, having, is_prone, is_quiet, offer, pushes, strike, trait
from tests.rules.company import company, groups
from tests.tabletop import foe, hero, refusal

BOTH = pytest.mark.parametrize("feat", ["sentinel", "sentinel-2024"])


@BOTH
@pytest.mark.parametrize(("outcome", "ends_at"), [("hit", 5), ("miss", 9)])
def test_k1_its_hit_stops_the_walk(row, feat, outcome, ends_at):
    table = line(row, has(feat))
    table.turn("gnoll")
    table.move("gnoll", row[9])
    strike(table, outcome)
    assert table.at("gnoll") == row[ends_at]
    assert said(table, "Gnoll's speed is 0 for the turn") == (outcome == "hit")


def stopped(rules=STILL):
    table = duel(hero("bo", (5, 3)), ada=has("sentinel"), rules=rules)
    table.act("bo", "react")
    table.turn("gnoll")
    table.move("gnoll", (9, 4))
    attack = strike(table, "hit", damage=4)
    return table, attack


def test_k1_walking_on_is_warned_of_and_not_forbidden_until_the_turn_ends():
    table, _ = stopped()
    table.move("gnoll", (9, 4))
    assert (table.warnings, table.at("gnoll")) == (["too_far"], (9, 4))
    table.turn("ada")
    table.move("gnoll", (10, 4))
    assert table.warnings == []


def test_k1_an_attack_on_its_own_turn_stops_nobody():
    table = duel(ada=has("sentinel"), rules="tactical")
    table.hit("ada", "gnoll")
    assert set(pushes(table).values()) == {"open"}


def test_k1_amending_the_hit_or_undoing_the_walk_frees_the_target():
    table, attack = stopped()
    table.result("miss", attack)
    assert table.at("gnoll") == (9, 4)
    table.result("hit", attack)
    table.undo()
    table.move("gnoll", (5, 5))
    assert table.warnings == []


def test_k1_its_advance_meets_a_target_that_cannot_move():
    table, _ = stopped("tactical")
    assert pushes(table) == {(6, 4): "blocked"}
    table.answer("suggested")
    assert "immobile" in table.prompt["grounds"]
    table.answer("str", total=1)
    assert is_prone(table, "gnoll") and table.at("gnoll") == (5, 4)


def test_k1_to_hit_a_rider_is_to_stop_its_mount():
    table = duel(foe("worg", (5, 4)), ada=has("sentinel"), gnoll={"mount": "worg"}, rules=STILL)
    table.move("gnoll", (9, 4))
    strike(table, "hit")
    assert table.at("worg") == (5, 4)


@pytest.mark.parametrize(
    ("feat", "gnoll", "is_offered"),
    [
        ("sentinel", {}, True),
        ("sentinel", trait("no_provoke"), False),
        ("sentinel", has("agile"), False),
        ("mobile", {}, False),
    ],
)
def test_k2_disengage_alone_does_not_protect(row, feat, gnoll, is_offered):
    table = line(row, has(feat), gnoll)
    table.act("gnoll", "disengage")
    table.move("gnoll", row[9])
    assert (offer(table) == ("ada", "gnoll")) == is_offered
    assert "Disengage does not protect" in table.prompt["reason"] if is_offered else said(table, "No attack for Ada")


@pytest.mark.parametrize("outcome", ["hit", "miss"])
def test_k3_it_answers_an_attack_on_another_and_that_stops_nobody(row, outcome):
    table = line(row, has("sentinel"), None, hero("bo", row[6]), foe("hyena", row[3]))
    table.declare("gnoll", "bo")
    table.result(outcome)
    assert (table.asking, table.prompt["form"], table.prompt["order"]) == (("sentinel", "ada"), "attack", "opportunity")
    assert strike(table, "hit")["cause"] == "sentinel"
    assert is_quiet(table) and not table.token("ada")["reaction"] and not said(table, "speed is 0")


@pytest.mark.parametrize(
    ("ada", "bo", "gnoll", "why_not"),
    [
        ({}, has("sentinel-2024"), {}, "Bo, who was attacked, is a Sentinel too"),
        (having("blinded"), {}, {}, "Ada cannot see Gnoll"),
        (having("surprised"), {}, {}, "Ada is surprised"),
        (having("stunned"), {}, {}, None),
        ({"at": [3, 4], "reach": 10}, {}, {}, None),
    ],
)
def test_k3_near_misses(ada, bo, gnoll, why_not):
    table = duel(hero("bo", (6, 4)) | bo, ada=has("sentinel") | ada, gnoll=gnoll, rules=STILL)
    table.miss("gnoll", "bo")
    assert is_quiet(table) and said(table, why_not or "No attack") == bool(why_not)


def test_k3_not_when_it_is_the_target_or_has_no_reaction():
    table = duel(hero("bo", (6, 4)), ada=has("sentinel"), rules=STILL)
    table.miss("gnoll", "ada")
    assert is_quiet(table)
    table.act("ada", "react")
    table.miss("gnoll", "bo")
    assert is_quiet(table) and table.log()[-1] == "No attack for Ada: Ada has no reaction left"


def test_k3_it_comes_before_the_advance():
    table = duel(hero("bo", (6, 4)), ada=has("sentinel"), rules="tactical")
    table.hit("gnoll", "bo")
    assert decline_all(table) == ["ada", "gnoll"]


@BOTH
@pytest.mark.parametrize("chain", [True, False])
def test_an_attack_of_opportunity_on_a_friend_gives_it_one_offer(feat, chain):
    table = duel(hero("bo", (6, 4)), ada=has(feat), rules={"opportunity": {"chain": chain}})
    table.move("bo", (9, 4))
    strike(table, "hit")
    assert decline_all(table) == ["ada"]


def test_k4_it_strikes_one_who_disengages_and_that_stops_it(row):
    table = line(row, has("sentinel-2024"))
    table.act("gnoll", "disengage")
    assert table.asking == ("opportunity", "ada")
    strike(table, "hit")
    assert said(table, "speed is 0")


def test_k4_but_the_disengage_then_protects():
    table = duel(ada=has("sentinel-2024"), rules=STILL)
    table.act("gnoll", "disengage")
    table.answer("decline")
    table.act("gnoll", "disengage")
    assert is_quiet(table)
    table.move("gnoll", (9, 4))
    assert is_quiet(table)


@pytest.mark.parametrize(
    ("kind", "outcome", "is_offered"),
    [("melee", "hit", True), ("ranged", "hit", True), ("melee", "miss", False), ("shove", "hit", False)],
)
def test_k4_only_a_hit_on_another_provokes(kind, outcome, is_offered):
    table = duel(hero("bo", (6, 4)) | has("sentinel-2024"), ada=has("sentinel-2024"), rules=STILL)
    table.declare("gnoll", "bo", kind=kind)
    table.result(outcome)
    assert decline_all(table) == ["ada"] * is_offered


def test_under_ranks_the_stopped_stay_in_their_group():
    table = company(ada=has("sentinel"))
    table.turn("m1")
    table.miss("m1", "ada")
    table.act("m1", "disengage")
    table.act("m1", "leave")
    strike(table, "hit")
    assert groups(table) == [["ada", "m1"]]
    assert "no speed left" in refusal(table.act, "m1", "leave").message


@pytest.mark.parametrize(
    ("rules", "works"),
    [
        ("engagement", True),
        ("swashbuckling", True),
        ({}, True),
        ({"sentinel": None}, False),
        ("third-edition", False),
        ("old-school", False),
    ],
)
def test_it_works_in_every_preset_of_5e_unless_it_is_switched_off(rules, works):
    table = duel(hero("bo", (6, 4)), ada=has("sentinel"), rules=rules or {"system": "5e"})
    table.miss("gnoll", "bo")
    assert (table.asking == ("sentinel", "ada")) == works


def test_the_order_for_attacks_of_opportunity_covers_it():
    table = duel(hero("bo", (6, 4)), ada=has("sentinel", orders={"opportunity": "always"}), rules=STILL)
    table.miss("gnoll", "bo")
    assert table.last["attack"]["attacker"] == "ada"
