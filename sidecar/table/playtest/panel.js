/**
 * Try this fight: what the rules would do to the board as it stands.
 * @import { Result } from "../../client/protocol.js"
 * @import { Table } from "../fight/table.js"
 * @import { Interval } from "./plot.js"
 * @import { Trial } from "./trial.js"
 * @typedef {NonNullable<Result["playtest"]>} Report
 */

import { hasRanks } from "../../client/ranks/ranks.js";
import { toggled } from "../../client/tools.js";
import { html } from "../../client/view.js";
import {
  bound,
  button,
  caution,
  checklist,
  iconButton,
  note,
  row,
  section,
  select,
} from "../../client/views/controls.js";
import { icon } from "../../client/views/icons.js";
import { spoken } from "../../client/words.js";
import { plot } from "./plot.js";
import { BASELINE } from "./trial.js";

export const [TRY_TAB, TRY_LABEL] = ["Try", "Try this fight"];
const ABOUT = "Plays the board as it stands many times, with and without your house rules. Players see nothing of it.";
const LEGEND = "A dot is the average for a fight, and its line the 95% interval. The band is the first row's interval.";
/** @type {[string, string][]} */
const FIGHTS = [
  ["50", "50, for a rough idea"],
  ["200", "200"],
  ["1000", "1,000, for small differences"],
];

/** @param {Table} table */
export function tryButton(table) {
  const press = () => {
    Object.assign(table, { tab: TRY_TAB, pen: null });
    if (!table.trial.isRunning) table.trial.start();
  };
  return button([icon("die"), TRY_LABEL], press, { title: ABOUT });
}

/** @param {Table} table */
export function tryPanel({ trial }) {
  const { report, refusal, isRunning } = trial;
  return html`<div class="stack playtest">
    <div class="inline">
      <h2 class="spring">${TRY_LABEL}</h2>
      ${iconButton("close", "Put the playtest away", () => trial.putAway())}
    </div>
    <div class="stack" aria-live="polite">${refusal ? caution(refusal) : report && outcome(trial, report)}</div>
    ${report && isRunning && progress(trial, report)}
    ${!refusal && report?.status === "done" && plots(report)}
    ${!isRunning && again(trial)}
  </div>`;
}

/**
 * @param {Trial} trial
 * @param {Report} report
 */
function outcome({ fight }, { status, problem, findings, revision }) {
  if (status === "running") return note(ABOUT);
  if (status !== "done") return problem ? caution(problem) : note("It was cancelled.");
  return [
    revision !== fight.revision && caution("The fight has changed since it was tried."),
    html`<ul class="findings">${findings.map((text) => html`<li>${text}</li>`)}</ul>`,
  ];
}

/**
 * @param {Trial} trial
 * @param {Report} report
 */
function progress(trial, { done, total }) {
  return html`<div class="inline">
    <progress aria-label="Fights played" value=${done} max=${total} />
    ${note(`${done} of ${total}`)}
    ${button("Cancel", () => trial.cancel())}
  </div>`;
}

/** @param {Report} report */
function plots({ measures, results, fights, notes }) {
  const rows = (/** @type {string} */ measure) =>
    results.map(
      (one) =>
        /** @type {[string, Interval]} */ ([spoken(one.name), /** @type {Record<string, any>} */ (one)[measure]]),
    );
  return [
    measures.map(({ name, label }) => plot(label, rows(name), name === "party_wins")),
    note(`${fights} fights under each. ${LEGEND}`),
    note(notes.join(" ")),
  ];
}

/** @param {Trial} trial */
function again(trial) {
  const { catalogue, state } = trial.fight;
  const presets = (catalogue?.presets ?? [])
    .filter(({ name }) => name !== BASELINE && name !== trial.own)
    .filter(({ rules }) => hasRanks(rules) === hasRanks(state.rules) && rules.system === state.rules.system)
    .map(({ name, about, favours }) => ({ name, title: spoken(name), about: `${about}. ${favours}` }));
  /** @type {(name: string, on: boolean) => unknown} */
  const tick = (name, on) => Object.assign(trial, { others: toggled(trial.others, name, on) });
  return section(
    presets.length ? "Again, also under" : "Again",
    checklist("Also under", presets, trial.others, tick),
    html`<div class="inline again">
      ${select("Fights under each", FIGHTS, bound(trial, "fights"))}
      ${row(button("Try it again", () => trial.start(), { class: "primary" }))}
    </div>`,
  );
}
