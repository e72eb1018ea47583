/**
 * The protocol's names, as players say them.
 * @import { Attack, Catalogue, Grid, Modifier, TokenState } from "./protocol.js"
 */

import { language, say } from "./language.js";

export const SIZES = /** @type {const} */ (["tiny", "small", "medium", "large", "huge", "gargantuan"]);

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {string} name such as `flat_footed` */
export function spoken(name) {
  return capitalised(name.replace(/[_-]/g, " ").replace(/\b(dc|gm)\b/g, (short) => short.toUpperCase()));
}

/**
 * @param {Catalogue | null | undefined} catalogue
 * @param {string} rule a house rule goes by its short name, and a part of the rulebooks by its title
 */
export const ruleName = (catalogue, rule) =>
  catalogue?.standard?.find(({ name }) => name === rule)?.title ?? spoken(rule);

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
  return new Intl.ListFormat(language()).format(names);
}

/** @param {unknown[]} facts those that hold, in one line; no number is parted from its word */
export function dotted(facts) {
  return facts
    .filter(Boolean)
    .join(" · ")
    .replace(/(?<=\p{L}) (?=\d)/gu, "\u00a0");
}

/** @param {string | undefined} roll */
export const edgeWord = (roll) =>
  roll === "advantage" ? say`advantage` : roll === "disadvantage" && say`disadvantage`;

/** @param {Attack | Modifier} edge what the rules add to a roll, as "+2, advantage" */
export function edgeOf({ bonus, roll, ignore_shield }) {
  const parts = [bonus && signed(bonus), edgeWord(roll), ignore_shield && say`no shield`];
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

/** @type {(name: string) => [stem: string, mark: string]} less its number or letter, and that with its space */
export function markedOff(name) {
  const [mark = ""] = name.match(/ #?(\d{1,3}|[A-Z]{1,2})$/) ?? [];
  return [name.slice(0, name.length - mark.length), mark];
}

/** @param {TokenState} token what is worth knowing of it at a glance */
export function tagsOf(token) {
  return [
    ...(token.hidden ? [say`Hidden`] : []),
    ...token.stances.map(spoken),
    ...token.conditions.map(spoken),
    ...(token.elevation
      ? [token.elevation > 0 ? say`${token.elevation} ft up` : say`${-token.elevation} ft down`]
      : []),
  ];
}

/** @param {Grid} grid */
export function scaleOf(grid) {
  if (grid.kind === "gridless") return say`Gridless, dots 5 ft apart`;
  const across = `${grid.distance ?? 5} ${grid.units ?? "ft"}`;
  return grid.kind === "hex" ? say`${across} hexes` : say`${across} squares`;
}

/** @returns {Record<Attack["kind"], string>} */
const attacks = () => ({
  melee: say`Melee attack`,
  ranged: say`Ranged attack`,
  shove: say`Shove`,
  grapple: say`Grapple`,
});

/** The label of the button that starts each kind of attack. @returns {Record<Attack["kind"], string>} */
export const attackKinds = () => ({ ...attacks(), melee: say`Attack`, ranged: say`Shoot` });

/** @param {{kind: string}} attack whether it is rolled against armour; the others succeed or fail on somebody's word */
export const isRolled = ({ kind }) => kind === "melee" || kind === "ranged";

/**
 * @param {Pick<Attack, "kind" | "cause">} attack
 * @param {(kind: string) => string} label names a kind of question
 */
export function attackName({ kind, cause }, label) {
  return cause === "action" ? attacks()[kind] : label(cause);
}
