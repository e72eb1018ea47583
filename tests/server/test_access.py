"""What each kind of key can reach, tried with every type of request."""

import asyncio
import base64
import hashlib
import hmac
import json
import shutil

import pytest

from sidecar.engine.history.faces import ONLOOKER
from sidecar.server.access.pairings import Pairing
from sidecar.server.slices import give_way
from sidecar.wire.requests.schemas import request_types, shipped
from tests.cli.common import FROZEN
from tests.contract import check_reply
from tests.process import KEY
from tests.server.test_pairing import asking, heard
from tests.tabletop import foe, hero

DUEL = [hero("mer", (4, 4), owners=["ann"]), foe("orc", (5, 4))]
PNG = b"\x89PNG\r\n\x1a\n"
EXAMPLES = {type: shipped()[f"requests/{type}.json"]["examples"] for type in sorted(request_types())}


def about(encounter):
    """An example of every request, aimed at that fight if it takes one."""
    for examples in EXAMPLES.values():
        for example in examples:
            fields = {name: value for name, value in example.items() if name != "id"}
            yield fields | {"encounter": encounter if "encounter" in example else None}


async def tabletop(house, name="foundry", is_declared=True):
    seat = house.seat(None)
    await seat.send("address.list")
    seat.client.pairing = Pairing(f"pairing of {name}", name, is_declared)
    house.service.audience.paired.add(seat.client)
    return seat


async def put_picture(seat, encounter, content=PNG):
    piece = base64.b64encode(content).decode()
    return (await seat.send("picture.put", encounter=encounter, size=len(content), at=0, base64=piece))["picture"]


@pytest.mark.asyncio
@pytest.mark.parametrize("theirs", ["planarally", None])
async def test_a_paired_key_gets_nothing_of_another_tabletops_fight(house, theirs):
    gm, foundry = house.seat("secret"), await tabletop(house)
    await gm.send("scene.sync", tokens=DUEL, title="Vexmoor", tabletop=theirs)
    await gm.send("creature.keep", encounter=None, creature={"name": "Vexmoorer"})
    before, answered = await gm.send("state.get", id="look"), set()
    for request in about("secret"):
        reply = await foundry.send(**request)
        assert "Vexmoor" not in json.dumps(reply)
        if reply.get("code") != "forbidden":
            answered.add(request["type"])
    harmless = {"rules.list", "example.list", "scenario.read", "scenario.write", "qr.make", "address.list"}
    assert answered == harmless | {"creature.read", "encounter.list", "hello", "pair.ask", "proof.ask"}
    assert await gm.send("state.get", id="look") == before


@pytest.mark.asyncio
async def test_it_lists_and_plays_its_own_and_cannot_borrow_a_picture_or_move_keys_out(house):
    gm, foundry = house.seat("secret"), await tabletop(house)
    await gm.send("scene.sync", tokens=DUEL)
    await gm.send("scene.sync", tokens=DUEL, encounter="earlier", tabletop="foundry")
    picture = await put_picture(gm, "secret")
    assert (await foundry.send("scene.sync", encounter="unnamed", tokens=DUEL))["revision"] == 1
    assert {one["id"] for one in (await foundry.send("encounter.list"))["encounters"]} == {"earlier", "unnamed"}

    foundry.encounter, place = "earlier", {"id": picture, "x": 0, "y": 0, "width": 9, "height": 9}
    refused = [
        await foundry.send("picture.get", picture=picture, part=0),
        await foundry.send("scene.update", picture=place),
        await foundry.send("gm.edit", picture=place),
        await foundry.send("key.move", to="secret"),
        await foundry.send("scene.sync", encounter="new", tokens=[], tabletop="planarally"),
    ]
    assert {reply["code"] for reply in refused} == {"forbidden"}
    assert await put_picture(foundry, "earlier") == picture
    assert (await foundry.send("scene.update", picture=place))["type"] == "result"
    assert (await foundry.send("picture.get", picture=picture, part=0.0))["parts"] == 1


@pytest.mark.asyncio
async def test_it_hears_no_more_of_a_fight_that_turns_out_to_be_anothers(house):
    gm, foundry = house.seat(None), await tabletop(house)
    assert (await foundry.send("state.get", encounter="later"))["code"] == "unknown_encounter"
    await foundry.send("scene.sync", encounter="given", tokens=DUEL, tabletop="foundry")
    await gm.send("scene.sync", encounter="later", tokens=DUEL)
    await gm.send("scene.update", encounter="given", tabletop="planarally")
    assert (await foundry.send("state.get", encounter="given"))["code"] == "forbidden" and foundry.updates == []


@pytest.mark.asyncio
@pytest.mark.parametrize("type", ["state.get", "encounter.delete"])
async def test_a_request_that_waited_while_another_began_the_fight_is_refused(house, type):
    gm, foundry = house.seat("secret"), await tabletop(house)
    async with house.service.rooms.turn("secret"):
        both = asyncio.gather(gm.send("scene.sync", tokens=DUEL), foundry.send(type, encounter="secret"))
        await give_way()
    assert (await both)[1]["code"] == "forbidden" and foundry.updates == []


@pytest.mark.asyncio
async def test_one_that_named_no_tabletop_keeps_the_fights_that_it_begins_and_gains_no_others(house):
    await house.seat("secret").send("scene.sync", tokens=DUEL, tabletop="foundry")
    bot = await tabletop(house, "my bot", is_declared=False)
    await bot.send("scene.sync", encounter="own", tokens=DUEL, tabletop="foundry")
    assert [one["id"] for one in (await bot.send("encounter.list"))["encounters"]] == ["own"]


@pytest.mark.asyncio
@pytest.mark.parametrize("player", ["ann", ONLOOKER])
async def test_no_request_tells_a_player_or_the_tv_the_title(house, player):
    gm, seat = house.seat("crypt"), house.seat("crypt", player)
    await gm.send("scene.sync", tokens=DUEL, title="Vexmoor")
    heard = [await seat.send("state.get", since=0)]
    await gm.send("gm.edit", title="Vexmoor at the ford")
    heard.append(await seat.send("state.get", since=1))
    await gm.send("gm.undo")
    heard += [await seat.send(**request) for request in about("crypt")]
    heard += [await seat.send("log.get"), await seat.send("log.get", record=True)]
    await gm.send("encounter.delete")
    assert "Vexmoor" not in json.dumps([heard, seat.updates, [frame.decode() for frame in seat.frames]])


def proof_for(sidecar, key, challenge="c"):
    digest = hashlib.sha256(key.encode()).digest()
    with sidecar.socket() as socket:
        socket.send(json.dumps({"type": "proof.ask", "id": "1", "hint": digest[:8].hex(), "challenge": challenge}))
        reply = check_reply("proof.ask", json.loads(socket.recv(30)))
        if reply["type"] == "result":
            assert reply["proof"] == hmac.digest(digest, f"{challenge} {sidecar.port} ".encode(), "sha256").hex()
            socket.send(json.dumps({"type": "hello", "id": "2", "protocol": 1, "key": key}))
            return json.loads(socket.recv(30))["role"]
    return reply["code"]


def test_the_sidecar_proves_that_it_knows_each_kind_of_key_while_that_is_good(sidecar):
    with sidecar.client() as gm, asking(sidecar, name="Foundry: Vexmoor") as (socket, _):
        gm.send("scene.sync", encounter="crypt", tokens=DUEL, title="Vexmoor")
        players = gm.send("key.issue", encounter="crypt", player="ann")["key"]
        [pairing] = gm.send("pair.approve", request=gm.send("pair.list")["asking"][0]["id"])["pairings"]
        keys = [KEY, heard(socket)["key"], players, "wrong"]
        assert pairing.keys() == {"id", "name", "origin", "paired", "tabletop"} and pairing["tabletop"] == "foundry"
        assert [proof_for(sidecar, key) for key in keys] == ["gm", "gm", "player", "unauthorized"]
        with sidecar.client(key=players) as ann:
            assert "Vexmoor" not in json.dumps(ann.hello)
        gm.send("pair.revoke", pairing=pairing["id"])
        gm.send("key.revoke", encounter="crypt", player="ann")
    assert {proof_for(sidecar, key) for key in keys[1:3]} == {"unauthorized"}


def test_a_pairing_from_before_proofs_gets_them_once_its_key_has_been_used(sidecar):
    frozen = FROZEN / "format-2-setup"
    key = json.loads((frozen / "resumed.jsonl").read_text().splitlines()[0])["request"]["key"]
    sidecar.kill()
    shutil.copy(frozen / "setup.json", sidecar.data)
    sidecar.start()
    assert proof_for(sidecar, key) == "unauthorized"
    with sidecar.client("crypt") as gm, sidecar.client("crypt", key) as foundry:
        gm.send("scene.sync", tokens=DUEL, tabletop="foundry")
        assert foundry.send("state.get")["revision"] == 1
    assert proof_for(sidecar, key) == "gm"
