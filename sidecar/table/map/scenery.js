/**
 * The floor, its picture, terrain, walls and doors.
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
 * Drawn again only when one of its parts changes.
 * @param {{scene: Pick<State, "grid" | "walls" | "terrain" | "picture">, level: string | null, picture?: string}} props
 *   `picture` is the address of the scene's, once that has arrived
 */
export function Scenery({ scene: { grid, walls, terrain, picture: place }, level, picture }) {
  const id = useId();
  return useMemo(() => {
    const layout = layoutOf(grid);
    const here = (/** @type {{levels?: string[]}} */ feature) => standsOn(feature, level);
    const [x, width] = grid.width ? [0, grid.width * CELL] : [-HORIZON, 2 * HORIZON];
    const [y, height] = grid.height ? [0, grid.height * CELL] : [-HORIZON, 2 * HORIZON];
    const box = place && {
      x: place.x * CELL,
      y: place.y * CELL,
      width: place.width * CELL,
      height: place.height * CELL,
    };
    return html`<g class="scenery ${picture ? "pictured" : ""}">
      <pattern id=${id} width=${layout.tile.width} height=${layout.tile.height} patternUnits="userSpaceOnUse">
        ${picture && !layout.fine && html`<path class="grid-halo" d=${layout.tile.path} />`}
        <path class="grid-line ${layout.fine ? "dots" : ""}" d=${layout.tile.path} />
      </pattern>
      <rect class="floor" ...${{ x, y, width, height }} />
      ${picture && html`<image href=${picture} preserveAspectRatio="none" ...${box} />`}
      <rect fill="url(#${id})" ...${{ x, y, width, height }} />
      ${terrainShapes(layout, terrain.filter(here))}
      ${wallLines(layout, walls.filter(here), Boolean(picture))}
    </g>`;
  }, [grid, walls, terrain, place, level, picture]);
}

/**
 * @param {Layout} layout
 * @param {Terrain[]} terrain
 */
export function terrainShapes(layout, terrain) {
  /** @type {(kind: string, secret?: boolean) => unknown} */
  const shape = (kind, secret = false) => {
    const patches = terrain.filter((patch) => patch.kind === kind && Boolean(patch.secret) === secret);
    const d = patches.flatMap(({ cells }) => cells.map((cell) => layout.outline(cell))).join("");
    // Every cell is outlined beneath the fill, so only the outer edge shows.
    const rim = (kind === "drop" || kind === "solid") && !secret && html`<path class="rim ${kind}" d=${d} />`;
    return (
      d && [rim, html`<path class="terrain ${kind} ${secret ? "secret" : ""}" d=${d} fill="url(#texture-${kind})" />`]
    );
  };
  const kinds = ["difficult", "hazard", "drop", "solid"];
  return [kinds.map((kind) => shape(kind)), shape("obscured"), kinds.map((kind) => shape(kind, true))];
}

/**
 * One path for each kind of wall, since a Foundry scene may have thousands.
 * @param {Layout} layout
 * @param {Wall[]} walls
 * @param {boolean} [outlined] to stand out on a picture
 */
export function wallLines(layout, walls, outlined) {
  const ends = (/** @type {Wall} */ wall) => [layout.point(wall.from), layout.point(wall.to)];
  const plain = walls.filter(({ door, curtain }) => !door && !curtain);
  const curtains = walls.filter(({ door, curtain }) => !door && curtain).map((wall) => folds(ends(wall)));
  const paths = {
    outline: outlined ? [...plain.map((wall) => line(ends(wall))), ...curtains] : [],
    high: plain.filter(({ low }) => !low).map((wall) => line(ends(wall))),
    low: plain.filter(({ low }) => low).map((wall) => line(ends(wall))),
    curtain: curtains,
    "outline door": walls.filter(({ door }) => door).map((wall) => leaves(ends(wall), wall.door === "open")),
    shut: walls.filter(({ door }) => door === "shut").map((wall) => leaves(ends(wall), false)),
    ajar: walls.filter(({ door }) => door === "open").map((wall) => leaves(ends(wall), true)),
    "one-way": walls.filter(({ one_way }) => one_way).map((wall) => chevrons(ends(wall), wall.one_way === "left")),
  };
  return Object.entries(paths).map(
    ([kind, parts]) => parts.length > 0 && html`<path class="wall ${kind}" d=${parts.join("")} />`,
  );
}

/** @param {Position[]} ends a curtain's, which hangs between them in waves */
function folds([from, to]) {
  const length = apart(from, to);
  if (!length) return "";
  const waves = Math.min(Math.ceil((6 * length) / CELL), 120);
  const [dx, dy] = [(to[0] - from[0]) / waves, (to[1] - from[1]) / waves];
  const out = (8 * waves) / length;
  return `M${from}q${dx / 2 + dy * out} ${dy / 2 - dx * out} ${dx} ${dy}${`t${dx} ${dy}`.repeat(waves - 1)}`;
}

/**
 * An open door has swung back at both ends, and leaves the way between them clear.
 * @param {Position[]} ends
 * @param {boolean} open
 */
function leaves([from, to], open) {
  if (!open) return line([from, to]);
  const scale = CELL / 4 / (apart(from, to) || 1);
  return [from, to].map(([x, y]) => `M${x} ${y}l${(to[1] - from[1]) * scale} ${(from[0] - to[0]) * scale}`).join("");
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
