import pytest

from sidecar.server.storage import kept_creatures

pytestmark = pytest.mark.asyncio


async def test_the_kept_creatures_have_a_size_in_all_and_one_can_still_be_replaced(house, monkeypatch):
    monkeypatch.setattr(kept_creatures, "MOST_BYTES", 500)
    gm = house.seat(None)
    replies = [await gm.send("creature.keep", creature={"name": name, "features": ["x" * 200]}) for name in "ABCA"]
    assert [reply.get("code") for reply in replies] == [None, None, "too_large", None]
    assert [one["name"] for one in replies[-1]["creatures"]] == ["A", "B"]
