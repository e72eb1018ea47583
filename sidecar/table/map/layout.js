/**
 * Where a grid's positions fall on the screen. This is drawing only: distance and reach are the sidecar's.
 * @import { Grid, Position } from "../../client/protocol.js"
 * @typedef {{width: number, length: number, cells?: Position[] | null}} Space
 * @import { Box } from "../../client/map/shapes.js"
 * @typedef {Squares | Hexes} Layout
 */

import { apart, CELL, line } from "../../client/map/shapes.js";
import { once } from "../../client/tools.js";

const ROW = Math.sqrt(3) / 2;
/** A hex's corners are a third of the way along each of these, in axial coordinates. */
const CORNERS = { q: [1, -1, -2, -1, 1, 2], r: [1, 2, 1, -1, -2, -1] };

export const layoutOf = once((/** @type {Grid} */ grid) =>
  grid.kind === "hex" ? new Hexes(Boolean(grid.columns)) : new Squares(grid.kind),
);

/**
 * @param {Box[]} boxes
 * @param {number} margin
 * @returns {Box} the smallest that holds them all
 */
export function extent(boxes, margin) {
  const [left, right] = [-1, 1].map((way) => way * Math.max(...boxes.map(({ x, w }) => way * x + w / 2)));
  const [top, bottom] = [-1, 1].map((way) => way * Math.max(...boxes.map(({ y, h }) => way * y + h / 2)));
  return { x: (left + right) / 2, y: (top + bottom) / 2, w: right - left + 2 * margin, h: bottom - top + 2 * margin };
}

/**
 * @param {number} value
 * @param {number} parts
 */
function snap(value, parts) {
  return Math.round(value * parts) / parts + 0;
}

/** Squares, and gridless maps, which differ only in how finely things snap. */
class Squares {
  /** @param {Grid["kind"]} kind */
  constructor(kind) {
    this.kind = kind;
    this.fine = kind === "gridless";
    this.tile = { width: CELL, height: CELL, path: this.fine ? `M${CELL / 2} ${CELL / 2}h0` : this.outline([0, 0]) };
  }

  /** @type {(coordinates: Position) => Position} a wall's end, in pixels */
  point([x, y]) {
    return [x * CELL, y * CELL];
  }

  /** @type {(cell: Position) => Position} */
  centre([x, y]) {
    return this.point([x + 0.5, y + 0.5]);
  }

  /** @type {(pixel: Position) => Position} */
  cellAt([x, y]) {
    return [Math.floor(x / CELL), Math.floor(y / CELL)];
  }

  /** @type {(pixel: Position) => Position} the nearest place for a wall to end */
  cornerAt([x, y]) {
    return [snap(x / CELL, this.fine ? 4 : 1), snap(y / CELL, this.fine ? 4 : 1)];
  }

  /** @param {Position} cell */
  outline([x, y]) {
    return `M${x * CELL} ${y * CELL}h${CELL}v${CELL}h${-CELL}z`;
  }

  /** @type {(space: Space, at: Position) => Box} */
  box({ width, length }, [x, y]) {
    const [w, h] = [Math.max(width, 1) * CELL, Math.max(length, 1) * CELL];
    return { x: x * CELL + w / 2, y: y * CELL + h / 2, w, h };
  }

  /** @type {(space: Space, at: Position) => string} */
  footprint(space, at) {
    const { x, y, w, h } = this.box(space, at);
    return `M${x - w / 2} ${y - h / 2}h${w}v${h}h${-w}z`;
  }

  /** @type {(space: Space, pixel: Position) => Position} the position that centres a space nearest to a point */
  place(space, [x, y]) {
    const origin = this.box(space, [0, 0]);
    return [snap((x - origin.x) / CELL, this.fine ? 10 : 1), snap((y - origin.y) / CELL, this.fine ? 10 : 1)];
  }

  /** @type {(at: Position, way: Position) => Position} where an arrow key leads */
  nudge([x, y], [right, down]) {
    return [snap(x + right, 1000), snap(y + down, 1000)];
  }
}

class Hexes {
  kind = /** @type {Grid["kind"]} */ ("hex");
  fine = false;

  /** @param {boolean} columns flat tops, which is the same drawing with the axes swapped */
  constructor(columns) {
    this.columns = columns;
    /** @type {Position[]} */
    const cells = [
      [0, 0],
      [1, 0],
      [0, 1],
      [-1, 2],
      [0, 2],
    ];
    const [width, height] = this.#swap([CELL, 2 * ROW * CELL]);
    this.tile = { width, height, path: cells.map((cell) => this.outline(this.#swap(cell))).join("") };
  }

  /** @type {(pair: Position) => Position} */
  #swap([a, b]) {
    return this.columns ? [b, a] : [a, b];
  }

  /** @type {(coordinates: Position) => Position} */
  point(coordinates) {
    const [along, across] = this.#swap(coordinates);
    return this.#swap([(along + across / 2) * CELL, across * ROW * CELL]);
  }

  /** @type {(cell: Position) => Position} */
  centre(cell) {
    return this.point(cell);
  }

  /** @type {(pixel: Position) => Position} */
  cellAt(pixel) {
    const [x, y] = this.#swap(pixel);
    const across = Math.floor(y / ROW / CELL);
    const near = [across, across + 1].map((row) => this.#swap([snap(x / CELL - row / 2, 1), row]));
    return this.#nearest(near, pixel);
  }

  /** @type {(pixel: Position) => Position} */
  cornerAt(pixel) {
    return this.#nearest(this.#corners(this.cellAt(pixel)), pixel);
  }

  /** @type {(candidates: Position[], pixel: Position) => Position} */
  #nearest(candidates, pixel) {
    return candidates.reduce((best, next) =>
      apart(this.point(next), pixel) < apart(this.point(best), pixel) ? next : best,
    );
  }

  /** @type {(cell: Position) => Position[]} */
  #corners([q, r]) {
    return CORNERS.q.map((dq, corner) => [(3 * q + dq) / 3, (3 * r + CORNERS.r[corner]) / 3]);
  }

  /** @param {Position} cell */
  outline(cell) {
    return `${line(this.#corners(cell).map((corner) => this.point(corner)))}z`;
  }

  /** @type {(space: Space, at: Position) => Position[]} */
  #cells({ cells }, [q, r]) {
    return cells?.length ? cells.map(([dq, dr]) => [q + dq, r + dr]) : [[q, r]];
  }

  /** @type {(space: Space, at: Position) => Box} */
  box(space, at) {
    const centres = this.#cells(space, at).map((cell) => this.point(cell));
    const [x, y] = [0, 1].map((axis) => centres.reduce((sum, centre) => sum + centre[axis], 0) / centres.length);
    const across = CELL * Math.max(1, 0.92 * Math.sqrt(centres.length));
    return { x, y, w: across, h: across };
  }

  /** @type {(space: Space, at: Position) => string} */
  footprint(space, at) {
    return this.#cells(space, at)
      .map((cell) => this.outline(cell))
      .join("");
  }

  /** @type {(space: Space, pixel: Position) => Position} */
  place(space, [x, y]) {
    const origin = this.box(space, [0, 0]);
    return this.cellAt([x - origin.x, y - origin.y]);
  }

  /** @type {(at: Position, way: Position) => Position} across the rows it zigzags, and so keeps its line */
  nudge(at, way) {
    const [along, across] = this.#swap(at);
    const [forward, sideways] = this.#swap(way);
    const drift = Math.floor((across + sideways) / 2) - Math.floor(across / 2);
    return this.#swap([along + forward - drift, across + sideways]);
  }
}
