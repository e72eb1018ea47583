"""Finds Foundry's data folder, and installs the module in it."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

import orjson
import platformdirs

from sidecar import __version__
from sidecar.engine.history.facts import Json
from sidecar.server.downloads.foundry import MANIFEST, MODULE_ID, module_files
from sidecar.server.storage.removing import remove
from sidecar.wire.errors import RequestError

PATH_VARIABLE = "FOUNDRY_VTT_DATA_PATH"
ELSEWHERE = ("FoundryVTT", "/local/FoundryVTT", "foundrydata", "foundryuserdata")
"""From the home folder: where Foundry falls back to on Linux, and two names usual with Node."""


def found(known: Iterable[Path] = ()) -> list[Json]:
    folders = dict.fromkeys(_user_data(place) for place in (*_usual_places(), *known))
    return [described(folder) for folder in folders if folder]


def typed(text: str) -> Path:
    """As it stands, if that will do: a copied folder's note names the original. Windows' "Copy as path" adds quotes."""
    given = Path(os.path.expanduser(os.path.expandvars(text.strip().strip("\"'"))))  # noqa: PTH111 (pathlib's raises)
    if (folder := _user_data(Path(text)) or _user_data(given) or _user_data(_moved_to(given))) is None:
        problem = "it has no Data/modules. Foundry shows the right one as User Data Path, in its Configuration"
        raise RequestError("invalid", f"{given} is not a Foundry user data folder: {problem}", "/folder")
    return folder


def described(folder: Path) -> Json:
    module, version, is_current = _modules(folder) / MODULE_ID, None, False
    with suppress(OSError, ValueError, LookupError, TypeError):
        version = str(_json_in(module / MANIFEST)["version"])
        # A manifest differs by where it came from.
        ours = {name: content for name, content in module_files().items() if name != MANIFEST}
        is_current = version == __version__ and all((module / name).read_bytes() == ours[name] for name in ours)
    return {"path": str(folder), "installed": version, "current": is_current}


def install(folder: Path) -> Path:
    """The old copy is only moved aside, once the new one is whole, and is moved back if that cannot take its place."""
    target = _modules(folder) / MODULE_ID
    new, old = target.with_name(f".{MODULE_ID}.new"), target.with_name(f".{MODULE_ID}.old")
    try:
        remove(new)
        for name, content in module_files().items():
            (new / name).parent.mkdir(parents=True, exist_ok=True)
            (new / name).write_bytes(content)
        if os.path.lexists(target):
            remove(old)
            target.rename(old)
        new.rename(target)
    except OSError as error:
        remove(new)
        if not os.path.lexists(target):
            with suppress(OSError):
                old.rename(target)
        advice = "Close Foundry, see that the disk has room and that you may write there, and try again"
        raise RequestError("storage", f"Cannot install in {target.parent}: {error.strerror}. {advice}") from error
    remove(old)
    return target


def _usual_places() -> Iterator[Path]:
    if given := os.environ.get(PATH_VARIABLE):
        yield Path(given)
    yield _moved_to(platformdirs.user_data_path("FoundryVTT", appauthor=False))
    yield from (_moved_to(Path.home() / name) for name in ELSEWHERE)


def _moved_to(place: Path) -> Path:
    """When its data is moved, Foundry leaves a note of where in the old place."""
    with suppress(OSError, ValueError, LookupError, TypeError):
        return _user_data(place / _json_in(place / "Config" / "options.json")["dataPath"]) or place
    return place


def _user_data(given: Path) -> Path | None:
    """People name the user data folder, its Data, or the modules folder itself."""
    with suppress(OSError, ValueError, RuntimeError):
        given = given.resolve()
        for data in (given / "Data", given, given.parent if given.name.lower() == "modules" else given):
            # Many programs have a folder of modules, so one that is not called Data must have worlds too.
            has = {name for name in ("modules", "worlds", "systems") if (data / name).is_dir()}
            if has and (data.name == "Data" or has > {"worlds"}):
                return data.parent if data.name == "Data" else data
    return None


def _modules(folder: Path) -> Path:
    return (folder / "Data" if (folder / "Data").is_dir() else folder) / "modules"


def _json_in(path: Path) -> Json:
    fields: Json = orjson.loads(path.read_text("utf-8-sig"))
    return fields
