"""Making a fight from nothing, and keeping it in a file."""

import base64
import os
import re
import subprocess

from playwright.sync_api import expect

from tests.process import COMMAND
from tests.table.seat import foe, hero, state

SHORT_OF_ROOM = """() => {
    const parse = JSON.parse;
    JSON.parse = text => parse(text, (name, value) => name === "free" ? 3 * 2 ** 20 : value);
}"""


def test_a_new_fight_is_made_listed_backed_up_and_deleted(sidecar, sit, tmp_path):
    gm = sit(sidecar.link)
    expect(gm.page.get_by_role("radio", name="Tactical")).to_be_checked()
    gm.page.get_by_role("radio", name="Third edition").check()
    gm.field("Title").fill("Ambush")
    gm.press("Set it up")
    expect(gm.panel).to_contain_text("Wizards of the Coast")
    gm.fill("Creature", "ogre")
    gm.fill("How many", 3)
    gm.press("Add", "Edit Ogre 1")
    gm.field("Hidden from players").check()
    gm.settled()
    with sidecar.client() as wire:
        wire.encounter = wire.send("encounter.list")["encounters"][0]["id"]
        now, start = state(wire), wire.send("rules.list", encounter=None)["start"]
        assert now["side_orders"] == start["side_orders"]
        hidden, first, second = now["tokens"].values()
        assert (now["preset"], first["name"], second["name"]) == ("third-edition", "Ogre 2", "Ogre 3")
        assert hidden["name"] == "Ogre 1"
        assert (first["width"], first["sheet"]["ac"], first["sheet"]["damage"]) == (2, 11, "2d8+4")
        assert max(abs(a - b) for a, b in zip(first["at"], second["at"], strict=True)) >= 2

        # Random, so that the backup comes in more parts than are asked for at once.
        noise = b"\xff\xd8\xff" + os.urandom(1_600_000)
        picture = wire.send("picture.put", size=len(noise), at=0, base64=base64.b64encode(noise).decode())["picture"]

        gm.page.get_by_role("link", name="All fights").click()
        stored = gm.page.get_by_role("region", name="Your fights")
        expect(stored.get_by_role("listitem")).to_contain_text(["Ambush3 creatures"])
        expect(stored).to_contain_text("Live")
    expect(stored).to_contain_text(re.compile(r"· [\d.]+ [KM]B.*\d MB used, [\d.]+ [MGT]B free"))
    expect(gm.page.get_by_text("nearly full")).to_have_count(0)
    downloads = []
    gm.lag().page.on("download", lambda download: downloads.append(download))
    with gm.page.expect_download() as download:
        gm.button("Back up").dblclick()
    assert re.fullmatch(r"melee-sidecar-\d{4}-\d\d-\d\d\.backup", download.value.suggested_filename)
    download.value.save_as(tmp_path / "night.backup")

    gm.page.evaluate(SHORT_OF_ROOM)
    gm.button("Delete Ambush").dblclick()
    gm.button("Really delete? Delete Ambush").click()
    expect(stored).to_contain_text("None yet")
    expect(gm.page.get_by_text("The disk is nearly full, with 3 MB free")).to_be_visible()
    assert len(downloads) == 1

    sidecar.kill()
    subprocess.run([*COMMAND, "restore", tmp_path / "night.backup", "--yes", "--data", sidecar.data], check=True)
    sidecar.start()
    with sidecar.client(wire.encounter) as restored:
        assert state(restored) == now
        assert base64.b64decode(restored.send("picture.get", picture=picture, part=6)["base64"]) == noise[6 * 2**18 :]

    gm.go(f"#encounter={wire.encounter}").ready().press("Edit Ogre 1")
    sidecar.kill()
    gm.fill("AC", 3)
    expect(gm.messages).to_contain_text("not connected")
    expect(gm.field("AC")).to_have_value("11")


def test_a_creature_is_edited_moved_and_deleted(fight, wire):
    gm = fight(hero("mer", [1, 1]), foe("ogre", [4, 3], size="large"))
    gm.press("Set up")
    gm.token("ogre").click()
    gm.fill("Name", "Giant")
    gm.choose("Size", "Huge")
    gm.fill("Reach, ft", 10)
    gm.fill("Reach, ft", 500)
    expect(gm.messages).to_contain_text("Reach, ft was not changed")
    gm.fill("Damage dice", "lots")
    assert [gm.field(label).input_value() for label in ("Reach, ft", "Damage dice")] == ["10", ""]
    gm.fill("AC", 13)
    assert state(wire)["tokens"]["ogre"]["sheet"] == {"ac": 13}
    gm.fill("Damage dice", "3d8+5 slashing")
    expect(gm.field("Other reaches")).to_be_hidden()
    gm.page.get_by_text("More figures").click()
    gm.page.get_by_text("Features", exact=True).click()
    gm.fill("Other reaches", "5")
    gm.fill("Immune to", "Prone, grappled")
    gm.fill("Immune to", "prone, banana")
    expect(gm.messages).to_contain_text("“banana” is not a condition")
    gm.fill("Str modifier", 5)
    gm.fill("Shield's AC", 2)
    expect(gm.field("Shield")).to_be_checked()
    gm.drag(gm.cell(4, 3), gm.cell(6, 4))
    giant = state(wire)["tokens"]["ogre"]
    assert [giant[field] for field in ("name", "width", "reach", "features", "at")] == [
        "Giant",
        3,
        10,
        ["shield"],
        [6, 4],
    ]
    assert (giant["reaches"], giant["immune"], giant["str_mod"]) == ([5], ["prone", "grappled"], 5)
    assert giant["sheet"] == {"ac": 13, "damage": "3d8+5 slashing", "shield": 2}
    gm.press("Delete Giant")
    assert list(state(wire)["tokens"]) == ["mer"]
    gm.press("Undo")
    assert state(wire)["tokens"]["ogre"]["sheet"] == giant["sheet"]


def test_walls_are_drawn_and_terrain_painted_and_erased(fight, wire):
    gm = fight(hero("mer", [0, 0]))
    gm.press("Set up")
    gm.tab("Map")
    gm.press("Wall")
    gm.drag(gm.screen(2.1, 1.1), gm.screen(1.9, 3.9))
    gm.press("Low wall")
    gm.click_at(*gm.screen(3, 1))
    gm.click_at(*gm.screen(6, 1))
    gm.press("Hazard")
    gm.drag(gm.cell(4, 5), gm.cell(7, 5))
    gm.press("Drop")
    gm.click_at(*gm.cell(7, 5))
    assert state(wire)["walls"] == [{"from": [2, 1], "to": [2, 4]}, {"from": [3, 1], "to": [6, 1], "low": True}]
    expect(gm.page.get_by_role("list", name="Legend")).to_have_text("5 ft squaresHazardDropLow wall")

    gm.press("Erase")
    gm.click_at(*gm.screen(2, 2.5))
    gm.click_at(*gm.cell(5, 5))
    gm.press("Solid")
    gm.page.mouse.move(*gm.cell(1, 6))
    for key in ("ArrowRight", "Enter"):
        gm.field("Battle map").press(key)
    gm.settled()
    now = state(wire)
    assert [wall["from"] for wall in now["walls"]] == [[3, 1]]
    painted = {patch["kind"]: patch["cells"] for patch in now["terrain"]}
    assert painted == {"hazard": [[4, 5], [6, 5]], "drop": [[7, 5]], "solid": [[2, 6]]}


def test_packs_and_settings_are_chosen(fight, wire):
    gm = fight(hero("mer", [3, 3]), foe("orc", [4, 3]))
    gm.press("Focus: Orc", "Set up")
    gm.tab("Rules")
    gm.field("Obligatory").check()
    gm.choose("Halt DC", "Proficiency")
    gm.fill("Time-out, s", 45)
    gm.page.get_by_text("From the rulebooks").click()
    gm.page.get_by_role("checkbox", name="Sentinel").uncheck()
    gm.page.get_by_role("checkbox", name="Flanking", exact=True).check()
    gm.fill("Bonus", 1)
    expect(gm.messages).to_contain_text("ngagement")
    rules = state(wire)["rules"]
    assert (rules["advance"]["obligatory"], rules["advance"]["halt_dc"], rules["timeout"]) == (True, "proficiency", 45)
    assert ("flanking" in rules, "engagement" in rules) == (True, False)
    assert (rules["flanking"], rules["sentinel"]) == ({"bonus": 1}, None)
    gm.fill("Bonus", "")
    assert state(wire)["rules"]["flanking"] == {"bonus": None}

    gm.choose("Preset", "Theatre")
    expect(gm.page.get_by_role("region", name="Ranks board")).to_be_visible()
    expect(gm.field("Battle map")).to_have_count(0)
    assert state(wire)["rules"]["timeout"] == 45


def test_a_ranks_fight_with_no_positions_can_take_to_the_map(fight, wire):
    gm = fight(hero("mer"), foe("orc"), rules="theatre")
    gm.press("Set up")
    gm.tab("Rules")
    gm.choose("Preset", "Tactical")
    expect(gm.page.locator(".token")).to_have_count(2)
    expect(gm.token("orc")).to_be_in_viewport()
    gm.press("Undo")
    assert "ranks" in state(wire)["rules"] and state(wire)["tokens"]["orc"]["at"] is None


def test_files_are_saved_and_opened(fight, wire, tmp_path):
    kept = {"features": ["agile"], "reaches": [0], "immune": ["prone"], "str_mod": 2}
    gm = fight(hero("mer", [3, 3], **kept), foe("orc", [4, 3]), walls=[{"from": [1, 1], "to": [1, 4]}])
    gm.press("Attack Orc", "Miss", "Slip east", "Set up")
    gm.tab("File")
    gm.fill("Title", "Crypt of Ys")
    for kind in ("board", "whole fight"):
        with gm.page.expect_download() as download:
            gm.press(f"Save the {kind}")
        assert download.value.suggested_filename == f"crypt-of-ys-{kind.split()[-1]}.yaml"
        download.value.save_as(tmp_path / f"{kind}.yaml")
    board = wire.send("scenario.read", encounter=None, text=(tmp_path / "board.yaml").read_text())["scenario"]
    assert kept.items() <= board["requests"][0]["tokens"][0].items()
    (tmp_path / "broken.yaml").write_text("tokens: [")

    gm.field("Open a file").set_input_files(tmp_path / "broken.yaml")
    expect(gm.page.locator(".toast.warning")).to_contain_text("broken.yaml was not opened. Line 2: this is not YAML")
    for kind, links in (("board", 0), ("whole fight", 2)):
        if kind != "board":
            gm.page.get_by_role("link", name="All fights").click()
            expect(gm.page.get_by_role("link", name="Crypt of Ys").first).to_be_visible()
        gm.field("Open a file").set_input_files(tmp_path / f"{kind}.yaml")
        expect(gm.button("Play")).to_have_attribute("aria-pressed", "true")
        gm.expect_at("orc", 5, 3)
        expect(gm.page.get_by_role("heading", level=1)).to_have_text("Crypt of Ys")
        expect(gm.page.locator(".wall.high")).to_be_attached()
        expect(gm.page.locator("[data-focus]")).to_have_count(links)
