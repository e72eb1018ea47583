/**
 * Whether a walk runs into the scenery. The sidecar leaves that to the tabletop, and this one only warns.
 * @import { Position, Wall } from "../../client/protocol.js"
 * @import { Table } from "../fight/table.js"
 */
import { standsOn } from "./scenery.js";

/**
 * @param {Position} from
 * @param {Position} to
 * @param {Position} point
 * @returns {number} 1 to the right of the line as seen on the map, -1 to its left, 0 on it
 */
function sideOf([ax, ay], [bx, by], [x, y]) {
  return Math.sign(Math.round((bx - ax) * (y - ay) - (by - ay) * (x - ax)));
}

/**
 * @param {Table} table
 * @param {Position[]} route the creature's middle after each step, in pixels, from where it stands
 * @returns {string | null}
 */
export function obstacleOn({ fight, layout, level }, route) {
  const { walls, terrain } = fight.state;
  const crossed = (/** @type {Wall} */ wall) => {
    const [a, b] = [layout.point(wall.from), layout.point(wall.to)];
    const stopped = wall.one_way ? [wall.one_way === "left" ? -1 : 1] : [-1, 1];
    return route.slice(1).some((end, index) => {
      const side = sideOf(a, b, route[index]);
      const between = sideOf(route[index], end, a) !== sideOf(route[index], end, b);
      return stopped.includes(side) && sideOf(a, b, end) !== side && between;
    });
  };
  if (walls.some((wall) => standsOn(wall, level) && crossed(wall))) return "Crosses a wall";
  const entered = new Set(route.slice(1).map((point) => String(layout.cellAt(point))));
  const solid = terrain.filter((patch) => patch.kind === "solid" && standsOn(patch, level));
  return solid.some(({ cells }) => cells.some((cell) => entered.has(String(cell)))) ? "Crosses solid ground" : null;
}
