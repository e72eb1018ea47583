import pytest
from playwright.sync_api import expect

from tests.foundry.host import FileServer
from tests.foundry.table import WAIT_SECONDS, Table

expect.set_options(timeout=1000 * WAIT_SECONDS)


@pytest.fixture(scope="session")
def files():
    server = FileServer()
    yield server
    server.shutdown()


@pytest.fixture
def game(browser, files, sidecar):
    """Sets a table up. An error in any page's console fails the test."""
    tables = []

    def begin(*creatures, **options):
        tables.append(Table(browser, files, sidecar, creatures, **options))
        return tables[-1]

    yield begin
    errors = [error for table in tables for error in table.errors]
    for table in tables:
        table.close()
    assert not errors
