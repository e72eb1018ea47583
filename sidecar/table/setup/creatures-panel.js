/**
 * Adds and lists creatures, and rolls their initiative.
 * @import { TokenState } from "../../client/protocol.js"
 * @import { Table } from "../fight/table.js"
 */

import { html } from "../../client/view.js";
import { button, checkbox, note, row, section } from "../../client/views/controls.js";
import { icon } from "../../client/views/icons.js";
import { dotted } from "../../client/words.js";
import { tryButton } from "../playtest/panel.js";
import { editor } from "./editor.js";
import { pickerOf, srdCredit } from "./picker.js";
import { rolledInitiative } from "./roster.js";

/** @param {Table} table */
export function creaturesPanel(table) {
  const { fight } = table;
  const edited = fight.token(table.editing);
  if (edited) return editor(table, edited);
  const rolled = () => ({
    tokens: fight.tokens.map((token) => ({ id: token.id, ...rolledInitiative(token) })),
  });
  const entry = (/** @type {TokenState} */ token) =>
    html`<li class="line" key=${token.id} data-creature=${token.id}>
      ${table.portrait(token)}
      <span class="spring">
        <strong>${token.name}</strong> <span class="note">${dotted([token.side, token.hidden && "hidden"])}</span>
      </span>
      ${button("Edit", () => table.press(token), { class: "quiet", "aria-label": `Edit ${token.name}` })}
    </li>`;
  const bySides = {
    checked: fight.state.by_sides,
    set: (/** @type {boolean} */ on) => fight.send("gm.edit", { by_sides: on }),
  };
  const roster = [
    section("On the board", html`<ul class="list">${fight.tokens.map(entry)}</ul>`),
    section(
      "Turns",
      row(
        button([icon("die"), "Roll initiative"], () => fight.send("gm.edit", rolled, "initiative")),
        tryButton(table),
      ),
      checkbox("Each side takes its turn together", bySides),
    ),
  ];
  return html`<div class="stack">
    ${pickerOf(table).view()}
    ${fight.tokens.length ? roster : note("Add the party and their foes, drag them into place, then press Play.")}
    ${srdCredit()}
  </div>`;
}
