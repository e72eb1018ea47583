"""Each user's browser. Starting one costs more than most tests, and so does navigating: a game runs in a frame."""

import subprocess

from tests.foundry.host import STAND_IN

SHOW = """([options, storage]) => new Promise((shown) => {
    if (storage) localStorage.clear();
    Object.assign(localStorage, storage);
    const frame = Object.assign(document.createElement('iframe'), { name: options });
    const bundled = options.includes('bundled');
    if (!bundled) Object.assign(frame, { src: '/index.html', onload: () => shown() });
    document.body.replaceChildren(frame);
    frame.focus();
    if (!bundled) return;
    frame.contentDocument.write(markup);
    shown(frame.contentDocument.close());
})"""


class Tab:
    """The game's frame, with the keyboard, the screenshots and the rest of the page around it."""

    def __init__(self, page):
        self.outer, (self.frame,) = page, page.main_frame.child_frames[-1:]

    def screenshot(self, **options):
        """Nothing else looks at the map, so it is drawn only now."""
        self.frame.evaluate("canvas.scene && standIn.drawMap()")
        return self.outer.screenshot(**options)

    def __getattr__(self, name):
        return getattr(self.frame if hasattr(self.frame, name) else self.outer, name)


class Browsers:
    def __init__(self, chromium, files):
        self.chromium, self.idle = chromium, []
        self.origin = f"http://127.0.0.1:{files.server_port}"
        bundle = subprocess.check_output(["node", STAND_IN.parent / "bundle.js"], text=True)
        self.files = {"bundle": bundle, "markup": (STAND_IN / "index.html").read_text()}

    def take(self):
        """A browser with one empty tab."""
        if self.idle:
            return self.idle.pop()
        context = self.chromium.new_context(viewport={"width": 1280, "height": 900})
        self.new_tab(context)
        return context

    def new_tab(self, context):
        page = context.new_page()
        page.goto(f"{self.origin}/idle.html")
        # Each frame is written and run from these, so it fetches nothing, and the script is compiled only once.
        page.evaluate("(it) => { Object.assign(globalThis, it) }", self.files)
        return page

    def show(self, page, options, storage=None):
        """Given `storage`, the browser's local storage holds only that."""
        page.evaluate(SHOW, [options, storage])
        return Tab(page)

    def give_back(self, context):
        for page in context.pages[1:]:
            page.close()
        page = context.pages[0] if context.pages else self.new_tab(context)
        page.evaluate("document.body.replaceChildren()")
        self.idle.append(context)

    def close(self):
        for context in self.idle:
            context.close()
