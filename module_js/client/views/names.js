/**
 * Pointing at a creature's name, in any of the sidecar's sentences, marks its token.
 * @import { Board, Driver } from "../driver.js"
 */
import { once } from "../tools.js";
import { html } from "../view.js";

/** Longest first, so that "Orc chief" is not taken for "Orc". */
export const patternOf = once((/** @type {Board} */ { tokens }) => {
  const names = Object.values(tokens).map(({ name }) => name.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&"));
  const any = names.filter(Boolean).sort((a, b) => b.length - a.length);
  return new RegExp(`(?<![\\p{L}\\p{N}])(${any.join("|") || "(?!)"})(?![\\p{L}\\p{N}])`, "u");
});

/**
 * @param {Driver | undefined} driver
 * @param {string} [text]
 */
export function named(driver, text = "") {
  if (!driver) return text;
  return text.split(patternOf(driver.state)).map((part, index) => {
    const [token, twin] = index % 2 ? driver.tokens.filter(({ name }) => name === part) : [];
    if (!token || twin) return part;
    return html`<span class="who" ...${marking(driver, token.id)}>${part}</span>`;
  });
}

/**
 * @param {Driver} driver
 * @param {string} id
 */
export function marking(driver, id) {
  const mark = (/** @type {string | null} */ marked) => () => Object.assign(driver, { marked });
  return { onpointerenter: mark(id), onpointerleave: mark(null) };
}
