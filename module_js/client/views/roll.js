/**
 * The answers to a question that calls for a roll: the tabletop's dice, real ones, or the GM's word.
 * @import { Option, Prompt } from "../protocol.js"
 * @import { Driver } from "../driver.js"
 */
import { html } from "../view.js";
import { signed } from "../words.js";
import { bareInput, button, form, submit } from "./controls.js";
import { icon } from "./icons.js";

/**
 * @param {Driver} driver
 * @param {Prompt} prompt
 */
export function rollAnswers(driver, prompt) {
  const cost = prompt.free ? "Costs nothing" : "Costs the reaction";
  return [
    html`<p class="edge-line"><span class="edge">DC ${prompt.dc}</span>${cost}</p>`,
    prompt.options.filter(({ check }) => check).map((option) => rollRow(driver, prompt, option)),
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
  const edge = [bonus !== undefined && signed(bonus), option.roll !== "normal" && option.roll].filter(Boolean);
  const name = `${option.label} ${edge.join(", ")}`.trim();
  const answer = (/** @type {() => Promise<number | null> | number} */ roll) =>
    driver.answer(prompt, option.id, { roll });
  // Where the bonus is not known, whoever rolls real dice adds their own.
  const [label, limits] = bonus === undefined ? ["Total", {}] : ["d20", { min: 1, max: 20 }];
  const tone = { class: option.id === prompt.suggested ? "primary" : "" };
  return form(
    { class: "row save", key: option.id, "aria-label": option.label },
    ({ typed }) => answer(() => (dice && bonus !== undefined ? dice.roll(Number(typed)) : Number(typed))),
    dice
      ? button([icon("die"), `Roll ${name}`], () => answer(() => dice.roll()), tone)
      : html`<strong>${name}</strong>`,
    bareInput({ type: "number", name: "typed", required: true, placeholder: label, "aria-label": label, ...limits }),
    submit(icon("check"), {
      class: "square",
      "aria-label": `Use this ${option.label} roll`,
      title: "Use the typed roll",
    }),
  );
}

/**
 * @param {Driver} driver
 * @param {Prompt} prompt
 */
export function rollRulings(driver, prompt) {
  return form(
    { class: "row ruling" },
    ({ dc }) => driver.override("roll", { dc: Number(dc) }),
    bareInput({ type: "number", name: "dc", value: prompt.dc, min: 0, required: true, "aria-label": "DC" }),
    submit("Set DC"),
    button("It succeeds", () => driver.override("roll", { result: "success" })),
    button("It fails", () => driver.override("roll", { result: "failure" })),
  );
}
