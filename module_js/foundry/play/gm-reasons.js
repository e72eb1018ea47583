/**
 * An attack's reasons as the GM may read them. Every player's browser gets a chat message whole, so these stay in the GM's.
 * @import { CardNote } from "../types.js"
 */

import { recall, remember } from "../../client/memory.js";

const MOST = 100;

/** @returns {CardNote[]} */
const kept = () => JSON.parse(recall("localStorage", "reasons") ?? "[]");

/** @type {(a: CardNote, b: CardNote) => boolean} */
const isSameAttack = (a, b) => a.combat === b.combat && a.attack === b.attack;

/** @param {CardNote} note */
export const gmReasons = (note) => (game.user.isGM ? kept().find((each) => isSameAttack(each, note)) : undefined);

/** @param {CardNote} note  with all of its modifiers */
export function keepReasons({ combat, attack, modifiers, left }) {
  const note = { combat, attack, modifiers, left };
  const others = kept().filter((each) => !isSameAttack(each, note));
  remember("localStorage", "reasons", JSON.stringify([...others, note].slice(-MOST)));
}
