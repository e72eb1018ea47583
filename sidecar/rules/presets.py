"""Turns the `rules` of a request into one spelled-out form."""

from typing import NamedTuple

from sidecar.engine.facts import Json, RefusalError, why
from sidecar.engine.pack import DEFAULT_TIMEOUT
from sidecar.rules import PACKS

SYSTEMS = ("5e", "3.5", "bx")
DEFAULT_PRESET = "tactical"


class Preset(NamedTuple):
    about: str
    rules: Json


PRESETS = {
    "tactical": Preset(
        "Engagement, Advance and Slip, and attacks of opportunity that provoke",
        {"engagement": {}, "advance": {}, "opportunity": {}},
    ),
    "engagement": Preset("Engagement alone: nothing is asked and nothing moves", {"engagement": {}}),
    "swashbuckling": Preset(
        "Every hit Advances and every miss Slips, with ordinary flanking",
        {"advance": {"obligatory": True}, "flanking": {}},
    ),
    "third-edition": Preset(
        "3.5 flanking, and attacks of opportunity that provoke", {"system": "3.5", "opportunity": {}, "flanking": {}}
    ),
    "old-school": Preset("Withdraw, retreat and First Strike, for B/X games", {"system": "bx", "withdrawal": {}}),
    "theatre": Preset("Ranks and melee groups, with no map", {"ranks": {}}),
}


def spell_out(rules: str | Json) -> Json:
    """With the system, the time-out and every setting of every pack that is on."""
    changes = {"preset": rules} if isinstance(rules, str) else rules
    base = PRESETS[changes["preset"]].rules if "preset" in changes else {}
    chosen = {"system": SYSTEMS[0], "timeout": DEFAULT_TIMEOUT} | base | changes
    spelled = {"system": chosen["system"], "timeout": chosen["timeout"]}
    packs = [pack for name, pack in PACKS.items() if chosen.get(name) is not None]
    for pack in packs:
        defaults = {name: setting.choices[0] for name, setting in pack.settings.items()}
        spelled[pack.name] = defaults | base.get(pack.name, {}) | chosen[pack.name]
        for other in packs:
            if other is not pack and (code := pack.conflict(other)):
                raise RefusalError("conflict", why(pack.name, code, other=other.name), "/rules")
    return spelled


def preset_of(spelled: Json) -> str | None:
    """The preset that these rules are, whatever their time-out."""
    return next((name for name, rules in _SPELLED.items() if rules == spelled | {"timeout": DEFAULT_TIMEOUT}), None)


_SPELLED = {name: spell_out(name) for name in PRESETS}
