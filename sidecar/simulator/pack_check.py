"""Tries one pack in random fights, and boils a fault down to a short scenario."""

import logging
from collections import Counter
from functools import cache
from random import Random
from typing import Any, NamedTuple

from sidecar.engine.history.facts import Json, RefusalError
from sidecar.engine.play.catalog import Catalog
from sidecar.pack import Pack, guard
from sidecar.scenario.playing import play
from sidecar.scenario.reading import read_scenario
from sidecar.scenario.writing import write_history
from sidecar.simulator import boards
from sidecar.simulator.checks import FaultError
from sidecar.simulator.moves import Table
from sidecar.simulator.simulation import Simulation
from sidecar.wire.errors import RequestError
from sidecar.wire.game import Game
from sidecar.wire.installing import with_pack
from sidecar.wire.presets import BUILT_IN, spell_out
from sidecar.wire.requests.schemas import checker, documents
from sidecar.wire.views.listing import rules_list

REQUESTS_A_FIGHT = 60


class Report(NamedTuple):
    tally: Counter[str]
    unused: list[str]
    """Where each of the pack's functions that never ran begins."""
    fault: str | None = None
    scenario: str = ""


class _Listening(Simulation):
    ran: set[str]
    trail: list[str]

    def before(self, request: Json) -> None:
        self.ran.update(self.trail)
        del self.trail[:-3]


def check_pack(pack: Pack, fights: int, seed: int) -> Report:
    catalog, tally, ran = with_pack(BUILT_IN, pack), Counter[str](), set[str]()
    listed, mixes = rules_list(catalog), _mixes(pack, catalog)
    [settings] = [one["settings"] for one in listed["packs"] + listed["standard"] if one["name"] == pack.name]
    validator = cache(lambda name: checker(documents(catalog), name))

    def check_message(type: str | None, message: Json) -> None:
        name = f"results/{type}.json" if message["type"] == "result" else f"{message['type']}.json"
        for error in validator(name).iter_errors(message):
            raise FaultError(f"A message breaks its schema at {error.json_path}: {error.message[:200]}")

    # The server's copy of each fight would print every fault a second time.
    logging.getLogger("sidecar").disabled = True
    try:
        for number in range(fights):
            table = Table(Random(f"{seed} {number}"), listed, mixes, pack.name)
            own = {one["name"]: table.value(one) for one in settings} if number % 2 else {}
            rules, grid = mixes[number % len(mixes)] | {pack.name: own}, boards.GRIDS[number % len(boards.GRIDS)]
            fight = _Listening(table, boards.scene(table.dice, rules, grid, table.features), catalog, check_message)
            fight.ran, fight.trail = ran, []
            guard.trail = fight.trail
            try:
                fight.run(REQUESTS_A_FIGHT)
            except (FaultError, RequestError) as error:
                return Report(tally + fight.tally, [], _located(str(error), fight.trail), _scenario(fight, str(error)))
            tally += fight.tally
            ran.update(fight.trail)
    finally:
        guard.trail, logging.getLogger("sidecar").disabled = None, False
    return Report(tally, sorted(pack.functions - ran))


def _mixes(pack: Pack, catalog: Catalog) -> list[Json]:
    """The pack with each mix that it goes with, or failing all by itself."""

    def suits(rules: Json) -> bool:
        try:
            spelled = spell_out(rules, catalog)
        except RefusalError:
            return False
        return spelled["system"] in pack.systems

    alone: Json = {"system": pack.systems[0], pack.name: {}}
    return [*filter(suits, (mix | {pack.name: {}} for mix in boards.MIXES)), alone]


def _located(fault: str, trail: list[str]) -> str:
    if ", line " in fault or not trail:
        return fault
    return f"{fault}. The pack last ran at {'; '.join(list(dict.fromkeys(reversed(trail)))[:3])}"


def _scenario(fight: Simulation, fault: str) -> str:
    requests = [request for request, _ in fight.answered]
    if not requests or requests[-1] is not fight.latest:
        requests.append(fight.latest)
    # Without its ids, a step still plays when others before it are cut.
    loose = [{field: one[field] for field in one if field not in ("prompt", "attack")} for one in requests]
    if not _reproduces(loose, fight.catalog, fault):
        return write_history(requests)
    for size in (16, 8, 4, 3, 2, 1):
        for start in range(len(loose) - size - 1, 0, -1):
            shorter = loose[:start] + loose[start + size :]
            if start + size < len(loose) and _reproduces(shorter, fight.catalog, fault):
                loose = shorter
    return write_history(loose)


def _reproduces(requests: list[Any], catalog: Catalog, fault: str) -> bool:
    try:
        list(play(read_scenario(write_history(requests), catalog), Game(packs=catalog)))
    except RequestError as error:
        return error.message.endswith(fault)
    return False
