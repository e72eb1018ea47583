/**
 * The preset, packs and settings, as the sidecar lists them. Each change is one step for undo.
 * @import { Rules } from "../../client/protocol.js"
 * @import { Table } from "../fight/table.js"
 */

import { settingsView } from "../../client/views/settings.js";

/** @param {Table} table */
export function rulesPanel({ fight, camera, middle }) {
  const change = (/** @type {(rules: Rules) => Rules} */ edit) => {
    camera.unsettle();
    // Creatures of a ranks fight may have no position, and the other packs need one.
    const unplaced = fight.tokens.some(({ at }) => !at) && !fight.driven;
    if (unplaced) fight.send("gm.edit", ({ rules }) => ({ rules: edit(rules), near: middle }));
    else fight.send("gm.override", ({ rules }) => ({ op: "rules", rules: edit(rules) }));
  };
  return fight.catalogue && settingsView(fight.catalogue, fight.state.rules, change);
}
