/**
 * Creatures on the map, with their badges and focus arrows.
 * @import { TokenState } from "../../client/protocol.js"
 * @import { Table } from "../fight/table.js"
 * @import { Child } from "../../client/view.js"
 * @import { Box } from "../../client/map/shapes.js"
 */

import { hasTurn, isDead } from "../../client/driver.js";
import { CELL, plate } from "../../client/map/shapes.js";
import { classes, html } from "../../client/view.js";
import { glyph } from "../../client/views/icons.js";
import { tagsOf } from "../../client/words.js";
import { healthBar, healthOf } from "../fight/health.js";

/** Room round a piece for its badges and arrows. */
const INSET = 18;
/** @type {WeakMap<object, Child>} each state has pieces of its own, so a pan or a hover redraws none */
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
    isDead(token) ? -1000 : (token.mount ? 1000 : 0) - token.width * token.length;
  const shown = fight.tokens.filter((token) => token.at && table.piece(token).level === table.level);
  /** @type {Map<string, Box[]>} */
  const piles = new Map();
  const boxes = new Map();
  for (const token of shown.sort((a, b) => height(a) - height(b))) {
    const piece = table.piece(token);
    const space = piece.box();
    const shrink = SHRINK[/** @type {"tiny"} */ (token.size)] ?? 1;
    const box =
      piece.body !== token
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
 * @param {Box} box
 */
export function tokenPiece(table, token, box) {
  const { fight } = table;
  const piece = table.piece(token);
  if (!figures.has(piece)) figures.set(piece, figure(table, token, box));
  const point = (/** @type {string | null} */ id) => () => Object.assign(table, { hovered: id });
  const onfocus = (/** @type {FocusEvent} */ event) => {
    if (!(/** @type {Element} */ (event.currentTarget).matches(":focus-visible"))) return;
    table.hovered = token.id;
    table.reveal(token);
  };
  const [marked, movable] = [fight.marked === token.id, fight.controls(token.id) && !fight.driven];
  return html`<g
    class="token ${piece.colour} ${classes({ dead: isDead(token), hidden: token.hidden, marked, movable })}"
    key=${token.id}
    style=${{ transform: `translate(${box.x}px, ${box.y}px)` }}
    role="button"
    tabindex="0"
    aria-pressed=${token.id === table.selected}
    data-token=${token.id}
    data-at=${piece.origin().join(", ")}
    onpointerenter=${(/** @type {PointerEvent} */ event) => event.pointerType !== "touch" && point(token.id)()}
    onpointerleave=${point(null)}
    onfocus=${onfocus}
    onblur=${point(null)}
  >
    ${figures.get(piece)}
  </g>`;
}

/**
 * @param {Table} table
 * @param {TokenState} token
 * @param {Box} box
 */
function figure(table, token, box) {
  const { fight } = table;
  const piece = table.piece(token);
  const { x, y, w, h } = box;
  const tags = tagsOf(token);
  const facts = [
    token.name,
    token.side ?? "no side",
    token.mount && `riding ${fight.name(token.mount)}`,
    token.focus && `focus on ${fight.name(token.focus)}`,
    token.reaction ? "reaction ready" : "reaction spent",
    healthOf(token),
    ...tags,
    fight.gm && `at ${piece.origin().join(", ")}`,
  ];
  const room = Math.max(w + INSET, CELL) - 2;
  const rounding = Math.min(w, h) * 0.13 - 3;
  const corner = `translate(${w / 2 - rounding} ${rounding - h / 2})`;
  const reaction = html`<g class="reaction ${token.reaction ? "ready" : "spent"}" transform=${corner}>
    <circle r="7.5" />
    ${glyph("bolt", 0, 0, 12)}
    ${!token.reaction && html`<path class="slash" d="M-5 -5L5 5" />`}
  </g>`;
  const sprawls = piece.body === token && piece.layout.kind === "hex" && (token.cells?.length ?? 1) > 1;
  const marks = token.bloodied && !token.sheet ? [...tags, "Bloodied"] : tags;
  const state = marks.length > 1 ? `${marks[0]} +${marks.length - 1}` : marks[0];
  return html`<g role="img" aria-label=${facts.filter(Boolean).join(", ")}>
    ${sprawls && html`<path class="space" d=${piece.footprint()} transform="translate(${-x} ${-y})" />`}
    ${hasTurn(fight.state.turn, token.id) && piece.shape("acting", w + 17, h + 17)}
    ${piece.shape("ring", w + 8, h + 8)}
    ${piece.face(box)}
    ${isDead(token) ? html`<path class="struck" d="M-15 -15L15 15M15 -15L-15 15" />` : reaction}
    ${plate("name", token.name, 0, h / 2 - 1, room)}
    ${!isDead(token) && healthBar(token, w - 6, h / 2 + 6)}
    ${state && plate("state", state, -8, -h / 2 - (w < 40 ? 9 : 3), room + 14)}
  </g>`;
}
