/** Keeps riders on their mounts. */

import { placeOf } from "../board/frame.js";
import { mountOf } from "../board/roster.js";
import { FORCED, isAstride, moveToken } from "../play/moves.js";
import { MODULE } from "../support/text.js";
import { rideableMountOf } from "../systems/rideable.js";

/** @param {TokenDocument.Implementation} rider */
const ownMountOf = (rider) => (rideableMountOf(rider) ? null : mountOf(rider));

/**
 * @param {TokenDocument.Implementation} token  which has just moved
 * @param {TokenDocument.MovementOperation} movement
 */
export async function followMount(token, movement) {
  const mount = ownMountOf(token);
  const carried = movement.passed.waypoints.at(-1)?.action === FORCED;
  if (mount && !carried && !isAstride(token, mount)) await token.setFlag(MODULE, "saddle", null);
  const riders = token.parent?.tokens.filter((other) => ownMountOf(other) === token) ?? [];
  await Promise.all(
    riders.map((rider) => {
      const seat = rider.getFlag(MODULE, "saddle") ?? { x: 0, y: 0 };
      const path = [...movement.passed.waypoints.filter((waypoint) => !waypoint.intermediate), placeOf(token)];
      const { level } = /** @type {{level?: string}} */ (token._source);
      const waypoints = path.map(({ x, y, elevation }) => ({ x: x + seat.x, y: y + seat.y, elevation }));
      return moveToken(rider, level ? waypoints.map((waypoint) => ({ ...waypoint, level })) : waypoints, {
        forced: true,
      });
    }),
  );
}

/**
 * Outside a fight nobody is watching, so a rider may have walked off without dismounting.
 * @param {Scene.Implementation | null} scene
 */
export async function unseatStrays(scene) {
  for (const rider of scene?.tokens ?? []) {
    const mount = ownMountOf(rider);
    if (mount && !isAstride(rider, mount)) await rider.setFlag(MODULE, "saddle", null);
  }
}
