/**
 * Why an attack gets what it does. Each figure is printed once, and the reason for a zero is there to open.
 * @import { Modifier } from "../protocol.js"
 * @import { Driver } from "../driver.js"
 */

import { say } from "../language.js";
import { html } from "../view.js";
import { edgeOf, ruleName } from "../words.js";
import { named } from "./names.js";

const OWN_FIGURE = /^([+−-]\d+(?: and no shield)?|(?:dis)?advantage|no bonus)(?:: | (?=\())/;

/**
 * @param {Driver | undefined} driver
 * @param {Modifier[]} modifiers
 * @param {{totalled?: boolean, open?: boolean}} [how] `totalled` where their sum is printed beside them
 */
export function reasons(driver, modifiers, { totalled = true, open } = {}) {
  const zeros = modifiers.filter((modifier) => edgeOf(modifier) === "+0");
  const counted = modifiers.filter((modifier) => !zeros.includes(modifier));
  /** @type {(items: Modifier[], figures: boolean) => unknown} */
  const list = (items, figures) =>
    html`<ul class="reasons">
      ${items.map((modifier) => {
        const figure = `${modifier.bonus ? "" : ":"} ${edgeOf(modifier)}`;
        const heading =
          ruleName(driver?.catalogue, modifier.rule) + (figures && edgeOf(modifier) !== "+0" ? figure : "");
        return html`<li><strong>${heading}</strong> · ${named(driver, modifier.reason.replace(OWN_FIGURE, ""))}</li>`;
      })}
    </ul>`;
  return [
    counted.length > 0 && list(counted, counted.length > 1 || !totalled),
    zeros.length > 0 &&
      html`<details class="why" open=${open}>
        <summary>${counted.length ? say`Why no more?` : say`Why no bonus?`}</summary>
        ${list(zeros, false)}
      </details>`,
  ];
}
