"""`melee-sidecar play`."""

import json
import textwrap
from collections.abc import Iterator
from pathlib import Path

import click

from sidecar.cli.drawing import draw
from sidecar.cli.terminal import data_option, load_packs, pack_option, show
from sidecar.engine.history.facts import Json
from sidecar.engine.play.catalog import Catalog
from sidecar.scenario import playing
from sidecar.scenario.examples import example, example_names
from sidecar.scenario.outline import read_file
from sidecar.scenario.reading import Scenario, read_scenario
from sidecar.scenario.requests import list_examples
from sidecar.scenario.spelling import fold
from sidecar.wire.game import LOOKS, Game

WIDTH = 100
RULE_COLUMN = 15


@click.command()
@click.argument("name_or_file", required=False)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON document, for programs.")
@pack_option
@data_option
def play(name_or_file: str | None, as_json: bool, packs: tuple[Path, ...], data: Path) -> None:
    """Play a bundled example, a scenario file or a map. With no argument, list the examples."""
    if name_or_file is None and as_json:
        click.echo(json.dumps({"examples": list_examples()}))
    elif name_or_file is None:
        width = max(map(len, example_names()))
        show(
            *(f"{one['name']:<{width}}  {one['title']}" for one in list_examples()),
            "",
            "Play one: melee-sidecar play paladin",
        )
    else:
        game = Game("scenario", load_packs(data, packs))
        scenario = find_scenario(name_or_file, game.catalog)
        if as_json:
            click.echo(json.dumps(_as_json(scenario, game)))
        else:
            for line in _in_words(scenario, game):
                show(line)


def find_scenario(name: str, catalog: Catalog) -> Scenario:
    path = Path(name)
    if not path.is_file() and (fold(name) in example_names() or (path.name == path.stem == name and not path.exists())):
        return example(name)
    return read_scenario(read_file(path), catalog)


def _as_json(scenario: Scenario, game: Game) -> Json:
    steps = [{"request": played.request, "result": played.result} for played in playing.play(scenario, game)]
    return {"title": scenario.title, "steps": steps, "log": _log(game, 0), "state": _state(game)}


def _state(game: Game) -> Json:
    state: Json = game.send({"type": "state.get"})["state"]
    return state


def _log(game: Game, after: int) -> list[Json]:
    lines: list[Json] = []
    while (page := game.send({"type": "log.get", "after": after}))["log"]:
        lines += page["log"]
        after = lines[-1]["revision"]
    return lines


def _paragraph(text: str) -> list[str]:
    return [*textwrap.wrap(text, WIDTH), ""] if text else []


def _row(label: str, text: str) -> list[str]:
    return textwrap.wrap(
        text, WIDTH, initial_indent=f"  {label:<{RULE_COLUMN - 1}} ", subsequent_indent=" " * (RULE_COLUMN + 2)
    )


def _in_words(scenario: Scenario, game: Game) -> Iterator[str]:
    """The board is drawn at the start, before a new round if it has changed, and at the end."""
    yield from _paragraph(scenario.title) + _paragraph(scenario.about)
    revision, drawn, asked = 0, list[str](), None
    for number, (step, request, result) in enumerate(playing.play(scenario, game)):
        if step.note:
            yield from ["", *textwrap.wrap(step.note, WIDTH)]
        for line in _log(game, revision):
            yield from _row(line["rule"] or "", line["text"])
        revision = result["revision"]
        if request["type"] in LOOKS:
            yield from _looked(request, result)
        for prompt in result["prompts"]:
            if prompt["id"] != asked:
                asked = prompt["id"]
                yield from _row("question", _question(prompt, game))
        following = scenario.steps[number + 1 : number + 2]
        if not number or not following or _begins_round(following[0].request, game):
            picture = draw(_state(game))
            if picture != drawn:
                drawn = picture
                yield from ["", *picture, ""]
    if scenario.credit:
        yield from ["", *textwrap.wrap(scenario.credit, WIDTH)]


def _begins_round(request: Json, game: Game) -> bool:
    return bool(request["type"] == "turn.start" and request.get("round") != game.fight.round)


def _question(prompt: Json, game: Game) -> str:
    creatures = game.fight.board.creatures
    risk = ", ".join(creatures[id].name for id in prompt.get("risk", ()))
    if prompt["form"] == "attack":
        return f"{prompt['reason']}. Attack?" + (f" {risk} could answer." if risk else "")
    return f"{prompt['reason']}."


def _looked(request: Json, result: Json) -> Iterator[str]:
    previews = [result["attack"]] if request["type"] == "attack.preview" else result.get("attacks", [])
    for attack in filter(None, previews):
        reasons = "; ".join(modifier["reason"] for modifier in attack["modifiers"]) or "no modifier"
        yield from _row("preview", f"{attack['attacker']} on {attack['target']}: {reasons}")
    for offer in result.get("provokes", ()):
        yield from _row("preview", f"that path provokes {offer['token']} at {tuple(offer['at'])}")
    for spared in result.get("spared", ()):
        yield from _row("preview", spared["reason"])
    for warning in result["warnings"]:
        yield from _row("preview", warning["message"])
