/**
 * A creature's figures as a form, for editing in set-up and for pinning in play.
 * @import { TokenState } from "../../client/protocol.js"
 * @import { TableDriver } from "../fight/table-driver.js"
 * @import { Table } from "../fight/table.js"
 * @import { Choices, Props } from "../../client/views/controls.js"
 * @typedef {Props & {read(text: string): unknown, between?: string, sheet?: boolean}} Figure the rest are its control's
 */

import { hasRanks } from "../../client/ranks/ranks.js";
import { numberOr, withoutNulls } from "../../client/tools.js";
import { html } from "../../client/view.js";
import {
  byName,
  checkbox,
  fields,
  foldout,
  input,
  inWords,
  numberInput,
  select,
  withValue,
} from "../../client/views/controls.js";
import { BONUS, DAMAGE, FEET } from "../../client/views/weapons.js";
import { SIZES } from "../../client/words.js";
import { levelsOf } from "../map/map.js";

/** @type {Figure} */
const TEXT = { read: (text) => text.trim() || null };
/** @type {Figure} */
const NUMBER = { type: "number", read: (text) => numberOr(text, null) };
const SHEET = { ...NUMBER, ...BONUS, sheet: true };
const AMOUNT = { ...NUMBER, step: "any", required: true };
const SPEED = { ...AMOUNT, min: 0 };
const CELLS = { ...NUMBER, min: 0.5, max: 20, step: "any" };
/** The start of the name of each sense's control. */
const SENSE = "sense ";
/** How many of the figures are asked for at once. The rest are folded away. */
const FIRST = 12;

/** @type {Record<string, [label: string, figure: Figure]>} */
const FIGURES = {
  name: ["Name", { ...TEXT, required: true, pattern: String.raw`.*\S.*`, maxlength: 200 }],
  side: ["Side", TEXT],
  size: ["Size", TEXT],
  ac: ["AC", SHEET],
  hp: ["Hit points", { ...SHEET, min: 1, max: 100000, title: "When unhurt. Leave it empty to count them yourself." }],
  initiative: ["Initiative", AMOUNT],
  to_hit: ["Attack bonus", SHEET],
  damage: ["Damage dice", { ...TEXT, ...DAMAGE, sheet: true }],
  strikes: ["Attacks a turn", { ...SHEET, min: 1, max: 20, placeholder: "1" }],
  reach: ["Reach, ft", { ...AMOUNT, ...FEET }],
  speed: ["Speed, ft", SPEED],
  fly: ["Fly, ft", SPEED],
  str_mod: ["Str modifier", { ...NUMBER, ...BONUS, read: Number }],
  dex_mod: ["Dex modifier", { ...NUMBER, ...BONUS, read: Number }],
  proficiency: ["Proficiency", { ...NUMBER, min: 0, required: true }],
  str_save: ["Str save", SHEET],
  dex_save: ["Dex save", SHEET],
  shield: ["Shield's AC", { ...SHEET, min: 0 }],
  escape_dc: ["Escape DC", { ...SHEET, min: 0, title: "To break free of its grapple. Empty goes by the rulebook." }],
  grapples_up_to: ["Grapples up to", { ...TEXT, sheet: true, none: "The rulebook's size" }],
  reaches: [
    "Other reaches",
    { read: numbersIn, placeholder: "5, 10", pattern: String.raw`[\s,]*(\d+(\.\d+)?[\s,]*)*` },
  ],
  min_reach: ["Least reach", { ...AMOUNT, ...FEET }],
  cr: ["Challenge", { ...SPEED, required: false }],
  cells: [
    "Hexes filled",
    {
      read: (text) => text.match(/-?\d+,-?\d+/g)?.map(numbersIn) ?? null,
      between: " ",
      pattern: String.raw`\s*(-?\d+,-?\d+\s*)+`,
      title: "Offsets as q,r with spaces between, such as 0,0 1,0. Empty goes by size.",
    },
  ],
  width: ["Width, cells", CELLS],
  length: ["Length, cells", CELLS],
  elevation: ["Elevation, ft", AMOUNT],
  level: ["Level", { ...TEXT, placeholder: "Main", list: "levels" }],
  mount: ["Rides", { ...TEXT, none: "Nothing" }],
  immune: ["Immune to", { read: wordsIn, placeholder: "prone, grappled" }],
};

/** @type {(text: string) => string[]} */
function wordsIn(text) {
  return text.toLowerCase().match(/[^\s,]+/g) ?? [];
}

/**
 * @param {TableDriver} fight
 * @param {TokenState} token
 */
function onlyConditions({ catalogue }, { immune = [] }) {
  const known = [...immune, ...(catalogue?.conditions ?? []).map(({ name }) => name)];
  return withValue((text, control) => {
    const odd = wordsIn(text).find((word) => !known.includes(word));
    control.setCustomValidity(odd ? `“${odd}” is not a condition that these rules know.` : "");
  });
}

/** @param {string} text */
function numbersIn(text) {
  return text.match(/-?[\d.]+/g)?.map(Number) ?? [];
}

/**
 * @param {TokenState} token
 * @param {string} name
 */
export function shown(token, name) {
  if (name.startsWith(SENSE)) return `${token.senses?.[name.slice(SENSE.length)] ?? ""}`;
  const value = /** @type {Record<string, unknown>} */ ({ ...token, ...token.sheet })[name] ?? "";
  return Array.isArray(value) ? value.join(FIGURES[name][1].between ?? ", ") : `${value}`;
}

/**
 * @param {Table} table
 * @param {TokenState} token
 */
export function figures({ fight }, token) {
  const { rules, grid } = fight.state;
  const otherGrid = grid.kind === "hex" ? ["width", "length"] : ["cells"];
  const absent = hasRanks(rules) ? ["cells", "width", "length", "elevation", "level", "mount"] : otherGrid;
  /** @type {Record<string, Choices>} */
  const choices = {
    size: inWords(SIZES),
    grapples_up_to: inWords(SIZES),
    mount: byName(fight.tokens.filter(({ id, mount }) => id !== token.id && !mount)),
  };
  const controls = Object.entries(FIGURES).map(([name, [label, { read, between, sheet, ...rest }]]) => {
    if (absent.includes(name)) return null;
    const props = { name, value: shown(token, name), ...rest, ...(name === "side" && sideProps(fight)) };
    if (name === "immune") return input(label, { ...props, oninput: onlyConditions(fight, token) });
    return name in choices ? select(label, choices[name], props) : input(label, props);
  });
  const senses = fight.inForce(fight.catalogue?.senses).map(({ name, title, about }) => {
    const props = { name: SENSE + name, value: shown(token, SENSE + name), title: about };
    return numberInput(`${title}, ft`, { min: 0, max: 100000, step: "any", placeholder: "None", ...props });
  });
  return [
    fields(controls.slice(0, FIRST)),
    checkbox("Hidden from players", { name: "hidden", checked: Boolean(token.hidden) }),
    senses.length > 0 && foldout("Senses", fields(senses)),
    foldout("More figures", fields(controls.slice(FIRST, -1)), controls.at(-1)),
    sideSuggestions(fight),
    suggestions("levels", levelsOf(fight.state)),
  ];
}

/** @param {TableDriver} fight */
const sidesOf = (fight) => [...fight.tokens.map(({ side }) => side), "party", "foes"];

/** @param {TableDriver} fight */
export const sideSuggestions = (fight) => suggestions("sides", sidesOf(fight));

/**
 * A side takes the spelling that it already has, or else "Party" and "party" would be enemies.
 * @param {TableDriver} fight
 * @param {(side: string) => unknown} [set]
 */
export function sideProps(fight, set) {
  const onchange = withValue((text, control) => {
    control.value = sidesOf(fight).find((side) => side?.toLowerCase() === text.trim().toLowerCase()) ?? text.trim();
    set?.(control.value);
  });
  return { placeholder: "None", list: "sides", maxlength: 200, onchange };
}

/**
 * @param {string} id
 * @param {(string | null)[]} values
 */
function suggestions(id, values) {
  return html`<datalist id=${id}>
    ${[...new Set(values)].map((value) => value && html`<option value=${value} />`)}
  </datalist>`;
}

/**
 * @param {TokenState} token
 * @param {Record<string, string>} values the form's
 * @param {string} [only] the name of the one control to heed
 * @returns {Record<string, any>} the fields that the form changes; a figure cleared from the sheet is null
 */
export function readFigures(token, values, only) {
  /** @type {Record<string, any>} */
  const changed = {};
  for (const [name, [, { read, sheet }]] of Object.entries(FIGURES)) {
    if (!(name in values) || (only ?? name) !== name || values[name] === shown(token, name)) continue;
    if (sheet) changed.sheet = { ...changed.sheet, [name]: read(values[name]) };
    else changed[name] = read(values[name]);
  }
  for (const [name, text] of Object.entries(values)) {
    if (!name.startsWith(SENSE) || (only ?? name) !== name || text === shown(token, name)) continue;
    const ranges = { ...(changed.senses ?? token.senses), [name.slice(SENSE.length)]: Number(text) || null };
    changed.senses = withoutNulls(ranges);
  }
  const has = [...(token.traits ?? []), ...(token.features ?? [])];
  if (changed.sheet?.shield && !has.includes("shield")) changed.features = [...(token.features ?? []), "shield"];
  const hidden = "hidden" in values;
  if ((only ?? "hidden") === "hidden" && hidden !== Boolean(token.hidden)) changed.hidden = hidden;
  // The state spells out a space that came from the size, and a new size must not inherit it.
  if ("size" in changed) return { width: null, length: null, cells: null, ...changed };
  // Left unsaid, the length would follow the width.
  return changed.width ? { length: token.length, ...changed } : changed;
}
