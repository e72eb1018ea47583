/** A result is told only when its dice have come to rest on the screen, and its clock is kept from running out. */

import { Queue, within } from "../../client/tools.js";
import { ask, fights } from "../fights.js";

const DICE_MS = 8000;
/** As long as Midi-QOL waits for a workflow. */
const PROLONGED_MS = 90000;
const TICK_MS = 1000;
const LAST_SECONDS = 3;

const results = new Queue();
/** Each ends one wait for dice. @type {Set<() => void>} */
const hurriers = new Set();

/**
 * Dice So Nice's own wait never ends for a message whose dice it does not show, such as a private one.
 * @param {ChatMessage.Implementation | null | undefined} message
 * @returns {Promise<unknown> | null} null if no dice are rolling for it
 */
export function diceOf(message) {
  const { dice3d } = /** @type {{dice3d?: {waitFor3DAnimationByMessageID(id: unknown): Promise<unknown>}}} */ (game);
  const rolling = /** @type {{_dice3danimating?: boolean} | null | undefined} */ (message)?._dice3danimating;
  return dice3d && rolling ? dice3d.waitFor3DAnimationByMessageID(message?.id) : null;
}

/**
 * @param {Promise<unknown> | null} dice
 * @returns {Promise<unknown>} when they have come to rest, have taken too long, or this user has played on
 */
export function atRest(dice) {
  if (!dice) return Promise.resolve();
  return new Promise((resolve) => {
    const hurry = () => resolve(hurriers.delete(hurry));
    hurriers.add(hurry);
    within(DICE_MS, dice).then(hurry, hurry);
  });
}

/**
 * Results are told in the order of their rolls.
 * @template T
 * @param {Promise<unknown> | null} dice
 * @param {() => Promise<T>} tell
 */
export function afterTheDice(dice, tell) {
  const rest = atRest(dice);
  return results.add(() => rest.then(tell));
}

/** Before a walk or another attack, which would drop an attack that has no result yet. */
export function tellResultsNow() {
  for (const hurry of hurriers) hurry();
  return results.add(async () => {});
}

/**
 * Restarts the clock of an attack or a question for as long as `work` on its answer goes on, within reason.
 * @template T
 * @param {string} combat
 * @param {string | null | undefined} id
 * @param {Promise<T>} work
 */
export function prolonged(combat, id, work) {
  const timer = setInterval(() => {
    const fight = fights.get(combat);
    if (!fight || (fight.attack ?? fight.prompt)?.id !== id || (fight.secondsLeft ?? Infinity) > LAST_SECONDS) return;
    // If it has gone meanwhile, its answer will say so.
    ask(combat, "prompt.extend", { prompt: id }).catch(() => {});
  }, TICK_MS);
  return within(PROLONGED_MS, work).finally(() => clearInterval(timer));
}
