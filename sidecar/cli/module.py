"""`melee-sidecar module`."""

from pathlib import Path

import click

from sidecar.cli.terminal import show
from sidecar.server.downloads import foundry, foundry_folders


@click.command()
@click.option(
    "--out",
    "-o",
    type=click.Path(dir_okay=False, path_type=Path),
    help="The zip to write.  [default: melee-sidecar.zip]",
)
@click.option(
    "--install", type=click.Path(exists=True, file_okay=False, path_type=Path), help="Foundry's user data folder."
)
def module(out: Path | None, install: Path | None) -> None:
    """Write the Foundry module as a zip, or install it."""
    if install is not None:
        module = foundry_folders.install(foundry_folders.typed(str(install)))
        show(f"Installed in {module}. Restart Foundry, and enable the module in your world.")
    if out is not None or install is None:
        out = out or Path(f"{foundry.MODULE_ID}.zip")
        out.write_bytes(foundry.module_zip())
        show(f"Wrote {out}. Upload it to your host, or unpack it into Data/modules/{foundry.MODULE_ID}.")
