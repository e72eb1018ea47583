"""The ambush at the ford, built from its scenario file, with nothing but sheets, statuses and the map."""

import re
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

import sidecar
from tests.foundry.items import MIDI, PROTECTION, spell_attack, weapon
from tests.foundry.test_rulebook import BOW, status
from tests.foundry.world import Creature, region, uuid_of, wall

FILE = Path(sidecar.__file__).parent / "examples" / "ford.yaml"
FORD = yaml.safe_load(FILE.read_text("utf-8"))
SAID = "<p>The target is &amp;Reference[grappled] (escape DC 12) and &amp;Reference[restrained].</p>"
BITES = {
    "legacy": weapon("Bite", description={"value": SAID}),
    "modern": weapon(
        "Biss",
        attack={"effects": [{"effect": {"statuses": ["grappled", "restrained"]}}]},
        also={"escape": {"type": "check", "check": {"dc": {"value": 12}}}},
    ),
}
ITEMS = {"fighter": {"protection": PROTECTION}, "wizard": {"grasp": spell_attack("Shocking Grasp", "msak", 5, level=0)}}
SIZES = {"small": "sm", "large": "lg"}


@pytest.fixture(scope="module")
def told():
    """What the rules say when the scenario is played by itself."""
    played = subprocess.run([sys.executable, "-m", "sidecar", "play", FILE], capture_output=True, text=True, check=True)
    return re.findall(r"^  (?:conditions|cover|engagement|grappling|opportunity|advance) +(.+)", played.stdout, re.M)


def creature(token, edition):
    id, is_hero = token["id"], token["side"] == "party"
    return Creature(
        id,
        tuple(token["at"]),
        "ann" if is_hero else None,
        SIZES.get(token.get("size"), "med"),
        shield="shield" in token.get("traits", ()),
        weapons={} if id == "crocodile" else {"sword": {}} | (BOW if id in ("goblin", "rogue") else {}),
        items={"bite": BITES[edition]} if id == "crocodile" else ITEMS.get(id, {}),
        token={"hidden": token.get("hidden", False), "sight": {"enabled": is_hero, "range": 0}},
    )


def marked(patch):
    if patch["kind"] == "difficult":
        return {"behaviors": [{"type": "dnd5e.difficultTerrain", "system": {}}]}
    return {"flags": {"melee-sidecar": {"terrain": "secret_" * patch.get("secret", False) + patch["kind"]}}}


def cells(terrain):
    return {(patch["kind"], patch.get("secret"), *cell) for patch in terrain for cell in patch["cells"]}


@pytest.mark.parametrize("modules", [[], MIDI])
@pytest.mark.parametrize(("edition", "generation"), [("legacy", 13), ("modern", 14)])
def test_the_ambush_at_the_ford(game, told, edition, generation, modules):
    table = game(
        *(creature(token, edition) for token in sorted(FORD["tokens"], key=lambda token: -token["initiative"])),
        rules="tactical",
        foes=None,
        columns=FORD["grid"]["width"],
        walls=[wall(one["from"], one["to"], **{"move" if "curtain" in one else "sight": 0}) for one in FORD["walls"]],
        regions=[region(cell, **marked(patch)) for patch in FORD["terrain"] for cell in patch["cells"]],
        generation=generation,
        modules=modules,
        settings={"dnd5e.rulesVersion": edition, "melee-sidecar.sideOrders": FORD["side_orders"]},
    )
    gm, ann = table.join("gm", "ann")
    gm.update("Scene.crypt", {"environment.globalLight.enabled": True})
    for token in FORD["tokens"]:
        for condition in token.get("conditions", ()):
            status(gm, token["id"], condition)
    assert cells(table.state()["terrain"]) == cells(FORD["terrain"])
    assert not re.search("bugbear|crocodile|goblin|hazard", str(table.send("state.get", **{"as": "ann"})["state"]))

    def attack(seat, name, item, target, *faces):
        seat.target(target)
        seat.dice(*faces)
        seat.run("standIn.actor(it[0]).items.get(it[1]).system.activities.contents[0]." + call, [name, item])

    def damage(seat, name, item, face):
        if not modules:
            seat.dice(face)
            seat.activity(name, item, "rollDamage()")

    call = "use()" if modules else "rollAttack({}, { configure: false })"
    attack(gm, "goblin", "bow", "rogue", 2, 2)
    table.until(lambda: (table.rolls(), table.statuses("goblin")), ([("Goblin", "2d20adv + 5 + -2[Cover]")], []))
    gm.drag("goblin", (10, 7), (11, 8))

    gm.turn_to("crocodile")
    gm.drag("crocodile", (5, 5))
    attack(gm, "crocodile", "bite", "wizard", 15, 15, 4)
    table.until(lambda: table.origins("wizard").get("grappled"), f"{uuid_of('crocodile')}.Actor.crocodile")
    assert (table.rolls()[1], table.statuses("crocodile")) == (("Crocodile", "2d20adv + 5"), [])
    assert ("restrained" in table.statuses("wizard"), table.token("crocodile")["sheet"]["escape_dc"]) == (True, 12)
    damage(gm, "crocodile", "bite", 4)
    gm.drag("crocodile", (6, 5))
    table.expect_at(crocodile=(6, 5), wizard=(5, 5))

    gm.turn_to("wizard")
    gm.turn_to("fighter")
    ann.drag("fighter", (5, 4))
    attack(ann, "fighter", "sword", "crocodile", 15, 6)
    gm.dice(5)
    [prompt] = table.send("state.get")["prompts"]
    [push] = [one for one in prompt["options"] if (one.get("target_to"), one.get("attacker_to")) == ([7, 6], [6, 5])]
    ann.question.locator("summary").click()
    ann.press_button(ann.question.locator("details button").filter(has_text=push["label"]))
    damage(ann, "fighter", "sword", 6)
    table.expect_at(crocodile=(7, 6), fighter=(6, 5), wizard=(5, 5), goblin=(11, 8))
    # In 2024, surprise is no condition of a fight.
    left = ["surprised"] * (edition == "modern")
    table.until(lambda: (table.statuses("wizard"), table.statuses("crocodile")), (left, ["prone"]))
    log = iter(table.log())
    assert (len(told) > 15, [line for line in told if line not in log]) == (True, [])
    assert "bugbear" not in str(table.send("state.get", **{"as": "ann"})).lower()
