import pytest

from tests.process import Sidecar


@pytest.fixture
def sidecar(tmp_path):
    """A server of the test's own, which it may kill and restart."""
    running = Sidecar(tmp_path / "data")
    yield running
    running.kill()
