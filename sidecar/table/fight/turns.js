/**
 * The turn order, which is the tabletop's to keep: the sidecar is only told whose turn starts.
 * @import { State, TokenState } from "../../client/protocol.js"
 * @import { Table } from "./table.js"
 */
import { button } from "../kit/controls.js";
import { h } from "../kit/dom.js";
import { icon } from "../kit/icons.js";
import { portrait } from "../map/sides.js";
import { roster } from "./fight.js";

/** @param {State} state the party wins ties */
function byInitiative(state) {
  return roster(state).toSorted((a, b) => (b.initiative ?? 0) - (a.initiative ?? 0));
}

/** @param {TokenState} token */
function isDead(token) {
  return token.conditions.includes("dead");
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
    const acting = token.id === turn?.token || Boolean(turn?.with.includes(token.id));
    const pick = () => {
      if (fight.controls(token) && !table.settingUp) table.select(token);
      else table.press(token);
      table.reveal(token);
    };
    return h(
      "li",
      { key: token.id },
      button(
        [
          portrait(table, token),
          h("span.name", null, token.name),
          fight.gm && Boolean(token.initiative) && h("span.initiative", { title: "Initiative" }, token.initiative),
        ],
        pick,
        { class: isDead(token) ? "dead" : "", "aria-current": acting, "aria-pressed": token.id === table.selected },
      ),
    );
  };
  return h(
    "section.turns",
    { "aria-label": "Turn order" },
    h("h2", null, turn ? `Round ${turn.round}` : "No turns yet"),
    h("ol", null, order.map(chip)),
    fight.gm &&
      !fight.driven &&
      order.length > 0 &&
      button([h("span", null, turn ? "Next" : "First", h("span.wordy", null, " turn")), icon("next")], () =>
        fight.send("turn.start", (latest) => nextTurn(latest, table.bySides)),
      ),
  );
}
