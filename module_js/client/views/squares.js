/**
 * The answers to a question of squares: the suggestion in one click, and the map's squares as buttons.
 * @import { Prompt } from "../protocol.js"
 * @import { Driver } from "../driver.js"
 * @import { Child } from "../view.js"
 */
import { say } from "../language.js";
import { offerOf, pointing } from "../squares.js";
import { afterDraw, html } from "../view.js";
import { button } from "./controls.js";
import { icon } from "./icons.js";
import { named } from "./names.js";

/**
 * @param {Driver} driver
 * @param {Prompt} prompt
 * @param {Child} others the buttons of the options that are no square
 */
export function squareAnswers(driver, prompt, others) {
  const { squares, pointed } = offerOf(driver);
  const { draft } = driver;
  const star = squares.find(({ suggested }) => suggested);
  const shown = (pointed ?? star)?.option;
  const changes = (shown?.changes ?? []).filter((change) => !shown?.label?.includes(change));
  const outcome = shown ? [shown.label, changes.join(", ")].filter(Boolean).join(": ") : say`Pick a square`;
  const buttons = squares.map((square, index) => {
    const { key, spot, look, label, option, pick } = square;
    const words = [
      spot ? label : `${label} (${index + 1})`,
      ...(option.changes ?? []).filter((each) => !label.includes(each)),
    ];
    const props = { key, class: `choice ${look}`, ...pointing(driver, square) };
    const press = (/** @type {MouseEvent} */ { currentTarget }) => {
      const list = /** @type {Element} */ (currentTarget).parentElement;
      pick();
      // The steps replace this button, and the keyboard must not be lost with it.
      afterDraw(() => draft.push && list?.querySelector("button")?.focus());
    };
    return button([icon(look), words.join(": ")], press, props);
  });
  const take = () => driver.answer(prompt, prompt.suggested);
  return [
    html`<p class="outcome" role="status">${named(driver, `${outcome}.`)}</p>`,
    html`<div class="row even">
      ${draft.push && button([icon("back"), say`Another square`], () => delete draft.push)}
      ${star && button([icon("star"), star.label], take, { class: "primary", ...pointing(driver, star) })}
      ${others}
    </div>`,
    html`<details class="why" open=${Boolean(draft.push) || squares.some(({ spot }) => !spot)}>
      <summary>${squares[0]?.look === "step" ? say`Click the step on the map, or pick it here` : say`Click a square on the map, or pick it here`}</summary>
      <div class="choices">${buttons}</div>
    </details>`,
  ];
}
