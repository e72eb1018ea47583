"""An upgrade or a bug changes what a rule does while its action is open."""

import pytest

from sidecar.pack import Pack
from sidecar.wire.game import Game
from tests.tabletop import Tabletop, foe, hero, refusal


@pytest.fixture
def upgraded(monkeypatch):
    """The ghoul waits on the knight's choice, but the new release no longer asks it."""
    table = Tabletop("tactical", hero("knight", (2, 2)), foe("ghoul", (2, 3)))
    table.turn("ghoul")
    table.move("ghoul", (3, 3), (3, 8))
    monkeypatch.setitem(table.game.fight.hooks, "before_step", [])
    return table


def test_the_old_question_cannot_be_answered_and_nothing_is_rewritten(upgraded):
    before = upgraded.send("state.get")
    refused = refusal(upgraded.answer, "take")
    assert refused.code == "conflict" and "cancel" in refused.message
    assert upgraded.send("state.get") == before


def test_the_gm_can_close_the_action_or_undo_it(upgraded):
    upgraded.override("cancel")
    assert upgraded.asking is None and upgraded.at("ghoul") == (3, 3)
    upgraded.undo()
    upgraded.undo()
    assert upgraded.at("ghoul") == (2, 3)


@pytest.mark.parametrize(
    "carry_on",
    [
        lambda table: table.turn("knight"),
        lambda table: table.edit("knight", speed=20),
        lambda table: table.act("knight", "dodge"),
        lambda table: table.silence(),
    ],
)
def test_play_is_not_stuck_behind_it(upgraded, carry_on):
    carry_on(upgraded)
    assert upgraded.asking is None and upgraded.at("ghoul") == (3, 3)
    assert upgraded.notices == ["A rule has changed since the open action began, so that action ends here"]


def reaching(most):
    pack = Pack("lunge", title="Lunge", about="A longer stab.")
    pack.setting("feet", "How far", 10, most=most)
    return pack


@pytest.mark.parametrize("choose", [{"type": "gm.override", "op": "rules"}, {"type": "gm.edit"}])
def test_a_setting_that_its_pack_has_narrowed_is_a_problem_until_the_gm_chooses_again(choose):
    table = Tabletop({"lunge": {"feet": 20}}, hero("knight", (2, 2), owners=["ann"]), packs=[reaching(30)])
    facts, table.game = table.game.encounter.timeline.facts, Game(packs=[reaching(15)])
    table.game.encounter.restore(0, facts)
    rules = table.state()["rules"]
    table.send("scene.update", rules=rules)
    [problem] = table.state()["problems"]
    assert (
        problem.startswith('Lunge no longer allows 20 for "feet", so it is 10') and not table.state("ann")["problems"]
    )
    table.send(**choose, rules=rules)
    assert table.state()["problems"] == []


def test_a_bug_in_a_rule_leaves_the_encounter_as_it_was(monkeypatch):
    table = Tabletop("tactical", hero("knight", (2, 2)), foe("ghoul", (2, 3)))
    attack = table.declare("knight", "ghoul")
    before = table.send("state.get")
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr("sidecar.rules.advance.advance", lambda play, attack: 1 / 0)
        table.result("hit", down="dead")
    assert table.send("state.get") == before
    table.result("hit", attack)
    assert table.asking == ("advance", "knight")
