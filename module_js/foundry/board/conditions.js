/**
 * A creature's conditions: its statuses, and as marks that end with the combat, those that the world has no status for.
 * @import { Creature } from "../types.js"
 */

import { toggled } from "../../client/tools.js";
import { MODULE } from "../support/text.js";
import { adapter } from "../systems/adapter.js";
import { conditionsFrom, setStatus } from "../systems/generic.js";
import { rideableHolderOf } from "../systems/rideable.js";

/** @param {Creature} creature */
export function marksOf({ combatant, combat, token }) {
  return (combatant ? combatant.getFlag(MODULE, "marks") : combat?.getFlag(MODULE, "marks")?.[token?.id ?? ""]) ?? [];
}

/**
 * The UUIDs of what an effect came from. dnd5e 6 keeps several, since its item may be a compendium's.
 * @param {ActiveEffect.Implementation} effect
 * @returns {string[]}
 */
export function uuidsBehind({ origin, system }) {
  const parts = /** @type {{origin?: object} | undefined} */ (system)?.origin ?? {};
  return [origin, ...Object.values(parts)].filter((each) => typeof each === "string");
}

/**
 * @param {Creature} creature
 * @param {string} mark
 * @param {boolean} on
 */
function setMark(creature, mark, on) {
  const { combatant, combat, token } = creature;
  const marks = toggled(marksOf(creature), mark, on);
  return combatant?.setFlag(MODULE, "marks", marks) ?? combat?.setFlag(MODULE, "marks", { [token?.id ?? ""]: marks });
}

/**
 * @param {Creature} creature
 * @returns {string[]}
 */
export function conditionsOf(creature, sheet = adapter().sheet(creature.actor)) {
  const conditions = new Set([...(sheet?.conditions ?? []), ...marksOf(creature)]);
  const down = creature.combatant?.isDefeated ? "dead" : adapter().down?.(creature.actor);
  if (down) conditions.add(down);
  if (creature.token && rideableHolderOf(creature.token)) conditions.add("grappled");
  return [...conditions].sort();
}

/**
 * @param {Creature} creature
 * @param {string} condition
 * @param {boolean} on
 * @param {string} [origin]  the UUID of the actor that caused it
 */
export async function setCondition(creature, condition, on, origin) {
  const differs = () => conditionsOf(creature).includes(condition) !== on;
  if (!on && marksOf(creature).includes(condition)) await setMark(creature, condition, false);
  const changes = differs();
  if (changes) await (adapter().setCondition ?? setStatus)(creature.actor, condition, on);
  const effect = creature.actor.effects.find(({ statuses }) => conditionsFrom(statuses).includes(condition));
  // Another's effect keeps its origin, on which its ending may depend.
  const isOurs = changes || effect?.getFlag(MODULE, "given");
  if (on && effect && isOurs && (effect.origin ?? undefined) !== origin) {
    await effect.update({ origin: origin ?? null, flags: { [MODULE]: { given: true } } });
  }
  // Otherwise the next report would take it away again.
  if (on && differs()) await setMark(creature, condition, true);
}
