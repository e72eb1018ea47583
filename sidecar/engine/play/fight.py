"""What a pack may ask of the fight, and what the engine keeps behind that."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial

from sidecar.board.creature import Creature
from sidecar.board.reach import NEXT_TO
from sidecar.engine.history.faces import is_secret_from
from sidecar.engine.history.facts import Why
from sidecar.engine.history.ledger import Ledger
from sidecar.engine.play.catalog import Catalog, Rulebook
from sidecar.engine.play.map import Map
from sidecar.engine.play.sight import BLINDSIGHT, sees


class Fight:
    """Public, all of it."""

    _state: "FightState"
    map: Map
    running: bool

    @property
    def system(self) -> str:
        return self._state.rules.system

    @property
    def has_map(self) -> bool:
        return self._state.rules.arena.has_map

    @property
    def round(self) -> int | None:
        """None until a turn has started."""
        turn = self._state.get("turn")
        return None if turn is None else int(turn["round"])

    @property
    def creatures(self) -> list[Creature]:
        """Everyone on the board, by id: the dead and the hidden too."""
        self._state.board.effort.spend(len(self._state.board.creatures))
        return [creature for _, creature in sorted(self._state.board.creatures.items())]

    def hit_points(self, creature: Creature) -> int:
        """What it has when unhurt. 0 if they are not counted here, as where a tabletop keeps its own."""
        most: int = creature.figures["sheet"].get("hp", 0)
        return most if most and not self._state.get("setting", "tabletop") and self._state.hooks["damage"] else 0

    def has_anyone(self, condition: str) -> bool:
        """Whether somebody on the board has that condition."""
        return self._state.sufferers.get(condition, 0) > 0

    def is_on(self, rule: str) -> bool:
        return rule in self._state.rules.on

    def exempt(self, creature: Creature, rule: str) -> bool:
        return creature.id in self._state.slots["overrides"] and any(
            override["rule"] == rule for override in self._state.overrides(creature.id, "exempt")
        )

    def may_move(self, creature: Creature, rule: str) -> bool:
        """Whether the GM lets that pack move it, and all that would move with it."""
        return not (
            self._state.slots["overrides"] and any(self.exempt(one, rule) for one in self.saddle_mates(creature))
        )

    def saddle_mates(self, creature: Creature) -> list[Creature]:
        """The creature, then all that move when it does: its mount and the riders."""
        return self._state.board.saddle_mates(creature)

    def reactions_spent(self, creature: Creature) -> int:
        return int(self._state.get("spent", creature.id, 0))

    def can_react(self, creature: Creature) -> bool:
        return (
            creature.can_fight and creature.id not in self._state.slots["spent"] and self.reaction_bar(creature) is None
        )

    def reaction_bar(self, creature: Creature) -> Why | None:
        """What keeps it from reacting even if it has a reaction left."""
        return self._state.first_reason("reaction", creature)

    def downfall(self, creature: Creature) -> Why | None:
        """What would keep it from staying in the air."""
        return self._state.first_reason("flight", creature)

    def is_secret_from(self, creature: Creature, other: Creature) -> bool:
        """Whether one of its players does not know that the other is there. The GM's own creatures have none."""
        return is_secret_from(self._state, creature, other)

    def has_turn(self, creature: Creature) -> bool:
        turn = self._state.get("turn")
        return turn is not None and (creature.id == turn["token"] or creature.id in turn["with"])

    def has_had_turn(self, creature: Creature) -> bool:
        return creature.id in self._state.slots["had_turn"]

    def order(self, creature: Creature, order: str) -> str:
        own = self._state.get("orders", creature.id, {}).get(order)
        return str(own or self._state.slots["side_orders"].get(creature.side or "", {}).get(order, "ask"))

    def barrier(self, creature: Creature, other: Creature) -> Why | None:
        """What keeps it from attacking the other at any distance."""
        # Asked more often than anything else, hence its own loop.
        for _, hook in self._state.hooks["barrier"]:
            reason: Why | None = hook(self, creature, other)
            if reason is not None:
                return reason
        return None

    def reaches(self, creature: Creature, other: Creature) -> bool:
        return self._state.rules.arena.reaches(self, creature, other) and not self.barrier(creature, other)

    def next_to(self, creature: Creature, other: Creature) -> bool:
        """Within 5 ft with no wall between; with no map, in one melee."""
        return self._state.rules.arena.next_to(self, creature, other) and not self.barrier(creature, other)

    def near(self, creature: Creature) -> list[Creature]:
        """By id, at least all in play who reach it or are next to it. It may be among them."""
        return self._state.rules.arena.near(self, creature, max(self._state.board.crowd.longest_reach, NEXT_TO))

    def enemies_next_to(self, creature: Creature) -> list[Creature]:
        """By id, those who are able to fight."""
        near = self._state.rules.arena.near(self, creature, NEXT_TO)
        return [one for one in near if one.is_enemy_of(creature) and one.can_fight and self.next_to(one, creature)]

    def has_in_reach(self, creature: Creature, other: Creature) -> bool:
        """The other is an enemy within its reach, and it is able to fight in melee."""
        able = creature.is_enemy_of(other) and creature.can_melee and other.in_play
        return able and self._state.rules.arena.reaches(self, creature, other)

    def hindrance(self, creature: Creature, other: Creature) -> Why | None:
        """Why it would not threaten the other even so."""
        own = self._state.first_reason("harmless", creature) or self._state.first_reason("truce", creature, other)
        return own or self.barrier(creature, other)

    def threatens(self, creature: Creature, other: Creature) -> bool:
        """C6."""
        return self.has_in_reach(creature, other) and self.hindrance(creature, other) is None

    def threats_to(self, creature: Creature) -> list[Creature]:
        return [enemy for enemy in self.near(creature) if self.threatens(enemy, creature)]

    def speed(self, creature: Creature, feet: float) -> float:
        """One of its speeds, as the packs leave it."""
        for _, hook in self._state.hooks["speed"]:
            feet = hook(self, creature, feet)
        return feet

    def total_to_hit(self, creature: Creature, armour: int) -> int:
        """What an attack roll needs against it, with that armour class."""
        for _, hook in self._state.hooks["to_hit"]:
            armour = hook(self, creature, armour)
        return armour


class FightState(Ledger, Fight):
    """The fight as the engine holds it: the ledger, and the rules that act on it."""

    def __init__(self, catalog: Catalog) -> None:
        super().__init__()
        self._state, self.catalog, self.map = self, catalog, Map(self.board)
        rulings = self.board.rulings
        rulings.speed, rulings.blocks, rulings.sees = self.speed, self._blocks, partial(sees, self.board)
        rulings.stays_up = lambda creature: self.downfall(creature) is None
        self.heed_rules(True)

    def heed_rules(self, changed: bool) -> None:
        board, rulings = self.board, self.board.rulings
        if changed:
            self.rules = rules = Rulebook(self.get("setting", "rules", {}), self.catalog)
            self.pack_settings, board.long_diagonals = rules.settings, rules.system == "3.5"
            rulings.seers = tuple(one.name for one in rules.features if one.sees_invisible)
            rulings.passes_over = {one.name: one.passes_over for one in rules.features if one.passes_over}
            rulings.in_one_melee = None if rules.arena.has_map else partial(rules.arena.next_to, self)
            board.set_senses(frozenset({BLINDSIGHT, *rulings.seers}))
        self.hooks = self.rules.hooks(self.running, board.holders)

    def dissolve(self) -> None:
        super().dissolve()
        del self._state

    def is_house_rule(self, rule: str | None) -> bool:
        """Whether that is a pack which is played only when chosen."""
        return rule in self.catalog.packs and self.catalog.packs[rule].on == "when chosen"

    def first_reason(self, moment: str, *about: Creature) -> Why | None:
        for _, hook in self.hooks[moment]:
            reason: Why | None = hook(self, *about)
            if reason is not None:
                return reason
        return None

    def _blocks(self, creature: Creature, other: Creature) -> bool:
        return not any(hook(self, creature, other) for _, hook in self.hooks["sharing"])


@contextmanager
def without(fight: FightState, creatures: Iterable[Creature]) -> Iterator[list[Creature]]:
    """For what a player is told: the fight as it would be if these were not there. Nothing may stay recorded."""
    masked = [creature for creature in creatures if not creature.hidden]
    mounts = [creature for creature in masked if fight.board.is_ridden(creature.id)]
    try:
        for creature in masked:
            creature.hidden = True
        for creature in mounts:
            fight.board.settle(creature)
        yield masked
    finally:
        for creature in masked:
            creature.hidden = creature.figures["hidden"]
        for creature in mounts:
            fight.board.settle(creature)
