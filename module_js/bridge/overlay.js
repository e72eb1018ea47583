/**
 * What is drawn on a tabletop's map, in its own units: marks that its fog must cover, and the squares on offer.
 * @import { Driver } from "../client/driver.js"
 * @import { Locate } from "../client/map/offer.js"
 * @import { Box } from "../client/map/shapes.js"
 * @import { Position, TokenState } from "../client/protocol.js"
 * @typedef {object} Sprite a creature, as the tabletop draws it
 * @property {string} name
 * @property {boolean} visible
 * @property {Position} centre
 * @property {Position} size
 * @property {(at: Position) => Position} centreAt
 * @property {(at: Position) => Position[][] | null} outlineAt its polygons, or null for an oval
 * @typedef {{cell: number, spriteOf(id: string): Sprite | undefined}} Stage
 */

import { offerOnMap } from "../client/map/offer.js";
import { CELL, focusArrows, line, plate } from "../client/map/shapes.js";
import { html } from "../client/view.js";

/** @type {(stage: Stage, point: Position) => Position} */
export const scaled = ({ cell }, [x, y]) => [(x * CELL) / cell, (y * CELL) / cell];

/** @type {(stage: Stage, sprite: Sprite, centre: Position) => Box} */
function boxOf(stage, { size }, centre) {
  const [[x, y], [w, h]] = [scaled(stage, centre), scaled(stage, size)];
  return { x, y, w, h };
}

/**
 * Focus arrows, numbers and tags.
 * @param {Driver} seat
 * @param {Stage} stage
 * @param {(token: TokenState) => string[]} tagsOf what the tabletop does not show by itself
 */
export function marks(seat, stage, tagsOf) {
  /** @type {Map<TokenState, Box>} */
  const boxes = new Map();
  const tags = seat.tokens.map((token) => {
    const { id, name } = token;
    const sprite = stage.spriteOf(id);
    if (!sprite?.visible) return null;
    const box = boxOf(stage, sprite, sprite.centre);
    boxes.set(token, box);
    const { x, y, w, h } = box;
    const number = name !== sprite.name && name.match(/ #?(\d+)$/)?.[1];
    const words = tagsOf(token).join(" · ");
    return html`<g key=${id} transform="translate(${x} ${y})">
      ${seat.marked === id && html`<circle class="ms-marked" data-token=${id} r=${Math.max(w, h) / 2} />`}
      ${number && plate("state ms-number", number, 9 - w / 2, 9 - h / 2)}
      ${words && plate("state ms-stance", words, 0, h / 2 - 6, 1.5 * Math.max(w, CELL))}
    </g>`;
  });
  return html`<g transform="scale(${stage.cell / CELL})">
    ${focusArrows(boxes, ({ side }) => (side === "party" ? "side-0" : "side-1"))}${tags}
  </g>`;
}

/** @param {Driver} seat @param {Stage} stage @param {import("../client/view.js").Child} [more] at the same scale */
export function offers(seat, stage, more) {
  /** @type {Locate} */
  const locate = ({ id, name }, at) => {
    const sprite = stage.spriteOf(id);
    if (!sprite) return null;
    const box = boxOf(stage, sprite, sprite.centreAt(at));
    const [left, right] = [`${box.x - box.w / 2} ${box.y}`, `${box.x + box.w / 2} ${box.y}`];
    const polygons = sprite.outlineAt(at)?.map((corners) => `${line(corners.map((each) => scaled(stage, each)))}z`);
    const outline = polygons?.join("") ?? `M${left}A1 1 0 0 0 ${right}A1 1 0 0 0 ${left}`;
    return { from: boxOf(stage, sprite, sprite.centre), box, outline, ghost: plate("name side-none", name, 0, 0) };
  };
  return html`<g transform="scale(${stage.cell / CELL})">${offerOnMap(seat, locate)}${more}</g>`;
}
