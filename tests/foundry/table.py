"""A game in progress: the stand-in, the real module and a real sidecar, with a page for each user."""

import json
import os
import time
from contextlib import contextmanager, nullcontext

from playwright.sync_api import expect
from websockets.protocol import State

from tests.foundry import world
from tests.foundry.host import Host

WAIT_SECONDS = 40
MODULE = "melee-sidecar"
UNASKED = {"slip": "always", "halt": "always", "opportunity": "always", "first_strike": "always"}
"""The foes' orders, unless a test gives others, or None for a world that has saved none."""
NEAR = {"ping": 10, "pace": 20}
FAR = {"ping": 150, "pace": 167}
"""Milliseconds to Foundry's server and back, and for a token to cross a cell. The latter is Foundry's own pace."""


class Table:
    """Each deed begins and ends with the table at rest: all that follows from it by itself has happened everywhere.

    That leaves out what waits for a long timer, and what follows from a bare Playwright call. Use `until` or `expect`.
    """

    def __init__(self, browsers, sidecar, creatures, *, system="dnd5e", generation=13, rules=None, **options):
        self.browsers, self.sidecar, self.system = browsers, sidecar, system
        self.client, self.hurried = None, False
        self.contexts, self.seats, self.errors, self.listeners = {}, [], [], []
        settings = dict(options.pop("settings", {}))
        if rules:
            settings[f"{MODULE}.rules"] = {"timeout": 0} | ({"preset": rules} if isinstance(rules, str) else rules)
        if foes := options.pop("foes", UNASKED):
            settings[f"{MODULE}.sideOrders"] = {"foes": foes}
        about = {
            "generation": generation,
            "modules": options.pop("modules", []),
            "version": options.pop("version", None),
            **(FAR if options.pop("far", False) else NEAR),
            "realWait": "FOUNDRY_REAL_WAIT" in os.environ,
        }
        scene = {"grid": world.SQUARES, "walls": [], "regions": [], "started": True} | options
        self.host = Host({"documents": world.documents(system, creatures, **scene), "settings": settings, **about})

    def finish(self):
        """So that a late error is this test's, and no late request reaches the next test's fight."""
        self.rest()
        for seat in self.seats:
            if not seat.page.is_closed():
                seat.page.evaluate("0")

    def close(self):
        for page, event, listener in self.listeners:
            page.remove_listener(event, listener)
        for context in self.contexts.values():
            self.browsers.give_back(context)
        self.host.close()
        if self.client:
            self.client.connection.close()

    def open(self, user, *, paired=True, canvas=True, bundled=True):
        """A second call for the same user is a second tab of the same browser."""
        if user in self.contexts:
            page, storage = self.browsers.new_tab(self.contexts[user]), None
        else:
            storage = {f"{MODULE}.pairing": json.dumps(self.sidecar.link)} if paired and world.USERS[user] else {}
            self.contexts[user] = self.browsers.take()
            (page,) = self.contexts[user].pages
        page.set_default_timeout(1000 * WAIT_SECONDS)
        for event, listener in (
            ("pageerror", lambda error: self.errors.append(f"{user}: {error.stack}")),
            ("console", lambda line: self.note(user, line)),
        ):
            page.on(event, listener)
            self.listeners.append((page, event, listener))
        query = f"user={user}&port={self.host.port}&system={self.system}&ping={self.host.world['ping']}"
        query += ("" if canvas else "&noCanvas") + ("&bundled" if bundled else "")
        self.seats.append(Seat(self, self.browsers.show(page, query, storage)))
        return self.seats[-1]

    def note(self, user, line):
        if line.type == "error" and "net::ERR_" not in line.text and "WebSocket connection" not in line.text:
            self.errors.append(f"{user}: {line.text}")

    def join(self, *users):
        """Seats them, and waits until the house rules are on for each."""
        seats = [self.open(user) for user in users]
        for seat in seats:
            seat.evaluate("await standIn.until(() => document.querySelector('.ms-light[data-status=online]'))")
        self.rest()
        return seats[0] if len(seats) == 1 else seats

    def send(self, type, **fields):
        """A request from outside Foundry, as the browser table would make it."""
        if self.client is None or self.client.connection.state is not State.OPEN:
            self.client = self.sidecar.client(world.ENCOUNTER)
        with nullcontext() if type.endswith((".get", ".list", ".preview")) else self.deed():
            reply = self.client.send(type, **fields)
        assert reply["type"] == "result", reply
        return reply

    def rest(self):
        is_stopped = self.sidecar and self.sidecar.process.stopped
        self.host.rest(WAIT_SECONDS, sidecar_answers=not is_stopped)

    @contextmanager
    def deed(self):
        """Deeds within one follow each other with no rest between."""
        if self.hurried:
            yield
            return
        self.rest()
        self.hurried = True
        try:
            yield
        finally:
            self.hurried = False
        self.rest()

    def state(self):
        return self.send("state.get")["state"]

    def token(self, name):
        return self.state()["tokens"].get(world.uuid_of(name))

    def log(self):
        return [line["text"] for line in self.send("log.get")["log"]]

    def until(self, read, expected=True):
        deadline, pause = time.monotonic() + WAIT_SECONDS, 60
        while True:
            self.rest()
            if (value := read()) == expected or time.monotonic() > deadline or self.errors:
                break
            next(seat.page for seat in self.seats if not seat.page.is_closed()).wait_for_timeout(pause)
            pause = min(1.5 * pause, 300)
        assert not self.errors, self.errors
        assert value == expected, f"{value} is not {expected}"

    def at(self, name):
        """Where Foundry has the token, in squares of the map."""
        token = self.host.documents[world.uuid_of(name)]
        return tuple((token[axis] - world.PADDING) / 100 for axis in "xy")

    def expect_at(self, **places):
        """Waits until Foundry, every page and the sidecar agree on it."""

        def standing():
            seen = self.send("state.get")
            tokens = {name: seen["state"]["tokens"][world.uuid_of(name)] for name in places}
            return {name: (self.at(name), tuple(tokens[name]["at"])) for name in places}, self.behind(seen)

        self.until(standing, ({name: (at, at) for name, at in places.items()}, 0))

    def settle(self):
        """Waits until every page shows the sidecar's latest revision, as after a break in a connection."""
        self.until(lambda: self.behind(self.send("state.get")), 0)

    def behind(self, seen):
        """How many pages showed another revision when they last came to rest."""
        shown = [report["revision"] for report in self.host.resting.values()]
        return sum(not seat.page.is_closed() for seat in self.seats) - shown.count(seen["revision"])

    def moves(self, name):
        """The token's document updates: who made each, and by which movement action."""
        moves = [
            write for write in self.host.writes if write.get("uuid") == world.uuid_of(name) and "movement" in write
        ]
        return [(move["user"], move["movement"]["destination"]["action"]) for move in moves]

    def messages(self):
        """Without the module's own record of each exchange."""
        found = [data for uuid, data in list(self.host.documents.items()) if uuid.startswith("ChatMessage.")]
        return [data for data in found if "melee-sidecar-record" not in data["content"]]

    def rolls(self):
        """Each roll in the chat: its speaker and formula."""
        return [(message["speaker"]["alias"], message["formula"]) for message in self.messages() if message["formula"]]

    def effects(self, name):
        return [data for uuid, data in list(self.host.documents.items()) if f"Actor.{name}.ActiveEffect" in uuid]

    def statuses(self, name):
        return [status for effect in self.effects(name) for status in effect["statuses"]]

    def origins(self, name):
        return {status: effect["origin"] for effect in self.effects(name) for status in effect["statuses"]}


class Seat:
    """One user's page."""

    def __init__(self, table, page):
        self.table, self.page = table, page
        self.panel = page.locator("#melee-sidecar-panel")
        self.question = self.panel.locator(".question")
        self.asides = self.panel.locator(".ms-holds")
        self.cards = page.locator(".melee-sidecar-card")
        self.notifications = page.locator("#notifications")
        self.dialog = page.locator(".roll-dialog")
        self.arrows = page.locator(".arrow")
        self.window = page.locator(".application.melee-sidecar")

    def run(self, script, argument=None):
        with self.table.deed():
            return self.evaluate(script, argument)

    def evaluate(self, script, argument=None):
        """For what sets nothing going."""
        script = "await booted; " + script.replace("import(", "load(")
        late = f"new Promise((_, reject) => AbortSignal.timeout({1000 * WAIT_SECONDS}).onabort = () => reject('stuck'))"
        return self.page.evaluate(f"(it) => Promise.race([(async () => {{ {script} }})(), {late}])", argument)

    def revision(self):
        script = "(await import('/modules/melee-sidecar/foundry/fights.js')).fights.get('fight')?.revision"
        return self.evaluate(f"return {script}")

    def expect_light(self, status):
        expect(self.panel.locator(".ms-light")).to_have_attribute("data-status", status)

    def click(self, label, within=None):
        self.press_button((within or self.panel).get_by_role("button", name=label, exact=True))

    def press_button(self, button):
        """Cheaper than Playwright's own click. It too must be shown, enabled and not covered."""
        click = "(found) => (found.length === 1 ? standIn.click(found[0]) : `${found.length} buttons`)"
        self.table.until(lambda: button.evaluate_all(click))
        self.table.rest()

    def take_suggestion(self):
        self.press_button(self.question.locator("button.primary"))

    def dice(self, *faces):
        self.evaluate("standIn.faces.splice(0, Infinity, ...it)", faces)

    def target(self, *names):
        self.run("game.user.targets = new Set(it.map((id) => standIn.token(id).object))", names)

    def drag(self, name, *squares, method="dragging", **waypoint):
        """Drops the token after the waypoints. It does not wait for the move."""
        waypoints = [world.pixels(square) | {"snapped": True, "explicit": True} | waypoint for square in squares]
        self.run("standIn.token(it[0]).move(it[1], { method: it[2] })", [name, waypoints, method])

    def press(self, name, *directions):
        """Arrow keys, all pressed before any can be answered. Foundry aims each from where the token then stands."""
        script = """const token = standIn.token(it[0]);
            for (const [right, down] of it[1]) {
                const { x, y } = token._source;
                token.move({ x: x + 100 * right, y: y + 100 * down, snapped: true }, { method: 'keyboard' });
            }"""
        self.run(script, [name, directions])

    def activity(self, name, item, call):
        self.run(f"await standIn.actor(it[0]).items.get(it[1]).system.activities.contents[0].{call}", [name, item])

    def use(self, name, item):
        """A click on a dnd5e item."""
        self.run("await standIn.actor(it[0]).items.get(it[1]).use()", [name, item])

    def attack(self, name, target, *faces, weapon="sword"):
        """A dnd5e attack from the sheet, with no dialog."""
        with self.table.deed():
            if target:
                self.target(target)
            self.dice(*faces)
            self.activity(name, weapon, "rollAttack({}, { configure: false })")

    def hud(self, name):
        self.run("standIn.openHud(standIn.token(it))", name)
        return self.page.locator(".melee-sidecar-hud")

    def update(self, uuid, changes):
        self.run("await standIn.uuid(it[0]).update(it[1])", [uuid, changes])

    def update_actor(self, name, changes):
        self.run("await standIn.actor(it[0]).update(it[1])", [name, changes])

    def next_turn(self, times=1):
        self.run("for (let n = 0; n < it; n++) await game.combats.get('fight').nextTurn()", times)

    def turn_to(self, name):
        """The next turn, which is that creature's, once everybody has seen it begin."""
        self.next_turn()
        self.table.until(lambda: self.table.state()["turn"]["token"], world.uuid_of(name))

    def menu(self, key):
        self.run(f"await new (game.settings.menus.get('{MODULE}.{key}').type)().render({{ force: true }})")
        return self.window
