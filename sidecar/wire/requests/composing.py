"""Writes what the packs declare into the schemas. `schemas/` holds the outcome for the built-in ones."""

from copy import deepcopy

from sidecar.engine.actions.acts import ACTS, STANCE
from sidecar.engine.history.facts import Json
from sidecar.engine.play.catalog import Catalog
from sidecar.engine.play.contents import Act, Contents
from sidecar.engine.play.fields import Field
from sidecar.engine.play.state import Link
from sidecar.rules.presets import PRESET_NAMES
from sidecar.wire.views.listing import ORDERS, overrides_of

ENVELOPE = ("type", "id", "encounter", "as")
ON = Field("For a stance: false ends it", bool, optional=True)


def compose(documents: dict[str, Json], catalog: Catalog) -> dict[str, Json]:
    """By path under `schemas/`. Those that no pack bears on are shared with the ones given."""
    definitions = deepcopy(documents["definitions.json"])
    _definitions(definitions["$defs"], catalog)
    acts = {name: Act(name, "", "", STANCE, {"on": ON}) for name in catalog.stances} | ACTS | catalog.acts
    return documents | {
        "definitions.json": definitions,
        "requests/token.act.json": _commands(documents["requests/token.act.json"], "action", acts, ("token",)),
        "requests/gm.override.json": _commands(documents["requests/gm.override.json"], "op", overrides_of(catalog), ()),
    }


def _definitions(defs: Json, catalog: Catalog) -> None:
    rules = defs["rules"]
    rules["properties"] = {name: rules["properties"][name] for name in ("preset", "system", "timeout")}
    rules["properties"]["preset"]["enum"], rules["then"]["enum"] = PRESET_NAMES, PRESET_NAMES
    rules["properties"] |= {name: _settings(pack) for name, pack in catalog.packs.items() if pack.on != "always"}
    defs["orders"]["properties"] = {name: {"enum": list(ORDERS)} for name in catalog.orders}
    defs["orderChanges"]["properties"] = {name: {"enum": [*ORDERS, None]} for name in catalog.orders}
    details: Json = {}
    for question in catalog.questions.values():
        for name, field in question.details.items():
            schema = field.schema(bounded=False)
            details[name] = _either(details.get(name, schema), schema)
    defs["prompt"]["properties"] |= details
    for on, shape in (("token", "tokenState"), ("attack", "attack"), ("state", "state")):
        defs[shape]["properties"] |= {name: one.field.schema(False) for name, one in catalog.shown_on[on].items()}
    for state in catalog.effects.values():
        defs["effect"]["properties"].setdefault(
            state.effect, {"type": ["string", "null"]} if isinstance(state, Link) else {}
        )


def _settings(pack: Contents) -> Json:
    return {
        "description": f"{pack.about} Null turns it off.".strip(),
        "type": ["object", "null"],
        "properties": {name: setting.field.schema() for name, setting in pack.settings.items()},
        "additionalProperties": False,
    }


def _commands(base: Json, tag: str, acts: dict[str, Act], common: tuple[str, ...]) -> Json:
    """One request for many commands: every field is known to it, and each command allows only its own."""
    fixed = [*ENVELOPE, *common, tag]
    properties = {name: base["properties"][name] for name in fixed}
    properties[tag] = properties[tag] | {"enum": list(acts)}
    for act in acts.values():
        for name, field in act.fields.items():
            properties[name] = _either(properties.get(name, field.schema()), field.schema())
    plain = [name for name, act in acts.items() if not act.fields]
    variants = [(plain, {"description": "This takes no further field.", "propertyNames": {"enum": fixed}})]
    variants += [([name], _variant(act, fixed, properties)) for name, act in acts.items() if act.fields]
    rules = [
        {"if": {"properties": {tag: {"enum": names}}, "required": [tag]}, "then": then} for names, then in variants
    ]
    return base | {"properties": properties, "allOf": rules}


def _variant(act: Act, fixed: list[str], properties: Json) -> Json:
    required = [name for name, field in act.fields.items() if not field.optional and not act.either]
    optional = [name for name in act.fields if name not in required]
    takes = [", ".join(required)] * bool(required) + [f"optionally {', '.join(optional)}"] * bool(optional)
    words = f"either {' or '.join(optional)}" if act.either else ", and ".join(takes)
    schemas = {name: field.schema() for name, field in act.fields.items()}
    variant = {
        "description": f'"{act.name}" takes {words}.',
        "required": required,
        "propertyNames": {"enum": [*fixed, *act.fields]},
        "properties": {name: _bare(own) for name, own in schemas.items() if _bare(own) != _bare(properties[name])},
        "oneOf": [{"required": [name]} for name in optional] if act.either else [],
    }
    return {keyword: rule for keyword, rule in variant.items() if rule}


def _bare(schema: Json) -> Json:
    return {keyword: rule for keyword, rule in schema.items() if keyword != "description"}


def _either(one: Json, other: Json) -> Json:
    """A schema that both fit, for a name that two commands or questions use."""
    if _bare(one) == _bare(other):
        return one
    kinds = [schema.get("type", ["string", "null"] if "enum" in schema else "object") for schema in (one, other)]
    shared = {keyword: rule for keyword, rule in one.items() if keyword == "description" or other.get(keyword) == rule}
    return shared | {
        "type": sorted(
            {kind for named in kinds for kind in ([named] if isinstance(named, str) else named)}, reverse=True
        )
    }
