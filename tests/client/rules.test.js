import assert from "node:assert/strict";
import { test } from "node:test";
import { isOn, presetOf, spelledOut } from "../../module_js/client/rules.js";

const pack = (name, defaults, systems) => ({
  name,
  systems,
  settings: Object.entries(defaults).map(([name, value]) => ({ name, default: value })),
});
const CATALOGUE = {
  presets: [{ name: "brisk", rules: { system: "5e", timeout: 30, lunge: { feet: 10, twice: true } } }],
  packs: [pack("lunge", { feet: 5, twice: false }), pack("parry", { bonus: null })],
  standard: [pack("heads", { count: 5 }, ["5e"])],
};

test("a chosen pack is on if listed, and a standard one in its own system unless it is null", () => {
  const on = (rules) => ["lunge", "heads", "always-on"].filter((name) => isOn(CATALOGUE, rules, name));
  assert.deepEqual(on({ system: "5e" }), ["heads", "always-on"]);
  assert.deepEqual(on({ system: "5e", lunge: {}, heads: null }), ["lunge", "always-on"]);
  assert.deepEqual(on({ system: "3.5" }), ["always-on"]);
});

test("saved changes to a preset are spelled out over it", () => {
  const spelled = spelledOut(CATALOGUE, { preset: "brisk", lunge: { feet: 15 }, parry: {}, heads: null });
  assert.deepEqual(spelled, {
    system: "5e",
    timeout: 30,
    lunge: { feet: 15, twice: true },
    parry: { bonus: null },
    heads: null,
  });
});

test("rules are a preset whatever their time-out, and not once a setting differs", () => {
  assert.equal(presetOf(CATALOGUE, { preset: "brisk", timeout: 0, heads: {}, parry: null }).name, "brisk");
  assert.equal(presetOf(CATALOGUE, { preset: "brisk", heads: { count: 7 } }), undefined);
});
