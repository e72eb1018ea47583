"""The shorthands of a change to the board cost in step with what they name. Work is counted, never timed."""

import json

import pytest

from sidecar.board import vacancies
from sidecar.board.terrain import Terrain
from sidecar.wire.errors import RequestError
from sidecar.wire.requests import validation
from sidecar.wire.requests.reshaping import spelled_out
from tests.tabletop import Tabletop, foe, ground, hero, refusal, wall

ROCK = ground("solid", *((x, y) for x in range(-20, 21) for y in range(-20, 21)))


class Height(float):
    comparisons = 0
    __hash__ = float.__hash__

    def __eq__(self, other):
        Height.comparisons += 1
        return float(self) == float(other)


def test_walls_on_one_segment_are_each_compared_a_few_times():
    table = Tabletop("tactical", hero("ada", (0, 0)), walls=[wall((5, 0), (5, 1), top=n) for n in range(500)])
    gone = [wall((5, 0), (5, 1), top=Height(n)) for n in range(499, 0, -1)]
    assert spelled_out(table.game.fight, {"remove_walls": gone})["walls"] == [wall((5, 0), (5, 1), top=0)]
    assert 499 <= Height.comparisons < 4 * 500


def test_each_wall_that_is_named_takes_only_one_that_equals_it():
    cellar = wall((5, 0), (5, 1), levels=["cellar"])
    table = Tabletop("tactical", hero("ada", (0, 0)), walls=[cellar, wall((5, 0), (5, 1)), cellar, cellar])
    table.send("scene.update", remove_walls=[dict(reversed(cellar.items())), cellar, cellar | {"low": True}])
    assert table.state()["walls"] == [wall((5, 0), (5, 1)), cellar]


def test_the_way_out_of_rock_is_found_once_for_every_shape(monkeypatch):
    looked, kinds = [], Terrain.kinds
    monkeypatch.setattr(Terrain, "kinds", lambda self, cells, *rest: looked.extend(cells) or kinds(self, cells, *rest))
    table = Tabletop("tactical", terrain=[ROCK])
    table.send("gm.edit", tokens=[foe(f"worm{n}", width=1, length=n) for n in range(1, 7)], near=[0, 0])
    assert len(looked) < 2 * len(ROCK["cells"])
    assert all(max(map(abs, token["at"])) > 20 for token in table.state()["tokens"].values())


def test_too_long_a_search_is_refused_and_leaves_nobody_in_the_rock(monkeypatch):
    monkeypatch.setattr(vacancies, "MOST_LOOKED_AT", 1000)
    table = Tabletop("tactical", terrain=[ROCK])
    assert refusal(table.send, "gm.edit", tokens=[foe("imp")], near=[0, 0]).code == "too_large"
    assert table.state()["tokens"] == {}


@pytest.mark.parametrize("one", [1.0, 1])
def test_a_whole_number_may_be_written_with_a_point(one):
    table = Tabletop("tactical", hero("ada", (0, 0)), foe("orc", (one, 0)), title="Version 1.0, or 2.0]")
    table.turn("ada", round=one)
    table.override("modifier", token="ada", bonus=one, label="Luck")
    assert table.declare("ada", "orc")["modifiers"][-1]["reason"] == "+1: Luck"
    assert table.send("log.get", after=one, limit=one)["log"][0]["revision"] == 2
    assert (repr(table.state()["turn"]["round"]), table.state()["title"]) == ("1", "Version 1.0, or 2.0]")


def test_a_refused_frame_is_never_written_out_again(monkeypatch):
    """For a list of two million, orjson would ask for half a gigabyte, and crash if it got none."""
    frame = json.dumps({"type": "scene.sync", "id": "1", "encounter": "hall", "tokens": [[1] * 1000]})
    monkeypatch.setattr(validation.orjson, "dumps", lambda value: pytest.fail("It was written out"))
    with pytest.raises(RequestError, match=r"must be an object, not \[1,1,1,.*…"):
        validation.validate(validation.parse(frame))
