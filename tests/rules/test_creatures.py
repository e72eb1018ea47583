"""What every pack takes for granted about sides, conditions, reactions and stances."""

import pytest

from tests.rules.common import (
    ABSENT,
    HELD,
    HELPLESS,
    NO_CONDITIONS,
    UNABLE_TO_FIGHT,
    duel,
    having,
    is_prone,
    is_quiet,
    offer,
    pushes,
    reasons,
    strike,
    trait,
    warned,
)
from tests.tabletop import foe, hero, refusal


def provokes(**pair):
    table = duel(rules={"opportunity": {}}, **pair)
    table.move("gnoll", (6, 4))
    return offer(table) == ("ada", "gnoll")


@pytest.mark.parametrize(
    ("ada", "gnoll", "enemies"),
    [
        ("party", "foes", True),
        ("cult", "foes", True),
        ("foes", "foes", False),
        (None, "foes", False),
        ("party", None, False),
        (None, None, False),
    ],
)
def test_c1_enemies_have_different_sides(ada, gnoll, enemies):
    assert provokes(ada={"side": ada}, gnoll={"side": gnoll}) is enemies


@pytest.mark.parametrize(("side", "roll"), [("party", "advantage"), ("cult", "normal"), (None, "normal")])
def test_c1_an_enemys_enemy_is_no_ally(side, roll):
    assert duel(hero("bo", (6, 4), side=side), rules={"flanking": {}}).preview("ada", "gnoll")["roll"] == roll


def test_c1_a_bystander_is_still_in_the_way():
    table = duel(hero("cow", (6, 4), side=None))
    table.hit("ada", "gnoll")
    assert pushes(table)[6, 4] == "blocked"


@pytest.mark.parametrize("absent", ABSENT)
def test_c2_the_hidden_and_the_dead_block_nobody(absent):
    table = duel(foe("lurker", (6, 4), **absent))
    table.hit("ada", "gnoll")
    assert pushes(table)[6, 4] == "open"


@pytest.mark.parametrize("absent", ABSENT)
@pytest.mark.parametrize("who", ["ada", "gnoll"])
def test_c2_the_hidden_and_the_dead_neither_provoke_nor_threaten(who, absent):
    assert not provokes(**{who: absent})


@pytest.mark.parametrize("absent", ABSENT)
@pytest.mark.parametrize("who", ["ada", "gnoll"])
@pytest.mark.parametrize("outcome", ["hit", "miss"])
def test_c2_the_hidden_and_the_dead_neither_engage_nor_manoeuvre(outcome, who, absent):
    table = duel(rules="tactical", **{who: absent})
    table.declare("ada", "gnoll")
    table.result(outcome)
    assert is_quiet(table)
    assert [table.token(id)["focus"] for id in ("ada", "gnoll")] == [None, None]


@pytest.mark.parametrize("absent", ABSENT)
@pytest.mark.parametrize("who", ["ada", "bo", "gnoll"])
def test_c2_the_hidden_and_the_dead_neither_flank_nor_are_flanked(who, absent):
    table = duel(hero("bo", (6, 4)), rules={"flanking": {}} | NO_CONDITIONS)
    table.edit(who, **absent)
    assert table.preview("ada", "gnoll")["roll"] == "normal"


@pytest.mark.parametrize("condition", UNABLE_TO_FIGHT)
def test_c3_those_unable_to_fight_threaten_nobody(condition):
    assert not provokes(ada=having(condition))


@pytest.mark.parametrize("condition", ["prone", "frightened", "poisoned", "smitten", *HELD])
def test_c3_other_conditions_leave_a_creature_able_to_fight(condition):
    assert provokes(ada=having(condition))


@pytest.mark.parametrize(
    ("gnoll", "moves"),
    [({"speed": 0}, False), ({"speed": 0, "fly": 10}, True), ({"speed": 5}, True), (having("incapacitated"), True)]
    + [(having(condition), False) for condition in HELD + HELPLESS],
)
def test_c4_who_is_able_to_move(gnoll, moves):
    table = duel(gnoll=gnoll)
    table.miss("ada", "gnoll")
    assert table.asking == (("slip", "gnoll") if moves else None)


def test_c4_a_prone_creature_moves_and_stays_prone():
    table = duel(gnoll=having("prone"))
    table.miss("ada", "gnoll")
    table.pick((6, 4))
    assert table.at("gnoll") == (6, 4)
    assert is_prone(table, "gnoll")


@pytest.mark.parametrize(
    ("ada", "gnoll", "sees"),
    [
        (having("blinded"), {}, False),
        ({}, having("invisible"), False),
        (having("invisible"), having("blinded"), True),
        (having("blinded") | trait("blindsight"), having("invisible"), True),
        ({}, having("invisible") | trait("blindsight"), False),
    ],
)
def test_c5_who_sees_whom(ada, gnoll, sees):
    assert provokes(ada=ada, gnoll=gnoll) is sees


@pytest.mark.parametrize("ada", [trait("no_melee"), {"reach": 0}, {"at": [3, 4]}])
def test_c6_no_threat_without_a_weapon_that_reaches(ada):
    assert not provokes(ada=ada)


def test_c7_a_reaction_spent_on_a_halt_is_gone_for_an_attack():
    table = duel(rules="tactical")
    table.hit("ada", "gnoll")
    table.answer("suggested")
    table.answer("str", total=20)
    table.move("ada", (3, 4))
    assert is_quiet(table)


def test_c7_a_reaction_spent_on_an_attack_is_gone_for_a_halt():
    table = duel(rules={"opportunity": {}, "advance": {"on_opportunity": False}})
    table.move("ada", (3, 4), (4, 4))
    strike(table)
    table.hit("ada", "gnoll")
    table.pick((6, 4), (5, 4))
    assert table.forced == {"gnoll": (6, 4), "ada": (5, 4)}


def test_c7_the_reaction_is_back_at_ones_own_turn_and_not_with_the_round():
    table = duel(foe("pup", (9, 9)))
    table.act("gnoll", "react")
    table.act("pup", "react")
    table.turn("ada", round=3)
    assert not table.token("gnoll")["reaction"]
    table.turn("gnoll", round=3, sharing=["pup"])
    assert table.token("gnoll")["reaction"]
    assert table.token("pup")["reaction"]


def test_c7_there_is_one_reaction():
    table = duel()
    table.act("ada", "react")
    refused = refusal(table.act, "ada", "react")
    assert (refused.code, refused.message) == ("not_allowed", "Ada has already spent its reaction")


@pytest.mark.parametrize("condition", UNABLE_TO_FIGHT)
def test_c7_only_one_able_to_fight_can_react(condition):
    assert refusal(duel(ada=having(condition)).act, "ada", "react").code == "not_allowed"


@pytest.mark.parametrize("stance", ["disengage", "dodge", "steady", "withdraw", "retreat"])
def test_c8_how_long_a_stance_lasts(stance):
    table = duel(rules={"advance": {}, "opportunity": {}, "withdrawal": {}})
    table.turn("ada")
    table.act("ada", stance)
    assert table.token("ada")["stances"] == [stance]
    table.turn("gnoll")
    assert table.token("ada")["stances"] == ([] if stance == "disengage" else [stance])
    table.turn("ada", round=3)
    assert table.token("ada")["stances"] == []


@pytest.mark.parametrize("condition", ["grappled", "incapacitated"])
def test_c8_dodge_does_nothing_for_one_who_cannot_move_or_fight(condition):
    table = duel(gnoll=trait("shield"))
    table.act("gnoll", "dodge")
    table.edit("gnoll", **having(condition))
    table.hit("ada", "gnoll")
    table.answer("suggested")
    assert table.asking == ("halt", "gnoll")
    assert {option.get("roll", "normal") for option in table.prompt["options"]} == {"normal"}


@pytest.mark.parametrize("kind", ["melee", "shove"])
@pytest.mark.parametrize("outcome", ["hit", "miss"])
def test_c9_a_swing_from_too_far_is_warned_of_and_no_pack_acts(kind, outcome):
    table = duel(rules="tactical", ada={"at": [3, 4]}, gnoll={"reach": 10})
    table.declare("ada", "gnoll", kind=kind)
    assert table.warnings == ["out_of_reach"]
    assert warned(table) == ["Gnoll is 10 ft from Ada, beyond a reach of 5 ft"]
    table.result(outcome)
    assert is_quiet(table)
    assert not table.forced
    assert table.token("gnoll")["focus"] is None


def test_c9_it_is_the_attacks_reach_that_counts():
    table = duel(hero("bo", (6, 4)), rules="third-edition", ada={"at": [3, 4], "reach": 10})
    assert table.declare("ada", "gnoll")["bonus"] == 2
    assert table.warnings == []
    attack = table.declare("ada", "gnoll", reach=5)
    assert (attack["bonus"], table.warnings) == (0, ["out_of_reach"])
    assert reasons(attack) == ["no bonus: Gnoll is 10 ft from Ada, beyond a reach of 5 ft"]


def test_c9_packs_act_after_all_if_the_gm_corrects_the_board_before_the_roll():
    table = duel(rules="tactical", ada={"at": [3, 4]})
    table.declare("ada", "gnoll")
    table.move("ada", (4, 4), mode="place")
    table.result("hit")
    assert table.asking == ("advance", "ada")
    assert table.token("ada")["focus"] == "gnoll"


def test_c10_a_thrown_weapon_is_no_melee_attack():
    table = duel(rules="tactical")
    attack = table.hit("ada", "gnoll", kind="ranged")
    assert [modifier["code"] for modifier in attack["modifiers"]] == ["conditions.crowded"]
    assert is_quiet(table)
    assert table.token("ada")["focus"] is None


@pytest.mark.parametrize("pack", ["engagement", "flanking", "withdrawal"])
def test_c10_a_shove_gets_no_packs_modifier(pack):
    table = duel(hero("bo", (6, 4)), rules={"system": "3.5", pack: {}})
    table.act("gnoll", "retreat")
    table.miss("bo", "gnoll")
    assert table.preview("ada", "gnoll")["bonus"] > 0
    shove = table.preview("ada", "gnoll", kind="shove")
    assert (shove["bonus"], shove["roll"], shove["ignore_shield"]) == (0, "normal", False)
