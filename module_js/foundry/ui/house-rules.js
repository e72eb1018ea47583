/**
 * The world's rules, as its forms show and save them.
 * @import { Catalogue, Rules } from "../../client/protocol.js"
 */

import { spelledOut } from "../../client/rules.js";
import { same } from "../../client/tools.js";
import { ask, fights } from "../fights.js";
import { MODULE } from "../support/text.js";
import { adapter, withOwnSettings, worldRules } from "../systems/adapter.js";

/** @param {Catalogue} listed */
export function rulesInForce(listed) {
  // A running fight's rules may have been changed at the browser table.
  return spelledOut(listed, [...fights.values()][0]?.state.rules ?? worldRules(listed));
}

/**
 * Without the settings that the game system decides, which a form must not offer.
 * @param {Catalogue} listed
 * @returns {Catalogue}
 */
export function toChooseFrom(listed) {
  const own = adapter().settings?.() ?? {};
  const standard = listed.standard?.map((pack) => ({
    ...pack,
    settings: pack.settings.filter(({ name }) => !(name in (own[pack.name] ?? {}))),
  }));
  return { ...listed, standard };
}

/** @param {Rules} chosen */
export async function saveRules(chosen) {
  const rules = withOwnSettings(chosen);
  // A running fight goes first, so that rules which the sidecar refuses are not kept.
  for (const { id, state } of fights.values()) {
    if (!same(state.rules, rules)) await ask(id, "gm.override", { op: "rules", rules });
  }
  await game.settings.set(MODULE, "rules", rules);
}
