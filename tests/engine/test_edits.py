"""The GM's own edits: each is logged, and undo takes back the last thing done, whatever it was."""

import pytest

from sidecar.scenario.playing import play
from sidecar.scenario.reading import read_scenario
from sidecar.scenario.writing import write_scenario
from sidecar.wire.game import Game
from sidecar.wire.views.state import board_of
from tests.tabletop import Tabletop, foe, ground, hero, refusal, wall

ADA, ORC = hero("ada", (8, 6), owners=["ann"], sheet={"ac": 13, "to_hit": 5}), foe("orc", (8, 5), sheet={"ac": 15})
HEXES, DOOR = {"kind": "hex"}, wall((0, 0), (0, 5), door="shut")


def crypt(**board):
    return Tabletop("tactical", ADA, ORC, **{"walls": [DOOR]} | board)


@pytest.mark.parametrize(
    ("edit", "line"),
    [
        ({"tokens": [{"id": "orc", "conditions": ["dead"]}]}, "Orc is dead"),
        ({"tokens": [foe("imp", (1, 1))]}, "Imp joins the fight"),
        ({"remove": ["orc"]}, "Orc is removed"),
        ({"tokens": [{"id": "orc", "at": [1, 1]}]}, "Orc is moved"),
        ({"tokens": [{"id": "orc", "sheet": {"ac": 9}, "cr": 2}]}, "The GM changes Orc's challenge rating and AC"),
        ({"tokens": [{"id": "orc", "initiative": 9}, {"id": "ada", "initiative": 3}]}, "Initiative is rolled"),
        ({"add_walls": [wall((3, 3), (3, 4))]}, "The GM changes the walls"),
        ({"walls": [DOOR | {"door": "open"}]}, "A door is opened"),
        ({"walls": [DOOR, DOOR]}, "The GM changes the walls"),
        ({"tokens": [{"id": "orc", "hidden": True}]}, "Orc is hidden from the players"),
        ({"add_terrain": [ground("drop", (3, 3))]}, "The GM changes the terrain"),
        ({"grid": HEXES, "refit": True}, "The GM changes the grid"),
        ({"by_sides": True}, "The GM changes whether sides act together"),
    ],
)
def test_an_edit_is_logged_and_undone_and_the_move_before_it_stays(edit, line):
    table = crypt()
    table.miss("ada", "orc")
    table.answer("decline")
    before, lines = table.state(), len(table.log())
    table.send("gm.edit", **edit)
    assert table.log()[lines] == line and table.state()["undo"] == f"an edit ({line})"
    table.undo()
    assert table.state() == before | {"redo": f"an edit ({line})"} and table.notices == [f"Undone: an edit ({line})"]


def test_an_edit_under_a_question_is_undone_and_the_question_comes_back():
    table = crypt()
    table.hit("ada", "orc")
    table.send("gm.edit", tokens=[{"id": "orc", "conditions": ["dead"]}])
    table.send("gm.edit", remove=["orc"])
    assert table.asking is None
    table.undo()
    table.undo()
    assert table.asking == ("advance", "ada") and table.token("orc")["conditions"] == []


def test_naming_and_forgetting_a_source_are_edits_with_their_lines():
    table = crypt()
    table.edit("ada", conditions=["frightened"])
    for sources in ({"frightened": ["orc"]}, {}):
        table.send("gm.edit", tokens=[{"id": "ada", "sources": sources}])
    assert table.log()[-2:] == ["Ada is frightened by Orc", "The GM changes Ada's sources"]


def test_an_edit_that_changes_nothing_is_no_step():
    table = crypt()
    assert table.send("gm.edit", tokens=[{"id": "orc", "at": [8, 5]}])["revision"] == 1
    assert table.state()["undo"] is None


def test_what_a_tabletop_reports_of_a_creature_goes_with_the_edit_that_added_it():
    table = crypt()
    table.send("gm.edit", tokens=[foe("imp", (1, 1))])
    table.edit("imp", speed=10, conditions=["prone"])
    table.edit("orc", speed=10)
    table.undo()
    assert list(table.state()["tokens"]) == ["ada", "orc"] and table.token("orc")["speed"] == 10


def test_players_read_of_initiative_only_when_two_whom_they_know_have_rolled():
    table = crypt()
    table.send("gm.edit", tokens=[foe("imp", (1, 1), hidden=True), foe("bat", (2, 1), conditions=["invisible"])])
    before = table.log("ann")
    for ids in (("imp", "bat"), ("imp", "orc")):
        table.send("gm.edit", tokens=[{"id": id, "initiative": 7} for id in ids])
        assert table.log()[-1] == "Initiative is rolled"
        table.undo()
    assert table.log("ann") == before
    table.send("gm.edit", tokens=[{"id": id, "initiative": 9} for id in ("imp", "bat", "orc", "ada")])
    assert table.log("ann") == [*before, "Initiative is rolled"]


def test_players_read_nothing_of_a_monster_added_hidden_nor_of_figures():
    table = crypt()
    before = table.log("ann")
    table.send("gm.edit", tokens=[foe("imp", (1, 1), hidden=True), {"id": "orc", "sheet": {"ac": 20}}])
    assert table.log("ann") == before
    assert refusal(table.send, "gm.edit", "ann", remove=["orc"]).code == "forbidden"


def test_new_creatures_get_the_nearest_free_firm_places():
    table = crypt(grid={"kind": "square", "width": 10, "height": 8}, terrain=[ground("drop", (9, 5), (7, 5))])
    table.send("gm.edit", tokens=[foe("imp"), foe("rat"), foe("ogre", size="large")], near=[8, 5])
    assert [table.at(id) for id in ("imp", "rat", "ogre")] == [(8, 4), (7, 4), (6, 6)]
    table.send("gm.edit", tokens=[foe("bat")], near=[500, -9])
    assert table.at("bat") == (9, 0)


def test_going_back_to_a_map_needs_a_place_for_everyone():
    table = Tabletop("theatre", hero("ada"), foe("orc"))
    assert refusal(table.send, "gm.edit", rules="tactical").path == "/rules"
    table.send("gm.edit", rules="tactical", near=[3, 3])
    assert (table.at("ada"), table.at("orc")) == ((3, 3), (3, 2))


def test_a_rider_is_placed_on_its_mount():
    table = crypt()
    table.send("gm.edit", tokens=[hero("bo", mount="pony"), hero("pony")], near=[2, 2])
    assert table.at("bo") == table.at("pony") == (2, 2)


def test_a_full_map_still_takes_a_creature():
    table = Tabletop("tactical", hero("ada", (0, 0)), grid={"kind": "square", "width": 1, "height": 1})
    table.send("gm.edit", tokens=[foe("imp")], near=[0, 0])
    assert table.at("imp") == (0, 0)


@pytest.mark.parametrize("columns", [False, True])
def test_squares_become_hexes_and_come_back_with_nothing_lost(columns):
    block = ground("solid", *((x, y) for x in range(2, 5) for y in range(2, 5)))
    parted = [hero("cleric", (12, 3)), foe("imp", (13, 3)), foe("rat", (12, 4)), foe("ogre", (1, 8), size="huge")]
    walls = [wall((13, 0), (13, 9)), wall((10, 4), (13, 4))]
    table = Tabletop("tactical", ADA, ORC, *parted, walls=walls, terrain=[block])
    before = table.state()
    table.send("gm.edit", grid=HEXES | {"columns": columns}, refit=True)
    state = table.state()
    assert len({tuple(token["at"]) for token in state["tokens"].values()}) == 6
    assert len({tuple(cell) for cell in state["terrain"][0]["cells"]}) == 9
    assert [one["target"] for one in table.send("token.modifiers", token="ada")["attacks"]] == ["orc"]
    assert table.send("token.modifiers", token="cleric")["attacks"] == []
    table.send("gm.edit", grid={"kind": "square"}, refit=True)
    assert table.state() | {"undo": None} == before


def test_the_picture_stays_under_the_walls_and_walls_sent_with_a_new_grid_are_on_it_already():
    picture = {"id": "p", "x": 0, "y": 0.5, "width": 10, "height": 10}
    table = crypt(picture=picture)
    table.send("gm.edit", grid=HEXES, refit=True)
    assert table.state()["picture"] == picture | {"x": -0.25, "y": 0, "height": 8.66}
    table.send("gm.edit", grid={"kind": "square"}, refit=True, walls=[wall((1, 1), (2, 2))])
    assert (table.state()["picture"], table.state()["walls"]) == (picture, [wall((1, 1), (2, 2))])


def test_a_map_that_would_pass_the_limits_on_hexes_stays_on_squares():
    table = crypt(walls=[wall((-9999, 9999), (0, 0))])
    assert refusal(table.send, "gm.edit", grid=HEXES, refit=True).code == "too_large"


def test_shrinking_the_map_brings_the_stranded_in_and_moves_nobody_else():
    table = crypt()
    table.send("gm.edit", grid={"kind": "square", "width": 9, "height": 6}, refit=True)
    assert (table.at("orc"), table.at("ada")) == ((8, 5), (8, 4))


def test_a_pin_covers_one_figure_and_never_becomes_the_real_one():
    table = crypt()
    pins = [table.override("pin", token="ada", set={"sheet": one})["override"] for one in ({"ac": 20}, {"shield": 3})]
    assert table.token("ada")["sheet"] == {"ac": 20, "to_hit": 5, "shield": 3}
    table.send("gm.edit", tokens=[{"id": "ada", "sheet": table.token("ada")["unpinned"]["sheet"] | {"to_hit": 6}}])
    saved = Game()
    list(play(read_scenario(write_scenario({"exact": True} | board_of(table.game.encounter))), saved))
    for pin in pins:
        table.override("remove", override=pin)
    assert table.token("ada")["sheet"] == {"ac": 13, "to_hit": 6} and "unpinned" not in table.token("ada")
    assert saved.send({"type": "state.get"})["state"] == table.state() | {"undo": None}


def test_a_pinned_elevation_works_and_outlasts_a_walk_without_becoming_real():
    table = crypt()
    pin = table.override("pin", token="orc", set={"elevation": 30})["override"]
    assert table.send("token.modifiers", token="ada")["attacks"] == []
    table.move("orc", (9, 5))
    table.edit("orc", elevation=0)
    assert table.token("orc")["elevation"] == 30 and table.asking is None
    table.override("remove", override=pin)
    assert table.token("orc")["elevation"] == 0


def test_an_exemption_is_kept_once_and_a_modifier_goes_with_its_target():
    table = crypt()
    for _ in range(2):
        table.override("exempt", token="ada", rule="advance")
    table.override("modifier", token="ada", target="orc", bonus=1, label="grudge", until="removed")
    table.send("gm.edit", remove=["orc"])
    assert [one["op"] for one in table.state()["overrides"]] == ["exempt"]


def test_a_granted_attack_is_offered_even_under_never():
    table = crypt(side_orders={"party": {"opportunity": "never"}})
    table.override("opportunity", token="ada", target="orc")
    assert table.asking == ("opportunity", "ada") and not table.prompt["automatic"]
    assert table.state("somebody")["question"] == table.prompt["title"] and "no reaction" in table.prompt["help"]


def test_cancelling_refunds_the_reaction_of_the_attack_that_was_not_rolled_and_no_other():
    table = crypt()
    table.move("orc", (8, 1))
    table.answer("take")
    table.override("cancel")
    assert table.token("ada")["reaction"]
    table.undo()
    table.result("hit")
    table.override("opportunity", token="ada", target="orc")
    table.answer("take")
    table.override("cancel")
    assert not table.token("ada")["reaction"]


def test_cancelling_refunds_the_reaction_that_hindered_the_attack():
    table = crypt()
    table.send("gm.edit", tokens=[hero("bo", (9, 6), features=["protection", "shield"])])
    table.declare("orc", "ada")
    table.answer("suggested")
    assert not table.token("bo")["reaction"]
    table.override("cancel")
    assert table.token("bo")["reaction"]


def test_a_player_is_not_told_a_monsters_total():
    table = crypt()
    table.declare("orc", "ada")
    table.result("rolled", natural=9, total=14)
    assert [one["amendable"][0].get("total") for one in (table.state(), table.state("ann"))] == [14, None]


def test_a_stance_can_be_ended():
    table = crypt()
    table.act("ada", "dodge")
    table.act("ada", "dodge", on=False)
    assert table.effects("stance", "stance", "on") == [("dodge", False)] and table.token("ada")["stances"] == []


def test_leaving_melee_out_of_turn_says_why_it_is_no_retreat():
    table = Tabletop("old-school", ADA, ORC)
    table.turn("orc")
    table.move("ada", (9, 6))
    assert table.warnings == []
    table.move("ada", (9, 9))
    assert table.warnings == ["out_of_turn"] and table.token("ada")["stances"] == []


@pytest.mark.parametrize(
    ("path", "said"),
    [
        ([[8, 9]], None),
        ([[8, 3]], "Goes through Orc"),
        ([[8, 5]], "Ends in Orc's space"),
        ([[4, 6]], "Crosses a wall or solid ground"),
        ([[10, 6]], "Goes over a drop"),
        ([[8, 12]], "Leaves the map"),
        ([[10, 6, 20]], None),
    ],
)
def test_a_preview_names_the_first_thing_in_the_way(path, said):
    grid = {"kind": "square", "width": 12, "height": 10}
    table = crypt(grid=grid, walls=[wall((6, 0), (6, 9), low=True)], terrain=[ground("drop", (10, 6))])
    assert table.send("path.preview", token="ada", path=path)["obstacle"] == said


def test_a_preview_can_be_of_the_board_as_it_stands_while_a_walk_waits():
    table = crypt()
    table.move("orc", (8, 1))
    assert table.asking == ("opportunity", "ada")
    assert table.send("token.modifiers", token="ada")["attacks"] == []
    assert [one["target"] for one in table.send("token.modifiers", token="ada", settle=False)["attacks"]] == ["orc"]


@pytest.mark.parametrize(
    ("natural", "total", "outcome", "critical"),
    [(10, 15, "hit", False), (9, 14, "miss", False), (20, 3, "hit", True), (1, 40, "miss", False)],
)
def test_a_roll_is_judged_against_an_armour_class_that_the_player_never_sees(natural, total, outcome, critical):
    table = crypt()
    attack = table.declare("ada", "orc")
    table.result("rolled", player="ann", natural=natural, total=total, damage=30)
    [result] = table.state("ann")["amendable"]
    assert (result["outcome"], result["critical"]) == (outcome, critical) and "against" not in result
    assert f"Ada rolls {natural} on the d20, {total} in all against AC 15" in table.log()
    assert f"Ada rolls {natural} on the d20" in table.log("ann") and "AC" not in str(table.log("ann"))
    for amended in ("miss", "hit"):
        table.result(amended, attack, keep=True)
    assert table.state()["amendable"][0]["damage"] == 30


def test_a_retreaters_shield_is_off_and_no_armour_class_is_no_verdict():
    table = Tabletop("old-school", ADA, ORC | {"traits": ["shield"]}, foe("rat", (7, 6)))
    table.act("orc", "retreat")
    table.declare("ada", "orc")
    table.result("rolled", natural=7, total=14)
    assert table.state()["amendable"][0]["outcome"] == "hit"
    table.declare("ada", "rat")
    assert refusal(table.result, "rolled", natural=7, total=14).code == "not_allowed"
    assert '"total"' in refusal(table.result, "rolled", natural=7).message


def test_narrowing_the_map_brings_a_creature_in_to_safe_ground():
    terrain = [ground("solid", (3, 0)), ground("drop", (3, 1)), ground("hazard", (2, 0))]
    grid = {"kind": "square", "width": 8, "height": 2}
    table = Tabletop("engagement", hero("ada", (7, 0)), grid=grid, terrain=terrain)
    table.send("gm.edit", grid=grid | {"width": 4}, refit=True)
    assert table.at("ada") == (2, 1)


@pytest.mark.parametrize(("gap", "size", "passes"), [(1, "medium", True), (0.5, "medium", False), (1, "large", False)])
def test_a_creature_as_wide_as_a_doorway_on_a_grid_line_passes(gap, size, passes):
    walls = [wall((2, -3), (2, 0.5)), wall((2, 0.5 + gap), (2, 5))]
    table = Tabletop("engagement", hero("ada", (0, 0), size=size), walls=walls)
    assert (table.send("path.preview", token="ada", path=[[3, 0]])["obstacle"] is None) == passes


def test_the_gm_is_told_a_numbered_creatures_own_name():
    rats = [foe(id, (n, 0), name="Rat") for n, id in enumerate("ab")]
    table = Tabletop("engagement", *rats, foe("c", (5, 5), name="Unit 7"), numbered=True)
    assert [table.token(id).get("unnumbered") for id in "abc"] == ["Rat", "Rat", None]


def test_a_correction_and_a_plural_name_read_as_english():
    table = Tabletop("engagement", foe("rats", (0, 0)))
    table.override("pin", token="rats", set={"size": "large", "width": None, "hidden": False, "sheet": {"ac": 3}})
    table.override("modifier", token="rats", label="Hunger", bonus=1, until="removed")
    said = ["Rats is corrected: size large, not hidden, AC 3", "Rats' attacks have +1 (Hunger) until removed"]
    assert table.log()[-2:] == said
