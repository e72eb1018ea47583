"""The Foundry module, as a manifest, files or a zip."""

import orjson

from sidecar import __version__
from sidecar.files import MODULE
from sidecar.server.downloads.bundles import files_in, zipped

MODULE_ID, MANIFEST = "melee-sidecar", "module.json"
NOT_FOUNDRYS = frozenset({MODULE / "planarally", MODULE / "bridge" / "tabletop"})


def manifest(address: str | None = None, **links: str) -> bytes:
    """With the address that it is served from, Foundry can install and update it."""
    fields = orjson.loads((MODULE / MANIFEST).read_bytes()) | {"version": __version__}
    if address is not None:
        fields |= {"manifest": f"{address}/module.json", "download": f"{address}/module.zip"}
    return orjson.dumps(fields | links, option=orjson.OPT_INDENT_2)


def module_files(address: str | None = None, **links: str) -> dict[str, bytes]:
    return files_in(MODULE, but=NOT_FOUNDRYS) | {MANIFEST: manifest(address, **links)}


def module_zip(address: str | None = None, **links: str) -> bytes:
    return zipped(module_files(address, **links))
