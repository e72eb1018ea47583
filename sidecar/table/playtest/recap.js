/**
 * When a fight is over, tells the GM what the house rules did in it.
 * @import { TokenState } from "../../client/protocol.js"
 * @import { TableDriver } from "../fight/table-driver.js"
 * @import { Table } from "../fight/table.js"
 */

import { html } from "../../client/view.js";
import { button, iconButton, note, row } from "../../client/views/controls.js";
import { nextFightButton } from "../setup/next-fight.js";

const DOWN = ["dead", "unconscious", "petrified"];

/** @type {WeakSet<TableDriver>} */
const putAway = new WeakSet();

/** @param {Pick<TokenState, "side" | "conditions">[]} tokens whether only one of several sides has anybody standing */
export function isDecided(tokens) {
  const sidesOf = (/** @type {typeof tokens} */ some) => new Set(some.flatMap(({ side }) => side ?? [])).size;
  const standing = tokens.filter(({ conditions }) => !conditions.some((one) => DOWN.includes(one)));
  return sidesOf(tokens) > 1 && sidesOf(standing) < 2;
}

/** @param {Table} table */
export function recap(table) {
  const { fight } = table;
  const ended = fight.state.status === "ended";
  const isOver = fight.gm && (ended || (!fight.waiting && isDecided(fight.tokens)));
  if (!isOver) putAway.delete(fight);
  const lines = isOver && !table.settingUp && !putAway.has(fight) && fight.look("encounter.recap")?.recap?.lines;
  if (!lines) return null;
  const onward = [button("End the fight", () => fight.override("end")), nextFightButton(table)];
  return html`<section class="recap" aria-label="Recap">
    <div class="inline">
      <h2 class="spring">What the house rules did</h2>
      ${iconButton("close", "Put the recap away", () => putAway.add(fight))}
    </div>
    ${lines.length ? html`<ul>${lines.map((line) => html`<li>${line}</li>`)}</ul>` : note("They made no difference that is counted here.")}
    ${!ended && !fight.driven && row(onward)}
  </section>`;
}
