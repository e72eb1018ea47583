/**
 * A wall that is drawn replaces the stretch of any that it lies along, so that a door drawn on a wall is a way through.
 * @import { Position, Wall } from "../../client/protocol.js"
 */

import { same } from "../../client/tools.js";

/** In cells. The walls of an imported map seldom lie exactly on the grid. */
const NEAR = 0.15;
const HAIR = 0.002;

/**
 * @param {Wall[]} walls
 * @param {Wall} drawn
 */
export function drawnOver(walls, drawn) {
  const cut = walls.flatMap((old) => {
    const rest = same(old.levels ?? [], drawn.levels ?? []) && remains(old, drawn);
    return rest ? [{ old, rest }] : [];
  });
  return { remove_walls: cut.map(({ old }) => old), add_walls: [...cut.flatMap(({ rest }) => rest), drawn] };
}

/**
 * @param {Wall} old
 * @param {Wall} drawn
 * @returns {Wall[] | null} what is left of it on either side; null if it is untouched
 */
function remains(old, { from: [x, y], to }) {
  const [dx, dy] = [to[0] - x, to[1] - y];
  const length = Math.hypot(dx, dy);
  const along = (/** @type {Position} */ point) => ((point[0] - x) * dx + (point[1] - y) * dy) / length;
  const aside = (/** @type {Position} */ point) => Math.abs((point[0] - x) * dy - (point[1] - y) * dx) / length;
  const [start, end] = [along(old.from), along(old.to)];
  const covered = [start, end].map((place) => Math.max(0, Math.min(place, length)));
  if (Math.abs(covered[1] - covered[0]) < HAIR) return null;
  const [first, last] = covered.map((place) => {
    const share = (place - start) / (end - start);
    const point = old.from.map((value, axis) => Number((value + (old.to[axis] - value) * share).toFixed(3)));
    return /** @type {Position} */ (point);
  });
  if (aside(first) > NEAR || aside(last) > NEAR) return null;
  const pieces = [
    { ...old, to: first },
    { ...old, from: last },
  ];
  return pieces.filter(({ from, to }) => Math.hypot(to[0] - from[0], to[1] - from[1]) > HAIR);
}
