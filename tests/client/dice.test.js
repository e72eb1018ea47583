import assert from "node:assert/strict";
import { test } from "node:test";
import { bonusFor, judge, rollDamage } from "../../module_js/client/dice.js";

const [MER, ORC] = [{ sheet: { to_hit: 5 } }, { sheet: { ac: 13, str_save: 3 }, dex_mod: 1 }];
const judged = (faces, attack, target = ORC) =>
  judge(faces, { roll: "normal", bonus: 0, ...attack }, MER, target, "5e");

test("a total that meets the AC hits, and one below misses", () => {
  assert.equal(judged([8]).working, "8 +5 = 13 against AC 13: hit");
  assert.equal(judged([7]).working, "7 +5 = 12 against AC 13: miss");
  assert.equal(judged([8, 7], { roll: "disadvantage" }).outcome, "miss");
});

test("a shield is worth what the sidecar says, and only when it is ignored", () => {
  assert.equal(judged([5], { shield: 3 }).outcome, "miss");
  assert.equal(
    judged([5], { shield: 3, ignore_shield: true }).working,
    "5 +5 = 10 against AC 10 (13 less its shield): hit",
  );
});

test("without the AC only a natural 1 or 20 is a verdict", () => {
  assert.deepEqual(
    [1, 19, 20].map((face) => judged([face], {}, {}).outcome),
    ["miss", null, "hit"],
  );
});

test("a critical hit doubles the dice and not the bonus", ({ mock }) => {
  mock.method(Math, "random", () => 0.99);
  assert.deepEqual(
    [rollDamage("2d6+3", false).total, rollDamage("2d6+3", true).total, rollDamage("lots", false)],
    [15, 27, null],
  );
});

test("a save falls back on the modifier, and a skill has no figure", () => {
  const checks = [{ save: "str" }, { save: "dex" }, { ability: "str" }, { skill: "tumble" }];
  assert.deepEqual(
    checks.map((check) => bonusFor(ORC, check)),
    [3, 1, undefined, undefined],
  );
});
