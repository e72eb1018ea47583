"""Heavy play goes to a thread, where it holds up its own fight and no other."""

import asyncio
import threading

import pytest

from benchmarks.fight import KINDS, scene, turns
from sidecar.server import workload
from sidecar.wire.game import Game
from tests.tabletop import foe, ground, hero, wall

pytestmark = pytest.mark.asyncio
DUEL = [hero("ada", (2, 2), owners=["ann"]), foe("orc", (2, 3))]
HORDE = [foe(f"rat{n}", (n % 5, 4 + n // 5)) for n in range(20)]
STRIKE = {"type": "attack.declare", "attacker": "ada", "target": "orc"}


class Gate:
    """Notes where each change is played, and holds those on a thread until it is open."""

    def __init__(self):
        self.open, self.on_thread, self.holding = threading.Event(), [], 0

    async def reached(self):
        while not self.holding:
            await asyncio.sleep(0.001)


@pytest.fixture
def gate(monkeypatch):
    gate, change = Gate(), Game.change

    def held(game, request, player):
        gate.on_thread.append(threading.current_thread() is not threading.main_thread())
        if gate.on_thread[-1] and not gate.open.is_set():
            gate.holding += 1
            gate.open.wait(30)
        return change(game, request, player)

    monkeypatch.setattr(Game, "change", held)
    # So that nothing here depends on the machine's speed.
    monkeypatch.setattr(workload, "LIGHT_SECONDS", 1000)
    gate.open.set()
    yield gate
    gate.open.set()


@pytest.mark.parametrize("board", [scene(), scene(1000, 5000)], ids=["small", "large"])
async def test_usual_play_stays_on_the_loop_however_large_the_map(house, gate, board):
    gm, fight, result = house.seat("hall"), turns(), None
    await gm.send(**board)
    for _ in range(40):
        result = await gm.send(**(request := fight.send(result)))
        assert not (gate.on_thread[-1] and request["type"] in KINDS)


@pytest.mark.parametrize(
    ("board", "request_"),
    [
        ({"tokens": DUEL + HORDE}, STRIKE),
        ({"tokens": [*DUEL, foe("titan", (3, 3), width=8)]}, STRIKE),
        ({"tokens": [*DUEL, foe("kraken", (9, 9), reach=60)]}, STRIKE),
        ({"tokens": DUEL + [one | {"conditions": ["hiding"]} for one in HORDE[:5]]}, STRIKE),
        ({"tokens": [*DUEL, hero("pet", (9, 9), owners=list("abcdefghijklm"))]}, STRIKE),
        ({"walls": [wall((0, 0), (1, n / 300)) for n in range(300)]}, STRIKE),
        ({"terrain": [ground("difficult", *((n, 50) for n in range(300)))]}, {"type": "turn.next"}),
        ({}, {"type": "token.move", "token": "ada", "path": [[90, 2]]}),
        ({}, {"type": "scene.update", "tokens": HORDE * 2}),
        ({}, {"type": "gm.undo"}),
    ],
)
async def test_what_may_be_long_goes_to_a_thread(house, gate, board, request_):
    await house.seat("hall").send("scene.sync", **{"tokens": DUEL} | board)
    await house.seat("hall").send(**request_)
    assert gate.on_thread[-1]


async def test_an_action_that_has_been_slow_is_played_again_on_a_thread(house, gate, monkeypatch):
    gm = house.seat("hall")
    await gm.send("scene.sync", tokens=DUEL)
    attack = (await gm.send(**STRIKE))["attack"]
    monkeypatch.setattr(workload, "LIGHT_SECONDS", -1)
    await gm.send("attack.result", attack=attack["id"], outcome="miss")
    assert gate.on_thread == [False, False, True]


async def test_others_play_on_and_its_own_requests_wait_in_order(house, gate):
    other, watcher = house.seat("other"), house.seat("hall", "ann")
    await other.send("scene.sync", tokens=DUEL)
    gate.open.clear()
    army = DUEL + [foe(f"imp{n}", (n, 9)) for n in range(60)]
    sent = [("scene.sync", {"tokens": army, "title": title}) for title in "AB"]
    sent += [("key.issue", {"player": "bob"}), ("state.get", {}), ("encounter.delete", {}), ("state.get", {})]
    waiting = [asyncio.create_task(house.seat("hall").send(type, **fields)) for type, fields in sent]
    looking = asyncio.create_task(watcher.send("state.get"))
    await gate.reached()
    assert (await other.send(**STRIKE))["revision"] == 2
    assert gate.holding == 1 and not any(task.done() for task in waiting)
    gate.open.set()
    replies = await asyncio.gather(*waiting)
    assert [reply.get("code") or reply["revision"] for reply in replies] == [1, 2, 2, 2, 0, "unknown_encounter"]
    assert replies[3]["state"]["title"] == "B" and (await looking)["code"] == "unknown_encounter"
    assert [update["revision"] for update in watcher.updates] == [1, 2, 0]


async def test_an_answer_that_is_being_played_is_not_timed_out(house, gate):
    gm = house.seat("hall")
    await gm.send("scene.sync", tokens=DUEL + HORDE[::-1], rules={"preset": "tactical", "timeout": 600})
    [prompt] = (await gm.send("token.move", token="ada", path=[[2, 0]]))["prompts"]
    gate.open.clear()
    answer = asyncio.create_task(gm.send("prompt.answer", prompt=prompt["id"], option="take"))
    await gate.reached()
    room = house.service.rooms.open["hall"]
    house.service._time_up(room)
    await asyncio.sleep(0)
    gate.open.set()
    attack = (await answer)["attack"]
    assert (await gm.send("state.get"))["attack"]["id"] == attack["id"]
