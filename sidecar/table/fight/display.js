/**
 * The fight on a TV: the board, the order of turns and what play is waiting on. Nothing on it can be pressed.
 * @import { TableDriver } from "./table-driver.js"
 * @import { Table } from "./table.js"
 */

import { ranksBoard } from "../../client/ranks/board.js";
import { hasRanks } from "../../client/ranks/ranks.js";
import { html } from "../../client/view.js";
import { attackTitle } from "../../client/views/attack.js";
import { reasons } from "../../client/views/reasons.js";
import { attackName, edgeOf } from "../../client/words.js";
import { offlineBanner } from "../kit/chrome.js";
import { map } from "../map/map.js";
import { latest } from "./log.js";
import { turnOrder } from "./turns.js";

const STOPPED = { paused: "Paused", ended: "The fight is over" };

/** @param {Table} table */
export function displayPage(table) {
  const { fight } = table;
  document.title = "Melee Sidecar";
  return html`<div class="display" key=${fight.id} data-revision=${fight.revision}>
    ${offlineBanner(fight.client)}
    <main>
      <div class="stage" inert>${hasRanks(fight.state.rules) ? ranksBoard(table) : map(table)}</div>
      <h1 class="unseen">Melee Sidecar</h1>
      ${turnOrder(table)}
      <section class="news" aria-label="Now" aria-live="polite">${headline(fight)}${latest(fight)}</section>
    </main>
  </div>`;
}

/** @param {TableDriver} fight */
function headline(fight) {
  const { attack, waiting } = fight;
  const { status, question } = fight.state;
  /** @type {(kicker: string, title: string, more?: unknown) => unknown} */
  const card = (kicker, title, more) =>
    html`<div class="question"><p class="kicker">${kicker}</p><h2>${title}</h2>${more}</div>`;
  if (status !== "running") return html`<h2>${STOPPED[status]}</h2>`;
  if (attack) {
    const counted = attack.modifiers.filter((modifier) => edgeOf(modifier) !== "+0");
    return card(
      attackName(attack, fight.label),
      attackTitle(fight, attack),
      reasons(fight, counted, { totalled: false }),
    );
  }
  if (!waiting) return null;
  const who = fight.token(waiting.token)?.name ?? "the GM";
  return card(waiting.kind ? fight.label(waiting.kind) : "", question ?? `Waiting on ${who}`);
}
