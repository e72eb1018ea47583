"""Terrain that is the GM's secret until it is sprung: G15."""

import json

import pytest

from tests.creatures.common import feet, obstacle, pair
from tests.rules.common import having, pushes
from tests.tabletop import ground

PIT, OTHER = [(2, 4), (2, 5)], (12, 12)


def trapped(kind="drop", ada=None, **board):
    return pair(ada, **{"gnoll_at": (9, 9)} | board, terrain=[ground(kind, *PIT, OTHER, secret=True)])


def test_nothing_that_a_player_is_sent_tells_of_it():
    table = trapped("difficult")
    assert table.state("ann")["terrain"] == [] and table.state()["terrain"][0]["secret"]
    assert (feet(table, (0, 4)), obstacle(trapped(), (0, 4))) == (20, "Comes upon a hidden drop")
    with_it, without = (
        table.send("path.preview", "ann", token="ada", path=[(-3, 4)])
        for table in (trapped(gnoll_at=(0, 5)), pair(gnoll_at=(0, 5)))
    )
    assert with_it == without and with_it["provokes"]


@pytest.mark.parametrize(("kind", "ends"), [("drop", (2, 4)), ("hazard", (2, 4)), ("difficult", (0, 4))])
def test_a_walk_springs_it_with_what_adjoins_and_stops_at_danger(kind, ends):
    table = trapped(kind)
    table.move("ada", (0, 4), player="ann")
    assert table.at("ada") == ends and table.notices[0].startswith("Ada comes upon")
    assert table.state("ann")["terrain"] == [ground(kind, *PIT)]
    assert table.state()["terrain"] == [ground(kind, OTHER, secret=True), ground(kind, *PIT)]
    table.undo()
    assert table.state("ann")["terrain"] == []


def test_a_push_springs_it_but_its_card_does_not_give_it_away():
    table = pair(None, {"orders": {"halt": "never"}}, rules="tactical", terrain=[ground("drop", (6, 4), secret=True)])
    table.hit("ada", "gnoll")
    assert pushes(table)[6, 4] == "open" and "edge" not in json.dumps(table.prompt)
    table.pick((6, 4), (5, 4))
    assert table.notices == ["Gnoll comes upon a hidden drop"]


@pytest.mark.parametrize(("ada", "mode"), [(having("flying"), "walk"), ({"hidden": True}, "walk"), ({}, "place")])
def test_who_does_not_spring_it(ada, mode):
    table = trapped(ada=ada)
    table.move("ada", (2, 4), mode=mode)
    assert table.state("ann")["terrain"] == []


def test_a_monster_that_players_have_not_found_falls_in_and_they_learn_nothing():
    table = trapped(gnoll=having("hiding"), gnoll_at=(2, 8))
    table.move("gnoll", (2, 0))
    assert (table.at("gnoll"), table.notices) == ((2, 5), ["Gnoll comes upon a hidden drop"])
    assert table.state("ann")["terrain"] == []


def test_it_stays_known_when_a_tabletop_repeats_its_map_and_a_cleared_cell_can_hold_a_new_one():
    table = trapped()
    table.move("ada", (2, 4))
    table.send("scene.update", terrain=[ground("drop", *PIT, secret=True)])
    assert table.state("ann")["terrain"] == [ground("drop", *PIT)]
    table.send("gm.edit", terrain=[])
    table.send("gm.edit", terrain=[ground("drop", *PIT, secret=True)])
    assert table.state("ann")["terrain"] == []


def test_a_title_is_the_gms():
    table = pair(title="Ambush")
    assert (table.state()["title"], table.state("ann")["title"]) == ("Ambush", None)
