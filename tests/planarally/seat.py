"""One person's page of a game, real or stand-in, worked by mouse and keys."""

import math

from playwright.sync_api import expect

PATIENCE_MS = 30_000
DESK = {"viewport": {"width": 1280, "height": 720}, "reduced_motion": "reduce"}
KEEP_UNSEALED = """window.unsealed = [];
    JSON.parse = new Proxy(JSON.parse, {apply(parse, _, given) {
        if (String(given[0]).startsWith('{"page":')) unsealed.push(given[0]);
        return parse(...given);
    }})"""
CELL = 50
RADIUS = CELL / math.sqrt(3)


def square(x, y, span=1):
    return [CELL * (x + span / 2), CELL * (y + span / 2)]


def pointy(q, r):
    return [CELL * (q + r / 2), RADIUS * (1.5 * r + 1)]


def flat(q, r):
    return pointy(r, q)[::-1]


def download_mod(context, sidecar):
    """From the button on the sidecar's page."""
    page = context.new_page()
    page.goto(sidecar.link)
    page.get_by_role("button", name="PlanarAlly").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the mod").click()
    download.value.path()
    page.close()
    return download.value


class Seat:
    def __init__(self, context):
        expect.set_options(timeout=PATIENCE_MS)
        self.context = context
        context.set_default_timeout(PATIENCE_MS)
        self.page = self.context.new_page()
        self.errors, self.frames = [], []
        self.page.on("pageerror", lambda error: self.errors.append(error.stack or error.message))
        self.panel = self.page.get_by_role("region", name="Melee Sidecar")
        self.card = self.panel.get_by_role("region", name="Open question")

    def look_for(self, *addresses):
        """Opens the panel, which then looks for a sidecar: only at these, and never at this computer's usual ports."""
        self.panel.wait_for()
        script = """async addresses => {
            const {href} = document.querySelector('link[href*="static/mods/"]');
            const {ADDRESSES} = await import(new URL("client/pairing.js", href));
            ADDRESSES.splice(0, Infinity, ...addresses);
        }"""
        self.page.evaluate(script, addresses)
        self.press("Melee rules: not paired")

    def paste_link(self, link):
        self.look_for()
        self.panel.get_by_text("Paste a link instead").click()
        self.panel.get_by_label("Link").fill(link)
        self.page.keyboard.press("Enter")

    def pair(self, sidecar):
        self.look_for(sidecar.address)
        code = self.panel.locator(".pairing-code strong").inner_text()
        with sidecar.client() as owner:
            (asking,) = owner.send("pair.list")["asking"]
            assert asking["code"] == code
            owner.send("pair.approve", request=asking["id"])
        return asking

    def playing(self):
        expect(self.panel.locator("[data-on=true]")).to_be_visible()
        return self

    def press(self, name):
        self.panel.get_by_role("button", name=name, exact=isinstance(name, str)).click()

    def open_tab(self, name):
        light = self.panel.locator(".light")
        if light.get_attribute("aria-expanded") != "true":
            light.click()
        self.panel.get_by_role("tab", name=name).click()

    def on_page(self, point):
        script = """([x, y]) => {
            const {zoom, panX, panY} = state.position.readonly;
            return [(x + panX) * zoom, (y + panY) * zoom];
        }"""
        return self.page.evaluate(script, point)

    def centre(self, id):
        return self.page.evaluate("id => { const {x, y} = idMap.get(getLocalId(id)).center; return [x, y] }", id)

    def sees(self, **centres):
        """Waits until each of these shapes is drawn there."""
        there = """centres => Object.entries(centres).every(([id, [x, y]]) => {
            const shape = idMap.get(getLocalId(id, false));
            return shape && !shape.preventSync && Math.hypot(shape.center.x - x, shape.center.y - y) < 0.1;
        })"""
        try:
            self.page.wait_for_function(there, arg=centres, polling=50)
        except Exception as error:
            raise AssertionError({id: self.centre(id) for id in centres}) from error

    def click(self, id):
        self.page.mouse.click(*self.on_page(self.centre(id)))

    def carry(self, id, *points):
        """Drags a shape through these points, and does not let go."""
        mouse = self.page.mouse
        mouse.move(*self.on_page(self.centre(id)))
        mouse.down()
        near = """([id, [x, y]]) => {
            const {center} = idMap.get(getLocalId(id));
            return Math.hypot(center.x - x, center.y - y) < 3;
        }"""
        for point in points:
            mouse.move(*self.on_page(point), steps=4)
            self.page.wait_for_function(near, arg=[id, point], polling=20)

    def drag(self, id, *points):
        self.carry(id, *points)
        self.page.mouse.up()

    def menu(self, id, *entries):
        self.page.mouse.move(*self.on_page(self.centre(id)))
        self.page.mouse.down(button="right")
        self.page.mouse.up(button="right")
        menu = self.page.locator(".ContextMenu:visible")
        for entry in entries[:-1]:
            menu.get_by_text(entry).hover()
        menu.get_by_text(entries[-1]).click()

    def shape_tab(self, id):
        self.menu(id, "Show properties")
        self.page.locator(".category", has_text="Melee").click()
        return self.page.locator(".ms-tab")

    def unsealed(self):
        """Every message that this page has been able to open."""
        return self.page.evaluate("unsealed.join('')")

    def load_dice(self, face):
        """Every d20 shows this face, and other dice one as high."""
        self.page.evaluate("face => { Math.random = () => (face - 1) / 19.0001 }", face)

    def rolls(self):
        """What the dice tool remembers, with others' open rolls."""
        script = "state.dice.reactive.history.map(({name, roll}) => `${name.replaceAll(' ', '')} = ${roll.result}`)"
        return self.page.evaluate(script)
