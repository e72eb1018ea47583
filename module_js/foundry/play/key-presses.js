/**
 * Arrow keys pressed before the last step has been answered. Foundry aims each from the square that the token is about
 * to leave, so only its direction is kept, and it is pressed again when the token has arrived.
 */

import { logError } from "../../bridge/errors.js";
import { placeOf } from "../board/frame.js";

/** A key that is held down must not carry the token far past where it was let go. */
const PRESSES_KEPT = 3;

export class Presses {
  /** @type {{token: TokenDocument.Implementation, movement: TokenDocument.MovementOperation}[]} */
  #waiting = [];

  /**
   * @param {TokenDocument.Implementation} token
   * @param {TokenDocument.MovementOperation} movement
   */
  add(token, movement) {
    if (this.#waiting.length < PRESSES_KEPT) this.#waiting.push({ token, movement });
  }

  clear() {
    this.#waiting.length = 0;
  }

  /** @param {() => boolean} busy  a step is being asked about, and will call this again when it is over */
  async replay(busy) {
    while (!busy()) {
      const press = this.#waiting.shift();
      if (!press) return;
      await pressAgain(press.token, press.movement).catch(logError);
    }
  }
}

/**
 * Unmarked, so that walls stop it and it is taken for a walk like any other.
 * @param {TokenDocument.Implementation} token
 * @param {TokenDocument.MovementOperation} movement
 */
async function pressAgain(token, { origin, passed, method, autoRotate, showRuler, constrainOptions }) {
  const aimed = passed.waypoints.at(-1);
  if (!aimed) return;
  const { action, snapped } = aimed;
  const here = placeOf(token);
  const shifted = (/** @type {"x" | "y" | "elevation"} */ axis) => here[axis] + aimed[axis] - origin[axis];
  const to = { ...here, x: shifted("x"), y: shifted("y") };
  // Hexes are not a whole number of pixels apart.
  const { x, y } = snapped ? token.getSnappedPosition(to) : to;
  const waypoint = { x: Math.round(x), y: Math.round(y), elevation: shifted("elevation"), action, snapped };
  await token.move([waypoint], { method, autoRotate, showRuler, constrainOptions: { ...constrainOptions } });
}
