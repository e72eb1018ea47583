/**
 * Drawing walls, painting terrain and erasing both: by drag, by two taps, or by arrow keys and Enter.
 * @import { Position, State, Terrain, Wall } from "../../client/protocol.js"
 * @import { Table } from "../fight/table.js"
 * @import { Layout } from "../map/layout.js"
 * @typedef {{points: Position[], anchored: boolean}} Stroke in pixels; anchored once a wall's first end was tapped
 */

import { apart, CELL } from "../../client/map/shapes.js";
import { same } from "../../client/tools.js";
import { html } from "../../client/view.js";
import { standsOn, terrainShapes, wallLines } from "../map/scenery.js";

/** @type {Record<string, Partial<Wall> | undefined>} */
const WALLS = { wall: {}, low: { low: true }, one_way: { one_way: "left" } };
const ERASER = CELL / 6;

/**
 * @param {Table} table
 * @param {Position} point
 */
export function beginStroke(table, point) {
  if (table.stroke?.anchored) extendStroke(table, point);
  else table.stroke = { points: [point], anchored: false };
}

/**
 * @param {Table} table
 * @param {Position} point
 */
export function extendStroke({ stroke }, point) {
  if (!stroke) return;
  // A quick hand reports few points, and must not skip cells.
  const last = stroke.points[stroke.points.length - 1];
  const parts = Math.ceil(apart(last, point) / ERASER);
  for (let part = 1; part <= parts; part++) {
    stroke.points.push([
      last[0] + ((point[0] - last[0]) * part) / parts,
      last[1] + ((point[1] - last[1]) * part) / parts,
    ]);
  }
}

/** @param {Table} table */
export function finishStroke(table) {
  const { stroke, tool, fight, layout, level } = table;
  if (!stroke) return;
  table.stroke = null;
  const levels = level !== null && table.thisLevelOnly ? { levels: [level] } : {};
  const cells = cellsOf(layout, stroke);
  if (WALLS[tool]) {
    const wall = { ...wallOf(table, stroke.points[0], stroke.points[stroke.points.length - 1]), ...levels };
    const line = (/** @type {Wall} */ { from, to, levels }) => [[from, to].sort(), levels].join();
    if (String(wall.from) === String(wall.to)) table.stroke = stroke.anchored ? null : { ...stroke, anchored: true };
    // Drawing over a wall replaces it, which is also how a one-way wall is turned round.
    else
      fight.send("scene.update", ({ walls }) => ({
        walls: [...walls.filter((old) => line(old) !== line(wall)), wall],
      }));
  } else if (tool === "erase") {
    fight.send("scene.update", (state) => erased(state, layout, level, stroke));
  } else {
    const fresh = /** @type {Terrain} */ ({ kind: tool, cells, ...levels });
    fight.send("scene.update", ({ terrain }) => ({ terrain: painted(terrain, fresh) }));
  }
}

/**
 * @param {Table} table
 * @param {Position | undefined} way an arrow key, or else Enter
 */
export function drawByKey(table, way) {
  const { camera, layout } = table;
  const [x, y] = table.cursor ?? [camera.x, camera.y];
  // Half a cell at a time reaches both corners and middles, on hexes too.
  const stride = layout.kind === "square" && table.tool !== "erase" ? CELL : CELL / 2;
  const snap = (/** @type {number} */ value) => Math.round(value / (CELL / 2)) * (CELL / 2) + 1;
  /** @type {Position} */
  const point = way ? [snap(x) + way[0] * stride, snap(y) + way[1] * stride] : [x, y];
  table.cursor = point;
  camera.reveal({ x: point[0], y: point[1], w: 0, h: 0 });
  if (way) return;
  beginStroke(table, point);
  finishStroke(table);
}

/** @param {Table} table */
export function strokePreview(table) {
  const { stroke, cursor, tool, layout } = table;
  const pointer = cursor ?? stroke?.points.at(-1);
  if (tool === "move" || !pointer) return null;
  if (!WALLS[tool]) {
    const cells = stroke ? cellsOf(layout, stroke) : [];
    return html`<g class="sketch">
      ${terrainShapes(layout, [{ kind: /** @type {Terrain["kind"]} */ (tool), cells }])}
      ${tool === "erase" && html`<circle class="landing" cx=${pointer[0]} cy=${pointer[1]} r=${ERASER} />`}
      <path class="landing" d=${[...cells, layout.cellAt(pointer)].map((cell) => layout.outline(cell)).join("")} />
    </g>`;
  }
  const wall = wallOf(table, stroke?.points[0] ?? pointer, pointer);
  return html`<g class="sketch">
    ${wallLines(layout, [wall])}
    ${[wall.from, wall.to].map(
      (end) => html`<circle
      class="pace"
      cx=${layout.point(end)[0]}
      cy=${layout.point(end)[1]}
      r="6"
    />`,
    )}
  </g>`;
}

/**
 * @param {Table} table
 * @param {Position} from
 * @param {Position} to
 * @returns {Wall}
 */
function wallOf({ layout, tool }, from, to) {
  return { from: layout.cornerAt(from), to: layout.cornerAt(to), ...WALLS[tool] };
}

/**
 * @param {Layout} layout
 * @param {Stroke} stroke
 */
function cellsOf(layout, { points }) {
  return [...new Map(points.map((point) => layout.cellAt(point)).map((cell) => [String(cell), cell])).values()];
}

/**
 * @param {Terrain[]} terrain
 * @param {Position[]} cells
 * @param {(patch: Terrain) => boolean} affects
 */
function without(terrain, cells, affects) {
  const gone = new Set(cells.map(String));
  return terrain
    .map((patch) =>
      affects(patch) ? { ...patch, cells: patch.cells.filter((cell) => !gone.has(String(cell))) } : patch,
    )
    .filter((patch) => patch.cells.length);
}

/**
 * @param {Terrain[]} terrain
 * @param {Terrain} fresh
 */
function painted(terrain, fresh) {
  const layer = (/** @type {Terrain} */ { levels = [], bottom, top }) => [levels, bottom, top];
  const alongside = (/** @type {Terrain} */ patch) => same(layer(patch), layer(fresh));
  const rest = without(terrain, fresh.cells, alongside);
  const like = rest.find((patch) => patch.kind === fresh.kind && alongside(patch));
  return [...rest.filter((patch) => patch !== like), { ...fresh, cells: [...(like?.cells ?? []), ...fresh.cells] }];
}

/**
 * A touch on a wall takes the wall and spares the terrain beside it.
 * @param {State} state
 * @param {Layout} layout
 * @param {string | null} level
 * @param {Stroke} stroke
 */
function erased({ walls, terrain }, layout, level, stroke) {
  /** @type {(wall: Wall, point: Position) => boolean} */
  const touches = (wall, [x, y]) => {
    const [[ax, ay], [bx, by]] = [layout.point(wall.from), layout.point(wall.to)];
    const share = ((x - ax) * (bx - ax) + (y - ay) * (by - ay)) / ((bx - ax) ** 2 + (by - ay) ** 2 || 1);
    const along = Math.max(0, Math.min(share, 1));
    return apart([x, y], [ax + (bx - ax) * along, ay + (by - ay) * along]) <= ERASER;
  };
  const hit = walls.filter((wall) => standsOn(wall, level) && stroke.points.some((point) => touches(wall, point)));
  const points = stroke.points.filter((point) => !hit.some((wall) => touches(wall, point)));
  return {
    walls: walls.filter((wall) => !hit.includes(wall)),
    terrain: without(terrain, cellsOf(layout, { ...stroke, points }), (patch) => standsOn(patch, level)),
  };
}
