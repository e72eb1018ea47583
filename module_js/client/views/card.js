/**
 * The frame of whatever is open: its title, its clock, and the GM's ways out of it.
 * @import { Driver } from "../driver.js"
 * @import { Child } from "../view.js"
 * @typedef {object} About
 * @property {string | null} id
 * @property {string} kind
 * @property {string} kicker
 * @property {string} title
 * @property {string} silence what happens with no answer
 * @property {() => unknown} [timeOut] does that now, where it is the tabletop that does it
 * @property {string} [cancel] the label of the GM's way out
 * @property {boolean} [fleeting] it is usually settled at once, with nobody asked
 */
import { say } from "../language.js";
import { useEffect, useState } from "../vendor/hooks.js";
import { html } from "../view.js";
import { button } from "./controls.js";
import { icon } from "./icons.js";
import { named } from "./names.js";

const TICK_MS = 250;
const URGENT_SECONDS = 5;

/** @param {{driver: Driver}} props */
export function Clock({ driver }) {
  const [, setSeconds] = useState(driver.secondsLeft);
  useEffect(() => {
    const timer = setInterval(() => setSeconds(driver.secondsLeft), TICK_MS);
    return () => clearInterval(timer);
  }, [driver]);
  const seconds = driver.secondsLeft;
  if (seconds === null) return null;
  return html`<span class="clock ${seconds <= URGENT_SECONDS ? "urgent" : ""}" role="timer">${say`${seconds} s`}</span>`;
}

/**
 * @param {Driver} driver
 * @param {About} about
 * @param {Child[]} children
 */
export function card(
  driver,
  { id, kind, kicker, title, silence, timeOut, cancel = say`Cancel it`, fleeting },
  ...children
) {
  const timed = driver.deadline !== null;
  const cancellable = driver.gm && driver.attack?.cause !== "action";
  const expire = () => driver.send("prompt.expire", { prompt: id });
  const quiet = { class: "quiet" };
  return html`<section
    class="question ${fleeting ? "fleeting" : ""}"
    key=${id}
    aria-label=${say`Open question`}
    data-kind=${kind}
    ref=${bringIntoView}
  >
    <div class="heading">
      <div><p class="kicker">${kicker}</p><h2>${named(driver, title)}</h2></div>
      <${Clock} driver=${driver} />
    </div>
    ${children}
    <div class="row small">
      ${timed && html`<span class="note spring">${say`With no answer: ${silence}.`}</span>`}
      ${timed && driver.gm && button(say`Time out now`, timeOut ?? expire, quiet)}
      ${cancellable && button(cancel, () => driver.override("cancel"), quiet)}
    </div>
  </section>`;
}

/** @param {Element | null} element a question must not open below the fold, unless that would interrupt typing */
function bringIntoView(element) {
  if (element?.ownerDocument.activeElement?.tagName !== "INPUT") element?.scrollIntoView({ block: "nearest" });
}

/**
 * A quiet line in place of a card.
 * @param {Driver} driver
 * @param {string} text
 * @param {Child[]} children
 */
export function standby(driver, text, ...children) {
  return html`<div class="standby" role="status">${icon("info")}<p>${named(driver, text)}</p>${children}</div>`;
}
