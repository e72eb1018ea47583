"""The public API, by the examples in its page, the chat's record and the fight's log."""

import re

from playwright.sync_api import expect

from sidecar.files import PACKAGE
from tests.foundry.world import Creature, uuid_of

MACRO, ADAPTER = re.findall(r"```js\n(.*?)```", (PACKAGE.parent / "docs/foundry-api.md").read_text("utf-8"), re.DOTALL)
FOES = {"halt": "never", "slip": "never", "opportunity": "always"}
LISTEN = """globalThis.heard = { update: [], attack: [], question: [], effect: [] };
    for (const name in heard) Hooks.on(`melee-sidecar.${name}`, (first) => heard[name].push(first));
    globalThis.api = game.modules.get('melee-sidecar').api;"""


def test_a_macro_an_adapter_the_hooks_the_record_and_the_log(game):
    sheet = {"system": {"reach": 5, "move": 25, "skill": 4, "defence": 15}}
    creatures = [
        Creature(name, at, owner, actor=sheet)
        for name, at, owner in (("mer", (3, 3), "ann"), ("orc", (4, 3), None), ("kay", (5, 3), "ann"))
    ]
    table = game(*creatures, system="homebrew", rules="tactical", foes=FOES)
    gm = table.join("gm")
    gm.run(LISTEN + ADAPTER + "(await import('/modules/melee-sidecar/foundry/api.js')).offerApi()")
    table.until(lambda: table.token("mer")["speed"], 25)

    gm.target("orc")
    gm.dice(2, 10)
    gm.run("await game.homebrew.attack(standIn.actor('kay'))")
    table.until(lambda: table.token("orc")["focus"], uuid_of("kay"))
    gm.run("const token = standIn.token('mer').object;" + MACRO)
    expect(gm.notifications).to_contain_text("Bonus 1, with 5 ft of reach")
    assert table.token("mer")["stances"] == ["dodge"]

    gm.run("await game.homebrew.attack(standIn.actor('mer'))")
    assert table.rolls()[-1] == ("Mer", "1d20 + 4 + 1[Engagement]")
    refusal = "return api.answer(it, 'decline').catch(({ code }) => code)"
    assert [gm.run(refusal, who) for who in (uuid_of("orc"), "nobody")] == ["stale", "unknown_token"]
    gm.run("""const { options } = api.fight(standIn.token('mer')).prompt;
        const { id } = options.find((each) => `${each.target_to} ${each.attacker_to}` === '5,4 4,3');
        await api.answer(standIn.actor('mer'), id)""")
    table.expect_at(orc=(5, 4), mer=(4, 3))
    heard = gm.run("return heard")
    assert [effect["token"] for effect in heard["effect"] if effect.get("forced")] == [uuid_of("orc"), uuid_of("mer")]
    assert heard["question"][-1]["kind"] == "advance"
    assert heard["update"][-1]["revision"] == gm.revision()

    record = gm.page.locator(".melee-sidecar-record")
    expect(record).to_have_text(["Mer Advances, driving Orc back."])
    gm.panel.locator(".ms-light").click()
    gm.click("Log")
    log = gm.window.get_by_role("log")
    expect(log).to_contain_text("Mer's Advance drives Orc")
    gm.click("Undo: Mer's attack on Orc", gm.window)
    expect(log.locator("li").last).to_contain_text("Undone")
    table.expect_at(orc=(4, 3), mer=(3, 3))
    expect(record).to_have_count(0)

    gm.dice(3)
    gm.drag("mer", (1, 3))
    table.until(lambda: table.rolls()[-1], ("Orc", "2d20kl + 4"))
    table.until(lambda: gm.run("return heard.attack.at(-1)?.cause"), "opportunity")
    expect(record).to_contain_text("Mer provokes Orc by moving away.")
