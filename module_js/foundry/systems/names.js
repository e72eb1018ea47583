/**
 * Compares the names that people and importers give to items, and knows those that the packs give their features.
 * @import { Catalogue } from "../../client/protocol.js"
 */

/** @type {NonNullable<Catalogue["features"]>} */
let features = [];

/** @param {Catalogue | null} catalogue */
export function useSheetNames(catalogue) {
  features = catalogue?.features ?? features;
}

/**
 * @param {string} system  the sidecar's name for the rules
 * @param {(name: string) => boolean} isOnSheet
 * @param {string} [edition]
 */
export function featuresNamed(system, isOnSheet, edition) {
  const fitting = features.filter(
    (each) => each.systems?.includes(system) !== false && (each.edition ?? edition) === edition,
  );
  return fitting.filter(({ sheet_names }) => sheet_names?.some(isOnSheet)).map(({ name }) => name);
}

/** @param {string} name "Land's Stride" and "lands-stride" have one key */
export const keyOf = (name) => name.toLowerCase().replace(/[^a-z]/g, "");

/**
 * A name may carry a remark, its English original or a heading: "Misty Step (3/Day)", "Sentinelle [Sentinel]",
 * "Cunning Action: Disengage".
 * @param {unknown} name
 * @returns {string[]} the key of each part
 */
export function keysIn(name) {
  const parts = typeof name === "string" ? name.replace(/^[^([]*:/, "").split(/[()[\]/|]/) : [];
  return parts.map(keyOf).filter(Boolean);
}
