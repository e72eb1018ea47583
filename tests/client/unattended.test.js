import assert from "node:assert/strict";
import { test } from "node:test";
import { Unattended } from "../../module_js/client/unattended.js";
import { viewOf } from "./tabletop.js";

const options = [{ id: "str", check: { save: "str" } }, { id: "dex", check: { save: "dex" } }, { id: "decline" }];
const SAVE = { id: "prompt-1", form: "roll", free: true, roll_in: 26, suggested: "dex", options };

/** @param {import("node:test").TestContext} context */
function watch({ mock }, can = () => true) {
  mock.timers.enable({ apis: ["setTimeout"] });
  const rolled = [];
  const unattended = new Unattended((_, option) => can() && rolled.push(option.id));
  const review = (changes, more, away) =>
    unattended.review(viewOf(null, more), changes && { ...SAVE, ...changes }, away);
  return { rolled, review, wait: (seconds) => mock.timers.tick(1000 * seconds) };
}

test("the suggested roll is made when the sidecar says, however often it is looked at, and once", (context) => {
  const { rolled, review, wait } = watch(context);
  review({});
  wait(25);
  review({});
  assert.deepEqual(rolled, []);
  wait(1);
  assert.deepEqual(rolled, ["dex"]);
  review({ roll_in: 0 }, { revision: 2 });
  assert.deepEqual(rolled, ["dex"]);
});

test("for a player who is away a free roll is made at once, and never one that costs", (context) => {
  const { rolled, review } = watch(context);
  review({ free: false, roll_in: null }, {}, true);
  assert.deepEqual(rolled, []);
  review({}, {}, true);
  assert.deepEqual(rolled, ["dex"]);
});

for (const [when, changes, more] of [
  ["it has been answered", null, {}],
  ["it waits for damage", { roll_in: null }, { held: { attack: "a", attacker: "orc" } }],
  ["the fight is paused", { roll_in: 0 }, { state: { status: "paused" } }],
]) {
  test(`nothing is rolled once ${when}`, (context) => {
    const { rolled, review, wait } = watch(context);
    review({});
    review(changes, more, true);
    wait(600);
    assert.deepEqual(rolled, []);
  });
}

test("a roll that could not be made is tried at the next look", (context) => {
  const able = [false, true];
  const { rolled, review } = watch(context, () => able.shift());
  review({ roll_in: 0 });
  review({ roll_in: 0 });
  assert.deepEqual(rolled, ["dex"]);
});
