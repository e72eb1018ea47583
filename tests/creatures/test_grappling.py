"""K23 to K26, and A12."""

import shutil

import pytest

from sidecar.pack.loading import load
from sidecar.rules import grappling
from sidecar.rules.presets import START
from tests.creatures.common import REVISED, STILL, acts, conditions, doorway, feet, line, obstacle, pair, said, under
from tests.rules.common import having, is_quiet
from tests.rules.company import company
from tests.tabletop import foe, ground, hero, refusal, wall

HELD = under("grappled", "ada")
CALM = {"rules": "tactical", "side_orders": START["side_orders"]}


def grapplers(table, id="gnoll"):
    return table.token(id)["sources"].get("grappled", [])


def test_k23_a_grapple_is_settled_as_a_shove_is():
    table = pair({"str_mod": 3}, {"dex_mod": 2}, rules="tactical")
    attack = table.declare("ada", "gnoll", kind="grapple")
    assert (attack["dc"], attack["save"], attack["contest"], attack["modifiers"]) == (13, "dex", True, [])
    table.result("hit")
    assert table.effects("condition", "token", "condition", "on", "sources") == [("gnoll", "grappled", True, ["ada"])]
    assert is_quiet(table) and "contest" not in pair(rules=REVISED).declare("ada", "gnoll", kind="grapple")


@pytest.mark.parametrize(
    ("gnoll", "outcome"), [({}, "miss"), ({"immune": ["grappled"]}, "hit"), ({"size": "huge"}, "hit")]
)
def test_k23_no_hold_is_taken(gnoll, outcome):
    table = pair(None, gnoll, rules="tactical")
    table.declare("ada", "gnoll", kind="grapple")
    assert table.warnings == ["too_big"] * ("size" in gnoll)
    table.result(outcome)
    assert conditions(table, "gnoll") == [] and is_quiet(table)


@pytest.mark.parametrize(("size", "left"), [("small", ["grappled", "restrained"]), ("medium", [])])
def test_k23_a_hit_grapples_only_up_to_the_size_on_the_sheet(size, left):
    table = pair({"size": size}, {"sheet": {"grapples_up_to": "small"}})
    table.hit("gnoll", "ada", tags=["restrain"])
    assert (conditions(table, "ada"), "Ada is too large for Gnoll to hold" in table.log()) == (left, not left)


def test_k23_a_hidden_beast_can_take_hold_and_restrain_for_as_long():
    table = pair(None, {"hidden": True})
    table.hit("gnoll", "ada", tags=["restrain"])
    assert (
        conditions(table, "ada") == ["grappled", "restrained"] and table.state("ann")["tokens"]["ada"]["sources"] == {}
    )
    table.send("scene.update", remove=["gnoll"])
    assert conditions(table, "ada") == []


def test_k23_the_advance_that_follows_says_why_the_victim_is_not_moved():
    table = pair(**CALM)
    table.hit("gnoll", "ada", tags=["grapple"])
    assert (table.suggested["label"], table.suggested["changes"]) == (
        "Push west, though it cannot move",
        ["Ada falls prone"],
    )


def test_k23_a_web_outlasts_the_bite():
    table = pair(having("restrained"))
    table.hit("gnoll", "ada", tags=["restrain"])
    table.act("gnoll", "release")
    assert conditions(table, "ada") == ["restrained"]


def test_k24_the_victim_is_dragged_as_one_forced_move_that_provokes_nothing(five_foot_row):
    row = five_foot_row
    table = line(row, None, HELD, hero("bo", row[6]))
    table.move("ada", row[1])
    assert is_quiet(table) and grapplers(table) == ["ada"]
    assert table.effects("move", "token", "path", "forced")[1:] == [("gnoll", [list(row[x]) for x in (4, 3, 2)], True)]
    assert table.log().count("Ada drags Gnoll along") == 1
    table.undo()
    assert table.forced == {"ada": row[4], "gnoll": row[5]}


def test_k24_the_grappler_itself_still_provokes_others():
    table = pair(None, HELD, foe("hyena", (5, 5)))
    table.move("ada", (1, 4))
    assert table.asking == ("opportunity", "hyena")


@pytest.mark.parametrize(
    "board",
    [
        {"walls": [wall((5, 4), (9, 4)), wall((0, 4), (4, 4))]},
        {"terrain": [ground("drop", (5, 3), (5, 2), (5, 1))]},
        {"terrain": [ground("hazard", (5, 3), (5, 2), (5, 1))]},
    ],
)
def test_k24_it_follows_through_a_door_and_round_a_drop(board):
    table = pair(None, HELD, **board)
    table.move("ada", (4, 0))
    assert grapplers(table) == ["ada"] and table.notices == []


def test_k24_a_flier_lifts_its_victim_and_a_walker_pushes_it_ahead():
    table = pair({"fly": 60}, HELD)
    assert obstacle(table, (7, 4)) is None
    table.move("ada", (7, 4, 15))
    assert (table.at("gnoll"), table.token("gnoll")["elevation"], grapplers(table)) == ((8, 4), 15, ["ada"])


@pytest.mark.parametrize(
    ("ada", "gnoll", "rules", "cost"),
    [
        ({}, {}, STILL, 30),
        ({}, {"size": "tiny"}, STILL, 15),
        (having("prone"), {}, STILL, 60),
        (having("prone"), {}, REVISED, 45),
        ({"size": "small"}, {"size": "tiny"}, REVISED, 15),
    ],
)
def test_k24_what_dragging_costs(ada, gnoll, rules, cost):
    assert feet(pair(ada, HELD | gnoll, rules=rules), (1, 4)) == cost


@pytest.mark.parametrize(("rules", "roll"), [(STILL, "normal"), (REVISED, "disadvantage")])
def test_k24_in_2024_the_grappled_have_disadvantage_against_all_others(rules, roll):
    table = pair(None, HELD, hero("bo", (5, 5)), rules=rules)
    assert [table.preview("gnoll", target)["roll"] for target in ("ada", "bo")] == ["normal", roll]


@pytest.mark.parametrize(
    "ending",
    [
        lambda table: table.act("ada", "release", player="ann"),
        lambda table: table.edit("ada", conditions=["stunned"]),
        lambda table: table.hit("gnoll", "ada", down="unconscious"),
        lambda table: table.move("ada", (2, 4), mode="forced"),
        lambda table: table.move("gnoll", (9, 4), mode="teleport"),
        lambda table: table.edit("gnoll", at=[9, 9]),
        lambda table: table.send("scene.update", walls=[wall((5, 0), (5, 9))]),
        lambda table: table.send("scene.update", remove=["ada"]),
    ],
)
def test_k25_how_it_ends(ending):
    table = pair(None, HELD)
    ending(table)
    assert ("gnoll", "grappled", False) in table.effects("condition", "token", "condition", "on")
    assert conditions(table, "gnoll") == [] and "gnoll" not in table.forced


def test_k25_it_holds_while_one_grappler_does():
    table = pair(None, under("grappled", "ada", "bo"), hero("bo", (6, 4)))
    table.act("ada", "release")
    assert table.effects("condition", "on", "sources") == [(True, ["bo"])]
    assert "release" not in acts(table, "ada") and refusal(table.act, "ada", "release").code == "not_allowed"


def test_k25_a_hold_from_afar_lasts_to_the_reach_of_its_attack_and_an_unexplained_one_is_left_alone():
    table = pair(gnoll_at=(7, 4))
    table.declare("ada", "gnoll", reach=15, tags=["grapple"])
    table.result("hit")
    table.edit("gnoll", at=[7, 5])
    assert grapplers(table) == ["ada"]
    table.edit("gnoll", at=[8, 5])
    assert grapplers(table) == []
    assert grapplers(pair(None, HELD, gnoll_at=(12, 4))) == ["ada"]


def test_k25_under_ranks_it_ends_when_the_two_are_parted():
    table = company()
    table.hit("ada", "m1", kind="grapple")
    assert grapplers(table, "m1") == ["ada"]
    table.act("ada", "disengage")
    table.act("ada", "leave")
    assert grapplers(table, "m1") == []


@pytest.mark.parametrize(("total", "is_free"), [(14, False), (15, True)])
def test_k26_an_escape_is_a_contest_in_which_a_tie_changes_nothing(total, is_free):
    table = pair(under("grappled", "gnoll", dex_mod=1, sheet={"skills": {"athletics": 4}}))
    table.act("ada", "escape", player="ann")
    table.last = table.send("state.get")
    assert (table.asking, table.prompt["dc"], table.prompt["options"][0]["ability"]) == (("hold", "gnoll"), None, "str")
    table.answer("athletics", total=14)
    assert (table.asking, table.prompt["dc"], table.prompt["suggested"]) == (("escape", "ada"), 15, "athletics")
    table.answer("acrobatics", total=total)
    assert (conditions(table, "ada") == []) == is_free


def test_k26_a_silent_grappler_takes_ten_and_the_gm_can_decide_the_contest():
    table = pair(under("grappled", "gnoll"), {"str_mod": 2})
    table.act("ada", "escape")
    table.silence()
    assert table.prompt["dc"] == 13
    table.act("ada", "escape")
    table.override("roll", result="failure")
    assert conditions(table, "ada") == [] and said(table, "Ada breaks free")


@pytest.mark.parametrize(("gnoll", "rules", "dc"), [({}, REVISED, 13), ({"sheet": {"escape_dc": 17}}, STILL, 17)])
def test_k26_or_a_check_against_a_fixed_dc(gnoll, rules, dc):
    table = pair(
        under("grappled", "gnoll") | {"conditions": ["grappled", "poisoned"]}, gnoll | {"str_mod": 3}, rules=rules
    )
    table.act("ada", "escape")
    assert (table.asking, table.prompt["dc"], table.suggested["roll"]) == (("escape", "ada"), dc, "disadvantage")


def test_a12_an_advance_matters_when_it_frees_an_ally():
    table = pair(None, None, hero("bo", (4, 5)), **CALM)
    table.hit("ada", "gnoll")
    assert table.asking is None
    table.edit("bo", **under("grappled", "gnoll"))
    table.hit("ada", "gnoll")
    assert "Bo is no longer grappled" in table.suggested["changes"]
    table.answer("suggested")
    assert conditions(table, "bo") == []


@pytest.mark.parametrize("order", ["ask", "always", "notable"])
def test_a12_no_slip_is_suggested_that_would_loose_its_own_grapple(order):
    table = pair({"orders": {"slip": order}}, HELD, rules="tactical")
    table.miss("gnoll", "ada")
    if table.asking:
        table.answer("suggested")
    assert grapplers(table) == ["ada"]


def test_a12_where_every_square_would_the_suggestion_is_to_stay():
    corridor = [wall((0, 4), (9, 4)), wall((0, 5), (9, 5))]
    table = pair(None, None, foe("rat", (3, 4)) | HELD, rules="tactical", walls=corridor)
    table.hit("ada", "gnoll")
    assert any(option.get("attacker_to") == [5, 4] for option in table.prompt["options"])
    assert table.suggested.get("attacker_to") is None


def test_a_stranger_could_have_written_it(tmp_path):
    """Loaded from outside, every hook is guarded and each of its figures checked."""
    outside = load(shutil.copy(grappling.__file__, tmp_path))
    table = pair(packs=[outside])
    table.hit("ada", "gnoll", kind="grapple")
    table.move("ada", (2, 4))
    assert outside.source and table.forced == {"gnoll": (3, 4)}
    table.act("gnoll", "escape")
    table.answer("athletics", total=3)
    table.answer("athletics", total=4)
    assert conditions(table, "gnoll") == [] and table.state()["problems"] == []


@pytest.mark.parametrize("at", [(5, 3), (5, 5)])
def test_k24_a_victim_is_dragged_through_a_door(at):
    table = pair(None, HELD, gnoll_at=at, walls=doorway())
    table.move("ada", (0, 4))
    assert conditions(table, "gnoll") == ["grappled"]


@pytest.mark.parametrize("at", [(4.8, 4.8), (4.9, 4.6)])
def test_k24_gridless_a_victim_that_overlaps_a_little_is_dragged(at):
    table = pair(None, HELD, gnoll_at=at, grid={"kind": "gridless"})
    table.move("ada", (0, 4))
    assert conditions(table, "gnoll") == ["grappled"]


def test_k24_a_landing_grappler_does_not_bury_its_victim():
    table = pair({"fly": 30, "elevation": 5})
    table.hit("ada", "gnoll", kind="grapple")
    table.move("ada", (4, 4, 0))
    assert table.token("gnoll")["elevation"] == 0


def test_k23_the_second_restrainer_still_restrains():
    table = pair(None, None, foe("orc", (5, 5)))
    table.hit("gnoll", "ada", tags=["restrain"])
    table.hit("orc", "ada", tags=["restrain"])
    table.act("gnoll", "release")
    assert conditions(table, "ada") == ["grappled", "restrained"]


def test_k24_a_player_reads_that_something_holds_and_drags_her():
    table = pair(None, {"hidden": True})
    table.hit("gnoll", "ada", tags=["grapple"])
    table.move("gnoll", (9, 4))
    assert table.at("ada") == (8, 4)
    assert table.log("ann")[-2:] == ["Something grapples Ada", "Something drags Ada along"]
