"""The ordinary flanking of 5e and 3.5."""

from collections.abc import Iterator

from sidecar.board.creature import Creature
from sidecar.board.reach import NEXT_TO, footing, opposite
from sidecar.board.space import height_gap
from sidecar.engine.attack import Attack, Modifier
from sidecar.engine.facts import Why, why
from sidecar.engine.fight import Fight
from sidecar.engine.pack import Pack

RULE = "flanking"


class Flanking(Pack):
    name = RULE
    title = "Flanking"
    about = "Advantage (+2 in 3.5) when an ally stands opposite."
    author = "the 5e and 3.5 rulebooks"
    explains_melee = True

    def modifiers(self, fight: Fight, attack: Attack) -> Iterator[Modifier]:
        if attack.kind == "melee":
            yield _flank(fight, attack)


def _flank(fight: Fight, attack: Attack) -> Modifier:
    """F1 and F2."""
    board, attacker, target = fight.board, attack.attacker, attack.target
    third_edition = fight.rules.system == "3.5"
    reach = None if third_edition else NEXT_TO
    if reason := _cannot_flank(fight, attacker, target, reach):
        return Modifier(reason)
    here, reason = footing(board, attacker, target, reach), why(RULE, "flanking.alone")
    for ally in filter(attacker.is_ally_of, fight.threats_to(target)):
        if hindrance := _cannot_flank(fight, ally, target, reach):
            reason = hindrance if opposite(board, here, ally.space.cells, target) else reason
        elif opposite(board, here, footing(board, ally, target, reach), target):
            if third_edition:
                return Modifier(why(RULE, "flanking.bonus", **attack.names, ally=ally.id), bonus=2)
            return Modifier(why(RULE, "flanking.advantage", **attack.names, ally=ally.id), roll="advantage")
    return Modifier(reason)


def _cannot_flank(fight: Fight, creature: Creature, target: Creature, reach: float | None) -> Why | None:
    if not fight.threatens(creature, target):
        code = "flanking.no_threat"
    elif fight.rules.system != "3.5" and not creature.sees(target):
        code = "flanking.unseen"
    elif height_gap(creature.space, target.space):
        code = "flanking.not_level"
    elif not footing(fight.board, creature, target, reach):
        code = "flanking.not_beside"
    else:
        return None
    return why(RULE, code, attacker=creature.id, target=target.id)
