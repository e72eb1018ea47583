"""Packs that the module has never heard of, and questions that explain themselves."""

import pytest
from playwright.sync_api import expect

from tests.chromium import TUTORIAL, serious_faults
from tests.foundry.world import Creature, region, uuid_of
from tests.process import Sidecar


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    tmp_path = tmp_path_factory.mktemp("packs")
    (tmp_path / "data" / "packs").mkdir(parents=True)
    (tmp_path / "data" / "packs" / "broken.py").write_text("raise ValueError('no such rule')")
    running = Sidecar(tmp_path / "data", "--pack", str(TUTORIAL))
    yield running
    running.kill()


def flagged(**flags):
    return {"flags": {"melee-sidecar": flags}}


def test_the_tutorials_pack_plays_its_roll_and_its_push_and_a_sentinel_stops_a_walk(game):
    mer = Creature("mer", (3, 3), "ann", actor=flagged(traits={"shield-bash": True, "sentinel": True}))
    table = game(mer, Creature("orc", (4, 3)), rules={"opportunity": {}, "shield_bash": {}})
    gm = table.join("gm")
    expect(gm.panel).to_contain_text("no such rule")
    gm.target("orc")
    gm.click("Bash", gm.hud("mer"))
    expect(gm.question).to_contain_text("Orc braces against Mer's shield")
    expect(gm.question.locator(".edge")).to_have_text("DC 15")
    gm.dice(2)
    gm.click("Roll Strength")
    table.expect_at(orc=(6, 3))
    assert table.rolls() == [("Orc", "1d20 + 3")]

    gm.next_turn()
    gm.click("Disengage", gm.hud("orc"))
    table.until(lambda: table.token("orc")["stances"], ["disengage"])
    gm.drag("orc", (4, 3), (4, 7))
    gm.dice(20, 1, 1)
    gm.click("Take the attack")
    table.until(lambda: [each["critical"] for each in table.state()["amendable"]], [True])
    table.expect_at(orc=(4, 4))
    assert table.send("state.get")["waiting"] is None


def test_a_tumble_is_rolled_from_the_sheets_skill(game):
    table = game(Creature("orc", (4, 3)), Creature("mer", (3, 3), "ann"), system="D35E")
    gm = table.join("gm")
    gm.next_turn()
    gm.update_actor("mer", {"system.skills.tmb.mod": 7})
    gm.click("Tumble", gm.hud("mer"))
    table.until(lambda: table.token("mer")["stances"], ["tumble"])
    # Its player is away and the roll is free, so nobody is asked.
    gm.dice(8)
    gm.drag("mer", (1, 3))
    table.expect_at(mer=(1, 3))
    assert table.rolls() == [("Mer", "1d20 + 7")]


def test_a_new_world_starts_calm_with_its_goblins_told_apart(game):
    goblins = [
        Creature(id, at, token={"name": "Goblin", "hidden": id == "lurker"})
        for id, at in (("snik", (4, 3)), ("lurker", (9, 9)), ("snak", (8, 1)))
    ]
    mer = Creature("mer", (3, 3), "ann", actor=flagged(orders={"of_a_lost_pack": "never"}))
    pit = region((5, 3), flags={"melee-sidecar": {"terrain": "drop"}})
    table = game(mer, *goblins, foes=None, regions=[pit])
    gm, ann = table.join("gm", "ann")
    start = table.send("rules.list", encounter=None)["start"]
    assert (table.state()["preset"], table.state()["side_orders"]) == (start["rules"], start["side_orders"])
    table.send("gm.override", op="rules", rules={"preset": start["rules"], "timeout": 0})
    assert [table.token(id)["name"] for id in ("snik", "snak", "lurker")] == ["Goblin 1", "Goblin 2", "Goblin"]
    expect(ann.page.locator(".ms-number")).to_have_text(["1", "2"])
    expect(ann.panel).not_to_contain_text("no such rule")

    ann.attack("mer", "snik", 15)
    expect(gm.panel).to_contain_text("Waiting on Mer: Advance.")
    expect(gm.page.locator(".question, g.square")).to_have_count(0)
    ann.question.get_by_role("heading").get_by_text("Goblin 1").hover()
    expect(ann.page.locator(".ms-marked")).to_have_attribute("data-token", uuid_of("snik"))
    ann.page.locator('g.square[data-to="5,3"]').hover()
    expect(ann.page.locator(".pushed .name")).to_have_text(["Goblin 1", "Mer"])
    expect(ann.page.locator(".pushed").first).to_have_attribute("data-ends", f"{uuid_of('snik')} 5,3")
    expect(ann.page.locator("#melee-sidecar-overlay")).to_contain_text("over the edge")

    ann.run("game.i18n.translations.MELEE.shared = { 'Why no bonus?': 'Warum kein Bonus?' }")
    table.send("gm.override", op="modifier", token=uuid_of("lurker"), bonus=1, label="Sly", until="removed")
    expect(ann.cards.last).to_contain_text("Warum kein Bonus?")

    for theme, colour in (("dark", "rgb(233, 230, 223)"), ("light", "rgb(34, 39, 44)")):
        ann.run("document.body.className = it", f"theme-{theme}")
        expect(ann.question).to_have_css("color", colour)
        for interface in ("dark", "light"):
            ann.run("document.getElementById('interface').className = it", f"themed theme-{interface}")
            assert serious_faults(ann.page, ".question, .melee-sidecar-card") == []
