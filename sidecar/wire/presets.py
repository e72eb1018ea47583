"""Turns the `rules` of a request into one spelled-out form."""

from itertools import permutations

from sidecar.engine.history.facts import Json, RefusalError
from sidecar.engine.play.catalog import DEFAULT_TIMEOUT, Catalog, Rulebook
from sidecar.pack import basics
from sidecar.rules import PACKS
from sidecar.rules.presets import OTHER_NAMES, PRESETS

BUILT_IN = Catalog([basics.pack, *PACKS])


def preset_and_changes(rules: str | Json) -> tuple[Json, Json]:
    """The rules of the preset that they name, if any, and they themselves as an object."""
    changes = {"preset": rules} if isinstance(rules, str) else rules
    return PRESETS[OTHER_NAMES.get(changes["preset"], changes["preset"])].rules if "preset" in changes else {}, changes


def spell_out(rules: str | Json, catalog: Catalog = BUILT_IN) -> Json:
    """With the system, the time-out and every setting of every pack that is chosen."""
    base, changes = preset_and_changes(rules)
    changed = {name: base[name] | value for name, value in changes.items() if name in base and isinstance(value, dict)}
    book = Rulebook(base | changes | changed, catalog)
    for pack, other in permutations(book.chosen, 2):
        if reason := catalog.conflict(pack, other):
            raise RefusalError("conflict", reason, "/rules")
    return book.spec


def preset_of(spelled: Json) -> str | None:
    """The preset that these rules are, whatever their time-out and the settings of the rulebooks' own packs."""
    house = {name: given for name, given in spelled.items() if given is None or name not in _STANDARD}
    return next((name for name, rules in _SPELLED.items() if rules == house | {"timeout": DEFAULT_TIMEOUT}), None)


_STANDARD = {name for name, pack in BUILT_IN.packs.items() if pack.on == "unless switched off"}
_SPELLED = {name: spell_out(name) for name in PRESETS}
