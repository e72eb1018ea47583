"""The requests about scenarios."""

from collections.abc import Callable

from sidecar.engine.catalog import Catalog
from sidecar.engine.facts import Json
from sidecar.rules.presets import DEFAULT_PRESET
from sidecar.scenario.examples import example, example_names
from sidecar.scenario.outline import decode
from sidecar.scenario.playing import play
from sidecar.scenario.reading import read_scenario
from sidecar.scenario.writing import write_scenario
from sidecar.wire.game import Game
from sidecar.wire.presets import BUILT_IN, spell_out
from sidecar.wire.validation import bytes_in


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


def _read(request: Json, catalog: Catalog) -> Json:
    scenario = example(request["example"]) if "example" in request else read_scenario(_text(request), catalog)
    texts = {field: getattr(scenario, field) for field in ("title", "about", "hint", "credit", "setup", "picture")}
    return {"scenario": texts | {"requests": [played.request for played in play(scenario, Game(packs=catalog))]}}


SCENARIO_REQUESTS: dict[str, Callable[[Json, Catalog], Json]] = {
    "example.list": lambda request, catalog: {"examples": list_examples()},
    "scenario.read": _read,
    "scenario.write": lambda request, catalog: {"text": write_scenario({"exact": True} | request["scene"])},
}
