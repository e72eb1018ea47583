import json

import pytest

from tests.tabletop import Tabletop, foe, hero, refusal

KNIGHT, SQUIRE = hero("knight", (2, 2), owners=["ann"]), hero("squire", (8, 8), owners=["bob"])
STALKER = foe("stalker", (2, 3), conditions=["invisible"], cr=6, reach=10)


def everything(table, player):
    return json.dumps([table.send("state.get", player), table.log(player)]).lower()


def test_an_invisible_foe_is_known_only_to_those_whom_it_attacks():
    table = Tabletop("tactical", KNIGHT, SQUIRE, STALKER)
    table.move("stalker", (3, 3))
    assert "stalker" not in everything(table, "ann")
    table.declare("stalker", "knight")
    assert table.send("state.get", "ann")["attack"]["attacker"] == "stalker"
    assert "stalker" not in everything(table, "bob")
    assert table.send("state.get", "bob")["waiting"] == {"token": None, "kind": None}
    assert table.state("bob")["tokens"]["knight"]["focus"] is None
    assert "Stalker walks" not in table.log("ann")


def test_turning_invisible_again_hides_it_again():
    table = Tabletop("engagement", KNIGHT, STALKER)
    table.miss("stalker", "knight")
    table.edit("stalker", conditions=[])
    table.edit("stalker", conditions=["invisible"])
    assert "stalker" not in everything(table, "ann")


def test_an_invisible_ally_is_known():
    table = Tabletop("tactical", KNIGHT, SQUIRE | {"conditions": ["invisible"]})
    assert table.state("ann")["tokens"]["squire"]["at"] == [8, 8]
    assert list(table.state("eve")["tokens"]) == ["knight"]


def test_a_hidden_token_is_refused_as_one_that_does_not_exist():
    table = Tabletop("tactical", KNIGHT, foe("lurker", (2, 3), hidden=True))
    replies = [refusal(table.declare, "knight", target, player="ann").reply for target in ("lurker", "nobody")]
    assert replies[0] == replies[1] and replies[0]["code"] == "unknown_token"


def test_what_a_token_did_while_hidden_stays_out_of_the_log():
    table = Tabletop("tactical", KNIGHT, foe("lurker", (5, 5), hidden=True))
    table.turn("lurker")
    table.move("lurker", (6, 6))
    assert table.state("ann")["turn"] == {"token": None, "round": 2, "with": []}
    table.edit("lurker", hidden=False)
    table.move("lurker", (7, 7))
    assert [line for line in table.log("ann") if "Lurker" in line] == ["Lurker walks"]


def test_the_risk_of_an_attack_leaves_out_the_unseen():
    table = Tabletop("tactical", KNIGHT, STALKER, foe("ghoul", (1, 2)), foe("wight", (3, 2)))
    table.move("ghoul", (-3, 2))
    assert table.prompt["risk"] == ["stalker", "wight"]
    assert table.send("state.get", "ann")["prompts"][0]["risk"] == ["wight"]


def test_a_players_own_advance_does_not_place_an_unseen_target():
    table = Tabletop("tactical", KNIGHT, STALKER)
    table.hit("knight", "stalker")
    [prompt] = table.send("state.get", "ann")["prompts"]
    assert prompt["target"] is None and {option.get("target_to") for option in prompt["options"]} == {None}
    assert prompt["reason"] == "Knight may Advance on someone unseen"


def test_a_path_preview_does_not_find_the_unseen():
    table = Tabletop("tactical", KNIGHT, STALKER)
    request = {"token": "knight", "path": [[2, -5]]}
    assert len(table.send("path.preview", **request)["provokes"]) == 1
    assert table.send("path.preview", "ann", **request)["provokes"] == []


def test_a_monsters_figures_stay_the_gms():
    table = Tabletop({"advance": {"halt_dc": "proficiency"}}, KNIGHT, SQUIRE, STALKER | {"conditions": []})
    table.override("pin", token="stalker", set={"speed": 55})
    table.act("stalker", "orders", orders={"advance": "always"})
    table.hit("stalker", "knight")
    assert "8 + Stalker's CR of 6" in table.prompt["reason"]
    [prompt] = table.send("state.get", "ann")["prompts"]
    assert prompt["dc"] == 14 and "CR" not in prompt["reason"]
    tokens = table.state("ann")["tokens"]
    assert "reach" not in tokens["stalker"] and tokens["squire"]["reach"] == 5
    assert "55" not in everything(table, "ann") and "always" not in everything(table, "ann")


def test_a_player_learns_who_is_awaited_and_not_the_question():
    table = Tabletop("tactical", KNIGHT, foe("ghoul", (2, 3)))
    result = table.move("knight", (2, 0), player="ann")
    assert (result["prompts"], result["waiting"]) == ([], {"token": "ghoul", "kind": "opportunity"})
    refused = refusal(table.declare, "knight", "ghoul", player="ann")
    assert (refused.code, refused.reply["waiting"]) == ("busy", result["waiting"])
    assert refused.message == "Play is waiting on Ghoul to settle the attack of opportunity"


def test_a_player_may_move_on_past_an_offer_to_slip():
    table = Tabletop({"advance": {}}, KNIGHT, foe("ghoul", (2, 3)))
    table.miss("knight", "ghoul")
    assert table.declare("knight", "ghoul", player="ann")["attacker"] == "knight"


@pytest.mark.parametrize(
    ("type", "fields"),
    [
        ("scene.update", {}),
        ("scene.sync", {"tokens": []}),
        ("turn.start", {"token": "knight", "round": 1}),
        ("gm.override", {"op": "pause"}),
        ("prompt.expire", {"prompt": "prompt-1"}),
        ("token.act", {"token": "squire", "action": "dodge"}),
        ("token.modifiers", {"token": "squire"}),
    ],
)
def test_what_a_player_may_not_send(type, fields):
    assert refusal(Tabletop("tactical", KNIGHT, SQUIRE).send, type, "ann", **fields).code == "forbidden"


def test_the_count_of_monsters_does_not_give_the_invisible_away():
    table = Tabletop("theatre", KNIGHT, *(STALKER | {"id": f"stalker{n}"} for n in range(4)))
    assert refusal(table.act, "knight", "rank", rank="back").message.endswith("and it is 4 to 1")
    assert "4" not in refusal(table.act, "knight", "rank", rank="back", player="ann").message


def test_a_monsters_overrides_stay_out_of_a_players_log():
    table = Tabletop("tactical", KNIGHT, foe("ghoul", (2, 3)))
    table.override("exempt", token="ghoul", rule="advance")
    table.override("pin", token="ghoul", set={"reach": 10})
    table.undo()
    assert [line.partition(".")[0] for line in table.log("ann")[1:]] == ["Undone: an override"]
