"""The real process, killed in the middle of random play."""

import json
import threading
from contextlib import suppress

import pytest
from websockets.exceptions import ConnectionClosed

from sidecar.wire.game import Game
from tests.simulator.fights import deal

KILLS, BATCHES = 48, 4


@pytest.mark.parametrize("seed", range(BATCHES))
def test_no_answered_request_is_lost_and_none_is_applied_twice(sidecar, seed):
    (table, scene), twin = deal(11 * seed), Game("crypt")
    dice, scene["rules"] = table.dice, {"preset": "tactical", "timeout": 0}
    played = []

    def play_on():
        """The twin plays it first, so the right answer is known whether or not the server lives to give it."""
        request = table.next_request(twin.send({"type": "state.get"})) if played else scene
        if request.get("op") != "rules":
            request |= {"id": str(len(played)), "encounter": "crypt"}
            played.append((json.dumps(request), json.loads(json.dumps(twin.send(request)))))

    def ask(client, number):
        while number == len(played):
            play_on()
        request, expected = played[number]
        assert client.raw(request) == expected
        return number + 1

    answered = 0
    for _ in range(KILLS // BATCHES):
        with sidecar.client("crypt") as client:
            revision = client.send("state.get").get("revision", 0)
            promised = max([reply.get("revision", 0) for _, reply in played[:answered]], default=0)
            assert promised <= revision <= twin.encounter.revision
            # One is always answered, so the fight goes on however slow the machine is.
            answered = ask(client, answered)
            killer = threading.Timer(dice.uniform(0, 0.02), sidecar.kill)
            killer.start()
            with suppress(ConnectionClosed):
                while True:
                    answered = ask(client, answered)
            killer.join()
        sidecar.start()

    with sidecar.client("crypt") as client:
        for request, expected in played[answered:] + [entry for entry in played if entry[1]["type"] == "result"]:
            assert client.raw(request) == expected
        assert client.send("state.get", id="last") == twin.send({"type": "state.get", "id": "last"})
