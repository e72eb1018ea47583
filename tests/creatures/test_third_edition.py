import pytest

from tests.creatures.common import has, line, said
from tests.rules.common import decline_all, duel, having, is_quiet, offer, reasons, strike, trait
from tests.rules.company import company, groups
from tests.tabletop import foe, ground, hero, refusal, wall

THIRD = "third-edition"
SPEAR = {"reach": 10}


@pytest.mark.parametrize("ada", [having("grappled"), trait("swarm")])
@pytest.mark.parametrize(("rules", "threatens"), [(THIRD, False), ({"opportunity": {}, "flanking": {}}, True)])
def test_t1_the_grappled_and_swarms_threaten_nobody(row, ada, rules, threatens):
    table = line(row, ada, None, hero("bo", row[6]) | having("flat_footed"), rules=rules)
    flank = table.preview("bo", "gnoll")
    assert (flank["bonus"] > 0 or flank["roll"] == "advantage") == threatens
    table.move("gnoll", row[9])
    assert (offer(table) == ("ada", "gnoll")) == threatens != said(table, "threatens nobody")


@pytest.mark.parametrize("gnoll", [has("unflankable"), trait("swarm")])
@pytest.mark.parametrize("pack", ["flanking", "engagement"])
def test_t2_some_cannot_be_flanked(row, gnoll, pack):
    table = line(row, None, gnoll, hero("bo", row[6]), rules={"system": "3.5", pack: {}})
    table.miss("bo", "gnoll")
    attack = table.preview("ada", "gnoll")
    assert (attack["bonus"], reasons(attack)) == (0, ["no bonus: Gnoll cannot be flanked"])


def is_covered(ada=None, gnoll=None, *others, cover=None, **board):
    table = duel(*others, ada=ada, gnoll=gnoll, rules={"preset": THIRD, "cover": cover or {}}, board=board)
    table.act("gnoll", "provoke")
    assert is_quiet(table) == said(table, "Gnoll has cover from Ada")
    return is_quiet(table)


@pytest.mark.parametrize(
    ("ada", "at", "board", "covered"),
    [
        ({}, (5, 4), {"walls": [wall((5, 0), (5, 9), low=True)]}, True),
        ({}, (5, 5), {"terrain": [ground("solid", (5, 4))]}, True),
        ({}, (5, 5), {"walls": [wall((5, 0), (5, 5))]}, True),
        ({}, (5, 4), {"walls": [wall((0, 4), (9, 4)), wall((0, 5), (9, 5))]}, False),
        ({}, (5, 4), {"walls": [wall((5, 0), (5, 4)), wall((5, 5), (5, 9))]}, False),
        (SPEAR, (6, 4), {"walls": [wall((6, 0), (6, 9), low=True)]}, True),
        (SPEAR, (6, 4), {"walls": [wall((5, 0), (5, 9), low=True)]}, False),
        (SPEAR, (6, 6), {"terrain": [ground("solid", (5, 4))]}, False),
        ({"size": "large", "at": [3, 4]}, (5, 5), {"terrain": [ground("solid", (5, 4))]}, False),
        ({}, (5, 4), {"walls": [wall((5, 0), (5, 9), low=True, bottom=20, top=30)]}, False),
    ],
)
@pytest.mark.parametrize("grid", ["square", "gridless"])
def test_t3_cover_from_walls_and_corners(ada, at, board, covered, grid):
    assert is_covered(ada, {"at": at}, grid={"kind": grid}, **board) == covered


def test_t3_on_hexes_a_wall_between_is_cover_and_a_corridor_is_not():
    hexes, border = {"kind": "hex"}, wall((4 + 2 / 3, 4 - 1 / 3), (4 + 1 / 3, 4 + 1 / 3), low=True)
    assert is_covered(grid=hexes, walls=[border])
    assert not is_covered(grid=hexes, terrain=[ground("solid", (5, 3), (4, 5))])


@pytest.mark.parametrize(
    ("setting", "between", "covered"), [(True, (5, 4), True), (False, (5, 4), False), (True, (5, 5), False)]
)
def test_t3_a_creature_between_is_cover_by_a_setting(setting, between, covered):
    bystander = hero("bo", between, side=None)
    assert is_covered(SPEAR, {"at": [6, 4]}, bystander, cover={"creatures": setting}) == covered


def tumbler(row, *others, **fields):
    table = line(row, fields, {"initiative": 20}, *others, rules=THIRD)
    table.turn("ada")
    table.act("ada", "tumble")
    return table


def test_t4_a_success_excuses_that_enemy_for_the_turn(row):
    table = tumbler(row)
    table.move("ada", row[3])
    assert (table.asking, table.prompt["dc"], table.suggested["check"]) == (("tumble", "ada"), 15, {"skill": "tumble"})
    table.answer("tumble", total=15)
    table.move("ada", row[4], row[3])
    assert is_quiet(table) and table.at("ada") == row[3]
    table.turn("ada", 3)
    table.move("ada", row[4], row[3])
    assert offer(table) == ("gnoll", "ada")


@pytest.mark.parametrize(
    "fail",
    [
        lambda table: table.answer("tumble", total=14),
        lambda table: table.answer("decline"),
        lambda table: table.silence(),
    ],
)
def test_t4_otherwise_the_attack_is_offered_and_the_next_dc_is_higher(row, fail):
    table = tumbler(row, foe("hyena", row[2]))
    table.move("ada", row[3], row[4])
    fail(table)
    assert offer(table) == ("gnoll", "ada")
    table.answer("decline")
    assert (table.prompt["attacker"], table.prompt["dc"]) == ("hyena", 17)


@pytest.mark.parametrize(("total", "ends_at"), [(25, 6), (24, 4)])
def test_t4_through_its_space(row, total, ends_at):
    table = tumbler(row)
    table.move("ada", row[6])
    assert table.prompt["dc"] == 25
    table.answer("tumble", total=total)
    assert decline_all(table) == ["gnoll"] * (total < 25) and table.at("ada") == row[ends_at]


@pytest.mark.parametrize(("to", "warnings"), [(1, []), (0, ["too_far"])])
def test_t4_half_speed(five_foot_row, to, warnings):
    table = tumbler(five_foot_row)
    table.move("ada", five_foot_row[to])
    table.answer("tumble", total=30)
    assert table.warnings == warnings


def test_t4_no_roll_where_there_would_be_no_attack(five_foot_row):
    table = tumbler(five_foot_row)
    table.act("ada", "withdraw")
    table.move("ada", five_foot_row[2])
    assert is_quiet(table)


def test_t4_it_does_not_cover_casting_nor_give_away_the_unseen(five_foot_row):
    table = tumbler(five_foot_row)
    table.act("ada", "provoke")
    assert decline_all(table) == ["gnoll"]
    table.edit("gnoll", conditions=["invisible"])
    table.move("ada", five_foot_row[3])
    assert table.asking == ("opportunity", "gnoll")


def test_t4_under_ranks():
    table = company(rules={"system": "3.5", "ranks": {}})
    table.miss("ada", "m1")
    table.act("ada", "tumble")
    table.act("ada", "leave")
    table.answer("tumble", total=15)
    assert is_quiet(table) and groups(table) == []


def test_t4_the_gm_may_rule_on_it(five_foot_row):
    table = tumbler(five_foot_row)
    table.move("ada", five_foot_row[3])
    table.override("roll", dc=20)
    assert table.prompt["dc"] == 20 and "DC 20" in table.prompt["reason"]
    table.override("roll", result="failure")
    assert strike(table)["attacker"] == "gnoll"
    assert "No roll is open" in refusal(table.override, "roll", dc=5).message


@pytest.mark.parametrize(("total", "notice"), [(18, "Ada casts the spell"), (17, "Ada loses the spell")])
def test_t5_casting_defensively_provokes_nothing(total, notice):
    table = duel(rules=THIRD)
    table.act("ada", "cast_defensively", level=3)
    assert (table.prompt["form"], table.prompt["dc"]) == ("roll", 18)
    table.answer("suggested", total=total)
    assert is_quiet(table) and table.notices[0].startswith(notice)


def test_these_belong_to_3_5():
    table = duel(rules="tactical")
    assert refusal(table.act, "ada", "cast_defensively", level=1).code == "not_allowed"
    assert "tumble" not in [action["action"] for action in table.token("ada")["actions"]]
