/**
 * A scene's walls and terrain, as the sidecar takes them. Only documents are read: the GM may be viewing another scene.
 * @import { Position, Terrain, Wall } from "../../client/protocol.js"
 * @import { SceneFrame } from "../types.js"
 */

import { FARTHEST } from "../../bridge/frame.js";
import { numberOr, same, withoutNulls } from "../../client/tools.js";
import { MODULE } from "../support/text.js";

// Numbers, since v14 renames the constants.
const OPEN_DOOR = 1;
const ONE_WAY = /** @type {Record<number, Wall["one_way"]>} */ ({ 1: "left", 2: "right" });
/** Sight types that let one see what is just behind: none, and proximity (a window). */
const SEE_THROUGH = [0, 30];
const LIMITED_SIGHT = 10;

/**
 * The v14 levels that a wall or region stands on.
 * @param {object} document
 */
function levelsOf(document) {
  const { levels } = /** @type {{levels?: Set<string>}} */ (document);
  return levels?.size ? { levels: [...levels] } : {};
}

/**
 * @param {unknown} height  in the scene's units
 * @param {SceneFrame} frame
 * @returns {number | null} in feet; null for one that is unset or as good as endless
 */
function inFeet(height, frame) {
  const feet = Math.round(numberOr(height, Infinity) * frame.feet * 100) / 100;
  return Math.abs(feet) <= FARTHEST ? feet : null;
}

/**
 * What the Wall Height module gives a wall. Foundry's own walls are as high as the levels that they stand on.
 * @param {{flags?: object}} wall
 * @param {{flags?: object}} scene
 * @param {SceneFrame} frame
 */
function heightOf(wall, scene, frame) {
  /** @typedef {{"wall-height"?: {bottom?: unknown, top?: unknown, advancedVision?: boolean}} | undefined} Flags */
  const [own, settings] = [wall, scene].map(({ flags }) => /** @type {Flags} */ (flags)?.["wall-height"]);
  // Without the module, Foundry takes no notice of its flags.
  if (!own || !game.modules.get("wall-height")?.active || settings?.advancedVision === false) return {};
  const [bottom, top] = [inFeet(own.bottom, frame), inFeet(own.top, frame)];
  return (bottom ?? -Infinity) > (top ?? Infinity) ? {} : withoutNulls({ bottom, top });
}

/**
 * @param {Scene.Implementation} scene
 * @param {SceneFrame} frame
 * @returns {Wall[]}
 */
export function wallsOf(scene, frame) {
  const walls = [...frame.edges];
  for (const wall of scene.walls) {
    const clear = SEE_THROUGH.includes(wall.sight ?? 0);
    if ((clear && !wall.move) || (wall.door && wall.ds === OPEN_DOOR)) continue;
    const [x0, y0, x1, y1] = wall.c;
    const [from, to] = [frame.point({ x: x0, y: y0 }), frame.point({ x: x1, y: y1 })];
    if (same(from, to)) continue;
    walls.push({
      from,
      to,
      ...(clear && { low: true }),
      ...(!wall.move && { curtain: true }),
      ...(!wall.door && wall.sight === LIMITED_SIGHT && { terrain: true }),
      ...(wall.dir ? { one_way: ONE_WAY[wall.dir] } : {}),
      ...heightOf(wall, scene, frame),
      ...levelsOf(wall),
    });
  }
  return walls;
}

/**
 * @param {Scene.Implementation} scene
 * @param {SceneFrame} frame
 * @returns {Terrain[]}
 */
export function terrainOf(scene, frame) {
  return scene.regions.contents.flatMap((region) => {
    const kinds = kindsOf(region);
    const cells = kinds.length ? cellsOf(region, frame) : [];
    // A pit's region ends at the ground, and must still meet those who stand there.
    const feet = (/** @type {number | null} */ height) => (height && height > 0 ? inFeet(height, frame) : null);
    const heights = withoutNulls({ bottom: feet(region.elevation.bottom), top: feet(region.elevation.top) });
    return cells.length ? kinds.map((kind) => ({ kind, cells, ...heights, ...levelsOf(region) })) : [];
  });
}

/** @param {RegionDocument.Implementation} region */
function kindsOf(region) {
  /** @type {Set<Terrain["kind"]>} */
  const kinds = new Set();
  const marked = region.getFlag(MODULE, "terrain");
  if (marked) kinds.add(marked);
  for (const behavior of region.behaviors) {
    const { type, system, active } =
      /** @type {{type: string, active: boolean, system: {difficulties?: {walk?: number | null}}}} */ (behavior);
    const cost = system.difficulties?.walk;
    // A null cost is an endless one.
    const slows = type === "modifyMovementCost" && (cost === null || (cost ?? 1) > 1);
    if (active && (slows || type === "dnd5e.difficultTerrain")) kinds.add("difficult");
  }
  return [...kinds];
}

/**
 * The cells whose centres lie in the region.
 * @param {RegionDocument.Implementation} region
 * @param {SceneFrame} frame
 */
function cellsOf(region, frame) {
  const { x, y, width, height } = region.bounds;
  const corners = [x, x + width].flatMap((across) =>
    [y, y + height].map((down) => frame.cellAt({ x: across, y: down })),
  );
  const [first, second] = [0, 1].map((axis) => corners.map((corner) => corner[axis]));
  // The region is sliced where it comes nearest to the ground.
  const { bottom, top } = region.elevation;
  const elevation = Math.max(bottom ?? -Infinity, Math.min(0, (top ?? Infinity) - 0.01));
  /** @type {Position[]} */
  const cells = [];
  for (let b = Math.min(...second) - 1; b <= Math.max(...second) + 1; b++) {
    for (let a = Math.min(...first) - 1; a <= Math.max(...first) + 1; a++) {
      if (region.testPoint({ ...frame.centre([a, b]), elevation })) cells.push([a, b]);
    }
  }
  return cells;
}
