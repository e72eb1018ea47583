"""The PlanarAlly mod, as the zip that a DM uploads."""

import io
import zipfile
from functools import cache

from sidecar import __version__
from sidecar.files import MODULE

MANIFEST = f"""\
[mod]
apiSchema = "1"
tag = "melee-sidecar"
name = "Melee Sidecar"
version = "{__version__}"
author = "Melee Sidecar"
shortDescription = "Melee house rules, run for you."
description = "Engagement, Advance and Slip, attacks of opportunity and withdrawal. It needs the Melee Sidecar app."
"""


def mod_files() -> dict[str, bytes]:
    """PlanarAlly loads index.js and index.css, and serves the rest beside them."""
    paths = [path for folder in ("client", "planarally") for path in sorted((MODULE / folder).rglob("*"))]
    shipped = [path for path in paths if path.is_file() and not path.name.endswith(".d.ts")]
    files = {path.relative_to(MODULE).as_posix(): path.read_bytes() for path in shipped}
    return files | {
        "mod.toml": MANIFEST.encode(),
        "index.js": b'export { events } from "./planarally/main.js";\n',
        "index.css": "".join(f'@import "{name}";\n' for name in files if name.endswith(".css")).encode(),
    }


@cache
def mod_zip() -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in mod_files().items():
            # With no date, so that PlanarAlly, which goes by a hash, knows a second upload for the same mod.
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
