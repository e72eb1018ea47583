/**
 * Turns a drag or a step by key into a walk. PlanarAlly moves the token as ever, but on this page alone, and everyone
 * else sees what the sidecar makes of it.
 * @import { TabletopSeat } from "../bridge/tabletop/seat.js"
 * @import { Point } from "../bridge/tabletop/tabletop.js"
 * @import { Internals } from "./internals.js"
 */

const STEP_KEYS = /^(Arrow|Numpad[1-46-9])/;

/** @type {(internals: Internals, seat: TabletopSeat, signal: AbortSignal) => void} */
export function holdMoves(internals, seat, signal) {
  const { getGlobalId, systemsState } = internals.api;
  /** A quick hand moves again before it is answered. @type {Map<number, {moves: number, release(): void}>} */
  const holds = new Map();
  /** @type {{local: number, end(): void} | null} */
  let drag = null;

  /** @type {Set<number>} */
  const walked = new Set();

  /** @type {(local: number) => () => unknown} gives what lets it go */
  function take(local) {
    const hold = holds.get(local) ?? { moves: 0, release: internals.hold(local) };
    holds.set(local, hold);
    hold.moves++;
    return () => --hold.moves === 0 && holds.delete(local) && hold.release();
  }

  /** @type {(local: number, trail: Point[]) => () => Promise<void>} gives what ends the move */
  function begin(local, trail) {
    const letGo = take(local);
    walked.add(local);
    trail.push(internals.shownAt(local));
    return () => seat.walk(getGlobalId(local), [...trail, internals.shownAt(local)]).finally(letGo);
  }

  /** A DM's Shift takes a token through walls, so that is no walk. @type {(local: number, event: Event) => boolean} */
  const walks = (local, event) => seat.walks(getGlobalId(local)) && !(seat.gm && "shiftKey" in event && event.shiftKey);

  /** Runs after PlanarAlly's own handler, which has taken hold of the token. @param {Event} event */
  function grab(event) {
    const local = internals.dragged();
    if (!drag && local !== undefined && walks(local, event)) drag = { local, end: begin(local, seat.trail) };
  }

  /** A drag can end in many ways, so this asks the tool after each event. */
  function follow() {
    if (!drag) return;
    if (internals.dragged() === drag.local) return void seat.trail.push(internals.shownAt(drag.local));
    drag.end();
    [drag, seat.trail] = [null, []];
  }

  /** Runs before PlanarAlly's own handler, which makes the step. @param {KeyboardEvent} event */
  function step(event) {
    const [local, another] = systemsState.selected.reactive.selected;
    if (drag || !STEP_KEYS.test(event.code) || local === undefined || another !== undefined) return;
    // A key that is held down must not decline the attack that its last step provoked.
    if (walks(local, event)) setTimeout(seat.blocking ? take(local) : begin(local, []));
  }

  /** Ctrl-Z would apply a whole drag backwards, though its walk was cut short. @param {KeyboardEvent} event */
  function undo({ key, ctrlKey, metaKey }) {
    if (key?.toLowerCase() !== "z" || !(ctrlKey || metaKey)) return;
    for (const local of walked) if (seat.walks(getGlobalId(local))) setTimeout(take(local));
  }

  const early = { capture: true, signal };
  for (const listener of [step, undo]) addEventListener("keydown", listener, early);
  for (const type of ["mousedown", "touchstart"]) addEventListener(type, grab, { signal });
  for (const type of ["mousemove", "mouseup", "mouseout", "touchmove", "touchend"]) {
    addEventListener(type, () => drag && setTimeout(follow), early);
  }
  signal.addEventListener("abort", () => drag?.end());
}
