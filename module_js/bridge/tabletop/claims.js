/**
 * A player may write on their own creature, so the GM is told of a figure there that decides whom it can fight. What
 * the GM has typed or been told is remembered, so a change between two evenings is told too, and each only once.
 * @import { Tabletop } from "./tabletop.js"
 */

import { recall, remember } from "../../client/memory.js";

/** The note that holds the id of a rider's mount. */
export const RIDES = "Rides";
/** What each is when it is left empty. */
const USUAL = { Reach: "5", Side: "party", Size: "as drawn", [RIDES]: "" };

/** @type {(id: string, label: string, text: string) => void} */
export function approve(id, label, text) {
  if (Object.hasOwn(USUAL, label)) remember("localStorage", `${label} ${id}`, text);
}

/** @param {Tabletop} tabletop @returns {() => string[]} reads the notes, and gives all that is to be told so far */
export function claims(tabletop) {
  /** @type {Map<string, {now: string, text: string}>} */
  const told = new Map();
  return () => {
    const pieces = tabletop.pieces();
    for (const { id, name, owners } of pieces.filter(({ owners }) => owners.length)) {
      const notes = tabletop.notes(id);
      for (const [label, usual] of Object.entries(USUAL)) {
        const key = `${label} ${id}`;
        const [was, now] = [recall("localStorage", key) || usual, notes.get(label) || usual];
        if (told.get(key)?.now !== now) told.delete(key);
        if (was === now) continue;
        approve(id, label, now);
        const mount = pieces.find((piece) => piece.id === now);
        if (label !== RIDES) {
          const text = `${name}'s ${label.toLowerCase()} has been changed from ${was} to ${now}, perhaps by its player.`;
          told.set(key, { now, text });
        } else if (mount && !mount.owners.some((owner) => owners.includes(owner))) {
          told.set(key, { now, text: `${name} now rides ${mount.name}, which is not its player's.` });
        }
      }
    }
    return Array.from(told.values(), ({ text }) => text);
  };
}
