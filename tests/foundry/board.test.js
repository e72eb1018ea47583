import assert from "node:assert/strict";
import { test } from "node:test";
import { terrainOf, wallsOf } from "../../module_js/foundry/board/map.js";

test("walls have the Wall Height module's heights, in feet, while it is in use", () => {
  const frame = { edges: [], feet: 3, point: ({ x, y }) => [x, y] };
  const heights = (own, { active = true, advancedVision } = {}) => {
    globalThis.game = { modules: new Map([["wall-height", { active }]]) };
    const walls = [{ c: [0, 0, 1, 0], move: 20, sight: 20, flags: { "wall-height": own } }];
    const [{ bottom, top }] = wallsOf({ walls, flags: { "wall-height": { advancedVision } } }, frame);
    return [bottom, top];
  };
  const endless = [undefined, undefined];
  assert.deepEqual(heights({ bottom: 0, top: "2" }), [0, 6]);
  assert.deepEqual(heights({ bottom: null, top: -1 }), [undefined, -3]);
  assert.deepEqual(heights({ bottom: -Infinity, top: 1e6 }), endless);
  assert.deepEqual(heights({ bottom: 5, top: 1 }), endless);
  assert.deepEqual(heights({ top: 1 }, { active: false }), endless);
  assert.deepEqual(heights({ top: 1 }, { advancedVision: false }), endless);
});

test("dnd5e's difficult terrain is magical only if it says so", () => {
  const frame = { cellAt: () => [0, 0], centre: ([x, y]) => ({ x, y }) };
  const region = (magical) => ({
    behaviors: [{ type: "dnd5e.difficultTerrain", active: true, system: { magical } }],
    ...{ bounds: {}, elevation: {}, getFlag() {}, testPoint: ({ x, y }) => !x && !y },
  });
  const scene = {
    regions: { contents: [true, false].map(region) },
    lights: { contents: [] },
    tokens: [],
    dimensions: {},
  };
  const mud = { kind: "difficult", cells: [[0, 0]] };
  assert.deepEqual(terrainOf(scene, frame), [{ ...mud, magical: true }, mud]);
});
