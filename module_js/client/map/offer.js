/**
 * The squares of the open question. Pointing at one shows where everyone ends, and what that changes.
 * The question's card has the same choices as buttons, for the keyboard and screen readers.
 * @import { Position, TokenState } from "../protocol.js"
 * @import { Driver } from "../driver.js"
 * @import { Landing, Square } from "../squares.js"
 * @import { Child } from "../view.js"
 * @import { Box } from "./shapes.js"
 * @typedef {{from: Box, box: Box, outline: string, ghost: Child}} Place `ghost` is drawn about the origin
 * @typedef {(token: TokenState, at: Position) => Place | null} Locate null for a creature that is not on show
 */

import { offerOf, pointing } from "../squares.js";
import { html } from "../view.js";
import { glyph } from "../views/icons.js";
import { CELL, plate, plateWidth } from "./shapes.js";

const SIZE = CELL - 10;
const LINE = 15;

/**
 * @param {Driver} driver
 * @param {Locate} locate
 */
export function offerOnMap(driver, locate) {
  const { squares, pushed, pointed } = offerOf(driver);
  const place = (/** @type {Landing | null | undefined} */ landing) => {
    const token = driver.token(landing?.token);
    return landing && token?.at ? locate(token, landing.to) : null;
  };
  const ends = [pushed ?? [], pointed?.landings.filter(({ token }) => token !== pushed?.token) ?? []].flat();
  return html`<g class="squares" aria-hidden="true">
    ${squares.map((square) => drawSquare(driver, square, place(square.spot), square === pointed))}
    ${ends.map((landing) => drawEnd(landing, place(landing)))}
    ${changes(pointed?.option.changes ?? [], place(pointed?.spot))}
  </g>`;
}

/**
 * @param {Landing} landing
 * @param {Place | null} place
 */
function drawEnd({ token, to, word }, place) {
  if (!place) return null;
  const { from, box, outline, ghost } = place;
  return html`<g class="pushed" data-ends="${token} ${to}">
    <path class="landing" d=${outline} />
    <path class="way" d="M${from.x} ${from.y}L${box.x} ${box.y}" />
    <g transform="translate(${box.x} ${box.y})">${ghost}${word && plate("state", word, 0, box.h / 2 - 10)}</g>
  </g>`;
}

/**
 * Beyond the square, away from the creatures and from the squares beside it.
 * @param {string[]} lines
 * @param {Place | null} place
 */
function changes(lines, place) {
  if (!place) return null;
  const { from, box } = place;
  const level = Math.abs(box.y - from.y) < CELL / 4;
  const half = Math.max(...lines.map(plateWidth)) / 2;
  const x = level ? box.x + Math.sign(box.x - from.x) * (box.w / 2 + half + 3) : box.x;
  const beyond = box.y > from.y ? box.y + box.h / 2 + 9 : box.y - box.h / 2 + 6 - LINE * lines.length;
  const top = level ? box.y - (LINE * (lines.length - 1)) / 2 : beyond;
  return html`<g class="changes">${lines.map((text, index) => plate("state", text, x, top + LINE * index))}</g>`;
}

/**
 * @param {Driver} driver
 * @param {Square} square
 * @param {Place | null} place
 * @param {boolean} pointed
 */
function drawSquare(driver, square, place, pointed) {
  if (!place) return null;
  const { key, spot, look, word, suggested, option, pick } = square;
  const { from, box } = place;
  // A big creature's new spaces overlap, so each is picked at its leading edge.
  const [right, down] = [box.x - from.x, box.y - from.y];
  const far = 2 * Math.max(Math.abs(right), Math.abs(down)) || 1;
  const [x, y] = [box.x + (right / far) * Math.max(box.w - CELL, 0), box.y + (down / far) * Math.max(box.h - CELL, 0)];
  const plain = look === "step" || look === "open";
  const turned = plain ? (Math.atan2(down, right) * 180) / Math.PI : 0;
  const { onpointerenter, onpointerleave } = pointing(driver, square);
  return html`<g
    class="square ${look} ${pointed ? "pointed" : ""} ${option.changes?.length ? "telling" : ""}"
    key=${key}
    transform="translate(${x} ${y})"
    data-to=${spot?.to.join(",")}
    ...${{ onclick: pick, onpointerenter, onpointerleave }}
  >
    <rect x=${-SIZE / 2} y=${-SIZE / 2} width=${SIZE} height=${SIZE} rx="14" />
    <g transform="rotate(${turned} 0 -8)">${glyph(plain ? "step" : look, 0, -8, 20)}</g>
    <text y="13">${word}</text>
    ${suggested && html`<g class="star">${glyph("star", SIZE / 2 - 5, 5 - SIZE / 2, 16)}</g>`}
  </g>`;
}
