/**
 * A creature's figures as a form, for editing in set-up and for pinning in play.
 * @import { TokenState } from "../../client/protocol.js"
 * @import { Table } from "../fight/table.js"
 * @import { Child } from "../../client/view.js"
 */

import { DICE } from "../../client/dice.js";
import { hasRanks } from "../../client/ranks/ranks.js";
import { html } from "../../client/view.js";
import { byName, checkbox, fields, input, inWords, numberInput, select } from "../../client/views/controls.js";
import { SIZES } from "../../client/words.js";
import { levelsOf } from "../map/map.js";

const NUMBERS = ["reach", "min_reach", "speed", "fly", "elevation", "initiative", "str_mod", "dex_mod", "proficiency"];
const FEET = String.raw`[\s,]*(\d+(\.\d+)?[\s,]*)*`;
const HEX_OFFSETS = String.raw`\s*(-?\d+,-?\d+\s*)+`;

/**
 * @param {Table} table
 * @param {TokenState} token
 */
export function figures({ fight }, token) {
  const values = /** @type {Record<string, any>} */ ({ ...token, ...token.sheet });
  /** @type {(label: string, name: string, props?: Record<string, unknown>) => Child} */
  const number = (label, name, props) =>
    numberInput(label, { name, value: values[name] ?? "", required: NUMBERS.includes(name), ...props });
  const mounts = byName(fight.others(token).filter(({ mount }) => !mount));
  const mapped = !hasRanks(fight.state.rules);
  const { kind } = fight.state.grid;
  const feet = { min: 0, step: "any" };
  const cells = { min: 0.5, max: 20, step: "any" };
  return [
    fields(
      input("Name", { name: "name", value: token.name, required: true, maxlength: 200 }),
      input("Side", { name: "side", value: token.side ?? "", placeholder: "None", list: "sides" }),
      select("Size", inWords(SIZES), { name: "size", value: token.size }),
      number("Reach, ft", "reach", feet),
      input("Other reaches", {
        name: "reaches",
        value: token.reaches?.join(", ") ?? "",
        placeholder: "5, 10",
        pattern: FEET,
      }),
      number("Least reach", "min_reach", feet),
      number("Initiative", "initiative", { step: "any" }),
      number("Speed, ft", "speed", feet),
      number("Fly, ft", "fly", feet),
      number("Str modifier", "str_mod", { required: false }),
      number("Dex modifier", "dex_mod"),
      number("AC", "ac"),
      number("Of it, the shield", "shield", { min: 0 }),
      number("Attack bonus", "to_hit"),
      input("Damage dice", { name: "damage", value: values.damage ?? "", placeholder: "1d8+3", pattern: DICE }),
      number("Str save", "str_save"),
      number("Dex save", "dex_save"),
      number("Proficiency", "proficiency", { min: 0 }),
      number("Challenge", "cr", feet),
      mapped && [
        kind === "hex"
          ? input("Hexes filled", {
              name: "cells",
              value: token.cells?.join(" ") ?? "",
              pattern: HEX_OFFSETS,
              title: "Offsets as q,r with spaces between, such as 0,0 1,0. Empty goes by size.",
            })
          : [number("Width, cells", "width", cells), number("Length, cells", "length", cells)],
        number("Elevation, ft", "elevation", { step: "any" }),
        input("Level", { name: "level", value: token.level ?? "", placeholder: "Main", list: "levels" }),
        select("Rides", [["", "Nothing"], ...mounts], { name: "mount", value: token.mount ?? "" }),
      ],
    ),
    input("Immune to", { name: "immune", value: token.immune?.join(", ") ?? "", placeholder: "prone, grappled" }),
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
 * @returns {Record<string, unknown>} the token's fields that the form changes
 */
export function readFigures(token, values, only) {
  const text = (/** @type {string} */ name) => values[name].trim() || null;
  const number = (/** @type {string} */ name) => (values[name] === "" ? null : Number(values[name]));
  const sheet = {
    ...Object.fromEntries(
      ["ac", "shield", "to_hit", "str_save", "dex_save"].map((name) => [name, number(name) ?? undefined]),
    ),
    damage: text("damage") ?? undefined,
  };
  /** @type {Record<string, unknown>} */
  const read = {
    size: values.size,
    hidden: "hidden" in values,
    reaches: values.reaches.match(/[\d.]+/g)?.map(Number) ?? [],
    immune: values.immune.toLowerCase().match(/[^\s,]+/g) ?? [],
    sheet,
  };
  for (const name of ["name", "side", "level", "mount"]) if (name in values) read[name] = text(name);
  for (const name of [...NUMBERS, "cr", "width", "length"]) if (name in values) read[name] = number(name);
  read.str_mod ??= token.str_mod ?? null;
  if ("cells" in values)
    read.cells = values.cells.match(/-?\d+,-?\d+/g)?.map((pair) => pair.split(",").map(Number)) ?? null;

  const field = only && (only in sheet ? "sheet" : only);
  const was = /** @type {Record<string, unknown>} */ ({ sheet: {}, ...token });
  const changed = Object.fromEntries(
    Object.entries(read).filter(([name, value]) => (field ?? name) === name && !alike(value, was[name] ?? null)),
  );
  // The state spells out a space that came from the size, and a new size must not inherit it.
  if ("size" in changed) return { width: null, length: null, cells: null, ...changed };
  // Left unsaid, the length would follow the width.
  return "width" in changed && changed.width !== null ? { length: read.length, ...changed } : changed;
}

/**
 * Order counts in neither a list nor a sheet.
 * @param {unknown} a
 * @param {unknown} b
 */
function alike(a, b) {
  const [left, right] = [a, b].map((value) => {
    if (value === null || typeof value !== "object") return JSON.stringify(value);
    const parts = Array.isArray(value) ? value : Object.entries(value).filter(([, part]) => part != null);
    return parts.map(String).sort().join(" ") || "null";
  });
  return left === right;
}
