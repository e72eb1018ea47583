/**
 * A creature's piece, in one state of the fight: where it is drawn, and how. Each side has a shape as well as a colour.
 * @import { Position, State, TokenState } from "../../client/protocol.js"
 * @typedef {Pick<State, "grid" | "tokens" | "party">} Scene
 */

import { isDead } from "../../client/driver.js";
import { once } from "../../client/tools.js";
import { html } from "../../client/view.js";
import { initials } from "../../client/words.js";
import { layoutOf } from "./layout.js";

/** By style, the share of a piece's shorter side that each corner takes. Even styles round it, and odd ones cut it. */
const CORNERS = [0.5, 0.27, 0.14, 0.44];

const sideStyles = once((/** @type {Scene} */ { tokens, party = "party" }) => {
  const sides = [...new Set(Object.values(tokens).flatMap(({ side }) => side || []))].sort();
  /** @type {Map<string | null, number>} */
  const styles = new Map();
  const taken = (/** @type {number} */ style) => [...styles.values()].includes(style);
  for (const [style, side] of [party, "foes"].entries()) if (sides.includes(side)) styles.set(side, style);
  for (const side of sides.filter((side) => !styles.has(side))) {
    styles.set(side, [1, 0, 2, 3].find((style) => !taken(style)) ?? 2 + (styles.size % 2));
  }
  return styles;
});

export class Piece {
  /**
   * @param {Scene} scene
   * @param {TokenState} token
   */
  constructor(scene, token) {
    const mount = token.mount ? scene.tokens[token.mount] : null;
    this.token = token;
    /** Whose space it fills. A rider fills its mount's, and keeps its own position. */
    this.body = mount?.at && token.at && !mount.hidden && !isDead(mount) ? mount : token;
    this.level = this.body.level ?? null;
    this.layout = layoutOf(scene.grid);
    this.style = sideStyles(scene).get(token.side);
    this.colour = `side-${this.style ?? "none"}`;
  }

  /** @type {(at?: Position) => Position} the position of that space, were it at `at` */
  origin(at = this.token.at ?? [0, 0]) {
    const [own, carried] = [this.token.at, this.body.at];
    return own && carried && own !== carried ? [at[0] - own[0] + carried[0], at[1] - own[1] + carried[1]] : at;
  }

  /** @param {Position} [at] */
  box(at) {
    return this.layout.box(this.body, this.origin(at));
  }

  /** @type {(at?: Position) => Position} */
  centre(at) {
    const { x, y } = this.box(at);
    return [x, y];
  }

  /** @param {Position} [at] */
  footprint(at) {
    return this.layout.footprint(this.body, this.origin(at));
  }

  /**
   * @param {string} tag
   * @param {number} w
   * @param {number} h
   */
  shape(tag, w, h) {
    const { style = 0 } = this;
    const cut = Math.min(w, h) * CORNERS[style];
    if (style % 2 === 0) return html`<rect class=${tag} x=${-w / 2} y=${-h / 2} width=${w} height=${h} rx=${cut} />`;
    const [x, y] = [w / 2 - cut, h / 2 - cut];
    const right = `M${x} ${-h / 2}l${cut} ${cut}V${y}l${-cut} ${cut}`;
    return html`<path class=${tag} d="${right}H${-x}l${-cut} ${-cut}V${-y}l${cut} ${-cut}z" />`;
  }

  /** @param {{w: number, h: number}} size */
  face({ w, h }) {
    const size = Math.min(Math.min(w, h) * 0.44, 40);
    const { portrait } = this.token;
    // Round, and inside its shape, so that the side still shows.
    const across = Math.min(w, h) * 0.84;
    const place = { x: -across / 2, y: -across / 2, width: across, height: across };
    if (portrait) return [this.shape("body", w, h), html`<image class="face" href=${portrait} ...${place} />`];
    return [
      this.shape("body", w, h),
      html`<text class="initials" font-size=${size}>${initials(this.token.name)}</text>`,
    ];
  }

  get portrait() {
    const face = this.face({ w: 30, h: 30 });
    return html`<svg class="portrait ${this.colour}" viewBox="-16 -16 32 32" aria-hidden="true">${face}</svg>`;
  }

  get ghost() {
    const { w, h } = this.box();
    return html`<g class="ghost ${this.colour}">${this.face({ w: w - 18, h: h - 18 })}</g>`;
  }
}
