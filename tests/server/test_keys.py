import pytest

from sidecar.server.phones import qr_code, reachable_as
from tests.statblock.blocks import REED_SNIPER
from tests.tabletop import foe, hero

pytestmark = pytest.mark.asyncio
DUEL = [hero("knight", (2, 2), owners=["ann"]), foe("ghoul", (2, 3)), foe("imp", (9, 9), hidden=True)]


async def test_a_key_is_nowhere_on_disk_and_a_repeat_gets_it_until_the_gms_key_changes(house):
    gm = house.seat("crypt")
    await gm.send("scene.sync", tokens=DUEL)
    issued = await gm.send("key.issue", player="ann", id="issue")
    assert not any(issued["key"].encode() in path.read_bytes() for path in house.folder.iterdir())
    house.restart()
    assert await gm.send("key.issue", player="ann", id="issue") == issued
    house.restart(key="another-key-for-the-gm")
    assert (await gm.send("key.issue", player="ann", id="issue"))["code"] == "stale"
    assert house.service.keys.holder(issued["key"]) is None and (await gm.send("key.list"))["players"] == []
    house.restart()
    assert house.service.keys.holder(issued["key"]) is None


async def test_keys_move_to_the_next_fight(house):
    gm, ann = house.seat("crypt"), house.seat("crypt", "ann")
    for encounter in ("crypt", "bridge"):
        await gm.send("scene.sync", tokens=DUEL, encounter=encounter)
    key = (await gm.send("key.issue", player="ann"))["key"]
    await ann.send("state.get")
    assert (await gm.send("key.move", to="nowhere"))["code"] == "unknown_encounter" and not ann.hung_up
    await gm.send("key.move", to="bridge")
    assert ann.hung_up and house.service.keys.holder(key) == ("bridge", "ann")
    assert (await gm.send("key.list"))["players"] == []


async def test_a_display_sees_the_question_and_nothing_secret_and_can_do_nothing(sidecar):
    with sidecar.client("crypt") as gm:
        gm.send("scene.sync", tokens=DUEL)
        key = gm.send("key.issue", display=True)["key"]
        assert gm.send("key.issue", display=True, player="ann")["code"] == gm.send("key.issue")["code"] == "invalid"
        [prompt] = gm.send("token.move", token="ghoul", path=[[2, 9]])["prompts"]
        listed = gm.send("key.list")
        assert (listed["players"], listed["display"]) == ([], True)
        assert gm.send("address.list", encounter=None)["addresses"] == []
    with sidecar.client("crypt", key) as display:
        seen = display.send("state.get")
        assert display.hello["display"] and seen["prompts"] == [] and seen["state"]["question"] == prompt["title"]
        assert list(seen["state"]["tokens"]) == ["ghoul", "knight"] and "reach" not in seen["state"]["tokens"]["knight"]
        for type, fields in (
            ("prompt.answer", {"prompt": prompt["id"], "option": "take"}),
            ("turn.next", {}),
            ("gm.undo", {}),
        ):
            assert display.send(type, **fields)["code"] == "forbidden"
        assert display.send("backup.get", part=0, encounter=None)["code"] == "forbidden"


async def test_the_gms_own_creatures_are_kept_by_name_and_are_no_players_business(house):
    gm = house.seat(None)
    for creature in ({"name": "Imp"}, {"name": "bog hag"}, {"name": "Bog Hag ", "reach": 10}):
        await gm.send("creature.keep", creature=creature)
    assert (await gm.send("creature.keep", creature={"reach": 5}))["path"] == "/creature/name"
    house.restart()
    assert (await gm.send("creature.forget", name="IMP"))["creatures"] == [creature]
    assert (await house.seat("crypt", "ann").send("creature.list", encounter=None))["code"] == "forbidden"


async def test_a_stat_block_is_read_for_the_gm_alone(house):
    gm = house.seat(None)
    sniper = (await gm.send("creature.read", text=REED_SNIPER))["creature"]
    assert (await gm.send("creature.keep", creature=sniper))["creatures"] == [sniper]
    assert (await gm.send("creature.read", text="Dear diary"))["code"] == "invalid"
    assert (await gm.send("creature.read", text=REED_SNIPER, **{"as": "ann"}))["code"] == "forbidden"


async def test_only_an_address_beyond_this_computer_is_offered_to_phones():
    assert {reachable_as(host) for host in ("127.0.0.1", "::1", "localhost")} == {None}
    assert reachable_as("10.1.2.3") == "10.1.2.3"
    rows = qr_code({"text": "é" * 700})["rows"]
    assert len(rows) == len(rows[0]) and rows[0].startswith("11111110")
