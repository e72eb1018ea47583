"""What a restore brings back, and what it must not."""

import base64
import gzip
import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from websockets.exceptions import ConnectionClosed

from sidecar.server.storage.database import FILE
from tests.chromium import TUTORIAL
from tests.cli.common import DUEL, FROZEN, files_in, query, run
from tests.contract import check_reply
from tests.process import KEY, Sidecar

HOUSE_RULE = {"preset": "tactical", "shield_bash": {}}


def is_good(sidecar, key):
    with sidecar.client(key=key) as client:
        return client.hello["type"] == "result"


@pytest.fixture
def night(sidecar, tmp_path):
    """A backup with a house rule, and the keys that were good when it was made."""
    (sidecar.data / "packs" / "tables" / "__pycache__").mkdir(parents=True)
    (sidecar.data / "packs" / "tables" / "crits.txt").write_text("20")
    (sidecar.data / "packs" / "tables" / "__pycache__" / "junk").touch()
    shutil.copy(TUTORIAL, sidecar.data / "packs")
    sidecar.kill()
    sidecar.start()
    keys = {}
    with sidecar.client() as gm:
        for encounter, players in {"crypt": ["ann", "bob", "cy", "dee"], "bridge": ["cy"], "tower": ["eve"]}.items():
            gm.send("scene.sync", encounter=encounter, tokens=DUEL, rules=HOUSE_RULE)
            keys |= {(encounter, one): gm.send("key.issue", encounter=encounter, player=one)["key"] for one in players}
    run("backup", tmp_path / "night.backup", "--data", sidecar.data)
    return tmp_path / "night.backup", keys


@pytest.mark.parametrize("journal", ["sound", "damaged"])
def test_a_key_that_has_ended_in_any_way_stays_ended(sidecar, night, journal):
    file, keys = night
    with sidecar.client("crypt") as gm:
        gm.send("key.revoke", player="ann")
        gm.send("key.issue", player="bob")
        gm.send("key.move", encounter="bridge", to="crypt")
        gm.send("encounter.delete", encounter="tower")
    sidecar.kill()
    if journal == "damaged":
        (sidecar.data / FILE).write_text("damaged" * 999)
        (sidecar.data / f"{FILE}-wal").unlink()
    run("restore", file, "--yes", "--data", sidecar.data)
    sidecar.start()
    assert {holder for holder, key in keys.items() if is_good(sidecar, key)} == {("crypt", "dee"), ("bridge", "cy")}
    with sidecar.client("crypt") as gm:
        assert gm.send("key.list")["players"] == ["dee"]


def test_keys_end_with_the_gms_key_and_no_restore_brings_them_back(sidecar, night, monkeypatch):
    file, keys = night
    for gm_key in ("another-key-for-the-gm", KEY):
        monkeypatch.setattr("tests.process.KEY", gm_key)
        sidecar.kill()
        run("restore", file, "--yes", "--data", sidecar.data)
        sidecar.start()
        assert not is_good(sidecar, keys["crypt", "ann"])


def test_a_later_backup_takes_what_was_revoked_to_a_new_computer(sidecar, night, tmp_path):
    file, keys = night
    with sidecar.client("crypt") as gm:
        gm.send("key.revoke", player="ann")
    run("backup", tmp_path / "later.backup", "--data", sidecar.data)
    sidecar.kill()
    sidecar.data = tmp_path / "new"
    for backup in (tmp_path / "later.backup", file):
        run("restore", backup, "--yes", "--data", sidecar.data)
    sidecar.start()
    assert (is_good(sidecar, keys["crypt", "ann"]), is_good(sidecar, keys["crypt", "bob"])) == (False, True)


def test_a_key_that_an_earlier_release_revoked_stays_revoked(tmp_path):
    shutil.copy(FROZEN / "format-2" / FILE, tmp_path)
    assert query(tmp_path / FILE, "SELECT player FROM player_keys")
    with closing(sqlite3.connect(tmp_path / FILE)) as db, db:
        db.execute("DELETE FROM player_keys")
    run("restore", FROZEN / "format-2" / "night.backup", "--yes", "--data", tmp_path)
    sidecar = Sidecar(tmp_path)
    try:
        with sidecar.client("crypt") as gm:
            assert gm.send("key.list")["players"] == []
    finally:
        sidecar.kill()


def test_house_rules_are_named_and_come_back_only_when_wanted(sidecar, night, tmp_path):
    file, new = night[0], tmp_path / "new"
    for answer, options in (("y\n\n", ()), (None, ("--yes", "--no-packs"))):
        said = run("restore", file, *options, "--data", new, typed=answer)
        assert "They are code" in said and "  shield_bash.py\n  tables\n" in said and "without the house rules" in said
        assert not (new / "packs").exists()
    (new / "packs").mkdir()
    for name in ("shield_bash.py", "_mine.py"):
        (new / "packs" / name).write_text("# mine")
    kept = run("restore", file, "--data", new, typed="y\ny\n").split("kept in ")[1].strip()
    wanted = {"shield_bash.py": TUTORIAL.read_bytes(), "tables/crits.txt": b"20", "_mine.py": b"# mine"}
    assert files_in(new / "packs") == wanted and files_in(new / kept / "packs") == {"shield_bash.py": b"# mine"}
    assert "house rules" not in run("restore", file, "--data", new, typed="y\n")
    sidecar.kill()
    sidecar.data = new
    sidecar.start()
    with sidecar.client("crypt") as gm:
        assert "shield_bash" in gm.send("state.get")["state"]["rules"]


def test_a_pack_named_on_the_command_line_is_backed_up_and_then_loads_once(tmp_path):
    sidecar = Sidecar(tmp_path / "data", "--pack", TUTORIAL)
    try:
        run("backup", tmp_path / "night.backup", "--data", sidecar.data)
        sidecar.kill()
        run("restore", tmp_path / "night.backup", "--yes", "--data", sidecar.data)
        assert files_in(sidecar.data / "packs") == {"shield_bash.py": TUTORIAL.read_bytes()}
        sidecar.start()
        with sidecar.client() as gm:
            assert gm.send("rules.list")["problems"] == []
    finally:
        sidecar.kill()


@pytest.mark.parametrize("name", ["../key", "tables/../../../key", "{tmp}/key", ""])
def test_a_house_rule_cannot_be_restored_outside_its_folder(night, tmp_path, name):
    (plain := tmp_path / "edited").write_bytes(gzip.decompress(night[0].read_bytes()))
    with closing(sqlite3.connect(plain)) as db, db:
        db.execute("INSERT INTO pack_files VALUES (?, x'00')", [name.format(tmp=tmp_path)])
    assert "leads out of its folder" in run("restore", plain, "--yes", "--data", tmp_path / "new", code=1)
    assert list(tmp_path.rglob("key")) == [] and files_in(tmp_path / "new") == {}


KILLED_RESTORE = """
import os, shutil, sys
from pathlib import Path
from sidecar.cli import main

file, old = sys.argv[1], Path(sys.argv[2])
for moment in range(1000):
    folder = shutil.copytree(old, old.with_name(f"killed-{moment}"))
    if not os.fork():
        left = [moment]

        def count(event, arguments):
            if event in ("os.rename", "os.mkdir", "os.remove", "os.rmdir", "sqlite3.connect"):
                left[0] -= 1
                if left[0] < 0:
                    os._exit(9)

        sys.addaudithook(count)
        main(["restore", file, "--yes", "--data", str(folder)], standalone_mode=False)
        os._exit(0)
    if not os.wait()[1]:
        break
"""


def test_a_kill_at_any_step_of_a_restore_leaves_all_the_old_or_all_the_new(sidecar, night, tmp_path):
    """The old journal's latest fight is only in its write-ahead log, as after any kill."""
    with sidecar.client("later") as gm:
        gm.send("scene.sync", tokens=DUEL)
    sidecar.kill()
    new_packs = {name: content for name, content in files_in(sidecar.data / "packs").items() if "junk" not in name}
    shutil.rmtree(sidecar.data / "packs" / "tables")
    (sidecar.data / "packs" / "shield_bash.py").write_text("# edited")
    subprocess.run([sys.executable, "-c", KILLED_RESTORE, night[0], sidecar.data], check=True, capture_output=True)

    def fights_and_packs(folder):
        listed = run("fights", "--data", folder).splitlines()[1:]
        return {line.split()[0] for line in listed}, files_in(folder / "packs")

    old = {"crypt", "bridge", "tower", "later"}, {"shield_bash.py": b"# edited"}
    were_unfinished, outcomes = set(), set()
    for folder in tmp_path.glob("killed-*"):
        were_unfinished.add((folder / "restored").exists())
        outcomes.add(is_old := (found := fights_and_packs(folder)) == old)
        if not is_old:
            [kept] = folder.glob("replaced-*")
            assert found == (old[0] - {"later"}, new_packs) and fights_and_packs(kept) == old
    assert were_unfinished == outcomes == {True, False}


def put(client, content):
    for at in range(0, len(content), 2000):
        piece = base64.b64encode(content[at : at + 2000]).decode()
        reply = check_reply("backup.put", client.send("backup.put", size=len(content), at=at, base64=piece), False)
    return reply


def test_a_running_sidecar_restores_and_comes_back_with_the_house_rules(sidecar, night, tmp_path):
    file, keys = night
    sidecar.kill()
    sidecar.data = tmp_path / "new"
    (sidecar.data / "restoring-cut-short").mkdir(parents=True)
    sidecar.start()
    with sidecar.client() as gm, sidecar.client("mine") as other:
        other.send("scene.sync", tokens=DUEL)
        assert gm.send("backup.restore")["code"] == "stale"
        assert "cut short" in put(gm, file.read_bytes()[:-20])["message"]
        assert gm.send("backup.put", size=9, at=3, base64="AAAA")["path"] == "/at"
        assert not list(sidecar.data.glob("restoring-*"))
        found = put(gm, file.read_bytes())["backup"]
        assert (found["fights"], found["packs"], found["packs_allowed"]) == (3, ["shield_bash.py", "tables"], True)
        assert other.send("state.get")["revision"] == 1
        assert check_reply("backup.restore", gm.send("backup.restore", packs=True))["type"] == "result"
        with pytest.raises(ConnectionClosed):
            other.update()
    with sidecar.client("crypt") as gm:
        assert "shield_bash" in gm.send("state.get")["state"]["rules"] and is_good(sidecar, keys["crypt", "ann"])
    assert "mine" not in run("fights", "--data", sidecar.data)
    assert "mine" in run("fights", "--data", next(sidecar.data.glob("replaced-*")))


def test_no_code_is_restored_through_a_proxy(sidecar, night):
    shutil.rmtree(sidecar.data / "packs")
    content = night[0].read_bytes()
    with sidecar.socket(additional_headers={"X-Forwarded-Proto": "https"}) as socket:

        def send(type, **fields):
            socket.send(json.dumps({"type": type, "id": type, **fields}))
            return json.loads(socket.recv(30))

        send("hello", protocol=1, key=KEY)
        found = send("backup.put", size=len(content), at=0, base64=base64.b64encode(content).decode())["backup"]
        assert not found["packs_allowed"] and send("backup.restore", packs=True)["code"] == "forbidden"
        assert send("backup.restore")["type"] == "result"
        with pytest.raises(ConnectionClosed):
            socket.recv(30)
    assert is_good(sidecar, KEY) and not (sidecar.data / "packs").exists() and list(sidecar.data.glob("replaced-*"))
