"""The traits and actions of a stat block."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from sidecar.board.creature import SIZES
from sidecar.engine.history.facts import Json
from sidecar.statblock.text import SIGNED, number, words

_ATTACK = r"(melee or ranged|melee|ranged) (?:weapon |spell )?attack(?: roll)?"
_OPENS = words(rf"{_ATTACK}\b[:.]? ?({SIGNED})?")
_ON_A_HIT = words(r"\bhit ?:")
_CAPITAL = r"[A-Z][\w'/-]{0,25}"
_NAME = rf"{_CAPITAL}(?: (?:(?:of|the|and|or|in|to|with|from|on|a) ){{0,2}}{_CAPITAL}){{0,4}}"
_PARAGRAPH = re.compile(
    rf"(?:\A\s?|(?<=[.):]\s)|(?<=\n))({_NAME}|(?<![^\n])[A-Z][\w' +-]{{1,40}}?(?=[.:]\s(?i:melee|ranged)))"
    rf"(?:\s\([^()]{{1,120}}\))? ?(?:\.|:(?=\s(?i:melee|ranged|the\s\w+\smakes)))\s"
)
_HEADING = re.compile(r"\b(?=[A-Z])(?i:traits|(?:bonus |legendary |lair )?actions|reactions)\s(?=[A-Z])")
_DICE = r"\d{1,2} ?d ?\d{1,3}(?: ?[+-] ?\d{1,3})?"
_DAMAGE = rf"(?=[\d(])(\d{{1,3}}(?![\dd]))? ?(?:\(? ?({_DICE}) ?\)?)?(?<=[\d)]) (?:[a-z]{{1,15}},? ){{0,4}}damage"
_FIRST, _PLUS = words(rf"(?<![\w+-]){_DAMAGE}"), words(rf",? (?:plus|and) {_DAMAGE}(?! if)")
_OTHERWISE = words(rf"(?: in melee)?(?:,| ?-)? ?or {_DAMAGE}((?:(?! plus )[^.,]){{0,100}})")
_COUNTS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_COUNT = "|".join(_COUNTS)
FARTHEST = 200


class Paragraph(NamedTuple):
    name: str
    text: str

    @property
    def is_attack(self) -> bool:
        return _OPENS.match(self.text) is not None


def paragraphs(body: str) -> list[Paragraph]:
    """Each begins with its name and a full stop, after a sentence has ended."""
    body = _HEADING.sub(".\n", body)
    # A wrapped line can begin with capitals in the middle of a sentence.
    starts = [
        found
        for found in _PARAGRAPH.finditer(body)
        if not body[max(found.start() - 2, 0) :][:1].islower() or _OPENS.match(body, found.end()) or not found.start()
    ]
    ends = [found.start() for found in starts[1:]] + [len(body)]
    found = [Paragraph(one[1], body[one.end() : end]) for one, end in zip(starts, ends, strict=False)]
    found.insert(0, Paragraph("", body[: starts[0].start() if starts else None]))
    return [part for paragraph in found for part in _parted(paragraph) if part.name]


def _parted(paragraph: Paragraph) -> Iterator[Paragraph]:
    """An attack whose name could not be made out is still an attack."""
    text = paragraph.text.replace("\n", " ")
    cuts = [found.start() for found in _OPENS.finditer(text) if found[2] and (found.start() or not paragraph.name)]
    for place, (start, end) in enumerate(pairwise([0, *cuts, len(text)])):
        yield Paragraph("Attack" if place else paragraph.name, text[start:end])


class Hit(NamedTuple):
    dice: str
    at_range: str
    average: int
    rest: str
    """What else it does."""


def _dice(found: re.Match[str]) -> str:
    return re.sub(r"\s", "", found[2] or found[1]).lower()


def _average(found: re.Match[str]) -> int:
    """Where the block gives none, roughly."""
    count, _, sides = re.split("[+-]", _dice(found))[0].partition("d")
    return int(found[1] or int(count) * (int(sides) + 1) // 2)


def _hit(text: str) -> Hit:
    """Damage that needs a save, two hands or advantage is not counted."""
    text = _ON_A_HIT.split(text, maxsplit=1)[-1]
    first = _FIRST.search(text)
    if not first or words("saving throw|\\btakes?\\b").search(text, 0, first.start()):
        return Hit("", "", 0, text)
    thrown, more, average, at = first, "", _average(first), first.end()
    if other := _OTHERWISE.match(text, at):
        thrown, at = other if "at range" in other[3] else first, other.end()
    while (plus := _PLUS.match(text, at)) and len(more) < 100:
        more, average, at = f"{more}+{_dice(plus)}", average + _average(plus), plus.end()
    return Hit(_dice(first) + more, _dice(thrown) + more, average, text[at:])


def _hold(rest: str) -> tuple[list[str], int | None]:
    """The tag of a hit that grapples with no save or choice first, and the DC to escape."""
    escape = words(r"escape dc (\d{1,2})").search(rest)
    if not escape:
        return [], None
    if words(r"saving throw|instead|\bcan grapple|\bor the target").search(rest, 0, escape.start()):
        return [], int(escape[1])
    return ["restrain" if "restrained" in rest.lower() else "grapple"], int(escape[1])


def _largest_held(text: str) -> str | None:
    """A size that is named after the grapple's own sentence is for something else, such as swallowing."""
    size, end = "|".join(SIZES), words(r"escape dc \d{1,2}[^.]{0,300}").search(text)
    limits = rf"\b({size}) or (smaller|{size})\b|\bno(?:t| more)? (?:larger|bigger) than ({size})\b"
    found = words(limits).search(text, 0, end.end() if end else 0)
    named = [word.lower() for word in found.groups() if word and word.lower() in SIZES] if found else []
    return max(named, key=SIZES.index, default=None)


class Weapon(NamedTuple):
    figures: Json
    worth: int
    """Its average damage, or none if it needs a target that is already down or held."""
    escape_dc: int | None
    grapples_up_to: str | None


def attacks_in(paragraph: Paragraph, unread: list[str]) -> Iterator[Weapon]:
    """One that is "melee or ranged" is two."""
    if not (opening := _OPENS.match(paragraph.text)):
        return
    hit, kind = _hit(paragraph.text[opening.end() :]), opening[1].lower()
    tags, escape_dc = _hold(hit.rest)
    if not opening[2]:
        unread.append(f"{paragraph.name}: no attack bonus was found")
    if not tags and re.search(r"[a-z]", hit.rest):
        unread.append(f"{paragraph.name}: what else a hit does is left to you")
    grip = escape_dc, _largest_held(paragraph.text) if tags else None
    target = _ON_A_HIT.split(paragraph.text)[0]
    worth = 0 if words(r"\bone [^.]{0,60}(?:prone|grappled|incapacitated)").search(target) else hit.average
    shared = {"name": paragraph.name, "to_hit": number(opening[2]) if opening[2] else None, "tags": tags or None}
    if "melee" in kind:
        reach = words(r"reach:? (\d{1,3}) ?(?:ft|feet|')|\b(\d{1,3}) ?(?:ft\.?|feet) reach").search(target)
        feet = min(int(reach[1] or reach[2]), FARTHEST) if reach else 5
        if not reach:
            unread.append(f"{paragraph.name}: no reach in feet was found, so it has 5 ft")
        yield Weapon(shared | {"damage": hit.dice or None, "reach": feet}, worth, *grip)
    if "ranged" in kind:
        name = f"{paragraph.name} (ranged)" if "melee" in kind else paragraph.name
        yield Weapon(shared | {"name": name, "damage": hit.at_range or None, "ranged": True}, worth, *grip)


def strikes_in(multiattack: str) -> int | None:
    """How many attacks it makes, by the first of its choices."""
    made = words(r"\bmakes? ([^.:]{1,300})").search(multiattack)
    otherwise = words(rf"\bor (?:it |makes |uses |{_COUNT})|, only|, each|\(|\breplac|\bof which")
    first = otherwise.split(made[1])[0] if made else ""
    counts = words(rf"\b({_COUNT}) (?:with\b|(?:[\w'-]{{1,25}},? ){{0,7}}?attacks?\b)").findall(first)
    whole = words(rf"(?:either )?({_COUNT}) (?:melee )?attacks(?:,| ?-|$)").match(first)
    return min(sum(_COUNTS.index(count.lower()) + 1 for count in ([whole[1]] if whole else counts)), 20) or None
