/**
 * dnd5e's saves and checks: a Halt, from the sheet or unasked, and a shove.
 * @import { Adapter } from "../types.js"
 * @import { D20Roll, Process } from "./dnd5e-types.js"
 */

import { answerHalt, haltFor } from "../play/rolls.js";
import { attempt } from "../support/dom.js";
import { foreignSetting } from "../support/tools.js";
import * as read from "./dnd5e-sheet.js";

export const NO_DIALOG = { configure: false };

/** @param {D20Roll[] | null | undefined} rolls */
export const sum = (rolls) => (rolls?.length ? rolls.reduce((total, roll) => total + roll.total, 0) : null);

/** Actors for whom the module is rolling a save itself. @type {WeakSet<object>} */
const saving = new WeakSet();

/** @param {Process} config */
export function prepareSave(config) {
  const actor = /** @type {Actor.Implementation} */ (config.subject);
  const asked = saving.has(actor) ? null : haltFor(actor, config.ability);
  if (asked?.option.roll === "advantage") config.advantage = true;
}

/**
 * @param {D20Roll[]} rolls
 * @param {{ability: string, subject: Actor.Implementation}} data
 */
export function saveRolled([{ total }], { ability, subject }) {
  const asked = saving.has(subject) ? null : haltFor(subject, ability);
  if (asked) attempt(() => answerHalt(asked.combat, asked.halt, asked.option, total));
}

/** @type {NonNullable<Adapter["rollSave"]>} */
export async function rollSave(actor, ability, mode, dc) {
  saving.add(actor);
  try {
    const config = { ability, target: dc, ...(mode !== "normal" && { [mode]: true }) };
    return sum(await read.as5e(actor).rollSavingThrow(config, { ...NO_DIALOG }));
  } finally {
    saving.delete(actor);
  }
}

/**
 * Under the 2014 rules a contest of Athletics; under the 2024 rules the target's better save.
 * @type {NonNullable<Adapter["shove"]>}
 */
export async function shove(attacker, target) {
  const [mine, theirs] = [read.as5e(attacker).system, read.as5e(target).system];
  const helpless = ["paralyzed", "petrified", "stunned", "unconscious"].some((status) => target.statuses.has(status));
  if (foreignSetting("dnd5e", "rulesVersion") === "legacy") {
    if (helpless || target.statuses.has("incapacitated")) return true;
    const skill = (theirs.skills?.acr?.total ?? 0) > (theirs.skills?.ath?.total ?? 0) ? "acr" : "ath";
    const push = sum(await read.as5e(attacker).rollSkill({ skill: "ath" }, { ...NO_DIALOG }));
    const stand = push === null ? null : sum(await read.as5e(target).rollSkill({ skill }, { ...NO_DIALOG }));
    return push === null || stand === null ? null : push > stand;
  }
  if (helpless) return true;
  const dc = 8 + mine.abilities.str.mod + (mine.attributes.prof ?? 0);
  const ability = theirs.abilities.dex.save.value > theirs.abilities.str.save.value ? "dex" : "str";
  const total = await rollSave(target, ability, "normal", dc);
  return total === null ? null : total < dc;
}
