"""Reaches, immunities, swarms, senses and the traits of monsters."""

import pytest

from tests.creatures.common import STILL, has, line, said
from tests.rules.common import decline_all, duel, having, is_prone, is_quiet, offer, pushes, reasons, strike, trait
from tests.rules.company import company
from tests.tabletop import Tabletop, foe, ground, hero, refusal, wall

DRAGON = {"reach": 15, "reaches": [5, 10]}
BACK_WALL = {"walls": [wall((6, 0), (6, 9))]}


def test_o11_each_reach_provokes_until_one_is_taken(five_foot_row):
    row = five_foot_row
    table = line(row, DRAGON)
    table.turn("gnoll")
    table.move("gnoll", row[9])
    assert (table.prompt["reach"], table.at("gnoll")) == (5, row[5])
    table.answer("decline")
    assert (table.prompt["reach"], table.at("gnoll")) == (10, row[6])
    strike(table, "cancelled")
    assert is_quiet(table) and table.at("gnoll") == row[9]


def test_o11_a_declined_reach_is_not_offered_again_that_turn():
    table = duel(ada=DRAGON, rules=STILL)
    table.turn("gnoll")
    table.move("gnoll", (6, 4), (5, 4), (6, 4))
    assert decline_all(table) == ["ada"]


def test_o11_in_3_5_a_short_weapon_covers_a_polearms_dead_zone():
    spear = {"reach": 10, "min_reach": 10}
    for ada, provokes_at in ((spear, (6, 4)), (spear | {"reaches": [5]}, (5, 4))):
        table = duel(ada=ada, rules="third-edition")
        table.move("gnoll", (9, 4))
        assert table.at("gnoll") == provokes_at


def test_a_pinned_reach_is_the_longest():
    table = duel(ada=DRAGON, gnoll={"at": [7, 4]}, rules=STILL)
    table.override("pin", token="ada", set={"reach": 10})
    table.declare("ada", "gnoll")
    assert table.warnings == ["out_of_reach"]


def test_c12_nothing_floors_the_immune():
    ooze = {"immune": ["prone"]}
    table = duel(gnoll=ooze, board=BACK_WALL)
    table.hit("ada", "gnoll")
    table.answer("suggested")
    assert is_quiet(table) and table.log()[-1] == "Gnoll cannot be made prone"
    table.hit("ada", "gnoll", kind="shove", shove="prone")
    table.answer("decline")
    assert not is_prone(table, "gnoll")
    table = duel(gnoll=ooze | having("grappled"), obligatory=True)
    table.miss("ada", "gnoll")
    assert is_quiet(table) and not is_prone(table, "gnoll")


def test_c12_its_halt_does_not_threaten_it_with_a_fall():
    table = duel(gnoll={"immune": ["prone"]}, board={"terrain": [ground("difficult", (6, 4))]})
    table.hit("ada", "gnoll")
    table.pick((6, 4), (5, 4))
    assert "prone" not in table.prompt["help"]


@pytest.mark.parametrize(("size", "too_big"), [("large", False), ("huge", True)])
def test_c11_a_shove_on_one_two_sizes_larger_is_only_warned_of(size, too_big):
    table = duel(gnoll={"size": size}, rules={"engagement": {}, "advance": {}})
    table.declare("ada", "gnoll", kind="shove")
    assert table.warnings == ["too_big"] * too_big
    table.result("hit", shove="prone")
    decline_all(table)
    assert is_prone(table, "gnoll") == (table.token("ada")["focus"] == "gnoll") == (not too_big)


@pytest.mark.parametrize(
    ("gnoll", "behind", "met"),
    [({}, trait("swarm"), "open"), (trait("swarm"), {}, "open"), ({}, having("ethereal"), "open"), ({}, {}, "blocked")],
)
def test_c13_a_swarm_neither_blocks_nor_is_blocked(row, gnoll, behind, met):
    table = line(row, None, gnoll, foe("other", row[6]) | behind, rules={"advance": {}})
    table.hit("ada", "gnoll")
    assert pushes(table)[row[6]] == met


def test_c13_a_wall_still_blocks_a_swarm_and_nobody_slips_into_the_attacker():
    table = duel(gnoll=trait("swarm"), board=BACK_WALL)
    table.miss("ada", "gnoll")
    assert set(pushes(table)) == {(4, 3), (5, 3), (4, 5), (5, 5)}


@pytest.mark.parametrize("outcome", ["miss", "cancelled"])
def test_only_a_hit_downs(outcome):
    table = duel(rules=STILL)
    table.declare("ada", "gnoll")
    table.result(outcome, down="dead")
    assert table.token("gnoll")["conditions"] == []


@pytest.mark.parametrize(
    ("condition", "words"), [("ethereal", "is ethereal"), ("coverTotal", "total cover"), ("total_cover", "total cover")]
)
def test_c14_nobody_gets_at_the_ethereal_or_through_total_cover(row, condition, words):
    table = line(row, None, having(condition), rules="tactical")
    for kind in ("melee", "ranged"):
        assert (
            words in table.send("attack.preview", attacker="ada", target="gnoll", kind=kind)["warnings"][0]["message"]
        )
    table.move("gnoll", row[9])
    assert is_quiet(table) and said(table, words)


def test_c14_the_ethereal_threaten_only_each_other():
    table = duel(foe("ghost", (3, 4)) | having("ethereal"), ada=having("ethereal"), rules=STILL)
    table.move("ada", (4, 0))
    assert decline_all(table) == ["ghost"]


def test_c8_the_condition_dodging_is_a_dodge():
    table = duel(gnoll=having("dodging"))
    table.hit("ada", "gnoll")
    table.answer("take")
    assert table.asking == ("dodge", "gnoll")


@pytest.mark.parametrize(
    ("ada", "m1", "why_not"),
    [({}, {}, None), (having("blinded"), {}, "cannot see"), ({}, trait("no_provoke"), "Flyby")],
)
def test_r11_an_attack_on_a_leaver_needs_sight_and_honours_no_provoke(ada, m1, why_not):
    table = company(ada=ada, m1=m1)
    table.miss("m1", "ada")
    table.act("m1", "leave")
    assert said(table, why_not) and is_quiet(table) if why_not else offer(table) == ("ada", "m1")


@pytest.mark.parametrize(
    ("hyena", "kind", "roll"),
    [
        ({}, "melee", "advantage"),
        ({}, "ranged", "normal"),  # It is a shot in melee too.
        (having("prone"), "melee", "advantage"),
        (having("stunned"), "melee", "normal"),
        ({"side": None}, "melee", "normal"),
        ({"elevation": 30}, "melee", "normal"),
    ],
)
def test_k11_pack_tactics(five_foot_row, hyena, kind, roll):
    table = line(five_foot_row, None, has("pack-tactics"), foe("hyena", five_foot_row[3]) | hyena)
    attack = table.preview("gnoll", "ada", kind=kind)
    assert attack["roll"] == roll and "Pack Tactics" in reasons(attack)[-1]
    assert table.preview("hyena", "ada")["roll"] != "advantage"


def test_k11_under_ranks_the_ally_must_be_in_the_group():
    table = company(m1=has("pack-tactics"))
    assert table.preview("m1", "ada")["roll"] == "normal"
    table.act("m2", "join", target="ada")
    assert table.preview("m1", "ada")["roll"] == "advantage"


@pytest.mark.parametrize(("gnoll", "is_back"), [(has("reactive"), True), ({}, False)])
def test_k12_reactive(gnoll, is_back):
    table = duel(gnoll=gnoll)
    table.act("gnoll", "react")
    table.turn("ada")
    assert table.token("gnoll")["reaction"] == is_back


def attacks_in_a_round(table):
    taken = 0
    for _ in range(8):
        table.act("gnoll", "provoke")
        if table.asking:
            strike(table)
            taken += 1
    return taken


@pytest.mark.parametrize(
    ("ada", "settings", "attacks"),
    [
        ({}, {}, 5),
        ({}, {"heads": 2}, 2),
        (trait("combat_reflexes") | {"dex_mod": 3}, {}, 5),
        (trait("combat_reflexes") | {"dex_mod": 7}, {}, 7),
        (having("surprised"), {}, 0),
    ],
)
def test_k13_a_hydra_has_an_attack_for_each_head(ada, settings, attacks):
    assert attacks_in_a_round(duel(ada=has("reactive-heads") | ada, rules=STILL | {"reactions": settings})) == attacks


def test_k13_the_gm_counts_its_heads():
    table = duel(ada=has("reactive-heads"), rules=STILL)
    table.override("heads", token="ada", heads=6)
    assert attacks_in_a_round(table) == 6
    assert "does not have Reactive Heads" in refusal(table.override, "heads", token="gnoll", heads=2).message


@pytest.mark.parametrize(
    ("kind", "met"), [("drop", "open"), ("difficult", "open"), ("hazard", "hazard"), ("solid", "blocked")]
)
def test_k20_hover(row, kind, met):
    table = line(row, None, has("hover"), rules={"advance": {}}, terrain=[ground(kind, (6, 0))])
    table.hit("ada", "gnoll")
    assert pushes(table)[row[6]] == met


@pytest.mark.parametrize(
    ("ada", "sees"),
    [
        (has("truesight"), True),
        (has("see-invisibility"), True),
        (has("truesight") | having("blinded"), False),
        (trait("blindsight") | having("blinded"), True),
        ({}, False),
    ],
)
def test_k19_who_sees_the_invisible_and_their_player_too(row, ada, sees):
    table = line(row, ada | {"owners": ["ann"]}, having("invisible"), hero("bo", row[0], owners=["bob"]))
    assert ("gnoll" in table.state("ann")["tokens"]) == sees and "gnoll" not in table.state("bob")["tokens"]
    table.move("gnoll", row[9])
    assert (offer(table) == ("ada", "gnoll")) == sees


def test_k19_the_log_keeps_what_was_done_before_it_could_see_or_with_the_pack_off():
    table = duel(ada={"owners": ["ann"]}, gnoll=having("invisible") | {"at": [9, 9]})
    table.act("gnoll", "dodge")
    table.edit("ada", features=["see-invisibility"])
    table.act("gnoll", "steady")
    assert [text for text in table.log("ann") if "Gnoll" in text] == ["Gnoll steadies itself"]
    table.override("rules", rules={"bodies": None})
    assert "gnoll" not in table.state("ann")["tokens"]


@pytest.mark.parametrize(
    ("board", "roll"), [(BACK_WALL, "advantage"), ({}, "normal"), ({"terrain": [ground("hazard", (6, 4))]}, "normal")]
)
def test_k14_sure_footed_only_where_it_would_fall(board, roll):
    table = duel(gnoll=has("sure-footed"), board=board)
    table.hit("ada", "gnoll")
    table.answer(next(option["id"] for option in table.prompt["options"] if option["target_to"] == [6, 4]))
    assert [option["roll"] for option in table.prompt["options"][:2]] == [roll, roll]
    assert ("Sure-Footed" in table.prompt["reason"]) == (roll == "advantage")


def test_the_gm_gives_and_takes_features_and_it_outlasts_a_sync():
    tokens = hero("ada", (4, 4)), foe("gnoll", (5, 4), traits=["shield"], features=["juggler"])
    table = Tabletop(STILL, *tokens)
    given = table.override("feature", token="ada", feature="sentinel", on=True)["override"]
    table.override("feature", token="gnoll", feature="shield", on=False)
    table.sync(tokens[0] | has("mobile"), tokens[1])
    assert table.token("ada")["features"] == ["mobile", "sentinel"]
    assert (table.token("gnoll")["traits"], table.token("gnoll")["features"]) == ([], ["juggler"])
    table.override("remove", override=given)
    table.override("feature", token="gnoll", feature="shield", on=True)
    assert table.token("ada")["features"] == ["mobile"] and table.token("gnoll")["traits"] == ["shield"]
    assert len(table.state()["overrides"]) == 1


def test_o3_a_mounts_no_provoke_covers_its_rider():
    table = duel(foe("owl", (5, 4)) | trait("no_provoke"), gnoll={"mount": "owl"}, rules=STILL)
    table.move("gnoll", (9, 4))
    assert is_quiet(table) and said(table, "No attack for Ada: Owl has Flyby")
