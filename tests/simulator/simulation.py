"""Random play on a real journal, with restarts and repeats, beside a twin that is never disturbed."""

import asyncio
import hashlib
import json
import random
import tempfile
from collections import Counter
from pathlib import Path

from sidecar.scenario.playing import play
from sidecar.scenario.reading import read_scenario
from sidecar.server.audience import Client
from sidecar.server.journal import Journal
from sidecar.server.service import Service
from sidecar.wire.game import Game
from tests.contract import check_reply
from tests.simulator import boards, checks
from tests.simulator.moves import next_request

ENCOUNTER = "simulated"
STEPS = ("token.move", "token.act", "attack.declare", "turn.start", "gm.override")
EXPECTED_REFUSALS = {"forbidden", "unknown_token", "busy", "not_allowed", "invalid"}


def _untimed(message):
    return json.loads(
        json.dumps(message),
        object_hook=lambda fields: fields | ({"seconds_left": 0} if "seconds_left" in fields else {}),
    )


class Disturbed:
    """The server, but for its sockets. Its relay hears every change, with each player's view."""

    def __init__(self, folder):
        self.folder, self.service = folder, None
        self.restart()

    def restart(self):
        if self.service:
            self.close()
        self.service, self.frames = Service(Journal(self.folder)), []
        self.relay = Client(self.frames.append, hang_up=None, relay=True)

    def close(self):
        self.service.rooms.forget(ENCOUNTER)
        self.service.journal.close()

    async def send(self, request):
        await self.service.answer(self.relay, json.dumps({"id": "look", "encounter": ENCOUNTER} | request))
        reply, *updates = map(json.loads, self.frames)
        self.frames.clear()
        return reply, updates


class Simulation:
    def __init__(self, seed, folder):
        self.dice, self.tally, self.digest = random.Random(seed), Counter(), hashlib.sha256()
        self.server, self.twin, self.mirror = Disturbed(folder), Game(ENCOUNTER), checks.Mirror()
        rules = boards.MIXES[seed % len(boards.MIXES)]
        self.scene = boards.scene(self.dice, rules, boards.GRIDS[seed // len(boards.MIXES) % len(boards.GRIDS)])
        self.answered, self.attacked, self.ranked_by_gm, self.before_steps = [], set(), set(), []
        self.seen = None

    async def run(self, requests, trace):
        for number in range(requests):
            request = (next_request(self.dice, self.seen) if number else self.scene) | {"id": str(number)}
            trace(json.dumps(request))
            await self._play(request)
            await self._disturb()
        await self._check_log_and_export()

    async def _play(self, request):
        before, expected = self.seen, self.twin.send(request)
        reply, updates = await self.server.send(request)
        assert _untimed(reply) == _untimed(expected), "the twins answered differently"
        check_reply(request["type"], reply, reference=False)
        self.digest.update(json.dumps(_untimed(reply)).encode())
        self.seen = self.twin.send({"type": "state.get"})
        state = self.seen["state"]
        if reply["type"] == "error":
            assert reply["code"] in EXPECTED_REFUSALS, reply
            assert self.seen == before, "a refusal changed something"
            self.tally[reply["code"]] += 1
        else:
            self.answered.append((request, reply))
            self._count(request, before)
            self._check_undo(request, before)
        for update in updates:
            check_reply(None, update, reference=False)
        self.mirror.follow(
            request if reply["type"] == "result" else {}, updates[0]["effects"] if updates else [], state
        )
        self.tally["behind the front"] += checks.check_ranks(state, self.ranked_by_gm)
        for player in boards.PLAYERS:
            told = [update["views"].get(player, update["onlooker"]) for update in updates]
            told += [reply] if request.get("as") == player else []
            self.tally["secrets"] += checks.check_secrets(told + self._looks(player), player, state, self.attacked)

    def _count(self, request, before):
        self.tally[request["type"]] += 1
        self.tally.update(prompt["kind"] for prompt in self.seen["prompts"])
        if before and request["type"] == "attack.result" and request["attack"] != (before["attack"] or {}).get("id"):
            self.tally["amended"] += 1
            self.before_steps = [None] * len(self.before_steps)
        if before and before["waiting"] and request["type"] == "scene.update":
            self.tally["edits under a question"] += 1
        if request.get("op") == "rank":
            self.ranked_by_gm.add(request["token"])
        # An attack reveals its maker as it is declared, even where a question then comes before the roll.
        attacks = [request] if request["type"] == "attack.declare" else []
        if request.get("option") == "take" and "risk" in (offer := before["prompts"][0]):
            attacks.append({"attacker": offer["token"], "target": offer["target"]})
        for attack in filter(None, [*attacks, self.seen["attack"]]):
            target = self.seen["state"]["tokens"].get(attack["target"], {})
            self.attacked.update((attack["attacker"], player) for player in target.get("owners", ()))

    def _check_undo(self, request, before):
        """Exactness can be asked only where no edit or amendment, which undo keeps, has come between."""
        if request["type"] in STEPS:
            self.before_steps.append(before)
        elif request["type"].startswith("scene."):
            self.before_steps = [None] * len(self.before_steps)
        elif request["type"] == "gm.undo" and self.before_steps and (then := self.before_steps.pop()):
            assert checks.as_undo_restores(self.seen) == checks.as_undo_restores(then), "undo was not exact"
            self.tally["exact undos"] += 1

    def _looks(self, player):
        tokens = self.seen["state"]["tokens"]
        looks = [{"type": "state.get"}, {"type": "log.get", "after": max(0, self.seen["revision"] - 5)}]
        for id in [id for id, token in tokens.items() if player in token["owners"]][:1]:
            path = [boards.position(self.dice, self.seen["state"]["grid"])]
            looks += [{"type": "token.modifiers", "token": id}, {"type": "path.preview", "token": id, "path": path}]
        return [check_reply(look["type"], self.twin.send(look | {"as": player}), reference=False) for look in looks]

    async def _disturb(self):
        if self.dice.random() < 0.06:
            self.server.restart()
            self.tally["restarts"] += 1
            now, _ = await self.server.send({"type": "state.get", "id": "1st"})
            assert _untimed(now) == _untimed(self.seen | {"id": "1st"}), "a restart changed something"
        if self.dice.random() < 0.1:
            request, reply = self.dice.choice(self.answered)
            assert await self.server.send(request) == (reply, []), "a repeat was answered differently"

    async def _check_log_and_export(self):
        self.server.restart()
        whole_log = {"type": "log.get", "limit": 10000}
        log = self.twin.send(whole_log)["log"]
        assert (await self.server.send(whole_log))[0]["log"] == log, "a restart changed the log"
        for player in boards.PLAYERS:
            checks.check_secrets(
                [self.twin.send(whole_log | {"as": player})], player, self.seen["state"], self.attacked
            )
        exported, _ = await self.server.send({"type": "encounter.export"})
        replayed = Game(ENCOUNTER)
        list(play(read_scenario(exported["text"]), replayed))
        assert replayed.send({"type": "state.get"}) == self.seen, "the export played differently"
        assert replayed.send(whole_log)["log"] == log


def simulate(seed, requests, trace=lambda line: None):
    """Returns what happened how often, and a digest of every reply."""
    with tempfile.TemporaryDirectory() as folder:
        simulation = Simulation(seed, Path(folder))
        try:
            asyncio.run(simulation.run(requests, trace))
        except Exception as error:
            error.add_note(f"Reproduce it: make simulate ARGS='--first {seed} --seeds 1 --requests {requests} --trace'")
            raise
        finally:
            simulation.server.close()
    return simulation.tally, simulation.digest.hexdigest()
