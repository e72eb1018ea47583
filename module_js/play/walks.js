/**
 * Turns a drag into a walk. No hook can wait for the network, so the drag is vetoed, the sidecar is asked, and the
 * token is moved as far as it says: to the end, or to the square where it provokes and later onwards.
 * @import { Position } from "../client/protocol.js"
 * @import { Frame, Sender } from "../types.js"
 * @import { Move, Waypoint } from "./moves.js"
 * @typedef {{at: Position, waypoint: Waypoint, intermediate: boolean}} Step
 * @typedef {{token: TokenDocument.Implementation, frame: Frame, steps: Step[], whole: Waypoint[], begun: boolean,
 *   dropped: boolean, how: Parameters<typeof moveToken>[2], underway(): void}} Walk
 */

import { frameOf, near, placeOf } from "../board/frame.js";
import { mountOf, turnOf } from "../board/roster.js";
import { hasTurn } from "../client/driver.js";
import { hasRanks } from "../client/ranks/ranks.js";
import { randomId } from "../client/sidecar-client.js";
import { same, within } from "../client/tools.js";
import { serve } from "../link/channel.js";
import { changed, fights, isOutage, isRelay, outage, tell } from "../link/fights.js";
import { patience } from "../support/settings.js";
import { logError, MODULE, messageOf, t } from "../support/text.js";
import { moveToken, waypointsOf } from "./moves.js";
import { askPatiently } from "./patiently.js";
import { Presses } from "./presses.js";
import { findAll } from "./whereabouts.js";

const BY_HAND = ["dragging", "keyboard", "hud"];
const WALKS_KEPT = 50;

/** Tokens whose next walk is a 5-foot step. @type {Set<string>} */
export const stepping = new Set();

const keys = { walk: false, place: false };
/** By ticket. @type {Map<string, Walk>} */
const walks = new Map();
/** Tokens that have been dragged and have not moved yet. @type {Set<string>} */
const asking = new Set();
/** @type {WeakMap<TokenDocument.Implementation, Presses>} */
const pressed = new WeakMap();

export function registerWalkKeys() {
  for (const [name, key] of /** @type {const} */ ([
    ["walk", "KeyG"],
    ["place", "KeyB"],
  ])) {
    const set = (/** @type {boolean} */ down) => () => {
      keys[name] = down;
      return false;
    };
    game.keybindings.register(MODULE, name, {
      name: `MELEE.keys.${name}`,
      hint: `MELEE.keys.${name}Hint`,
      editable: [{ key }],
      onDown: set(true),
      onUp: set(false),
    });
  }
  window.addEventListener("blur", () => Object.assign(keys, { walk: false, place: false }));
}

export function interceptWalks() {
  Hooks.on("preMoveToken", (token, movement, operation) => {
    // A move that has a chain is a later leg of one that was already let through.
    if (operation.meleeSidecar || operation.isUndo || movement.chain.length) return true;
    if (!BY_HAND.includes(movement.method) || keys.place) return true;
    return !takeOver(token, movement);
  });
  serve("leg", walkLeg);
}

/**
 * Whatever is not taken over moves as usual, and the relay reports where it ends up as a placement.
 * @param {TokenDocument.Implementation} dragged
 * @param {TokenDocument.MovementOperation} movement
 */
function takeOver(dragged, movement) {
  const token = mountOf(dragged) ?? dragged;
  const [found] = findAll((creature) => creature.token === token);
  const combat = game.combats.get(found?.combat ?? "");
  const frame = frameOf(token.parent);
  if (!found || !combat || !frame || !token.isOwner) return false;
  const turn = turnOf(combat, found.roster);
  if (!keys.walk && !hasTurn(turn, token.uuid) && !hasTurn(turn, dragged.uuid)) return false;
  const route = routeOf(dragged, token, movement);
  if (!route) return false;

  const fight = fights.get(found.combat);
  if (!fight) {
    tell({ text: t("walk.plain", { name: token.name, reason: t(`error.${outage()}`) }), warning: true });
    return false;
  }
  if (hasRanks(fight.state.rules) || fight.state.status !== "running") return false;
  const presses = pressed.get(token) ?? new Presses();
  pressed.set(token, presses);
  // Its position is about to change, so a second drag or key press would start from the wrong place.
  if (asking.has(token.uuid)) {
    if (movement.method === "keyboard") presses.add(dragged, movement);
    return true;
  }
  const steps = stepsOf(token, frame, route);
  if (!steps.length) return false;
  const offer = fight.prompt?.form === "attack" ? fight.prompt : null;
  if (movement.method === "keyboard" && offer?.target === token.uuid) {
    tell({ text: t("waiting.for", { name: fight.name(offer.token) }), warning: false });
    return true;
  }

  const { method, autoRotate, showRuler, constrainOptions } = movement;
  const how = {
    method,
    autoRotate,
    showRuler,
    ...(token === dragged && { constrainOptions: { ...constrainOptions } }),
  };
  const [round, place] = [combat.round, combat.turn];
  asking.add(token.uuid);
  walk(found.combat, { token, frame, steps, whole: route, begun: false, dropped: false, how, underway() {} })
    .catch(logError)
    .then((smooth) => {
      asking.delete(token.uuid);
      // Keys pressed ahead were not meant for after an attack, a wait or the end of the turn.
      if (!smooth || combat.round !== round || combat.turn !== place) presses.clear();
      return presses.replay(() => asking.has(token.uuid));
    });
  return true;
}

/**
 * @param {TokenDocument.Implementation} dragged
 * @param {TokenDocument.Implementation} token  the same, or its mount
 * @param {TokenDocument.MovementOperation} movement
 * @returns {Waypoint[] | null} null for a teleport, a change of size or a change of level
 */
function routeOf(dragged, token, { origin, passed, pending }) {
  // Foundry adds a checkpoint at a region's edge, between cells, and will add it again. It is no place to stop.
  const waypoints = [...passed.waypoints, ...pending.waypoints].filter(
    ({ intermediate, checkpoint, explicit, snapped }, n, all) =>
      n === all.length - 1 || !(intermediate || (checkpoint && !explicit && !snapped)),
  );
  const body = (/** @type {{width: number, height: number, level?: string}} */ { width, height, level }) =>
    `${width} ${height} ${level}`;
  const teleports = (/** @type {string} */ action) => CONFIG.Token.movement.actions[action]?.teleport;
  if (waypoints.some((waypoint) => teleports(waypoint.action) || body(waypoint) !== body(origin))) return null;
  const [from, to] = [placeOf(dragged), placeOf(token)];
  return waypoints.map(({ x, y, elevation, action, snapped, explicit, checkpoint }) => ({
    x: x + to.x - from.x,
    y: y + to.y - from.y,
    elevation: elevation + to.elevation - from.elevation,
    action,
    snapped,
    explicit,
    checkpoint,
  }));
}

/**
 * The route cell by cell, as Foundry's ruler draws it.
 * @param {TokenDocument.Implementation} token
 * @param {Frame} frame
 * @param {Waypoint[]} route
 */
function stepsOf(token, frame, route) {
  const start = placeOf(token);
  /** @type {Step[]} */
  const steps = [];
  let last = [frame.position(token, start), start.elevation];
  for (const { x, y, elevation, action, snapped, intermediate } of token.getCompleteMovementPath([start, ...route])) {
    const at = frame.position(token, { x, y });
    if (!same([at, elevation], last)) steps.push({ at, waypoint: { x, y, elevation, action, snapped }, intermediate });
    last = [at, elevation];
  }
  return steps;
}

/**
 * @param {string} combat
 * @param {Walk} record
 * @returns {Promise<boolean>} whether it got to its end with nobody being waited for
 */
async function walk(combat, record) {
  const { token, frame, steps } = record;
  const start = placeOf(token);
  const ticket = randomId();
  walks.set(ticket, record);
  for (const old of [...walks.keys()].slice(0, -WALKS_KEPT)) walks.delete(old);
  const underway = new Promise((resolve) => {
    record.underway = () => resolve(true);
  });
  const path = steps.map(({ at, waypoint: { elevation } }, index) =>
    elevation === (steps[index - 1]?.waypoint ?? start).elevation
      ? at
      : [...at, Math.round(elevation * frame.feet * 100) / 100],
  );
  const armed = stepping.delete(token.uuid);
  if (armed) changed();
  // The sidecar trusts the mode, so a long drag with the button left on must not pass for a step.
  const from = frame.position(token, start);
  const mode =
    armed && steps.length === 1 && from.every((axis, n) => Math.abs(steps[0].at[n] - axis) < 1.2) ? "step" : "walk";
  const end = steps.at(-1)?.at;
  let waited = false;
  const wanted = () => {
    waited = true;
    // The answer may have sent it on its way, which Foundry has yet to show.
    const there = fights.get(combat)?.state.tokens[token.uuid]?.at;
    return same(placeOf(token), start) && (!there || near(there, from));
  };
  const about = { combat, label: t("waiting.walk", { name: token.name }), wanted };
  try {
    const reply = await askPatiently(about, "token.move", { token: token.uuid, path, mode }, { ticket });
    const moves = reply?.effects.some((effect) => effect.kind === "move" && effect.token === token.uuid);
    if (moves) await within(patience(), underway);
    if (!reply || reply.waiting) return false;
  } catch (error) {
    if (record.begun) return false;
    record.dropped = true;
    const reason = isOutage(error) ? t("error.offline") : messageOf(error);
    tell({ text: t("walk.plain", { name: token.name, reason }), warning: true });
    await moveToken(token, record.whole, record.how);
  }
  return !waited && same(frame.position(token, placeOf(token)), end);
}

/**
 * @param {{ticket: string, effect: Move}} leg
 * @param {Sender} from
 * @returns {Promise<boolean>} false if the relay must move the token itself
 */
async function walkLeg({ ticket, effect }, from) {
  const record = walks.get(ticket);
  if (!record || !isRelay(from)) return false;
  if (record.dropped) return true;
  const { token, frame, steps, begun } = record;
  record.begun = true;
  const filled = waypointsOf(token, frame, effect);
  /** @type {Waypoint[]} */
  const waypoints = [];
  effect.path.forEach((at, index) => {
    // Without a grid, the sidecar fills in steps of its own, and only the one where it stops is a place to go.
    if (same(at, steps[0]?.at)) waypoints.push(/** @type {Step} */ (steps.shift()).waypoint);
    else if (index === effect.path.length - 1) waypoints.push({ ...filled[index], action: steps[0]?.waypoint.action });
  });
  await moveToken(token, !begun && !steps.length ? record.whole : waypoints, record.how);
  record.underway();
  return true;
}
