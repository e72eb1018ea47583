"""A creature's attacks as its sheet gives them, and their dice."""

import re
from functools import lru_cache
from random import Random
from typing import NamedTuple

from sidecar.board.creature import Creature
from sidecar.board.reach import NEXT_TO
from sidecar.engine.history.facts import Json

TERM = r"(?:\d{0,2}d[1-9]\d{0,2}|\d{1,3})"
DICE = re.compile(rf"{TERM}(?:[+-]{TERM})*")
CLEANING = (
    (r"\d+\s*\(([^)]*\d[^)]*)\)", r"\1"),
    ("[\u2212\u2013]", "-"),
    (r"\b(plus|and)\b|,", "+"),
    (r"[^\W\d_]{2,}|[().]", " "),
    (r"\s*([+-])[\s+]*", r"\1"),
)
"""From "7 (1d8 + 3) slashing plus 1d6 fire" to 1d8+3+1d6, as the table reads it."""


class Dice(NamedTuple):
    dice: tuple[tuple[int, int], ...]
    """Each die's sign and sides."""
    plus: int
    average: float

    def roll(self, luck: Random, times: int = 1) -> int:
        """`times` is for the dice alone."""
        return max(0, self.plus + sum([sign * die(luck, sides) for sign, sides in self.dice * times]))


class Arm(NamedTuple):
    to_hit: int
    damage: Dice
    is_shot: bool
    reach: float | None
    tags: list[str]

    def expects(self, needed: int, roll: str = "normal") -> float:
        """Its average damage, where the roll must come to so much. Critical hits are left out."""
        chance = min(19, max(1, 21 + self.to_hit - needed)) / 20
        if roll != "normal":
            chance = chance * chance if roll == "disadvantage" else chance * (2 - chance)
        return chance * self.damage.average


def die(luck: Random, sides: int) -> int:
    return 1 + int(luck.random() * sides)


def d20(luck: Random, roll: str = "normal") -> int:
    if roll == "normal":
        return die(luck, 20)
    return (max if roll == "advantage" else min)(die(luck, 20), die(luck, 20))


@lru_cache(1024)
def read_dice(text: str) -> Dice | None:
    text = text.lower()
    for pattern, instead in CLEANING:
        text = re.sub(pattern, instead, text).strip()
    if not DICE.fullmatch(text := text.strip("+")):
        return None
    dice, plus = list[tuple[int, int]](), 0
    for minus, count, sides in re.findall(r"(-?)(?=[\dd])(\d*)(?:d(\d+))?", text):
        sign = -1 if minus else 1
        dice += [(sign, int(sides))] * int(count or 1) if sides else []
        plus += 0 if sides else sign * int(count)
    return Dice(tuple(dice), plus, max(0, plus + sum(sign * (sides + 1) / 2 for sign, sides in dice)))


def attacks_of(creature: Creature) -> list[Json]:
    """Those that have both a bonus and damage. The usual one is left out if it is among the named."""
    sheet = creature.figures["sheet"]
    named: list[Json] = [one for one in sheet.get("attacks", ()) if "to_hit" in one and one.get("damage")]
    if "to_hit" not in sheet or not sheet.get("damage"):
        return named
    usual = {"to_hit": sheet["to_hit"], "damage": sheet["damage"]}
    is_named = any(usual.items() <= one.items() and not one.get("ranged") for one in named)
    return named if is_named else [usual | {"tags": sheet.get("tags", [])}, *named]


def arms_of(creature: Creature) -> list[Arm]:
    """All are shots for one who has no melee attack. One with no reach strikes from the next cell."""
    least = NEXT_TO if creature.reach < NEXT_TO else None
    return [
        Arm(one["to_hit"], dice, is_shot, None if is_shot else one.get("reach") or least, one.get("tags", []))
        for one in attacks_of(creature)
        for is_shot in [one.get("ranged", False) or "no_melee" in creature.features]
        if (dice := read_dice(one["damage"]))
    ]
