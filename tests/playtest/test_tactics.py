from random import Random

import pytest

from sidecar.playtest.bout import Bout
from tests.playtest.common import BOW, Watched, compared, first_turn, kinds, path, sheet, stage_of
from tests.tabletop import Tabletop, foe, ground, hero, wall

TOUGH = sheet(hp=500)


def ada(at=(0, 0), **fields):
    return hero("ada", at, **TOUGH | fields)


def orc(at, id="orc", **fields):
    return foe(id, at, **TOUGH | fields)


def targets(turn):
    return [one["target"] for one in turn if one["type"] == "attack.declare"]


def test_it_walks_up_and_makes_all_its_strikes():
    turn = first_turn("plain", ada(**sheet(strikes=3)), orc((4, 0)))
    assert path(turn) == [(1, 0), (2, 0), (3, 0)] and targets(turn) == ["orc"] * 3


def test_it_stops_at_the_end_of_its_reach():
    assert path(first_turn("plain", ada(reach=10), orc((4, 0))))[-1] == (2, 0)


def test_it_dashes_when_it_cannot_strike():
    turn = first_turn("plain", ada(), orc((30, 0)))
    assert path(turn)[-1] == (12, 0) and not targets(turn)


@pytest.mark.parametrize("kind", ["solid", "drop", "hazard", "wall"])
def test_it_goes_round_what_is_in_the_way(kind):
    cells = [(2, y) for y in range(-2, 2)]
    board = {"walls": [wall((2, -2), (2, 2))]} if kind == "wall" else {"terrain": [ground(kind, *cells)]}
    turn = first_turn("plain", ada(speed=40), orc((4, 0)), **board)
    assert targets(turn) == ["orc"] and (2, 2) in path(turn)


def test_difficult_ground_and_standing_up_cost_what_the_rules_say():
    mud = {"terrain": [ground("difficult", *((x, y) for x in range(1, 30) for y in range(3)))]}
    grid = {"kind": "square", "width": 30, "height": 3}
    assert len(path(first_turn("plain", ada(), orc((29, 0)), grid=grid, **mud))) == 6
    turn = first_turn("plain", ada(conditions=["prone"]), orc((29, 0)))
    assert kinds(turn)[0] == "stand" and len(path(turn)) == 9


def test_it_passes_a_friend_but_no_enemy_and_stops_on_neither():
    corridor = {"grid": {"kind": "square", "width": 9, "height": 1}}
    assert path(first_turn("plain", ada(), hero("bo", (1, 0), **TOUGH), orc((3, 0)), **corridor))[-1] == (2, 0)
    assert not path(first_turn("plain", ada(), hero("bo", (1, 0), **TOUGH), orc((2, 0)), **corridor))


def test_it_picks_the_one_that_it_is_likeliest_to_fell():
    assert targets(first_turn("plain", ada(), orc((1, 0)), orc((0, 1), "runt", **sheet(hp=2)))) == ["runt"]


def test_it_walks_on_to_another_when_its_first_target_drops():
    turn = first_turn("plain", ada(**sheet(to_hit=99, strikes=2)), orc((1, 0), "runt", **sheet(hp=1)), orc((3, 0)))
    assert targets(turn) == ["runt", "orc"]


@pytest.mark.parametrize(
    ("sword", "at", "expected"), [("1d4", 4, "ranged"), ("2d6", 4, "melee"), ("2d6", 20, "ranged")]
)
def test_it_shoots_if_that_is_better_or_all_that_it_can_do(sword, at, expected):
    assert kinds(first_turn("plain", ada(**sheet(damage=sword, attacks=[BOW])), orc((at, 0))))[-1] == expected


def test_an_archer_draws_its_sword_when_the_shot_would_have_disadvantage():
    assert kinds(first_turn("plain", ada(**sheet(damage="1d5", attacks=[BOW])), orc((1, 0)))) == ["melee"]


def test_an_archer_walks_only_until_it_has_a_line():
    turn = first_turn("plain", ada(features=["no_melee"]), orc((12, 0)), walls=[wall((2, -2), (2, 3))])
    assert kinds(turn) == ["token.move", "ranged"] and len(path(turn)) <= 3


@pytest.mark.parametrize(("rules", "end"), [("plain", (1, 0)), ({"flanking": {}, "opportunity": {}}, (2, -1))])
def test_it_goes_opposite_a_friend_only_where_that_gives_a_bonus(rules, end):
    assert path(first_turn(rules, ada(), orc((2, 0)), hero("bo", (2, 1), **TOUGH)))[-1] == end


def test_it_takes_no_bonus_that_would_cost_an_attack():
    fight = [ada((1, 0)), orc((2, 0)), hero("bo", (1, 1), **TOUGH)]
    rules = {"flanking": {}, "opportunity": {}}
    assert path(first_turn(rules, *fight))[-1] == (3, -1)
    assert not path(first_turn(rules, *fight, orc((0, 0), "guard")))


def test_a_flier_dives_and_one_who_is_held_with_nobody_in_reach_breaks_free():
    assert targets(first_turn("plain", ada(fly=60, elevation=30), orc((3, 0)))) == ["orc"]
    held = ada(conditions=["grappled"], sources={"grappled": ["orc"]})
    assert kinds(first_turn("plain", held, orc((2, 0), reach=10)))[0] == "escape"


def test_the_surprised_lose_their_first_turn_but_not_in_2024():
    fight = ada(conditions=["surprised"]), orc((1, 0))
    assert not first_turn("plain", *fight)
    assert first_turn({"conditions": {"edition": "2024"}}, *fight)


def test_one_who_is_pushed_over_a_drop_is_out():
    cliff = {"terrain": [ground("drop", (2, -1), (2, 0), (2, 1))]}
    table = Tabletop(
        "tactical", ada((1, 0), **sheet(500, str_save=-99, dex_save=-99)), orc((0, 0), **sheet(500, 99, 99)), **cliff
    )
    score = Watched(stage_of(table.game), first="orc").play()
    assert (score.party_wins, score.rounds, score.party_downed, score.forced_moves) == (0, 1, 1, 2)
    assert score.party_damage <= 12


@pytest.mark.parametrize(("guard", "answer"), [("1", "take"), ("9d6", "decline")])
def test_it_takes_an_attack_of_opportunity_unless_the_answer_would_hurt_more(guard, answer):
    table = Tabletop({"opportunity": {}}, ada(), orc((1, 0)), orc((-1, 0), "guard", **sheet(damage=guard)))
    (bout := Watched(stage_of(table.game))).do({"type": "token.move", "token": "orc", "path": [[4, 0]]})
    assert bout.sent[1]["option"] == {"id": answer}


def test_a_fight_that_cannot_end_is_cut_off_and_counted_as_such():
    cage = [wall((0, 0), (1, 0)), wall((1, 0), (1, 1)), wall((1, 1), (0, 1)), wall((0, 1), (0, 0))]
    report = compared(Tabletop("plain", ada(), orc((5, 0)), walls=cage), "plain", fights=3)
    [result] = report["results"]
    assert (result["cut_off"], result["party_wins"]["mean"]) == (3, 0) and result["rounds"]["mean"] == 1
    assert report["findings"] == ["No fight could end. See that the two sides can get at each other, and can do harm."]
    endless = Tabletop("plain", ada(**sheet(damage="0")), orc((1, 0), **sheet(damage="0")))
    assert Bout(stage_of(endless.game), "0").play()[1::5] == (100, 1)


def cut_off(*tokens, rules="plain", **board):
    return compared(Tabletop(rules, *tokens, **board), rules, fights=3)["results"][0]["cut_off"]


def test_with_no_grid_any_two_places_lead_to_a_fight():
    dice = Random(0)
    for _ in range(20):
        places = [(round(dice.uniform(0, 3) + x, 2), round(dice.uniform(0, 6), 2)) for x in (0, 5)]
        assert not cut_off(ada(places[0], **sheet()), orc(places[1], **sheet()), grid={"kind": "gridless"}), places


def test_with_no_grid_it_still_finds_the_place_opposite():
    fight = ada((0.4, 0.3)), orc((2, 0)), hero("bo", (2, 1), **TOUGH)
    assert path(first_turn({"flanking": {}}, *fight, grid={"kind": "gridless"}))[-1] == (2, -1)


def test_a_flier_crosses_a_drop_that_stops_a_walker():
    chasm = {"grid": {"kind": "square", "width": 7, "height": 1}, "terrain": [ground("drop", (3, 0))]}
    assert [cut_off(ada(**sheet()), orc((6, 0), fly=fly, **sheet()), **chasm) for fly in (0, 60)] == [3, 0]


def test_an_ogre_squeezes_through_a_door_and_through_no_wall():
    ogres = ada(size="large", **sheet()), orc((9, 3), size="large", **sheet())
    grid, door = {"kind": "square", "width": 12, "height": 7}, [wall((6, 0), (6, 3)), wall((6, 4), (6, 7))]
    assert [cut_off(*ogres, grid=grid, walls=walls) for walls in (door, [*door, wall((6, 3), (6, 4))])] == [0, 3]


def test_an_archer_who_is_shut_off_walks_to_a_window():
    walls = [wall((3, 0), (3, 6)), wall((3, 6), (3, 8), low=True)]
    archer, grid = ada(features=["no_melee"], **sheet()), {"kind": "square", "width": 9, "height": 8}
    assert not cut_off(archer, orc((8, 5), speed=0, **sheet()), grid=grid, walls=walls)


def test_one_with_no_reach_strikes_from_the_next_cell():
    assert targets(first_turn("third-edition", ada(size="tiny", reach=0), orc((3, 0)))) == ["orc"]


@pytest.mark.parametrize(("at", "strikes"), [(1, 3), (2, 3), (3, 1)])
def test_in_third_edition_a_walk_leaves_it_one_strike(at, strikes):
    assert len(targets(first_turn("third-edition", ada(**sheet(strikes=3)), orc((at, 0))))) == strikes


def test_it_goes_no_nearer_to_what_it_fears():
    afraid = ada(conditions=["frightened"], sources={"frightened": ["orc"]})
    assert targets(first_turn("plain", afraid, orc((3, 0)), orc((-5, 0), "imp"))) == ["imp"]


def test_a_mount_needs_no_figures_and_wins_no_fight():
    knight, horse = ada(mount="horse", **sheet(1, 0)), hero("horse", (0, 0), size="large", speed=60)
    [result] = compared(Tabletop("plain", knight, horse, orc((12, 0))), "tactical", fights=3)["results"]
    assert (result["party_wins"]["mean"], result["party_downed"]["mean"], result["cut_off"]) == (0, 1, 0)


def test_a_fight_leaves_nothing_behind_for_the_next():
    stage = stage_of(Tabletop("tactical", ada(**sheet()), orc((3, 0), **sheet()), orc((3, 2), "imp", **sheet())).game)
    first, length = Bout(stage, "7").play(), len(stage.timeline.facts)
    Bout(stage, "8").play()
    assert (Bout(stage, "7").play(), len(stage.timeline.facts)) == (first, length)
