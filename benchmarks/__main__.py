import gc
import tempfile
from pathlib import Path

import click

from benchmarks import measures, storage
from benchmarks.breakdown import breakdown
from benchmarks.questions import questions

MEASURES = measures.MEASURES | storage.MEASURES


@click.command()
@click.argument("names", nargs=-1, type=click.Choice([*MEASURES, "breakdown", "questions"]))
def main(names: tuple[str, ...]) -> None:
    """Run the named measures, or all of them, and print Markdown tables."""
    # The client's own pauses must not be counted against either server.
    gc.disable()
    # Here, because the system's temporary folder may be in memory, where a commit costs nothing.
    with tempfile.TemporaryDirectory(prefix=".bench-", dir=".") as folder:
        if chosen := [measure for name, measure in MEASURES.items() if name in names or not names]:
            click.echo("| Work | Measured | Target, at most | Met |\n|---|---|---|---|")
        for measure in chosen:
            for work, measured, target, met in measure(Path(folder)):
                click.echo(f"| {work} | {measured} | {target} | {'yes' if met else '**no**'} |")
        if "breakdown" in names or not names:
            click.echo("\n".join(["", *breakdown(Path(folder))]))
        if "questions" in names or not names:
            click.echo("\n".join(["", *questions()]))


main()
