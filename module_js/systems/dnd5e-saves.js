/**
 * dnd5e's saves and checks: those that a question calls for, from the sheet or unasked, and a shove.
 * @import { Adapter } from "../types.js"
 * @import { Check } from "../client/protocol.js"
 * @import { Config5e, D20Roll, Process } from "./dnd5e-types.js"
 */

import { askedOf } from "../play/rolls.js";
import { foreignSetting, onHook } from "../support/foreign.js";
import { as5e } from "./dnd5e-sheet.js";

export const NO_DIALOG = { configure: false };

/** @param {D20Roll[] | null | undefined} rolls */
export const sum = (rolls) => (rolls?.length ? rolls.reduce((total, roll) => total + roll.total, 0) : null);

/** Actors for whom the module is making a roll itself. @type {WeakSet<object>} */
const rolling = new WeakSet();

/** @param {Check} check in the system's own terms: the name of the roll, and what it is of */
function rollOf({ save, skill, ability }) {
  const skills = Object.entries(/** @type {Config5e} */ (CONFIG).DND5E?.skills ?? {});
  const id = skills.find(([, { fullKey }]) => fullKey?.toLowerCase() === skill?.replace(/[^a-z]/g, ""))?.[0];
  if (skill) return /** @type {const} */ (["Skill", "skill", id ?? skill]);
  return /** @type {const} */ ([save ? "SavingThrow" : "AbilityCheck", "ability", save ?? ability ?? ""]);
}

export function answerFromTheSheet() {
  for (const name of ["SavingThrow", "Skill", "AbilityCheck"]) {
    const asked = (/** @type {Process} */ made) => {
      const actor = /** @type {Actor.Implementation} */ (made.subject);
      const isRolled = (/** @type {Check} */ each) => {
        const [roll, field, id] = rollOf(each);
        return roll === name && made[field] === id && (field === "skill" || !made.skill);
      };
      return rolling.has(actor) ? null : askedOf(actor, isRolled);
    };
    onHook(`dnd5e.preRoll${name}`, (/** @type {Process} */ config) => {
      const roll = asked(config)?.option.roll;
      if (roll && roll !== "normal") config[roll] = true;
    });
    onHook(`dnd5e.roll${name}`, (/** @type {D20Roll[]} */ [{ total }], /** @type {Process} */ made) => {
      const found = asked(made);
      found?.fight.answer(found.prompt, found.option.id, { roll: () => total });
    });
  }
}

/** @type {NonNullable<Adapter["check"]>} */
export function check(actor, wanted) {
  const [name, field, id] = rollOf(wanted);
  const { skills, abilities } = as5e(actor).system;
  if (!(field === "skill" ? skills : abilities)?.[id]) return null;
  return async ({ roll, dc }) => {
    rolling.add(actor);
    try {
      const config = { [field]: id, target: dc, ...(roll !== "normal" && { [roll]: true }) };
      return sum(await as5e(actor)[`roll${name}`](config, { ...NO_DIALOG }));
    } finally {
      rolling.delete(actor);
    }
  };
}

/**
 * Under the 2014 rules a contest of Athletics; under the 2024 rules the save that the sidecar names.
 * @type {NonNullable<Adapter["shove"]>}
 */
export async function shove(attacker, target, { dc = 0, save, contest }) {
  if (foreignSetting("dnd5e", "rulesVersion") === "legacy") {
    if (!contest) return true;
    const { skills } = as5e(target).system;
    const skill = (skills?.acr?.total ?? 0) > (skills?.ath?.total ?? 0) ? "acr" : "ath";
    const push = sum(await as5e(attacker).rollSkill({ skill: "ath" }, { ...NO_DIALOG }));
    const stand = push === null ? null : sum(await as5e(target).rollSkill({ skill }, { ...NO_DIALOG }));
    return push === null || stand === null ? null : push > stand;
  }
  if (!save) return true;
  const total = (await check(target, { save })?.({ roll: "normal", dc, flavor: "" })) ?? null;
  return total === null ? null : total < dc;
}
