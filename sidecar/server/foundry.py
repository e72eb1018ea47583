"""The Foundry module, as a manifest, files or a zip."""

import io
import zipfile

import orjson

from sidecar import __version__
from sidecar.files import MODULE

MODULE_ID, MANIFEST = "melee-sidecar", "module.json"
NOT_FOUNDRYS = {MODULE / "planarally", MODULE / "client" / "adapter"}


def manifest(address: str | None = None, **links: str) -> bytes:
    """With the address that it is served from, Foundry can install and update it."""
    fields = orjson.loads((MODULE / MANIFEST).read_bytes()) | {"version": __version__}
    if address is not None:
        fields |= {"manifest": f"{address}/module.json", "download": f"{address}/module.zip"}
    return orjson.dumps(fields | links, option=orjson.OPT_INDENT_2)


def module_files() -> dict[str, bytes]:
    paths = [path for path in sorted(MODULE.rglob("*")) if path.is_file() and not path.name.endswith(".d.ts")]
    own = [path for path in paths if NOT_FOUNDRYS.isdisjoint(path.parents)]
    return {path.relative_to(MODULE).as_posix(): path.read_bytes() for path in own} | {MANIFEST: manifest()}


def module_zip(address: str | None = None, **links: str) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in (module_files() | {MANIFEST: manifest(address, **links)}).items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
