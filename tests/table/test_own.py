"""A group's own map and its own party, on a slow line and with double clicks."""

import base64
import json
import random
import struct
import zlib

from playwright.sync_api import expect

from tests.table.seat import foe, hero, state

DROP = """(target, [names, base64]) => {
    const dataTransfer = new DataTransfer();
    for (const name of [names].flat()) {
        const type = name.endsWith(".png") ? "image/png" : "";
        dataTransfer.items.add(new File([Uint8Array.from(atob(base64), one => one.charCodeAt(0))], name, {type}));
    }
    target.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true}));
}"""
FAIL_UPLOADS = """() => {
    const send = WebSocket.prototype.send;
    WebSocket.prototype.send = function (frame) {
        if (frame.includes("picture.put")) WebSocket.prototype.send = send;
        send.call(this, frame.replace(/"base64":"..../, '"base64":"AAAA'));
    };
}"""
PICTURE_SIZE = """async image => {
    const copy = Object.assign(new Image(), {src: image.getAttribute("href")});
    await copy.decode();
    return [copy.width, copy.height];
}"""


def png(width, height):
    """Of noise, so that a small one already goes in several pieces."""

    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    rows = b"".join(b"\0" + random.Random(row).randbytes(3 * width) for row in range(height))
    header = b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(header) + chunk(b"IDAT" + zlib.compress(rows, 0)) + chunk(b"IEND")


def drop(seat, name, contents, on=None):
    (on or seat.page.locator("body")).evaluate(DROP, [name, base64.b64encode(contents).decode()])


def opened(seat, says):
    expect(seat.messages).to_contain_text(says)
    expect(seat.page.locator(".transfer")).to_have_count(0)
    return seat.ready()


def follow(wire, seat):
    wire.encounter = seat.page.url.partition("encounter=")[2]


def points(*pairs):
    return [{"x": x, "y": y} for x, y in pairs]


def test_maps_and_pictures_are_opened_and_doors_swing(desk, wire, phone, tmp_path):
    crypt = {
        "resolution": {"map_origin": {"x": 2, "y": 1}, "map_size": {"x": 10, "y": 8}},
        "line_of_sight": [points((7, 1), (7, 4)), points((7, 5), (7, 9))],
        "portals": [{"bounds": points((7, 4), (7, 5)), "closed": True}],
        "image": base64.b64encode(png(500, 400)).decode(),
    }
    gm = desk.go("#")
    expect(gm.page.get_by_role("region", name="Your fights")).to_be_visible()
    drop(gm.lag(), "old_crypt.dd2vtt", json.dumps(crypt).encode())
    follow(wire, opened(gm, "Walls: 2. Doors and windows: 1."))
    first = state(wire)
    assert (first["title"], first["undo"], first["picture"]["width"]) == ("old crypt", None, 10)
    wire.send("scene.update", tokens=[hero("mer", [4, 3], owners=["ann"]), foe("orc", [5, 3])])
    ann = phone(f"#key={wire.send('key.issue', player='ann')['key']}").ready()
    for seat in (gm, ann):
        assert seat.page.locator(".scenery image").evaluate(PICTURE_SIZE) == [500, 400]
    expect(ann.page.locator(".handle")).to_have_count(0)

    gm.twice("Open door 1", late=True)
    expect(ann.page.locator(".wall.ajar")).to_be_attached()
    assert [one["target"] for one in wire.send("token.modifiers", token="mer")["attacks"]] == ["orc"]
    gm.button("Shut door 1").press("Enter")
    expect(gm.button("Open door 1")).to_be_focused()
    gm.settled().tab("Map")
    gm.press("Door")
    gm.drag(gm.screen(5, 6), gm.screen(5, 7))
    assert [(wall["from"][1], wall["to"][1], "door" in wall) for wall in state(wire)["walls"][2:]] == [
        (4, 6, False),
        (7, 8, False),
        (6, 7, True),
    ]
    gm.press("Undo")
    assert state(wire)["walls"] == first["walls"]

    scene = {"width": 1200, "height": 900, "padding": 0, "grid": {"type": 2, "size": 100}}
    scene |= {"walls": [{"c": [100, 100, 300, 100]}], "lights": [{"bulk": "x" * 5_000_000}]}
    (tmp_path / "scene.json").write_text(json.dumps(scene))
    gm.field("Open a map or picture").set_input_files(tmp_path / "scene.json")
    opened(gm, "The file holds no picture")
    read = wire.send("scenario.read", encounter=None, text=json.dumps(scene | {"lights": []}))["scenario"]
    now = state(wire)
    assert (now["grid"]["kind"], now["walls"], now["picture"]) == ("hex", read["requests"][0]["walls"], None)
    drop(gm, "scene.png", png(40, 30))
    opened(gm, "Line up the grid")
    assert state(wire)["picture"].items() >= read["picture"].items()
    gm.press("Undo", "Undo")
    assert state(wire)["picture"] == first["picture"]

    gm.fill("Cells across", 15)
    gm.fill("Shift right, cells", -0.25)
    now = state(wire)
    assert now["picture"] == first["picture"] | {"x": -0.25, "width": 15, "height": 12}
    assert now["grid"] == {"kind": "square", "width": 15, "height": 12}
    gm.twice("Remove")
    expect(ann.page.locator(".scenery image")).to_have_count(0)
    for name, contents, refusal in (("cave.gif", b"GIF89a", "or WebP picture"), ("cut.png", png(9, 9)[:20], "damaged")):
        drop(gm, name, contents)
        opened(gm, refusal)
    assert state(wire)["undo"] == "an edit (The GM changes the map's picture)"


def test_a_picture_opens_ready_to_be_lined_up_and_a_slip_there_piles_nobody_up(desk, wire):
    gm = desk.go("#").rest(".start")
    drop(gm, "Moor.png", png(40, 30))
    follow(wire, opened(gm, "Line up the grid"))
    expect(gm.field("Cells across")).to_have_value("24")
    wire.send("scene.update", tokens=[foe(f"orc{x}", [x, 10]) for x in range(14, 20)])
    before = state(wire)
    gm.fill("Cells across", 2)
    assert state(wire)["tokens"] == before["tokens"]
    for label, value in (("Cells across", 10.5), ("Shift down, cells", 0.35)):
        gm.fill(label, value)
    now = state(wire)
    places = {tuple(token["at"]) for token in now["tokens"].values()}
    assert now["picture"].items() >= {"x": 0, "y": 0.35, "width": 10.5, "height": 7.875}.items()
    assert len(places) == 6 and all(
        x < now["grid"]["width"] <= 11 and y < now["grid"]["height"] <= 9 for x, y in places
    )


def test_two_files_at_once_or_a_failed_upload_leave_no_fight_and_say_why(desk, wire):
    def fights():
        return {one["id"] for one in wire.send("encounter.list", encounter=None)["encounters"]}

    gm, before = desk.go("#").rest(".start"), fights()
    drop(gm, ["Moor.png", "Fen.png"], png(4, 3))
    expect(gm.messages).to_contain_text("Nothing was opened. Drop one file at a time")
    gm.page.evaluate(FAIL_UPLOADS)
    drop(gm, "Moor.png", png(4, 3))
    expect(gm.messages).to_contain_text("Moor.png was not opened")
    assert fights() == before


def test_a_second_map_keeps_the_scale_and_a_tower_opens_on_its_first_level(fight, wire):
    gm = fight(grid={"kind": "square", "distance": 1.5, "units": "m"})
    drop(gm, "cave.uvtt", json.dumps({"resolution": {"map_size": {"x": 6, "y": 4}}}).encode())
    opened(gm, "This map has no walls")
    assert state(wire)["grid"] == {"kind": "square", "width": 6, "height": 4, "distance": 1.5, "units": "m"}
    levels = [{"_id": "a", "name": "Cellar"}, {"_id": "b", "name": "Loft"}]
    walls = [{"c": [0, 0, 0, 100], "levels": [level["_id"]]} for level in levels]
    tower = {"width": 600, "height": 400, "padding": 0, "levels": levels, "initialLevel": "b", "walls": walls}
    drop(gm.go("#"), "tower.json", json.dumps(tower).encode())
    follow(wire, opened(gm, "begins on Loft"))
    gm.fill("Creature", "rat")
    gm.press("Add")
    assert [token["level"] for token in state(wire)["tokens"].values()] == ["Loft"]


def test_a_party_is_made_kept_and_carried_to_the_next_fight(fight, wire, phone):
    mer = hero("mer", [3, 3], owners=["ann"], sheet={"ac": 13}, conditions=["prone"], orders={"opportunity": "never"})
    gm = fight(mer, foe("orc", [4, 3]), rules="third-edition").lag()
    wire.send("gm.override", op="pin", token="mer", set={"sheet": {"ac": 20}})
    ann = phone(f"#key={wire.send('key.issue', player='ann')['key']}").ready()
    gm.press("Set up")
    gm.fill("Side", "Party ")
    gm.field("Hidden from players").check()
    gm.twice("Add")
    for name in ("Sir Bob", "Sir Kay"):
        gm.fill("Name", name)
    for part in ("Other attacks", "Skills"):
        gm.page.get_by_text(part, exact=True).click()
    gm.twice("Add an attack")
    for label, value in (("Attack's name", "Sling"), ("Bonus", 3), ("Damage", "1d4 bludgeoning"), ("Tumble", 7)):
        gm.fill(label, value)
    gm.field("Ranged").check()
    gm.press("All creatures", "Edit Mer")
    expect(gm.field("AC")).to_have_value("13")
    gm.fill("Attack bonus", 6)
    gm.press("All creatures")
    expect(gm.field("Side")).to_have_value("party")
    before = state(wire)
    [kay] = before["tokens"].keys() - {"mer", "orc"}
    sheet = {"attacks": [{"name": "Sling", "to_hit": 3, "damage": "1d4 bludgeoning", "ranged": True}]}
    sheet |= {"skills": {"tumble": 7}}
    assert {"side": "party", "hidden": True, "sheet": sheet}.items() <= before["tokens"][kay].items()
    assert len(before["tokens"]) == 3 and "Creature" not in ann.rest().log.inner_text()
    gm.twice("Roll initiative")
    gm.press("Undo")
    assert state(wire) | {"redo": None} == before

    old = wire.encounter
    gm.tab("File")
    gm.button("Next fight").dblclick()
    expect(gm.page.get_by_role("heading", level=1)).to_have_text("Crypt 2")
    follow(wire, gm.ready())
    expect(ann.token("orc")).to_have_count(0)
    expect(ann.page.locator("[data-token]")).to_have_count(1)
    now = state(wire)
    assert (list(now["tokens"]), now["rules"], now["undo"]) == ([kay, "mer"], before["rules"], None)
    carried = {"sheet": {"ac": 13, "to_hit": 6}, "conditions": [], "orders": mer["orders"], "owners": ["ann"]}
    assert carried.items() <= now["tokens"]["mer"].items()

    expect(gm.field("Matches").get_by_role("button", name="Sir ")).to_have_text(["Sir Kay (yours)"])
    gm.press("Sir Kay (yours)", "Add")
    [added] = [token for id, token in state(wire)["tokens"].items() if id not in now["tokens"]]
    assert {"name": "Sir Kay", "side": "party", "sheet": sheet}.items() <= added.items()
    gm.press("Take Sir Kay out of the picker", "Really delete? Take Sir Kay out of the picker")
    expect(gm.field("Matches").get_by_role("button", name="Sir ")).to_have_count(0)
    drop(gm, "Ford 8x6.png", png(40, 30))
    expect(gm.page.get_by_role("heading", level=1)).to_have_text("Ford 8x6")
    assert state(wire)["grid"] == {"kind": "square", "width": 8, "height": 6}

    gm.go(f"#encounter={old}").ready().tab("File")
    gm.press("Bring the links back")
    expect(ann.token("orc")).to_be_visible()
