import pytest

from tests.chromium import chromium
from tests.planarally.room import ADDRESS, Room, picture


@pytest.fixture(scope="package")
def browser():
    yield from chromium()


@pytest.fixture
def room(request):
    if not ADDRESS:
        pytest.skip("set PLANARALLY_URL to a running PlanarAlly")
    room = Room(ADDRESS, request.getfixturevalue("browser"), request.getfixturevalue("sidecar"))
    yield room
    picture(room, request.node.name)
    room.close()
    assert [error for seat in room.seats for error in seat.errors] == []
