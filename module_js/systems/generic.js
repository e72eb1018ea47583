/**
 * Any game system: Foundry's own statuses and token sizes, and the rest by hand. The other adapters build on it.
 * @import { Check } from "../client/protocol.js"
 * @import { Adapter } from "../types.js"
 */

import { escapeHtml } from "../support/text.js";

/** Status ids, of core and of the systems, that the sidecar knows under another name. */
const CONDITIONS = /** @type {Record<string, string>} */ ({
  blind: "blinded",
  fear: "frightened",
  fly: "flying",
  hover: "flying",
  hovering: "flying",
  paralysis: "paralyzed",
  restrain: "restrained",
  sleep: "unconscious",
  stun: "stunned",
  flatFooted: "flat_footed",
});

/** @param {Iterable<string>} statuses */
export function conditionsFrom(statuses) {
  return [...statuses].map((status) => CONDITIONS[status] ?? status);
}

/**
 * @param {string} condition
 * @returns {string | undefined} the id of the world's status for it
 */
export function statusFor(condition) {
  // Under dnd5e 6 it is an object, by id.
  const ids = Object.values(CONFIG.statusEffects).map(({ id }) => id);
  return ids.includes(condition) ? condition : ids.find((id) => CONDITIONS[id] === condition);
}

/**
 * Rolls for a system that has no call for them: a d20 and the nearest modifier.
 * @param {(actor: Actor.Implementation, check: Check) => number | undefined} modifierOf
 * @returns {NonNullable<Adapter["check"]>}
 */
export function d20Check(modifierOf) {
  return (actor, check) => {
    const modifier = modifierOf(actor, check);
    if (modifier === undefined) return null;
    return async ({ roll: mode, flavor }) => {
      const die = { normal: "1d20", advantage: "2d20kh", disadvantage: "2d20kl" }[mode];
      const roll = await new Roll(`${die} + ${modifier}`).evaluate();
      await roll.toMessage({ speaker: ChatMessage.getSpeaker({ actor }), flavor: escapeHtml(flavor) });
      return roll.total;
    };
  };
}

/** @type {Adapter} */
export const generic = {
  name: "generic",
  preset: "tactical",
  sheet: (actor) => ({ traits: [], conditions: conditionsFrom(actor.statuses) }),
};
