"""Plays a scenario through the real validation and engine."""

from collections.abc import Iterator
from typing import NamedTuple

from sidecar.engine.history.facts import Json
from sidecar.scenario.outline import ScenarioError
from sidecar.scenario.reading import Scenario, ScenarioStep
from sidecar.scenario.spelling import fold
from sidecar.wire.game import Game
from sidecar.wire.requests.schemas import request_schema
from sidecar.wire.views.state import failure

SQUARES = ("target_to", "attacker_to")
IDLE_STEP: Json = {"type": "gm.override", "op": "orders", "side": "party", "orders": {}}
"""It changes nothing, and yet has a revision and is a step for undo."""


class Played(NamedTuple):
    step: ScenarioStep
    request: Json
    result: Json


def play(scenario: Scenario, game: Game) -> Iterator[Played]:
    for number, step in enumerate(scenario.steps, 1):
        request = _complete(step, game)
        was_counted = request.pop("repeat", False)
        revision, result = game.encounter.revision, game.send(request | {"id": str(number)})
        if (scenario.exact or was_counted) and request["type"] == "token.act" and result.get("revision") == revision:
            # The first release counted an act that changed nothing, and the ids in its exports depend on that.
            # The second marked such an act `repeat`.
            request = IDLE_STEP.copy()
            result = game.send(request | {"id": str(number)})
        for problem in (*map(failure, game.encounter.faults), *result.get("state", {}).get("problems", ())):
            raise ScenarioError(step.node.line, problem, "internal")
        if result["type"] == "error":
            raise ScenarioError(step.line_of(result.get("path")), result["message"], result["code"])
        yield Played(step, request, result)


def _complete(step: ScenarioStep, game: Game) -> Json:
    """Fills in the ids that a person cannot know in advance."""
    request, opened = dict(step.request), game.fight.get("open")
    is_attack = opened is not None and opened["kind"] == "attack"
    if request["type"] == "attack.result" and "attack" not in request:
        latest = opened if is_attack else next(reversed(game.fight.amendable), None)
        if latest is None:
            raise ScenarioError(step.node.line, "no attack is waiting for a result here", "stale")
        request["attack"] = latest["id"]
    elif "prompt" in request_schema(request["type"])["properties"]:
        if opened is None or (is_attack and request["type"] == "prompt.answer"):
            waits = ", but an attack is waiting for its result" if is_attack else ""
            raise ScenarioError(step.node.line, f"no question is open here{waits}", "stale")
        request.setdefault("prompt", opened["id"])
        if request["type"] == "prompt.answer":
            _pick(request, opened, step.node.line)
    return request


def _pick(request: Json, prompt: Json, line: int) -> None:
    squares = {field: request.pop(field) for field in SQUARES if field in request}
    if isinstance(request.get("option"), str):
        option = fold(request["option"])
        known = next((id for id in prompt["options"] if fold(id) == option), option)
        request["option"] = prompt["suggested"] if option == "suggested" else known
    elif squares:
        moves = {id: option for id, option in prompt["options"].items() if "target_to" in option}
        fits = [id for id, option in moves.items() if all(option.get(field) == to for field, to in squares.items())]
        if len(fits) != 1:
            listed = [moves[id] for id in fits] or moves.values()
            offered = "; ".join(" ".join(f"{f} {one[f]}" for f in SQUARES if one.get(f)) for one in listed)
            problem = f"{len(fits) or 'no'} options of the open {prompt['kind']} question fit these squares"
            raise ScenarioError(line, f"{problem}. It offers: {offered or ', '.join(prompt['options'])}")
        request["option"] = fits[0]
