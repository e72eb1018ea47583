"""The browser, for the conftest of each package that needs it.

Playwright keeps an event loop running for as long as it lives, which would fail every later test that starts its own.
So it lives for one package, and not for the whole run.
"""

import os
import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

AXE = Path(__file__).parents[1] / "node_modules" / "axe-core" / "axe.min.js"
TUTORIAL = Path(__file__).parents[1] / "docs" / "shield_bash.py"
"""A pack that no JavaScript has heard of."""
UNWANTED = (
    # Each new context would draw the address bar's pop-ups, at a cost of two seconds.
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,AimEnabled,SpareRendererForSitePerProcess,"
    # The switch replaces Playwright's own, which has these.
    "PaintHolding,MediaRouter,OptimizationHints,LensOverlay,HttpsUpgrades,Translate,DestroyProfileOnBrowserClose"
)
SWITCHES = ["--disable-gpu", "--disable-quic", f"--disable-features={UNWANTED}"]


def chromium(*switches):
    # The shell has no window around its pages, and costs much less.
    names = [os.environ.get("CHROMIUM"), "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
    found = next((path for name in names if name and (path := shutil.which(name))), None)
    assert found, "Chromium is not on PATH: install it, or name it in CHROMIUM"
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=found, args=[*SWITCHES, *switches])
        yield browser
        browser.close()


def serious_faults(page, part):
    """What axe-core finds in that part of the page."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text())
    # Preloading would fetch the style sheets, which the page's policy forbids.
    run = "axe.run(part === 'body' ? document : part, {preload: false, resultTypes: ['violations']})"
    script = f"async part => (await {run}).violations"
    found = page.evaluate(script, part)
    serious = [fault for fault in found if fault["impact"] in ("serious", "critical")]
    return [(fault["id"], node["html"], node["failureSummary"]) for fault in serious for node in fault["nodes"]]
