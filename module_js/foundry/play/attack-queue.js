/** Attacks that one creature begins all at once take their turns, since each declaration would drop the one before. */

import { Queue } from "../../client/tools.js";
import { isOffered } from "./swing.js";

/** @type {WeakMap<object, Queue>} */
const queues = new WeakMap();

/**
 * @param {Actor.Implementation} actor
 * @returns {Promise<() => void>} to call when this attack is over
 */
export async function waitInLine(actor) {
  // An offered attack can come in the middle of the creature's own, which is waiting for it.
  if (isOffered(actor)) return () => {};
  const queue = queues.get(actor) ?? new Queue();
  queues.set(actor, queue);
  return new Promise((begin) => queue.add(() => new Promise((done) => begin(() => done(null)))));
}
