"""An ambush, from an empty sidecar to the last kill, with nothing on paper."""

from playwright.sync_api import expect

from tests.statblock.blocks import FEN_STALKER, REED_SNIPER
from tests.table.seat import PHONE, state
from tests.table.test_own import drop, follow, opened, png

HEROES = ("Ada", "Bram", "Cleo", "Dov")
MOST_CLICKS = 30
COUNTING = "window.clicks = 0; addEventListener('pointerdown', () => clicks++, true)"
PASTE = """(box, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    box.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true, cancelable: true}));
}"""


def type_in(gm, label, text):
    gm.field(label).click()
    gm.fill(label, text)


def paste(gm, text):
    gm.field("Creature").click()
    gm.field("Creature").evaluate(PASTE, text)
    gm.settled()


def set_up(gm, wire):
    drop(gm, "Ford.png", png(70, 50)[:5000])
    expect(gm.messages).to_contain_text("damaged or cut short")
    drop(gm, "Ford 14x10.png", png(70, 50))
    follow(wire, opened(gm, "Line up the grid"))
    gm.tab("Creatures")
    gm.press(f"Add the party: {', '.join(HEROES)}")
    paste(gm, "A letter from the mayor, which is long enough to be taken for a stat block.")
    expect(gm.messages).to_contain_text("No stat block was found")
    paste(gm, FEN_STALKER)
    for said in ("AC 16", "85 hp", "Long Claw +6, 1d8+4+1d6", "Left to you: Marsh Gas"):
        expect(gm.field("To be added")).to_contain_text(said)
    gm.field("Hidden from players").click()
    gm.press("Add")
    gm.field("Hidden from players").click()
    paste(gm, REED_SNIPER)
    type_in(gm, "How many", 2)
    gm.press("Add")
    type_in(gm, "Creature", "gobl")
    type_in(gm, "How many", 3)
    gm.press("Add")
    foes = [token for token in state(wire)["tokens"].values() if token["side"] == "foes"]
    for place, token in enumerate(foes):
        gm.drag(gm.middle(gm.token(token["id"])), gm.cell(12 if token["hidden"] else place + 3, 1))
    gm.press("Roll initiative", "Play", "First turn")


def test_an_ambush_is_ready_in_thirty_clicks_and_played_to_the_last_kill(sidecar, sit):
    with sidecar.client() as wire:
        for name in HEROES:
            sheet = {"ac": 16, "hp": 30, "to_hit": 6, "damage": "2d6+4"}
            wire.send("creature.keep", encounter=None, creature={"name": name, "side": "party", "sheet": sheet})
        gm = sit(sidecar.link).rest(".start")
        gm.page.evaluate(COUNTING)
        set_up(gm, wire)
        assert gm.page.evaluate("clicks") <= MOST_CLICKS
        tokens = state(wire)["tokens"]
        ids = {token["name"]: id for id, token in tokens.items()}
        monsters = {token["name"]: token["hp"] for token in tokens.values() if token["side"] == "foes"}
        goblins = {f"Goblin {number}": 7 for number in (1, 2, 3)}
        assert monsters == {"Fen Stalker": 85, "Reed Sniper 1": 22, "Reed Sniper 2": 22} | goblins
        expect(gm.token(ids["Reed Sniper 2"]).locator(".plate.name")).to_have_text("Reed Sni… 2")
        kept = [one["name"] for one in wire.send("creature.list", encounter=None)["creatures"]]
        assert kept == [*HEROES, "Fen Stalker", "Reed Sniper"]

        wire.send("gm.edit", tokens=[{"id": ids["Ada"], "owners": ["ann"]}])
        ann = sit(f"{sidecar.address}#key={wire.send('key.issue', player='ann')['key']}", device=PHONE).ready()
        for id in (ids["Ada"], ids["Fen Stalker"]):
            drop(gm, "face.png", png(200, 300), on=gm.token(id))
            expect(gm.token(id).locator("image")).to_have_count(1)
        expect(ann.page.locator(".world [data-token] image")).to_have_count(1)

        gm.select("Ada")
        gm.token(ids["Goblin 1"]).click()
        gm.press("Shoot")
        gm.load_dice(0.9, 0.9, 0.9)
        gm.press("Roll")
        expect(gm.log).to_contain_text("Goblin 1 drops, and is dead")

        gm.page.get_by_text("Others too").click()
        for name in ("Goblin 2", "Goblin 3", "Reed Sniper 1", "Half for Reed Sniper 2", "Half for Ada"):
            gm.panel.get_by_role("checkbox", name=name, exact=True).check()
        gm.field("Amount").fill("23")
        gm.press("Hurt")
        order = ann.rest().page.get_by_role("region", name="Turn order")
        expect(order.get_by_role("button", name="Ada")).to_contain_text("19/30 hp")
        expect(order.get_by_role("button", name="Reed Sniper 2")).to_contain_text("Bloodied")
        assert order.inner_text().count(" hp") == len(HEROES) and not ann.overflows()
        assert gm.serious_faults(".side") == []

        gm.press("Reveal Fen Stalker")
        for name, amount in (("Reed Sniper 2", 11), ("Fen Stalker", 85)):
            gm.select(name)
            gm.field("Amount").fill(str(amount))
            gm.field("Amount").press("Enter")
            expect(gm.log).to_contain_text(f"{name} drops, and is dead")
        assert all("dead" in one["conditions"] for one in state(wire)["tokens"].values() if one["side"] == "foes")
