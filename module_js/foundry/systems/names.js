/** Compares the names that people and importers give to items. */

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
