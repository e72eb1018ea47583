"""A miss lets the defender step aside."""

import pytest

from tests.rules.common import duel, having, is_prone, is_quiet, option_ids, pushes, suggestion, trait
from tests.tabletop import foe, ground, hero, wall

AROUND = {(4, 3), (5, 3), (6, 3), (6, 4), (6, 5), (5, 5), (4, 5)}
CORNERED = {"terrain": [ground("difficult", *AROUND)]}


def missed(*others, kind="melee", **fields):
    table = duel(*others, **fields)
    table.miss("ada", "gnoll", kind=kind)
    return table


def terrain(kind, *cells):
    return {"terrain": [ground(kind, *cells)]}


def followed_to(table):
    [step] = {step for _, step in table.squares}
    return step


def test_s1_the_defender_may_step_anywhere_free_and_it_costs_nothing():
    table = missed()
    assert (table.prompt["reason"], table.prompt["default"]) == ("Ada missed, so Gnoll may Slip", "decline")
    assert table.squares == {(to, (5, 4)) for to in AROUND}
    table.pick((4, 5))
    assert table.forced == {"gnoll": (4, 5), "ada": (5, 4)}
    assert table.token("gnoll")["reaction"]


@pytest.mark.parametrize(
    "sizes", [{"ada": {"size": "gargantuan", "at": [1, 4]}}, {"ada": {"size": "tiny"}, "gnoll": {"size": "huge"}}]
)
def test_s1_whatever_the_sizes(sizes):
    assert missed(**sizes).asking == ("slip", "gnoll")


def test_s1_a_slip_provokes_nobody():
    table = missed(hero("bo", (4, 3)), foe("hyena", (3, 4)), rules="tactical")
    table.pick((6, 5))
    assert is_quiet(table)


@pytest.mark.parametrize(("ada", "step"), [((4, 5), (5, 4)), ((3, 4), (4, 4)), ((3, 3), (4, 4)), ((6, 6), (5, 5))])
def test_s2_the_attacker_follows_one_step_in_the_direction(ada, step):
    assert followed_to(missed(ada={"at": ada, "reach": 10})) == step


@pytest.mark.parametrize(
    "fields",
    [
        {"ada": having("restrained")},
        {"ada": {"speed": 0}},
        {"ada": {"at": [5, 4], "elevation": 5}},
        {"ada": {"at": [3, 4], "reach": 10}, "board": terrain("drop", (4, 4))},
        {"board": {"walls": [wall((5, 4), (5, 5), low=True)]}},
    ],
)
def test_s2_an_attacker_that_cannot_follow_stays_and_the_slip_still_happens(fields):
    table = missed(**fields)
    assert followed_to(table) is None
    table.pick((6, 4))
    assert table.forced == {"gnoll": (6, 4)}


def test_s2_a_creature_in_between_stops_the_attacker():
    assert followed_to(missed(hero("bo", (4, 4)), ada={"at": [3, 4], "reach": 10})) is None


def test_s2_the_attacker_is_drawn_through_rubble_and_into_fire():
    board = {"terrain": [ground("hazard", (4, 4)), ground("difficult", (4, 4))]}
    table = missed(ada={"at": [3, 4], "reach": 10}, board=board)
    table.pick((6, 4))
    assert table.forced["ada"] == (4, 4)
    assert table.notices == ["Ada enters a hazard. Its damage is the GM's to apply"]
    assert not is_prone(table, "ada")


@pytest.mark.parametrize(("kind", "offered"), [("difficult", False), ("drop", False), ("hazard", True)])
def test_s3_the_ground_that_a_slip_avoids(kind, offered):
    assert ((6, 4) in pushes(missed(board=terrain(kind, (6, 4))))) is offered


def test_s3_not_onto_a_creature_or_through_a_wall():
    table = missed(foe("pup", (4, 5)), board={"walls": [wall((6, 0), (6, 9))]})
    assert set(pushes(table)) == {(4, 3), (5, 3), (5, 5)}


def test_s3_not_where_the_attacker_will_be():
    assert set(pushes(missed(ada={"at": [3, 4], "reach": 10}))) == AROUND


def test_s3_an_ogre_that_follows_leaves_less_room():
    table = missed(ada={"at": [3, 4], "size": "large"})
    assert table.squares == {(to, (4, 4)) for to in AROUND - {(4, 5), (5, 5)}}


def test_s3_a_large_defender_must_clear_the_attackers_new_square():
    assert set(pushes(missed(gnoll={"size": "large"}))) == {(6, 3), (6, 4), (6, 5), (5, 5), (4, 5)}


@pytest.mark.parametrize(
    ("hazards", "to"),
    [
        ([], (6, 4)),
        ([(6, 4)], (6, 3)),
        ([(6, 3), (6, 4)], (6, 5)),
        ([(6, 3), (6, 4), (6, 5)], (5, 3)),
        (AROUND - {(4, 5)}, (4, 5)),
        (AROUND, (6, 4)),
    ],
)
def test_s3_the_suggestion_is_clear_of_hazards_and_then_straightest(hazards, to):
    assert suggestion(missed(board=terrain("hazard", *hazards)))[0] == to


def test_s3_with_nowhere_to_go_nothing_is_asked():
    table = missed(board=CORNERED)
    assert is_quiet(table)
    assert not is_prone(table, "gnoll")


def test_s4_without_the_setting_a_missed_shot_gives_nothing():
    assert is_quiet(missed(kind="ranged"))


@pytest.mark.parametrize("obligatory", [False, True])
def test_s4_the_shooter_stays_and_the_slip_is_voluntary(obligatory):
    table = missed(kind="ranged", ada={"at": [-9, 4]}, ranged_slip=True, obligatory=obligatory)
    assert table.squares == {(to, None) for to in AROUND | {(4, 4)}}
    assert table.prompt["default"] == "decline"


def test_s4_a_cornered_target_of_a_shot_need_not_save():
    assert is_quiet(missed(kind="ranged", board=CORNERED, ranged_slip=True, obligatory=True))


@pytest.mark.parametrize("outcome", ["hit", "miss"])
def test_s5_it_cannot_be_declined_and_silence_takes_the_suggestion(outcome):
    table = duel(obligatory=True, gnoll={"orders": {"halt": "never"}})
    table.declare("ada", "gnoll")
    table.result(outcome)
    assert "decline" not in option_ids(table)
    assert " must " in table.prompt["reason"]
    table.silence()
    assert table.forced == {"gnoll": (6, 4), "ada": (5, 4)}


def test_s5_the_only_slip_is_taken_unasked():
    table = missed(obligatory=True, board=terrain("difficult", *AROUND - {(5, 5)}))
    assert table.forced == {"gnoll": (5, 5), "ada": (5, 4)}


def test_s5_an_order_never_to_slip_cannot_refuse_it():
    assert missed(obligatory=True, gnoll={"orders": {"slip": "never"}}).forced["gnoll"] == (6, 4)


@pytest.mark.parametrize(
    ("fields", "grounds"),
    [
        ({"board": CORNERED, "gnoll": trait("shield")}, ["obstacle"]),
        ({"gnoll": having("grappled")}, ["immobile"]),
        ({"board": CORNERED, "ada": {"size": "huge", "at": [2, 4]}}, ["obstacle"]),
    ],
)
@pytest.mark.parametrize(("total", "prone"), [(9, True), (10, False)])
def test_s5_with_no_slip_it_saves_or_falls_whatever_the_attackers_size(fields, grounds, total, prone):
    table = missed(obligatory=True, **fields)
    assert (table.prompt["grounds"], option_ids(table)) == (grounds, ["str", "dex"])
    table.answer("dex", total=total)
    assert not table.forced
    assert is_prone(table, "gnoll") is prone
    assert table.token("gnoll")["reaction"]


def test_s5_silence_fails_that_save_even_on_the_brink():
    table = missed(obligatory=True, board=terrain("drop", *AROUND))
    assert table.prompt["default"] is None
    table.silence()
    assert table.effects("condition", "condition", "reason") == [("prone", "Gnoll falls prone: it could not Slip")]


def test_s5_the_stunned_fall_unasked():
    table = missed(obligatory=True, gnoll=having("stunned"))
    assert is_quiet(table)
    assert is_prone(table, "gnoll")


def test_s5_that_save_uses_the_variant_dc():
    assert missed(obligatory=True, halt_dc="proficiency", ada={"cr": 6}, board=CORNERED).prompt["dc"] == 14


def test_s5_a_dodger_is_asked_where_and_the_attacker_is_not_asked_whether():
    table = duel(obligatory=True)
    table.act("gnoll", "dodge")
    table.hit("ada", "gnoll")
    assert table.asking == ("dodge", "gnoll")
