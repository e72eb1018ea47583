"""What each token can do now, for a client to make buttons of."""

from sidecar.board.creature import Creature
from sidecar.board.effort import TooMuchEffortError
from sidecar.engine.actions.acts import ACTS
from sidecar.engine.history.facts import Json
from sidecar.engine.play.contents import Act, PackError
from sidecar.engine.play.fight import FightState
from sidecar.wire.views.listing import described_fields


class Actions:
    def __init__(self, fight: FightState) -> None:
        self._fight = fight
        self.faults: list[PackError] = []
        uses = [use for pack in fight.rules.packs for use in pack.stance_uses if fight.system in use.systems]
        self._stances: dict[str, Json] = {}
        for stance, hint, _ in uses:
            self._stances.setdefault(
                stance.name, {"action": stance.name, "label": stance.label, "hint": hint, "on": False}
            )
        acts = [act for pack in fight.rules.packs for act in pack.acts.values()] + list(ACTS.values())
        self._acts = [(act, _listed(act)) for act in acts]

    def of(self, creature: Creature) -> list[Json]:
        held = creature.stances
        stances = [one | {"on": True} if name in held else one for name, one in self._stances.items()]
        return (stances if creature.can_fight else []) + [one for act, one in self._acts if self._may(act, creature)]

    def _may(self, act: Act, creature: Creature) -> bool:
        try:
            return act.when is None or act.when(self._fight, creature)
        except TooMuchEffortError:
            return True
        except PackError as fault:
            self.faults.append(fault)
            return False


def _listed(act: Act) -> Json:
    listed: Json = {"action": act.name, "label": act.label, "hint": act.hint}
    return listed | {"fields": described_fields(act.fields)} if act.fields else listed
