"""Averages with their 95% intervals, and what may be said of them."""

import math
from collections.abc import Iterator, Sequence
from statistics import NormalDist
from typing import NamedTuple

from sidecar.engine.history.facts import Json
from sidecar.playtest.bout import Score
from sidecar.wire.views.words import series

Z = NormalDist().inv_cdf(0.975)
FEWEST_TO_TELL = 20
"""With fewer fights than this the intervals are too rough to say anything from."""


class Measure(NamedTuple):
    label: str
    noun: str
    more: str
    less: str
    is_share: bool = False

    def rounded(self, figure: float) -> float:
        return round(100 * figure) if self.is_share else round(figure, 1)

    def printed(self, figure: float) -> str:
        return f"{self.rounded(figure)}%" if self.is_share else f"{self.rounded(figure):.1f}"


MEASURES = {
    "party_wins": Measure("The party wins", "wins", "the party wins more often", "the party wins less often", True),
    "rounds": Measure("Rounds", "rounds", "the fight is longer", "the fight is shorter"),
    "party_damage": Measure(
        "Hit points it loses", "hit points", "the party loses more hit points", "the party loses fewer hit points"
    ),
    "party_downed": Measure("Heroes down", "heroes down", "more heroes go down", "fewer heroes go down"),
    "questions": Measure("Questions asked", "questions", "more questions are asked", "fewer questions are asked"),
    "forced_moves": Measure("Forced moves", "forced moves", "more moves are forced", "fewer moves are forced"),
}


class Totals:
    """Whole numbers, so that the order in which fights are added makes no difference."""

    def __init__(self) -> None:
        self.fights = 0
        self._sums, self._squares = dict.fromkeys(Score._fields, 0), dict.fromkeys(Score._fields, 0)

    def add(self, score: Score) -> None:
        self.fights += 1
        for name, figure in zip(Score._fields, score, strict=True):
            self._sums[name] += figure
            self._squares[name] += figure * figure

    def figures(self) -> Json:
        return {name: self._interval(name) for name in MEASURES} | {"cut_off": self._sums["cut_off"]}

    def _interval(self, name: str) -> Json:
        count, total = self.fights, self._sums[name]
        mean = total / count
        low, high = _wilson(mean, count) if MEASURES[name].is_share else _student(total, self._squares[name], count)
        return {"mean": round(mean, 4), "low": round(max(0.0, low), 4), "high": round(high, 4)}


def _wilson(share: float, count: int) -> tuple[float, float]:
    """Unlike the usual interval, it has a width even where every fight went the same way."""
    weight = Z * Z / count
    middle, half = share + weight / 2, math.sqrt(weight * share * (1 - share) + weight * weight / 4)
    return (middle - half) / (1 + weight), (middle + half) / (1 + weight)


def _student(total: int, squares: int, count: int) -> tuple[float, float]:
    freedom = max(1, count - 1)
    # The first terms of the series for Student's t, which are within 0.2% of it from ten fights on.
    t = Z + (Z**3 + Z) / (4 * freedom) + (5 * Z**5 + 16 * Z**3 + 3 * Z) / (96 * freedom**2)
    half = t * math.sqrt((count * squares - total * total) / freedom) / count
    return total / count - half, total / count + half


def findings(results: Sequence[Json], fights: int) -> Iterator[str]:
    """Each set of rules against the first. A difference is one whose intervals do not meet, as they are printed."""
    first, *others = results
    if all(result["cut_off"] == fights for result in results):
        yield "No fight could end. See that the two sides can get at each other, and can do harm."
        return
    for result in results:
        if count := result["cut_off"]:
            yield f"With {result['name']}, {count} of {fights} fights could not end. Those count as not won."
    if fights < FEWEST_TO_TELL:
        yield f"It takes at least {FEWEST_TO_TELL} fights for the intervals to tell anything."
        return
    is_unsure = False
    for result in others:
        found, alike = [], []
        for name, measure in MEASURES.items():
            own, base, rounded = result[name], first[name], measure.rounded
            is_more, is_less = rounded(own["low"]) > rounded(base["high"]), rounded(own["high"]) < rounded(base["low"])
            figures = f"({measure.printed(own['mean'])} against {measure.printed(base['mean'])})"
            found += [f"{measure.more if is_more else measure.less} {figures}"] if is_more or is_less else []
            alike += [] if is_more or is_less else [measure.noun]
        is_unsure |= bool(alike)
        if found:
            rest = f" These fights show no clear difference in {series(alike, ' or ')}." if alike else ""
            yield f"With {result['name']} in place of {first['name']}, {series(found)}.{rest}"
        else:
            yield f"These fights show no clear difference between {first['name']} and {result['name']}."
    if is_unsure:
        yield "Where two intervals meet there may still be a small difference, which more fights would show."
