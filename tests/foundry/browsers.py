"""Each user's browser. Starting one costs more than most tests, so it is emptied and used again."""


class Browsers:
    def __init__(self, chromium, files):
        self.chromium, self.idle = chromium, []
        self.origin = f"http://127.0.0.1:{files.server_port}"

    def take(self, storage):
        """A browser with one tab, and only `storage` in its local storage."""
        if self.idle:
            context = self.idle.pop()
        else:
            context = self.chromium.new_context(viewport={"width": 1280, "height": 900})
            self.park(context.new_page())
        context.pages[0].evaluate("(it) => { localStorage.clear(); Object.assign(localStorage, it) }", storage)
        return context

    def give_back(self, context):
        if len(context.pages) == 1:
            self.park(context.pages[0])
            self.idle.append(context)
        else:
            context.close()

    def park(self, page):
        """Stops the game, and stays on the origin whose storage is to be set."""
        page.goto(f"{self.origin}/idle.html")

    def close(self):
        for context in self.idle:
            context.close()
