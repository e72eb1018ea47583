"""`rules.list`: all that the installed packs offer, for a client to make its forms of."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from sidecar.engine.actions.overrides import OVERRIDES
from sidecar.engine.history.facts import Json
from sidecar.engine.play.catalog import Catalog, spoken
from sidecar.engine.play.contents import SYSTEMS, Act, Condition, Contents, Offering
from sidecar.engine.play.fields import Field, Setting
from sidecar.engine.play.question import Question
from sidecar.engine.play.sight import BLINDSIGHT
from sidecar.rules.presets import PRESETS, START
from sidecar.wire.presets import spell_out

ORDERS = ("ask", "always", "notable", "never")


def overrides_of(catalog: Catalog) -> dict[str, Act]:
    exempt = OVERRIDES["exempt"]
    packs = Field("The house rule", [name for name, pack in catalog.packs.items() if pack.on != "always"])
    return OVERRIDES | {"exempt": replace(exempt, fields={**exempt.fields, "rule": packs})} | catalog.overrides


def rules_list(catalog: Catalog, for_gm: bool = True) -> Json:
    packs = catalog.packs.values()
    return {
        "systems": list(SYSTEMS),
        "presets": [
            {"name": name, "about": preset.about, "favours": preset.favours, "rules": spell_out(name, catalog)}
            for name, preset in PRESETS.items()
        ],
        "start": START,
        "packs": [_pack(pack, catalog) for pack in packs if pack.on == "when chosen"],
        "standard": [_pack(pack, catalog) for pack in packs if pack.on == "unless switched off"],
        "features": [_feature(feature, pack) for pack in packs for feature in pack.features.values()],
        "tags": [_offering(tag, pack) for pack in packs for tag in pack.tags.values()],
        "conditions": _conditions(packs),
        "senses": [_offering(one, pack) for pack in packs for one in pack.features.values() if is_sense(one)],
        "skills": list({skill["name"]: skill for pack in packs for skill in _skills(pack)}.values()),
        "questions": [{"kind": kind, "label": _label(question)} for kind, question in catalog.questions.items()],
        "orders": [
            {"name": name, "label": _label(question), "rule": question.rule, "choices": list(ORDERS)}
            for name, question in catalog.orders.items()
        ],
        "overrides": [_override(act) for act in overrides_of(catalog).values()],
        "problems": catalog.problems if for_gm else [],
    }


def _override(act: Act) -> Json:
    about = {"op": act.name, "label": act.label, "hint": act.hint, "rule": act.rule, "for_roll": act.for_roll}
    return about | {"fields": described_fields(act.fields)}


def _label(question: Question) -> str:
    name = question.name.removeprefix("the ")
    return name[:1].upper() + name[1:]


def _skills(pack: Contents) -> list[Json]:
    checks = [check for question in pack.questions.values() for check in question.checks if check.kind == "skill"]
    return [_offering(Offering(check.id, check.label, "", pack.name), pack) for check in checks]


def is_sense(feature: Offering) -> bool:
    return feature.sees_invisible or feature.name == BLINDSIGHT


def _conditions(packs: Iterable[Contents]) -> list[Json]:
    """One that packs of different games declare is listed once, in the words of the first, as is one with two names."""
    listed: dict[str, Json] = {}
    for pack in packs:
        for one in pack.conditions.values():
            entry = listed.setdefault(one.title, _offering(one, pack) | {"sourced": False, "harmless": True})
            entry["systems"] = [system for system in SYSTEMS if system in (*entry["systems"], *pack.systems)]
            entry["sourced"] |= one.source is not None
            entry["harmless"] &= one.harmless
    return sorted(listed.values(), key=lambda entry: (entry["harmless"], entry["title"]))


def _offering(offering: Offering | Condition, pack: Contents) -> Json:
    about = {"name": offering.name, "title": offering.title, "about": offering.about}
    return about | {"rule": pack.name, "systems": list(pack.systems)}


def _feature(feature: Offering, pack: Contents) -> Json:
    return _offering(feature, pack) | {"sheet_names": list(feature.sheet_names), "edition": feature.edition}


def _pack(pack: Contents, catalog: Catalog) -> Json:
    others = [other for other in catalog.packs.values() if pack.on == other.on == "when chosen"]
    return {
        "name": pack.name,
        "title": pack.title,
        "about": pack.about,
        "author": pack.author,
        "systems": list(pack.systems),
        "conflicts": [one.name for one in others if catalog.conflict(pack, one) or catalog.conflict(one, pack)],
        "settings": [_setting(name, one) for name, one in pack.settings.items()],
    }


def described_fields(fields: Mapping[str, Field]) -> list[Json]:
    return [_field(name, field) | {"optional": field.optional, "many": field.many} for name, field in fields.items()]


def _field(name: str, field: Field) -> Json:
    described: Json = {"name": name, "label": field.label or spoken(name), "about": field.about}
    described |= {"type": field.type_name, "choices": field.choices, "null": field.null}
    return described | {"least": field.least, "most": field.most} if field.kind in (int, float) else described


def _setting(name: str, setting: Setting[Any]) -> Json:
    described = _field(name, setting.field) | {"default": setting.default}
    if described["choices"]:
        described["choices"].sort(key=lambda choice: choice != setting.default)
    return described
