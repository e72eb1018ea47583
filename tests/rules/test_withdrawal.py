"""Two speeds, and two ways out of a fight."""

import pytest

from tests.rules.common import ABSENT, decline_all, duel, having, is_quiet, offer, reasons, strike, trait, warned
from tests.tabletop import Tabletop, foe, hero, wall


def brawl(*others, rules="old-school", **fields):
    """It is Ada's turn, and her way out is to the west."""
    table = duel(*others, rules=rules, **fields)
    table.turn("ada")
    return table


def west(feet):
    return (4 - feet // 5, 4)


def stances(table):
    return table.token("ada")["stances"]


def pursued(*others, **fields):
    """Ada has withdrawn to (2, 4), and the gnoll means to walk up to her and round."""
    table = brawl(*others, **fields)
    table.move("ada", west(10))
    table.turn("gnoll")
    table.move("gnoll", (3, 4), (3, 5), (2, 5))
    return table


@pytest.mark.parametrize(
    ("fields", "in_melee"),
    [
        ({"gnoll": {"at": [5, 5]}}, True),
        ({"gnoll": trait("no_melee") | having("prone", "blinded")}, True),
        ({"board": {"walls": [wall((5, 0), (5, 9), low=True)]}}, True),
        ({"board": {"walls": [wall((5, 0), (5, 9))]}}, False),
        ({"gnoll": {"at": [6, 4], "reach": 10}}, False),
        ({"gnoll": {"elevation": 10}}, False),
        ({"gnoll": having("stunned")}, False),
        ({"gnoll": {"side": "party"}}, False),
        ({"ada": {"hidden": True}}, False),
        *[({"gnoll": absent}, False) for absent in ABSENT],
    ],
)
def test_w1_in_melee_is_toe_to_toe_with_a_foe_able_to_fight(fields, in_melee):
    assert brawl(**fields).token("ada")["in_melee"] is in_melee


@pytest.mark.parametrize(("system", "most"), [("bx", 60), ("5e", 40), ("3.5", 40)])
def test_w2_how_far_one_can_run_over_several_walks(system, most):
    table = brawl(rules={"system": system, "withdrawal": {}}, ada={"speed": 20}, gnoll={"at": [9, 4]})
    table.move("ada", west(10))
    table.move("ada", west(most))
    assert table.warnings == []
    table.move("ada", west(most + 5))
    assert table.warnings == ["too_far"]
    assert warned(table) == [f"Ada has walked {most + 5} ft this turn, and running allows {most} ft"]
    assert table.at("ada") == west(most + 5)


def test_w2_a_diagonal_is_one_cells_length_and_being_moved_is_no_walking():
    table = brawl(rules={"system": "3.5", "withdrawal": {}})
    table.move("ada", (0, 0))
    table.move("ada", (0, 3), mode="forced")
    table.move("ada", (0, 4), mode="step")
    assert table.token("ada")["walked"] == 25
    table.turn("ada", round=3)
    assert table.token("ada")["walked"] == 0


@pytest.mark.parametrize("kind", ["melee", "ranged"])
@pytest.mark.parametrize(("feet", "warnings"), [(30, []), (35, ["Ada ran 35 ft this turn, and has no time to attack"])])
def test_w2_a_charge_is_at_most_encounter_speed(kind, feet, warnings):
    table = brawl(ada={"at": west(feet)})
    table.move("ada", (4, 4))
    assert table.declare("ada", "gnoll", kind=kind) is not None
    assert warned(table) == warnings


def test_w2_no_attack_after_leaving_melee():
    table = brawl()
    table.move("ada", west(5))
    table.declare("ada", "gnoll", kind="ranged")
    assert table.warnings == ["cannot_attack"]
    assert warned(table) == ["Ada left melee this turn, and has no time to attack"]
    table.turn("ada", round=3)
    table.declare("ada", "gnoll", kind="ranged")
    assert table.warnings == []


@pytest.mark.parametrize(
    ("outcome", "feet", "warnings"), [("miss", 30, []), ("miss", 35, ["too_far"]), ("cancelled", 35, [])]
)
def test_w2_no_running_after_an_attack(outcome, feet, warnings):
    table = brawl(gnoll={"at": [9, 4]})
    table.declare("ada", "gnoll", kind="ranged")
    table.result(outcome)
    table.move("ada", west(feet))
    assert table.warnings == warnings


def test_w2_a_slow_pursuer_that_had_to_run_cannot_attack():
    table = brawl(gnoll={"speed": 20})
    table.move("ada", west(30))
    table.turn("gnoll")
    table.move("gnoll", west(25))
    table.declare("gnoll", "ada")
    assert table.warnings == ["cannot_attack"]


@pytest.mark.parametrize(
    ("speed", "feet", "stance"),
    [(30, 15, "withdraw"), (30, 20, "retreat"), (25, 10, "withdraw"), (25, 15, "retreat"), (5, 5, "retreat")],
)
def test_w3_the_feet_decide_with_half_speed_rounded_down_to_a_cell(speed, feet, stance):
    table = brawl(ada={"speed": speed})
    table.move("ada", west(feet))
    assert (stances(table), table.warnings) == ([stance], [])


def test_w3_a_withdrawal_that_goes_on_becomes_a_retreat():
    table = brawl()
    table.move("ada", west(15))
    assert table.effects("stance", "reason") == [("Ada withdraws: it left melee at no more than half speed",)]
    table.move("ada", west(20))
    assert table.effects("stance", "stance", "on") == [("withdraw", False), ("retreat", True)]
    table.move("ada", west(35))
    assert warned(table) == ["Ada has walked 35 ft this turn, and a retreat allows 30 ft"]


@pytest.mark.parametrize(
    ("stance", "feet", "warnings"),
    [("withdraw", 15, []), ("withdraw", 20, ["too_far"]), ("retreat", 5, []), ("retreat", 35, ["too_far"])],
)
def test_w3_a_declared_exit_stands_and_has_its_limit(stance, feet, warnings):
    table = brawl()
    table.act("ada", stance)
    table.move("ada", west(feet))
    assert (stances(table), table.warnings) == ([stance], warnings)


def test_w3_calling_a_retreat_a_withdrawal_afterwards_is_warned_of():
    table = brawl()
    table.move("ada", west(30))
    table.act("ada", "withdraw")
    assert table.warnings == ["too_far"]


def test_w3_the_feet_spent_circling_count():
    table = brawl()
    table.move("ada", (5, 3), (6, 4), (5, 5))
    assert stances(table) == []
    table.move("ada", (5, 6))
    assert stances(table) == ["retreat"]


def test_w3_out_and_back_in_one_walk_is_not_leaving():
    table = brawl()
    table.move("ada", west(10), (4, 4))
    assert stances(table) == []


def test_w3_it_must_be_clear_of_all_that_it_began_with_and_no_others():
    table = brawl(foe("hyena", (3, 5)), foe("pup", (0, 4)))
    table.move("ada", west(10))
    assert stances(table) == []
    table.move("ada", west(15))
    assert (stances(table), table.token("ada")["in_melee"]) == (["withdraw"], True)


def test_w3_a_foe_met_during_the_turn_is_only_run_past():
    table = brawl(ada={"at": west(10)})
    table.move("ada", (4, 4))
    table.move("ada", west(10))
    assert stances(table) == []


@pytest.mark.parametrize(("others", "expected"), [([], []), ([foe("hyena", (5, 5))], ["withdraw"])])
def test_w3_walking_on_from_a_kill_is_fleeing_only_if_another_foe_stands(others, expected):
    table = brawl(*others)
    table.hit("ada", "gnoll", down="dead")
    table.move("ada", west(10))
    assert stances(table) == expected


@pytest.mark.parametrize("mode", ["forced", "teleport", "place"])
def test_w3_being_moved_out_is_not_leaving_and_nor_is_the_walk_after_it(mode):
    table = brawl()
    table.move("ada", west(10), mode=mode)
    table.move("ada", west(15))
    assert stances(table) == []


def test_w3_each_of_a_side_that_moves_together_leaves_by_its_own_feet():
    table = duel(hero("bo", (6, 4)), rules="old-school")
    table.turn("ada", sharing=["bo"])
    table.move("ada", west(15))
    table.move("bo", (10, 4))
    assert (stances(table), table.token("bo")["stances"]) == (["withdraw"], ["retreat"])


def test_w3_one_struck_down_on_the_way_out_does_not_withdraw():
    table = brawl(foe("hyena", (2, 5)), rules={"withdrawal": {}, "opportunity": {}})
    table.move("ada", west(30))
    strike(table, "hit", down="dead")
    assert (table.at("ada"), stances(table)) == ((1, 4), [])


def test_w4_the_strike_comes_as_the_pursuer_arrives_and_the_walk_then_goes_on():
    table = pursued()
    assert (table.asking, table.at("gnoll")) == (("first_strike", "ada"), (3, 4))
    assert table.prompt["reason"] == "Ada withdrew, and gets First Strike as Gnoll pursues"
    assert table.answer("take")["attack"]["cause"] == "first_strike"
    assert table.warnings == []
    table.result("hit")
    assert (table.at("gnoll"), table.token("ada")["reaction"]) == ((2, 5), True)


def test_w4_a_slain_pursuer_stops_there():
    table = pursued()
    strike(table, "hit", down="dead")
    assert table.at("gnoll") == (3, 4)


@pytest.mark.parametrize("answer", [strike, decline_all])
def test_w4_once_for_each_pursuer_in_a_turn(answer):
    table = pursued(foe("hyena", (5, 3)))
    answer(table)
    table.move("gnoll", (2, 6), (2, 5))
    assert is_quiet(table)
    table.move("hyena", (3, 3))
    assert offer(table) == ("ada", "hyena")


def test_w4_it_needs_no_reaction_provokes_nothing_and_drives_nobody():
    rules = {"withdrawal": {}, "opportunity": {}, "advance": {"obligatory": True}}
    for outcome in ("hit", "miss"):
        table = pursued(foe("hyena", (1, 4)), rules=rules)
        table.act("ada", "react")
        strike(table, outcome)
        assert is_quiet(table)
        assert table.at("gnoll") == (2, 5)


@pytest.mark.parametrize("ada", [trait("no_melee"), {"reach": 10, "min_reach": 10}, {"speed": 10}])
def test_w4_not_for_one_that_does_not_threaten_the_pursuer_or_that_retreated(ada):
    assert is_quiet(pursued(ada=ada))


def test_w4_a_pike_still_waits_for_five_feet():
    assert pursued(ada={"reach": 10}).at("gnoll") == (3, 4)


def test_w4_the_stance_alone_is_not_enough():
    table = brawl(gnoll={"at": [8, 4]})
    table.act("ada", "withdraw")
    table.move("ada", west(5))
    table.turn("gnoll")
    table.move("gnoll", (4, 4))
    assert is_quiet(table)


@pytest.mark.parametrize(("turn", "mode"), [("ada", "walk"), ("gnoll", "forced"), ("gnoll", "teleport")])
def test_w4_not_after_ones_next_turn_nor_on_one_who_did_not_walk(turn, mode):
    table = brawl()
    table.move("ada", west(10))
    table.turn(turn, round=3)
    table.move("gnoll", (3, 4), mode=mode)
    assert is_quiet(table)


def test_w4_a_foe_that_was_beside_it_already_is_no_pursuer():
    table = brawl(foe("hyena", (1, 4)))
    table.move("ada", west(10))
    table.turn("hyena")
    table.move("hyena", (1, 5))
    assert is_quiet(table)


def test_w4_two_who_withdrew_strike_by_initiative():
    table = duel(hero("bo", (4, 5), initiative=9), rules="old-school")
    table.turn("ada", sharing=["bo"])
    table.move("ada", (2, 4))
    table.move("bo", (2, 5))
    table.turn("gnoll")
    table.move("gnoll", (3, 4))
    assert decline_all(table) == ["bo", "ada"]


def test_w5_any_melee_attack_on_a_retreat_has_two_and_no_shield():
    table = brawl(foe("hyena", (-1, 4)))
    table.move("ada", west(20))
    attack = table.preview("hyena", "ada")
    assert (attack["bonus"], attack["ignore_shield"]) == (2, True)
    assert reasons(attack) == ["+2 and no shield: Ada is retreating"]
    assert table.preview("hyena", "ada", kind="ranged")["modifiers"] == []
    assert table.preview("gnoll", "ada")["bonus"] == 0


def test_w5_a_withdrawal_gives_nothing_away():
    table = pursued()
    table.answer("decline")
    attack = table.declare("gnoll", "ada")
    assert (attack["bonus"], attack["ignore_shield"]) == (0, False)


def test_w5_it_adds_to_flanking():
    rules = {"system": "3.5", "withdrawal": {}, "flanking": {}}
    table = Tabletop(rules, hero("ada", (4, 4)), foe("gnoll", (5, 4)), foe("hyena", (3, 4)))
    table.act("ada", "retreat")
    assert table.preview("gnoll", "ada")["bonus"] == 4


@pytest.mark.parametrize("system", ["5e", "3.5"])
def test_w6_only_the_foes_that_it_began_with_lose_their_attack(system):
    others = foe("pike", (6, 4), reach=10), foe("hyena", (2, 5))
    table = brawl(*others, rules={"system": system, "withdrawal": {}, "opportunity": {}})
    table.move("ada", west(30))
    assert decline_all(table) == ["pike", "hyena"]


def test_w6_a_spell_still_provokes_them():
    table = brawl(rules={"withdrawal": {}, "opportunity": {}})
    table.act("ada", "provoke")
    assert offer(table) == ("gnoll", "ada")
