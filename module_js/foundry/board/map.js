/**
 * A scene's walls and terrain, as the sidecar takes them. Only documents are read: the GM may be viewing another scene.
 * @import { Position, Terrain, Wall } from "../../client/protocol.js"
 * @import { Point, SceneFrame } from "../types.js"
 */

import { FARTHEST } from "../../bridge/frame.js";
import { numberOr, same, withoutNulls } from "../../client/tools.js";
import { MODULE } from "../support/text.js";
import { placeOf } from "./frame.js";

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
  return [...regionsOf(scene, frame), ...darknessOf(scene, frame)];
}

/**
 * Darkness sources, whether placed or carried by a token. The scene's own lack of light is not read.
 * @param {Scene.Implementation} scene
 * @param {SceneFrame} frame
 * @returns {Terrain[]}
 */
function darknessOf(scene, frame) {
  const placed = scene.lights.contents.map((light) => ({ from: light, config: light.config, x: light.x, y: light.y }));
  const carried = scene.tokens
    .filter(({ light }) => Boolean(light?.negative))
    .map((token) => ({ from: token, config: token.light, ...token.getCenterPoint(placeOf(token)) }));
  const night = scene.environment?.darknessLevel ?? 0;
  const { sceneX, sceneY, sceneWidth, sceneHeight } = scene.dimensions;
  return [...placed, ...carried].flatMap(({ from, config, x, y }) => {
    const { negative, dim, bright, angle = 360, darkness } = config;
    const isOn = !from.hidden && night >= (darkness?.min ?? 0) && night <= (darkness?.max ?? 1);
    if (!negative || !isOn || angle < 360) return [];
    const radius = (Math.max(dim, bright) * scene.grid.size) / scene.grid.distance;
    const [left, top] = [Math.max(x - radius, sceneX), Math.max(y - radius, sceneY)];
    const [right, bottom] = [Math.min(x + radius, sceneX + sceneWidth), Math.min(y + radius, sceneY + sceneHeight)];
    const bounds = { x: left, y: top, width: right - left, height: bottom - top };
    const cells = cellsIn(bounds, frame, (point) => Math.hypot(point.x - x, point.y - y) < radius);
    const { level } = /** @type {{level?: string}} */ (from._source);
    return cells.length
      ? [{ kind: "obscured", magical: true, cells, ...(level ? { levels: [level] } : levelsOf(from)) }]
      : [];
  });
}

/**
 * @param {Scene.Implementation} scene
 * @param {SceneFrame} frame
 * @returns {Terrain[]}
 */
function regionsOf(scene, frame) {
  return scene.regions.contents.flatMap((region) => {
    const kinds = kindsOf(region);
    const cells = kinds.length ? cellsOf(region, frame) : [];
    // A pit's region ends at the ground, and must still meet those who stand there.
    const feet = (/** @type {number | null} */ height) => (height && height > 0 ? inFeet(height, frame) : null);
    const heights = withoutNulls({ bottom: feet(region.elevation.bottom), top: feet(region.elevation.top) });
    return cells.length ? kinds.map((kind) => ({ ...kind, cells, ...heights, ...levelsOf(region) })) : [];
  });
}

/**
 * @param {RegionDocument.Implementation} region
 * @returns {Pick<Terrain, "kind" | "magical" | "secret">[]}
 */
function kindsOf(region) {
  /** @type {Set<Terrain["kind"]>} */
  const kinds = new Set();
  const mark = region.getFlag(MODULE, "terrain") ?? "";
  const marked = /** @type {Terrain["kind"] | ""} */ (mark.replace("secret_", ""));
  if (marked) kinds.add(marked);
  let magical = false;
  for (const behavior of region.behaviors) {
    const { type, system, active } =
      /** @type {{type: string, active: boolean, system: {magical?: boolean, difficulties?: {walk?: number | null}}}} */ (
        behavior
      );
    const cost = system.difficulties?.walk;
    // A null cost is an endless one.
    const slows = type === "modifyMovementCost" && (cost === null || (cost ?? 1) > 1);
    if (active && (slows || type === "dnd5e.difficultTerrain")) kinds.add("difficult");
    magical ||= Boolean(active && type === "dnd5e.difficultTerrain" && system.magical);
  }
  return [...kinds].map((kind) => ({
    kind,
    ...(kind === "difficult" && magical && { magical }),
    ...(mark === `secret_${kind}` && { secret: true }),
  }));
}

/**
 * The cells whose centres lie in the region.
 * @param {RegionDocument.Implementation} region
 * @param {SceneFrame} frame
 */
function cellsOf(region, frame) {
  // The region is sliced where it comes nearest to the ground.
  const { bottom, top } = region.elevation;
  const elevation = Math.max(bottom ?? -Infinity, Math.min(0, (top ?? Infinity) - 0.01));
  return cellsIn(region.bounds, frame, (point) => region.testPoint({ ...point, elevation }));
}

/**
 * @param {Point & {width: number, height: number}} bounds
 * @param {SceneFrame} frame
 * @param {(centre: Point) => boolean} isInside
 */
function cellsIn({ x, y, width, height }, frame, isInside) {
  const corners = [x, x + width].flatMap((across) =>
    [y, y + height].map((down) => frame.cellAt({ x: across, y: down })),
  );
  const [first, second] = [0, 1].map((axis) => corners.map((corner) => corner[axis]));
  /** @type {Position[]} */
  const cells = [];
  for (let b = Math.min(...second) - 1; b <= Math.max(...second) + 1; b++) {
    for (let a = Math.min(...first) - 1; a <= Math.max(...first) + 1; a++) {
      if (isInside(frame.centre([a, b]))) cells.push([a, b]);
    }
  }
  return cells;
}
