/**
 * The adapter for the world's game system.
 * @import { Catalogue, Rules } from "../../client/protocol.js"
 * @import { Adapter } from "../types.js"
 */

import { MODULE } from "../support/text.js";
import { generic } from "./generic.js";

let current = generic;

/** @param {Adapter | undefined} chosen  the generic one stays without it */
export function useAdapter(chosen) {
  current = chosen ?? generic;
}

export function adapter() {
  return current;
}

/**
 * @param {Rules} rules
 * @returns {Rules} with what the game system decides, for each pack that is not switched off
 */
export function withOwnSettings(rules) {
  const own = Object.entries(current.settings?.() ?? {}).filter(([pack]) => rules[pack] !== null);
  const packs = own.map(([pack, settings]) => [pack, { .../** @type {object} */ (rules[pack]), ...settings }]);
  return { ...rules, ...Object.fromEntries(packs) };
}

/**
 * The rules that a new fight starts with.
 * @param {Catalogue | null} catalogue
 * @returns {Rules}
 */
export function worldRules(catalogue) {
  const saved = game.settings.get(MODULE, "rules");
  const preset = current.preset ?? catalogue?.start?.rules.toString();
  return withOwnSettings(Object.keys(saved).length ? saved : { preset });
}
