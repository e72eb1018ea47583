/**
 * Converts between a scene's pixels and the sidecar's positions, for squares, hexes and no grid.
 * @import { Layout } from "../../bridge/frame.js"
 * @import { Position } from "../../client/protocol.js"
 * @import { SceneFrame, Place, Point } from "../types.js"
 * @typedef {TokenDocument.Implementation} Doc
 */

import { Frame, feetIn, nearestHex, rounded, WIDEST } from "../../bridge/frame.js";

/** In hexes. An even number of rows and columns away, the grid is laid out alike. */
export const FAR = 2000;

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
 * @returns {SceneFrame | null} null if there is no scene, or its scale is no use in a melee
 */
export function frameOf(scene) {
  const feet = feetIn(scene?.grid.units);
  const frame = scene && feet && Frame.of(layoutOf(scene, feet));
  if (!frame) return null;
  const shared = { feet, cell: frame.cell };
  return { ...shared, ...(frame.grid.kind === "hex" ? hexes(scene, frame) : lattice(scene, frame)) };
}

/** @type {(scene: Scene.Implementation, feet: number) => Layout} */
function layoutOf({ grid, dimensions: { sceneX, sceneY } }, feet) {
  const { size, distance, units } = grid;
  const layout = { columns: false, cell: size, distance, units };
  if (grid.isHexagonal) {
    // Counting from the centre of Foundry's first hex makes odd and even layouts alike.
    const { x, y } = grid.getCenterPoint({ i: 0, j: 0 });
    return {
      ...layout,
      kind: "hex",
      origin: [x, y],
      columns: /** @type {foundry.grid.HexagonalGrid} */ (grid).columns,
    };
  }
  // The map's picture may be shifted against the grid, which starts at the corner of the padding.
  const first = (/** @type {number} */ edge) => (Math.round(edge / size) + 0.5) * size;
  if (!grid.isGridless) return { ...layout, kind: "square", origin: [first(sceneX), first(sceneY)] };
  const cell = (5 * size) / (distance * feet);
  return {
    ...layout,
    kind: "gridless",
    cell,
    distance: 5,
    units: "ft",
    origin: [sceneX + cell / 2, sceneY + cell / 2],
  };
}

/** @param {Position} point @returns {Point} */
const named = ([x, y]) => ({ x, y });
/** @param {number} cells */
const wholeCells = (cells) => Math.max(1, Math.round(cells));

/**
 * Squares, and no grid. A token sits in the middle of its space, which is a whole number of cells wide.
 * @type {(scene: Scene.Implementation, frame: Frame) => Omit<SceneFrame, "feet" | "cell">}
 */
function lattice({ grid: { size, isGridless }, dimensions }, frame) {
  const halves = (/** @type {Doc} */ token) => [(placeOf(token).width * size) / 2, (placeOf(token).height * size) / 2];
  const bodyOf = (/** @type {Doc} */ token) => ({
    span: /** @type {Position} */ (halves(token).map((half) => wholeCells((2 * half) / frame.cell))),
  });
  /** @type {SceneFrame["point"]} */
  const point = ({ x, y }) => /** @type {Position} */ (frame.place([x, y]).map((axis) => rounded(axis, 1000)));
  /** @type {SceneFrame["position"]} */
  const position = (token, { x, y }) => frame.at(bodyOf(token), [x + halves(token)[0], y + halves(token)[1]]);
  const { sceneX, sceneY, sceneWidth, sceneHeight } = dimensions;
  const [width, height] = point({ x: sceneX + sceneWidth, y: sceneY + sceneHeight }).map(
    isGridless ? Math.ceil : wholeCells,
  );
  return {
    grid: { ...frame.grid, width, height },
    edges: [],
    point,
    position,
    space: (token) => ({ width: bodyOf(token).span[0], length: bodyOf(token).span[1] }),
    cellAt: (spot) => [Math.floor(point(spot)[0]), Math.floor(point(spot)[1])],
    centre: ([x, y]) => named(frame.point([x + 0.5, y + 0.5])),
    outline: (token, at) => [frame.corners(bodyOf(token), at)],
    corner(token, at) {
      const [place, body] = [placeOf(token), bodyOf(token)];
      if (!isGridless && place.width >= 1) return named(frame.point(at));
      const to = frame.centre(body, at);
      // On squares a Tiny token keeps to its own quarter.
      const [x, y] = frame.centre(body, position(token, place));
      const [left, up] = isGridless ? halves(token) : [x - place.x, y - place.y];
      return { x: Math.round(to[0] - left), y: Math.round(to[1] - up) };
    },
  };
}

/**
 * Foundry says which hexes a token fills.
 * @type {(scene: Scene.Implementation, frame: Frame) => Omit<SceneFrame, "feet" | "cell">}
 */
function hexes(scene, frame) {
  const grid = /** @type {foundry.grid.HexagonalGrid} */ (scene.grid);
  const origin = named(frame.layout.origin);
  /** @type {SceneFrame["centre"]} */
  const centre = (cell) => named(frame.point(cell));
  /** @type {SceneFrame["cellAt"]} */
  const cellAt = ({ x, y }) => nearestHex(frame.place([x, y]));
  /** Walls end on whole pixels, yet one drawn to a hex's corner must meet it exactly. @param {number} axis */
  const exact = (axis) => rounded(axis, Math.abs(axis - rounded(axis, 6)) < 1 / grid.size ? 6 : 1000);
  /** @type {SceneFrame["point"]} */
  const point = ({ x, y }) => /** @type {Position} */ (frame.place([x, y]).map(exact));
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
    grid: frame.grid,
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
    outline: (token, [q, r]) =>
      footprint(token).cells.map(([dq, dr]) => grid.getVertices(centre([q + dq, r + dr])).map(({ x, y }) => [x, y])),
  };
}
