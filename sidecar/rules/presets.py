"""The ready-made mixes of packs."""

from typing import Any, NamedTuple

DEFAULT_PRESET = "tactical"
"""For a scene that names no rules."""


class Preset(NamedTuple):
    about: str
    favours: str
    """From the figures in docs/choosing.md, where it uses a map."""
    rules: dict[str, Any]


PRESETS = {
    "tactical": Preset(
        "Engagement, Advance and Slip, and attacks of opportunity that provoke",
        "It favours a mob, which hurts the party more, and changes little against a lone giant.",
        {"engagement": {}, "advance": {}, "opportunity": {}},
    ),
    "engagement": Preset(
        "Engagement alone: it asks nothing and moves nobody",
        "It favours a mob, which hurts the party more, and does nothing against a lone giant.",
        {"engagement": {}},
    ),
    "swashbuckling": Preset(
        "Every hit Advances and every miss Slips, with ordinary flanking",
        "It favours the larger side, so a mob hurts more and a lone giant less.",
        {"advance": {"obligatory": True}, "flanking": {}},
    ),
    "third-edition": Preset(
        "3.5 flanking, and attacks of opportunity that provoke",
        "It favours a mob, which hurts the party more, and changes little against a lone giant.",
        {"system": "3.5", "opportunity": {}, "flanking": {}},
    ),
    "old-school": Preset(
        "Withdraw, retreat and First Strike, for B/X games",
        "It favours neither side while both stand and fight.",
        {"system": "bx", "withdrawal": {}},
    ),
    "theatre": Preset(
        "Ranks and melee groups, with no map",
        "It favours the larger side, which can more easily keep its archers in the back rank.",
        {"ranks": {}},
    ),
    "plain": Preset(
        "No house rule: ordinary attacks of opportunity, with no chain",
        "It favours nobody: it is the game that the others are measured against.",
        {"opportunity": {"chain": False}},
    ),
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
