"""The ready-made mixes of packs."""

from typing import Any, NamedTuple

DEFAULT_PRESET = "tactical"
"""For a scene that names no rules."""


class Preset(NamedTuple):
    about: str
    rules: dict[str, Any]


PRESETS = {
    "tactical": Preset(
        "Engagement, Advance and Slip, and attacks of opportunity that provoke",
        {"engagement": {}, "advance": {}, "opportunity": {}},
    ),
    "engagement": Preset("Engagement alone: it asks nothing and moves nobody", {"engagement": {}}),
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
OTHER_NAMES = {"tactical-5e": "tactical"}
PRESET_NAMES = [*PRESETS, *OTHER_NAMES]

_CALM = {"advance": "notable", "slip": "notable"}
START: dict[str, Any] = {
    "rules": DEFAULT_PRESET,
    "side_orders": {
        "party": _CALM | {"halt": "notable"},
        "foes": _CALM
        | dict.fromkeys(("opportunity", "first_strike"), "notable")
        | dict.fromkeys(("halt", "escape", "saddle"), "always"),
    },
}
"""Where a client starts a new fight or world."""
