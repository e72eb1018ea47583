"""The state of an encounter, and the reducer that folds facts into it. It runs no rule."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Set
from dataclasses import fields
from itertools import chain
from typing import Any, Protocol

from sidecar.board.board import PLAIN_GRID, Board
from sidecar.board.creature import Rulings
from sidecar.board.terrain import Terrain
from sidecar.board.walls import Walls
from sidecar.engine.history.facts import INPUTS, TOLD, Json
from sidecar.engine.history.scenery import spliced
from sidecar.engine.history.shapes import StandingOverride

UNSLOTTED = TOLD | INPUTS | {"splices"}
ON_THE_BOARD = frozenset({"token", "at", "conditions", "overrides", "setting", "thrown", "sprung"})
SHARED_SLOTS = frozenset(
    {"setting", "side_orders", "turn", "action", "open", "undo", "amendable", "declined", "sprung"}
)
"""Every other slot is keyed by a token's id, and loses that key when the token is removed."""
FEATURE_LISTS = ("traits", "features")


def _layered(figures: Json, pins: Json) -> Json:
    """A pin covers one figure of the sheet, and not the whole of it."""
    return figures | pins | ({"sheet": figures.get("sheet", {}) | pins["sheet"]} if "sheet" in pins else {})


class Ledger:
    def __init__(self) -> None:
        self.board, self.running = Board(), True
        self.pack_settings: Mapping[Any, Any] = {}
        self.slots: defaultdict[str, Json] = defaultdict(dict)
        self._pointers: dict[tuple[str, str], set[str]] = {}
        self.sufferers = Counter[str]()
        """How many have each condition."""
        self.board.rulings.slots, self.board.rulings.pointers = self.slots, self._pointers

    def heed_rules(self, changed: bool) -> None:
        """For whoever knows the rules: they have `changed`, or else which of them act may have."""

    def dissolve(self) -> None:
        """When it is done with: cuts the loops among its parts, so that they are freed without the collector."""
        rulings, blank = self.board.rulings, Rulings()
        for field in fields(blank):
            setattr(rulings, field.name, getattr(blank, field.name))

    def get(self, slot: str, key: str = "", default: Any = None) -> Any:
        return self.slots[slot].get(key, default)

    def pointers(self, slot: str, value: str) -> Set[str]:
        """The keys at which the slot holds that string, or for `sources` names it."""
        return self._pointers.get((slot, value), frozenset())

    @property
    def status(self) -> str:
        return str(self.get("setting", "status", "running"))

    @property
    def amendable(self) -> list[Json]:
        """The results that can still be amended, oldest first."""
        results = sorted(self.slots["amendable"].items(), key=lambda item: item[1]["number"])
        return [{"id": id} | {field: result[field] for field in result if field != "number"} for id, result in results]

    def overrides(self, id: str, op: str) -> list[StandingOverride]:
        return [override for override in self.get("overrides", id, ()) if override["op"] == op]

    def pins(self, id: str) -> Json:
        if id not in self.slots["overrides"]:
            return {}
        pins: Json = {}
        for pin in self.overrides(id, "pin"):
            pins = _layered(pins, pin["set"])
        return pins

    def reported_elevation(self, id: str) -> float:
        """Whatever is pinned over it."""
        elevation: float = self.slots["at"].get(id, (0,))[-1]
        return elevation

    def apply(self, slot: str, key: str, value: Any) -> Any:
        """Returns what the key held, with which the fact can be taken back."""
        if slot in UNSLOTTED:
            return self._splice(value) if slot == "splices" else None
        values = self.slots[slot]
        old = values.pop(key, None)
        if value is not None:
            values[key] = value
        if slot in ON_THE_BOARD:
            self._show(slot, key, value)
            return old
        if slot == "sources":
            for source in chain.from_iterable((old or {}).values()):
                self._pointers[slot, source].discard(key)
            for source in chain.from_iterable((value or {}).values()):
                self._pointers.setdefault((slot, source), set()).add(key)
        if type(old) is str:
            self._pointers[slot, old].discard(key)
        if type(value) is str:
            self._pointers.setdefault((slot, value), set()).add(key)
        return old

    def _splice(self, splices: list[Json]) -> list[Json]:
        settings = self.slots["setting"]
        lists, inverse = spliced(settings, splices, lambda name, *items: getattr(self.board, name).change(*items))
        for name, items in lists.items():
            settings[name] = items
            if not items:
                del settings[name]
        return inverse

    def _show(self, slot: str, key: str, value: Any) -> None:
        board = self.board
        if slot == "at":
            creature = board.creatures[key]
            creature.at = (value[0], value[1]) if value and len(value) == 3 else None
            creature.elevation = value[-1] if value else 0
            if key in self.slots["overrides"]:
                creature.elevation = self.pins(key).get("elevation", creature.elevation)
            board.settle(creature)
        elif slot == "conditions":
            creature = board.creatures[key]
            self.sufferers.subtract(creature.conditions)
            creature.conditions = frozenset(value or ())
            self.sufferers.update(creature.conditions)
            (board.concealed.add if creature.is_concealed else board.concealed.discard)(key)
            board.settle(creature)
        elif slot == "sprung":
            board.terrain.sprung = frozenset(map(tuple, value or ()))
        elif slot == "setting":
            self._show_setting(key, value)
        else:
            reported = self.get("token", key)
            is_overridden = reported is not None and key in self.slots["overrides"]
            figures = self._overridden(key, reported) if is_overridden else reported
            board.describe(key, figures | {"mount": None} if figures and key in self.slots["thrown"] else figures)
            if slot == "overrides" and reported is not None:
                self._show("at", key, self.get("at", key))
            if board.features_changed:
                board.features_changed = False
                self.heed_rules(False)

    def _overridden(self, id: str, reported: Json) -> Json:
        pins = self.pins(id)
        figures = _layered(reported, pins)
        if "reach" in pins and "reaches" not in pins:
            figures["reaches"] = [reach for reach in figures.get("reaches", ()) if reach < pins["reach"]]
        for override in self.overrides(id, "feature"):
            name = override["feature"]
            if not override["on"]:
                figures |= {field: [one for one in figures.get(field, ()) if one != name] for field in FEATURE_LISTS}
                figures["senses"] = {sense: feet for sense, feet in figures.get("senses", {}).items() if sense != name}
            elif not any(name in figures.get(field, ()) for field in FEATURE_LISTS):
                figures["features"] = [*figures.get("features", ()), name]
        return figures

    def _show_setting(self, name: str, value: Any) -> None:
        board = self.board
        if name == "grid":
            board.set_grid(value or PLAIN_GRID)
        elif name == "walls":
            board.walls = Walls(value or ())
        elif name == "terrain":
            board.terrain = Terrain(value or ())
            self._show("sprung", "", self.get("sprung"))
        self.running = self.status == "running"
        self.heed_rules(name == "rules")


class OverLedger(Protocol):
    """The fight as a pack holds it."""

    @property
    def _state(self) -> Ledger: ...
