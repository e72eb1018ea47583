/**
 * Runs the house rules on a tabletop that has an adapter.
 * @import { Tabletop } from "./tabletop.js"
 */

import { draw, mount, redraw } from "../../client/view.js";
import { Keeper } from "./keeper.js";
import { Link, stored } from "./link.js";
import { marks, offers } from "./overlay.js";
import { panel } from "./panel.js";
import { Seat } from "./seat.js";

const TICK_MS = 200;

/**
 * @param {Tabletop} tabletop
 * @param {AbortSignal} signal takes everything off the page again
 * @param {(error: unknown) => void} failed the tabletop could not be read
 */
export function attach(tabletop, signal, failed) {
  const seat = new Seat(tabletop, stored);
  const link = seat.line instanceof Keeper ? new Link(seat.line, seat) : null;
  const [under, over] = [marks, offers].map((view) => {
    const layer = document.createElementNS("http://www.w3.org/2000/svg", "svg");
    layer.classList.add("ms", "ms-overlay");
    layer.ariaHidden = "true";
    return mount(layer, () => !signal.aborted && view(seat));
  });
  const box = Object.assign(document.createElement("div"), { className: "ms ms-panel" });
  document.body.append(
    over,
    mount(box, () => !signal.aborted && panel(seat, link)),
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
  const tick = watching(() => {
    seat.line.tick();
    if (seat.sight && tabletop.scene()) tabletop.underFog(under);
    return [tabletop.scene(), tabletop.selected(), tabletop.corner()];
  }, redraw);
  const follow = watching(
    () => seat.sight && tabletop.scene() && [tabletop.camera(), tabletop.pieces(), seat.trail.at(-1)],
    () => [under, over].map(draw),
  );
  const frame = () => {
    follow();
    if (!signal.aborted) requestAnimationFrame(frame);
  };
  const timer = setInterval(tick, TICK_MS);
  // So that the players' pages do not wait for one that has gone.
  addEventListener("pagehide", () => link?.close(), { signal });
  addEventListener("pageshow", () => link?.open(), { signal });
  signal.addEventListener("abort", () => {
    clearInterval(timer);
    link?.close();
    seat.see(null);
    for (const element of [under, over, box]) element.remove();
  });
  requestAnimationFrame(frame);
  return seat;
}
