/**
 * The squares of the open question. Pointing at one shows where everyone ends, and what that changes.
 * The question's card has the same choices as buttons, for the keyboard and screen readers.
 * @import { Landing, Square } from "../../client/squares.js"
 * @import { Table } from "../fight/table.js"
 */
import { leadingEdge, offerOf, pointing } from "../../client/squares.js";
import { html } from "../../client/view.js";
import { glyph } from "../../client/views/icons.js";
import { CELL, line } from "./layout.js";
import { piece } from "./sides.js";
import { plate } from "./tokens.js";

/** @param {Table} table */
export function questionSquares(table) {
  const { squares, pushed, pointed } = offerOf(table.fight);
  const ends = pointed?.landings.filter(({ token }) => token !== pushed?.token) ?? [];
  return html`<g class="squares" aria-hidden="true">
    ${squares.map((square) => drawSquare(table, square, square === pointed))}
    ${pushed && ghost(table, pushed, pushed.word)}
    ${ends.map((landing) => ghost(table, landing))}
    ${pointed && changes(table, pointed)}
  </g>`;
}

/**
 * @param {Table} table
 * @param {Landing | null} landing
 */
function onShow(table, landing) {
  const token = table.fight.token(landing?.token);
  if (!landing || !token?.at || table.levelOf(token) !== table.level) return null;
  return { token, from: table.box(token), space: table.box(token, landing.to) };
}

/**
 * @param {Table} table
 * @param {Landing} landing
 * @param {string} [word]
 */
function ghost(table, landing, word) {
  const shown = onShow(table, landing);
  if (!shown) return null;
  const { token, from, space } = shown;
  const style = table.sideStyle(token.side);
  return html`<g class="pushed side-${style}" data-ends="${token.id} ${landing.to}">
    <path class="trail" d=${line([
      [from.x, from.y],
      [space.x, space.y],
    ])} />
    <g transform="translate(${space.x} ${space.y})">
      <g class="ghost">${piece(token.name, style, space.w - 18, space.h - 18)}</g>
      ${word && plate("state", word, 0, space.h / 2 - 10)}
    </g>
  </g>`;
}

/**
 * @param {Table} table
 * @param {Square} square
 */
function changes(table, { spot, option }) {
  const space = onShow(table, spot)?.space;
  const lines = option.changes?.toReversed() ?? [];
  return (
    space &&
    html`<g class="changes">${lines.map((text, n) => plate("state", text, space.x, space.y - space.h / 2 - 6 - 15 * n))}</g>`
  );
}

/**
 * @param {Table} table
 * @param {Square} square
 * @param {boolean} pointed
 */
function drawSquare(table, square, pointed) {
  const { key, spot, look, word, suggested, option, pick } = square;
  const shown = onShow(table, spot);
  if (!shown || !spot) return null;
  const { token, from, space } = shown;
  const { x, y, degrees } = leadingEdge(from, space, space.w - CELL, space.h - CELL);
  const [size, rounding] = table.layout.kind === "square" ? [CELL - 8, 9] : [CELL - 12, 18];
  const plain = look === "step" || look === "open";
  const { onpointerenter, onpointerleave } = pointing(table.fight, square);
  return html`<g
    class="square ${look} ${pointed ? "pointed" : ""} ${option.changes?.length ? "telling" : ""}"
    key=${key}
    data-to=${spot.to.join(",")}
    ...${{ onclick: pick, onpointerenter, onpointerleave }}
  >
    <path class="landing" d=${table.layout.footprint(...table.space(token, spot.to))} />
    <rect x=${x - size / 2} y=${y - size / 2} width=${size} height=${size} rx=${rounding} />
    <g transform=${plain ? `rotate(${degrees} ${x} ${y - 8})` : null}>${glyph(plain ? "step" : look, x, y - 8, 20)}</g>
    <text x=${x} y=${y + 13}>${word}</text>
    ${suggested && html`<g class="star">${glyph("star", x + size / 2 - 5, y - size / 2 + 5, 16)}</g>`}
  </g>`;
}
