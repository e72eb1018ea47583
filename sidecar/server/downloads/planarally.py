"""The PlanarAlly mod, as the zip that a DM uploads."""

from functools import cache

from sidecar import __version__
from sidecar.files import MODULE
from sidecar.server.downloads.bundles import files_in, zipped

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


@cache
def mod_zip() -> bytes:
    """PlanarAlly loads index.js and index.css, and serves the rest beside them."""
    files = files_in(MODULE / "client", MODULE / "bridge", MODULE / "planarally")
    files |= {
        "mod.toml": MANIFEST.encode(),
        "index.js": b'export { events } from "./planarally/main.js";\n',
        "index.css": "".join(f'@import "{name}";\n' for name in files if name.endswith(".css")).encode(),
    }
    return zipped(files)
