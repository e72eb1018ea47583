// The chat's cards follow the sidecar's record.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as written } from "node:timers/promises";
import { ChatRecord } from "../../module_js/foundry/combat/chat-record.js";

/** `play` takes what stands, as lines by action. A line that names the Ghost is the GM's alone. */
function table() {
  const messages = new Map();
  const world = { on: true, oldest: 0, standing: {}, revision: 0 };
  let serial = 0;
  globalThis.game = {
    combats: new Map(),
    i18n: { localize: (key) => key },
    settings: { get: () => world.on },
    messages: { get: (id) => messages.get(id), [Symbol.iterator]: () => messages.values() },
  };
  globalThis.ChatMessage = {
    getWhisperRecipients: () => [{ id: "gm" }],
    async create(data) {
      const id = String(++serial);
      messages.set(id, {
        ...data,
        id,
        getFlag: (scope, key) => data.flags[scope][key],
        update: (changes) => Object.assign(messages.get(id), changes),
        delete: () => messages.delete(id),
      });
      return messages.get(id);
    },
  };
  const send = async (_, { after, as }) => ({
    more: after < world.oldest,
    record: Object.entries(world.standing)
      .map(([action, lines]) => ({ action: +action, lines: lines.filter((line) => !as || !line.includes("Ghost")) }))
      .filter(({ action, lines }) => action > Math.max(after, world.oldest) && lines.length),
  });
  const relay = () => Object.assign(world, { record: new ChatRecord({ combat: { id: "fight" }, link: { send } }) });
  relay();
  async function play(standing, revision = world.revision + 10) {
    Object.assign(world, { standing, revision });
    await world.record.follow({ revision });
    await written();
    return [...messages.values()].map(({ id, content, whisper }) => [
      id,
      content.replace(/<\/?p.*?>/g, ""),
      ...whisper,
    ]);
  }
  return { play, relay, world, messages };
}

test("an exchange has one card, which an amendment rewrites and an undo removes", async () => {
  const { play } = table();
  assert.deepEqual(await play({ 5: ["Before this relay"] }), []);
  assert.deepEqual(await play({ 11: ["A"] }), [["1", "A."]]);
  assert.deepEqual(await play({ 11: ["A", "<b>B"] }), [["1", "A.<br>&#60;b&#62;B."]]);
  assert.equal((await play({ 11: ["C"], 31: ["D"], 32: ["E"] })).length, 3);
  assert.deepEqual(await play({ 11: ["C"] }), [["1", "C."]]);
  assert.deepEqual(await play({}), []);
});

test("the players' card has only what an onlooker may read, and with nothing it is whispered", async () => {
  const { play } = table();
  await play({});
  assert.deepEqual(await play({ 11: ["Ghost Slips"] }), [["1", "Ghost Slips.", "gm"]]);
  assert.deepEqual(await play({ 11: ["Ghost Slips", "Ada Slips"] }), [["1", "Ada Slips."]]);
});

test("a deleted card stays deleted, and a new relay takes over the others", async () => {
  const { play, relay, messages } = table();
  await play({});
  await play({ 11: ["A"], 12: ["B"] });
  messages.delete("2");
  assert.deepEqual(await play({ 11: ["A"], 12: ["B", "C"] }), [["1", "A."]]);
  relay();
  assert.deepEqual(await play({ 11: ["A"], 12: ["B", "C"] }), [["1", "A."]]);
  assert.deepEqual(await play({}), []);
});

test("a card stays when the sidecar no longer looks back to it, or has begun the fight anew", async () => {
  const { play, world } = table();
  await play({});
  await play({ 11: ["A"] });
  world.oldest = 100;
  assert.deepEqual(await play({ 11: ["A"] }, 200), [["1", "A."]]);
  assert.equal((await play({ 11: ["A"], 201: ["B"] })).length, 2);
  world.oldest = 0;
  assert.equal((await play({}, 1)).length, 2);
  assert.equal((await play({ 11: ["C"] }, 12)).length, 3);
});

test("switched off, it posts nothing, then or later", async () => {
  const { play, world } = table();
  await play({});
  world.on = false;
  assert.deepEqual(await play({ 11: ["A"] }), []);
  world.on = true;
  assert.deepEqual(await play({ 11: ["A"] }), []);
});
