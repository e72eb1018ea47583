"""An ambush, from an empty sidecar to the last kill, with nothing on paper."""

from playwright.sync_api import expect

from tests.statblock.blocks import FEN_STALKER, REED_SNIPER
from tests.table.seat import PHONE, state
from tests.table.test_own import drop, follow, opened, png

HEROES = ("Ada", "Bram", "Cleo", "Dov")
AMBUSH = {"Goblin 1": (3, 1), "Goblin 2": (5, 1), "Goblin 3": (7, 1), "Reed Sniper 1": (9, 1), "Reed Sniper 2": (11, 1)}
AMBUSH |= {"Fen Stalker": (10, 7)}
MOST_CLICKS = 30
HIT, CRITICAL, MISS = (0.7, *[0.99] * 3), (0.99,) * 7, (0,)
COUNTING = "window.clicks = 0; addEventListener('pointerdown', () => clicks++, true)"
CLIPPED = """[...document.querySelectorAll(".turns .health")].filter(tag => {
    const [own, strip] = [tag, tag.closest("ol")].map(one => one.getBoundingClientRect());
    return own.right > strip.right || own.bottom > strip.bottom || own.top < strip.top;
}).map(tag => tag.textContent)"""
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
    for token in state(wire)["tokens"].values():
        if token["side"] == "foes":
            gm.drag(gm.middle(gm.token(token["id"])), gm.cell(*AMBUSH[token["name"]]))
    gm.load_dice(0.95, 0.9, 0.85, 0.8, 0.6, 0.3, 0.25, 0.2, 0.05, 0)
    gm.press("Roll initiative", "Play", "First turn")


def strike(seat, id, how, *dice):
    seat.token(id).click()
    seat.page.get_by_role("dialog").get_by_role("button", name=how, exact=True).click()
    seat.settled().load_dice(*dice)
    seat.press("Roll")


def play(gm, ann, ids):
    """Nothing is typed but a spell's damage, and nobody says who has dropped."""
    order = ann.page.get_by_role("region", name="Turn order")

    def turn(name, target=None, *attack, seat=gm, end="Next turn"):
        expect(seat.page.locator(".turns [aria-current=true] .name")).to_have_text(name)
        if target:
            strike(seat, ids[target], *attack)
        if end:
            seat.press(end)

    turn("Ada", "Goblin 1", "Shoot", *HIT, seat=ann, end="End turn")
    expect(gm.log).to_contain_text("Goblin 1 drops, and is dead")
    turn("Bram", end=None)
    gm.drag(gm.cell(7, 4), gm.cell(7, 2))
    strike(gm, ids["Goblin 3"], "Attack", *HIT)
    gm.press("Next turn")
    turn("Cleo", end=None)
    gm.select("Reed Sniper 1")
    gm.page.get_by_text("Others too").click()
    for name in ("Half for Reed Sniper 2", "Half for Ada"):
        gm.panel.get_by_role("checkbox", name=name, exact=True).check()
    gm.field("Amount").fill("23")
    gm.press("Hurt", "Next turn")
    expect(order.get_by_role("button", name="Ada")).to_contain_text("19/30 hp")
    expect(order.get_by_role("button", name="Reed Sniper 2")).to_contain_text("Bloodied")
    assert order.inner_text().count(" hp") == len(HEROES) and not ann.overflows()
    assert gm.serious_faults(".side") == [] and gm.page.evaluate(CLIPPED) == []
    turn("Dov", "Goblin 2", "Shoot", *MISS)

    gm.press("Give it its turn: Fen Stalker")
    strike(gm, ids["Dov"], "Bone Spear (ranged)", 0.7, 0.7, 0.99)
    gm.page.locator(".now").get_by_role("button", name="Reveal Fen Stalker").click()
    gm.settled().press("Next turn")
    turn("Goblin 2", "Ada", "Shortbow", *CRITICAL)
    turn("Reed Sniper 2", "Ada", "Blowpipe", *HIT)
    expect(order.get_by_role("button", name="Ada")).to_contain_text("4/30 hp")

    turn("Ada", "Goblin 2", "Shoot", *HIT, seat=ann, end="End turn")
    turn("Bram", "Reed Sniper 2", "Shoot", *HIT)
    turn("Cleo", "Fen Stalker", "Shoot", *CRITICAL)
    turn("Dov", "Fen Stalker", "Shoot", *CRITICAL)
    turn("Fen Stalker", "Ada", "Bone Spear (ranged)", *HIT)
    expect(ann.page.locator(".log")).to_contain_text("Ada drops, and is unconscious")
    turn("Ada")
    turn("Bram", "Fen Stalker", "Shoot", *HIT, end=None)


def test_an_ambush_is_ready_in_thirty_clicks_and_played_to_the_last_kill(sidecar, sit):
    with sidecar.client() as wire:
        for name in HEROES:
            sheet = {"ac": 16, "hp": 30, "to_hit": 6, "damage": "3d6+4"}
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

        wire.send("gm.edit", tokens=[{"id": ids["Ada"], "owners": ["ann"]}])
        ann = sit(f"{sidecar.address}#key={wire.send('key.issue', player='ann')['key']}", device=PHONE).ready()
        for id in (ids["Ada"], ids["Fen Stalker"]):
            drop(gm, "face.png", png(200, 300), on=gm.token(id))
            expect(gm.token(id).locator("image")).to_have_count(1)
        expect(ann.page.locator(".world [data-token] image")).to_have_count(1)
        expect(gm.page.locator(".transfer")).to_have_count(0)
        kept = wire.send("creature.list", encounter=None)["creatures"]
        assert [one["name"] for one in kept] == [*HEROES, "Fen Stalker", "Reed Sniper"]
        assert [one["name"] for one in kept if "portrait" in one] == ["Ada", "Fen Stalker"]

        play(gm, ann, ids)
        expect(gm.page.get_by_role("region", name="Recap").get_by_role("button", name="Next fight")).to_be_visible()
        last = state(wire)
        assert last["turn"]["round"] == 3
        assert all("dead" in one["conditions"] for one in last["tokens"].values() if one["side"] == "foes")
