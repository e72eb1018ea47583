/**
 * The answers to a question that calls for a roll: the tabletop's dice, real ones, or the GM's word.
 * @import { Option, Prompt } from "../protocol.js"
 * @import { Driver } from "../driver.js"
 */

import { facesOf, takesTwo } from "../dice.js";
import { say } from "../language.js";
import { html } from "../view.js";
import { edgeWord, signed } from "../words.js";
import { bareInput, bound, button, dropdown, form, submit } from "./controls.js";
import { icon } from "./icons.js";

/** @returns {[string, string][]} */
export const edgeChoices = () => [
  ["advantage", say`Advantage`],
  ["disadvantage", say`Disadvantage`],
];

/** @param {Driver} driver advantage or disadvantage by hand, in `draft.roll`, over whatever the rules give */
export function rollChoice({ draft }) {
  const choices = edgeChoices().concat([["normal", say`Neither`]]);
  return dropdown(choices, {
    class: "by-hand",
    none: say`Advantage?`,
    "aria-label": say`Advantage`,
    ...bound(draft, "roll"),
  });
}

/**
 * @param {Driver} driver
 * @param {Prompt} prompt
 */
export function rollAnswers(driver, prompt) {
  const optional = prompt.options.some(({ check }) => !check);
  const cost = prompt.free ? optional && say`Costs nothing` : say`Costs the reaction`;
  const against = typeof prompt.dc === "number" ? say`DC ${prompt.dc}` : say`Contest`;
  const rolls = prompt.options.filter(({ check }) => check);
  return [
    html`<p class="edge-line"><span class="edge">${against}</span>${cost}${driver.plainDice && rollChoice(driver)}</p>`,
    rolls.map((option) => rollRow(driver, prompt, { ...option, roll: driver.draft.roll || option.roll })),
  ];
}

/**
 * @param {Driver} driver
 * @param {Prompt} prompt
 * @param {Option} option
 */
function rollRow(driver, prompt, option) {
  const dice = driver.dice(prompt, option);
  const bonus = dice?.bonus;
  const edge = [bonus !== undefined && signed(bonus), edgeWord(option.roll)].filter(Boolean);
  const name = `${option.label} ${edge.join(", ")}`.trim();
  const answer = (/** @type {() => Promise<number | null> | number} */ roll) =>
    driver.answer(prompt, option.id, { roll });
  // Where the bonus is not known, whoever rolls real dice adds their own.
  const boxes = bonus === undefined ? [say`Total`] : takesTwo(option.roll) ? [say`d20`, say`Second d20`] : [say`d20`];
  const box = { type: "number", required: true, ...(bonus !== undefined && { min: 1, max: 20 }) };
  const use = (/** @type {Record<string, string>} */ typed) => {
    const faces = facesOf(Object.values(typed), option.roll);
    answer(() => (dice && faces && bonus !== undefined ? dice.roll(faces) : Number(Object.values(typed)[0])));
  };
  const tone = { class: option.id === prompt.suggested ? "primary" : "" };
  return form(
    { class: "row save", key: option.id, "aria-label": option.label },
    use,
    dice
      ? button([icon("die"), say`Roll ${name}`], () => answer(() => dice.roll()), tone)
      : html`<strong>${name}</strong>`,
    boxes.map((label) => bareInput({ ...box, name: label, placeholder: boxes[0], "aria-label": label })),
    submit(icon("check"), {
      class: "square",
      "aria-label": say`Use this ${option.label} roll`,
      title: say`Use the typed roll`,
    }),
  );
}

/**
 * @param {Driver} driver
 * @param {Prompt} prompt
 */
export function rollRulings(driver, prompt) {
  // The first roll of a contest decides nothing by itself.
  if (typeof prompt.dc !== "number") return null;
  return form(
    { class: "row ruling" },
    ({ dc }) => driver.override("roll", { dc: Number(dc) }),
    bareInput({
      type: "number",
      name: "dc",
      value: prompt.dc,
      min: 0,
      max: 100,
      required: true,
      "aria-label": say`DC`,
    }),
    submit(say`Set DC`),
    button(say`It succeeds`, () => driver.override("roll", { result: "success" })),
    button(say`It fails`, () => driver.override("roll", { result: "failure" })),
  );
}
