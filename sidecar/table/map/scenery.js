/**
 * The floor, terrain and walls.
 * @import { Position, State, Terrain, Wall } from "../../client/protocol.js"
 * @import { Layout } from "./layout.js"
 */

import { apart, CELL, line } from "../../client/map/shapes.js";
import { useId, useMemo } from "../../client/vendor/hooks.js";
import { html } from "../../client/view.js";
import { layoutOf } from "./layout.js";

/** As far as a position can be from the origin, for a map with no edges. */
const HORIZON = 15000 * CELL;

/**
 * @param {{levels?: string[]}} feature
 * @param {string | null} level
 */
export function standsOn({ levels }, level) {
  return !levels?.length || (level !== null && levels.includes(level));
}

/**
 * Drawn once for each state and level.
 * @param {{scene: Pick<State, "grid" | "walls" | "terrain">, level: string | null}} props
 */
export function Scenery({ scene, level }) {
  const id = useId();
  return useMemo(() => {
    const { grid, walls, terrain } = scene;
    const layout = layoutOf(grid);
    const here = (/** @type {{levels?: string[]}} */ feature) => standsOn(feature, level);
    const [x, width] = grid.width ? [0, grid.width * CELL] : [-HORIZON, 2 * HORIZON];
    const [y, height] = grid.height ? [0, grid.height * CELL] : [-HORIZON, 2 * HORIZON];
    return html`<g class="scenery">
      <pattern id=${id} width=${layout.tile.width} height=${layout.tile.height} patternUnits="userSpaceOnUse">
        <path class="grid-line ${layout.fine ? "dots" : ""}" d=${layout.tile.path} />
      </pattern>
      <rect class="floor" ...${{ x, y, width, height }} />
      <rect fill="url(#${id})" ...${{ x, y, width, height }} />
      ${terrainShapes(layout, terrain.filter(here))}
      ${wallLines(layout, walls.filter(here))}
    </g>`;
  }, [scene, level]);
}

/**
 * @param {Layout} layout
 * @param {Terrain[]} terrain
 */
export function terrainShapes(layout, terrain) {
  return ["difficult", "hazard", "drop", "solid"].map((kind) => {
    const cells = terrain.filter((patch) => patch.kind === kind).flatMap((patch) => patch.cells);
    const d = cells.map((cell) => layout.outline(cell)).join("");
    // Every cell is outlined beneath the fill, so only the outer edge shows.
    const rim = (kind === "drop" || kind === "solid") && html`<path class="rim ${kind}" d=${d} />`;
    return d && [rim, html`<path class="terrain ${kind}" d=${d} fill="url(#texture-${kind})" />`];
  });
}

/**
 * One path for each kind of wall, since a Foundry scene may have thousands.
 * @param {Layout} layout
 * @param {Wall[]} walls
 */
export function wallLines(layout, walls) {
  const ends = (/** @type {Wall} */ wall) => [layout.point(wall.from), layout.point(wall.to)];
  const paths = {
    high: walls.filter(({ low }) => !low).map((wall) => line(ends(wall))),
    low: walls.filter(({ low }) => low).map((wall) => line(ends(wall))),
    "one-way": walls.filter(({ one_way }) => one_way).map((wall) => chevrons(ends(wall), wall.one_way === "left")),
  };
  return Object.entries(paths).map(
    ([kind, parts]) => parts.length > 0 && html`<path class="wall ${kind}" d=${parts.join("")} />`,
  );
}

/**
 * Points the way that one may pass, which is into the side that is stopped.
 * @param {Position[]} ends
 * @param {boolean} left
 */
function chevrons([from, to], left) {
  const length = apart(from, to);
  if (!length) return "";
  const [dx, dy] = [(to[0] - from[0]) / length, (to[1] - from[1]) / length];
  const [nx, ny] = left ? [dy, -dx] : [-dy, dx];
  /** @type {(along: number, out: number) => Position} */
  const at = (along, out) => [from[0] + dx * along + nx * out, from[1] + dy * along + ny * out];
  const marks = Math.min(Math.max(Math.round((2 * length) / CELL), 1), 60);
  return Array.from({ length: marks }, (_, index) => {
    const along = ((index + 0.5) * length) / marks;
    return line([at(along - 6, 6), at(along, 13), at(along + 6, 6)]);
  }).join("");
}
