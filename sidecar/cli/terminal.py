"""What the commands share: safe printing, one-line errors, and the data folder."""

import io
import re
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import click
import platformdirs

from sidecar.engine.play.catalog import Catalog
from sidecar.server.storage.pack_files import is_installed
from sidecar.wire.errors import RequestError
from sidecar.wire.installing import installed

# Control characters, line separators and the marks that reverse text.
UNSAFE = re.compile(r"[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")

data_option = click.option(
    "--data",
    type=click.Path(path_type=Path, readable=False),
    default=lambda: platformdirs.user_data_path("melee-sidecar", appauthor=False),
    envvar="MELEE_SIDECAR_DATA",
    help="The folder that holds the journal, the key and your packs.  [default: your user data folder]",
)
pack_option = click.option(
    "--pack",
    "packs",
    multiple=True,
    type=click.Path(exists=True, path_type=Path),
    help="A pack of house rules to load. It is Python, and runs with your rights. Repeatable.",
)


def load_packs(data: Path, packs: Iterable[Path]) -> Catalog:
    # A restore puts the packs that `--pack` named into the data folder, and one copy is enough.
    catalog = installed(data, [pack for pack in packs if not is_installed(pack, data)])
    for problem in catalog.problems:
        click.echo(as_text(problem), err=True)
    return catalog


def as_text(line: str) -> str:
    """A name must not be able to move the cursor, or forge a line."""
    return UNSAFE.sub(lambda found: ascii(found[0])[1:-1], line)


def in_megabytes(size: int) -> str:
    return f"{max(size / 1e6, 0.1):,.1f} MB"


def show(*lines: str) -> None:
    for line in lines:
        click.echo(as_text(line))


class Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        # A Windows pipe has a small code page, and a name in another script must not end the command.
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="backslashreplace")
        try:
            return super().invoke(ctx)
        except RequestError as error:
            raise click.ClickException(as_text(error.message)) from error
        except OSError as error:
            if error.filename is None:
                raise
            raise click.ClickException(as_text(f"{error.filename}: {error.strerror}")) from error
