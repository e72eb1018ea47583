"""Trying a fight before it is played, and the recap afterwards."""

from playwright.sync_api import expect
from pytest import approx

from tests.table.seat import foe, hero, state

SHEET = {"ac": 13, "hp": 12, "to_hit": 4, "damage": "1d8+2"}
MER, ORC = hero("mer", [3, 3], sheet=SHEET, owners=["ann"]), foe("orc", [4, 3], sheet=SHEET)


def test_a_fight_is_tried_while_play_goes_on_and_its_figures_are_plotted(fight, wire, phone):
    gm = fight(MER, ORC, foe("wolf", [5, 5]))
    ann = phone(f"#key={wire.send('key.issue', player='ann')['key']}").ready()
    gm.tab("Overrides")
    gm.press("Try this fight")
    expect(gm.panel.locator(".caution")).to_contain_text("Wolf")

    wire.send("gm.edit", tokens=[{"id": id, "sheet": SHEET | {"hp": 9999}} for id in ("mer", "orc", "wolf")])
    gm.field("Engagement").check()
    gm.choose("Fights under each", "1,000, for small differences")
    gm.button("Try it again").click()
    expect(gm.field("Fights played")).to_have_attribute("max", "3000")
    gm.button("Next turn").click()
    expect(ann.page.locator(".turns [aria-current=true]")).to_contain_text("Orc")
    gm.button("Cancel").click()
    expect(gm.panel).to_contain_text("It was cancelled")

    wire.send("gm.edit", tokens=[{"id": id, "sheet": SHEET} for id in ("mer", "orc", "wolf")])
    gm.choose("Fights under each", "50, for a rough idea")
    gm.button("Try it again").click()
    wins = gm.panel.get_by_role("table").first
    expect(wins.get_by_role("rowheader")).to_have_text(["Plain", "Tactical", "Engagement"])
    report = wire.send("playtest.get")["playtest"]
    expect(gm.panel.get_by_role("listitem")).to_have_text(report["findings"])
    expect(gm.panel.locator("caption")).to_have_text([one["label"] for one in report["measures"]])
    shares = [one["party_wins"] for one in report["results"]]
    expect(wins.locator("tbody td:last-child")).to_have_text([f"{one['mean']:.0%}" for one in shares])
    start, end = (float(text.strip("%")) / 100 for text in wins.locator("tfoot span").all_inner_texts())
    for line, share in zip(wins.locator("line").all(), shares, strict=True):
        drawn = [start + (end - start) * float(line.get_attribute(x).strip("%")) / 100 for x in ("x1", "x2")]
        assert drawn == approx([share["low"], share["high"]])
    assert gm.serious_faults(".side") == [] and ann.page.get_by_role("tab").all_inner_texts() == ["Creature", "Orders"]

    gm.press("Next turn")
    expect(gm.panel).to_contain_text("The fight has changed since it was tried")
    gm.page.reload()
    gm.ready().tab("Try")
    expect(wins).to_be_visible()
    gm.press("Put the playtest away")
    expect(gm.page.get_by_role("tab", name="Try")).to_have_count(0)


def test_a_tabletops_fight_is_tried_from_its_rules_which_say_whom_they_favour(fight, wire):
    favours = {one["name"]: one["favours"] for one in wire.send("rules.list", encounter=None)["presets"]}
    gm = fight(MER, ORC, tabletop="foundry")
    gm.press("Set up")
    expect(gm.panel).to_contain_text(favours["tactical"])
    gm.button("Try this fight").click()
    expect(gm.panel.get_by_role("table").first.get_by_role("rowheader")).to_have_text(["Plain", "Tactical"])
    for sentence in favours.values():
        expect(gm.go("#").page.get_by_role("region", name="New fight")).to_contain_text(sentence)


def test_the_gm_alone_gets_a_recap_once_one_side_is_down(fight, wire, phone):
    gm = fight(MER, ORC, foe("lurker", [9, 7], hidden=True))
    ann = phone(f"#key={wire.send('key.issue', player='ann')['key']}").ready()
    recap = gm.page.get_by_role("region", name="Recap")
    ann.press("Attack Orc", "Hit", "Push east")
    gm.press("It fails")
    wire.send("gm.override", op="hit_points", change="hurt", amount=12, targets=["orc"])
    expect(gm.rest().page.get_by_role("region", name="Recap")).to_have_count(0)
    wire.send("gm.edit", remove=["lurker"])
    expect(recap).to_contain_text("suffered one push")
    expect(ann.rest().page.get_by_role("region", name="Recap")).to_have_count(0)
    gm.press("End the fight")
    assert state(wire)["status"] == "ended"
    expect(recap.get_by_role("listitem")).to_have_text(wire.send("encounter.recap")["recap"]["lines"])
    gm.press("Put the recap away")
    expect(recap).to_have_count(0)


def test_an_example_whose_hint_names_the_button_has_it_there(example):
    gm = example("mob")
    gm.page.get_by_role("note").get_by_role("button", name="Try this fight").click()
    expect(gm.field("Fights played")).to_be_visible()
    gm.press("Put the playtest away")
