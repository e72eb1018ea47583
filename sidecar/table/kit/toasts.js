/**
 * Passing messages: refusals, warnings and notices. They never take the focus or a click meant for the board.
 * @import { Result } from "../../client/protocol.js"
 * @typedef {Pick<Result, "effects" | "warnings">} News
 */
import { html, redraw } from "../../client/view.js";
import { iconButton } from "../../client/views/controls.js";
import { icon } from "../../client/views/icons.js";

const LINGER_MS = 12000;
const MOST = 3;

/** @typedef {{text: string, tone: "info" | "warning", refusal: boolean}} Toast */

/** @type {Toast[]} */
let shown = [];

/**
 * @param {string} text
 * @param {Toast["tone"]} [tone]
 * @param {boolean} [refusal]
 */
export function toast(text, tone = "info", refusal = false) {
  const message = { text, tone, refusal };
  shown = [...shown.filter((other) => other.text !== text), message].slice(-MOST);
  setTimeout(() => dismiss(message), LINGER_MS);
  redraw();
}

/** @param {unknown} error */
export function complain(error) {
  // Anything without a code is a bug of the page's, and belongs in the console.
  if (!(error instanceof Error && "code" in error)) throw error;
  toast(error.message, "warning", true);
}

/** Once the viewer has got something done, what was refused before is no longer news, and may no longer be so. */
export function clearRefusals() {
  shown = shown.filter(({ refusal }) => !refusal);
}

/**
 * @param {News} news
 * @param {boolean} amended
 */
export function announce({ effects, warnings }, amended) {
  const notices = effects.filter((effect) => effect.kind === "notice");
  // After an amendment, or the GM's undo or change of rules, what was said may no longer be so.
  if (amended || notices.some(({ rule }) => rule === "gm")) clearToasts();
  for (const { message } of warnings) toast(message, "warning");
  for (const { message } of notices) toast(message);
}

export function clearToasts() {
  shown = [];
}

/** @param {Toast} message */
function dismiss(message) {
  shown = shown.filter((other) => other !== message);
  redraw();
}

export function toasts() {
  return html`<div class="toasts" role="status" aria-label="Messages" aria-atomic=${false}>
    ${shown.map(
      (message) =>
        html`<div class="toast ${message.tone}" key=${message.text}>
        ${icon(message.tone)}
        <span>${message.text}</span>
        ${iconButton("close", "Dismiss", () => dismiss(message))}
      </div>`,
    )}
  </div>`;
}
