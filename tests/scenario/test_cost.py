"""What `scenario.read` may cost, counted in steps played."""

from threading import Event

import pytest

from sidecar.scenario import requests
from sidecar.scenario.requests import SCENARIO_REQUESTS
from sidecar.wire.errors import RequestError
from sidecar.wire.game import Game
from sidecar.wire.presets import BUILT_IN

BOARD = "tokens: [{id: a, side: party, at: [0, 0]}]\nsteps:\n"


def walks(count, cells, type="token.move"):
    return BOARD + "".join(f"- {{type: {type}, token: a, path: [[{cells * (1 - n % 2)}, 0]]}}\n" for n in range(count))


def read(text, stop=None):
    return SCENARIO_REQUESTS["scenario.read"]({"text": text}, BUILT_IN, stop)["scenario"]["requests"]


@pytest.fixture
def played(monkeypatch):
    sent, send = [], Game.send
    monkeypatch.setattr(Game, "send", lambda game, request: sent.append(request) or send(game, request))
    return sent


@pytest.mark.parametrize(("type", "most"), [("token.move", 80), ("path.preview", 400)])
def test_long_walks_are_refused_early(played, type, most):
    with pytest.raises(RequestError, match=r"Line \d+: the steps up to here do more") as refused:
        read(walks(1000, 500, type))
    assert refused.value.code == "too_large" and len(played) < most


def test_ordinary_steps_are_refused_only_at_the_total(monkeypatch):
    monkeypatch.setattr(requests, "FREE_CHANGES", 100)
    assert len(read(walks(300, 12))) == 301
    monkeypatch.setattr(requests, "MOST_CHANGES", 1000)
    with pytest.raises(RequestError, match="do more than can be checked"):
        read(walks(300, 12))


class After(Event):
    def __init__(self, has_come):
        self.is_set = has_come


def test_it_ends_when_it_is_called_off(played):
    with pytest.raises(RequestError, match="called off"):
        read(walks(100, 1), After(lambda: True))
    assert not played
    with pytest.raises(RequestError, match="called off"):
        read(walks(100, 1), After(lambda: len(played) >= 3))
    assert len(played) == 3


def test_too_long_a_list_is_refused_before_it_is_played(played):
    with pytest.raises(RequestError, match='Line 2: "tokens" may have at most 2000 items') as refused:
        read(f"title: Horde\ntokens: [{'1,' * 2001}]")
    assert refused.value.code == "too_large" and not played
