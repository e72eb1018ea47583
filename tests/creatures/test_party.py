"""Which side is the party, and what follows from that."""

import pytest

from tests.tabletop import Tabletop, hero

NEVER = {"opportunity": "never"}


def board(*members):
    """Each is a side, with a star for a creature that has a player and a question mark for one that is hidden."""
    tokens = [
        hero(f"c{place}", (place, 0), sheet={"hp": 9}, owners=["ann"] * ("*" in one), hidden="?" in one)
        | {"side": one.strip("*?") or None}
        for place, one in enumerate(members)
    ]
    orders = {token["side"]: NEVER for token in tokens if token["side"]}
    return Tabletop("engagement", *tokens, side_orders=orders)


def told(table):
    seen = table.state("ann")
    return [id for id, token in seen["tokens"].items() if "hp" in token], list(seen["side_orders"])


@pytest.mark.parametrize(
    ("members", "party"),
    [
        (["Party", "guild*", "foes"], "Party"),
        (["Heroes", "orcs"], "Heroes"),
        (["guild*", "guild", "orcs"], "guild"),
        (["guild*", "guild*", "orcs*", "orcs"], "guild"),
        (["guild*", "foes*", "foes*"], "guild"),
        (["guild*", "party?"], "guild"),
        (["guild", "foes"], "guild"),
        (["guild", "orcs", "foes"], "party"),
        (["guild", "orcs"], "party"),
        (["orcs"], "party"),
        (["red*", "blue*"], "party"),
        (["*", "orcs"], "party"),
    ],
)
def test_the_party_is_known_by_its_name_its_players_or_its_foes(members, party):
    assert board(*members).state()["party"] == party


def test_a_party_by_any_name_has_its_orders_and_its_squires_hit_points_and_he_falls_as_a_hero():
    table = board("guild*", "guild", "orcs")
    assert told(table) == (["c0", "c1"], ["guild"])
    table.override("hit_points", change="hurt", amount=9, targets=["c1", "c2"])
    assert [table.token(id)["conditions"] for id in ("c1", "c2")] == [["unconscious"], ["dead"]]


@pytest.mark.parametrize("by_correction", [False, True])
@pytest.mark.parametrize("theirs", ["foes", "orcs"])
@pytest.mark.parametrize("ours", [["party*"], ["guild*"], ["guild*", "guild"]])
def test_the_only_hero_goes_over_to_the_monsters_and_learns_nothing_of_theirs(ours, theirs, by_correction):
    table = board(*ours, theirs)
    before = told(table)
    if by_correction:
        table.override("pin", token="c0", set={"side": theirs})
    else:
        table.edit("c0", side=theirs)
    assert told(table) == (["c0"], []) and table.state()["party"] != theirs
    table.override("pin", token="c0", set={"side": "guild" if "guild*" in ours else "party"})
    assert told(table) == before


@pytest.mark.parametrize("first", ["guild", "foes"])
def test_a_party_that_takes_another_name_is_still_the_party(first):
    table = board(f"{first}*", first, "orcs")
    for id in ("c1", "c0"):
        table.edit(id, side="company")
    assert table.state()["party"] == "company" and told(table)[0] == ["c0", "c1"]


def test_players_who_fight_each_other_each_have_their_sides_orders():
    table = board("red*", "blue")
    table.edit("c1", owners=["bob"])
    assert told(table) == (["c0"], ["red"])


def test_a_charmed_hero_does_not_change_who_dies():
    table = board("guild*", "guild", "orcs")
    table.edit("c0", side="orcs")
    table.override("hit_points", change="hurt", amount=9, targets=["c2"])
    assert table.token("c2")["conditions"] == ["dead"]


def test_an_unseen_stranger_decides_nothing():
    table = board("guild*", "guild", "friendly")
    table.edit("c2", conditions=["invisible"])
    assert table.state()["party"] == table.state("ann")["party"] == "guild"


def test_an_alias_that_is_given_later_covers_the_old_log_too():
    table = board("guild*")
    table.send("gm.edit", tokens=[hero("vampire", (3, 3), side="foes")])
    table.edit("vampire", alias="Stranger")
    assert "Stranger joins" in str(table.log("ann")) and "Vampire" not in str(table.log("ann"))
