"""A pack from outside goes wrong in play, and the traps that an author must not be able to fall into."""

import json

import pytest

from tests.packs.common import TUTORIAL, write
from tests.rules.common import is_quiet
from tests.tabletop import Tabletop, foe, hero, refusal

ADA, ORC = hero("ada", (4, 4), owners=["ann"]), foe("orc", (5, 4))
ASKS = 'Q = pack.question("mood", "the mood", title="{who:creature}?", help="Pick.")\nR = pack.reason("r", "why")\n'


def playing(tmp_path, body, *tokens):
    return Tabletop({"preset": "tactical", "mine": {}}, *(tokens or (ADA, ORC)), packs=[write(tmp_path, body)])


def on_hit(line, before=""):
    return f"{before}@pack.on_hit\ndef rule(play, attack):\n    {line}\n"


MISTAKES = [
    (on_hit("1 / 0"), "line 5: ZeroDivisionError"),
    (on_hit("raise SystemExit"), "line 5: SystemExit"),
    (on_hit("play.note(R())", 'R = pack.reason("r", "{who:creature} hits")\n'), "takes the figures ['who']"),
    (on_hit("play.note(R)", 'R = pack.reason("r", "hit")\n'), "a reason with its figures"),
    (on_hit("play.note(R(who=attack.target))", 'R = pack.reason("r", "{who} is hit")\n'), "{name:creature}"),
    (on_hit("play.set(S, attack.target, {1, 2})", 'S = pack.state("s", object)\n'), "cannot be stored"),
    (on_hit("play.set(S, attack.target, float('nan'))", 'S = pack.state("s", float)\n'), "nan cannot be stored"),
    (on_hit("play.set(S, attack.target, 'yes')", 'S = pack.state("s", bool)\n'), "holds bool"),
    (on_hit("S and None", 'S = pack.state("s", bool)\n'), "as STATE[creature]"),
    (on_hit("raise Refusal(R())", 'R = pack.reason("r", "no")\n'), "elsewhere, warn"),
    (on_hit("return 'something'"), "must return nothing"),
    (
        on_hit("play.choose(lambda fight: Choice(Q, attack.target, R(), ['a'], details={'x': 1}))", ASKS),
        'declare the detail "x"',
    ),
    (
        on_hit("play.choose(lambda fight: Choice(Q, attack.target, R(), ['a']))", ASKS.replace("Pick.", "{nope}")),
        "names {nope}",
    ),
    ("@pack.on_speed\ndef rule(fight, creature, speed):\n    pass\n", "line 3: TypeError: rule must return a speed"),
]


@pytest.mark.parametrize(("body", "words"), MISTAKES, ids=[words for _, words in MISTAKES])
def test_it_is_switched_off_with_one_message_and_play_goes_on(tmp_path, body, words):
    table = playing(tmp_path, body)
    table.edit("ada", orders={"advance": "never"})
    table.hit("ada", "orc", damage=3)
    [notice] = table.notices
    assert words in notice and "mine.py, line" in notice
    assert "Ada hits Orc for 3" in table.log() and "mine" not in table.state()["rules"]
    assert "mine.py" not in json.dumps(table.log("ann"))
    table.edit("ada", orders={})
    table.hit("ada", "orc")
    assert table.notices == [] and table.asking == ("advance", "ada")


def test_nothing_may_be_asked_as_the_board_changes(tmp_path):
    body = ASKS + "@pack.on_board_change\ndef rule(play, changed):\n    play.choose(lambda fight: None)\n"
    table = playing(tmp_path, body)
    assert "nothing may be asked" in table.notices[0] and len(table.state()["tokens"]) == 2


def test_a_fault_after_its_own_question_closes_that_question(tmp_path):
    table = playing(tmp_path, on_hit("play.choose(lambda fight: Choice(Q, attack.target, R(), ['a'])) and 1 / 0", ASKS))
    table.hit("ada", "orc")
    table.answer("decline")
    table.answer("a")
    assert is_quiet(table) and "ZeroDivisionError" in table.notices[0]


def test_a_fault_in_its_own_act_refuses_that_act_alone(tmp_path):
    table = playing(tmp_path, '@pack.act("boom", "Boom")\ndef boom(play, me):\n    raise ValueError("a secret")\n')
    before = table.send("state.get")
    assert refusal(table.act, "ada", "boom").message.endswith("mine.py, line 5: ValueError: a secret")
    assert "secret" not in refusal(table.act, "ada", "boom", player="ann").message
    assert table.send("state.get") == before


def test_a_fault_in_looking_leaves_the_rest_to_be_seen(tmp_path):
    body = """
    @pack.on_modifiers
    def rule(fight, attack, edge):
        edge.add(None)
    @pack.shows("x", "token", Field("X", int))
    def show(fight):
        return 7
    """
    table = playing(tmp_path, body)
    assert table.preview("ada", "orc")["modifiers"][0]["rule"] == "engagement"
    state = table.state()
    assert "mine" in state["rules"] and len(state["tokens"]) == 2 and "line 6" in state["problems"][0]


def test_state_is_stored_as_json_is_read_as_a_copy_and_is_the_packs_own(tmp_path):
    body = """
    S, R = pack.state("focus", list), pack.reason("r", "{held}")
    @pack.on_hit
    def rule(play, attack):
        play.set(S, attack.attacker, (1, (2, pack.name)))
        S[attack.attacker].append("scribble")
    @pack.on_miss
    def tell(play, attack):
        play.note(R(held=repr(S[attack.attacker])))
    """
    packs = [write(tmp_path, body, name) for name in ("one", "two")]
    table = Tabletop({"engagement": {}, "one": {}, "two": {}}, ADA, ORC, packs=packs)
    table.hit("ada", "orc")
    table.miss("ada", "orc")
    assert table.log()[-2:] == ["[1, [2, 'one']]", "[1, [2, 'two']]"] and table.token("ada")["focus"] == "orc"


@pytest.mark.parametrize(
    ("figure", "value"), [("{helper:creature}", "one"), ("{helper:creatures}", "[one]"), ("{helper}", "one.id")]
)
def test_a_creature_is_kept_secret_whatever_its_figure_is_called(tmp_path, figure, value):
    body = on_hit(
        f"[play.note(R(helper={value})) for one in play.fight.creatures]", f'R = pack.reason("r", "seen: {figure}")\n'
    )
    table = playing(tmp_path, body, ADA, ORC, foe("stalker", (9, 9), conditions=["invisible"]))
    table.hit("ada", "orc")
    table.answer("decline")
    assert [sum(text.startswith("seen") for text in table.log(who)) for who in (None, "ann")] == [3, 2]


def bashing():
    table = Tabletop({"shield_bash": {}}, ADA | {"features": ["shield-bash"]}, ORC, packs=[TUTORIAL])
    table.act("ada", "bash", target="orc")
    return table


@pytest.mark.parametrize(
    "change",
    [
        lambda table: table.edit("orc", at=[9, 9]),
        lambda table: table.send("scene.update", remove=["orc"]),
        lambda table: table.override("rules", rules="engagement"),
        lambda table: table.override("exempt", token="orc", rule="shield_bash"),
    ],
)
def test_the_engine_asks_again_after_a_change_and_checks_that_the_pack_is_still_on(change):
    table = bashing()
    change(table)
    assert is_quiet(table) and not table.forced


def test_its_acts_are_validated_and_cannot_name_the_unknown():
    table = bashing()
    assert refusal(table.act, "ada", "bash").path == "/target"
    assert refusal(table.override, "rules", rules={"shield_bash": {"feet": 1}}).path == "/rules/shield_bash/feet"
    table.edit("orc", hidden=True)
    assert refusal(table.act, "ada", "bash", target="orc", player="ann").code == "unknown_token"
