/**
 * The order of turns.
 * @import { TokenState } from "../../client/protocol.js"
 * @import { TableDriver } from "./table-driver.js"
 * @import { Table } from "./table.js"
 */
import { hasTurn, isDead } from "../../client/driver.js";
import { classes, html } from "../../client/view.js";
import { button } from "../../client/views/controls.js";
import { icon } from "../../client/views/icons.js";
import { marking } from "../../client/views/names.js";
import { markedOff } from "../../client/words.js";
import { healthTag } from "./health.js";
import { revealButton } from "./reveal.js";

/** @param {Table} table */
export function turnOrder(table) {
  const { fight } = table;
  const { turn, turn_order = [], done = [], tokens } = fight.state;
  const order = turn_order.flat().map((id) => tokens[id]);
  const unseen = turn && !fight.gm && !order.some(({ id }) => hasTurn(turn, id));
  const chip = (/** @type {TokenState} */ token) => {
    const pick = () => {
      if (fight.controls(token.id) && !table.settingUp) table.select(token);
      else table.press(token);
      table.reveal(token);
    };
    const [stem, mark] = markedOff(token.name);
    const label = html`
      ${table.portrait(token)}
      <span class="lines">
        <span class="name"><span>${stem}</span>${mark}</span>
        <span class="facts">
          ${healthTag(token)}
          ${isDead(token) && !fight.display && html`<span class="secret">Dead</span>`}
          ${token.hidden && html`<span class="secret">Hidden</span>`}
          ${done.includes(token.id) && html`<span class="done">${icon("check")}Done</span>`}
        </span>
      </span>
      ${fight.gm && token.initiative ? html`<span class="initiative" title="Initiative">${token.initiative}</span>` : null}
    `;
    const states = { "aria-current": hasTurn(turn, token.id), "aria-pressed": token.id === table.selected };
    const props = { class: classes({ dead: isDead(token) }), ...states, ...marking(fight, token.id) };
    const plain = html`<span class="chip ${props.class}" aria-current=${states["aria-current"]}>${label}</span>`;
    return html`<li key=${token.id} class=${classes({ unrevealed: token.hidden })}>${fight.display ? plain : button(label, pick, props)}${revealButton(fight, token, true)}</li>`;
  };
  return html`<section class="turns" aria-label="Turn order">
    <h2>${turn ? `Round ${turn.round}` : "No turns yet"}</h2>
    <ol>${unseen && html`<li class="note" aria-current="true">The GM's turn</li>`}${order.map(chip)}</ol>
    ${order.length > 0 && onward(fight)}
  </section>`;
}

/** @param {TableDriver} fight each request names the turn that it ends, so that two pages cannot end two turns at once */
function onward(fight) {
  const { turn, done = [], status } = fight.state;
  if (fight.driven || status === "ended") return null;
  if (fight.gm) {
    const label = html`<span>${turn ? "Next" : "First"}<span class="wordy"> turn</span></span>`;
    const next = () => fight.send("turn.next", (now) => ({ ends: now.turn?.token ?? undefined }));
    return button([label, icon("next")], next, { "data-repeats": true });
  }
  const own = fight.tokens.find(({ id }) => fight.controls(id) && hasTurn(turn, id) && !done.includes(id));
  return own && button("End turn", () => fight.send("turn.next", { ends: own.id }), { class: "primary" });
}
