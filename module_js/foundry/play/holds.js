/**
 * Small questions of this tab's own, which the sidecar never hears of. ui/asides.js draws them.
 * @import { Fight } from "./combat-seat.js"
 * @typedef {{id: string, combat: string, text(fight: Fight): string, choices: Record<string, string>,
 *   choose(choice: string | null): void}} Hold
 */

import { randomId } from "../../client/sidecar-client.js";
import { changed, until } from "../fights.js";

/** @type {Set<Hold>} */
export const holds = new Set();

/**
 * @param {string} combat
 * @param {Hold["text"]} text
 * @param {Record<string, string>} choices  each one's label
 * @param {(fight: Fight) => unknown} isMoot
 * @returns {Promise<string | null>} null if it became moot, or the fight went
 */
export function hold(combat, text, choices, isMoot) {
  return new Promise((resolve) => {
    /** @type {Hold} */
    const held = {
      id: randomId(),
      combat,
      text,
      choices,
      choose(choice) {
        resolve(choice);
        if (holds.delete(held)) changed();
      },
    };
    holds.add(held);
    changed();
    until(combat, (fight) => !holds.has(held) || isMoot(fight)).then(() => held.choose(null));
  });
}
