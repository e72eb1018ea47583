from tests.tabletop import Tabletop, foe, ground, hero, refusal

KNIGHT, GHOUL = hero("knight", (2, 2), owners=["ann"]), foe("ghoul", (2, 3), owners=["bob"])


def pushed_over(**board):
    """The knight drives the ghoul one square south."""
    table = Tabletop("tactical", KNIGHT, GHOUL, **board)
    attack = table.hit("knight", "ghoul", damage=6)
    table.pick((2, 4), (2, 3))
    table.answer("str", total=12 if board else 3)
    return table, attack


def test_undo_goes_back_step_by_step_to_the_start():
    table = Tabletop("engagement", KNIGHT, GHOUL)
    steps = [
        lambda: table.turn("knight"),
        lambda: table.hit("knight", "ghoul", down="unconscious"),
        lambda: table.act("knight", "dodge"),
        lambda: table.override("pin", token="knight", set={"speed": 5}),
        lambda: table.move("knight", (0, 0)),
    ]
    states = []
    for step in steps:
        states.append(table.state() | {"amendable": []})
        step()
    for state in reversed(states):
        table.undo()
        assert table.state() == state
    assert refusal(table.undo).message == "There is nothing left to undo"


def test_undo_says_what_it_takes_back_and_that_hit_points_stay():
    table, _ = pushed_over()
    assert table.state()["undo"] == "Knight's attack on Ghoul"
    table.undo()
    assert table.forced == {"knight": (2, 2), "ghoul": (2, 3)}
    [notice] = table.notices
    assert notice.startswith("Undone: Knight's attack on Ghoul. Hit points are yours to restore")
    assert table.log()[-1] == notice and "Knight hits Ghoul for 6" in table.log()


def test_undoing_a_turn_opens_the_question_that_it_settled_under_a_new_id():
    table = Tabletop("tactical", KNIGHT, GHOUL)
    table.move("ghoul", (2, 8))
    old = table.prompt["id"]
    table.turn("knight")
    table.undo()
    assert table.asking == ("opportunity", "knight") and table.forced == {"ghoul": (2, 3)}
    assert refusal(table.send, "prompt.answer", prompt=old, option="take").code == "stale"


def test_undo_keeps_tokens_and_walls_that_came_since():
    table, _ = pushed_over()
    walls = [{"from": [0, 0], "to": [0, 5]}]
    table.send("scene.update", tokens=[foe("wight", (7, 7)), {"id": "knight", "at": [0, 1]}], walls=walls)
    table.undo()
    assert table.forced == {"ghoul": (2, 3)}
    assert (table.at("wight"), table.at("knight"), table.state()["walls"]) == ((7, 7), (0, 1), walls)


def test_undo_does_not_bring_back_a_removed_token():
    table, _ = pushed_over()
    table.send("scene.update", remove=["ghoul"])
    table.undo()
    assert table.forced == {"knight": (2, 2)} and list(table.state()["tokens"]) == ["knight"]


def test_undo_lifts_its_own_condition_and_keeps_the_tabletops():
    table = Tabletop("engagement", KNIGHT, GHOUL)
    table.hit("knight", "ghoul", down="dead")
    table.edit("ghoul", conditions=["dead", "burning"])
    table.undo()
    assert table.effects("condition", "condition", "on") == [("dead", False)]
    assert table.token("ghoul")["conditions"] == ["burning"]


def test_greater_damage_turns_a_kept_save_into_a_failure():
    table, attack = pushed_over(terrain=[ground("drop", (2, 4))])
    assert table.at("ghoul") == (2, 3)
    table.result("hit", attack, damage=26)
    assert table.asking is None and table.forced == {"ghoul": (2, 4), "knight": (2, 3)} and len(table.notices) == 1
    table.result("hit", attack, damage=28)
    assert table.last["effects"] == []


def test_late_damage_changes_the_dc_of_the_open_halt():
    table = Tabletop("tactical", KNIGHT, GHOUL)
    attack = table.hit("knight", "ghoul")
    table.answer("suggested")
    asked = table.prompt
    table.result("hit", attack, damage=30)
    assert (table.prompt["id"], asked["damage"], table.prompt["dc"]) == (asked["id"], None, 15)


def test_the_same_result_again_changes_nothing():
    table, attack = pushed_over()
    revision = table.last["revision"]
    assert table.result("hit", attack, damage=6)["revision"] == revision


def test_an_amendment_in_a_walk_asks_only_what_is_new():
    table = Tabletop("tactical", KNIGHT, hero("squire", (3, 6)), GHOUL)
    table.override("exempt", token="ghoul", rule="opportunity")
    table.move("ghoul", (2, 9))
    first = table.answer("take")["attack"]
    table.result("hit")
    table.answer("decline")
    table.answer("take")
    table.result("miss")
    table.answer("decline")
    assert table.at("ghoul") == (2, 9)
    table.result("miss", first)
    assert table.asking == ("slip", "ghoul") and table.forced == {"ghoul": (2, 3)}
    table.answer("decline")
    assert table.asking is None and table.at("ghoul") == (2, 9) and not table.token("squire")["reaction"]


def test_a_kill_known_late_ends_the_walk_where_it_was_struck():
    table = Tabletop({"opportunity": {}}, KNIGHT, GHOUL)
    table.move("ghoul", (2, 9))
    attack = table.answer("take")["attack"]
    table.result("hit")
    table.edit("ghoul", conditions=["dead"])
    table.result("hit", attack, damage=22, down="dead")
    assert table.forced == {"ghoul": (2, 3)} and table.effects("condition", "condition") == []


def test_amending_is_closed_by_the_next_step_and_not_by_orders():
    table, attack = pushed_over()
    table.act("ghoul", "orders", orders={"slip": "never"})
    table.result("miss", attack)
    assert table.asking is None and table.at("ghoul") == (2, 3) and table.token("ghoul")["orders"] == {"slip": "never"}
    assert [one["outcome"] for one in table.state()["amendable"]] == ["miss"]
    table.act("ghoul", "dodge")
    assert refusal(table.result, "hit", attack).code == "stale"
    table.undo()
    assert refusal(table.result, "hit", attack).code == "stale"


def test_the_target_may_amend_but_not_roll_for_the_attacker():
    table = Tabletop("engagement", KNIGHT, GHOUL)
    attack = table.declare("knight", "ghoul")
    assert refusal(table.result, "miss", attack, player="bob").code == "forbidden"
    table.result("hit", attack, player="ann")
    assert refusal(table.result, "miss", attack, player="eve").code == "forbidden"
    table.result("miss", attack, player="bob")
    assert table.log()[-2:] == ["The result of Knight's attack on Ghoul is amended", "Knight misses Ghoul"]


def test_undo_onto_a_new_grid_snaps():
    table = Tabletop("engagement", KNIGHT | {"at": [1.2, 1.1]}, grid={"kind": "gridless"})
    table.move("knight", (3, 3), mode="place")
    table.send("scene.update", grid={"kind": "hex"})
    table.undo()
    assert table.forced == {"knight": (1, 1)}


def test_undo_back_onto_a_map_waits_until_everyone_has_a_place():
    table = Tabletop("tactical", KNIGHT)
    table.override("rules", rules="theatre")
    table.send("scene.update", tokens=[foe("wight")])
    assert '"wight" needs a position' in refusal(table.undo).message
    table.edit("wight", at=[5, 5])
    table.undo()
    assert table.state()["preset"] == "tactical"


def test_undo_gets_past_any_number_of_doors():
    table = Tabletop("engagement", KNIGHT, GHOUL)
    table.miss("knight", "ghoul")
    table.turn("ghoul")
    for door in range(300):
        table.game.send({"type": "scene.update", "walls": [{"from": [9, 0], "to": [9, door + 1]}]})
    before = len(table.game.encounter.timeline.facts)
    table.undo()
    assert table.state()["walls"][0]["to"] == [9, 300] and table.token("knight")["focus"] == "ghoul"
    assert len(table.game.encounter.timeline.facts) < before / 10


def test_amendable_attacks_are_listed_in_the_order_made():
    guards = [hero(f"guard{n}", (1 + n, 2), initiative=n) for n in range(3)]
    table = Tabletop({"opportunity": {}}, *guards, GHOUL, side_orders={"party": {"opportunity": "always"}})
    table.move("ghoul", (2, 9))
    while table.last["attack"]:
        table.result("miss")
    table.send("attack.preview", attacker="guard0", target="ghoul")
    assert [attack["attacker"] for attack in table.state()["amendable"]] == ["guard2", "guard1", "guard0"]
