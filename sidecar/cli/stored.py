"""The commands about stored fights. They work whether or not a server is running."""

from datetime import datetime
from pathlib import Path

import click

from sidecar.cli.terminal import as_text, data_option, in_megabytes, show
from sidecar.server.console import has_journal, open_console


@click.command()
@data_option
def fights(data: Path) -> None:
    """List the stored fights, latest first."""
    stored = []
    if has_journal(data):
        with open_console(data) as console:
            stored = console.send("encounter.list")["encounters"]
    if not stored:
        show(f"No fights are stored in {data}")
        return
    rows = [("FIGHT", "STATUS", "ROUND", "TOKENS", "SIZE", "LAST PLAYED", "TITLE")]
    for one in stored:
        when, round = (
            f"{datetime.fromtimestamp(one['updated']):%Y-%m-%d %H:%M}",
            "-" if one["round"] is None else one["round"],
        )
        figures = str(round), str(one["tokens"]), in_megabytes(one["bytes"])
        rows.append((as_text(one["id"]), one["status"], *figures, when, one["title"] or ""))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    show(*("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows))


encounters = click.Command("encounters", callback=fights.callback, params=fights.params, help=fights.help, hidden=True)
"""Scripts know the command by this name."""


@click.command()
@click.argument("fight")
@click.option("--as", "player", help="Only what this player may know.")
@data_option
def log(fight: str, player: str | None, data: Path) -> None:
    """Print a fight in words, each line with its revision and rule."""
    with open_console(data) as console:
        after, more = 0, True
        while more:
            page = console.send("log.get", encounter=fight, after=after, **({"as": player} if player else {}))
            for line in page["log"]:
                after = line["revision"]
                show(f"{after:>4}  {line['rule'] or 'play':<11}  {line['text']}")
            more = page["more"]


@click.command()
@click.argument("fight")
@click.option(
    "--out", "-o", type=click.Path(dir_okay=False, path_type=Path), help="The file to write.  [default: print it]"
)
@data_option
def export(fight: str, out: Path | None, data: Path) -> None:
    """Write a fight as a scenario that `play` reproduces."""
    with open_console(data) as console:
        text = console.send("encounter.export", encounter=fight)["text"].encode()
    if out is None:
        click.echo(text, nl=False)
    else:
        out.write_bytes(text)
        show(f"Wrote {out}. It names every token, hidden ones too, and holds no key.")


@click.command()
@click.argument("fight")
@click.confirmation_option(prompt="Delete this fight for good?")
@data_option
def delete(fight: str, data: Path) -> None:
    """Delete a fight, with its log and its players' keys."""
    with open_console(data, may_change=True) as console:
        console.send("encounter.delete", encounter=fight)
    show(f"Deleted {fight}")
