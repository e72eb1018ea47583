import { html } from "../view.js";

/** Strokes on a 24 by 24 square. */
const ICONS = {
  back: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  close: "M6 6l12 12M18 6L6 18",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  check: "M5 13l4 4L19 7",
  fit: "M4 9V4h5M20 9V4h-5M4 15v5h5M20 15v5h-5",
  undo: "M9 5L4 10l5 5M4 10h10a5 5 0 010 10h-3",
  redo: "M15 5l5 5-5 5M20 10H10a5 5 0 000 10h3",
  eye: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0zM12 9.5a2.5 2.5 0 100 5 2.5 2.5 0 000-5z",
  pause: "M9 5v14M15 5v14",
  resume: "M8 5l11 7-11 7z",
  theme: "M20 14A8 8 0 1110 4a6.5 6.5 0 0010 10z",
  swords: "M5 5l14 14M19 5L5 19M13 19l6-6M5 13l6 6",
  die: "M12 3l8 4.5v9L12 21l-8-4.5v-9zM12 8l4.5 8h-9z",
  bolt: "M13 3L6 13.5h5L10.5 21 18 10h-5z",
  guarded: "M12 3l7 3v6c0 4-3 7-7 9-4-2-7-5-7-9V6z",
  star: "M12 3l2.7 6 6.3.6-4.8 4.3 1.4 6.4-5.6-3.4-5.6 3.4 1.4-6.4L3 9.6 9.3 9z",
  warning: "M12 4l9 16H3zM12 10v4M12 17v.1",
  info: "M12 3a9 9 0 100 18 9 9 0 000-18zM12 11v5M12 8v.1",
  trash: "M5 7h14M10 7V4h4v3M7 7l1 13h8l1-13",
  file: "M6 3h8l4 4v14H6zM14 3v4h4",
  move: "M12 3v18M3 12h18M9 6l3-3 3 3M9 18l3 3 3-3M6 9l-3 3 3 3M18 9l3 3-3 3",
  erase: "M9 20l-5-5L14 5l6 6-9 9zM9 10l6 6M9 20h11",
  wall: "M3 11h18v2H3z",
  door: "M6 21V3h12v18M3 21h18M14 12v.1",
  low: "M3 12h3M10.5 12h3M18 12h3",
  one_way: "M3 17h18M8 11l4-5 4 5",
  open: "M12 7a5 5 0 100 10 5 5 0 000-10z",
  difficult: "M3 18l5-8 4 6 3-9 6 11z",
  hazard: "M12 3c1 4 6 6 6 12a6 6 0 01-12 0c0-2 1-4 3-5 0 2 1 2 1 2 1-3 0-6 2-9z",
  drop: "M3 6h7v14M17 7v12M13.5 15.5L17 19l3.5-3.5",
  blocked: "M12 4a8 8 0 100 16 8 8 0 000-16zM6.5 6.5l11 11",
  solid: "M4 4h16v16H4zM4 12l8-8M4 20L20 4M12 20l8-8",
  curtain: "M3 12c1.5-4 3-4 4.5 0s3 4 4.5 0 3-4 4.5 0 3 4 4.5 0",
  obscured: "M4 7h13M7 12h13M4 17h13",
  step: "M4 12h15M14 7l5 5-5 5",
};

/** @typedef {keyof typeof ICONS} Icon */

/** @param {Icon} name */
export function icon(name) {
  return html`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d=${ICONS[name]} /></svg>`;
}

/**
 * An icon inside a larger drawing, centred on a point.
 * @param {Icon} name
 * @param {number} x
 * @param {number} y
 * @param {number} size
 */
export function glyph(name, x, y, size) {
  return html`<path
    class="glyph"
    d=${ICONS[name]}
    transform="translate(${x - size / 2} ${y - size / 2}) scale(${size / 24})"
  />`;
}
