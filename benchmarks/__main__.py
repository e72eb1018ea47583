import gc
import tempfile
from pathlib import Path

import click

from benchmarks.measures import MEASURES


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(MEASURES)))
def main(names: tuple[str, ...]) -> None:
    """Run the named measures, or all of them, and print a Markdown table."""
    # The client's own pauses must not be counted against either server.
    gc.disable()
    click.echo("| Work | Measured | Target, at most | Met |\n|---|---|---|---|")
    # Here, because the system's temporary folder may be in memory, where a commit costs nothing.
    with tempfile.TemporaryDirectory(prefix=".bench-", dir=".") as folder:
        for name in names or MEASURES:
            for work, measured, target, met in MEASURES[name](Path(folder)):
                click.echo(f"| {work} | {measured} | {target} | {'yes' if met else '**no**'} |")


main()
