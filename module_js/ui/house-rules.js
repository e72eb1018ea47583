/**
 * The world's rules, as its forms show and save them.
 * @import { Catalogue, Rules } from "../client/protocol.js"
 */

import { spelledOut } from "../client/rules.js";
import { same } from "../client/tools.js";
import { ask, fights } from "../link/fights.js";
import { MODULE } from "../support/text.js";
import { worldRules } from "../systems/adapter.js";

/** @param {Catalogue} listed */
export function rulesInForce(listed) {
  // A running fight's rules may have been changed at the browser table.
  return spelledOut(listed, [...fights.values()][0]?.state.rules ?? worldRules(listed));
}

/** @param {Rules} rules */
export async function saveRules(rules) {
  // A running fight goes first, so that rules which the sidecar refuses are not kept.
  for (const { combat, state } of fights.values()) {
    if (!same(state.rules, rules)) await ask(combat, "gm.override", { op: "rules", rules });
  }
  await game.settings.set(MODULE, "rules", rules);
}
