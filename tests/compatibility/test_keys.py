"""The keys that format 3's files hold, which every later release must still honour, or still refuse."""

import json
import shutil
from pathlib import Path

import pytest

from tests.cli.common import run
from tests.process import Sidecar
from tests.server.test_access import proof_for

FROZEN = Path(__file__).parent / "format-3"
KEYS = json.loads((FROZEN / "keys.json").read_text())


@pytest.mark.parametrize("source", ["journal.sqlite", "night.backup"])
def test_each_key_is_as_good_as_it_was(tmp_path, source):
    for file in (FROZEN.with_name("format-3-setup") / "setup.json", FROZEN / "revoked"):
        shutil.copy(file, tmp_path)
    run("restore", FROZEN / source, "--yes", "--data", tmp_path)
    assert (tmp_path / "packs" / "shield_bash.py").is_file() == (source == "night.backup")
    sidecar = Sidecar(tmp_path)
    try:
        roles = {name: proof_for(sidecar, key) for name, key in KEYS.items()}
        assert roles == {"good": "player", "revoked": "unauthorized", "paired": "gm"}
        with sidecar.client(key=KEYS["paired"]) as foundry:
            assert [one["id"] for one in foundry.send("encounter.list")["encounters"]] == ["bridge"]
    finally:
        sidecar.kill()
