"""A feat, spell or trait that a creature may have."""

from collections.abc import Callable
from typing import Any

from sidecar.board.creature import Creature
from sidecar.engine.play.fight import Fight
from sidecar.pack.moments import Moment, Moments


class Feature(Moments):
    """Test for it with `creature in FEATURE`. Its hooks run only for a creature that has it."""

    def __init__(self, pack: Moments, name: str) -> None:
        self.pack, self.name = pack, name

    def __contains__(self, creature: Creature) -> bool:
        return self.name in creature.features

    def holders(self, fight: Fight) -> list[Creature]:
        """By id, those in play who have it."""
        ids = fight._state.board.holders.get(self.name)
        return [one for id in sorted(ids) if (one := fight._state.board.creatures[id]).in_play] if ids else []

    def near(self, fight: Fight, creature: Creature) -> list[Creature]:
        """By id, at least all who have it and either reach the creature or are next to it."""
        if not fight._state.board.holders.get(self.name):
            return []
        return [one for one in fight.near(creature) if self.name in one.features and one.in_play]

    def add_hook(
        self, moment: Moment[Any], hook: Callable[..., Any], holds: Callable[[Any], bool] | None = None
    ) -> None:
        if (whose := moment.whose) is None:
            raise TypeError("this moment is no one creature's; hook it on the pack")
        self.pack.add_hook(moment, hook, lambda one: self.name in whose(one).features and (not holds or holds(one)))
