"""What the sidecar decides about a tabletop's report is stored: a repeat, a restart and an export all keep it."""

import json

import pytest

from sidecar.scenario.playing import play
from sidecar.scenario.reading import read_scenario
from sidecar.server.storage import snapshots
from sidecar.server.storage.database import StorageError
from sidecar.wire.game import Game
from tests.tabletop import foe, hero, wall

pytestmark = pytest.mark.asyncio
ADA = hero("ada", (4, 4), owners=["ann"], size="Large", speed="25")
GOBLINS = [foe(id, (5, y), name="Goblin") for y, id in enumerate("cab", 3)]
WALLS = [wall((x, 0), (x + 1, 0)) for x in range(40)]


def report(round, tokens=GOBLINS, **fields):
    usual = {"lenient": True, "numbered": True, "resume": True, "turn": {"token": "ada", "round": round}}
    return {"type": "scene.sync", "tokens": [ADA, *tokens], "walls": WALLS} | usual | fields


async def seen_by(gm):
    return (await gm.send("state.get"))["state"], (await gm.send("log.get"))["log"]


@pytest.mark.parametrize("rows_between", [3, 512])
async def test_a_restart_a_repeat_and_an_export_agree(house, monkeypatch, rows_between):
    monkeypatch.setattr(snapshots, "ROWS_BETWEEN", rows_between)
    gm, answered = house.seat("crypt"), []
    requests = [
        report(1),
        {"type": "attack.declare", "attacker": "ada", "target": "a"},
        report(1, [GOBLINS[1], GOBLINS[2] | {"at": [9, 9]}], walls=WALLS[1:]),
        {"type": "scene.update", "lenient": True, "tokens": [{"id": "a", "at": [1e5, 0]}]},
        {"type": "gm.override", "op": "end"},
        report(1, [GOBLINS[2], foe("d", (7, 7), name="Goblin")]),
        {"type": "scene.update", "walls": WALLS[2:], "turn": {"token": "d", "round": 2}},
        {"type": "gm.undo"},
        {"type": "gm.redo"},
    ]
    for number, request in enumerate(requests):
        answered.append(await gm.send(**request, id=str(number)))
        seen = await seen_by(gm)
        house.restart()
        assert answered[-1]["type"] == "result" and await seen_by(gm) == seen
    assert [token["name"] for token in seen[0]["tokens"].values()] == ["Ada", "Goblin 3", "Goblin 4"]
    assert [await gm.send(**request, id=str(number)) for number, request in enumerate(requests)] == answered
    assert (await gm.send(**report(1, title="Another"), id="0"))["code"] == "id_reused"
    game = Game()
    list(play(read_scenario((await gm.send("encounter.export"))["text"]), game))
    assert (game.send({"type": "state.get"})["state"], game.send({"type": "log.get"})["log"]) == seen


async def test_a_sync_that_only_changes_the_board_is_stored_short(house):
    gm = house.seat("crypt")
    await gm.send(**report(1))
    await gm.send(**report(1, GOBLINS[1:]))
    [(stored,)] = house.sql("SELECT request FROM requests ORDER BY place DESC LIMIT 1")
    assert json.loads(stored).keys() == {"type", "id", "encounter", "remove", "numbered"}


async def test_a_number_that_could_not_be_stored_was_never_given(house, monkeypatch):
    gm = house.seat("crypt")
    await gm.send(**report(1, GOBLINS[:1]))

    def full(*arguments):
        raise StorageError("is full")

    with monkeypatch.context() as patch:
        patch.setattr(house.service.journal, "append", full)
        assert (await gm.send(**report(1, GOBLINS[:2])))["code"] == "storage"
    assert (await seen_by(gm))[0]["tokens"]["c"]["name"] == "Goblin"
    await gm.send(**report(1, GOBLINS[::2]))
    assert (await seen_by(gm))[0]["tokens"]["b"]["name"] == "Goblin 2"


async def test_only_its_sender_hears_of_an_odd_token(house):
    relay = house.seat("crypt", relay=True)
    assert [one["token"] for one in (await relay.send(**report(1)))["warnings"]] == ["ada"]
    assert "odd" not in json.dumps(relay.updates) and relay.updates[0]["views"]["ann"]["revision"] == 1


async def test_a_lenient_request_may_not_be_nested_without_end(house):
    deep = json.loads("[" * 400 + "]" * 400)
    assert (await house.seat("crypt").send(**report(1, [foe("a", (0, 0), reach=deep)])))["code"] == "too_large"
