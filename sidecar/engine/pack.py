"""A house rule is a Pack: it holds no state, and overrides the moments that it cares about."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from sidecar.board.creature import Creature
from sidecar.engine.arena import Arena
from sidecar.engine.facts import Json

if TYPE_CHECKING:
    from sidecar.engine.attack import Attack, Modifier
    from sidecar.engine.fight import Fight
    from sidecar.engine.play import Play
    from sidecar.engine.walk import Walk

DEFAULT_TIMEOUT = 30


class Command(NamedTuple):
    """Something that a request can do, given the request's fields."""

    run: Callable[[Play, Json], None]
    moves_on: bool = False
    """Whether it first settles what is open. Otherwise it happens while the open question waits."""
    closes_amending: bool = True
    undoable: bool = True


class Setting(NamedTuple):
    about: str
    choices: tuple[Any, ...]
    """The first is the default. With only one, any text will do."""


class Pack:
    name: ClassVar[str]
    title: ClassVar[str]
    about: ClassVar[str]
    author: ClassVar[str]
    settings: ClassVar[Mapping[str, Setting]] = {}
    slots: ClassVar[tuple[str, ...]] = ()
    """Its state, each slot keyed by token id. It is dropped when the pack is switched off."""
    acts: ClassVar[Mapping[str, Command]] = {}
    overrides: ClassVar[Mapping[str, Command]] = {}
    arena: ClassVar[Arena | None] = None
    explains_melee: ClassVar[bool] = False
    """Whether every melee attack lists it, if only to say why it gives nothing."""

    def conflict(self, other: Pack) -> str | None:
        """The code of the reason why the two cannot be on together."""
        return None

    def board_changed(self, play: Play, ids: Sequence[str] | None) -> None:
        """These tokens have moved, changed or gone; with None, anything may have. It must not ask."""

    def turn_started(self, play: Play, creatures: Sequence[Creature]) -> None: ...

    def walk_started(self, play: Play, walk: Walk) -> None: ...

    def before_step(self, play: Play, walk: Walk) -> None: ...

    def after_step(self, play: Play, walk: Walk) -> None: ...

    def walk_ended(self, play: Play, walk: Walk) -> None: ...

    def stance_declared(self, play: Play, creature: Creature) -> None: ...

    def guard_dropped(self, play: Play, creature: Creature) -> None:
        """The creature does something that provokes."""

    def before_attack(self, play: Play, attack: Attack) -> None:
        """May set `attack.lost`."""

    def attack_declared(self, play: Play, attack: Attack) -> None:
        """What it records is taken back if the attack is cancelled. It must not ask."""

    def before_roll(self, play: Play, attack: Attack) -> None:
        """May set `attack.lost`."""

    def after_attack(self, play: Play, attack: Attack) -> None:
        """It has hit or missed."""

    # The rest only look.

    def modifiers(self, fight: Fight, attack: Attack) -> Iterable[Modifier]:
        return ()

    def protectors(self, fight: Fight, attack: Attack) -> Iterable[Creature]:
        return ()

    def spares(self, fight: Fight, walk: Walk, enemy: Creature) -> bool:
        """Whether this walk gives that enemy no attack of opportunity."""
        return False

    def attacks_a_round(self, fight: Fight, creature: Creature) -> int | None:
        """Its attacks of opportunity, where that is not the usual one."""
        return None

    def risk(self, fight: Fight, attacker: Creature, target: Creature) -> Iterable[Creature]:
        """Who could answer that attack of opportunity."""
        return ()

    def describe(self, fight: Fight) -> Mapping[str, Json]:
        """Further fields of the state's tokens, by id."""
        return {}


class Rulebook:
    """The rules of one encounter. The catalog's order is the order in which packs act."""

    def __init__(self, spec: Json, catalog: Mapping[str, Pack]) -> None:
        self.spec, self._catalog = spec, catalog
        self.system: str = spec.get("system", "5e")
        self.timeout: float = spec.get("timeout", DEFAULT_TIMEOUT)
        self.packs = tuple(pack for name, pack in catalog.items() if name in spec)
        self.arena = next((pack.arena for pack in self.packs if pack.arena), Arena())

    def setting(self, pack: str, name: str) -> Any:
        try:
            return self.spec[pack][name]
        except KeyError:
            return self._catalog[pack].settings[name].choices[0]
