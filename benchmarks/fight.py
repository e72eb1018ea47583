"""The fight that is measured: it can go on for ever, and every kind of request in it does real work."""

import itertools
from collections.abc import Generator

from sidecar.engine.history.facts import Json

KINDS = ("attack.declare", "attack.result", "token.move", "prompt.answer")
MELEES = 4
ACTIONS_A_TURN = 4


def _melee(number: int) -> list[Json]:
    """Two heroes with an orc between them. They stand seven cells apart, in rows of twenty."""
    x, y = 7 * (number % 20) + 3, 7 * (number // 20) + 3
    return [
        {"id": f"mer{number}", "name": "Mer", "side": "party", "at": [x - 1, y], "owners": ["ann"]},
        {"id": f"orc{number}", "name": "Orc", "side": "foes", "at": [x, y], "traits": ["shield"]},
        {"id": f"six{number}", "name": "Six", "side": "party", "at": [x, y + 1], "owners": ["bob"]},
    ]


def scene(tokens: int = 12, walls: int = 0) -> Json:
    """The walls run between the melees, a cell at a time, so that the nearest are in the same part of the map."""
    everyone = [token for number in range(tokens // 3 + 1) for token in _melee(number)][:tokens]
    corners = ((7 * column, y) for y in itertools.count() for column in range(21))
    fences = [{"from": [x, y], "to": [x, y + 1]} for x, y in itertools.islice(corners, walls)]
    return {"type": "scene.sync", "rules": "tactical", "tokens": everyone, "walls": fences}


def turns() -> Generator[Json, Json, None]:
    """Yields each request, and is sent its result."""
    for turn in itertools.count():
        mer, orc, six = melee = _melee(turn % MELEES)
        x, y = orc["at"]
        yield {"type": "turn.start", "token": mer["id"], "round": turn // MELEES + 1}
        # Six cells round the orc, always in its reach, to end opposite an ally.
        around = [[x - 1, y - 1], [x, y - 1], [x + 1, y - 1], [x + 1, y], [x + 1, y - 1], [x, y - 1]]
        yield {"type": "token.move", "token": mer["id"], "path": around}
        for attacker, outcome in ((six, "miss"), (mer, "hit")):
            result = yield {"type": "attack.declare", "attacker": attacker["id"], "target": orc["id"]}
            result = yield {"type": "attack.result", "attack": result["attack"]["id"], "outcome": outcome, "damage": 9}
            while result["prompts"]:
                [prompt] = result["prompts"]
                option = "decline" if prompt["kind"] == "slip" else prompt["suggested"]
                result = yield {"type": "prompt.answer", "prompt": prompt["id"], "option": option, "total": 5}
        yield {"type": "scene.update", "tokens": [{"id": token["id"], "at": token["at"]} for token in melee]}
