"""The commands that keep a year of fights safe and small."""

import base64
import os
import time
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path
from threading import Event

import click

from sidecar.cli.terminal import as_text, data_option, in_megabytes, show
from sidecar.server.access import revocations
from sidecar.server.console import open_console
from sidecar.server.storage import backups, restoring
from sidecar.server.storage.database import FILE, StorageError, private
from sidecar.server.storage.journal import only_looking

SECONDS_A_DAY = 86_400


def _fights(count: int) -> str:
    return f"{count} fight{'s' * (count != 1)}"


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@data_option
def backup(file: Path, data: Path) -> None:
    """Write every fight, picture, player's link and house rule of your own to FILE. The sidecar may be running."""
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
    size = in_megabytes(file.stat().st_size)
    show(f"Wrote {file} ({size}). It has your fights and your own house rules, and not the GM's key.")


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--yes", is_flag=True, help="Do not ask first, of the fights or of the house rules.")
@click.option("--no-packs", is_flag=True, help="Leave out the house rules in it, which are code.")
@data_option
def restore(file: Path, yes: bool, no_packs: bool, data: Path) -> None:
    """Replace the stored fights with those of a backup. What it replaces is kept."""
    try:
        restoring.refuse_if_in_use(data)
        with closing(restoring.Draft(data)) as draft:
            _describe(file, found := draft.check(file, str(file), Event()))
            if not yes:
                click.confirm(as_text(f"Put these fights in place of those in {data}?"), abort=True)
            with_packs = bool(found.packs) and not no_packs and (yes or click.confirm("Restore the house rules too?"))
            with restoring.holding(data):
                restoring.refuse_if_in_use(data)
                restoring.finish(data)
                _remember_revoked(data)
                draft.decide(with_packs)
                kept = restoring.finish(data)
    except StorageError as error:
        in_use = "A sidecar is running on that data folder; stop it first, or press Restore on its page"
        raise click.ClickException(in_use if error.in_use else as_text(f"{data / FILE} {error.trouble}")) from error
    except OSError as error:
        raise click.ClickException(as_text(f"Cannot restore into {data}: {error.strerror}")) from error
    left_out = ", without the house rules" if found.packs and not with_packs else ""
    show(f"Restored{left_out}." + (f" What was there is kept in {kept}" if kept else ""))


def _describe(file: Path, found: restoring.BackupContents) -> None:
    when = f", last played on {datetime.fromtimestamp(found.updated):%Y-%m-%d}" if found.updated else ""
    show(f"{file} holds {_fights(found.fights)}{when}.")
    show(*(f"{title} was damaged before it was backed up, and will not open." for title in found.damaged))
    if found.packs:
        show("It also holds these house rules. They are code, and can do whatever you can on this computer:")
        show(*(f"  {name}" for name in found.packs))


def _remember_revoked(data: Path) -> None:
    """A journal that only an earlier release has used is alone in knowing which keys were revoked."""
    if (data / FILE).is_file():
        with suppress(StorageError), only_looking(data) as journal:
            revocations.write_out(journal.db, data)


@click.command()
@click.option("--older-than", "days", type=click.IntRange(0), required=True, help="Days since it was last played.")
@click.option("--yes", is_flag=True, help="Do not ask first.")
@data_option
def prune(days: int, yes: bool, data: Path) -> None:
    """Delete the fights that have not been played for so many days, and give their space back."""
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
    with open_console(data, may_change=True) as console:
        before = console.send("encounter.list")["space"]["used"]
        for one in old:
            console.send("encounter.delete", encounter=one["id"])
        after = console.send("encounter.list")["space"]["used"]
    show(f"Deleted {_fights(len(old))}. The journal was {in_megabytes(before)}, and is {in_megabytes(after)}.")
