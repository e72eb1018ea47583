"""The state of an encounter, and the reducer that folds facts into it. It runs no rule."""

from collections import defaultdict
from collections.abc import Mapping, Set
from typing import Any

from sidecar.board.board import PLAIN_GRID, Board
from sidecar.board.creature import Creature
from sidecar.board.terrain import Terrain
from sidecar.board.walls import Walls
from sidecar.engine.facts import INPUTS, TOLD, Json
from sidecar.engine.pack import Pack, Rulebook

STATELESS = TOLD | INPUTS
ON_THE_BOARD = frozenset({"token", "at", "conditions", "overrides", "setting"})
SHARED_SLOTS = frozenset({"setting", "side_orders", "turn", "action", "open", "undo", "amendable"})
"""Every other slot is keyed by a token's id, and loses that key when the token is removed."""


class Fight:
    def __init__(self, catalog: Mapping[str, Pack]) -> None:
        self.board = Board()
        self.catalog = catalog
        self.rules = Rulebook({}, catalog)
        self.packs: tuple[Pack, ...] = ()
        """The packs that act now: none while paused."""
        self.slots: defaultdict[str, Json] = defaultdict(dict)
        self._pointers: dict[tuple[str, str], set[str]] = {}

    def get(self, slot: str, key: str = "", default: Any = None) -> Any:
        return self.slots[slot].get(key, default)

    def pointers(self, slot: str, value: str) -> Set[str]:
        """The keys at which the slot holds that string."""
        return self._pointers.get((slot, value), frozenset())

    def pointing(self, slot: str, value: str) -> list[Creature]:
        """The same, as creatures by id."""
        return [self.board.creatures[id] for id in sorted(self.pointers(slot, value))]

    @property
    def status(self) -> str:
        return str(self.get("setting", "status", "running"))

    @property
    def amendable(self) -> list[Json]:
        """The results that can still be amended, oldest first."""
        results = sorted(self.slots["amendable"].items(), key=lambda item: item[1]["number"])
        return [{"id": id} | {field: result[field] for field in result if field != "number"} for id, result in results]

    def apply(self, slot: str, key: str, value: Any) -> Any:
        """Returns what the key held, with which the fact can be taken back."""
        if slot in STATELESS:
            return None
        values = self.slots[slot]
        old = values.pop(key, None)
        if value is not None:
            values[key] = value
        if slot in ON_THE_BOARD:
            self._show(slot, key, value)
            return old
        if type(old) is str:
            self._pointers[slot, old].discard(key)
        if type(value) is str:
            self._pointers.setdefault((slot, value), set()).add(key)
        return old

    def _show(self, slot: str, key: str, value: Any) -> None:
        board = self.board
        if slot == "at":
            creature = board.creatures[key]
            creature.at = (value[0], value[1]) if value and len(value) == 3 else None
            creature.elevation = value[-1] if value else 0
            board.settle(creature)
        elif slot == "conditions":
            board.creatures[key].conditions = frozenset(value or ())
            board.settle(board.creatures[key])
        elif slot == "setting":
            self._show_setting(key, value)
        else:
            reported = self.get("token", key)
            board.describe(key, None if reported is None else reported | self.pins(key))

    def _show_setting(self, name: str, value: Any) -> None:
        if name == "grid":
            self.board.set_grid(value or PLAIN_GRID)
        elif name == "walls":
            self.board.walls = Walls(value or ())
        elif name == "terrain":
            self.board.terrain = Terrain(value or ())
        elif name == "rules":
            self.rules = Rulebook(value or {}, self.catalog)
            self.board.long_diagonals = self.rules.system == "3.5"
        self.packs = self.rules.packs if self.status == "running" else ()

    # What every pack asks of a creature

    def overrides(self, id: str, op: str) -> list[Json]:
        return [override for override in self.get("overrides", id, ()) if override["op"] == op]

    def pins(self, id: str) -> Json:
        if id not in self.slots["overrides"]:
            return {}
        return {field: value for pin in self.overrides(id, "pin") for field, value in pin["set"].items()}

    def exempt(self, creature: Creature, rule: str) -> bool:
        return creature.id in self.slots["overrides"] and any(
            override["rule"] == rule for override in self.overrides(creature.id, "exempt")
        )

    def has_stance(self, creature: Creature, stance: str) -> bool:
        return stance in self.get("stances", creature.id, ())

    def is_dodging(self, creature: Creature) -> bool:
        return self.has_stance(creature, "dodge") and creature.can_move and creature.can_fight

    def can_react(self, creature: Creature) -> bool:
        return creature.can_fight and creature.id not in self.slots["spent"]

    def has_turn(self, creature: Creature) -> bool:
        turn = self.get("turn")
        return turn is not None and (creature.id == turn["token"] or creature.id in turn["with"])

    def order(self, creature: Creature, question: str) -> str:
        own = self.get("orders", creature.id, {}).get(question)
        return str(own or self.slots["side_orders"].get(creature.side or "", {}).get(question, "ask"))

    def threatens(self, creature: Creature, other: Creature) -> bool:
        return (
            creature.is_enemy_of(other)
            and creature.can_melee
            and other.in_play
            and self.rules.arena.reaches(self, creature, other)
        )

    def threats_to(self, creature: Creature) -> list[Creature]:
        return [enemy for enemy in self.rules.arena.near(self, creature) if self.threatens(enemy, creature)]
