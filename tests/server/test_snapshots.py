"""Opening reads a snapshot and a few rows, and nothing that a client sees depends on one."""

import itertools

import pytest

from benchmarks.fight import scene, turns
from sidecar.server.storage import snapshots
from sidecar.wire.game import Game

pytestmark = pytest.mark.asyncio


@pytest.fixture(autouse=True)
def many_snapshots(monkeypatch):
    monkeypatch.setattr(snapshots, "ROWS_BETWEEN", 10)
    monkeypatch.setattr(snapshots, "FACTS_A_PAGE", 8)


class Pair:
    """The stored fight, and a twin that keeps everything in memory."""

    def __init__(self, house):
        self.gm, self.twin, self.answered, self.ids = house.seat("game"), Game(), [], itertools.count()

    async def send(self, request):
        request = request | {"id": str(next(self.ids))}
        reply = await self.gm.send(**request)
        assert reply == self.twin.send(request)
        self.answered.append((request, reply))
        return reply

    async def play(self, requests):
        await self.send(scene(walls=30) | {"rules": {"preset": "tactical", "timeout": 0}})
        fight, result = turns(), None
        for _ in range(requests):
            result = await self.send(fight.send(result))
        return self

    async def look(self):
        for request in ({"type": "state.get"}, {"type": "log.get"}, {"type": "log.get", "after": 25, "as": "ann"}):
            await self.send(request)


async def test_opening_reads_only_the_rows_since_the_snapshot_and_memory_holds_no_more(house):
    pair = await Pair(house).play(124)
    house.sql("UPDATE requests SET facts = x'00' WHERE place % 1000 IN (SELECT place % 1000 FROM requests LIMIT 120)")
    encounter = house.service.rooms.open["game"].game.encounter
    assert len(encounter.timeline.facts) < 60 < 400 < encounter.timeline.end and len(encounter.chronicle.entries) < 10
    house.restart()
    await pair.look()


async def test_undo_to_the_start_and_repeats_work_across_snapshots_and_restarts(house):
    pair = await Pair(house).play(65)
    played = list(pair.answered)
    for number in itertools.count():
        if number % 4 == 0:
            house.restart()
        if (await pair.send({"type": "gm.undo"}))["type"] == "error":
            break
    assert number > 20
    await pair.look()
    for request, reply in played:
        assert await pair.gm.send(**request) == reply
    for request in (played[0][0] | {"title": "Another"}, played[1][0] | {"round": 9}):
        assert (await pair.gm.send(**request))["code"] == "id_reused"


@pytest.mark.parametrize("restarted", [False, True])
@pytest.mark.parametrize(
    "loss",
    [
        "DELETE FROM snapshots",
        "DELETE FROM snapshots WHERE part = 'log' AND key = 20",
        "UPDATE snapshots SET data = x'7801' WHERE part = 'facts'",
        "UPDATE snapshots SET data = x'' WHERE part IN ('head', 'walls')",
    ],
)
async def test_a_snapshot_that_is_lost_or_damaged_is_made_anew(house, loss, restarted):
    pair = await Pair(house).play(45)
    house.sql(loss)
    if restarted:
        house.restart()
    await pair.look()
    for _ in range(12):
        await pair.send({"type": "gm.undo"})
    house.restart()
    await pair.look()
    assert house.service.rooms.open["game"].game.encounter.timeline.base > 0


async def test_another_release_does_not_trust_the_snapshots(house, monkeypatch):
    pair = await Pair(house).play(15)
    house.restart()
    [before] = house.sql("SELECT data FROM snapshots WHERE part = 'head'")
    monkeypatch.setattr(snapshots, "__version__", "99")
    await pair.look()
    assert house.sql("SELECT data FROM snapshots WHERE part = 'head'") != [before]


async def test_a_write_that_is_refused_leaves_memory_as_it_was(house):
    pair = await Pair(house).play(35)
    house.sql("PRAGMA query_only = ON")
    hidden = {"type": "scene.update", "tokens": [{"id": "mer0", "hidden": True, "owners": [], "name": "Nobody"}]}
    for request in (hidden, {"type": "gm.undo"}, {"type": "key.issue", "player": "ann"}):
        assert (await pair.gm.send(**request))["code"] == "storage"
    house.sql("PRAGMA query_only = OFF")
    await pair.look()
    await pair.send({"type": "gm.undo"})
    house.restart()
    await pair.look()
