/**
 * A creature's conditions: its statuses, and as marks that end with the combat, those that the world has no status for.
 * @import { Creature } from "../types.js"
 */

import { toggled } from "../../client/tools.js";
import { MODULE } from "../support/text.js";
import { adapter } from "../systems/adapter.js";
import { setStatus } from "../systems/generic.js";

/** @param {Creature} creature */
export function marksOf({ combatant, combat, token }) {
  return (combatant ? combatant.getFlag(MODULE, "marks") : combat?.getFlag(MODULE, "marks")?.[token?.id ?? ""]) ?? [];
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
  return [...conditions].sort();
}

/**
 * @param {Creature} creature
 * @param {string} condition
 * @param {boolean} on
 */
export async function setCondition(creature, condition, on) {
  const differs = () => conditionsOf(creature).includes(condition) !== on;
  if (!on && marksOf(creature).includes(condition)) await setMark(creature, condition, false);
  if (differs()) await (adapter().setCondition ?? setStatus)(creature.actor, condition, on);
  // Otherwise the next report would take it away again.
  if (on && differs()) await setMark(creature, condition, true);
}
