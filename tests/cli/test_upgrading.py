"""From each older format of journal to today's."""

import gzip
import re
import shutil
import subprocess
import sys
from contextlib import closing

import pytest

from sidecar.server.service import Service
from sidecar.server.storage import formats
from sidecar.server.storage.database import FILE, Database, StorageError
from sidecar.server.storage.journal import Journal
from tests.cli.common import FROZEN, files_in, query, rows, run
from tests.process import KEY, Sidecar

[CLEAR_KEY] = set(re.findall(rb'"key":"([\w-]{32})"', (FROZEN / "format-1-doors" / FILE).read_bytes()))


def as_format_1(folder):
    shutil.copy(FROZEN / "format-1-doors" / FILE, folder)


def as_format_2(folder):
    shutil.copy(FROZEN / "format-2" / FILE, folder)


def as_format_1_once_upgraded(folder):
    """As the second release left it, with the key both in the journal and in the copy that it kept."""
    as_format_1(folder)
    shutil.copy(folder / FILE, folder / "journal-format-1.sqlite")
    with closing(Database(folder, 0)) as db:
        db.script(f"{formats.STEPS[1]} PRAGMA user_version = 2;")


@pytest.fixture(params=[as_format_1, as_format_2, as_format_1_once_upgraded])
def old(request, tmp_path):
    (folder := tmp_path / "old").mkdir()
    request.param(folder)
    return folder


def version_of(path):
    return query(path, "PRAGMA user_version")[0][0]


def test_it_is_upgraded_whole_after_a_copy_is_kept_and_says_so(old, caplog):
    before, version = rows(old / FILE), version_of(old / FILE)
    with closing(Journal(old)) as journal:
        assert journal.db.one("PRAGMA user_version") == formats.FORMAT and journal.db.one("PRAGMA auto_vacuum") == 2
        assert all(one["bytes"] > 500 for one in journal.summaries())
    kept = old / f"journal-format-{version}.sqlite"
    assert rows(old / FILE) == rows(kept) == before and version_of(kept) == version and kept.name in caplog.text
    assert kept.stat().st_mode & 0o077 == 0


def test_looking_changes_nothing(old, tmp_path):
    before = files_in(old)
    encounter = run("fights", "--data", old).splitlines()[1].split()[0]
    assert run("log", encounter, "--data", old) and run("export", encounter, "--data", old)
    run("backup", tmp_path / "night.backup", "--data", old)
    assert "nothing to prune" in run("prune", "--older-than", 9999, "--data", old)
    assert "Aborted" in run("prune", "--older-than", 0, "--data", old, typed="n\n", code=1)
    assert files_in(old) == before
    assert CLEAR_KEY not in gzip.decompress((tmp_path / "night.backup").read_bytes())


@pytest.mark.parametrize("make", [as_format_1, as_format_1_once_upgraded])
def test_a_key_of_format_1_is_left_in_no_file_and_still_works(tmp_path, make):
    make(tmp_path)
    sidecar = Sidecar(tmp_path)
    try:
        with sidecar.client("doors", CLEAR_KEY.decode()) as ann, sidecar.client("doors") as gm:
            assert ann.hello["player"] == "ann"
            assert [name for name, content in files_in(tmp_path).items() if CLEAR_KEY in content] == []
            again = gm.send("key.issue", id="d2", player="ann")
            assert gm.send("key.issue", id="d2", player="ann") == again
        with sidecar.client("doors", again["key"]) as ann:
            assert ann.hello["player"] == "ann"
    finally:
        sidecar.kill()


KILLED_UPGRADE = """
import os, shutil, sqlite3, sys
from pathlib import Path
from sidecar.server.storage.journal import Journal

connect, old = sqlite3.connect, Path(sys.argv[1])
for moment in range(1000):
    folder = shutil.copytree(old, old.with_name(f"killed-{moment}"))
    if not os.fork():
        left = [moment * 25]

        def count():
            left[0] -= 1
            if left[0] < 0:
                os._exit(9)

        def counted(*arguments, **options):
            db = connect(*arguments, **options)
            db.set_progress_handler(count, 8)
            return db

        sqlite3.connect = counted
        Journal(folder).close()
        os._exit(0)
    if not os.wait()[1]:
        break
"""


def test_a_kill_at_any_moment_of_the_upgrade_loses_nothing(old, tmp_path):
    """The process dies inside SQLite, ever later, until one lives through."""
    before, version = rows(old / FILE), version_of(old / FILE)
    holders, kept = query(old / FILE, "SELECT * FROM player_keys"), f"journal-format-{version}.sqlite"
    subprocess.run([sys.executable, "-c", KILLED_UPGRADE, old], check=True, capture_output=True)
    stages = set()
    for folder in tmp_path.glob("killed-*"):
        stages.add(((folder / kept).exists(), version_of(folder / FILE)))
        with closing(Journal(folder)) as journal:
            Service(journal, gm_key=KEY)
            assert journal.db.run("SELECT * FROM player_keys") == holders
        assert rows(folder / FILE) == rows(folder / kept) == before
        assert not any(CLEAR_KEY in content for content in files_in(folder).values())
    assert stages == {(False, version), (True, version), (True, formats.FORMAT)}


def test_with_no_room_for_the_copy_the_upgrade_waits(old, monkeypatch):
    def run_unless_copying(db, sql, *values, run=Database.run):
        if sql.startswith("VACUUM INTO"):
            raise StorageError("cannot grow", "SQLITE_FULL")
        return run(db, sql, *values)

    before, version, names = rows(old / FILE), version_of(old / FILE), files_in(old).keys()
    monkeypatch.setattr(Database, "run", run_unless_copying)
    with pytest.raises(StorageError, match=r"must be upgraded; it takes \d MB free"):
        Journal(old)
    assert (rows(old / FILE), version_of(old / FILE), files_in(old).keys()) == (before, version, names)
