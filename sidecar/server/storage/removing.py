"""Clearing away what the sidecar itself has put on the disk."""

import shutil
from contextlib import suppress
from pathlib import Path


def remove(path: Path) -> None:
    """A file or a folder, if it is there. A link goes, and not what it leads to."""
    with suppress(OSError):
        path.unlink()
    shutil.rmtree(path, ignore_errors=True)
