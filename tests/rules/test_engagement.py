"""Who is engaged with whom, and the bonus for splitting a foe's attention."""

import pytest

from tests.rules.common import ABSENT, HELD, HELPLESS, duel, having, reasons, strike
from tests.tabletop import Tabletop, foe, hero, refusal, wall

DISTRACTING = ["blinded", "frightened", "incapacitated", "prone", *HELD, *HELPLESS]
WIDTHS = {"tiny": 1, "small": 1, "medium": 1, "large": 2, "huge": 3, "gargantuan": 4}


def melee(*others, opposite="reach", **fields):
    return duel(*others, rules={"engagement": {"opposite": opposite}}, **fields)


def links(table):
    return {id: token["focus"] for id, token in table.state()["tokens"].items() if token["focus"]}


def mob(target, *sizes):
    """The last one's attack, after all have swung. The first two stand west and east of the target."""
    width = WIDTHS[target]
    places = [(-WIDTHS[sizes[0]], 0), (width, 0), (0, width), (-1, -1), (0, -1), (width, -1), (1, -1), (2, -1)]
    gang = [hero(f"h{i}", at, size=size) for i, (size, at) in enumerate(zip(sizes, places, strict=False))]
    table = Tabletop("engagement", foe("beast", (0, 0), size=target), *gang)
    return [table.miss(member["id"], "beast") for member in gang][-1]


def test_e1_a_new_target_replaces_the_old_and_the_old_keeps_its_link():
    table = melee(foe("hyena", (4, 5)))
    table.miss("ada", "gnoll")
    table.miss("ada", "hyena")
    assert links(table) == {"ada": "hyena", "hyena": "ada", "gnoll": "ada"}


@pytest.mark.parametrize("condition", DISTRACTING)
def test_e2_a_condition_ends_ones_own_link_for_good(condition):
    table = melee()
    table.miss("ada", "gnoll")
    table.edit("ada", **having(condition))
    assert table.effects("focus", "token", "target", "reason") == [
        ("ada", None, f"Ada is no longer engaged: Ada is {condition}")
    ]
    table.edit("ada", **having())
    assert links(table) == {"gnoll": "ada"}


@pytest.mark.parametrize("condition", ["poisoned", "invisible", "deafened"])
def test_e2_other_conditions_leave_both_links(condition):
    table = melee()
    table.miss("ada", "gnoll")
    table.edit("ada", **having(condition))
    assert links(table) == {"ada": "gnoll", "gnoll": "ada"}


def test_e2_a_prone_attacker_makes_no_link_and_is_told_why():
    table = melee(hero("bo", (6, 4)), ada=having("prone"))
    attack = table.miss("ada", "gnoll")
    assert reasons(attack) == ["no bonus: Ada is prone", "disadvantage: Ada is prone"]
    assert links(table) == {"gnoll": "ada"}


def test_e2_a_target_that_cannot_reach_back_does_not_turn():
    table = melee(ada={"at": [3, 4], "reach": 10})
    table.miss("ada", "gnoll")
    assert links(table) == {"ada": "gnoll"}


def test_e2_a_lunge_beyond_ones_own_reach_makes_no_link():
    table = melee(ada={"at": [3, 4]}, gnoll={"reach": 10})
    attack = table.miss("ada", "gnoll", reach=10)
    assert links(table) == {"gnoll": "ada"}
    assert reasons(attack) == ["no bonus: Gnoll is out of Ada's reach"]


@pytest.mark.parametrize("change", [*ABSENT, {"side": "party"}, {"side": None}, {"elevation": 10}, {"at": [6, 4]}])
def test_e2_both_links_end_when_the_foe_is_no_longer_an_enemy_in_reach(change):
    table = melee()
    table.miss("ada", "gnoll")
    table.edit("gnoll", **change)
    assert links(table) == {}


def test_e2_a_link_to_a_removed_token_does_not_return_with_it():
    table = melee()
    table.miss("ada", "gnoll")
    table.send("scene.update", remove=["gnoll"])
    table.send("scene.update", tokens=[foe("gnoll", (5, 4))])
    assert links(table) == {}


def test_e2_striking_an_ally_leaves_the_old_link():
    table = melee(hero("bo", (4, 5)))
    table.miss("ada", "gnoll")
    table.miss("ada", "bo")
    assert links(table) == {"ada": "gnoll", "gnoll": "ada"}


@pytest.mark.parametrize("kind", ["melee", "shove"])
def test_e3_declaring_engages_both_before_the_roll(kind):
    table = melee()
    table.declare("ada", "gnoll", kind=kind)
    assert table.effects("focus", "token", "target", "reason") == [
        ("ada", "gnoll", "Ada engages Gnoll"),
        ("gnoll", "ada", "Gnoll turns to face Ada"),
    ]


def test_e3_a_busy_target_does_not_turn():
    table = melee(hero("bo", (6, 4)))
    table.miss("ada", "gnoll")
    table.hit("bo", "gnoll")
    assert links(table) == {"ada": "gnoll", "bo": "gnoll", "gnoll": "ada"}


def test_e3_a_cancelled_attack_gives_the_old_focus_back():
    table = melee(foe("hyena", (4, 5)))
    table.miss("ada", "gnoll")
    table.declare("ada", "hyena")
    table.result("cancelled")
    assert links(table) == {"ada": "gnoll", "gnoll": "ada"}


def test_e3_an_attack_that_never_got_a_result_still_engaged():
    table = melee()
    table.declare("ada", "gnoll")
    table.turn("gnoll")
    assert links(table) == {"ada": "gnoll", "gnoll": "ada"}


def test_e3_an_attack_of_opportunity_turns_ones_focus_and_costs_a_friend_the_bonus():
    rules = {"engagement": {}, "opportunity": {"chain": False}}
    table = duel(hero("bo", (6, 4)), foe("hyena", (3, 4)), rules=rules)
    table.miss("ada", "gnoll")
    assert table.miss("bo", "gnoll")["bonus"] == 1
    table.move("hyena", (2, 4))
    table.answer("take")
    assert links(table)["ada"] == "hyena"
    table.result("miss")
    assert table.preview("bo", "gnoll")["bonus"] == 0


@pytest.mark.parametrize(("path", "kept"), [([(4, 3), (5, 3), (6, 4)], True), ([(4, 3), (5, 2), (6, 3)], False)])
def test_e4_links_are_checked_at_every_step(path, kept):
    table = melee()
    table.miss("ada", "gnoll")
    table.move("ada", *path)
    assert links(table) == ({"ada": "gnoll", "gnoll": "ada"} if kept else {})


def test_e4_a_door_that_shuts_ends_the_links_and_opening_it_does_not_renew_them():
    table = melee()
    table.miss("ada", "gnoll")
    table.send("scene.update", walls=[wall((5, 3), (5, 6))])
    table.send("scene.update", walls=[])
    assert links(table) == {}


@pytest.mark.parametrize("outcome", ["hit", "miss"])
def test_e4_the_two_moves_of_a_manoeuvre_are_one_change(outcome):
    table = duel(hero("bo", (4, 5)), rules={"engagement": {}, "advance": {}})
    table.miss("bo", "gnoll")
    table.act("gnoll", "react")
    table.declare("ada", "gnoll")
    table.result(outcome)
    table.pick((6, 4), (5, 4))
    assert set(table.effects("focus", "token", "target")) == {("bo", None), ("gnoll", None)}
    assert links(table) == {"ada": "gnoll"}


def test_e4_links_are_checked_when_a_pause_ends():
    table = melee()
    table.miss("ada", "gnoll")
    table.override("pause")
    table.move("gnoll", (9, 4))
    table.override("resume")
    assert links(table) == {}


def test_e4_a_pin_that_shortens_ones_reach_ends_the_link():
    table = melee(ada={"at": [3, 4], "reach": 10})
    table.miss("ada", "gnoll")
    table.override("pin", token="ada", set={"reach": 5})
    assert links(table) == {}


def test_e5_standing_opposite_is_not_enough_until_the_ally_has_engaged():
    table = melee(hero("bo", (6, 4)))
    assert reasons(table.miss("ada", "gnoll")) == ["no bonus: no ally of Ada is engaged with Gnoll"]
    attack = table.miss("bo", "gnoll")
    assert (attack["bonus"], attack["roll"]) == (1, "normal")
    assert table.preview("ada", "gnoll")["bonus"] == 1


def test_e5_any_two_opposite_serve_all_who_are_engaged():
    table = melee(hero("bo", (5, 3)), hero("cy", (6, 4)))
    table.miss("ada", "gnoll")
    assert reasons(table.miss("bo", "gnoll")) == ["no bonus: nobody stands opposite"]
    table.miss("cy", "gnoll")
    assert table.preview("bo", "gnoll")["bonus"] == 2


def test_e5_the_opposite_pair_must_both_be_engaged():
    table = melee(hero("bo", (5, 3)), hero("idler", (6, 4)))
    table.miss("bo", "gnoll")
    assert table.miss("ada", "gnoll")["bonus"] == 0


def test_e5_another_sides_links_do_not_count():
    table = melee(hero("cultist", (6, 4), side="cult"))
    table.miss("cultist", "gnoll")
    assert table.miss("ada", "gnoll")["bonus"] == 0


def test_e5_an_attacker_that_is_not_engaged_gets_nothing_from_its_friends():
    table = melee(hero("bo", (5, 3)), hero("cy", (5, 5)), ada=having("frightened"))
    table.miss("bo", "gnoll")
    table.miss("cy", "gnoll")
    attack = table.miss("ada", "gnoll")
    assert (attack["bonus"], reasons(attack)) == (0, ["no bonus: Ada is frightened", "disadvantage: Ada is frightened"])


@pytest.mark.parametrize(
    ("opposite", "bo", "bonus"),
    [
        ("reach", (7, 4), 1),
        ("adjacent", (7, 4), 0),
        ("adjacent", (6, 4), 1),
        ("reach", (4, 5), 0),
        ("off", (4, 5), 1),
    ],
)
def test_e5_what_counts_as_opposite(opposite, bo, bonus):
    table = melee(hero("bo", bo, reach=10), opposite=opposite)
    table.miss("bo", "gnoll")
    assert table.miss("ada", "gnoll")["bonus"] == bonus


@pytest.mark.parametrize(("reach", "bonus"), [(5, 0), (10, 2)])
def test_e5_an_ogre_uses_only_the_cells_within_its_reach(reach, bonus):
    # Bo is opposite the ogre's far cell (3, 3), and not its near corner (4, 3).
    table = melee(hero("bo", (7, 5), reach=10), ada={"at": [3, 2], "size": "large", "reach": reach})
    table.miss("bo", "gnoll")
    assert table.miss("ada", "gnoll")["bonus"] == bonus


def test_e5_even_a_giant_needs_a_friend():
    table = melee(opposite="off", ada={"at": [1, 4], "size": "gargantuan"})
    assert table.miss("ada", "gnoll")["bonus"] == 0


@pytest.mark.parametrize(
    ("target", "first"), [("tiny", 2), ("small", 2), ("medium", 2), ("large", 3), ("huge", 4), ("gargantuan", 5)]
)
def test_e6_the_texts_table_and_one_beyond_each_end(target, first):
    counts = range(max(2, first - 1), first + 4)
    bonuses = {count: mob(target, *["medium"] * count)["bonus"] for count in counts}
    expected = {first - 1: 0, first: 1, first + 1: 2, first + 2: 3, first + 3: 3}
    assert bonuses == {count: expected[count] for count in counts}


@pytest.mark.parametrize(
    ("size", "target", "bonus"),
    [("small", "medium", 1), ("large", "medium", 2), ("huge", "large", 2), ("gargantuan", "huge", 2)],
)
def test_e6_what_each_size_weighs(size, target, bonus):
    assert mob(target, size, "medium")["bonus"] == bonus


@pytest.mark.parametrize(("stirges", "bonus"), [(2, 0), (3, 0), (4, 1), (5, 1), (6, 2)])
def test_e6_two_stirges_count_as_one(stirges, bonus):
    assert mob("medium", *["tiny"] * stirges)["bonus"] == bonus


def test_e6_too_few_against_a_colossus_is_never_a_penalty():
    assert mob("gargantuan", "tiny", "tiny")["bonus"] == 0


@pytest.mark.parametrize(
    ("target", "sizes", "reason"),
    [
        ("medium", ["large", "medium"], "+2: H0 counts 2 and H1 counts 1 against a Medium target"),
        ("small", ["huge", "large"], "+3 (the maximum): H0 counts 3 and H1 counts 2 against a Small target"),
        ("huge", ["medium", "tiny"], "no bonus: H0 counts 1 and H1 counts 0.5, and a Huge target takes 4"),
    ],
)
def test_e6_the_reason_shows_the_sum(target, sizes, reason):
    assert reasons(mob(target, *sizes)) == [reason]


def test_e6_the_bonus_applies_to_an_attack_of_opportunity():
    table = duel(hero("bo", (6, 4)), rules={"engagement": {}, "opportunity": {}})
    table.miss("bo", "gnoll")
    table.move("gnoll", (6, 5))
    assert strike(table)["bonus"] == 1


@pytest.mark.parametrize("turn", [{"token": "ada"}, {"token": "bo", "sharing": ["ada"]}])
def test_e7_on_its_turn_a_creature_picks_its_focus_and_the_last_pick_stands(turn):
    table = melee(hero("bo", (0, 0)), foe("hyena", (4, 5)))
    table.turn(**turn)
    table.act("ada", "focus", target="gnoll")
    table.act("ada", "focus", target="hyena")
    assert links(table) == {"ada": "hyena"}


def test_e7_not_on_anothers_turn():
    table = melee()
    table.turn("gnoll")
    refused = refusal(table.act, "ada", "focus", target="gnoll")
    assert (refused.code, refused.message) == ("not_allowed", "Ada may pick its focus only on its own turn")


@pytest.mark.parametrize(
    ("fields", "because"),
    [
        ({"gnoll": {"at": [6, 4]}}, "Gnoll is out of Ada's reach"),
        ({"gnoll": {"side": "party"}}, "Gnoll is not an enemy of Ada"),
        ({"ada": having("grappled")}, "Ada is grappled"),
    ],
)
def test_e7_only_a_link_that_would_hold(fields, because):
    table = melee(**fields)
    table.turn("ada")
    refused = refusal(table.act, "ada", "focus", target="gnoll")
    assert (refused.code, refused.message) == ("not_allowed", f"That engagement would not hold: {because}")
