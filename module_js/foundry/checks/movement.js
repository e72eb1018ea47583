/**
 * The checks that need something to move: a hidden token with no actor, which is deleted afterwards.
 * @import { Place } from "../types.js"
 * @typedef {() => Promise<boolean | string> | boolean | string} Check  a string says why it cannot be tried
 */

import { same } from "../../client/tools.js";
import { FAR, frameOf, placeOf } from "../board/frame.js";
import { wallsOf } from "../board/map.js";
import { hasEyes, look } from "../board/vision.js";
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
    const trial = { name: t("title"), x: 0, y: 0, hidden: true, ...shortSight(scene), ...(level && { level }) };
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
    await attempt("vision", () => {
      const places = [0, 4].map((steps) => ({ token, place: stepTo(steps) }));
      const sources = () => canvas.effects?.visionSources.size;
      const before = sources();
      return hasEyes(token) && same(look(token, stepTo(0), places, frame.feet), [true, false]) && sources() === before;
    });
    await attempt("footprint", () => {
      if (frame.grid.kind !== "hex") return t("skip.noHexes");
      const far = token.getOccupiedGridSpaceOffsets({ ...frame.corner(token, [FAR, FAR]), width: 2, height: 2 });
      return new Set(far.map(({ i, j }) => `${i},${j}`)).size > 1;
    });
    await attempt("checkpoint", () => regionEdge(token, stepTo(2), stepTo(3)));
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
 * It sees one cell far, whatever the light. v14 keeps detection modes by id, and v13 in a list.
 * @param {Scene.Implementation} scene
 * @returns {object}
 */
function shortSight({ grid }) {
  const off = { enabled: false, range: 0 };
  const detectionModes = game.release.generation > 13 ? { lightPerception: off } : [{ id: "lightPerception", ...off }];
  return { sight: { enabled: true, range: grid.distance }, detectionModes };
}

/**
 * Begins a move through a region that listens for it, and looks at the checkpoints that Foundry adds.
 * @param {TokenDocument.Implementation} token
 * @param {Place} inside
 * @param {Place} beyond
 */
async function regionEdge(token, { x, y }, beyond) {
  const shapes = [{ type: "rectangle", x, y, ...token.getSize() }];
  /** With no macro, it does nothing. @type {object} */
  const trial = { shapes, behaviors: [{ type: "executeMacro", system: { events: ["tokenMoveIn"] } }] };
  const [region] = (await token.parent?.createEmbeddedDocuments("Region", [{ name: t("title"), ...trial }])) ?? [];
  /** @type {{explicit: boolean, snapped: boolean}[]} */
  let added = [];
  const stop = onHook("preMoveToken", (moved, /** @type {TokenDocument.MovementOperation} */ { passed, pending }) => {
    if (moved !== token) return true;
    added = [...passed.waypoints, ...pending.waypoints].slice(0, -1).filter(({ checkpoint }) => checkpoint);
    return false;
  });
  try {
    await moveToken(token, [{ ...beyond, snapped: true, explicit: true }], {});
  } finally {
    stop();
    await region?.delete();
  }
  return added.length ? added.every(({ explicit, snapped }) => !explicit && !snapped) : t("skip.noCheckpoint");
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
