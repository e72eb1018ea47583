import assert from "node:assert/strict";
import { test } from "node:test";
import { Unattended } from "../../module_js/client/unattended.js";

const options = [{ id: "str", check: { save: "str" } }, { id: "dex", check: { save: "dex" } }, { id: "decline" }];
const SAVE = { id: "prompt-1", form: "roll", roll_in: 26, roll_with: "dex", options };

function watch({ mock }, can = () => true) {
  mock.timers.enable({ apis: ["setTimeout"] });
  const rolled = [];
  const unattended = new Unattended((_, option) => can() && rolled.push(option.id));
  return { rolled, review: (prompt) => unattended.review(prompt), wait: (seconds) => mock.timers.tick(1000 * seconds) };
}

test("the roll is made when the sidecar says, however often it is looked at, and once", (context) => {
  const { rolled, review, wait } = watch(context);
  review(SAVE);
  wait(25);
  review(SAVE);
  assert.deepEqual(rolled, []);
  wait(1);
  assert.deepEqual(rolled, ["dex"]);
  review({ ...SAVE, roll_in: 0 });
  assert.deepEqual(rolled, ["dex"]);
});

for (const [when, prompt] of [
  ["it has been answered", null],
  ["its clock has been stopped", { ...SAVE, roll_in: null }],
]) {
  test(`nothing is rolled once ${when}`, (context) => {
    const { rolled, review, wait } = watch(context);
    review(SAVE);
    review(prompt);
    wait(600);
    assert.deepEqual(rolled, []);
  });
}

test("a roll that could not be made is tried at the next look", (context) => {
  const able = [false, true];
  const { rolled, review } = watch(context, () => able.shift());
  const due = { ...SAVE, roll_in: 0 };
  review(due);
  review(due);
  assert.deepEqual(rolled, ["dex"]);
});
