"""The moments of play that a rule can hook. A pack hooks them for everyone, and a feature for whoever has it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

from sidecar.board.creature import Creature
from sidecar.engine.actions.strides import Stride
from sidecar.engine.actions.walk import Walk
from sidecar.engine.history.facts import Why
from sidecar.engine.play.attack import Attack
from sidecar.engine.play.contents import Stance
from sidecar.engine.play.edge import Edge
from sidecar.engine.play.fight import Fight
from sidecar.engine.play.play import Play
from sidecar.engine.play.question import Roll
from sidecar.engine.play.recorder import Upset
from sidecar.pack.opening import Opening

Hook = TypeVar("Hook", bound=Callable[..., Any])
Whose = Callable[[Any], Creature]
THREADED = frozenset({"speed", "attacks_a_round", "to_hit"})
"""Moments whose hooks take a number last, and return it changed or not."""


class Moment(Generic[Hook]):
    """`whose` finds, in the hook's second argument, the creature whose features count."""

    def __init__(self, name: str, whose: Whose | None, when: Callable[[Any], bool] | None = None) -> None:
        self.name, self.whose, self.when = name, whose, when

    def __get__(self, owner: "Moments", kind: type) -> Callable[[Hook], Hook]:
        def register(hook: Hook) -> Hook:
            owner.add_hook(self, hook)
            return hook

        return register


def only(hook: Callable[..., Any], moment: str, when: Callable[[Any], bool]) -> Callable[..., Any]:
    def filtered(first: Any, subject: Any, *rest: Any) -> Any:
        if when(subject):
            return hook(first, subject, *rest)
        return rest[-1] if moment in THREADED else None

    return filtered


def _itself(creature: Creature) -> Creature:
    return creature


def _attacker(attack: Attack) -> Creature:
    return attack.attacker


def _mover(walk: Walk) -> Creature:
    return walk.mover


def _asked(asked: Roll | Opening) -> Creature:
    return asked.creature


OnAttack = Callable[[Play, Attack], None]
OnWalk = Callable[[Play, Walk], None]
OnOpening = Callable[[Fight, Opening], None]


class Moments(ABC):
    """Hooks that take `play` may change things, and those that take `fight` only look."""

    @abstractmethod
    def add_hook(
        self, moment: Moment[Any], hook: Callable[..., Any], holds: Callable[[Any], bool] | None = None
    ) -> None: ...

    on_turn_start = Moment[Callable[[Play, Sequence[Creature]], None]]("turn_start", None)
    on_board_change = Moment[Callable[[Play, Sequence[Creature] | None], None]]("board_change", None)
    """These have moved, changed or gone; with None, anything may have. It must not ask."""
    on_stance = Moment[Callable[[Play, Creature, Stance], None]]("stance", _itself)
    on_closing = Moment[Callable[[Play, Creature], None]]("closing", _itself)
    """With no map: it has come into melee with those who now reach it."""

    on_walk_start = Moment[OnWalk]("walk_start", _mover)
    before_step = Moment[OnWalk]("before_step", _mover)
    with_step = Moment[OnWalk]("with_step", _mover)
    """The mover has stepped, and the packs have not yet heard that the board changed. It must not ask."""
    after_step = Moment[OnWalk]("after_step", _mover)
    on_walk_end = Moment[OnWalk]("walk_end", _mover)
    on_stride = Moment[Callable[[Fight, Stride], None]]("stride", lambda stride: stride.mover)
    """A walk is being measured for its preview."""
    after_upsets = Moment[Callable[[Play, Sequence[Upset]], None]]("upset", None)
    """A rule has just finished that moved creatures against their will, or gave them conditions."""

    before_attack = Moment[OnAttack]("before_attack", _attacker)
    on_declaration = Moment[OnAttack]("declaration", _attacker)
    """What it records is taken back if the attack is cancelled. It must not ask."""
    before_roll = Moment[OnAttack]("before_roll", _attacker)
    on_damage = Moment[OnAttack]("damage", lambda attack: attack.target)
    """A hit has damaged a creature whose hit points are counted here. It must not ask."""
    after_attack = Moment[OnAttack]("after_attack", _attacker)
    on_hit = Moment[OnAttack]("after_attack", _attacker, lambda attack: attack.outcome == "hit")
    on_miss = Moment[OnAttack]("after_attack", _attacker, lambda attack: attack.outcome == "miss")

    on_opening = Moment[OnOpening]("opening", _asked)
    """An attack of opportunity may be due. A feature's hook is for the one who would make it."""
    on_provoking = Moment[OnOpening]("opening", lambda opening: opening.target)
    """The same moment. A feature's hook is for the one who provokes."""
    before_offer = Moment[Callable[[Play, Opening], None]]("before_offer", lambda opening: opening.target)
    """Nothing excuses the opening, and it is about to be offered."""

    on_modifiers = Moment[Callable[[Fight, Attack, Edge], None]]("modifiers", _attacker)
    when_attacked = Moment[Callable[[Fight, Attack, Edge], None]]("modifiers", lambda attack: attack.target)
    """The same moment. A feature's hook is for the target."""
    on_roll = Moment[Callable[[Fight, Roll], None]]("roll", _asked)
    on_speed = Moment[Callable[[Fight, Creature, float], float]]("speed", _itself)
    on_attacks_a_round = Moment[Callable[[Fight, Creature, int], int]]("attacks_a_round", _itself)
    """How many attacks of opportunity it has."""
    on_threat = Moment[Callable[[Fight, Creature], Why | None]]("harmless", _itself)
    """Gives the reason, if it threatens nobody."""
    on_truce = Moment[Callable[[Fight, Creature, Creature], Why | None]]("truce", _itself)
    """Gives the reason, if the first does not threaten that one creature."""
    on_reaction = Moment[Callable[[Fight, Creature], Why | None]]("reaction", _itself)
    """Gives the reason, if it cannot react."""
    on_flight = Moment[Callable[[Fight, Creature], Why | None]]("flight", _itself)
    """Gives the reason, if it could not stay in the air."""
    on_armour = Moment[Callable[[Fight, Creature, int], int]]("to_hit", _itself)
    """Turns its armour class into the total that hits it."""
    on_barrier = Moment[Callable[[Fight, Creature, Creature], Why | None]]("barrier", _itself)
    """Gives the reason, if the first cannot attack the second at any distance."""
    on_sharing = Moment[Callable[[Fight, Creature, Creature], bool]]("sharing", _itself)
    """Whether the second may step into the first's space."""
