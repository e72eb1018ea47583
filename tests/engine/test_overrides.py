import pytest

from tests.tabletop import Tabletop, foe, ground, hero, refusal

KNIGHT, GHOUL, WIGHT = hero("knight", (2, 2)), foe("ghoul", (2, 3)), foe("wight", (3, 2))


def crypt(rules="tactical", **board):
    return Tabletop(rules, KNIGHT, GHOUL, WIGHT, **board)


def at_the_halt(**board):
    table = crypt(**board)
    table.hit("knight", "ghoul", damage=6)
    table.pick((2, 4), (2, 3))
    assert table.asking == ("halt", "ghoul")
    return table


def gm_reasons(attack):
    return [modifier["reason"] for modifier in attack["modifiers"] if modifier["rule"] == "gm"]


def test_a_modifier_for_one_target_waits_for_that_target():
    table = crypt("engagement")
    table.override("modifier", token="knight", target="wight", bonus=-2, label="Half cover", until="attack")
    assert table.miss("knight", "ghoul")["bonus"] == 0
    assert gm_reasons(table.miss("knight", "wight")) == ["-2: Half cover"]
    assert table.miss("knight", "wight")["bonus"] == 0


def test_a_cancelled_attack_does_not_use_a_modifier_up():
    table = crypt("engagement")
    table.override("modifier", token="knight", bonus=1, roll="advantage", label="Blessed")
    table.declare("knight", "ghoul")
    table.result("cancelled")
    assert gm_reasons(table.miss("knight", "ghoul")) == ["+1 and advantage: Blessed"]
    assert table.state()["overrides"] == []


@pytest.mark.parametrize(("until", "next_turn"), [("turn", 0), ("removed", 3)])
def test_how_long_a_modifier_lasts(until, next_turn):
    table = crypt("engagement")
    table.turn("knight")
    table.override("modifier", token="knight", bonus=3, label="Rage", until=until)
    assert [table.miss("knight", "ghoul")["bonus"] for _ in range(2)] == [3, 3]
    table.turn("ghoul")
    assert table.preview("knight", "ghoul")["bonus"] == next_turn


def test_advantage_and_disadvantage_cancel():
    table = Tabletop({"flanking": {}}, KNIGHT, GHOUL, hero("squire", (2, 4)))
    table.override("modifier", token="knight", roll="disadvantage", label="Fog")
    attack = table.preview("knight", "ghoul")
    assert [modifier["roll"] for modifier in attack["modifiers"]] == ["advantage", "disadvantage"]
    assert attack["roll"] == "normal"


def test_a_modifier_reaches_the_attack_that_is_waiting():
    table = crypt()
    waiting = table.declare("knight", "ghoul")
    now = table.override("modifier", token="knight", bonus=2, label="Stairs")["attack"]
    assert (now["id"], now["bonus"]) == (waiting["id"], 2)


def test_overrides_are_listed_and_removed_singly():
    table = crypt()
    reach = table.override("pin", token="ghoul", set={"reach": 10, "size": "small"})["override"]
    speed = table.override("pin", token="ghoul", set={"speed": 5})["override"]
    table.sync(KNIGHT, GHOUL | {"reach": 15}, WIGHT)
    assert table.token("ghoul")["overrides"] == [reach, speed]
    assert table.state()["overrides"][0]["reason"] == "Ghoul is corrected: reach 10, size small"
    table.override("remove", override=reach)
    assert [table.token("ghoul")[field] for field in ("reach", "size", "speed")] == [15, "medium", 5]
    assert refusal(table.override, "remove", override=reach).code == "not_allowed"


def test_a_pin_brings_an_attack_into_reach_before_it_is_rolled():
    table = Tabletop("tactical", KNIGHT, foe("ghoul", (2, 4)))
    attack = table.declare("knight", "ghoul")
    assert table.last["warnings"][0]["message"] == "Ghoul is 10 ft from Knight, beyond a reach of 5 ft"
    table.override("pin", token="knight", set={"reach": 10})
    assert table.last["attack"]["id"] == attack["id"] and table.token("knight")["focus"] == "ghoul"
    table.result("hit")
    assert table.asking == ("advance", "knight")


def test_an_exempt_attacker_is_told_why_it_has_no_bonus():
    table = Tabletop("engagement", KNIGHT, GHOUL, hero("squire", (2, 4)))
    table.miss("squire", "ghoul")
    table.override("exempt", token="knight", rule="engagement")
    [modifier] = table.miss("knight", "ghoul")["modifiers"]
    assert (modifier["bonus"], modifier["reason"]) == (0, "no bonus: Knight is exempt from Engagement")
    assert table.preview("squire", "ghoul")["bonus"] == 1


def test_an_exempt_attacker_is_not_drawn_after_a_slip():
    table = crypt()
    table.override("exempt", token="knight", rule="advance")
    table.miss("knight", "ghoul")
    assert {attacker_to for _, attacker_to in table.squares} == {None}


def test_exempting_the_one_who_is_asked_lets_the_walk_go_on():
    table = Tabletop("tactical", KNIGHT, GHOUL)
    table.move("ghoul", (2, 7))
    table.override("exempt", token="knight", rule="opportunity")
    assert table.asking is None and table.at("ghoul") == (2, 7)


def test_the_gm_sets_only_a_link_that_would_hold():
    table = crypt()
    table.override("focus", token="knight", target="wight")
    assert table.effects("focus", "token", "target", "rule") == [("knight", "wight", "gm")]
    refused = refusal(table.override, "focus", token="ghoul", target="wight")
    assert refused.message == "That engagement would not hold: Wight is not an enemy of Ghoul"
    table.override("focus", token="knight", target=None)
    assert table.token("knight")["focus"] is None


def test_a_refunded_reaction_can_be_spent_again():
    table = crypt()
    table.override("reaction", token="knight", available=False)
    assert refusal(table.act, "knight", "react").message == "Knight has already spent its reaction"
    table.override("reaction", token="knight", available=True)
    table.move("ghoul", (2, 7))
    assert table.asking == ("opportunity", "knight")


def test_the_gm_sets_the_dc_of_the_open_halt_only():
    table = at_the_halt()
    asked = table.prompt["id"]
    table.override("halt", dc=16)
    assert (table.prompt["id"], table.prompt["dc"]) == (asked, 16) and "set by the GM" in table.prompt["reason"]
    table.answer("str", total=15)
    assert table.at("ghoul") == (2, 4)
    assert refusal(table.override, "halt", dc=5).message == "No Halt is open"
    table.hit("knight", "wight")
    table.answer("suggested")
    assert table.prompt["dc"] == 10


@pytest.mark.parametrize(("result", "ends"), [("success", (2, 3)), ("failure", (2, 4))])
def test_the_gm_decides_a_halt(result, ends):
    table = at_the_halt()
    table.override("halt", result=result)
    assert table.asking is None and table.at("ghoul") == ends and table.token("ghoul")["reaction"]
    assert not any("cannot Halt" in line for line in table.log())


def test_a_granted_attack_is_free_and_the_open_question_comes_back():
    table = crypt({"advance": {}})
    table.act("wight", "react")
    table.hit("knight", "ghoul")
    table.override("opportunity", token="wight", target="knight")
    assert table.asking == ("opportunity", "wight") and table.prompt["rule"] == "gm"
    assert table.answer("take")["attack"]["cause"] == "opportunity"
    table.result("miss")
    table.answer("decline")
    assert table.asking == ("advance", "knight")


def test_cancelling_stops_a_walk_where_it_stands():
    table = Tabletop("tactical", KNIGHT, GHOUL)
    table.move("ghoul", (3, 3), (3, 7))
    table.override("cancel")
    assert table.asking is None and table.at("ghoul") == (3, 3)
    assert refusal(table.override, "cancel").message == "Nothing is open"


def test_while_paused_no_rule_applies():
    table = crypt()
    table.miss("knight", "ghoul")
    table.answer("decline")
    table.override("pause")
    table.move("ghoul", (2, 7))
    assert table.asking is None and table.at("ghoul") == (2, 7)
    assert table.hit("wight", "knight")["modifiers"] == [] and table.asking is None
    table.override("resume")
    assert set(table.effects("focus", "token", "target")) == {("knight", None), ("ghoul", None)}


def test_a_pause_stops_the_clock_and_keeps_the_question():
    table = at_the_halt()
    assert table.prompt["seconds_left"] == 30
    table.override("pause")
    table.move("wight", (6, 2))
    assert table.asking == ("halt", "ghoul") and table.prompt["seconds_left"] is None
    table.override("resume")
    assert table.prompt["seconds_left"] == 30


def test_changing_packs_says_what_is_dropped():
    table = crypt()
    table.hit("knight", "ghoul")
    table.override("rules", rules="third-edition")
    assert table.notices == [
        "Engagement is switched off, which drops who is engaged with whom",
        "Advance is switched off",
    ]
    assert table.asking is None and table.token("knight")["focus"] is None
    table.undo()
    assert table.asking == ("advance", "knight") and table.token("knight")["focus"] == "ghoul"


def test_switching_advance_off_under_its_halt_moves_nobody():
    table = at_the_halt(terrain=[ground("drop", (2, 4))])
    table.override("rules", rules="engagement")
    assert table.asking is None and table.at("ghoul") == (2, 3)


def test_leaving_ranks_needs_everyone_placed():
    table = Tabletop("theatre", hero("knight"), GHOUL)
    assert '"knight" needs a position' in refusal(table.override, "rules", rules="tactical").message
    assert table.state()["preset"] == "theatre"


def test_a_preset_takes_changes():
    table = crypt({"preset": "swashbuckling", "timeout": 5, "advance": {"ranged_slip": True}, "flanking": None})
    rules = table.state()["rules"]
    assert (rules["timeout"], rules["advance"]["obligatory"], rules["advance"]["ranged_slip"]) == (5, True, True)
    assert "flanking" not in rules and table.state()["preset"] is None


def test_an_ended_encounter_refuses_play_until_it_is_resumed():
    table = at_the_halt()
    table.override("end")
    assert table.asking is None and table.state()["status"] == "ended" and table.token("knight")["focus"] is None
    assert refusal(table.move, "knight", (0, 0)).code == "not_allowed"
    table.sync(KNIGHT, GHOUL, WIGHT)
    assert table.state()["status"] == "ended"
    table.override("resume")
    assert table.declare("knight", "ghoul")["attacker"] == "knight"


def test_a_player_cannot_use_a_pause_to_drop_a_halt():
    table = Tabletop("tactical", KNIGHT, GHOUL, WIGHT | {"owners": ["bob"]})
    table.hit("knight", "ghoul")
    table.answer("suggested")
    table.override("pause")
    assert refusal(table.declare, "wight", "knight", player="bob").code == "busy"
    table.declare("wight", "knight")
    assert "What was open is dropped, since play moved on during the pause" in table.log()


def test_grants_cannot_be_piled_up_without_end():
    table = crypt()
    for _ in range(32):
        table.game.send({"type": "gm.override", "op": "opportunity", "token": "wight", "target": "knight"})
    assert refusal(table.override, "opportunity", token="wight", target="knight").code == "not_allowed"


def test_a_refusal_under_a_granted_offer_is_still_a_refusal():
    table = crypt()
    table.hit("knight", "ghoul")
    table.override("opportunity", token="wight", target="knight")
    assert refusal(table.override, "halt", dc=5).message == "No Halt is open"


def test_nobody_points_at_a_token_removed_during_a_pause():
    table = crypt("engagement")
    table.miss("knight", "ghoul")
    table.override("pause")
    table.send("scene.update", remove=["ghoul"])
    assert table.token("knight")["focus"] is None
