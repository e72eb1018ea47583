import os
import shutil

import pytest

from tests.process import Sidecar


@pytest.fixture
def sidecar(tmp_path):
    """A server of the test's own, which it may kill and restart."""
    running = Sidecar(tmp_path / "data")
    yield running
    running.kill()


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    names = [os.environ.get("CHROMIUM"), "chromium", "chromium-browser", "google-chrome"]
    found = next((path for name in names if name and (path := shutil.which(name))), None)
    assert found, "Chromium is not on PATH: install it, or name it in CHROMIUM"
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=found, args=["--disable-gpu", "--disable-quic"])
        yield chromium
        chromium.close()
