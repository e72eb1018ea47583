import os
import subprocess
import sys
from collections import Counter
from itertools import accumulate
from pathlib import Path

import pytest

from sidecar.server.storage import snapshots
from sidecar.simulator.boards import GRIDS, MIXES
from tests.simulator.fights import simulate

WORTH_SEEING = ["advance", "slip", "halt", "opportunity", "amended", "exact undos", "edits under a question"]
WORTH_SEEING += ["prompt.expire", "restarts", "secrets", "forbidden", "exact redos", "merged undos", "merged redos"]
WORTH_SEEING += ["watches"]


@pytest.fixture(autouse=True)
def many_snapshots(monkeypatch):
    """So that a short fight restarts from them, and undoes across them."""
    monkeypatch.setattr(snapshots, "ROWS_BETWEEN", 7)
    monkeypatch.setattr(snapshots, "FACTS_A_PAGE", 8)


@pytest.mark.parametrize("grid", range(len(GRIDS)), ids=[str(list(grid.values())) for grid in GRIDS])
def test_random_play_under_every_preset(grid):
    seeds = range(grid * len(MIXES), (grid + 1) * len(MIXES))
    tally = sum((simulate(seed, 100)[0] for seed in seeds), Counter())
    assert [kind for kind in WORTH_SEEING if not tally[kind]] == []


def test_nobody_holds_a_rank_that_it_does_not_qualify_for():
    with_ranks = [number for number, rules in enumerate(MIXES) if rules == {"preset": "theatre"} or "ranks" in rules]
    # Few fights leave the front rank, so they are played until enough have.
    seeds = (turn * len(MIXES) + number for turn in range(9, 40) for number in with_ranks)
    assert any(seen > 60 for seen in accumulate(simulate(seed, 100)[0]["behind the front"] for seed in seeds))


def test_a_seed_plays_the_same_under_every_hash_seed():
    def digests(hash_seed):
        command = [sys.executable, "-m", "tests.simulator", "--first", "7", "--seeds", "3", "--requests", "60"]
        environment = os.environ | {"PYTHONHASHSEED": hash_seed}
        return subprocess.check_output(command, env=environment, cwd=Path(__file__).parents[2], text=True)

    first = digests("1")
    assert first.count("seed ") == 3
    assert digests("2") == first
