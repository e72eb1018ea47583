/**
 * Pointer and keyboard on the map: pan, pinch, drag a creature, draw.
 * @import { Position, TokenState } from "../../client/protocol.js"
 * @import { Table } from "../fight/table.js"
 * @typedef {{kind: "pan" | "drag" | "draw" | "pinch", token?: TokenState, start: Position, moved: boolean}} Gesture
 */

import { apart } from "../../client/map/shapes.js";

/** A press that wanders less than this many pixels is a click. */
const SLOP = 6;
/** @type {Record<string, Position | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Gestures {
  /** @type {Map<number, Position>} where each finger is on the screen */
  #fingers = new Map();
  /** @type {Gesture | null} */
  #gesture = null;

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
  }

  get handlers() {
    const { table } = this;
    return {
      onpointerdown: this.#down,
      onpointermove: this.#gesture || table.pen ? this.#move : null,
      onpointerup: this.#up,
      onpointercancel: () => {
        this.#fingers.clear();
        this.#gesture = null;
        table.putDown();
      },
      onkeydown: (/** @type {KeyboardEvent} */ event) => this.#key(event) && event.preventDefault(),
      oncontextmenu: (/** @type {MouseEvent} */ event) => {
        if (!this.#gesture) return;
        event.preventDefault();
        table.plan?.addWaypoint();
      },
      onwheel: (/** @type {WheelEvent} */ event) => {
        event.preventDefault();
        const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
        table.camera.zoom(Math.exp(-pixels * (event.ctrlKey ? 0.01 : 0.0015)), table.camera.under(onScreen(event)));
      },
    };
  }

  /** @param {Event} event */
  #tokenUnder({ target }) {
    return this.table.fight.token(/** @type {Element} */ (target).closest("[data-token]")?.getAttribute("data-token"));
  }

  /** @param {PointerEvent} event */
  #down = (event) => {
    const { table } = this;
    if (/** @type {Element} */ (event.target).closest(".square, .handle")) return;
    /** @type {Element} */ (event.currentTarget).setPointerCapture(event.pointerId);
    if (event.isPrimary) this.#fingers.clear();
    this.#fingers.set(event.pointerId, onScreen(event));
    const start = table.camera.under(onScreen(event));
    if (this.#fingers.size > 1) {
      table.putDown();
      this.#gesture = { kind: "pinch", start, moved: true };
    } else if (event.button !== 0) this.#gesture = { kind: "pan", start, moved: true };
    else if (table.pen) {
      table.pen.drawTo(start);
      this.#gesture = { kind: "draw", start, moved: false };
    } else this.#gesture = { kind: "pan", token: this.#tokenUnder(event), start, moved: false };
  };

  /** @param {PointerEvent} event */
  #move = (event) => {
    const { camera, layout, pen, fight } = this.table;
    const [gesture, last, now] = [this.#gesture, this.#fingers.get(event.pointerId), onScreen(event)];
    const point = camera.under(now);
    if (pen) pen.cursor = point;
    if (!gesture || !last) return;
    if (!gesture.moved) {
      if (apart(point, gesture.start) * camera.scale < SLOP) return;
      gesture.moved = true;
      if (gesture.token && this.table.planFor(gesture.token)) gesture.kind = "drag";
    }
    this.#fingers.set(event.pointerId, now);
    const [{ kind, token, start }, { plan }] = [gesture, this.table];
    if (kind === "pan") camera.pan(now[0] - last[0], now[1] - last[1]);
    else if (kind === "draw" && pen?.points.length) pen.drawTo(point);
    else if (kind === "pinch") {
      const other = [...this.#fingers.values()].find((finger) => finger !== now);
      if (other) camera.zoom(apart(now, other) / (apart(last, other) || 1), camera.under(other));
    } else if (plan && token?.at) {
      const { x, y } = layout.box(token, token.at);
      plan.aim(layout.place(token, [x + point[0] - start[0], y + point[1] - start[1]]));
      plan.placing = event.shiftKey && fight.gm;
    }
  };

  /** @param {PointerEvent} event */
  #up = (event) => {
    if (!this.#fingers.delete(event.pointerId) || this.#fingers.size || !this.#gesture) return;
    const { kind, token, moved } = this.#gesture;
    this.#gesture = null;
    if (kind === "drag") this.table.plan?.commit();
    else if (kind === "draw") this.table.pen?.lift();
    else if (!moved && token) this.table.press(token);
    else if (!moved) this.table.putDown();
  };

  /** @type {(event: KeyboardEvent) => boolean} whether the key meant something here */
  #key(event) {
    const { camera, layout, pen, plan } = this.table;
    if (event.ctrlKey || event.metaKey || event.altKey) return false;
    const [way, token] = [ARROWS[event.key], this.#tokenUnder(event)];
    if (event.key === "+" || event.key === "=") camera.zoom(1.25);
    else if (event.key === "-") camera.zoom(0.8);
    else if (event.key === "0") camera.unsettle(true);
    else if (!way && event.key !== "Enter" && event.key !== " ") return false;
    else if (pen) pen.key(way);
    else if (way) {
      const walk = token && this.table.planFor(token);
      walk?.aim(layout.nudge(walk.to, way));
      if (walk) camera.reveal(walk.piece.box(walk.to));
      else camera.pan(-60 * way[0], -60 * way[1]);
    } else if (plan && event.key === " ") plan.addWaypoint();
    else if (plan && (!token || token.id === plan.token.id || this.#gesture)) plan.commit();
    else if (token) {
      this.table.plan = null;
      this.table.press(token);
    } else return false;
    return true;
  }
}

/** @type {(event: MouseEvent) => Position} */
const onScreen = ({ clientX, clientY }) => [clientX, clientY];
