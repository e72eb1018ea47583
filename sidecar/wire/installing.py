"""Loads other people's packs. A pack is code that runs with the sidecar's own rights, so none comes from the wire."""

import sys
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from importlib.metadata import EntryPoint, entry_points
from os import PathLike
from pathlib import Path
from types import ModuleType
from typing import Any
from zlib import crc32

from sidecar.engine.actions.acts import ACTS
from sidecar.engine.actions.overrides import OVERRIDES
from sidecar.engine.play.catalog import Catalog
from sidecar.engine.play.contents import PackError
from sidecar.pack import Pack
from sidecar.pack.guard import fault_in
from sidecar.wire.presets import BUILT_IN
from sidecar.wire.requests.schemas import checker, documents
from sidecar.wire.views.listing import rules_list
from sidecar.wire.views.result import empty_result

ENTRY_POINTS = "melee_sidecar.packs"
FOLDER = "packs"
PROMPT_FIELDS = frozenset(
    {"id", "kind", "form", "token", "title", "help", "rule", "reason", "options", "default", "suggested", "automatic"}
    | {"order", "seconds_left", "free", "roll_in", "dc", "who"}
)
Source = Pack | str | PathLike[str]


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


def with_pack(catalog: Catalog, pack: Pack) -> Catalog:
    """Packs from outside act after the built-in ones, by name, unless they say otherwise.

    One that has the name of a standard built-in pack takes its place.
    """
    outside = sorted([*(one for one in catalog.packs.values() if one.source), pack], key=lambda one: one.name)
    try:
        rival = catalog.packs.get(pack.name)
        if rival and (rival.source or rival.on != "unless switched off"):
            raise ValueError(f'there is already a pack called "{pack.name}"')
        if taken := ({*pack.acts, *pack.stances} & ACTS.keys()) | (pack.overrides.keys() & OVERRIDES.keys()):
            raise ValueError(f'"{min(taken)}" is the name of one of the sidecar\'s own commands')
        names = {one.name for one in outside}
        bigger = Catalog(
            [*(one for one in BUILT_IN.packs.values() if one.name not in names), *outside], catalog.problems
        )
        _check_declarations(bigger, pack)
    except Exception as error:
        problem = getattr(error, "message", None) or error
        where = getattr(error, "json_path", None)
        raise PackError(
            pack.name, Path(pack.source or "").name, f"{problem}{f' ({where})' if where else ''}"[:300]
        ) from error
    return bigger


def _check_declarations(catalog: Catalog, pack: Pack) -> None:
    # Imported only now, since it would add a third to the start-up of every sidecar.
    from jsonschema import Draft202012Validator

    composed = documents(catalog)
    for field in [
        *(one.field for one in pack.shown.values()),
        *(f for q in pack.questions.values() for f in q.details.values()),
    ]:
        Draft202012Validator.check_schema(field.schema())
    for setting in pack.settings.values():
        Draft202012Validator(setting.field.schema()).validate(setting.default)
    if taken := {name for question in pack.questions.values() for name in question.details} & PROMPT_FIELDS:
        raise ValueError(f'a question\'s detail cannot be called "{min(taken)}"')
    listed = {"type": "result", "id": "check"} | empty_result() | rules_list(catalog)
    checker(composed, "results/rules.list.json").validate(listed)
    texts = [text for act in pack.acts.values() for text in (act.label, act.hint)]
    texts += [text for one in pack.stances.values() for text in (one.label, one.does, one.doing)]
    Draft202012Validator({"items": {"type": "string"}}).validate([*texts, *(use.hint for use in pack.stance_uses)])


def with_packs(sources: Iterable[Source]) -> Catalog:
    """Raises PackError for the first that will not load."""
    catalog = BUILT_IN
    for source in sources:
        catalog = with_pack(catalog, load(source))
    return catalog


def installed(data: Path, files: Iterable[Path] = ()) -> Catalog:
    """Those named, those in the data folder, and those of entry points. One that will not load is left out."""
    paths = dict.fromkeys(path.resolve() for path in (*files, *_in_folder(data / FOLDER)))
    loaders = [partial(load, path) for path in paths]
    loaders += [partial(_from_entry_point, point) for point in entry_points(group=ENTRY_POINTS)]
    catalog = Catalog(list(BUILT_IN.packs.values())) if loaders else BUILT_IN
    for loader in loaders:
        try:
            catalog = with_pack(catalog, loader())
        except PackError as fault:
            catalog.problems.append(f'The house rule "{fault.rule}" will not load, and is left out. {fault}')
    return catalog


def _in_folder(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.glob("[!._]*")):
        if path.suffix.lower() == ".py" or (path / "__init__.py").is_file():
            yield path


def _from_entry_point(point: EntryPoint) -> Pack:
    return _pack_from(point.load, point.name, point.value)
