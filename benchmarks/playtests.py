"""What `melee-sidecar compare` costs: for one fight, on a second core, and in memory."""

import os
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.cliff import ROUNDS, cliff_top
from benchmarks.measures import Row
from sidecar.playtest.bout import Bout
from sidecar.playtest.stage import Stage, line_up

FIGHTS, MOST_SECONDS = 200, 0.065


def _compare(folder: Path, fights: int, jobs: int) -> tuple[float, float]:
    """Its seconds from start to end, and the most megabytes that any of its processes used."""
    options = f"mob --rules tactical --fights {fights} --jobs {jobs}".split()
    command, start = [sys.executable, "-m", "sidecar", "compare", *options, "--data", str(folder)], time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = status
    if status:
        raise subprocess.CalledProcessError(status, command)
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def playtests(folder: Path) -> Iterator[Row]:
    game, start = cliff_top(), time.process_time()
    stage = Stage(line_up(game.encounter), game.fight.rules.spec, game.catalog)
    for seed in range(FIGHTS):
        Bout(stage, str(seed)).play(ROUNDS)
    each = (time.process_time() - start) / FIGHTS
    work = "Three rounds on the cliff top, processor time"
    yield work, f"{each * 1e3:.0f} ms", f"{MOST_SECONDS * 1e3:.0f} ms", each <= MOST_SECONDS
    (_, small), (one, large), (two, _) = _compare(folder, 100, 1), _compare(folder, 1000, 1), _compare(folder, 1000, 2)
    measured = f"{two / one:.2f} times ({two:.1f} s against {one:.1f} s)"
    yield "1,000 fights of `mob` on two cores, against one", measured, f"{1 / 1.7:.2f} times", one / two >= 1.7
    measured = f"{large / small:.2f} times ({large:.0f} MB against {small:.0f} MB)"
    yield "Memory for those, against 100", measured, "1.05 times", large / small <= 1.05
