/**
 * Shows moves as they happen. The pieces are already drawn where they end; this only plays the way there.
 * @import { Effect, Position, State } from "../../client/protocol.js"
 * @import { Table } from "../fight/table.js"
 */
import { tokenElement } from "../fight/elements.js";

const FORCED_MS = 520;
const STEP_MS = 90;
const LONGEST_MS = 700;

/**
 * @param {Table} table
 * @param {State} before
 * @param {Effect[]} effects
 */
function journeys(table, before, effects) {
  /** @type {Map<string, {points: Position[], forced: boolean}>} */
  const found = new Map();
  for (const effect of effects) {
    if (effect.kind !== "move") continue;
    const token = table.fight.token(effect.token);
    const start = before.tokens[effect.token]?.at;
    if (!token || !start) continue;
    /** @type {(at: Position) => Position} */
    const centre = (at) => [table.box(token, at).x, table.box(token, at).y];
    const journey = found.get(token.id) ?? { points: [centre(start)], forced: false };
    journey.points.push(...(effect.path.length ? effect.path : [effect.to]).map(centre));
    journey.forced ||= effect.forced;
    found.set(token.id, journey);
  }
  return found;
}

/**
 * Forced moves leave a trail until the next change, for whoever looked away or has motion turned off.
 * @param {Table} table
 * @param {State} before
 * @param {Effect[]} effects
 */
export function trailsOf(table, before, effects) {
  return [...journeys(table, before, effects)]
    .filter(([id, { forced }]) => forced && table.levelOf(table.fight.state.tokens[id]) === table.level)
    .map(([, { points }]) => points);
}

/**
 * @param {Table} table
 * @param {State} before
 * @param {Effect[]} effects
 */
export function animateMoves(table, before, effects) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  for (const [id, { points, forced }] of journeys(table, before, effects)) {
    const [endX, endY] = points[points.length - 1];
    tokenElement(id)?.animate(
      points.map(([x, y]) => ({ translate: `${x - endX}px ${y - endY}px` })),
      forced
        ? { duration: FORCED_MS, easing: "cubic-bezier(0.3, 0, 0.2, 1.25)" }
        : { duration: Math.min(points.length * STEP_MS, LONGEST_MS), easing: "ease-out" },
    );
  }
}
