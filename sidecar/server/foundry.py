"""The Foundry module, as a manifest, a zip or an installed folder."""

import io
import shutil
import zipfile
from pathlib import Path

import orjson

from sidecar import __version__
from sidecar.files import MODULE

MODULE_ID = "melee-sidecar"


def manifest(address: str | None = None) -> bytes:
    """With the address that it is served from, Foundry can install and update it."""
    fields = orjson.loads((MODULE / "module.json").read_bytes()) | {"version": __version__}
    if address is not None:
        fields |= {"manifest": f"{address}/module.json", "download": f"{address}/module.zip"}
    return orjson.dumps(fields, option=orjson.OPT_INDENT_2)


def module_files(address: str | None = None) -> dict[str, bytes]:
    paths = [path for path in sorted(MODULE.rglob("*")) if path.is_file() and not path.name.endswith(".d.ts")]
    return {path.relative_to(MODULE).as_posix(): path.read_bytes() for path in paths} | {
        "module.json": manifest(address)
    }


def module_zip(address: str | None = None) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in module_files(address).items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def modules_folder(given: Path) -> Path | None:
    """People name the user data folder, its Data, or the modules folder itself."""
    for data in (given / "Data", given, given.parent if given.name == "modules" else given):
        if any((data / name).is_dir() for name in ("modules", "worlds", "systems")):
            return data / "modules"
    return None


def install(modules: Path) -> Path:
    """An earlier copy is replaced only once the new one is whole."""
    target, draft = modules / MODULE_ID, modules / f".{MODULE_ID}.new"
    shutil.rmtree(draft, ignore_errors=True)
    for name, content in module_files().items():
        (draft / name).parent.mkdir(parents=True, exist_ok=True)
        (draft / name).write_bytes(content)
    if target.exists():
        shutil.rmtree(target)
    return draft.rename(target)
