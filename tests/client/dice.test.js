import assert from "node:assert/strict";
import { test } from "node:test";
import { addUp, bonusFor, checkOf, diceIn, facesOf, rollDamage, weaponsFor } from "../../module_js/client/dice.js";

const ORC = { sheet: { ac: 13, str_save: 3, skills: { tumble: 0 } }, dex_mod: 1 };

test("advantage keeps the higher die, and disadvantage the lower", () => {
  assert.deepEqual(addUp([8, 7], "advantage", [5, 0]), { natural: 8, total: 13, working: "8 (of 8 and 7) +5 = 13" });
  assert.equal(addUp([8, 7], "disadvantage", [5, -2]).working, "7 (of 8 and 7) +5 −2 = 10");
});

test("typed dice count only once all that the roll needs are there", () => {
  assert.deepEqual(facesOf(["8", "3"], "normal"), [8]);
  assert.deepEqual(facesOf(["8", "3"], "advantage"), [8, 3]);
  for (const typed of [["8"], ["", "8"], ["8", "21"], ["8", "1.5"]]) assert.equal(facesOf(typed, "disadvantage"), null);
});

test("dice are read out of a stat block's words", () => {
  const texts = ["1d8 slashing", "7 (1d8 + 3) slashing plus 1d6 fire", "2D6 − 1", "d4", "lots", "1d8 1d6", ""];
  assert.deepEqual(texts.map(diceIn), ["1d8", "1d8+3+1d6", "2d6-1", "d4", null, null, null]);
});

test("a creature is offered its attacks of the right kind, and always something", () => {
  const attacks = [{ name: "Bite" }, { name: "Bow", ranged: true }];
  const names = (sheet, kind) => weaponsFor({ sheet }, kind).map(({ name }) => name);
  assert.deepEqual(names({ to_hit: 0, attacks }, "melee"), ["Usual attack", "Bite"]);
  assert.deepEqual(names({ attacks }, "melee"), ["Bite"]);
  assert.deepEqual(names({ to_hit: 0, attacks }, "ranged"), ["Bow"]);
  assert.deepEqual(names(undefined, "ranged"), ["Usual attack"]);
});

test("the usual attack's tags are not those of a shot", () => {
  const tags = (kind) => weaponsFor({ sheet: { tags: ["bites"], attacks: [{ name: "Claw" }] } }, kind)[0].tags;
  assert.deepEqual([tags("melee"), tags("ranged")], [["bites"], undefined]);
});

test("an ability stands in for a skill that the sheet lacks", () => {
  const bonus = (skill) => bonusFor(ORC, checkOf({ check: { skill }, ability: "dex" }));
  assert.deepEqual([bonus("tumble"), bonus("ride")], [0, 1]);
});

test("a critical hit doubles the dice and not the bonus", ({ mock }) => {
  mock.method(Math, "random", () => 0.99);
  assert.deepEqual(
    [rollDamage("2d6+3", false).total, rollDamage("2d6+3", true).total, rollDamage("lots", false)],
    [15, 27, null],
  );
});

test("a save falls back on the modifier, and a skill has only its own figure", () => {
  const checks = [{ save: "str" }, { save: "dex" }, { ability: "str" }, { skill: "tumble" }, { skill: "ride" }];
  assert.deepEqual(
    checks.map((check) => bonusFor(ORC, check)),
    [3, 1, undefined, 0, undefined],
  );
});
