/**
 * What differs between two readings of a map, so that an opened door is one wall to send and not thousands.
 * @import { Terrain, Wall } from "../client/protocol.js"
 * @typedef {{walls?: Wall[], terrain?: Terrain[]}} Scenery
 */

/**
 * @param {Scenery} before
 * @param {Scenery} now
 * @returns {Record<string, Wall[] | Terrain[]>} fields of `scene.update`; none if nothing differs
 */
export function mapChanges(before, now) {
  const changes = {
    remove_walls: wallsBeyond(before.walls, now.walls),
    add_walls: wallsBeyond(now.walls, before.walls),
    remove_terrain: terrainBeyond(before.terrain, now.terrain),
    add_terrain: terrainBeyond(now.terrain, before.terrain),
  };
  return Object.fromEntries(Object.entries(changes).filter(([, list]) => list.length));
}

/**
 * Two walls may be alike, and then both count.
 * @param {Wall[]} [walls]
 * @param {Wall[]} [others]
 */
function wallsBeyond(walls = [], others = []) {
  /** @type {Map<string, number>} */
  const unmatched = new Map();
  /** @type {(wall: Wall, by: number) => number} */
  const count = (wall, by) => {
    const key = JSON.stringify(wall);
    const left = (unmatched.get(key) ?? 0) + by;
    unmatched.set(key, left);
    return left;
  };
  for (const wall of others) count(wall, 1);
  return walls.filter((wall) => count(wall, -1) < 0);
}

/**
 * Regions may overlap, so a cell stays while any patch of its sort has it.
 * @param {Terrain[]} [patches]
 * @param {Terrain[]} [others]
 */
function terrainBeyond(patches = [], others = []) {
  const sortOf = (/** @type {Terrain} */ patch) => JSON.stringify({ ...patch, cells: null });
  const held = new Set(others.flatMap((patch) => patch.cells.map((cell) => sortOf(patch) + cell)));
  return patches
    .map((patch) => ({ ...patch, cells: patch.cells.filter((cell) => !held.has(sortOf(patch) + cell)) }))
    .filter(({ cells }) => cells.length);
}
