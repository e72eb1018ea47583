"""Requests drawn from the schemas, whole and then broken: always a result or a clean error."""

import json
import random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from sidecar.files import EXAMPLES
from sidecar.scenario.outline import decode
from sidecar.scenario.playing import play
from sidecar.scenario.reading import read_scenario
from sidecar.scenario.writing import write_scenario
from sidecar.wire.errors import RequestError
from sidecar.wire.game import CHANGES, LOOKS, Game
from sidecar.wire.requests.schemas import choices, request_schema, types
from tests.contract import check_reply

TYPES = sorted(CHANGES | LOOKS)
NAMES = ["a", "b", "c", "d", "party", "{who}", "\0", "é" * 200]
JUNK = [None, True, -1, 1.5, 1e300, 2**63, "", "a", [], [[]], {}, {"id": "a"}, [None], "x" * 300]
START = {
    "type": "scene.sync",
    "tokens": [{"id": id, "side": "ab"[n % 2], "at": [n % 2, n // 2], "owners": ["a"]} for n, id in enumerate("abcd")],
}


def draw(schema, dice):
    """A value that fits, leaning to bounds and to the ids that are on the board."""
    if "const" in schema:
        return schema["const"]
    kind = dice.choice(types(schema) or ["string"])
    if kind == "string":
        return dice.choice(choices(schema) or NAMES[: dice.choice((4, 4, None))])
    if kind in ("number", "integer"):
        low, high = schema.get("minimum", 0.001), schema["maximum"]
        return min(high, max(low, dice.choice([0, 1, 1, 2, 2.0, 3, 10, low, high] + [0.5] * (kind == "number"))))
    if kind == "array":
        count = dice.randint(schema.get("minItems", 0), min(schema["maxItems"], 4))
        return [draw(schema["items"], dice) for _ in range(count)]
    return draw_object(schema, dice) if kind == "object" else dice.random() < 0.5 if kind == "boolean" else None


def draw_object(schema, dice):
    fields, required = (
        schema["properties"] if "properties" in schema else {"a": schema["additionalProperties"]},
        schema.get("required", []),
    )
    value = {}
    if "oneOf" in schema:
        required = required + dice.choice(schema["oneOf"])["required"]
    if variants := [rule for rule in schema.get("allOf", ()) if "properties" in rule["if"]]:
        variant = dice.choice(variants)
        value = {tag: draw(rule, dice) for tag, rule in variant["if"]["properties"].items()}
        fields = {name: rule for name, rule in fields.items() if name in variant["then"]["propertyNames"]["enum"]}
        required = required + variant["then"].get("required", [])
    return {name: draw(rule, dice) for name, rule in fields.items() if name in required or dice.random() < 0.2} | value


def spoil(value, dice):
    if not isinstance(value, dict | list) or not value or dice.random() < 0.2:
        return dice.choice(JUNK)
    key = dice.choice(list(value) if isinstance(value, dict) else range(len(value)))
    if dice.random() < 0.2:
        del value[key]
    else:
        value[key] = spoil(value[key], dice)
    return value


def fuzzed_request(game, dice, type=None):
    type = type or dice.choice(TYPES)
    request, opened = draw(request_schema(type), dice), game.fight.get("open")
    if opened and type in ("attack.result", "prompt.answer", "prompt.expire", "prompt.extend"):
        request["attack" if type == "attack.result" else "prompt"] = opened["id"]
        request |= (
            {"option": dice.choice(list(opened["options"]))} if "option" in request and "options" in opened else {}
        )
    if type == "scene.sync":
        extras = {token["id"]: token for token in request["tokens"]}
        request["tokens"] = [token | extras.get(token["id"], {}) for token in START["tokens"]]
    request = json.loads(json.dumps(request))
    return type, spoil(request, dice) if dice.random() < 0.3 else request


@pytest.mark.parametrize("seed", range(4))
def test_the_request_path(seed):
    dice, accepted = random.Random(seed), set()
    for _ in range(25):
        game = Game()
        game.send(START)
        if dice.random() < 0.5:
            # So that there is a question to reopen, which chance alone seldom brings about.
            game.send({"type": "scene.update", "side_orders": {"a": {"advance": "never"}}})
            attack = game.send({"type": "attack.declare", "attacker": "a", "target": "b"})["attack"]
            game.send({"type": "attack.result", "attack": attack["id"], "outcome": "hit"})
        for step in range(100):
            type, request = fuzzed_request(game, dice, "prompt.reopen" if step == 1 else None)
            if check_reply(type, game.send(request), reference=False)["type"] == "result":
                accepted.add(type)
    assert accepted >= set(TYPES) - {"prompt.answer"}


def reads_or_says_why(data):
    try:
        list(play(read_scenario(decode(data)), Game()))
    except RequestError as error:
        assert error.message.startswith("Line "), error.message
        return False
    return True


def test_scenarios_drawn_from_the_schemas():
    dice, game = random.Random(1), Game()
    drawn = [
        {"tokens": START["tokens"], "steps": [fuzzed_request(game, dice)[1] for _ in range(2)]} for _ in range(600)
    ]
    played = sum(reads_or_says_why(write_scenario(scenario).encode()) for scenario in drawn)
    assert 10 < played < 590


@settings(max_examples=300, derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck))
@given(
    st.sampled_from(["paladin", "ranks", "ledge"]),
    st.floats(0, 1),
    st.integers(0, 9),
    st.binary(max_size=3) | st.text("[]{}:,-&*!'\"\n\t #|>?", max_size=4).map(str.encode),
)
def test_a_scenario_with_a_slip_of_the_hand(name, where, length, typed):
    data = (EXAMPLES / f"{name}.yaml").read_bytes()
    place = int(where * len(data))
    assert reads_or_says_why(data[:place] + typed + data[place + length :]) or typed or length
