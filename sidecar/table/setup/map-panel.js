/**
 * The drawing tools, the picture, the grid and its scale, and levels.
 * @import { Picture, State } from "../../client/protocol.js"
 * @import { Table } from "../fight/table.js"
 * @import { Child } from "../../client/view.js"
 * @import { Icon } from "../../client/views/icons.js"
 */

import { recall, remember } from "../../client/memory.js";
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
  row,
  section,
  select,
  submit,
} from "../../client/views/controls.js";
import { icon } from "../../client/views/icons.js";
import { openFileButton } from "../start/opening.js";
import { Pen, SECRETS } from "./drawing.js";
import { edgesRound, GRID_KINDS, ofItsKind } from "./grids.js";

const UNITS = Object.entries({ ft: "Feet", m: "Metres" });

const PAINT = "Click or drag over cells.";
/** @type {[Icon, string, string][]} */
const TOOLS = [
  ["move", "Move", "Drag creatures into place, and the ground to pan."],
  ["wall", "Wall", "Drag from corner to corner, or click each end."],
  ["door", "Door", "Draw it as a wall, or over one. A click on its handle opens or shuts it."],
  ["low", "Low wall", "A low wall or a window stops steps and not attacks."],
  ["one_way", "One-way", "The arrows show the way through. Draw it backwards to turn it round."],
  ["curtain", "Curtain", "A curtain stops sight, and neither steps nor attacks."],
  ["difficult", "Difficult", PAINT],
  ["hazard", "Hazard", PAINT],
  ["drop", "Drop", PAINT],
  ["solid", "Solid", PAINT],
  ["obscured", "Fog", "Fog or darkness: nobody sees into, out of or through it. It lies over other terrain."],
  ["erase", "Erase", "Click or drag over walls and terrain. Fog comes off first, then secrets, then the ground."],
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
    ${SECRETS.includes(held) && checkbox("Secret from players until a creature enters it", bound(table, "paintsSecretly"))}
    ${section("Picture", pictureFields(table))}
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
function pictureFields(table) {
  const { fight, camera } = table;
  const { picture } = fight.state;
  const opener = openFileButton("Open a map or picture", fight.client, table);
  if (!picture)
    return [row(opener), note("Or drop one here: a Universal VTT map, a Foundry scene, a PNG, JPEG or WebP.")];
  /** @type {(label: string, name: Exclude<keyof Picture, "id">, props?: object) => Child} */
  const number = (label, name, props) => {
    /** @type {(value: number, state: State) => Record<string, unknown>} */
    const linedUp = (value, state) => {
      const old = state.picture ?? picture;
      const lying = { ...old, ...(name === "width" && { height: (old.height * value) / old.width }), [name]: value };
      const grid = edgesRound(lying, state);
      const filled = Object.values(state.tokens).reduce((sum, { width, length }) => sum + width * length, 0);
      // Edges with no room inside would pile the creatures up, and a better number would not part them again.
      const isCramped = (grid.width ?? Infinity) * (grid.height ?? Infinity) < 2 * filled;
      return isCramped ? { picture: lying } : { picture: lying, grid, refit: true };
    };
    const set = async (/** @type {string} */ text) => {
      await fight.send("gm.edit", (state) => linedUp(Number(text), state));
      // A shift is judged close up, so the view is left as it is.
      if (name === "width") camera.unsettle();
    };
    return numberInput(label, { value: Number(picture[name].toFixed(3)), required: true, step: "any", set, ...props });
  };
  const cells = { min: 1, max: 1000, step: "any" };
  return [
    note("Count the cells across the picture, then shift it until its lines meet the grid's."),
    html`<div class="fields pairs">
      ${number("Cells across", "width", cells)}${number("Cells down", "height", cells)}
      ${number("Shift right, cells", "x")}${number("Shift down, cells", "y")}
    </div>`,
    row(
      opener,
      button([icon("trash"), "Remove"], () => fight.send("gm.edit", { picture: null }), { class: "quiet" }),
    ),
  ];
}

/** @param {Table} table */
function gridFields({ fight }) {
  const { grid } = fight.state;
  const change = (/** @type {Record<string, unknown>} */ changes) =>
    fight.send("gm.edit", (state) => {
      // Hexes have no edges and a gridless map no scale, so those wait here for a grid that takes them.
      const all = {
        ...JSON.parse(recall("localStorage", `grid ${fight.id}`) ?? "{}"),
        ...ofItsKind(state.grid),
        ...changes,
      };
      if (changes.kind) remember("localStorage", `grid ${fight.id}`, JSON.stringify(all));
      // On a new grid the picture is squeezed to stay under what is drawn on it. With nothing there it keeps its shape.
      const picture = state.walls.length || state.terrain.length ? undefined : state.picture;
      return { grid: ofItsKind(all), picture, refit: true };
    });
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
