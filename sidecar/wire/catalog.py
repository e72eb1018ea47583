"""The presets and packs, for a client's settings form."""

from sidecar.engine.facts import Json
from sidecar.engine.pack import Pack
from sidecar.rules import PACKS
from sidecar.rules.presets import PRESETS, SYSTEMS, spell_out


def rules_list() -> Json:
    return {
        "systems": list(SYSTEMS),
        "presets": [
            {"name": name, "about": preset.about, "rules": spell_out(name)} for name, preset in PRESETS.items()
        ],
        "packs": [_pack(pack) for pack in PACKS.values()],
    }


def _pack(pack: Pack) -> Json:
    others = [other for other in PACKS.values() if other is not pack]
    return {
        "name": pack.name,
        "title": pack.title,
        "about": pack.about,
        "author": pack.author,
        "conflicts": [other.name for other in others if pack.conflict(other) or other.conflict(pack)],
        "settings": [
            {
                "name": name,
                "about": about,
                "default": choices[0],
                "choices": list(choices) if len(choices) > 1 else None,
            }
            for name, (about, choices) in pack.settings.items()
        ],
    }
