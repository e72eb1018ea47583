import pytest
from playwright.sync_api import expect

from tests.chromium import chromium
from tests.foundry.browsers import Browsers
from tests.foundry.host import FileServer
from tests.foundry.table import WAIT_SECONDS, Table

expect.set_options(timeout=1000 * WAIT_SECONDS)


@pytest.fixture(scope="package")
def browser():
    yield from chromium()


@pytest.fixture(scope="package")
def browsers(browser):
    files = FileServer()
    pool = Browsers(browser, files)
    yield pool
    pool.close()
    files.shutdown()


@pytest.fixture
def game(browsers, sidecar):
    """Sets a table up. An error in any page's console fails the test."""
    tables = []

    def begin(*creatures, **options):
        tables.append(Table(browsers, sidecar, creatures, **options))
        return tables[-1]

    yield begin
    errors = [error for table in tables for error in table.errors]
    for table in tables:
        table.close()
    assert not errors
