// A channel that everyone can read and write, with a secret between each player and the GM.

import assert from "node:assert/strict";
import { test } from "node:test";
import { gameOf, until } from "./game.js";
import { piece } from "./pieces.js";

async function secret(player) {
  assert.ok(this.gm || this.user === player);
  return `the secret of ${player}`;
}

async function table() {
  const mer = piece("Mer", 1, 1, { owners: ["ann"], notes: { Features: "shield" } });
  const game = gameOf([mer, piece("Orc", 2, 1), piece("Bo", 8, 8, { owners: ["bob"] })], { secret });
  const [gm, ann, bob] = await game.join("gm", "ann", "bob");
  await until(() => [ann.controls("mer"), bob.controls("bo")], [true, true]);
  return { game, gm, ann, bob };
}

const asked = (game, player) => game.sent.filter(({ as }) => as === player);

test("one player can neither read nor answer another's Halt", async () => {
  const { game, gm, ann, bob } = await table();
  const read = [];
  bob.bridge.messenger.listen("view", (bulletin) => read.push(bulletin));
  const { attack } = await game.send("attack.declare", { attacker: "orc", target: "mer" });
  const { prompts } = await game.send("attack.result", { attack: attack.id, outcome: "hit", damage: 3 });
  await game.send("prompt.answer", { prompt: prompts[0].id, option: prompts[0].suggested });
  await until(() => [ann.prompt?.kind, bob.revision === ann.revision], ["halt", true]);
  assert.deepEqual(new Set(read.flatMap(({ own }) => own.map(([player]) => player))), new Set(["bob"]));
  for (const { message } of game.posts) assert.match(JSON.stringify(message), /^{"player":"\w+","sealed":"[\da-f]+"}$/);

  const fields = { prompt: ann.prompt.id, option: "decline" };
  const body = { id: "1", body: { fight: game.id, type: "prompt.answer", fields, extras: { ticket: "1" } } };
  game.deliver({ user: "ann", tab: "forged", kind: "ask", body }, null);
  // Sealed with his own secret: under her name, and with her name inside.
  const { tabletop } = bob;
  const { post } = tabletop;
  tabletop.post = (message) => post({ ...message, player: "ann" });
  bob.bridge.messenger.send(null, "ask", body);
  await until(() => game.posts.at(-1).message.player, "ann");
  tabletop.post = post;
  bob.bridge.messenger.channel = { user: "ann" };
  bob.bridge.messenger.send(null, "ask", body);
  bob.bridge.messenger.channel = tabletop;
  for (const junk of [null, 7, { player: "ann" }, { player: "ann", sealed: "00" }]) game.deliver(junk, null);
  await assert.rejects(bob.request("prompt.answer", fields));
  assert.deepEqual([asked(game, "ann"), gm.prompt.kind], [[], "halt"]);
  await ann.answer(ann.prompt, "decline");
  assert.equal(asked(game, "ann").length, 1);
});

test("a copied message does nothing, even after the GM has reloaded", async () => {
  const { game, gm, ann, bob } = await table();
  await ann.act("mer", "dodge");
  await game.send("gm.undo");
  await until(() => ann.token("mer").stances, []);
  const copies = game.posts.map(({ message }) => message);
  const shown = [];
  ann.bridge.messenger.listen("view", ({ view }) => shown.push(...(view?.state.tokens.mer.stances ?? [])));
  const replay = async (advance) => {
    for (const copy of copies) game.deliver(copy, null);
    assert.ok(await bob.act("bo", "orders", { orders: { advance } }));
    assert.deepEqual([asked(game, "ann").length, shown], [1, []]);
  };
  await replay("never");
  gm.close();
  await until(() => bob.running, false);
  await game.join("gm");
  await until(() => bob.controls("bo") && bob.running);
  await replay("ask");
});
