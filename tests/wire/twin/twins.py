"""One seed: a plain fight, and a haunted one that also has the secrets."""

import asyncio
import json
import re
import tempfile
from collections import Counter
from contextlib import closing, suppress
from pathlib import Path
from random import Random

from sidecar.engine.play.catalog import Rulebook
from sidecar.server.audience import Client
from sidecar.simulator.checks import unknown_to
from sidecar.simulator.simulation import ENCOUNTER, Disturbed
from sidecar.wire.game import CHANGES, LOOKS
from sidecar.wire.presets import BUILT_IN
from sidecar.wire.requests.schemas import request_schema, request_types
from tests.wire.twin.dealing import LURKERS, UNSEEN, Dealer, cases, reported

PLAYERS = ("ann", "bob", "a guest")
CLOCKS = ("seconds_left", "roll_in")
ABOUT_A_FIGHT = sorted(type for type in request_types() if "encounter" in request_schema(type)["required"])
PLAYED = ("at", "elevation", "conditions", "stances", "focus", "rank", "reaction")


class LeakError(AssertionError):
    def __init__(self, where, plain, haunted):
        super().__init__(f"{where} is {json.dumps(haunted)}, and without the secret {json.dumps(plain)}")
        self.where = re.sub(r"<\w+>|\d+", "*", where)


class PartedError(Exception):
    """A secret has done something, or may rightly be known, so the two fights are no longer the same."""


def compare(plain, haunted, where):
    if plain == haunted:
        return
    if isinstance(plain, dict) and isinstance(haunted, dict):
        for key in {**plain, **haunted}:
            if key not in CLOCKS:
                compare(plain.get(key, "absent"), haunted.get(key, "absent"), f"{where}/{key}")
    elif isinstance(plain, list) and isinstance(haunted, list) and len(plain) == len(haunted):
        for index, pair in enumerate(zip(plain, haunted, strict=True)):
            compare(*pair, f"{where}/{index}")
    else:
        raise LeakError(where, plain, haunted)


def rulings(seen):
    """What an unseen creature may change just by standing there: a total, a square that is taken, whose turn it is."""
    attack, state = seen["attack"], seen["state"]
    return {
        "waiting": seen["waiting"],
        "declined": seen["reopen"],
        "turn": state["turn"],
        "order": [id for sharing in state["turn_order"] for id in sharing if id not in LURKERS],
        "totals": attack and [attack[total] for total in ("bonus", "roll", "ignore_shield")],
        "rolls": [[prompt.get("grounds"), prompt.get("dc")] for prompt in seen["prompts"]],
        "options": [[one | {"changes": None} for one in prompt["options"]] for prompt in seen["prompts"]],
        "tokens": {id: [one[field] for field in PLAYED] for id, one in state["tokens"].items() if id not in LURKERS},
    }


def _others(seen):
    tokens = seen["state"]["tokens"]
    return seen["waiting"], [tokens[id] | {"sources": None} for id in tokens if id not in LURKERS]


def traps(state):
    return [patch for patch in state["terrain"] if patch.get("secret")]


class Server(Disturbed):
    async def send(self, request):
        """A relay that watches gets its update before its answer."""
        first, rest = await super().send(request)
        reply, *updates = sorted([first, *rest], key=lambda frame: frame["type"] == "update")
        return reply, updates


class Twins:
    """`tally` counts what has been compared, and steers the requests toward the types that have been least."""

    def __init__(self, seed, catalog=BUILT_IN, trace=lambda line: None):
        self.dice, self.catalog, self.trace = Random(seed), catalog, trace
        self.dealer, self.tally = Dealer(self.dice, catalog), Counter()
        self.mix, self.secret = cases(catalog)[seed % len(cases(catalog))]
        self.count, self.traps = 0, []
        self.seen = self.truth = None
        """The GM's latest `state.get` of the plain fight, and of the haunted one."""
        self.since = dict.fromkeys(PLAYERS, 0)

    def play(self, steps):
        with tempfile.TemporaryDirectory() as one, tempfile.TemporaryDirectory() as other:
            servers = [Server(Path(folder), self.catalog) for folder in (one, other)]
            with closing(servers[0]) as self.plain, closing(servers[1]) as self.haunted:
                for server in servers:
                    server.service.journal.db.run("PRAGMA synchronous = OFF")
                with suppress(PartedError):
                    asyncio.run(self._play(steps))
        return self.tally

    async def _play(self, steps):
        dice, scene = self.dice, self.dealer.scene(self.mix)
        ids = () if self.secret == "ground" else LURKERS[: dice.randint(1, 2)]
        lurkers = [self.dealer.lurker(id, self.secret, scene) for id in ids]
        if lurkers and dice.random() < 0.3:
            # In the plain fight this names nobody, and so is no source. A condition that had effects would be a deed.
            condition = dice.choice([one["name"] for one in self.dealer.listed["conditions"] if one["harmless"]])
            dice.choice(scene["tokens"]).update(conditions=[condition], sources={condition: [LURKERS[0]]})
        ground = [] if lurkers else [self.dealer.trap(), self.dealer.trap()]
        self.traps = ground
        await self._step(scene, scene | {"tokens": scene["tokens"] + lurkers, "terrain": ground + scene["terrain"]})
        if dice.random() < 0.25:
            # From now on each update also has every viewer's state.
            watch = {"type": "relay.watch", "present": list(PLAYERS)}
            self._compare_updates("relay.watch", *[[(await one.send(watch))[0]] for one in (self.plain, self.haunted)])
        if dice.random() < 0.25:
            await self._watch(dice.sample(PLAYERS, 2))
        for _ in range(steps):
            await (self._in_secret() if dice.random() < 0.12 else self._in_the_open())
        await self._look({"type": "log.get", "as": dice.choice(PLAYERS)})
        await self._all_the_rest()

    # Requests

    async def _watch(self, present):
        """From now on the updates have their states and logs."""
        request = {"type": "relay.watch", "present": present}
        self._compare_updates("relay.watch", *[[(await one.send(request))[0]] for one in (self.plain, self.haunted)])
        self.tally["watched"] += 1

    async def _in_the_open(self):
        dice, ids = self.dice, list(self.seen["state"]["tokens"])
        if dice.random() < 0.25:
            type = min(dice.sample(sorted(CHANGES), 3), key=self.tally.__getitem__)
            request = self.dealer.made_up(type, self.seen, ids)
            if dice.random() < 0.2:
                # A player feels for what is there.
                request = self.dealer.made_up(type, self.seen, [*ids[:2], *LURKERS]) | {"as": "ann"}
        else:
            request = self.dealer.next_request(self.seen)
        await self._step(request, self._with_secrets(request))

    def _with_secrets(self, request):
        """A request that gives a whole list would otherwise take them away."""
        state, haunted, is_sync = self.truth["state"], dict(request), request["type"] == "scene.sync"
        if "terrain" in request or is_sync:
            haunted["terrain"] = traps(state) + request.get("terrain", [])
        if is_sync:
            haunted["tokens"] = request["tokens"] + [reported(one) for one in self._lurkers()]
        if "splices" in request and self.traps:
            raise PartedError
        return haunted

    def _lurkers(self):
        return [token for id, token in self.truth["state"]["tokens"].items() if id in LURKERS]

    async def _in_secret(self):
        """The GM sees to the secrets. The plain fight gets a new title instead, to keep in step."""
        if (request := self._secret_request()) is None:
            return
        self.trace(f"haunted: {json.dumps(request)}")
        reply, updates = await self.haunted.send(request | self._id())
        if reply["type"] == "error" or reply["revision"] == self.seen["revision"]:
            return
        type = "scene.update" if request["type"] == "scene.update" else "gm.edit"
        plain = await self.plain.send({"type": type, "title": f"Take {self.count}"} | self._id())
        self.traps = self.traps + request.get("add_terrain", [])
        await self._judge(request, plain, (reply, updates), "secret ")
        await self._expect_silence(request)
        if type == "gm.edit" and self.dice.random() < 0.3:
            self.traps = self.traps[: len(self.traps) - len(request.get("add_terrain", []))]
            await self._step(*[{"type": "gm.undo"}] * 2)
            await self._expect_silence({"type": "gm.undo"})

    def _secret_request(self):
        dice, state, ids = self.dice, self.seen["state"], [one["id"] for one in self._lurkers()]
        edit = {"type": dice.choice(["scene.update", "gm.edit"])}
        if self.secret == "ground":
            return edit | {"add_terrain": [self.dealer.trap()]}
        if not ids or dice.random() < 0.2:
            scene = {"grid": state["grid"], "tokens": state["tokens"].values()}
            return edit | {"tokens": [self.dealer.lurker(dice.choice(LURKERS), self.secret, scene)]}
        if dice.random() < 0.4:
            rolled = [{"id": id, "initiative": dice.randrange(20)} for id in ids]
            return edit | dice.choice([{"remove": ids[:1]}, {"tokens": rolled}, {"tokens": rolled}])
        # Any other step ends the amending of the last, and that is no secret.
        for _ in range(0 if self.seen["waiting"] or state["amendable"] else 50):
            request = self.dealer.next_request(self.truth)
            named = set(re.findall(r"<\w+>", json.dumps(request)))
            is_quiet = request["type"].startswith(("token.", "gm.")) and "as" not in request
            if is_quiet and named and named <= set(LURKERS) and request.keys().isdisjoint({"walls", "terrain", "grid"}):
                return request
        return None

    async def _all_the_rest(self):
        """Every other type from a player, and from the GM each that is about a fight. One of them deletes it."""
        rest = sorted(request_types() - CHANGES - LOOKS)
        for type in rest:
            await self._look(self.dealer.made_up(type, self.seen, LURKERS), as_a_player=True)
        for type in self.dice.sample([type for type in rest if type in ABOUT_A_FIGHT], 3):
            request = self.dealer.made_up(type, self.seen, PLAYERS) | self._id()
            self._compare_updates(type, *[(await one.send(request))[1] for one in (self.plain, self.haunted)])

    # Comparing

    def _id(self):
        self.count += 1
        return {"id": str(self.count)}

    async def _step(self, request, haunted):
        self.trace(f"both: {json.dumps(haunted)}")
        id = self._id()
        await self._judge(request, await self.plain.send(request | id), await self.haunted.send(haunted | id))

    async def _judge(self, request, plain, haunted, label=""):
        type, is_first = request["type"], self.seen is None
        self.seen, self.truth = [(await one.send({"type": "state.get"}))[0] for one in (self.plain, self.haunted)]
        if is_first and "error" in (plain[0]["type"], haunted[0]["type"]):
            raise PartedError
        if len(self.seen["state"]["tokens"]) < 2:
            # A lenient report has left the rest out.
            raise PartedError
        if self._has_done_something(request, plain[0], haunted[0], bool(label)):
            raise PartedError
        if "as" in request:
            compare(plain[0], haunted[0], f"The answer to {type}: ")
        self._compare_updates(label + type, plain[1], haunted[1])
        if plain[0]["type"] == "result":
            await self._look_around()
            self.tally.update([label + type, "steps", self.secret, *(one["kind"] for one in self.seen["prompts"])])
            self.tally.update(f"pack {name}" for name in Rulebook(self.seen["state"]["rules"], self.catalog).on)

    def _has_done_something(self, request, plain, haunted, is_secret):
        state = self.truth["state"]
        for player in PLAYERS:
            # By the GM's state alone, since the sidecar's own judgement is what is on trial.
            unknown = unknown_to(player, state, (), self.dealer.senses)
            if any(one not in unknown for one in self._lurkers()):
                return True
        if is_secret and request["type"].startswith("token.") and _others(self.seen) != _others(self.truth):
            # It has moved its mount, say, or made the table wait for its roll.
            return True
        if "as" not in request and plain.get("code") != haunted.get("code"):
            # Such as a mount that a secret rider keeps from riding.
            return True
        cells = [sorted(cell for one in patches for cell in one["cells"]) for patches in (self.traps, traps(state))]
        if cells[0] != cells[1]:
            # Somebody has stepped on one, or an undo has taken one away.
            return True
        return self.secret in UNSEEN and rulings(self.seen) != rulings(self.truth)

    def _compare_updates(self, type, plain, haunted):
        for player in PLAYERS:
            told = ([update["views"].get(player, update["onlooker"]) for update in one] for one in (plain, haunted))
            compare(*told, f"The update after {type}: ")

    async def _look_around(self):
        dice, tokens = self.dice, self.seen["state"]["tokens"]
        player, revision = dice.choice(["ann", "ann", *PLAYERS]), self.seen["revision"]
        await self._look({"type": "state.get", "since": self.since[player], "as": player})
        await self._look({"type": "log.get", "after": self.since[player], "as": player})
        self.since[player] = revision
        request = self.dealer.made_up(dice.choice(sorted(LOOKS)), self.seen, [*tokens, LURKERS[0]])
        own = [id for id in tokens if player in tokens[id]["owners"]] or list(tokens)
        actor = {name: dice.choice(own) for name in ("token", "attacker") if name in request}
        await self._look(request | actor | {"as": player})

    async def _look(self, request, as_a_player=False):
        self.trace(f"  look: {json.dumps(request)}")
        replies = [await self._ask(one, request, as_a_player) for one in (self.plain, self.haunted)]
        compare(*replies, f"The answer to {request['type']}: ")
        self.tally[request["type"]] += replies[0]["type"] == "result" or request["type"] not in LOOKS

    async def _ask(self, server, request, as_a_player):
        if not as_a_player:
            return (await server.send(request))[0]
        frames = []
        client = Client(frames.append, hang_up=lambda: None, player="ann", encounter=ENCOUNTER)
        envelope = {"id": "look", "encounter": ENCOUNTER} if request["type"] in ABOUT_A_FIGHT else {"id": "look"}
        await server.service.answer(client, json.dumps(request | envelope))
        server.service.audience.leave(client)
        return json.loads(frames[0])

    async def _expect_silence(self, request):
        """A line about the GM's doing is a leak even if the plain fight's new title gets the same one."""
        after = {"type": "log.get", "after": self.seen["revision"] - 1, "as": "ann"}
        lines = [line for line in (await self.haunted.send(after))[0]["log"] if line["rule"] == "gm"]
        if not self.seen["waiting"]:
            compare([], lines, f"The log after a secret {request['type']}: ")
