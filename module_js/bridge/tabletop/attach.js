/**
 * Runs the house rules on a tabletop that has an adapter.
 * @import { Stage } from "../overlay.js"
 * @import { TabletopSeat } from "./seat.js"
 * @import { Point, Tabletop } from "./tabletop.js"
 */

import { apart, arrow, CELL } from "../../client/map/shapes.js";
import { draw, html, mount, redraw } from "../../client/view.js";
import { tagsOf } from "../../client/words.js";
import { Frame } from "../frame.js";
import { marks, offers, scaled } from "../overlay.js";
import { join } from "./join.js";
import { panel } from "./panel.js";

const TICK_MS = 200;
/** The map is read at every tick, and followed at every frame, only for so many ticks after a sign of life. */
const LIVELY_TICKS = 8;
/** After that only the turn is, and the rest at one tick in so many. */
const IDLE_TICKS = 10;

/** @type {(seat: TabletopSeat, content: (stage: Stage, frame: Frame) => unknown) => import("../../client/view.js").Child} */
function onMap({ tabletop, isShown, state }, content) {
  const frame = isShown && state.status !== "ended" && tabletop.scene() && Frame.of(tabletop.layout());
  if (!frame) return null;
  const [{ zoom, pan, level }, { cell, kind }, pieces] = [tabletop.camera(), frame.layout, tabletop.pieces()];
  /** @type {Stage["spriteOf"]} */
  const spriteOf = (id) => {
    const piece = pieces.find((each) => each.id === id && each.level === level);
    if (!piece?.centre.every(Number.isFinite)) return undefined;
    const size = /** @type {Point} */ (piece.span.map((cells) => cells * cell));
    const outlineAt = (/** @type {Point} */ at) => (kind === "square" ? [frame.corners(piece, at)] : null);
    return { ...piece, visible: true, size, centreAt: (at) => frame.centre(piece, at), outlineAt };
  };
  return html`<g transform="scale(${zoom}) translate(${pan.join(" ")})">${content({ cell, spriteOf }, frame)}</g>`;
}

/**
 * @param {Tabletop} tabletop
 * @param {AbortSignal} signal takes everything off the page again
 * @param {(error: unknown) => void} failed the tabletop could not be read
 */
export function attach(tabletop, signal, failed) {
  const { seat, pairing, poll } = join(tabletop, signal);
  /** @type {Parameters<typeof onMap>[1][]} */
  const layers = [
    (stage) => marks(seat, stage, tagsOf),
    (stage, frame) => {
      const way = seat.trail.length ? frame.bends(seat.trail).map((point) => scaled(stage, point)) : [];
      const gone = way.some((point) => apart(point, way[0]) > CELL / 2);
      return offers(seat, stage, gone && arrow("side-none", way, { fill: "none" }));
    },
  ];
  const [under, over] = layers.map((view) => {
    const layer = document.createElementNS("http://www.w3.org/2000/svg", "svg");
    layer.classList.add("ms", "ms-overlay");
    layer.ariaHidden = "true";
    return mount(layer, () => !signal.aborted && onMap(seat, view));
  });
  const box = Object.assign(document.createElement("div"), { className: "ms ms-panel" });
  document.body.append(
    over,
    mount(box, () => !signal.aborted && panel(seat, pairing)),
  );

  /** Draws only if what the look gives has changed. @param {() => unknown} look @param {() => void} show */
  const watching = (look, show) => {
    let before = "";
    return () => {
      try {
        const now = JSON.stringify(look());
        if (now !== before) show();
        before = now;
      } catch (error) {
        failed(error);
      }
    };
  };
  let [quiet, framing] = [0, false];
  const frame = () => {
    follow();
    framing = quiet < LIVELY_TICKS && !signal.aborted;
    if (framing) requestAnimationFrame(frame);
  };
  const stir = () => {
    quiet = 0;
    if (!framing) requestAnimationFrame(frame);
    framing = true;
  };
  const follow = watching(
    () => seat.isShown && tabletop.scene() && [tabletop.camera(), tabletop.pieces(), seat.trail.at(-1)],
    () => {
      stir();
      for (const layer of [under, over]) draw(layer);
    },
  );
  const tick = watching(() => {
    if (poll()) stir();
    follow();
    if (seat.isShown && tabletop.scene()) tabletop.underFog(under);
    return [tabletop.scene(), tabletop.selected(), tabletop.corner()];
  }, redraw);
  const glance = watching(() => seat.isShown && tabletop.turn(), stir);
  const timer = setInterval(() => {
    glance();
    if (++quiet <= LIVELY_TICKS || quiet % IDLE_TICKS === 0) tick();
  }, TICK_MS);
  seat.bridge.watch(stir);
  const early = { capture: true, passive: true, signal };
  for (const type of ["pointerdown", "pointerup", "wheel", "keydown"]) addEventListener(type, stir, early);
  addEventListener("pointermove", ({ buttons }) => buttons && stir(), early);
  signal.addEventListener("abort", () => {
    clearInterval(timer);
    seat.bridge.fights.clear();
    for (const element of [under, over, box]) element.remove();
  });
  return seat;
}
