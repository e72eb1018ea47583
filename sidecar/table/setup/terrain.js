/**
 * Terrain lies in three layers: the ground, the GM's secrets above it, and fog above both.
 * @import { Position, Terrain } from "../../client/protocol.js"
 */

import { same } from "../../client/tools.js";

const [GROUND, SECRET, FOG] = [0, 1, 2];

/** @param {Terrain} patch */
const layerOf = ({ kind, secret }) => (kind === "obscured" ? FOG : secret ? SECRET : GROUND);

/** @param {Terrain} patch */
const placeOf = ({ levels = [], bottom, top }) => [levels, bottom, top];

/**
 * A patch replaces its own layer, and plain ground replaces a secret too. A secret leaves the ground, where a hole
 * would give it away.
 * @param {Terrain[]} terrain
 * @param {Terrain} patch
 */
export function paintedOver(terrain, patch) {
  const replaced = layerOf(patch) === GROUND ? [GROUND, SECRET] : [layerOf(patch)];
  const under = terrain.filter((old) => replaced.includes(layerOf(old)) && same(placeOf(old), placeOf(patch)));
  return { remove_terrain: under.map((old) => ({ ...old, cells: patch.cells })), add_terrain: [patch] };
}

/**
 * What the eraser takes from these cells: the highest layer that it meets, so that fog lifts and leaves the river.
 * @param {Terrain[]} terrain
 * @param {Position[]} cells
 */
export function topmost(terrain, cells) {
  const touched = new Set(cells.map(String));
  const met = terrain.filter((patch) => patch.cells.some((cell) => touched.has(String(cell))));
  const top = met.reduce((highest, patch) => Math.max(highest, layerOf(patch)), GROUND);
  return met.filter((patch) => layerOf(patch) === top).map((patch) => ({ ...patch, cells }));
}
