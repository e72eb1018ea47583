/**
 * Adds, edits and removes creatures.
 * @import { State, Token, TokenState } from "../../client/protocol.js"
 * @import { Table } from "../fight/table.js"
 */

import { die } from "../../client/dice.js";
import { tellApart } from "../../client/numbering.js";
import { toggled, withoutNulls } from "../../client/tools.js";
import { html, redraw } from "../../client/view.js";
import {
  button,
  byName,
  caution,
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
} from "../../client/views/controls.js";
import { icon } from "../../client/views/icons.js";
import { featureChoices } from "../../client/views/overrides.js";
import { nameplate } from "../panels/creature.js";
import { figures, readFigures, suggestions } from "./creature-form.js";

/** @type {{attribution: string, creatures: (Partial<Token> & {name: string})[]}} */
const SRD = { attribution: "", creatures: [] };
fetch(new URL("srd.json", import.meta.url)).then(async (response) => {
  Object.assign(SRD, await response.json());
  redraw();
});

/** @param {Table} table */
export function creaturesPanel(table) {
  const { fight } = table;
  const edited = fight.token(table.editing);
  if (edited) return editor(table, edited);
  const rollInitiative = () =>
    fight.send("gm.edit", () => ({
      tokens: fight.tokens.map(({ id, dex_mod }) => ({ id, initiative: die(20) + (dex_mod ?? 0) })),
    }));
  const entry = (/** @type {TokenState} */ token) =>
    html`<li class="line" key=${token.id}>
      ${table.portrait(token)}
      <span class="spring"><strong>${token.name}</strong> <span class="note">${token.side}</span></span>
      ${button("Edit", () => table.press(token), { class: "quiet", "aria-label": `Edit ${token.name}` })}
    </li>`;
  const kinds = byName(SRD.creatures.map(({ name }) => ({ id: name, name })));
  const bySides = {
    checked: fight.state.by_sides,
    set: (/** @type {boolean} */ on) => fight.send("gm.edit", { by_sides: on }),
  };
  const roster = [
    section("On the board", html`<ul class="list">${fight.tokens.map(entry)}</ul>`),
    section(
      "Turns",
      row(button([icon("die"), "Roll initiative"], rollInitiative)),
      checkbox("Each side takes its turn together", bySides),
    ),
  ];
  return html`<div class="stack">
    ${form(
      { class: "inline" },
      ({ kind, side }) => fight.send("gm.edit", () => adding(table, kind, side), "add"),
      select("Creature", kinds, { name: "kind", none: "Blank" }),
      input("Side", { name: "side", value: "foes", placeholder: "None", list: "sides" }),
      submit([icon("plus"), "Add"], { class: "primary" }),
      suggestions("sides", ["party", "foes", ...fight.tokens.map(({ side }) => side)]),
    )}
    ${fight.tokens.length ? roster : note("Add the party and their foes, drag them into place, then press Play.")}
    ${foldout("Creatures from the SRD 5.1, CC BY 4.0", note(SRD.attribution))}
  </div>`;
}

/**
 * @param {Table} table
 * @param {string} kind
 * @param {string} side
 */
function adding({ fight: { state }, level, middle }, kind, side) {
  const creature = SRD.creatures.find(({ name }) => name === kind) ?? { name: "Creature" };
  const stem = creature.name.toLowerCase().replaceAll(" ", "-");
  let id = stem;
  for (let number = 2; id in state.tokens; number++) id = `${stem}-${number}`;
  return { tokens: withNumbers(state, { ...creature, id, side: side.trim() || null, level }), near: middle };
}

/**
 * The change, and new numbers for those of its name, so that those in sight count from 1 with no gap.
 * @param {State} state
 * @param {Partial<Token> & {id: string}} change
 */
function withNumbers({ tokens }, change) {
  const all = Object.values({ ...tokens, [change.id]: { ...tokens[change.id], ...change } });
  const stem = (name = "") => name.replace(/ \d+$/, "");
  const name = stem(change.name ?? tokens[change.id].name);
  const kin = all
    .filter((token) => stem(token.name) === name)
    .sort((a, b) => a.id.localeCompare(b.id, "en", { numeric: true }));
  const names = kin.length > 1 ? [...tellApart(kin.map((token) => ({ ...token, name })))] : [];
  const others = names.filter(([id]) => id !== change.id).map(([id, name]) => ({ id, name }));
  return [{ ...change, name: new Map(names).get(change.id) ?? change.name }, ...others];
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
    fight.send("gm.edit", (state) => {
      const now = fight.token(token.id) ?? token;
      const changes = readFigures(now, values, control.name);
      // A sheet is replaced whole, and a pinned figure must not become the real one.
      if (changes.sheet) changes.sheet = withoutNulls({ ...(now.unpinned?.sheet ?? now.sheet), ...changes.sheet });
      // It climbs into the saddle, so that getting off later leaves it where the mount then is.
      const mount = control.name === "mount" ? fight.token(values.mount) : undefined;
      const change = { id: token.id, ...changes, ...(mount?.at && { at: mount.at, level: mount.level }) };
      return { tokens: "hidden" in changes ? withNumbers(state, change) : [change] };
    });
  };
  const remove = () =>
    fight.send("gm.edit", () => ({
      remove: [token.id],
      tokens: fight.tokens.filter(({ mount }) => mount === token.id).map(({ id }) => ({ id, mount: null })),
    }));
  /** @type {(feature: string, on: boolean) => unknown} */
  const give = (feature, on) =>
    fight.edit(token.id, ({ traits, features }) => ({
      traits: toggled(traits, feature, false),
      features: toggled(features, feature, on),
    }));
  const pins = fight.state.overrides.filter(
    ({ op, token: id }) => (op === "pin" || op === "feature") && id === token.id,
  );
  return html`<div class="stack" key=${token.id}>
    ${row(
      button([icon("back"), "All creatures"], () => Object.assign(table, { editing: null }), { class: "quiet" }),
      html`<span class="spring" />`,
      deleteButton([icon("trash"), "Delete"], `Delete ${token.name}`, remove),
    )}
    ${nameplate(table, token)}
    ${pins.map(({ reason }) => caution(`An override stands over this form. ${reason}`))}
    ${form({ class: "stack live", "aria-label": "Figures", onchange }, () => {}, figures(table, token))}
    ${section("Features", featureChoices(fight, token, give))}
  </div>`;
}
