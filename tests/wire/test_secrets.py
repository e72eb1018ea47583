"""What a player is told is the same with and without a creature unknown to them, but for what a ruling implies."""

import json

import pytest

from sidecar.wire.game import Game
from tests.rules.common import duel, having, is_quiet, reasons
from tests.rules.company import company
from tests.tabletop import Tabletop, foe, hero, refusal, wall

ANN, BOB = hero("ada", (4, 4), owners=["ann"]), hero("bo", (20, 20), owners=["bob"])
ORC, STALKER = foe("orc", (3, 4)), foe("stalker", (5, 4), conditions=["invisible"])


def attacked(rules, *others):
    table = Tabletop(rules, ANN, ORC, *others)
    for one in others if "engagement" in str(rules) else ():
        table.override("focus", token=one["id"], target="ada")
    table.declare("orc", "ada")
    return table.last["attack"], table.send("state.get", "ann")["attack"], table.log("ann")


@pytest.mark.parametrize(
    ("rules", "edge"), [("engagement", "+1"), ("third-edition", "+2"), ({"flanking": {}}, "advantage")]
)
def test_an_unseen_helper_leaves_only_the_number(rules, edge):
    true, told, log = attacked(rules, STALKER)
    assert (told["bonus"], told["roll"]) == (true["bonus"], true["roll"])
    assert [(one["rule"], one["reason"]) for one in told["modifiers"]] == [("gm", f"{edge}: the GM knows why")]
    assert log[-1] == f"For Orc's attack, {edge}: the GM knows why"


@pytest.mark.parametrize("rules", ["engagement", "third-edition"])
@pytest.mark.parametrize("seen", [[], [foe("wolf", (5, 4))]], ids=["no bonus", "the same bonus"])
def test_one_who_changes_no_total_changes_no_word(rules, seen):
    lurker = STALKER | {"id": "a lurker", "at": [5, 4] if seen else [4, 5], "size": "tiny"}
    (_, told, log), (_, without, log_without) = attacked(rules, *seen, lurker), attacked(rules, *seen)
    assert told["modifiers"] == without["modifiers"] and log == log_without


def test_a_preview_cannot_be_used_to_feel_for_the_unseen():
    table = Tabletop("tactical-5e", ANN, STALKER, ORC | {"at": [0, 0]})
    assert [table.preview("ada", "orc", kind="ranged", player=who)["roll"] for who in (None, "ann")] == [
        "disadvantage",
        "normal",
    ]


def test_melee_groups_and_ranks_are_judged_by_what_they_know():
    beside = [Tabletop("old-school", ANN, one).state("ann")["tokens"]["ada"]["in_melee"] for one in (ORC, STALKER)]
    assert beside == [True, False]
    table = company(4, 2, mage={"owners": ["ann"]}, m2=having("invisible"))
    table.miss("m2", "ada")
    gms, anns = table.state(), table.state("ann")
    assert (gms["groups"], anns["groups"]) == ([["ada", "m2"]], [])
    assert [state["tokens"]["mage"]["ranks"]["back"]["allowed"] for state in (gms, anns)] == [False, True]


def test_waiting_on_the_unseen_is_waiting_on_the_gm():
    table = Tabletop("tactical", ANN, STALKER)
    table.move("ada", (0, 4), player="ann")
    refused = refusal(table.move, "ada", (0, 0), player="ann")
    assert (refused.code, refused.message) == ("busy", "Play is waiting on the GM")


@pytest.mark.parametrize(
    ("token", "fields", "is_read"), [("orc", {}, False), ("orc", {"shown": True}, True), ("ada", {}, True)]
)
def test_the_label_of_a_monsters_modifier_is_read_only_if_the_gm_shows_it(token, fields, is_read):
    table = Tabletop("tactical", ANN, ORC)
    table.override("modifier", token=token, bonus=3, label="a vampire", **fields)
    assert reasons(table.declare(token, "ada" if token == "orc" else "orc"))[-1] == "+3: a vampire"
    for player in ("ann", "an onlooker"):
        heard = table.send("state.get", player)
        assert heard["attack"]["bonus"] == 3 and ("vampire" in json.dumps([heard, table.log(player)])) == is_read


def halting():
    table = Tabletop("tactical", ANN, BOB, ORC)
    table.hit("orc", "ada")
    table.answer("suggested")
    return table


@pytest.mark.parametrize("player", ["bob", None])
def test_a_repeat_under_a_question_is_nothing(player):
    table = halting()
    table.act("bo", "dodge", player=player)
    before = table.send("state.get")
    for _ in range(600):
        table.act("bo", "dodge", player=player)
    assert table.send("state.get") == before


def test_ones_own_excess_is_refused_and_spoils_nothing_for_others():
    table = halting()
    for number in range(50):
        table.act("bo", ["withdraw", "retreat"][number % 2], player="bob")
    assert refusal(table.act, "bo", "withdraw", player="bob").code == "busy"
    assert refusal(table.move, "bo", (9, 9), mode="place", player="bob").code == "busy"
    table.act("ada", "steady", player="ann")
    assert table.prompt["grounds"] == ["steady"]


@pytest.mark.parametrize("is_late", [True, False])
def test_a_disengage_after_the_offer_works_and_is_logged_as_late(is_late):
    table = duel(rules="tactical")
    steps = [lambda: table.act("gnoll", "disengage"), lambda: table.move("gnoll", (9, 4))]
    for step in reversed(steps) if is_late else steps:
        step()
    assert is_quiet(table) and table.at("gnoll") == (9, 4)
    assert ("Gnoll said so late: the attack of opportunity was already up for Ada" in table.log()) == is_late


def test_a_game_shares_nothing_with_its_caller():
    game, walls = Game(), [wall((9, 0), (9, 9))]
    scene = {"type": "scene.sync", "tokens": [ANN, ORC], "walls": walls}
    game.send(scene)
    game.send({"type": "state.get"})["state"]["tokens"]["ada"]["traits"].append("shield")
    assert duel().token("gnoll")["traits"] == game.send({"type": "state.get"})["state"]["tokens"]["ada"]["traits"] == []
    walls[0]["from"][0] = walls[0]["to"][0] = 4
    preview = {"type": "attack.preview", "attacker": "ada", "target": "orc"}
    assert game.send(preview)["warnings"] == []
    game.send(scene)
    assert "wall" in game.send(preview)["warnings"][0]["message"]


@pytest.mark.parametrize("title", [{"a set"}, "\ud800", b"bytes", object()])
def test_a_game_refuses_what_is_not_json(title):
    reply = Game().send({"type": "scene.sync", "tokens": [], "title": title})
    assert (reply["code"], reply["message"][:30]) == ("invalid", "This cannot be written as JSON")
