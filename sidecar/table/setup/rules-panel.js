/**
 * The preset, packs and settings, as the sidecar lists them. Each change is an override, and so can be undone.
 * @import { Rules } from "../../client/protocol.js"
 * @import { Table } from "../fight/table.js"
 */

import { settingsView } from "../../client/views/settings.js";
import { roomFinder } from "./placing.js";

/**
 * @param {Table} table
 * @param {(rules: Rules) => Rules} edit
 */
function change(table, edit) {
  const { fight } = table;
  // Creatures of a ranks fight may have no position, and the other packs need one.
  if (fight.tokens.some(({ at }) => !at) && !fight.driven) {
    fight.send("scene.update", (state) => {
      const room = roomFinder(table, state);
      return { tokens: fight.tokens.filter(({ at }) => !at).map(({ id, size }) => ({ id, at: room(size) })) };
    });
  }
  table.camera.unsettle();
  fight.send("gm.override", ({ rules }) => ({ op: "rules", rules: edit(rules) }));
}

/** @param {Table} table */
export function rulesPanel(table) {
  const { catalogue, state } = table.fight;
  return catalogue && settingsView(catalogue, state.rules, (edit) => change(table, edit));
}
