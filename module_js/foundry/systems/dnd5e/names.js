/**
 * Which item of the books a dnd5e item is, whatever its name has become.
 * @import { Named } from "./shapes.js"
 */

import { keyOf, keysIn } from "../names.js";

/** dnd5e's 2014 compendiums, whose ids say nothing. A copy made before dnd5e 4 has no identifier. */
const OLD_IDS = /** @type {Record<string, string>} */ ({
  "01pcLg6PRu5zGrsb": "Cunning Action",
  "06NVMYf58Z76O85O": "Protection",
  "3FB25qKxmkmxcxuC": "Land's Stride",
  "7WfeHV27l7DMcuTG": "Flyby",
  A4RsPuSvB9wFtz1j: "Dimension Door",
  C5fzaOBc6HxyOWRn: "Land's Stride",
  eGxoNmSMWKNzChCO: "Unarmed Strike",
  fUMY4b9snsiKl30e: "Freedom of Movement",
  GsuvwoekKZatfKwF: "Unarmed Strike",
  J36uxDWfbkflPV7k: "Cunning Action",
  JbxsYXxSOTZbf9I0: "Spiritual Weapon",
  L4J89JXqbKs6puEV: "Teleport",
  lhTQJsLKYUZT2gV5: "Reactive",
  LUHmtIDD1VTreFqI: "Incorporeal Movement",
  miIjsa984tZ0Mil6: "Reactive Heads",
  nJHx2fudYhZeexDP: "Sure-Footed",
  pAQMJU5R9SGUmzHU: "Escape the Horde",
  PPzVD90vab60FqCt: "Teleport",
  PqVfFNyOPmecrS7N: "Nimble Escape",
  SCVjqRdlZ9cvHVSR: "Reckless Attack",
  TDglPcxIVEzvVSgK: "Patient Defense",
  V1lW1vnrTpVTDr6o: "Pack Tactics",
  wqfAVANuQonNBgnL: "Misty Step",
  yrSFIGTaQOH2PFRI: "Step of the Wind",
});

/** An id of the 2024 books: the book and kind, then the English name, cut or padded with zeros to 16 characters. */
const SPELT_ID = /^(?:phb|mm|dmg)[a-z]{0,3}([A-Z][A-Za-z]+)(0*)$/;

/** @param {Named} item @returns {string} the id of the compendium's item that it is a copy of */
function sourceId({ _stats, flags }) {
  return (_stats?.compendiumSource ?? flags?.dnd5e?.sourceId ?? flags?.core?.sourceId ?? "").split(".").at(-1) ?? "";
}

/**
 * @param {Named} item  or an effect, or an actor
 * @returns {(name: string) => boolean} whether it is the one of that English name
 */
export function identify(item) {
  const { babele, ddbimporter, plutonium } = item.flags ?? {};
  const id = sourceId(item);
  const [, spelt = "", padding] = id.match(SPELT_ID) ?? [];
  // Plutonium's hash is such as "war%20caster_phb".
  const hashed = plutonium?.hash?.split("_")[0].replace(/%\w\w/g, "");
  const names = [item.identifier, item.name, babele?.originalName, ddbimporter?.originalName, hashed, OLD_IDS[id]];
  const keys = new Set([...names, spelt].flatMap(keysIn));
  const cut = spelt && !padding ? keyOf(spelt) : null;
  return (name) => keys.has(keyOf(name)) || (cut !== null && keyOf(name).startsWith(cut));
}

/**
 * @param {Named} item
 * @param {...string} names  in English, with any case and punctuation
 */
export function isA(item, ...names) {
  return names.some(identify(item));
}

/**
 * @param {Named} item
 * @returns {"2014" | "2024" | null} null if nothing on it says
 */
export function editionOf(item) {
  const { ddbimporter, plutonium } = item.flags ?? {};
  const rules = item.system?.source?.rules;
  if (rules === "2014" || rules === "2024") return rules;
  if (ddbimporter?.is2024 || plutonium?.hash?.endsWith("_xphb") || SPELT_ID.test(sourceId(item))) return "2024";
  return ddbimporter?.is2014 || plutonium?.hash?.endsWith("_phb") ? "2014" : null;
}
