"""A creature, and what its conditions let it do."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from sidecar.board.space import ONE_CELL, Position, Shape, Space

SIZES = ("tiny", "small", "medium", "large", "huge", "gargantuan")
WIDTHS = {"tiny": 0.5, "small": 1, "medium": 1, "large": 2, "huge": 3, "gargantuan": 4}
HELPLESS = frozenset({"paralyzed", "petrified", "stunned", "unconscious"})
CANNOT_FIGHT = HELPLESS | {"dead", "incapacitated"}
CANNOT_MOVE = HELPLESS | {"dead", "grappled", "restrained"}
UNAWARE = frozenset({"dead", "unconscious", "petrified"})

DEFAULTS: dict[str, Any] = {
    "name": None,
    "alias": None,
    "always_numbered": False,
    "portrait": None,
    "side": None,
    "size": "medium",
    "width": None,
    "length": None,
    "cells": None,
    "level": None,
    "mount": None,
    "reach": 5,
    "reaches": [],
    "min_reach": 0,
    "speed": 30,
    "fly": 0,
    "initiative": 0,
    "str_mod": 0,
    "dex_mod": 0,
    "proficiency": 2,
    "cr": None,
    "hidden": False,
    "owners": [],
    "traits": [],
    "features": [],
    "immune": [],
    "senses": {},
    "sheet": {},
}
"""A token's figures: all that is reported but its place, conditions, sources and orders, which change in play."""


def extent(figures: dict[str, Any]) -> tuple[float, float]:
    """Width and length in cells, before rounding."""
    width = figures.get("width") or WIDTHS[figures.get("size", "medium")]
    return width, figures.get("length") or width


def nowhere(id: str) -> Space:
    """For one with no position: a level of its own, where it meets nobody."""
    return Space(0, 0, 0, ONE_CELL, f"\0{id}")


@dataclass(slots=True)
class Rulings:
    """What the rules in force say of bodies. The fight fills it in, so that the board need know no rule."""

    slots: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    pointers: Mapping[tuple[str, str], set[str]] = field(default_factory=dict)
    creatures: "Mapping[str, Creature]" = field(default_factory=dict)
    speed: "Callable[[Creature, float], float]" = lambda creature, feet: feet
    blocks: "Callable[[Creature, Creature], bool]" = lambda creature, other: True
    sees: "Callable[[Creature, Creature], bool]" = lambda creature, other: True
    stays_up: "Callable[[Creature], bool]" = lambda creature: True
    seers: tuple[str, ...] = ()
    """The senses that see the invisible."""
    in_one_melee: "Callable[[Creature, Creature], bool] | None" = None
    """Only where the fight has no map."""
    passes_over: Mapping[str, frozenset[str]] = field(default_factory=dict)
    """By feature, the kinds of terrain that do not trouble it."""


class Creature:
    """Changed in place, so that a rule which holds one across a question sees what has happened to it since."""

    def __init__(self, id: str, figures: dict[str, Any], rulings: Rulings) -> None:
        self.id, self.rulings = id, rulings
        self.present = True
        self.at: Position | None = None
        self.elevation: float = 0
        self.conditions: frozenset[str] = frozenset()
        self.shape: Shape = ONE_CELL
        self.space = nowhere(id)
        self.box = self.space.box(0)
        """Round its space, while it has a position."""
        self.carrier: Creature | None = None
        """The mount under it."""
        self.describe(figures)

    def describe(self, figures: dict[str, Any]) -> None:
        self.figures = known = DEFAULTS | figures
        self.name: str = known["name"] or self.id
        self.side: str | None = known["side"]
        self.size: str = known["size"]
        self.reach: float = known["reach"]
        self.reaches: tuple[float, ...] = (self.reach,)
        """Shortest first. `reach` is the last."""
        if known["reaches"]:
            self.reaches = tuple(sorted({self.reach, *known["reaches"]}))
            self.reach = self.reaches[-1]
        self.min_reach: float = known["min_reach"]
        self.speed: float = known["speed"]
        self.fly: float = known["fly"]
        self.initiative: float = known["initiative"]
        self.hidden: bool = known["hidden"]
        self.owners: list[str] = known["owners"]
        self.features: frozenset[str] = frozenset(known["traits"] + known["features"])
        """Its traits too."""

    def __repr__(self) -> str:
        return f"<creature {self.id}>"

    def modifier(self, ability: str) -> int:
        """0 for an ability that the tabletop does not report."""
        return int(self.figures.get(f"{ability}_mod", 0))

    def save_bonus(self, ability: str) -> int:
        return int(self.figures["sheet"].get(f"{ability}_save", self.modifier(ability)))

    @property
    def body(self) -> "Creature":
        """What moves when it is moved: its mount, or itself."""
        return self.carrier or self

    @property
    def stances(self) -> tuple[str, ...]:
        return tuple(self.rulings.slots["stances"].get(self.id, ()))

    @property
    def size_rank(self) -> int:
        return SIZES.index(self.size)

    @property
    def in_play(self) -> bool:
        return self.present and not self.hidden and "dead" not in self.conditions

    @property
    def can_fight(self) -> bool:
        return self.present and not self.hidden and self.conditions.isdisjoint(CANNOT_FIGHT)

    @property
    def can_melee(self) -> bool:
        return self.can_fight and "no_melee" not in self.features

    @property
    def top_speed(self) -> float:
        """Walking or flying, its mount's if it rides, as the packs have left it."""
        body = self.carrier or self
        return self.rulings.speed(body, body.speed if body.speed > body.fly else body.fly)

    @property
    def can_move(self) -> bool:
        return self.present and (self.carrier or self).conditions.isdisjoint(CANNOT_MOVE) and self.top_speed > 0

    @property
    def is_incapacitated(self) -> bool:
        """By its conditions alone: unlike `can_fight`, it does not matter that it is hidden."""
        return not self.conditions.isdisjoint(CANNOT_FIGHT)

    @property
    def is_prone(self) -> bool:
        return "prone" in self.conditions or "unconscious" in self.conditions

    @property
    def is_concealed(self) -> bool:
        return "invisible" in self.conditions or "hiding" in self.conditions

    @property
    def is_aloft(self) -> bool:
        """It has the condition `flying`, or is above the ground and has a flying speed."""
        return "flying" in self.conditions or (self.fly > 0 and self.elevation > 0)

    @property
    def is_flying(self) -> bool:
        """It is aloft, and nothing is bringing it down."""
        return self.is_aloft and self.rulings.stays_up(self)

    def sense(self, name: str) -> float:
        """How many feet that sense reaches. As a feature, with no range, it has no end."""
        feet: float = self.figures["senses"].get(name, math.inf if name in self.features else 0)
        return feet

    def sources(self, condition: str) -> "list[Creature]":
        """By id, those on the board who have given it that condition."""
        if condition not in self.conditions:
            return []
        creatures, ids = self.rulings.creatures, self.rulings.slots["sources"].get(self.id, {}).get(condition, ())
        return [creatures[id] for id in ids if id in creatures]

    def victims(self, condition: str) -> "list[Creature]":
        """By id, those to whom it has given that condition."""
        if not (ids := self.rulings.pointers.get(("sources", self.id))):
            return []
        return [one for id in sorted(ids) if self in (one := self.rulings.creatures[id]).sources(condition)]

    def can_be_made(self, condition: str) -> bool:
        """Whether it neither has that condition nor is immune to it."""
        return condition not in self.conditions and not self.is_immune(condition)

    def is_immune(self, condition: str) -> bool:
        return condition in self.figures["immune"]

    def is_enemy_of(self, other: "Creature") -> bool:
        return self.side != other.side and self.side is not None and other.side is not None

    def is_ally_of(self, other: "Creature") -> bool:
        return self.side == other.side and self.side is not None and self is not other

    def sees(self, other: "Creature") -> bool:
        return self.rulings.sees(self, other)
