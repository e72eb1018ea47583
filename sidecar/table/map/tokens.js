/**
 * Creatures on the map, with their badges and focus arrows.
 * @import { TokenState } from "../../client/protocol.js"
 * @import { Table } from "../fight/table.js"
 * @import { Child } from "../../client/view.js"
 * @import { Box } from "../../client/map/shapes.js"
 */

import { hasTurn } from "../../client/driver.js";
import { CELL, plate } from "../../client/map/shapes.js";
import { html } from "../../client/view.js";
import { glyph } from "../../client/views/icons.js";
import { tagsOf } from "../../client/words.js";
import { piece, shape } from "./sides.js";

/** Room round a piece for its badges and arrows. */
const INSET = 18;
/** @type {WeakMap<TokenState, Child>} each state has tokens of its own, so a pan or a hover redraws none */
const figures = new WeakMap();
const SHRINK = { tiny: 0.68, small: 0.88 };

/**
 * Where each creature on this level is drawn, from the bottom of the pile up. Those who share a space fan out.
 * @param {Table} table
 * @returns {Map<TokenState, Box>}
 */
export function standing(table) {
  const { fight } = table;
  const height = (/** @type {TokenState} */ token) =>
    token.conditions.includes("dead") ? -1000 : (token.mount ? 1000 : 0) - token.width * token.length;
  const shown = fight.tokens.filter((token) => token.at && table.levelOf(token) === table.level);
  /** @type {Map<string, Box[]>} */
  const piles = new Map();
  const boxes = new Map();
  for (const token of shown.sort((a, b) => height(a) - height(b))) {
    const space = table.box(token);
    const shrink = SHRINK[/** @type {"tiny"} */ (token.size)] ?? 1;
    const box =
      table.space(token)[0] !== token
        ? { x: space.x + (space.w > CELL ? 0 : 10), y: space.y - Math.max(space.h * 0.16, 12), w: 38, h: 38 }
        : { ...space, w: (space.w - INSET) * shrink, h: (space.h - INSET) * shrink };
    const pile = `${box.x} ${box.y} ${space.w}`;
    piles.set(pile, [...(piles.get(pile) ?? []), box]);
    boxes.set(token, box);
  }
  for (const pile of piles.values()) {
    for (const [index, box] of pile.length > 1 ? pile.entries() : []) {
      const angle = Math.PI * (1.25 + (2 * index) / pile.length);
      const [x, y] = [box.x + 18 * Math.cos(angle), box.y + 18 * Math.sin(angle)];
      Object.assign(box, { x, y, w: box.w * 0.7, h: box.h * 0.7 });
    }
  }
  return boxes;
}

/**
 * @param {Table} table
 * @param {TokenState} token
 */
function describe({ fight }, token) {
  return [
    token.name,
    token.side ?? "no side",
    token.mount && `riding ${fight.name(token.mount)}`,
    token.focus && `focus on ${fight.name(token.focus)}`,
    token.reaction ? "reaction ready" : "reaction spent",
    ...tagsOf(token),
  ]
    .filter(Boolean)
    .join(", ");
}

/**
 * @param {Table} table
 * @param {TokenState} token
 * @param {Box} box
 */
export function tokenPiece(table, token, box) {
  const { fight } = table;
  const style = table.sideStyle(token.side);
  const at = table.space(token)[1].join(", ");
  const label = () => `${describe(table, token)}${fight.gm ? `, at ${at}` : ""}`;
  const figure = figures.get(token) ?? html`<g role="img" aria-label=${label()}>${drawing(table, token, box)}</g>`;
  figures.set(token, figure);
  const dead = token.conditions.includes("dead");
  const point = (/** @type {string | null} */ id) => () => Object.assign(table, { hovered: id });
  const onfocus = (/** @type {FocusEvent} */ event) => {
    if (!(/** @type {Element} */ (event.currentTarget).matches(":focus-visible"))) return;
    table.hovered = token.id;
    table.reveal(token);
  };
  const states = [
    dead && "dead",
    token.hidden && "hidden",
    fight.marked === token.id && "marked",
    fight.controls(token.id) && !fight.driven && "movable",
  ];
  return html`<g
    class="token ${[`side-${style}`, ...states].filter(Boolean).join(" ")}"
    key=${token.id}
    style=${{ transform: `translate(${box.x}px, ${box.y}px)` }}
    role="button"
    tabindex="0"
    aria-pressed=${token.id === table.selected}
    data-token=${token.id}
    data-at=${at}
    onpointerenter=${(/** @type {PointerEvent} */ event) => event.pointerType !== "touch" && point(token.id)()}
    onpointerleave=${point(null)}
    onfocus=${onfocus}
    onblur=${point(null)}
  >
    ${figure}
  </g>`;
}

/**
 * @param {Table} table
 * @param {TokenState} token
 * @param {Box} box
 */
function drawing(table, token, box) {
  const { fight, layout } = table;
  const { turn } = fight.state;
  const style = table.sideStyle(token.side);
  const [body, at] = table.space(token);
  const dead = token.conditions.includes("dead");
  const acting = hasTurn(turn, token.id);
  const tags = tagsOf(token);
  const room = Math.max(box.w + INSET, CELL) - 2;
  const rounding = Math.min(box.w, box.h) * 0.13 - 3;
  const corner = [box.w / 2 - rounding, rounding - box.h / 2];
  return [
    body === token &&
      layout.kind === "hex" &&
      (token.cells?.length ?? 1) > 1 &&
      html`<path class="space" d=${layout.footprint(token, at)} transform="translate(${-box.x} ${-box.y})" />`,
    acting && shape("acting", style, box.w + 17, box.h + 17),
    shape("ring", style, box.w + 8, box.h + 8),
    piece(token.name, style, box.w, box.h),
    dead && html`<path class="struck" d="M-15 -15L15 15M15 -15L-15 15" />`,
    !dead &&
      html`<g class="reaction ${token.reaction ? "ready" : "spent"}" transform="translate(${corner.join(" ")})">
        <circle r="7.5" />
        ${glyph("bolt", 0, 0, 12)}
        ${!token.reaction && html`<path class="slash" d="M-5 -5L5 5" />`}
      </g>`,
    plate("name", token.name, 0, box.h / 2 - 1, room),
    tags.length > 0 &&
      plate(
        "state",
        tags.length > 1 ? `${tags[0]} +${tags.length - 1}` : tags[0],
        -8,
        -box.h / 2 - (box.w < 40 ? 9 : 3),
        room + 14,
      ),
  ];
}
