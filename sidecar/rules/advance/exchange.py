"""What an Advance, a Halt and a Slip all need to know of the attack that they follow."""

from collections.abc import Collection

from sidecar.board.creature import Creature
from sidecar.board.space import Position
from sidecar.board.steps import after_step
from sidecar.engine.attack import Attack
from sidecar.engine.facts import why
from sidecar.engine.play import Play

RULE = "advance"


class Exchange:
    """It reads the board afresh each time, since that may change under any question."""

    def __init__(self, play: Play, attack: Attack) -> None:
        self.play, self.fight, self.board, self.attack = play, play.fight, play.board, attack
        self.attacker, self.target = attack.attacker, attack.target

    def setting(self, name: str) -> object:
        return self.fight.rules.setting(RULE, name)

    @property
    def direction(self) -> Position | None:
        return self.board.grid.direction(self.attacker.space, self.target.space)

    @property
    def size_lead(self) -> int:
        """How many sizes larger the attacker is (A11). To push a rider is to push its mount."""
        caster = self.attack.caster if self.setting("familiars") else None
        return (caster or self.attacker).size_rank - self.target.body.size_rank

    @property
    def is_on(self) -> bool:
        """A1, C2, O9 and W4: whether the two manoeuvre at all."""
        attack, attacker, target = self.attack, self.attacker, self.target
        if attack.cause != "action" and not (attack.cause == "opportunity" and self.setting("on_opportunity")):
            return False
        takes_part = target.in_play or (attack.downed and target.present and not target.hidden)
        return (
            takes_part
            and RULE in self.fight.rules.spec
            and attacker.in_play
            and attacker.is_enemy_of(target)
            and attacker.body is not target.body
            and not (attack.downed and target.carrier)
            and target.at is not None
            and self.may_move(target)
            and (attack.kind == "ranged" or attack.reaches(self.board, attacker.space, target.space))
        )

    def may_move(self, creature: Creature) -> bool:
        """Whether the GM lets this pack move it, and all that would move with it."""
        return not any(self.fight.exempt(one, RULE) for one in self.board.saddle_mates(creature))

    def force(self, creature: Creature, step: Position, ground: Collection[str], code: str) -> None:
        to = after_step(creature, step)
        self.play.move(creature, to, why(RULE, code, **self.attack.names, who=creature.id, to=to))
        for kind in ("drop", "hazard"):
            if kind in ground:
                self.play.notice(why(RULE, f"enters.{kind}", who=creature.id))
