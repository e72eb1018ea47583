/**
 * What is drawn on the map: focus arrows, stances, numbers, and the squares on offer. It is an SVG in Foundry's
 * heads-up layer, which pans and zooms with the canvas.
 * @import { Position, TokenState } from "../../client/protocol.js"
 * @import { Box } from "../../client/map/shapes.js"
 * @import { Fight } from "../play/combat-seat.js"
 * @import { Frame } from "../types.js"
 */

import { offerOnMap } from "../../client/map/offer.js";
import { CELL, focusArrows, line, plate } from "../../client/map/shapes.js";
import { draw, html, mount } from "../../client/view.js";
import { spoken } from "../../client/words.js";
import { frameOf, placeOf } from "../board/frame.js";
import { sceneOf } from "../board/roster.js";
import { fights } from "../fights.js";
import { onHook } from "../support/foreign.js";
import { MODULE } from "../support/text.js";

export function showOverlay() {
  const overlay = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  overlay.id = `${MODULE}-overlay`;
  overlay.classList.add("ms");
  mount(overlay, () => {
    const scene = canvas.ready ? canvas.scene : null;
    const frame = fights.size ? frameOf(scene) : null;
    if (!scene || !frame) return null;
    if (overlay.parentElement !== canvas.hud?.element) canvas.hud?.element.prepend(overlay);
    const tokens = new Map(scene.tokens.map((token) => [token.uuid, token]));
    return [...fights.values()].map((fight) => {
      const combat = game.combats.get(fight.combat);
      return combat && sceneOf(combat) === scene && fightOnMap(fight, tokens, frame);
    });
  });
  let due = 0;
  const soon = () => {
    if (!fights.size || due) return;
    due = requestAnimationFrame(() => {
      due = 0;
      draw(overlay);
    });
  };
  for (const hook of ["canvasReady", "refreshToken", "sightRefresh", "renderHeadsUpDisplayContainer"])
    onHook(hook, soon);
}

/**
 * @param {Fight} fight
 * @param {Map<string, TokenDocument.Implementation>} documents
 * @param {Frame} frame
 */
function fightOnMap(fight, documents, frame) {
  const scale = frame.cell / CELL;
  /** @type {(document: TokenDocument.Implementation, at?: Position) => Box} */
  const boxOf = (document, at) => {
    const { x, y } = at
      ? document.getCenterPoint({ ...placeOf(document), ...frame.corner(document, at) })
      : document.getCenterPoint();
    const { width, height } = document.getSize();
    return { x: x / scale, y: y / scale, w: width / scale, h: height / scale };
  };
  /** @type {(token: TokenState, at: Position) => import("../../client/map/offer.js").Place | null} */
  const locate = ({ id, name }, at) => {
    const document = documents.get(id);
    if (!document) return null;
    const outline = frame
      .outline(document, at)
      .map((corners) => `${line(corners.map(({ x, y }) => [x / scale, y / scale]))}z`);
    return {
      from: boxOf(document),
      box: boxOf(document, at),
      outline: outline.join(""),
      ghost: plate("name", name, 0, 0),
    };
  };
  /** @type {Map<TokenState, Box>} */
  const boxes = new Map();
  for (const token of fight.tokens) {
    const document = documents.get(token.id);
    // The sidecar knows what is hidden, but only Foundry knows what this user's tokens can see.
    if (document?.object?.visible) boxes.set(token, boxOf(document));
  }
  const marks = Array.from(boxes, ([{ id, name, stances }, { x, y, w, h }]) => {
    const number = name !== documents.get(id)?.name && name.match(/ (\d+)$/)?.[1];
    return html`<g key=${id} transform="translate(${x} ${y})">
      ${fight.marked === id && html`<circle class="ms-marked" data-token=${id} r=${Math.max(w, h) / 2} />`}
      ${number && plate("ms-number", number, 9 - w / 2, 9 - h / 2)}
      ${stances.length > 0 && plate("state ms-stance", stances.map(spoken).join(" · "), 0, h / 2 - 6)}
    </g>`;
  });
  return html`<g transform="scale(${scale})">
    ${focusArrows(boxes, ({ side }) => (side === "party" ? "side-0" : "side-1"))}
    ${marks}
    ${offerOnMap(fight, locate)}
  </g>`;
}
