"""The `melee-sidecar` command."""

import click

from sidecar import __version__
from sidecar.cli.app import app
from sidecar.cli.backups import backup, prune, restore
from sidecar.cli.compare import compare
from sidecar.cli.module import module
from sidecar.cli.packs import check_pack, new_pack
from sidecar.cli.play import play
from sidecar.cli.serve import serve
from sidecar.cli.stored import delete, encounters, export, fights, log
from sidecar.cli.terminal import Commands

STORED = [fights, encounters, log, export, delete, prune, backup, restore]


@click.group(cls=Commands, commands=[app, serve, play, compare, *STORED, module, new_pack, check_pack])
@click.version_option(__version__, prog_name="melee-sidecar")
def main() -> None:
    """Melee house rules for virtual tabletops. Start with `serve`, or see the rules work with `play`."""
