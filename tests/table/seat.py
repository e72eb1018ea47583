"""One person's page, driven as they would drive it, and the creatures that the tests put on it."""

import math
from pathlib import Path

from playwright.sync_api import expect

from tests.chromium import serious_faults

DESK = {"viewport": {"width": 1280, "height": 800}}
# Its width is even, since the browser draws at half scale.
PHONE = {"viewport": {"width": 374, "height": 740}, "has_touch": True, "is_mobile": True, "color_scheme": "dark"}
CELL = 64
PATIENCE_MS = 30_000
REST = (Path(__file__).parents[1] / "foundry" / "standin" / "rest.js").read_text("utf-8")
INSTRUMENTS = f"""(() => {{
    const drawn = requestAnimationFrame.bind(window), later = setTimeout.bind(window);
    {REST.replace("export ", "")}
    WebSocket.prototype.send = function (frame) {{
        if (window.lagMs) setTimeout(() => this.readyState === this.OPEN && send.call(this, frame), window.lagMs);
        else send.call(this, frame);
    }};
    // The map is framed when its size is observed, which is between a frame's callbacks and the next task.
    const frame = () => new Promise((done) => drawn(() => later(done)));
    async function wait(shown) {{
        for (;;) {{
            const before = await rest(true);
            await frame();
            if (before === (await rest(false)) && document.querySelector(shown)) return;
        }}
    }}
    window.atRest = (shown = "body") => new Promise((done, fail) => {{
        later(() => fail(new Error(`The page never came to rest with ${{shown}} on show`)), {PATIENCE_MS});
        wait(shown).then(done, fail);
    }});
    window.fairDice = Math.random;
}})()"""


def hero(id, at=None, **fields):
    return {"id": id, "name": id.title(), "side": "party", **({"at": at} if at else {}), **fields}


def foe(id, at=None, **fields):
    return hero(id, at, side="foes", **fields)


def state(wire):
    return wire.send("state.get")["state"]


def hex_point(q, r, columns=False):
    """Where axial coordinates fall, in cells: worked out here, so as not to trust the page's own geometry."""
    return (q * math.sqrt(3) / 2, r + q / 2) if columns else (q + r / 2, r * math.sqrt(3) / 2)


class Seat:
    def __init__(self, page):
        self.page, self.errors = page, []
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", self._logged)
        page.add_init_script(INSTRUMENTS)
        self.question = page.get_by_role("region", name="Open question")
        self.log = page.get_by_role("log")
        self.panel = page.get_by_role("tabpanel")
        self.messages = page.get_by_role("status", name="Messages")

    def _logged(self, message):
        # The browser itself reports each failed reconnection.
        if message.type == "error" and not message.text.startswith("WebSocket connection to"):
            self.errors.append(message.text)

    def go(self, address):
        """Follows a link within the page, and waits for the new connection that leaving a fight brings."""
        self.page.evaluate(
            """address => new Promise(done => {
                if (location.hash.slice(1) === address.slice(1)) return done();
                addEventListener("hashchange", () => done(), {once: true});
                location.hash = address;
            })""",
            address,
        )
        return self.rest()

    def rest(self, shown="body"):
        """Waits until the page has heard all that the sidecar has said, and has drawn it and asked nothing more."""
        self.page.evaluate("shown => atRest(shown)", shown)
        return self

    def ready(self):
        return self.rest(".fight:not([data-busy]) :is(.world, .ranks)")

    def settled(self):
        return self.rest(".fight:not([data-busy])")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=isinstance(name, str))

    def press(self, *names):
        for name in names:
            self.button(name).click()
            self.settled()

    def lag(self, ms=100):
        """Delays each request from this page, until the test ends or the page is loaded anew."""
        self.page.evaluate("async ms => { await atRest(); window.lagMs = ms }", ms)
        return self

    def twice(self, target, late=False):
        """Double-clicks a button, by name, or a locator. If `late`, the first click is answered before the second."""
        (self.button(target) if isinstance(target, str) else target).click()
        if late:
            self.settled()
        self.page.mouse.down(click_count=2)
        self.page.mouse.up(click_count=2)
        self.settled()

    def tab(self, name):
        self.page.get_by_role("tab", name=name, exact=True).click()

    def field(self, label):
        return self.page.get_by_label(label, exact=True)

    def fill(self, label, value):
        self.field(label).fill(str(value))
        self.field(label).blur()
        self.settled()

    def choose(self, label, option):
        self.field(label).select_option(label=option)
        self.settled()

    def select(self, name):
        self.page.get_by_role("region", name="Turn order").get_by_role("button", name=name).click()

    def token(self, id):
        return self.page.locator(f'[data-token="{id}"]')

    def expect_at(self, id, x, y):
        expect(self.token(id)).to_have_attribute("data-at", f"{x}, {y}")

    def square(self, x, y):
        return self.page.locator(f'g.square[data-to="{x},{y}"] > rect')

    def pick(self, x, y):
        self.click_at(*self.middle(self.square(x, y)))

    def click_at(self, x, y):
        self.page.mouse.click(x, y)
        self.settled()

    def squares(self):
        """The label of each square on offer, by position."""
        expect(self.page.locator("g.square").first).to_be_visible()
        pairs = self.page.locator("g.square").evaluate_all("all => all.map(g => [g.dataset.to, g.textContent])")
        return {tuple(map(float, to.split(","))): label for to, label in pairs}

    def screen(self, x, y):
        """Where a point of the map, in cells from its origin, is on the screen."""
        script = """async ([x, y]) => {
            await atRest(".world");
            return new DOMPoint(x, y).matrixTransform(document.querySelector(".world").getScreenCTM()).toJSON();
        }"""
        point = self.page.evaluate(script, [x * CELL, y * CELL])
        return point["x"], point["y"]

    def cell(self, x, y):
        return self.screen(x + 0.5, y + 0.5)

    def middle(self, locator):
        self.rest()
        box = locator.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def _carry(self, start, stops):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        for stop in stops:
            self.page.mouse.move(*stop, steps=2)

    def hold(self, start, *stops):
        self._carry(start, stops)
        self.rest()

    def let_go(self):
        self.page.mouse.up()
        self.settled()

    def drag(self, start, *stops):
        """It does not wait for the preview."""
        self._carry(start, stops)
        self.let_go()

    def tidy(self):
        """Gives the page's errors, and leaves it as the next test expects it."""
        self.page.evaluate("async () => { await atRest(); window.lagMs = 0; Math.random = fairDice }")
        errors, self.errors = self.errors, []
        return errors

    def load_dice(self, *shares):
        """The next dice rolled here each land this share of the way from 1 to their highest face."""
        self.page.evaluate("shares => { Math.random = () => shares.shift() ?? 0.5 }", list(shares))

    def serious_faults(self, part="body"):
        return serious_faults(self.rest().page, part)

    def overflows(self):
        return self.page.evaluate("document.documentElement.scrollWidth") > self.page.viewport_size["width"]
