import json
import sqlite3
from contextlib import closing
from pathlib import Path

from click.testing import CliRunner

from sidecar.cli import main
from tests.tabletop import foe, hero, wall

DUEL = [hero("knight", (2, 2), owners=["ann"]), foe("ghoul", (2, 3))]
FROZEN = Path(__file__).parents[1] / "compatibility"


def run(*arguments, code=0, typed=None):
    done = CliRunner().invoke(main, list(map(str, arguments)), input=typed, catch_exceptions=False)
    assert done.exit_code == code, done.output
    return done.output


def query(path, sql):
    with closing(sqlite3.connect(path)) as db:
        return db.execute(sql).fetchall()


def rows(path):
    """Less the keys, which an upgrade takes out."""
    found = query(path, "SELECT place, id, keep, facts, request, result FROM requests")
    return [(*row, json.loads(result) | {"key": None, "sealed": None}) for *row, result in found]


def files_in(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def many_walls(number):
    return [wall((number, n), (9, n)) for n in range(3000)]
