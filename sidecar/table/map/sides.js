/**
 * A creature's piece. Each side has a shape as well as a colour.
 * @import { Token, TokenState } from "../../client/protocol.js"
 * @import { Table } from "../fight/table.js"
 * @typedef {0 | 1 | 2 | 3 | "none"} SideStyle
 */

import { line } from "../../client/map/shapes.js";
import { html } from "../../client/view.js";
import { initials } from "../../client/words.js";

const USUAL = new Map([
  ["party", 0],
  ["friendly", 0],
  ["foes", 1],
  ["hostile", 1],
]);

/**
 * @param {Token[]} tokens
 * @returns {(side: string | null) => SideStyle}
 */
export function sideStyles(tokens) {
  const sides = [...new Set(tokens.map(({ side }) => side ?? ""))].filter(Boolean).sort();
  /** @type {Map<string | null, number>} */
  const styles = new Map();
  const taken = (/** @type {number} */ style) => [...styles.values()].includes(style);
  for (const [side, style] of USUAL) if (sides.includes(side) && !taken(style)) styles.set(side, style);
  for (const side of sides.filter((side) => !styles.has(side))) {
    styles.set(side, [1, 0, 2, 3].find((style) => !taken(style)) ?? 2 + (styles.size % 2));
  }
  return (side) => /** @type {SideStyle} */ (styles.get(side) ?? "none");
}

/**
 * @param {string} tag
 * @param {SideStyle} style
 * @param {number} width
 * @param {number} height
 */
export function shape(tag, style, width, height) {
  const [x, y, short] = [width / 2, height / 2, Math.min(width, height)];
  if (style === 0 || style === 2 || style === "none") {
    return html`<rect
      class="${tag}"
      x=${-x}
      y=${-y}
      width=${width}
      height=${height}
      rx=${short * (style === 2 ? 0.14 : 0.5)}
    />`;
  }
  const cut = short * (style === 1 ? 0.27 : 0.44);
  const quarter = (/** @type {number} */ across, /** @type {number} */ down) => {
    /** @type {[number, number][]} */
    const ends = [
      [across * (x - cut), down * y],
      [across * x, down * (y - cut)],
    ];
    return across === down ? ends.reverse() : ends;
  };
  return html`<path
    class="${tag}"
    d="${line([...quarter(1, -1), ...quarter(1, 1), ...quarter(-1, 1), ...quarter(-1, -1)])}z"
  />`;
}

/**
 * @param {string} name
 * @param {SideStyle} style
 * @param {number} width
 * @param {number} height
 */
export function piece(name, style, width, height) {
  const size = Math.min(Math.min(width, height) * 0.44, 40);
  return [shape("body", style, width, height), html`<text class="initials" font-size=${size}>${initials(name)}</text>`];
}

/**
 * @param {Table} table
 * @param {TokenState} token
 */
export function portrait(table, token) {
  const style = table.sideStyle(token.side);
  return html`<svg class="portrait ${`side-${style}`}" viewBox="-16 -16 32 32" aria-hidden="true">
    ${piece(token.name, style, 30, 30)}
  </svg>`;
}

/**
 * @param {Table} table
 * @param {TokenState} token
 * @param {{w: number, h: number}} box
 */
export function ghostOf(table, { name, side }, { w, h }) {
  const style = table.sideStyle(side);
  return html`<g class="ghost side-${style}">${piece(name, style, w - 18, h - 18)}</g>`;
}
