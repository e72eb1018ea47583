/**
 * dnd5e's saves and checks: those that a question calls for, from the sheet or unasked, and a shove.
 * @import { Asked } from "../../play/sheet-answers.js"
 * @import { Adapter } from "../../types.js"
 * @import { Check } from "../../../client/protocol.js"
 * @import { Config5e, D20Roll, Process } from "./types.js"
 */

import { logError } from "../../../bridge/errors.js";
import { atRest, diceOf } from "../../play/dice-animation.js";
import { answerWith, askedOf } from "../../play/sheet-answers.js";
import { onHook } from "../../support/foreign.js";
import { activitiesOf } from "./items.js";
import { as5e, worldEdition } from "./sheet.js";

export const NO_DIALOG = { configure: false };

/** @param {D20Roll[] | null | undefined} rolls */
export const sum = (rolls) => (rolls?.length ? rolls.reduce((total, roll) => total + roll.total, 0) : null);

/** @param {Check} check in the system's own terms: the name of the roll, and what it is of */
function rollOf({ save, skill, ability }) {
  const skills = Object.entries(/** @type {Config5e} */ (CONFIG).DND5E?.skills ?? {});
  const id = skills.find(([, { fullKey }]) => fullKey?.toLowerCase() === skill?.replace(/[^a-z]/g, ""))?.[0];
  if (skill) return /** @type {const} */ (["Skill", "skill", id ?? skill]);
  return /** @type {const} */ ([save ? "SavingThrow" : "AbilityCheck", "ability", save ?? ability ?? ""]);
}

/**
 * Whether it may be for something that the blow does itself, as a wolf's bite trips.
 * @param {Actor.Implementation | undefined} attacker
 * @param {string | undefined} ability
 */
function callsForSave(attacker, ability) {
  const activities = attacker ? as5e(attacker).items.contents.flatMap(activitiesOf) : [];
  return activities.some(({ save }) => [...(save?.ability ?? [])].includes(ability ?? ""));
}

export function answerFromTheSheet() {
  /** What each actor was being asked when it began its latest roll. @type {WeakMap<object, Asked | null>} */
  const begun = new WeakMap();
  for (const name of ["SavingThrow", "Skill", "AbilityCheck"]) {
    onHook(`dnd5e.preRoll${name}`, (/** @type {Process} */ config) => {
      const actor = /** @type {Actor.Implementation} */ (config.subject);
      const isRolled = (/** @type {Check} */ each) => {
        const [roll, field, id] = rollOf(each);
        return roll === name && config[field] === id;
      };
      // A skill's roll calls this hook as an ability check too.
      if (name === "AbilityCheck" && config.skill) return;
      // One that has a DC was called for by something else: a card's button, Midi-QOL, concentration or the module.
      const asked = config.target === undefined ? askedOf(actor, isRolled) : null;
      begun.set(actor, asked);
      const roll = asked?.option.roll;
      if (roll && roll !== "normal") config[roll] = true;
    });
    onHook(`dnd5e.roll${name}`, (/** @type {D20Roll[]} */ [d20], /** @type {Process} */ made) => {
      const actor = /** @type {Actor.Implementation} */ (made.subject);
      const asked = begun.get(actor);
      begun.delete(actor);
      if (!asked) return;
      const doubtful = name === "SavingThrow" && callsForSave(asked.attacker, made.ability);
      answerWith(asked, d20.total, diceOf(d20.parent), doubtful).catch(logError);
    });
  }
}

/** @param {Promise<D20Roll[] | null | undefined>} rolling */
async function totalOf(rolling) {
  const rolls = await rolling;
  await atRest(diceOf(rolls?.[0]?.parent));
  return sum(rolls);
}

/** @type {NonNullable<Adapter["check"]>} */
export function check(actor, wanted) {
  const [name, field, id] = rollOf(wanted);
  const { skills, abilities } = as5e(actor).system;
  if (!(field === "skill" ? skills : abilities)?.[id]) return null;
  return ({ roll, dc }) => {
    const config = { [field]: id, target: dc, ...(roll !== "normal" && { [roll]: true }) };
    return totalOf(as5e(actor)[`roll${name}`](config, { ...NO_DIALOG }));
  };
}

/**
 * Under the 2014 rules a contest of Athletics; under the 2024 rules the save that the sidecar names.
 * @type {NonNullable<Adapter["shove"]>}
 */
export async function shove(attacker, target, { dc = 0, save, contest }) {
  if (worldEdition() === "2014") {
    if (!contest) return true;
    const { skills } = as5e(target).system;
    const skill = (skills?.acr?.total ?? 0) > (skills?.ath?.total ?? 0) ? "acr" : "ath";
    const push = await totalOf(as5e(attacker).rollSkill({ skill: "ath" }, { ...NO_DIALOG }));
    const stand = push === null ? null : await totalOf(as5e(target).rollSkill({ skill }, { ...NO_DIALOG }));
    return push === null || stand === null ? null : push > stand;
  }
  if (!save) return true;
  const total = (await check(target, { save })?.({ roll: "normal", dc, flavor: "" })) ?? null;
  return total === null ? null : total < dc;
}
