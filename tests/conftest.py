import gc

import pytest

from tests.process import Sidecar
from tests.rows import MAPS, Row

# As in the server: a fight is many small objects that make no cycles, so frequent collections find nothing.
gc.set_threshold(100_000, 20, 50)


@pytest.fixture
def sidecar(tmp_path):
    """A server of the test's own, which it may kill and restart."""
    running = Sidecar(tmp_path / "data")
    yield running
    running.kill()


@pytest.fixture(params=MAPS)
def row(request):
    return Row(*MAPS[request.param])


@pytest.fixture(params=["squares", "hexes", "gridless"])
def five_foot_row(request):
    return Row(*MAPS[request.param])
