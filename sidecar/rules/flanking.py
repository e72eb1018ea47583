"""The ordinary flanking of 5e and 3.5."""

from collections.abc import Iterator

from sidecar.board.creature import Creature
from sidecar.board.reach import NEXT_TO, footing, opposite
from sidecar.engine.attack import Attack, Modifier
from sidecar.engine.facts import why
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
    board, attacker, target = fight.board, attack.attacker, attack.target
    third_edition = fight.rules.system == "3.5"
    reach = None if third_edition else NEXT_TO

    def sees(creature: Creature) -> bool:
        return third_edition or creature.sees(target)

    if not fight.threatens(attacker, target):
        return Modifier(why(RULE, "flanking.no_threat", **attack.names))
    if not sees(attacker):
        return Modifier(why(RULE, "flanking.unseen", **attack.names))
    here = footing(board, attacker, target, reach)
    if not here:
        return Modifier(why(RULE, "flanking.not_beside", **attack.names))
    for ally in fight.threats_to(target):
        if (
            ally.is_ally_of(attacker)
            and sees(ally)
            and opposite(board, here, footing(board, ally, target, reach), target)
        ):
            if third_edition:
                return Modifier(why(RULE, "flanking.bonus", **attack.names, ally=ally.id), bonus=2)
            return Modifier(why(RULE, "flanking.advantage", **attack.names, ally=ally.id), roll="advantage")
    return Modifier(why(RULE, "flanking.alone"))
