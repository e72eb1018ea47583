import pytest

from sidecar.server import updates
from tests.tabletop import hero

pytestmark = pytest.mark.asyncio


@pytest.mark.parametrize(("most", "told"), [(2, 1), (1, 0)])
async def test_past_the_limit_only_the_gm_is_told_each_effect(house, monkeypatch, most, told):
    gm = house.seat("hall")
    await gm.send("scene.sync", tokens=[hero("ada", (0, 0), owners=["ann", "bob"])])
    gm.client.relay = True
    monkeypatch.setattr(updates, "MOST_EFFECTS", most)
    await gm.send("token.move", token="ada", path=[[1, 0]])
    [update] = gm.updates
    assert (len(update["effects"]), len(update["views"]["ann"]["effects"])) == (1, told)
