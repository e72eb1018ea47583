"""`lenient`: one odd token does not stop a fight."""

from random import Random

import pytest

from sidecar.wire.requests.leniency import shortened
from sidecar.wire.requests.schemas import request_schema
from tests.rules.common import warned
from tests.tabletop import Tabletop, foe, hero, refusal

ADA, HORSE = hero("ada", (4, 4), owners=["ann"]), hero("horse", (0, 0))
FIELDS = request_schema("scene.sync")["properties"]["tokens"]["items"]["properties"]
SHEET = FIELDS["sheet"]["properties"]
NUMBERS = {name: schema for name, schema in (FIELDS | SHEET).items() if "maximum" in schema}


def leniently(*tokens, rules="tactical", **board):
    return Tabletop(rules, ADA, *tokens, lenient=True, **board)


def change(table, *tokens, **fields):
    return table.send("scene.update", tokens=tokens, lenient=True, **fields)


def test_a_sound_board_is_taken_as_it_is():
    sheet = {"ac": 15, "damage": "1d8+3", "skills": {"tumble": 4}, "attacks": [{"name": "Bow"}], "tags": ["push"]}
    rich = foe("orc", (1, 1), reach=10, reaches=[5], width=0.5, cr=0.25, traits=["shield"], senses={"blindsight": 10})
    rich |= {"sheet": sheet, "conditions": ["grappled"], "sources": {"grappled": ["ada"]}, "orders": {"slip": "never"}}
    table = leniently(rich, HORSE, hero("knight", (0, 0), mount="horse"))
    assert table.warnings == []
    assert table.state() == Tabletop("tactical", ADA, rich, HORSE, hero("knight", (0, 0), mount="horse")).state()


@pytest.mark.parametrize("name", NUMBERS)
def test_every_figure_is_brought_within_the_schema_and_is_told_of_in_words(name):
    table, most = leniently(), NUMBERS[name]["maximum"]
    for odd, is_told in [(1e9, True), (-1e9, True), ("many", True), ({}, True), (None, False), ("3", False)]:
        fields = {"sheet": {name: odd}} if name in SHEET else {"reach": 200, name: odd}
        table.sync(HORSE | fields, lenient=True)
        assert table.warnings == ["odd_token"] * is_told and "_" not in "".join(warned(table))
        token = table.token("horse")
        if odd in (1e9, "3"):
            assert (token["sheet"] if name in SHEET else token)[name] == (3 if odd == "3" else most)


def test_the_gm_is_told_once_for_each_token_even_if_nothing_changes():
    odd = {"sheet": {"ac": 999}} | HORSE | {"proficiency": 2.5}
    table = leniently(odd)
    message = "Horse has an odd sheet or token: proficiency bonus 2.5 counts as 3 and armour class 999 counts as 100."
    told = [{"code": "odd_token", "token": "horse", "message": message}]
    assert table.last["warnings"] == told
    again = change(table, odd)
    assert (again["revision"], again["warnings"]) == (1, told)
    assert not any("odd" in line for line in table.log())


def test_odd_words_and_lists():
    words = {"name": "", "side": 7, "size": "Vast", "level": "y" * 500, "speed": "25 ft", "hidden": None}
    lists = {"conditions": ["", None, "a", "a"], "immune": "prone", "traits": ["shield", "wings"], "owners": None}
    table = leniently(HORSE | words | lists | {"senses": {"far": "Infinity", "near": "10", "odd": -5, "": 1}})
    token = table.token("horse")
    assert [token[name] for name in words] == ["horse", "7", "medium", "y" * 190, 25, False]
    assert [token[name] for name in lists] == [["a"], [], ["shield"], []]
    assert token["senses"] == {"far": 100000, "near": 10, "odd": 0}
    figures = (
        "size Vast counts as medium, speed 25 ft counts as 25, far Infinity counts as 100000 and odd -5 counts as 0"
    )
    assert warned(table) == [f"horse has an odd sheet or token: {figures}."]


def test_reach_is_the_longest_also_when_only_it_is_sent():
    table = leniently(HORSE | {"reach": 15, "min_reach": 10, "reaches": [10, 15, 20, "x", 0]})
    assert (table.warnings, table.token("horse")["reaches"]) == ([], [10, 0])
    change(table, {"id": "horse", "reach": 5})
    assert warned(table) == ["Horse has an odd sheet or token: shortest reach 10 counts as 5."]
    assert [table.token("horse")[name] for name in ("reach", "reaches", "min_reach")] == [5, [0], 5]


def test_unknown_orders_go_silently_and_a_long_title_is_cut():
    orders = {"slip": "never", "pounce": "always", "halt": "sometimes"}
    table = leniently(HORSE | {"orders": orders}, side_orders={"foes": orders, "party": 5}, title="t" * 999)
    state = table.state()
    assert (table.warnings, state["title"]) == ([], "t" * 190)
    assert state["side_orders"] == {"foes": state["tokens"]["horse"]["orders"]} == {"foes": {"slip": "never"}}


@pytest.mark.parametrize("character", ["👩‍👩‍👧", "🗿", "é̂", "👍🏽", "🇳🇿", "❤️"])
def test_a_name_is_never_cut_inside_a_character(character):
    for length in range(180, 192):
        kept = shortened("x" * length + character * 9)
        assert kept.replace(character, "") == "x" * min(length, 190) and len(kept.encode("utf-16-le")) <= 380
    assert leniently(HORSE | {"name": "x" * 189 + "🗿"}).token("horse")["name"] == "x" * 189


def test_a_rider_whose_mount_is_missing_or_rides_goes_on_foot():
    riders = [hero(id, (0, 0), mount=mount) for id, mount in (("a", "pony"), ("b", "horse"), ("c", "b"), ("d", "d"))]
    table = leniently(HORSE, *riders)
    assert [table.token(id)["mount"] for id in "abcd"] == [None, "horse", None, None]
    assert warned(table)[1] == "C has an odd sheet or token: mount B counts as none." and len(warned(table)) == 3
    assert [one["token"] for one in change(table, {"id": "horse", "mount": "ada"})["warnings"]] == ["horse"]
    change(table, {"id": "b", "mount": None}, {"id": "horse", "mount": "ada"})
    assert (table.warnings, table.token("horse")["mount"]) == ([], "ada")
    change(table, {"id": "ada", "at": [1e5, 0]}, {"id": "horse", "mount": "ada"})
    assert table.warnings == ["left_out", "odd_token"]


@pytest.mark.parametrize(
    ("grid", "odd", "why"),
    [
        ("square", {"at": [1e5, 0]}, "at most 10000"),
        ("square", {"at": [None, 0]}, "must be a number"),
        ("square", {"at": None}, "needs a position"),
        ("square", {"cells": [[0, 0]]}, "only hex maps"),
        ("square", {"colour": "grey"}, 'no field "colour"'),
        ("hex", {"at": [0.5, 0]}, "must be a hex"),
        ("hex", {"width": 1, "length": 2}, "must list its cells"),
    ],
)
def test_one_that_cannot_be_taken_is_left_out_and_taken_off_the_board(grid, odd, why):
    statue = foe("statue", (2, 2))
    for table in (leniently(statue | odd, grid={"kind": grid}), leniently(statue, grid={"kind": grid})):
        if not table.warnings:
            change(table, {"id": "statue"} | odd, {"id": "ada", "speed": 20})
            assert table.token("ada")["speed"] == 20
        [warning] = table.last["warnings"]
        assert (warning["code"], warning["token"], list(table.state()["tokens"])) == ("left_out", "statue", ["ada"])
        assert warning["message"].startswith("Statue is left out of the house rules. ") and why in warning["message"]


def test_a_part_of_an_unknown_token_is_left_out():
    assert change(leniently(), {"id": "ghost", "speed": 5})["warnings"][0]["code"] == "left_out"


def test_no_place_is_needed_with_ranks_or_where_one_is_to_be_found():
    assert leniently(foe("orc"), rules="theatre").warnings == []
    assert change(leniently(), foe("orc"), near=[0, 0])["warnings"] == []


def test_on_hexes_only_the_far_cells_go():
    table = leniently(HORSE | {"cells": [[0, 0], [1, 0], [21, 0]]}, grid={"kind": "hex"})
    assert len(table.token("horse")["cells"]) == 2 and "size in hexes 3 counts as 2" in warned(table)[0]


def test_what_is_no_token_s_fault_is_still_refused():
    table = leniently()
    for tokens, path in [([{"side": None}], "/tokens/0/id"), ([ADA, 5], "/tokens/1"), ([ADA, ADA], "/tokens/1/id")]:
        assert refusal(change, table, *tokens).path == path
    assert refusal(change, table, walls=5).path == "/walls"
    assert refusal(table.sync, HORSE | {"reach": 999}, lenient=False).path == "/tokens/0/reach"
    assert refusal(change, table, {"id": "ada", "reach": 999}, player="ann").code == "forbidden"


def test_no_value_of_any_field_gets_a_request_refused():
    dice, table = Random(1), leniently(HORSE)
    plain = [None, True, -1, 0, 2.5, 1e300, "", "ada", "9" * 400, "-.5x", "é" * 300]
    values = [
        *plain,
        plain,
        [plain],
        [[0, 0]],
        [1, 1],
        {},
        *({name: odd} for name in [*SHEET, "slip"] for odd in plain),
    ]
    for name in FIELDS.keys() - {"id"}:
        for value in values:
            token = HORSE | {name: value}
            change(table, token, whole=dice.random() < 0.5)
            assert ("horse" in table.game.fight.board.creatures) != ("left_out" in table.warnings)
