/**
 * The GM's Undo and Redo.
 * @import { Driver } from "../driver.js"
 */

import { html } from "../view.js";
import { spoken } from "../words.js";
import { button } from "./controls.js";
import { icon } from "./icons.js";

/** @param {Driver} driver */
export function historyButtons(driver) {
  return /** @type {const} */ (["undo", "redo"]).map((way) => {
    const [label, what] = [spoken(way), driver.state[way]];
    return button([icon(way), html`<span class="wordy">${label}</span>`], () => driver.travel(way), {
      class: "quiet",
      disabled: !what,
      title: what ? `${label}: ${what}` : `Nothing to ${way}`,
      "data-repeats": true,
    });
  });
}
