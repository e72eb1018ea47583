"""Adds other people's packs to the built-in ones, once their declarations are found to fit the wire."""

from collections.abc import Iterable
from pathlib import Path

from sidecar.engine.actions.acts import ACTS
from sidecar.engine.actions.overrides import OVERRIDES
from sidecar.engine.play.catalog import Catalog
from sidecar.engine.play.contents import PackError
from sidecar.pack import Pack
from sidecar.pack.loading import Source, load, loaders
from sidecar.wire.presets import BUILT_IN
from sidecar.wire.requests.schemas import checker, documents
from sidecar.wire.views.listing import rules_list
from sidecar.wire.views.result import empty_result

PROMPT_FIELDS = frozenset(
    {"id", "kind", "form", "token", "title", "help", "rule", "reason", "options", "default", "suggested", "automatic"}
    | {"order", "seconds_left", "free", "roll_in", "roll_with", "dc", "who"}
)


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
    """With all that can be found. One that will not load is left out."""
    found = loaders(data, files := list(files))
    catalog = Catalog(list(BUILT_IN.packs.values())) if found else BUILT_IN
    for loader in found:
        try:
            catalog = with_pack(catalog, loader())
        except PackError as fault:
            catalog.problems.append(f'The house rule "{fault.rule}" will not load, and is left out. {fault}')
    if found:
        catalog.origin = data.resolve(), [file.resolve() for file in files]
    return catalog
