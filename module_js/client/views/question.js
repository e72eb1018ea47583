/**
 * The open question, drawn by its form from the sidecar's own words.
 * @import { Prompt } from "../protocol.js"
 * @import { Driver } from "../driver.js"
 */

import { say } from "../language.js";
import { unaskedRoll } from "../unattended.js";
import { html } from "../view.js";
import { listed } from "../words.js";
import { Clock, card, standby } from "./card.js";
import { bound, button, byName, caution, dropdown, note } from "./controls.js";
import { icon } from "./icons.js";
import { named } from "./names.js";
import { fromNowOn } from "./orders.js";
import { rollAnswers, rollRulings } from "./roll.js";
import { squareAnswers } from "./squares.js";

/** @param {Driver} driver the way back to a question that a standing order has just declined */
export function reopenButton(driver) {
  const { reopen } = driver;
  if (!reopen || !driver.controls(reopen.token)) return null;
  const title = say`${driver.name(reopen.token)}'s standing order declined it. Play need not wait.`;
  return button([icon("undo"), reopen.label], () => driver.send("prompt.reopen"), { class: "quiet reopen", title });
}

/** @param {Driver} driver what play waits on, unless that is an attack for this viewer to roll */
export function question(driver) {
  const { prompt, asked, held, waiting } = driver;
  if (!waiting) return reopenButton(driver);
  if (asked) return promptCard(driver, asked);
  if (held) {
    const release = () =>
      driver.send("attack.result", { attack: held.attack, outcome: "hit", keep: true, damage_follows: false });
    const text = say`The ${driver.label(waiting.kind ?? "roll")} waits for ${driver.name(held.attacker)} to roll damage.`;
    return standby(driver, text, driver.gm && button(say`Go on without damage`, release));
  }
  if (waiting.token === null || waiting.kind === null) return standby(driver, say`Waiting on the GM.`);
  const open = () => Object.assign(driver.draft, { opened: "yes" });
  return standby(
    driver,
    say`Waiting on ${driver.name(waiting.token)}: ${driver.label(waiting.kind)}.`,
    prompt && [html`<${Clock} driver=${driver} />`, button(say`Answer for them`, open, { class: "quiet" })],
  );
}

/**
 * @param {Driver} driver
 * @param {Prompt} prompt
 */
function promptCard(driver, prompt) {
  const { id, kind, form, title = prompt.reason, reason, options, risk = [] } = prompt;
  const fallback = options.find((option) => option.id === prompt.default)?.label ?? say`it is settled for you`;
  const unasked = unaskedRoll(prompt);
  const silence = unasked ? say`it is rolled for you` : fallback;
  const dice = unasked && driver.dice(prompt, unasked);
  const timeOut = unasked && dice ? () => driver.answer(prompt, unasked.id, dice) : undefined;
  const answer = (/** @type {string} */ option) => () => {
    // Any other way of taking an attack, such as with a spell, is for its owner to roll.
    const extras = option === "take" ? { weapon: driver.draft.weapon } : { rolls: true };
    driver.answer(prompt, option, form === "attack" && option !== "decline" ? { extras } : {});
  };
  const buttons = options
    .filter((option) => !("target_to" in option) && !option.check)
    .map(({ id, label }) => button(label, answer(id), { key: id, class: id === prompt.suggested ? "primary" : "" }));
  const weapons = form === "attack" ? byName(driver.weapons(prompt)) : [];
  const weapon = dropdown(weapons, { "aria-label": say`Weapon`, set: bound(driver.draft, "weapon").set });
  return card(
    driver,
    { id, kind, kicker: driver.label(kind), title, silence, timeOut, fleeting: prompt.roll_in === 0 },
    html`<p>${named(driver, prompt.help)}</p>`,
    reason !== title && note(named(driver, reason)),
    risk.length > 0 && caution(named(driver, say`This would provoke ${listed(risk.map((foe) => driver.name(foe)))}.`)),
    form === "roll" && rollAnswers(driver, prompt),
    form === "squares"
      ? squareAnswers(driver, prompt, buttons)
      : html`<div class="row even">${buttons}${weapons.length > 1 && weapon}</div>`,
    form === "roll" && driver.gm && rollRulings(driver, prompt),
    fromNowOn(driver, prompt),
  );
}
