/**
 * Pointer and keyboard on the map: pan, pinch, drag a creature, draw.
 * @import { Position, TokenState } from "../../client/protocol.js"
 * @import { Table } from "../fight/table.js"
 * @typedef {{kind: "pan" | "drag" | "draw" | "pinch", token?: TokenState, start: Position, moved: boolean}} Gesture
 */

import { apart } from "../../client/map/shapes.js";
import { beginStroke, drawByKey, extendStroke, finishStroke } from "../setup/drawing.js";
import { addWaypoint, aim, beginPlan, commitPlan } from "./plan.js";

/** A press that wanders less than this many pixels is a click. */
const SLOP = 6;
/** @type {Record<string, Position | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @type {Map<number, Position>} where each finger is on the screen */
const fingers = new Map();
/** @type {Gesture | null} */
let gesture = null;

/** @param {Table} table */
export function gestures(table) {
  return {
    onpointerdown: (/** @type {PointerEvent} */ event) => down(table, event),
    onpointermove: gesture || table.tool !== "move" ? (/** @type {PointerEvent} */ event) => move(table, event) : null,
    onpointerup: (/** @type {PointerEvent} */ event) => up(table, event),
    onpointercancel: () => {
      fingers.clear();
      gesture = null;
      table.putDown();
    },
    onkeydown: (/** @type {KeyboardEvent} */ event) => key(table, event) && event.preventDefault(),
    oncontextmenu: (/** @type {MouseEvent} */ event) => {
      if (!gesture) return;
      event.preventDefault();
      if (table.plan) addWaypoint(table.plan);
    },
    onwheel: (/** @type {WheelEvent} */ event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
      table.camera.zoom(Math.exp(-pixels * (event.ctrlKey ? 0.01 : 0.0015)), table.camera.under(event));
    },
  };
}

/**
 * @param {Table} table
 * @param {Event} event
 */
function tokenUnder(table, event) {
  return table.fight.token(/** @type {Element} */ (event.target).closest("[data-token]")?.getAttribute("data-token"));
}

/**
 * @param {Table} table
 * @param {PointerEvent} event
 */
function down(table, event) {
  if (/** @type {Element} */ (event.target).closest(".square")) return;
  /** @type {Element} */ (event.currentTarget).setPointerCapture(event.pointerId);
  if (event.isPrimary) fingers.clear();
  fingers.set(event.pointerId, [event.clientX, event.clientY]);
  const start = table.camera.under(event);
  if (fingers.size > 1) {
    table.putDown();
    gesture = { kind: "pinch", start, moved: true };
  } else if (event.button !== 0) gesture = { kind: "pan", start, moved: true };
  else if (table.tool !== "move") {
    beginStroke(table, start);
    gesture = { kind: "draw", start, moved: false };
  } else gesture = { kind: "pan", token: tokenUnder(table, event), start, moved: false };
}

/**
 * @param {Table} table
 * @param {PointerEvent} event
 */
function move(table, event) {
  const { camera, layout } = table;
  const point = camera.under(event);
  const last = fingers.get(event.pointerId);
  if (table.tool !== "move") table.cursor = point;
  if (!gesture || !last) return;
  if (!gesture.moved) {
    if (apart(point, gesture.start) * camera.scale < SLOP) return;
    gesture.moved = true;
    if (gesture.token && beginPlan(table, gesture.token)) gesture.kind = "drag";
  }
  /** @type {Position} */
  const now = [event.clientX, event.clientY];
  fingers.set(event.pointerId, now);
  const { kind, token, start } = gesture;
  if (kind === "pan") camera.pan(now[0] - last[0], now[1] - last[1]);
  else if (kind === "draw") extendStroke(table, point);
  else if (kind === "pinch") {
    const other = [...fingers].find(([id]) => id !== event.pointerId)?.[1];
    if (other)
      camera.zoom(
        apart(now, other) / (apart(last, other) || 1),
        camera.under({ clientX: other[0], clientY: other[1] }),
      );
  } else if (table.plan && token?.at) {
    const { x, y } = layout.box(token, token.at);
    aim(table, table.plan, layout.place(token, [x + point[0] - start[0], y + point[1] - start[1]]));
    table.plan.placing = event.shiftKey && table.fight.gm;
  }
}

/**
 * @param {Table} table
 * @param {PointerEvent} event
 */
function up(table, event) {
  if (!fingers.delete(event.pointerId) || fingers.size || !gesture) return;
  const { kind, token, moved } = gesture;
  gesture = null;
  if (kind === "drag") commitPlan(table);
  else if (kind === "draw") finishStroke(table);
  else if (!moved && token) table.press(token);
  else if (!moved) table.putDown();
}

/**
 * @param {Table} table
 * @param {KeyboardEvent} event
 * @returns {boolean} whether the key meant something here
 */
function key(table, event) {
  const { camera, layout } = table;
  if (event.ctrlKey || event.metaKey || event.altKey) return false;
  const way = ARROWS[event.key];
  const confirms = event.key === "Enter" || event.key === " ";
  const token = tokenUnder(table, event);
  if (event.key === "+" || event.key === "=") camera.zoom(1.25);
  else if (event.key === "-") camera.zoom(0.8);
  else if (event.key === "0") camera.unsettle(true);
  else if (!way && !confirms) return false;
  else if (table.tool !== "move") drawByKey(table, way);
  else if (way) {
    const plan = token && (table.plan?.token === token.id ? table.plan : beginPlan(table, token));
    if (!token || !plan) camera.pan(-60 * way[0], -60 * way[1]);
    else {
      aim(table, plan, layout.nudge(plan.to, way));
      camera.reveal(table.box(token, plan.to));
    }
  } else if (table.plan && event.key === " ") addWaypoint(table.plan);
  else if (table.plan) commitPlan(table);
  else if (token) table.press(token);
  else return false;
  return true;
}
