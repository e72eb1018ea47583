/**
 * The preset, packs and settings, as the sidecar lists them. Each change is one step for undo.
 * @import { Rules } from "../../client/protocol.js"
 * @import { Table } from "../fight/table.js"
 */

import { html } from "../../client/view.js";
import { row } from "../../client/views/controls.js";
import { settingsView } from "../../client/views/settings.js";
import { tryButton } from "../playtest/panel.js";

/** @param {Table} table */
export function rulesPanel(table) {
  const { fight, camera, middle } = table;
  const change = (/** @type {(rules: Rules) => Rules} */ edit) => {
    camera.unsettle();
    // Creatures of a ranks fight may have no position, and the other packs need one.
    const unplaced = fight.tokens.some(({ at }) => !at) && !fight.driven;
    if (unplaced) fight.send("gm.edit", ({ rules }) => ({ rules: edit(rules), near: middle }));
    else fight.send("gm.override", ({ rules }) => ({ op: "rules", rules: edit(rules) }));
  };
  const settings = fight.catalogue && settingsView(fight.catalogue, fight.state.rules, change);
  return html`<div class="stack">${row(tryButton(table))}${settings}</div>`;
}
