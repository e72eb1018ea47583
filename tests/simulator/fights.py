"""The sidecar's own random fights: every preset on every grid, with features dealt at random."""

import json
from random import Random

from sidecar.simulator import boards
from sidecar.simulator.moves import Table
from sidecar.simulator.simulation import Simulation
from sidecar.wire.presets import BUILT_IN
from sidecar.wire.views.listing import rules_list
from tests.contract import check_reply
from tests.simulator.ranks import check_ranks

LISTED = rules_list(BUILT_IN)


def deal(seed):
    table, mixes = Table(Random(seed), LISTED, boards.MIXES), len(boards.MIXES)
    rules, grid = boards.MIXES[seed % mixes], boards.GRIDS[seed // mixes % len(boards.GRIDS)]
    return table, boards.scene(table.dice, rules, grid, table.features)


class Fight(Simulation):
    def __init__(self, seed, trace):
        super().__init__(*deal(seed), BUILT_IN, lambda type, reply: check_reply(type, reply, reference=False))
        self.trace, self.ranked_by_gm = trace, set()

    def before(self, request):
        self.trace(json.dumps(request))

    def after(self, request, state):
        if request.get("op") == "rank":
            self.ranked_by_gm.add(request["token"])
        self.tally["behind the front"] += check_ranks(state, self.ranked_by_gm)


def simulate(seed, requests, trace=lambda line: None):
    """Returns what happened how often, and a digest of every reply."""
    fight = Fight(seed, trace)
    try:
        fight.run(requests)
    except Exception as error:
        error.add_note(f"Reproduce it: make simulate ARGS='--first {seed} --seeds 1 --requests {requests} --trace'")
        raise
    return fight.tally, fight.digest.hexdigest()
