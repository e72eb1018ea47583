/**
 * Between a tabletop's map units and the sidecar's cells.
 * @import { Grid, Position, Token } from "../client/protocol.js"
 * @typedef {Position} Point in map units
 * @typedef {object} Layout
 * @property {"square" | "hex" | "gridless"} kind
 * @property {boolean} columns hexes have flat tops
 * @property {number} cell from the centre of a cell to its neighbour's
 * @property {Point} origin the centre of cell (0, 0)
 * @property {number} distance what a cell stands for, such as 5
 * @property {string} units such as "ft"
 * @typedef {object} Body
 * @property {Point} span its cells along x and y
 * @property {boolean} [flipped] an even span of hexes is centred on a corner, below or right of its first hex if not
 */

import { say } from "../client/language.js";
import { SidecarError } from "../client/sidecar-client.js";

/** In cells or feet: the sidecar takes no place beyond. */
export const FARTHEST = 10000;
/** In cells, for a creature. */
export const WIDEST = 20;
const ROW = Math.sqrt(3) / 2;
const FEET_IN_A_METRE = 5 / 1.5;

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
 * A tabletop may keep whole pixels, so without a grid a token lands a hair from where the sidecar put it.
 * @type {(a: number[] | null | undefined, b: number[] | null | undefined) => boolean}
 */
export const near = (a, b) => (a && b ? Math.abs(a[0] - b[0]) < 0.03 && Math.abs(a[1] - b[1]) < 0.03 : !a && !b);

/** Adding 0 makes 0 of -0. @type {(value: number, parts?: number) => number} */
export const rounded = (value, parts = 1) => Math.round(value * parts) / parts + 0;

/** @type {(place: Position) => Position} */
export function nearestHex([q, r]) {
  const [x, y, z] = [q, r, -q - r].map((value) => rounded(value));
  const [dx, dy, dz] = [x - q, y - r, z + q + r].map(Math.abs);
  return dx > dy && dx > dz ? [0 - y - z, y] : dy > dz ? [x, 0 - x - z] : [x, y];
}

export class Frame {
  /** Null for a scale that the rules cannot use. @param {Layout} layout */
  static of(layout) {
    try {
      return new Frame(layout);
    } catch {
      return null;
    }
  }

  /** @param {Layout} layout */
  constructor(layout) {
    const { kind, columns, cell, distance } = layout;
    const feet = feetIn(layout.units) ?? 0;
    if (!(distance * feet >= 2 && distance * feet <= 100)) {
      const message = say`A cell of ${distance} ${layout.units} is no scale for melee. Use feet or metres, 2 to 100 ft.`;
      throw new SidecarError({ code: "unsupported", message });
    }
    this.layout = layout;
    /** @type {Pick<Grid, "distance" | "units">} */
    const scale = feet === FEET_IN_A_METRE ? { distance, units: "m" } : { distance: distance * feet, units: "ft" };
    /** @type {Grid} */
    this.grid = kind === "gridless" ? { kind } : { kind, ...scale, ...(kind === "hex" && { columns }) };
    /** One of the sidecar's cells, which with no grid is always 5 ft. */
    this.cell = kind === "gridless" ? (cell * 5) / (distance * feet) : cell;
  }

  /** A point in the coordinates of walls. @type {(point: Point) => Position} */
  place(point) {
    const { kind, columns, origin, cell } = this.layout;
    const corner = kind === "hex" ? 0 : cell / 2;
    const [x, y] = [0, 1].map((axis) => (point[axis] - origin[axis] + corner) / this.cell);
    const place = kind !== "hex" ? [x, y] : columns ? [x / ROW, y - x / ROW / 2] : [x - y / ROW / 2, y / ROW];
    return [rounded(place[0], 1e6), rounded(place[1], 1e6)];
  }

  /** @type {(place: Position) => Point} */
  point([q, r]) {
    const { kind, columns, origin, cell } = this.layout;
    const corner = kind === "hex" ? 0 : cell / 2;
    const [x, y] = kind !== "hex" ? [q, r] : columns ? [q * ROW, r + q / 2] : [q + r / 2, r * ROW];
    return [origin[0] - corner + x * this.cell, origin[1] - corner + y * this.cell];
  }

  /** From a creature's position to its centre. @type {(body: Body) => Position} */
  #middle({ span, flipped }) {
    const { kind, columns, cell } = this.layout;
    if (kind !== "hex") return [(span[0] * cell) / this.cell / 2, (span[1] * cell) / this.cell / 2];
    const third = Math.max(...span) % 2 ? 0 : flipped ? -1 / 3 : 1 / 3;
    return columns ? [2 * third, -third] : [-third, 2 * third];
  }

  /** @type {(body: Body, centre: Point) => Position} */
  at(body, centre) {
    const [place, middle] = [this.place(centre), this.#middle(body)];
    const [x, y] = [place[0] - middle[0], place[1] - middle[1]];
    if (this.grid.kind === "gridless") return [rounded(x, 1000), rounded(y, 1000)];
    // The cells that hold most of it, and of two alike the first.
    return this.grid.kind === "hex" ? nearestHex([x, y]) : [Math.ceil(x - 0.5) + 0, Math.ceil(y - 0.5) + 0];
  }

  /** @type {(body: Body, at: Position) => Point} */
  centre(body, [x, y]) {
    const middle = this.#middle(body);
    return this.point([x + middle[0], y + middle[1]]);
  }

  /** Of the rectangle that it would fill, off hexes. @type {(body: Body, at: Position) => Point[]} */
  corners(body, [x, y]) {
    const [right, bottom] = this.#middle(body).map((half, axis) => [x, y][axis] + 2 * half);
    return [this.point([x, y]), this.point([right, y]), this.point([right, bottom]), this.point([x, bottom])];
  }

  /** @type {(body: Body) => Pick<Token, "width" | "length" | "cells">} */
  space(body) {
    const middle = this.#middle(body);
    if (this.grid.kind !== "hex") return { width: 2 * middle[0], length: 2 * middle[1] };
    const across = Math.min(Math.max(...body.span), WIDEST);
    const offsets = Array.from({ length: 2 * across + 1 }, (_, index) => index - across);
    const inside = (/** @type {Position} */ [q, r]) => {
      const [x, y] = [q - middle[0], r - middle[1]];
      return Math.max(Math.abs(x), Math.abs(y), Math.abs(x + y)) < across / 2;
    };
    return { cells: offsets.flatMap((q) => offsets.map((r) => /** @type {Position} */ ([q, r]))).filter(inside) };
  }

  /**
   * The turns of a dragged creature's way. No hand draws a straight line, and a wobble must not provoke.
   * @type {(trail: Point[]) => Point[]}
   */
  bends(trail) {
    const [[ax, ay], [bx, by]] = [trail[0], trail[trail.length - 1]];
    const [dx, dy] = [bx - ax, by - ay];
    const strays = trail.map(([x, y]) => {
      const along = Math.max(0, Math.min(1, ((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy || 1)));
      return Math.hypot(x - ax - along * dx, y - ay - along * dy);
    });
    const worst = strays.indexOf(Math.max(...strays));
    if (strays[worst] < 0.6 * this.cell) return [trail[0], [bx, by]];
    return [...this.bends(trail.slice(0, worst + 1)), ...this.bends(trail.slice(worst)).slice(1)];
  }

  /** The `path` of a walk along that trail. @type {(body: Body, trail: Point[]) => Position[]} */
  path(body, trail) {
    const places = this.bends(trail).map((point) => this.at(body, point));
    return places.filter((place, index) => index > 0 && String(place) !== String(places[index - 1]));
  }
}
