import assert from "node:assert/strict";
import { test } from "node:test";
import { wallsOf } from "../../module_js/foundry/board/map.js";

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
