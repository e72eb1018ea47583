/**
 * Shows moves as they happen. The pieces are already drawn where they end; this only plays the way there.
 * @import { Effect, Position, State } from "../../client/protocol.js"
 * @import { Table } from "../fight/table.js"
 */
import { afterDraw } from "../../client/view.js";
import { tokenElement } from "../fight/elements.js";

const CALM = matchMedia("(prefers-reduced-motion: reduce)");
const FORCED = { duration: 520, easing: "cubic-bezier(0.3, 0, 0.2, 1.25)" };
const STEP_MS = 90;
const LONGEST_MS = 700;

/**
 * @param {Table} table
 * @param {State} before
 * @param {Effect[]} effects
 * @returns {Position[][]} the trails of forced moves, for whoever looked away or has motion turned off
 */
export function showMoves(table, before, effects) {
  const moves = effects.filter((effect) => effect.kind === "move");
  return table.fight.tokens.flatMap((token) => {
    const [own, start] = [moves.filter((move) => move.token === token.id), before.tokens[token.id]?.at];
    if (!own.length || !start) return [];
    const piece = table.piece(token);
    const points = [start, ...own.flatMap(({ path, to }) => (path.length ? path : [to]))].map((at) => piece.centre(at));
    const forced = own.some((move) => move.forced);
    const [endX, endY] = points[points.length - 1];
    const frames = points.map(([x, y]) => ({ translate: `${x - endX}px ${y - endY}px` }));
    const timing = forced ? FORCED : { duration: Math.min(points.length * STEP_MS, LONGEST_MS), easing: "ease-out" };
    if (!CALM.matches) afterDraw(() => tokenElement(token.id)?.animate(frames, timing));
    return forced && piece.level === table.level ? [points] : [];
  });
}
