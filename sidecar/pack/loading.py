"""Finds and runs other people's packs. A pack is code with the sidecar's own rights, so none comes from the wire."""

import sys
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from importlib.metadata import entry_points
from os import PathLike
from pathlib import Path
from types import ModuleType
from typing import Any
from zlib import crc32

from sidecar.pack.declaring import Pack
from sidecar.pack.guard import fault_in

ENTRY_POINTS = "melee_sidecar.packs"
FOLDER = "packs"
Source = Pack | str | PathLike[str]


def loaders(data: Path, files: Iterable[Path]) -> list[Callable[[], Pack]]:
    """For those named, those in the data folder, and those of entry points. Each may raise PackError."""
    paths = dict.fromkeys(path.resolve() for path in (*files, *_in_folder(data / FOLDER)))
    points = entry_points(group=ENTRY_POINTS)
    return [*(partial(load, path) for path in paths), *(partial(_pack_from, p.load, p.name, p.value) for p in points)]


def load(source: Source) -> Pack:
    """From a file, or a folder with an `__init__.py`."""
    if isinstance(source, Pack):
        return source
    path = Path(source).resolve()
    file = path / "__init__.py" if path.is_dir() else path
    module = ModuleType(f"melee_pack_{crc32(bytes(file)):08x}")
    module.__file__ = str(file)
    if file.stem == "__init__":
        module.__path__, module.__package__ = [str(file.parent)], module.__name__
    for stale in [name for name in sys.modules if name.startswith(module.__name__)]:
        del sys.modules[stale]
    sys.modules[module.__name__] = module

    def run() -> ModuleType:
        # Not an import, which would leave compiled files in the data folder.
        exec(compile(file.read_bytes(), file, "exec", dont_inherit=True), module.__dict__)
        return module

    return _pack_from(run, path.stem, str(file))


def _pack_from(run: Callable[[], Any], name: str, file: str) -> Pack:
    try:
        found = run()
        if not isinstance(pack := getattr(found, "pack", found), Pack):
            raise LookupError('it must define pack = Pack("name", title="…")')
        return pack
    except (Exception, SystemExit) as error:
        raise fault_in(name, error, file) from error


def _in_folder(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.glob("[!._]*")):
        if path.suffix.lower() == ".py" or (path / "__init__.py").is_file():
            yield path
