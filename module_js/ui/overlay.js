/**
 * What is drawn on the map: focus arrows, stances, and the squares on offer. It is an SVG in Foundry's heads-up layer,
 * which pans and zooms with the canvas.
 * @import { Fight } from "../link/fights.js"
 * @import { Frame, Point } from "../types.js"
 * @import { Square } from "./offers.js"
 */

import { frameOf, placeOf } from "../board/frame.js";
import { sceneOf } from "../board/roster.js";
import { fights, watch } from "../link/fights.js";
import { attempt, redraw, svg } from "../support/dom.js";
import { MODULE, word } from "../support/text.js";
import { onHook } from "../support/tools.js";
import { narrowedTo, squaresOf } from "./offers.js";

/** @typedef {Map<string, TokenDocument.Implementation>} Tokens */

export function showOverlay() {
  const [marks, offers] = [svg("g"), svg("g")];
  const overlay = svg("svg", { id: `${MODULE}-overlay` }, marks, offers);
  let due = false;
  const draw = () => {
    due = false;
    const scene = canvas.ready ? canvas.scene : null;
    const frame = fights.size ? frameOf(scene) : null;
    const here = [...fights.values()].filter(({ combat }) => {
      const document = game.combats.get(combat);
      return document && sceneOf(document) === scene;
    });
    if (!scene || !frame || !here.length) return overlay.remove();
    const host = canvas.hud?.element;
    if (overlay.parentElement !== host) host?.prepend(overlay);
    overlay.style.fontSize = `${frame.cell / 6}px`;
    /** @type {Tokens} */
    const tokens = new Map(scene.tokens.map((token) => [token.uuid, token]));
    marks.replaceChildren(...here.flatMap((fight) => marksOf(fight, tokens, frame)));
    const basis = here.map(({ prompts: [prompt] }) => [prompt?.id, narrowedTo(prompt), frame.cell]);
    redraw(offers, basis, () => here.flatMap(squaresOf).map((square) => drawSquare(square, tokens, frame)));
  };
  const soon = () => {
    if (!due && (fights.size || overlay.isConnected)) requestAnimationFrame(draw);
    due ||= fights.size > 0 || overlay.isConnected;
  };
  watch(soon);
  for (const hook of ["canvasReady", "refreshToken", "sightRefresh", "renderHeadsUpDisplayContainer"])
    onHook(hook, soon);
}

/**
 * @param {Fight} fight
 * @param {Tokens} tokens
 * @param {Frame} frame
 */
function marksOf({ state }, tokens, frame) {
  // The sidecar knows what is hidden, but only Foundry knows what this user's tokens can see.
  const visible = (/** @type {string | null} */ id) => {
    const token = tokens.get(id ?? "");
    return token?.object?.visible ? token : null;
  };
  return Object.values(state.tokens).flatMap(({ id, focus, stances, side }) => {
    const [token, target] = [visible(id), visible(focus)];
    if (!token) return [];
    const { x, y } = token.getCenterPoint();
    const words = stances.map((stance) => word("stance", stance)).join(" · ");
    const foot = y + token.getSize().height / 2 - frame.cell / 16;
    return [
      ...(target ? [arrow(token, target, frame.cell, side)] : []),
      ...(words ? [svg("text", { class: "ms-stance", x, y: foot, "data-token": id }, words)] : []),
    ];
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
  return svg("polygon", {
    class: "ms-arrow",
    points: points.map(([along, out]) => `${along},${(out + 2.5) * unit}`).join(" "),
    transform: `translate(${from.x} ${from.y}) rotate(${degrees})`,
    "data-side": side,
    "data-from": token.uuid,
    "data-to": target.uuid,
  });
}

/**
 * @param {Square} square
 * @param {Tokens} tokens
 * @param {Frame} frame
 */
function drawSquare({ token: id, at, label, consequence, suggested, pick }, tokens, frame) {
  const token = tokens.get(id);
  if (!token) return null;
  const polygons = frame.outline(token, at);
  const [now, then] = [frame.outline(token, frame.position(token, placeOf(token))), polygons].map(middle);
  // A big creature's squares overlap, so each is picked at its leading edge.
  const step = Math.max(Math.abs(then.x - now.x), Math.abs(then.y - now.y)) || 1;
  const lead = Math.max(0, token.getSize().width - frame.cell) / 2 / step;
  const [x, y] = [then.x + (then.x - now.x) * lead, then.y + (then.y - now.y) * lead];
  const spot = svg(
    "g",
    { class: "ms-pick", role: "button", tabindex: 0, "aria-label": label, "data-at": at.join(",") },
    svg("circle", { cx: x, cy: y, r: frame.cell * 0.36 }),
    svg("text", { x, y }, label),
  );
  spot.addEventListener("click", () => attempt(pick));
  spot.addEventListener("keydown", (event) => event.key === "Enter" && attempt(pick));
  return svg(
    "g",
    { class: "ms-square", "data-consequence": consequence, "data-suggested": suggested },
    polygons.map((corners) => svg("polygon", { points: corners.map((point) => `${point.x},${point.y}`).join(" ") })),
    spot,
  );
}

/** @param {Point[][]} polygons */
function middle(polygons) {
  const points = polygons.flat();
  const mean = (/** @type {"x" | "y"} */ axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length;
  return { x: mean("x"), y: mean("y") };
}
