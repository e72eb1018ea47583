/**
 * Reading and writing the texts that a tabletop keeps with a piece.
 * @import { Tabletop } from "./tabletop.js"
 */

import { toggled } from "../../client/tools.js";
import { approve } from "./claims.js";

/**
 * "Prone" is `prone`, but `coverHalf` keeps its capital.
 * @type {(notes: Map<string, string>, label: string) => string[]}
 */
export const listIn = (notes, label) =>
  (notes.get(label)?.match(/[^\s,]+/g) ?? []).map((word) => (/^[a-z]/.test(word) ? word : word.toLowerCase()));

/**
 * Writes those that differ, and rubs out those given as empty.
 * @type {(tabletop: Tabletop, id: string, figures: Record<string, unknown>) => void}
 */
export function setNotes(tabletop, id, figures) {
  const had = tabletop.notes(id);
  for (const [label, figure] of Object.entries(figures)) {
    const text = String(figure ?? "").trim();
    if (tabletop.gm) approve(id, label, text);
    if (text !== (had.get(label) ?? "")) tabletop.setNote(id, label, text);
  }
}

/** @type {(tabletop: Tabletop, id: string, label: string, item: string, on: boolean) => void} */
export function tick(tabletop, id, label, item, on) {
  const had = listIn(tabletop.notes(id), label);
  if (had.includes(item) !== on) tabletop.setNote(id, label, toggled(had, item, on).join(", "));
}
