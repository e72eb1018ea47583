"""`Game.send`, for requests that are about no fight."""

import pytest

from sidecar.wire.game import Game
from tests.contract import check_reply


def test_it_lists_the_rules_before_there_is_a_board():
    reply = check_reply("rules.list", Game().send({"type": "rules.list"}), reference=False)
    assert "tactical" in [preset["name"] for preset in reply["presets"]]


@pytest.mark.parametrize("type", ["encounter.list", "key.issue", "hello"])
def test_what_needs_a_server_says_so(type):
    reply = Game().send({"type": type})
    assert (reply["code"], reply["message"], reply["path"]) == ("invalid", f"Only a server can answer {type}", "/type")
