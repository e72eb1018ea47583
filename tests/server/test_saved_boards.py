import pytest

from sidecar.scenario.playing import play
from sidecar.scenario.reading import read_scenario
from sidecar.wire.game import Game
from tests.tabletop import hero


@pytest.mark.asyncio
async def test_a_charmed_hero_stays_out_of_the_monsters_secrets_and_aliases_keep_their_numbers(house):
    gm, game = house.seat("crypt"), Game()
    ogres = [hero(f"o{n}", (n, 1), side="orcs", name="Ogre", alias="Brute", sheet={"hp": 9}) for n in range(3)]
    await gm.send("scene.sync", tokens=[hero("ada", (0, 0), side="guild", owners=["ann"]), *ogres], numbered=True)
    await gm.send("gm.edit", tokens=[{"id": "ada", "side": "orcs"}], remove=["o0"])
    list(play(read_scenario((await gm.send("encounter.export", board=True))["text"]), game))
    seen = game.send({"type": "state.get", "as": "ann"})["state"]["tokens"]
    assert seen["ada"]["side"] == "orcs"
    assert [(seen[id]["name"], "hp" in seen[id]) for id in ("o1", "o2")] == [("Brute 2", False), ("Brute 3", False)]
