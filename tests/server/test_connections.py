import json
import socket
from contextlib import ExitStack, suppress

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.frames import Frame, Opcode

from sidecar import __version__
from sidecar.server.access import keys
from sidecar.server.connection import MOST_STRANGERS
from tests.contract import check_reply
from tests.process import KEY
from tests.tabletop import foe, hero

TOKENS = [hero("knight", (2, 2), owners=["ann"]), foe("ghoul", (2, 3)), foe("lurker", (5, 5), hidden=True)]


@pytest.fixture
def gm(sidecar):
    with sidecar.client("crypt") as client:
        client.send("scene.sync", tokens=TOKENS, title="The crypt")
        yield client


def place(client, token, x, y, **fields):
    return client.send("token.move", token=token, path=[[x, y]], mode="place", **fields)


def bare_socket(sidecar):
    """A WebSocket with no library behind it to read, or answer pings."""
    bare = socket.create_connection(("127.0.0.1", sidecar.port), timeout=30)
    bare.sendall(
        b"GET /ws HTTP/1.1\r\nHost: 127.0.0.1\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
        b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
    )
    assert bare.recv(4096).startswith(b"HTTP/1.1 101")
    return bare


def frame(request):
    return Frame(Opcode.TEXT, json.dumps(request).encode()).serialize(mask=True)


def assert_closed(connection):
    with pytest.raises(ConnectionClosed):
        connection.recv(timeout=30)


def test_the_first_request_must_be_a_good_hello(sidecar):
    hello = {"type": "hello", "id": "1", "protocol": 1, "key": KEY}
    for first in ["{", hello | {"key": KEY + "é"}, hello | {"protocol": 2}, {"type": "encounter.list", "id": "1"}]:
        with sidecar.socket() as stranger:
            stranger.send(first if isinstance(first, str) else json.dumps(first))
            assert check_reply(None, json.loads(stranger.recv(timeout=30)))["code"] == "unauthorized"
            assert_closed(stranger)
    with sidecar.client() as client:
        assert check_reply("hello", client.hello)["version"] == __version__


def test_wrong_keys_wait_longer_and_longer():
    guesses = keys.Guesses()
    delays = [guesses.delay("127.0.0.2") for _ in range(20)]
    assert delays[:4] == [0, 0, 0, 0.25] and delays == sorted(delays) and delays[-1] == keys.LONGEST_DELAY
    assert guesses.delay("127.0.0.3") == 0


def test_rubbish_leaves_the_connection_open_and_a_huge_frame_closes_it(gm):
    frames = {
        "\ufeff{}": "bad_json",
        b"{}": "bad_json",
        "3": "invalid",
        "[" * 2000: "too_large",
        '"\\ud800"': "bad_json",
    }
    assert {frame: check_reply(None, gm.raw(frame))["code"] for frame in frames} == frames
    assert gm.send("hello", encounter=None, protocol=1, key=KEY)["code"] == "not_allowed"
    assert gm.send("state.get")["revision"] == 1
    with pytest.raises(ConnectionClosed) as closed:
        gm.raw(" " * (4 * 2**20 + 1))
    assert closed.value.rcvd is None or closed.value.rcvd.code == 1009


def test_each_watcher_gets_its_own_view_and_a_relay_gets_them_all(sidecar, gm):
    key = check_reply("key.issue", gm.send("key.issue", player="ann"))["key"]
    with sidecar.client("crypt", key) as ann, sidecar.client("crypt", relay=True) as relay:
        result = place(relay, "lurker", 6, 6)
        own = check_reply(None, relay.update())
        assert own["effects"] == result["effects"] == gm.update()["effects"] != []
        assert (
            own["views"] == {"ann": ann.update()} and own["views"]["ann"]["effects"] == own["onlooker"]["effects"] == []
        )
        assert place(ann, "knight", 1, 1)["revision"] == gm.update()["revision"]
        ann.send("state.get")
        assert ann.updates == []


def test_other_encounters_and_repeats_send_no_update(sidecar, gm):
    with sidecar.client("tower") as other:
        other.send("scene.sync", tokens=TOKENS)
        first = place(other, "knight", 0, 0, encounter="crypt", id="once")
        assert place(other, "knight", 0, 0, encounter="crypt", id="once") == first
        assert other.send("state.get", encounter="crypt", id="once")["code"] == "id_reused"
        assert place(other, "knight", 0, 1, id="once")["type"] == "result"
    gm.send("state.get")
    assert [update["revision"] for update in gm.updates] == [2]


def test_a_players_key_is_for_one_player_and_one_encounter(sidecar, gm):
    gm.send("scene.sync", encounter="tower", tokens=TOKENS)
    issued = gm.send("key.issue", player="ann", id="issue")
    assert gm.send("key.issue", player="ann", id="issue") == issued
    sidecar.kill()
    sidecar.start()
    with sidecar.client("crypt", issued["key"], relay=True) as ann:
        assert [ann.hello[field] for field in ("role", "player", "encounter")] == ["player", "ann", "crypt"]
        assert list(ann.send("state.get")["state"]["tokens"]) == ["ghoul", "knight"]
        refused = [
            ann.send("state.get", encounter="tower"),
            ann.send("state.get", **{"as": "bob"}),
            ann.send("key.issue", player="bob"),
            ann.send("encounter.export"),
            ann.send("encounter.delete"),
            ann.send("encounter.list", encounter=None),
            place(ann, "ghoul", 0, 0),
        ]
        assert {reply["code"] for reply in refused} == {"forbidden"}
        place(ann, "knight", 0, 0)
        ann.send("state.get")
        assert ann.updates == []


@pytest.mark.parametrize("ending", ["key.revoke", "key.issue"])
def test_an_ended_key_is_thrown_out(sidecar, gm, ending):
    key = gm.send("key.issue", player="ann")["key"]
    with sidecar.client("crypt", key) as ann:
        check_reply(ending, gm.send(ending, player="ann"))
        assert_closed(ann.socket)
    with sidecar.client("crypt", key) as ann:
        assert ann.hello["code"] == "unauthorized"
    assert check_reply("key.list", gm.send("key.list"))["players"] == ["ann"] * (ending == "key.issue")


def test_listing_and_deleting(sidecar, gm):
    gm.send("turn.start", token="knight", round=3)
    key = gm.send("key.issue", player="ann")["key"]
    [listed] = check_reply("encounter.list", gm.send("encounter.list", encounter=None))["encounters"]
    assert [listed[field] for field in ("id", "title", "round", "tokens", "live")] == ["crypt", "The crypt", 3, 3, True]
    with sidecar.client("crypt", key) as ann:
        check_reply("encounter.delete", gm.send("encounter.delete"))
        assert check_reply(None, ann.update())["deleted"]
        assert_closed(ann.socket)
    assert gm.send("state.get")["code"] == gm.send("encounter.delete")["code"] == "unknown_encounter"
    assert gm.send("scene.sync", tokens=TOKENS)["revision"] == 1 and gm.send("key.list")["players"] == []


def test_silence_answers_one_question_after_another(gm):
    tokens = [*TOKENS, hero("squire", (1, 3), orders={"opportunity": "always"})]
    gm.send("scene.sync", tokens=tokens, rules={"opportunity": {}, "timeout": 0.2})
    assert gm.send("token.move", token="ghoul", path=[[8, 4]])["attack"]["seconds_left"] == 1
    updates = [gm.update()]
    while updates[-1]["waiting"]:
        updates.append(gm.update())
    assert updates[-1]["effects"][-1]["to"] == [8, 4]
    log = [line["text"] for line in gm.send("log.get")["log"]]
    assert "Knight lets the attack of opportunity pass" in log
    assert "Squire's attack on Ghoul got no result and is dropped" in log


def test_the_clock_starts_anew_after_a_restart(sidecar, gm):
    gm.send("scene.sync", tokens=TOKENS, rules={"opportunity": {}, "timeout": 2})
    gm.send("token.move", token="ghoul", path=[[2, 8]])
    sidecar.kill()
    sidecar.start()
    with sidecar.client("crypt") as again:
        assert again.send("state.get")["prompts"][0]["seconds_left"] > 0
        assert again.update()["prompts"] == []


def test_a_client_that_floods_and_never_reads_is_dropped_while_the_rest_play_on(sidecar, gm):
    def army_is_watched():
        return any(
            one["live"] for one in gm.send("encounter.list", encounter=None)["encounters"] if one["id"] == "army"
        )

    with sidecar.client("army") as founder:
        founder.send("scene.sync", tokens=[foe(f"orc{n}", (n, 0)) for n in range(300)])
    while army_is_watched():
        pass
    hello = {"type": "hello", "id": "1", "protocol": 1, "key": KEY}
    look = {"type": "state.get", "id": "2", "encounter": "army"}
    with bare_socket(sidecar) as flooder:
        flooder.sendall(frame(hello) + frame(look) * 1000)
        while not army_is_watched():
            pass
        moves = 0
        while army_is_watched():
            moves += place(gm, "knight", moves % 2, 0)["type"] == "result"
    # Had the flood been served in one go, no move could have come between its first request and its end.
    assert moves > 1


def test_strangers_who_never_say_hello_cannot_keep_the_gm_out(sidecar):
    with ExitStack() as stack:
        idlers = [stack.enter_context(bare_socket(sidecar)) for _ in range(MOST_STRANGERS + 10)]
        with sidecar.client() as client:
            assert client.hello["role"] == "gm"
        with suppress(ConnectionResetError):
            assert idlers[0].recv(1) == b""
