/**
 * The kinds of grid, and which figures each takes.
 * @import { Grid, Picture, State } from "../../client/protocol.js"
 */

export const GRID_KINDS = Object.entries({ square: "Squares", hex: "Hexes", gridless: "Gridless" });

/**
 * @param {Grid} grid
 * @returns {Grid} less the fields that its kind does not take
 */
export function ofItsKind({ kind, width, height, distance, units, tolerance, columns }) {
  return {
    square: { kind, width, height, distance, units },
    hex: { kind, distance, units, columns },
    gridless: { kind, width, height, tolerance },
  }[kind];
}

/** @param {Grid} grid its kind and scale, at the size with which a fight begins */
export const blankGrid = (grid) => ofItsKind({ ...grid, width: 16, height: 12 });

/**
 * The grid, ending where the picture does. A sliver of a cell is no place to stand.
 * @param {Omit<Picture, "id">} picture
 * @param {Pick<State, "grid">} [state]
 */
export function edgesRound({ x, y, width, height }, { grid } = { grid: { kind: "square" } }) {
  const cells = (/** @type {number} */ length) => Math.max(Math.round(length), 1);
  return ofItsKind({ ...grid, width: cells(x + width), height: cells(y + height) });
}
