from tests.tabletop import Tabletop, foe, hero, refusal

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
        states.append(table.state())
        step()
    for state in reversed(states):
        table.undo()
        assert table.state() | {"redo": None} == state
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


def test_each_undo_has_its_own_line_and_notice():
    table = Tabletop("engagement", KNIGHT)
    for x in (3, 4, 5):
        table.move("knight", (x, 2))
    for _ in range(3):
        table.undo()
        assert table.notices == ["Undone: Knight's move"]
    assert table.log("ann")[-3:] == table.log()[-3:] == ["Undone: Knight's move"] * 3


def test_players_read_nothing_of_undoing_what_they_never_read():
    table = Tabletop("engagement", KNIGHT, foe("imp", (5, 5), hidden=True))
    before = table.log("ann")
    table.override("exempt", token="imp", rule="engagement")
    table.move("imp", (6, 6))
    for type in ("gm.undo", "gm.undo", "gm.redo", "gm.redo"):
        table.send(type)
    assert table.log("ann") == before
