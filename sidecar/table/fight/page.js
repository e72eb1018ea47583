/**
 * The frame of an open fight: bar, turn order, board, the open question, panels and log.
 * @import { Child } from "../../client/view.js"
 * @import { Table } from "./table.js"
 */

import { ranksBoard } from "../../client/ranks/board.js";
import { hasRanks } from "../../client/ranks/ranks.js";
import { html } from "../../client/view.js";
import { button, iconButton, row, tabs } from "../../client/views/controls.js";
import { historyButtons } from "../../client/views/history.js";
import { icon } from "../../client/views/icons.js";
import { ordersView } from "../../client/views/orders.js";
import { spoken } from "../../client/words.js";
import { addressOf } from "../address.js";
import { connection, logo, offlineBanner, themeButton } from "../kit/chrome.js";
import { toasts } from "../kit/toasts.js";
import { map } from "../map/map.js";
import { creaturePanel, nobodySelected } from "../panels/creature.js";
import { overridesPanel } from "../panels/overrides.js";
import { playersPanel } from "../panels/players.js";
import { TRY_LABEL, TRY_TAB, tryButton, tryPanel } from "../playtest/panel.js";
import { creaturesPanel } from "../setup/creatures-panel.js";
import { filePanel } from "../setup/file-panel.js";
import { mapPanel } from "../setup/map-panel.js";
import { rulesPanel } from "../setup/rules-panel.js";
import { log } from "./log.js";
import { now, openTitle } from "./now.js";
import { targetCard } from "./target-card.js";
import { turnOrder } from "./turns.js";

/** @param {Table} table */
export function fightPage(table) {
  const { fight } = table;
  // A title may give the fight away, so it is the GM's.
  const title = fight.gm ? fight.state.title || "Untitled fight" : "";
  const asking = openTitle(table);
  document.title = [asking && `● ${asking}`, title, "Melee Sidecar"].filter(Boolean).join(" · ");
  const show = (/** @type {string} */ tab) => Object.assign(table, { tab, pen: null });
  const hint = html`<div class="hint" role="note">
    ${icon("info")}
    <div class="stack spring">
      <p>${table.hint}</p>
      ${fight.gm && table.hint?.includes(TRY_LABEL) && !table.trial.isOpen && row(tryButton(table))}
    </div>
    ${iconButton("close", "Hide the hint", () => table.dismissHint())}
  </div>`;
  return html`<div class="fight" key=${fight.id} data-busy=${fight.busy || null} data-revision=${fight.revision}>
    ${bar(table, title || "Melee Sidecar")}
    ${offlineBanner(fight.client)}
    <main>
      ${turnOrder(table)}
      <div class="stage">
        ${hasRanks(fight.state.rules) ? ranksBoard(table) : map(table)}${targetCard(table)}${toasts()}
      </div>
      <div class="side">
        ${table.hint && !table.settingUp && hint}
        ${now(table)}
        ${tabs(panels(table), table.tab, show)}
        ${table.credit && html`<p class="note credit">${table.credit}</p>`}
      </div>
      ${log(fight)}
      <p class="unseen" role="status">${asking}</p>
    </main>
  </div>`;
}

/**
 * @param {Table} table
 * @returns {[string, () => Child][]}
 */
function panels(table) {
  const { gm, driven } = table.fight;
  /** @type {[boolean, string, (table: Table) => Child][]} */
  const all = table.settingUp
    ? [
        [!driven, "Creatures", creaturesPanel],
        [!driven && !hasRanks(table.fight.state.rules), "Map", mapPanel],
        [true, "Rules", rulesPanel],
        [true, "File", filePanel],
      ]
    : [
        [true, "Creature", creaturePanel],
        [true, "Orders", ordersPanel],
        [gm, "Overrides", overridesPanel],
        [gm, "Players", playersPanel],
      ];
  all.push([table.trial.isOpen, TRY_TAB, tryPanel]);
  return all.filter(([offered]) => offered).map(([, name, panel]) => [name, () => panel(table)]);
}

/** @param {Table} table */
function ordersPanel(table) {
  const { fight, actor } = table;
  const sides = fight.tokens.map(({ side }) => side);
  return actor ? ordersView(fight, actor, sides) : nobodySelected(table);
}

/**
 * @param {Table} table
 * @param {string} title
 */
function bar(table, title) {
  const { fight } = table;
  const { preset, tabletop, status } = fight.state;
  const toggle = status === "running" ? "pause" : "resume";
  const mode = (/** @type {string} */ label, /** @type {boolean} */ settingUp) =>
    button(label, () => table.setUp(settingUp), { "aria-pressed": table.settingUp === settingUp });
  const label = [icon(toggle), html`<span class="wordy">${spoken(toggle)}</span>`];
  const tools = [
    historyButtons(fight),
    button(label, () => fight.override(toggle), { class: "quiet" }),
    html`<div class="switch" role="group" aria-label="Mode">${mode("Play", false)}${mode("Set up", true)}</div>`,
  ];
  const back = { class: "button quiet square", href: addressOf(null), "aria-label": "All fights", title: "All fights" };
  return html`<header class="bar">
    ${fight.gm ? html`<a ...${back}>${icon("back")}</a>` : logo()}
    <h1>${title}</h1>
    <span class="tag roomy">${preset ? spoken(preset) : "Custom rules"}</span>
    ${tabletop && html`<span class="tag roomy">Driven by ${spoken(tabletop)}</span>`}
    ${!fight.gm && html`<span class="tag">${fight.client.hello?.player}</span>`}
    <span class="spring" />
    ${fight.gm && tools}
    ${connection(fight.client)}
    ${themeButton()}
  </header>`;
}
