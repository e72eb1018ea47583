"""What a restless table might send next."""

from itertools import permutations

from tests.simulator import boards

ORDERS = ["advance", "slip", "halt", "opportunity", "first_strike"]
PLAIN_ACTS = ["dodge", "steady", "disengage", "withdraw", "retreat", "provoke", "react", "leave"]


def next_request(dice, seen):
    """`seen` is the GM's latest `state.get`."""
    state = seen["state"]
    if state["status"] != "running" and dice.random() < 0.4:
        return {"type": "gm.override", "op": "resume"}
    if seen["waiting"] and dice.random() < (0.85 if seen["attack"] else 0.6):
        request = _settle(dice, seen)
    elif seen["prompts"] and dice.random() < 0.5:
        request = dice.choice([_edit, _override, _act, _amend if state["amendable"] else _undo])(dice, state)
    else:
        makers = [_attack, _move, _turn, _act, _edit, _override, _undo, _amend]
        [make] = dice.choices(makers, [30, 20, 10, 14, 10, 7, 7, 8 * bool(state["amendable"])])
        request = make(dice, state)
    actor = request.get("token") or request.get("attacker") or (seen["waiting"] or {}).get("token")
    if dice.random() < (0.5 if request["type"].startswith(("token", "attack", "prompt.answer")) else 0.02):
        owners = state["tokens"][actor]["owners"] if actor else []
        if owners or dice.random() < 0.1:
            return request | {"as": dice.choice(owners or boards.PLAYERS)}
    return request


def _anyone(dice, state):
    return dice.choice(list(state["tokens"]))


def _actor(dice, state):
    turn = state["turn"] and state["turn"]["token"]
    return turn if turn and dice.random() < 0.6 else _anyone(dice, state)


def _outcome(dice, attack):
    request = {"type": "attack.result", "attack": attack, "outcome": dice.choice(["hit", "miss"] * 4 + ["cancelled"])}
    if request["outcome"] == "hit":
        request |= {"damage": dice.choice([None, 4, 30]), "shove": dice.choice(["push", "prone"])}
        request["down"] = dice.choice([None] * 14 + ["dead", "unconscious"])
    return request


def _settle(dice, seen):
    if dice.random() < 0.1:
        return {
            "type": dice.choice(["prompt.expire", "prompt.expire", "prompt.extend"]),
            "prompt": (seen["attack"] or seen["prompts"][0])["id"],
        }
    if seen["attack"]:
        return _outcome(dice, seen["attack"]["id"])
    [prompt] = seen["prompts"]
    option = dice.choice([prompt["suggested"], dice.choice(prompt["options"])["id"]])
    return {"type": "prompt.answer", "prompt": prompt["id"], "option": option, "total": dice.randint(1, 20)}


def _amend(dice, state):
    return _outcome(dice, dice.choice(state["amendable"])["id"])


def _attack(dice, state):
    def appeal(pair):
        """Mostly two enemies side by side, since that is where the rules are."""
        one, other = pair
        apart = max(abs(a - b) for a, b in zip(one["at"], other["at"], strict=True))
        idle = sum(token["hidden"] or token["side"] is None or "dead" in token["conditions"] for token in pair)
        return abs(apart - 1) + idle + (one["side"] == other["side"]) + dice.random() * noise

    noise = dice.choice([0.5, 0.5, 0.5, 20])
    attacker, target = min(permutations(state["tokens"].values(), 2), key=appeal)
    kind = dice.choice(["melee"] * 6 + ["ranged", "shove"])
    return {"type": "attack.declare", "attacker": attacker["id"], "target": target["id"], "kind": kind}


def _move(dice, state):
    path = [boards.position(dice, state["grid"]) for _ in range(dice.randint(1, 2))]
    if dice.random() < 0.1:
        path[-1].append(dice.choice([0, 0, 10]))
    mode = dice.choice(["walk"] * 8 + ["step", "place", "forced"])
    return {"type": "token.move", "token": _actor(dice, state), "path": path, "mode": mode}


def _turn(dice, state):
    return {"type": "turn.start", "token": _anyone(dice, state), "round": dice.randint(1, 4)}


def _orders(dice):
    return {dice.choice(ORDERS): dice.choice(["ask", "ask", "always", "never", None])}


def _act(dice, state):
    acts = [{"action": dice.choice(PLAIN_ACTS)}, {"action": "orders", "orders": _orders(dice)}]
    if "ranks" in state["rules"]:
        acts += [{"action": action, "target": _anyone(dice, state)} for action in ("guard", "guard", "join")]
        acts += [{"action": "rank", "rank": rank} for rank in ("front", "back", "back", "back", "air")]
    else:
        acts += [{"action": "dodge"}, {"action": "focus", "target": _anyone(dice, state)}]
    return {"type": "token.act", "token": _actor(dice, state), **dice.choice(acts)}


def _edit(dice, state):
    id = _anyone(dice, state)
    changes = [
        {"conditions": dice.sample(boards.CONDITIONS, dice.random() < 0.5)},
        {"conditions": []},
        {"at": boards.position(dice, state["grid"])},
        {"hidden": dice.random() < 0.3},
        {"reach": dice.choice([5, 10]), "fly": dice.choice([0, 40])},
    ]
    edits = [{"tokens": [{"id": id, **change}]} for change in changes]
    edits += [{"walls": boards.walls(dice), "terrain": boards.terrain(dice)}]
    edits += [
        {"remove": [id]}
        if len(state["tokens"]) > 5
        else {"tokens": [boards.token(dice, dice.randrange(12), state["grid"])]}
    ]
    return {"type": "scene.update", **dice.choice(edits)}


def _override(dice, state):
    token, target = _anyone(dice, state), _anyone(dice, state)
    overrides = [
        {"op": "modifier", "token": token, "target": target, "bonus": 2, "label": "Luck", "until": "removed"},
        {
            "op": "modifier",
            "token": token,
            "roll": "advantage",
            "label": "Luck",
            "until": dice.choice(["attack", "turn"]),
        },
        {"op": "exempt", "token": token, "rule": dice.choice(["advance", "engagement", "opportunity", "withdrawal"])},
        {"op": "pin", "token": token, "set": dice.choice([{"reach": 10}, {"size": "large"}, {"hidden": True}])},
        {"op": "focus", "token": token, "target": target},
        {"op": "reaction", "token": token, "available": dice.random() < 0.7},
        {"op": "rank", "token": token, "rank": "back"},
        {"op": "halt", **dice.choice([{"dc": 15}, {"result": "success"}, {"result": "failure"}])},
        {"op": "opportunity", "token": token, "target": target},
        {"op": "orders", "side": dice.choice(["party", "foes"]), "orders": _orders(dice)},
        dice.choice(
            [{"op": "cancel"}, {"op": "pause"}, {"op": "end"}, {"op": "rules", "rules": dice.choice(boards.MIXES)}]
        ),
        *({"op": "remove", "override": override["id"]} for override in state["overrides"][:3]),
    ]
    return {"type": "gm.override", **dice.choice(overrides)}


def _undo(dice, state):
    return {"type": "gm.undo"}
