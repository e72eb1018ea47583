import uuid

import pytest
from playwright.sync_api import expect

from tests.chromium import TUTORIAL, chromium
from tests.process import Sidecar
from tests.table.seat import DESK, PATIENCE_MS, PHONE, Seat


@pytest.fixture(scope="package")
def browser():
    # Nobody sees the window, and a quarter of the pixels are that much cheaper to compose.
    yield from chromium("--force-device-scale-factor=0.5")


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    """Shared by the tests that neither stop it nor list its encounters."""
    running = Sidecar(tmp_path_factory.mktemp("table") / "data", "--pack", str(TUTORIAL))
    yield running
    running.kill()


def open_seat(browser, link, device=DESK, clock=False):
    expect.set_options(timeout=PATIENCE_MS)
    context = browser.new_context(reduced_motion="reduce", **device)
    context.set_default_timeout(PATIENCE_MS)
    if clock:
        context.clock.install()
    seat = Seat(context.new_page())
    seat.page.goto(link)
    return seat


@pytest.fixture(scope="package")
def open_desk(browser, server):
    seat = open_seat(browser, server.link)
    yield seat
    seat.page.context.close()


@pytest.fixture
def desk(open_desk):
    """The GM's page, which goes from fight to fight: loading it anew would take most of each test's time."""
    yield open_desk
    open_desk.page.keyboard.up("Shift")
    open_desk.page.mouse.up()
    open_desk.page.mouse.move(0, 0)
    open_desk.page.emulate_media(reduced_motion="reduce")
    assert open_desk.tidy() == []


@pytest.fixture(scope="package")
def open_phone(browser, server):
    seat = open_seat(browser, server.address, PHONE)
    yield seat
    seat.page.context.close()


@pytest.fixture
def phone(open_phone):
    """Follows a link on a phone, which likewise goes from hand to hand."""
    yield lambda link: open_phone.go(f"#{link.partition('#')[2]}")
    open_phone.page.set_viewport_size(PHONE["viewport"])
    assert open_phone.tidy() == []


@pytest.fixture
def sit(browser):
    """Opens a link in a browser of its own. The test fails on any console error, which a CSP violation is."""
    seats = []

    def sit(link, **options):
        seats.append(open_seat(browser, link, **options))
        return seats[-1]

    yield sit
    for seat in seats:
        seat.page.context.close()
    assert [error for seat in seats for error in seat.errors] == []


@pytest.fixture
def wire(server):
    """A second connection to the test's encounter, to set the scene and to see what the sidecar holds."""
    with server.client(uuid.uuid4().hex) as client:
        yield client


@pytest.fixture
def fight(server, wire, desk):
    """Syncs a scene, starts the first creature's turn, and seats the GM: at the desk, or where `seat` opens it."""

    def fight(*tokens, rules="tactical", seat=None, **scene):
        rules = {"preset": rules, "timeout": 0} if isinstance(rules, str) else rules
        scene = {"grid": {"kind": "square", "width": 10, "height": 8}, "title": "Crypt", **scene}
        synced = wire.send("scene.sync", tokens=tokens, rules=rules, **scene)
        assert synced["type"] == "result", synced
        if tokens:
            wire.send("turn.start", token=tokens[0]["id"], round=1)
        if seat is None:
            return desk.go(f"#encounter={wire.encounter}").ready()
        return seat(f"{server.link}&encounter={wire.encounter}").ready()

    return fight


@pytest.fixture
def example(desk):
    """Opens a bundled example from the start page."""

    def example(name):
        desk.go("#").page.locator(f"[data-example={name}] button").click()
        return desk.ready()

    return example
