import json

import pytest
from click.testing import CliRunner

from sidecar.cli import main
from sidecar.scenario.requests import SCENARIO_REQUESTS
from sidecar.wire.errors import RequestError
from sidecar.wire.presets import BUILT_IN
from tests.tabletop import Tabletop, foe, hero, wall


def spots(*points):
    return [{"x": x, "y": y} for x, y in points]


CELLAR = {
    "format": 0.3,
    "resolution": {"map_origin": {"x": 10, "y": 20}, "map_size": {"x": 8, "y": 6}, "pixels_per_grid": 70},
    "line_of_sight": [spots((13, 20), (13, 20.01), (13, 22)), spots((2, 2), (2, 9)), spots((5, 25), (11, 25))],
    "objects_line_of_sight": [spots((15, 21), (16, 21))],
    "portals": [
        {"bounds": spots((13, 22), (13, 23)), "closed": True},
        {"bounds": spots((13, 23), (13, 24)), "closed": False},
    ],
    "image": "iVBORw0KGgo=",
}
INN = {
    "name": "The inn",
    "width": 1000,
    "height": 800,
    "padding": 0.25,
    "grid": {"type": 1, "size": 100, "distance": 1.5, "units": "m"},
    "background": {"src": "inn.webp", "offsetX": 20, "offsetY": 0},
    "tokens": [{"name": "Innkeeper"}],
    "walls": [
        {"c": [400, 200, 400, 400], "move": 20, "sight": 20, "flags": {"wall-height": {"top": 3, "bottom": None}}},
        {"c": [400, 400, 400, 500], "move": 20, "sight": 20, "door": 1, "ds": 1},
        {"c": [400, 500, 400, 600], "move": 20, "sight": 20, "door": 2, "ds": 0},
        {"c": [500, 200, 500, 300], "move": 20, "sight": 0, "dir": 1},
        {"c": [600, 200, 600, 300], "move": 20, "sight": 10},
        {"c": [700, 200, 700, 300], "move": 0, "sight": 20},
        {"c": [0, 0, 100, 0], "move": 20, "sight": 20},
    ],
}


def opened(document):
    scenario = SCENARIO_REQUESTS["scenario.read"]({"text": json.dumps(document)}, BUILT_IN)["scenario"]
    return scenario["requests"][0], scenario


def test_a_universal_map_starts_at_its_origin_and_keeps_the_walls_that_touch_it():
    board, scenario = opened(CELLAR)
    assert board["grid"] == {"kind": "square", "width": 8, "height": 6}
    assert board["walls"] == [
        wall((3, 0), (3, 2)),
        wall((-5, 5), (1, 5)),
        wall((5, 1), (6, 1)),
        wall((3, 2), (3, 3), door="shut"),
        wall((3, 3), (3, 4), door="shut", low=True),
    ]
    assert scenario["picture"] == {"x": 0, "y": 0, "width": 8, "height": 6}
    assert board["rules"] == "tactical" and board["side_orders"]["party"]["advance"] == "notable"


def test_one_may_have_no_walls():
    board, scenario = opened({"format": 0.2, "resolution": {"map_size": {"x": 8, "y": 6}}, "portals": None})
    assert board["walls"] == [] and scenario["about"] == "This map has no walls."


def test_a_foundry_scene_loses_its_padding_and_gives_no_secret_door_away():
    board, scenario = opened(INN)
    assert board["grid"] == {"kind": "square", "distance": 1.5, "units": "m", "width": 10, "height": 8}
    assert board["walls"] == [
        wall((1, 0), (1, 2), top=10),
        wall((1, 2), (1, 3), door="open"),
        wall((1, 3), (1, 4)),
        wall((2, 0), (2, 1), low=True, one_way="left"),
        wall((3, 0), (3, 1), terrain=True),
    ]
    assert (scenario["title"], scenario["picture"]["x"]) == ("The inn", -0.2) and "Secret doors" in scenario["about"]


def test_each_floors_walls_stand_on_its_own_level():
    levels = [{"_id": id, "name": name} for id, name in zip("abc", ("Cellar", "Loft", "Loft"), strict=True)]
    walls = [{"c": [400, 200, 400, 400], "levels": on} for on in (["a"], ["b", "c"], [])]
    board, scenario = opened(INN | {"levels": levels, "initialLevel": "b", "walls": walls})
    assert [wall.get("levels") for wall in board["walls"]] == [["Cellar"], ["Loft (2)", "Loft (3)"], None]
    assert scenario["level"] == "Loft (2)"
    board, scenario = opened(INN | {"levels": levels[:1], "walls": walls[:1]})
    assert "levels" not in board["walls"][0] and scenario["level"] is None


def test_the_padding_is_rounded_up_as_foundry_rounds_it():
    scene = {"width": 4200, "height": 4200, "grid": {"size": 150}, "walls": [{"c": [1200, 1200, 1350, 1200]}]}
    assert opened(scene)[0]["walls"] == [{"from": [0, 0], "to": [1, 0]}]


@pytest.mark.parametrize(("distance", "units"), [(5, "pieds"), (1, "squares"), (5, " ")])
def test_five_foot_cells_are_known_by_other_names(distance, units):
    assert opened(INN | {"grid": {"size": 100, "distance": distance, "units": units}})[0]["grid"]["distance"] == 5


def test_an_old_gridless_scene_is_measured_in_five_foot_cells():
    old = {"width": 1000, "height": 500, "grid": 100, "gridType": 0, "gridDistance": 10, "padding": 0}
    board, _ = opened(old | {"walls": [{"c": [0, 0, 100, 50], "move": 1, "sense": 1}]})
    assert (board["grid"], board["walls"]) == ({"kind": "gridless", "width": 20, "height": 10}, [wall((0, 0), (2, 1))])


@pytest.mark.parametrize(
    ("type", "line", "neighbour"),
    [(2, [50, 29, 50, 87], (1, 0)), (3, [100, 29, 100, 87], (1, 0)), (4, [29, 50, 87, 50], (0, 1))],
)
def test_on_hexes_a_wall_along_a_border_parts_just_those_two(type, line, neighbour):
    board, _ = opened(INN | {"grid": {"type": type, "size": 100}, "walls": [{"c": line, "move": 20}]})
    others = [foe("parted", neighbour), foe("beside", neighbour[::-1])]
    table = Tabletop("tactical", hero("ada", (0, 0)), *others, grid=board["grid"], walls=board["walls"])
    assert [one["target"] for one in table.send("token.modifiers", token="ada")["attacks"]] == ["beside"]


@pytest.mark.parametrize(
    ("document", "words"),
    [
        ({"resolution": {}}, 'Universal VTT map lacks its "map_size"'),
        (CELLAR | {"portals": [{"bounds": [3]}]}, "cannot be read"),
        (INN | {"grid": {"size": 100, "distance": 5, "units": "miles"}}, 'measured in "miles"'),
        (INN | {"grid": {"size": 100, "distance": 3, "units": "km"}}, 'measured in "km"'),
        (INN | {"grid": {"size": 0}}, "Foundry scene has a size"),
        (INN | {"grid": {"size": 100, "distance": 500}}, "Cells from 2 ft to 100 ft"),
        (CELLAR | {"line_of_sight": [spots(*((10 + n % 2, 20) for n in range(20_002)))]}, "at most 20000"),
    ],
)
def test_a_map_that_cannot_be_used_says_why(document, words):
    with pytest.raises(RequestError, match=words) as refused:
        opened(document)
    assert "Line" not in refused.value.message


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_play_opens_a_map_that_is_larger_than_any_scenario(tmp_path, encoding):
    path = tmp_path / "Cellar.dd2vtt"
    path.write_text(json.dumps(CELLAR | {"image": "A" * 17 * 2**20}, indent=1), encoding, newline="\r\n")
    shown = CliRunner().invoke(main, ["play", str(path), "--data", str(tmp_path)]).output
    assert "Walls: 3. Doors and windows: 2." in shown and "   2   .   .   . + . " in shown


def test_a_map_that_was_cut_short_or_is_a_picture_is_refused_for_what_it_is(tmp_path):
    for data, words in ((json.dumps(CELLAR).encode()[:-5], "cut short"), (b"\x89PNG\r\n\x1a\n", "not UTF-8")):
        (tmp_path / "map.uvtt").write_bytes(data)
        assert words in CliRunner().invoke(main, ["play", str(tmp_path / "map.uvtt"), "--data", str(tmp_path)]).output
