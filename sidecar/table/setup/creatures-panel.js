/**
 * Adds, edits and removes creatures.
 * @import { State, TokenState } from "../../client/protocol.js"
 * @import { Table } from "../fight/table.js"
 */
import {
  button,
  checkbox,
  deleteButton,
  foldout,
  form,
  input,
  note,
  row,
  section,
  select,
  submit,
  withValue,
} from "../kit/controls.js";
import { die } from "../kit/dice.js";
import { h } from "../kit/dom.js";
import { icon } from "../kit/icons.js";
import { portrait } from "../map/sides.js";
import { nameplate } from "../panels/creature.js";
import { figures, readFigures, suggestions } from "./creature-form.js";
import { roomFinder } from "./placing.js";
import { ATTRIBUTION, CREATURES } from "./srd.js";

/** @param {Table} table */
export function creaturesPanel(table) {
  const { fight } = table;
  const edited = fight.token(table.editing);
  if (edited) return editor(table, edited);
  const rollInitiative = () =>
    fight.send("scene.update", () => ({
      tokens: fight.tokens.map(({ id, dex_mod }) => ({ id, initiative: die(20) + (dex_mod ?? 0) })),
    }));
  const entry = (/** @type {TokenState} */ token) =>
    h(
      "li.line",
      { key: token.id },
      portrait(table, token),
      h("span.spring", null, h("strong", null, token.name), " ", h("span.note", null, token.side)),
      button("Edit", () => table.press(token), { class: "quiet", "aria-label": `Edit ${token.name}` }),
    );
  return h(
    "div.stack",
    null,
    form(
      { class: "inline" },
      ({ kind, side }) => fight.send("scene.update", (state) => ({ tokens: [newToken(table, state, kind, side)] })),
      select(
        "Creature",
        [["", "Blank"], ...CREATURES.map(({ name }) => /** @type {[string, string]} */ ([name, name]))],
        {
          name: "kind",
        },
      ),
      input("Side", { name: "side", value: "foes", placeholder: "None", list: "sides" }),
      submit([icon("plus"), "Add"], { class: "primary" }),
      suggestions("sides", ["party", "foes", ...fight.tokens.map(({ side }) => side)]),
    ),
    fight.tokens.length > 0
      ? [
          section("On the board", h("ul.list", null, fight.tokens.map(entry))),
          section(
            "Turns",
            row(button([icon("die"), "Roll initiative"], rollInitiative)),
            checkbox("Each side takes its turn together", {
              checked: table.bySides,
              onchange: withValue((_, { checked }) => table.takeTurnsBySides(checked)),
            }),
          ),
        ]
      : note("Add the party and their foes, drag them into place, then press Play."),
    foldout("Creatures from the SRD 5.1, CC BY 4.0", note(ATTRIBUTION)),
  );
}

/**
 * @param {Table} table
 * @param {State} state
 * @param {string} kind
 * @param {string} side
 */
function newToken(table, state, kind, side) {
  const creature = CREATURES.find(({ name }) => name === kind) ?? {
    name: "Creature",
    size: /** @type {const} */ ("medium"),
  };
  const names = Object.values(state.tokens).map(({ name }) => name);
  for (let number = 1; ; number++) {
    const name = number > 1 ? `${creature.name} ${number}` : creature.name;
    const id = name.toLowerCase().replaceAll(" ", "-");
    if (id in state.tokens || names.includes(name)) continue;
    const at = roomFinder(table, state)(creature.size);
    return { ...creature, id, name, at, side: side.trim() || null, level: table.level };
  }
}

/**
 * @param {Table} table
 * @param {TokenState} token
 */
function editor(table, token) {
  const { fight } = table;
  const onchange = (/** @type {Event} */ event) => {
    const control = /** @type {HTMLInputElement} */ (event.target);
    if (!control.reportValidity()) return;
    const values = /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(control.form ?? undefined)));
    fight.send("scene.update", () => {
      const changes = readFigures(fight.token(token.id) ?? token, values, control.name);
      // It climbs into the saddle, so that getting off later leaves it where the mount then is.
      const mount = control.name === "mount" ? fight.token(values.mount) : undefined;
      return { tokens: [{ id: token.id, ...changes, ...(mount?.at && { at: mount.at, level: mount.level }) }] };
    });
  };
  const remove = () =>
    fight.send("scene.update", () => ({
      remove: [token.id],
      tokens: fight.tokens.filter(({ mount }) => mount === token.id).map(({ id }) => ({ id, mount: null })),
    }));
  const pins = fight.state.overrides.filter(({ op, token: id }) => op === "pin" && id === token.id);
  return h(
    "div.stack",
    { key: token.id },
    row(
      button([icon("back"), "All creatures"], () => Object.assign(table, { editing: null }), { class: "quiet" }),
      h("span.spring"),
      deleteButton([icon("trash"), "Delete"], `Delete ${token.name}`, remove),
    ),
    nameplate(table, token),
    pins.map(({ reason }) => h("p.caution", null, icon("info"), `A pin stands over this form. ${reason}`)),
    form({ class: "stack", "aria-label": `Figures of ${token.name}`, onchange }, () => {}, figures(table, token)),
  );
}
