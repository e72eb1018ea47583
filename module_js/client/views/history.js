/**
 * The GM's Undo and Redo.
 * @import { Driver } from "../driver.js"
 */

import { say } from "../language.js";
import { html } from "../view.js";
import { button } from "./controls.js";
import { icon } from "./icons.js";

/** @param {Driver} driver */
export function historyButtons(driver) {
  return /** @type {const} */ (["undo", "redo"]).map((way) => {
    const [label, none] = way === "undo" ? [say`Undo`, say`Nothing to undo`] : [say`Redo`, say`Nothing to redo`];
    const what = driver.state[way];
    return button([icon(way), html`<span class="wordy">${label}</span>`], () => driver.travel(way), {
      class: "quiet",
      disabled: !what,
      title: what ? `${label}: ${what}` : none,
      "data-repeats": true,
    });
  });
}
