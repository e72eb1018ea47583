import asyncio
import json
import sqlite3
import weakref
from contextlib import closing

import pytest

from sidecar.rules import PACKS
from sidecar.server.storage.database import FILE, StorageError
from sidecar.server.storage.formats import FORMAT
from sidecar.server.storage.journal import Journal
from sidecar.simulator.simulation import Disturbed
from sidecar.wire.presets import BUILT_IN
from tests.tabletop import foe, hero

SCENE = {"type": "scene.sync", "id": "sync", "tokens": [hero("knight", (2, 2)), foe("ghoul", (2, 3))]}
ATTACK = {"type": "attack.declare", "id": "attack", "attacker": "knight", "target": "ghoul"}


@pytest.fixture
def send(tmp_path):
    """The server without its sockets, on one event loop, with one encounter synced."""
    server = Disturbed(tmp_path, BUILT_IN)
    with asyncio.Runner() as runner:

        def send(request, **fields):
            return runner.run(server.send(request | fields))[0]

        send.server = server
        send(SCENE)
        yield send
    server.close()


def tamper(folder, sql):
    with closing(sqlite3.connect(folder / FILE)) as db, db:
        db.execute(sql)


def test_every_commit_is_durable(send):
    assert send.server.service.journal.db.run("PRAGMA synchronous") == [(2,)]


def test_a_full_disk_refuses_and_stores_nothing_and_play_resumes_with_room(send):
    run = send.server.service.journal.db.run
    run("PRAGMA max_page_count = 1")
    walls = [{"from": [n, 0], "to": [n, 1]} for n in range(500)]
    room = send.server.service.rooms.open["simulated"]
    for encounter in ("simulated", "new"):
        refused = send(SCENE, id="big", walls=walls, encounter=encounter)
        assert refused["code"] == "storage" and "the disk is full" in refused["message"]
    assert send({"type": "state.get"})["state"]["walls"] == []
    assert send({"type": "state.get"}, encounter="new")["code"] == "unknown_encounter"
    assert send.server.service.rooms.open == {"simulated": room}
    run("PRAGMA max_page_count = 100000")
    assert send(SCENE, id="big", walls=walls)["revision"] == 2
    assert run("PRAGMA integrity_check") == [("ok",)]


def test_a_bug_in_a_rule_stores_nothing_and_harms_no_other_encounter(send, monkeypatch, caplog):
    send(SCENE, encounter="other", rules="old-school")
    before = send({"type": "state.get"})
    with monkeypatch.context() as patch:
        patch.setattr("sidecar.rules.engagement.broken", lambda *_: 1 / 0)
        assert send(ATTACK)["code"] == "internal" and "ZeroDivisionError" in caplog.text
        assert send(ATTACK, encounter="other")["attack"]
    assert send({"type": "state.get"}) == before
    assert send(ATTACK)["revision"] == 2


def test_a_fight_opens_at_its_question_though_every_rule_is_broken(send, monkeypatch):
    send({"type": "attack.result", "id": "hit", "attack": send(ATTACK)["attack"]["id"], "outcome": "hit"})
    before = send({"type": "state.get"})
    for pack in PACKS:
        monkeypatch.setattr(pack, "hooks", [(moment, lambda *_: 1 / 0) for moment, _ in pack.hooks])
    send.server.restart()
    assert send({"type": "state.get"})["state"] == before["state"]


def test_idle_encounters_leave_memory_unless_a_clock_runs(send):
    rooms = send.server.service.rooms
    send(SCENE, encounter="waiting")
    send({"type": "token.move", "id": "walk", "token": "ghoul", "path": [[2, 9]]}, encounter="waiting")
    rooms.sweep()
    assert len(rooms.open) == 2
    fight = weakref.ref(rooms.open["simulated"].game.fight)
    rooms.sweep(idle=0)
    assert fight() is None
    assert len(rooms.open) == 1
    assert send(ATTACK)["revision"] == 2


@pytest.mark.parametrize("damage", ["UPDATE requests SET facts = x'5b00'", "DELETE FROM requests WHERE id = 'sync'"])
def test_a_damaged_encounter_is_reported_and_can_be_deleted(send, tmp_path, damage):
    send(ATTACK)
    send.server.close()
    tamper(tmp_path, damage)
    send.server.restart()
    assert "is damaged in this fight" in send({"type": "state.get"})["message"]
    assert send(SCENE, encounter="other")["revision"] == 1
    assert send({"type": "encounter.delete"})["type"] == "result"


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda folder: tamper(folder, f"PRAGMA user_version = {FORMAT + 1}"), "upgrade melee-sidecar"),
        (lambda folder: tamper(folder, "PRAGMA application_id = 7"), "some other program's"),
        (lambda folder: (folder / FILE).write_text(json.dumps(SCENE) * 50), "damaged or not a journal"),
        (lambda folder: (folder / FILE).write_bytes((folder / FILE).read_bytes()[:5000]), "damaged"),
    ],
)
def test_a_journal_that_cannot_be_used_is_left_untouched(tmp_path, spoil, words):
    Journal(tmp_path).close()
    spoil(tmp_path)
    before = (tmp_path / FILE).read_bytes()
    with pytest.raises(StorageError, match=words):
        Journal(tmp_path)
    assert (tmp_path / FILE).read_bytes() == before


def test_a_locked_journal_is_reported(tmp_path):
    Journal(tmp_path).close()
    with closing(sqlite3.connect(tmp_path / FILE, isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        with pytest.raises(StorageError, match="in use by another program"):
            Journal(tmp_path, patience=0)


def test_only_extending_or_amending_starts_a_running_clock_anew(send):
    attack = {"type": "attack.result", "attack": send(ATTACK)["attack"]["id"], "outcome": "hit"}
    [prompt] = send(attack, id="hit")["prompts"]
    room, log = send.server.service.rooms.open["simulated"], send({"type": "log.get"})["log"]
    clock = room.clock
    send({"type": "scene.update", "id": "edit", "tokens": [{"id": "ghoul", "speed": 20}]})
    assert room.clock is clock
    assert send({"type": "prompt.extend", "id": "more", "prompt": prompt["id"]})["prompts"] == [prompt]
    assert room.clock is not clock and send({"type": "log.get"})["log"] == log
    clock = room.clock
    assert send(attack, id="damage", damage=5)["prompts"] == [prompt] and room.clock is not clock


def test_reading_the_log_of_an_old_fight_starts_no_clock(send):
    send({"type": "token.move", "id": "walk", "token": "ghoul", "path": [[2, 9]]})
    send.server.restart()
    assert send({"type": "log.get"})["prompts"][0]["seconds_left"] is None
    assert send({"type": "state.get"})["prompts"][0]["seconds_left"] > 0
