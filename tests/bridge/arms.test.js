// A pasted stat block, and choosing among a creature's attacks.

import assert from "node:assert/strict";
import { test } from "node:test";
import { choicesIn, notesOfAttacks } from "../../module_js/bridge/tabletop/arms.js";
import { attackMenu } from "../../module_js/bridge/tabletop/attacks.js";
import { pasteStatBlock } from "../../module_js/bridge/tabletop/stat-block.js";
import { gameOf, until } from "./game.js";
import { piece } from "./pieces.js";

const BLOCK = `Bog Warden
Large plant, neutral
Armor Class 15 (shield)
Hit Points 30 (4d10 + 8)
Speed 20 ft.
STR 18 (+4) DEX 8 (-1) CON 14 (+2) INT 6 (-2) WIS 10 (+0) CHA 6 (-2)
Skills Athletics +6
Condition Immunities prone
Senses blindsight 30 ft., passive Perception 10
Challenge 1/2 (100 XP)
Actions
Multiattack. The warden makes two attacks.
Pole. Melee Weapon Attack: +6 to hit, reach 10 ft., one target. Hit: 11 (2d6 + 4) bludgeoning damage.
Root. Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 6 (1d4 + 4) piercing damage. If the target is a Medium or smaller creature, it is grappled (escape DC 14).
Thorn. Melee or Ranged Weapon Attack: +1 to hit, reach 5 ft. or range 20/60 ft., one target. Hit: 2 (1d6 - 1) piercing damage.`;

/** The orc has the warden's figures, and every roll comes to 15. */
async function table(mer = {}) {
  const rolls = [];
  const notes = { Fly: "60", Side: "guards", "Weapon 9": "Old; +1; 1d4; 5 ft" };
  const pieces = [piece("Mer", 1, 1, { owners: ["ann"], notes: { AC: "12", ...mer } }), piece("Orc", 2, 1, { notes })];
  const game = gameOf(pieces, {
    roll: async (dice) => rolls.push(dice) && 15,
    rules: { preset: "tactical", advance: null },
  });
  const [gm, ann] = await game.join("gm", "ann");
  const pasted = await pasteStatBlock(gm, "orc", BLOCK);
  game.change(() => {});
  await until(() => gm.token("orc").reach, 10);
  const pick = async (title) => {
    await attackMenu(gm, "mer", "orc")[0]
      .choices.find((entry) => entry.title === title)
      .pick();
    await until(() => gm.attack?.attacker, "orc");
  };
  const last = (wanted) => game.sent.findLast(({ type }) => type === wanted);
  return { game, gm, ann, rolls, pasted, pick, last };
}

test("a stat block that the GM pastes replaces a piece's figures, and any other text changes nothing", async () => {
  const { game, gm, ann, pasted } = await table();
  assert.equal(
    pasted.read,
    "The figures are now those of Bog Warden. Its 30 hit points and 2 attacks a turn are yours to count.",
  );
  const notes = game.map.notes("orc");
  assert.match((await pasteStatBlock(gm, "orc", "A shopping list")).remarks[0], /No stat block/);
  assert.equal((await pasteStatBlock(ann, "orc", BLOCK)).read, undefined);
  assert.deepEqual(game.map.notes("orc"), notes);
  assert.deepEqual([gm.token("orc").side, gm.token("orc").fly, notes.get("Athletics")], ["guards", 0, "6"]);

  // Whatever the reader gives is at the sidecar or among the attacks, but for what is named here.
  const { name: _name, sheet, ...figures } = (await gm.bridge.ask(null, "creature.read", { text: BLOCK })).creature;
  const { hp: _hp, strikes: _strikes, skills: _skills, to_hit, damage, attacks, ...sent } = sheet;
  for (const [key, figure] of Object.entries(figures)) assert.deepEqual(gm.token("orc")[key], figure, key);
  assert.deepEqual(gm.token("orc").sheet, { ...sent, escape_dc: 14, grapples_up_to: "medium" });
  assert.deepEqual(choicesIn(notes), attacks);
  assert.deepEqual([attacks.length, notes.get("Attack"), notes.get("Damage")], [4, `${to_hit}`, damage]);
});

test("the target's menu has each attack, which is declared and rolled with its own figures", async () => {
  const { gm, rolls, pick, last } = await table();
  const titles = (target) =>
    attackMenu(gm, target, null).map(({ title, choices }) => choices?.map(({ title }) => title) ?? title);
  assert.deepEqual(titles("mer"), [["Pole", "Root", "Thorn", "Thorn (ranged)"], "Other attacks…"]);
  assert.deepEqual(titles("orc"), ["Mer attacks it", "Other attacks…"]);
  await pick("Thorn (ranged)");
  await gm.strike({ ...gm.attack, roll: "normal" });
  assert.deepEqual([last("attack.declare").kind, rolls.splice(0)], ["ranged", ["1d20+1", "1d6-1"]]);
  await pick("Root");
  await gm.strike(gm.attack);
  assert.deepEqual([last("attack.declare").reach, rolls], [5, ["1d20+5", "1d4+4"]]);
  assert.deepEqual(gm.token("mer").sources, { grappled: ["orc"] });
});

test("an attack of opportunity is made with the usual attack, or with another that is picked on its card", async () => {
  const { game, gm, rolls, pick } = await table();
  await pick("Thorn");
  await gm.send("attack.result", { attack: gm.attack.id, outcome: "miss" });
  const { prompts } = await game.send("token.move", { token: "mer", path: [[-4, 1]] });
  await game.send("prompt.answer", { prompt: prompts[0].id, option: "take" });
  await until(() => gm.attack?.cause, "opportunity");
  assert.equal(gm.arms(gm.attack).weapon.name, "Pole");
  gm.draft.weapon = "Root";
  assert.deepEqual([gm.arms(gm.attack).weapon.name, gm.draft.tags], ["Root", ["grapple"]]);
  await gm.strike(gm.attack);
  assert.deepEqual(rolls, ["1d20+5", "1d4+4"]);
});

test("a player's attack reaches no farther than her creature, of whose reach the GM is told", async () => {
  const { ann, last } = await table({
    Reach: "10",
    "Weapon 1": "Knife; +2; 1d4; 5 ft",
    "Weapon 2": "Whip; +2; 1d4; 90 ft",
  });
  const reaches = [];
  for (const entry of attackMenu(ann, "orc", "mer")[0].choices) {
    await entry.pick();
    await until(() => ann.attack?.attacker, "mer");
    reaches.push(last("attack.declare").reach);
    await ann.send("attack.result", { attack: ann.attack.id, outcome: "cancelled" });
  }
  assert.deepEqual(reaches, [5, undefined]);
});

test("odd names and figures come back from the notes, and a tracker of somebody else's is no attack", () => {
  const attacks = [
    { name: "Cut; thrust: both", to_hit: -1, tags: ["push", "grapple"] },
    { name: "Claw", to_hit: 0, reach: 0 },
    { name: "Claw" },
  ];
  const notes = new Map(Object.entries({ ...notesOfAttacks(attacks), "Weapon 7": "12" }));
  assert.deepEqual(choicesIn(notes), [{ ...attacks[0], name: "Cut, thrust: both" }, attacks[1], { name: "Claw 2" }]);
});
