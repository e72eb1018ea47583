import pytest

from tests.chromium import chromium


@pytest.fixture(scope="package")
def browser():
    yield from chromium()
