"""The figures against odds that are worked out here, with no engine."""

from collections import Counter
from functools import cache
from itertools import product
from random import Random

import pytest

from sidecar.playtest.arms import read_dice
from sidecar.playtest.bout import Score
from sidecar.playtest.figures import Totals, findings
from tests.playtest.common import BOW, compared, sheet
from tests.tabletop import Tabletop, foe, hero


def blow(to_hit, armour, sides, plus):
    """The chance of each amount of damage. A 20 rolls the die twice."""
    chances, faces = Counter(), range(1, sides + 1)
    for natural in range(1, 21):
        dice = 2 if natural == 20 else int(natural > 1 and natural + to_hit >= armour)
        for rolled in product(faces, repeat=dice):
            chances[sum(rolled) + plus if dice else 0] += 1 / 20 / sides**dice
    return chances


def twice(chances):
    both = Counter()
    for (one, p), (other, q) in product(chances.items(), repeat=2):
        both[one + other] += p * q
    return both


def duel(ours, theirs, our_hp, their_hp, we_begin):
    """The chance that we win, and the hit points that we lose."""

    @cache
    def our_turn(own, other):
        # Two misses bring the same state round again, which is solved for.
        hits = sum(
            p * (complex(1, our_hp - own) if n >= other else their_turn(own, other - n)) for n, p in ours.items() if n
        )
        return (hits + ours[0] * struck(own, other)) / (1 - ours[0] * theirs[0])

    def struck(own, other):
        return sum(p * (complex(0, our_hp) if n >= own else our_turn(own - n, other)) for n, p in theirs.items() if n)

    @cache
    def their_turn(own, other):
        return struck(own, other) + theirs[0] * our_turn(own, other)

    whole = we_begin * our_turn(our_hp, their_hp) + (1 - we_begin) * their_turn(our_hp, their_hp)
    return whole.real, whole.imag


def is_near(figure, exact):
    """Within half as much again as its interval, which a right figure misses once in 300 times."""
    return abs(figure["mean"] - exact) <= 1.5 * (figure["high"] - figure["low"]) / 2


def test_a_duel_comes_out_at_its_exact_odds():
    knight = hero("knight", (0, 0), dex_mod=5, **sheet(12, 16, 2, "1d8+1", strikes=2))
    table = Tabletop("plain", knight, foe("ogre", (1, 0), **sheet(11, 17, 5, "1d12+3")))
    [result] = compared(table, "plain", fights=3000)["results"]
    we_begin = sum((ours + 5 > theirs) + (ours + 5 == theirs) / 2 for ours in range(20) for theirs in range(20)) / 400
    wins, damage = duel(twice(blow(2, 17, 8, 1)), blow(5, 16, 12, 3), 12, 11, we_begin)
    assert is_near(result["party_wins"], wins) and is_near(result["party_damage"], damage)
    assert is_near(result["party_downed"], 1 - wins)


def test_only_a_critical_hit_can_fell_this_one_at_a_blow():
    table = Tabletop(
        "plain", hero("ada", (0, 0), **sheet(1, 99, 0, "2d1+1")), foe("log", (1, 0), **sheet(5, 99, 0, "0"))
    )
    [result] = compared(table, "plain", fights=300)["results"]
    # One 20 does it, and the fights that pass a hundred rounds are cut off.
    assert is_near(result["rounds"], (1 - 0.95**100) / 0.05)


@pytest.mark.parametrize("rules", ["plain", "tactical"])
def test_a_mirrored_fight_is_won_half_the_time(rules):
    figures = [sheet(8, 12, 5, "1d8+2"), sheet(8, 12, 5, "1d8+2"), sheet(5, 11, 0, "1", attacks=[BOW])]
    places = [(2, 1), (2, 3), (0, 2)]
    tokens = [
        side(f"{side.__name__}{n}", (x if side is hero else 7 - x, y), **figures[n])
        for side in (hero, foe)
        for n, (x, y) in enumerate(places)
    ]
    [result] = compared(Tabletop(rules, *tokens), rules, fights=400)["results"]
    assert is_near(result["party_wins"], 0.5)


def test_a_tie_in_initiative_goes_to_neither_side():
    deadly = sheet(1, -99, 99, "9")
    table = Tabletop("plain", hero("ada", (0, 0), **deadly), foe("orc", (1, 0), dex_mod=19, **deadly))
    # She goes first on a 20 against a 1, by half of that tie; and otherwise wins only after his 1.
    first = 1 / 800
    [result] = compared(table, "plain", fights=2000)["results"]
    assert is_near(result["party_wins"], (first * 0.95 + (1 - first) * 0.05 * 0.95) / (1 - 0.05**2))


def totals(rounds, wins=0):
    summed = Totals()
    for number, figure in enumerate(rounds):
        summed.add(Score(number < wins, figure, 0, 0, 0, 0, 0))
    return summed.figures()


def test_the_intervals_are_students_and_wilsons():
    figures = totals(range(1, 11), wins=10)
    assert figures["rounds"] == pytest.approx({"mean": 5.5, "low": 3.334, "high": 7.666}, abs=0.005)
    assert figures["party_wins"] == pytest.approx({"mean": 1, "low": 0.7225, "high": 1}, abs=0.0001)


def test_the_words_claim_only_what_the_intervals_show():
    base, near, far = (totals([start, start + 10] * 15) | {"name": f"from {start}"} for start in (1, 4, 6))
    assert list(findings([base, near, far], 30)) == [
        "These fights show no clear difference between from 1 and from 4.",
        "With from 6 in place of from 1, the fight is longer (11.0 against 6.0). These fights show no clear "
        "difference in wins, hit points, heroes down, questions or forced moves.",
        "Where two intervals meet there may still be a small difference, which more fights would show.",
    ]
    assert "at least 20 fights" in "".join(findings([base, far], 19))


@pytest.mark.parametrize(
    ("text", "least", "most"),
    [("7 (1d8 + 3) slashing plus 1d6 fire", 5, 17), (" D4 \u2212 2", 0, 2), ("5", 5, 5), ("2d4-1d2", 0, 7)],
)
def test_dice_are_read_as_the_table_reads_them(text, least, most):
    luck = Random(0)
    assert {read_dice(text).roll(luck) for _ in range(2000)} == set(range(least, most + 1))


@pytest.mark.parametrize("text", ["lots", "1d0", "1d6*2", "9999d6"])
def test_other_text_is_no_dice(text):
    assert read_dice(text) is None
