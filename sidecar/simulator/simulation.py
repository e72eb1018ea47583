"""Random play on a real journal, with restarts and repeats, beside a twin that is never disturbed."""

import asyncio
import hashlib
import re
import tempfile
from collections import Counter
from collections.abc import Callable
from itertools import takewhile
from pathlib import Path
from typing import Any

import orjson

from sidecar.engine.history.facts import Json
from sidecar.engine.play.catalog import Catalog
from sidecar.scenario.playing import play
from sidecar.scenario.reading import read_scenario
from sidecar.server.audience import Client
from sidecar.server.service import Service
from sidecar.server.storage.journal import Journal
from sidecar.simulator import boards, checks
from sidecar.simulator.checks import UNSTEADY, FaultError, expect
from sidecar.simulator.moves import Table
from sidecar.simulator.undoing import Undoing
from sidecar.wire.game import Game
from sidecar.wire.views.listing import is_sense
from sidecar.wire.views.state import board_of

ENCOUNTER = "simulated"
EXPECTED_REFUSALS = {"forbidden", "unknown_token", "busy", "not_allowed", "invalid"}
NO_LONGER_ASKED = "prompt.reopen", "stale"
CLOCKS = re.compile(rb'("seconds_left"|"roll_in"):[\d.]+')


def _untimed(message: Json) -> Any:
    return orjson.loads(CLOCKS.sub(rb"\1:0", orjson.dumps(message)))


class Disturbed:
    """The server, but for its sockets. Its relay hears every change, with each player's view."""

    def __init__(self, folder: Path, catalog: Catalog) -> None:
        self.folder, self.catalog, self.frames = folder, catalog, list[bytes]()
        self._start()

    def _start(self) -> None:
        self.service = Service(Journal(self.folder), self.catalog)
        self.relay = Client(self.frames.append, hang_up=lambda: None, relay=True)

    def restart(self) -> None:
        self.close()
        self._start()

    def close(self) -> None:
        self.service.rooms.forget(ENCOUNTER)
        self.service.journal.close()

    async def send(self, request: Json) -> tuple[Json, list[Json]]:
        await self.service.answer(self.relay, orjson.dumps({"id": "look", "encounter": ENCOUNTER} | request).decode())
        frames = list(map(orjson.loads, self.frames))
        self.frames.clear()
        [reply] = [frame for frame in frames if frame["type"] != "update"]
        return reply, [frame for frame in frames if frame is not reply]


class Simulation:
    """`check_message` gets the request's type, or None for an update, and raises if the message breaks its schema."""

    def __init__(self, table: Table, scene: Json, catalog: Catalog, check_message: Callable[[Any, Json], Any]) -> None:
        self.table, self.dice, self.scene, self.catalog, self.check_message = (
            table,
            table.dice,
            scene,
            catalog,
            check_message,
        )
        self.twin, self.mirror = Game(ENCOUNTER, catalog), checks.Mirror()
        self.tally, self.digest = Counter[str](), hashlib.sha256()
        self.answered: list[tuple[Json, Json]] = []
        self.latest: Json = scene
        """The request in hand."""
        self.seen: Json = {}
        self._attacked: set[tuple[str, str]] = set()
        self._undoing, self._numbers = Undoing(), checks.Numbers()
        features = [one for pack in catalog.packs.values() for one in pack.features.values()]
        self._seers = {one.name for one in features if is_sense(one)}

    def run(self, requests: int) -> None:
        """Raises FaultError at the first thing that is wrong."""
        with tempfile.TemporaryDirectory() as folder:
            self.server = Disturbed(Path(folder), self.catalog)
            try:
                asyncio.run(self._run(requests))
            finally:
                self.server.close()

    def before(self, request: Json) -> None:
        """For a subclass."""

    def after(self, request: Json, state: Json) -> None:
        """For a subclass, with checks of its own."""

    async def _run(self, requests: int) -> None:
        for number in range(requests):
            request = (self.table.next_request(self.seen) if number else self.scene) | {"id": str(number)}
            self.before(request)
            await self._play(request)
            await self._disturb()
        await self._check_log_and_export()

    def _ask_twin(self, request: Json) -> Json:
        self.latest = request
        reply = self.twin.send(request)
        for problem in (*map(str, self.twin.encounter.faults), *reply.get("state", {}).get("problems", ())):
            raise FaultError(problem)
        self.check_message(request["type"], reply)
        is_refusal = reply.get("code") in EXPECTED_REFUSALS or (request["type"], reply.get("code")) == NO_LONGER_ASKED
        expect(reply["type"] == "result" or is_refusal, f"{reply.get('message')}. {UNSTEADY}")
        return reply

    async def _play(self, request: Json) -> None:
        before, expected = self.seen, self._ask_twin(request)
        if expected["type"] == "result":
            self.answered.append((request, expected))
        reply, updates = await self.server.send(request)
        expect(_untimed(reply) == _untimed(expected), f"The same fight went two ways. {UNSTEADY}")
        self.digest.update(orjson.dumps(_untimed(reply)))
        self.seen = self._ask_twin({"type": "state.get"})
        state = self.seen["state"]
        if reply["type"] == "error":
            expect(self.seen == before, f"A refused request changed something. {UNSTEADY}")
            self.tally[reply["code"]] += 1
        else:
            self.answered[-1] = request, reply
            self._count(request, before)
            if checked := self._undoing.follow(request, before, self.seen, self._is_ruled()):
                self.tally[checked] += 1
            if request["type"] in ("gm.undo", "gm.redo", "gm.edit", "scene.update", "scene.sync"):
                self._check_board()
        self.mirror.follow(
            request if reply["type"] == "result" else {}, updates[0]["effects"] if updates else [], state
        )
        self._numbers.follow(request, state)
        self.after(request, state)
        for update in updates:
            self.check_message(None, update)
        for player in boards.PLAYERS:
            told = [update["views"].get(player, update["onlooker"]) for update in updates]
            unknown = checks.unknown_to(player, state, self._attacked, self._seers)
            for message in told + [reply] * (request.get("as") == player):
                checks.check_secrets(message, player, state, unknown)
            for look in self._looks(player):
                checks.check_secrets(self._ask_twin(look | {"as": player}), player, state, unknown)
            self.tally["secrets"] += len(unknown)

    def _count(self, request: Json, before: Json) -> None:
        self.tally.update([request["type"], *filter(None, [request.get("action")])])
        self.tally.update(prompt["kind"] for prompt in self.seen["prompts"])
        is_amended = request["type"] == "attack.result" and request["attack"] != (before["attack"] or {}).get("id")
        if (is_amended or request["type"] == "prompt.reopen") and self.seen["revision"] != before["revision"]:
            self.tally["amended"] += is_amended
            self._undoing.forget()
        if before and before["waiting"] and request["type"] == "scene.update":
            self.tally["edits under a question"] += 1
        # An attack reveals its maker as it is declared, even where a question then comes before the roll.
        for creature, players in self.twin.fight.slots["revealed"].items():
            self._attacked.update((creature, player) for player in players)

    def _is_ruled(self) -> bool:
        """Since the latest aside or step. The log would not say, if the rule had said the same before an undo."""
        latest = takewhile(
            lambda fact: fact.slot not in ("aside", "undo"), reversed(self.twin.encounter.timeline.facts)
        )
        return any(fact.why and fact.why.rule not in (None, "gm") for fact in latest)

    def _check_board(self) -> None:
        """A legal board is one that a tabletop could have sent."""
        fresh, sync = Game(ENCOUNTER, self.catalog), {"type": "scene.sync"} | board_of(self.twin.encounter)
        reply = fresh.send(sync)
        expect(reply["type"] == "result", f"The board is not legal: {reply.get('message')}")
        expect(fresh.fight.slots["at"] == self.twin.fight.slots["at"], "A token stands between cells")

    def _looks(self, player: str) -> list[Json]:
        tokens = self.seen["state"]["tokens"]
        looks: list[Json] = [{"type": "state.get"}]
        for id in [id for id, token in tokens.items() if player in token["owners"]][:1]:
            path = [boards.position(self.dice, self.seen["state"]["grid"])]
            looks += [{"type": "token.modifiers", "token": id}, {"type": "path.preview", "token": id, "path": path}]
        return [{"type": "log.get", "after": max(0, self.seen["revision"] - 2)}, self.dice.choice(looks)]

    async def _disturb(self) -> None:
        if self.dice.random() < 0.06:
            self.server.restart()
            self.tally["restarts"] += 1
            now, _ = await self.server.send({"type": "state.get", "id": "1st"})
            expect(_untimed(now) == _untimed(self.seen | {"id": "1st"}), f"A restart changed something. {UNSTEADY}")
        if self.dice.random() < 0.02:
            present = self.dice.sample(boards.PLAYERS, self.dice.randrange(3))
            watched, _ = await self.server.send({"type": "relay.watch", "present": present})
            self.check_message("relay.watch", watched)
            expect(watched["state"] == self.seen["state"], f"A relay was sent another state. {UNSTEADY}")
            self.tally["watches"] += 1
        if self.dice.random() < 0.1:
            request, reply = self.dice.choice(self.answered)
            expect(await self.server.send(request) == (reply, []), "A repeated request was answered differently")

    async def _check_log_and_export(self) -> None:
        self.server.restart()
        whole_log, state = {"type": "log.get", "limit": 10000}, self.seen["state"]
        log = self._ask_twin(whole_log)["log"]
        expect((await self.server.send(whole_log))[0]["log"] == log, f"A restart changed the log. {UNSTEADY}")
        for player in boards.PLAYERS:
            unknown = checks.unknown_to(player, state, self._attacked, self._seers)
            checks.check_secrets(self._ask_twin(whole_log | {"as": player}), player, state, unknown)
        exported, _ = await self.server.send({"type": "encounter.export"})
        replayed = Game(ENCOUNTER, self.catalog)
        list(play(read_scenario(exported["text"], self.catalog), replayed))
        same = replayed.send({"type": "state.get"}) == self.seen and replayed.send(whole_log)["log"] == log
        expect(same, f"Its export played differently. {UNSTEADY}")
