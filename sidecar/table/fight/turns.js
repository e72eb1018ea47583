/**
 * The turn order, which is the tabletop's to keep: the sidecar is only told whose turn starts.
 * @import { State, TokenState } from "../../client/protocol.js"
 * @import { Table } from "./table.js"
 */
import { hasTurn, isDead, roster } from "../../client/driver.js";
import { classes, html } from "../../client/view.js";
import { button } from "../../client/views/controls.js";
import { icon } from "../../client/views/icons.js";
import { marking } from "../../client/views/names.js";

/** @param {State} state the party wins ties */
function byInitiative(state) {
  return roster(state).toSorted((a, b) => (b.initiative ?? 0) - (a.initiative ?? 0));
}

/**
 * A mount shares its rider's turn.
 * @param {State} state
 * @param {TokenState} token
 * @param {boolean} wholeSide
 * @param {number} [round]
 */
export function turnOf(state, token, wholeSide, round = state.turn?.round ?? 1) {
  const shares = (/** @type {TokenState} */ other) =>
    other.id === token.mount || (wholeSide && token.side !== null && other.side === token.side);
  const others = Object.values(state.tokens).filter((other) => other !== token && !isDead(other) && shares(other));
  return { token: token.id, round, with: others.map(({ id }) => id) };
}

/**
 * @param {State} state
 * @param {boolean} bySides side initiative: each side takes one turn together
 */
function nextTurn(state, bySides) {
  const order = byInitiative(state);
  const { turn } = state;
  const current = order.find(({ id }) => id === turn?.token);
  const ridden = new Set(order.filter((token) => !isDead(token)).map(({ mount }) => mount));
  const able = order.filter((token) => !isDead(token) && !ridden.has(token.id));
  const leads = (/** @type {TokenState} */ token) => able.find(({ side }) => side === token.side) ?? token;
  const takers = bySides ? able.filter((token) => token.side === null || leads(token) === token) : able;
  const place = current ? order.indexOf(bySides && current.side !== null ? leads(current) : current) : -1;
  const later = takers.find((token) => order.indexOf(token) > place);
  return turnOf(state, later ?? takers[0] ?? order[0], bySides, turn ? turn.round + (later ? 0 : 1) : 1);
}

/** @param {Table} table */
export function turnOrder(table) {
  const { fight } = table;
  const { state } = fight;
  const { turn } = state;
  // Players are not told the monsters' initiative, so theirs is a roster and claims no order.
  const order = fight.gm ? byInitiative(state) : fight.tokens;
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
  const next = () => fight.send("turn.start", (latest) => nextTurn(latest, table.bySides), "next turn");
  const onward = html`<span>${turn ? "Next" : "First"}<span class="wordy"> turn</span></span>${icon("next")}`;
  return html`<section class="turns" aria-label="Turn order">
    <h2>${turn ? `Round ${turn.round}` : "No turns yet"}</h2>
    <ol>${order.map(chip)}</ol>
    ${fight.gm && !fight.driven && order.length > 0 && button(onward, next)}
  </section>`;
}
