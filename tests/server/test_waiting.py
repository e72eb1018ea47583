"""Many clients on one event loop: long work holds nobody up, and a stall is taken from nobody's clock."""

import asyncio
import time

import pytest

from benchmarks.fight import scene, turns
from sidecar.server import clock, slices
from tests.tabletop import foe, hero

pytestmark = pytest.mark.asyncio
DUEL = [hero("knight", (2, 2)), foe("ghoul", (2, 3))]


@pytest.fixture(autouse=True)
def thin_slices(monkeypatch):
    """One row to a slice, so that what is counted does not depend on the machine's speed."""
    for module in ("slices", "storage.journal"):
        monkeypatch.setattr(f"sidecar.server.{module}.SLICE_SECONDS", -1)


async def long_fight(house, requests=60):
    gm, fight, result = house.seat("long"), turns(), None
    await gm.send(**scene())
    for _ in range(requests):
        result = await gm.send(**fight.send(result))
    return gm


@pytest.mark.parametrize(("type", "least"), [("state.get", 60), ("encounter.export", 120), ("encounter.delete", 8)])
async def test_others_are_answered_while_a_long_fight_is_opened_exported_or_deleted(house, type, least):
    gm, other = await long_fight(house), house.seat("other")
    house.restart()
    await other.send("scene.sync", tokens=DUEL)
    slow, answered = asyncio.create_task(gm.send(type)), 0
    while not slow.done():
        answered += (await other.send("turn.start", token="knight", round=1))["type"] == "result"
        for _ in range(slices.TURNS_A_REQUEST):
            await asyncio.sleep(0)
    assert slow.result()["type"] == "result" and answered >= least


async def test_those_who_come_while_it_opens_are_answered_in_order_from_one_copy(house):
    await long_fight(house)
    house.restart()
    sent = [house.seat("long").send("scene.update", title=str(number)) for number in range(5)]
    assert [reply["revision"] for reply in await asyncio.gather(*sent)] == [62, 63, 64, 65, 66]


async def test_a_fight_that_is_deleted_while_it_opens_and_is_exported_ends_cleanly(house):
    await long_fight(house)
    house.restart()
    types = ("encounter.export", "encounter.delete", "state.get")
    replies = await asyncio.gather(*(house.seat("long").send(type) for type in types))
    assert [reply.get("code") for reply in replies] == [None, None, "unknown_encounter"]
    assert not house.service.rooms.open


async def asked(house, encounter, timeout):
    gm = house.seat(encounter)
    await gm.send("scene.sync", tokens=DUEL, rules={"preset": "tactical", "timeout": timeout})
    [prompt] = (await gm.send("token.move", token="ghoul", path=[[2, 9]]))["prompts"]
    return gm, prompt


async def test_an_answer_sent_during_a_stall_is_in_time(house):
    gm, prompt = await asked(house, "crypt", timeout=1)
    time.sleep(1.2)
    for _ in range(slices.TURNS_A_REQUEST):
        await asyncio.sleep(0)
    assert house.service.rooms.open["crypt"].seconds_left > 0.4
    assert (await gm.send("prompt.answer", prompt=prompt["id"], option="take"))["attack"]["cause"] == "opportunity"


async def test_a_server_that_is_always_late_still_times_out():
    rung = []
    clock.Clock(0.3, lambda: rung.append(True))
    for _ in range(100):
        time.sleep(0 if rung else 0.07)
        await asyncio.sleep(0)
    assert rung == [True]


async def test_each_of_many_clocks_rings_once_and_none_early(house, monkeypatch):
    monkeypatch.setattr(clock, "LATE_SECONDS", 0.5)
    began = time.monotonic()
    seats = [(await asked(house, f"crypt{number}", timeout=1))[0] for number in range(20)]
    while not any(seat.frames for seat in seats):
        await asyncio.sleep(0.01)
    assert time.monotonic() - began >= 1
    while not all(seat.frames for seat in seats):
        await asyncio.sleep(0.01)
    for seat in seats:
        assert (await seat.send("state.get"))["revision"] == 3 and len(seat.updates) == 1
