"""Each of the five texts on each kind of map."""

import pytest

from tests.rules.common import is_prone, offer, strike
from tests.tabletop import foe, ground, hero


@pytest.mark.parametrize("opposite", ["reach", "adjacent"])
def test_engagement(row, opposite):
    table = row.duel({"engagement": {"opposite": opposite}}, hero("bo", row[6]))
    table.miss("bo", "gnoll")
    assert table.miss("ada", "gnoll")["bonus"] == 1
    table.move("bo", row[7])
    assert table.preview("ada", "gnoll")["bonus"] == 0


def test_flanking(row):
    assert row.duel({"flanking": {}}, hero("bo", row[6])).preview("ada", "gnoll")["roll"] == "advantage"
    assert row.duel("third-edition", hero("bo", row[6])).preview("ada", "gnoll")["bonus"] == 2


def test_advance_halt_and_shove(row):
    table = row.duel({"advance": {}}, terrain=[ground("difficult", (6, 0))])
    table.hit("ada", "gnoll", "shove", shove="push")
    table.pick(row[6], row[5])
    assert table.prompt["grounds"] == ["obstacle"]
    table.answer("str", total=3)
    assert table.forced == {"gnoll": row[7], "ada": row[5]}
    assert is_prone(table, "gnoll")


def test_slip(row):
    table = row.duel("tactical")
    table.miss("ada", "gnoll")
    table.answer("suggested")
    assert table.forced == {"gnoll": row[6], "ada": row[5]}
    assert table.token("ada")["focus"] == "gnoll"


def test_opportunity(row):
    table = row.duel({"opportunity": {}}, foe("hyena", row[3]))
    table.move("gnoll", row[9])
    assert (offer(table), table.at("gnoll")) == (("ada", "gnoll"), row[5])
    strike(table)
    assert offer(table) == ("hyena", "ada")
    table.answer("decline")
    assert table.at("gnoll") == row[9]


def test_withdrawal(row):
    table = row.duel("old-school")
    table.turn("ada")
    table.move("ada", row[3])
    table.turn("gnoll")
    table.move("gnoll", row[4])
    assert table.asking == ("first_strike", "ada")
