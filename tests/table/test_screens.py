"""Phones of each size, and a TV, from one fight to the next."""

import re
import uuid

from playwright.sync_api import expect

from tests.table.seat import PHONE, foe, hero


def test_a_phone_and_a_display_follow_a_shared_turn_and_arrive_at_the_next_fight(fight, server, wire, phone, sit):
    party = hero("mer", [3, 3], owners=["ann"], initiative=9), hero("gerkin", [1, 6], owners=["bo"], initiative=8)
    orc, lurker = foe("orc", [4, 3], sheet={"ac": 13}), foe("lurker", [2, 2], hidden=True)
    gm = fight(*party, orc, lurker, foe("archer", [11, 1]), by_sides=True, grid={"kind": "square"})
    wire.send("turn.next", to="mer")
    gm.tab("Players")
    gm.lag().twice("Give link for the display")
    tv = sit(
        gm.field("Link for the display, shown once").input_value(), device={"viewport": {"width": 1280, "height": 720}}
    )
    ann = phone(f"#key={wire.send('key.issue', player='ann')['key']}").ready()
    news = tv.page.get_by_role("region", name="Now")
    expect(tv.page.locator(".turns .name")).to_have_text(["Mer", "Gerkin", "Archer", "Orc"])

    def hidden_by_the_map(locator):
        return locator.evaluate("""element => {
            const {x, y, width, height} = element.getBoundingClientRect();
            return !element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
        }""")

    for width, height in ((320, 568), (844, 390)):
        ann.page.set_viewport_size({"width": width, "height": height})
        for id in ("gerkin", "archer"):
            expect(ann.token(id)).to_be_in_viewport(ratio=0.9)
        ann.press("Attack Orc")
        expect(news.get_by_role("heading")).to_have_text("Mer attacks Orc")
        ann.twice("Hit")
        expect(news.get_by_role("heading")).to_have_text("Mer may Advance on Orc")
        for part in (ann.question.get_by_role("heading"), ann.button("Push east"), ann.page.locator(".amend")):
            assert not hidden_by_the_map(part)
        for id in ("mer", "orc"):
            expect(ann.token(id)).to_be_in_viewport(ratio=0.9)
        assert not ann.overflows()
        ann.press("Push east")
        halt = wire.send("state.get")["prompts"][0]
        wire.send("prompt.answer", prompt=halt["id"], option="str", total=19)
        expect(ann.page.get_by_role("list", name="Just now")).to_contain_text("Orc stands firm")
        expect(ann.page.get_by_role("list", name="Just now")).to_be_in_viewport()
        expect(ann.button("End turn")).to_be_in_viewport()
        wire.send("gm.override", op="reaction", token="orc", available=True)
    assert ann.page.locator(".window").bounding_box()["height"] > 300
    ann.page.set_viewport_size(PHONE["viewport"])

    ann.lag().twice("End turn")
    expect(ann.button("End turn")).to_have_count(0)
    for seat in (gm, tv):
        expect(seat.page.locator(".turns li:has(.done) .name")).to_have_text(["Mer"])
        expect(seat.page.locator(".turns [aria-current=true] .name")).to_have_text(["Mer", "Gerkin"])
    wire.send("scene.update", tokens=[{"id": "archer", "at": [90, 1]}])
    wire.send("turn.next", to="archer")
    expect(tv.token("archer")).to_be_in_viewport()
    expect(tv.page.locator("button, select, input, a")).to_have_count(0)
    assert not re.search(r"lurker|AC 13", tv.rest().page.content(), re.IGNORECASE)

    cave = uuid.uuid4().hex
    wire.send("scene.sync", encounter=cave, title="Cave", rules="tactical", tokens=party)
    wire.send("key.move", to=cave)
    for seat in (ann, tv):
        expect(seat.token("archer")).to_have_count(0)
        assert "Cave" not in seat.rest().page.content()
    ann.lag(0).press("Dodge")
    expect(news).to_contain_text("Mer dodges")
