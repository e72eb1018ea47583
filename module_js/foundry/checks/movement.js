/**
 * The checks that need something to move: a hidden token with no actor, which is deleted afterwards.
 * @typedef {() => Promise<boolean | string> | boolean | string} Check  a string says why it cannot be tried
 */

import { same } from "../../client/tools.js";
import { frameOf, placeOf } from "../board/frame.js";
import { wallsOf } from "../board/map.js";
import { FORCED, moveToken } from "../play/moves.js";
import { onHook } from "../support/foreign.js";
import { t } from "../support/text.js";

/** @param {(key: string, check: Check) => Promise<void>} attempt */
export async function movementChecks(attempt) {
  const scene = canvas.ready ? canvas.scene : null;
  const frame = frameOf(scene);
  /** @type {TokenDocument.Implementation | undefined} */
  let made;
  await attempt("token", async () => {
    if (!scene || !frame) return t("skip.noScene");
    // In the padding, away from the map's regions.
    const level = /** @type {{level?: {id: string}}} */ (canvas).level?.id;
    const trial = { name: t("title"), x: 0, y: 0, hidden: true, ...(level && { level }) };
    [made] = (await scene.createEmbeddedDocuments("Token", [trial])) ?? [];
    const source = /** @type {{level?: string} | undefined} */ (made?._source);
    return Boolean(made) && (!level || source?.level === level);
  });
  const token = made;
  if (!token || !frame) return;
  const [q, r] = frame.position(token, placeOf(token));
  const stepTo = (/** @type {number} */ steps) => ({ ...frame.corner(token, [q + steps, r]), elevation: 0 });
  const isAt = (/** @type {number} */ steps) => same(frame.position(token, placeOf(token)), [q + steps, r]);
  try {
    await attempt("veto", async () => {
      let whole = false;
      const stop = onHook("preMoveToken", (moved, /** @type {TokenDocument.MovementOperation} */ movement) => {
        if (moved !== token) return true;
        whole = [movement.passed.waypoints, movement.pending.waypoints, movement.chain].every(Array.isArray);
        return false;
      });
      await moveToken(token, [stepTo(1)], {}).finally(stop);
      return whole && isAt(0);
    });
    await attempt("path", () => {
      const path = token.getCompleteMovementPath([placeOf(token), stepTo(3)]);
      return path.length === (frame.grid.kind === "gridless" ? 2 : 4);
    });
    let marked = false;
    /** @type {TokenDocument.MovementOperation | undefined} */
    let reported;
    const stops = [
      onHook("preMoveToken", (moved, _, /** @type {{meleeSidecar?: boolean}} */ operation) => {
        marked ||= moved === token && operation.meleeSidecar === true;
      }),
      onHook("moveToken", (moved, /** @type {TokenDocument.MovementOperation} */ movement) => {
        if (moved === token) reported = movement;
      }),
    ];
    await attempt("move", () => moveToken(token, [stepTo(1)], { forced: true }).then(() => isAt(1)));
    for (const stop of stops) stop();
    await attempt("marker", () => marked);
    await attempt("free", () => reported?.passed.waypoints.at(-1)?.action === FORCED && reported.passed.cost === 0);
  } finally {
    await token.delete();
  }
}

/**
 * Asks Foundry which side of a one-way wall is the blocked one, and compares that with what the sidecar is told.
 * @param {Scene.Implementation} scene
 * @param {import("../types.js").SceneFrame} frame
 */
export function wallDirection(scene, frame) {
  const wall = scene.walls.find(({ dir, move, door }) => Boolean(dir && move && !door));
  if (!wall) return t("skip.noWall");
  const [x0, y0, x1, y1] = wall.c;
  const length = Math.hypot(x1 - x0, y1 - y0);
  const beside = (/** @type {number} */ left) => ({
    x: (x0 + x1) / 2 + (left * (y1 - y0)) / length,
    y: (y0 + y1) / 2 - (left * (x1 - x0)) / length,
  });
  const blocks = (/** @type {number} */ left) =>
    CONFIG.Canvas.polygonBackends.move.testCollision(beside(left), beside(-left), { type: "move", mode: "any" });
  const ends = [frame.point({ x: x0, y: y0 }), frame.point({ x: x1, y: y1 })];
  const told = wallsOf(scene, frame).find(({ from, to }) => same([from, to], ends))?.one_way;
  return blocks(5) === (told === "left") && blocks(-5) === (told === "right");
}
