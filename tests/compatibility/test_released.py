"""What a release stored and said, which every later release must still open and say.

Never regenerate these files. A new format or message gets a new folder beside the old.
"""

import json
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from sidecar.cli import main
from sidecar.engine.play.catalog import Rulebook
from sidecar.scenario.playing import play
from sidecar.scenario.reading import read_scenario
from sidecar.wire.game import Game
from sidecar.wire.presets import BUILT_IN
from sidecar.wire.requests.schemas import request_types
from sidecar.wire.views.english import PHRASES
from tests.contract import check_reply
from tests.process import Sidecar

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/exchange.jsonl"))
MAY_CHANGE = {"reason", "message", "text", "undo", "about", "hint", "version", "key", "updated", "seconds_left"}
MAY_CHANGE |= {"bytes", "space", "help", "halves", "question", "obstacle", "lines", "data"}
MAY_GROW = {"examples", "presets", "packs", "systems", "settings", "choices", "conflicts", "log"}
BEFORE_THE_RULEBOOK = {"format-1", "format-1-doors", "format-1-prompts", "format-2", "format-2-setup"}
NOW_STANDARD = {"conditions.dodging", "conditions.hampered", "conditions.prone_near"}
JOURNALS = sorted(path.parent for path in Path(__file__).parent.glob("*/journal.sqlite"))
PROMPTS = Path(__file__).parent / "format-1-prompts"
by_release = pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)


def keeps(now, then, field=None):
    """Whether all that was said then is still said. Fields may be added, and sentences reworded."""
    if field in MAY_CHANGE:
        return type(now) is type(then)
    if isinstance(then, dict):
        return isinstance(now, dict) and all(key in now and keeps(now[key], then[key], key) for key in then)
    if isinstance(then, list) and field in MAY_GROW:
        return all(any(keeps(item, old) for item in now) for old in then)
    if isinstance(then, list):
        return isinstance(now, list) and len(now) == len(then) and all(map(keeps, now, then))
    return now == then


def as_before_the_rulebook(now):
    """Less what 5e's conditions, grapples and riders have added on purpose since formats 1 and 2 were recorded."""
    if isinstance(now, list):
        return [as_before_the_rulebook(item) for item in now]
    if not isinstance(now, dict):
        return now
    now = {field: as_before_the_rulebook(value) for field, value in now.items()}
    if isinstance(now.get("orders"), list):
        now["orders"] = [order for order in now["orders"] if order not in ("escape", "saddle")]
    if "actions" in now:
        now["actions"] = [act for act in now["actions"] if act["action"] != "reckless"]
    if any(modifier["code"] in NOW_STANDARD for modifier in now.get("modifiers", ())):
        now["modifiers"] = [modifier for modifier in now["modifiers"] if modifier["code"] not in NOW_STANDARD]
        [now["roll"]] = {modifier["roll"] for modifier in now["modifiers"]} - {"normal"} or {"normal"}
    return now


def less_what_has_gone(then, packs):
    """A flag no longer lists its two values, nor a token the orders of packs that are off."""
    if isinstance(then, list):
        return [less_what_has_gone(item, packs) for item in then]
    if not isinstance(then, dict):
        return then
    then = {field: less_what_has_gone(value, packs) for field, value in then.items()}
    if then.get("choices") in ([False, True], [True, False]):
        then["choices"] = None
    if orders := then.get("orders_in_force"):
        then["orders_in_force"] = {name: orders[name] for name in orders if BUILT_IN.orders[name].rule in packs}
    return then


def replay(sidecar, recording):
    entries = [json.loads(line) for line in recording.read_text("utf-8").splitlines()]
    packs = set()
    with sidecar.socket() as connection:
        for entry in entries:
            connection.send(json.dumps(entry["request"]))
            for then in entry["replies"]:
                now = check_reply(entry["request"]["type"], json.loads(connection.recv(timeout=30)), reference=False)
                packs = Rulebook(now["state"]["rules"], BUILT_IN).on if "state" in now else packs
                then = less_what_has_gone(then, packs)
                if recording.parent.name in BEFORE_THE_RULEBOOK:
                    now = as_before_the_rulebook(now)
                    if "as" in entry["request"] and "title" in then.get("state", ()):
                        # A fight's title can give its surprise away, so it is the GM's.
                        then["state"]["title"] = None
                assert keeps(now, then), f"{entry['request']} was answered with {then}, and now with {now}"
    return {entry["request"]["type"] for entry in entries}


@by_release
def test_a_recorded_exchange_is_still_answered_alike(sidecar, release):
    assert "hello" in replay(sidecar, release / "exchange.jsonl")


def test_every_type_of_request_is_in_some_recording():
    lines = [line for release in RELEASES for line in (release / "exchange.jsonl").read_text("utf-8").splitlines()]
    assert {json.loads(line)["request"]["type"] for line in lines} == request_types()


@pytest.mark.parametrize("release", JOURNALS, ids=lambda path: path.name)
def test_a_stored_encounter_opens_at_its_question_and_plays_on(tmp_path, release):
    shutil.copy(release / "journal.sqlite", tmp_path)
    sidecar = Sidecar(tmp_path)
    try:
        assert {"state.get", "prompt.answer", "gm.undo"} <= replay(sidecar, release / "resumed.jsonl")
    finally:
        sidecar.kill()


@pytest.mark.parametrize("backup", sorted(Path(__file__).parent.glob("*/*.backup")), ids=lambda path: path.parent.name)
def test_a_backup_restores_with_its_picture_and_its_players_key(tmp_path, backup):
    assert CliRunner().invoke(main, ["restore", str(backup), "--yes", "--data", str(tmp_path)]).exit_code == 0
    sidecar = Sidecar(tmp_path)
    try:
        assert {"picture.get", "key.issue"} <= replay(sidecar, backup.with_name("resumed.jsonl"))
    finally:
        sidecar.kill()


@pytest.mark.parametrize("setup", sorted(Path(__file__).parent.glob("*/setup.json")), ids=lambda path: path.parent.name)
def test_a_stored_pairing_still_lets_its_tabletop_in(tmp_path, setup):
    shutil.copy(setup, tmp_path)
    sidecar = Sidecar(tmp_path)
    try:
        assert "scene.sync" in replay(sidecar, setup.with_name("resumed.jsonl"))
    finally:
        sidecar.kill()


def test_a_journal_is_kept_open_at_each_kind_of_prompt():
    entries = map(json.loads, (PROMPTS / "resumed.jsonl").read_text("utf-8").splitlines())
    kinds = {entry["replies"][0]["waiting"]["kind"] for entry in entries if entry["request"]["type"] == "state.get"}
    assert kinds == {"advance", "dodge", "halt", "slip", "opportunity", "first_strike", "attack"}


def test_an_export_still_plays_with_the_ids_that_it_names():
    *_, last = play(read_scenario((PROMPTS / "export.yaml").read_text("utf-8")), Game())
    assert (last.result["revision"], last.result["effects"][0]["condition"]) == (11, "dead")


@pytest.mark.parametrize(("exact", "mark"), [("true", ""), ("true", ", repeat: true"), ("false", ", repeat: true")])
def test_an_act_that_an_old_export_counted_is_still_a_step_and_needs_no_special_request(exact, mark):
    text = f"""exact: {exact}
rules: {{advance: {{}}}}
tokens: [{{id: ada, side: party, at: [4, 4]}}, {{id: orc, side: foes, at: [5, 4]}}]
steps:
  - {{type: attack.declare, attacker: ada, target: orc}}
  - {{type: attack.result, outcome: hit}}
  - {{type: token.act, token: ada, action: dodge, on: false{mark}}}
  - {{type: gm.undo}}
"""
    played, live = list(play(read_scenario(text), Game())), Game()
    assert [one.result["revision"] for one in played] == [1, 2, 3, 4, 5]
    assert [live.send(one.request) for one in played][-1]["prompts"][0]["kind"] == "advance"
    assert live.send({"type": "token.act", "token": "ada", "action": "dodge", "repeat": True})["path"] == "/repeat"


@pytest.mark.parametrize("codes", sorted(Path(__file__).parent.glob("*/codes.txt")), ids=lambda path: path.parent.name)
def test_every_code_that_may_be_stored_still_has_words(codes):
    assert set(codes.read_text("utf-8").split()) <= {*PHRASES, *BUILT_IN.reasons}
