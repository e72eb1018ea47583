import pytest

from sidecar.scenario.playing import play
from sidecar.scenario.reading import read_scenario
from sidecar.wire.game import Game
from tests.tabletop import foe


@pytest.mark.asyncio
async def test_a_saved_board_keeps_its_corrections_and_no_passing_modifier(house):
    gm, game = house.seat("crypt"), Game()
    await gm.send("scene.sync", tokens=[foe("orc", (1, 1))])
    await gm.send("gm.override", op="pin", token="orc", set={"reach": 10})
    await gm.send("gm.override", op="feature", token="orc", feature="sentinel", on=True)
    await gm.send("gm.override", op="modifier", token="orc", label="Luck", bonus=1)
    list(play(read_scenario((await gm.send("encounter.export", board=True))["text"]), game))
    state = game.send({"type": "state.get"})["state"]
    orc = state["tokens"]["orc"]
    assert (orc["reach"], orc["unpinned"]["reach"], orc["features"]) == (10, 5, ["sentinel"])
    assert len(state["overrides"]) == 2
