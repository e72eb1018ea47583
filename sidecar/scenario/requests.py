"""The requests about scenarios."""

from collections.abc import Callable, Iterator
from threading import Event

import orjson

from sidecar.engine.history.facts import Json
from sidecar.engine.play.catalog import Catalog
from sidecar.rules.presets import DEFAULT_PRESET
from sidecar.scenario.examples import example, example_names
from sidecar.scenario.outline import ScenarioError, decode, heed
from sidecar.scenario.playing import play
from sidecar.scenario.reading import Scenario, read_scenario
from sidecar.scenario.writing import write_scenario
from sidecar.wire.game import LOOKS, Game
from sidecar.wire.presets import BUILT_IN, spell_out
from sidecar.wire.requests.validation import bytes_in

FREE_CHANGES, CHANGES_A_STEP, MOST_CHANGES = 30_000, 100, 500_000
BYTES_A_CHANGE, FREED_AT_ONCE = 10, 10_000
TOO_MUCH = "the steps up to here do more than can be checked at once. `melee-sidecar play` has no such limit"


def list_examples() -> list[Json]:
    listed = []
    for name in example_names():
        scenario = example(name)
        rules = spell_out(scenario.steps[0].request.get("rules", DEFAULT_PRESET))
        packs = [pack for pack in BUILT_IN.packs if pack in rules]
        listed.append(
            {"name": name, "title": scenario.title, "about": scenario.about, "hint": scenario.hint, "packs": packs}
        )
    return listed


def _text(request: Json) -> str:
    return str(request["text"]) if "text" in request else decode(bytes_in(request))


def _read(request: Json, catalog: Catalog, stop: Event | None = None) -> Json:
    scenario = example(request["example"]) if "example" in request else read_scenario(_text(request), catalog, stop)
    shown = ("title", "about", "hint", "credit", "setup", "picture", "level")
    texts = {field: getattr(scenario, field) for field in shown}
    return {"scenario": texts | {"requests": list(_checked(scenario, Game(packs=catalog), stop))}}


def _checked(scenario: Scenario, game: Game, stop: Event | None) -> Iterator[Json]:
    """A step of fifty bytes can walk 500 cells, so a file's size says little of what playing it costs."""
    timeline, work, end = game.encounter.timeline, 0, 0
    try:
        for number, (step, request, result) in enumerate(play(scenario, game)):
            heed(stop)
            game.encounter.chronicle.catch_up()
            # A look leaves no fact behind, so it is measured by its answer.
            work += len(orjson.dumps(result)) // BYTES_A_CHANGE if request["type"] in LOOKS else abs(timeline.end - end)
            end = timeline.end
            if work > min(FREE_CHANGES + number * CHANGES_A_STEP, MOST_CHANGES):
                raise ScenarioError(step.node.line, TOO_MUCH, "too_large")
            yield request
    finally:
        # A little at a time, since no other thread runs while a list is freed.
        for place in range(0, timeline.end, FREED_AT_ONCE):
            timeline.let_go(place)
        game.fight.dissolve()


SCENARIO_REQUESTS: dict[str, Callable[..., Json]] = {
    "example.list": lambda request, catalog, stop=None: {"examples": list_examples()},
    "scenario.read": _read,
    "scenario.write": lambda request, catalog, stop=None: {"text": write_scenario({"exact": True} | request["scene"])},
}
