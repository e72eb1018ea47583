"""What provokes an attack of opportunity, and who has one to make."""

import pytest

from tests.rules.common import decline_all, duel, having, is_quiet, offer, strike, trait
from tests.tabletop import Tabletop, foe, hero, wall

AWAY = [(6, 4), (7, 4)]


def watch(*others, system="5e", settings=None, **fields):
    """Ada stands guard, and it is the gnoll that moves."""
    return duel(*others, rules={"system": system, "opportunity": settings or {}}, **fields)


def gauntlet(ada, system="3.5", round=2, **settings):
    """How many of six rats Ada may strike as they flee from her, one after another."""
    steps = [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)]
    rats = [foe(f"rat{i}", step, **trait("no_melee")) for i, step in enumerate(steps)]
    table = Tabletop({"system": system, "opportunity": settings}, hero("ada", (0, 0), **ada), *rats)
    table.turn("rat0", round, sharing=[rat["id"] for rat in rats[1:]])
    return table, lambda: sum(flee(table, rat) for rat in rats)


def flee(table, rat):
    table.move(rat["id"], [3 * axis for axis in rat["at"]])
    return bool(table.asking and strike(table))


@pytest.mark.parametrize(("system", "waits_at"), [("3.5", (5, 4)), ("5e", (5, 5)), ("bx", (5, 5))])
def test_o1_any_step_provokes_in_third_edition_and_elsewhere_the_step_out_of_reach(system, waits_at):
    table = watch(system=system)
    table.move("gnoll", (5, 5), (6, 6))
    assert (offer(table), table.at("gnoll")) == (("ada", "gnoll"), waits_at)
    assert table.prompt["default"] == "decline"


def test_o1_the_offer_says_why():
    table = watch()
    table.move("gnoll", *AWAY)
    assert table.prompt["reason"] == "Gnoll provokes Ada by moving away"


def test_o1_one_who_closes_in_on_a_halberd_in_third_edition_is_not_said_to_move_away():
    table = watch(system="3.5", ada={"reach": 10}, gnoll={"at": [6, 4]})
    table.move("gnoll", (5, 4))
    assert table.prompt["reason"] == "Gnoll provokes Ada by leaving a threatened square"


@pytest.mark.parametrize("system", ["5e", "3.5"])
def test_o1_coming_into_reach_is_safe(system):
    table = watch(system=system, gnoll={"at": [9, 4]})
    table.move("gnoll", (5, 4))
    assert is_quiet(table)


def test_o1_a_halberd_strikes_at_the_edge_of_its_own_reach():
    table = watch(ada={"reach": 10})
    table.move("gnoll", (9, 4))
    assert table.at("gnoll") == (6, 4)


def test_o1_stepping_inside_a_longspears_point_leaves_its_reach():
    table = watch(ada={"reach": 10, "min_reach": 10}, gnoll={"at": [7, 4]})
    table.move("gnoll", (5, 4))
    assert (offer(table), table.at("gnoll")) == (("ada", "gnoll"), (6, 4))


def test_o1_ducking_behind_a_wall_leaves_reach():
    table = watch(ada={"reach": 10}, board={"walls": [wall((5, 5), (5, 9))]}, gnoll={"at": [6, 5]})
    table.move("gnoll", (5, 6))
    assert offer(table) == ("ada", "gnoll")


def test_o1_flying_straight_up_provokes_at_the_edge_of_reach():
    table = watch(gnoll={"fly": 30})
    table.move("gnoll", (5, 4, 20))
    assert (offer(table), table.token("gnoll")["elevation"]) == (("ada", "gnoll"), 5)


def test_o1_an_enemy_that_declined_is_not_asked_again_until_another_turn():
    table = watch(system="3.5")
    table.turn("gnoll")
    table.move("gnoll", (5, 5), (4, 5))
    assert decline_all(table) == ["ada"]
    table.move("gnoll", (3, 5))
    assert is_quiet(table)
    table.turn("gnoll", round=3)
    table.move("gnoll", (3, 4))
    assert offer(table) == ("ada", "gnoll")


def test_o1_each_mover_of_a_shared_turn_gives_its_own_offer():
    table = watch(foe("hyena", (3, 4)))
    table.turn("gnoll", sharing=["hyena"])
    table.move("gnoll", *AWAY)
    table.answer("decline")
    table.move("hyena", (2, 4))
    assert offer(table) == ("ada", "hyena")


def test_o1_enemies_are_asked_by_falling_initiative_and_then_id():
    guards = hero("zed", (4, 3), initiative=12.5), hero("bo", (4, 5), initiative=12)
    table = watch(*guards, ada={"initiative": 12})
    table.move("gnoll", *AWAY)
    assert decline_all(table) == ["zed", "ada", "bo"]
    assert table.at("gnoll") == (7, 4)


def test_o2_the_walk_goes_on_after_a_hit():
    table = watch()
    table.move("gnoll", *AWAY)
    attack = strike(table, "hit", damage=6)
    assert (attack["cause"], attack["kind"]) == ("opportunity", "melee")
    assert table.effects("move", "token", "to", "forced")[-1] == ("gnoll", [7, 4], False)


@pytest.mark.parametrize("down", ["dead", "unconscious"])
def test_o2_a_felled_mover_stays_and_the_other_offers_lapse(down):
    table = watch(hero("bo", (4, 5)))
    table.move("gnoll", *AWAY)
    strike(table, "hit", down=down)
    assert is_quiet(table)
    assert table.at("gnoll") == (5, 4)


@pytest.mark.parametrize(
    ("change", "ends_at", "asked"),
    [({"speed": 0}, (5, 4), []), (having("grappled"), (5, 4), []), (having("prone"), (7, 4), ["bo"])],
)
def test_o2_a_mover_that_the_attack_leaves_unable_to_move_stops(change, ends_at, asked):
    table = watch(hero("bo", (4, 5)))
    table.move("gnoll", *AWAY)
    table.answer("take")
    table.edit("gnoll", **change)
    table.result("hit")
    assert (decline_all(table), table.at("gnoll")) == (asked, ends_at)


@pytest.mark.parametrize("system", ["5e", "3.5"])
@pytest.mark.parametrize("mode", ["forced", "teleport", "place"])
def test_o3_being_moved_does_not_provoke(system, mode):
    table = watch(system=system)
    table.move("gnoll", *AWAY, mode=mode)
    assert is_quiet(table)
    assert table.at("gnoll") == (7, 4)


@pytest.mark.parametrize(("system", "provokes"), [("3.5", False), ("5e", True), ("bx", True)])
def test_o3_the_five_foot_step_is_safe_only_in_third_edition(system, provokes):
    table = watch(system=system)
    table.move("gnoll", (6, 4), mode="step")
    assert bool(table.asking) is provokes


@pytest.mark.parametrize("system", ["5e", "3.5"])
def test_o3_disengage_covers_a_walk_and_not_a_spell(system):
    table = watch(system=system)
    table.turn("gnoll")
    table.act("gnoll", "disengage")
    table.move("gnoll", (6, 4), (5, 4))
    assert is_quiet(table)
    table.act("gnoll", "provoke")
    assert offer(table) == ("ada", "gnoll")


def test_o3_flyby_covers_a_walk_and_not_a_spell():
    table = watch(gnoll=trait("no_provoke"))
    table.move("gnoll", (6, 4), (5, 4))
    assert is_quiet(table)
    table.act("gnoll", "provoke")
    assert offer(table) == ("ada", "gnoll")


@pytest.mark.parametrize("walks", [[AWAY], [AWAY[:1], AWAY[1:]]])
def test_o3_a_third_edition_withdraw_makes_only_the_first_square_safe(walks):
    table = watch(hero("pike", (4, 5), reach=10), system="3.5")
    table.turn("gnoll")
    table.act("gnoll", "withdraw")
    for path in walks:
        table.move("gnoll", *path)
    assert table.at("gnoll") == (6, 4)
    assert decline_all(table) == ["pike"]


def test_o3_withdraw_is_no_shelter_in_fifth_edition():
    table = watch()
    table.turn("gnoll")
    table.act("gnoll", "withdraw")
    table.move("gnoll", *AWAY)
    assert offer(table) == ("ada", "gnoll")


@pytest.mark.parametrize("system", ["5e", "bx"])
def test_o4_shooting_provokes_only_in_third_edition(system):
    assert watch(system=system).declare("gnoll", "ada", kind="ranged")["cause"] == "action"


def test_o4_the_shot_is_rolled_after_the_attacks_that_it_provoked():
    table = watch(system="3.5")
    assert table.declare("gnoll", "ada", kind="ranged") is None
    assert table.prompt["reason"] == "Gnoll provokes Ada by shooting in melee"
    strike(table, "hit")
    assert (table.last["attack"]["attacker"], table.last["attack"]["kind"]) == ("gnoll", "ranged")


def test_o4_a_felled_shooter_loses_the_shot():
    table = watch(system="3.5")
    table.declare("gnoll", "ada", kind="ranged")
    strike(table, "hit", down="unconscious")
    assert is_quiet(table)
    assert table.notices == ["Gnoll can no longer strike, and loses the attack on Ada"]


@pytest.mark.parametrize("system", ["5e", "3.5", "bx"])
def test_o4_each_casting_is_a_new_opportunity_for_all_who_threaten_and_see(system):
    table = watch(hero("bo", (6, 4)), hero("cy", (5, 5), **having("blinded")), hero("far", (8, 8)), system=system)
    for _ in range(2):
        table.act("gnoll", "provoke")
        assert decline_all(table) == ["ada", "bo"]


def test_o7_the_attack_is_spent_when_taken_and_declining_is_free():
    table = watch(hero("bo", (4, 5)))
    table.move("gnoll", *AWAY)
    table.answer("decline")
    table.answer("take")
    assert (table.token("ada")["reaction"], table.token("bo")["reaction"]) == (True, False)


@pytest.mark.parametrize("condition", ["flat_footed", "surprised"])
@pytest.mark.parametrize("system", ["5e", "3.5"])
def test_o7_none_for_the_flat_footed(condition, system):
    assert gauntlet(having(condition), system)[1]() == 0


@pytest.mark.parametrize(
    ("system", "round", "attacks"), [("3.5", 0, 0), ("3.5", 1, 0), ("3.5", 2, 1), ("5e", 1, 1), ("bx", 0, 1)]
)
def test_o7_in_third_edition_one_is_flat_footed_before_ones_first_turn(system, round, attacks):
    assert gauntlet({}, system, round)[1]() == attacks


def test_o7_a_turn_in_the_surprise_round_ends_that():
    table = watch(system="3.5")
    table.turn("ada", round=0)
    table.turn("gnoll", round=1)
    table.move("gnoll", *AWAY)
    assert offer(table) == ("ada", "gnoll")


@pytest.mark.parametrize(
    ("reflexes", "dex_mod", "attacks"),
    [("house", -1, 1), ("house", 0, 1), ("house", 1, 1), ("house", 3, 3), ("stock", -2, 1), ("stock", 3, 4)],
)
def test_o8_how_many_attacks_combat_reflexes_gives_even_flat_footed(reflexes, dex_mod, attacks):
    ada = trait("combat_reflexes") | having("surprised") | {"dex_mod": dex_mod}
    assert gauntlet(ada, round=1, reflexes=reflexes)[1]() == attacks


def test_o8_dexterity_alone_gives_no_more():
    assert gauntlet({"dex_mod": 4}, reflexes="stock")[1]() == 1


def test_o8_a_reaction_spent_on_something_else_uses_up_one():
    table, run = gauntlet(trait("combat_reflexes") | {"dex_mod": 3})
    table.act("ada", "react")
    assert run() == 2


def test_o8_one_attack_for_each_opportunity_and_the_first_is_the_reaction():
    table = watch(system="3.5", ada=trait("combat_reflexes") | {"dex_mod": 3})
    table.turn("gnoll")
    table.move("gnoll", (5, 5), (4, 5), (3, 5))
    strike(table)
    assert is_quiet(table)
    assert not table.token("ada")["reaction"]
    table.act("gnoll", "provoke")
    assert offer(table) == ("ada", "gnoll")


def test_o8_the_extra_attacks_are_no_use_for_a_halt():
    rules = {"opportunity": {}, "advance": {"on_opportunity": False}}
    table = duel(rules=rules, gnoll=trait("combat_reflexes") | {"dex_mod": 3})
    table.act("ada", "provoke")
    strike(table)
    table.hit("ada", "gnoll")
    table.answer("suggested")
    assert table.forced == {"gnoll": (6, 4), "ada": (5, 4)}


def test_o10_nobody_has_a_back_to_slip_past():
    table = duel(foe("hyena", (3, 4)), rules={"engagement": {}, "opportunity": {}})
    table.miss("ada", "gnoll")
    table.move("hyena", (2, 4))
    assert offer(table) == ("ada", "hyena")
