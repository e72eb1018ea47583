"""`melee-sidecar compare`."""

import json
import re
import sys
import textwrap
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import click

from sidecar.cli.play import WIDTH, find_scenario
from sidecar.cli.terminal import as_text, data_option, load_packs, pack_option, show
from sidecar.engine.history.facts import Json
from sidecar.playtest.comparison import FIGHTS, Comparison
from sidecar.playtest.figures import MEASURES
from sidecar.playtest.workers import cores
from sidecar.scenario import playing
from sidecar.scenario.reading import Scenario, read_rules
from sidecar.wire.errors import RequestError
from sidecar.wire.game import Game

COLUMNS = 3
LINE = re.compile(r"^Line \d+: ")
MOST_JOBS = 60
"""Windows can wait on no more."""


@click.command()
@click.argument("name_or_file")
@click.option(
    "--rules",
    "asked",
    multiple=True,
    help="A preset, or rules as a scenario writes them. Repeatable.  [default: plain, and the scenario's own]",
)
@click.option("--fights", type=click.IntRange(1), default=FIGHTS, show_default=True, help="For each set of rules.")
@click.option("--seed", type=int, default=0, show_default=True, help="The same seed gives the same figures.")
@click.option("--jobs", type=click.IntRange(1), help="How many processes play.  [default: one for each core]")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON document, for programs.")
@pack_option
@data_option
def compare(
    name_or_file: str,
    asked: tuple[str, ...],
    fights: int,
    seed: int,
    jobs: int | None,
    as_json: bool,
    packs: tuple[Path, ...],
    data: Path,
) -> None:
    """Play a scenario's board many times under each set of rules, and show what they do to the party."""
    game = Game("scenario", load_packs(data, packs))
    sets = [_rules(text, game) for text in asked]
    scenario = find_scenario(name_or_file, game.catalog)
    steps = scenario.steps[: _setting_up(scenario)]
    for _ in playing.play(scenario._replace(steps=steps), game):
        pass
    comparison, jobs = Comparison(game.encounter, sets, fights, seed), min(jobs or cores(), MOST_JOBS)
    if len(steps) < len(scenario.steps):
        comparison.notes.append(
            f"The board is as it stands before the step on line {scenario.steps[len(steps)].node.line}."
        )
    with (
        closing(comparison.play(jobs if jobs > 1 else 0)) as played,
        click.progressbar(played, comparison.total, f"Playing {comparison.total} fights", file=sys.stderr) as bar,
    ):
        for _ in bar:
            pass
    report = {"title": scenario.title} | comparison.report()
    if as_json:
        click.echo(json.dumps(report))
    else:
        show(*_in_words(report))


def _rules(text: str, game: Game) -> str | Json:
    try:
        return read_rules(text, game.catalog)
    except RequestError as error:
        raise click.ClickException(as_text(f"--rules {text[:60]}: {LINE.sub('', error.message)}")) from None


def _setting_up(scenario: Scenario) -> int:
    """How many steps come before the fight. An export begins with those that put its creatures on the board."""
    count = scenario.setup
    for number, (request, _, _) in enumerate(scenario.steps, 1):
        if request["type"].startswith(("turn.", "attack.", "prompt.")) or request.get("turn"):
            break
        if request["type"].startswith(("scene.", "gm.")) or request.get("mode") == "place":
            count = max(count, number)
    return count


def _in_words(report: Json) -> Iterator[str]:
    results, each = report["results"], " under each set of rules" * (len(report["results"]) > 1)
    yield from filter(None, [report["title"]])
    yield f"The average of {report['fights']} fight{'s' * (report['fights'] > 1)}{each}, with its 95% interval"
    for start in range(0, len(results), COLUMNS):
        columns = [["", *(measure.label for measure in MEASURES.values())], *map(_column, results[start:][:COLUMNS])]
        widths = [max(map(len, column)) for column in columns]
        yield ""
        for row in zip(*columns, strict=True):
            yield "   ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip()
    for paragraph in (*report["findings"], " ".join(report["notes"])):
        yield from ["", *textwrap.wrap(paragraph, WIDTH)]


def _column(result: Json) -> list[str]:
    cells = [
        [measure.printed(result[name][end]) for end in ("mean", "low", "high")] for name, measure in MEASURES.items()
    ]
    width = max(len(mean) for mean, _, _ in cells)
    return [result["name"], *(f"{mean:>{width}} ({low} to {high})" for mean, low, high in cells)]
