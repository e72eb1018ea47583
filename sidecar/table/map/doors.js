/**
 * The handles by which the GM opens and shuts doors.
 * @import { Wall } from "../../client/protocol.js"
 * @import { Table } from "../fight/table.js"
 */

import { once, same } from "../../client/tools.js";
import { html } from "../../client/view.js";
import { glyph } from "../../client/views/icons.js";
import { standsOn } from "./scenery.js";

const doorsOf = once((/** @type {Wall[]} */ walls) => walls.filter(({ door }) => door));

/** @param {Table} table */
export function doorHandles({ fight, camera, layout, level, pen }) {
  if (!fight.gm || fight.driven || pen) return null;
  // From afar they grow, to stay large enough to press.
  const size = Math.max(1, Math.min(0.7 / camera.scale, 2));
  const handle = (/** @type {Wall} */ wall, /** @type {number} */ index) => {
    const open = wall.door === "open";
    // It keeps its place in the list, and so in the order of tabs.
    const swing = () =>
      fight.send(
        "gm.edit",
        ({ walls }) => {
          const at = walls.findIndex((other) => same(other, wall));
          return { splices: at < 0 ? [] : [{ at, cut: 1, walls: [{ ...wall, door: open ? "shut" : "open" }] }] };
        },
        `door ${index}`,
      );
    const onkeydown = (/** @type {KeyboardEvent} */ event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      event.stopPropagation();
      if (!event.repeat) swing();
    };
    const [x, y] = layout.point([(wall.from[0] + wall.to[0]) / 2, (wall.from[1] + wall.to[1]) / 2]);
    const label = `${open ? "Shut" : "Open"} door ${index + 1}`;
    return html`<g
      class="handle ${wall.door}"
      transform="translate(${x} ${y}) scale(${size})"
      role="button"
      tabindex="0"
      aria-label=${label}
      onclick=${(/** @type {MouseEvent} */ event) => event.detail < 2 && swing()}
      onkeydown=${onkeydown}
      onfocus=${(/** @type {{target: Element}} */ { target }) => target.matches(":focus-visible") && camera.reveal({ x, y, w: 0, h: 0 })}
    >
      <title>${label}</title><circle r="12" />${glyph("door", 0, 0, 16)}
    </g>`;
  };
  return html`<g>${doorsOf(fight.state.walls).map((wall, index) => standsOn(wall, level) && handle(wall, index))}</g>`;
}
