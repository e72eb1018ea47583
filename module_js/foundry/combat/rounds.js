/**
 * Where initiative is rolled anew each round, the tracker first shows last round's order, then none. Reporting those
 * as turns would end stances early, so a round's first turn waits until the order is known or somebody plays.
 */

import { adapter } from "../systems/adapter.js";

export class Rounds {
  /** The initiatives of the round before, until they are seen to be cleared. */
  #old = "";
  /** Where the tracker stood when the wait began. @type {{round: number, turn: number | null, over: boolean} | null} */
  #wait = null;

  /** The latest round in which somebody has walked or attacked. */
  #played = 0;

  /**
   * @param {Combat.Implementation} combat
   * @returns {boolean} whether this is the round's first play, so that a turn may have been kept back
   */
  playOn({ round }) {
    const first = round !== this.#played;
    this.#played = round;
    return first;
  }

  /**
   * @param {Combat.Implementation} combat
   * @param {number | undefined} reported  the sidecar's round
   */
  isUndecided({ round, turn, combatants }, reported) {
    const rolls = combatants.contents.filter(({ isDefeated }) => !isDefeated).map(initiativeOf);
    const order = combatants.contents.map(initiativeOf).join();
    if (reported === undefined || round <= reported || !adapter().rerollsInitiative?.()) {
      [this.#old, this.#wait] = [order, null];
      return false;
    }
    if (this.#wait?.round !== round) this.#wait = { round, turn, over: false };
    if (rolls.includes(null)) this.#old = "";
    const rolled = !rolls.includes(null) && order !== this.#old;
    this.#wait.over ||= rolled || round === this.#played || turn !== this.#wait.turn;
    if (this.#wait.over) this.#old = order;
    return !this.#wait.over;
  }
}

/** @param {Combatant.Implementation} combatant */
function initiativeOf({ group, initiative }) {
  return /** @type {{initiative?: number | null} | null} */ (group)?.initiative ?? initiative ?? null;
}
