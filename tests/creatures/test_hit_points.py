import pytest

from tests.tabletop import Tabletop, foe, hero, refusal

PLAIN = {"system": "5e", "timeout": 0}


def camp(rules=PLAIN, **board):
    return Tabletop(
        rules,
        hero("ada", (0, 0), owners=["ann"], sheet={"hp": 20, "ac": 15}),
        hero("squire", (0, 1), sheet={"hp": 9}),
        foe("orc", (1, 0), sheet={"hp": 15, "ac": 13}),
        foe("rat", (1, 1)),
        **board,
    )


def health(table, id):
    token = table.token(id)
    return token.get("hp"), token["conditions"]


def change(table, how, amount, *tokens, **fields):
    return table.override("hit_points", change=how, amount=amount, targets=tokens, **fields)


def test_k37_damage_comes_off_and_at_0_a_monster_dies_and_a_hero_falls():
    table = camp()
    table.hit("ada", "orc", damage=6)
    assert health(table, "orc") == (9, []) and table.log()[-1] == "Orc has 9 of 15 hit points"
    table.hit("orc", "ada", damage=25)
    assert health(table, "ada") == (0, ["unconscious"])
    table.hit("squire", "orc", damage=9)
    assert health(table, "orc") == (0, ["dead"]) and "Orc drops, and is dead" in table.log("ann")


def test_a_miss_a_shove_and_a_creature_without_hit_points_lose_none():
    table = camp()
    table.declare("ada", "orc")
    table.result("miss", damage=6, keep=True)
    table.hit("ada", "orc", kind="shove", damage=6)
    table.hit("ada", "rat", damage=99)
    assert table.token("orc")["hp"] == 15 and health(table, "rat") == (None, [])


@pytest.mark.parametrize(("rules", "board"), [(PLAIN, {"tabletop": "foundry"}), (PLAIN | {"hit_points": None}, {})])
def test_none_are_counted_beside_a_tabletop_or_when_switched_off(rules, board):
    table = camp(rules, **board)
    table.hit("ada", "orc", damage=99)
    assert health(table, "orc") == (None, [])
    assert refusal(change, table, "hurt", 1, "orc").code == "not_allowed"
    table.undo()
    assert table.notices[0].endswith("Hit points are yours to restore")


@pytest.mark.parametrize("how", ["paused", "hidden", "out of reach"])
def test_damage_counts_where_no_house_rule_acts(how):
    table = camp()
    if how == "paused":
        table.override("pause")
    else:
        table.edit("orc", **{"hidden": True} if how == "hidden" else {"at": [9, 9]})
    table.hit("orc", "ada", damage=20)
    assert health(table, "ada") == (0, ["unconscious"])


def test_amending_undo_and_redo_put_them_back():
    table = camp()
    attack = table.hit("ada", "orc", damage=20)
    table.result("hit", attack, damage=4)
    assert health(table, "orc") == (11, [])
    table.result("miss", attack)
    assert health(table, "orc") == (15, [])
    table.hit("ada", "orc", damage=20)
    table.undo()
    assert health(table, "orc") == (15, []) and "yours to restore" not in table.notices[0]
    table.send("gm.redo")
    assert health(table, "orc") == (0, ["dead"])


@pytest.mark.parametrize("said", [{"damage": 15}, {"damage": 1, "down": "dead"}])
def test_the_blow_that_reaches_0_downs_it_as_if_that_had_been_reported(said):
    table = camp({"preset": "tactical", "timeout": 0}, side_orders={"party": {"advance": "ask"}})
    table.hit("ada", "orc", **said)
    table.pick((2, 0), (1, 0))
    assert table.asking is None and table.at("orc") == (2, 0), "the dead make no Halt"


def test_k38_the_gm_can_say_otherwise_for_one_blow_or_for_all():
    table = camp()
    table.hit("ada", "orc", damage=20, down="unconscious")
    assert health(table, "orc") == (0, ["unconscious"])
    table = camp(PLAIN | {"hit_points": {"heroes": "dead"}})
    table.hit("orc", "squire", damage=9)
    assert health(table, "squire") == (0, ["dead"])


def test_k39_a_fireball_is_one_step_with_half_for_some():
    table = camp()
    change(table, "hurt", 15, "orc", halved=["ada", "squire"])
    assert [health(table, id) for id in ("orc", "ada", "squire")] == [(0, ["dead"]), (13, []), (2, [])]
    table.undo()
    assert [table.token(id)["hp"] for id in ("orc", "ada", "squire")] == [15, 20, 9]
    assert refusal(change, table, "hurt", 5, "orc", "rat").message == "No hit points are counted for Rat"
    assert refusal(change, table, "hurt", 5).message == "Pick at least one creature"
    assert table.token("orc")["hp"] == 15


def test_k39_healing_starts_from_0_stops_at_the_most_and_raises_no_dead_hero():
    table = camp()
    change(table, "hurt", 50, "ada", "squire", "orc")
    table.send("gm.edit", tokens=[{"id": "squire", "conditions": ["dead", "unconscious"]}])
    change(table, "heal", 16, "ada", "squire", "orc")
    assert health(table, "ada") == (16, ["prone"]) and health(table, "orc") == (15, [])
    assert "dead" in table.token("squire")["conditions"]


def test_k37_temporary_hit_points_go_first_and_do_not_add_up():
    table = camp()
    for amount in (5, 3):
        change(table, "temporary", amount, "ada")
    table.hit("orc", "ada", damage=2)
    assert (table.token("ada")["hp"], table.token("ada")["temp_hp"]) == (20, 3)
    table.hit("orc", "ada", damage=7)
    assert table.token("ada")["hp"] == 16 and "temp_hp" not in table.token("ada")


def test_k40_a_player_sees_their_sides_and_of_a_monster_only_that_it_is_bloodied():
    table = camp()
    table.hit("ada", "orc", damage=7)
    change(table, "temporary", 4, "orc")
    assert {"hp", "temp_hp", "bloodied", "sheet"}.isdisjoint(table.state("ann")["tokens"]["orc"])
    change(table, "hurt", 11, halved=["orc"])
    seen = table.state("ann")["tokens"]
    assert (seen["ada"]["hp"], seen["squire"]["hp"], seen["orc"]["bloodied"]) == (20, 9, True)
    assert "hp" not in seen["orc"] and table.log("ann")[-2:] == ["Ada hits Orc for 7", "Orc is hurt"]
    table.override("rules", rules=PLAIN | {"hit_points": {"bloodied": False}})
    assert "bloodied" not in table.state("ann")["tokens"]["orc"]


def test_wounds_outlast_the_end_of_the_fight_and_a_change_of_rules():
    table = camp()
    table.hit("orc", "ada", damage=6)
    for rules in (PLAIN | {"hit_points": None}, "tactical"):
        table.override("rules", rules=rules)
    table.override("end")
    assert table.token("ada")["hp"] == 14


def test_a_newcomer_with_a_dead_creatures_id_is_unhurt():
    table = camp()
    table.hit("ada", "orc", damage=20)
    table.send("gm.edit", remove=["orc"])
    table.send("gm.edit", tokens=[foe("orc", (1, 0), sheet={"hp": 15})])
    assert health(table, "orc") == (15, [])


def test_a_hero_who_is_moved_to_the_foes_is_told_neither_their_hit_points_nor_their_orders():
    table = camp(side_orders={"foes": {"opportunity": "never"}})
    table.edit("ada", side="foes")
    seen = table.state("ann")
    assert seen["tokens"]["ada"]["hp"] == 20 and "hp" not in seen["tokens"]["orc"] and seen["side_orders"] == {}


def test_the_log_says_that_a_hit_is_critical_and_what_an_amendment_makes_it():
    table = camp()
    table.result("hit", table.hit("ada", "rat"), critical=True)
    amended = "The result of Ada's attack on Rat is amended to a critical hit"
    assert table.log("ann")[-3:] == ["Ada hits Rat", amended, "It is a critical hit"]


def test_correcting_its_figure_leaves_a_hurt_creature_what_it_had_left():
    table = camp()
    table.hit("ada", "orc", damage=10)
    table.edit("orc", sheet={"hp": 8})
    assert health(table, "orc") == (5, [])
