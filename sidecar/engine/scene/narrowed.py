"""Settings that a fight was stored with, and that their pack no longer allows."""

from sidecar.engine.history.facts import Why, why
from sidecar.engine.play.fight import FightState


def narrowed_settings(fight: FightState) -> list[Why]:
    stored = fight.get("setting", "rules", {})
    return [
        why("gm", "setting.narrowed", rule=pack.name, setting=setting.field.label or name, was=given[name], now=now)
        for pack in fight.rules.packs
        if (given := stored.get(pack.name))
        for name, setting in pack.settings.items()
        if given.get(name, now := setting[fight]) != now
    ]
