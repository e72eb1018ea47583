/**
 * Converts between a scene's pixels and the sidecar's positions, for squares, hexes and no grid.
 * @import { Grid, Position } from "../../client/protocol.js"
 * @import { Frame, Place, Point } from "../types.js"
 * @typedef {TokenDocument.Implementation} Doc
 */

import { WIDEST } from "../../client/tame.js";

const FEET_IN_A_METRE = 5 / 1.5;
/** In feet, as the sidecar takes them. */
const [SMALLEST_CELL, LARGEST_CELL] = [2, 100];
const HEX_ROW = Math.sqrt(3) / 2;
/** In hexes. An even number of rows and columns away, the grid is laid out alike. */
const FAR = 2000;

/**
 * Feet in one of these units, as the games convert them; null for units that are no use in a melee.
 * @param {string | null | undefined} units
 */
export function feetIn(units) {
  const name = (units ?? "").trim().toLowerCase().replace(/\.$/, "");
  if (["", "ft", "feet", "foot", "'", "′"].includes(name)) return 1;
  if (/^(m|met(er|re)s?)$/.test(name)) return FEET_IN_A_METRE;
  return /^(yds?|yards?)$/.test(name) ? 3 : null;
}

/**
 * While a token is animated, `x` and `y` hold in-between values.
 * @param {Doc} token
 * @returns {Place & {width: number, height: number}}
 */
export function placeOf(token) {
  const { x, y, elevation, width, height } = token._source;
  return { x, y, elevation, width, height };
}

/**
 * @param {Scene.Implementation | null | undefined} scene
 * @returns {Frame | null} null if there is no scene, or its scale is no use in a melee
 */
export function frameOf(scene) {
  const feet = feetIn(scene?.grid.units);
  if (!scene || !feet) return null;
  if (scene.grid.isGridless) return gridless(scene, feet);
  const { distance } = scene.grid;
  if (distance * feet < SMALLEST_CELL || distance * feet > LARGEST_CELL) return null;
  /** @type {Pick<Grid, "distance" | "units">} */
  const scale = feet === FEET_IN_A_METRE ? { distance, units: "m" } : { distance: distance * feet, units: "ft" };
  return scene.grid.isHexagonal ? hexes(scene, feet, scale) : squares(scene, feet, scale);
}

/**
 * Foundry keeps whole pixels, so without a grid a token lands a hair from where the sidecar put it.
 * @param {Position | null | undefined} a
 * @param {Position | null | undefined} b
 */
export function near(a, b) {
  return a && b ? Math.abs(a[0] - b[0]) < 0.03 && Math.abs(a[1] - b[1]) < 0.03 : !a && !b;
}

/** Adding 0 turns -0 into 0. @param {number} value */
const thousandths = (value) => Math.round(value * 1000) / 1000 + 0;
/** @param {number} cells */
const wholeCells = (cells) => Math.max(1, Math.round(cells));

/**
 * What squares and gridless maps share: cells of `cell` pixels, counted from `origin`.
 * @param {Point} origin
 * @param {number} cell
 * @param {(token: Doc) => {width: number, length: number}} space
 */
function lattice(origin, cell, space) {
  /** @param {Position} at */
  const pixels = ([x, y]) => ({ x: origin.x + x * cell, y: origin.y + y * cell });
  /** @param {Point} point @returns {Position} */
  const point = ({ x, y }) => [thousandths((x - origin.x) / cell), thousandths((y - origin.y) / cell)];
  /** @type {Pick<Frame, "cell" | "edges" | "space" | "point" | "cellAt" | "centre" | "outline">} */
  const shared = {
    cell,
    edges: [],
    space,
    point,
    cellAt: (spot) => [Math.floor(point(spot)[0]), Math.floor(point(spot)[1])],
    centre: ([x, y]) => pixels([x + 0.5, y + 0.5]),
    outline(token, [x, y]) {
      const { width, length } = space(token);
      return [[pixels([x, y]), pixels([x + width, y]), pixels([x + width, y + length]), pixels([x, y + length])]];
    },
  };
  return { shared, pixels, point };
}

/**
 * @param {Scene.Implementation} scene
 * @param {number} feet
 * @param {Pick<Grid, "distance" | "units">} scale
 * @returns {Frame}
 */
function squares(scene, feet, scale) {
  const { size } = scene.grid;
  const { sceneX, sceneY, sceneWidth, sceneHeight } = scene.dimensions;
  // The map's picture may be shifted against the grid, which starts at the corner of the padding.
  const origin = { x: Math.round(sceneX / size) * size, y: Math.round(sceneY / size) * size };
  const space = (/** @type {Doc} */ token) => {
    const { width, height } = placeOf(token);
    return { width: wholeCells(width), length: wholeCells(height) };
  };
  const { shared, pixels, point } = lattice(origin, size, space);
  /** @type {Frame["position"]} */
  const position = (token, corner) => {
    const { width, height } = placeOf(token);
    const [x, y] = point(corner);
    /** The cells that hold most of it, and of two alike the first. */
    const snap = (/** @type {number} */ start, /** @type {number} */ extent) =>
      Math.ceil(start + (extent - wholeCells(extent)) / 2 - 0.5) + 0;
    return [snap(x, width), snap(y, height)];
  };
  const width = wholeCells((sceneX + sceneWidth - origin.x) / size);
  const height = wholeCells((sceneY + sceneHeight - origin.y) / size);
  return {
    ...shared,
    grid: { kind: "square", width, height, ...scale },
    feet,
    position,
    corner(token, at) {
      const place = placeOf(token);
      const to = pixels(at);
      if (place.width >= 1) return to;
      // A Tiny token keeps to its own quarter.
      const from = pixels(position(token, place));
      return { x: Math.round(to.x + place.x - from.x), y: Math.round(to.y + place.y - from.y) };
    },
  };
}

/**
 * @param {Scene.Implementation} scene
 * @param {number} feet
 * @returns {Frame}
 */
function gridless(scene, feet) {
  const { size, distance } = scene.grid;
  const { sceneX, sceneY, sceneWidth, sceneHeight } = scene.dimensions;
  const cell = (5 * size) / (distance * feet);
  const space = (/** @type {Doc} */ token) => {
    const { width, height } = placeOf(token);
    return { width: wholeCells((width * size) / cell), length: wholeCells((height * size) / cell) };
  };
  const { shared, pixels, point } = lattice({ x: sceneX, y: sceneY }, cell, space);
  /** A token sits in the middle of its space, which is a whole number of cells wide. */
  const margin = (/** @type {Doc} */ token) => ({
    x: (space(token).width * cell - placeOf(token).width * size) / 2,
    y: (space(token).length * cell - placeOf(token).height * size) / 2,
  });
  return {
    ...shared,
    grid: { kind: "gridless", width: Math.ceil(sceneWidth / cell), height: Math.ceil(sceneHeight / cell) },
    feet,
    position: (token, { x, y }) => point({ x: x - margin(token).x, y: y - margin(token).y }),
    corner: (token, at) => ({
      x: Math.round(pixels(at).x + margin(token).x),
      y: Math.round(pixels(at).y + margin(token).y),
    }),
  };
}

/**
 * Axial coordinates counted from the centre of Foundry's first hex, which makes odd and even layouts alike.
 * @param {Scene.Implementation} scene
 * @param {number} feet
 * @param {Pick<Grid, "distance" | "units">} scale
 * @returns {Frame}
 */
function hexes(scene, feet, scale) {
  const grid = /** @type {foundry.grid.HexagonalGrid} */ (scene.grid);
  const { size, columns } = grid;
  const origin = grid.getCenterPoint({ i: 0, j: 0 });
  /** @param {Point} point @returns {Position} */
  const axial = (point) => {
    const [x, y] = [(point.x - origin.x) / size, (point.y - origin.y) / size];
    return columns ? [x / HEX_ROW, y - x / HEX_ROW / 2] : [x - y / HEX_ROW / 2, y / HEX_ROW];
  };
  /** @type {Frame["centre"]} */
  const centre = ([q, r]) => ({
    x: origin.x + size * (columns ? q * HEX_ROW : q + r / 2),
    y: origin.y + size * (columns ? r + q / 2 : r * HEX_ROW),
  });
  /** @type {Frame["cellAt"]} */
  const cellAt = (point) => {
    const [q, r] = axial(grid.getCenterPoint({ x: point.x, y: point.y }));
    return [Math.round(q) + 0, Math.round(r) + 0];
  };
  /** Walls end on whole pixels, yet one drawn to a hex's corner must meet it exactly. @type {Frame["point"]} */
  const point = (spot) => {
    const exact = (/** @type {number} */ value) =>
      Math.abs(value - Math.round(value * 6) / 6) < 1 / size ? Math.round(value * 6) / 6 + 0 : thousandths(value);
    const [q, r] = axial(spot);
    return [exact(q), exact(r)];
  };
  /** @param {Doc} token @param {Point} corner */
  const snapped = (token, { x, y }) => token.getSnappedPosition({ ...placeOf(token), x, y });
  /** v14 leaves out the hexes behind a wall, so the token's shape is measured far off the map, where there are none. */
  const inTheOpen = (/** @type {Doc} */ token, /** @type {Point} */ { x, y }) => {
    const { width, height } = placeOf(token);
    const far = grid.getCenterPoint({ i: FAR, j: FAR });
    return token.getOccupiedGridSpaceOffsets({
      x: Math.round(x + far.x - origin.x),
      y: Math.round(y + far.y - origin.y),
      width: Math.min(width, WIDEST),
      height: Math.min(height, WIDEST),
    });
  };
  /** Its first hex is its position; `lead` is how far that hex's centre lies from its corner. */
  const footprint = (/** @type {Doc} */ token) => {
    const place = placeOf(token);
    const corner = snapped(token, place);
    // v14 lists a hex once for each height.
    const offsets = new Map(inTheOpen(token, corner).map(({ i, j }) => [`${i},${j}`, { i: i - FAR, j: j - FAR }]));
    const filled = [...offsets.values()].map((offset) => cellAt(grid.getCenterPoint(offset)));
    if (!filled.length) filled.push(cellAt(token.getCenterPoint(place)));
    const [first] = filled.sort((a, b) => a[1] - b[1] || a[0] - b[0]);
    const cells = filled.map(([q, r]) => /** @type {Position} */ ([q - first[0], r - first[1]]));
    return { cells, lead: { x: centre(first).x - corner.x, y: centre(first).y - corner.y } };
  };
  const { sceneX: left, sceneY: top, sceneWidth, sceneHeight } = scene.dimensions;
  const [right, bottom] = [left + sceneWidth, top + sceneHeight];
  const rim = [
    { x: left, y: top },
    { x: right, y: top },
    { x: right, y: bottom },
    { x: left, y: bottom },
  ].map(point);
  return {
    grid: { kind: "hex", columns, ...scale },
    feet,
    cell: size,
    edges: rim.map((from, index) => ({ from, to: rim[(index + 1) % 4], low: true })),
    point,
    cellAt,
    centre,
    space: (token) => ({ cells: footprint(token).cells }),
    position(token, corner) {
      const { lead } = footprint(token);
      const { x, y } = snapped(token, corner);
      return cellAt({ x: x + lead.x, y: y + lead.y });
    },
    corner(token, at) {
      const { lead } = footprint(token);
      return { x: Math.round(centre(at).x - lead.x), y: Math.round(centre(at).y - lead.y) };
    },
    outline: (token, [q, r]) => footprint(token).cells.map(([dq, dr]) => grid.getVertices(centre([q + dq, r + dr]))),
  };
}
