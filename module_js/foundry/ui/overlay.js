/**
 * What is drawn on the map: focus arrows, stances, numbers, and the squares on offer. It is an SVG in Foundry's
 * heads-up layer, which pans and zooms with the canvas.
 * @import { Stage } from "../../bridge/overlay.js"
 * @import { Seat } from "../../bridge/seat.js"
 * @import { SceneFrame } from "../types.js"
 */

import { marks, offers } from "../../bridge/overlay.js";
import { draw, mount } from "../../client/view.js";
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
      const combat = game.combats.get(fight.id);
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
 * @param {Seat} fight
 * @param {Map<string, TokenDocument.Implementation>} documents
 * @param {SceneFrame} frame
 */
function fightOnMap(fight, documents, frame) {
  const pair = (/** @type {{x: number, y: number}} */ { x, y }) => /** @type {[number, number]} */ ([x, y]);
  /** @type {Stage["spriteOf"]} */
  const spriteOf = (id) => {
    const document = documents.get(id);
    if (!document) return undefined;
    const { width, height } = document.getSize();
    return {
      name: document.name,
      // The sidecar knows what is hidden, but only Foundry knows what this user's tokens can see.
      visible: Boolean(document.object?.visible),
      centre: pair(document.getCenterPoint()),
      size: [width, height],
      centreAt: (at) => pair(document.getCenterPoint({ ...placeOf(document), ...frame.corner(document, at) })),
      outlineAt: (at) => frame.outline(document, at),
    };
  };
  const stage = { cell: frame.cell, spriteOf };
  return [marks(fight, stage, ({ stances }) => stances.map(spoken)), offers(fight, stage)];
}
