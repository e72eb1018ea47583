"""Round trips against another checkout's, and sight on a crowded map against a bare one."""

import statistics
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from benchmarks.fight import KINDS, scene
from benchmarks.measures import REQUESTS_A_TURN, Fight, Row, Times, ratio
from benchmarks.rig import Line, running
from sidecar.engine.history.facts import Json

STARTS, TURNS = 5, 100


def _in_turn(fights: list[Fight], turns: int) -> list[Times]:
    """Plays a request of each by turns. Gives the processor time of each, with its tidying up after the answer."""
    used: list[Times] = [defaultdict(list) for _ in fights]
    for _ in range(turns * REQUESTS_A_TURN):
        for fight, times in zip(fights, used, strict=True):
            start = fight.line.processor_time()
            kind = fight.step()["type"]
            times[kind].append(fight.line.time_at_rest() - start)
    return used


def side_by_side(folder: Path, other: Path) -> Iterator[Row]:
    orders = {"side_orders": {side: {"advance": "notable", "slip": "notable"} for side in ("party", "foes")}}
    yield from _against(folder, other, scene(), KINDS, "")
    yield from _against(folder, other, scene() | orders, ["attack.result"], " under When it matters")


def _against(folder: Path, other: Path, board: Json, kinds: Sequence[str], how: str) -> Iterator[Row]:
    """Each pair of servers is started several times, since one process can be a few percent quicker than the next."""
    measures = {name: [defaultdict[str, list[float]](list) for _ in "12"] for name in ("round trip", "processor time")}
    for start in range(STARTS):
        with (
            running("sidecar", folder / f"ours{start}{how}") as ours,
            running("sidecar", folder / f"theirs{start}{how}", other) as theirs,
        ):
            fights = [Fight(line, "fight", board) for line in (ours, theirs)]
            found = _in_turn(fights, TURNS), [fight.times for fight in fights]
        for name, pair in zip(("processor time", "round trip"), found, strict=True):
            for total, times in zip(measures[name], pair, strict=True):
                for kind in kinds:
                    total[kind] += times[kind]
    for name, pair in measures.items():
        for kind in kinds:
            ours_median, theirs_median = (statistics.median(times[kind]) for times in pair)
            yield ratio(f"`{kind}`{how}, {name} against the other checkout's", ours_median, theirs_median, 1.1)


def _murky() -> Json:
    """Strips of fog run between the rows of melees, as the walls do between their columns."""
    fog = [[x, 7 * row + 6] for row in range(50) for x in range(200)]
    return {"walls": scene(walls=5000)["walls"], "terrain": [{"kind": "obscured", "cells": fog}]}


def _looking(line: Line, boards: dict[str, Json], request: Json) -> list[float]:
    times = defaultdict[str, list[float]](list)
    for _ in range(300):
        for name in boards:
            times[name].append(line.ask(request | {"encounter": name})[1])
    return [statistics.median(times[name]) for name in boards]


def sight(folder: Path) -> Iterator[Row]:
    what, board = "among 5,000 walls and 10,000 cells of fog, against none", scene()
    # The first melee's hero has blindsight, and twenty foes hide down its aisle, the last 120 ft away.
    board["tokens"][0]["senses"] = {"blindsight": 60}
    hiding = [{"id": f"imp{n}", "side": "foes", "at": [5, 8 + n], "conditions": ["hiding"]} for n in range(20)]
    board["tokens"] += hiding
    boards = {"murky": board | _murky(), "bare": board}
    with running("sidecar", folder / "sight") as sidecar:
        murky, bare = fights = [Fight(sidecar, name, one) for name, one in boards.items()]
        _in_turn(fights, 3 * TURNS)
        for kind in KINDS:
            yield ratio(f"`{kind}` {what}", murky.median(kind), bare.median(kind), 1.3)
        shot = {"type": "attack.preview", "attacker": "mer0", "target": "imp19", "kind": "ranged"}
        for work, request in (
            ("The preview of a shot of 120 ft", shot),
            ("A player's `state.get`", {"type": "state.get", "as": "ann", "since": 0}),
        ):
            for name in boards:
                # From the second time on, only what has changed is sent, and not the map.
                since = {"since": sidecar.ask(request | {"encounter": name})[0]["revision"]}
            with_fog, without = _looking(sidecar, boards, request | since if "since" in request else request)
            yield ratio(f"{work} {what}", with_fog, without, 2)
