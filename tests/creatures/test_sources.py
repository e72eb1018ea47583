"""Conditions with a source and an end, and the order that asks when it is not sure: C16, C17."""

import pytest

from sidecar.rules.presets import START
from tests.creatures.common import REVISED, STILL, acts, conditions, pair, said, struck_leaving, under
from tests.packs.common import write
from tests.rules.common import having, reasons, strike, warned
from tests.rules.company import company
from tests.tabletop import foe, hero, refusal, wall

DRAGON = foe("dragon", (4, 9))
CALM = {"side_orders": START["side_orders"]}


def sources(table, id="ada", player=None):
    return table.state(player)["tokens"][id]["sources"]


def test_c16_sources_are_kept_until_they_are_changed_or_their_condition_goes():
    table = pair(under("frightened", "dragon", "nobody", "ada"), None, DRAGON)
    assert sources(table) == {"frightened": ["dragon"]}
    table.sync(hero("ada", (4, 4), conditions=["frightened", "prone"]), DRAGON)
    assert sources(table) == {"frightened": ["dragon"]}
    table.edit("ada", conditions=[])
    table.edit("ada", conditions=["frightened"], sources={"charmed": ["dragon"]})
    assert sources(table) == {}


def test_c16_the_gm_can_name_a_source_and_undo_that():
    table = pair(having("frightened"), None, DRAGON)
    table.send("gm.edit", tokens=[{"id": "ada", "sources": {"frightened": ["dragon"]}}])
    assert sources(table) == {"frightened": ["dragon"]}
    table.undo()
    assert sources(table) == {} and table.effects("condition", "on", "sources") == [(True, [])]


def test_c16_a_source_that_leaves_is_no_source_even_if_its_id_comes_back():
    table = pair(under("frightened", "dragon"), None, DRAGON)
    table.send("scene.update", remove=["dragon"])
    table.send("scene.update", tokens=[DRAGON])
    assert (conditions(table, "ada"), sources(table)) == (["frightened"], {})


def test_c16_a_player_is_not_told_of_a_source_unknown_to_them():
    table = pair(under("frightened", "dragon"), None, DRAGON | {"hidden": True})
    assert (sources(table), sources(table, player="ann")) == ({"frightened": ["dragon"]}, {})


HEX = """
HEXED = pack.reason("hexed", "{who:creature} is hexed")

@pack.act("hex", "Hex", fields={"target": Field("Whom", Creature), "until": Field("Until", str)})
def curse(play, me, target, until):
    play.give_condition(target, "hexed", HEXED(who=target), source=me, until=until)
"""


@pytest.mark.parametrize(
    ("until", "turns"),
    [("its source's turn ends", 1), ("its turn starts", 1), ("its turn ends", 2), ("its source's turn starts", 3)],
)
def test_c16_a_condition_that_a_rule_gives_ends_by_itself(tmp_path, until, turns):
    table = pair(None, None, DRAGON, rules=STILL | {"mine": {}}, packs=[write(tmp_path, HEX)])
    table.turn("ada", 1)
    table.act("ada", "hex", target="gnoll", until=until)
    assert table.effects("condition", "condition", "on", "sources") == [("hexed", True, ["ada"])]
    for token, round in [("gnoll", 1), ("dragon", 1), ("ada", 2)][:turns]:
        assert conditions(table, "gnoll") == ["hexed"]
        table.turn(token, round)
    assert table.effects("condition", "condition", "on") == [("hexed", False)]
    table.undo()
    assert table.effects("condition", "condition", "on", "sources") == [("hexed", True, ["ada"])]


@pytest.mark.parametrize(
    ("ada", "walls", "roll"),
    [
        (under("frightened", "dragon"), [], "disadvantage"),
        (under("frightened", "dragon"), [wall((0, 7), (12, 7), curtain=True)], "normal"),
        (under("frightened"), [wall((0, 7), (12, 7))], "disadvantage"),
    ],
)
def test_k21_fear_hampers_while_the_source_is_seen_or_unknown(ada, walls, roll):
    assert pair(ada, None, DRAGON, walls=walls).preview("ada", "gnoll")["roll"] == roll


@pytest.mark.parametrize(
    ("path", "warnings"), [([(4, 6)], ["frightened"]), ([(4, 1)], []), ([(4, 1), (4, 2)], ["frightened"])]
)
def test_k21_walking_closer_is_warned_of(path, warnings):
    table = pair(under("frightened", "dragon"), None, DRAGON, gnoll_at=(20, 20))
    table.move("ada", *path)
    assert table.warnings == warnings and table.at("ada") == path[-1]


def test_k21_with_no_map_so_is_joining_its_melee():
    table = company(ada=under("frightened", "m1"))
    assert table.act("ada", "join", target="m1") and table.warnings == ["frightened"]


def test_k22_the_charmed_let_their_charmer_go_and_nobody_else():
    table = pair(None, under("charmed", "ada"), hero("bo", (4, 5)))
    assert struck_leaving(table) is None and said(table, "Gnoll is charmed by Ada")
    assert struck_leaving(table, "bo") == "gnoll"


def test_k22_an_attack_on_the_charmer_is_warned_of_and_goes_ahead():
    table = pair(under("charmed", "gnoll"))
    assert table.declare("ada", "gnoll") and table.warnings == ["cannot_attack"]
    assert warned(table) == ["Ada is charmed by Gnoll, and cannot attack it"]


@pytest.mark.parametrize("rules", [STILL, "theatre", "old-school"])
def test_c7_surprise_ends_with_the_first_turn_and_not_when_that_is_reported_twice(rules):
    table = pair(None, having("surprised"), rules=rules)
    for token in ("ada", "gnoll", "gnoll"):
        table.turn(token, 1)
    assert conditions(table, "gnoll") == ["surprised"]
    table.turn("ada", 2)
    assert table.effects("condition", "token", "condition", "on") == [("gnoll", "surprised", False)]


def test_c7_the_surprised_have_no_reaction_of_any_kind_but_in_2024():
    table = pair(None, having("surprised") | {"features": ["combat_reflexes"]}, rules="tactical")
    assert "react" not in acts(table, "gnoll") and "surprised" in refusal(table.act, "gnoll", "react").message
    table.hit("ada", "gnoll")
    assert "Halt" not in table.prompt["help"]
    table.answer("suggested")
    assert table.forced and struck_leaving(table) is None
    assert struck_leaving(pair(None, having("surprised"), rules=REVISED)) == "gnoll"


@pytest.mark.parametrize(("tag", "may_react"), [("no-reactions", False), ("no-opportunity", True)])
def test_k33_a_shock_lasts_until_the_targets_turn(tag, may_react):
    table = pair()
    table.turn("ada")
    table.hit("ada", "gnoll", tags=[tag])
    table.move("ada", (3, 4))
    assert table.asking is None and ("react" in acts(table, "gnoll")) == may_react
    table.turn("gnoll")
    table.move("gnoll", (4, 4))
    assert conditions(table, "gnoll") == [] and struck_leaving(table) == "gnoll"


def test_k33_a_miss_shocks_nobody_and_a_shock_does_not_cut_slow_short():
    table = pair()
    table.miss("ada", "gnoll", tags=["no-reactions"])
    assert conditions(table, "gnoll") == []
    table = pair(None, having("no_reactions"))
    table.hit("ada", "gnoll", tags=["no-reactions"])
    table.turn("gnoll")
    assert struck_leaving(table) is None and said(table, "Gnoll is unable to react")


@pytest.mark.parametrize(
    ("ada", "gnoll", "unsure"),
    [
        ({}, having("hypnotized"), [("gnoll", "hypnotized")]),
        (having("sanctuary", "bloodied"), having("charmed"), [("gnoll", "charmed"), ("ada", "sanctuary")]),
        ({}, having("frightened"), [("gnoll", "frightened")]),
        ({}, having("dazed"), [("gnoll", "dazed")]),
        ({}, under("frightened", "ada"), []),
        (having("concentrating", "deafened", "prone"), having("bloodied", "poisoned", "grappled"), []),
    ],
)
def test_c17_notable_strikes_unasked_only_when_it_understands_both(ada, gnoll, unsure):
    table = pair(ada, gnoll, **CALM)
    struck_leaving(table)
    doubts = table.prompt["unsure"] if table.asking else []
    assert [(one["token"], one["condition"]) for one in doubts] == unsure
    assert bool(table.last["attack"]) != bool(unsure)


def test_c17_it_says_why_and_stops_asking_once_the_gm_names_the_source():
    table = pair(having("blessed"), having("charmed"), DRAGON, **CALM)
    struck_leaving(table)
    assert table.prompt["help"].startswith(
        "You are asked because Gnoll is charmed, and it is not known by whom; Ada is blessed, which no rule here plays."
    )
    table.edit("gnoll", sources={"charmed": ["ada"]})
    assert table.asking is None and table.at("ada") == (0, 4)


def test_c17_always_and_ask_are_left_as_they_are():
    table = pair(None, having("hypnotized") | {"orders": {"opportunity": "always"}})
    assert struck_leaving(table) is None and table.last["attack"]["attacker"] == "gnoll"
    table = pair(None, having("hypnotized"))
    assert struck_leaving(table) == "gnoll" and "unsure" not in table.prompt


def test_c17_a_first_strike_is_asked_about_too():
    table = pair(None, having("confused"), rules="old-school", **CALM)
    table.turn("gnoll")
    table.move("gnoll", (7, 4))
    table.turn("ada")
    table.move("ada", (6, 4))
    assert table.asking == ("first_strike", "gnoll") and table.prompt["unsure"]


def test_a_modifier_on_a_target_is_on_every_attack_against_it_and_none_of_its_own():
    table = pair(None, None, hero("bo", (6, 4)), rules={})
    table.turn("ada")
    table.override("modifier", target="gnoll", roll="advantage", label="Faerie fire", until="next_turn")
    assert (
        table.state()["overrides"][0]["reason"] == "Attacks on Gnoll have advantage (Faerie fire) until its next turn"
    )
    assert [table.miss(one, "gnoll")["roll"] for one in ("ada", "bo")] == ["advantage"] * 2
    assert table.preview("gnoll", "ada")["roll"] == "normal"
    table.turn("bo")
    assert reasons(table.preview("bo", "gnoll")) == ["advantage: Faerie fire"]
    table.turn("gnoll")
    assert table.state()["overrides"] == []


def test_a_modifier_ends_with_the_next_turn_of_its_token_or_the_next_attack_on_its_target():
    table = pair(rules={})
    table.override("modifier", token="ada", target="gnoll", bonus=1, label="Grudge", until="next_turn")
    table.override("modifier", target="gnoll", bonus=2, label="Guiding bolt")
    table.turn("gnoll")
    assert [table.miss("ada", "gnoll")["bonus"] for _ in range(2)] == [3, 1]
    table.turn("ada")
    assert table.preview("ada", "gnoll")["bonus"] == 0
    assert refusal(table.override, "modifier", bonus=1, label="Nobody's").code == "invalid"


@pytest.mark.parametrize(("fields", "asking"), [({}, None), ({"chain": True}, ("opportunity", "bo"))])
def test_a_granted_attack_starts_a_chain_only_if_the_gm_says_so(fields, asking):
    table = pair(None, None, hero("bo", (6, 4)))
    table.override("opportunity", token="gnoll", target="ada", **fields)
    assert table.prompt["risk"] == ["bo"] * bool(asking)
    strike(table)
    assert table.asking == asking


def test_c16_a_second_source_keeps_its_own_end(tmp_path):
    table = pair(None, None, hero("bo", (9, 9)), rules=STILL | {"mine": {}}, packs=[write(tmp_path, HEX)])
    table.turn("ada")
    table.act("ada", "hex", target="gnoll", until="its turn starts")
    table.turn("bo")
    table.act("bo", "hex", target="gnoll", until="its source goes")
    table.turn("gnoll")
    assert conditions(table, "gnoll") == ["hexed"]
