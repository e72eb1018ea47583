"""An Advance or Slip that a standing order has declined can be put after all."""

import pytest

from tests.engine.test_undo import GHOUL, KNIGHT
from tests.tabletop import Tabletop, hero, refusal

NEVER = {"advance": "never", "slip": "never", "opportunity": "always"}


@pytest.fixture
def table():
    table = Tabletop("tactical", KNIGHT, GHOUL, hero("squire", (3, 6)), side_orders={"party": NEVER, "foes": NEVER})
    table.attack = table.hit("knight", "ghoul")
    assert table.asking is None
    return table


def reopen(table, player=None):
    return table.send("prompt.reopen", player)


def test_the_question_is_put_and_outlasts_a_change_and_an_amendment(table):
    reopen(table, "ann")
    assert table.asking == ("advance", "knight") and table.last["effects"] == [] and table.last["reopen"] is None
    table.edit("ghoul", speed=20)
    table.result("hit", table.attack, damage=4)
    table.answer("suggested")
    table.answer("decline")
    assert table.at("ghoul") == (2, 4)
    assert refusal(reopen, table).code == "stale"


def test_it_is_for_the_gm_or_the_choosers_owner(table):
    assert refusal(reopen, table, "bob").code == "forbidden"
    table.edit("knight", conditions=["invisible"])
    assert refusal(reopen, table, "bob").code == "stale"
    assert reopen(table)["prompts"]


def test_it_outlasts_what_asks_nothing_and_a_turn_that_is_undone(table):
    table.act("squire", "dodge")
    table.turn("ghoul")
    assert refusal(reopen, table).code == "stale"
    table.undo()
    reopen(table)
    assert table.asking == ("advance", "knight") and table.token("squire")["stances"] == ["dodge"]


def test_it_is_stale_once_the_question_could_not_be_asked(table):
    assert table.last["reopen"] and not table.send("scene.update", remove=["ghoul"])["reopen"]
    before = table.send("state.get")
    assert refusal(reopen, table).code == "stale" and table.send("state.get") == before


def test_in_a_walk_it_takes_the_walker_back_until_somebody_answers_something_else(table):
    table.move("ghoul", (2, 9))
    table.result("hit")
    assert table.last["attack"]["attacker"] == "squire" and table.last["reopen"]["token"] == "knight"
    reopen(table)
    assert table.asking == ("advance", "knight") and table.forced == {"ghoul": (2, 3)}
    table.answer("decline")
    table.result("cancelled")
    assert table.last["reopen"] is None


def test_a_later_answer_ends_it(table):
    table.move("ghoul", (2, 9))
    table.result("hit")
    table.result("cancelled")
    assert table.last["reopen"] is None and refusal(reopen, table).code == "stale"
