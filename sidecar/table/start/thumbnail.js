/**
 * A small picture of an example's board, drawn by the same code as the map.
 * @import { Position, Scenario, State, TokenState } from "../../client/protocol.js"
 */

import { arrow, CELL } from "../../client/map/shapes.js";
import { once } from "../../client/tools.js";
import { html } from "../../client/view.js";
import { extent } from "../map/layout.js";
import { Piece } from "../map/piece.js";
import { Scenery } from "../map/scenery.js";

/** How many cells across each size is drawn, where a file does not say. */
const ACROSS = { tiny: 1, small: 1, medium: 1, large: 2, huge: 3, gargantuan: 4 };

export const thumbnail = once((/** @type {Scenario} */ { requests, setup }) => {
  const sent = /** @type {Partial<Omit<State, "tokens">> & {tokens?: TokenState[]}} */ (requests[0]);
  const { tokens = [], walls = [], terrain = [], grid } = sent;
  const sides = [...new Set(tokens.map(({ side }) => side))];
  const placed = tokens.map((token) => {
    // With no map, the sides face each other in rows.
    const rank = tokens.filter(({ side }) => side === token.side);
    const at = token.at ?? [(rank.indexOf(token) - rank.length / 2) * 1.1, -sides.indexOf(token.side) * 1.4];
    const width = token.at ? (token.width ?? ACROSS[token.size ?? "medium"]) : 1;
    return { ...token, name: token.name ?? token.id, mount: null, at, width, length: token.length ?? width };
  });
  const kind = tokens.every(({ at }) => at) ? (grid?.kind ?? "square") : "gridless";
  const scene = {
    grid: { kind, columns: grid?.columns },
    walls,
    terrain,
    tokens: Object.fromEntries(placed.entries()),
  };
  const pieces = placed.map((token) => new Piece(scene, token));
  // Each creature's first walk hints at what the example is about.
  const ends = pieces.map(({ token: { id } }) => {
    const move = requests.slice(setup).find(({ type, token }) => type === "token.move" && token === id);
    return /** @type {Position[] | undefined} */ (move?.path)?.at(-1);
  });
  const boxes = pieces.flatMap((piece, index) => [piece.box(), piece.box(ends[index])]);
  const { x, y, w, h } = extent(boxes, CELL / 2);
  return html`<svg class="thumbnail" viewBox="${x - w / 2} ${y - h / 2} ${w} ${h}" aria-hidden="true">
    <${Scenery} scene=${scene} level=${null} />
    ${pieces.map((piece, index) => ends[index] && arrow(piece.colour, [piece.centre(), piece.centre(ends[index])]))}
    ${pieces.map((piece) => {
      const { x, y, w, h } = piece.box();
      return html`<g class=${piece.colour} transform="translate(${x} ${y})">${piece.face({ w: w - 12, h: h - 12 })}</g>`;
    })}
  </svg>`;
});
