"""What the commands share: safe printing, one-line errors, and the data folder."""

import io
import re
import sys
from pathlib import Path
from typing import Any

import click
import platformdirs

from sidecar.wire.errors import RequestError

# Control characters, line separators and the marks that reverse text.
UNSAFE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")

data_option = click.option(
    "--data",
    type=click.Path(path_type=Path, readable=False),
    default=lambda: platformdirs.user_data_path("melee-sidecar", appauthor=False),
    envvar="MELEE_SIDECAR_DATA",
    help="The folder that holds the journal and the key.  [default: your user data folder]",
)


def as_text(line: str) -> str:
    """A name must not be able to move the cursor, or forge a line."""
    return UNSAFE.sub(lambda found: ascii(found[0])[1:-1], line)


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
