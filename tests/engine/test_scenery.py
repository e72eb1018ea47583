"""A change to the walls or terrain costs what it changes."""

import random

import orjson
import pytest

from sidecar.board.terrain import Terrain
from sidecar.engine.history.scenery import spliced, splices_between
from tests.tabletop import Tabletop, foe, ground, hero, refusal, wall

FENCES = [wall((20 + n % 50, n // 50), (20 + n % 50, n // 50 + 1)) for n in range(300)]
DOOR = wall((3, 0), (3, 5))
BOG = ground("difficult", *((x, 30) for x in range(200)))


def hall(**board):
    return Tabletop("tactical", hero("ada", (2, 2)), foe("orc", (3, 2)), **{"walls": FENCES} | board)


def in_reach(table):
    return bool(table.send("token.modifiers", token="ada")["attacks"])


def stored(table):
    return len(orjson.dumps([fact[:3] for fact in table.game.encounter.timeline.facts]))


def jumbled(dice, items, fresh):
    items = list(items)
    for _ in range(dice.randrange(4)):
        at = dice.randrange(len(items))
        taken, items[at : at + 2] = items[at : at + 2], dice.choice([[], [fresh()], [items[0], fresh()]])
        if dice.random() < 0.3:
            items.insert(dice.randrange(len(items)), taken[0])
    return items


def test_splices_lead_exactly_there_and_back_and_keep_the_index_true():
    dice, spliced_ones = random.Random(1), 0

    def cell():
        return [dice.randrange(6), dice.randrange(6)]

    def patch():
        return {"kind": dice.choice(["solid", "drop"]), "cells": [cell() for _ in range(20)]}

    for _ in range(200):
        old = [patch() for _ in range(12)]
        new = [one | {"cells": jumbled(dice, one["cells"], cell)} if dice.random() < 0.2 else one for one in old]
        new, kept = jumbled(dice, new, patch), orjson.dumps(old)
        if (splices := splices_between("terrain", old, new)) is not None:
            spliced_ones += 1
            index = Terrain(old)
            lists, back = spliced({"terrain": old}, splices, lambda _, *items, index=index: index.change(*items))
            assert lists.get("terrain", old) == new and vars(index) == vars(Terrain(new))
            assert spliced(lists, back)[0].get("terrain", old) == old and orjson.dumps(old) == kept
    assert spliced_ones > 190


def test_whole_lists_are_kept_as_sent_at_the_cost_of_the_door():
    table = hall(terrain=[BOG])
    before = stored(table)
    for number in range(10):
        walls = FENCES[:100] + [DOOR] * (number % 2) + FENCES[100:]
        terrain = [BOG | {"cells": BOG["cells"][:number] + BOG["cells"][number + 1 :]}]
        table.send("scene.update", walls=walls, terrain=terrain)
        assert (table.state()["walls"], table.state()["terrain"], in_reach(table)) == (walls, terrain, not number % 2)
    assert stored(table) - before < 10 * 600


def test_single_walls_come_and_go_and_an_open_door_stops_nothing():
    table = hall()
    table.send("scene.update", add_walls=[DOOR, DOOR])
    table.send("scene.update", remove_walls=[DOOR, wall((7, 7), (8, 8))])
    assert table.state()["walls"] == [*FENCES, DOOR] and not in_reach(table)
    table.send("scene.update", remove_walls=[DOOR], add_walls=[DOOR | {"door": "open"}])
    assert in_reach(table)
    assert table.send("scene.update", remove_walls=[DOOR])["revision"] == 4


def test_single_cells_join_and_leave_the_patch_of_their_sort():
    table = hall(terrain=[BOG])
    high = ground("difficult", (0, 30), bottom=10)
    table.send("scene.update", add_terrain=[ground("difficult", (0, 30), (5, 5)), high, ground("drop", (1, 1))])
    table.send("scene.update", remove_terrain=[ground("difficult", (0, 30), (9, 9)), ground("drop", (1, 1))])
    assert table.state()["terrain"] == [BOG | {"cells": [*BOG["cells"][1:], [5, 5]]}, high]


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"splices": [{"at": 300, "cut": 1, "walls": []}]}, "invalid"),
        ({"splices": [{"patch": 0, "at": 0, "cut": 0, "cells": [[1, 1]]}]}, "invalid"),
        ({"splices": [{"at": 0, "cut": 0, "walls": [], "terrain": []}]}, "invalid"),
        ({"splices": [{"at": 0, "cut": 0, "cells": []}]}, "invalid"),
        ({"add_walls": [DOOR | {"top": 0, "bottom": 5}]}, "invalid"),
        ({"add_walls": [DOOR] * 19_701}, "too_large"),
    ],
)
def test_a_change_that_does_not_fit_is_refused(fields, code):
    table = hall()
    assert refusal(table.send, "scene.update", **fields).code == code
    assert table.state()["walls"] == FENCES


def test_a_door_shut_under_a_question_stays_shut_through_answers_and_undo():
    table = hall()
    table.hit("ada", "orc")
    table.send("scene.update", add_walls=[wall((4, 0), (4, 5))])
    table.send("scene.update", remove_walls=FENCES[:1])
    assert {option["consequence"] for option in table.prompt["options"] if "consequence" in option} == {"blocked"}
    table.answer("decline")
    table.undo()
    assert table.state()["walls"] == [*FENCES[1:], wall((4, 0), (4, 5))]


def test_each_undo_stores_no_more_than_the_one_before_and_keeps_what_was_reported():
    table = Tabletop("engagement", hero("ada", (2, 2), mount="horse"), hero("horse", (2, 2)), foe("orc", (9, 9)))
    for number in range(60):
        table.turn("ada")
        table.edit("orc", at=[number, 9], speed=number, conditions=["prone", "invisible"][: number % 3])
        table.edit("ada" if number % 7 == 3 else "horse", at=[number, 2])
        table.send("scene.update", **{"tokens": [foe("imp", (number, 20))]} if number % 2 else {"remove": ["imp"]})

    def reported():
        return {id: (one["at"], one["speed"], one["conditions"]) for id, one in table.state()["tokens"].items()}

    last, timeline = reported(), table.game.encounter.timeline
    for _ in range(60):
        place = table.game.fight.get("undo")["place"]
        table.undo()
        assert reported() == last and len(timeline.facts) - place < 40
