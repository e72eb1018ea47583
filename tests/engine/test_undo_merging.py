"""Undo takes back each field that the step changed, unless the tabletop has since set that very one."""

import pytest

from tests.tabletop import Tabletop, foe, ground, hero, refusal, wall

ADA, ORC = hero("ada", (0, 0), owners=["ann"]), foe("orc", (5, 5))
GRIDLESS, SQUARES, HEXES = {"kind": "gridless"}, {"kind": "square"}, {"kind": "hex"}
DOOR, FAR = wall((3, 0), (3, 1), door="shut"), [wall((20, y), (21, y)) for y in range(9)]
LEFT = "Left as the tabletop has since set it: "


def crypt(**board):
    return Tabletop("tactical", ADA, ORC, **board)


def orc(**fields):
    return {"tokens": [{"id": "orc", **fields}]}


def test_a_revealed_monster_is_hidden_again_and_keeps_its_initiative():
    table = Tabletop("tactical", ADA, ORC | {"hidden": True})
    table.send("gm.edit", **orc(hidden=False))
    table.edit("orc", initiative=12)
    table.undo()
    assert table.token("orc")["initiative"] == 12 and "orc" not in table.state("ann")["tokens"]
    assert table.notices == ["Undone: an edit (Orc comes into sight)"]


APART = {
    "sheet": (orc(sheet={"ac": 9}), orc(sheet={"ac": 9, "to_hit": 4}), orc(sheet={"to_hit": 4})),
    "senses": (
        orc(senses={"blindsight": 9}),
        orc(senses={"blindsight": 9, "truesight": 5}),
        orc(senses={"truesight": 5}),
    ),
    "place": (orc(at=[7, 7]), orc(elevation=10), orc(elevation=10)),
    "conditions": (orc(conditions=["prone"]), orc(conditions=["prone", "blinded"]), orc(conditions=["blinded"])),
    "orders": (
        orc(orders={"slip": "never"}),
        orc(orders={"slip": "never", "halt": "never"}),
        orc(orders={"halt": "never"}),
    ),
    "side orders": (
        {"side_orders": {"foes": {"slip": "never"}}},
        {"side_orders": {"foes": {"slip": "never", "halt": "never"}}},
        {"side_orders": {"foes": {"halt": "never"}}},
    ),
    "settings": (
        {"rules": {"preset": "tactical", "timeout": 5, "withdrawal": {}}},
        {"rules": {"preset": "tactical", "timeout": 5, "withdrawal": {}, "advance": {"ranged_slip": True}}},
        {"rules": {"preset": "tactical", "advance": {"ranged_slip": True}}},
    ),
    "a new wall": ({"add_walls": [wall((1, 0), (1, 1))]}, {"add_walls": FAR[:1]}, {"add_walls": FAR[:1]}),
    "a door": ({"walls": [DOOR | {"door": "open"}, *FAR]}, {"remove_walls": FAR[:1]}, {"remove_walls": FAR[:1]}),
    "terrain": (
        {"add_terrain": [ground("drop", (8, 8))], "remove_terrain": [ground("drop", (9, 9))]},
        {"add_terrain": [ground("hazard", (8, 8))]},
        {"add_terrain": [ground("hazard", (8, 8))]},
    ),
    "title": ({"by_sides": True}, {"title": "Crypt"}, {"title": "Crypt"}),
}


@pytest.mark.parametrize(("edit", "report", "alone"), APART.values(), ids=APART)
def test_undo_leaves_the_board_as_if_only_the_tabletop_had_spoken(edit, report, alone):
    table, expected = (crypt(walls=[DOOR, *FAR], terrain=[ground("drop", (9, 8), (9, 9))]) for _ in range(2))
    table.send("gm.edit", **edit)
    table.send("scene.update", **report)
    both = table.state()
    table.undo()
    assert len(table.notices) == 1
    expected.send("scene.update", **alone)
    assert table.state() | {"redo": None} == expected.state()
    table.send("gm.redo")
    assert table.state() == both


@pytest.mark.parametrize(
    ("edit", "report", "named"),
    [
        (orc(speed=10, reach=10), orc(speed=20), "Orc's speed"),
        (orc(at=[7, 7]), orc(at=[8, 8]), "Orc's position"),
        (orc(sheet={"ac": 9}), orc(sheet={"ac": 11}), "Orc's AC"),
        ({"title": "Crypt"}, {"title": "Tomb"}, "the title"),
        ({"grid": GRIDLESS}, {"grid": HEXES}, "the grid"),
        ({"walls": [DOOR | {"door": "open"}]}, {"walls": []}, "the walls"),
        ({"terrain": [ground("drop", (8, 8))]}, {"terrain": [ground("drop", (8, 8), top=5)]}, "the terrain"),
        ({"rules": {"preset": "tactical", "timeout": 5}}, {"rules": {"preset": "tactical", "timeout": 9}}, "the rules"),
    ],
)
def test_what_both_have_set_stays_the_tabletops_and_only_the_gm_is_told(edit, report, named):
    table, expected = crypt(walls=[DOOR]), crypt(walls=[DOOR])
    table.send("gm.edit", **edit)
    for one in (table, expected):
        one.send("scene.update", **report)
    table.undo()
    assert table.notices[0] == LEFT + named and LEFT not in str(table.log("ann"))
    assert table.state() | {"redo": None} == expected.state()


def test_only_the_first_few_that_are_left_are_named():
    rats = [foe(f"rat{n}", (n, 9)) for n in range(9)]
    table = Tabletop("tactical", *rats)
    table.send("gm.edit", tokens=[rat | {"speed": 10} for rat in rats])
    table.send("scene.update", tokens=[rat | {"speed": 20} for rat in rats[1:]], remove=["rat0"])
    table.undo()
    assert len(table.notices) == 7 and table.notices[5].endswith("4 more creatures")


def test_a_field_that_the_tabletop_set_and_set_back_is_its_own_through_every_undo():
    table = crypt()
    table.send("gm.edit", **orc(hidden=True))
    table.turn("ada")
    table.edit("orc", hidden=False)
    table.edit("orc", hidden=True)
    table.undo()
    table.undo()
    assert table.token("orc")["hidden"] and table.notices[0] == LEFT + "Orc's hidden"


def test_walls_reported_in_another_order_are_no_change():
    table = crypt(walls=FAR)
    table.send("gm.edit", add_walls=[DOOR])
    table.send("scene.update", walls=[DOOR, *FAR[::-1]])
    table.undo()
    assert table.state()["walls"] == FAR[::-1]


def test_packs_that_cannot_go_together_are_left_as_the_tabletop_chose_them():
    table = Tabletop({"flanking": {}}, ADA, ORC)
    table.override("rules", rules={})
    table.send("scene.update", rules={"ranks": {}})
    table.undo()
    assert {"ranks", "flanking"} & table.state()["rules"].keys() == {"ranks"} and table.notices[0] == LEFT + "the rules"


def test_a_token_that_the_tabletop_put_down_anew_keeps_nothing_of_the_old_one():
    table = crypt()
    table.override("pin", token="orc", set={"speed": 5})
    table.send("gm.edit", **orc(conditions=["prone"]))
    table.move("orc", (6, 6))
    table.send("scene.update", remove=["orc"])
    table.send("scene.update", tokens=[foe("orc", (1, 8), reach=10)])
    new = table.token("orc")
    for _ in range(3):
        table.undo()
        assert table.token("orc") == new


def test_one_that_was_seen_and_has_vanished_again_is_not_given_away():
    table = Tabletop("engagement", ADA, foe("imp", (1, 0), conditions=["invisible"]))
    table.miss("imp", "ada")
    assert "imp" in table.state("ann")["tokens"]
    table.turn("ada")
    table.edit("imp", conditions=[])
    table.edit("imp", conditions=["invisible"])
    table.undo()
    assert "imp" not in table.state("ann")["tokens"]


@pytest.mark.parametrize("grid", [SQUARES, HEXES])
def test_a_place_between_cells_is_snapped_when_the_grid_comes_back(grid):
    table = crypt(grid=grid)
    table.send("gm.edit", grid=GRIDLESS)
    table.edit("orc", at=[1.2, 3.1])
    table.undo()
    assert table.forced == {"orc": (1, 3)}
    table.sync(ADA, ORC | {"at": [1, 3]}, grid=grid)


def test_the_tabletops_snapping_stays_and_is_not_taken_for_a_move_of_its_own():
    table = Tabletop("engagement", ADA, ORC | {"at": [5.2, 5.2]}, grid=GRIDLESS)
    table.move("ada", (2.2, 2.2), mode="place")
    table.turn("ada")
    for grid in (SQUARES, GRIDLESS):
        table.send("scene.update", grid=grid)
    table.undo()
    assert table.forced == {}
    table.undo()
    assert table.forced == {"ada": (0, 0)} and table.at("orc") == (5, 5)


def test_a_rider_stays_where_the_tabletop_has_left_it():
    table = Tabletop("engagement", ADA | {"mount": "pony"}, hero("pony", (0, 0), size="large"), ORC)
    table.turn("orc")
    table.edit("pony", at=[1, 0])
    table.edit("ada", at=[0, 0])
    table.undo()
    assert (table.at("ada"), table.at("pony"), table.forced) == ((0, 0), (1, 0), {})


HERD = [foe(f"rat{n}", (n % 50, 10 + n // 50)) for n in range(1998)]
LONG_WALL = [wall((x, y), (x + 1, y)) for x in range(200) for y in range(100)]


@pytest.mark.parametrize(
    ("board", "edit", "report", "cause"),
    [
        ({"tokens": HERD}, {"remove": ["orc"]}, {"tokens": [foe("imp", (1, 1))]}, "at most 2000 tokens"),
        ({"walls": LONG_WALL}, {"remove_walls": LONG_WALL[:1]}, {"add_walls": [DOOR]}, "at most 20000 walls"),
        ({}, {"grid": HEXES}, orc(cells=[[0, 0], [1, 0]]), "only hex maps"),
        (
            {"tokens": [hero("bo", (0, 0), mount="ada")]},
            {"tokens": [{"id": "bo", "mount": None}]},
            {"tokens": [{"id": "ada", "mount": "orc"}]},
            "stack of riders",
        ),
    ],
)
def test_an_undo_that_would_leave_an_illegal_board_is_refused_and_says_why(board, edit, report, cause):
    table = crypt()
    table.game.send({"type": "scene.update", **board})
    table.send("gm.edit", **edit)
    table.send("scene.update", **report)
    before = table.game.send({"type": "state.get"})
    refused = refusal(table.undo)
    assert refused.code == "not_allowed" and cause in refused.message
    assert table.game.send({"type": "state.get"}) == before


def test_undo_and_redo_past_many_grids_lay_out_only_the_last(monkeypatch):
    table = crypt()
    table.move("orc", (7, 7))
    for number in range(300):
        table.game.send({"type": "scene.update", "grid": [HEXES, SQUARES | {"width": 20 + number}][number % 2]})
    before, laid_out = table.state(), []
    set_grid = table.game.fight.board.set_grid
    monkeypatch.setattr(table.game.fight.board, "set_grid", lambda spec: (laid_out.append(spec), set_grid(spec)))
    table.undo()
    assert (table.at("orc"), table.state()["grid"]["width"]) == ((5, 5), 319)
    table.send("gm.redo")
    assert table.state() == before and len(laid_out) == 4


def test_a_step_too_far_behind_is_refused(monkeypatch):
    monkeypatch.setattr("sidecar.engine.scene.merge.MOST_FACTS", 30)
    table = crypt()
    table.turn("ada")
    for x in range(20):
        table.edit("orc", at=[x, 9])
    assert "reported too much" in refusal(table.undo).message
