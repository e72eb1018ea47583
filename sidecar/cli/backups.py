"""The commands that keep a year of fights safe and small."""

import base64
import os
import time
from datetime import datetime
from pathlib import Path

import click

from sidecar.cli.terminal import as_text, data_option, in_megabytes, show
from sidecar.server import backups
from sidecar.server.console import open_console
from sidecar.server.database import private

SECONDS_A_DAY = 86_400


def _fights(count: int) -> str:
    return f"{count} encounter{'s' * (count != 1)}"


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@data_option
def backup(file: Path, data: Path) -> None:
    """Write every encounter, picture and player's link to FILE. The sidecar may be running."""
    if file.exists() and file.stat().st_size and not backups.is_backup(file):
        raise click.ClickException(as_text(f"{file} is there already, and is not an earlier backup"))
    draft = file.with_name(f"{file.name}.new")
    try:
        with open_console(data) as console, open(draft, "wb", opener=private) as out:
            part, parts = 0, 1
            while part < parts:
                piece = console.send("backup.get", part=part)
                out.write(base64.b64decode(piece["base64"]))
                part, parts = part + 1, piece["parts"]
            out.flush()
            os.fsync(out.fileno())
        draft.replace(file)
    except OSError as error:
        raise click.ClickException(as_text(f"Cannot write {file}: {error.strerror}")) from error
    finally:
        draft.unlink(missing_ok=True)
    show(f"Wrote {file} ({in_megabytes(file.stat().st_size)}). Your own house rules and the GM's key are not in it.")


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--yes", is_flag=True, help="Do not ask first.")
@data_option
def restore(file: Path, yes: bool, data: Path) -> None:
    """Replace the stored encounters with those of a backup. What it replaces is kept."""
    backups.refuse_if_in_use(data)
    try:
        with backups.checked(file, data) as found:
            latest = "".join(
                f", last played on {datetime.fromtimestamp(one['updated']):%Y-%m-%d}" for one in found.encounters[:1]
            )
            show(f"{file} holds {_fights(len(found.encounters))}{latest}.")
            show(
                *(f"The encounter {id} was damaged before it was backed up, and will not open." for id in found.damaged)
            )
            if not yes:
                click.confirm(as_text(f"Put them in place of those in {data}?"), abort=True)
            kept = backups.put_in_place(found, data)
    except OSError as error:
        raise click.ClickException(as_text(f"Cannot restore into {data}: {error.strerror}")) from error
    show("Restored." + (f" The journal that was there is kept in {kept}" if kept else ""))


@click.command()
@click.option("--older-than", "days", type=click.IntRange(0), required=True, help="Days since it was last played.")
@click.option("--yes", is_flag=True, help="Do not ask first.")
@data_option
def prune(days: int, yes: bool, data: Path) -> None:
    """Delete the encounters that have not been played for so many days, and give their space back."""
    with open_console(data) as console:
        listed, until = console.send("encounter.list"), time.time() - days * SECONDS_A_DAY
        old = [one for one in listed["encounters"] if one["updated"] <= until]
        show(*(f"Left alone, since somebody has it open: {one['title'] or one['id']}" for one in old if one["live"]))
        if not (old := [one for one in old if not one["live"]]):
            show("There is nothing to prune.")
            return
        show(*(f"{datetime.fromtimestamp(one['updated']):%Y-%m-%d}  {one['title'] or one['id']}" for one in old))
        if not yes:
            click.confirm(f"Delete {_fights(len(old))} for good?", abort=True)
        for one in old:
            console.send("encounter.delete", encounter=one["id"])
        before, after = (in_megabytes(one["space"]["used"]) for one in (listed, console.send("encounter.list")))
    show(f"Deleted {_fights(len(old))}. The journal was {before}, and is {after}.")
