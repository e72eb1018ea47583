import asyncio
import multiprocessing

import pytest

from sidecar.server.storage import snapshots
from tests.playtest.common import sheet
from tests.tabletop import foe, hero

pytestmark = pytest.mark.asyncio
DUEL = [hero("ada", (0, 0), owners=["ann"], **sheet()), foe("orc", (1, 0), **sheet())]
ENDLESS = [token | sheet(hp=9999) for token in DUEL]


async def until(gm, is_there):
    while not is_there(playtest := (await gm.send("playtest.get"))["playtest"]):
        await asyncio.sleep(0.02)
    return playtest


async def until_no_process_is_left():
    while multiprocessing.active_children():
        await asyncio.sleep(0.02)


async def test_it_plays_a_tabletops_board_as_it_stands_and_changes_nothing(house):
    gm = house.seat("crypt")
    lurker = foe("imp", (5, 5), hidden=True, **sheet(hp=1))
    await gm.send("scene.sync", tokens=[*DUEL, lurker], tabletop="foundry")
    await gm.send("attack.declare", attacker="ada", target="orc")
    await gm.send("gm.override", op="pause")
    before = await gm.send("state.get", id="look")
    assert (await gm.send("playtest.get"))["playtest"] is None
    assert (await gm.send("playtest.start", fights=20))["playtest"]["total"] == 40
    done = await until(gm, lambda playtest: playtest["status"] != "running")
    plain, tactical = done["results"]
    assert plain["forced_moves"]["mean"] == 0 < tactical["forced_moves"]["mean"]
    assert "Hidden creatures take part from the start." in done["notes"]
    assert await gm.send("state.get", id="look") == before


async def test_play_goes_on_meanwhile_and_cancelling_ends_the_processes(house):
    gm = house.seat("crypt")
    await gm.send("scene.sync", tokens=ENDLESS)
    await gm.send("playtest.start", fights=2000)
    await until(gm, lambda playtest: playtest["done"])
    assert (await gm.send("token.move", token="ada", path=[[0, 1]]))["revision"] == 2
    assert multiprocessing.active_children()
    assert (await gm.send("playtest.cancel"))["playtest"]["status"] == "cancelled"
    await until_no_process_is_left()
    assert (await gm.send("playtest.get"))["playtest"]["results"] == []


async def test_a_process_that_dies_is_reported(house):
    gm = house.seat("crypt")
    await gm.send("scene.sync", tokens=ENDLESS)
    await gm.send("playtest.start", fights=2000)
    await until(gm, lambda playtest: playtest["done"])
    multiprocessing.active_children()[0].kill()
    assert "ended before" in (await until(gm, lambda playtest: playtest["status"] == "failed"))["problem"]


async def test_another_fight_takes_its_place_but_a_refusal_does_not(house):
    first, second = house.seat("crypt"), house.seat("cave")
    await first.send("scene.sync", tokens=ENDLESS)
    await second.send("scene.sync", tokens=[DUEL[0], foe("orc", (1, 0))])
    await first.send("playtest.start", fights=2000)
    assert '"Orc" needs hit points' in (await second.send("playtest.start"))["message"]
    assert (await second.send("playtest.get"))["playtest"] is None
    assert (await first.send("playtest.get"))["playtest"]["status"] == "running"
    await second.send("scene.sync", tokens=DUEL)
    await second.send("playtest.start", fights=1)
    assert (await first.send("playtest.get"))["playtest"] is None
    await until(second, lambda playtest: playtest["status"] == "done")
    await until_no_process_is_left()


@pytest.mark.parametrize("type", ["playtest.start", "playtest.get", "playtest.cancel", "encounter.recap"])
async def test_it_is_the_gms_alone(house, type):
    await house.seat("crypt").send("scene.sync", tokens=DUEL)
    assert (await house.seat("crypt", "ann").send(type))["code"] == "forbidden"


async def test_the_recap_reads_a_long_fight_from_its_start(house, monkeypatch):
    monkeypatch.setattr(snapshots, "ROWS_BETWEEN", 8)
    gm = house.seat("crypt")
    await gm.send("scene.sync", tokens=ENDLESS, side_orders={"foes": {"slip": "always"}})
    for _ in range(20):
        attack = (await gm.send("attack.declare", attacker="ada", target="orc"))["attack"]
        await gm.send("attack.result", attack=attack["id"], outcome="miss")
    house.restart()
    assert (await gm.send("encounter.recap"))["recap"]["lines"] == ["Foes: Slipped 20 times."]
    assert house.service.rooms.open["crypt"].game.encounter.timeline.base > 0
