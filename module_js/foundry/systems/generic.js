/**
 * Any game system: Foundry's own statuses and token sizes, and the rest by hand. The other adapters build on it.
 * @import { Check } from "../../client/protocol.js"
 * @import { Adapter } from "../types.js"
 */

import { escapeHtml } from "../support/text.js";

/** Status ids, of core and of the systems, that the sidecar knows under another name. */
const CONDITIONS = /** @type {Record<string, string>} */ ({
  blind: "blinded",
  burrow: "burrowing",
  curse: "cursed",
  deaf: "deafened",
  disease: "diseased",
  fear: "frightened",
  fly: "flying",
  hover: "flying",
  hovering: "flying",
  paralysis: "paralyzed",
  poison: "poisoned",
  restrain: "restrained",
  silence: "silenced",
  sleep: "unconscious",
  sleeping: "unconscious",
  stun: "stunned",
  flatFooted: "flat_footed",
});

/** Other modules' bookkeeping, which is no condition and must cast no doubt on an attack. */
const MARKERS = ["reaction", "bonusaction", "flanking", "flanked"];

/** The features that the sidecar also takes as `traits`, where its first clients look for them. */
export const TRAITS = [
  "shield",
  "no_melee",
  "combat_reflexes",
  "ignores_difficult",
  "blindsight",
  "no_provoke",
  "conjured",
  "swarm",
  "incorporeal",
];

/** @param {Record<string, unknown>} features  each with whether the creature has it */
export const present = (features) => Object.keys(features).filter((feature) => features[feature]);

/**
 * What a token's own vision settings give it, in any system. v14 keeps them by id, and v13 in a list.
 * @param {TokenDocument.Implementation | null} token
 */
export function sensesOf(token) {
  const modes = Object.entries(token?.detectionModes ?? {});
  const on = modes.flatMap(([key, { id = key, enabled }]) => (enabled ? [id] : []));
  return present({ "see-invisibility": on.includes("seeInvisibility") });
}

/** @param {Iterable<string>} statuses */
export function conditionsFrom(statuses) {
  return [...statuses].filter((status) => !MARKERS.includes(status)).map((status) => CONDITIONS[status] ?? status);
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
 * @param {Actor.Implementation} actor
 * @param {string} condition
 * @param {boolean} on
 */
export async function setStatus(actor, condition, on) {
  const status = statusFor(condition);
  if (!status) return;
  await actor.toggleStatusEffect(status, { active: on, overlay: condition === "dead" });
  // Toggling passes over an effect that a spell or an attack brought. The rest of that effect stays.
  for (const effect of on ? [] : actor.effects.contents) {
    const statuses = [...effect.statuses];
    // What a grapple restrains is free when that ends.
    const ended = status === "grappled" ? [status, "restrained"] : [status];
    if (statuses.includes(status)) await effect.update({ statuses: statuses.filter((each) => !ended.includes(each)) });
  }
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
    return async ({ roll: mode, flavor, alias }) => {
      const die = { normal: "1d20", advantage: "2d20kh", disadvantage: "2d20kl" }[mode];
      const roll = await new Roll(`${die} + ${modifier}`).evaluate();
      const speaker = { ...ChatMessage.getSpeaker({ actor }), ...(alias && { alias }) };
      await roll.toMessage({ speaker, flavor: escapeHtml(flavor) });
      return roll.total;
    };
  };
}

/** @type {Adapter} */
export const generic = {
  name: "generic",
  preset: "tactical",
  sheet: (actor) => ({ conditions: conditionsFrom(actor.statuses) }),
};
