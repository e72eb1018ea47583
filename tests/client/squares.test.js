import assert from "node:assert/strict";
import { test } from "node:test";
import { offerOf } from "../../module_js/client/squares.js";
import { seat, settle } from "./slow-driver.js";

const option = (id, target_to, attacker_to, label, consequence = "open") => ({
  id,
  target_to,
  attacker_to,
  label: [label].flat().join(", and "),
  halves: Array.isArray(label) ? label : undefined,
  consequence,
});
const ADVANCE = {
  id: "prompt-1",
  token: "mer",
  target: "orc",
  suggested: "2",
  options: [
    option("1", [5, 3], [4, 2], ["Push east, over the edge", "Step north-east"], "drop"),
    option("2", [5, 3], [4, 3], ["Push east, over the edge", "Step east"], "drop"),
    option("3", [5, 4], [4, 4], "Push south-east, and step south-east"),
    { id: "decline", label: "Decline" },
  ],
};

test("pairs of a push and a step are asked in two halves", async () => {
  const ann = seat("ann", ADVANCE);
  const { squares } = offerOf(ann);
  assert.deepEqual(
    squares.map(({ word, label, suggested }) => [word, label, suggested]),
    [
      ["Drop", "Push east, over the edge", true],
      ["Push", "Push south-east, and step south-east", false],
    ],
  );
  assert.deepEqual(squares[0].landings, [
    { token: "orc", to: [5, 3], word: "Drop" },
    { token: "mer", to: [4, 3] },
  ]);
  squares[0].pick();
  const steps = offerOf(ann);
  assert.deepEqual(steps.pushed, { token: "orc", to: [5, 3], word: "Drop" });
  assert.deepEqual(
    steps.squares.map(({ label, spot }) => [label, spot.token]),
    [
      ["Step north-east", "mer"],
      ["Step east", "mer"],
    ],
  );
  steps.squares[0].pick();
  await settle();
  assert.equal(ann.sent[0].fields.option, "1");
});

test("where no target is named, it is the one who is asked that goes", () => {
  const slip = { id: "prompt-1", token: "mer", attacker: "orc", options: [option("1", [2, 3], [3, 3], "Slip west")] };
  assert.deepEqual(
    offerOf(seat("ann", slip)).squares[0].landings.map(({ token }) => token),
    ["mer", "orc"],
  );
});

test("the squares of an unseen creature stay apart, with nowhere to be drawn", () => {
  const options = [option("1", null, null, "Push"), option("2", null, null, "Push")];
  assert.deepEqual(
    offerOf(seat("ann", { ...ADVANCE, target: null, options })).squares.map(({ spot }) => spot),
    [null, null],
  );
});

test("a roll shows the push that it resists", () => {
  const halt = {
    id: "prompt-1",
    token: "mer",
    attacker: "orc",
    target_to: [2, 3],
    consequence: "hazard",
    options: [{ id: "str" }],
  };
  assert.deepEqual(offerOf(seat("ann", halt)).pushed, { token: "mer", to: [2, 3], word: "Hazard" });
});
