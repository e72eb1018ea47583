/**
 * The protocol's names, as players say them.
 * @import { Attack, Grid, Modifier, Prompt, Rank, TokenState } from "../../client/protocol.js"
 */

/** @type {Record<Prompt["kind"] | "attack", string>} */
export const QUESTIONS = {
  advance: "Advance",
  dodge: "Dodge",
  slip: "Slip",
  halt: "Halt",
  opportunity: "Attack of opportunity",
  first_strike: "First Strike",
  attack: "Attack",
};

/** @type {Record<Rank, string>} */
export const RANKS = { front: "Front rank", back: "Back rank", air: "Air" };

/** @param {string} name such as `flat_footed` */
export function spoken(name) {
  const words = name.replace(/[_-]/g, " ");
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** @param {string | null} rule */
export function ruleName(rule) {
  return rule === "gm" ? "GM" : spoken(rule ?? "");
}

/** @param {number} number */
export function signed(number) {
  return number < 0 ? `−${-number}` : `+${number}`;
}

/**
 * @param {number} number
 * @param {string} noun
 */
export function count(number, noun) {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}

/** @param {string[]} names */
export function listed(names) {
  return new Intl.ListFormat("en-GB").format(names);
}

/** @param {Attack | Modifier} edge what the rules add to a roll, as "+2, advantage" */
export function edgeOf({ bonus, roll, ignore_shield }) {
  const parts = [bonus && signed(bonus), roll && roll !== "normal" && roll, ignore_shield && "no shield"];
  return parts.filter(Boolean).join(", ") || "+0";
}

/** @param {string} name "Goblin 2" is G2, and "Hill giant" HG */
export function initials(name) {
  const words = name.split(/[^\p{L}\p{N}]+/u).filter(Boolean);
  if (!words.length) return [...name.trim()][0] ?? "?";
  const last = words[words.length - 1];
  const second = words.length < 2 ? "" : /^\d\d?$/.test(last) ? last : [...last][0];
  return ([...words[0]][0] + second).toUpperCase();
}

/** @param {TokenState} token what is worth knowing of it at a glance */
export function tagsOf(token) {
  return [
    ...(token.hidden ? ["Hidden"] : []),
    ...token.stances.map(spoken),
    ...token.conditions.map(spoken),
    ...(token.elevation ? [`${Math.abs(token.elevation)} ft ${token.elevation > 0 ? "up" : "down"}`] : []),
  ];
}

/** @param {Grid} grid */
export function scaleOf(grid) {
  if (grid.kind === "gridless") return "Gridless, dots 5 ft apart";
  return `${grid.distance ?? 5} ${grid.units ?? "ft"} ${grid.kind === "hex" ? "hexes" : "squares"}`;
}
