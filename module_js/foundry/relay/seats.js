/**
 * The tabs that have told the relay they are there.
 * @import { Address } from "../types.js"
 */

/** User ids by tab, the latest last. @type {Map<string, string>} */
export const seats = new Map();

/**
 * @param {string[]} users
 * @returns {Address | null} a tab of one of them
 */
export function seatOf(users) {
  const seat = [...seats].findLast(([, user]) => users.includes(user));
  return seat ? { tab: seat[0], user: seat[1] } : null;
}
