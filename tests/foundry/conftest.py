import signal
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.chromium import chromium
from tests.foundry.browsers import Browsers
from tests.foundry.host import FileServer
from tests.foundry.table import WAIT_SECONDS, Table
from tests.process import Sidecar

expect.set_options(timeout=1000 * WAIT_SECONDS)


@pytest.fixture(scope="package")
def browser():
    # Nobody sees the window, and a quarter of the pixels are that much cheaper to compose.
    yield from chromium("--force-device-scale-factor=0.5", "--js-flags=--no-opt --no-maglev")


@pytest.fixture(scope="package")
def browsers(browser):
    files = FileServer()
    pool = Browsers(browser, files)
    yield pool
    pool.close()
    files.shutdown()


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    running = Sidecar(tmp_path_factory.mktemp("foundry") / "data")
    yield running
    running.kill()


@pytest.fixture
def sidecar(server):
    """Emptied and used again, since starting one is a good part of a test. One that failed may have left it down."""
    server.process.send_signal(signal.SIGCONT)
    if server.process.poll() is not None:
        server.start()
    with server.client() as client:
        for encounter in client.send("encounter.list")["encounters"]:
            assert client.send("encounter.delete", encounter=encounter["id"])["type"] == "result"
    return server


@pytest.fixture
def game(browsers, sidecar):
    """Sets a table up. An error in any page's console fails the test."""
    tables = []

    def begin(*creatures, **options):
        tables.append(Table(browsers, sidecar, creatures, **options))
        return tables[-1]

    yield begin
    with ExitStack() as stack:
        for table in tables:
            stack.callback(table.close)
        for table in tables:
            table.finish()
            assert not table.errors
