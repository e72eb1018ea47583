/**
 * The order of turns.
 * @import { TokenState } from "../../client/protocol.js"
 * @import { Table } from "./table.js"
 */
import { hasTurn, isDead } from "../../client/driver.js";
import { classes, html } from "../../client/view.js";
import { button } from "../../client/views/controls.js";
import { icon } from "../../client/views/icons.js";
import { marking } from "../../client/views/names.js";

/** @param {Table} table */
export function turnOrder(table) {
  const { fight } = table;
  const { turn, turn_order = [], tokens } = fight.state;
  const order = turn_order.flat().map((id) => tokens[id]);
  const chip = (/** @type {TokenState} */ token) => {
    const pick = () => {
      if (fight.controls(token.id) && !table.settingUp) table.select(token);
      else table.press(token);
      table.reveal(token);
    };
    const label = html`
      ${table.portrait(token)}
      <span class="name">${token.name}</span>
      ${fight.gm && token.initiative ? html`<span class="initiative" title="Initiative">${token.initiative}</span>` : null}
    `;
    const states = { "aria-current": hasTurn(turn, token.id), "aria-pressed": token.id === table.selected };
    const props = { class: classes({ dead: isDead(token) }), ...states, ...marking(fight, token.id) };
    return html`<li key=${token.id}>${button(label, pick, props)}</li>`;
  };
  const next = () => fight.send("turn.next", { ends: turn?.token ?? undefined });
  const onward = html`<span>${turn ? "Next" : "First"}<span class="wordy"> turn</span></span>${icon("next")}`;
  return html`<section class="turns" aria-label="Turn order">
    <h2>${turn ? `Round ${turn.round}` : "No turns yet"}</h2>
    <ol>${order.map(chip)}</ol>
    ${fight.gm && !fight.driven && order.length > 0 && button(onward, next)}
  </section>`;
}
