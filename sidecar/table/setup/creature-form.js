/**
 * A creature's figures as a form, for editing in set-up and for pinning in play.
 * @import { TokenState } from "../../client/protocol.js"
 * @import { Table } from "../fight/table.js"
 * @import { Props } from "../../client/views/controls.js"
 * @typedef {Props & {read(text: string): unknown, between?: string, sheet?: boolean}} Figure the rest are its control's
 */

import { DICE } from "../../client/dice.js";
import { hasRanks } from "../../client/ranks/ranks.js";
import { numberOr } from "../../client/tools.js";
import { html } from "../../client/view.js";
import { byName, checkbox, fields, input, inWords, select } from "../../client/views/controls.js";
import { SIZES } from "../../client/words.js";
import { levelsOf } from "../map/map.js";

/** @type {Figure} */
const TEXT = { read: (text) => text.trim() || null };
/** @type {Figure} */
const NUMBER = { type: "number", read: (text) => numberOr(text, null) };
const SHEET = { ...NUMBER, sheet: true };
const AMOUNT = { ...NUMBER, step: "any", required: true };
const FEET = { ...AMOUNT, min: 0 };
const CELLS = { ...NUMBER, min: 0.5, max: 20, step: "any" };

/** @type {Record<string, [label: string, figure: Figure]>} */
const FIGURES = {
  name: ["Name", { ...TEXT, required: true, maxlength: 200 }],
  side: ["Side", { ...TEXT, placeholder: "None", list: "sides" }],
  size: ["Size", TEXT],
  reach: ["Reach, ft", FEET],
  reaches: [
    "Other reaches",
    { read: numbersIn, placeholder: "5, 10", pattern: String.raw`[\s,]*(\d+(\.\d+)?[\s,]*)*` },
  ],
  min_reach: ["Least reach", FEET],
  initiative: ["Initiative", AMOUNT],
  speed: ["Speed, ft", FEET],
  fly: ["Fly, ft", FEET],
  str_mod: ["Str modifier", { ...NUMBER, read: Number }],
  dex_mod: ["Dex modifier", { ...NUMBER, required: true }],
  ac: ["AC", SHEET],
  shield: ["Of it, the shield", { ...SHEET, min: 0 }],
  to_hit: ["Attack bonus", SHEET],
  damage: ["Damage dice", { ...TEXT, sheet: true, placeholder: "1d8+3", pattern: DICE }],
  str_save: ["Str save", SHEET],
  dex_save: ["Dex save", SHEET],
  proficiency: ["Proficiency", { ...NUMBER, min: 0, required: true }],
  cr: ["Challenge", { ...FEET, required: false }],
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
  immune: ["Immune to", { read: (text) => text.toLowerCase().match(/[^\s,]+/g) ?? [], placeholder: "prone, grappled" }],
};

/** @param {string} text */
function numbersIn(text) {
  return text.match(/-?[\d.]+/g)?.map(Number) ?? [];
}

/**
 * @param {TokenState} token
 * @param {string} name
 */
function shown(token, name) {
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
  const choices = {
    size: inWords(SIZES),
    mount: byName(fight.tokens.filter(({ id, mount }) => id !== token.id && !mount)),
  };
  const controls = Object.entries(FIGURES).map(([name, [label, { read, between, sheet, ...rest }]]) => {
    if (absent.includes(name)) return null;
    const props = { name, value: shown(token, name), ...rest };
    return name === "size" || name === "mount" ? select(label, choices[name], props) : input(label, props);
  });
  return [
    fields(controls.slice(0, -1)),
    controls.at(-1),
    checkbox("Hidden from players", { name: "hidden", checked: Boolean(token.hidden) }),
    suggestions("sides", ["party", "foes", ...fight.tokens.map(({ side }) => side)]),
    suggestions("levels", levelsOf(fight.state)),
  ];
}

/**
 * @param {string} id
 * @param {(string | null)[]} values
 */
export function suggestions(id, values) {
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
  const hidden = "hidden" in values;
  if ((only ?? "hidden") === "hidden" && hidden !== Boolean(token.hidden)) changed.hidden = hidden;
  // The state spells out a space that came from the size, and a new size must not inherit it.
  if ("size" in changed) return { width: null, length: null, cells: null, ...changed };
  // Left unsaid, the length would follow the width.
  return changed.width ? { length: token.length, ...changed } : changed;
}
