"""Redo brings back what undo took, until play moves on."""

import pytest

from tests.engine.test_undo import GHOUL, KNIGHT, pushed_over
from tests.tabletop import Tabletop, foe, refusal, wall


def redo(table):
    return table.send("gm.redo")


def test_redo_goes_forward_again_step_by_step():
    table = Tabletop("tactical", KNIGHT, GHOUL)
    steps = [
        lambda: table.turn("knight"),
        lambda: (table.hit("knight", "ghoul", damage=6), table.answer("suggested"), table.answer("str", total=3)),
        lambda: table.act("knight", "dodge"),
        lambda: table.send("gm.edit", tokens=[foe("imp", (7, 7))], add_walls=[wall((9, 0), (9, 1))]),
        lambda: table.move("knight", (0, 0)),
        lambda: table.turn("imp"),
        lambda: table.override("end"),
    ]
    states = []
    for step in steps:
        step()
        states.append(table.state())
    for _ in steps:
        table.undo()
    for state in states:
        assert table.state()["redo"] == state["undo"] and table.state("ann")["redo"] is None
        redo(table)
        assert table.state() | {"redo": None} == state
        assert [notice.split(". ")[0] for notice in table.notices] == [f"Redone: {state['undo']}"]
    assert refusal(redo, table).code == "not_allowed"
    assert [line.split(":")[0] for line in table.log() if "done: " in line] == ["Undone"] * 7 + ["Redone"] * 7


def test_the_tabletop_is_told_where_everything_ends_up():
    table, attack = pushed_over()
    table.send("gm.edit", tokens=[{"id": "ghoul", "at": [8, 8], "conditions": ["prone"]}])
    table.undo()
    table.undo()
    redo(table)
    assert table.forced == {"knight": (2, 3), "ghoul": (2, 4)} and "damage is yours to apply" in table.notices[0]
    redo(table)
    assert table.forced == {"ghoul": (8, 8)} and table.effects("condition", "on", "reason") == [(True, "Brought back")]
    table.result("hit", attack, damage=7)


def test_a_question_comes_back_and_can_be_answered():
    table = Tabletop("tactical", KNIGHT, GHOUL)
    table.hit("knight", "ghoul")
    table.undo()
    table.edit("ghoul", speed=20)
    redo(table)
    assert table.asking == ("advance", "knight") and table.token("ghoul")["speed"] == 20
    table.answer("suggested")
    assert table.asking == ("halt", "ghoul")


def test_what_the_tabletop_reports_between_is_kept_and_does_not_end_redo():
    table, _ = pushed_over()
    table.undo()
    table.edit("ghoul", at=[7, 7])
    redo(table)
    assert (table.at("knight"), table.at("ghoul")) == ((2, 3), (7, 7))
    assert table.notices[0] == "Left as the tabletop has since set it: Ghoul's position"


@pytest.mark.parametrize(
    "moving_on",
    [
        lambda table, attack: table.answer("decline"),
        lambda table, attack: table.silence(),
        lambda table, attack: table.result("miss", attack),
        lambda table, attack: table.act("ghoul", "dodge"),
        lambda table, attack: table.send("gm.edit", title="Crypt"),
        lambda table, attack: table.move("ghoul", (2, 4)),
    ],
)
def test_redo_ends_when_play_moves_on(moving_on):
    table = Tabletop("tactical", KNIGHT, GHOUL)
    attack = table.hit("knight", "ghoul")
    table.turn("ghoul")
    table.undo()
    table.send("prompt.extend", prompt=table.prompt["id"])
    assert table.state()["redo"] == "the start of Ghoul's turn"
    moving_on(table, attack)
    assert table.state()["redo"] is None and refusal(redo, table).code == "not_allowed"


def test_only_the_gm_may_redo_and_only_so_far(monkeypatch):
    monkeypatch.setattr("sidecar.engine.history.redo.MOST_REDOS", 2)
    table = Tabletop("engagement", KNIGHT)
    for x in (3, 4, 5):
        table.move("knight", (x, 2))
    for _ in range(3):
        table.undo()
    assert refusal(table.send, "gm.redo", "ann").code == "forbidden"
    redo(table)
    redo(table)
    assert table.at("knight") == (4, 2) and table.state()["redo"] is None


def test_an_undo_or_redo_that_could_not_be_stored_leaves_redo_as_it_was():
    table, _ = pushed_over()
    for type in ("gm.undo", "gm.redo"):
        before = table.state()
        table.game.encounter.take_back(table.game.change({"type": type}, None).change)
        assert table.state() == before
        table.send(type)
