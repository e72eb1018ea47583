"""`numbered`: creatures of one name are told apart, and no number betrays one that is out of sight."""

import re

import pytest

from sidecar.wire.views.state import board_of
from tests.tabletop import Tabletop, foe, hero

ADA = hero("ada", (0, 1), owners=["ann"])
UNSEEN = [{"hidden": True}, {"conditions": ["invisible"]}, {"conditions": ["hiding"]}]


def goblin(id, **fields):
    return foe(id, (ord(id[0]) - ord("a"), 0), name="Goblin") | fields


def camp(*goblins):
    return Tabletop("tactical", ADA, *goblins, numbered=True)


def names(table, player=None):
    return [token["name"] for id, token in table.state(player)["tokens"].items() if id != "ada"]


def test_nobody_is_numbered_until_a_client_asks():
    table = Tabletop("tactical", goblin("a"), goblin("b"))
    assert names(table) == ["Goblin", "Goblin"]
    table.send("scene.update", numbered=True)
    table.sync(goblin("a"), goblin("b"), goblin("c"))
    assert names(table) == ["Goblin 1", "Goblin 2", "Goblin 3"]
    table.send("scene.update", numbered=False)
    assert names(table) == ["Goblin"] * 3


def test_they_are_counted_as_they_came_and_the_words_follow():
    table = camp(goblin("c"))
    assert names(table) == ["Goblin"]
    table.send("scene.update", tokens=[goblin("b"), goblin("a")])
    assert names(table) == names(table, "ann") == ["Goblin 3", "Goblin 2", "Goblin 1"]
    table.turn("b")
    assert table.log("ann")[-1] == "Round 2: Goblin 2's turn"


def test_the_same_sync_again_changes_nothing():
    table = camp(goblin("a"), goblin("b"))
    assert table.sync(ADA, goblin("a"), goblin("b"), numbered=True)["revision"] == 1


@pytest.mark.parametrize("unseen", UNSEEN)
def test_one_out_of_sight_leaves_no_gap_and_is_numbered_when_it_shows(unseen):
    table = camp(goblin("a", **unseen), goblin("b"))
    assert (names(table), names(table, "ann")) == (["Goblin A", "Goblin"], ["Goblin"])
    table.send("scene.update", tokens=[goblin("c")])
    assert names(table, "ann") == ["Goblin 1", "Goblin 2"]
    table.edit("a", hidden=False, conditions=[])
    assert names(table) == ["Goblin 3", "Goblin 1", "Goblin 2"]


def test_whatever_reveals_it_gives_it_its_number():
    table = camp(goblin("a", conditions=["hiding"]), goblin("b"), goblin("c", hidden=True))
    table.miss("a", "ada")
    assert names(table, "ann") == ["Goblin 2", "Goblin 1"]
    table.override("pin", token="c", set={"hidden": False})
    assert names(table, "ann")[-1] == "Goblin 3"


@pytest.mark.parametrize("leave", [{"remove": ["b"]}, {"tokens": [{"id": "b", "hidden": True}]}])
def test_a_number_is_not_given_twice_whether_its_bearer_hides_or_has_gone(leave):
    table = camp(goblin("a"), goblin("b"))
    table.send("scene.update", **leave)
    table.send("scene.update", remove=["a"], tokens=[goblin("c")])
    assert names(table, "ann") == ["Goblin 3"]
    table.sync(ADA, goblin("b"), goblin("c"))
    assert names(table) == ["Goblin 2", "Goblin 3"]


def test_undo_and_redo_leave_the_numbers():
    table = Tabletop("tactical", ADA, goblin("a"))
    table.turn("ada")
    table.send("gm.edit", tokens=[goblin("b")], numbered=True)
    assert "Goblin 2 joins" in table.state()["undo"]
    for step, left in [("undo", [1]), ("undo", [1]), ("redo", [1]), ("redo", [1, 2])]:
        table.send(f"gm.{step}")
        assert names(table) == [f"Goblin {number}" for number in left]


def test_a_new_name_has_no_number_and_the_old_one_keeps_its_own():
    table = camp(goblin("a"), goblin("b"))
    table.send("gm.edit", tokens=[{"id": "a", "name": "Snik"}])
    assert names(table) == ["Snik", "Goblin 2"]
    table.undo()
    assert names(table) == ["Goblin 1", "Goblin 2"]


def test_a_number_that_the_gm_has_given_is_not_given_again_unless_nobody_has_seen_it():
    table = camp(goblin("a"), goblin("b"), goblin("c", name="Goblin 1"), goblin("d", name="Goblin 2", hidden=True))
    assert names(table, "ann") == ["Goblin 2", "Goblin 3", "Goblin 1"]


def test_the_numbers_that_a_client_gave_stay():
    table = Tabletop(
        "tactical", *(goblin(id, name=f"Goblin {number}") for id, number in zip("abc", "421", strict=True))
    )
    table.edit("b", hidden=True)
    table.send("scene.update", tokens=[goblin("e", name="Goblin 9", hidden=True)])
    table.sync(goblin("a"), goblin("b", hidden=True), goblin("c"), goblin("d"), goblin("e", hidden=True), numbered=True)
    assert names(table) == ["Goblin 4", "Goblin 2", "Goblin 1", "Goblin 3", "Goblin 9"]


HIDING = {
    "an edit": lambda table, id, on: table.send("gm.edit", tokens=[{"id": id, "hidden": on}], numbered=True),
    "a correction": lambda table, id, on: table.override("pin", token=id, set={"hidden": on}),
    "the tabletop": lambda table, id, on: table.edit(id, hidden=on),
}


@pytest.mark.parametrize("hide", HIDING.values(), ids=HIDING)
@pytest.mark.parametrize("name", ["Goblin", "Goblin {}"], ids=["by the sidecar", "in the scenario"])
def test_hiding_revealing_and_deleting_change_no_number_even_before_the_first_turn(name, hide):
    table = camp(*(goblin(id, name=name.format(number)) for number, id in enumerate("abcd", 1)))
    hide(table, "b", True)
    assert names(table) == ["Goblin 1", "Goblin 2", "Goblin 3", "Goblin 4"]
    assert names(table, "ann") == ["Goblin 1", "Goblin 3", "Goblin 4"]
    table.send("gm.edit", remove=["a"], tokens=[goblin("e")])
    hide(table, "b", False)
    assert names(table) == names(table, "ann") == ["Goblin 2", "Goblin 3", "Goblin 4", "Goblin 5"]


@pytest.mark.parametrize("hide", HIDING.values(), ids=HIDING)
def test_the_unseen_have_letters_that_stay_and_that_no_player_reads(hide):
    table = camp(goblin("a"), *(goblin(id, hidden=True) for id in "bcd"))
    assert names(table) == ["Goblin", "Goblin A", "Goblin B", "Goblin C"]
    table.hit("c", "ada")
    table.send("gm.edit", remove=["b"], tokens=[goblin("e", hidden=True)])
    hide(table, "d", False)
    assert names(table) == ["Goblin 1", "Goblin B", "Goblin 2", "Goblin D"] and table.token("d")["letter"] == "C"
    hide(table, "c", False)
    assert names(table, "ann") == ["Goblin 1", "Goblin 3", "Goblin 2"] and "Goblin B hits Ada" in table.log()
    assert not re.search(r"Goblin [A-D]\b|letter", f"{table.state('ann')} {table.log('ann')}")
    assert {token["name"] for token in board_of(table.game.encounter)["tokens"] if token["id"] == "e"} == {"Goblin"}


def test_one_that_is_hidden_and_alone_has_no_letter_and_the_letters_go_on_after_z():
    assert names(camp(goblin("a", hidden=True))) == ["Goblin"]
    horde = camp(*(foe(f"g{number:02}", (number, 0), name="Goblin", hidden=True) for number in range(28)))
    assert names(horde)[-3:] == ["Goblin Z", "Goblin AA", "Goblin AB"]


def test_turning_numbers_off_and_on_closes_a_gap():
    table = camp(*map(goblin, "abc"))
    table.miss("c", "ada")
    table.edit("b", hidden=True)
    for numbered in (False, True):
        table.send("gm.edit", numbered=numbered)
    assert (names(table), names(table, "ann")) == (["Goblin 1", "Goblin", "Goblin 2"], ["Goblin 1", "Goblin 2"])
    assert "Goblin 2 misses Ada" in table.log("ann") and "Goblin 3" not in str(table.log("ann"))


def test_one_that_is_always_numbered_has_a_number_for_the_gm_alone_while_unseen():
    always = {"always_numbered": True}
    table = camp(goblin("a", hidden=True, **always), goblin("b", conditions=["invisible"], **always))
    table.miss("b", "ada")
    assert (names(table), names(table, "ann")) == (["Goblin 1", "Goblin 2"], ["Goblin"])
    assert "Goblin 2 attacks Ada" in table.log() and "Goblin attacks Ada" in table.log("ann")
    table.edit("b", conditions=[])
    assert (names(table), names(table, "ann")) == (["Goblin 2", "Goblin 1"], ["Goblin 1"])


def test_a_dozen_take_their_turns_by_number_and_a_saved_board_has_them():
    table = camp(*(foe(f"goblin-{number}", (number, 0), name="Goblin") for number in range(1, 13)))
    state, wanted = table.state(), ["Ada", *(f"Goblin {number}" for number in range(1, 13))]
    assert [state["tokens"][id]["name"] for [id] in state["turn_order"]] == wanted
    assert {token["name"] for token in board_of(table.game.encounter)["tokens"]} == set(wanted)


def test_the_longest_name_can_still_be_sent_back():
    table = camp(goblin("a", name="x" * 200), goblin("b", name="x" * 200))
    table.edit("b", name=names(table)[1])
    assert names(table) == [f"{'x' * 190} 1", f"{'x' * 190} 2"]


def test_players_read_an_alias_everywhere_and_the_gm_the_name_with_their_number():
    table = camp(goblin("a", alias="Creature"), goblin("b", name="Ogre", alias="Creature"), goblin("c", name="Wolf"))
    assert (names(table, "ann"), names(table)) == (
        ["Creature 1", "Creature 2", "Wolf"],
        ["Goblin #1", "Ogre #2", "Wolf"],
    )
    table.turn("a")
    table.miss("a", "ada")
    told = str([table.state("ann"), table.log("ann")])
    assert "Creature 1 misses" in told and "Goblin" not in told and "Ogre" not in told
    assert [token.get("name") for token in board_of(table.game.encounter)["tokens"] if token["id"] == "b"] == ["Ogre"]
    table.send("scene.update", tokens=[{"id": "b", "alias": None}, {"id": "a", "owners": ["bob"]}])
    assert (names(table, "ann")[:2], names(table, "bob")[:2]) == (["Creature 1", "Ogre"], ["Goblin #1", "Ogre"])


def test_the_unseen_have_letters_under_an_alias_too():
    assert names(camp(*(goblin(id, alias="Creature", hidden=True) for id in "ab"))) == ["Goblin A", "Goblin B"]
