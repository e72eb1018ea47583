"""The target's save against an Advance."""

import pytest

from tests.rules.common import HELPLESS, duel, having, is_prone, is_quiet, option_ids, trait
from tests.tabletop import foe, ground, refusal

ADVANCED = {"gnoll": (6, 4), "ada": (5, 4)}


def behind(kind):
    return {"board": {"terrain": [ground(kind, (6, 4))]}}


def press(table, **result):
    table.hit("ada", "gnoll", **result)
    table.answer(next(o["id"] for o in table.prompt["options"] if o.get("target_to") == [6, 4] and is_straight(o)))
    return table


def is_straight(option):
    return option["attacker_to"] is None or option["attacker_to"][1] == 4


@pytest.mark.parametrize(
    ("fields", "grounds"),
    [
        ({"gnoll": {"size": "large"}}, {"larger"}),
        ({"ada": {"size": "small"}}, {"larger"}),
        ({"gnoll": trait("shield")}, {"shield"}),
        (behind("hazard"), {"hazard"}),
        (behind("drop"), {"drop"}),
        (behind("difficult"), {"obstacle"}),
        (behind("solid"), {"obstacle"}),
        ({"gnoll": having("grappled")}, {"immobile", "obstacle"}),
        ({"gnoll": {"size": "large"} | trait("shield"), **behind("solid")}, {"larger", "shield", "obstacle"}),
    ],
)
def test_h1_a_free_ground_keeps_the_reaction(fields, grounds):
    table = press(duel(**fields))
    assert set(table.prompt["grounds"]) == grounds
    table.answer("str", total=15)
    assert table.token("gnoll")["reaction"]


def test_h1_steadying_serves_for_every_halt_until_the_next_turn():
    table = duel()
    table.act("gnoll", "steady")
    for _ in range(2):
        assert press(table).prompt["grounds"] == ["steady"]
        table.answer("str", total=15)
    table.turn("gnoll")
    assert press(table).prompt["grounds"] == ["reaction"]


def test_h1_a_shield_is_no_ground_in_retreat():
    table = duel(gnoll=trait("shield"), rules={"advance": {}, "withdrawal": {}})
    table.act("gnoll", "retreat")
    assert press(table).prompt["grounds"] == ["reaction"]


def test_h1_trouble_behind_counts_only_for_the_push_that_was_picked():
    table = press(duel(foe("pup", (6, 3)), board={"terrain": [ground("drop", (6, 5))]}))
    assert table.prompt["grounds"] == ["reaction"]


@pytest.mark.parametrize("total", [1, 20])
def test_h1_the_reaction_is_spent_win_or_lose(total):
    table = press(duel())
    assert table.prompt["reason"] == "Gnoll may Halt the Advance, by spending its reaction: DC 10 (the minimum)"
    table.answer("dex", total=total)
    assert not table.token("gnoll")["reaction"]


def test_h1_with_no_ground_there_is_no_halt():
    table = duel()
    table.act("gnoll", "react")
    assert press(table).forced == ADVANCED
    assert "Gnoll cannot Halt: it has no free ground and no reaction" in table.log()


def test_h1_the_incapacitated_have_free_grounds_but_no_reaction():
    assert press(duel(gnoll=having("incapacitated"))).forced == ADVANCED
    assert press(duel(gnoll=having("incapacitated") | trait("shield"))).prompt["grounds"] == ["shield"]


def test_h2_declining_costs_nothing():
    table = press(duel())
    assert option_ids(table) == ["str", "dex", "decline"]
    table.answer("decline")
    assert table.forced == ADVANCED
    assert table.token("gnoll")["reaction"]


@pytest.mark.parametrize("ability", ["str", "dex"])
@pytest.mark.parametrize(("total", "moves"), [(12, ADVANCED), (13, {}), (-2, ADVANCED)])
def test_h2_meeting_the_dc_is_enough(ability, total, moves):
    table = press(duel(), damage=27)
    table.answer(ability, total=total)
    assert table.forced == moves


def test_h2_the_log_shows_the_save_and_where_its_dc_came_from():
    table = press(duel(), damage=27)
    table.answer("dex", total=13)
    assert "Gnoll stands firm: Dexterity save 13 against DC 13 (half of 27 damage)" in table.log()


def test_h2_a_save_needs_its_total():
    assert refusal(press(duel()).answer, "str").code == "invalid"


def test_h2_a_dodger_has_advantage_on_dexterity_only():
    table = duel()
    table.act("gnoll", "dodge")
    table.hit("ada", "gnoll")
    for _ in range(3):
        table.answer("suggested")
    assert [option.get("roll") for option in table.prompt["options"]] == ["normal", "advantage", None]


@pytest.mark.parametrize(
    ("damage", "dc"), [(None, 10), (0, 10), (21, 10), (22, 11), (23, 11), (59, 29), (60, 30), (62, 30), (500, 30)]
)
def test_h3_half_the_damage_from_ten_to_thirty(damage, dc):
    assert press(duel(), damage=damage).prompt["dc"] == dc


@pytest.mark.parametrize(
    ("ada", "dc"),
    [
        ({}, 10),
        ({"proficiency": 5}, 13),
        ({"cr": 0, "proficiency": 5}, 8),
        ({"cr": 0.5}, 8),
        ({"cr": 7}, 15),
        ({"cr": 22}, 30),
        ({"cr": 23}, 30),
    ],
)
def test_h3_the_variant_goes_by_cr_or_else_proficiency(ada, dc):
    assert press(duel(ada=ada, halt_dc="proficiency"), damage=50).prompt["dc"] == dc


@pytest.mark.parametrize(("cr", "false_sum"), [(25, "DC 30 (8 + Ada's CR of 25)"), (0.5, "CR of 0)")])
def test_h3_the_variants_reason_gives_no_false_figure(cr, false_sum):
    assert press(duel(ada={"cr": 7}, halt_dc="proficiency")).prompt["reason"].endswith("DC 15 (8 + Ada's CR of 7)")
    assert false_sum not in press(duel(ada={"cr": cr}, halt_dc="proficiency")).prompt["reason"]


def test_h3_damage_reported_late_turns_a_made_save_into_a_failed_one():
    table = duel()
    attack = table.hit("ada", "gnoll")
    table.pick((6, 4), (5, 4))
    table.answer("str", total=12)
    table.result("hit", attack, damage=26)
    assert is_quiet(table)
    assert table.forced == ADVANCED


@pytest.mark.parametrize(("gnoll", "asked"), [("small", True), ("tiny", False)])
def test_h4_no_halt_against_two_sizes_larger(gnoll, asked):
    table = press(duel(gnoll={"size": gnoll} | trait("shield"), **behind("drop")))
    assert bool(table.asking) is asked
    assert is_prone(table, "gnoll") is not asked
    assert ("Gnoll cannot Halt: Ada is two or more sizes larger" in table.log()) is not asked


@pytest.mark.parametrize("condition", HELPLESS)
def test_h4_the_helpless_fail_unasked(condition):
    table = press(duel(gnoll=having(condition) | trait("shield")))
    assert is_quiet(table)
    assert table.effects("condition", "condition", "reason") == [("prone", "Gnoll falls prone: it cannot give ground")]


@pytest.mark.parametrize("fields", [{}, {"gnoll": trait("shield")}, behind("difficult")])
def test_h5_silence_fails_the_save_and_spends_nothing(fields):
    table = press(duel(**fields))
    assert table.prompt["default"] == "decline"
    table.silence()
    assert table.forced == ADVANCED
    assert table.token("gnoll")["reaction"]


@pytest.mark.parametrize("kind", ["drop", "hazard"])
@pytest.mark.parametrize("lapse", [lambda table: table.silence(), lambda table: table.turn("gnoll")])
def test_h5_silence_sends_nobody_over_a_cliff(kind, lapse):
    table = press(duel(**behind(kind)))
    assert table.prompt["default"] is None
    lapse(table)
    assert (table.at("gnoll"), is_prone(table, "gnoll")) == ((5, 4), False)
    assert "Gnoll gave no answer, so before a drop or hazard its Halt counts as made" in table.log()


def test_h5_silence_sends_nobody_into_a_fire_that_burns_on_rubble():
    table = press(duel(board={"terrain": [ground("hazard", (6, 4)), ground("difficult", (6, 4))]}))
    table.silence()
    assert table.at("gnoll") == (5, 4)


def test_h5_a_standing_order_rolls_a_free_save_and_never_spends_the_reaction():
    orders = {"orders": {"halt": "always"}}
    assert press(duel(gnoll=orders | trait("shield"))).prompt["automatic"]
    table = press(duel(gnoll=orders))
    assert table.forced == ADVANCED
    assert table.token("gnoll")["reaction"]
