"""`melee-sidecar serve`."""

from functools import partial
from pathlib import Path

import click

from sidecar import __version__
from sidecar.cli.terminal import as_text, data_option, load_packs, pack_option, show
from sidecar.server.access.keys import link_to_print
from sidecar.server.listeners import LOOPBACK, Options, StartError
from sidecar.server.serve import run

SHORT_KEY = 16
PEM = click.Path(exists=True, dir_okay=False, path_type=Path)


def _address(context: click.Context, option: click.Parameter, given: str | None) -> str | None:
    if given is not None and not given.strip().lower().startswith(("http://", "https://")):
        raise click.BadParameter("it must begin with http:// or https://")
    return given and given.strip().rstrip("/")


def _addresses(context: click.Context, option: click.Parameter, given: tuple[str, ...]) -> list[str]:
    # People paste the address of their game's page, path and all.
    return ["/".join(str(_address(context, option, one)).split("/")[:3]) for one in given]


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), default=8765, show_default=True)
@click.option("--host", default=LOOPBACK, show_default=True, help="Use 0.0.0.0 to let other computers connect.")
@data_option
@pack_option
@click.option(
    "--origin", "origins", multiple=True, callback=_addresses, help="Let only pages from here connect. Repeatable."
)
@click.option("--public-url", callback=_address, help="The address by which others reach it, behind a proxy.")
@click.option("--tls-cert", type=PEM, help="A PEM certificate chain, to serve HTTPS.")
@click.option("--tls-key", type=PEM, help="Its private key, if that is a separate file.")
def serve(
    port: int,
    host: str,
    data: Path,
    packs: tuple[Path, ...],
    origins: list[str],
    public_url: str | None,
    tls_cert: Path | None,
    tls_key: Path | None,
) -> None:
    """Run the sidecar until Ctrl-C."""
    if tls_key and not tls_cert:
        raise click.UsageError("--tls-key needs --tls-cert")

    def announce(address: str, key: str) -> None:
        show(
            f"Melee Sidecar {__version__} is running. Ctrl-C stops it.",
            "",
            f"  Open the table, or pair Foundry:  {link_to_print(address, key)}",
            f"  Install the Foundry module:       {address}/module.json",
            f"  Connect a program:                ws{address.removeprefix('http')}/ws",
            f"  Fights are kept in:               {data}",
        )
        if len(key) < SHORT_KEY:
            show("", f"That key is short enough to guess. Use {SHORT_KEY} characters or more.")

    try:
        options = Options(data, host, [port], origins, public_url, tls_cert, tls_key, packs)
        run(options, partial(load_packs, data, packs), announce)
    except StartError as error:
        raise click.ClickException(as_text(str(error))) from error
