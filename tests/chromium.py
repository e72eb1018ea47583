"""The browser, for the conftest of each package that needs it.

Playwright keeps an event loop running for as long as it lives, which would fail every later test that starts its own.
So it lives for one package, and not for the whole run.
"""

import os
import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

TUTORIAL = Path(__file__).parents[1] / "docs" / "shield_bash.py"
"""A pack that no JavaScript has heard of."""


def chromium():
    names = [os.environ.get("CHROMIUM"), "chromium", "chromium-browser", "google-chrome"]
    found = next((path for name in names if name and (path := shutil.which(name))), None)
    assert found, "Chromium is not on PATH: install it, or name it in CHROMIUM"
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=found, args=["--disable-gpu", "--disable-quic"])
        yield browser
        browser.close()
