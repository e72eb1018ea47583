/**
 * What both clients draw on a map, in pixels at `CELL` to a cell.
 * @import { Position, TokenState } from "../protocol.js"
 * @typedef {{x: number, y: number, w: number, h: number}} Box by its centre
 */
import { html } from "../view.js";
import { markedOff } from "../words.js";

/** Pixels between neighbouring cells, before zooming. */
export const CELL = 64;

/** @param {Position[]} points */
export function line(points) {
  return `M${points.map(([x, y]) => `${x.toFixed(1)} ${y.toFixed(1)}`).join("L")}`;
}

/**
 * @param {Position} a
 * @param {Position} b
 */
export function apart(a, b) {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}

/** @param {string} text its width is guessed, since measuring text would force a layout for each */
export const plateWidth = (text) => [...text].length * 5.5 + 9;

/**
 * A short text on a rounded plate.
 * @param {string} tag
 * @param {string} text
 * @param {number} x
 * @param {number} y
 * @param {number} [room] in pixels
 */
export function plate(tag, text, x, y, room = 400) {
  const letters = [...text];
  const most = Math.floor(room / 5.4);
  // The number or letter tells one goblin from the next, so it is never what is cut.
  const [, number] = markedOff(text);
  const start = letters.slice(0, most - 1 - number.length).join("");
  const shown = letters.length > most ? `${start.trimEnd()}…${number}` : text;
  const width = plateWidth(shown);
  return html`<g class="plate ${tag}" transform="translate(${x} ${y})">
    <rect x=${-width / 2} y=${-7} width=${width} height="14" rx="7" />
    <text>${shown}</text>
  </g>`;
}

/**
 * @param {string} tag
 * @param {Position[]} points
 * @param {Record<string, unknown>} [props]
 */
export function arrow(tag, points, props) {
  const [before, tip] = points.slice(-2);
  const angle = (Math.atan2(tip[1] - before[1], tip[0] - before[0]) * 180) / Math.PI;
  return html`<g class="arrow ${tag}" ...${props}>
    <path class="halo" d=${line(points)} />
    <path class="shaft" d=${line(points)} />
    <path class="head" d="M4 0L-7 -5.5V5.5z" transform="translate(${tip.join(" ")}) rotate(${angle})" />
  </g>`;
}

/**
 * @param {Map<TokenState, Box>} boxes where each creature that is on show is drawn
 * @param {(token: TokenState) => string} classOf which gives the arrow its colour
 */
export function focusArrows(boxes, classOf) {
  const shown = new Map(Array.from(boxes, ([token, box]) => [token.id, { token, box }]));
  return Array.from(boxes, ([token, from]) => {
    const { token: focus, box: to } = shown.get(token.focus ?? "") ?? {};
    const length = to ? apart([from.x, from.y], [to.x, to.y]) : 0;
    if (!focus || !to || !length) return null;
    const [dx, dy] = [(to.x - from.x) / length, (to.y - from.y) / length];
    const edge = (/** @type {Box} */ box) => Math.hypot(box.w * dx, box.h * dy) / 2;
    // Two creatures who face each other each keep to their own right.
    const aside = focus.focus === token.id ? 7 : 0;
    // It keeps off the badges where there is room, and off the upper creature's name where there is not.
    const clearance = length - edge(from) - edge(to) > 40 ? 12 : 0;
    const lowered = clearance ? 0 : 9 * dy ** 2;
    /** @type {(along: number) => Position} */
    const at = (along) => [from.x + dx * along - dy * aside, from.y + dy * along + dx * aside + lowered];
    const end = length - edge(to) - 1 - clearance;
    const props = { key: token.id, "data-focus": `${token.id} ${focus.id}` };
    return arrow(classOf(token), [at(Math.min(edge(from) + (clearance || -3), end - 16)), at(end)], props);
  });
}
