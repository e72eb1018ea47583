"""A result that is reported again: what stays open to it, and what follows from it."""

import pytest

from sidecar.pack import Offer, Pack
from tests.engine.test_undo import GHOUL, KNIGHT, pushed_over
from tests.tabletop import Tabletop, foe, ground, hero, refusal


def test_greater_damage_turns_a_kept_save_into_a_failure():
    table, attack = pushed_over(terrain=[ground("drop", (2, 4))])
    assert table.at("ghoul") == (2, 3)
    table.result("hit", attack, damage=26)
    assert table.asking is None and table.forced == {"ghoul": (2, 4), "knight": (2, 3)} and len(table.notices) == 1
    table.result("hit", attack, damage=28)
    assert table.last["effects"] == []


def test_late_damage_changes_the_dc_of_the_open_halt():
    table = Tabletop("tactical", KNIGHT, GHOUL)
    attack = table.hit("knight", "ghoul")
    table.answer("suggested")
    asked = table.prompt
    table.result("hit", attack, damage=30)
    assert (table.prompt["id"], asked["damage"], table.prompt["dc"]) == (asked["id"], None, 15)


def test_the_same_result_again_changes_nothing():
    table, attack = pushed_over()
    revision = table.last["revision"]
    assert table.result("hit", attack, damage=6)["revision"] == revision


def test_an_amendment_in_a_walk_asks_only_what_is_new():
    table = Tabletop("tactical", KNIGHT, hero("squire", (3, 6)), GHOUL)
    table.override("exempt", token="ghoul", rule="opportunity")
    table.move("ghoul", (2, 9))
    first = table.answer("take")["attack"]
    table.result("hit")
    table.answer("decline")
    table.answer("take")
    table.result("miss")
    table.answer("decline")
    assert table.at("ghoul") == (2, 9)
    table.result("miss", first)
    assert table.asking == ("slip", "ghoul") and table.forced == {"ghoul": (2, 3)}
    table.answer("decline")
    assert table.asking is None and table.at("ghoul") == (2, 9) and not table.token("squire")["reaction"]


def test_a_kill_known_late_ends_the_walk_where_it_was_struck():
    table = Tabletop({"opportunity": {}}, KNIGHT, GHOUL)
    table.move("ghoul", (2, 9))
    attack = table.answer("take")["attack"]
    table.result("hit")
    table.edit("ghoul", conditions=["dead"])
    table.result("hit", attack, damage=22, down="dead")
    assert table.forced == {"ghoul": (2, 3)} and table.effects("condition", "condition") == []


def test_the_target_may_amend_but_not_roll_for_the_attacker():
    table = Tabletop("engagement", KNIGHT, GHOUL)
    attack = table.declare("knight", "ghoul")
    assert refusal(table.result, "miss", attack, player="bob").code == "forbidden"
    table.result("hit", attack, player="ann")
    assert refusal(table.result, "miss", attack, player="eve").code == "forbidden"
    table.result("miss", attack, player="bob")
    assert table.log()[-2:] == ["The result of Knight's attack on Ghoul is amended to a miss", "Knight misses Ghoul"]


def test_amendable_attacks_are_listed_in_the_order_made():
    guards = [hero(f"guard{n}", (1 + n, 2), initiative=n) for n in range(3)]
    table = Tabletop({"opportunity": {}}, *guards, GHOUL, side_orders={"party": {"opportunity": "always"}})
    table.move("ghoul", (2, 9))
    while table.last["attack"]:
        table.result("miss")
    table.send("attack.preview", attacker="guard0", target="ghoul")
    assert [attack["attacker"] for attack in table.state()["amendable"]] == ["guard2", "guard1", "guard0"]


QUIET = {
    "orders": lambda table: table.act("ghoul", "orders", orders={"advance": "never"}),
    "stance": lambda table: table.act("ghoul", "dodge"),
    "pause": lambda table: (table.override("pause"), table.override("resume")),
    "override": lambda table: table.override("modifier", token="knight", bonus=1, label="Bless"),
    "placement": lambda table: table.move("rat", (7, 7), mode="place"),
    "turn, undone": lambda table: (table.turn("ghoul"), table.undo()),
    "walk, undone": lambda table: (table.move("rat", (7, 7)), table.undo()),
}


@pytest.mark.parametrize("between", QUIET.values(), ids=QUIET)
def test_what_asks_nothing_leaves_amending_open_and_outlasts_it(between):
    amended, plain = (Tabletop("engagement", KNIGHT, GHOUL, foe("rat", (9, 9))) for _ in range(2))
    attack = amended.hit("knight", "ghoul", down="dead")
    plain.miss("knight", "ghoul")
    for table in (amended, plain):
        between(table)
    amended.result("miss", attack)
    assert amended.state() == plain.state() | {"redo": None}


@pytest.mark.parametrize(
    "moving_on",
    [
        lambda table: table.turn("ghoul"),
        lambda table: table.move("knight", (1, 1)),
        lambda table: table.override("opportunity", token="ghoul", target="knight"),
    ],
)
def test_what_begins_an_action_closes_amending(moving_on):
    table, attack = pushed_over()
    moving_on(table)
    assert refusal(table.result, "miss", attack).code == "stale"


def test_an_act_beside_an_attack_has_its_own_place_in_the_record():
    table = Tabletop({"preset": "tactical", "cheering": {}}, KNIGHT, GHOUL, packs=[cheering()])
    table.hit("knight", "ghoul")
    table.answer("suggested")
    attack = table.answer("decline")["revision"] - 3
    cheer = table.act("knight", "cheer")["revision"]
    record = table.send("log.get", record=True)["record"]
    assert [(one["action"], one["lines"][-1]) for one in record] == [
        (attack, "Knight Advances, driving Ghoul back"),
        (cheer, "Knight cheers"),
    ]
    assert table.send("log.get", record=True, after=attack)["record"] == record[1:]


def cheering():
    pack = Pack("cheering", title="Cheering", about="A creature may cheer.")
    cheers = pack.reason("cheers", "{who:creature} cheers", brief=True)
    pack.act("cheer", "Cheer")(lambda play, me: play.note(cheers(who=me)))
    return pack


@pytest.mark.parametrize("op", ["halt", "roll"])
def test_a_halt_that_the_gm_decided_stands_when_the_damage_comes(op):
    table = Tabletop("tactical", KNIGHT, GHOUL)
    attack = table.hit("knight", "ghoul")
    table.answer("suggested")
    table.override(op, result="success")
    table.result("hit", attack, damage=40)
    assert table.asking is None and table.at("ghoul") == (2, 3) and table.state()["amendable"][0]["damage"] == 40


def two_strike_at_a_runner():
    """The ghoul runs from the knight, and then from the squire, whose push the GM rules that it Halts."""
    table = Tabletop(
        "tactical",
        KNIGHT,
        hero("squire", (3, 6)),
        GHOUL | {"traits": ["shield"]},
        side_orders={"party": {"opportunity": "always"}},
    )
    first = table.move("ghoul", (2, 9))["attack"]
    table.result("miss")
    table.answer("decline")
    table.result("hit")
    table.answer("suggested")
    table.override("roll", result="success")
    return table, first


def test_the_gms_ruling_waits_for_its_own_roll():
    table, first = two_strike_at_a_runner()
    table.result("hit", first)
    table.answer("suggested")
    assert table.asking == ("halt", "ghoul") and table.prompt["attacker"] == "knight"
    table.answer("str", total=25)
    assert table.asking is None and table.at("ghoul") == (2, 9)


def flanked(second, ac=17):
    """Ada's attack of opportunity on the goblin comes first. Then the hobgoblin, flanking with it, strikes Ada."""
    pack = Pack("revenge", title="Revenge", about="The hobgoblin strikes back.")
    question = pack.question("revenge", "revenge", title="{who:creature} may strike back", help="It is free.")
    reason = pack.reason("revenge", "{who:creature} may strike back")

    def build(fight, attack):
        [avenger] = [one for one in fight.creatures if one.id == "hobgoblin"]
        return Offer(question, avenger, reason(who=avenger), attack.attacker, free=True)

    pack.after_attack(lambda play, attack: attack.cause == "action" and play.offer(build, attack))
    tokens = hero("ada", (2, 2), sheet={"ac": ac}), foe("goblin", (2, 1)), foe("hobgoblin", (2, 3))
    table = Tabletop({"flanking": {"bonus": 2}, "revenge": {}}, *tokens, packs=[pack])
    first = table.hit("ada", "goblin")
    assert table.answer("take")["attack"]["bonus"] == 2
    table.result(**second)
    return table, first


def verdict(table):
    return {field: table.state()["amendable"][1].get(field) for field in ("outcome", "total", "damage")}


def test_a_judged_roll_is_judged_anew_when_its_flank_goes_and_comes_back():
    table, first = flanked({"outcome": "rolled", "natural": 14, "total": 18, "damage": 7})
    table.result("hit", first, down="dead")
    assert verdict(table) == {"outcome": "miss", "total": 16, "damage": None}
    assert table.notices == [
        "Hobgoblin's attack on Ada now has +0, where it was rolled with +2, so it misses. Restore the hit points"
    ]
    assert table.log("ann")[-1] == "Hobgoblin misses Ada"
    table.result("hit", first)
    assert verdict(table) == {"outcome": "hit", "total": 18, "damage": 7} and "so it hits" in table.notices[0]


def test_nothing_is_said_of_a_judged_roll_that_hits_all_the_same():
    table, first = flanked({"outcome": "rolled", "natural": 14, "total": 18}, ac=10)
    table.result("hit", first, down="dead")
    assert verdict(table) == {"outcome": "hit", "total": 16, "damage": None} and table.notices == []


def test_of_any_other_roll_the_gm_is_told_once():
    table, first = flanked({"outcome": "hit", "damage": 7})
    table.result("hit", first, down="dead")
    assert verdict(table) == {"outcome": "hit", "total": None, "damage": 7}
    assert table.notices == [
        "Hobgoblin's attack on Ada now has +0, where it was rolled with +2. Amend it if that changes its result"
    ]
    table.result("hit", first, down="dead", damage=9)
    assert table.notices == [] and "rolled with" not in str(table.log("ann"))


@pytest.mark.parametrize(("counts", "ac", "shieldless"), [("ascending", 15, 14), ("descending", 4, 5)])
def test_a_new_roll_amends(counts, ac, shieldless):
    rules = {"preset": "old-school", "armour": {"armour_class": counts}}
    table = Tabletop(rules, KNIGHT, GHOUL | {"traits": ["shield"], "sheet": {"ac": ac}})
    table.act("ghoul", "retreat")
    attack = table.declare("knight", "ghoul")
    table.result("rolled", natural=10, total=13, damage=4)
    assert table.state()["amendable"][0]["outcome"] == "miss"
    table.result("rolled", attack, natural=11, total=14)
    [result] = table.state()["amendable"]
    assert (result["outcome"], result["natural"], result["damage"]) == ("hit", 11, 4)
    assert f"Knight rolls 11 on the d20, 14 in all against AC {shieldless}" in table.log()


@pytest.mark.parametrize(("said", "critical"), [({}, True), ({"critical": False}, False)])
def test_a_hit_on_the_helpless_is_critical_unless_its_result_says_not(said, critical):
    table = Tabletop("engagement", KNIGHT, GHOUL | {"conditions": ["paralyzed"]})
    attack = table.miss("knight", "ghoul")
    table.result("hit", attack, keep=True, **said)
    table.result("hit", attack, keep=True, damage=9)
    assert table.state()["amendable"][0]["critical"] is critical


def test_an_amendment_that_would_replay_too_much_is_refused():
    table, attack = pushed_over()
    for number in range(500):
        table.game.send({"type": "scene.update", "title": str(number)})
    assert "changed too often" in refusal(table.result, "miss", attack).message
