/**
 * What every tabletop's panel holds: what has just happened, what is open, this page's own questions, and problems.
 * @import { Child } from "../client/view.js"
 * @import { Bridge } from "./bridge.js"
 */

import { say } from "../client/language.js";
import { html } from "../client/view.js";
import { button, caution, row } from "../client/views/controls.js";
import { named } from "../client/views/names.js";

const LINES = 4;

/** @type {Set<string>} */
const dismissed = new Set();

/**
 * @param {Bridge<any>} bridge
 * @param {{open: Child, aside?: Child, news?: Iterable<import("./host.js").News>, worded?(text: string): string}} parts
 */
export function panelBody(bridge, { open, aside, news = bridge.news, worded = String }) {
  const seats = [...bridge.fights.values()];
  const lines = [...news]
    .slice(-LINES)
    .map(({ text, warning }) => (warning ? caution(text) : html`<p>${named(seats[0], text)}</p>`));
  const holds = Array.from(bridge.holds, ({ id, fight, text, choices, choose }) => {
    const seat = bridge.fights.get(fight);
    return html`<div class="ms-box row" key=${id}>
      <p style="flex: 1 1 14em">${seat && named(seat, text(seat))}</p>
      ${row(Object.entries(choices).map(([choice, label]) => button(label, () => choose(choice))))}
    </div>`;
  });
  const problems = [...new Set([...bridge.problems.values(), ...seats.map((seat) => seat.problems)].flat())]
    .filter((text) => !dismissed.has(text))
    .map(
      (text) =>
        html`<div class="ms-box line">${caution(worded(text))}${button(say`Dismiss`, () => dismissed.add(text))}</div>`,
    );
  return html`
    <div class="ms-news" aria-live="polite">${lines}</div>
    <div class="ms-open" aria-live="polite">${open}</div>
    <div class="ms-holds" aria-live="polite">${aside}${holds}</div>
    <div class="ms-problems" aria-live="polite">${problems}</div>
  `;
}
