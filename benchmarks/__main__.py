import gc
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain
from pathlib import Path

import click

from benchmarks import measures, storage
from benchmarks.breakdown import breakdown
from benchmarks.comparing import side_by_side, sight
from benchmarks.limits import limits
from benchmarks.playtests import playtests
from benchmarks.questions import questions
from benchmarks.worst import SCRIPTS

MEASURES = measures.MEASURES | {"sight": sight, "playtests": playtests} | storage.MEASURES
TABLES = ("breakdown", "questions", "limits")


@click.command()
@click.argument("names", nargs=-1, type=click.Choice([*MEASURES, *TABLES]))
@click.option(
    "--against",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Another checkout, to measure round trips side by side with it.",
)
@click.option("--script", "scripts", multiple=True, type=click.Choice(list(SCRIPTS)), help="For limits: only this one.")
def main(names: tuple[str, ...], against: Path | None, scripts: tuple[str, ...]) -> None:
    """Run the named measures, or all of them, and print Markdown tables."""
    names = names or (() if against else (*MEASURES, *TABLES))
    chosen: list[Callable[[Path], Iterator[measures.Row]]] = [MEASURES[name] for name in names if name in MEASURES]
    if against:
        if not (against / "sidecar" / "__main__.py").is_file():
            raise click.BadParameter(f"{against} is not a checkout of Melee Sidecar", param_hint="--against")
        chosen.append(partial(side_by_side, other=against))
    # The client's own pauses must not be counted against either server.
    gc.disable()
    # Here, because the system's temporary folder may be in memory, where a commit costs nothing.
    with tempfile.TemporaryDirectory(prefix=".bench-", dir=".") as name:
        folder = Path(name).resolve()
        if chosen:
            click.echo("| Work | Measured | Target, at most | Met |\n|---|---|---|---|")
        for measure in chosen:
            for work, measured, target, met in measure(folder):
                click.echo(f"| {work} | {measured} | {target} | {'yes' if met else '**no**'} |")
        for table, lines in zip(TABLES, (breakdown(folder), questions(), limits(folder, scripts)), strict=True):
            if table in names:
                for line in chain([""], lines):
                    click.echo(line)


main()
