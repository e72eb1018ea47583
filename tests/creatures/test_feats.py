"""Polearm Master, footwork, War Caster and Push."""

import pytest

from tests.creatures.common import STILL, has, line, said
from tests.rules.common import decline_all, duel, having, is_prone, is_quiet, offer, option_ids, pushes, reasons, strike
from tests.rules.company import company, groups
from tests.tabletop import foe, ground, hero, wall

GLAIVE, GLAIVE_2024 = has("polearm-master", reach=10), has("polearm-master-2024", reach=10)


@pytest.mark.parametrize(("ada", "kind"), [(GLAIVE, "opportunity"), (GLAIVE_2024, "reactive_strike")])
def test_k5_the_moment_is_the_first_square_inside_its_reach(five_foot_row, ada, kind):
    row = five_foot_row
    table = line(row, ada, gnoll_at=9)
    assert table.send("path.preview", token="gnoll", path=[row[5]])["provokes"] == [
        {"at": list(row[6]), "token": "ada", "kind": kind}
    ]
    table.move("gnoll", row[5])
    assert (table.asking, table.at("gnoll")) == ((kind, "ada"), row[6])
    table.answer("decline")
    assert is_quiet(table) and table.at("gnoll") == row[5]
    table.move("gnoll", row[9])
    assert table.asking == ("opportunity", "ada")


@pytest.mark.parametrize("ada", [GLAIVE, GLAIVE_2024])
@pytest.mark.parametrize(("side", "mode"), [("foes", "teleport"), ("foes", "forced"), ("party", "walk")])
def test_k5_only_an_enemys_walk_counts(ada, side, mode):
    table = duel(ada=ada, gnoll={"at": [9, 4], "side": side}, rules=STILL)
    table.move("gnoll", (5, 4), mode=mode)
    assert is_quiet(table)


def test_k5_a_slip_into_its_reach_is_a_forced_move():
    table = duel(hero("bo", (8, 4)), ada=GLAIVE, gnoll={"at": [7, 4]}, rules="tactical")
    table.miss("bo", "gnoll")
    table.pick((6, 4))
    assert is_quiet(table)


@pytest.mark.parametrize(("ada", "is_2024"), [(GLAIVE, False), (GLAIVE_2024, True)])
def test_k6_in_2024_it_is_no_attack_of_opportunity(ada, is_2024):
    def charge(*acts):
        table = duel(
            foe("hyena", (3, 4)),
            ada=ada | {"features": [*ada["features"], "sentinel"]},
            gnoll={"at": [9, 4]},
            rules=STILL,
        )
        for act in acts:
            table.act("gnoll", act)
        table.move("gnoll", (5, 4))
        return table

    assert (offer(charge("disengage")) == ("ada", "gnoll")) == is_2024
    table = charge()
    strike(table, "hit")
    assert (decline_all(table), table.at("gnoll")) == (([], (5, 4)) if is_2024 else (["hyena"], (6, 4)))


@pytest.mark.parametrize("ada", [GLAIVE, GLAIVE_2024])
def test_k5_with_no_reaction_the_log_says_so(ada):
    table = duel(ada=ada, gnoll={"at": [9, 4]}, rules=STILL)
    table.act("ada", "react")
    table.move("gnoll", (5, 4))
    assert is_quiet(table) and said(table, "No attack for Ada: Ada has no reaction left")


@pytest.mark.parametrize("ada", [GLAIVE, GLAIVE_2024])
def test_k5_under_ranks_it_meets_one_who_closes_in(ada):
    table = company(ada=ada)
    table.declare("m1", "ada")
    assert offer(table) == ("ada", "m1")
    strike(table, "hit", down="dead")
    assert is_quiet(table) and "loses the attack" in table.notices[0]


@pytest.mark.parametrize("feat", ["mobile", "fancy-footwork"])
def test_k7_it_is_safe_from_whom_it_attacked_this_turn(row, feat):
    table = line(row, has(feat), None, foe("hyena", row[3]))
    table.turn("ada")
    table.miss("ada", "gnoll")
    preview = table.send("path.preview", token="ada", path=[row[0]])
    assert [one["token"] for one in preview["provokes"]] == ["hyena"]
    assert [one["token"] for one in preview["spared"]] == ["gnoll"] and "attacked Gnoll this turn" in preview["spared"][
        0
    ]["reason"]
    assert table.token("gnoll")["focus"] == "ada"
    table.turn("ada", 3)
    table.move("ada", row[0])
    assert decline_all(table) == ["gnoll", "hyena"]


@pytest.mark.parametrize(("kind", "outcome"), [("ranged", "miss"), ("melee", "cancelled")])
def test_k7_a_shot_or_a_cancelled_attack_does_not_count(kind, outcome):
    table = duel(ada=has("mobile"), rules=STILL)
    table.declare("ada", "gnoll", kind=kind)
    table.result(outcome)
    table.move("ada", (0, 4))
    assert offer(table) == ("gnoll", "ada")


@pytest.mark.parametrize(("feat", "is_safe"), [("mobile", True), ("fancy-footwork", False)])
def test_k7_fancy_footwork_is_for_its_own_turn(feat, is_safe):
    table = duel(ada=has(feat), gnoll=has("sentinel"), rules=STILL)
    table.turn("gnoll")
    table.miss("ada", "gnoll")
    table.move("ada", (0, 4))
    assert is_quiet(table) == is_safe


def test_k7_under_ranks():
    table = company(ada=has("mobile"))
    table.miss("ada", "m1")
    table.act("ada", "leave")
    assert is_quiet(table) and groups(table) == []


@pytest.mark.parametrize("feat", ["speedy", "escape-the-horde"])
def test_k8_only_attacks_of_opportunity_have_disadvantage(row, feat):
    table = line(row, has(feat))
    assert table.preview("gnoll", "ada")["roll"] == "normal"
    table.move("ada", row[0])
    attack = strike(table)
    assert attack["roll"] == "disadvantage" and feat.split("-")[0].title() in reasons(attack)[-1]


def test_k9_the_agile_leave_safely_but_still_provoke_otherwise(five_foot_row):
    row = five_foot_row
    table = line(row, GLAIVE, has("agile"))
    table.move("gnoll", row[9])
    assert is_quiet(table) and said(table, "Gnoll is Agile")
    table.move("gnoll", row[5])
    assert decline_all(table) == ["ada"]
    table.act("gnoll", "provoke")
    assert offer(table) == ("ada", "gnoll")


def test_k10_a_spell_spends_the_reaction_and_starts_no_chain(row):
    table = line(row, has("war-caster"), None, foe("hyena", row[3]))
    table.move("gnoll", row[9])
    assert [option["label"] for option in table.prompt["options"]] == [
        "Take the attack",
        "Cast another spell",
        "Decline",
    ]
    table.answer("spell")
    assert is_quiet(table) and not table.token("ada")["reaction"] and table.at("gnoll") == row[9]


def test_k10_only_for_movement():
    table = duel(ada=has("war-caster"), rules=STILL)
    table.act("gnoll", "provoke")
    assert option_ids(table) == ["take", "decline"]


def pushed(table, target="gnoll", **fields):
    table.declare("ada", target, tags=["push"], **fields)
    table.result("hit")
    return table


def test_k15_up_to_ten_feet_straight_away_and_it_provokes_nothing(five_foot_row):
    row = five_foot_row
    table = pushed(line(row))
    assert [option["label"] for option in table.prompt["options"]] == ["Push 10 ft east", "Push east", "Decline"]
    table.answer("suggested")
    assert table.forced == {"gnoll": row[7]} and is_quiet(table) and table.token("ada")["focus"] is None


@pytest.mark.parametrize(
    ("board", "squares"),
    [
        ({"walls": [wall((7, 0), (7, 9))]}, {(6, 4): "open"}),
        ({"terrain": [ground("drop", (6, 4))]}, {(6, 4): "drop"}),
        ({"terrain": [ground("hazard", (6, 4))]}, {(6, 4): "hazard", (7, 4): "hazard"}),
    ],
)
def test_k15_it_stops_at_a_wall_or_a_drop_and_floors_nobody(board, squares):
    table = pushed(duel(rules=STILL, board=board))
    assert pushes(table) == squares
    table.answer("suggested")
    assert not is_prone(table, "gnoll")


@pytest.mark.parametrize(
    ("gnoll", "board", "why_not"),
    [({"size": "huge"}, {}, "larger than Large"), ({}, {"walls": [wall((6, 0), (6, 9))]}, "no farther")],
)
def test_k15_says_why_not(gnoll, board, why_not):
    table = pushed(duel(gnoll=gnoll, rules=STILL, board=board))
    assert is_quiet(table) and why_not in table.log()[-1]


@pytest.mark.parametrize(("total", "ends_at"), [(20, (7, 4)), (1, (8, 4))])
def test_k15_it_follows_the_advance_and_a_halt_does_not_stop_it(total, ends_at):
    table = pushed(duel(rules="tactical"))
    table.answer("suggested")
    table.answer("str", total=total)
    table.answer("suggested")
    assert table.at("gnoll") == ends_at


def test_k15_an_offered_attack_is_tagged_with_its_result_and_a_miss_pushes_nobody():
    table = duel(gnoll=having("poisoned"), rules=STILL)
    table.move("gnoll", (5, 0))
    attack = strike(table, "miss", tags=["push"])
    assert is_quiet(table)
    table.result("hit", attack, tags=["push"])
    table.answer("suggested")
    assert table.at("gnoll") == (7, 1)


def test_k15_under_ranks_it_breaks_up_the_melee():
    table = pushed(company(), "m1")
    assert table.prompt["form"] == "choice"
    table.answer("away")
    assert groups(table) == [] and is_quiet(table)
