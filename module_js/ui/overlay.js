/**
 * What is drawn on the map: focus arrows, stances, numbers, and the squares on offer. It is an SVG in Foundry's heads-up layer,
 * which pans and zooms with the canvas.
 * @import { Fight } from "../play/fight.js"
 * @import { Frame, Point } from "../types.js"
 * @import { Landing, Square } from "../client/squares.js"
 * @typedef {{tokens: Map<string, TokenDocument.Implementation>, frame: Frame}} Board
 */

import { frameOf, placeOf } from "../board/frame.js";
import { sceneOf } from "../board/roster.js";
import { leadingEdge, offerOf, pointing } from "../client/squares.js";
import { draw, html, mount } from "../client/view.js";
import { spoken } from "../client/words.js";
import { fights } from "../link/fights.js";
import { onHook } from "../support/foreign.js";
import { MODULE } from "../support/text.js";

export function showOverlay() {
  const overlay = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  overlay.id = `${MODULE}-overlay`;
  mount(overlay, () => {
    const scene = canvas.ready ? canvas.scene : null;
    const frame = fights.size ? frameOf(scene) : null;
    if (!scene || !frame) return null;
    if (overlay.parentElement !== canvas.hud?.element) canvas.hud?.element.prepend(overlay);
    const here = [...fights.values()].filter(({ combat }) => {
      const document = game.combats.get(combat);
      return document && sceneOf(document) === scene;
    });
    const board = { frame, tokens: new Map(scene.tokens.map((token) => [token.uuid, token])) };
    return html`<g font-size=${frame.cell / 6}>${here.map((fight) => [marksOf(fight, board), squaresOf(fight, board)])}</g>`;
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
 * @param {Board} board
 */
function marksOf(fight, { tokens, frame }) {
  // The sidecar knows what is hidden, but only Foundry knows what this user's tokens can see.
  const visible = (/** @type {string | null} */ id) => {
    const token = tokens.get(id ?? "");
    return token?.object?.visible ? token : null;
  };
  return fight.tokens.map(({ id, name, focus, stances, side }) => {
    const [token, target] = [visible(id), visible(focus)];
    if (!token) return null;
    const [{ x, y }, { width, height }] = [token.getCenterPoint(), token.getSize()];
    const number = name !== token.name && name.match(/ (\d+)$/)?.[1];
    const inset = frame.cell / 8;
    return html`<g key=${id}>
      ${fight.marked === id && html`<circle class="ms-marked" cx=${x} cy=${y} r=${Math.max(width, height) / 2} />`}
      ${target && arrow(token, target, frame.cell, side)}
      ${number && html`<text class="ms-number" x=${x - width / 2 + inset} y=${y - height / 2 + 2 * inset}>${number}</text>`}
      ${
        stances.length > 0 &&
        html`<text class="ms-stance" x=${x} y=${y + (height - inset) / 2}>${stances.map(spoken).join(" · ")}</text>`
      }
    </g>`;
  });
}

/**
 * From the one's edge to the other's, and a little to the right, so that two who face each other show two arrows.
 * @param {TokenDocument.Implementation} token
 * @param {TokenDocument.Implementation} target
 * @param {number} cell
 * @param {string | null} side
 */
function arrow(token, target, cell, side) {
  const [from, to] = [token.getCenterPoint(), target.getCenterPoint()];
  const span = Math.hypot(to.x - from.x, to.y - from.y);
  const unit = cell / 20;
  const start = Math.min(token.getSize().width / 2 - 4 * unit, span / 3);
  const end = Math.max(span - target.getSize().width / 2 + 4 * unit, start + 5 * unit);
  const neck = end - 4 * unit;
  const half = [
    [start, 0.5],
    [neck, 0.5],
    [neck, 2],
  ];
  const points = [...half, [end, 0], ...half.map(([along, out]) => [along, -out]).reverse()];
  const degrees = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  return html`<polygon
    class="ms-arrow"
    points=${points.map(([along, out]) => `${along},${(out + 2.5) * unit}`).join(" ")}
    transform="translate(${from.x} ${from.y}) rotate(${degrees})"
    data-side=${side}
  />`;
}

/**
 * The open question's squares. Pointing at one shows where everyone ends, and what that changes.
 * @param {Fight} fight
 * @param {Board} board
 */
function squaresOf(fight, board) {
  const { squares, pushed, pointed } = offerOf(fight);
  const ghost = (/** @type {Landing} */ landing, /** @type {string[]} */ lines) => {
    const place = placeFor(landing, board);
    if (!place) return null;
    const { from, to, outline } = place;
    const line = board.frame.cell / 5;
    return html`<g class="ms-ghost" data-ends="${landing.token} ${landing.to}">
      <path d="M${from.x} ${from.y}L${to.x} ${to.y}" />
      ${outline}
      <text x=${to.x} y=${to.y}>${fight.name(landing.token)}</text>
      ${lines.map((text, n) => html`<text class="ms-change" x=${to.x} y=${to.y + line * (n + 1.2)}>${text}</text>`)}
    </g>`;
  };
  const ends = pointed?.landings.filter(({ token }) => token !== pushed?.token) ?? [];
  return [
    squares.map((square) => drawSquare(fight, square, board, square === pointed)),
    pushed && ghost(pushed, [pushed.word]),
    ends
      .toReversed()
      .map((end) => ghost(end, end.token === pointed?.spot?.token ? (pointed.option.changes ?? []) : [])),
  ];
}

/**
 * @param {Landing | null} landing
 * @param {Board} board
 */
function placeFor(landing, { tokens, frame }) {
  const token = tokens.get(landing?.token ?? "");
  if (!landing || !token) return null;
  const polygons = frame.outline(token, landing.to);
  const [from, to] = [frame.outline(token, frame.position(token, placeOf(token))), polygons].map(middle);
  const outline = polygons.map(
    (corners) => html`<polygon points=${corners.map(({ x, y }) => `${x},${y}`).join(" ")} />`,
  );
  return { from, to, outline, wider: Math.max(0, token.getSize().width - frame.cell) };
}

/**
 * @param {Fight} fight
 * @param {Square} square
 * @param {Board} board
 * @param {boolean} pointed
 */
function drawSquare(fight, square, board, pointed) {
  const { key, spot, look, word, label, suggested, option, pick } = square;
  const place = placeFor(spot, board);
  if (!place) return null;
  const { x, y } = leadingEdge(place.from, place.to, place.wider);
  const onkeydown = (/** @type {KeyboardEvent} */ event) => event.key === "Enter" && pick();
  return html`<g class="ms-square" key=${key} data-consequence=${look} data-suggested=${suggested || null}>
    ${place.outline}
    <g
      class="ms-pick ${pointed ? "ms-pointed" : ""} ${option.changes?.length ? "ms-telling" : ""}"
      role="button"
      tabindex="0"
      aria-label="On the map: ${label}"
      data-to=${spot?.to.join(",")}
      ...${{ onclick: pick, onkeydown, ...pointing(fight, square) }}
    >
      <circle cx=${x} cy=${y} r=${board.frame.cell * 0.36} />
      <text x=${x} y=${y}>${word}</text>
    </g>
  </g>`;
}

/** @param {Point[][]} polygons */
function middle(polygons) {
  const points = polygons.flat();
  const mean = (/** @type {"x" | "y"} */ axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length;
  return { x: mean("x"), y: mean("y") };
}
