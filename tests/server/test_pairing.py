import asyncio
import json
import os
from contextlib import ExitStack, contextmanager
from socket import create_connection

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from sidecar.server.access import pairings
from sidecar.wire.errors import RequestError
from tests.contract import check_reply
from tests.process import Sidecar

FOUNDRY = "http://localhost:30000"


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    running = Sidecar(tmp_path_factory.mktemp("pairing"))
    yield running
    running.kill()


@contextmanager
def asking(sidecar, origin=FOUNDRY, name="Foundry", **options):
    with sidecar.socket(origin=origin, **options) as socket:
        socket.send(json.dumps({"type": "pair.ask", "id": "ask", "name": name}))
        yield socket, heard(socket)


def heard(socket):
    return check_reply("pair.ask", json.loads(socket.recv(30)), reference=False)


def listed(gm, origin):
    return [one for one in check_reply("pair.list", gm.send("pair.list"))["asking"] if one["origin"] == origin]


def test_a_key_comes_only_with_approval_plays_as_a_gm_and_ends_when_revoked(served):
    with served.client() as gm, asking(served, name="<b>Crypt</b>") as (socket, asked):
        [shown] = listed(gm, FOUNDRY)
        assert (shown["name"], shown["code"]) == ("<b>Crypt</b>", asked["code"])
        for guess in (asked["code"], shown["id"]):
            with served.client(key=guess) as stranger:
                assert stranger.hello["code"] == "unauthorized"
        approved = gm.send("pair.approve", request=shown["id"])
        key = heard(socket)["key"]
        assert key not in json.dumps(approved) + (served.data / "setup.json").read_text()
        assert gm.send("pair.approve", request=shown["id"])["code"] == "stale"

    served.kill()
    served.start()
    with served.client() as gm, served.client("crypt", key, relay=True) as foundry:
        assert check_reply("hello", foundry.hello).items() >= {"role": "gm", "paired": True}.items()
        assert foundry.send("scene.sync", tokens=[])["type"] == "result"
        assert "views" in foundry.update()
        assert foundry.send("key.issue", player="ada")["code"] == "forbidden"
        foundry.encounter = None
        for type in ("pair.list", "foundry.find", "app.stop"):
            assert foundry.send(type)["code"] == "forbidden"
        assert gm.send("pair.revoke", pairing=shown["id"])["pairings"] == []
        with pytest.raises(ConnectionClosed):
            foundry.update()
    with served.client(key=key) as revoked:
        assert revoked.hello["code"] == "unauthorized"


def test_declined_replaced_and_withdrawn(served):
    origin = "https://ads.example"
    with served.client() as gm:
        with asking(served, origin) as (first, _), asking(served, origin) as (_, second):
            assert heard(first)["code"] == "expired"
            assert [one["code"] for one in listed(gm, origin)] == [second["code"]]
        while listed(gm, origin):
            pass
        with asking(served, origin) as (socket, _):
            gm.send("pair.decline", request=listed(gm, origin)[0]["id"])
            assert heard(socket)["code"] == "declined"
        with asking(served, origin) as (_, again):
            assert again["code"] == "busy"


def test_nobody_asks_through_a_proxy_or_by_another_name_or_with_no_name(served):
    for header in ("Via", "Forwarded", "X-Forwarded-Proto", "X-Real-IP", "CF-Connecting-IP", "True-Client-IP"):
        with asking(served, additional_headers={header: "1.1 proxy"}) as (_, relayed):
            assert relayed["code"] == "forbidden"
    with connect("ws://game.example/ws", sock=create_connection(("127.0.0.1", served.port))) as socket:
        socket.send(json.dumps({"type": "pair.ask", "id": "ask", "name": "Foundry"}))
        assert heard(socket)["code"] == "forbidden"
    with asking(served, name="") as (_, nameless):
        assert (nameless["code"], nameless["path"]) == ("invalid", "/name")


def pair(house, origin=FOUNDRY):
    kept = house.service.setup.pairings
    with kept.ask("Foundry", origin) as ask:
        kept.approve(ask.id)
        return ask.answer.result()


@pytest.mark.asyncio
async def test_a_request_expires_and_cannot_then_be_approved(house, monkeypatch):
    monkeypatch.setattr(pairings, "ASKING_SECONDS", 0)
    with house.service.setup.pairings.ask("Foundry", FOUNDRY) as ask:
        assert (await asyncio.wait_for(ask.answer, 30)).code == "expired"
        assert (await house.seat(None).send("pair.approve", request=ask.id))["code"] == "stale"


@pytest.mark.asyncio
async def test_requests_are_limited_at_once_and_by_the_minute(house, monkeypatch):
    kept = house.service.setup.pairings
    with ExitStack() as stack:
        codes = {stack.enter_context(kept.ask("", f"http://{n}.example")).code for n in range(pairings.MOST_ASKING)}
        assert len(codes) == pairings.MOST_ASKING
        with pytest.raises(RequestError, match="Others are waiting"):
            pair(house)
    for _ in range(pairings.MOST_A_MINUTE_FROM_ONE):
        with kept.ask("", "http://nag.example"):
            pass
    with pytest.raises(RequestError, match="too many"):
        pair(house, "http://nag.example")
    assert kept.holder(pair(house))
    monkeypatch.setattr(pairings, "MINUTE", 0)
    assert kept.holder(pair(house, "http://nag.example"))


@pytest.mark.asyncio
async def test_a_player_cannot_approve(house):
    with house.service.setup.pairings.ask("Foundry", FOUNDRY) as ask:
        reply = await house.seat("crypt", "ada").send("pair.approve", request=ask.id, encounter=None)
        assert reply["code"] == "forbidden" and not ask.answer.done()


@pytest.mark.asyncio
async def test_changing_the_gms_key_ends_every_pairing(house):
    key = pair(house)
    house.restart("another-key-altogether")
    assert house.service.setup.pairings.holder(key) is None
    assert (await house.seat(None).send("pair.list"))["pairings"] == []
    house.restart()
    assert house.service.setup.pairings.holder(key) is None


@pytest.mark.asyncio
async def test_an_approval_that_cannot_be_stored_gives_no_key_and_can_be_tried_again(house, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    gm = house.seat(None)
    with house.service.setup.pairings.ask("Foundry", FOUNDRY) as ask:
        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", full)
            assert "No space left" in (await gm.send("pair.approve", request=ask.id))["message"]
        assert not ask.answer.done() and (await gm.send("pair.list"))["pairings"] == []
        assert len((await gm.send("pair.approve", request=ask.id))["pairings"]) == 1


@pytest.mark.asyncio
@pytest.mark.parametrize("damage", [b"", b"[1]", b"\xff\x00", b'{"pairings": []}', b'{"foundry": null}'])
async def test_a_damaged_file_of_pairings_is_named_and_stops_nothing(house, caplog, damage):
    (house.folder / "setup.json").write_bytes(damage)
    house.restart()
    assert "setup.json" in caplog.text
    assert house.service.setup.pairings.holder(pair(house))
