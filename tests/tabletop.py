"""Plays an encounter in process, in the words of the table, checking every reply against its schema."""

import json

from sidecar.wire.game import LOOKS, Game
from tests.contract import check_reply


def hero(id, at=None, **fields):
    return {"id": id, "name": id.title(), "side": "party", **({"at": list(at)} if at else {}), **fields}


def foe(id, at=None, **fields):
    return hero(id, at, **{"side": "foes"} | fields)


def wall(start, end, **fields):
    return {"from": list(start), "to": list(end), **fields}


def ground(kind, *cells, **fields):
    return {"kind": kind, "cells": [list(cell) for cell in cells], **fields}


def spot(position):
    return position and tuple(position)


class RefusedError(Exception):
    def __init__(self, reply):
        super().__init__(f"{reply['code']}: {reply['message']}")
        self.code, self.message, self.path, self.reply = reply["code"], reply["message"], reply.get("path"), reply


def refusal(call, *args, **fields):
    try:
        call(*args, **fields)
    except RefusedError as refused:
        return refused
    raise AssertionError("it was not refused")


class Tabletop:
    """`last` is the result of the latest change. Any request takes `player=` to send it as that player."""

    def __init__(self, rules, *tokens, packs=(), **board):
        self.game, self.packs = Game(packs=packs), packs
        self.sync(*tokens, rules=rules, **board)

    def send(self, type, player=None, **fields):
        request = json.loads(json.dumps({"type": type, **fields, **({"as": player} if player else {})}))
        reply = self.game.send(request)
        if not self.packs:
            check_reply(type, reply, reference=False)
        if reply["type"] == "error":
            raise RefusedError(reply)
        if type not in LOOKS:
            self.last = reply
        return reply

    def sync(self, *tokens, **board):
        return self.send("scene.sync", tokens=tokens, **board)

    def edit(self, token, **fields):
        return self.send("scene.update", tokens=[{"id": token, **fields}])

    def turn(self, token, round=2, sharing=()):
        return self.send("turn.start", token=token, round=round, **{"with": sharing})

    def move(self, token, *path, **fields):
        return self.send("token.move", token=token, path=path, **fields)

    def act(self, token, action, **fields):
        return self.send("token.act", token=token, action=action, **fields)

    def override(self, op, **fields):
        return self.send("gm.override", op=op, **fields)

    def undo(self):
        return self.send("gm.undo")

    def preview(self, attacker, target, **fields):
        return self.send("attack.preview", attacker=attacker, target=target, **fields)["attack"]

    def declare(self, attacker, target, **fields):
        return self.send("attack.declare", attacker=attacker, target=target, **fields)["attack"]

    def result(self, outcome, attack=None, **fields):
        """For the waiting attack, or to amend the one given."""
        return self.send("attack.result", attack=(attack or self.last["attack"])["id"], outcome=outcome, **fields)

    def hit(self, attacker, target, kind="melee", **result):
        """Declares it and reports the hit. Returns the attack as it was rolled."""
        attack = self.declare(attacker, target, kind=kind)
        self.result("hit", **result)
        return attack

    def miss(self, attacker, target, **fields):
        attack = self.declare(attacker, target, **fields)
        self.result("miss")
        return attack

    def answer(self, option, **fields):
        option = self.prompt["suggested"] if option == "suggested" else option
        return self.send("prompt.answer", prompt=self.prompt["id"], option=option, **fields)

    def pick(self, target_to, attacker_to=...):
        """Answers with the one option that has these squares."""
        [option] = [
            option["id"]
            for option in self.prompt["options"]
            if spot(option.get("target_to")) == target_to and attacker_to in (..., spot(option.get("attacker_to")))
        ]
        return self.answer(option)

    def silence(self):
        return self.send("prompt.expire", prompt=(self.last["attack"] or self.prompt)["id"])

    @property
    def prompt(self):
        [prompt] = self.last["prompts"]
        return prompt

    @property
    def asking(self):
        return (self.prompt["kind"], self.prompt["token"]) if self.last["prompts"] else None

    @property
    def squares(self):
        """The open question's options, as (target_to, attacker_to)."""
        options = [option for option in self.prompt["options"] if "target_to" in option]
        return {(spot(option["target_to"]), spot(option.get("attacker_to"))) for option in options}

    @property
    def suggested(self):
        return next(option for option in self.prompt["options"] if option["id"] == self.prompt["suggested"])

    def effects(self, kind, *fields):
        return [tuple(effect[field] for field in fields) for effect in self.last["effects"] if effect["kind"] == kind]

    @property
    def forced(self):
        return {token: spot(to) for token, to, forced in self.effects("move", "token", "to", "forced") if forced}

    @property
    def notices(self):
        return [message for (message,) in self.effects("notice", "message")]

    @property
    def warnings(self):
        return [warning["code"] for warning in self.last["warnings"]]

    def state(self, player=None):
        return self.send("state.get", player)["state"]

    def token(self, id):
        return self.state()["tokens"][id]

    def at(self, id):
        return spot(self.token(id)["at"])

    def log(self, player=None):
        return [line["text"] for line in self.send("log.get", player)["log"]]
