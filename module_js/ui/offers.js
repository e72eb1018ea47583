/**
 * An Advance or Slip as squares to click: first where the target goes, then, if that leaves a choice, the attacker.
 * @import { Option, Position, Prompt } from "../client/protocol.js"
 * @import { Fight } from "../link/fights.js"
 * @typedef {{token: string, at: Position, label: string, consequence: string, suggested: boolean, pick(): unknown}} Square
 */

import { ask, changed, hasCode } from "../link/fights.js";
import { t, word } from "../support/text.js";
import { same } from "../support/tools.js";

/** The push that has been clicked, while the attacker's step is still to pick. @type {{prompt: string, to: unknown} | null} */
let narrowed = null;

/**
 * @param {string} combat
 * @param {Prompt} prompt
 * @param {string} option
 * @param {import("../types.js").Extras} [extras]
 */
export async function answer(combat, prompt, option, extras) {
  try {
    await ask(combat, "prompt.answer", { prompt: prompt.id, option }, extras);
  } catch (error) {
    // The GM and the owner clicked at once.
    if (!hasCode(error, "stale")) throw error;
  }
}

/**
 * @param {Prompt} prompt
 * @param {Option["target_to"]} to  undefined goes back to choosing the push
 */
export function narrow(prompt, to) {
  narrowed = to ? { prompt: prompt.id, to } : null;
  changed();
}

/** @param {Prompt | undefined} prompt */
export function narrowedTo(prompt) {
  return narrowed && narrowed.prompt === prompt?.id ? narrowed.to : null;
}

/**
 * The options that put the target on the same square.
 * @param {Prompt} prompt
 * @param {unknown} to
 */
export function stepsFor(prompt, to) {
  return prompt.options.filter(({ target_to }) => target_to && same(target_to, to));
}

/**
 * @param {Fight} fight
 * @returns {Square[]}
 */
export function squaresOf({ combat, prompts: [prompt] }) {
  if (!prompt) return [];
  const advancing = prompt.kind === "advance";
  const pushes = prompt.options.filter(
    (option) => option.target_to && stepsFor(prompt, option.target_to)[0] === option,
  );
  // A dodger has picked the push already.
  const settled = pushes.length === 1 && !prompt.options.some(({ id }) => id === "decline") && pushes[0].attacker_to;
  const to = advancing && (narrowedTo(prompt) ?? (settled ? pushes[0].target_to : null));
  if (to) {
    return stepsFor(prompt, to).flatMap(({ id, attacker_to: at }) => {
      const square = { label: t("offer.step"), consequence: "open", suggested: id === prompt.suggested };
      return at ? [{ ...square, token: prompt.token, at, pick: () => answer(combat, prompt, id) }] : [];
    });
  }
  return pushes.map(({ id, target_to: at, consequence = "open" }) => {
    const steps = stepsFor(prompt, at);
    const suggested = steps.some((step) => step.id === prompt.suggested);
    const direct = suggested ? prompt.suggested : steps.length === 1 && id;
    return {
      token: (advancing ? prompt.target : prompt.token) ?? "",
      at: /** @type {Position} */ (at),
      label: word("consequence", consequence),
      consequence,
      suggested,
      pick: () => (direct ? answer(combat, prompt, direct) : narrow(prompt, at)),
    };
  });
}
