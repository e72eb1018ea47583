"""What the Foundry module and the PlanarAlly mod are both made of: files of `module_js`, in a zip."""

import io
import zipfile
from pathlib import Path

from sidecar.files import MODULE


def files_in(*folders: Path, but: frozenset[Path] = frozenset()) -> dict[str, bytes]:
    """By their paths under `module_js`, less the declarations, which only the type checker reads."""
    paths = [path for folder in folders for path in sorted(folder.rglob("*")) if but.isdisjoint(path.parents)]
    shipped = [path for path in paths if path.is_file() and not path.name.endswith(".d.ts")]
    return {path.relative_to(MODULE).as_posix(): path.read_bytes() for path in shipped}


def zipped(files: dict[str, bytes]) -> bytes:
    """With no dates, so that PlanarAlly, which goes by a hash, knows a second upload for the same mod."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
