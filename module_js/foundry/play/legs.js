/**
 * Sends a route to the sidecar, and moves the token along each leg of it as the relay calls for them.
 * @import { Position } from "../../client/protocol.js"
 * @import { Extras, Sender } from "../../bridge/host.js"
 * @import { SceneFrame } from "../types.js"
 * @import { Move, Waypoint } from "./moves.js"
 * @typedef {{at: Position, waypoint: Waypoint}} Step
 * @typedef {object} Route
 * @property {TokenDocument.Implementation} token
 * @property {SceneFrame} frame
 * @property {Step[]} steps  cell by cell
 * @property {Waypoint[]} whole  as it was dragged
 * @property {Parameters<typeof moveToken>[2]} how
 * @typedef {Route & {begun: boolean, dropped: boolean, underway(): void}} Journey
 */

import { near } from "../../bridge/frame.js";
import { randomId } from "../../client/sidecar-client.js";
import { same, within } from "../../client/tools.js";
import { placeOf } from "../board/frame.js";
import { askWhenFree, fights, isRelay, messenger } from "../fights.js";
import { t } from "../support/text.js";
import { moveToken, waypointsOf } from "./moves.js";

const JOURNEYS_KEPT = 50;
/** The first leg comes with the answer, unless the relay is still applying earlier effects. */
const FIRST_LEG_MS = 5000;

/** By ticket. @type {Map<string, Journey>} */
const journeys = new Map();

export function obeyLegs() {
  messenger.serve("leg", walkLeg);
}

/** @param {Route} route */
export function pathOf({ token, frame, steps }) {
  return steps.map(({ at, waypoint: { elevation } }, index) =>
    elevation === (steps[index - 1]?.waypoint ?? placeOf(token)).elevation
      ? at
      : [...at, Math.round(elevation * frame.feet * 100) / 100],
  );
}

/**
 * @param {string} combat
 * @param {Route} route
 * @param {"walk" | "step" | "teleport" | "place"} mode
 * @param {Extras} [extras]
 * @returns {Promise<boolean>} whether it got to its end with nobody being waited for; rejects only if it has not moved
 */
export async function travel(combat, route, mode, extras) {
  const { token, frame, steps } = route;
  const start = placeOf(token);
  const ticket = randomId();
  const journey = { ...route, steps: [...steps], begun: false, dropped: false, underway() {} };
  journeys.set(ticket, journey);
  for (const old of [...journeys.keys()].slice(0, -JOURNEYS_KEPT)) journeys.delete(old);
  const underway = new Promise((resolve) => {
    journey.underway = () => resolve(true);
  });
  let waited = false;
  const wanted = () => {
    waited = true;
    // The answer may have sent it on its way, which Foundry has yet to show.
    const there = fights.get(combat)?.state.tokens[token.uuid]?.at;
    return same(placeOf(token), start) && (!there || near(there, frame.position(token, start)));
  };
  const about = { fight: combat, label: t("waiting.walk", { name: token.name }), wanted };
  try {
    const fields = { token: token.uuid, path: pathOf(route), mode };
    const reply = await askWhenFree(about, "token.move", fields, { ...extras, ticket });
    const moves = reply?.effects.some((effect) => effect.kind === "move" && effect.token === token.uuid);
    if (moves) await within(FIRST_LEG_MS, underway);
    if (!reply || reply.waiting) return false;
  } catch (error) {
    if (journey.begun) return false;
    journey.dropped = true;
    throw error;
  }
  return !waited && same(frame.position(token, placeOf(token)), steps.at(-1)?.at);
}

/**
 * @param {{ticket: string, effect: Move}} leg
 * @param {Sender} from
 * @returns {Promise<boolean>} false if the relay must move the token itself
 */
async function walkLeg({ ticket, effect }, from) {
  const journey = journeys.get(ticket);
  if (!journey || !isRelay(from)) return false;
  if (journey.dropped) return true;
  const { token, frame, steps, begun } = journey;
  journey.begun = true;
  const filled = waypointsOf(token, frame, effect);
  /** @type {Waypoint[]} */
  const waypoints = [];
  effect.path.forEach((at, index) => {
    // Without a grid, the sidecar fills in steps of its own, and only the one where it stops is a place to go.
    if (same(at, steps[0]?.at)) waypoints.push(/** @type {Step} */ (steps.shift()).waypoint);
    else if (index === effect.path.length - 1) waypoints.push({ ...filled[index], action: steps[0]?.waypoint.action });
  });
  await moveToken(token, !begun && !steps.length ? journey.whole : waypoints, journey.how);
  journey.underway();
  return true;
}
