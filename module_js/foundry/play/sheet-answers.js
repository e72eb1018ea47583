/**
 * A save or a check that is rolled from the sheet while a question calls for one.
 * @import { Check, Option, Prompt } from "../../client/protocol.js"
 * @import { Seat } from "../../bridge/seat.js"
 * @typedef {{fight: Seat, prompt: Prompt, option: Option, attacker?: Actor.Implementation}} Asked
 */

import { isSameQuestion } from "../../client/driver.js";
import { fights, hold } from "../fights.js";
import { t } from "../support/text.js";
import { atRest, prolonged } from "./dice-animation.js";
import { findActor } from "./find.js";

/**
 * The question that this roll could answer. One that still waits for damage has not been put to anybody.
 * @param {Actor.Implementation} actor
 * @param {(check: Check) => boolean} isRolled
 * @returns {Asked | null}
 */
export function askedOf(actor, isRolled) {
  const found = findActor(actor);
  const fight = fights.get(found?.combat ?? "");
  const prompt = fight?.held ? null : fight?.prompt;
  const option = prompt?.options.find(({ check }) => check && isRolled(check));
  if (!fight || !prompt || !option || prompt.token !== found?.creature.id) return null;
  return { fight, prompt, option, attacker: found.roster.get(prompt.attacker ?? "")?.actor };
}

/**
 * It is taken at its word only where that can cost nothing. Otherwise its roller says whether it was for this.
 * @param {Asked} asked
 * @param {number} total
 * @param {Promise<unknown> | null} dice
 * @param {boolean} doubtful  something else may have called for the same roll
 */
export async function answerWith({ fight, prompt, option }, total, dice, doubtful) {
  await prolonged(fight.id, prompt.id, atRest(dice));
  if (doubtful || !prompt.free) {
    const text = () => t("offer.rolled", { total, label: fight.label(prompt.kind) });
    const choices = { use: t("offer.use"), other: t("offer.other") };
    if ((await hold(fight.id, text, choices, (now) => !isSameQuestion(now.prompt, prompt))) !== "use") return;
  }
  if (isSameQuestion(fight.prompt, prompt)) await fight.answer(fight.prompt, option.id, { roll: () => total });
}
