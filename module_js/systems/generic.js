/**
 * Any game system: Foundry's own statuses and token sizes, and the rest by hand. The other adapters build on it.
 * @import { Adapter } from "../types.js"
 */

import { signed, t } from "../support/text.js";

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
 * A Halt save in a system that has no Strength or Dexterity save: a d20 and the nearest modifier.
 * @param {(actor: Actor.Implementation, ability: import("../types.js").Ability) => number} modifierOf
 * @returns {NonNullable<Adapter["rollSave"]>}
 */
export function d20Save(modifierOf) {
  return async (actor, ability, mode, dc) => {
    const die = { normal: "1d20", advantage: "2d20kh", disadvantage: "2d20kl" }[mode];
    const modifier = modifierOf(actor, ability);
    const roll = await new Roll(`${die} + ${modifier}`).evaluate();
    const flavor = t("halt.flavor", { ability: t(`ability.${ability}`), modifier: signed(modifier), dc });
    await roll.toMessage({ speaker: ChatMessage.getSpeaker({ actor }), flavor });
    return roll.total;
  };
}

/** @type {Adapter} */
export const generic = {
  name: "generic",
  preset: "tactical",
  sheet: (actor) => ({ traits: [], conditions: conditionsFrom(actor.statuses) }),
};
