"""How often each seat is asked something, in three rounds of four heroes against eight foes on a cliff top."""

import statistics
from collections import Counter, defaultdict
from collections.abc import Iterator
from random import Random
from typing import Any, NamedTuple

from sidecar.engine.history.facts import Json
from sidecar.rules.presets import START
from sidecar.wire.game import Game

WIDTH, HEIGHT, ROUNDS = 16, 12, 3
SEEDS, MOST_QUESTIONS = range(20), 18
DROP = [(x, y) for x in range(WIDTH) for y in (0, 1)]
BRAMBLES = [(7, 9), (8, 9), (7, 10), (8, 10)]
NEIGHBOURS = [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]
ASK_ALWAYS: Json = {}
Cell = tuple[int, int]


class Fighter(NamedTuple):
    id: str
    at: Cell
    hit_points: int
    armour: int
    to_hit: int
    damage: int
    attacks: int
    figures: Json


WOLF, GOBLIN = {"speed": 40, "features": ["pack-tactics"]}, {"size": "small", "traits": ["shield"]}
HEROES = [
    Fighter("fighter", (5, 3), 49, 18, 7, 10, 2, {"reach": 10, "features": ["polearm-master", "sentinel"]}),
    Fighter("rogue", (4, 5), 38, 16, 7, 18, 1, {"features": ["mobile"]}),
    Fighter("cleric", (5, 6), 43, 18, 5, 6, 1, {"traits": ["shield"], "features": ["war-caster"]}),
    Fighter("wizard", (2, 5), 27, 12, 7, 11, 1, {}),
]
FOES = [
    Fighter("ogre", (12, 5), 59, 11, 6, 13, 1, {"size": "large", "speed": 40}),
    *(Fighter(f"wolf{n}", (11, 2 + 3 * n), 11, 13, 4, 7, 1, WOLF) for n in range(3)),
    *(Fighter(f"goblin{n}", (10, 3 + 2 * n), 7, 15, 4, 5, 1, GOBLIN) for n in range(4)),
]


def _cells(token: Json, at: Any = None) -> set[Cell]:
    x, y = at or token["at"]
    return {(x + dx, y + dy) for dx in range(token["width"]) for dy in range(token["length"])}


def _apart(these: set[Cell], those: set[Cell]) -> int:
    return min(max(abs(x - u), abs(y - v)) for x, y in these for u, v in those)


class Skirmish:
    """Each creature closes with the nearest enemy, opposite a friend if it can, and takes every suggestion."""

    def __init__(self, side_orders: Json, seed: int = 0) -> None:
        self.dice, self.game, self.sent = Random(seed), Game(), list[Json]()
        self.fighters = {one.id: one for one in (*HEROES, *FOES)}
        self.left = {id: one.hit_points for id, one in self.fighters.items()}
        self.seats: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self.tally, self.turn, self.has_orders = Counter[str](), "", bool(side_orders)
        tokens = [
            {"id": one.id, "at": one.at, "initiative": self.dice.randint(1, 20), **one.figures}
            | ({"side": "party", "owners": [one.id]} if one in HEROES else {"side": "foes"})
            for one in self.fighters.values()
        ]
        board = {"grid": {"kind": "square", "width": WIDTH, "height": HEIGHT}, "side_orders": side_orders}
        ground = [{"kind": "drop", "cells": DROP}, {"kind": "difficult", "cells": BRAMBLES}]
        self.send("scene.sync", rules=START["rules"], tokens=tokens, terrain=ground, **board)

    def send(self, type: str, **fields: Any) -> Json:
        self.sent.append({"type": type, **fields})
        reply = self.game.send(self.sent[-1])
        if reply["type"] == "error":
            raise RuntimeError(reply["message"])
        self.tally["forced moves"] += sum(one["kind"] == "move" and one["forced"] for one in reply["effects"])
        return reply

    @property
    def tokens(self) -> Json:
        everyone = self.game.send({"type": "state.get"})["state"]["tokens"]
        return {id: token for id, token in everyone.items() if self.left[id] > 0 and _cells(token).isdisjoint(DROP)}

    def play(self) -> "Skirmish":
        order = sorted(self.tokens.values(), key=lambda token: -token["initiative"])
        for round in range(1, ROUNDS + 1):
            for self.turn in (token["id"] for token in order):
                if self.turn in self.tokens:
                    self.send("turn.start", token=self.turn, round=round)
                    self._take_turn(self.fighters[self.turn])
        return self

    def _seat(self, id: str) -> str:
        return id if self.fighters[id] in HEROES else "GM"

    def _take_turn(self, me: Fighter) -> None:
        if "prone" in self.tokens[me.id]["conditions"]:
            self.send("token.act", token=me.id, action="stand")
        for number in range(me.attacks):
            if me.id in self.tokens and me.id != "wizard" and not self._in_reach(me.id) and not number:
                self._close_in(me.id)
            if me.id not in (tokens := self.tokens):
                return
            in_reach, own = self._in_reach(me.id), _cells(tokens[me.id])
            enemies = [id for id in tokens if tokens[id]["side"] != tokens[me.id]["side"]]
            if targets := in_reach or enemies * (me.id == "wizard"):
                target = min(targets, key=lambda id: (_apart(own, _cells(tokens[id])), self.left[id]))
                self._settle(
                    self.send("attack.declare", attacker=me.id, target=target, kind="melee" if in_reach else "ranged")
                )

    def _in_reach(self, id: str) -> list[str]:
        attacks, tokens = self.game.send({"type": "token.modifiers", "token": id})["attacks"], self.tokens
        return [attack["target"] for attack in attacks if attack["target"] in tokens]

    def _close_in(self, id: str) -> None:
        tokens = self.tokens
        me = tokens.pop(id)
        enemies = [_cells(one) for one in tokens.values() if one["side"] != me["side"]]
        friends = {cell for one in tokens.values() if one["side"] == me["side"] for cell in _cells(one)}
        taken = friends.union(DROP, *enemies)
        paths: dict[Cell, list[Cell]] = {tuple(me["at"]): []}
        for x, y in (queue := list(paths)):
            for to in ((x + dx, y + dy) for dx, dy in NEIGHBOURS if 5 * len(paths[x, y]) < me["speed"]):
                cells = _cells(me, to)
                if to not in paths and taken.isdisjoint(cells) and all(0 <= u < WIDTH and v < HEIGHT for u, v in cells):
                    paths[to] = [*paths[x, y], to]
                    queue.append(to)

        def appeal(to: Cell) -> tuple[int, bool, int]:
            gap = min(_apart(_cells(me, to), enemy) for enemy in enemies)
            across = {
                (2 * u - to[0], 2 * v - to[1]) for enemy in enemies for u, v in enemy if _apart({to}, {(u, v)}) == 1
            }
            return max(0, gap - me["reach"] // 5), friends.isdisjoint(across), len(paths[to])

        if enemies and (path := paths[min(paths, key=appeal)]):
            self.tally["walks"] += 1
            self._settle(self.send("token.move", token=id, path=path))

    def _settle(self, reply: Json) -> None:
        while reply["waiting"]:
            reply = self._roll(reply["attack"]) if reply["attack"] else self._answer(reply)

    def _d20(self, roll: str) -> int:
        faces = self.dice.randint(1, 20), self.dice.randint(1, 20)
        return {"advantage": max(faces), "disadvantage": min(faces)}.get(roll, faces[0])

    def _roll(self, attack: Json) -> Json:
        attacker, target = self.fighters[attack["attacker"]], self.fighters[attack["target"]]
        result: Json = {"attack": attack["id"], "outcome": "miss"}
        if self._d20(attack["roll"]) + attacker.to_hit + attack["bonus"] >= target.armour:
            damage = max(1, attacker.damage + self.dice.randint(-3, 3))
            self.left[target.id] -= damage
            result |= {"outcome": "hit", "damage": damage, "down": None if self.left[target.id] > 0 else "dead"}
        self.tally["attacks"] += 1
        reply = self.send("attack.result", **result)
        if self.has_orders and not any(prompt["form"] == "squares" for prompt in reply["prompts"]):
            self._look_for_a_missed_chance(attack)
        return reply

    def _answer(self, reply: Json) -> Json:
        [prompt] = reply["prompts"]
        [option] = [option for option in prompt["options"] if option["id"] == prompt["suggested"]]
        if not prompt["automatic"]:
            self.seats[self._seat(prompt["token"])]["questions"] += 1
            self.tally[f"{prompt['kind']} questions"] += 1
            if reply["blocking"] and self._seat(prompt["token"]) != self._seat(self.turn):
                self.seats[self._seat(self.turn)]["waits"] += 1
            self.tally["holding up play for a square"] += reply["blocking"] and prompt["form"] not in ("attack", "roll")
        total = self._d20(option.get("roll", "normal")) + 2
        return self.send("prompt.answer", prompt=prompt["id"], option=option["id"], total=total)

    def _look_for_a_missed_chance(self, attack: Json) -> None:
        """Plays the same attack in a twin where everyone is asked, and tries each square that was not offered."""

        def twin() -> tuple[Game, Json]:
            game, asks = Game(), {"advance": "ask", "slip": "ask"}
            orders = [
                {"type": "gm.override", "op": "orders", "side": side, "orders": asks} for side in ("party", "foes")
            ]
            return game, [game.send(request) for request in (*self.sent[:-1], *orders, self.sent[-1])][-1]

        def is_flanked(game: Game) -> bool:
            previews = (game.send({"type": "token.modifiers", "token": id})["attacks"] for id in self.tokens)
            return any(one["bonus"] > 0 for attacks in previews for one in attacks if one["target"] == attack["target"])

        game, reply = twin()
        for prompt in reply["prompts"]:
            if prompt["kind"] == "advance" and self.left[attack["target"]] > 0:
                self.tally["missed"] += any(option.get("consequence") == "drop" for option in prompt["options"])
            elif prompt["kind"] == "slip" and is_flanked(game):
                for option in prompt["options"][:-1]:
                    game, _ = twin()
                    game.send({"type": "prompt.answer", "prompt": prompt["id"], "option": option["id"]})
                    if not is_flanked(game):
                        self.tally["missed"] += 1
                        break

    def total(self, what: str) -> int:
        return sum(seat[what] for seat in self.seats.values())


def _spread(counts: list[int]) -> str:
    return f"{statistics.median(counts):g} ({min(counts)} to {max(counts)})"


def questions() -> Iterator[str]:
    calm, asked = ([Skirmish(orders, seed).play() for seed in SEEDS] for orders in (START["side_orders"], ASK_ALWAYS))
    columns = [(fights, what) for fights in (calm, asked) for what in ("questions", "waits")]
    yield "| Seat | Questions | Waits | Questions with no orders | Waits with no orders |\n|---|---|---|---|---|"
    for seat in ("GM", *(hero.id for hero in HEROES)):
        cells = (_spread([fight.seats[seat][what] for fight in fights]) for fights, what in columns)
        yield f"| {seat[0].upper()}{seat[1:]} | {' | '.join(cells)} |"
    yield f"| All | {' | '.join(_spread([fight.total(what) for fight in fights]) for fights, what in columns)} |\n"
    median = statistics.median(fight.total("questions") for fight in calm)
    yield f"The median is {'within' if median <= MOST_QUESTIONS else '**over**'} its target of {MOST_QUESTIONS}."
    for name, fights in (("the starting orders", calm), ("none", asked)):
        tally = sum((fight.tally for fight in fights), Counter[str]())
        yield f"In all {len(SEEDS)} fights with {name}: {dict(sorted(({'missed': 0} | tally).items()))}"
