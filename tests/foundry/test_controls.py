"""The token HUD, a creature's orders and overrides, and the setup check."""

import re

from playwright.sync_api import expect

from tests.foundry.items import MIDI
from tests.foundry.world import Creature, region, uuid_of, wall
from tests.process import KEY


def test_the_hud_acts_and_orders_traits_and_pins_outlast_the_combat(game):
    touch = {"type": "attack", "actionType": "msak", "bonus": 5, "damage": "1d8"}
    owl = Creature(
        "owl", (5, 3), "ann", size="tiny", items={"grasp": {"type": "spell", "system": {"activities": {"cast": touch}}}}
    )
    rules = {"preset": "tactical", "advance": {"familiars": True}}
    table = game(Creature("mer", (3, 3), "ann"), Creature("orc", (4, 3)), owl, rules=rules)
    gm, ann = table.join("gm", "ann")
    hud = ann.hud("mer")
    ann.target("orc")
    for label in ("Dodge", "Steady", "Disengage", "Focus", "Spend reaction"):
        ann.click(label, hud)
    expect(hud.locator('[aria-pressed="true"]')).to_have_text(["Disengage", "Dodge", "Steady"])
    table.until(lambda: table.token("mer")["reaction"], False)
    assert table.token("mer")["focus"] == uuid_of("orc")
    gm.dice(2, 2)
    ann.click("Provoke", hud)
    table.until(table.rolls, [("Orc", "2d20dis + 5")])

    ann.click("Decline", ann.question.filter(has_text="Owl may strike"))
    ann.click("Decline", ann.question.filter(has_text="Mer may Slip"))
    ann.target("mer")
    ann.click("Caster", ann.hud("owl"))
    expect(hud).to_contain_text("Caster: Mer")
    ann.attack("owl", "orc", 15, weapon="grasp")
    expect(ann.question).to_contain_text("Owl may Advance")

    ann.click("Orders…", ann.hud("mer"))
    expect(ann.window.locator("h3")).to_have_text(["Orders for Mer"])
    ann.window.get_by_label("Slip").select_option("never")
    gm.click("Orders and overrides…", gm.hud("orc"))
    gm.window.get_by_label("Reason", exact=True).fill("High ground")
    gm.window.get_by_label("Bonus", exact=True).fill("2")
    gm.click("Add modifier", gm.window)
    expect(gm.window.get_by_role("button", name="Remove")).to_have_count(1)
    gm.attack("orc", "mer", 2, 2)
    assert table.rolls()[-1] == ("Orc", "2d20dis + 5 + 2[GM]")
    gm.window.get_by_label("Exempt it from").select_option("advance")
    gm.click("Exempt", gm.window)
    gm.window.get_by_role("button", name=re.compile("^Remove: .*exempt")).click()
    table.until(lambda: table.state()["overrides"], [])
    for part in ("Features", "Corrections to the sheet"):
        gm.window.get_by_text(part, exact=True).click()
    gm.window.get_by_label("Reach (ft)", exact=True).fill("15")
    gm.window.get_by_label("Combat Reflexes").check()

    def kept():
        return table.token("mer")["orders"], table.token("orc")["reach"], table.token("orc")["features"]

    table.until(kept, ({"slip": "never"}, 15, ["combat_reflexes"]))
    table.send("encounter.delete")
    with table.sidecar.client() as client:
        table.until(lambda: len(client.send("encounter.list")["encounters"]), 1)
    assert table.token("mer")["stances"] == []
    assert kept() == ({"slip": "never"}, 15, ["combat_reflexes"])


def test_check_my_setup_passes_on_a_sound_host_and_names_what_is_broken(game):
    mud = region((0, 0), behaviors=[{"type": "dnd5e.difficultTerrain", "system": {}}])
    table = game(Creature("mer", (3, 3), "ann"), walls=[wall((6, 1), (8, 4), dir=1)], regions=[mud], generation=14)
    # The assistant has no link, and is served by the GM who has. Its page loads the module file by file.
    table.open("assistant", paired=False, bundled=False)
    gm, _ = table.join("gm", "ann")
    table.seats[0].expect_light("online")
    table.until(
        lambda: [seat.run("return game.users.filter((user) => user.active).length") for seat in table.seats], [3] * 3
    )
    gm.hud("mer")
    gm.run("standIn.openRegionConfig(canvas.scene.regions.contents[0])")
    gm.run("""canvas.level = { id: 'cellar' };
        game.modules.set('dice-so-nice', { active: true, version: '5.1.6' });
        const config = { negative: true, dim: 5, bright: 0 };
        await canvas.scene.createEmbeddedDocuments('AmbientLight', [{ x: 900, y: 900, config }]);
        await standIn.actor('mer').createEmbeddedDocuments('ActiveEffect', [{ statuses: [], origin: 'Actor.mer' }])""")
    gm.run("""const mer = standIn.actor('mer');
        const [sword] = mer.items.get('sword').system.activities.contents;
        await sword.use({ subsequentActions: false });
        const [{ parent }] = await sword.rollDamage();
        Hooks.callAll('diceSoNiceRollStart', Object.assign(parent, { _dice3danimating: true }).id);
        await mer.rollSavingThrow({ ability: 'str' }, { configure: false })""")
    window = gm.menu("check")
    expect(window.get_by_role("status")).to_contain_text("passed")
    [unmet] = [line for line in window.get_by_label("Report").input_value().splitlines()[4:] if line[:3] != "ok "]
    assert unmet.endswith("the scene is not on hexes")
    assert gm.run("return [canvas.scene.tokens.size, canvas.scene.regions.size]") == [1, 1]

    assert [write["data"].get("level") for write in table.host.writes if write.get("data", {}).get("hidden")] == [
        "cellar"
    ]

    gm.run("CONFIG.Token.documentClass.prototype.move = async () => { throw new Error('Ann may not move Mer') }")
    gm.run("game.system.version = '5.0.4'")
    gm.update_actor("mer", {"system.attributes.hp.value": 29})
    expect(gm.panel).to_contain_text("need dnd5e 5.1 or later, and this is 5.0.4")
    table.host.world["generation"] = 13
    gm.run("CONFIG.Canvas.detectionModes.basicSight.type = 3; Hooks.callAll('dnd5e.rollSavingThrow', [{}], {})")
    gm.click("Check again", window)
    expect(window.get_by_role("status")).to_contain_text("9 failed")
    gm.click("Copy the report", window)
    report = gm.run("return standIn.clipboard")
    assert "FAILED  A forced move arrives: … may not move …" in report
    for name in ("Foundry says what a token can see", "A message for one user", "dnd5e reports a saving throw"):
        assert f"FAILED  {name}" in report
    assert "Modules: dice-so-nice 5.1.6" in report
    assert KEY not in report


def test_check_my_setup_counts_hexes_and_judges_midi_by_an_attack_that_it_has_seen(game):
    hexes = {"type": 2, "size": 100, "distance": 5, "units": "ft"}
    table = game(Creature("mer", (3, 3), "ann"), Creature("orc", (4, 3)), grid=hexes, modules=MIDI, rules={})
    gm = table.join("gm")
    gm.target("orc")
    gm.dice(15, 2)
    gm.use("mer", "sword")
    gm.run("await standIn.uuid(MidiQOL.latest.itemCardUuid).update({ content: 'applied' })")
    window = gm.menu("check")
    expect(window.get_by_role("status")).to_contain_text("passed")
    passed = [line for line in window.get_by_label("Report").input_value().splitlines() if line[:3] == "ok "]
    for name in ("hexes can be counted", "a token can see", "attack hooks in order", "reasons on its card"):
        assert name in str(passed)
