"""`melee-sidecar app`, which is also what a double click on the executable does."""

import html
import sys
import tempfile
import threading
import time
import traceback
import webbrowser
from contextlib import suppress
from functools import partial
from pathlib import Path

import click

from sidecar import __version__
from sidecar.cli.terminal import as_text, data_option, load_packs, show
from sidecar.server.access.keys import link_to, link_to_print
from sidecar.server.console import link_to_running
from sidecar.server.listeners import LOOPBACK, Options, StartError
from sidecar.server.serve import InUseError, run

PORTS = range(8765, 8770)
"""Where the Foundry module looks. The first is also AnkiConnect's."""
PATIENCE_SECONDS = 15
FAILURE = """<!doctype html><meta charset="utf-8"><title>Melee Sidecar could not start</title>
<body style="font: 1.1rem/1.5 system-ui; max-width: 45rem; margin: 4rem auto; padding: 0 1rem">
<h1>Melee Sidecar could not start</h1><p style="white-space: pre-wrap">{}</p>"""


@click.command()
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    envvar="MELEE_SIDECAR_PORT",
    help=f"[default: the first that is free of {PORTS[0]} to {PORTS[-1]}]",
)
@data_option
def app(port: int | None, data: Path) -> None:
    """Run the sidecar and open its page, or open the one that is running."""
    try:
        ports = PORTS if port is None else [port]
        _run_or_open(Options(data, LOOPBACK, ports, is_app=True))
    except StartError as error:
        _fail(as_text(str(error)))
    except Exception:
        _fail(f"It met a bug.\n\n{traceback.format_exc()}")


def _run_or_open(options: Options) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while True:
        try:
            return run(options, partial(load_packs, options.data, ()), _announce)
        except InUseError:
            if link := link_to_running(options.data):
                show("Melee Sidecar is already running. Its page is opening in your browser.")
                return _open(link).join(PATIENCE_SECONDS)
            # The other may be just starting, or just stopping.
            if time.monotonic() > deadline:
                raise
        time.sleep(0.2)


def _announce(address: str, key: str) -> None:
    show(f"Melee Sidecar {__version__} is running. Leave this window open while you play; closing it stops it.", "")
    show("Its page is opening in your browser. If it does not, go to:", "", f"  {link_to_print(address, key)}")
    _open(link_to(address, key))


def _open(link: str) -> threading.Thread:
    """On a thread, since some browsers return only when they are closed."""
    opening = threading.Thread(target=webbrowser.open, args=[link], daemon=True)
    opening.start()
    return opening


def _fail(trouble: str) -> None:
    """A window that a double click opened closes with its program, and Linux opens none."""
    click.echo(f"Melee Sidecar could not start.\n\n{trouble}\n", err=True)
    if sys.stdin and sys.stdin.isatty():
        with suppress(EOFError, KeyboardInterrupt):
            input("Press Enter to close this window.")
    else:
        with tempfile.NamedTemporaryFile("w", encoding="utf-8", suffix=".html", delete=False) as page:
            page.write(FAILURE.format(html.escape(trouble)))
        _open(Path(page.name).as_uri()).join(PATIENCE_SECONDS)
    sys.exit(1)
