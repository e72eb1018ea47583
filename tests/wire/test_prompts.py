"""What a client is told, so that it need know no rule."""

import pytest

from sidecar.wire.presets import BUILT_IN
from sidecar.wire.views.listing import rules_list
from tests.rules.common import duel, having, is_quiet, reasons, strike, trait
from tests.rules.company import company
from tests.tabletop import Tabletop, foe, ground, hero, refusal

CLIFF = {"terrain": [ground("drop", (6, 4))]}


def labels(table):
    return [option["label"] for option in table.prompt["options"]]


def halting(gnoll=None, rules=None, board=None, **result):
    table = duel(gnoll=gnoll, rules=rules, board=board)
    attack = table.hit("ada", "gnoll", **result)
    table.pick((6, 4), (5, 4))
    return table, attack


def test_an_advance_and_its_halt():
    table = duel(board=CLIFF)
    table.hit("ada", "gnoll")
    assert (table.prompt["form"], table.prompt["title"]) == ("squares", "Ada may Advance on Gnoll")
    assert "Push east, over the edge, and step north-east" in labels(table) and len(set(labels(table))) == len(
        labels(table)
    )
    table.pick((6, 4), (5, 4))
    assert (table.prompt["form"], labels(table)) == ("roll", ["Strength", "Dexterity", "Give ground"])
    assert (
        table.prompt["help"]
        == "On a save of 10 or more, nobody moves. Otherwise Gnoll is pushed over the edge, and falls prone."
    )
    assert table.prompt["options"][0]["check"] == {"save": "str"}


def test_a_square_that_moves_both_labels_each_move_too():
    table = duel(board=CLIFF)
    table.hit("ada", "gnoll")
    halves = {option["label"]: option.get("halves") for option in table.prompt["options"]}
    assert halves["Push east, over the edge, and step north-east"] == ["Push east, over the edge", "Step north-east"]
    assert halves["Decline"] is None


def test_only_the_rulings_on_a_roll_are_for_a_roll_and_every_field_has_a_label():
    overrides = {one["op"]: one for one in rules_list(BUILT_IN)["overrides"]}
    assert [op for op, one in overrides.items() if one["for_roll"]] == ["roll", "halt"]
    assert [field["label"] for field in overrides["roll"]["fields"]] == ["DC", "Result"]


def test_against_a_dodger_there_is_a_choice_and_then_squares():
    table = duel(gnoll={"dex_mod": -3})
    table.act("gnoll", "dodge")
    table.hit("ada", "gnoll")
    assert (table.prompt["form"], labels(table)) == ("choice", ["Advance", "Decline"])
    table.answer("take")
    assert (table.prompt["order"], labels(table)) == ("slip", ["Go north-east", "Go east", "Go south-east"])


@pytest.mark.parametrize(("dex_mod", "suggested"), [(-3, "dex"), (-4, "str")])
def test_a_dodgers_advantage_counts_as_four_in_the_suggested_save(dex_mod, suggested):
    table = duel(gnoll={"dex_mod": dex_mod})
    table.act("gnoll", "dodge")
    table.hit("ada", "gnoll")
    while table.asking[0] != "halt":
        table.answer("suggested")
    assert table.prompt["suggested"] == suggested


@pytest.mark.parametrize(("columns", "label"), [(False, "Slip east"), (True, "Slip south-east")])
def test_a_direction_on_hexes_is_as_the_map_is_drawn(columns, label):
    table = duel(board={"grid": {"kind": "hex", "columns": columns}})
    table.miss("ada", "gnoll")
    assert table.suggested["label"] == label


def test_a_token_lists_what_it_can_do_now():
    def actions(table, token="ada"):
        return {action["action"]: action for action in table.token(token)["actions"]}

    table = duel(rules="tactical")
    assert list(actions(table)) == ["disengage", "dodge", "steady", "reckless", "provoke", "react"]
    table.turn("ada")
    table.act("ada", "steady")
    table.act("ada", "react")
    assert actions(table)["steady"]["on"] and "react" not in actions(table)
    assert [(field["name"], field["type"]) for field in actions(table)["focus"]["fields"]] == [("target", "token")]
    assert "withdraw" in actions(duel(rules="third-edition"))
    assert "guard" in actions(company()) and "guard" not in actions(company(), "m1")


def test_every_listed_order_feature_and_override_has_its_words():
    listed = rules_list(BUILT_IN)
    for kind, words in (
        ("features", ["title", "about"]),
        ("tags", ["title"]),
        ("orders", ["label"]),
        ("overrides", ["label", "hint"]),
    ):
        assert listed[kind] and all(one[word] for one in listed[kind] for word in words)
    assert duel(rules="old-school").state()["orders"] == ["first_strike"]
    assert (
        Tabletop(listed["start"]["rules"], side_orders=listed["start"]["side_orders"]).state()["preset"] == "tactical"
    )


@pytest.mark.parametrize(
    ("gnoll", "timeout", "roll_in"),
    [
        (trait("shield"), 30, 26),
        (trait("shield"), 3, 1.5),
        (trait("shield"), 0, None),
        ({}, 30, None),
        (trait("shield") | {"orders": {"halt": "always"}}, 0, 0),
    ],
)
def test_h5_when_a_tabletop_rolls_for_somebody(gnoll, timeout, roll_in):
    table, _ = halting(gnoll, {"advance": {}, "timeout": timeout})
    assert (table.prompt["roll_in"], table.prompt["free"]) == (roll_in, bool(gnoll))


def test_a_halt_waits_for_damage_that_is_said_to_follow():
    table, attack = halting(trait("shield") | {"orders": {"halt": "always"}}, damage_follows=True)
    assert table.last["held"] == {"attack": attack["id"], "attacker": "ada"}
    assert (table.prompt["seconds_left"], table.prompt["roll_in"]) == (None, None)
    table.result("hit", attack, keep=True, damage=30, source="sword")
    assert (table.last["held"], table.prompt["dc"], table.prompt["roll_in"], table.prompt["seconds_left"]) == (
        None,
        15,
        0,
        30,
    )


@pytest.mark.parametrize(
    "release",
    [
        lambda table, attack: table.result("hit", attack, keep=True, damage_follows=False),
        lambda table, attack: table.override("halt", dc=12),
        lambda table, attack: table.override("roll", dc=12),
    ],
)
def test_the_wait_ends_when_no_damage_can_come(release):
    table, attack = halting(damage_follows=True)
    release(table, attack)
    assert (table.last["held"], table.prompt["seconds_left"]) == (None, 30)


@pytest.mark.parametrize(
    "fields",
    [
        {},
        {"damage_follows": True, "rules": {"advance": {"halt_dc": "proficiency"}}},
        {"damage_follows": True, "kind": "shove"},
    ],
)
def test_no_other_halt_waits(fields):
    assert halting(**fields)[0].last["held"] is None


def test_damage_adds_up_by_source_and_outlasts_a_miss():
    table, attack = halting(damage=8, source="sword")
    for source, damage, total in (("smite", 20, 28), ("sword", 12, 32), ("smite", None, 12)):
        table.result("hit", attack, keep=True, source=source, damage=damage)
        assert table.prompt["damage"] == total
    table.result("miss", attack, keep=True)
    assert table.state()["amendable"][0]["damage"] is None
    table.result("hit", attack, keep=True)
    assert table.state()["amendable"][0]["damage"] == 12
    table.result("hit", attack)
    assert table.state()["amendable"][0]["damage"] is None


def test_sources_have_a_limit():
    table, attack = halting()
    for number in range(20):
        table.result("hit", attack, source=str(number), damage=1)
    assert refusal(table.result, "hit", attack, source="one more", damage=1).code == "too_large"


def test_what_holds_up_play():
    table = duel(rules="tactical")
    table.declare("ada", "gnoll")
    seen = [table.last["blocking"], table.result("hit")["blocking"], table.answer("suggested")["blocking"]]
    assert seen == [False, False, True]
    table.answer("str", total=20)
    assert table.move("gnoll", (9, 4))["blocking"]
    strike(table)
    assert table.asking == ("slip", "gnoll") and table.last["blocking"]


@pytest.mark.parametrize(
    ("gnoll", "save", "contest"),
    [({"dex_mod": 1}, "dex", True), (having("incapacitated"), "str", False), (having("stunned"), None, False)],
)
def test_c11_a_shoves_dc(gnoll, save, contest):
    table = duel(ada={"str_mod": 4, "proficiency": 3, "owners": ["ann"]}, gnoll=gnoll)
    attack = table.preview("ada", "gnoll", kind="shove")
    assert (attack["dc"], attack.get("save"), attack["contest"]) == (15, save, contest)
    assert "save" not in table.preview("ada", "gnoll", kind="shove", player="ann")
    assert "dc" not in table.preview("ada", "gnoll")


@pytest.mark.parametrize(("system", "sheet", "worth"), [("bx", {}, 1), ("5e", {}, 2), ("3.5", {"shield": 3}, 3)])
def test_w5_what_a_shield_is_worth(system, sheet, worth):
    table = duel(
        ada={"owners": ["ann"]}, gnoll=trait("shield") | {"sheet": sheet}, rules={"system": system, "withdrawal": {}}
    )
    assert table.preview("ada", "gnoll")["shield"] == worth
    assert "shield" not in table.preview("ada", "gnoll", player="ann") and "shield" not in table.preview("gnoll", "ada")


@pytest.mark.parametrize(("cap", "reason"), [(2, "+2 (the maximum)"), (5, "+4: ")])
def test_the_cap(cap, reason):
    heroes = [hero(f"h{number}", at) for number, at in enumerate([(3, 4), (5, 4), (4, 3), (4, 5), (3, 3)])]
    table = Tabletop({"engagement": {"cap": cap}}, foe("orc", (4, 4)), *heroes)
    assert reasons([table.miss(one["id"], "orc") for one in heroes][-1])[0].startswith(reason)


@pytest.mark.parametrize("system", ["5e", "3.5"])
def test_a_number_for_flanking(system):
    attack = duel(hero("bo", (6, 4)), rules={"system": system, "flanking": {"bonus": 1}}).preview("ada", "gnoll")
    assert (attack["bonus"], attack["roll"], reasons(attack)) == (
        1,
        "normal",
        ["+1: Ada and Bo have Gnoll between them"],
    )


def test_an_advance_on_a_critical_hit_only_and_no_slip_even_where_obligatory():
    table = duel(gnoll=having("grappled"), when="critical", slip=False, obligatory=True)
    table.miss("ada", "gnoll")
    assert is_quiet(table)
    attack = table.hit("ada", "gnoll")
    assert is_quiet(table)
    table.result("hit", attack, critical=True)
    assert table.asking == ("halt", "gnoll")
