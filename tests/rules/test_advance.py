"""A hit drives the target back."""

import pytest

from tests.rules.common import duel, having, is_prone, is_quiet, option_ids, pushes, suggestion, trait
from tests.tabletop import foe, ground, hero, wall

REAR = [(6, 3), (6, 4), (6, 5)]
BACK_WALL = {"walls": [wall((6, 0), (6, 9))]}


def terrain(*grounds):
    return {"terrain": list(grounds)}


def struck(*others, kind="melee", result=None, **fields):
    table = duel(*others, **fields)
    table.hit("ada", "gnoll", kind, **(result or {}))
    return table


def test_a1_an_advance_provokes_nothing_uses_no_movement_and_engages_nobody():
    rules = {"preset": "tactical", "withdrawal": {}}
    table = duel(foe("hyena", (3, 4)), hero("bo", (4, 5)), hero("cy", (7, 4)), rules=rules)
    table.turn("ada")
    table.hit("ada", "gnoll")
    table.pick((6, 4), (5, 4))
    table.answer("decline")
    assert table.forced == {"gnoll": (6, 4), "ada": (5, 4)}
    assert is_quiet(table)
    assert (table.token("ada")["walked"], table.token("cy")["focus"]) == (0, None)


@pytest.mark.parametrize("side", ["party", None])
@pytest.mark.parametrize("outcome", ["hit", "miss"])
def test_a1_only_between_enemies(side, outcome):
    table = duel(gnoll={"side": side})
    table.declare("ada", "gnoll")
    table.result(outcome)
    assert is_quiet(table)


def test_a2_the_advance_may_be_declined():
    table = struck()
    assert (table.prompt["reason"], table.prompt["default"]) == ("Ada may Advance on Gnoll", "decline")
    table.answer("decline")
    assert is_quiet(table)
    assert not table.forced


@pytest.mark.parametrize(
    ("ada", "gnoll", "may"),
    [
        ("tiny", "small", True),
        ("tiny", "medium", False),
        ("small", "medium", True),
        ("small", "large", False),
        ("medium", "large", True),
        ("medium", "huge", False),
    ],
)
def test_a2_not_on_a_target_two_sizes_larger(ada, gnoll, may):
    assert bool(struck(ada={"size": ada}, gnoll={"size": gnoll}).asking) is may


@pytest.mark.parametrize(
    "ada", [{"at": [5, 4]}, {"at": [5, 4], "elevation": 5}, {"speed": 0}, having("grappled"), having("incapacitated")]
)
def test_a2_not_without_a_direction_or_the_means_to_fight_and_move(ada):
    assert is_quiet(struck(ada=ada))


@pytest.mark.parametrize("kind", ["drop", "solid"])
def test_a2_the_targets_space_is_step_enough(kind):
    around = [(3, 3), (3, 4), (3, 5), (4, 3), (4, 5), (5, 3), (5, 5)]
    assert ((6, 4), (5, 4)) in struck(board=terrain(ground(kind, *around))).squares


def test_a2_an_attacker_with_no_step_cannot_even_drive_its_foe_against_a_wall():
    pen = [wall(a, b, low=True) for a, b in [((4, 4), (5, 4)), ((5, 4), (5, 5)), ((5, 5), (4, 5)), ((4, 5), (4, 4))]]
    assert is_quiet(struck(board={"walls": pen + BACK_WALL["walls"]}))


@pytest.mark.parametrize(
    ("at", "rear"),
    [
        ((4, 4), REAR),
        ((5, 5), [(4, 3), (5, 3), (6, 3)]),
        ((6, 3), [(4, 4), (4, 5), (5, 5)]),
        ((3, 5), [(5, 3), (6, 3), (6, 4)]),
    ],
)
def test_a3_the_rear_is_three_squares(at, rear):
    assert pushes(struck(ada={"at": at, "reach": 10})) == dict.fromkeys(rear, "open")


@pytest.mark.parametrize("worst", range(4))
def test_a4_the_worst_of_what_lies_behind_is_the_consequence(worst):
    kinds = ["solid", "drop", "difficult", "hazard"][worst:]
    table = struck(board=terrain(*[ground(kind, (6, 4)) for kind in reversed(kinds)]))
    assert pushes(table)[6, 4] == kinds[0].replace("solid", "blocked")


def test_a5_every_pair_of_push_and_step_that_keeps_the_target_in_reach():
    assert struck().squares == {
        *[((6, 3), step) for step in [(5, 3), (5, 4)]],
        *[((6, 4), step) for step in [(5, 3), (5, 4), (5, 5)]],
        *[((6, 5), step) for step in [(5, 4), (5, 5)]],
    }


@pytest.mark.parametrize(("reach", "sidesteps"), [(10, True), (5, False)])
def test_a5_it_is_the_attacks_reach_that_must_be_kept(reach, sidesteps):
    table = duel(ada={"reach": 10})
    table.declare("ada", "gnoll", reach=reach)
    table.result("hit")
    assert (((6, 4), (4, 3)) in table.squares) is sidesteps


def test_a5_the_attacker_steps_onto_rough_ground_but_not_into_a_drop_or_a_friend():
    table = struck(hero("bo", (5, 3)), board=terrain(ground("drop", (5, 5)), ground("difficult", (5, 4))))
    assert table.squares == {(push, (5, 4)) for push in REAR}


def test_a5_a_push_that_cannot_be_followed_is_not_offered():
    table = struck(board={"walls": [wall((5, 4), (5, 5), low=True)]}, ada={"reach": 10}, gnoll={"at": [6, 4]})
    assert is_quiet(table)


def test_a5_each_blocked_push_is_one_option_in_which_nobody_moves():
    table = struck(board=BACK_WALL)
    assert table.squares == {(push, None) for push in REAR}
    assert len(option_ids(table)) == 4


@pytest.mark.parametrize("gnoll", [{"speed": 0}, having("restrained"), having("unconscious")])
def test_a5_a_target_unable_to_move_has_one_blocked_push(gnoll):
    table = struck(gnoll=gnoll)
    assert (table.squares, pushes(table)) == ({((6, 4), None)}, {(6, 4): "blocked"})


@pytest.mark.parametrize("kind", ["hazard", "difficult", "drop"])
def test_a5_with_cornered_trouble_is_offered_only_when_nothing_is_open(kind):
    assert pushes(struck(obstacles="cornered", board=terrain(ground(kind, *REAR[:2])))) == {(6, 5): "open"}
    table = struck(foe("pup", (6, 5)), obstacles="cornered", board=terrain(ground(kind, *REAR[:2])))
    assert pushes(table) == {(6, 3): kind, (6, 4): kind, (6, 5): "blocked"}


@pytest.mark.parametrize(
    ("grounds", "suggested"),
    [
        ([], ((6, 4), (5, 4))),
        ([ground("hazard", (6, 4))], ((6, 3), (5, 4))),
        ([ground("hazard", (6, 5)), ground("difficult", (6, 3), (6, 4))], ((6, 5), (5, 4))),
        ([ground("difficult", (6, 5)), ground("drop", (6, 3), (6, 4))], ((6, 5), (5, 4))),
        ([ground("hazard", (5, 4))], ((6, 4), (5, 3))),
        ([ground("hazard", (5, 3), (5, 4), (5, 5))], ((6, 4), (5, 4))),
        ([ground("hazard", (6, 4), (5, 4), (5, 3))], ((6, 5), (5, 5))),
    ],
)
def test_a6_the_suggestion(grounds, suggested):
    assert suggestion(struck(board=terrain(*grounds))) == suggested


def test_a6_a_drop_is_suggested_before_a_blocked_push():
    table = struck(foe("pup", (6, 3)), foe("cub", (6, 4)), board=terrain(ground("drop", (6, 5))))
    assert suggestion(table) == ((6, 5), (5, 4))


@pytest.mark.parametrize(("ada", "behind", "push"), [((5, 3), (5, 5), (4, 5)), ((4, 3), (6, 5), (6, 4))])
def test_a6_ties_go_to_the_lowest_y_and_then_the_lowest_x(ada, behind, push):
    assert suggestion(struck(foe("pup", behind), ada={"at": ada}))[0] == push


def dodging(*others, **fields):
    table = duel(*others, **fields)
    table.act("gnoll", "dodge")
    table.hit("ada", "gnoll")
    return table


def test_a7_whether_then_where_then_the_step_then_the_halt():
    table = dodging()
    assert (table.asking, option_ids(table)) == (("advance", "ada"), ["take", "decline"])
    table.answer("take")
    assert (table.asking, set(pushes(table))) == (("dodge", "gnoll"), set(REAR))
    assert "decline" not in option_ids(table)
    table.pick((6, 5))
    assert (table.asking, table.squares) == (("advance", "ada"), {((6, 5), (5, 4)), ((6, 5), (5, 5))})
    assert "decline" not in option_ids(table)
    table.pick((6, 5), (5, 5))
    table.answer("decline")
    assert table.forced == {"gnoll": (6, 5), "ada": (5, 5)}


def test_a7_a_silent_dodger_takes_the_safest_square():
    table = dodging(board=terrain(ground("drop", (6, 3), (6, 4))))
    table.answer("take")
    table.silence()
    assert set(pushes(table)) == {(6, 5)}


def test_a7_a_choice_of_one_is_not_asked():
    table = dodging(hero("bo", (5, 5)), obstacles="cornered", board=terrain(ground("drop", (6, 3), (6, 4))))
    table.answer("take")
    assert table.asking == ("halt", "gnoll")


@pytest.mark.parametrize(
    ("kind", "prone", "notices"),
    [
        ("hazard", False, ["Gnoll enters a hazard. Its damage is the GM's to apply"]),
        ("drop", True, ["Gnoll goes over a drop. The fall is the GM's to apply"]),
        ("difficult", True, []),
    ],
)
def test_a8_nobody_moves_until_the_halt_has_failed(kind, prone, notices):
    table = struck(board=terrain(ground(kind, (6, 4))))
    table.pick((6, 4), (5, 4))
    assert table.last["effects"] == []
    table.answer("dex", total=9)
    assert (table.forced, table.notices) == ({"gnoll": (6, 4), "ada": (5, 4)}, notices)
    assert is_prone(table, "gnoll") is prone


def test_a8_a_halt_that_succeeds_ends_it():
    table = struck(board=terrain(ground("drop", *REAR)))
    table.answer("suggested")
    table.answer("str", total=10)
    assert is_quiet(table)
    assert table.last["effects"] == []


def test_a8_driven_against_a_wall_it_falls_where_it_stands():
    table = struck(board=BACK_WALL)
    table.answer("suggested")
    table.answer("decline")
    assert not table.forced
    assert table.effects("condition", "token", "condition", "reason") == [
        ("gnoll", "prone", "Gnoll falls prone: it is driven against an obstacle")
    ]


@pytest.mark.parametrize("beside", ["difficult", "drop"])
def test_a8_a_hazard_is_noticed_though_something_worse_lies_there_too(beside):
    table = struck(board=terrain(ground("hazard", (6, 4)), ground(beside, (6, 4))))
    table.pick((6, 4), (5, 4))
    table.answer("decline")
    assert "Gnoll enters a hazard. Its damage is the GM's to apply" in table.notices


def test_a8_the_attackers_own_step_into_a_hazard_is_noticed():
    table = struck(board=terrain(ground("hazard", (5, 5))))
    table.pick((6, 4), (5, 5))
    table.answer("decline")
    assert table.notices == ["Ada enters a hazard. Its damage is the GM's to apply"]


@pytest.mark.parametrize("down", ["dead", "unconscious"])
def test_a9_the_felling_blow_pushes_with_no_halt_no_prone_and_no_blocked_option(down):
    board = terrain(ground("drop", (6, 4)))
    table = struck(foe("pup", (6, 3)), gnoll=trait("shield") | having("grappled"), board=board, result={"down": down})
    assert pushes(table) == {(6, 4): "drop", (6, 5): "open"}
    table.pick((6, 4), (5, 4))
    assert table.forced == {"gnoll": (6, 4), "ada": (5, 4)}
    assert set(table.token("gnoll")["conditions"]) == {"grappled", down}


def test_a9_nothing_is_asked_when_the_fallen_has_its_back_to_a_wall():
    assert is_quiet(struck(board=BACK_WALL, result={"down": "dead"}))


def test_a9_a_felled_dodger_picks_nothing():
    table = duel()
    table.act("gnoll", "dodge")
    table.hit("ada", "gnoll", down="unconscious")
    assert set(pushes(table)) == set(REAR)


def test_a9_only_the_hit_that_downs_it():
    assert is_quiet(struck(gnoll=having("dead"), result={"down": "dead"}))
    assert pushes(struck(gnoll=having("unconscious"), result={"down": "unconscious"})) == {(6, 4): "blocked"}


@pytest.mark.parametrize(("advance", "pushed_to"), [("declined", (5, 4)), ("halted", (5, 4)), ("taken", (6, 5))])
@pytest.mark.parametrize("shove", ["push", "prone"])
def test_a10_the_shoves_own_effect_follows_whatever_became_of_the_advance(shove, advance, pushed_to):
    table = struck(kind="shove", result={"shove": shove})
    assert table.last["effects"] == []
    if advance == "declined":
        table.answer("decline")
    else:
        table.pick((6, 5), (5, 4))
        table.answer("str", total=20 if advance == "halted" else 1)
    assert table.at("gnoll") == (pushed_to[0] + (shove == "push"), pushed_to[1])
    assert is_prone(table, "gnoll") is (shove == "prone")


def test_a10_a_shove_stops_at_a_wall():
    table = struck(kind="shove", result={"shove": "push"}, board=BACK_WALL)
    table.answer("decline")
    assert (table.at("gnoll"), is_prone(table, "gnoll")) == ((5, 4), False)
    assert table.log()[-1] == "Ada's shove cannot move Gnoll any farther"


def test_a10_a_shove_by_one_who_cannot_advance_still_sends_it_over_the_edge():
    table = struck(kind="shove", result={"shove": "push"}, ada={"speed": 0}, board=terrain(ground("drop", (6, 4))))
    assert table.forced == {"gnoll": (6, 4)}
    assert table.notices == ["Gnoll goes over a drop. The fall is the GM's to apply"]


@pytest.mark.parametrize("obligatory", [False, True])
def test_a10_a_failed_shove_gives_no_slip(obligatory):
    table = duel(obligatory=obligatory)
    table.miss("ada", "gnoll", kind="shove")
    assert is_quiet(table)
    assert not table.forced


@pytest.mark.parametrize("shove", ["push", "prone"])
def test_a10_without_the_pack_a_shove_is_the_tabletops(shove):
    assert struck(rules="engagement", kind="shove", result={"shove": shove}).last["effects"] == []


def touch(caster, gnoll, familiars=True):
    table = duel(hero("witch", (0, 0), size=caster), ada={"size": "tiny"}, gnoll={"size": gnoll}, familiars=familiars)
    table.declare("ada", "gnoll", caster="witch")
    table.result("hit")
    return table


def test_a11_without_the_setting_a_familiar_is_its_own_size():
    assert is_quiet(touch("medium", "medium", familiars=False))


@pytest.mark.parametrize(
    ("caster", "gnoll", "grounds"),
    [("medium", "medium", [["reaction"]]), ("medium", "large", [["larger"]]), ("huge", "medium", [])],
)
def test_a11_the_halt_goes_by_the_casters_size_too(caster, gnoll, grounds):
    table = touch(caster, gnoll)
    assert [prompt["grounds"] for prompt in table.answer("suggested")["prompts"]] == grounds
