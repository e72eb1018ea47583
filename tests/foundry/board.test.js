// Odd tokens, walls' heights, and what is sent when a map changes.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { mapChanges } from "../../module_js/bridge/map-changes.js";
import { shortened, tame } from "../../module_js/client/tame.js";
import { wallsOf } from "../../module_js/foundry/board/map.js";

const read = (path) => JSON.parse(readFileSync(new URL(`../../${path}`, import.meta.url)));
const SCHEMAS = read("schemas/definitions.json").$defs;
const SOUND = { id: "a", name: "Ada", side: "party", size: "medium", reach: 10, min_reach: 0, reaches: [5] };

test("every figure is brought within the schema, and has a name to be told by", () => {
  const words = read("module_js/foundry/lang/en.json").MELEE.figure;
  const { to_hit: _neverSent, ...sheet } = SCHEMAS.sheet.properties;
  const figures = Object.entries({ ...SCHEMAS.token.properties, ...sheet }).filter(([, field]) => "maximum" in field);
  assert.ok(figures.length > 12);
  for (const [name, { type, minimum, exclusiveMinimum, maximum }] of figures) {
    for (const odd of [1e9, -1e9, 2.5, Number.NaN, Infinity, -Infinity, "many", {}]) {
      const { token, oddities } = tame({ ...SOUND, ...(name in sheet ? { sheet: { [name]: odd } } : { [name]: odd }) });
      const now = (name in sheet ? token.sheet : token)[name];
      const within = now <= maximum && (now >= minimum || now > exclusiveMinimum);
      const fits = typeof now === "number" && within && (type !== "integer" || Number.isInteger(now));
      assert.ok(fits || (now === undefined && name in sheet) || (now === null && type.includes("null")), name);
      assert.deepEqual(
        oddities.map(({ figure }) => figure),
        now === odd ? [] : [name],
      );
    }
    assert.ok(words[name], name);
  }
});

test("a sound token is left as it is, and odd lists and corrections are tamed", () => {
  const lists = { conditions: ["prone"], features: [], immune: [], sheet: { ac: 15 } };
  assert.deepEqual(tame({ ...SOUND, ...lists }), { token: { ...SOUND, ...lists }, oddities: [] });
  const { token } = tame({ ...SOUND, size: "Vast", side: 7, reach: 5, min_reach: 10, reaches: [5, 15, "x", 0] });
  assert.deepEqual([token.size, token.side, token.min_reach, token.reaches], ["medium", "7", 5, [0]]);
  const odd = tame({ ...SOUND, name: "", conditions: ["", null, "a", "a"], immune: "prone" }).token;
  assert.deepEqual([odd.name, odd.conditions, odd.immune], ["a", ["a"], []]);
});

test("a name is never cut inside a character", () => {
  for (let length = 180; length < 192; length++) {
    assert.match(shortened(`${"x".repeat(length)}👩‍👩‍👧`), /^x+(👩‍👩‍👧)?$/u);
  }
  assert.equal(shortened("half \ud83d"), "half \ufffd");
  assert.equal(shortened("x".repeat(500)).length, 190);
});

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

test("only the walls and cells that differ are sent", () => {
  const [a, b] = [1, 2].map((x) => ({ from: [0, 0], to: [x, 0] }));
  assert.deepEqual(mapChanges({ walls: [a, b] }, { walls: [b, a] }), {});
  assert.deepEqual(mapChanges({ walls: [a, a] }, { walls: [a, b] }), { remove_walls: [a], add_walls: [b] });
  const mud = (...xs) => ({ kind: "difficult", cells: xs.map((x) => [x, 0]) });
  const overlapping = mapChanges({ terrain: [mud(1, 2), mud(2, 3)] }, { terrain: [mud(2, 3, 4)] });
  assert.deepEqual(overlapping, { remove_terrain: [mud(1)], add_terrain: [mud(4)] });
  const raised = { ...mud(1), bottom: 10 };
  assert.deepEqual(mapChanges({ terrain: [mud(1)] }, { terrain: [raised] }), {
    remove_terrain: [mud(1)],
    add_terrain: [raised],
  });
});
