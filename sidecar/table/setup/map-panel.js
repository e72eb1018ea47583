/**
 * The drawing tools, the grid and its scale, and levels.
 * @import { Grid } from "../../client/protocol.js"
 * @import { Table } from "../fight/table.js"
 * @import { Child } from "../../client/view.js"
 * @import { Icon } from "../../client/views/icons.js"
 */

import { numberOr } from "../../client/tools.js";
import { html } from "../../client/view.js";
import {
  bound,
  button,
  checkbox,
  fields,
  form,
  input,
  note,
  numberInput,
  section,
  select,
  submit,
} from "../../client/views/controls.js";
import { icon } from "../../client/views/icons.js";
import { Pen } from "./drawing.js";

export const GRID_KINDS = Object.entries({ square: "Squares", hex: "Hexes", gridless: "Gridless" });
const UNITS = Object.entries({ ft: "Feet", m: "Metres" });

const PAINT = "Click or drag over cells.";
/** @type {[Icon, string, string][]} */
const TOOLS = [
  ["move", "Move", "Drag creatures into place, and the ground to pan."],
  ["wall", "Wall", "Drag from corner to corner, or click each end."],
  ["low", "Low wall", "A low wall or a window stops steps and not attacks."],
  ["one_way", "One-way", "The arrows show the way through. Draw it backwards to turn it round."],
  ["difficult", "Difficult", PAINT],
  ["hazard", "Hazard", PAINT],
  ["drop", "Drop", PAINT],
  ["solid", "Solid", PAINT],
  ["erase", "Erase", "Click or drag over walls and terrain."],
];

/** @param {Table} table */
export function mapPanel(table) {
  const held = table.pen?.tool ?? "move";
  const tools = TOOLS.map(([tool, label]) => {
    const take = () => Object.assign(table, { pen: tool === "move" ? null : new Pen(table, tool) });
    return button([icon(tool), label], take, { "aria-pressed": tool === held });
  });
  return html`<div class="stack">
    <div class="tools" role="group" aria-label="Tools">${tools}</div>
    ${note(TOOLS.find(([tool]) => tool === held)?.[2])}
    ${section("Grid", gridFields(table))}
    ${section(
      "Levels",
      note("Creatures on different levels do not meet. A level lasts while something stands on it."),
      form(
        { class: "inline" },
        ({ level }, element) => {
          table.level = level.trim() || null;
          element.reset();
        },
        input("New level", { name: "level", placeholder: "Gallery", required: true, maxlength: 200 }),
        submit("Show it"),
      ),
      table.level !== null && checkbox(`Draw on ${table.level} only`, bound(table, "thisLevelOnly")),
    )}
  </div>`;
}

/** @param {Table} table */
function gridFields({ fight }) {
  const { grid } = fight.state;
  const change = (/** @type {Record<string, unknown>} */ changes) =>
    fight.send("gm.edit", (state) => ({ grid: ofItsKind({ ...state.grid, ...changes }), refit: true }));
  /** @type {(label: string, name: "width" | "height" | "distance" | "tolerance", props: object) => Child} */
  const number = (label, name, props) =>
    numberInput(label, {
      value: grid[name] ?? "",
      set: (text) => change({ [name]: numberOr(text, undefined) }),
      ...props,
    });
  const units = (/** @type {string} */ units) => change({ units, distance: units === "m" ? 1.5 : 5 });
  return [
    fields(
      select("Kind", GRID_KINDS, { value: grid.kind, set: (kind) => change({ kind }) }),
      grid.kind === "gridless"
        ? number("Tolerance, ft", "tolerance", { min: 0, step: "any", placeholder: 1 })
        : [
            number("One cell is", "distance", { min: 0.1, step: "any", placeholder: 5 }),
            select("Units", UNITS, { value: grid.units ?? "ft", set: units }),
          ],
      grid.kind !== "hex" && [
        number("Map width", "width", { min: 1, placeholder: "No edge" }),
        number("Map height", "height", { min: 1, placeholder: "No edge" }),
      ],
    ),
    grid.kind === "hex" &&
      checkbox("Flat tops, in columns", { checked: Boolean(grid.columns), set: (columns) => change({ columns }) }),
  ];
}

/** @param {Grid} grid less the fields that its kind does not take */
function ofItsKind({ kind, width, height, distance, units, tolerance, columns }) {
  return {
    square: { kind, width, height, distance, units },
    hex: { kind, distance, units, columns },
    gridless: { kind, width, height, tolerance },
  }[kind];
}
