// What is written on a tabletop's pieces and shapes, and what comes from it that makes no sense.

import assert from "node:assert/strict";
import { test } from "node:test";
import { approve } from "../../module_js/bridge/tabletop/claims.js";
import { terrainIn } from "../../module_js/bridge/tabletop/figures.js";
import { gameOf, until } from "./game.js";
import { centreOf, piece } from "./pieces.js";

async function table(more = [], options) {
  const pieces = [piece("Mer", 1, 1, { owners: ["ann"] }), piece("Orc", 2, 1), ...more];
  const game = gameOf(pieces, options);
  const [gm, ann] = await game.join("gm", "ann");
  const write = (id, label, text) => game.change(() => game.map.setNote(id, label, text));
  return { game, gm, ann, write, mer: pieces[0], problems: () => gm.bridge.problems.get(game.id) };
}

test("a shape's notes say what ground it is", () => {
  const kinds = (notes) => terrainIn(new Map(Object.entries(notes)));
  assert.deepEqual(kinds({ Ground: "Drop" }), ["drop"]);
  assert.deepEqual(kinds({ Ground: "difficult", Fog: "yes" }), ["difficult", "obscured"]);
  assert.deepEqual(kinds({ Ground: "constructor" }), []);
});

for (const secret of [false, true]) {
  test(`a player's Advance ${secret ? "does not name a secret drop" : "offers a push over a drop"}`, async () => {
    const points = [centreOf(2.5, -2), centreOf(5, -2), centreOf(5, 4), centreOf(2.5, 4)];
    const { game, ann } = await table([], { terrain: () => [{ kind: "drop", points, level: "ground", secret }] });
    const { attack } = await game.send("attack.declare", { attacker: "mer", target: "orc" });
    await game.send("attack.result", { attack: attack.id, outcome: "hit", damage: 3 });
    await until(() => ann.prompt?.kind, "advance");
    assert.equal(
      ann.prompt.options.some(({ consequence }) => consequence === "drop"),
      !secret,
    );
  });
}

test("a rider goes with the mount in its note, which is rubbed out when it is thrown", async () => {
  const rules = { preset: "tactical", system: "5e" };
  const { game, gm, mer, write, problems } = await table([piece("Horse", 1, 8)], { rules });
  mer.centre = centreOf(1, 8);
  write("mer", "Rides", "horse");
  await until(() => gm.token("mer").mount, "horse");
  await until(problems, ["Mer now rides Horse, which is not its player's."]);
  await gm.walk("horse", [centreOf(1, 8), centreOf(4, 8)]);
  await until(() => mer.centre, centreOf(4, 8));
  const { prompts } = await game.send("token.move", { token: "horse", path: [[5, 8]], mode: "forced" });
  await game.send("prompt.answer", { prompt: prompts[0].id, option: prompts[0].options[0].id, total: 1 });
  await until(() => [mer.notes.Rides, gm.token("mer").mount], ["", null]);
});

test("the GM is told once of a player's reach or side, and not of a monster's or of what the GM typed", async () => {
  const { game, gm, write, problems } = await table();
  approve("mer", "Reach", "10");
  write("mer", "Reach", "10");
  write("orc", "Reach", "15");
  await until(() => [gm.token("mer").reach, gm.token("orc").reach, problems()], [10, 15, []]);
  write("mer", "Reach", "200");
  await until(problems, ["Mer's reach has been changed from 10 to 200, perhaps by its player."]);
  gm.close();
  write("mer", "Side", "foes");
  const [back] = await game.join("gm");
  await until(
    () => back.bridge.problems.get(game.id),
    ["Mer's side has been changed from party to foes, perhaps by its player."],
  );
});

test("a malformed bulletin is ignored", async () => {
  const { game, gm, ann } = await table();
  await until(() => ann.controls("mer"));
  const good = game.posts.findLast(({ message }) => message.kind === "view").message;
  const { view } = good.body;
  const withTokens = (tokens) => ({ view: { ...view, state: { ...view.state, tokens } } });
  const changes = [
    ...[7, {}, undefined].map((odd) => ({ view: odd })),
    ...["state", "log", "prompts", "revision"].map((key) => ({ view: { ...view, [key]: null } })),
    ...[7, [null], [["ann", {}]]].map((own) => ({ own })),
    ...[null, { orc: null }, { orc: { ...ann.token("orc"), at: [NaN, 1] } }].map(withTokens),
  ];
  const before = ann.state;
  for (const body of [null, 7, ...changes.map((change) => ({ ...good.body, ...change }))]) {
    game.deliver({ ...good, body }, null);
  }
  await new Promise(setImmediate);
  assert.ok(ann.running && ann.state === before);
  await gm.act("orc", "dodge");
  await until(() => ann.revision, gm.revision);
});

test("a position of NaN is ignored, in a drag and on the map", async () => {
  const { game, gm, ann, mer, write } = await table();
  await ann.walk("mer", [centreOf(1, 1), [NaN, 3], centreOf(1, 5)]);
  assert.deepEqual(game.map.moves, []);
  mer.centre = [NaN, NaN];
  write("orc", "Speed", "40");
  await until(() => [gm.token("orc").speed, gm.token("mer")?.at, gm.running], [40, [1, 1], true]);
});

test("a trap that has been sprung outlasts the GM's reload, and goes when its shape does", async () => {
  const points = [centreOf(1.5, -1.5), centreOf(2.5, -1.5), centreOf(2.5, -0.5), centreOf(1.5, -0.5)];
  const traps = [{ kind: "hazard", points, level: "ground", secret: true }];
  const { game, gm } = await table([], { terrain: () => traps });
  await game.send("token.move", { token: "mer", path: [[2, -1]], mode: "teleport" });
  const secrets = async () => (await game.state()).terrain.map(({ secret }) => Boolean(secret));
  await until(secrets, [false]);
  gm.close();
  await game.join("gm");
  assert.deepEqual(await secrets(), [false]);
  game.change(() => traps.pop());
  await until(secrets, []);
});

test("a player reads that a foe has made its Halt", async () => {
  const { game, ann, write } = await table([], { roll: async () => 20, foes: { halt: "always" } });
  write("orc", "Features", "shield");
  await ann.declare({ attacker: "mer", target: "orc", kind: "melee" });
  await until(() => ann.attack?.attacker, "mer");
  await ann.send("attack.result", { attack: ann.attack.id, outcome: "hit" });
  await ann.answer(ann.prompt, ann.prompt.suggested);
  await until(() => Array.from(ann.bridge.news, ({ text }) => text).filter((text) => /firm|Halt/.test(text)).length, 1);
  assert.deepEqual(game.map.moves, []);
});
