import pytest

from tests.tabletop import Tabletop, foe, hero, refusal, wall

KNIGHT = hero("knight", (2, 2))


def sync(**fields):
    return "scene.sync", {"tokens": [KNIGHT]} | fields


def token(**fields):
    return sync(tokens=[KNIGHT | fields])


MISTAKES = [
    (token(size="Large"), "/tokens/0/size", '"size" cannot be "Large". Did you mean "large"?'),
    (token(size="colossal"), "/tokens/0/size", 'Choose from "tiny", "small"'),
    (token(raech=10), "/tokens/0/raech", 'There is no field "raech" here. Did you mean "reach"?'),
    (token(reach="10"), "/tokens/0/reach", '"reach" must be a number, not "10"'),
    (token(reach=201), "/tokens/0/reach", '"reach" must be at most 200'),
    (token(width=21), "/tokens/0/width", "at most 20"),
    (token(traits=["sheild"]), "/tokens/0/traits/0", 'Did you mean "shield"?'),
    (token(at=[1]), "/tokens/0/at", "needs at least 2 items"),
    (token(at=[10001, 0]), "/tokens/0/at/0", "at most 10000"),
    (token(at=None), "/tokens/0/at", "needs a position"),
    (token(id=""), "/tokens/0/id", "must not be empty"),
    (token(**{"a/b": 1}), "/tokens/0/a~1b", "no field"),
    (sync(tokens=[{"id": "knight", "at": [0, 0]}]), "/tokens/0/side", 'needs "side"'),
    (sync(tokens=[KNIGHT, KNIGHT]), "/tokens/1/id", 'Two tokens have the id "knight"'),
    (sync(rules="tactics"), "/rules", 'Did you mean "tactical"?'),
    (sync(rules=7), "/rules", "must be text or an object"),
    (sync(rules={"system": 3.5}), "/rules/system", 'Did you mean "3.5"?'),
    (sync(rules={"advance": True}), "/rules/advance", "must be an object or null"),
    (sync(rules={"advance": {"obligatary": True}}), "/rules/advance/obligatary", 'Did you mean "obligatory"?'),
    (sync(grid={"kind": "hex", "width": 5}), "/grid/width", "send its edge as low walls"),
    (sync(grid={"kind": "square", "distance": 500}), "/grid/distance", "from 2 ft to 100 ft"),
    (sync(side_orders={"": {}}), "/side_orders", "1 to 200 characters"),
    (("attack.declare", {"atacker": "knight", "target": "ghoul"}), "/atacker", 'Did you mean "attacker"?'),
    (("attack.declare", {"attacker": "knight", "target": "knight"}), "/target", "its own target"),
    (("attack.decalre", {}), "/type", 'Did you mean "attack.declare"?'),
    (("token.act", {"token": "knight", "action": "focus"}), "/target", 'needs "target"'),
    (("token.act", {"token": "knight", "action": "join", "target": None}), "/target", "must be text"),
    (("token.act", {"token": "knight", "action": "react", "rank": "back"}), "/rank", "takes no further field"),
    (("gm.override", {"op": "halt"}), "", "either dc or result"),
    (("gm.override", {"op": "halt", "dc": 5, "result": "success"}), "", "either dc or result"),
    (("gm.override", {"op": "pin", "token": "knight", "set": {"at": [0, 0]}}), "/set/at", "no field"),
    (("scene.update", {"tokens": [KNIGHT], "remove": ["knight"]}), "/tokens/0/id", "both changed and removed"),
]


@pytest.mark.parametrize(("request_", "path", "words"), MISTAKES, ids=[f"{m[1]} {m[2]}" for m in MISTAKES])
def test_a_mistake_is_pointed_at_and_changes_nothing(request_, path, words):
    table = Tabletop("tactical", KNIGHT, foe("ghoul", (2, 3)))
    table.hit("knight", "ghoul")
    before = table.send("state.get")
    refused = refusal(table.send, request_[0], **request_[1])
    assert (refused.code, refused.path) == ("invalid", path) and words in refused.message
    assert table.send("state.get") == before


def crowd(count, **fields):
    return [(hero, foe)[n % 2](f"c{n}", (n % 7, n % 5), **fields) for n in range(count)]


def nested(depth):
    return [nested(depth - 1)] if depth else []


@pytest.mark.parametrize(
    "request_",
    [
        lambda: sync(tokens=crowd(2001)),
        lambda: ("scene.update", {"tokens": crowd(2000)}),
        lambda: sync(walls=[wall((0, 0), (1, 1))] * 20_001),
        lambda: sync(terrain=[{"kind": "drop", "cells": [[0, 0]] * 50_001}] * 2),
        lambda: ("token.move", {"token": "knight", "path": [[503, 2]]}),
        lambda: ("token.move", {"token": "knight", "path": [[2, 2]] * 501}),
        lambda: sync(tokens=[hero(f"h{n}", (n, 0), owners=[f"player{n}"]) for n in range(201)]),
        lambda: sync(terrain=[{"kind": "drop", "cells": [], "levels": [str(n)]} for n in range(101)]),
        lambda: token(id="k" * 201),
        lambda: token(sheet=nested(33)),
        lambda: token(name=nested(300)),
    ],
)
def test_past_a_limit(request_):
    type, fields = request_()
    refused = refusal(Tabletop("tactical", KNIGHT).send, type, **fields)
    assert refused.code == "too_large" and len(refused.message) < 200


def test_at_the_limits():
    table = Tabletop("tactical", *crowd(1999), hero("k" * 200, (100, 0)), walls=[wall((-10000, -10000), (10000, -50))])
    table.move("k" * 200, (600, 0))
    assert len(table.last["effects"][0]["path"]) == 500


def test_a_heap_of_giants_behind_walls_is_refused_and_play_can_go_on():
    fence = [wall((-100, 25 + n / 100), (100, 25 + n / 100)) for n in range(50)]
    giants = crowd(1999, width=20, reach=200)
    table = Tabletop("third-edition", *giants, foe("runner", (0, 30), width=20), walls=fence)
    refused = refusal(table.move, "runner", (400, 30))
    assert refused.code == "too_large" and "pause the rules" in refused.message
    table.override("pause")
    table.move("runner", (400, 30))
    assert table.effects("move", "to") == [([400, 30],)]


def test_a_sync_that_changes_nothing_keeps_the_revision():
    table = Tabletop("tactical", KNIGHT)
    assert table.sync(KNIGHT | {"reach": 5.0, "at": [2.0, 2.2], "conditions": []})["revision"] == 1


def test_a_crowded_board_can_still_be_read_and_played_paused():
    table = Tabletop("old-school", *crowd(300, width=20), grid={"kind": "hex"})
    assert "in_melee" not in table.token("c0")
    table.override("pause")
    assert table.turn("c0")["revision"] == 3


def test_an_action_that_waits_through_too_many_changes_is_dropped():
    table = Tabletop("tactical", KNIGHT, foe("ghoul", (2, 3)))
    table.declare("knight", "ghoul")
    for door in range(8):
        result = table.send("scene.update", walls=[wall((n, 10), (n, 11 + door)) for n in range(6000)])
        if result["attack"] is None:
            break
    assert door > 3 and table.notices == ["The board has changed too much under what was open, so that is dropped"]
    assert table.state()["walls"][0]["to"] == [0, 11 + door]


def test_a_rider_whose_mount_was_removed_can_be_synced_as_it_was():
    rider = KNIGHT | {"mount": "horse"}
    table = Tabletop("tactical", rider, hero("horse", (2, 2)))
    table.sync(rider)
    assert table.token("knight")["mount"] is None


def test_a_far_pillar_costs_an_army_nothing():
    army = [(hero, foe)[n % 2](f"c{n}", (n % 50, n // 50)) for n in range(2000)]
    table = Tabletop("old-school", *army, terrain=[{"kind": "solid", "cells": [[900, 900]]}])
    assert table.token("c0")["in_melee"]
