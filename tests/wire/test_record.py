"""The record, which a tabletop puts in its chat."""

import pytest

from sidecar.pack import Pack
from sidecar.wire.views.record import MOST_ACTIONS
from tests.rules.common import decline_all, duel, having
from tests.tabletop import foe

DRIVEN = ["Gnoll fails to Halt", "Ada Advances, driving Gnoll back"]


def record(table, player=None, **fields):
    return table.send("log.get", player, record=True, **fields)["record"]


def lines(table, player=None):
    return [entry["lines"] for entry in record(table, player)]


def advance(table, total=1):
    attack = table.hit("ada", "gnoll")
    table.pick((6, 4), (5, 4))
    table.answer("str", total=total)
    return attack


def test_it_follows_amendments_and_undo_under_one_number():
    table = duel()
    attack = advance(table)
    assert record(table) == [{"action": 2, "lines": DRIVEN}]
    assert record(table, after=2) == []
    table.result("miss", attack)
    assert record(table) == []
    table.answer("suggested")
    assert record(table) == [{"action": 2, "lines": ["Gnoll Slips"]}]
    table.undo()
    assert record(table) == []
    advance(table, total=20)
    assert record(table) == [{"action": 9, "lines": ["Gnoll stands firm"]}]


def test_a_walk_is_one_entry_without_what_was_declined_or_cancelled():
    table = duel(foe("orc", (4, 5)), foe("rat", (5, 5)), rules={"opportunity": {}})
    table.move("ada", (1, 1))
    table.answer("decline")
    table.answer("take")
    table.result("cancelled")
    table.answer("take")
    table.result("miss")
    decline_all(table)
    assert lines(table) == [["Ada provokes Rat by moving away"]]


def test_a_tumble_and_a_shove_are_named_without_their_figures():
    table = duel(rules="third-edition")
    table.turn("ada")
    table.act("ada", "tumble")
    table.move("ada", (3, 4))
    table.answer("tumble", total=19)
    assert lines(table) == [["Ada makes the Tumble"]]
    table = duel()
    table.hit("ada", "gnoll", "shove", shove="push")
    table.pick((6, 4), (5, 4))
    table.answer("str", total=1)
    assert lines(table) == [[*DRIVEN, "Ada shoves Gnoll back"]]


def test_a_player_reads_nothing_of_a_creature_unknown_then_or_now():
    table = duel(ada={"owners": ["ann"]})
    advance(table)
    assert lines(table, "ann") == lines(table, "nobody") == [DRIVEN]
    table.edit("gnoll", hidden=True)
    assert (lines(table, "ann"), lines(table)) == ([], [DRIVEN])

    table = duel(gnoll=having("invisible"))
    table.miss("ada", "gnoll")
    table.answer("suggested")
    table.act("ada", "dodge")
    table.edit("gnoll", conditions=[])
    assert (lines(table, "nobody"), lines(table)) == ([], [["Gnoll Slips"]])


def test_it_reads_back_facts_that_have_left_memory_but_only_so_far():
    table = duel()
    advance(table)
    table.send("gm.edit", tokens=[{"id": "gnoll", "speed": 20}])
    for number in range(MOST_ACTIONS - 1):
        table.turn("ada", number)
    timeline = table.game.encounter.timeline
    facts, replaced = list(timeline.facts), list(timeline.replaced)
    timeline.page_before = lambda end: (facts[max(0, end - 7) : end], replaced[max(0, end - 7) : end])
    timeline.let_go(timeline.end - 2)
    assert lines(table) == [DRIVEN] and not table.send("log.get", record=True)["more"]
    table.turn("gnoll")
    assert lines(table) == [] and table.send("log.get", record=True)["more"]


def test_a_brief_may_name_only_its_reasons_figures():
    pack = Pack("trip", title="Trip", about="")
    with pytest.raises(ValueError, match="may use only the figures"):
        pack.reason("trips", "{who:creature} trips", brief="{target:creature} falls")
