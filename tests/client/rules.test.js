import assert from "node:assert/strict";
import { test } from "node:test";
import { isOn, presetOf, spelledOut, withPreset } from "../../module_js/client/rules.js";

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

test("rules are a preset whatever their time-out and edition, and not once a house rule differs", () => {
  assert.equal(presetOf(CATALOGUE, { preset: "brisk", timeout: 0, heads: {}, parry: null }).name, "brisk");
  assert.equal(presetOf(CATALOGUE, { preset: "brisk", heads: { count: 7 } }).name, "brisk");
  assert.equal(presetOf(CATALOGUE, { preset: "brisk", heads: null }), undefined);
  assert.equal(presetOf(CATALOGUE, { preset: "brisk", lunge: { feet: 5 } }), undefined);
});

test("another preset leaves the time-out and the rulebooks' settings as they are", () => {
  assert.deepEqual(withPreset(CATALOGUE, { timeout: 5, parry: {}, heads: { count: 7 } }, "brisk"), {
    system: "5e",
    timeout: 5,
    lunge: { feet: 10, twice: true },
    heads: { count: 7 },
  });
});
