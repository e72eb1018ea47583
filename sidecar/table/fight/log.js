/**
 * The fight in words. The style sheet keeps it scrolled to the latest line.
 * @import { LogLine } from "../../client/protocol.js"
 * @import { TableDriver } from "./table-driver.js"
 */
import { once } from "../../client/tools.js";
import { html } from "../../client/view.js";
import { button, note } from "../../client/views/controls.js";
import { named } from "../../client/views/names.js";
import { count, ruleName } from "../../client/words.js";

const RECENT = 150;
const LATEST = 6;

/** @type {WeakSet<TableDriver>} */
const unfolded = new WeakSet();

/** Drawn once for each state of the log. */
const entries = once((/** @type {LogLine[]} */ lines) =>
  once((/** @type {TableDriver} */ fight) =>
    lines.map(
      ({ revision, rule, text }, index) =>
        html`<li key=${index} class=${revision === lines.at(-1)?.revision ? "latest" : ""}>
          <span class="rule">${ruleName(fight.catalogue, rule ?? "")}</span>
          <${Sentence} fight=${fight} text=${text} />
        </li>`,
    ),
  ),
);

/** Only the lines on show are searched for names. @param {{fight: TableDriver, text: string}} props */
function Sentence({ fight, text }) {
  return html`<span>${named(fight, text)}</span>`;
}

/** @param {TableDriver} fight the last change in words, for a screen that has no room for the log */
export function latest(fight) {
  const lines = fight.log.slice(-LATEST).filter(({ revision }) => revision === fight.log.at(-1)?.revision);
  return html`<ul class="just-now" aria-label="Just now">${lines.map(({ text }) => html`<li>${text}</li>`)}</ul>`;
}

/** @param {TableDriver} fight */
export function log(fight) {
  const earlier = unfolded.has(fight) ? 0 : fight.log.length - RECENT;
  const lines = entries(fight.log)(fight).slice(Math.max(earlier, 0));
  return html`<section class="log">
    <h2>Log</h2>
    <div role="log" aria-label="Log" tabindex="0">
      ${fight.log.length ? html`<ol>${lines}</ol>` : note("Nothing has happened yet.")}
      ${earlier > 0 && button(`Show ${count(earlier, "earlier line")}`, () => unfolded.add(fight), { class: "quiet" })}
    </div>
  </section>`;
}
