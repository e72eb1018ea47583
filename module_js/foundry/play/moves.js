/**
 * The moves that the module makes itself.
 * @import { Effect } from "../../client/protocol.js"
 * @import { SceneFrame, Place } from "../types.js"
 * @typedef {Place & {action?: string, snapped?: boolean, explicit?: boolean, checkpoint?: boolean, level?: string}} Waypoint
 * @typedef {Extract<Effect, {kind: "move"}>} Move
 */

import { within } from "../../client/tools.js";
import { placeOf } from "../board/frame.js";
import { MODULE } from "../support/text.js";
import { rideableMountOf, unseatInRideable } from "../systems/rideable.js";

export const FORCED = "meleeSidecarForced";
/** On v14 `move` settles only when the whole move ends, and never while a region has it paused. */
const MOVE_MS = 3000;

/** Core's `displace` is free too, but it is not animated. v13 fills in no field. */
export function registerForcedMove() {
  CONFIG.Token.movement.actions[FORCED] = {
    label: "MELEE.forcedMove",
    icon: "fa-solid fa-people-arrows",
    order: 99,
    teleport: false,
    measure: false,
    walls: "move",
    visualize: false,
    canSelect: () => false,
    getAnimationOptions: () => ({}),
    deriveTerrainDifficulty: () => 1,
    getCostFunction: () => () => 0,
  };
}

/**
 * @param {TokenDocument.Implementation} token
 * @param {SceneFrame} frame
 * @param {Move} move
 * @returns {Waypoint[]}
 */
export function waypointsOf(token, frame, { path, to, elevation }) {
  const height = Math.round((elevation / frame.feet) * 100) / 100;
  return (path.length ? path : [to]).map((at) => ({ ...frame.corner(token, at), elevation: height }));
}

/**
 * One document update, however many steps.
 * @param {TokenDocument.Implementation} token
 * @param {Waypoint[]} waypoints
 * @param {{forced?: boolean} & Partial<Pick<TokenDocument.MovementOperation, "method" | "autoRotate" | "showRuler">>
 *   & {constrainOptions?: object}} how
 */
export async function moveToken(token, waypoints, { forced = false, ...how }) {
  const here = placeOf(token);
  const stays = (/** @type {Waypoint} */ { x, y, elevation, level }) =>
    x === here.x && y === here.y && elevation === here.elevation && level === undefined;
  if (waypoints.every(stays)) return;
  const options = {
    // The sidecar has judged the way open, and dnd5e would stop an attacker from following into a square just left.
    constrainOptions: { ignoreWalls: true, ignoreCost: true, ignoreTokens: true },
    ...how,
    meleeSidecar: true,
    // Midi-QOL 14 would split the move and make it again, unmarked.
    midiOpportunity: { provokes: false },
    // Rideable lets one that it holds be moved only so.
    RidingMovement: true,
  };
  const path = forced ? waypoints.map((waypoint) => ({ ...waypoint, action: FORCED })) : waypoints;
  await within(MOVE_MS, token.move(path, /** @type {Partial<TokenDocument.MoveOptions>} */ (options)));
}

/**
 * @param {TokenDocument.Implementation} rider
 * @param {TokenDocument.Implementation | null} mount  null to get off
 */
export async function seat(rider, mount) {
  if (!mount && rideableMountOf(rider)) await unseatInRideable(rider);
  if (!mount) return rider.setFlag(MODULE, "saddle", null);
  const place = placeOf(mount);
  const { x, y } = isAstride(rider, mount) ? placeOf(rider) : place;
  await moveToken(rider, [{ x, y, elevation: place.elevation }], { forced: true });
  return rider.setFlag(MODULE, "saddle", { mount: mount.uuid, x: x - place.x, y: y - place.y });
}

/**
 * @param {TokenDocument.Implementation} rider
 * @param {TokenDocument.Implementation} mount
 */
export function isAstride(rider, mount) {
  const { x, y } = rider.getCenterPoint(placeOf(rider));
  const place = placeOf(mount);
  const { width, height } = mount.getSize(place);
  return x >= place.x && x <= place.x + width && y >= place.y && y <= place.y + height;
}
