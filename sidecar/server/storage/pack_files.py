"""The GM's own house rules as files, on their way into a backup and out of it."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from sidecar.pack.loading import FOLDER
from sidecar.server.storage.database import Database, StorageError, private
from sidecar.server.storage.removing import remove


def _inside(folder: Path) -> list[Path]:
    """Less what tools leave about, such as `.git`."""
    return [path for path in sorted(folder.glob("[!.]*")) if path.name != "__pycache__"]


def _files(path: Path, name: str) -> Iterator[tuple[str, bytes]]:
    if path.is_file():
        yield name.encode(errors="replace").decode(), path.read_bytes()
    for inner in _inside(path):
        if not (inner.is_symlink() and path.resolve().is_relative_to(inner.resolve())):
            yield from _files(inner, f"{name}/{inner.name}")


def is_installed(pack: Path, data: Path) -> bool:
    """Whether the data folder has this very pack under the same name."""
    own = data / FOLDER / pack.name
    return own.exists() and list(_files(pack, "")) == list(_files(own, ""))


def own_packs(data: Path, named: Iterable[Path] = ()) -> dict[str, Path]:
    """By the name that each has in a backup. `named` are those of `--pack`."""
    given = (path.parent if path.name == "__init__.py" else path for path in map(Path.resolve, named))
    return {path.name: path for path in (*_inside(data / FOLDER), *given)}


def put_into(backup: Database, packs: dict[str, Path]) -> None:
    backup.run("CREATE TABLE pack_files (name TEXT PRIMARY KEY, data BLOB NOT NULL)")
    for name, path in packs.items():
        for file in _files(path, name):
            backup.run("INSERT OR REPLACE INTO pack_files VALUES (?, ?)", *file)


def take_out(backup: Database, data: Path) -> list[str]:
    """Writes them beside the backup's journal, less those that the data folder has already. Returns their names."""
    if not backup.run("SELECT 1 FROM sqlite_master WHERE name = 'pack_files'"):
        return []
    folder = (backup.folder / FOLDER).resolve()
    for (name,) in backup.run("SELECT CAST(name AS TEXT) FROM pack_files"):
        if folder not in (path := (folder / str(name)).resolve()).parents:
            raise StorageError("has a house rule whose name leads out of its folder")
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with open(path, "wb", opener=private) as file:
            file.write(backup.one("SELECT CAST(data AS BLOB) FROM pack_files WHERE name = ?", name) or b"")
            file.flush()
            os.fsync(file.fileno())
    backup.script("DROP TABLE pack_files; PRAGMA incremental_vacuum;")
    for pack in list(folder.glob("*")):
        if is_installed(pack, data):
            remove(pack)
    return sorted(pack.name for pack in folder.glob("*"))
