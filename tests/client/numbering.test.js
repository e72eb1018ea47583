import assert from "node:assert/strict";
import { test } from "node:test";
import { tellApart } from "../../module_js/client/numbering.js";

const goblin = (id, more) => ({ id, name: "Goblin", ...more });
const names = (tokens, earlier = {}) => [...tellApart(tokens, (id) => earlier[id]).values()];

test("those in sight are numbered with no gap for those who are not", () => {
  const tokens = [goblin("a", { hidden: true }), goblin("b"), goblin("c", { conditions: ["invisible"] }), goblin("d")];
  assert.deepEqual(names(tokens), ["Goblin", "Goblin 1", "Goblin", "Goblin 2"]);
});

test("one that is hiding is out of sight too", () => {
  assert.deepEqual(names([goblin("a", { conditions: ["hiding"] }), goblin("b")]), ["Goblin", "Goblin"]);
});

test("the only one in sight has no number", () => {
  assert.deepEqual(names([goblin("a"), goblin("b", { hidden: true })]), ["Goblin", "Goblin"]);
});

test("a number stays when others come and go, but not when the name changes", () => {
  const earlier = { b: "Goblin 1", d: "Goblin 2" };
  assert.deepEqual(names([goblin("a"), goblin("b", { hidden: true }), goblin("d")], earlier), [
    "Goblin 3",
    "Goblin 1",
    "Goblin 2",
  ]);
  assert.deepEqual(names([goblin("b", { name: "Snik" }), goblin("d")], earlier), ["Snik", "Goblin 2"]);
});

test("a number that the GM has given is not given again", () => {
  assert.deepEqual(names([goblin("a"), goblin("b"), goblin("c", { name: "Goblin 1" })]), [
    "Goblin 2",
    "Goblin 3",
    "Goblin 1",
  ]);
});
