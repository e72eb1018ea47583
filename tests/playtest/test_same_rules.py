"""A playtest leaves out the wire and the re-runs, and must lose nothing by it."""

import pytest

from benchmarks.cliff import cliff_top
from benchmarks.questions import overheard
from sidecar.engine.play.attack import Attack
from sidecar.engine.play.edge import from_packs
from sidecar.engine.play.question import DECLINE, Choice
from sidecar.playtest.bout import Bout
from sidecar.playtest.stage import COUNTED
from sidecar.rules import engagement, flanking
from sidecar.rules.presets import PRESETS, START
from sidecar.scenario.examples import example
from sidecar.wire.game import Game
from tests.playtest.common import Watched, stage_of
from tests.tabletop import wall


def replay(game, sent):
    """As a tabletop would send it. Returns how many questions were put."""
    questions = 0
    for request in sent:
        opened = game.fight.get("open")
        if request["type"] == "prompt.answer":
            assert (opened["kind"], opened["automatic"]) == (request["kind"], request["automatic"])
            [option] = [id for id, option in opened["options"].items() if option == request["option"]]
            questions += not request["automatic"]
            total = {"total": request["total"]} if "total" in request else {}
            request = {"type": "prompt.answer", "prompt": opened["id"], "option": option, **total}
        elif request["type"] == "attack.result":
            request = request | {"attack": opened["id"]}
        else:
            assert opened is None
        assert (reply := game.send(request))["type"] == "result", reply
    return questions


def outcome(fight):
    return {
        one.id: "dead" in one.conditions or (one.at, one.conditions, fight.get("wounded", one.id))
        for one in fight.creatures
    }


def ford():
    game = Game()
    game.send(example("ford").steps[0].request)
    game.send({"type": "scene.update", "tokens": [{"id": "bugbear", "hidden": False}]})
    return game


def with_changes(**changes):
    game = cliff_top()
    assert game.send({"type": "gm.edit", **changes})["type"] == "result"
    return game


BOARDS = {name: lambda name=name: with_changes(rules=name) for name in PRESETS} | {
    "ford": ford,
    "no orders": lambda: cliff_top({}),
    "walls": lambda: with_changes(walls=[wall((8, 2), (8, 6)), wall((8, 7), (8, 10))]),
    "hexes": lambda: with_changes(grid={"kind": "hex"}),
    "gridless": lambda: with_changes(grid={"kind": "gridless"}, tokens=[{"id": "rogue", "at": [3.3, 4.6]}]),
    "mounted": lambda: with_changes(tokens=[{"id": "goblin1", "mount": "ogre"}]),
}


@pytest.mark.parametrize("board", BOARDS)
def test_the_same_fight_sent_through_the_wire_ends_the_same(board):
    stage = stage_of(BOARDS[board]())
    for seed in "12":
        score, game = (bout := Watched(stage, seed)).play(), BOARDS[board]()
        game.send({"type": "scene.update", "rules": game.fight.rules.spec | COUNTED})
        assert replay(game, bout.sent) == score.questions
        assert outcome(game.fight) == outcome(stage.fight)
        assert not score.cut_off


@pytest.mark.parametrize("rules", ["tactical", "swashbuckling"])
def test_weighing_only_those_who_stand_opposite_changes_no_choice(rules, monkeypatch):
    def scores():
        stage = stage_of(with_changes(rules=rules))
        return [Bout(stage, str(seed)).play() for seed in range(4)]

    quick = scores()
    for pack in (engagement.pack, flanking.pack):
        monkeypatch.setattr(pack, "for_flanking", None)
    assert scores() == quick


def test_the_starting_orders_change_only_how_much_is_asked():
    calm, asked = ([fight.score for fight in overheard(orders, range(5))] for orders in (START["side_orders"], {}))
    assert [score._replace(questions=0) for score in calm] == [score._replace(questions=0) for score in asked]
    assert 1.5 * sum(score.questions for score in calm) < sum(score.questions for score in asked)


class Checked(Bout):
    """Tries each square that the order `notable` passes over, for a push over the drop or a way out of a flank."""

    chances = missed = 0

    def answer(self, play, asked, is_automatic):
        answer = super().answer(play, asked, is_automatic)
        if (
            isinstance(asked, Choice)
            and not play.interruptions
            and any(self.is_a_chance(play, asked, one) for one in asked.options)
        ):
            self.chances += 1
            self.missed += answer["option"] == DECLINE
        return answer

    def is_a_chance(self, play, asked, move):
        if asked.question.kind == "advance":
            return "drop" in move.target.ground and move.target.creature.in_play
        start, was_flanked = len(play.timeline.facts), self.is_flanked(play, asked.creature)
        for step in filter(None, move):
            play.place(step.creature, step.to, asked.why)
        play.anything_changed()
        escapes = was_flanked and not self.is_flanked(play, asked.creature)
        play.timeline.rewind(start)
        return escapes

    def is_flanked(self, play, target):
        bonuses = []
        for attacker in self.fight.threats_to(target):
            start, attack = len(play.timeline.facts), Attack(attacker, target)
            play.announce("declaration", attack)
            bonuses += [bonus for _, bonus, _, _ in from_packs(self.fight, attack, None).modifiers]
            play.timeline.rewind(start)
        return sum(bonuses) > 0


def test_when_it_matters_misses_no_push_over_the_drop_and_no_way_out_of_a_flank():
    stage, chances = stage_of(cliff_top({})), 0
    for seed in range(10):
        (bout := Checked(stage, str(seed))).play()
        chances += bout.chances
        assert not bout.missed
    assert chances > 10
