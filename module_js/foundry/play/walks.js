/**
 * Turns a drag into a walk. No hook can wait for the network, so the drag is vetoed, the sidecar is asked, and the
 * token is moved as far as it says: to the end, or to the square where it provokes and later onwards.
 * @import { SceneFrame } from "../types.js"
 * @import { Waypoint } from "./moves.js"
 * @import { Route, Step } from "./legs.js"
 * @import { Found } from "./find.js"
 */

import { hasCode, isOutage, logError, messageOf } from "../../bridge/errors.js";
import { hasTurn } from "../../client/driver.js";
import { hasRanks } from "../../client/ranks/ranks.js";
import { same } from "../../client/tools.js";
import { frameOf, placeOf } from "../board/frame.js";
import { mountOf, turnOf } from "../board/roster.js";
import { ask, changed, fights, outage, tell } from "../fights.js";
import { MODULE, t } from "../support/text.js";
import { rideableHolderOf } from "../systems/rideable.js";
import { dragsVictims } from "../systems/rivals.js";
import { tellResultsNow } from "./dice-animation.js";
import { findAll } from "./find.js";
import { doPresumed, intentOf, offerWaysOut, teleported, waysOutOf } from "./intents.js";
import { Presses } from "./key-presses.js";
import { obeyLegs, pathOf, travel } from "./legs.js";
import { moveToken } from "./moves.js";
import { hearPlacements, notePlacement } from "./placements.js";
import { afterTheRuling } from "./rulings.js";

const BY_HAND = ["dragging", "keyboard", "hud"];

/** Tokens whose next walk is a 5-foot step. @type {Set<string>} */
export const stepping = new Set();

const keys = { walk: false, place: false };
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
      // Shift and Ctrl are often held during a drag, for placing off the grid and for waypoints.
      reservedModifiers: ["Shift", "Control", "Alt"],
      onDown: set(true),
      onUp: set(false),
    });
  }
  window.addEventListener("blur", () => Object.assign(keys, { walk: false, place: false }));
}

/** @param {{action: string}} waypoint */
const teleports = ({ action }) => CONFIG.Token.movement.actions[action]?.teleport;

export function interceptWalks() {
  Hooks.on("preMoveToken", (token, movement, operation) => {
    // A move that has a chain is a later leg of one that was already let through.
    if (operation.meleeSidecar || operation.isUndo || movement.chain.length) return true;
    // Midi-QOL makes a grappler's move anew, with its victim's: one of ours goes through, and a drag waits for ours.
    if (operation.midiOpportunity?.provokes === false) return true;
    if (operation.midiDrag && asking.size) return false;
    // Rideable would drag its victim a second time, and itself refuses the victim's own moves.
    if (rideableHolderOf(token)) return !(operation.RidingMovement && isDraggedByTheRules(token));
    if (!BY_HAND.includes(movement.method) || keys.place) return true;
    return !takeOver(token, movement);
  });
  Hooks.on("moveToken", (token, { passed }) => passed.waypoints.some(teleports) && teleported(token.uuid));
  obeyLegs();
  hearPlacements();
}

/** @param {TokenDocument.Implementation} victim */
function isDraggedByTheRules(victim) {
  const fight = fights.get(findAll(({ token }) => token === victim)[0]?.combat);
  const { status, rules = {} } = fight?.state ?? {};
  return status === "running" && !hasRanks(rules) && dragsVictims(fight?.catalogue ?? null, rules);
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
  const route = routeOf(dragged, token, movement);
  if (!route) return false;

  const fight = fights.get(found.combat);
  if (!keys.walk && !hasTurn(turn, token.uuid) && !hasTurn(turn, dragged.uuid)) {
    const onMap = fight?.state.status === "running" && !hasRanks(fight.state.rules) && token === dragged;
    const steps = onMap ? stepsOf(token, frame, route) : [];
    if (steps.length) notePlacement(found, { token, frame, steps, whole: route, how: {} }).catch(logError);
    return false;
  }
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
  walk(found, { token, frame, steps, whole: route, how })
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
  if (waypoints.some((waypoint) => teleports(waypoint) || body(waypoint) !== body(origin))) return null;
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
 * @param {SceneFrame} frame
 * @param {Waypoint[]} route
 */
function stepsOf(token, frame, route) {
  const start = placeOf(token);
  /** @type {Step[]} */
  const steps = [];
  let last = [frame.position(token, start), start.elevation];
  for (const { x, y, elevation, action, snapped } of token.getCompleteMovementPath([start, ...route])) {
    const at = frame.position(token, { x, y });
    if (!same([at, elevation], last)) steps.push({ at, waypoint: { x, y, elevation, action, snapped } });
    last = [at, elevation];
  }
  return steps;
}

/**
 * @param {Found} found
 * @param {Route} route
 * @returns {Promise<boolean>} whether it got to its end with nobody being waited for
 */
async function walk(found, route) {
  const { combat } = found;
  const { token } = route;
  const intent = intentOf(found);
  const start = placeOf(token);
  try {
    await tellResultsNow();
    if (!(await afterTheRuling(combat, t("waiting.walk", { name: token.name })))) return false;
    // A push that followed the ruling may have moved it.
    if (!same(placeOf(token), start)) return false;
    await doPresumed(found);
    if (intent.teleports) return await teleport(combat, route);
    if (isStep(found, route)) return await step(found, route);
    const whole = await withStepBefore(found, route);
    const smooth = await travel(combat, whole, "walk", { wary: waysOutOf(found).length > 0 });
    intent.walked = true;
    return smooth;
  } catch (error) {
    if (hasCode(error, "provokes")) {
      if ((await offerWaysOut(found, error.waiting?.token)) && same(placeOf(token), start)) await walk(found, route);
      return false;
    }
    const reason = isOutage(error) ? t("error.offline") : messageOf(error);
    tell({ text: t("walk.plain", { name: token.name, reason }), warning: true });
    await moveToken(token, route.whole, route.how);
    return true;
  }
}

/**
 * @param {string} combat
 * @param {Route} route
 */
function teleport(combat, route) {
  teleported(route.token.uuid);
  const steps = route.steps.slice(-1);
  const whole = steps.map(({ waypoint }) => ({ ...waypoint, action: "displace" }));
  return travel(combat, { ...route, steps, whole, how: {} }, "teleport");
}

/**
 * The sidecar trusts the mode, so a long drag with the button left on must not pass for a step.
 * @param {Found} found
 * @param {Route} route
 */
function isStep(found, { token, frame, steps }) {
  const armed = stepping.delete(token.uuid);
  if (armed) changed();
  const lone = fights.get(found.combat)?.state.rules.system === "3.5" && !intentOf(found).walked;
  const from = frame.position(token, placeOf(token));
  return (armed || lone) && steps.length === 1 && from.every((axis, n) => Math.abs(steps[0].at[n] - axis) < 1.2);
}

/**
 * A 5-foot step. What it would have provoked as a walk is found out first, in case more walking follows.
 * @param {Found} found
 * @param {Route} route
 */
async function step(found, route) {
  const { token, frame, steps } = route;
  const { x, y, elevation } = placeOf(token);
  const from = { at: frame.position(token, { x, y }), waypoint: { x, y, elevation } };
  const provokes = ask(found.combat, "path.preview", { token: token.uuid, path: pathOf(route) }).then(
    (preview) => Boolean(preview.provokes?.length),
    () => false,
  );
  const smooth = await travel(found.combat, route, "step");
  if (same(frame.position(token, placeOf(token)), from.at)) return false;
  Object.assign(intentOf(found), { walked: true, step: { from, to: steps[0], provokes } });
  if (await provokes) tell({ text: t("walk.step", { name: token.name }), warning: false });
  return smooth;
}

/**
 * One who walks on took no 5-foot step. If that square would have provoked, it goes back and walks the whole way.
 * @param {Found} found
 * @param {Route} route
 * @returns {Promise<Route>}
 */
async function withStepBefore(found, route) {
  const { token, frame } = route;
  const intent = intentOf(found);
  const { step: taken } = intent;
  intent.step = null;
  if (!taken || !same(frame.position(token, placeOf(token)), taken.to.at) || !(await taken.provokes)) return route;
  tell({ text: t("walk.noStep", { name: token.name }), warning: false });
  const back = { ...route, steps: [taken.from], whole: [taken.from.waypoint], how: { forced: true } };
  await travel(found.combat, back, "place");
  return { ...route, steps: [taken.to, ...route.steps], whole: [taken.to.waypoint, ...route.whole] };
}
