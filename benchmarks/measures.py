"""Each measure yields rows of: the work, what was measured, the target, and whether it is met."""

import statistics
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from benchmarks.fight import ACTIONS_A_TURN, KINDS, scene, turns
from benchmarks.rig import Line, running
from sidecar.engine.history.facts import Json
from sidecar.server.rooms import IDLE_SECONDS
from sidecar.server.serve import SWEEP_SECONDS

Row = tuple[str, str, str, bool]
Times = defaultdict[str, list[float]]
REQUESTS_A_TURN = 10


class Fight:
    def __init__(self, line: Line, encounter: str, board: Json) -> None:
        self.line, self.encounter, self._turns = line, encounter, turns()
        self.times: Times = defaultdict(list)
        line.ask(board | {"encounter": encounter})
        self._next = next(self._turns)

    def step(self) -> Json:
        request = self._next | {"encounter": self.encounter}
        result, seconds = self.line.ask(request)
        self.times[request["type"]].append(seconds)
        self._next = self._turns.send(result)
        return request

    def median(self, kind: str | None = None) -> float:
        return statistics.median(self.times[kind] if kind else [one for kind in KINDS for one in self.times[kind]])


def _p99(times: list[float]) -> float:
    return statistics.quantiles(times, n=100)[98]


def _time(seconds: float) -> str:
    return f"{seconds * 1e6:,.0f} µs" if seconds < 0.01 else f"{seconds * 1e3:,.0f} ms"


def ratio(work: str, figure: float, base: float, target: float) -> Row:
    measured = f"{figure / base:.2f} times ({_time(figure)} against {_time(base)})"
    return work, measured, f"{target} times", figure / base <= target


def round_trips(folder: Path) -> Iterator[Row]:
    with running("sidecar", folder / "trips") as sidecar, running("floor", folder / "trips") as floor:
        small, large = Fight(sidecar, "small", scene()), Fight(sidecar, "large", scene(1000, 5000))
        floors: Times = defaultdict(list)
        for _ in range(1000 * REQUESTS_A_TURN):
            # Each of the two is followed by the floor, so that all three wake from the same pause.
            for fight in (small, large):
                request = fight.step()
                floors[request["type"]].append(floor.ask(request)[1])
    for kind in KINDS:
        yield ratio(f"`{kind}`, median against the floor", small.median(kind), statistics.median(floors[kind]), 1.5)
    for kind in KINDS:
        yield ratio(f"`{kind}`, p99 against the floor's", _p99(small.times[kind]), _p99(floors[kind]), 3)
    for kind in KINDS:
        yield ratio(
            f"`{kind}`, 1,000 tokens and 5,000 walls against 12 tokens", large.median(kind), small.median(kind), 1.3
        )


def long_fight(folder: Path) -> Iterator[Row]:
    with running("sidecar", folder / "long") as sidecar:
        old = Fight(sidecar, "old", scene())
        for _ in range(10_000 // ACTIONS_A_TURN * REQUESTS_A_TURN):
            old.step()
        old.times.clear()
        firsts: list[float] = []
        for number in range(10):
            new = Fight(sidecar, f"new{number}", scene())
            for _ in range(100 // ACTIONS_A_TURN * REQUESTS_A_TURN):
                new.step()
                old.step()
            firsts.append(new.median())
    yield ratio("After 10,000 actions against the first hundred", old.median(), statistics.median(firsts), 1.2)


def big_sync(folder: Path) -> Iterator[Row]:
    boards, times = {"whole": scene(1000, 5000), "double": scene(2000, 10_000)}, defaultdict[str, list[float]](list)
    with running("sidecar", folder / "sync") as sidecar, running("floor", folder / "sync") as floor:
        for number in range(15):
            for name, board in boards.items():
                times[name].append(sidecar.ask(board | {"encounter": f"{name}{number}"})[1])
                times["floor"] += [
                    floor.ask({"type": "attack.declare", "attacker": "mer", "target": "orc"})[1] for _ in range(50)
                ]
    whole, least = statistics.median(times["whole"]), statistics.median(times["floor"])
    yield ratio("`scene.sync` of 1,000 tokens and 5,000 walls against the floor", whole, least, 100)
    # Means, so that occasional costs such as a checkpoint count for both sizes.
    whole, double = statistics.mean(times["whole"]), statistics.mean(times["double"])
    yield ratio("`scene.sync` of twice as many against that, means", double, whole, 2.2)


def megabytes(pid: int, measure: str = "VmRSS") -> float:
    """Linux only."""
    return int(Path(f"/proc/{pid}/status").read_text().partition(f"{measure}:")[2].split()[0]) / 1024


def many_tables(folder: Path) -> Iterator[Row]:
    tables, seconds = 500, 60

    def play(first: int) -> list[Fight]:
        fights = [Fight(Line(sidecar.port, sidecar.pid), f"table{first + n}", scene()) for n in range(tables)]
        start = time.perf_counter()
        for tick in range(tables * seconds):
            time.sleep(max(0, start + tick / tables - time.perf_counter()))
            fights[tick % tables].step()
        for fight in fights:
            fight.line.close()
        return fights

    with running("sidecar", folder / "many") as sidecar:
        trips = [one for fight in play(0) for kind in fight.times.values() for one in kind]
        busy = megabytes(sidecar.pid)
        # Python keeps freed memory for itself, so what shows that the idle have left is that as many more fit in it.
        time.sleep(30 + IDLE_SECONDS + SWEEP_SECONDS)
        play(tables)
        again = megabytes(sidecar.pid)
    with running("sidecar", folder / "many") as sidecar:
        stored = sidecar.ask({"type": "encounter.list"})[0]["encounters"]
    lost = 2 * tables - sum(one["revision"] > seconds for one in stored)
    measured = f"{lost} lost, {busy:.0f} MB, p99 {_p99(trips) * 1e3:.1f} ms"
    yield (
        "500 encounters, a request a second each, for a minute",
        measured,
        "none lost, 200 MB",
        not lost and busy < 200,
    )
    yield "500 others, once those have been idle", f"{again:.0f} MB", "no more than a tenth higher", again < 1.1 * busy


def start_up(folder: Path) -> Iterator[Row]:
    with running("sidecar", folder / "full") as sidecar:
        for number in range(1000):
            fight = Fight(sidecar, f"stored{number}", scene())
            for _ in range(REQUESTS_A_TURN):
                fight.step()
    times = defaultdict[str, list[float]](list)
    for number in range(16):
        for name in ("empty", "full"):
            start = time.perf_counter()
            with running("sidecar", folder / name) as sidecar:
                sidecar.ask(scene() | {"encounter": f"stored{number}"})
                times[name].append(time.perf_counter() - start)
    full, empty = (statistics.median(times[name][1:]) for name in ("full", "empty"))
    yield ratio("Start to the first answer, 1,000 encounters stored against none", full, empty, 1.2)


MEASURES = {measure.__name__: measure for measure in (round_trips, long_fight, big_sync, start_up, many_tables)}
