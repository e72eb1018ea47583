"""Each user's browser. Starting one costs more than most tests, and so does navigating: a game runs in a frame."""

import subprocess
from pathlib import Path

SHOW = """([address, storage]) => new Promise((shown) => {
    if (storage) localStorage.clear();
    Object.assign(localStorage, storage);
    const frame = Object.assign(document.createElement('iframe'), { src: address });
    frame.onload = () => shown(frame.focus());
    document.body.replaceChildren(frame);
})"""


class Tab:
    """The game's frame, with the keyboard, the screenshots and the rest of the page around it."""

    def __init__(self, page):
        self.outer, (self.frame,) = page, page.main_frame.child_frames[-1:]

    def __getattr__(self, name):
        return getattr(self.frame if hasattr(self.frame, name) else self.outer, name)


class Browsers:
    def __init__(self, chromium, files):
        self.chromium, self.idle = chromium, []
        self.origin = f"http://127.0.0.1:{files.server_port}"
        self.bundle = subprocess.check_output(["node", Path(__file__).with_name("bundle.js")], text=True)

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
        # Evaluated in each frame from this one string, it is compiled only once.
        page.evaluate("(it) => { globalThis.bundle = it }", self.bundle)
        return page

    def show(self, page, address, storage=None):
        """Given `storage`, the browser's local storage holds only that."""
        page.evaluate(SHOW, [address, storage])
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
