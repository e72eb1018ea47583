"""Backing up, pruning and full disks, with the commands and the real process."""

import base64
import gzip
import os
import shutil
import sqlite3
import subprocess
import threading
from contextlib import closing
from pathlib import Path

import pytest

from sidecar.server.storage import formats
from sidecar.server.storage.database import FILE
from sidecar.server.storage.journal import Journal
from tests.cli.common import DUEL, FROZEN, many_walls, rows, run
from tests.process import COMMAND, Sidecar
from tests.server.test_access import PNG

RELEASED = FROZEN / "format-1-prompts" / FILE


@pytest.fixture
def old(tmp_path):
    """A data folder as the first release left it."""
    (tmp_path / "old").mkdir()
    shutil.copy(RELEASED, tmp_path / "old")
    return tmp_path / "old"


def test_a_backup_made_in_mid_play_is_restored_whole_after_a_kill(sidecar, tmp_path):
    file, stop = tmp_path / "night.backup", threading.Event()

    def play_on():
        with sidecar.client("busy") as client:
            client.send("scene.sync", tokens=DUEL)
            while not stop.is_set():
                client.send("turn.start", token="knight", round=1)

    with sidecar.client("crypt") as gm:
        for number in range(4):
            gm.send("scene.sync", tokens=DUEL, walls=many_walls(number), rules={"preset": "tactical", "timeout": 0})
        key = gm.send("key.issue", player="ann")["key"]
        gm.send("token.move", token="ghoul", path=[[2, 9]], mode="place")
        state, player = gm.send("state.get", id="s"), threading.Thread(target=play_on)
        player.start()
        try:
            assert "Wrote" in run("backup", file, "--data", sidecar.data)
        finally:
            stop.set()
            player.join()
        assert key.encode() not in gzip.decompress(file.read_bytes()) and file.stat().st_mode & 0o077 == 0
        gm.send("scene.update", title="Played on")
        assert "stop it first" in run("restore", file, "--yes", "--data", sidecar.data, code=1)
    sidecar.kill()
    assert "Aborted" in run("restore", file, "--data", sidecar.data, typed="n\n", code=1)
    assert "is kept in" in run("restore", file, "--yes", "--data", sidecar.data)
    sidecar.start()
    with sidecar.client("crypt") as gm, sidecar.client("crypt", key) as ann:
        assert gm.send("state.get", id="s") == state and ann.hello["player"] == "ann"
    [kept] = sidecar.data.glob("replaced-*")
    assert "Played on" in run("fights", "--data", kept)


def flipped(data):
    return data[:999] + bytes([data[999] ^ 1]) + data[1000:]


def with_format(version):
    return lambda data: (plain := gzip.decompress(data))[:60] + version.to_bytes(4) + plain[64:]


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda data: data[:-20], "cut short"),
        (flipped, "Nothing was restored"),
        (lambda data: b"", "is not a backup"),
        (lambda data: gzip.compress(b"tokens: []"), "is not a backup"),
        (lambda data: gzip.decompress(data)[:20_000], "is damaged"),
        (with_format(formats.FORMAT + 1), "upgrade melee-sidecar"),
    ],
)
def test_a_file_that_is_no_sound_backup_replaces_nothing(old, tmp_path, spoil, words):
    file = tmp_path / "night.backup"
    run("backup", file, "--data", old)
    file.write_bytes(spoil(file.read_bytes()))
    before = {path.name: path.read_bytes() for path in old.iterdir()}
    assert words in run("restore", file, "--yes", "--data", old, code=1)
    assert {path.name: path.read_bytes() for path in old.iterdir()} == before


def test_a_backup_overwrites_only_an_earlier_backup(old, tmp_path):
    for _ in range(2):
        run("backup", tmp_path / "night.backup", "--data", old)
    (tmp_path / "photos.gz").write_bytes(gzip.compress(b"photos"))
    for other in (old / FILE, tmp_path / "photos.gz"):
        assert "not an earlier backup" in run("backup", other, "--data", old, code=1)
    assert "Cannot write" in run("backup", tmp_path / "no" / "night.backup", "--data", old, code=1)


def test_a_released_journal_that_was_copied_by_hand_restores_over_a_damaged_one(old, tmp_path):
    (tmp_path / FILE).write_bytes(b"damaged" * 999)
    assert "holds 21 fights" in run("restore", old / FILE, "--yes", "--data", tmp_path)
    assert rows(tmp_path / FILE) == rows(old / FILE) and (old / FILE).read_bytes() == RELEASED.read_bytes()
    assert next(tmp_path.glob(f"replaced-*/{FILE}")).read_bytes() == b"damaged" * 999


def test_pruning_takes_the_old_and_leaves_the_recent(old):
    Journal(old).close()
    with closing(sqlite3.connect(old / FILE)) as db, db:
        db.execute(f"UPDATE requests SET stored = unixepoch() - 86400 * iif(place < 3 * {formats.PLACES}, 20, 40)")
    before = (old / FILE).stat().st_size
    assert "nothing to prune" in run("prune", "--older-than", 50, "--data", old)
    assert "Delete 19 fights for good?" in run("prune", "--older-than", 30, "--data", old, typed="y\n")
    assert len(run("fights", "--data", old).splitlines()) == 1 + 2 and (old / FILE).stat().st_size < before / 2


@pytest.fixture
def small_disk(tmp_path):
    """A real file system of 9 MB, and the command that runs a program which sees it."""
    script = f"mount -t tmpfs -o size=9m small '{tmp_path}' && echo mounted && exec sleep 600"
    with subprocess.Popen(["unshare", "-rm", "sh", "-c", script], stdout=subprocess.PIPE) as holder:
        if not holder.stdout.readline():
            pytest.skip("this system lets no user mount a file system of their own")
        yield ["nsenter", "-U", "-m", "--preserve-credentials", f"--wd={Path.cwd()}", "-t", str(holder.pid)]
        holder.kill()


def test_on_a_full_disk_the_server_starts_and_the_gm_can_make_room(small_disk, tmp_path):
    sidecar = Sidecar(tmp_path / "data", within=small_disk)
    try:
        with sidecar.client("small") as small, sidecar.client("big") as big:
            small.send("scene.sync", tokens=DUEL)
            replies = [big.send("scene.sync", tokens=DUEL, walls=many_walls(number)) for number in range(20)]
            assert replies[3]["type"] == "result" and "the disk is full" in replies[-1]["message"]
        sidecar.process.terminate()
        sidecar.process.wait()
        subprocess.run([*small_disk, "dd", "if=/dev/zero", f"of={tmp_path}/films"], capture_output=True)
        sidecar.start()
        with sidecar.client("small") as small:
            subprocess.run([*small_disk, "dd", "if=/dev/zero", f"of={tmp_path}/more"], capture_output=True)
            assert small.send("scene.update", walls=many_walls(0))["code"] == "storage"
            assert small.send("encounter.delete", encounter="big")["type"] == "result"
            assert small.send("scene.update", walls=many_walls(0))["revision"] == 2
    finally:
        sidecar.kill()


def test_a_picture_or_a_backup_too_large_for_the_disk_leaves_nothing(small_disk, tmp_path):
    sidecar, piece = Sidecar(tmp_path / "data", within=small_disk), base64.b64encode(PNG + bytes(10**6 - 8)).decode()
    try:
        with sidecar.client("crypt") as gm:
            gm.send("scene.sync", tokens=DUEL)
            free = gm.send("encounter.list", encounter=None)["space"]["free"]
            for type, encounter, words in (("picture.put", "crypt", "too full"), ("backup.put", None, "No space left")):
                pieces = (gm.send(type, encounter=encounter, size=8e6, at=at * 1e6, base64=piece) for at in range(8))
                assert words in next(reply for reply in pieces if reply["type"] == "error")["message"]
                assert gm.send("encounter.list", encounter=None)["space"]["free"] >= free
            assert gm.send("scene.update", walls=many_walls(0))["revision"] == 2
    finally:
        sidecar.kill()


@pytest.mark.parametrize(("locked", "words"), [("", "in a folder that is read-only"), (FILE, "is read-only")])
def test_what_is_read_only_is_called_so(sidecar, locked, words):
    sidecar.process.terminate()
    sidecar.process.wait()
    (sidecar.data / locked).chmod(0o500)
    # With no privileges, since permissions do not bind root.
    powerless = ["setpriv", "--bounding-set=-all"] * (os.getuid() == 0)
    for command in (["serve", "--port", "0"], ["delete", "crypt", "--yes"]):
        done = subprocess.run([*powerless, *COMMAND, *command, "--data", sidecar.data], capture_output=True, timeout=60)
        assert words in done.stderr.decode() and b"full" not in done.stderr


def test_a_door_among_many_walls_plays_and_reopens_under_a_memory_cap(tmp_path):
    """A list kept for each toggle would take over 100 MB by itself to reopen."""
    sidecar, walls = Sidecar(tmp_path, within=["prlimit", f"--data={100 * 2**20}"]), many_walls(0)[:2000]
    try:
        with sidecar.client("hall") as gm:
            gm.send("scene.sync", tokens=DUEL, walls=walls)
            for number in range(1, 101):
                assert gm.send("scene.update", walls=walls[number % 2 :])["revision"] == 1 + number
        sidecar.kill()
        assert sum(path.stat().st_size for path in tmp_path.iterdir()) < 8e6
        sidecar.start()
        with sidecar.client("hall") as gm:
            assert gm.send("state.get")["state"]["walls"] == walls
    finally:
        sidecar.kill()
