"""`relay.watch`: a relay is sent each viewer's state, and says who is there to roll."""

import asyncio
import json
import threading

import pytest

from sidecar.engine.history.scenery import spliced
from sidecar.server import updates
from tests.contract import check_reply
from tests.tabletop import foe, hero, wall

pytestmark = pytest.mark.asyncio
TOKENS = [
    hero("mer", (4, 4), owners=["ann"], traits=["shield"]),
    hero("viol", (0, 0), owners=["bob"]),
    foe("orc", (5, 4)),
    foe("lurker", (9, 9), hidden=True),
]


async def watching(house, *present):
    relay = house.seat("crypt", relay=True)
    await relay.send("scene.sync", rules={"advance": {}}, tokens=TOKENS)
    relay.updates.clear()
    return relay, await relay.send("relay.watch", present=present)


def with_changes(state, view):
    if "state" in view:
        return view["state"]
    changes = view["changes"]
    tokens = {id: token for id, token in state["tokens"].items() if id not in changes["removed"]} | changes["tokens"]
    state = state | changes["fields"] | {"tokens": tokens}
    return state | spliced(state, changes["splices"])[0]


def by_viewer(message):
    return {None: message, "a guest": message["onlooker"], "ann": message["views"]["ann"]}


async def pushed_at_mer(gm):
    attack = (await gm.send("attack.declare", attacker="orc", target="mer"))["attack"]
    [offer] = (await gm.send("attack.result", attack=attack["id"], outcome="hit"))["prompts"]
    [halt] = (await gm.send("prompt.answer", prompt=offer["id"], option=offer["suggested"]))["prompts"]
    return halt


async def test_the_updates_add_up_to_what_each_viewer_would_fetch(house):
    relay, first = await watching(house, "ann", "one with no token")
    assert first["views"].keys() == {"ann", "bob", "one with no token"} and "state" not in first["views"]["bob"]
    gm, seen = house.seat("crypt"), by_viewer(first)
    states = {viewer: view["state"] for viewer, view in seen.items()}
    logs = {viewer: view.get("log", first["onlooker"]["log"]).copy() for viewer, view in seen.items()}
    for sender, request in [
        (relay, {"type": "turn.start", "token": "mer", "round": 1}),
        (relay, {"type": "token.move", "token": "lurker", "path": [[9, 8]]}),
        (relay, {"type": "token.act", "token": "mer", "action": "steady", "as": "ann"}),
        (gm, {"type": "scene.update", "tokens": [{"id": "lurker", "hidden": False}], "walls": [wall((0, 7), (1, 7))]}),
        (gm, {"type": "scene.update", "remove": ["orc"], "add_walls": [wall((2, 7), (3, 7))]}),
        (relay, {"type": "gm.undo"}),
    ]:
        await sender.send(**request)
        assert sender.heard == (["update", "result"] if sender is relay else ["result"])
        await relay.send("rules.list", encounter=None)
        update = check_reply(None, relay.updates.pop(), reference=False)
        for viewer, view in by_viewer(update).items():
            assert "changes" in view
            states[viewer] = with_changes(states[viewer], view)
            assert states[viewer] == (await relay.send("state.get", **{"as": viewer}))["state"]
            logs[viewer] += view["log"]
            assert logs[viewer] == (await relay.send("log.get", **{"as": viewer}))["log"]
    assert len(logs[None]) > len(logs["a guest"]) > 2


async def test_the_first_answer_has_only_the_latest_lines(house, monkeypatch):
    monkeypatch.setattr(updates, "LINES_BACK", 2)
    relay, _ = await watching(house)
    for round in range(1, 5):
        await relay.send("turn.start", token="mer", round=round)
    again = await relay.send("relay.watch", present=[])
    assert [line["text"] for line in again["log"]] == ["Round 3: Mer's turn", "Round 4: Mer's turn"]
    assert again["onlooker"]["log"] == again["log"] and "state" in again


async def test_a_fight_that_has_left_memory_is_sent_whole_again(house):
    relay, _ = await watching(house, "ann")
    house.service.rooms.sweep(idle=0)
    await relay.send("turn.start", token="mer", round=1)
    assert all(view["state"]["turn"]["token"] == "mer" for view in by_viewer(relay.updates[-1]).values())


async def test_a_watch_is_a_relays_and_ends_with_its_fight(house):
    relay, _ = await watching(house, "ann")
    gm = house.seat("crypt")
    assert (await gm.send("relay.watch", present=[]))["code"] == "not_allowed"
    assert (await house.seat("crypt", "ann").send("relay.watch", present=[]))["code"] == "forbidden"
    await gm.send("encounter.delete")
    assert (await relay.send("relay.watch", present=[]))["code"] == "unknown_encounter"
    await relay.send("scene.sync", tokens=TOKENS)
    assert relay.heard == ["result", "update"] and "state" not in relay.updates[-1]


async def test_a_free_roll_is_made_at_once_for_a_player_who_is_away(house):
    relay, _ = await watching(house, "bob")
    halt = await pushed_at_mer(relay)
    assert (halt["kind"], halt["free"], halt["roll_in"], halt["roll_with"]) == ("halt", True, 0, halt["suggested"])
    back = await relay.send("relay.watch", present=["ann"])
    assert back["prompts"][0]["roll_in"] == back["views"]["ann"]["prompts"][0]["roll_in"] > 20


async def test_a_player_is_away_only_if_some_relay_watches_and_nobody_has_them(house):
    relay, _ = await watching(house)
    gm, other, ann = house.seat("crypt"), house.seat("crypt", relay=True), house.seat("crypt", "ann")
    await pushed_at_mer(gm)

    async def is_rolled_at_once():
        return (await gm.send("state.get"))["prompts"][0]["roll_in"] == 0

    for seat, request in ((other, {"type": "relay.watch", "present": ["ann"]}), (ann, {"type": "state.get"})):
        assert await is_rolled_at_once()
        await seat.send(**request)
        assert not await is_rolled_at_once()
        house.service.audience.leave(seat.client)
    house.service.audience.leave(relay.client)
    assert not await is_rolled_at_once()


@pytest.mark.parametrize("mer", [{"traits": []}, {"owners": []}], ids=["it costs the reaction", "it is the GM's"])
async def test_no_other_roll_is_hurried(house, mer):
    relay, _ = await watching(house)
    await relay.send("scene.update", tokens=[{"id": "mer", **mer}])
    halt = await pushed_at_mer(relay)
    assert halt["roll_in"] != 0 and halt["roll_with"] in ("str", "dex")


async def test_nothing_is_rolled_unasked_while_paused(house):
    relay, _ = await watching(house)
    await pushed_at_mer(relay)
    assert (await relay.send("gm.override", op="pause"))["prompts"][0]["roll_in"] is None


async def test_nobody_else_waits_while_the_states_are_worked_out(house, monkeypatch):
    relay, _ = await watching(house, "ann")
    gm, ann, elsewhere = house.seat("crypt"), house.seat("crypt", "ann"), house.seat("cellar")
    await ann.send("state.get")
    begun, go_on, watched = threading.Event(), threading.Event(), updates.watched

    def slowly(*arguments):
        begun.set()
        assert go_on.wait(10)
        return watched(*arguments)

    monkeypatch.setattr(updates, "watched", slowly)
    turn = asyncio.create_task(gm.send("turn.start", token="mer", round=1))
    await asyncio.to_thread(begun.wait, 10)
    assert [len(seat.frames) for seat in (gm, ann, relay)] == [1, 1, 0]
    assert (await elsewhere.send("scene.sync", tokens=TOKENS))["revision"] == 1
    go_on.set()
    await turn
    assert "changes" in json.loads(relay.frames[0])


async def test_the_effects_go_out_even_if_a_state_fails(house, monkeypatch, caplog):
    relay, _ = await watching(house, "ann")
    with monkeypatch.context() as patch:
        patch.setattr(updates, "latest_log", None)
        assert (await relay.send("token.move", token="viol", path=[[1, 0]]))["type"] == "result"
    assert relay.updates[-1]["effects"][0]["to"] == [1, 0] and "could not be sent" in caplog.text
    await relay.send("turn.start", token="mer", round=1)
    assert relay.updates[-1]["state"]["tokens"]["viol"]["at"] == [1, 0]


async def test_too_many_states_are_refused_and_leave_the_relay_as_it_was(house, monkeypatch):
    gm, players = house.seat("hall", relay=True), list("abcdefgh")
    await gm.send("scene.sync", tokens=[hero(one, (n, 0), owners=[one]) for n, one in enumerate(players)])
    monkeypatch.setattr(updates, "MOST_STATE_BYTES", 30_000)
    assert "state" in (await gm.send("relay.watch", present=["a"]))["views"]["a"]
    assert (await gm.send("relay.watch", present=players))["code"] == "too_large"
    await gm.send("turn.next")
    assert [one for one, view in gm.updates[-1]["views"].items() if view.keys() & {"state", "changes"}] == ["a"]
