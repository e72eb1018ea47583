/**
 * Pan and zoom. It frames the fight by itself until the viewer takes over.
 * @import { Position } from "../../client/protocol.js"
 * @import { Box } from "../../client/map/shapes.js"
 */

import { CELL } from "../../client/map/shapes.js";
import { redraw } from "../../client/view.js";

const CLOSEST = 3;
const CLOSEST_UNASKED = 1.5;
const FARTHEST = 0.08;

export class Camera {
  /** The map's point at the middle of the window. */
  x = 0;
  y = 0;
  scale = 1;
  width = 0;
  height = 0;
  everyone = false;
  /** How much larger than at a desk things should be drawn: a display is read from across the room. */
  magnify = 1;
  #framed = false;
  #handled = false;
  /** @type {Element | null} */
  #window = null;
  #observer = new ResizeObserver(([{ contentRect }]) => {
    this.width = contentRect.width;
    this.height = contentRect.height;
    if (!this.#handled) this.#framed = false;
    redraw();
  });

  /** @param {Element | null} element */
  watch = (element) => {
    this.#window = element;
    this.#observer.disconnect();
    if (element) this.#observer.observe(element);
  };

  get transform() {
    const { width, height, x, y, scale } = this;
    return `translate(${width / 2} ${height / 2}) scale(${scale}) translate(${-x} ${-y})`;
  }

  /** @param {boolean} [everyone] frames the fight afresh at the next drawing; if so, however small that makes it */
  unsettle(everyone = false) {
    this.everyone = everyone;
    this.#framed = false;
    this.#handled = false;
  }

  /** @param {() => [Box, number][]} views from the widest to the closest: takes the first in which names can be read */
  frame(views) {
    if (this.#framed || !this.width || !this.height) return;
    for (const [{ x, y, w, h }, least] of views()) {
      const scale = Math.max(FARTHEST, Math.min(this.width / w, this.height / h, CLOSEST_UNASKED * this.magnify));
      Object.assign(this, { x, y, scale });
      if (scale >= least * this.magnify) break;
    }
    this.#framed = true;
  }

  /** @param {Box} box pans no farther than it must to show this, and the cells round it */
  reveal(box) {
    if (!this.#framed) return;
    const slackX = Math.max((this.width / this.scale - box.w) / 2 - CELL, 0);
    const slackY = Math.max((this.height / this.scale - box.h) / 2 - CELL, 0);
    this.x = Math.max(box.x - slackX, Math.min(this.x, box.x + slackX));
    this.y = Math.max(box.y - slackY, Math.min(this.y, box.y + slackY));
  }

  /** @type {(onScreen: Position) => Position} */
  under([x, y]) {
    const { left, top } = this.#window?.getBoundingClientRect() ?? new DOMRect();
    return [this.x + (x - left - this.width / 2) / this.scale, this.y + (y - top - this.height / 2) / this.scale];
  }

  /**
   * @param {number} right in screen pixels
   * @param {number} down
   */
  pan(right, down) {
    this.x -= right / this.scale;
    this.y -= down / this.scale;
    this.#handled = true;
  }

  /**
   * @param {number} factor
   * @param {Position} [about] the point that stays still
   */
  zoom(factor, [x, y] = [this.x, this.y]) {
    const scale = Math.max(FARTHEST, Math.min(this.scale * factor, CLOSEST));
    this.x = x + ((this.x - x) * this.scale) / scale;
    this.y = y + ((this.y - y) * this.scale) / scale;
    this.scale = scale;
    this.#handled = true;
  }
}
