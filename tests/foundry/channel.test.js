// What passes between tabs, the wait for dice, and a reaction that two modules keep.

import assert from "node:assert/strict";
import { mock, test } from "node:test";
import { setImmediate as tick } from "node:timers/promises";

const users = new Map(
  [
    ["gm", true],
    ["assistant", true],
    ["ann", false],
  ].map(([id, isGM]) => [id, { id, isGM }]),
);
let onSocket;
Object.assign(globalThis, {
  BroadcastChannel: class {
    postMessage() {}
  },
  CONFIG: { queries: {} },
  game: { users, user: users.get("gm"), socket: { on: (_, listener) => (onSocket = listener) } },
});
mock.timers.enable({ apis: ["setTimeout"] });
const { channel } = await import("../../module_js/foundry/channel.js");
const { afterTheDice, tellResultsNow } = await import("../../module_js/foundry/play/dice-animation.js");
const { Reactions } = await import("../../module_js/foundry/combat/reactions.js");
const { useAdapter } = await import("../../module_js/foundry/systems/adapter.js");

test("a parcel is opened only once a GM has vouched for its seal, and then at once and in order", async () => {
  const opened = [];
  channel.listen(({ body }, from) => opened.push([body, from.user]));
  const deliver = (ticket, seal) =>
    CONFIG.queries["melee-sidecar.parcel"]({ ticket, seal, envelope: { kind: "word", tab: "other", body: ticket } });
  const vouch = (ticket, user) => onSocket({ vouch: ticket }, user);

  assert.deepEqual(
    [await deliver("a", "true"), await deliver("b", "true"), await deliver("x", "made up")],
    [false, false, false],
  );
  vouch("x", "ann");
  await tick();
  assert.deepEqual(opened, []);

  vouch("b", "assistant");
  await tick();
  assert.equal(await deliver("c", "true"), true);
  // Everybody has heard the ticket by now, but not the seal.
  assert.equal(await deliver("b", "made up"), false);
  vouch("a", "assistant");
  await tick();
  assert.deepEqual(
    opened,
    [..."abc"].map((ticket) => [ticket, "assistant"]),
  );
});

test("results wait for their dice in order, but not for ever, nor past their roller's next move", async () => {
  const told = [];
  const tell = (dice, name) => afterTheDice(dice, async () => told.push(name));
  const never = new Promise(() => {});
  tell(never, "attack");
  tell(null, "damage");
  await tick();
  assert.deepEqual(told, []);
  await tellResultsNow();
  assert.deepEqual(told, ["attack", "damage"]);

  tell(never, "stuck");
  mock.timers.tick(8000);
  await tick();
  assert.equal(told.at(-1), "stuck");
});

/** An orc whose reaction the sidecar and another module both keep. */
function twoLedgers({ marks }) {
  const fight = { reaction: true, marked: false, prompts: [], sent: [] };
  const set = async (_, spent) => {
    fight.marked = marks && spent;
  };
  useAdapter({ reactions: () => ({ isSpent: () => fight.marked, set }) });
  const reactions = new Reactions({
    roster: new Map([["orc", { id: "orc", actor: {} }]]),
    link: {
      changed() {},
      async send(type) {
        fight.sent.push(type);
        fight.reaction = !fight.marked;
      },
    },
  });
  fight.after = async (change) => {
    Object.assign(fight, change);
    for (let round = 0; round < 2; round++) {
      const state = { status: "running", tokens: { orc: { reaction: fight.reaction } } };
      await reactions.match({ state, prompts: fight.prompts });
      mock.timers.tick(1000);
      await tick();
    }
    return [fight.reaction, fight.marked];
  };
  return fight;
}

test("a module that marks nobody does not get a spent reaction refunded", async () => {
  const fight = twoLedgers({ marks: false });
  assert.deepEqual(await fight.after({ reaction: false }), [false, false]);
  assert.deepEqual(fight.sent, []);
});

test("a mark made under an open offer spends the reaction only if the offer is then declined", async () => {
  const fight = twoLedgers({ marks: true });
  assert.deepEqual(await fight.after({ marked: true, prompts: [{ options: [{ id: "take" }], token: "orc" }] }), [
    true,
    true,
  ]);
  assert.deepEqual(await fight.after({ prompts: [] }), [false, true]);
  assert.deepEqual(await fight.after({ reaction: true }), [true, false]);
  assert.deepEqual(fight.sent, ["token.act"]);
});
