import pytest

from tests.tabletop import Tabletop, foe, hero, refusal


@pytest.fixture
def table():
    return Tabletop(
        "engagement",
        hero("ada", (0, 0), initiative=15, owners=["ann"]),
        hero("bo", (0, 2), initiative=5, owners=["bob"]),
        foe("orc10", (5, 0), name="Orc 10", initiative=15),
        foe("orc2", (5, 2), name="Orc 2", initiative=15),
    )


def next_turns(table, count):
    seen = []
    for _ in range(count):
        table.send("turn.next")
        turn = table.state()["turn"]
        seen.append((turn["round"], turn["token"], *turn["with"]))
    return seen


def test_turns_go_by_initiative_with_the_party_winning_ties_and_every_page_agrees(table):
    assert next_turns(table, 5) == [(1, "ada"), (1, "orc2"), (1, "orc10"), (1, "bo"), (2, "ada")]
    assert table.state()["turn_order"] == table.state("bob")["turn_order"] == [["ada"], ["orc2"], ["orc10"], ["bo"]]


def test_sides_act_together_and_the_dead_are_passed_over(table):
    table.send("gm.edit", by_sides=True, tokens=[{"id": "ada", "conditions": ["dead"]}])
    assert next_turns(table, 3) == [(1, "bo"), (1, "orc2", "orc10"), (2, "bo")]


@pytest.mark.parametrize("removal", ["gm.edit", "scene.update"])
def test_removing_whoever_has_the_turn_leads_on_to_the_next(table, removal):
    next_turns(table, 2)
    table.send(removal, remove=["orc2"])
    assert next_turns(table, 1) == [(1, "orc10")]


def test_that_holds_for_a_turn_that_a_scenario_started(table):
    table.turn("orc10", round=3)
    table.send("gm.edit", remove=["orc10"])
    assert next_turns(table, 1) == [(3, "bo")]


def test_reinforcements_take_their_place_and_the_hidden_are_not_listed_for_players(table):
    next_turns(table, 1)
    table.send("gm.edit", tokens=[foe("imp", (9, 9), initiative=20), foe("rat", (9, 7), initiative=9, hidden=True)])
    assert [turn[1] for turn in next_turns(table, 5)] == ["orc2", "orc10", "bo", "imp", "ada"]
    assert ["rat"] not in table.state("ann")["turn_order"]


def test_a_mount_goes_with_its_rider_and_alone_once_that_is_dead(table):
    table.send("gm.edit", tokens=[hero("horse", (0, 0), size="large"), {"id": "ada", "mount": "horse"}])
    assert next_turns(table, 1) == [(1, "ada", "horse")]
    table.edit("ada", conditions=["dead"])
    assert [turn[1] for turn in next_turns(table, 5)] == ["orc2", "orc10", "bo", "horse", "orc2"]


def test_a_player_ends_their_own_turn_once_and_nobody_elses(table):
    next_turns(table, 1)
    for fields in ({}, {"ends": "ada"}, {"ends": "bo", "to": "bo"}):
        assert refusal(table.send, "turn.next", "bob", **fields).code == "forbidden"
    table.send("turn.next", "ann", ends="ada")
    assert refusal(table.send, "turn.next", "ann", ends="ada").code == "stale"
    assert table.state()["turn"]["token"] == "orc2"
    table.undo()
    assert table.state()["turn"]["token"] == "ada"


def test_a_shared_turn_ends_when_each_of_its_players_has_finished(table):
    table.send("gm.edit", by_sides=True)
    next_turns(table, 1)
    table.send("turn.next", "ann", ends="ada")
    assert (table.state()["turn"]["token"], table.state("bob")["done"]) == ("ada", ["ada"])
    table.send("turn.next", "bob", ends="bo")
    assert (table.state()["turn"]["token"], table.state()["done"]) == ("orc2", [])


def test_the_gm_can_jump_to_anyone_and_a_tabletop_keeps_its_own_order(table):
    table.send("turn.next", to="bo")
    assert next_turns(table, 1) == [(2, "ada")]
    table.send("scene.update", tabletop="foundry")
    assert refusal(table.send, "turn.next").code == "not_allowed"


def test_with_nobody_alive_there_is_no_turn():
    table = Tabletop("engagement", hero("ada", (0, 0), conditions=["dead"]))
    assert refusal(table.send, "turn.next").code == "not_allowed"


def test_the_hidden_are_passed_over_and_only_the_gm_is_reminded(table):
    table.send("gm.edit", tokens=[{"id": id, "hidden": True} for id in ("orc2", "orc10")])
    assert next_turns(table, 2) == [(1, "ada"), (1, "bo")]
    assert table.state()["passed_over"] == ["orc2", "orc10"]
    assert table.log()[-1] == "Passed over while hidden: Orc 2 and Orc 10"
    assert table.log("ann")[-2:] == ["Round 1: Ada's turn", "Round 1: Bo's turn"]
    assert next_turns(table, 1) == [(2, "ada")] and table.state()["passed_over"] == []


@pytest.mark.parametrize(
    "give", [{"type": "turn.start", "token": "orc2", "round": 2}, {"type": "turn.next", "to": "orc2"}]
)
def test_after_a_turn_given_to_one_passed_over_the_order_takes_up_where_it_was(table, give):
    table.send("gm.edit", tokens=[{"id": id, "hidden": True, "initiative": 1} for id in ("orc2", "orc10")])
    assert next_turns(table, 3) == [(1, "ada"), (1, "bo"), (2, "ada")]
    table.send(**give)
    assert table.state()["turn"]["token"] == "orc2" and table.state()["passed_over"] == ["orc10"]
    assert next_turns(table, 2) == [(2, "ada"), (2, "bo")]


@pytest.fixture
def ambush(table):
    """The hidden orc is last in the round, and Ada, who is surprised and dodging, has just begun the next."""
    table.override("rules", rules="tactical")
    table.send("gm.edit", tokens=[{"id": "orc2", "hidden": True, "initiative": 1}])
    next_turns(table, 1)
    table.act("ada", "dodge")
    next_turns(table, 2)
    table.edit("ada", conditions=["surprised"])
    table.send("turn.next")
    return table


def test_a_turn_given_before_the_next_is_used_comes_before_that_in_every_way(ambush):
    ambush.send("gm.edit", tokens=[{"id": "orc2", "hidden": False}])
    before = ambush.state()
    ambush.send("turn.next", to="orc2")
    assert ambush.state()["turn"] == {"token": "orc2", "round": 1, "with": []}
    assert (ambush.token("ada")["conditions"], ambush.token("ada")["stances"]) == (["surprised"], ["dodge"])
    assert ambush.effects("stance", "token", "on") == [("ada", True)]
    assert next_turns(ambush, 1) == [(2, "ada")] and ambush.token("ada")["conditions"] == ["surprised"]
    ambush.undo()
    ambush.undo()
    assert ambush.state() | {"redo": None} == before


@pytest.mark.parametrize("use", [lambda table: table.move("ada", (1, 1)), lambda table: table.act("ada", "dodge")])
def test_a_turn_given_later_follows_the_one_that_was_used(ambush, use):
    use(ambush)
    ambush.send("turn.next", to="orc2")
    assert ambush.state()["turn"]["round"] == 2 and ambush.token("ada")["conditions"] == []
    assert next_turns(ambush, 1) == [(2, "orc10")]


def test_a_sides_turn_is_in_the_name_of_one_that_is_not_hidden(table):
    table.send("gm.edit", by_sides=True, tokens=[{"id": "orc2", "hidden": True}])
    assert next_turns(table, 2)[1] == (1, "orc10", "orc2") and table.state()["passed_over"] == []


def test_with_only_the_hidden_left_they_take_their_turns():
    table = Tabletop("engagement", foe("imp", (0, 0), hidden=True))
    assert next_turns(table, 2) == [(1, "imp"), (2, "imp")]
