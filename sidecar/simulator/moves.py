"""What a restless table might send next. It knows the packs only by what the sidecar says of them."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import permutations
from random import Random
from typing import Any

from sidecar.engine.history.facts import Json
from sidecar.simulator import boards
from sidecar.simulator.checks import without_numbers

RARE_OVERRIDES = ("cancel", "pause", "end")
OWN_OVERRIDES = (*RARE_OVERRIDES, "resume", "remove", "pin", "orders", "rules", "feature", "modifier")
REPORTED = ("id", "side", "at", "elevation", "size", "reach", "hidden", "owners", "conditions", "features")


class Table:
    """`listed` is `rules.list`. What belongs to the pack called `favoured` comes up far more often."""

    def __init__(self, dice: Random, listed: Json, mixes: Sequence[Json], favoured: str | None = None) -> None:
        self.dice, self.listed, self.mixes = dice, listed, mixes
        self.features, self.tags = (
            [one["name"] for one in listed[kind] for _ in range(len(listed[kind]) if one["rule"] == favoured else 1)]
            for kind in ("features", "tags")
        )
        self.state: Json = {}
        self._has_reported, self._edited = False, ""
        self._acts: dict[str, Json] = {}
        """Every act that any token has listed, so that some are tried when they are not."""

    def next_request(self, seen: Json) -> Json:
        """`seen` is the GM's latest `state.get`."""
        dice, self.state = self.dice, seen["state"]
        if self.state["status"] != "running" and dice.random() < 0.4:
            return dice.choice([{"type": "gm.override", "op": "resume"}] * 3 + [self._whole_board() | {"turn": None}])
        makers: list[Callable[[], Json]]
        if self.state["redo"] and dice.random() < 0.6:
            request = dice.choice([self._redo, self._redo, self._report, self._undo])()
        elif self._has_reported and dice.random() < 0.35:
            request = dice.choice([self._report, self._undo])()
        elif seen["reopen"] and dice.random() < 0.3:
            request = {"type": "prompt.reopen"}
        elif seen["waiting"] and dice.random() < (0.85 if seen["attack"] else 0.6):
            request = self._settle(seen)
        elif seen["prompts"] and dice.random() < 0.5:
            makers = [self._edit, self._override, self._act, self._amend if self.state["amendable"] else self._undo]
            request = dice.choice(makers)()
        else:
            makers = [
                self._attack,
                self._move,
                self._turn,
                self._act,
                self._edit,
                self._override,
                self._undo,
                self._amend,
            ]
            [make] = dice.choices(makers, [30, 20, 10, 16, 10, 7, 7, 8 * bool(self.state["amendable"])])
            request = make()
        self._has_reported = request["type"] in ("scene.update", "gm.edit")
        asked = (seen["reopen"] if request["type"] == "prompt.reopen" else seen["waiting"]) or {}
        actor = request.get("token") or request.get("attacker") or asked.get("token")
        if dice.random() < (
            0.5 if request["type"].startswith(("token", "attack", "prompt.answer", "prompt.reopen")) else 0.02
        ):
            owners = self.state["tokens"][actor]["owners"] if actor else []
            if owners or dice.random() < 0.1:
                return request | {"as": dice.choice(owners or boards.PLAYERS)}
        return request

    def value(self, field: Json) -> Any:
        dice = self.dice
        if field.get("many"):
            return [self.value(field | {"many": False}) for _ in range(dice.randrange(3))]
        if field["null"] and dice.random() < 0.15:
            return None
        if field["choices"]:
            return dice.choice(field["choices"])
        if field["type"] == "boolean":
            return dice.choice([False, True])
        if "least" in field:
            return min(field["most"], max(field["least"], dice.choice([0, 1, 2, 3, 5, 15])))
        return self._anyone() if field["type"] == "token" else field.get("default", "words")

    def _filled(self, fields: Sequence[Json]) -> Json:
        return {one["name"]: self.value(one) for one in fields if not one["optional"] or self.dice.random() < 0.5}

    def _anyone(self) -> str:
        return str(self.dice.choice(list(self.state["tokens"])))

    def _actor(self) -> str:
        turn = self.state["turn"] and self.state["turn"]["token"]
        holders = [id for token in self.state["tokens"].values() for ids in token["sources"].values() for id in ids]
        if holders and self.dice.random() < 0.2:
            return str(self.dice.choice(holders))
        return turn if turn and self.dice.random() < 0.6 else self._anyone()

    def _some_tags(self) -> list[str]:
        return self.dice.choices(self.tags, k=self.dice.random() < 0.3) if self.tags else []

    def _outcome(self, attack: str) -> Json:
        dice = self.dice
        outcome = dice.choice(["hit", "miss"] * 4 + ["cancelled"])
        request: Json = {"type": "attack.result", "attack": attack, "outcome": outcome}
        if dice.random() < 0.25:
            request |= {"outcome": "rolled", "natural": (natural := dice.randint(1, 20)), "total": natural + 4}
        if outcome == "hit":
            request |= {"damage": dice.choice([None, 4, 30]), "shove": dice.choice(["push", "prone"])}
            request["down"] = dice.choice([None] * 14 + ["dead", "unconscious"])
            extras: list[Json] = [{"critical": True}, {"damage_follows": True}, {"source": "smite"}, {"keep": True}]
            extras.append({"tags": self._some_tags()})
            request |= dice.choice(extras) if dice.random() < 0.4 else {}
        return request

    def _settle(self, seen: Json) -> Json:
        dice = self.dice
        if dice.random() < 0.1:
            type = dice.choice(["prompt.expire", "prompt.expire", "prompt.extend"])
            return {"type": type, "prompt": (seen["attack"] or seen["prompts"][0])["id"]}
        if seen["attack"]:
            return self._outcome(seen["attack"]["id"])
        [prompt] = seen["prompts"]
        option = dice.choice([prompt["suggested"], dice.choice(prompt["options"])["id"]])
        return {"type": "prompt.answer", "prompt": prompt["id"], "option": option, "total": dice.randint(1, 22)}

    def _amend(self) -> Json:
        return self._outcome(self.dice.choice(self.state["amendable"])["id"])

    def _attack(self) -> Json:
        dice, noise = self.dice, self.dice.choice([0.5, 0.5, 0.5, 20])

        def appeal(pair: tuple[Json, Json]) -> float:
            """Mostly two enemies side by side, since that is where the rules are."""
            one, other = pair
            apart: float = max(abs(a - b) for a, b in zip(one["at"], other["at"], strict=True))
            idle = sum(
                bool(token["hidden"] or token["side"] is None or "dead" in token["conditions"]) for token in pair
            )
            return abs(apart - 1) + idle + bool(one["side"] == other["side"]) + dice.random() * noise

        attacker, target = min(permutations(self.state["tokens"].values(), 2), key=appeal)
        how = {
            "kind": dice.choice(["melee"] * 7 + ["ranged", "shove", "grapple", "grapple"]),
            "tags": self._some_tags(),
        }
        return {"type": "attack.declare", "attacker": attacker["id"], "target": target["id"], **how}

    def _move(self) -> Json:
        dice = self.dice
        path = [boards.position(dice, self.state["grid"]) for _ in range(dice.randint(1, 2))]
        if dice.random() < 0.1:
            path[-1].append(dice.choice([0, 0, 10]))
        mode = dice.choice(["walk"] * 8 + ["step", "place", "forced"])
        return {"type": "token.move", "token": self._actor(), "path": path, "mode": mode}

    def _turn(self) -> Json:
        if self.dice.random() < 0.3:
            return {"type": "turn.next"}
        token = self.dice.choice(self.state["passed_over"] or [self._anyone()])
        turn = {"token": token, "round": self.dice.randint(1, 4)}
        if self.dice.random() < 0.7:
            return {"type": "turn.start", **turn}
        return self.dice.choice([{"type": "scene.update"}, self._report(), self._whole_board()]) | {"turn": turn}

    def _whole_board(self) -> Json:
        """As after a lost connection, in which somebody may have moved."""
        state = self.state
        tokens = [
            {name: token[name] for name in REPORTED} | {"name": without_numbers(token["name"])}
            for token in state["tokens"].values()
        ]
        if self.dice.random() < 0.5:
            self.dice.choice(tokens)["at"] = boards.position(self.dice, state["grid"])
        board = {name: state[name] for name in ("grid", "walls", "terrain")}
        return {"type": "scene.sync", "tokens": tokens, "resume": True, **board}

    def _orders(self) -> Json:
        order = self.dice.choice(self.listed["orders"])
        return {order["name"]: self.dice.choice([*order["choices"], "ask", None])}

    def _act(self) -> Json:
        dice, actor = self.dice, self._actor()
        # Few can stand up or let go at any one time, so those who can are looked for.
        tokens = self.state["tokens"]
        offered = Counter(act["action"] for token in tokens.values() for act in token["actions"])
        rare = [(id, act) for id, token in tokens.items() for act in token["actions"] if offered[act["action"]] < 3]
        if rare and dice.random() < 0.3:
            actor, act = dice.choice(rare)
            return {"type": "token.act", "token": actor, "action": act["action"], **self._filled(act.get("fields", ()))}
        own = tokens[actor]["actions"]
        self._acts |= {act["action"]: act for act in own}
        if dice.random() < 0.12 or not self._acts:
            return {"type": "token.act", "token": actor, "action": "orders", "orders": self._orders()}
        acts = own if own and dice.random() < 0.85 else list(self._acts.values())
        [act] = dice.choices(acts, [1 + 2 * ("fields" in act) for act in acts])
        return {"type": "token.act", "token": actor, "action": act["action"], **self._filled(act.get("fields", ()))}

    def _edit(self) -> Json:
        if self.dice.random() < 0.6:
            return self._report()
        edit = self._report() | {"type": "gm.edit"}
        if "lenient" in edit:
            return edit | {"type": "scene.update"}
        return edit | {"refit": True} if "grid" in edit and self.dice.random() < 0.5 else edit

    def _report(self) -> Json:
        dice, state, grid = self.dice, self.state, self.state["grid"]
        # Often the same one again, so that an undo meets a report of what it would take back.
        id = self._edited = self._edited if self._edited in state["tokens"] and dice.random() < 0.5 else self._anyone()
        token, sourced = state["tokens"][id], dice.choice(boards.SOURCED)
        changes: list[Json] = [
            {"conditions": dice.sample(boards.CONDITIONS, dice.random() < 0.5)},
            {"conditions": []},
            {"conditions": sorted({*token["conditions"], sourced}), "sources": {sourced: [self._anyone()]}},
            {"at": boards.position(dice, grid)},
            {"at": boards.position(dice, grid), "elevation": dice.choice([0, 0, 10])},
            {"hidden": dice.random() < 0.3},
            {"reach": dice.choice([5, 10]), "fly": dice.choice([0, 40])},
            {
                "senses": boards.senses(dice),
                "sheet": token["sheet"] | {dice.choice(["ac", "to_hit"]): dice.randint(8, 16)},
            },
            {"orders": {name: order for name, order in (token["orders"] | self._orders()).items() if order}},
        ]
        edits: list[Json] = [{"tokens": [{"id": id, **change}]} for change in changes]
        newcomer = boards.token(dice, dice.randrange(12), grid, self.features)
        edits.append({"remove": [id]} if len(state["tokens"]) > 5 else {"tokens": [newcomer]})
        maps: list[Json] = [
            {"walls": boards.walls(dice), "terrain": boards.terrain(dice)},
            {"add_walls": boards.walls(dice), "remove_walls": state["walls"][: dice.randrange(2)]},
            {"add_terrain": boards.terrain(dice), "remove_terrain": state["terrain"][: dice.randrange(2)]},
        ]
        orders = {name: order for name, order in self._orders().items() if order}
        rare: list[Json] = [
            {"grid": dice.choice(boards.GRIDS)},
            {"rules": state["rules"] | {"timeout": dice.choice([30, 60, 90])}},
            {"side_orders": state["side_orders"] | {dice.choice(["party", "foes"]): orders}},
            {"by_sides": dice.random() < 0.5},
            {"numbered": True, "title": f"Round {dice.randrange(10**6)}"},
        ]
        edits.append({"tokens": [{"id": id, "mount": dice.choice([None, self._anyone()])}]})
        odd = [{"id": id, "speed": "25 ft", "fly": -1, "sheet": {"ac": 12.5}}, {"id": "<statue>", "at": [10**5, 0]}]
        edits.append(dice.choice([{"tokens": odd, "lenient": True}, {"tokens": [{"id": id, "name": boards.KIN}]}]))
        return {"type": "scene.update", **dice.choice([*edits, *dice.sample(maps, 2), dice.choice(rare)])}

    def _override(self) -> Json:
        dice, token = self.dice, self._anyone()
        described = [one for one in self.listed["overrides"] if one["op"] not in OWN_OVERRIDES]
        edge = dice.choice([{"target": self._anyone(), "bonus": 2}, {"roll": "advantage", "shown": True}])
        rare: list[Json] = [*({"op": op} for op in RARE_OVERRIDES), {"op": "rules", "rules": dice.choice(self.mixes)}]
        overrides: list[Json] = [
            *({"op": one["op"], **self._filled(one["fields"])} for one in described),
            {
                "op": "modifier",
                "token": token,
                "label": "Luck",
                "until": dice.choice(["attack", "turn", "next_turn", "removed"]),
                **edge,
            },
            {"op": "modifier", "target": token, "label": "Faerie fire", "roll": "advantage", "until": "next_turn"},
            {"op": "pin", "token": token, "set": dice.choice([{"reach": 10}, {"size": "large"}, {"hidden": True}])},
            {"op": "feature", "token": token, "feature": dice.choice(self.features), "on": dice.random() < 0.7},
            {"op": "orders", "side": dice.choice(["party", "foes"]), "orders": self._orders()},
            dice.choice(rare),
            *({"op": "remove", "override": override["id"]} for override in self.state["overrides"][:3]),
        ]
        return {"type": "gm.override", **dice.choice(overrides)}

    def _undo(self) -> Json:
        return {"type": "gm.undo"}

    def _redo(self) -> Json:
        return {"type": "gm.redo"}
