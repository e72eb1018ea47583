"""A creature, and what its conditions let it do."""

from typing import Any

from sidecar.board.space import ONE_CELL, Position, Shape, Space

SIZES = ("tiny", "small", "medium", "large", "huge", "gargantuan")
WIDTHS = {"tiny": 0.5, "small": 1, "medium": 1, "large": 2, "huge": 3, "gargantuan": 4}
HELPLESS = frozenset({"paralyzed", "petrified", "stunned", "unconscious"})
CANNOT_FIGHT = HELPLESS | {"dead", "incapacitated"}
CANNOT_MOVE = HELPLESS | {"dead", "grappled", "restrained"}

DEFAULTS: dict[str, Any] = {
    "name": None,
    "side": None,
    "size": "medium",
    "width": None,
    "length": None,
    "cells": None,
    "level": None,
    "mount": None,
    "reach": 5,
    "min_reach": 0,
    "speed": 30,
    "fly": 0,
    "initiative": 0,
    "dex_mod": 0,
    "proficiency": 2,
    "cr": None,
    "hidden": False,
    "owners": [],
    "traits": [],
    "sheet": {},
}
"""A token's figures: all that the tabletop reports but its place, conditions and orders, which the rules change too."""


def extent(figures: dict[str, Any]) -> tuple[float, float]:
    """Width and length in cells, before rounding."""
    width = figures.get("width") or WIDTHS[figures.get("size", "medium")]
    return width, figures.get("length") or width


def nowhere(id: str) -> Space:
    """For one with no position: a level of its own, where it meets nobody."""
    return Space(0, 0, 0, ONE_CELL, f"\0{id}")


class Creature:
    """Changed in place, so that a rule which holds one across a question sees what has happened to it since."""

    def __init__(self, id: str, figures: dict[str, Any]) -> None:
        self.id = id
        self.present = True
        self.at: Position | None = None
        self.elevation: float = 0
        self.conditions: frozenset[str] = frozenset()
        self.shape: Shape = ONE_CELL
        self.space = nowhere(id)
        self.carrier: Creature | None = None
        """The mount under it."""
        self.describe(figures)

    def describe(self, figures: dict[str, Any]) -> None:
        self.figures = known = DEFAULTS | figures
        self.name: str = known["name"] or self.id
        self.side: str | None = known["side"]
        self.size: str = known["size"]
        self.reach: float = known["reach"]
        self.min_reach: float = known["min_reach"]
        self.speed: float = known["speed"]
        self.fly: float = known["fly"]
        self.initiative: float = known["initiative"]
        self.dex_mod: int = int(known["dex_mod"])
        self.hidden: bool = known["hidden"]
        self.owners: list[str] = known["owners"]
        self.traits: list[str] = known["traits"]

    @property
    def body(self) -> "Creature":
        """What moves when it is moved: its mount, or itself."""
        return self.carrier or self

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
        return self.can_fight and "no_melee" not in self.traits

    @property
    def can_move(self) -> bool:
        body = self.body
        return self.present and (body.speed > 0 or body.fly > 0) and body.conditions.isdisjoint(CANNOT_MOVE)

    def is_enemy_of(self, other: "Creature") -> bool:
        return self.side != other.side and self.side is not None and other.side is not None

    def is_ally_of(self, other: "Creature") -> bool:
        return self.side == other.side and self.side is not None and self is not other

    def sees(self, other: "Creature") -> bool:
        return "blindsight" in self.traits or not ("blinded" in self.conditions or "invisible" in other.conditions)
