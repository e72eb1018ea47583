/**
 * The adapter for the world's game system.
 * @import { Catalogue, Rules } from "../client/protocol.js"
 * @import { Adapter } from "../types.js"
 */

import { MODULE } from "../support/text.js";
import { generic, statusFor } from "./generic.js";

let current = generic;

/** @param {Adapter | undefined} chosen  the generic one stays without it */
export function useAdapter(chosen) {
  current = chosen ?? generic;
}

export function adapter() {
  return current;
}

/**
 * The rules that a new fight starts with.
 * @param {Catalogue | null} catalogue
 * @returns {Rules}
 */
export function worldRules(catalogue) {
  const rules = game.settings.get(MODULE, "rules");
  return Object.keys(rules).length ? rules : { preset: current.preset ?? catalogue?.start?.rules.toString() };
}

/**
 * @param {Actor.Implementation} actor
 * @param {string} condition
 * @param {boolean} on
 */
export async function setCondition(actor, condition, on) {
  if (current.setCondition) return current.setCondition(actor, condition, on);
  const status = statusFor(condition);
  if (status) await actor.toggleStatusEffect(status, { active: on, overlay: condition === "dead" });
}
