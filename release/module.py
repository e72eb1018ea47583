"""Writes the Foundry module's zip, and a manifest that names the repository's releases."""

from pathlib import Path

import click

from sidecar import __version__
from sidecar.server.downloads.foundry import MANIFEST, manifest, module_zip


@click.command()
@click.option("--server", envvar="GITHUB_SERVER_URL", required=True, show_envvar=True)
@click.option("--repository", envvar="GITHUB_REPOSITORY", required=True, show_envvar=True)
@click.option("--tag", default=f"v{__version__}", show_default=True)
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), default="dist", show_default=True)
def write(server: str, repository: str, tag: str, out: Path) -> None:
    if tag != f"v{__version__}":
        raise click.ClickException(f"The tag is {tag}, but sidecar/__init__.py has the version {__version__}")
    home = f"{server}/{repository}"
    # Foundry looks for updates at the first, which never changes, and installs this very version from the second.
    latest, links = f"{home}/releases/latest/download", {"download": f"{home}/releases/download/{tag}/module.zip"}
    pages = f"{home}/blob/{tag}"
    links |= {"readme": f"{pages}/docs/foundry.md", "changelog": f"{pages}/CHANGELOG.md", "bugs": f"{home}/issues"}
    out.mkdir(parents=True, exist_ok=True)
    (out / MANIFEST).write_bytes(manifest(latest, url=home, **links))
    (out / "module.zip").write_bytes(module_zip(latest, url=home, **links))


if __name__ == "__main__":
    write()
